"""Damage, healing, surges and counters."""

from dataclasses import replace

from bloodied.cards.grammar.drafts import (
    EACH,
    IT,
    ITS,
    SUBJECT,
    UNSAID,
    Claim,
    HalfDamage,
    Instead,
    MoreDamage,
    Party,
    Setting,
    Until,
    having,
    recast,
)
from bloodied.cards.grammar.facts import all_of
from bloodied.cards.grammar.matcher import means, phrase, same_as
from bloodied.cards.grammar.predicates import (
    Meaning,
    act,
    act_means,
    bare,
    fate,
    fate_means,
    statement,
    statement_means,
)
from bloodied.cards.grammar.quantities import SURGE_VALUE, is_rolled, plus
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.states import Duration, Immunity, Modifier, Ongoing, Regeneration
from bloodied.model.words import Role, standard_words

Types = tuple[str, ...]
Tests = tuple[c.Test, ...]
Harm = tuple[Amount, Types]

# Plain damage


@phrase("harm", "{amount} [point of] [{types}] damage [+ {amount}]")
def _harm(amount: Amount, types: Types | None, more: Amount | None) -> Harm:
    return plus(amount, more or Amount()), tuple(dict.fromkeys(types or ()))


@phrase("harm", "{statistic} in damage")
def _harm_of(amount: Amount) -> Harm:
    return amount, ()


@phrase("harm", "[{types}] damage equal to {amount}")
def _harm_equal_to(types: Types | None, amount: Amount) -> Harm:
    return amount, types or ()


@phrase("extra harm", "[a] (extra [+]|+) {amount} [extra] [point of] [{types}] damage")
@phrase("extra harm", "{amount} (extra [{types}]|{types} extra) damage")
def _extra_harm(amount: Amount, types: Types | None, other: Types | None = None) -> Harm:
    return amount, types or other or ()


phrase("extra harm", "extra [{types}] damage equal to {amount}")(_harm_equal_to)
phrase("extra harm", "+ {dice}")(lambda dice: (dice, ()))


@phrase("in case", "(against|vs|to) {object}")
def _against(party: Party) -> c.Test:
    return c.Matches("opponent", party.filter)


@phrase("in case", "(if|when|while) {test}")
def _if(claim: Claim) -> c.Test:
    return recast(claim.test, {IT: "opponent", SUBJECT: "opponent"})


@phrase("in case", "(with|on) {attacks}")
def _with(tests: tuple[c.Test, ...]) -> c.Test | None:
    return tests[0] if len(tests) == 1 else None


means("in case", "on a critical hit", c.AttackIs(("critical",)))
same_as("other total", "{harm}")
phrase("other total", "{amount}")(lambda amount: (amount, ()))


@phrase("variant", "\\( [or] {other total} {in case} \\)", "[,] or {other total} {in case}")
def _other_total(harm: Harm, when: c.Test) -> e.Extra:
    return e.Extra(harm[0], when, harm[1], instead=True)


@phrase("variant", "\\( [plus] {extra harm} {in case} \\)", "[,] plus {extra harm} {in case}")
def _addition(harm: Harm, when: c.Test) -> e.Extra:
    return e.Extra(harm[0], when, harm[1])


@phrase("damage", "{harm} [plus {harm}] [{variant}] [per attack]")
def _damage(harm: Harm, second: Harm | None, variant: e.Extra | None) -> e.Damage:
    extras = (e.Extra(second[0], None, second[1]),) if second else ()
    variants = recast((variant,) if variant else (), {"opponent": SUBJECT})
    return e.Damage(SUBJECT, harm[0], harm[1], extras + variants)


bare("{damage}")(lambda damage: damage)
fate("take {damage}")(lambda damage: damage)
bare("half damage [per attack]")(lambda: HalfDamage(SUBJECT))
fate_means("take [only] half damage", HalfDamage(SUBJECT))
act_means("(deal|do) half damage", HalfDamage("target"))
bare("no damage")(lambda: ())


@bare("{amount}")
def _unnamed_damage(amount: Amount) -> Meaning:
    """Dice can only be damage, and stat blocks often leave the word out."""
    return e.Damage(SUBJECT, amount) if is_rolled(amount) else None


@act("(deal|do) {damage} [to {object}]")
def _deals(damage: e.Damage, whom: Party | None) -> Meaning:
    return (whom or Party("target")).each(recast(damage, {SUBJECT: EACH}))


@bare("{harm} to {object}")
def _damage_to(harm: Harm, whom: Party) -> Meaning:
    return whom.each(e.Damage(EACH, *harm))


