"""The map in real pages: its tools, its motion, and what the television then shows."""

import pytest
from playwright.sync_api import expect

from tests.table.serving import DESKTOP, PHONE
from tests.table.test_pictures import RED, SVG

FIGHT = """
map: |
  ...#...
  ...+...
combatants:
  - {name: Ada, side: heroes, kind: hero, at: a1, initiative: 20, STATISTICS}
  - {name: Gob, side: monsters, at: f2, initiative: 10, STATISTICS}
""".replace("STATISTICS", "hp: 20, defenses: {ac: 15, fortitude: 12, reflex: 12, will: 12}")


def test_the_gm_reveals_a_room_looks_as_the_players_do_and_lifts_the_fog(
    serve, open_page, tmp_path
):
    (path := tmp_path / "cell.yaml").write_text(FIGHT)
    gm = open_page(serve(path).link)
    screen = open_page(gm.invitation("television"))
    tokens = [page.page.locator(".token") for page in (gm, screen)]
    expect(tokens[1]).to_have_count(1)
    gm.press("Fog")
    gm.page.get_by_label("Players' view").check()
    expect(tokens[0]).to_have_count(1)
    gm.press("Reveal")
    gm.drag("e1", "f2")
    for shown in tokens:
        expect(shown).to_have_count(2)
    gm.press("Forget")
    gm.tap("f2")
    expect(tokens[1]).to_have_count(1)
    gm.page.get_by_label("On", exact=True).uncheck()
    expect(tokens[1]).to_have_count(2)
    expect(screen.page.locator(".fog")).to_have_count(0)


HALL = """
dice: {Ada: {d20: [15]}}
map: |
  ........................................
  .#......................................
  ........................................
combatants:
  - name: Ada
    side: heroes
    kind: hero
    at: a2
    initiative: 20
    STATISTICS
    powers:
      - |
        Jab
        Action: Standard
        Range: Melee 1 ♦ Target: One creature
        Attack: +5 vs. AC
        Hit: 4 damage, and the target is marked until the end of your next turn.
  - &gob
    name: Gob 1
    side: monsters
    at: e2
    initiative: 10
    STATISTICS
  - {<<: *gob, name: Gob 2, at: f2}
""".replace("STATISTICS", "hp: 20\n    defenses: {ac: 15, fortitude: 12, reflex: 12, will: 12}")
MOVING = DESKTOP | {"reduced_motion": "no-preference"}

# What is shown for only a moment is noted as it comes.
NOTE_WHAT_PASSES = """() => {
    Object.assign(window, { slides: [], notes: [] });
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, timing) {
        if (frames[0]?.transform) slides.push(frames.map(({ transform }) => transform));
        return animate.call(this, frames, timing);
    };
    new MutationObserver((changes) => {
        const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
        for (const node of added)
            if (node.matches?.(".blow, .change, .ping")) notes.push(node.textContent);
    }).observe(document.querySelector(".passing"), { childList: true, subtree: true });
}"""


@pytest.fixture
def link(serve, tmp_path):
    (path := tmp_path / "hall.yaml").write_text(HALL, encoding="utf-8")
    return serve(path).link


def token(screen, name):
    return screen.page.locator(f'.token[data-name="{name}"]')


def watching(screen):
    expect(token(screen, "Ada")).to_be_visible()
    screen.page.evaluate(NOTE_WHAT_PASSES)
    return screen


def noted(screen, count):
    screen.page.wait_for_function("(count) => notes.length >= count", arg=count)
    return screen.page.evaluate("notes")


def keys(screen, *presses):
    for press in presses:
        screen.page.keyboard.press(press)


def test_a_move_slides_round_a_wall_and_a_blow_shows_its_result_even_with_no_motion(
    link, open_page
):
    gm = watching(open_page(link))
    screen = watching(open_page(gm.invitation("television"), MOVING))
    for square, then in (("d2", "Walk"), ("e2", "Jab")):
        gm.tap(square)
        gm.shows(then, gm.prompt)
        gm.press(then, gm.prompt)
        expect(gm.prompt.get_by_role("button")).to_have_count(0)
    assert noted(screen, 2) == noted(gm, 2) == ["15Hit", "−4"]
    [slide] = screen.page.evaluate("slides")
    assert len(slide) > 3
    assert not any("(1.5px, 1.5px)" in step for step in slide)
    assert gm.page.evaluate("slides") == []
    expect(token(screen, "Gob 1").locator(".tie")).to_have_text("Ad")
    gm.page.mouse.move(*gm._middle_of("e2"))
    gm.shows("Marked by Ada", gm.page.locator(".hovered"))


def test_the_gm_selects_several_tokens_rules_on_them_and_drags_them_together(link, open_page):
    gm = open_page(link)
    gm.press("Select tokens")
    gm.drag("d1", "g3")
    gm.page.mouse.click(*gm._middle_of("f2"), button="right")
    gm.page.get_by_role("dialog", name="2 creatures").get_by_role("textbox").fill("11")
    keys(gm, "Enter")
    expect(gm.page.locator(".token .drop")).to_have_count(2)
    gm.drag("e2", "f2")
    gm.shows("g2", gm.log)
    expect(token(gm, "Gob 1")).to_have_css("transform", "matrix(1, 0, 0, 1, 5.5, 1.5)")


def test_the_ruler_a_ping_the_menu_and_moving_a_token_need_no_mouse(link, open_page):
    gm = watching(open_page(link))
    keys(gm, "m", "r", *["ArrowRight"] * 4)
    expect(gm.page.locator(".reading")).to_have_text("4 squares")
    keys(gm, "Escape", "p")
    assert noted(gm, 1) == ["GM"]
    expect(gm.page.locator(".reading")).to_be_hidden()
    keys(gm, "Shift+Enter", "g", "ArrowDown", "Enter")
    expect(token(gm, "Gob 1")).to_have_class("token foe side-0 selected")
    gm.shows("e3", gm.log)
    keys(gm, "Shift+F10", "Tab", "Tab", "Enter")
    expect(token(gm, "Gob 1").locator(".sticker")).to_have_count(1)
    expect(gm.page.locator(".surface")).to_be_focused()


def test_a_player_holds_a_finger_on_their_token_and_gives_it_a_picture(link, open_page):
    gm = open_page(link)
    phone = open_page(gm.invitation(), PHONE)
    phone.press("Ada")
    expect(phone.page.get_by_role("button", name="Ping")).to_be_visible()
    session = phone.context.new_cdp_session(phone.page)

    def choose(name, content):
        touch = dict(zip("xy", phone._middle_of("a2"), strict=True))
        session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [touch]})
        expect(phone.page.get_by_role("dialog", name="Ada")).to_be_visible()
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        with phone.page.expect_file_chooser() as asked:
            phone.press("Choose a picture", phone.page.get_by_role("dialog"))
        asked.value.set_files({"name": name, "mimeType": "image/png", "buffer": content})

    choose("ada.png", RED)
    expect(token(gm, "Ada").locator("image")).to_be_visible()
    choose("drawing.png", SVG)
    phone.shows("not a PNG")


def test_the_television_follows_the_gms_view_and_then_the_action_again(link, open_page):
    gm = open_page(link)
    screen = open_page(gm.invitation("television"))
    ada, share = token(screen, "Ada"), "Show my view on the television"
    expect(ada).to_be_in_viewport()
    gm.press(share)
    keys(gm, "m", *["ArrowRight"] * 39)
    expect(ada).not_to_be_in_viewport()
    gm.press(share)
    expect(ada).to_be_in_viewport()
