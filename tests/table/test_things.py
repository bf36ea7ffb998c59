"""Things and reinforcements at the table."""

import pytest
from playwright.sync_api import expect

from bloodied.formats.encounter import load_encounter
from tests.staging import CISTERN, attack, card, encounter_of, thing
from tests.table.seats import Rejected


@pytest.fixture
def gm(table):
    return table.put(load_encounter(CISTERN))


def names(seat):
    return [thing["name"] for thing in seat.view["scenery"]["things"]]


def test_a_player_is_sent_neither_a_hidden_trap_nor_a_reinforcement(table, gm):
    wren = table.player("Wren")
    wren.say("look", who="Wren", at="e4")
    wren.use("Wren", "Detect a Hidden Enemy")
    for name in ("Dart Plate", "Porter"):
        with pytest.raises(Rejected, match="Nobody in sight"):
            wren.use("Wren", "Melee Basic Attack", [name])
    assert names(wren) == ["Lever", "Brazier", "Steam"]
    assert not [x for x in ("Dart", "Porter", "Scald", "rusts") if x in "".join(wren.heard)]
    assert "Dart Plate" in names(gm)
    assert gm.creature("Porter")["status"] == "arrives in round 3"


def test_a_player_sees_a_trap_from_the_moment_that_it_goes_off(table, gm):
    wren = table.player("Wren")
    wren.use("Wren", "Walk")
    wren.play("go", to="e4")
    assert "Dart Plate" in names(wren)
    assert {"Dart Plate comes to light at e4:f4.", "Dart Plate uses Darts on Wren."} <= {*wren.log}


def test_a_player_hears_a_reinforcement_arrive(table, gm):
    wren = table.player("Wren")
    while gm.view["clock"]["round"] < 3:
        gm.play("end turn", who=gm.ask["who"])
    assert "Porter arrives at l4." in wren.log
    assert wren.creature("Porter")["present"]


def test_tapping_an_object_offers_its_action(table, gm):
    wren = table.player("Wren")
    assert wren.card("Pull the Lever")["objects"] == ["Lever"]
    first, *_ = wren.say("look", who="Wren", at="b1")["options"]
    wren.play("use", use=first["use"])
    assert wren.view["scenery"]["closed"] == []


def test_a_way_is_shown_with_its_risks_but_not_a_hidden_trap(table, gm):
    wren = table.player("Wren")

    def risks(at):
        return wren.say("look", who="Wren", at=at)["options"][0]["risks"]

    assert (risks("c3"), risks("e4")) == (["a fall at c3"], [])
    gm.play("lift", who="Dart Plate", what="hidden")
    assert risks("e4") == ["a trap or a harmful zone at e4"]
    gm.play("place", who="Wren", what="h2")
    assert risks("i2") == ["a climb at i2"]


def test_only_the_gm_sets_a_trap_off(table, gm):
    gm.play("lift", who="Dart Plate", what="hidden")
    with pytest.raises(Rejected):
        table.player("Wren").use("Dart Plate", "Darts", ["Eel"])
    gm.use("Dart Plate", "Darts", ["Pike"])
    assert "Dart Plate uses Darts on Pike." in gm.log


def test_a_lever_is_pulled_and_a_trap_disarmed_by_clicks(serve, open_page):
    gm = open_page(serve(CISTERN).link)
    gm.press("Pull the Lever", gm.page.locator(".sheet"))
    gm.press("Use Pull the Lever", gm.prompt)
    gm.shows("Wren opens the door at f2", gm.log)
    trap = gm.page.locator(".things details", has_text="Dart Plate")
    trap.locator("summary").click()
    gm.press("Remove", trap)
    expect(gm.page.locator("svg.map .thing.trap")).to_have_count(0)


def test_a_player_is_offered_a_found_traps_countermeasure_and_an_attack_but_no_numbers(table):
    jam = card("Jam", None, "Countermeasure: Thievery DC 9. Success: The trap is disabled.")
    trap = thing("trap", "b1", jam, hp=77, defenses={"ac": 5})
    gm = table.put(encounter_of("A...x", things=[trap]))
    player = table.player("A")
    options = player.say("look", who="A", at="b1")["options"]
    assert {"Jam", "Melee Basic Attack"} <= {option["use"]["power"] for option in options}
    assert gm.view["scenery"]["things"][0]["standing"] == ["77/77 hp", "AC 5"]
    assert player.view["scenery"]["things"][0]["standing"] == ["can be attacked"]


def test_a_player_hears_nothing_of_a_hidden_traps_initiative(table):
    bolt = attack("5 damage.", name="Bolt")
    table.put(encounter_of("A...x", things=[thing("trap", "d1", bolt, name="Owl", hidden=True)]))
    assert "Owl" not in "".join(table.player("A").heard)
