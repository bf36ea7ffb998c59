"""Bonuses and penalties, combat advantage, resistances, and other changes to numbers."""

from dataclasses import dataclass, replace
from typing import Any, TypeGuard, cast

from bloodied.cards.grammar.drafts import (
    EACH,
    OTHER,
    SUBJECT,
    UNSAID,
    Party,
    has,
    having,
    of_candidate,
    recast,
    roles_in,
)
from bloodied.cards.grammar.facts import all_of
from bloodied.cards.grammar.matcher import list_of, means, one_of, phrase, same_as
from bloodied.cards.grammar.predicates import (
    Meaning,
    act,
    act_means,
    bare,
    fate,
    fate_means,
    statement,
)
from bloodied.cards.grammar.quantities import is_rolled
from bloodied.model import criteria as c
from bloodied.model.amounts import Amount
from bloodied.model.criteria import Creatures, Test
from bloodied.model.effects import Impose
from bloodied.model.power import UNLIMITED
from bloodied.model.states import Duration, Immunity, Modifier, Resistance, State
from bloodied.model.words import DEFENSES, SKILLS, TRIGGERING_TYPE, Role

States = tuple[State, ...]
Tests = tuple[Test, ...]
Words = tuple[str, ...]

_BONUS_TYPES = "ancestry armor circumstance enhancement feat item power proficiency racial shield"
_OPPOSED = frozenset(("attack", "damage", "extra damage", "incoming", *DEFENSES))


@dataclass(frozen=True, slots=True)
class _Numbers:
    """What a bonus is to: "its next melee attack roll"."""

    names: Words
    when: Test | None = None
    once: bool = False


# What a bonus is to

means("roll", "attack [roll]", ("attack",))
means("roll", "damage [roll]", ("damage",))
means("roll", "save", ("save",))
means("roll", "speed", ("speed",))
means("roll", "initiative [check|roll]", ("initiative",))
means("roll", "(skill|ability) check", ("check",))
means("roll", "d20 roll [of any kind]", ("attack", "save", "check"))
means("roll", "defense [\\( ac , fortitude , reflex [,] and will \\)]", DEFENSES)
phrase("roll", "{defense}")(lambda defense: (defense,))
phrase("roll", "{skill} [check]")(lambda skill: (skill,))
phrase("based", "{ability} [-]")(lambda ability: (ability,))
list_of("baseds", "based")
list_of("rolls", "roll", "(,|[,] and|[,] or) [all]")


@phrase("roll", "{baseds} based [skill] check")
def _based_on(abilities: Words) -> Words:
    return tuple(skill for skill, ability in SKILLS.items() if ability in abilities)


@phrase("numbers", "[all|any|every|the|{whose}] [<next>] [{sort}] {rolls}")
def _numbers(whose: object, once: str | None, sort: Test | None, names: Words) -> _Numbers | None:
    if sort is not None and not set(names) <= {"attack", "damage"}:
        return None
    return _Numbers(names, sort, once is not None)


@phrase("numbers", "{numbers+} [,] and (to|on) {numbers}")
def _more_numbers(first: _Numbers, rest: _Numbers) -> _Numbers | None:
    plain = not (first.when or first.once or rest.when or rest.once)
    return _Numbers(first.names + rest.names) if plain else None


phrase("numbers+", "[all|{whose}] {rolls}")(lambda whose, names: _Numbers(names))

# Against whom or what


@phrase("versus", "(against|vs) {object}")
def _against(party: Party) -> Test:
    return c.Matches("opponent", party.filter)


@phrase("versus", "(against|vs) {attacks} [(from|by) {object}]")
def _against_attacks(tests: Tests, by: Party | None) -> Test | None:
    return all_of(*tests, _against(by) if by else None)


@phrase("versus", "against ({possessor}|its) {attacks}")
def _against_attacks_of(whose: Role | None, tests: Tests) -> Test | None:
    return all_of(*tests, _against(Party(whose or OTHER)))


@phrase("scope", "[(with|for|on) {attacks}] [[made] {versus}]")
def _scope(tests: Tests | None, versus: Test | None) -> Tests:
    return (*(tests or ()), *([versus] if versus else []))


phrase("scope", "(against|vs) {banes}")(lambda names: (c.SavingAgainst(names),))
means("scope", "[you make] outside [of] your turn", (c.Not(c.OwnTurn()),))


