"""Mounts and their riders."""

from bloodied.cards.lexicon.verbs.moving import stand_in
from bloodied.cards.meaning.parties import Party
from bloodied.cards.meaning.roles import only
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, means, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import at_least
from bloodied.model.words import RIDER


def _rider(*tests: c.Test) -> c.Creatures:
    """A filter, since there may be nobody."""
    return c.Creatures("ally", (c.Matches("candidate", only(RIDER)), *tests))


filler("the rider", "({its}|the [mounted]) rider")
means("group", "{the rider}", Party(some=_rider()))
phrase(
    "a rider",
    "a [friendly] rider [of ({level:number} level|level {level:number}) or higher]",
)(lambda level=0: _rider(*(at_least(level, "level", "candidate"),) * bool(level)))
phrase("attribute", "(mounted|ridden) by {rider:a rider}", "carrying {rider:a rider}")(
    lambda who, rider: c.Exists(rider) if who == "user" else None
)
phrase("possession", "{rider:a rider} [mounted on {oneself}]")(
    lambda who, rider: c.Exists(rider) if who == "user" else None
)
Verb("ride", "{oneself}", subject="a rider").holds(lambda doer: c.Exists(doer))

# A rider goes wherever its mount does.
filler("both of them", "{_:user} and {the rider}")
Verb("teleport|shift|fly", "{far:distance}", subject="both of them", doubt=-4).does(
    lambda verb, far: e.Move("user", verb, far)
)
Verb("teleport|move", "with {oneself}", subject="the rider").does(
    lambda scene: () if scene.last(e.Move) else None
)


Verb("trample").happens(lambda doer: c.Trigger("uses", doer, details=("trample",)))


@Verb(
    "make",
    "a melee basic attack (in place|instead) of [one of] {its} {_:basic}",
    subject="the rider",
).does
def _strikes_for_it(scene: Scene) -> object:
    """It is printed as the answer to the mount's using a power, and is a standing rule."""
    watch = scene.watch_at(scene.spot)
    if watch is None or not scene.answers("uses"):
        return None
    rules = (s.RiderStrikes(name) for trigger in scene.triggers for name in trigger.details)
    return stand_in(scene, watch, *rules)
