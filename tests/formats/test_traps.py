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


@pytest.mark.parametrize("bullet", ["✦", "*", "•"])
def test_a_2008_trap_is_a_draft_with_one_attack_and_notes(bullet):
    [sheet] = sheets(GALLERY.replace("✦", bullet)).values()
    trap = sheet.creature
    assert (trap.name, trap.level, trap.speed, trap.initiative_bonus) == ("Dart Gallery", 3, 0, 3)
    assert (trap.hp, trap.defenses) == (0, {})
    assert trap.remarks == (
        "Description: Rows of holes line both walls.",
        "Perception: DC 20: Some flagstones sit a little proud.",
        "Perception: DC 25: A panel is loose.",
        "Countermeasures: A flagstone can be smashed (AC 12, Fortitude 10, Reflex 10; hp 30).",
    )
    assert [card.name for card in sheet.cards] == ["Attack"]
    assert entries(sheet.cards, "Attack") == {
        "Action": "Opportunity Action",
        "Trigger": "when a creature steps on a flagstone.",
        "Range": "Melee 1",
        "Target": "One creature",
        "Attack": "+8 vs. AC",
        "Hit": "2d4 + 3 damage.",
    }


def test_the_trigger_of_a_trap_that_takes_turns_is_a_note():
    [sheet] = sheets(GALLERY.replace("Opportunity", "Standard")).values()
    assert "Trigger" not in entries(sheet.cards, "Attack")
    assert any(note.startswith("Trigger: The trap") for note in sheet.creature.remarks)


def test_a_2010_hazard_has_its_numbers_and_no_power_called_countermeasures():
    [sheet] = sheets(VENT).values()
    vent = sheet.creature
    assert (vent.name, vent.rank) == ("Scalding Vent", "elite")
    assert (vent.hp, vent.initiative_bonus) == (40, 5)
    assert vent.remarks == ("Detect: Perception DC 22", "Countermeasures: Disable: Thievery DC 22.")
    assert [card.name for card in sheet.cards] == ["Steam"]


def test_traps_and_monsters_share_a_page():
    page = f"{GALLERY}\n{VENT}\n{NEWT}"
    assert sheets(page) == sheets(GALLERY) | sheets(VENT) | sheets(NEWT)
    assert (pasted(page).cards, pasted(page).skipped) == ([], [])
