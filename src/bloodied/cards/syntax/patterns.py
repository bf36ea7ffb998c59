r"""The notation in which the lexicon writes a phrase.

word            that word, with or without its plural or third-person ending
(a|b c)         one of these
[a|b c]         one of these, or nothing
<name:a|b c>    one of these, as the part `name`
{kind}          any phrase of that kind, as the part of the same name
{name:kind}     the same, as the part `name`; a part named _ is passed over
\( and \)       printed brackets

Words are spelt as `spellings.SAME` leaves them: "hp", "save", "surge". No phrase may begin with its
own kind.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from bloodied.cards.syntax.spellings import SAME, stem

_SYMBOL = re.compile(r"\\[()]|<[^>]+>|[()\[\]|]|\{[^}]+\}|[^\s()\[\]<|{\\]+")


@dataclass(slots=True)
class Part:
    words: frozenset[str] = frozenset()
    kind: str = ""
    branches: Sequence[Sequence["Part"]] = ()
    optional: bool = False
    name: str = ""
    spellings: Mapping[tuple[str, ...], str] = field(default_factory=dict)  # of named words


@cache
def parts_of(pattern: str) -> Sequence[Part]:
    group = _group(iter([*_SYMBOL.findall(pattern), ")"]), ")")
    return group.branches[0] if len(group.branches) == 1 else [group]


def named_in(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        if part.name:
            yield part
        else:
            yield from (x for branch in part.branches for x in named_in(branch))


def _group(symbols: Iterator[str], closer: str) -> Part:
    branches: list[list[Part]] = [[]]
    while (symbol := next(symbols)) != closer:
        if symbol == "|":
            branches.append([])
        elif symbol in ("(", "["):
            branches[-1].append(_group(symbols, ")" if symbol == "(" else "]"))
        else:
            branches[-1].append(_simple(symbol))
    if all(len(x) == 1 and x[0].words and not x[0].optional for x in branches):
        return Part(frozenset().union(*(x[0].words for x in branches)), optional=closer == "]")
    return Part(branches=branches, optional=closer == "]")


@cache
def _simple(symbol: str) -> Part:
    name, _, rest = symbol[1:-1].rpartition(":")
    if symbol[0] == "{":
        return Part(kind=rest, name="" if name == "_" else name or rest.replace(" ", "_"))
    if symbol[0] == "<":
        spellings = {tuple(map(_spelt, x.split())): x for x in rest.split("|")}
        branches = [[Part(frozenset([word])) for word in words] for words in spellings]
        return Part(branches=branches, name=name, spellings=spellings)
    return Part(frozenset([_spelt(symbol.lstrip("\\"))]))


def _spelt(word: str) -> str:
    same = SAME.get(stem(word), word)
    return stem(word if " " in same else same)
