"""Estimates with their 95% intervals."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The farther that the interval reaches from the value."""
        return max(self.value - self.low, self.high - self.value)


def rate(count: int, fights: int) -> Estimate:
    """Wilson's interval, which stays honest at a rate of none or all."""
    spread = _Z * sqrt(count * (fights - count) / fights + _Z**2 / 4)
    middle, whole = count + _Z**2 / 2, fights + _Z**2
    low = (middle - spread) / whole if count else 0.0
    return Estimate(count / fights, low, (middle + spread) / whole if count < fights else 1.0)


def mean(total: int, squares: int, fights: int) -> Estimate:
    """From the sum of a number over two fights or more, and the sum of its squares."""
    variance = (squares * fights - total**2) / (fights * (fights - 1))
    value, spread = total / fights, _Z * sqrt(variance / fights)
    return Estimate(value, value - spread, value + spread)


def change_in_rate(total: int, squares: int, fights: int) -> Estimate:
    """From paired differences of -1, 0 or 1, by Bonett and Price's interval.

    It adds one made-up fight that differs each way, so a few fights that agree prove nothing.
    """
    middle = total / (fights + 2)
    spread = _Z * sqrt(((squares + 2) / (fights + 2) - middle**2) / (fights + 2))
    return Estimate(total / fights, max(middle - spread, -1.0), min(middle + spread, 1.0))
