"""The GM's screen, the phone and the television, as they are laid out and as axe finds them."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.table.serving import PHONE
from tests.table.test_browser import FIGHT

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
PACK = """
combatants:
  - {name: Ada, side: heroes, kind: hero, initiative: 20, hp: 30, defenses: &defenses {
     ac: 15, fortitude: 14, reflex: 13, will: 12}}
  - {name: Rat 1, side: rats, level: 1, initiative: 12, hp: 20, defenses: *defenses}
  - {name: Rat 2, side: rats, level: 1, initiative: 11, hp: 20, defenses: *defenses}
  - {name: Rat 3, side: rats, level: 1, initiative: 10, hp: 20, defenses: *defenses}
"""


@pytest.fixture
def seats(serve, open_page):
    """The GM, Ada's phone and the television."""
    gm = open_page(serve(FIGHT).link)
    phone = open_page(gm.invitation(), PHONE)
    phone.press("Ada", phone.page.locator(".asides"))
    phone.shows("Waiting for you")
    return gm, phone, open_page(gm.invitation("television"), TELEVISION)


def strike(phone):
    phone.tap("d2")
    phone.press("Walk", phone.prompt)
    phone.shows("Ada moves", phone.log)
    phone.tap("e2")
    phone.shows("1d6+4", phone.prompt)


def serious_faults(*screens):
    faults = []
    for screen in screens:
        for scheme in ("light", "dark"):
            screen.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            faults += [
                (scheme, fault["id"], node["target"], node["failureSummary"])
                for fault in Axe().run(screen.page).response["violations"]
                if fault["impact"] in ("serious", "critical")
                for node in fault["nodes"]
            ]
    return faults


def test_axe_finds_no_serious_fault_from_the_first_turn_to_the_summary(seats):
    gm, phone, television = seats
    strike(phone)
    assert serious_faults(phone) == []
    phone.press("Sword", phone.prompt)
    gm.entry("Raider").click()
    gm.page.get_by_label("Or in card words").fill("slowed (save ends)")
    gm.press("Apply")
    television.shows("Slowed")
    assert serious_faults(*seats) == []

    phone.press("End turn")
    gm.shows("Raider's turn", gm.page.locator(".turn"))
    gm.tap("d2")
    gm.press("Axe", gm.prompt)
    phone.shows("Take it", phone.prompt)
    gm.press("Menu")
    assert serious_faults(gm, phone) == []

    phone.press("Pass")
    gm.shows("21/30", gm.entry("Ada"))
    gm.press("End the fight")
    for screen in seats:
        screen.shows("Dealt", screen.summary)
    assert serious_faults(*seats) == []


def test_the_television_tells_a_blow_in_large_type_and_the_log_folds_its_sums(seats):
    gm, phone, television = seats
    strike(phone)
    phone.press("Sword", phone.prompt)
    blow = television.page.locator(".result .blow")
    expect(blow).to_have_text("10RaiderHit8 damage")
    size = "element => parseFloat(getComputedStyle(element).fontSize)"
    assert blow.evaluate(size) > 48
    assert television.page.locator(".cast b").first.evaluate(size) > 24
    assert television.page.locator(".map-pane").bounding_box()["height"] > 0.7 * 1080

    sums = gm.log.get_by_text("d20 [10]")
    expect(sums).to_be_hidden()
    gm.press("The sums", gm.log.locator(".told", has_text="Sword"))
    expect(sums).to_be_visible()

    phone.press("Log")
    for typed in ("<b>Run!", "/r 1d1+6"):
        phone.page.get_by_label("Chat").fill(typed)
        phone.page.keyboard.press("Enter")
        expect(phone.page.get_by_label("Chat")).to_be_empty()
    gm.shows("Ada <b>Run!", gm.log)
    television.shows("= 7")


def test_a_phone_is_told_of_its_turn_and_of_offers_and_keeps_its_aim_through_a_ruling(seats):
    gm, phone, _ = seats
    phone.page.evaluate("() => { window.buzzes = []; navigator.vibrate = x => buzzes.push(x); }")
    strike(phone)
    gm.entry("Raider").click()
    gm.page.get_by_label("Amount").fill("3")
    gm.press("Damage")
    phone.shows("3 damage taken", phone.prompt)
    phone.press("The card of Sword", phone.prompt)
    phone.shows("It can be used as a melee basic attack", phone.page.get_by_role("dialog"))
    phone.press("Close")
    phone.press("End turn")
    assert phone.page.evaluate("buzzes.length") == 0

    gm.shows("Raider's turn", gm.page.locator(".turn"))
    gm.tap("d2")
    gm.press("Axe", gm.prompt)
    phone.press("Pass", phone.prompt)
    gm.shows("21/30", gm.entry("Ada"))
    gm.press("End turn")
    phone.shows("Ada's turn", phone.page.locator(".turn"))
    offer, turn = phone.page.evaluate("buzzes")
    assert offer != turn


