"""Combat advantage, and changes to the rules of attack and damage rolls."""

from dataclasses import replace
from typing import Any

from bloodied.cards.grammar.bonuses.scope import Numbers, against, modifiers_of
from bloodied.cards.grammar.drafts import SUBJECT, Party, Until, having, recast
from bloodied.cards.grammar.facts.logic import all_of
from bloodied.cards.grammar.matcher import list_of, means, phrase, same_as
from bloodied.cards.grammar.predicates import Meaning, act, act_means, fate, fate_means, statement
from bloodied.model.amounts import Amount, Scaled, stat
from bloodied.model.criteria import AttackIs, Creatures, Not, Test, Within
from bloodied.model.effects import Impose
from bloodied.model.power import UNLIMITED
from bloodied.model.states import (
    HIT,
    Duration,
    Modifier,
    State,
    ceiling,
    floor,
    immune_to,
)
from bloodied.model.words import Role

States = tuple[State, ...]
Tests = tuple[Test, ...]
Words = tuple[str, ...]
# Combat advantage, and attacks against the bearer

same_as("opening", "<combat advantage|edge>")
means("luck", "advantage", "higher")
means("luck", "disadvantage", "lower")


def _toward(party: Party | None) -> Test | None:
    if party is None or party.creatures == Creatures():
        return None
    return against(party)


@fate("grant [{object}] {opening} [to {object}]")
def _grants(one: Party | None, kind: str, other: Party | None) -> Meaning:
    return having(floor(f"incoming {kind}", when=_toward(one or other)))


@fate(
    "grant {opening} (to|for|on) the next (attack [made] against|{noun} (that|to) attack) (it|them)"
)
def _grants_once(kind: str, noun: tuple[Any, bool] | None) -> Meaning:
    when = _toward(Party(None, Creatures(noun[0]))) if noun else None
    return having(floor(f"incoming {kind}", when=when, limit="once"))


@phrase("boon", "{opening} (against|over) {object}")
def _advantage_against(kind: str, whom: Party) -> States:
    return (floor(kind, when=_toward(whom)),)


fate("(gain|have) {opening}")(lambda kind: having(floor(kind)))


@phrase("boon", "{opening} (on|for|with) {numbers} {scope}")
def _advantage_on(kind: str, numbers: Numbers, scope: Tests) -> States | None:
    is_of_attacks = numbers.names == ("attack",)
    return (
        modifiers_of(replace(numbers, names=(kind,)), scope, floor(kind)) if is_of_attacks else None
    )


phrase("boon", "{opening} against the next (creature|enemy) (you|it) attack")(
    lambda kind: (floor(kind, limit="once"),)
)
fate_means(
    "(do not|cannot|no longer) grant (combat advantage|edge) [to (anyone|enemies)]",
    *having(immune_to("combat advantage")),
)
statement("(enemies|creatures) cannot (gain|have) (combat advantage|edge) against {role}")(
    lambda who: having(immune_to("combat advantage"), who=who)
)


means("screen", "[partial] concealment", floor("incoming concealment", 1))
means("screen", "total concealment", floor("incoming concealment", 2))
means("screen", "[partial] cover", floor("incoming cover", 1))
means("screen", "superior cover", floor("incoming cover", 2))
phrase("boon", "{screen} (against|from) {object}")(
    lambda screen, whom: (replace(screen, when=_toward(whom)),)
)
phrase("boon", "{screen} (against|from) nonadjacent creatures")(
    lambda screen: (replace(screen, when=Not(Within("opponent", 1, "candidate"))),)
)
phrase("boon", "{screen} against {attacks}")(
    lambda screen, tests: (replace(screen, when=all_of(*tests)),)
)


# Rules of the attack roll


@act("only hit {role} (with|on) a natural 20")
def _needs_twenty(whom: Role) -> Meaning:
    return having(floor("hits on", 20, when=against(Party(whom))))


@act(
    "(target|attack|make (this|the|your) attack against) {defense} instead of {defense}",
    "target {defense} instead",
)
def _other_defense(defense: str, usual: str | None = None) -> Meaning:
    when = AttackIs((usual,)) if usual else None
    return having(Modifier(("defense attacked",), op="set", words=(defense,), when=when))


@act("automatically hit {creatures}")
def _always_hits(creatures: Creatures) -> Meaning:
    return having(floor("outcome", HIT, when=against(Party(None, creatures))))


@act("automatically hit {role} [with {attacks}]")
def _always_hits_one(whom: Role, tests: Tests | None) -> Meaning:
    when = all_of(against(Party(whom)), *(tests or ()))
    return having(floor("outcome", HIT, when=when))


@act("automatically hit with (its|your) next {sort} power [{versus}]")
def _hits_next_time(sort: Test, when: Test | None) -> Meaning:
    return having(floor("outcome", HIT, when=all_of(sort, when), limit="once"))


