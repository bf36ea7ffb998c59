"""Whole fights by clicks, on a real server."""

from pathlib import Path

from playwright.sync_api import expect

from tests.table.serving import PHONE

FIGHT = Path(__file__).with_name("fight.yaml")


def test_a_gm_and_a_phone_play_a_fight_to_its_end(serve, open_page):
    server = serve(FIGHT)
    gm = open_page(server.link)
    phone = open_page(gm.invitation(), PHONE)
    phone.press("Ada", phone.page.locator(".asides"))
    phone.shows("Waiting for you")

    # A move is two taps, and so is a basic attack.
    phone.taps = 0
    phone.tap("d2")
    phone.shows("Walk", phone.prompt)
    phone.tap("d2")
    phone.shows("Ada moves 2 squares to d2", phone.log)
    assert phone.taps == 2
    phone.tap("e2")
    phone.shows("Sword", phone.prompt)
    phone.press("Sword", phone.prompt)
    gm.shows("22/30", gm.entry("Raider"))
    phone.shows("8 damage taken", phone.entry("Raider"))
    assert phone.taps == 4
    phone.press("Talk")
    phone.prompt.get_by_label("Words").fill("<img src=x>Yield!")
    phone.press("Say it")
    gm.shows('Ada: "<img src=x>Yield!"', gm.log)
    phone.press("End turn")

    # An interrupt cancels the raider's hit.
    gm.shows("Raider's turn", gm.page.locator(".turn"))
    gm.press("Axe")
    gm.press("Ada", gm.prompt)
    gm.shows("Waiting for Ada")
    phone.shows("Raider is hitting Ada with Axe", phone.prompt)
    phone.press("Take it", phone.prompt)
    gm.shows("a miss all the same", gm.log)
    gm.shows("30/30", gm.entry("Ada"))
    expect(gm.entry("Ada").get_by_label("Immediate action not ready")).to_be_visible()

    # Text that is not automated goes to the GM, who rules, undoes and rules again.
    gm.press("Taunt")
    gm.press("Use Taunt", gm.prompt)
    gm.shows("The river seems to laugh.", gm.prompt)
    gm.prompt.get_by_label("Amount").fill("9")
    gm.press("Damage", gm.prompt)
    gm.shows("13/30", gm.entry("Raider"))
    gm.press("Undo")
    phone.shows("Undone: Raider", phone.page.locator(".toast"))
    gm.prompt.get_by_label("Amount").fill("6")
    gm.press("Damage", gm.prompt)
    gm.shows("16/30", gm.entry("Raider"))
    expect(gm.prompt.get_by_label("Amount")).to_be_empty()
    gm.press("Done", gm.prompt)
    expect(gm.prompt).to_be_hidden()

    # Its walk provokes. The phone is reloaded, and takes the opportunity attack.
    gm.tap("h2")
    gm.shows("Provokes Ada (leaving e2)", gm.prompt)
    gm.press("Walk", gm.prompt)
    phone.shows("Raider is about to leave e2", phone.prompt)
    phone.page.reload()
    phone.shows("Opportunity Attack", phone.prompt)
    phone.press("Take it", phone.prompt)
    gm.shows("Flinch", gm.prompt)

    # The server is killed inside that nested interrupt, and both pages catch up by themselves.
    server.kill()
    expect(gm.page.locator("#offline")).to_be_visible()
    server.start()
    for screen in (gm, phone):
        expect(screen.page.locator("#offline")).to_be_hidden()
    gm.shows("Raider is about to leave e2.", gm.prompt.locator(".nested"))
    gm.press("Pass", gm.prompt)
    gm.shows("8/30", gm.entry("Raider"))
    gm.press("End turn")

    phone.shows("Waiting for you")
    phone.tap("h2")
    phone.press("Charge", phone.prompt)
    phone.press("To g", phone.prompt)
    for screen in (gm, phone):
        screen.shows("Winner: heroes, in round 2.", screen.summary)
        assert screen.page.locator("h1 b, img[src=x]").count() == 0
    with gm.page.expect_download() as download:
        gm.press("Export the log")
    assert "Ada uses Parry (immediate interrupt)" in download.value.path().read_text("utf-8")


