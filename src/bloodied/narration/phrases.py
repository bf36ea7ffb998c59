"""Lists, counts and sums as they are said at a table."""

from collections.abc import Iterable, Sequence

from bloodied.referee.events import Term


def listed(words: Iterable[str], last: str = "and") -> str:
    """As in "Ada, Bram and Cleo"."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_article(words: str) -> str:
    return f"{'an' if words[:1] in 'aeiou' else 'a'} {words}"


def defense_name(defense: str) -> str:
    return "AC" if defense == "ac" else defense.title()


def added(terms: Iterable[Term]) -> str:
    """What follows the first number of a sum: " + 3 sword - 2 cover"."""
    return "".join(
        f" {'-' if value < 0 else '+'} {abs(value)} {label}".rstrip() for label, value in terms
    )


def summed(terms: Sequence[Term]) -> str:
    """A sum with no die in it: "15 + 2 Ward"."""
    text = added(terms)
    return text.removeprefix(" + ") if text.startswith(" + ") else text.replace(" - ", "-", 1)


def thrown(dice: Iterable[tuple[int, int]]) -> str:
    """Dice with their faces, those of one size together: "2d6 [3, 5] + d8 [1]"."""
    faces: dict[int, list[int]] = {}
    for sides, face in dice:
        faces.setdefault(sides, []).append(face)
    return " + ".join(
        f"{len(shown) if len(shown) > 1 else ''}d{sides} {shown}" for sides, shown in faces.items()
    )
