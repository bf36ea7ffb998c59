"""The Attack and Critical entries, and a character sheet's numbers."""

from dataclasses import replace
from typing import NamedTuple

from bloodied.cards.lexicon.nouns.boons import ANY_TIME, Boons, Scope
from bloodied.cards.lexicon.verbs.harming import Harm, dealing
from bloodied.cards.meaning.parties import Blows, any_one
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import means, phrase, same_as
from bloodied.model import criteria as c
from bloodied.model.amounts import Amount
from bloodied.model.effects import Attack
from bloodied.model.states import Modifier, ceiling
from bloodied.model.words import Ability, Defense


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


phrase("attack roll", "({bonus:signed}|{bonus:number}) vs {defense}")(
    lambda bonus, defense: Attack(defense, bonus)
)
phrase("attack roll", "[your] level {signed} vs {defense}")(
    lambda signed, defense: Attack(defense, signed, adds_level=True)
)


@phrase(
    "attack roll", r"[\(] [highest of] {abilities} [\( your choice \)] [\)] [{signed}] vs {defense}"
)
def _ability_roll(abilities: tuple[Ability, ...], defense: Defense, signed: int = 0) -> Attack:
    return Attack(defense, signed, abilities[0], or_abilities=abilities[1:])


@phrase(
    "attack line",
    r"[{targets:target} (;|,)|[melee 1 \(] [the] same target [\)] ;] {attack:attack roll}"
    r" [\( main [weapon] and off hand [weapon] \)] [(,|;|\() {times:number} attacks"
    r" [<on_each:per|against each|on each> (target|creature)] [\)]]",
    r"{attack:attack roll} ((.|;|,) make ((the|this) attack {times:repeats}|{times:number} attacks)"
    r"|[,|\(] {times:repeats} [\)])",
    "{attack:attack roll} (.|;) if {bearer} targets only one creature , {bearer} can make this"
    " attack"
    " {times:repeats} against that creature",
)
def _attack(
    attack: Attack, targets: c.Creatures | None = None, times: int = 1, on_each: str = ""
) -> AttackLine | None:
    return AttackLine(attack, times, targets, bool(on_each)) if times else None


same_as("in case", "(if|when|while) {any claim}")
phrase("in case", "(with|on) {attacks}")(lambda attacks: attacks[0] if len(attacks) == 1 else None)
phrase("in case", "(against|vs|to) {party}")(
    lambda scene, party: c.Matches("opponent", any_one(scene, party))
)
means("in case", "with {_:opening}", c.HasAdvantage("user", "opponent"))


@phrase(
    "attack line",
    r"{attack:attack roll} (, or|\( [or]) {signed} [vs {defense}] {when:in case} [\)]",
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
    r"{attack:attack roll} [.|;|,|\(] [you (gain|have|take)|with] {change:attack change}"
    r" [{when:in case}] [\)]",
    doubt=2,
)
def _attack_changed(attack: Attack, change: Modifier, when: c.Test | None = None) -> AttackLine:
    return AttackLine(attack, sometimes=replace(change, when=when) if when else change)


@phrase("attack change", "{boon}", unread="boon")
def _change(scene: Scene, boon: Boons) -> Modifier | None:
    with scene.for_now():
        scene.talk.blows = Blows(the="own")
        change, *others = scene.mean(boon)
    return (
        change
        if isinstance(change, Modifier) and change.rolls == ("attack",) and not others
        else None
    )


phrase("attack line", r"{attack:attack roll} or {defense} \( whichever is higher \)")(
    lambda attack, defense: AttackLine(replace(attack, or_defense=defense))
)


@phrase("attack line", "{first:attack roll} , {second:attack roll} [,] or {third:attack roll}")
def _best_of_three(first: Attack, second: Attack, third: Attack) -> AttackLine | None:
    is_alike = all(replace(other, ability=first.ability) == first for other in (second, third))
    abilities = tuple(other.ability for other in (second, third) if other.ability)
    return AttackLine(replace(first, or_abilities=abilities)) if is_alike and abilities else None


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
