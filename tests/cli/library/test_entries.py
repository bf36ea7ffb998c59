import json
import shlex
import sys
from pathlib import Path

import pytest

from bloodied.cli.library.stat_block import marked

WHISPER = "The reeds whisper back."
DEAFEN = "Hit: 5 damage, and the target is deafened (save ends)."


@pytest.fixture(autouse=True)
def imported(bloodied):
    assert bloodied("import", "heron.md", "cards.txt").status == 0


@pytest.fixture
def editor(monkeypatch):
    """Makes the user's editor a program that replaces some text, by turns."""

    def use(*changes):
        Path("edit.py").write_text(
            "import pathlib, sys\n"
            "path = pathlib.Path(sys.argv[1])\n"
            "text = path.read_text(encoding='utf-8')\n"
            f"old, new = next(change for change in {changes!r} if change[0] in text)\n"
            "path.write_text(text.replace(old, new), encoding='utf-8')\n",
            encoding="utf-8",
        )
        monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "edit.py"]))

    return use


def croak(bloodied):
    return bloodied("show", "iron", "--power", "croak", "--json").json


@pytest.mark.parametrize("level", ["4", "3-5", "5 – 3"])
def test_a_search_takes_a_level_or_a_span(bloodied, level):
    found = bloodied("library", "--level", level, "--role", "elite", "--json").json
    assert ([each["name"] for each in found["creatures"]], found["powers"]) == (["Iron Heron"], [])


def test_a_level_that_is_not_one_is_bad_input(bloodied):
    done = bloodied("library", "--level", "high")
    assert done.status == 2
    assert "3-5" in done.err


def test_a_search_that_finds_nothing_suggests_the_nearest_name_or_role(bloodied):
    assert "Did you mean Yodel?" in bloodied("library", "yoddel").out
    assert "Did you mean skulker?" in bloodied("library", "--role", "sculker").out


def test_a_stat_block_marks_the_gms_passages_in_words(bloodied):
    block = bloodied("show", "iron", "heron").out
    assert f"Hit: 5 damage. [GM: {WHISPER}]" in block
    assert block.count("[GM:") == 1
    assert "Reads as" not in block
    assert bloodied("show", "iron", "--reads-as").out.count("Reads as") == 2


def test_card_text_is_shown_as_text(bloodied):
    assert "[GM: [bold]The hills answer.]" in bloodied("show", "yodel").out


def test_a_slip_is_pointed_out(bloodied):
    text = Path("cards.txt").read_text(encoding="utf-8").replace("Standard", "Immediate Reaction")
    bloodied("import", "-", "--replace", stdin=text)
    assert "Note: " in bloodied("show", "prod").out


def test_a_passage_is_marked_where_it_stands_by_itself_and_is_never_lost():
    lines = marked(["Hit: 4 damage, or half damage.", "Miss: half damage."], ["half damage", "Hum"])
    assert list(map(str, lines)) == [
        "Hit: 4 damage, or half damage.",
        "Miss: [GM: half damage].",
        "[GM: Hum]",
    ]


@pytest.mark.parametrize("name", ["Iron Heron", "Prod", "Yodel"])
def test_an_export_imports_back_as_the_same_entry(bloodied, name):
    text = bloodied("export", name).out
    assert "Library: 1 already there" in bloodied("import", "-", stdin=text).out


def test_an_export_has_the_rewording_unless_the_printed_text_is_asked_for(bloodied):
    bloodied("reword", "iron", "croak", "--text", DEAFEN)
    assert WHISPER not in bloodied("export", "iron").out
    assert WHISPER in bloodied("export", "iron", "--printed").out


def test_an_export_goes_to_the_file_that_is_named_but_never_over_an_encounter(bloodied):
    assert bloodied("export", "iron", "-o", "iron.txt").out == ""
    assert Path("iron.txt").read_text(encoding="utf-8") == bloodied("export", "iron").out
    assert bloodied("export", "iron", "-o", "yard.yaml").status == 2


def test_a_removed_entry_is_gone_until_it_is_restored(bloodied):
    assert "bloodied restore Prod" in bloodied("remove", "prod").out
    assert bloodied("show", "prod").status == 2
    bloodied("restore", "prod")
    assert bloodied("show", "prod").status == 0


