"""The facts by which a card's print and its compiled power are compared."""

from collections import Counter
from typing import NamedTuple


class Fact(NamedTuple):
    kind: str  # number, dice, penalty, condition, damage type, defense, duration or proviso
    what: str


PROVISO = Fact("proviso", "if, when, while or unless")
PENALTY = Fact("penalty", "a number below 0")
SAVE_ENDS = Fact("duration", "save ends")
END_OF_A_TURN = Fact("duration", "end of a turn")
ENCOUNTER = Fact("duration", "the encounter")


class Side:
    """The print's side of the comparison, or the power's.

    The other side must account for what it `states`, as often as it states it if it is the print.
    It can itself account for all that it `covers`, which is more.
    """

    def __init__(self):
        self.states, self.covers = Counter(), Counter()

    def state(self, *facts):
        self.states.update(facts)
        self.covers.update(facts)

    def cover(self, *facts):
        self.covers.update(facts)


def number(value):
    return Fact("number", str(abs(int(value))))


def dice(count, sides, flat=0):
    """Dice with what is added to them, so that a constant cannot stray to other dice."""
    return Fact("dice", f"{count}d{sides}" + (f"{flat:+}" if flat else ""))


def weapon_dice(count):
    return Fact("dice", f"{count}[W]")


def clock(when, whose=""):
    """`whose` is "the user's", "another's", or empty for anyone's."""
    return Fact("duration", f"{when} ({whose})" if whose else when)
