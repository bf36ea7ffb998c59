import json
from pathlib import Path

import pytest

from bloodied import starter

HEROES = starter.CREATURES[0]
YARD = """\
map: "......"
combatants:
  - &ann
    {name: Ann, kind: pc, side: heroes, at: a1, hp: 1, defenses: {ac: 1, fort: 1, ref: 1, will: 1}}
  - {<<: *ann, name: Rat, kind: monster, level: 1, side: rats, at: b1, initiative: -9}
seed: 3
"""


@pytest.fixture
def weir(bloodied):
    """Runs a campaign command on Weir, whose party is Hesper."""
    Path("yard.yaml").write_text(YARD, encoding="utf-8")
    assert bloodied("campaign", "new", "Weir", "Hesper", "--rules", "orcus").status == 0
    return lambda command, *more: bloodied("campaign", command, "Weir", *more)


def hesper(weir):
    return weir("show", "--json").json["heroes"][0]


def test_a_fight_at_the_terminal_is_recorded_once(bloodied, weir):
    weir("edit", "hes", "hp=5", "spent=Portcullis")
    typed = "portcullis rat\ndrop the bar rat\nundo\ndig in rat\n"
    played = bloodied("play", "yard.yaml", "--campaign", "weir", "--bot", "rats", stdin=typed)
    assert "It returns after a long rest" in played.out
    assert "100 XP: 100 each." in played.out
    assert "100 XP:" not in bloodied("play", "--resume", "1").out
    assert (hesper(weir)["xp"], hesper(weir)["hp"], hesper(weir)["spent"]) == (
        100,
        5,
        ["Portcullis"],
    )
    assert "Hesper spends 2 surges: 19 of 29 hp" in weir("short-rest", "Hesper=2").out
    weir("long-rest")
    assert (hesper(weir)["hp"], hesper(weir)["spent"]) == (29, [])


def test_a_fight_between_bots_is_recorded_too(bloodied, weir):
    bloodied("play", "yard.yaml", "--campaign", "Weir", "--bot", "rats", "--bot", "heroes")
    assert weir("show", "--json").json["encounters"] == 1


@pytest.mark.slow
def test_a_fight_whose_campaign_is_deleted_waits_for_it(bloodied, weir):
    bloodied("play", "yard.yaml", "--campaign", "Weir", "--bot", "rats", stdin="talk\n")
    weir("delete")
    assert "not recorded" in bloodied("play", "--resume", "1", stdin="dig in rat\n").out
    weir("restore")
    assert "100 XP" in bloodied("play", "--resume", "1").out


def test_challenges_awards_and_undo(weir):
    weir("set", "--encounters", "1")
    weir("challenge", "Ford", "--successes", "2")
    weir("failure")
    weir("success")
    assert "A milestone" in weir("success").out
    weir("xp", "-30")
    assert (hesper(weir)["xp"], hesper(weir)["action_points"]) == (70, 2)
    assert "Undone: -30 XP" in weir("undo").out
    assert "Ford is won" in weir("log").out


def test_a_hero_takes_a_new_sheet_by_name(weir):
    weir("edit", "Hesper", "surges=3", "carrying=")
    assert weir("add", HEROES).out.count("joins the party") == 4
    weir("add", "Hesper of the Gate", "--as", "Hesper")
    assert (hesper(weir)["level"], hesper(weir)["xp"]) == (5, 5500)
    assert hesper(weir)["max_surges"] - hesper(weir)["surges"] == 8


def test_export_and_import(bloodied, weir):
    assert weir("export", "-o", "weir.json").status == 0
    assert json.loads(weir("export").out)["version"] == 2
    assert bloodied("campaign", "import", "weir.json", "--as", "Copy").status == 0
    assert bloodied("campaign", "show", "Copy", "--json").json["heroes"] == [hesper(weir)]
    assert "Copy (orcus), day 1: Hesper" in bloodied("campaign").out


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("campaign show Wier", "Did you mean Weir"),
        ("campaign edit Weir Hesper hp", "needs an ="),
        ("campaign edit Weir Tobit hp=3", 'no hero called "Tobit"'),
        ("campaign add Weir cards.txt", "holds no hero"),
        ("campaign export Weir -o yard.yaml", "must end in .json"),
        ("campaign import yard.yaml", "not a campaign"),
        ("print Hesper -o yard.yaml", "must end in .html"),
        ("print", "Name a hero"),
    ],
)
def test_bad_input(bloodied, weir, typed, message):
    done = bloodied(*typed.split())
    assert (done.status, message in done.err) == (2, True), done.err
    assert Path("yard.yaml").read_text(encoding="utf-8") == YARD


def test_printing(bloodied, weir):
    assert bloodied("print", "Hesper", "--rules", "edge", "-o", "cards.html").status == 0
    page = Path("cards.html").read_text(encoding="utf-8")
    assert page.index("<h2>Portcullis") < page.index("<h2>Second Wind")
    assert "<h2>Portcullis" in bloodied("print", "--campaign", "Weir").out


def test_an_older_sheet_is_taken_only_when_that_is_meant(bloodied, weir):
    Path("two.txt").write_text(HEROES.read_text("utf-8").replace("Level: 1", "Level: 2"), "utf-8")
    assert weir("add", "two.txt#Hesper").status == 0
    refused = weir("add", "Hesper")
    assert (refused.status, hesper(weir)["level"]) == (2, 2)
    assert "--replace" in refused.err
    assert "down from 2" in weir("add", "Hesper", "--replace").out


def test_the_terminal_says_that_the_campaign_s_rules_overrule_the_fight_s(bloodied, weir):
    Path("yard.yaml").write_text(f"{YARD}rules: edge\n", encoding="utf-8")
    assert "written for edge" in bloodied("play", "yard.yaml", "--campaign", "weir", stdin="").out
