"""The Attack and Critical entries, and a character sheet's numbers."""

from dataclasses import replace
from typing import Any, NamedTuple

from bloodied.cards.lexicon.nouns.boons import ANY_TIME, Boons, Numbers, Scope
from bloodied.cards.lexicon.nouns.numbers import RANGED_OR_MELEE
from bloodied.cards.lexicon.verbs.harming import Harm, dealing
from bloodied.cards.meaning.parties import Blows, Party, any_one
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, means, phrase, same_as
from bloodied.model import criteria as c
from bloodied.model.amounts import Amount, for_each
from bloodied.model.effects import Attack
from bloodied.model.states import Modifier, ceiling
from bloodied.model.words import ABILITIES, Ability, Defense

MOST_ATTACKS = 10


class AttackLine(NamedTuple):
    attack: Attack
    times: int = 1
    targets: c.Creatures | None = None
    on_each: bool = False  # the attacks are not shared out among the targets
    sometimes: Modifier | None = None  # "+8 vs. AC, or +10 while bloodied"


class SheetNumbers(NamedTuple):
    attack: int | None = None
    defense: Defense | None = None
    damage: Harm | None = None
    critical: Amount | None = None


phrase("attack roll", "({bonus:signed}|{bonus:number}) [attack bonus] vs {defense}")(
    lambda bonus, defense: Attack(defense, bonus)
)
phrase("attack roll", "[your] level {signed} vs {defense}")(
    lambda signed, defense: Attack(defense, signed, adds_level=True)
)
phrase("attack roll", "{level:item level} [{signed}] vs {defense}")(
    lambda level, defense, signed=0: Attack(defense, level + signed)
)
same_as("attack abilities", "{abilities}")
means("attack abilities", "[your] {best ability} [score|modifier]", ABILITIES)


@phrase(
    "attack roll",
    r"[\(] [highest of] {abilities:attack abilities} [\( your choice \)] [\)] [{signed}]"
    " vs {defense}",
)
def _ability_roll(abilities: tuple[Ability, ...], defense: Defense, signed: int = 0) -> Attack:
    return Attack(defense, signed, abilities[0], or_abilities=abilities[1:])


@phrase(
    "attack roll",
    "{ability} {signed} (,|[,] or) {other:attack roll}",
    "{ability} [{signed}] vs {defense} (,|[,] or) {other:attack roll}",
)
def _either_ability(
    ability: Ability, other: Attack, signed: int = 0, defense: Defense | None = None
) -> Attack | None:
    if not other.ability or other.bonus != signed or defense not in (None, other.defense):
        return None
    return replace(other, ability=ability, or_abilities=(other.ability, *other.or_abilities))


means("hands", "main [hand] [weapon] and off hand [weapon]|one (with each|per) weapon", "each")
means("hands", "off hand [weapon|end]", "off")
means("hands", "main [hand] [weapon]|primary end|unarmed|each|[one attack] per target", "")
same_as("armed", r"\( {hands} \)")
phrase("armed roll", "{attack:attack roll} [{hand:armed}]")(
    lambda attack, hand="": replace(attack, hand=hand)
)


@phrase(
    "armed roll",
    r"{melee:attack roll} \( melee [(;|,) {hand:hands}] \) or {ranged:attack roll} \( ranged \)",
    r"{ranged:attack roll} \( ranged \) or {melee:attack roll} \( melee [(;|,) {hand:hands}] \)",
)
def _by_range(melee: Attack, ranged: Attack, hand: Any = "") -> Attack | None:
    both: Any = f"{ranged.ability}{RANGED_OR_MELEE}{melee.ability}"
    is_alike = melee.ability and ranged.ability and replace(ranged, ability=melee.ability) == melee
    return replace(melee, ability=both, hand=hand) if is_alike else None


filler("alone", "only (one|a single) (creature|target|enemy) [with ({this power}|this attack)]")
filler("that one", "(against|on) (it|(that|the) [same] (creature|target|enemy))")
phrase(
    "doubling",
    "if {bearer} (targets|attacks) {alone} [,] {bearer} can (make (this|the) attack|attack [it])"
    " [{that one}] {times:repeats} [{that one}]",
)(lambda times: times if times > 1 else None)


