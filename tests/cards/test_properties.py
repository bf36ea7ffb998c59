"""What holds of every card, whatever its words."""

import re
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bloodied.cards.compiler import compile_card
from bloodied.cards.meaning.roles import is_variable, roles_in
from bloodied.cards.reading import automation, reads_as
from bloodied.cards.syntax import matcher
from bloodied.model.node import walk
from bloodied.model.power import Card, Line
from bloodied.model.states import Clock, Duration
from tests.cards.table import OWNER, SIBLINGS, card_of, compiled, rows

NONSENSE = "The purple walrus sings of turnips."
CARDS = [card_of(text) for text, _ in rows()]
LINES = sorted({line for card in CARDS for line in card.lines}, key=str)
WORDS = [word for line in LINES for word in line.text.split()]
CLAUSES = [x for line in LINES for x in re.split(r"(?<=[,.]) | (?=and |until |if )", line.text)]
ENDINGS = get_args(Clock)


def with_text(card, place, text):
    lines = list(card.lines)
    lines[place] = replace(lines[place], text=text)
    return replace(card, lines=tuple(lines))


def check_sound(power):
    """No placeholder is left in it, it can be told, and the GM's passages are the card's own."""
    parts = tuple(replace(way, card=replace(way.card, lines=())) for way in power.ways)
    assert not any(map(is_variable, roles_in(parts)))
    for node in walk(parts):
        assert type(node).__module__.startswith("bloodied.model."), node
        assert not isinstance(node, Duration) or node.clock in ENDINGS, node
    assert reads_as(power).endswith(".")
    assert (automation(power) == "full") == (not power.manual_text)
    printed = [*power.card.keywords, *(line.text for line in power.card.lines)]
    for passage in power.manual_text:
        assert any(passage in text for text in printed), passage


@pytest.mark.slow
def test_every_card_compiles_to_a_sound_power(printed):
    for card, owner, siblings in printed:
        check_sound(compile_card(card, owner, siblings))


@pytest.mark.slow
def test_changing_any_number_changes_the_reading(printed):
    unmoved, tried = [], 0
    for card, owner, siblings in printed:
        power = compile_card(card, owner, siblings)
        for place, line in enumerate(() if power.manual_text else card.lines):
            for number in re.finditer(r"\d+", line.text):
                text = (
                    f"{line.text[: number.start()]}{int(number[0]) + 5}{line.text[number.end() :]}"
                )
                other = compile_card(with_text(card, place, text), owner, siblings)
                tried += 1
                if reads_as(other) == reads_as(power):
                    unmoved.append((card.name, text))
    assert tried > 500
    assert unmoved == []


@pytest.mark.slow
def test_a_sentence_of_nonsense_in_any_entry_is_left_to_the_gm(printed):
    swallowed = []
    for card, owner, siblings in printed:
        is_full = not compile_card(card, owner, siblings).manual_text
        for place, line in enumerate(card.lines if is_full else ()):
            text = f"{line.text.removesuffix('.')}. {NONSENSE}"
            left = compile_card(with_text(card, place, text), owner, siblings).manual_text
            if not any(NONSENSE in passage for passage in left):
                swallowed.append((card.name, line))
    assert swallowed == []


def _spliced(parts):
    return st.lists(st.sampled_from(parts), min_size=1, max_size=6).map(" ".join)


@pytest.mark.slow
@settings(max_examples=600)
@given(st.sampled_from(CARDS), st.integers(0, 5), _spliced(WORDS) | _spliced(CLAUSES))
def test_real_words_in_any_order_compile_to_a_sound_power(card, place, text):
    check_sound(compile_card(with_text(card, place % len(card.lines), text), OWNER, SIBLINGS))


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(st.sampled_from(LINES), max_size=6), st.booleans())
def test_real_entries_in_any_order_compile_to_a_sound_power(lines, acts):
    card = Card("Test", (Line("Action", "Standard"),) * acts + tuple(lines))
    check_sound(compile_card(card, OWNER, SIBLINGS))


def test_a_sentence_of_200_words_goes_to_the_gm_untried(monkeypatch):
    tried = []
    read = matcher.Matcher.read
    monkeypatch.setattr(matcher.Matcher, "read", lambda *x: tried.append(x[0].words) or read(*x))
    text = "If the target is prone, " * 20 + "you shift 1 square and " * 20 + "you fall prone."
    assert compiled(f"Effect: {text}").manual_text == (text,)
    assert [words for words in tried if len(words) >= 10] == []


def test_the_work_on_a_long_sentence_grows_no_faster_than_its_square(monkeypatch):
    reads = []
    read = matcher.Matcher.read
    monkeypatch.setattr(matcher.Matcher, "read", lambda *x: reads.append(1) or read(*x))
    counts = []
    for clauses in (10, 20):
        reads.clear()
        compiled("Effect: " + "you shift 1 square and " * clauses + "you fall prone.")
        counts.append(len(reads))
    assert counts[0] < counts[1] < 4 * counts[0]