@bare("{harm} \\( critical hit {amount} \\)")
def _with_critical(harm: Harm, total: Amount) -> Meaning:
    """A stat block's figure is the maximum damage and the dice that are rolled on top."""
    most = harm[0].flat + sum(count * sides for count, sides in harm[0].dice)
    extra = replace(total, flat=total.flat - most)
    fits = extra.flat >= 0 and not (harm[0].statistics or harm[0].weapon_dice)
    return (e.Damage(SUBJECT, *harm), Setting("critical", extra)) if fits else None


@act("(increase [the] [damage] to|[the] damage (be|increase to)) {other total}")
def _raised_to(harm: Harm) -> Meaning:
    damage = e.Damage(SUBJECT, *harm)
    return Instead((recast(damage, {SUBJECT: "target"}),))


# Extra damage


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
phrase("victims", "to {object}")(_against)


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
    "{owner} next [{sort}] (attack|hit) [before {deadline}] (deal|do) {extra harm} {extra case}"
)
def _next_attack_deals_extra(
    who: Role, sort: c.Test | None, deadline: Duration | None, harm: Harm, tests: Tests
) -> Meaning:
    when = all_of(sort, *tests)
    more = Modifier(("extra damage",), harm[0], when=when, once=True, damage_types=harm[1])
    return e.Impose(who, (more,), deadline or UNSAID)


@phrase("boon", "a [+] {amount} damage bonus to {whose} next hit")
def _on_next_hit(amount: Amount, whose: object) -> tuple[Modifier]:
    return (Modifier(("extra damage",), amount, once=True),)


@statement("attack against {creatures} (deal|do) {extra harm}")
def _attacks_on_some_deal_extra(creatures: c.Creatures, harm: Harm) -> Meaning:
    return recast(_dealing(harm, _against(Party(None, creatures))), {SUBJECT: "user"})


@statement("the triggering attack (deal|do) {extra harm}")
def _trigger_deals_extra(harm: Harm) -> Meaning:
    return recast(_dealing(harm), {SUBJECT: "attacker"})


@act("add [+] {amount} to [the|its|your] damage [roll] [{versus}]")
def _adds(amount: Amount, when: c.Test | None) -> Meaning:
    return _dealing((amount, ()), when)


# Ongoing damage and regeneration


@phrase("ongoing", "(ongoing {amount}|{amount} ongoing) [{types}] damage")
def _ongoing(amount: Amount | None, other: Amount | None, types: Types | None) -> Ongoing:
    return Ongoing(amount or other or Amount(), types or ())


phrase("ongoing", "ongoing [{types}] damage [equal to] {amount}")(
    lambda types, amount: Ongoing(amount, types or ())
)
bare("{ongoing}")(having)
fate("(take [from]|gain) [a] {ongoing}")(having)
bare("a {ongoing}")(having)
act("(deal|do) {ongoing}")(lambda ongoing: having(ongoing, who="target"))


@statement("(the amount it be taking|the ongoing damage|that damage) increase by {number}")
@act("increase the ongoing damage by {number}")
def _worsens(amount: int) -> Meaning:
    return e.Worsen("target", amount)


@phrase("boon", "regeneration [equal to] {amount} [\\( [only] (while|when) {test} [only] \\)]")
def _regeneration(amount: Amount, proviso: Claim | None) -> tuple[Regeneration] | None:
    return None if is_rolled(amount) else (Regeneration(amount, proviso.test if proviso else None),)


# Healing

means("a surge", "(a|one|one of (your|its)) surge", True)


@phrase("healing", "{amount} (hp|damage)", "(hp|damage) equal to {amount}")
@phrase("healing", "[a number of] hp equal to {amount}", "{amount} in hp")
def _healing(amount: Amount) -> Amount:
    return amount


@fate("(regain|heal|recover|regenerate) {healing}", "heal [equal to] {amount}")
def _heals(amount: Amount) -> Meaning:
    return e.Heal(SUBJECT, amount)


@fate("regain hp as if (it|you) had spent a surge")
def _as_if_surge() -> Meaning:
    return e.Heal(SUBJECT, SURGE_VALUE)


phrase("healing", "[hp equal to] {amount} [in hp]")(
    lambda amount: amount if "surge value" in amount.statistics else None
)
phrase("healing", "{amount} plus {more healing}")(plus)
same_as("more healing", "[a number of] extra hp equal to {amount}")
phrase("more healing", "[a] (extra {amount}|{amount} extra) hp")(lambda one, other: one or other)
means(
    "statistic",
    "the [amount of] [{types}] damage dealt [to the target]",
    Amount(statistics=("damage dealt",)),
)
means("statistic", "[one] half [of] the damage dealt", Amount(statistics=("half damage dealt",)))
fate_means("spend {a surge}", e.Heal(SUBJECT, how="surge"))


