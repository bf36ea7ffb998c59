"""Damage, healing, surges and counters."""

from dataclasses import replace

from bloodied.cards.grammar.drafts import (
    EACH,
    IT,
    SUBJECT,
    Claim,
    HalfDamage,
    Instead,
    MoreDamage,
    Party,
    having,
    recast,
)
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
from bloodied.model.states import Modifier, Ongoing, Regeneration

Types = tuple[str, ...]
Harm = tuple[Amount, Types]

# Plain damage


@phrase("harm", "{amount} [point of] [{types}] damage [+ {amount}]")
def _harm(amount: Amount, types: Types | None, more: Amount | None) -> Harm:
    return plus(amount, more or Amount()), tuple(dict.fromkeys(types or ()))


@phrase("harm", "[{types}] damage equal to {amount}")
def _harm_equal_to(types: Types | None, amount: Amount) -> Harm:
    return amount, types or ()


@phrase("extra harm", "[a] (extra|+) {amount} [extra] [point of] [{types}] damage")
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


@phrase("damage", "{harm} [plus {harm}] [{variant}]")
def _damage(harm: Harm, second: Harm | None, variant: e.Extra | None) -> e.Damage:
    extras = (e.Extra(second[0], None, second[1]),) if second else ()
    variants = recast((variant,) if variant else (), {"opponent": SUBJECT})
    return e.Damage(SUBJECT, harm[0], harm[1], extras + variants)


bare("{damage}")(lambda damage: damage)
fate("take {damage}")(lambda damage: damage)
bare("half damage")(lambda: HalfDamage(SUBJECT))
fate_means("take half damage", HalfDamage(SUBJECT))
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


@act("(increase [the] [damage] to|damage be) {damage}")
def _raised_to(damage: e.Damage) -> Meaning:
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
same_as("extra case", "{versus}", "(with|on) {kind of attack}")
phrase("kind of attack", "{attacks}")(lambda tests: _with(tests))


@act("(deal|do|add) {extra harm} [{landing}] [{extra case}]")
def _deals_extra(harm: Harm, landing: object, when: c.Test | None) -> Meaning:
    return _dealing(harm, when)


@statement("[the|this|your|its|{user} 's] attack (deal|do) {extra harm} [{landing}] [{versus}]")
def _attack_deals_extra(user: object, harm: Harm, landing: object, when: c.Test | None) -> Meaning:
    return recast(_dealing(harm, when), {SUBJECT: "user"})


@statement("the (triggering|target 's) attack (deal|do) {extra harm}")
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
fate("(take [from]|gain) {ongoing}")(having)


@statement("(the amount it be taking|the ongoing damage|that damage) increase by {number}")
def _worsens(amount: int) -> Meaning:
    return e.Worsen("target", amount)


@phrase("boon", "regeneration [equal to] {amount} [\\( [only] (while|when) {test} [only] \\)]")
def _regeneration(amount: Amount, proviso: Claim | None) -> tuple[Regeneration] | None:
    return None if is_rolled(amount) else (Regeneration(amount, proviso.test if proviso else None),)


# Healing

means("a surge", "(a|one|one of (your|its)) surge", True)


@phrase("healing", "[a] [extra] {amount} [extra] (hp|damage)", "(hp|damage) equal to {amount}")
@phrase("healing", "[a number of] [extra] hp equal to {amount}", "{amount} in hp")
def _healing(amount: Amount) -> Amount:
    return amount


@fate("(regain|heal|recover|regenerate) {healing}", "heal [equal to] {amount}")
def _heals(amount: Amount) -> Meaning:
    return e.Heal(SUBJECT, amount)


@fate("regain hp as if (it|you) had spent a surge")
def _as_if_surge() -> Meaning:
    return e.Heal(SUBJECT, SURGE_VALUE)


same_as("surge healing", "{healing}", "{amount}")


@fate("spend {a surge} [(to|[,] and) (heal|regain) {surge healing}]")
def _spends_surge(surge: object, healed: Amount | None) -> Meaning:
    """Whether its card says so or not, a surge heals its value, and what is named comes on top."""
    statistics = list(healed.statistics if healed else ())
    if "surge value" in statistics:
        statistics.remove("surge value")
    return e.Heal(SUBJECT, replace(healed or Amount(), statistics=tuple(statistics)), "surge")


@fate("lose {a surge}|spend {a surge} [,] but regain no hp")
def _loses_surge(*_: object) -> Meaning:
    return e.LoseSurges(SUBJECT)


fate("lose <2|3|two|three> surge")(lambda n: e.LoseSurges(SUBJECT, 2 if n in ("2", "two") else 3))
fate("(regain|gain) {number} surge")(lambda count: e.Count(SUBJECT, "healing surge", count))


@phrase("temporary", "{amount} temporary hp", "[a number of] temporary hp equal to {amount}")
def _temporary(amount: Amount) -> e.Heal:
    return e.Heal(SUBJECT, amount, "temporary")


fate("gain {temporary}")(lambda heal: heal)


@fate("spend {a surge} to gain {temporary}")
def _surge_for_temporary(surge: object, heal: e.Heal) -> Meaning:
    return e.If(c.Counted(SUBJECT, "healing surge"), (e.LoseSurges(SUBJECT), heal))


# Death, and what keeps a blow from landing

fate_means("die|be (destroyed|killed|slain)|(be reduced|drop) to {zero}", e.Slay(SUBJECT))
fate_means("take no damage [from the [triggering] attack]", e.Negate("no damage"))
statement_means("the (hit|attack) (deal|do) no damage", e.Negate("no damage"))
fate_means("take [only] half damage from the [triggering] (attack|hit)", e.Negate("half damage"))
act_means("halve the damage", e.Negate("half damage"))
statement_means("the [triggering] attack [automatically] miss [instead]", e.Negate("misses"))
statement_means("the [triggering] attack have no effect [on {user}|on you]", e.Negate("cancelled"))

# Counters


@fate("gain [a|{number}] [extra] {counter}")
def _gains_counter(count: int | None, name: str) -> Meaning:
    return e.Count(SUBJECT, name, 1 if count is None else count)


@fate("(lose|spend) [all] [your|its] [{number}] {counter}")
def _loses_counter(count: int | None, name: str) -> Meaning:
    return e.Count(SUBJECT, name, None if count is None else -count)
