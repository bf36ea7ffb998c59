"""Matching typed words to names: in any case, by the start of each word, or by initials."""

import re
from collections.abc import Collection, Iterable, Sequence

from bloodied.model.english import listed
from bloodied.model.errors import BadInput
from bloodied.model.words import did_you_mean, folded, standard_words

Words = Sequence[str]

_WHOLE, _SYNONYM, _START, _INITIALS, _INSIDE = range(5)


def split(line: str) -> list[str]:
    return line.replace(",", " ").split()


def _parts(text: str) -> list[str]:
    """Runs of letters and runs of digits, so that "gob2" is "gob 2"."""
    return re.findall(r"\d+|[^\W\d]+", folded(text).replace("'", ""))


def _begins(part: str, word: str) -> bool:
    return part == word if part.isdigit() else word.startswith(part)


def _closeness(typed: Words, name: str) -> int | None:
    """How well words fit a name, the lower the better; None if they do not."""
    text = " ".join(typed)
    if standard_words(text) == standard_words(name):
        return _WHOLE if folded(text) == folded(name) else _SYNONYM
    parts, words = _parts(text), _parts(name)
    if not all(map(_parts, typed)):
        return None
    if parts == words:
        return _WHOLE
    if len(parts) <= len(words) and all(map(_begins, parts, words)):
        return _START
    if len(words) > 1 and parts == ["".join(word[0] for word in words)]:
        return _INITIALS
    left = iter(words)
    return _INSIDE if all(any(_begins(part, word) for word in left) for part in parts) else None


def best(words: Words, names: Iterable[str]) -> tuple[list[str], list[str]]:
    """The names that best fit the most of the opening words, and the words left over."""
    known = list(dict.fromkeys(names))
    longest = max((len(_parts(name)) + 2 for name in known), default=0)  # a synonym may be longer
    for count in range(min(len(words), longest), 0, -1):
        fits = {name: fit for name in known if (fit := _closeness(words[:count], name)) is not None}
        if fits:
            closest = min(fits.values())
            return [name for name in fits if fits[name] == closest], list(words[count:])
    return [], list(words)


def one_of(found: list[str], typed: Words, likely: Collection[str] = ()) -> str:
    """The only name found, or else the only likely one among them."""
    found = [name for name in found if name in likely] or found
    if len(found) > 1:
        raise BadInput(f'"{" ".join(typed)}" could be {listed(found, "or")}. Type more of it.')
    return found[0]


def take(
    words: Words, names: Collection[str], what: str, likely: Collection[str] = ()
) -> tuple[str, list[str]]:
    """The name with which some words begin, and the rest of them."""
    found, rest = best(words, names)
    if not found:
        said = f'"{words[0]}" is not {what}.' if words else f"Name {what}."
        raise BadInput(said + did_you_mean(" ".join(words[:1]), names))
    return one_of(found, words[: len(words) - len(rest)], likely), rest


def whole(words: Words, names: Collection[str], what: str) -> str:
    """The name that takes all of the words."""
    name, rest = take(words, names, what)
    nothing_more(rest)
    return name


def nothing_more(words: Words) -> None:
    if words:
        raise BadInput(f'"{" ".join(words)}" is more than that command takes. See `help`.')


def number(word: str, what: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", word):
        raise BadInput(
            f'{what} is a whole number, not "{word}".' if word else f"{what} is missing."
        )
    return int(word)
