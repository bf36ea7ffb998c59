"""Terse wordings of class powers, which leave out a subject, a verb or a noun."""

from dataclasses import replace

from bloodied.cards.lexicon.verbs.usage import setting, stands_as
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.deeds import bestow
from bloodied.cards.meaning.parties import Party, any_one
from bloodied.cards.meaning.revising import add_damage
from bloodied.cards.meaning.roles import has, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITS, FOR_THIS_USE, MISSES
from bloodied.cards.syntax.phrases import Unclear, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, for_each
from bloodied.model.words import Role


@phrase("reminder", "can be used (as|in place of|instead of) a {basic}")
def _is_basic(scene: Scene, basic: str) -> object:
    is_bare = scene.label == "Special" and scene.talk.subject is None
    return stands_as(scene, basic) if is_bare else None


same_as("damage taken", "(all|any) damage [that] {role} takes")
Verb("be", "halved", subject="damage taken").does(
    lambda scene, doer: bestow(scene, doer, (s.Modifier(("damage taken",), op="half"),))
)
same_as("own size", "{possessor} size")
Verb("increase|grow|change|be", "[to] {size:size word}", subject="own size").does(
    lambda scene, doer, size: bestow(scene, doer, (s.Sized(size),))
)
same_as("next attack", "{possessor} next attack")


@Verb("miss", "[automatically]", subject="next attack", doubt=-1).does
def _is_doomed(scene: Scene, doer: Role, automatically: bool = True) -> object:
    attacks = c.Trigger("attacks", only(doer))
    scene.add(e.Impose(doer, (s.React((attacks,), (MISSES,), "once", "before"),)))
    return ()


@Verb("add", "{amount} to (the|{its}) attack [roll] and damage [roll]", doubt=-1).does
def _adds_to_both(scene: Scene, doer: Role, amount: Amount) -> object:
    """After an attack that the card grants, "can" offers nothing to refuse."""
    use = scene.last(e.UsePower)
    if use is None or use.sentence != scene.sentence or getattr(use.effect, "who", "") != doer:
        return None
    bonus = scene.add(e.Impose(doer, (s.Modifier(("attack", "damage"), amount),), FOR_THIS_USE))
    scene.outline.put_before(bonus, use)
    return ()


@phrase("tail", "(+|plus) {number} {each:for each}", doubt=-3)
def _and_so_much_each(scene: Scene, rest: Rest, number: int, each: Party) -> None:
    """In "3 damage + 2 for each ally", only the 2 is multiplied."""
    rest()
    last = sure(next(iter(scene.outline.latest()), None)).effect
    more = e.AddedDamage(for_each(Amount(number), any_one(scene, each)))
    if not (isinstance(last, e.Damage) and add_damage(scene, scene.spot, last.who, more)):
        raise Unclear


@phrase("reminder", "{owner:possessor} hit (becomes|is) a critical hit")
def _is_made_critical(scene: Scene, owner: Role) -> object:
    return CRITS if owner != "user" and scene.answers("hits") else None


@phrase(
    "reminder",
    "(once|after) you use {this power} , you cannot (recover|regain) it (except by taking|until you"
    " take) a (long|extended) rest",
)
def _once_a_day(scene: Scene) -> object:
    return setting(scene, usage=replace(scene.power.usage, per="day"))


@phrase(
    "reminder",
    "if it is already (taking|suffering from) ongoing [{_:types}] damage , only the"
    " (higher|highest)"
    " [ongoing [{_:types}] damage] applies",
)
def _as_ongoing_damage_does(scene: Scene) -> object:
    """This only restates the rule."""
    return () if has(tuple(x.effect for x in scene.outline), s.Ongoing) else None


@phrase("reminder", "it do not take extra damage if it cannot be (pushed|pulled|slid)")
def _not_on_a_miss(scene: Scene) -> object:
    return () if scene.within("miss") else None


Verb("take", "damage from any source", voice="fate", doubt=-1).happens(
    lambda doer: c.Trigger("damages", None, doer)
)
Verb("target", "{whom:role} with [any] attacks", voice="fate", doubt=1).bans(
    lambda whom: s.cannot("attacks", whom=whom)
)


@phrase("one", "the original ally", doubt=-3)
def _first_ally(scene: Scene) -> Party | None:
    """Where a triggered power goes on to choose another."""
    scene.talk.it = scene.talk.other = scene.talk.ally = "triggering ally"
    return Party("triggering ally") if scene.triggered else None


@Verb("gain", "invisibility against {whom:role}", doubt=-1).does
def _vanishes_from(scene: Scene, doer: Role, whom: Role) -> object:
    return bestow(scene, whom, (s.cannot("sees", whom=doer),))


@phrase("reminder", "this is not an opportunity attack")
def _no_opportunity(scene: Scene) -> object:
    is_immediate = (scene.power.action or "").startswith("immediate")
    return () if is_immediate else None