def fits(test: Test | None, names: Words) -> bool:
    """Whether a roll of these numbers has what a test asks about."""
    if has(test, c.SavingAgainst):
        return names == ("save",)
    if has(test, c.AttackIs, c.Includes):
        return _OPPOSED.issuperset(names)
    return "opponent" not in roles_in(test) or _OPPOSED.union(SKILLS, ["check"]).issuperset(names)


def _modifiers(numbers: _Numbers, scope: Tests, template: Modifier) -> States | None:
    names = numbers.names
    if not all(fits(test, names) for test in scope):
        return None
    if is_rolled(template.amount) and names != ("damage",):
        return None
    one = replace(template, applies_to=names, when=all_of(numbers.when, *scope), once=numbers.once)
    if numbers.once and "damage" in names:  # the attack roll must not use up the damage's bonus
        return tuple(replace(one, applies_to=(name,)) for name in names)
    return (one,)


one_of("bonus type", _BONUS_TYPES.split())


@phrase("boon", "[a] [extra] {signed} [{bonus type}] [bonus|penalty] (to|on) {numbers} {scope}")
def _bonus(value: int, kind: str | None, numbers: _Numbers, scope: Tests) -> States | None:
    return _modifiers(numbers, scope, Modifier((), Amount(value), type=kind or ""))


@phrase("boon", "a {signed} [{bonus type}] bonus to {numbers} against {possessor} next attack")
def _bonus_against_next(value: int, kind: str | None, numbers: _Numbers, by: Role) -> States | None:
    return _bonus(value, kind, replace(numbers, once=True), (_against(Party(by)),))


@phrase("boon", "a [+] {dice} [{bonus type}] bonus (to|on) {numbers} {scope}")
def _rolled_bonus(dice: Amount, kind: str | None, numbers: _Numbers, scope: Tests) -> States | None:
    return _modifiers(numbers, scope, Modifier((), dice, type=kind or ""))


@phrase(
    "boon",
    "a [{bonus type}] <bonus|penalty> [equal to {amount}] (to|on) {numbers} {scope}"
    " [equal to {amount}]",
)
def _bonus_equal_to(
    kind: str | None,
    sign: str,
    early: Amount | None,
    numbers: _Numbers,
    scope: Tests,
    late: Amount | None,
) -> States | None:
    amount = early or late
    if amount is None or (early and late):
        return None
    amount = replace(amount, negated=sign == "penalty")
    return _modifiers(numbers, scope, Modifier((), amount, type=kind or ""))


@phrase("boon", "<advantage|disadvantage> (on|to) {numbers} {scope}")
def _luck(kind: str, numbers: _Numbers, scope: Tests) -> States | None:
    if not set(numbers.names) <= {"attack", "save", "check", *SKILLS}:
        return None
    return _modifiers(numbers, scope, Modifier((), kind=cast(Any, kind)))


@fate("(gain|have|take) {boon} before {deadline}")
def _if_used_by(states: States, deadline: Duration) -> Meaning:
    is_once = all(isinstance(state, Modifier) and state.once for state in states)
    return Impose(SUBJECT, states, deadline) if is_once else None


@act("add {amount} to {numbers} {scope}")
def _adds(amount: Amount, numbers: _Numbers, scope: Tests) -> Meaning:
    if numbers.names == ("damage",):  # that is extra damage
        return None
    states = _modifiers(numbers, scope, Modifier((), amount))
    return having(*states) if states else None


@act("roll twice (for|on) {numbers} and (take|use) the <better|higher|lower|worse> result [value]")
def _rolls_twice(numbers: _Numbers, which: str) -> Meaning:
    states = _luck("advantage" if which in ("better", "higher") else "disadvantage", numbers, ())
    return having(*states) if states else None


@act("(add|gain) [a] {signed} [{bonus type}] [bonus] to the (roll|triggering roll|roll / throw)")
def _bonus_to_the_roll(value: int, kind: str | None) -> Meaning:
    bonus = Modifier(("attack", "save", "check"), Amount(value), type=kind or "")
    return Impose(SUBJECT, (bonus,), Duration("trigger"))


@fate("(take|gain) a {signed} [{bonus type}] (bonus|penalty) (to|on) the triggering attack roll")
def _changes_trigger(value: int, kind: str | None) -> Meaning:
    change = Modifier(("attack",), Amount(value), type=kind or "")
    return Impose(SUBJECT, (change,), Duration("trigger"))


