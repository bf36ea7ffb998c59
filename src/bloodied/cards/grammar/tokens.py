"""Printed text as sentences of plain words: one spelling for each meaning, and no inflections."""

import re
from functools import lru_cache
from typing import NamedTuple

from bloodied.cards.grammar.spellings import BASE_WORDS, FILLERS, IRREGULAR, SAME
from bloodied.model.words import SYNONYMS


class Token(NamedTuple):
    word: str
    start: int  # where it stands in the printed text
    end: int
    inflected: bool = False  # "shifts" and "is", as against "shift" and "are"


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


def _uninflected(word: str) -> str:
    if word.endswith("s"):
        for base in (word[:-1], word[:-2] * word.endswith("es"), word[:-3] + "y"):
            if base in BASE_WORDS:
                return base
    return IRREGULAR.get(word, word)


def _replacements(table: dict[str, str]) -> dict[tuple[str, ...], list[str]]:
    return {
        tuple(map(_uninflected, old.split())): [_uninflected(word) for word in new.split()]
        for old, new in table.items()
    }


_LONGEST = 4  # the most words that one spelling replaces
_PASSES = (_replacements(SYNONYMS), _replacements(SAME))
_OPENERS = tuple({words[0] for words in table} for table in _PASSES)


def tokens_of(text: str) -> list[Token]:
    tokens: list[Token] = []
    plain = _REMARK.sub(lambda found: " " * len(found[0]), text.translate(_PLAIN).lower())
    for found in _WORD.finditer(plain):
        printed = found[0]
        if printed == "'":
            printed = "feet" if found.string[found.start() - 1].isdigit() else "'s"
        doubled = printed.isalpha() and tokens and tokens[-1].word == printed != "it"
        if printed not in FILLERS and not doubled:
            word = _uninflected(_NUMBER_ENDING.sub("", printed))
            tokens.append(Token(word, found.start(), found.end(), word != printed))
    for table, openers in zip(_PASSES, _OPENERS, strict=True):
        tokens = _replaced(tokens, table, openers)
    while tokens and tokens[-1].word in (".", "!", ",", ";"):
        tokens.pop()
    if tokens and tokens[0].word == ",":  # what is left of "Also, ..."
        del tokens[0]
    return tokens


def _replaced(
    tokens: list[Token], table: dict[tuple[str, ...], list[str]], openers: set[str]
) -> list[Token]:
    result, place = [], 0
    while place < len(tokens):
        first = tokens[place]
        for length in range(_LONGEST, 0, -1) if first.word in openers else ():
            run = tokens[place : place + length]
            if words := table.get(tuple(token.word for token in run)):
                result += [Token(word, first.start, run[-1].end, first.inflected) for word in words]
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
