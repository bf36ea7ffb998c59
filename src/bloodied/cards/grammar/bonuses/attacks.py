"""Combat advantage, and changes to the rules of attack and damage rolls."""

from dataclasses import replace
from typing import Any, cast

from bloodied.cards.grammar.bonuses.scope import Numbers, against, modifiers_of
from bloodied.cards.grammar.drafts import EACH, SUBJECT, UNSAID, Party, Until, having, recast
from bloodied.cards.grammar.effects.damage import Harm
from bloodied.cards.grammar.facts.logic import all_of
from bloodied.cards.grammar.matcher import list_of, means, phrase, same_as
from bloodied.cards.grammar.predicates import Meaning, act, act_means, fate, fate_means, statement
from bloodied.model.amounts import Amount
from bloodied.model.criteria import Creatures, Test
from bloodied.model.effects import Impose
from bloodied.model.power import UNLIMITED
from bloodied.model.states import Duration, Immunity, Modifier, State
from bloodied.model.words import Role

States = tuple[State, ...]
Tests = tuple[Test, ...]
Words = tuple[str, ...]
# Combat advantage, and attacks against the bearer

same_as("opening", "<combat advantage|edge>")


def _toward(party: Party | None) -> Test | None:
    if party is None or party.creatures == Creatures():
        return None
    return against(party)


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
def _advantage_on(kind: str, numbers: Numbers, scope: Tests) -> States | None:
    template = Modifier((), kind=cast(Any, kind))
    return modifiers_of(numbers, scope, template) if numbers.names == ("attack",) else None


phrase("boon", "{opening} against the next (creature|enemy) (you|it) attack")(
    lambda kind: (Modifier(("attack",), kind=kind, once=True),)
)
fate_means("do not grant (combat advantage|edge)", *having(Immunity(("combat advantage",))))
statement("(enemies|creatures) cannot (gain|have) (combat advantage|edge) against {role}")(
    lambda who: having(Immunity(("combat advantage",)), who=who)
)


@statement("[all] [{sort}] attack [roll] against {role} have <advantage|disadvantage>")
def _attacked_with_luck(sort: Test | None, who: Role, kind: str) -> Meaning:
    return having(Modifier(("incoming",), kind=cast(Any, kind), when=sort), who=who)


@statement(
    "[all] [{sort}] attack [roll] against {role} (take|gain) a {signed} (bonus|penalty)"
    " [to (hit|the attack roll)]"
)
def _attacked_with_bonus(sort: Test | None, who: Role, value: int) -> Meaning:
    return having(Modifier(("incoming",), Amount(value), when=sort), who=who)


@statement("attack against {role} add {amount} to {numbers}")
def _everyone_adds(victim: Role, amount: Amount, numbers: Numbers) -> Meaning:
    states = modifiers_of(numbers, (against(Party(victim)),), Modifier((), amount))
    everyone = Party(None, Creatures(or_user=True))
    return everyone.each(*having(*states, who=EACH)) if states else None


phrase("boon", "concealment (against|from) {object}")(
    lambda whom: (Modifier(("incoming",), kind="concealment", when=_toward(whom)),)
)


phrase("boon", "concealment against {attacks}")(
    lambda tests: (Modifier(("incoming",), kind="concealment", when=all_of(*tests)),)
)
# The next attack, made or suffered

phrase("attack change", "<advantage|disadvantage|combat advantage|edge>")(
    lambda kind: Modifier((), kind=kind)
)
phrase(
    "attack change",
    "a {signed} [{bonus type}] (bonus|penalty) [(to|on) (hit|(the|its|that) [attack] roll)]",
)(lambda value, kind: Modifier((), Amount(value), type=kind or ""))


@statement(
    "the next attack [roll] [made] against {role} [before {deadline}] (have|gain|take)"
    " {attack change}"
)
def _next_attack_on(who: Role, deadline: Duration | None, change: Modifier) -> Meaning:
    return Impose(who, (replace(change, applies_to=("incoming",), once=True),), deadline or UNSAID)


@statement("the next ally (to|that) attack {role} [before {deadline}] (have|gain) {attack change}")
def _next_ally_on(who: Role, deadline: Duration | None, change: Modifier) -> Meaning:
    by_ally = against(Party(None, Creatures("ally")))
    return _next_attack_on(who, deadline, replace(change, when=by_ally))


@statement("the triggering attack [roll] (have|gain|take) {attack change}")
def _changes_triggering_attack(change: Modifier) -> Meaning:
    return Impose("attacker", (replace(change, applies_to=("attack",)),), Duration("trigger"))


@statement("{attacks of} (have|gain|take) {attack change}")
def _changes_attacks(who: Role, change: Modifier) -> Meaning:
    return having(replace(change, applies_to=("attack",)), who=who)


@fate("(have|gain) <advantage|disadvantage|combat advantage|edge> (on|for|with) this attack [roll]")
def _changes_this_attack(kind: str) -> Meaning:
    return Impose(SUBJECT, (Modifier(("attack",), kind=cast(Any, kind)),), Duration("use"))