@phrase(
    "attack line",
    r"[[against] {targets:target} (;|,)|[melee 1 \(] [the] same target [\)] ;] {attack:armed roll}"
    r" [[,|;|.|\(] [make] {times:number} attacks [<on_each:per|against each|on each>"
    r" (target|creature)] [\)] [{hand:armed}]]",
    r"{attack:armed roll} ((.|;|,) [you] make (the|this) attack {times:repeats}"
    r" [against (the|<on_each:each>) target]|[,|\(] {times:repeats} [\)])",
    "{attack:armed roll} (.|;) {times:doubling}",
    "{attack:armed roll} against {targets:target}",
    doubt=-1,
)
def _attack(
    attack: Attack,
    targets: c.Creatures | None = None,
    times: int = 1,
    on_each: str = "",
    hand: Any = "",
) -> AttackLine | None:
    attack = replace(attack, hand=hand or attack.hand)
    return AttackLine(attack, times, targets, bool(on_each)) if 0 < times <= MOST_ATTACKS else None


same_as("in case", "(if|when|while) {any claim}")
phrase("in case", "(with|on) {attacks}")(lambda attacks: attacks[0] if len(attacks) == 1 else None)
phrase("in case", "(against|vs|to) {party}")(
    lambda scene, party: c.Matches("opponent", any_one(scene, party))
)
means("in case", "with {_:opening}", c.HasAdvantage("user", "opponent"))


@phrase(
    "attack line",
    r"{attack:attack roll} [, [or]|;|or|\( [or]] ({signed}|{signed:number}) [[vs] {defense}]"
    r" {when:in case} [\)]",
)
def _attack_sometimes(
    attack: Attack, signed: int, when: c.Test, defense: Defense | None = None
) -> AttackLine | None:
    """A number above the usual is the whole bonus, and one far below it is added."""
    more = signed - attack.bonus
    if attack.ability or defense not in (None, attack.defense) or (more < 0 and signed > 2):
        return None
    return AttackLine(
        attack, sometimes=Modifier(("attack",), Amount(more if more > 0 else signed), when=when)
    )


@phrase(
    "attack line",
    r"{attack:attack roll} [;|,|\(] [with] {change:attack change} [{when:in case}] [\)]",
    r"{attack:attack roll} [,|\(] [with] [a] {size:signed} [bonus] {each:for each} [\)]",
    doubt=2,
)
def _attack_changed(
    scene: Scene,
    attack: Attack,
    change: Modifier | None = None,
    when: c.Test | None = None,
    size: int = 0,
    each: Party | None = None,
) -> AttackLine:
    change = change or Modifier(("attack",), for_each(Amount(size), any_one(scene, sure(each))))
    return AttackLine(attack, sometimes=replace(change, when=when) if when else change)


@phrase("attack change", "{boon}", unread="boon")
def _change(scene: Scene, boon: Boons) -> Modifier | None:
    with scene.for_now():
        scene.talk.blows = Blows(the="own")
        change, *others = scene.mean(boon)
    is_of_the_roll = isinstance(change, Modifier) and change.rolls == ("attack",)
    return change if is_of_the_roll and not others else None


@phrase(
    "attack line",
    r"{attack:attack roll} (or|and) {defense} [\(|,] whichever is <which:higher|lower> [\)]",
    "{attack:attack roll} or {defense}",
)
def _either_defense(attack: Attack, defense: Defense, which: str = "lower") -> AttackLine:
    if which == "higher":
        return AttackLine(replace(attack, or_defense=defense))
    return AttackLine(attack, sometimes=Modifier(("defense attacked",), op="set", words=(defense,)))


means("numbers", "this attack [roll]", Numbers(), doubt=1)
phrase("boon", "a {signed} [{kind:bonus type}] (bonus|penalty)", doubt=1)(
    lambda scene, signed, kind="": (
        (Modifier(("attack",), Amount(signed), type=kind),) if scene.label == "Attack" else None
    )
)
same_as("critical line", "[+] {amount} [extra] [damage]")

# A sheet's numbers for one weapon, and its bonuses in shorthand

phrase(
    "sheet numbers",
    "[{attack:signed} [vs {defense}|attack]] [[,] {damage:harm}] [[,] critical [+]"
    " {critical:amount} [damage]]",
)(SheetNumbers)
same_as("conditional bonus", "{boon}")


@phrase(
    "conditional bonus",
    "+ {amount} [to] [<extra:extra>] [{types}] damage [roll] [{scope}]",
    doubt=-1,
)
def _extra_damage(
    amount: Amount, extra: str = "", types: tuple[str, ...] = (), scope: Scope = ANY_TIME
) -> object:
    return dealing(Harm(amount, types), scope) if amount.dice or extra else None


phrase("conditional bonus", "you reroll damage dice that show {number} or less")(
    lambda number: (Modifier(("damage dice",), Amount(number), "reroll"),)
)
phrase("conditional bonus", "you [can] score [a] critical hit on [a] [roll of] {naturals}")(
    lambda naturals: (ceiling("critical on", naturals),)
)
