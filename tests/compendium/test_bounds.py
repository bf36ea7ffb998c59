"""No share of the published cards that runs in full may fall, and no more may be misread."""

import pytest

from bloodied.model.power import Card, Line
from tests.compendium import corpus
from tests.compendium.figures import (
    FULL,
    SEEN,
    UNSEEN,
    breaches,
    figures,
    is_measured,
    kept_bounds,
    tightened,
)

BOUNDS = {"traps": {FULL: 50.0, SEEN: 3}, "items": {FULL: 8.0, SEEN: 1}}


def entry(held_out, text, printed=1):
    card = Card(
        "Snap", (Line("Action", "Standard"), Line("Range", "Melee 1"), Line("Effect", text))
    )
    named = (corpus.Entry("traps", f"Snare {n}", printed, text, cards=(card,)) for n in range(50))
    return next(x for x in named if x.held_out == held_out)


def test_no_figure_of_what_is_held_out_has_got_worse(shared):
    found = figures(list(filter(is_measured, corpus.entries(shared=shared))))
    assert list(found) == list(corpus.GROUPS)
    assert "\n".join(breaches(found, kept_bounds())) == ""


@pytest.mark.parametrize("group", corpus.PACKS)
def test_no_more_full_cards_differ_from_their_print(shared, group):
    found = figures([x for x in corpus.entries([group], shared) if not is_measured(x)])
    assert "\n".join(breaches({group: found[group]}, kept_bounds())) == ""


def test_a_share_is_of_the_held_out_powers_that_are_printed_even_if_one_is_left_out():
    read, unread = "The target takes 5 damage.", "The moon forgets its own name."
    entries = [entry(True, read), entry(True, unread, printed=2), entry(False, read)]
    assert figures(entries) == {"traps": {FULL: 33.3, SEEN: 0, UNSEEN: 0}}


def test_a_lower_share_and_a_higher_count_are_breaches():
    assert breaches({"traps": {FULL: 50.0, SEEN: 2}}, BOUNDS) == []
    assert breaches({"traps": {FULL: 49.9, SEEN: 4}}, BOUNDS) == [
        "traps, percent full: 49.9, and the bound is 50.0",
        "traps, discrepancies: 4, and the bound is 3",
    ]


def test_tightening_never_loosens_a_bound():
    assert tightened({"traps": {FULL: 49.0, SEEN: 4}}, BOUNDS) == BOUNDS
    better = {"traps": {FULL: 51.0, SEEN: 0}}
    assert tightened(better, BOUNDS) == BOUNDS | better
