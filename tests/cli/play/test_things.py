import pytest

from bloodied.tactics import BOTS
from tests.staging import card, thing

PULL = card("Pull the Lever", "Minor", "Effect: The door at e3 opens.")
DARTS = card(
    "Darts", None, "Trigger: A creature enters the trap", "Effect: The target takes 4 damage."
)


@pytest.fixture
def table(sit):
    things = [
        thing("object", "a1", PULL, name="Lever"),
        thing("trap", "b3", DARTS, name="Plate", hidden=True),
    ]
    return sit(map=".....33=\n........\n....+...\n........", things=things)


def test_the_board_shows_heights_water_and_things(table):
    for words in ("3 ledge 3 high", "= deep water", "@ Plate, hidden trap at b3: Darts"):
        assert words in table.opening
    assert "Pull the Lever" in table.opening.partition("Powers:")[2]


def test_an_objects_action_is_typed_like_any_power(table):
    assert "pull the lever" in table.completions("pul")
    assert "Ada opens the door at e3" in table.type("pull")


def test_a_trap_goes_off_in_the_log(table):
    assert "Ada takes 4 damage from Darts" in table.type("shift b3")


def test_the_gm_reveals_springs_and_disarms_a_trap(table):
    assert "Plate comes to light at b3" in table.type("gm reveal plate")
    table.type("gm spring plate bram", "gm disarm plate", "shift b3")
    assert (table["Bram"].hp, table["Ada"].hp, table.square("Ada")) == (26, 30, "b3")


def test_look_gives_a_things_cards(table):
    assert "Trigger: A creature enters the trap" in table.type("look plate")


def test_the_gm_judges_a_trigger_even_if_a_bot_plays_the_traps_side(sit):
    idol = card(
        "Darts", None, "Trigger: Someone lifts the idol", "Effect: The target takes 4 damage."
    )
    table = sit(bots={"goblins": BOTS["tactical"]()}, things=[thing("trap", "b3", idol)])
    assert "Does Ada set off Trap?" in table.type("shift b3")
    table.type("yes")
    assert table["Ada"].hp == 26


def test_a_hero_attacks_and_disables_a_trap(sit):
    jam = card(
        "Jam", None, "Countermeasure: Thievery DC 1 (minor action). Success: It is disabled."
    )
    table = sit(things=[thing("trap", "b3", DARTS, jam, name="Plate", hp=90, defenses={"ac": 1})])
    assert "trap at b3, 90/90 hp, AC 1" in table.opening
    assert "Plate takes" in table.type("melee basic attack plate")
    assert "Plate is disabled" in table.type("jam")
