import re
from random import Random

import pytest
from lxml import html

from bloodied import rulesets
from bloodied.model.creature import Creature
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Line, Power, Usage
from bloodied.narration.printing import cards_page

WORDS = "the target is pushed 3 squares, WHAMMY mmmmmm (save ends) 2[W] + Strength — é 龍".split()


def power(name, text="Nothing happens.", per="at-will", action="standard"):
    return Power(name, Card(name, (Line("Effect", text),)), action, usage=Usage(per))


def page_of(*powers, name="Ada"):
    return cards_page([Creature(name, 20, {}, powers=powers)])


def wordy(seed, count):
    return " ".join(Random(seed).choices(WORDS, k=count))


def test_usage_is_told_by_color_and_in_words():
    powers = power("D", per="day"), power("T", action=None), power("E", per="encounter"), power("A")
    cards = html.fromstring(page_of(*powers)).iter("article")
    assert [(x.get("class").split()[0], x.findtext(".//span")) for x in cards] == [
        ("green", "At-will"),
        ("red", "Encounter"),
        ("grey", "Daily"),
        ("plain", "Trait"),
    ]


def test_a_ruleset_s_actions_go_nine_to_a_sheet():
    rules = rulesets.load("edge")
    page = html.fromstring(cards_page(rules=rules))
    assert {len(sheet) for sheet in list(page.iter("section"))[:-1]} == {9}
    assert sorted(x.text for x in page.iter("h2")) == sorted(x.name for x in rules.actions)


def test_users_text_is_only_ever_text():
    markup = '</style><script>alert(1)</script><img src="x"> & more'
    page = html.fromstring(page_of(power(markup, markup), name=markup))
    assert not page.xpath("//script | //*[@src or @href or @style]")
    assert len(page.xpath("//style")) == 1
    assert page.findtext(".//h2") == page.findtext(".//title") == markup


@pytest.mark.parametrize("text", [wordy(1, 900), "x" * 5000], ids=["words", "one word"])
def test_long_text_is_continued_and_none_is_lost(text):
    page = html.fromstring(page_of(power("Saga", text)))
    shares = [x.text_content() for x in page.xpath("//article/div")]
    assert re.sub(r"\s", "", "".join(shares)) == "Effect:" + text.replace(" ", "")
    assert len(shares) > 1
    assert f"card 2 of {len(shares)}" in page.text_content()


def test_there_must_be_something_to_print():
    with pytest.raises(BadInput, match="Ada has no cards"):
        page_of()


def test_in_a_browser_no_text_leaves_its_card_and_a_sheet_is_one_page(browser):
    powers = [power(wordy(n, 1 + n % 19), wordy(n, 9 * n)) for n in range(1, 45)]
    powers += [power("Short lines", "a hand upon the gun " * n) for n in range(24, 80, 2)]
    page = browser.new_page()
    page.set_content(page_of(*powers, power("Long", "W" * 3000)))
    spilling = page.evaluate(
        """[...document.querySelectorAll("article")]
        .filter(x => x.scrollHeight > x.clientHeight || x.scrollWidth > x.clientWidth).length"""
    )
    pages = [len(re.findall(rb"/Type /Page\b", page.pdf(format=x))) for x in ("A4", "Letter")]
    assert (spilling, pages) == (0, [page.locator("section").count()] * 2)