@phrase("boons", "{boon} [(,|[,] and) {boons}]")
def _boons(first: States, rest: States | None) -> States:
    """In "+2 to attack rolls and +4 to damage rolls against the target", both are against it."""
    last = (rest or first)[-1]
    if not (_is_number(last) and isinstance(last.when, c.Matches)):
        return first + (rest or ())
    shared = tuple(
        replace(x, when=last.when)
        if _is_number(x) and x.when is None and _OPPOSED.issuperset(x.applies_to)
        else x
        for x in first
    )
    return shared + (rest or ())


def _is_number(state: State) -> TypeGuard[Modifier]:
    return isinstance(state, Modifier) and state.kind == "number"


fate("(gain|have|take) {boons} [as well]")(lambda states: having(*states))


@bare("{boon}")
def _whose_boon(states: States) -> Meaning:
    """With no subject, a bonus is the user's. Whose a penalty is, nobody can say."""
    if any(isinstance(x, Resistance) and x.vulnerable for x in states):
        return having(*states)
    modifiers = [state for state in states if isinstance(state, Modifier)]
    return having(*states, who="user") if all(x.amount.flat > 0 for x in modifiers) else None


@act("(grant|give) {object} {boons}")
def _gives(whom: Party, states: States) -> Meaning:
    return whom.each(*having(*states, who=EACH))


@statement("{owner} <speed|reach> <increase|decrease|be increased|be reduced> by [+] {length}")
def _increases(whose: Role, number: str, way: str, squares: int) -> Meaning:
    return having(
        Modifier((number,), Amount(squares if "increase" in way else -squares)), who=whose
    )


# Combat advantage, and attacks against the bearer

same_as("opening", "<combat advantage|edge>")


def _toward(party: Party | None) -> Test | None:
    if party is None or party.creatures == Creatures():
        return None
    return _against(party)


@fate("grant [{object}] {opening} [to {object}]")
def _grants(one: Party | None, kind: str, other: Party | None) -> Meaning:
    return having(Modifier(("incoming",), kind=cast(Any, kind), when=_toward(one or other)))


@fate("grant {opening} to the next attack against it")
def _grants_once(kind: str) -> Meaning:
    return having(Modifier(("incoming",), kind=cast(Any, kind), once=True))


@phrase("boon", "{opening} (against|over) {object}")
def _advantage_against(kind: str, whom: Party) -> States:
    return (Modifier(("attack",), kind=cast(Any, kind), when=_toward(whom)),)


@phrase("boon", "{opening} (on|for) {numbers} {scope}")
def _advantage_on(kind: str, numbers: _Numbers, scope: Tests) -> States | None:
    template = Modifier((), kind=cast(Any, kind))
    return _modifiers(numbers, scope, template) if numbers.names == ("attack",) else None


@statement("[all] [{sort}] attack [roll] against {role} have <advantage|disadvantage>")
def _attacked_with_luck(sort: Test | None, who: Role, kind: str) -> Meaning:
    return having(Modifier(("incoming",), kind=cast(Any, kind), when=sort), who=who)


@statement(
    "[all] [{sort}] attack [roll] against {role} (take|gain) a {signed} (bonus|penalty) [to (hit|the attack roll)]"
)
def _attacked_with_bonus(sort: Test | None, who: Role, value: int) -> Meaning:
    return having(Modifier(("incoming",), Amount(value), when=sort), who=who)


# Rules of the attack roll


@act("automatically hit {creatures}")
def _always_hits(creatures: Creatures) -> Meaning:
    return having(
        Modifier(("attack",), kind="automatic hit", when=_against(Party(None, creatures)))
    )


@phrase("naturals", "{number} [(-|to) 20|<or 20|, 19 [,] or 20>|as well as on a 20|or higher]")
def _naturals(least: int, others: str | None) -> int | None:
    unbroken = others is None or least == (18 if "19" in others else 19)
    return least if 2 <= least <= 19 and unbroken else None


same_as("attacks of", "(all|any) attack [that] {role} make", "{owner} attack")


@act("score [a] critical hit on [a] [natural] [roll of] {naturals}")
def _keen(least: int) -> Meaning:
    return having(Modifier(("attack",), Amount(least), "critical range"))


@statement("{attacks of} [can] score [a] critical hit on [a] [natural] [roll of] {naturals}")
def _keen_attacks(who: Role, least: int) -> Meaning:
    return recast(_keen(least), {SUBJECT: who})


means("shelter", "cover [(and|or) superior cover]", ("ignore cover",))
means("shelter", "concealment [(and|or) total concealment]", ("ignore concealment",))
list_of("shelters", "shelter")


