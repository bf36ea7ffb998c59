"""Healing, surges, temporary hit points and counters."""

from dataclasses import replace

from bloodied.cards.grammar.drafts import SUBJECT, Claim
from bloodied.cards.grammar.matcher import means, phrase, same_as
from bloodied.cards.grammar.predicates import Meaning, act_means, bare, fate, fate_means, statement
from bloodied.cards.grammar.quantities import SURGE_VALUE, is_rolled, plus
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.states import Regeneration

# Healing

means("a surge", "(a|one|one of (your|its)) surge", True)


@phrase("healing", "{amount} (hp|damage)", "(hp|damage) equal to {amount}")
@phrase("healing", "[a number of] hp equal to {amount}", "{amount} in hp")
def _healing(amount: Amount) -> Amount:
    return amount


phrase("healing", "[hp equal to] {amount} [in hp]")(
    lambda amount: amount if "surge value" in amount.statistics else None
)
phrase("healing", "{amount} plus {more healing}")(plus)
same_as("more healing", "[a number of] extra hp equal to {amount}")
phrase("more healing", "[a] (extra {amount}|{amount} extra) hp")(lambda one, other: one or other)


def beyond_a_surge(healed: Amount) -> Amount | None:
    """What is left of an amount that counts the surge's own value."""
    statistics = list(healed.statistics)
    if "surge value" not in statistics:
        return None
    statistics.remove("surge value")
    return replace(healed, statistics=tuple(statistics))


@fate(
    "(regain|heal|recover|regenerate) {healing} [without spending (a surge|one)]",
    "heal [equal to] {amount}",
)
def _heals(amount: Amount) -> Meaning:
    return e.Heal(SUBJECT, amount)


@fate("(regain hp|heal [damage]) as (if|though) (it|you) (had spent|spent) a surge")
def _as_if_surge() -> Meaning:
    return e.Heal(SUBJECT, SURGE_VALUE)


fate_means("spend {a surge}", e.Heal(SUBJECT, how="surge"))


@fate("spend up to <two|three|2|3> surge")
def _spends_surges(most: str) -> Meaning:
    surge = e.Heal(SUBJECT, how="surge")
    second: e.Effects = (surge,) if most in ("two", "2") else (surge, e.May(SUBJECT, (surge,)))
    return surge, e.May(SUBJECT, second)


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


statement("{owner} [current] hp [total] (be set to|become) {number}")(
    lambda who, hp: e.Heal(who, Amount(hp), "set")
)


@fate("(drop|fall|be reduced) to {number} hp")
def _left_with(hp: int) -> Meaning:
    return e.Heal(SUBJECT, Amount(hp), "set") if hp else None


@phrase("boon", "regeneration [equal to] {amount} [\\( [only] (while|when) {test} [only] \\)]")
def _regeneration(amount: Amount, proviso: Claim | None) -> tuple[Regeneration] | None:
    return None if is_rolled(amount) else (Regeneration(amount, proviso.test if proviso else None),)


# Counters


@fate("gain [a|{number}] [extra] {counter}")
def _gains_counter(count: int | None, name: str) -> Meaning:
    return e.Count(SUBJECT, name, 1 if count is None else count)


@fate("(lose|spend) [all] [your|its] [{number}] {counter}")
def _loses_counter(count: int | None, name: str) -> Meaning:
    return e.Count(SUBJECT, name, None if count is None else -count)


fate("do not lose {counter}")(lambda name: ())  # nothing here would take it
act_means("change your (flux|element) [energy]")  # its type is asked each time
