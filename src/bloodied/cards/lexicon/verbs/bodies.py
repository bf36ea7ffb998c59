"""What a creature's build lets it do: squeeze, swim, hide and reach. And traits that lapse."""

from bloodied.cards.lexicon.nouns.qualities import plight
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.parties import Blows
from bloodied.cards.meaning.roles import has, is_variable, negated
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import lapsed
from bloodied.cards.syntax.phrases import Unclear, filler, means, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.node import walk
from bloodied.model.words import Role

# Squeezing, and being spared a part of a condition

plight("status", "squeezing", "squeezing")
Verb("squeeze").holds(lambda doer: c.Has(doer, "squeezing"))
same_as("cause", "(for|from|by|due to|because of) [being] <word:squeezing|prone>")


def _supposed(scene: Scene) -> str:
    """The condition that the sentence supposes, as in "while squeezing"."""
    tests = (getattr(x.effect, "test", None) for x in scene.outline.around(scene.spot))
    names = (x.condition for x in tests if isinstance(x, c.Has))
    return next((name for name in names if name in ("squeezing", "prone")), "")


@Verb(
    "move",
    "[at] [{its}] (full|normal) speed [(rather than|instead of) [at] half [{its}] speed]",
    voice="either",
    doubt=-2,
).does
def _at_full_speed(scene: Scene) -> object:
    return (
        s.Modifier(("squeezing speed",), op="double") if _supposed(scene) == "squeezing" else None
    )


def _no_penalty(scene: Scene, cause: str = "") -> object:
    cause = cause or _supposed(scene)
    return s.immune_to(s.part_of("attack", cause)) if cause else None


_PENALTY = "[{_:signed}] (penalty (to|on) [{its}] attack [roll]|attack penalty)"
Verb("take", f"no {_PENALTY}", "{cause}", voice="either").does(_no_penalty)
Verb("take", f"(a|any|the) [normal|usual] {_PENALTY}", "{cause}", voice="either").bans(_no_penalty)
Verb("grant", "combat advantage {cause}", voice="either").bans(
    lambda cause: s.immune_to(s.part_of("incoming combat advantage", cause))
)
filler(
    "small openings",
    "through [any|a] [small] (opening|aperture|gap) (of any size|[that] a tiny creature could fit"
    " through|[that is] large enough"
    " (for|to fit|to accommodate)"
    " (a tiny creature|[at least|even] one of (the creatures it comprises|its constituent"
    " creatures)))",
)
filler("as if tiny", "[through small openings] as (if|though) {bearer} was [a] tiny [creature]")
means("opener", "by altering {its} (shape|form) ,", lambda rest: rest())
Verb("squeeze|move|pass|fit", "({small openings}|{as if tiny})", voice="either").means(
    s.ceiling("squeezing width", 1)
)


@Verb(
    "occupy",
    "the same square as (another creature|other creatures) [, and an enemy can enter its square"
    " [<rough:, that is difficult terrain>]]",
).does
def _shares_its_space(doer: Role, rough: str = "") -> object:
    if is_variable(doer):
        return None  # "a swarm" is this one, and not every swarm
    ground = (s.Aura(0), s.Terrain("difficult", c.Creatures("enemy")))
    return (s.Condition("sharing space"), *(ground if rough else ()))


# Light

Verb("be", "exposed to bright light").happens(
    lambda doer: c.Trigger("starts turn", doer, None, (c.InBrightLight(doer.only or "trigger"),))
)

# Water


def as_long_as(scene: Scene, rest: Rest, test: c.Test) -> None:
    scene.enter(e.If(test, ()), "then", throughout=True)
    rest()


plight(
    "position", "[submerged] in [the|deep] water|underwater|submerged|in aquatic combat", "in water"
)
plight("possession", "a swim speed", "able to swim")
plight("possession", "a burrow speed", "able to burrow")


@phrase("opener", "in aquatic combat [,]")
@phrase("clause tail", "in aquatic combat")
def _in_water(scene: Scene, rest: Rest) -> None:
    as_long_as(scene, rest, c.Has("user", "in water"))


# Hiding

filler(
    "not the usual",
    "[,] (instead of|rather than) [needing] (superior cover [or total concealment]|total"
    " concealment)",
)
filler("to hide", "[(make|attempt) a stealth check to] (become hidden|hide)")
_HIDES_EASILY = s.ceiling("cover to hide", 1)
Verb(
    "make|attempt",
    "a stealth check to (become hidden|hide) (when|if|while) {bearer} has [any|partial] cover or"
    " [any|partial] concealment {not the usual}",
    doubt=-6,
).means(_HIDES_EASILY)
Verb("need", "only [partial] cover or [partial] concealment to [attempt to] {to hide}").means(
    _HIDES_EASILY
)
filler(
    "for noise",
    "(to|on) stealth [check] for (moving|movement) [more than 2 square|up to {its} speed]"
    " [or [for] running]",
)
_QUIET = s.ceiling("noise")
Verb("take", "no penalty {for noise}", voice="either").means(_QUIET)
Verb("take", "(a|any|the) penalty {for noise}", voice="either").bans(lambda: _QUIET)