def test_a_round_with_no_map_and_real_dice(serve, open_page, tmp_path):
    lines = FIGHT.read_text("utf-8").splitlines()
    mapless = [line for line in lines if not line.strip().startswith(("map:", "....", "at:"))]
    gm = open_page(serve().link)
    gm.page.get_by_label("Text to import").fill("\n".join(mapless))
    gm.press("Import")
    gm.press("Menu")
    gm.page.get_by_label("I roll my own dice").check()
    gm.press("Close")

    gm.press("Sword", gm.page.locator(".sheet"))
    gm.prompt.get_by_label("Flanking").check()
    gm.shows("75%", gm.prompt)
    gm.press("Raider", gm.prompt)
    gm.prompt.get_by_role("button", name="6", exact=True).click()
    gm.shows("d20 [6] + 7 base + 2 combat advantage (flanking) = 15", gm.log)
    gm.prompt.get_by_label("Or the total").fill("10")
    gm.page.keyboard.press("Enter")
    gm.shows("20/30", gm.entry("Raider"))
    gm.press("End turn")

    gm.shows("Raider's turn", gm.page.locator(".turn"))
    for typed, left in (("7", "23/30"), ("+2", "25/30")):
        gm.page.get_by_label("Damage to Ada").fill(typed)
        gm.page.keyboard.press("Enter")
        gm.shows(left, gm.entry("Ada"))
    gm.press("End turn")
    gm.shows("Round 2", gm.page.locator(".top .round"))


def test_a_turn_by_keyboard_alone(serve, open_page):
    gm = open_page(serve(FIGHT).link)
    gm.shows("Ada's turn")

    def press(*keys):
        for key in keys:
            gm.page.keyboard.press(key)

    press("m", "ArrowRight", "ArrowRight", "Enter")
    gm.shows("Walk", gm.prompt)
    press("Enter")
    gm.shows("Ada moves 2 squares to d2", gm.log)
    press("ArrowRight", "Enter")
    gm.shows("Sword", gm.prompt)
    press("Enter")
    gm.shows("22/30", gm.entry("Raider"))
    press("e")
    gm.shows("Raider's turn")
    press("ArrowLeft", "Enter")
    gm.shows("Axe", gm.prompt)
    press("1")
    gm.shows("Take it", gm.prompt)
    press("2")
    gm.shows("21/30", gm.entry("Ada"))


def test_a_double_click_moves_but_neither_attacks_nor_provokes(serve, open_page):
    gm = open_page(serve(FIGHT).link)
    gm.double_tap("d2", "Walk")
    gm.shows("Ada moves 2 squares to d2", gm.log)
    gm.double_tap("e2", "Sword")
    gm.press("Cancel", gm.prompt)
    gm.double_tap("a2", "Provokes Raider")
    gm.press("End turn")
    gm.shows("Raider's turn", gm.log)
    assert gm.log.inner_text().count("Ada ") == 1


def test_a_pasted_creature_is_checked_first_and_its_text_is_kept(serve, open_page):
    block = "Imp Level 1 Lurker\nAC 15, Fortitude 12, Reflex 14, Will 13\nSpeed 6"
    gm = open_page(serve(FIGHT).link)
    box = gm.page.get_by_label("Or paste a stat block")

    def open_the_dialog():
        gm.press("Menu")
        gm.press("Add a creature")

    open_the_dialog()
    box.fill(block)
    gm.press("Add it")
    gm.shows("no hp", gm.page.locator("dialog .toast"))
    box.fill(block := f"{block}\nHP 20")
    gm.press("Add it")
    gm.press("Cancel", gm.prompt)
    open_the_dialog()
    expect(box).to_have_value(block)
    gm.press("Add it")
    gm.shows("Tap where Imp appears", gm.prompt)
    gm.press("End turn")
    gm.shows("Raider's turn")
    gm.tap("a1")
    gm.shows("20/20", gm.entry("Imp"))
    expect(gm.prompt).to_be_hidden()
