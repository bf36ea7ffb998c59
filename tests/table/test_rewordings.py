"""A ruling that is kept on its card, and a set of rewordings that goes to another library."""

import json

import pytest
from typer.testing import CliRunner

from bloodied.campaign.library.store import open_library
from bloodied.cli import app
from bloodied.cli.encounters import open_encounter

OMEN = "The crows take notice."
HERON = f"""Heron
Level 1 Skirmisher
HP 30
AC 15, Fortitude 13, Reflex 14, Will 12
Speed 6

Peck
Action: Standard
Range: Melee 1
Attack: +40 vs. AC
Hit: 1d6 + 3 damage. {OMEN} You shift 1 square.
"""
FIGHT = """
seed: 1
combatants:
  - {from: Heron, name: Grey, side: birds, initiative: 20}
  - {from: Heron, name: White, side: others, initiative: 1}
"""


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)])


def peck():
    with open_library() as library:
        return library.entry("Heron").powers["peck"]


@pytest.fixture
def fight(client, tmp_path):
    client.post("/private/uploads/library", content=HERON).raise_for_status()
    (path := tmp_path / "fight.yaml").write_text(FIGHT, encoding="utf-8")
    return path


@pytest.fixture
def asked(table, fight):
    gm = table.put(open_encounter(fight))
    gm.use("Grey", "Peck", ["White"])
    assert gm.ask["text"] == OMEN
    return gm


def keep(client, *rulings, passage=OMEN):
    return client.post("/private/rewordings", json={"passage": passage, "rulings": rulings})


def test_a_kept_ruling_takes_the_passages_place_and_runs_in_the_next_fight(
    table, client, fight, asked
):
    keep(client, "dazed (save ends)", "2 cold damage").raise_for_status()
    assert peck().card.lines[-1].text == (
        "1d6 + 3 damage. The target is dazed (save ends). The target takes 2 cold damage."
        " You shift 1 square."
    )
    gm = table.put(open_encounter(fight))
    gm.use("Grey", "Peck", ["White"])
    assert (gm.ask["kind"], gm.creature("White")["conditions"]) == ("turn", ["dazed"])


@pytest.mark.parametrize(
    ("ruling", "passage", "fault"),
    [("quite upset", OMEN, "cannot run"), ("dazed", "Other words.", "no longer waiting")],
)
def test_what_cannot_be_kept_changes_nothing(client, asked, ruling, passage, fault):
    assert fault in keep(client, ruling, passage=passage).json()["error"]
    assert peck().manual_text == (OMEN,)


def test_a_ruling_on_a_creature_that_the_library_lacks_says_so(client, asked):
    run("remove", "Heron")
    assert "The library has no Peck" in keep(client, "dazed").json()["error"]


def test_rewordings_go_to_another_library_but_replace_none_of_its_own(client, asked, tmp_path):
    keep(client, "dazed (save ends)")
    kept, file = peck(), tmp_path / "ours.json"
    run("rewordings", "-o", file)
    assert client.get("/private/rewordings").json() == json.loads(file.read_bytes())
    run("reword", "Heron", "Peck", "--remove")
    assert run("rewordings", file).output == "Took 1 rewording.\n"
    assert peck() == kept
    assert run("rewordings", file).output == "Took 0 rewordings.\n"

    run("reword", "Heron", "Peck", "--text", "Hit: 3 damage.")
    told = client.post("/private/uploads/rewordings", content=file.read_bytes()).json()
    assert told[1] == 'Skipped Heron: "peck" keeps your own rewording.'
    run("remove", "Heron")
    assert "no such creature" in run("rewordings", file).output


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"rewordings": [{"name": 3}]}'])
def test_another_kind_of_file_is_refused(client, content):
    reply = client.post("/private/uploads/rewordings", content=content)
    assert "is not a file that" in reply.json()["error"]


def test_the_gm_keeps_a_ruling_with_one_tap(serve, open_page, fight):
    gm = open_page(serve(fight).link)
    gm.entry("White").click()
    gm.press("Peck", gm.prompt)
    gm.prompt.get_by_label("Or in card words").fill("slowed (save ends)")
    gm.press("Apply", gm.prompt)
    gm.press("Keep this ruling")
    gm.shows("From the next fight on, Peck says: The target is slowed (save ends).")
    gm.shows("End turn")
    assert not peck().manual_text