@act("ignore [(any|the) penalty [to attack] (for|from)] {shelters}")
def _ignores(kinds: Words) -> Meaning:
    return having(*(Modifier(("attack",), kind=cast(Any, kind)) for kind in kinds))


@act("[(execution|brutal) {number} [-|:]] reroll damage roll of {number}")
def _brutal(named: int | None, most: int) -> Meaning:
    fits = named in (None, most)
    return having(Modifier(("damage",), Amount(most), "reroll low")) if fits else None


@fate("(be weakened for|(deal|do) half damage (on|with)) {attacks}")
def _feeble(tests: Tests) -> Meaning:
    return having(Modifier(("damage",), kind="half", when=all_of(*tests)))


@act("reduce any forced movement [(you|it) be subject to] by {length}")
def _sturdy(squares: int) -> Meaning:
    return having(Modifier(("forced movement",), Amount(-squares)))


# Resistance, vulnerability and immunity

means("guard", "resist|resistance|resistant", False)
means("guard", "vulnerable|vulnerability", True)
same_as("guarded", "[to] {types} [damage]")
means("guarded", "(to|against) (the triggering|that) damage type", (TRIGGERING_TYPE,))
means("guarded", "[to] all [damage]", ("all",))


@phrase("guard state", "{guard} [:] {amount} {guarded}")
def _guard(vulnerable: bool, amount: Amount, types: Words) -> States | None:
    return None if is_rolled(amount) else (Resistance(amount, types, vulnerable),)


@phrase("guard state", "{guard} [:] {guarded} [equal to] {amount}")
def _guard_reversed(vulnerable: bool, types: Words, amount: Amount) -> States | None:
    return _guard(vulnerable, amount, types)


@phrase(
    "guard state", "{guard} [:] [{number}] [to|against|from] [damage from] {attacks} [{number}]"
)
def _guard_against(
    vulnerable: bool, early: int | None, tests: Tests, late: int | None
) -> States | None:
    if (early is None) == (late is None) or not tests:
        return None
    return (Resistance(Amount(early or late or 0), ("all",), vulnerable, all_of(*tests)),)


@phrase("halving", "half damage from {attacks}", "resist [:] {attacks} \\( half damage \\)")
@phrase("halving", "resist [:] half damage from {attacks}")
def _halving(tests: Tests) -> States | None:
    return (Resistance(Amount(), when=all_of(*tests), half=True),) if tests else None


same_as("boon", "{guard state}")
fate("(be|become) {guard state}", "take {halving}")(lambda states: having(*states))
statement("{halving}")(lambda states: having(*states, who="user"))

phrase("menace", "[being] [knocked] {condition}")(lambda name: (name,))
phrase("menace", "{type} [damage]")(lambda types: types)
phrase("menace", "{keyword} [effect]")(lambda word: (word,))
phrase("menace", "[being] {force}")(lambda modes: modes)
means("menace", "forced movement", ("forced movement",))
list_of("menaces", "menace")
fate("be immune to {menaces}")(lambda names: having(Immunity(names)))
phrase("boon", "(immunity|immune) [to|:] {menaces}")(lambda names: (Immunity(names),))

phrase("spared", "knocked prone")(lambda: ("prone",))
phrase("spared", "(subject|subjected) to forced movement|moved")(lambda: ("forced movement",))
same_as("spared", "{force}", "{a condition}")
list_of("spareds", "spared", "(,|[,] or)")


@fate("cannot be {spareds} [by {attacks}]")
def _cannot_be(names: Words, tests: Tests | None) -> Meaning:
    return having(Immunity(names, all_of(*(tests or ()))))


# The next attack, made or suffered

phrase("attack change", "<advantage|disadvantage|combat advantage|edge>")(
    lambda kind: Modifier((), kind=kind)
)
phrase("attack change", "a {signed} [{bonus type}] (bonus|penalty) [to (hit|the attack roll)]")(
    lambda value, kind: Modifier((), Amount(value), type=kind or "")
)


@statement(
    "the next attack [roll] [made] against {role} [before {deadline}] (have|gain|take) {attack change}"
)
def _next_attack_on(who: Role, deadline: Duration | None, change: Modifier) -> Meaning:
    return Impose(who, (replace(change, applies_to=("incoming",), once=True),), deadline or UNSAID)


same_as("next attack of", "{owner} next attack [roll]", "the next attack [that] {role} make")


