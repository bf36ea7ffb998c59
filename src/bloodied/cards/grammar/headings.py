"""The short entries of a card: its action, usage, range, target, attack roll and requirement."""

from dataclasses import dataclass, replace
from typing import Any, cast

from bloodied.cards.grammar.drafts import IT, SUBJECT, Claim, Occasion, Party, recast
from bloodied.cards.grammar.facts import all_of
from bloodied.cards.grammar.matcher import means, phrase, same_as
from bloodied.model import criteria as c
from bloodied.model.amounts import Amount
from bloodied.model.criteria import Creatures, Test
from bloodied.model.effects import Attack
from bloodied.model.node import Node
from bloodied.model.power import UNLIMITED, Range, Usage
from bloodied.model.states import Modifier
from bloodied.model.words import Ability, Action, Defense


@dataclass(frozen=True, slots=True)
class Cost(Node):
    action: Action
    interrupts: bool = False
    also: Action | None = None


@dataclass(frozen=True, slots=True)
class Targets(Node):
    first: Creatures | None
    second: Creatures | None = None
    beyond: int = 0  # squares past the user's reach


@dataclass(frozen=True, slots=True)
class AttackLine(Node):
    attack: Attack
    times: int = 1
    targets: Creatures | None = None
    sometimes: Modifier | None = None  # "+8 vs. AC, or +10 while bloodied"


@dataclass(frozen=True, slots=True)
class Reach(Node):
    """What a stronger form of a power changes of its range and targets."""

    ranges: tuple[Range, ...] = ()
    shape: str | None = None
    size: int | None = None
    targets: Targets | None = None


@dataclass(frozen=True, slots=True)
class SheetNumbers(Node):
    attack: int | None
    defense: Defense | None
    damage: tuple[Amount, tuple[str, ...]] | None
    critical: Amount | None


# Action

phrase("action line", "<standard|move|minor|free> [action]")(Cost)
means("action line", "no [action]|none", Cost("no action"))
means("action line", "opportunity [action|attack]", Cost("opportunity", interrupts=True))
means("action line", "free interrupt [action]", Cost("free", interrupts=True))
means("action line", "free reaction [action]", Cost("free"))
means(
    "action line",
    "(standard [action] and move|move [action] and standard) [action]",
    Cost("standard", also="move"),
)


@phrase("action line", "[immediate] [\\(] <interrupt|reaction> [\\)] [action]")
def _immediate(kind: str) -> Cost:
    return Cost(cast(Action, f"immediate {kind}"), interrupts=kind == "interrupt")


# Usage

means("period", "encounter|short rest", "encounter")
means("period", "day|daily|(long|extended) rest", "day")
same_as("period", "<round|turn>")
means("usage", "at will|atwill|none", Usage())
means("usage", "consumable", Usage("day"))
means("usage", "recharge special", Usage("encounter"))  # another of its powers says when
phrase("usage", "{period}")(Usage)
phrase("usage", "({how often}|{number}) (/|per|a) {period}")(
    lambda uses, count, per: Usage(per, uses or count) if uses or count else None
)
same_as("face", "{number}")
phrase("face", "<⚀|⚁|⚂|⚃|⚄|⚅>")(lambda die: ord(die) - ord("⚀") + 1)
phrase("faces", "{face} [[,|or|, or] {faces}]")(lambda first, rest: (first, *(rest or ())))
phrase("faces", "{face} (-|to) {face}")(lambda least, most: tuple(range(least, min(most, 7) + 1)))
phrase("faces", "{face} (+|or (more|higher))")(lambda least: tuple(range(least, 7)))


@phrase("usage", "[recharge] [on [a]] {faces}")
def _on_a_roll(faces: tuple[int, ...]) -> Usage | None:
    if len(faces) == 1 and faces[0] > 6:  # "456", from die faces pasted together
        faces = tuple(map(int, str(faces[0])))
    if not faces or faces[0] < 1 or faces != tuple(range(faces[0], 7)):
        return None
    return Usage("encounter", recharge_on=faces[0])


@phrase("usage", "[recharge] [recharge] (when|if|after) {occasions}")
def _on_an_event(occasion: Occasion) -> Usage:
    return Usage("encounter", recharge_when=recast(occasion.triggers, {IT: "user"}))


means(
    "usage",
    "[recharge] [recharge] (when|if) ({this power}|the attack|it) miss [(every|all) target]",
    Usage("encounter", reliable=True),
)


@phrase("usage line", "{usage} [[,|;|/|\\(] [or|and] {usage} [\\)]]")
def _usage(first: Usage, second: Usage | None) -> Usage | None:
    if second is None:
        return first
    if Usage() in (first, second):  # "At-Will (1/round)"
        return second if first == Usage() else first
    fits = first.per == "encounter" and second.recharge_when
    return replace(first, recharge_when=second.recharge_when) if fits else None


