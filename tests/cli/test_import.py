import json
import re
import subprocess
import sys
from pathlib import Path

CARDS = """\
Prod
Action: Standard
Range: Melee 1 ♦ Target: One creature
Attack: +4 vs. AC
Hit: 3 damage.

Yodel
Action: Minor
Effect: [bold]The hills\x1b answer.
"""


def bloodied_import(*arguments, stdin=""):
    command = [sys.executable, "-m", "bloodied", "import", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)


def test_json_reports_each_power_and_skips_a_missing_file(tmp_path):
    done = bloodied_import("-", tmp_path / "absent", "--dry-run", "--json", stdin=CARDS)
    found = json.loads(done.stdout)
    prod, yodel = found["powers"]
    assert (done.returncode, found["creatures"], found["maps"]) == (0, [], [])
    assert (prod["action"], prod["automation"], prod["manual_text"]) == ("standard", "full", [])
    assert (yodel["automation"], yodel["manual_text"]) == ("manual", ["[bold]The hills answer."])
    assert found["skipped"] == [
        {"where": str(tmp_path / "absent"), "reason": "there is no such file."}
    ]


def test_the_summary_counts_powers_and_quotes_what_is_left_to_the_gm():
    summary = bloodied_import("-", "--dry-run", stdin=CARDS).stdout
    assert "GM: [bold]The hills answer." in summary
    assert "2 powers: 1 full, 0 partial, 1 manual" in summary


def test_nothing_to_import_is_bad_input():
    done = bloodied_import("-", "--dry-run", "--json", stdin="It rained all week.")
    assert (done.returncode, done.stdout) == (2, "")
    assert "seems to be prose" in done.stderr


def test_only_a_dry_run_is_possible():
    done = bloodied_import("-", stdin=CARDS)
    assert done.returncode == 2
    assert "--dry-run" in done.stderr


def test_published_heroes_have_their_expected_values(shared):
    done = bloodied_import(shared / "data/orcus/heroes.md", "--dry-run", "--json")
    heroes = {hero["name"]: hero for hero in json.loads(done.stdout)["creatures"]}
    table = (shared / "data/expected.tsv").read_text(encoding="utf-8").splitlines()
    rows = [row.split("\t") for row in table if row.startswith("orcus/heroes.md")]
    assert rows
    for _, name, *numbers in rows:
        hero = heroes[name]
        found = [hero["level"], hero["hp"], *hero["defenses"].values()]
        assert [*found, hero["speed"], hero["initiative_bonus"]] == list(map(int, numbers[:8]))


def test_the_documented_layouts_are_fully_automated():
    page = (Path(__file__).parents[2] / "docs/importing.md").read_text(encoding="utf-8")
    cards = re.findall(r"```card\n(.*?)```", page, re.S)
    done = bloodied_import("-", "--dry-run", "--json", stdin="\n".join(cards))
    assert [power["automation"] for power in json.loads(done.stdout)["powers"]] == ["full"] * 3