def beyond_a_surge(healed: Amount) -> Amount | None:
    """What is left of an amount that counts the surge's own value."""
    statistics = list(healed.statistics)
    if "surge value" not in statistics:
        return None
    statistics.remove("surge value")
    return replace(healed, statistics=tuple(statistics))


@fate("spend {a surge} (to|[,] and) (heal|regain) {healing}")
def _spends_surge(surge: object, healed: Amount) -> Meaning:
    more = beyond_a_surge(healed)
    if more is None:
        return e.LoseSurges(SUBJECT), e.Heal(SUBJECT, healed)
    return e.Heal(SUBJECT, more, "surge")


@fate("spend {a surge} (to|[,] and|[,] plus) [heal|regain|regaining] {more healing}")
def _spends_surge_and_more(surge: object, more: Amount) -> Meaning:
    return e.Heal(SUBJECT, more, "surge")


fate("(regain|heal) {more healing}")(lambda more: e.Heal(SUBJECT, more))
bare("{more healing}")(lambda more: e.Heal(SUBJECT, more))


@fate("lose {a surge}|spend {a surge} [,] but regain no hp")
def _loses_surge(*_: object) -> Meaning:
    return e.LoseSurges(SUBJECT)


fate("lose {number} surge")(lambda count: e.LoseSurges(SUBJECT, count))
fate("(regain|gain) {number} surge")(lambda count: e.Count(SUBJECT, "healing surge", count))


@phrase("temporary", "{amount} temporary hp", "[a number of] temporary hp equal to {amount}")
def _temporary(amount: Amount) -> e.Heal:
    return e.Heal(SUBJECT, amount, "temporary")


fate("gain {temporary}")(lambda heal: heal)


@fate("spend {a surge} to gain {temporary}")
def _surge_for_temporary(surge: object, heal: e.Heal) -> Meaning:
    return e.If(c.Counted(SUBJECT, "healing surge"), (e.LoseSurges(SUBJECT), heal))


# Death, and what keeps a blow from landing

fate_means("die|be (destroyed|killed|slain)", e.Slay(SUBJECT))
fate_means("(be reduced|drop|fall) to {zero}", e.Slay(SUBJECT, outright=False))
act("reduce the [triggering] damage [(you|it) take] by {amount}")(
    lambda x: e.Negate("less damage", x)
)
statement("the [triggering] damage be reduced by {amount}")(lambda x: e.Negate("less damage", x))
fate_means("take no damage [from the [triggering] attack]", e.Negate("no damage"))
statement_means("the (hit|attack) (deal|do) no damage", e.Negate("no damage"))
fate_means("take [only] half damage from the [triggering] (attack|hit)", e.Negate("half damage"))
act_means("halve the damage [(you|it) take [from [a|the] attack]]", e.Negate("half damage"))
statement_means("the [triggering] damage be halved", e.Negate("half damage"))
statement_means("if the triggering attack hit , it (do|deal) half damage", e.Negate("half damage"))
statement_means("the [triggering] attack (count as|be|become) a critical hit", e.Negate("critical"))
fate_means("take no damage of any kind|be immune to all damage", *having(Immunity(("all damage",))))
statement_means(
    "(the [triggering] attack|the attack that triggered this power|the triggering creature 's attack) [automatically] miss [instead]",
    e.Negate("misses"),
)
statement_means("the [triggering] attack have no effect [on {user}|on you]", e.Negate("cancelled"))

# Counters


@fate("gain [a|{number}] [extra] {counter}")
def _gains_counter(count: int | None, name: str) -> Meaning:
    return e.Count(SUBJECT, name, 1 if count is None else count)


@fate("(lose|spend) [all] [your|its] [{number}] {counter}")
def _loses_counter(count: int | None, name: str) -> Meaning:
    return e.Count(SUBJECT, name, None if count is None else -count)


fate("do not lose {counter}")(lambda name: ())  # nothing here would take it
act_means("change your (flux|element) [energy]")  # its type is asked each time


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


@act("increase the damage of {owner} next {power name} attack by {amount}")
def _charges_up(who: Role, power: str, amount: Amount) -> Meaning:
    return _next_attack_deals_extra(
        who, c.AttackIs((standard_words(power),)), None, (amount, ()), ()
    )


@act("ignore (the first {number} point of|all|any) [energy|damage] resistance")
def _pierces(points: int | None) -> Meaning:
    return having(Modifier(("damage",), Amount(points or 0), "ignore resistance"))


statement("{owner} attack ignore (the first {number} point of|all|any) [energy|damage] resistance")(
    lambda who, points: recast(_pierces(points), {SUBJECT: who})
)


statement("{owner} [current] hp [total] (be set to|become) {number}")(
    lambda who, hp: e.Heal(who, Amount(hp), "set")
)
