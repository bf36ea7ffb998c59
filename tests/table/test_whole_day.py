"""From an empty home to the second fight of a day, by clicks alone."""

from playwright.sync_api import expect

from tests.formats.other_programs.test_builder import character, element, loot, power, weapon

BLOW = (
    ("Attack Type", "Melee weapon"),
    ("Target", "One creature"),
    ("Attack", "Strength vs. AC"),
    ("Hit", "2[W] damage."),
)
YSOLDE = character(
    "".join(
        power(name, weapon("Longsword", 7, "2d8+3"), usage=usage, text=BLOW)
        for name, usage in (("Smite", "Encounter"), ("Doom", "Daily"))
    ),
    owned=loot(element("Longsword", "Weapon"), equipped=1),
)
SCARECROW = """\
Scarecrow    Level 1 Brute
Medium fey animate    XP 100
HP 90; Bloodied 45    Initiative -20
AC 12, Fortitude 12, Reflex 10, Will 10
Speed 4
STANDARD ACTIONS
m Rake * At-Will
Attack: Melee 1 (one creature); +4 vs. AC
Hit: 1d6 + 2 damage.
"""


def test_a_new_gm_imports_builds_plays_rests_and_fights_again(serve, open_page, home):
    assert not home.exists()
    gm = open_page(serve().link)
    page, hero = gm.page, gm.page.get_by_role("article", name="Ysolde")
    page.get_by_role("link", name="Campaigns").click()
    page.get_by_label("Name").fill("Harvest")
    gm.press("Begin")
    gm.shows("Rules: 4e")
    file = {"name": "ysolde.dnd4e", "mimeType": "text/xml", "buffer": YSOLDE.encode()}
    page.locator("input[type=file]").set_input_files(file)
    gm.shows("Hit points31/31Surges9/9Action points1", hero)

    gm.press("Build a fight for this party")
    gm.shows("Heroes (1)")
    page.get_by_label("Text to import").fill(SCARECROW)
    gm.press("Import")
    gm.press("Scarecrow")
    gm.tap("h6")
    gm.shows("100 XP", page.get_by_label("Difficulty"))
    gm.press("Ysolde", page.get_by_label("Who fights"))
    page.get_by_label("Square", exact=True).fill("g6")
    page.keyboard.press("Tab")
    gm.shows("The party wins", page.get_by_label("Difficulty"))
    builder = page.url
    gm.press("Play")

    # She spends her encounter power, her action point and her daily, and is hurt.
    gm.shows("Ysolde's turn", page.locator(".turn"))
    gm.tap("h6")
    gm.press("Smite", gm.prompt)
    gm.shows("Ysolde uses Smite", gm.log)
    gm.press("Spend an action point", page.locator(".sheet"))
    gm.press("Use Spend an action point", gm.prompt)
    gm.shows("extra standard action", gm.log)
    gm.tap("h6")
    gm.press("Doom", gm.prompt)
    gm.shows("Ysolde uses Doom", gm.log)
    for name, amount in ("Ysolde", "10"), ("Scarecrow", "90"):
        gm.entry(name).click()
        gm.shows(f"Rule on {name}")
        tools = page.locator("details", has_text=f"Rule on {name}")
        tools.evaluate("details => { details.open = true; }")
        tools.get_by_label("Amount").fill(amount)
        gm.press("Damage", tools)
        gm.shows(f"{name} takes {amount} damage", gm.log)
    gm.shows("Winner: heroes", gm.summary)

    gm.press("Take a short rest")
    page.get_by_role("dialog").get_by_label("Ysolde").select_option("1")
    gm.press("Rest")
    gm.shows("Hit points28/31Surges8/9Action points0", hero)
    gm.shows("2,350 of 3,750 XP", hero)

    page.goto(builder)
    gm.shows("Scarecrow", page.get_by_label("Who fights"))
    gm.press("Play")
    gm.shows("28/31", gm.entry("Ysolde"))
    gm.shows("90/90", gm.entry("Scarecrow"))
    gm.shows("Surges8", page.locator(".sheet"))
    gm.tap("h6")
    gm.shows("Smite", gm.prompt)
    expect(gm.prompt).not_to_contain_text("Doom")
