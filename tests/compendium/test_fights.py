"""Creatures survive fights that use each of their powers, and a failure can be repeated."""

from collections import Counter
from random import Random

import pytest

from bloodied.cards.compiler import compile_cards
from bloodied.cards.layout import read_card
from bloodied.formats.contents import Sheet
from bloodied.formats.importing import compiled
from bloodied.model.creature import Creature
from bloodied.model.words import DEFENSES
from tests.compendium import corpus, fights, ordeal
from tests.staging import attack

SAMPLE = 80
CARDS = (
    attack("1d6 + 3 damage."),
    attack("2d6 damage.", "Requirement: You must be bloodied.", name="Last Gasp"),
    attack("2d8 damage.", name="Stamp", target="One prone creature"),
    attack("1d4 damage.", "Trigger: You take cold damage.", name="Flail", action="Free"),
    attack(
        "1d10 damage.",
        "Trigger: You drop to 0 hit points.",
        name="Burst",
        action="No Action",
        reach="Close burst 2",
        target="Each creature in the burst",
    ),
    attack("1d12 damage.", "Requirement: You must be mounted.", name="Tilt"),
)
EEL = Sheet(Creature("Silt Eel", 40, dict.fromkeys(DEFENSES, 14)), tuple(map(read_card, CARDS)))


def test_a_sample_of_published_monsters_survives(shared):
    counts, monsters = Counter(), Random(1).sample(corpus.entries(fights.MONSTERS, shared), SAMPLE)
    assert "\n".join(fights.failures(monsters, 1, 1, counts)) == ""
    assert counts["used"] > 0.9 * counts["powers"] > SAMPLE


@pytest.mark.slow
def test_each_power_is_staged_and_the_gm_allows_one_that_cannot_be():
    logs = [], []
    results = [ordeal.ordeal(compiled(EEL), 1, tell=log.append) for log in logs]
    assert not any(power.manual_text for power in compile_cards(EEL.cards))
    assert (results[0].account, results[0].counts["used"]) == ("", 5)
    assert results[0].counts["by leave"] == 1
    assert logs[0] == logs[1]


def test_an_action_with_no_end_is_a_hang(monkeypatch):
    monkeypatch.setattr(ordeal, "ENDLESS", 0)
    assert ordeal.ordeal(compiled(EEL), 1).fault == "hang"


def test_a_loose_power_is_used_by_a_hero():
    loose = read_card(attack("2[W] damage.", reach="Ranged weapon"))
    entry, counts = corpus.Entry("items", loose.name, 1, "", cards=(loose,)), Counter()
    assert list(fights.failures([entry], 1, 1, counts)) == []
    assert counts["used"] == 1


@pytest.mark.slow
def test_a_failure_says_how_to_repeat_it_and_quotes_no_text():
    broken = Sheet(Creature("Odd Eel", 40, EEL.creature.defenses, size="secret"), EEL.cards)
    entry = corpus.Entry("traps", "Odd Eel", 1, "", sheets=(broken,))
    (failure,) = fights.failures([entry], 7, 1, Counter())
    assert "python -m tests.compendium.fights traps --seed 7 --only 'Odd Eel'" in failure
    assert "KeyError" in failure
    assert "secret" not in failure
