"""Saying what a failed test asked for, in a refusal."""

from bloodied.model import criteria as c
from bloodied.model.ruleset import Switches


def unmet(test: c.Test, who: str, switches: Switches) -> str:
    return f"{who} must {_wanted(test, switches)}"


def _wanted(test: c.Test, switches: Switches) -> str:
    match test:
        case c.Not(inner):
            return "not " + _wanted(inner, switches)
        case c.AllOf(parts) | c.AnyOf(parts):
            joint = " and " if isinstance(test, c.AllOf) else " or "
            return joint.join(_wanted(part, switches) for part in parts)
        case c.Has(_, condition, by):
            return f"be {condition}" + (f" by the {by}" if by else "")
        case c.Is(_, tag):
            return f"be a {tag}"
        case c.Within(_, squares, _):
            return "be adjacent" if squares == 1 else f"be within {switches.length(squares)}"
        case c.SizeAtMost(_, int(larger)):
            return f"be at most {larger} size larger than the user"
        case c.SizeAtMost(_, size):
            return f"be {size} or smaller"
        case c.HandFree():
            return "have a hand free"
        case c.Sees():
            return "be in sight"
        case c.HasAdvantage():
            return "be open to combat advantage"
        case _:
            return "meet the condition on the card"