@statement("{next attack of} [{versus}] [before {deadline}] (have|gain|take) {attack change}")
def _next_attack_by(
    who: Role, when: Test | None, deadline: Duration | None, change: Modifier
) -> Meaning:
    once = replace(change, applies_to=("attack",), when=when, once=True)
    return Impose(who, (once,), deadline or UNSAID)


@phrase("boon", "[a] {signed} [{bonus type}] <attack|damage> (bonus|penalty) {scope}")
def _named_bonus(value: int, kind: str | None, name: str, scope: Tests) -> States | None:
    return _bonus(value, kind, _Numbers((name,)), scope)


@statement("attack against {role} add {amount} to {numbers}")
def _everyone_adds(victim: Role, amount: Amount, numbers: _Numbers) -> Meaning:
    states = _modifiers(numbers, (_against(Party(victim)),), Modifier((), amount))
    everyone = Party(None, Creatures(or_user=True))
    return everyone.each(*having(*states, who=EACH)) if states else None


@phrase(
    "boon", "a {signed} [{bonus type}] (bonus|penalty) (to|on) {numbers} (for each|per) {each one}"
)
def _bonus_for_each(
    value: int, kind: str | None, numbers: _Numbers, some: Creatures
) -> States | None:
    each = recast(some, {"target": "opponent"})
    if "opponent" in roles_in(each) and not _OPPOSED.issuperset(numbers.names):
        return None
    return _modifiers(numbers, (), Modifier((), Amount(value), type=kind or "", for_each=each))


@phrase("each one", "[{adjectives}] {noun} [{qualifiers}]")
def _each_one(before: Tests | None, noun: tuple[Any, bool], after: Tests | None) -> Creatures:
    return Creatures(noun[0], of_candidate((before or ()) + (after or ())))


same_as("base number", "<speed>", "{defense}")


@statement(
    "({owner} {base number}|the {base number} of {role}) (increase|decrease|become|be) to {number}"
)
def _becomes(
    owner: Role | None, number: str | None, other: str | None, of: Role | None, value: int
) -> Meaning:
    base = Modifier((number or other or "",), Amount(value), "becomes")
    return having(base, who=owner or of or "user")


phrase("boon", "truesight {length}")(lambda far: (Modifier(("attack",), Amount(far), "truesight"),))
act_means(
    "see invisible creatures [and (things|objects)]",
    *having(Modifier(("attack",), Amount(UNLIMITED), "truesight")),
)
act_means(
    "ignore all cover and concealment penalty",
    *having(*(Modifier(("attack",), kind=kind) for kind in ("ignore cover", "ignore concealment"))),
)
fate_means("do not grant combat advantage", *having(Immunity(("combat advantage",))))
statement("{owner} [{sort}] attack automatically hit")(
    lambda who, sort: having(Modifier(("attack",), kind="automatic hit", when=sort), who=who)
)
phrase("boon", "{opening} against the next (creature|enemy) (you|it) attack")(
    lambda kind: (Modifier(("attack",), kind=kind, once=True),)
)


@act("score [a] critical hit against {object} on [a] [natural] [roll of] {naturals}")
def _keen_against(whom: Party, least: int) -> Meaning:
    return having(Modifier(("attack",), Amount(least), "critical range", when=_against(whom)))


@act("automatically hit {role} [with {attacks}]")
def _always_hits_one(whom: Role, tests: Tests | None) -> Meaning:
    when = all_of(_against(Party(whom)), *(tests or ()))
    return having(Modifier(("attack",), kind="automatic hit", when=when))


@phrase(
    "boon", "a [{bonus type}] <bonus|penalty> (to|on) save against [the] {banes} equal to {amount}"
)
def _against_bane_by(kind: str | None, sign: str, names: Words, amount: Amount) -> States | None:
    return _bonus_equal_to(kind, sign, amount, _Numbers(("save",)), (c.SavingAgainst(names),), None)


@act("(grant|give) {boons} to {object}")
def _gives_to(states: States, whom: Party) -> Meaning:
    return _gives(whom, states)


phrase("boon", "concealment against {object}")(
    lambda whom: (Modifier(("incoming",), kind="concealment", when=_toward(whom)),)
)


phrase("boon", "concealment against {attacks}")(
    lambda tests: (Modifier(("incoming",), kind="concealment", when=all_of(*tests)),)
)
statement("{owner} attack ignore {shelters}")(
    lambda who, kinds: recast(_ignores(kinds), {SUBJECT: who})
)
means("versus", "against (traps|traps and hazards)", c.Is("opponent", "trap"))
