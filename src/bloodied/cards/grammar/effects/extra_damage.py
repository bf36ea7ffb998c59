"""Extra damage: on this attack, on the next, or on every one."""

from bloodied.cards.grammar.bonuses.scope import against
from bloodied.cards.grammar.drafts import (
    EACH,
    ITS,
    SUBJECT,
    UNSAID,
    MoreDamage,
    Party,
    Until,
    having,
    recast,
)
from bloodied.cards.grammar.effects.damage import Harm, harm_equal_to
from bloodied.cards.grammar.facts.logic import all_of
from bloodied.cards.grammar.matcher import means, phrase, same_as
from bloodied.cards.grammar.predicates import Meaning, act, bare, fate, statement
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.states import Duration, Modifier
from bloodied.model.words import Role, standard_words

Types = tuple[str, ...]
Tests = tuple[c.Test, ...]


@phrase("extra harm", "[a] (extra [+]|+) {amount} [extra] [point of] [{types}] damage")
@phrase("extra harm", "{amount} (extra [{types}]|{types} extra) damage")
def _extra_harm(amount: Amount, types: Types | None, other: Types | None = None) -> Harm:
    return amount, types or other or ()


phrase("extra harm", "extra [{types}] damage equal to {amount}")(harm_equal_to)
phrase("extra harm", "+ {dice}")(lambda dice: (dice, ()))


@fate("take {extra harm} [from the (triggering attack|attack|hit)]")
@bare("{extra harm}")
def _takes_extra(harm: Harm) -> Meaning:
    return MoreDamage(SUBJECT, e.Extra(harm[0], None, harm[1]))


def _dealing(harm: Harm, when: c.Test | None = None) -> e.Effects:
    return having(Modifier(("extra damage",), harm[0], when=when, damage_types=harm[1]))


means(
    "landing",
    "on a hit|if (it|you) hit|[on|to] any kind of attack|on [all] (its|your) attack",
    True,
)
same_as("victims", "{versus}")
phrase("victims", "to {object}")(against)


@phrase("extra case", "[{landing}] [(with|on) {attacks}] [{victims}]")
def _extra_case(landing: object, tests: Tests | None, victims: c.Test | None) -> Tests:
    return (*(tests or ()), *filter(None, [victims]))


@act("(deal|do|add) {extra harm} {extra case}")
def _deals_extra(harm: Harm, tests: Tests) -> Meaning:
    return _dealing(harm, all_of(*tests))


same_as("owner", "{possessor}")
means("owner", "its", ITS)


@statement("[the|this] [{sort}] attack (deal|do) {extra harm} {extra case}")
def _attack_deals_extra(sort: c.Test | None, harm: Harm, tests: Tests) -> Meaning:
    return recast(_dealing(harm, all_of(sort, *tests)), {SUBJECT: "user"})


@statement("{owner} [{sort}] attack (deal|do) {extra harm} {extra case}")
def _attacks_deal_extra(who: Role, sort: c.Test | None, harm: Harm, tests: Tests) -> Meaning:
    return recast(_dealing(harm, all_of(sort, *tests)), {SUBJECT: who})


@statement(
    "(each|any|every) [{sort}] attack {role} make [{until}] (deal|do) {extra harm} {extra case}"
)
def _each_attack_deals_extra(
    sort: c.Test | None, who: Role, until: Until | None, harm: Harm, tests: Tests
) -> Meaning:
    more = Modifier(("extra damage",), harm[0], when=all_of(sort, *tests), damage_types=harm[1])
    if until and until != Until(until.duration):
        return None
    return e.Impose(who, (more,), until.duration if until else UNSAID)


@statement(
    "{owner} next [{sort}] (attack|hit) [before {deadline}] (deal|do) {extra harm} {extra case}"
)
def _next_attack_deals_extra(
    who: Role, sort: c.Test | None, deadline: Duration | None, harm: Harm, tests: Tests
) -> Meaning:
    when = all_of(sort, *tests)
    more = Modifier(("extra damage",), harm[0], when=when, once=True, damage_types=harm[1])
    return e.Impose(who, (more,), deadline or UNSAID)


@act("increase the damage of {owner} next {power name} attack by {amount}")
def _charges_up(who: Role, power: str, amount: Amount) -> Meaning:
    return _next_attack_deals_extra(
        who, c.AttackIs((standard_words(power),)), None, (amount, ()), ()
    )


@phrase("boon", "a [+] {amount} damage bonus to {whose} next hit")
def _on_next_hit(amount: Amount, whose: object) -> tuple[Modifier]:
    return (Modifier(("extra damage",), amount, once=True),)


@statement("attack against {creatures} (deal|do) {extra harm}")
def _attacks_on_some_deal_extra(creatures: c.Creatures, harm: Harm) -> Meaning:
    return recast(_dealing(harm, against(Party(None, creatures))), {SUBJECT: "user"})


@statement("(all|any|every) attack against {role} (deal|do) {extra harm}")
def _everyone_deals_extra(victim: Role, harm: Harm) -> Meaning:
    everyone = Party(None, c.Creatures(or_user=True))
    return everyone.each(*recast(_dealing(harm, against(Party(victim))), {SUBJECT: EACH}))


@statement("the triggering attack (deal|do) {extra harm}")
def _trigger_deals_extra(harm: Harm) -> Meaning:
    return recast(_dealing(harm), {SUBJECT: "attacker"})


@act("add [+] {amount} to [the|its|your] damage [roll] [{versus}]")
def _adds(amount: Amount, when: c.Test | None) -> Meaning:
    return _dealing((amount, ()), when)
