"""Printed text as sentences of plain words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bloodied.cards.syntax.spellings import FILLERS, SAME, stem
from bloodied.model.words import SYNONYMS


class Token(NamedTuple):
    word: str
    start: int  # where it stands in the printed text
    end: int
    inflected: bool = False  # "shifts", "is" and "allies", as against "shift", "are" and "ally"


_WORD = re.compile(
    r"\d*d\d+\b|\d*(?:\[w\]|dw\b)|\[\w+\]|\d+(?:\.0\b|(?:st|nd|rd|th)\b)?|(?<=\d)'|(?<=\w)'s\b"
    r"|(?<=s)'"
    r"|[^\W\d_]+(?:'t\b)?|(?<![a-z])-|-(?= ?\d)|[^\s*_\"'-]"
)
_PLAIN = str.maketrans("’‘′`“”−–—‑‐İ", "''''\"\"-----i")
# An example or a cross-reference is no rule.
_REMARK = re.compile(
    r"\((?:usually|typically|in most cases|for example|e\.g\.|(?:but )?see)[ ,][^()0-9]{1,120}\)"
)
_NUMBER_ENDING = re.compile(r"(?<=\d)(\.0|st|nd|rd|th)$")
_SENTENCE_END = re.compile(
    r"(?<!\bvs)(?<!\bft)(?<!\bsq)(?<!\be\.g)(?<!\bi\.e)[.!](?:\s+|$|(?-i:(?=[A-Z][a-z])))|\n+", re.I
)
_LONGEST = 4  # the most words that one spelling replaces
_Replacements = dict[tuple[str, ...], list[str]]


def _replacements(table: dict[str, str]) -> _Replacements:
    return {tuple(map(stem, x.split())): list(map(stem, new.split())) for x, new in table.items()}


_PASSES = (_replacements(SYNONYMS), _replacements(SAME))
_OPENERS = tuple({words[0] for words in table} for table in _PASSES)


@lru_cache(maxsize=4096)
def tokens_of(text: str) -> Sequence[Token]:
    tokens: list[Token] = []
    plain = _REMARK.sub(lambda found: " " * len(found[0]), text.translate(_PLAIN).lower())
    for found in _WORD.finditer(plain):
        printed = _NUMBER_ENDING.sub("", found[0])
        if printed == "'":
            printed = "feet" if found.string[found.start() - 1].isdigit() else "'s"
        doubled = printed.isalpha() and tokens and tokens[-1].word == printed != "it"
        if printed not in FILLERS and not doubled:
            word = stem(printed)
            tokens.append(Token(word, *found.span(), word != printed and printed != "are"))
    for table, openers in zip(_PASSES, _OPENERS, strict=True):
        tokens = _replaced(tokens, table, openers)
    while tokens and tokens[-1].word in (".", "!", ",", ";"):
        tokens.pop()
    if tokens and tokens[0].word == ",":  # what is left of "Also, ..."
        del tokens[0]
    return tokens


def _replaced(tokens: list[Token], table: _Replacements, openers: set[str]) -> list[Token]:
    result, place = [], 0
    while place < len(tokens):
        first = tokens[place]
        for length in range(_LONGEST, 0, -1) if first.word in openers else ():
            run = tokens[place : place + length]
            if words := table.get(tuple(token.word for token in run)):
                inflected = any(token.inflected for token in run)
                result += [Token(word, first.start, run[-1].end, inflected) for word in words]
                place += len(run)
                break
        else:
            result.append(first)
            place += 1
    return result


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens_of(text))


def sentences_of(text: str) -> list[str]:
    """Each sentence, word for word. A full stop inside brackets ends none."""
    sentences, start = [], 0
    depth = scanned = 0
    for stop in _SENTENCE_END.finditer(text):
        depth += text.count("(", scanned, stop.start()) - text.count(")", scanned, stop.start())
        scanned = stop.start()
        if depth <= 0:
            sentences.append(text[start : stop.end()].strip())
            start, depth = stop.end(), 0
    return [sentence for sentence in (*sentences, text[start:].strip()) if sentence]