same_as("next attack of", "{owner} next attack [roll]", "the next attack [that] {role} make")


@statement(
    "{next attack of} [{versus}] [before {deadline}] (have|gain|take) {attack change}"
    " [[,] and (deal|do) {extra harm} [on a hit]]"
)
def _next_attack_by(
    who: Role, when: Test | None, deadline: Duration | None, change: Modifier, harm: Harm | None
) -> Meaning:
    states = [replace(change, applies_to=("attack",), when=when, once=True)]
    if harm:
        states += [Modifier(("extra damage",), harm[0], when=when, once=True, damage_types=harm[1])]
    return Impose(who, tuple(states), deadline or UNSAID)


# Rules of the attack roll


@act("automatically hit {creatures}")
def _always_hits(creatures: Creatures) -> Meaning:
    return having(Modifier(("attack",), kind="automatic hit", when=against(Party(None, creatures))))


@act("automatically hit {role} [with {attacks}]")
def _always_hits_one(whom: Role, tests: Tests | None) -> Meaning:
    when = all_of(against(Party(whom)), *(tests or ()))
    return having(Modifier(("attack",), kind="automatic hit", when=when))


@act("automatically hit with (its|your) next {attacks} [{versus}]")
def _hits_next_time(tests: Tests, when: Test | None) -> Meaning:
    return having(Modifier(("attack",), kind="automatic hit", when=all_of(*tests, when), once=True))


statement("{owner} [{sort}] attack automatically hit")(
    lambda who, sort: having(Modifier(("attack",), kind="automatic hit", when=sort), who=who)
)


@phrase("naturals", "{number} [(-|to) 20|<or 20|, 19 [,] or 20>|as well as on a 20|or higher]")
def _naturals(least: int, others: str | None) -> int | None:
    unbroken = others is None or least == (18 if "19" in others else 19)
    return least if 2 <= least <= 19 and unbroken else None


same_as("attacks of", "(all|any) attack [that] {role} make", "{owner} attack")
means("attacks of", "this (attack|power)", "user")


@act("score [a] critical hit [with this (attack|power)] on [a] [natural] [roll of] {naturals}")
def _keen(least: int) -> Meaning:
    return having(Modifier(("attack",), Amount(least), "critical range"))


@statement("{attacks of} [can] score [a] critical hit on [a] [natural] [roll of] {naturals}")
def _keen_attacks(who: Role, least: int) -> Meaning:
    return recast(_keen(least), {SUBJECT: who})


@act("score [a] critical hit against {object} on [a] [natural] [roll of] {naturals}")
def _keen_against(whom: Party, least: int) -> Meaning:
    return having(Modifier(("attack",), Amount(least), "critical range", when=against(whom)))


means("shelter", "cover [(and|or) superior cover]", ("ignore cover",))
means("shelter", "concealment [(and|or) total concealment]", ("ignore concealment",))
list_of("shelters", "shelter")


@act("ignore [(any|the) penalty [to attack] (for|from)] {shelters}")
def _ignores(kinds: Words) -> Meaning:
    return having(*(Modifier(("attack",), kind=cast(Any, kind)) for kind in kinds))


statement("{attacks of} ignore {shelters}")(
    lambda who, kinds: recast(_ignores(kinds), {SUBJECT: who})
)
act_means(
    "ignore all cover and concealment penalty",
    *having(*(Modifier(("attack",), kind=kind) for kind in ("ignore cover", "ignore concealment"))),
)
phrase("boon", "truesight {length}")(lambda far: (Modifier(("attack",), Amount(far), "truesight"),))
act_means(
    "see invisible creatures [and (things|objects)]",
    *having(Modifier(("attack",), Amount(UNLIMITED), "truesight")),
)


@act("[(execution|brutal) {number} [-|:]] reroll damage roll of {number}")
def _brutal(named: int | None, most: int) -> Meaning:
    fits = named in (None, most)
    return having(Modifier(("damage",), Amount(most), "reroll low")) if fits else None


@fate("(be weakened for|(deal|do) half damage (on|with)) {attacks}")
def _feeble(tests: Tests) -> Meaning:
    return having(Modifier(("damage",), kind="half", when=all_of(*tests)))


@fate("(deal|do) [only] half damage {until}")
def _feeble_until(until: Until) -> Meaning:
    half = (Modifier(("damage",), kind="half"),)
    return Impose(SUBJECT, half, until.duration) if until == Until(until.duration) else None


@act("ignore (the first {number} point of|all|any) [energy|damage] resistance")
def _pierces(points: int | None) -> Meaning:
    return having(Modifier(("damage",), Amount(points or 0), "ignore resistance"))


@statement(
    "{attacks of} (ignore (insubstantial|insubstantiality)"
    "|(deal|do) full damage to insubstantial creatures)"
)
def _solid_blows(who: Role) -> Meaning:
    return having(Modifier(("damage",), kind="ignore insubstantial"), who=who)


statement("{owner} attack ignore (the first {number} point of|all|any) [energy|damage] resistance")(
    lambda who, points: recast(_pierces(points), {SUBJECT: who})
)
