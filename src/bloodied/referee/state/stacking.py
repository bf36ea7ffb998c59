"""A sum of modifiers, and how they stack."""

from mypy_extensions import mypyc_attr

from bloodied.referee.events import Term
from bloodied.referee.state.combatant import Bearing


@mypyc_attr(free_list_len=1)
class Tally:
    """A sum with its terms, and whether the d20 that it goes with is rolled twice."""

    def __init__(self) -> None:
        self.terms: list[Term] = []
        self.total = 0
        self.advantage = False
        self.disadvantage = False
        self.first_die = 0  # once its d20 has been thrown
        self.used_up: tuple[Bearing, ...] = ()  # modifiers that hold for this one roll
        self.rules: tuple[Bearing, ...] = ()  # the modifiers that do not add to its total
        self._stacks: dict[tuple[str, bool], int] | None = None  # each one's place in `terms`

    @property
    def lean(self) -> int:
        """1 if the higher of two d20s counts, -1 if the lower, and 0 if only one is rolled."""
        return int(self.advantage) - int(self.disadvantage)

    def add(self, label: str, value: int) -> None:
        if value:
            self.terms.append((label, value))
            self.total += value

    def include(self, bearings: list[Bearing]) -> None:
        """Only the best bonus of a type counts, the worst penalty of auras, and one of a power."""
        for bearing in bearings:
            modifier, value = bearing.state, bearing.value
            if modifier.limit:
                self.used_up += (bearing,)
            if bearing.aspect or bearing.op != "add":
                self.advantage |= bearing.op == "higher"
                self.disadvantage |= bearing.op == "lower"
                self.rules += (bearing,)
                continue
            if not value:
                continue
            stack = (modifier.type if value > 0 and modifier.type else bearing.label, value > 0)
            source = bearing.lasting
            if value < 0 and source.bearer is not bearing.bearer and source.aura() is not None:
                stack = ("auras", False)
            if self._stacks is None:
                self._stacks = {}
            place = self._stacks.get(stack)
            if place is None:
                self._stacks[stack] = len(self.terms)
                self.add(bearing.label, value)
            elif abs(value) > abs(self.terms[place][1]):
                self.total += value - self.terms[place][1]
                self.terms[place] = (bearing.label, value)

    def values(self, aspect: str, op: str) -> list[int]:
        return [rule.value for rule in self.rules if rule.op == op and rule.aspect == aspect]

    def final(self, aspect: str, usual: int) -> int:
        """What one value of the roll comes to; "" is the number itself. A ceiling beats a floor."""
        added = 0 if aspect else self.total
        if not self.rules:
            return usual + added
        value = max(self.values(aspect, "set"), default=usual) + added
        value *= 2 if self.values(aspect, "double") else 1
        value //= 2 if self.values(aspect, "half") else 1
        value = max([value, *self.values(aspect, "at least")])
        return min([value, *self.values(aspect, "at most")])