# Reach


@Verb(
    "make",
    "opportunity attacks against [all|any|each] (enemies|creatures) (within|in)"
    r" ([{its}] [melee] reach [\( {length} \)]|{length} [of {oneself}])",
    doubt=-3,
).does
def _threatens(scene: Scene, length: int = 0) -> object:
    """Its attack may reach farther than it threatens."""
    beyond = c.Creatures(tests=(c.Not(c.Within("candidate", length)),))
    too_far = c.Trigger("attacks", None, beyond, (c.AttackIs(("opportunity",)),))
    limit = (s.Forbid((too_far,)),) * bool(length)
    return (s.Condition("threatening reach"), *limit) if scene.standing else None


# Traits that stop for a while

filler(
    "this trait",
    "(this|the) (trait|aura|benefit|resistance)|[{its}] aura|[{its}] {_:card name} [aura]"
    "|the {_:card name} (trait|aura)",
)
_TRAIT, _REGENERATION = ("trait",), ("regeneration",)  # a bare word would be taken for a role
means("faculty", "{this trait}", _TRAIT)
means("faculty", "[{its}] regeneration [power|trait]", _REGENERATION, doubt=-1)
phrase("blows", "[a] (silver|silvered) weapon")(
    lambda: Blows(tests=(c.AttackIs(("silver weapon",)),))
)


def _lapses(scene: Scene, doer: object, next: str = "") -> object:
    """After an event, for a time; or else for as long as a test holds."""
    state: s.State = lapsed(scene.power.name)
    holders = [x.effect for x in scene.outline.around(scene.spot)]
    if doer == _REGENERATION and not has(tuple(x.effect for x in scene.outline), s.Regeneration):
        state = s.ceiling("regeneration")  # it is another trait's
    elif not scene.trait:
        return None
    elif not scene.watch_at(scene.spot):
        if next or len(holders) != 1 or not isinstance(holders[0], e.If):
            return None
        if not any(x.waits for x in scene.outline):
            return None
        scene.require(negated(holders[0].test))
        return ()
    return e.Impose("user", (state,), s.Duration("end of next turn")) if next else state


_NEXT = "[<next:on|during> {its} next turn]"
Verb("function|work|apply", _NEXT, subject="faculty").bans(_lapses)
Verb("be", "(negated|suppressed|deactivated|inactive|suspended)", subject="faculty").does(_lapses)
Verb("deactivate|end", subject="faculty", doubt=1).does(_lapses)
Verb("cease|stop", "(to function|functioning|working)", subject="faculty").does(_lapses)
Verb("lose", "{faculty}", voice="either").does(
    lambda scene, doer, faculty: _lapses(scene, faculty) if doer == "user" else None
)
Verb("regenerate", _NEXT).bans(
    lambda scene, doer, next="": _lapses(scene, _REGENERATION, next) if doer == "user" else None
)
Verb(
    "regain",
    "{number} hp when {bearer} starts {its} turn (and has|with) at least 1 hp",
    voice="either",
    doubt=-2,
).does(lambda number: s.Regeneration(Amount(number)))

filler("insubstantiality", "[the|{its}|being] (insubstantial [quality|trait]|insubstantiality)")
_SOLID = s.ceiling("own insubstantiality")
Verb("lose", "{insubstantiality}", voice="either", doubt=1).means(_SOLID)
Verb("benefit", "from {insubstantiality}", voice="either", doubt=-1).bans(lambda: _SOLID)


@phrase("opener", "until ([{bearer} is] [first] bloodied) ,", doubt=-2)
@phrase("clause tail", "until [{bearer} is] [first] bloodied", doubt=-2)
def _until_bloodied(scene: Scene, rest: Rest) -> None:
    if not (scene.trait and scene.standing) or scene.aura is not None:
        raise Unclear
    as_long_as(scene, rest, c.Has("user", "yet to be bloodied"))


@phrase("opener", "at the start of (a|the) (encounter|combat) ,", doubt=-1)
def _at_first(scene: Scene, rest: Rest) -> None:
    """That adds nothing to "against enemies that have not yet acted"."""
    nodes = walk(tuple(act.effect for act in scene.made_by(rest)))
    if not any(isinstance(x, c.Has) and x.condition == "yet to take a turn" for x in nodes):
        raise Unclear


@phrase("clause tail", "(in|within) the aura", doubt=4)
def _while_inside(scene: Scene, rest: Rest) -> None:
    who = scene.talk.its
    if scene.aura is None or not (scene.standing and who and is_variable(who)):
        raise Unclear
    as_long_as(scene, rest, c.Inside(who))


@phrase("position", "(in|within) {ours} [{_:power name}] aura", doubt=-1)
def _in_its_aura(scene: Scene, who: Role) -> c.Test | None:
    """On another card than the aura's own, whatever area that card has."""
    size = scene.names.aura
    return c.Within(who, size) if size and scene.aura is None and not scene.area else None
