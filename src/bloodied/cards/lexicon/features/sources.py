"""Whose power it is, and what its user wears, holds or has in hand."""

from dataclasses import replace

from bloodied.cards.lexicon.features.striking import with_weapons
from bloodied.cards.lexicon.nouns.attacks import Tests
from bloodied.cards.lexicon.nouns.boons import Scope, against
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.occasions import Occasion, whenever
from bloodied.cards.meaning.outline import Until
from bloodied.cards.meaning.roles import all_of, only
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, means, one_of, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.node import rewrite
from bloodied.model.words import standard_words

_CLASSES = """ardent artificer assassin avenger barbarian bard battlemind cleric druid fighter
invoker monk paladin psion ranger rogue runepriest seeker shaman sorcerer swordmage vampire warden
warlock warlord wizard"""
_KEYWORDS = """conjuration enchantment evocation healing necromancy nethermancy polymorph rage
spirit summoning teleportation transmutation zone"""

one_of("class", _CLASSES.split())
same_as("sort word", "{class}", f"<word:{'|'.join(_KEYWORDS.split())}|beast form>")
means("sort word", "{_:class} paragon path", "paragon path")
phrase(
    "attacks",
    "[{its}|a] {own:class} (powers|attacks) (and|or) [{its}|a] {_:class} paragon path"
    " (powers|attacks)",
)(lambda own: (c.AttackIs((own, "paragon path")),))
phrase("scope part", "(of|from) {attacks}", doubt=1)(lambda attacks: Scope(all_of(*attacks)))
phrase("aimed", "[that] you make {aimed}")(lambda aimed: aimed)
means("weapon", "a [melee] weapon in (two|both) hands", "two handed weapon")
means("weapon", "a [melee] weapon in each hand", "two melee weapons", doubt=-1)


@phrase("opener", "when you restore hp to a creature (by using|using|with) {attacks} ,")
def _when_healing(scene: Scene, rest: Rest, attacks: Tests) -> None:
    heals = c.Trigger("heals", only("user"), None, attacks)
    whenever(scene, Occasion((heals,), "user"))
    rest()


filler("by a surge", ", but only if the healing involves the creature spending a surge")


@Verb("add", "{amount} to the hp (regained|the (recipient|creature) regains) {by a surge}").does
def _heals_more(scene: Scene, amount: Amount) -> e.Effect | None:
    """The further healing spends no surge, and so does not set this off again."""
    watch = scene.watch_at(scene.spot)
    if watch is None or not scene.answers("heals"):
        return None
    scene.outline.change(
        watch,
        effect=rewrite(
            watch.effect,
            lambda x: replace(x, details=("surge",)) if isinstance(x, c.Trigger) else x,
        ),
    )
    return e.Heal("trigger", amount)


phrase("aimed", "(with|that has) the {one:sort word} or the {other:sort word} keyword")(
    lambda one, other: c.AttackIs((one, other))
)
phrase("scope part", "when you (use|make) {attacks}", doubt=-1)(
    lambda attacks: Scope(all_of(*attacks)) if attacks else None
)
phrase("scope part", "against the attacks of {party:group}")(
    lambda scene, party: Scope(against(scene, party))
)
means(
    "scope part",
    "(on|during) your first turn (during|in|of) (an|the|each) encounter",
    Scope(c.AllOf((c.Has("user", "on its first turn"), c.OwnTurn()))),
)
same_as("own power", "(the|your) {power name} [racial|class|pact] (power|feature)")
Verb("use", "{name:own power}", doubt=1).happens(
    lambda doer, name: c.Trigger("uses", doer, details=(standard_words(name),))
)
phrase("status", "under the effect of {name:own power}", doubt=-1)(
    lambda who, name: c.HasCard(who, name, active=True)
)


@phrase(
    "reminder",
    "[in addition ,] when you make a ranged or an area attack with {weapons}"
    " [as an <implement:implement>] , you do not provoke opportunity attacks for doing so",
)
def _shoots_safely(weapons: tuple[str, ...], implement: str = "") -> s.State | None:
    by_it = c.AllOf((c.AttackIs(("implement",)), c.Wields("user", weapons)))
    test = by_it if implement else with_weapons(weapons)
    return s.cannot("provokes", "shooting", when=test) if test else None


@phrase(
    "reminder",
    "when you make a melee weapon attack with {weapons} , the weapon 's reach for that attack"
    " increases by {length}",
)
def _reaches_farther(weapons: tuple[str, ...], length: int) -> s.State:
    return s.Modifier(("reach",), Amount(length), when=c.Wields("user", weapons))


phrase("reminder", "when you shift , you can shift {number} extra squares")(
    lambda number: s.Modifier(("shift",), Amount(number))
)

# Conditions, as feats speak of them

same_as("bane", "effect that {affliction}", "{affliction}", doubt=3)
same_as("such effects", "effect [currently] (rendering|making) you {ills}")
means(
    "until",
    "while {the bearer} is taking [the] ongoing [{_:types}] damage from this (attack|power)",
    Until(saves="as before"),
)


@phrase("deadline", "you move (into|to) a square [that is] not adjacent to the target")
def _stepping_away() -> s.Duration:
    apart = c.Not(c.Within("target", 1))
    return s.Duration(until=(c.Trigger("enters", only("user"), None, (apart,)),))


Verb("be", "a living construct").does(lambda scene: s.Token("construct") if scene.trait else None)
