"""A campaign by clicks, on a real server."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.table.serving import PHONE
from tests.table.test_campaigns import ADA, FIGHT, NAME


@pytest.fixture
def gm(serve, open_page):
    """At the page of a new campaign."""
    gm = open_page(serve().link)
    gm.page.get_by_role("link", name="Campaigns").click()
    gm.page.get_by_label("Name").fill(NAME)
    gm.page.get_by_label("Rules").select_option("edge")
    gm.press("Begin")
    gm.shows("Rules: edge")
    return gm


def paste(gm, text):
    gm.page.get_by_label("Text to import").fill(text)
    gm.press("Import")


def test_a_party_fights_with_a_challenge_rests_and_fights_on(gm, open_page):
    page, ada = gm.page, gm.page.get_by_role("article", name="Ada")
    paste(gm, ADA.format(level=1, hp=40))
    gm.press("Edit: Ada")
    page.get_by_label("Hit points").fill("99")
    page.get_by_label("Carrying").fill("iron key [hands 1]")
    gm.press("Save")
    gm.shows("hp must be from -40 to 40", page.get_by_role("dialog"))
    expect(page.get_by_label("Hit points")).to_be_focused()
    page.get_by_label("Hit points").fill("15")
    gm.press("Save")
    gm.shows("iron key", ada)
    gm.press("Second Wind, encounter, ready")
    gm.shows("Second Wind is spent")

    paste(gm, FIGHT)
    gm.shows("15/40", gm.entry("Ada"))
    phone = open_page(gm.invitation(), PHONE)
    gm.press("Menu")
    gm.press("Begin a skill challenge")
    page.get_by_label("Name").fill("Bar the <i>gate")
    page.get_by_label("Successes to win").fill("2")
    page.keyboard.press("Enter")
    gm.press("Success")
    phone.shows("Successes 1 of 2")
    expect(phone.page.get_by_role("button", name="Success")).to_have_count(0)
    gm.press("Success")
    phone.shows("Bar the <i>gate is won")
    gm.press("Menu")
    gm.press("End the fight")
    phone.shows("A milestone: an action point for Ada.", phone.summary)

    gm.press("Take a short rest")
    page.get_by_role("dialog").get_by_label("Ada").select_option("1")
    gm.press("Rest")
    gm.shows("Hit points25/40Surges5/6Action points2", ada)
    expect(ada.get_by_label("Second Wind, encounter, ready")).to_be_visible()
    page.get_by_role("link", name="Bring a fight of your own").click()
    expect(page.get_by_label("Play with")).to_have_value(NAME)
    gm.press("Play The mill floor")
    gm.shows("25/40", gm.entry("Ada"))


def test_a_campaign_is_undone_deleted_restored_exported_and_imported(gm):
    page, heroes = gm.page, gm.page.get_by_role("article")
    gm.press("From the library")
    gm.press("Tobit", page.get_by_role("dialog"))
    expect(heroes).to_have_count(1)
    gm.press("Starter party, level 1")
    expect(heroes).to_have_count(5)
    gm.press("Undo")
    expect(heroes).to_have_count(1)
    with page.expect_download() as download:
        gm.press("Export")
    gm.press("Delete")
    gm.shows("Deleted", page.get_by_role("main"))
    gm.press("Undo", page.locator(".toast"))
    expect(heroes).to_have_count(1)

    page.get_by_role("link", name="Campaigns").click()
    gm.shows("Import a campaign")
    page.locator("input[type=file]").set_input_files(download.value.path())
    page.get_by_role("dialog").get_by_label("Name").fill("Copy")
    page.keyboard.press("Enter")
    gm.shows("Copy is imported.")
    gm.shows("Tobit", heroes)


def test_cards_open_with_their_style_and_print_nine_to_a_sheet(gm):
    gm.context.add_init_script("window.print = () => { window.printed = true; }")
    gm.press("Starter party, level 1")
    gm.shows("Hesper")
    gm.press("Print")
    gm.page.get_by_label("The actions of edge").check()
    with gm.context.expect_page() as opened:
        gm.press("Print", gm.page.get_by_role("dialog"))
    tab = opened.value
    expect(tab.locator("section").first).to_have_css("display", "grid")
    assert tab.evaluate("document.readyState === 'complete' && window.printed")
    sheets = math.ceil(tab.locator("article").count() / 9)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper))) == sheets > 5


def test_the_builder_opens_with_the_party_in_place(gm):
    paste(gm, ADA.format(level=1, hp=40))
    gm.shows("Ada joins the party")
    gm.press("Build a fight for this party")
    gm.page.wait_for_url(re.compile("/builder/1$"))
    expect(gm.page.get_by_role("button", name=NAME, pressed=True)).to_be_visible()


def test_whatever_is_sent_twice_before_the_reply_counts_once(gm):
    page, held = gm.page, []
    paste(gm, ADA.format(level=1, hp=40))
    gm.shows("Ada joins")
    page.route(re.compile("/campaign/(xp|long-rest)"), lambda route: held.append(route))

    def replies():
        page.evaluate("fetch('icon.svg').then(() => null)")  # it comes after all that was sent
        count = len(held)
        while held:
            held.pop().continue_()
        return count

    gm.press("Award XP")
    page.get_by_label("XP, shared equally").fill("100")
    page.get_by_role("button", name="Award", exact=True).dblclick()
    page.keyboard.press("Enter")
    assert replies() == 1
    gm.shows("100 of 1,000 XP")
    gm.press("Long rest")
    page.keyboard.press("Enter")
    assert replies() == 1
    gm.shows("day 2 begins")


def test_an_older_sheet_is_asked_about(gm):
    paste(gm, ADA.format(level=2, hp=46))
    gm.shows("Ada joins")
    paste(gm, ADA.format(level=1, hp=40))
    gm.shows("Ada is level 2, and this sheet is level 1.", gm.page.get_by_role("dialog"))
    gm.press("Replace it")
    gm.shows("down from 2")
