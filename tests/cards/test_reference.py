"""Every example in docs/cards.md compiles to what the page says."""

import re
from pathlib import Path

import pytest

from bloodied.cards.compiler import compile_card
from bloodied.cards.layout import read_card
from bloodied.cards.reading import reads_as
from tests.cards.table import body_of, compiled

PAGE = (Path(__file__).parents[2] / "docs/cards.md").read_text(encoding="utf-8")


def examples(heading):
    tables = re.findall(rf"\| Card \| {heading} \|\n\|---\|---\|\n((?:\|.*\n)+)", PAGE)
    rows = [row.strip("| ").split(" | ") for table in tables for row in table.splitlines()]
    assert rows
    return [(card.replace("`", "").replace("<br>", " | "), said) for card, said in rows]


@pytest.mark.parametrize(("text", "reading"), examples("Reading"))
def test_an_example_reads_as_the_page_says(text, reading):
    power = compiled(text)
    assert (power.manual_text, body_of(power)) == ((), reading)


@pytest.mark.parametrize(("text", "left"), examples("Left to the GM"))
def test_an_example_leaves_to_the_gm_what_the_page_says(text, left):
    assert " ".join(compiled(text).manual_text) == left


def test_the_whole_card_reads_as_the_page_says():
    card, quoted = re.search(r"```card\n(.*?)```\n\n(.*?)\n\n", PAGE, re.S).groups()
    assert reads_as(compile_card(read_card(card))) == re.sub(r"\n?> ", " ", quoted).strip()
