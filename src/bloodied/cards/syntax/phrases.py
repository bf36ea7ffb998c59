"""The table of phrases: each is a pattern beside the function that gives its meaning.

The function is given the pattern's parts by name, and returns None to reject a reading. If it has a
parameter `scene`, or one of its parts has, it is not called until the sentence has its place in the
card: until then the phrase is a `Said`. If its first parameter besides that is one of `AWAITED`,
the phrase means a function of that parameter.
"""

from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

if TYPE_CHECKING:
    from bloodied.cards.syntax.matcher import Matcher

F = TypeVar("F", bound=Callable[..., object])
Parts = tuple[tuple[str, Any], ...]
Reading = tuple[Any, int, int]  # a phrase, the place after its last word, and how unlikely it is
Readings = list[Reading]
Scan = Callable[["Matcher", int], Readings]

# Whom a quality is said of; what a frame governs; the event that a circumstance narrows.
AWAITED = ("who", "rest", "happening")


class Unclear(Exception):
    """Words with no reading, or with more than one. They go to the GM."""

    def __init__(self, sentence: int | None = None) -> None:
        self.sentence = sentence  # the one at fault, if it is not the one being read


class Sense:
    """A function of the lexicon, and what it asks for."""

    def __init__(self, function: Callable[..., Any], unread: Iterable[str] = ()) -> None:
        parameters = signature(function).parameters
        self.function = function
        self.names = frozenset(parameters)
        self.needed = frozenset(x.name for x in parameters.values() if x.default is Parameter.empty)
        self.awaits = next((name for name in AWAITED if name in parameters), None)
        self.unread = frozenset(unread)  # the parts that it is given as they were said

    def of(self, parts: Mapping[str, Any]) -> Any:
        """What a verb means with those of these roles that it asks for."""
        if not self.needed <= parts.keys():
            raise Unclear
        return self.function(**{name: parts[name] for name in self.names & parts.keys()})


class Said(NamedTuple):
    """A phrase whose meaning depends on where it stands."""

    sense: Sense
    parts: Parts


class Entry(NamedTuple):
    pattern: str
    make: Callable[[Parts], object]
    doubt: int
    sense: Sense | None


ENTRIES: dict[str, list[Entry]] = {}
SCANNERS: dict[str, tuple[Scan, Iterable[str] | None]] = {}
FILLERS: set[str] = set()


def phrase(kind: str, *patterns: str, doubt: int = 0, unread: str = "") -> Callable[[F], F]:
    """A reading with more `doubt` gives way to one with less."""

    def register(function: F) -> F:
        sense = Sense(function, unread.split())
        waits = "scene" in sense.names or sense.awaits

        def make(parts: Parts) -> object:
            if waits or any(type(x) is Said and name not in sense.unread for name, x in parts):
                return Said(sense, parts)
            return function(**dict.fromkeys(sense.needed) | dict(parts))

        ENTRIES.setdefault(kind, []).extend(Entry(x, make, doubt, sense) for x in patterns)
        return function

    return register


def means(kind: str, pattern: str, meaning: object, doubt: int = 0) -> None:
    """A phrase that always means the same."""
    ENTRIES.setdefault(kind, []).append(Entry(pattern, lambda _: meaning, doubt, None))


def filler(kind: str, pattern: str) -> None:
    """Ways of saying one thing, which a function has no need to be given."""
    FILLERS.add(kind)
    means(kind, pattern, True)


def same_as(kind: str, *patterns: str, doubt: int = 0) -> None:
    """Phrases that mean what their one part does."""
    entries = (Entry(x, lambda parts: parts[0][1], doubt, None) for x in patterns)
    ENTRIES.setdefault(kind, []).extend(entries)


def one_of(kind: str, words: Iterable[str]) -> None:
    """Words that mean themselves."""
    same_as(kind, f"<word:{'|'.join(words)}>")


def list_of(kind: str, item: str, joint: str = "(,|[,] and|[,] or|and / or)") -> None:
    """One or more phrases, as one tuple. Those that are tuples themselves are joined."""
    phrase(kind, f"{{first:{item}}} [{joint} {{others:{kind}}}]")(
        lambda first, others=(): (first if type(first) is tuple else (first,)) + others
    )


def scanner(kind: str, opens: Iterable[str] | None = None) -> Callable[[Scan], Scan]:
    """A kind that no pattern can state, such as a name. It `opens` with one of these, or any."""

    def register(scan: Scan) -> Scan:
        SCANNERS[kind] = scan, opens
        return scan

    return register
