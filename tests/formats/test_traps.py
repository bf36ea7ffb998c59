import pytest

from tests.formats.test_pasted import NEWT, entries, pasted, sheets

GALLERY = """\
Dart Gallery Level 3 Blaster
Trap XP 150
Rows of holes line both walls.
Perception
✦ DC 20: Some flagstones sit
a little proud.
✦ DC 25: A panel is loose.
Initiative +3
Trigger
The trap attacks when a creature steps on a flagstone.
Attack
Opportunity Action Melee
Target: One creature
Attack: +8 vs. AC
Hit: 2d4 + 3 damage.
Countermeasures
✦ A flagstone can be smashed (AC 12, Fortitude 10, Reflex 10; hp 30).
"""
VENT = """\
Scalding Vent
Level 5 Elite Hazard
Terrain XP 400
Detect Perception DC 22 Initiative +5
HP 40
AC 18, Fortitude 16, Reflex 14, Will 12
Standard Actions
C Steam (fire) ✦ At-Will
Attack: Close burst 2 (creatures in the burst); +8 vs. Reflex
Hit: 2d6 + 4 fire damage.
Countermeasures
✦ Disable: Thievery DC 22.
"""


def notes(sheet):
    """The lines of every card but its first, which is its attack."""
    return [f"{line.label}: {line.text}" for card in sheet.cards[1:] for line in card.lines]


@pytest.mark.parametrize("bullet", ["✦", "*", "•"])
def test_a_2008_trap_is_one_attack_and_cards_of_notes(bullet):
    [sheet] = sheets(GALLERY.replace("✦", bullet)).values()
    trap = sheet.creature
    assert (trap.name, trap.level, trap.speed, trap.initiative_bonus) == ("Dart Gallery", 3, 0, 3)
    assert (trap.hp, trap.defenses) == (0, {})
    assert notes(sheet) == [
        "Countermeasure: A flagstone can be smashed (AC 12, Fortitude 10, Reflex 10; hp 30).",
        "Detect: Perception DC 20: Some flagstones sit a little proud.",
        "Detect: Perception DC 25: A panel is loose.",
        "Description: Rows of holes line both walls.",
    ]
    assert entries(sheet.cards, "Attack") == {
        "Action": "Opportunity Action",
        "Trigger": "when a creature steps on a flagstone.",
        "Range": "Melee 1",
        "Target": "One creature",
        "Attack": "+8 vs. AC",
        "Hit": "2d4 + 3 damage.",
    }


def test_the_trigger_of_a_trap_that_takes_turns_starts_them():
    [sheet] = sheets(GALLERY.replace("Opportunity", "Standard")).values()
    assert "Trigger" not in entries(sheet.cards, "Attack")
    assert notes(sheet)[0].startswith("Activation: The trap")


def test_a_2010_hazard_has_its_numbers_and_a_card_for_its_countermeasure():
    [sheet] = sheets(VENT).values()
    vent = sheet.creature
    assert (vent.name, vent.rank) == ("Scalding Vent", "elite")
    assert (vent.hp, vent.initiative_bonus) == (40, 5)
    assert notes(sheet) == ["Countermeasure: Disable: Thievery DC 22.", "Detect: Perception DC 22"]
    assert [card.name for card in sheet.cards] == ["Steam", "Disable", "Detect"]


def test_a_countermeasure_gives_the_numbers_of_a_trap_that_is_smashed_whole():
    note = "A character can attack the gallery (AC 12, other defenses 9; hp 30; resist 5 all)."
    [sheet] = sheets(GALLERY.rpartition("✦")[0] + f"✦ {note}").values()
    trap = sheet.creature
    assert (trap.hp, trap.resist) == (30, {"all": 5})
    assert trap.defenses == {"ac": 12, "fortitude": 9, "reflex": 9}
    assert f"Countermeasure: {note}" in notes(sheet)


def test_traps_and_monsters_share_a_page():
    page = f"{GALLERY}\n{VENT}\n{NEWT}"
    assert sheets(page) == sheets(GALLERY) | sheets(VENT) | sheets(NEWT)
    assert (pasted(page).cards, pasted(page).skipped) == ([], [])