def test_a_refusal_on_a_phone_is_short_and_off_the_map(seats):
    _, phone, _ = seats
    phone.tap("h2")
    phone.press("Cancel", phone.prompt)
    phone.page.keyboard.press("Control+y")
    toast = phone.page.get_by_role("alert").filter(has_text="Why?")
    note, ground = toast.bounding_box(), phone.page.locator(".map-pane").bounding_box()
    assert note["y"] > ground["y"] + ground["height"]
    assert note["height"] < 70


def test_folded_panes_give_the_map_the_room_and_a_phone_has_one_row_of_links(serve, open_page):
    gm = open_page(serve(FIGHT).link)
    gm.press("Fold the order")
    gm.press("Fold the sheet")
    gm.page.reload()
    gm.tap("d2")
    gm.press("Walk", gm.prompt)
    gm.shows("Ada moves 2 squares to d2", gm.log)
    assert gm.page.locator(".map-pane").bounding_box()["width"] > 0.9 * 1440

    gm.page.set_viewport_size(PHONE["viewport"])
    gm.page.get_by_role("link", name="bloodied").click()
    gm.shows("House rules")
    links = [link.bounding_box() for link in gm.page.locator(".site a").all()]
    assert len({box["y"] for box in links}) == 1
    assert links[-1]["x"] + links[-1]["width"] <= 390
    assert serious_faults(gm) == []


def test_the_tracker_is_worked_from_the_keyboard(serve, open_page, tmp_path):
    (fight := tmp_path / "pack.yaml").write_text(PACK, "utf-8")
    gm = open_page(serve(fight).link)
    keyboard = gm.page.keyboard
    gm.page.get_by_label("Damage to Ada").focus()
    keyboard.press("ArrowDown")
    keyboard.press("Shift+ArrowDown")
    keyboard.type("3+4 fire\n")
    for rat in ("Rat 1", "Rat 2"):
        gm.shows("13/20", gm.entry(rat))
    keyboard.type("dazed\n")
    gm.shows("Dazed", gm.entry("Rat 2"))
    expect(gm.entry("Rat 1")).not_to_contain_text("Dazed")
    keyboard.press("ArrowDown")
    keyboard.type("20\n")
    gm.shows("Out of the fight (1)")
    expect(gm.entry("Rat 3")).to_be_hidden()
    expect(gm.page.get_by_label("Damage to Rat 2")).to_be_focused()
    keyboard.press("e")
    gm.shows("Rat 1's turn", gm.page.locator(".turn"))
    assert serious_faults(gm) == []


def test_text_for_the_gm_waits_while_a_player_plays_on(serve, open_page, tmp_path):
    omen = (
        "      - |\n        Omen\n        Action: Minor\n        Effect: The crows take notice.\n"
    )
    text = FIGHT.read_text("utf-8").replace("  - name: Raider", f"{omen}  - name: Raider")
    (fight := tmp_path / "omen.yaml").write_text(text, "utf-8")
    gm = open_page(serve(fight).link)
    phone = open_page(gm.invitation(), PHONE)
    phone.press("Ada", phone.page.locator(".asides"))
    phone.press("Omen")
    phone.press("Use Omen", phone.prompt)
    waiting = gm.page.get_by_label("Text for the GM")
    gm.shows("The crows take notice.", waiting)
    phone.press("End turn")
    gm.shows("Raider's turn", gm.page.locator(".turn"))
    waiting.get_by_text("Read and apply").click()
    waiting.get_by_label("Amount").fill("2")
    gm.press("Damage", waiting)
    gm.shows("28/30", gm.entry("Ada"))
    gm.press("Done", waiting)
    expect(waiting).to_be_hidden()


def test_minions_are_run_in_one_go_and_the_gm_can_play_alone(serve, open_page, tmp_path):
    text = PACK.replace("level: 1,", "level: 1, rank: minion,").replace("hp: 20", "hp: 1")
    (fight := tmp_path / "pack.yaml").write_text(text, "utf-8")
    gm = open_page(serve(fight).link)
    gm.press("End turn")
    gm.press("Run all 3")
    gm.shows("Round 2", gm.page.locator(".top .round"))
    for switch, health in (("Play alone", "Unhurt"), ("Be the GM", "1/1")):
        gm.press("Menu")
        gm.press(switch)
        gm.shows(health, gm.entry("Rat 1"))