@pytest.mark.parametrize("way", [["--text", DEAFEN], ["--file", "new.txt"], ["--file", "-"], []])
def test_a_rewording_is_read_back_beside_the_printed_text(bloodied, way):
    Path("new.txt").write_text(DEAFEN, encoding="utf-16")
    shown = bloodied("reword", "iron", "croak", *way, stdin=DEAFEN).out
    assert "Reads as" in shown
    assert WHISPER in shown
    assert croak(bloodied)["automation"] == "full"


def test_a_rewording_says_what_it_still_leaves_to_the_gm(bloodied):
    assert "[GM: Bells ring.]" in bloodied("reword", "yodel", "--text", "Bells ring.").out


def test_a_rewording_can_be_tried_and_can_be_removed(bloodied):
    assert "deafened" in bloodied("reword", "iron", "croak", "--text", DEAFEN, "--dry-run").out
    assert croak(bloodied)["manual_text"] == [WHISPER]
    bloodied("reword", "iron", "croak", "--text", DEAFEN)
    bloodied("reword", "iron", "croak", "--remove")
    assert croak(bloodied)["manual_text"] == [WHISPER]


def test_rewording_a_creature_asks_which_power(bloodied):
    done = bloodied("reword", "iron", "--text", DEAFEN)
    assert done.status == 2
    assert "Beak, Croak" in done.err


def test_the_editor_opens_on_the_card(bloodied, editor):
    editor((WHISPER, "The target is knocked prone."))
    bloodied("reword", "iron", "croak", terminal=True)
    assert "prone" in croak(bloodied)["reads_as"]


def test_text_that_is_not_a_card_goes_back_to_the_editor(bloodied, editor):
    second_card = "\nAction: Minor\nEffect: Oops."
    editor((second_card, ""), (f"damage. {WHISPER}", f"fire damage.{second_card}"))
    done = bloodied("reword", "iron", "croak", stdin="y\n", terminal=True)
    assert "second card" in done.err
    assert "5 fire" in croak(bloodied)["reads_as"]


def test_a_missing_editor_is_named(bloodied, monkeypatch):
    monkeypatch.setenv("VISUAL", "no-such-editor --wait")
    done = bloodied("reword", "iron", "croak", terminal=True)
    assert done.status == 2
    assert "no-such-editor" in done.err


def test_an_encounter_fights_with_the_rewording(bloodied):
    bloodied("reword", "iron", "croak", "--text", DEAFEN)
    Path("fight.yaml").write_text(
        'map: "...."\n'
        "combatants:\n"
        "  - {from: iron, name: A, side: east, at: a1, size: medium, initiative: 9}\n"
        "  - {from: iron, name: B, side: west, at: b1, size: medium, initiative: 1}\n"
        "dice: {A: {d20: [15]}}\n"
        "script: [{who: A, use: Croak, target: B}, show]\n",
        encoding="utf-8",
    )
    assert '"conditions": ["deafened"]' in bloodied("run", "fight.yaml", "--json").out


def test_a_map_is_reported_stored_and_exported_as_its_own_file(bloodied):
    saved = json.dumps(
        {
            "format": 0.3,
            "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 3}},
            "line_of_sight": [[{"x": 2, "y": 0}, {"x": 2, "y": 1}]],
            "portals": [{"bounds": [{"x": 2, "y": 1}, {"x": 2, "y": 3}], "closed": True}],
        }
    )
    Path("lock.dd2vtt").write_text(saved, encoding="utf-8")
    expected = [{"name": "lock", "width": 4, "height": 3, "doors": 1}]
    assert bloodied("import", "lock.dd2vtt", "--dry-run", "--json").json["maps"] == expected
    bloodied("import", "lock.dd2vtt")
    assert "4 by 3 squares, 1 door" in bloodied("show", "lock").out
    assert bloodied("export", "lock").out == saved
    bloodied("export", "lock", "-o", "copy.uvtt")
    assert Path("copy.uvtt").read_text(encoding="utf-8") == saved