# Range

means("reach", "touch", 1)
means("reach", "[unlimited] (sight|earshot|unlimited) [or earshot]", UNLIMITED)
same_as("reach", "{length}")
means("a range", "personal|self", (Range(),))
means("a range", "unlimited [range]", (Range("ranged", UNLIMITED, safe=True),))


@phrase("a range", "(melee [reach]|reach) [{reach}]")
def _melee(squares: int | None) -> tuple[Range]:
    return (Range("melee", 1 if squares is None else squares),)


@phrase("a range", "melee weapon [[\\(] + {number} reach [\\)]]")
def _melee_weapon(more: int | None) -> tuple[Range]:
    return (Range("melee", more or 0, weapon=True),)


@phrase("a range", "melee {thing} {length}")
def _from_conjuration(name: str, squares: int) -> tuple[Range] | None:
    is_name = name not in ("reach", "weapon", "touch", "burst")
    return (Range("melee", squares, conjuration=name),) if is_name else None


@phrase("a range", "(ranged|range) {reach} [/ {length}]")
def _ranged(squares: int, long: int | None) -> tuple[Range] | None:
    return (Range("ranged", squares, long or 0),) if long is None or long >= squares else None


means("a range", "ranged weapon", (Range("ranged", weapon=True),))


@phrase("a range", "close [<burst|blast|wall>] {reach}")
def _close(shape: str | None, size: int) -> tuple[Range]:
    if shape == "wall":
        return (Range("close", 1, shape="wall", size=size),)
    return (Range("close", shape=cast(Any, shape or "burst"), size=size),)


@phrase(
    "a range",
    "[area|close] <burst|wall> {length} [centered] (within|in) [range] {length} [/ {length}]",
)
def _area(shape: str, size: int, squares: int, long: int | None) -> tuple[Range]:
    return (Range("area", squares, long or 0, cast(Any, shape), size),)


@phrase("a range", "area <burst|wall> {length} within weapon range")
def _area_of_weapon(shape: str, size: int) -> tuple[Range]:
    return (Range("area", shape=cast(Any, shape), size=size, weapon=True),)


@phrase("range line", "{a range} [or {a range}] [\\( <safe> \\)]")
def _range(one: tuple[Range], other: tuple[Range] | None, safe: str | None) -> tuple[Range, ...]:
    if other and other[0].weapon and one == (Range("melee", 1),):
        one = (Range("melee", weapon=True),)  # "Melee or Ranged weapon"
    return tuple(replace(way, safe=way.safe or bool(safe)) for way in (*one, *(other or ())))


phrase("new reach", "[[the] range be [now]] [close|area] <burst|blast|wall> {length} [instead]")(
    lambda shape, size: Reach(shape=shape, size=size)
)


@phrase("new reach", "[[the] range be [now]] {range line} [, {target line}]")
def _new_range(ranges: tuple[Range, ...], targets: Targets | None) -> Reach | None:
    only_size = ranges[0].origin == "close" and targets is None
    return None if only_size else Reach(ranges, targets=targets)


# Target

same_as("target", "[target] {creatures} [only]")
phrase("target", "{role} [in {extent}]")(
    lambda role, _: None if role == "target" else Creatures(only=role)
)
means("target", "self|personal", Creatures(only="user"))
means("target", "[target] all|everyone", Creatures())
phrase("target line", "{target}")(Targets)
phrase("target line", "one creature {length} beyond your reach")(
    lambda far: Targets(Creatures(tests=(c.Not(c.InReach("candidate")),), count=1), beyond=far)
)

means(
    "target line",
    "two allies or you and one ally",
    Targets(Creatures("ally", count=2, or_user=True)),
)
means("target line", "[a|one] unoccupied (square|space) [(in|within) {extent}]", Targets(None))
means(
    "target line",
    "one ally and one enemy",
    Targets(Creatures("ally", count=1), Creatures("enemy", count=1)),
)


@phrase("target line", "(one|a) {tag} or {tag}")
def _of_a_kind(one: str, other: str) -> Targets:
    kinds = c.AnyOf((c.Is("candidate", one), c.Is("candidate", other)))
    return Targets(Creatures(tests=(kinds,), count=1))


# Attack


@phrase("attack roll", "({signed}|{number}) vs {defense}")
def _printed_roll(signed: int | None, plain: int | None, defense: Defense) -> Attack:
    return Attack(defense, signed or plain or 0)


@phrase("attack roll", "[your] level {signed} vs {defense}")
def _level_roll(bonus: int, defense: Defense) -> Attack:
    return Attack(defense, bonus, adds_level=True)


@phrase(
    "attack roll",
    "[\\(] [highest of] {abilities} [\\( your choice \\)] [\\)] [{signed}] vs {defense}",
)
def _ability_roll(abilities: tuple[Ability, ...], bonus: int | None, defense: Defense) -> Attack:
    return Attack(defense, bonus or 0, abilities[0], or_abilities=abilities[1:])


