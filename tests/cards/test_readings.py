"""What printed wordings compile to, told by `reads_as`."""

import pytest

from bloodied import rulesets
from bloodied.cards.compiler import compile_cards, compile_trigger
from bloodied.cards.layout import read_cards
from bloodied.cards.reading import automation, reads_as
from bloodied.formats.contents import Source
from bloodied.formats.importing import read_contents
from tests.cards.table import body_of, compiled, rows


@pytest.mark.parametrize(("text", "reading"), list(rows()), ids=lambda text: text[:70])
def test_a_wording_reads_as_it_should(text, reading):
    power = compiled(text)
    assert (power.manual_text, body_of(power)) == ((), reading)


@pytest.mark.parametrize(
    ("standard", "other"),
    [
        ("Hit: Ongoing 5 fire damage (save ends).", "Hit: 5 persistent fire damage (save ends)."),
        ("Hit: 2[W] + Strength modifier damage.", "Hit: 2dW + Str mod damage"),
        ("Hit: You slide the target 2 squares.", "Hit: Shunt the target 10'."),
        ("Hit: The target is immobilized (save ends).", "Hit: the target is immobile (Save Ends)"),
        ("Effect: You can spend a healing surge.", "Effect: You may spend a recovery."),
        ("Range: Close blast 3 | Hit: 5 damage.", "Range: Near arc 15 feet | Hit: 5 damage."),
        ("Hit: The target can't shift (save ends).", "Hit: The target can’t shift (save ends)."),
        ("Trait: You take a -2 penalty to AC.", "Trait: The orc suffers a −2 penalty to AC."),
    ],
)
def test_dialects_and_spellings_read_alike(standard, other):
    assert not compiled(other).manual_text
    assert reads_as(compiled(other)) == reads_as(compiled(standard))


def test_a_reading_uses_the_rulesets_distances():
    power = compiled("Effect: You shift 2 squares.")
    assert "shift up to 10 feet" in reads_as(power, rulesets.load("edge").switches)


def test_a_trigger_compiles_alone_or_not_at_all():
    (trigger,) = compile_trigger("an enemy moves adjacent to me")
    assert (trigger.moment, trigger.actor.side) == ("enters", "enemy")
    assert compile_trigger("the bell rings") == ()


@pytest.mark.parametrize("name", rulesets.NAMES)
def test_every_built_in_action_is_fully_automated(name):
    assert {automation(power) for power in rulesets.load(name).actions} == {"full"}


@pytest.mark.parametrize(
    ("file", "count"), [("sources/actions-edge.txt", 27), ("data/typed/edge-homebrew.txt", 5)]
)
def test_the_published_edge_cards_are_fully_automated(shared, file, count):
    powers = compile_cards(read_cards((shared / file).read_text(encoding="utf-8")))
    assert [power.manual_text for power in powers] == [()] * count


def test_the_published_heroes_at_will_attacks_are_fully_automated(shared):
    path = shared / "data/orcus/heroes.md"
    heroes = [x.read() for x in read_contents(Source(str(path), path.read_bytes())).creatures]
    assert len(heroes) == 5
    for hero in heroes:
        powers = compile_cards(hero.cards, hero.creature.name)
        attacks = [power for power in powers if power.is_attack and power.usage.per == "at-will"]
        assert attacks
        left = {text for power in attacks for text in power.manual_text}
        assert left <= {"The target is marked."}  # for how long, the GM must say