@phrase("naturals", "{number} [(-|to) 20|<or 20|, 19 [,] or 20>|as well as [on] [a] 20|or higher]")
def _naturals(least: int, others: str | None) -> int | None:
    unbroken = others is None or least == (18 if "19" in others else 19)
    return least if 2 <= least <= 19 and unbroken else None


same_as(
    "on naturals", "(on|with) [a] [natural] [[attack] (roll|result) of] [a] [natural] {naturals}"
)


@act("score [a] critical hit [with this (attack|power)] {on naturals}")
def _keen(least: int) -> Meaning:
    return having(ceiling("critical on", least))


@statement("{owner} critical [hit] range (be|become|increase to) {naturals}")
def _keen_range(who: Role, least: int) -> Meaning:
    return recast(_keen(least), {SUBJECT: who})


@act("score [a] critical hit against {object} {on naturals}")
def _keen_against(whom: Party, least: int) -> Meaning:
    return having(ceiling("critical on", least, when=against(whom)))


same_as(
    "ignorable",
    "[[any|the|all] [attack] penalty [to attack [roll]] (for|from)] [all|any] {shelter} [penalty]",
)
means(
    "shelter",
    "cover [(and|or|,) superior cover|\\( including superior cover \\)]",
    (ceiling("cover"),),
)
means(
    "shelter",
    "concealment [(and|or|,) (total|full) concealment]",
    (ceiling("concealment"),),
)
means(
    "ignorable",
    "insubstantial|insubstantiality",
    (ceiling("insubstantial"),),
)
phrase(
    "ignorable",
    "[[the first|up to] {number} point of|all|any] [the target 's] [energy|damage]"
    " (resistance|resistances)",
)(lambda points: (floor("piercing", points or UNLIMITED),))
list_of("ignorables", "ignorable")
act("ignore {ignorables}")(lambda changes: having(*changes))
fate("(take no|do not take (a|any|the)) penalty [to attack [roll]] (for|from) {ignorables}")(
    lambda changes: having(*changes)
)


@statement("(this|the) damage ignore {ignorables}")
def _damage_ignores(changes: tuple[Modifier, ...]) -> Meaning:
    is_of_damage = all(change.rolls == ("damage",) for change in changes)
    return Impose("user", changes, Duration("use")) if is_of_damage else None


means(
    "better die",
    "[,] and (take|use|keep|choose|pick) (the (better|higher|highest|best) [result [value]|roll]"
    "|whichever [result|roll] be (higher|better)"
    "|the (option|result|roll|one) (you|it) prefer|either [result|roll])",
    "higher",
)
means(
    "better die",
    "[,] and (take|use|keep|choose) the (worse|lower|lowest|worst) [result|roll]",
    "lower",
)
same_as(
    "twice rolled",
    "([must] roll|be rolled) [(the|this) attack [roll]] twice [for (the|this) attack [roll]]"
    " {better die}",
)
act("{twice rolled}")(lambda op: having(Modifier(("attack",), op=op)))


phrase("boon", "truesight {length}")(lambda far: (floor("truesight", far),))
act_means(
    "see invisible (creatures|enemies) [and (things|objects)]",
    *having(floor("truesight", UNLIMITED)),
)


@act("[(execution|brutal) {number} [-|:]] reroll damage roll of {number}")
def _brutal(named: int | None, most: int) -> Meaning:
    fits = named in (None, most)
    return having(Modifier(("damage dice",), Amount(most), "reroll")) if fits else None


act_means(
    "reroll [all|any] (1 s|ones) (on|for) [any|all|the|your] damage (dice|die|roll)"
    " [for this (attack|power)] [until the result be (anything but|not) a 1]",
    *having(Modifier(("damage dice",), Amount(1), "reroll")),
)


@act("reroll weapon dice that show {number} or less [with {attacks}]")
def _rerolls_weapon(most: int, tests: Tests | None) -> Meaning:
    return having(Modifier(("weapon dice",), Amount(most), "reroll", when=all_of(*(tests or ()))))


@act("add {dice} [<per tier>] to critical hit [with {attacks}]")
def _on_critical_hits(dice: Amount, per_tier: str | None, tests: Tests | None) -> Meaning:
    amount = Amount(terms=(Scaled(dice, stat("tier")),)) if per_tier else dice
    return having(Modifier(("critical dice",), amount, when=all_of(*(tests or ()))))


@fate("(be weakened for|(deal|do) half damage (on|with)) {attacks}")
def _feeble(tests: Tests) -> Meaning:
    return having(Modifier(("damage",), op="half", when=all_of(*tests)))


@fate("(deal|do) [only] half damage {until}")
def _feeble_until(until: Until) -> Meaning:
    half = (Modifier(("damage",), op="half"),)
    return Impose(SUBJECT, half, until.duration) if until == Until(until.duration) else None
