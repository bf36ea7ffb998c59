"""The bonuses of a trait that a sheet has already counted into its totals."""

from bloodied.model import criteria as c
from bloodied.model import states as s


def without_counted_bonuses(states: tuple[s.State, ...]) -> tuple[s.State, ...]:
    """A sheet's totals hold every bonus that is always on."""
    return tuple(state for state in states if not _is_counted(state))


def _is_counted(state: s.State) -> bool:
    if isinstance(state, s.Resistance):
        return state.when is None
    if not isinstance(state, s.Modifier) or state.kind != "number" or state.per:
        return False
    # The numbers for each power hold whatever depends only on the kind of attack and the weapon.
    tests = state.when.tests if isinstance(state.when, c.AllOf) else (state.when,)
    own_roll = {"attack", "damage"}.issuperset(state.applies_to)
    return "extra damage" not in state.applies_to and all(
        test is None or isinstance(test, c.Wields) or (own_roll and _is_about_power(test))
        for test in tests
    )


def _is_about_power(test: c.Test) -> bool:
    by_manner = {"charge", "opportunity", "critical"}
    return isinstance(test, c.AttackIs) and by_manner.isdisjoint(test.qualities)