@phrase(
    "attack line",
    "[{target} (;|,)|[melee 1 \\(] [the] same target [\\)] ;] {attack roll} [\\( main [weapon] and off hand [weapon] \\)] [(,|;|\\() {number} attack [\\)]]",
)
def _attack(targets: Creatures | None, attack: Attack, times: int | None) -> AttackLine | None:
    return None if times == 0 else AttackLine(attack, times or 1, targets)


@phrase("attack line", "{attack roll} (, or|\\( [or]) {signed} [vs {defense}] {in case} [\\)]")
def _attack_sometimes(
    attack: Attack, bonus: int, defense: Defense | None, when: Test
) -> AttackLine | None:
    if attack.ability or defense not in (None, attack.defense):
        return None
    return AttackLine(
        attack, sometimes=Modifier(("attack",), Amount(bonus - attack.bonus), when=when)
    )


@phrase(
    "attack line",
    "{attack roll} (.|;) if {bearer} target only one creature , (it|you) can make this attack"
    " {repeats} against that creature",
)
def _attack_again(attack: Attack, bearer: object, times: int) -> AttackLine | None:
    return _attack(None, attack, times)


@phrase("attack line", "{attack roll} or {defense} \\( whichever be higher \\)")
def _against_the_higher(attack: Attack, defense: Defense) -> AttackLine:
    return AttackLine(replace(attack, or_defense=defense))


@phrase("attack line", "{attack roll} , {attack roll} [,] or {attack roll}")
def _best_of_three(first: Attack, *others: Attack) -> AttackLine | None:
    alike = all(replace(other, ability=first.ability) == first for other in others)
    abilities = tuple(other.ability for other in others if other.ability)
    return AttackLine(replace(first, or_abilities=abilities)) if alike and abilities else None


# Requirement


@phrase("need", "[{one}] must [<not>] {fact}")
def _must(party: Party | None, negated: str | None, fact: Test) -> Test:
    test = recast(fact, {SUBJECT: party.who if party and party.who else "user"})
    return c.Not(test) if negated else test


@phrase(
    "need",
    "([only] (usable|while|when|if) [only] [while|when|if]|({bearer} can only use {this power}|{bearer} can use {this power} only|can only be used) (while|when|if)) {test}",
)
def _only_while(*parts: Any) -> Test:
    return cast(Claim, parts[-1]).test


phrase("need", "{test} [only]")(lambda claim: claim.test if claim.about else None)
phrase("need", "requires {item}")(
    lambda names: c.Wields("user", names) if names != ("combat advantage",) else None
)
phrase("need", "(requires|require) combat advantage")(lambda: c.HasAdvantage("user", "target"))


@phrase("need", "(requires|make the attack with|the attack must be made with) {weapons}")
def _needs_weapon(groups: tuple[str, ...]) -> Test:
    return c.Wields("user", groups)


@phrase("need", "{usable} (on|against) {creatures}")
def _only_on(usable: object, creatures: Creatures) -> Test:
    return c.Matches("target", replace(creatures, count=0))


@phrase("need", "{creatures} [only]")
def _only(creatures: Creatures) -> Test | None:
    return _only_on(None, creatures) if creatures.tests else None


@phrase("need", "cannot target {creatures}")
def _not_on(creatures: Creatures) -> Test:
    return c.Not(_only_on(None, creatures))


phrase("need", "minimum (ranged|range) {length}")(
    lambda least: c.Not(c.Within("target", least - 1))
)


@phrase("requirement line", "{need} [(;|[,] and) {requirement line}]")
def _needs(first: Test, rest: Test | None) -> Test | None:
    return recast(all_of(first, rest), {SUBJECT: "user", IT: "user"})


# A sheet's numbers for one weapon


phrase(
    "sheet numbers",
    "[{signed} [vs {defense}|attack]] [[,] {harm}] [[,] critical [+] {amount} [damage]]",
)(SheetNumbers)


# The other short entries

means("cost line", "(a|1|one) action point", True)
phrase("critical line", "[+] {amount} [extra] [damage]")(lambda amount: amount)
means(
    "choice of options",
    "(choose|pick|select) one [of the following [effect|options|benefit]|of these] [:]|{user} choose one [effect]",
    True,
)
same_as("secondary target", "{target}")
means("secondary target", "the (same|primary) target", Creatures(only="target"))
same_as("conditional bonus", "{boon}")


@phrase("conditional bonus", "+ {amount} [to] [extra] [{types}] damage [roll] [{versus}]")
def _extra_damage(amount: Amount, types: tuple[str, ...] | None, when: Test | None) -> object:
    extra = Modifier(("extra damage",), amount, when=when, damage_types=types or ())
    return (extra,) if amount.dice else None
