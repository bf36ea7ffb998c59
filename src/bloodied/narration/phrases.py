"""Sums and dice as they are said at a table."""

from collections.abc import Iterable, Sequence

from bloodied.referee.events import Term


def added(terms: Iterable[Term]) -> str:
    """What follows the first number of a sum: " + 3 sword - 2 cover"."""
    return "".join(
        f" {'-' if value < 0 else '+'} {abs(value)} {label}".rstrip() for label, value in terms
    )


def summed(terms: Sequence[Term]) -> str:
    """A sum with no die in it: "15 + 2 Ward"."""
    if not terms:
        return ""
    (label, value), *rest = terms
    return f"{value} {label}".rstrip() + added(rest)


def thrown(dice: Iterable[tuple[int, int]]) -> str:
    """Dice with their faces, those of one size together: "2d6 [3, 5] + d8 [1]"."""
    faces: dict[int, list[int]] = {}
    for sides, face in dice:
        faces.setdefault(sides, []).append(face)
    return " + ".join(
        f"{len(shown) if len(shown) > 1 else ''}d{sides} {shown}" for sides, shown in faces.items()
    )
