from typer.testing import CliRunner

from bloodied.cli import app
from bloodied.model.errors import BadInput

WALLED = """\
map: ".#."
combatants:
  - &one {name: "[red]One", side: red, at: a1, hp: 9,
          defenses: {ac: 10, fortitude: 10, reflex: 10, will: 10}}
  - {<<: *one, name: Two, side: blue, at: c1}
"""


def play(*arguments, typed=""):
    return CliRunner().invoke(app, ["play", *arguments], input=typed)


def test_with_no_file_the_demonstration_begins_and_fits_a_small_terminal():
    result = play()
    assert "open door" in result.stdout
    assert len(result.stdout.splitlines()) <= 24
    assert max(map(len, result.stdout.splitlines())) <= 80
    assert result.exit_code == 0


def test_piped_lines_are_played_whatever_their_line_ends():
    result = play("--seed", "1", typed="\ufeffOPEN DOOR\r\nquit\r\n")
    assert "Brenna opens the door at g4." in result.stdout


def test_with_bots_on_every_side_it_plays_to_a_winner():
    result = play("--bot", "Heroes", "--seed", "1")
    assert result.stdout.splitlines()[-1].startswith("Winner: ")
    assert result.exit_code == 0


def test_bots_that_cannot_meet_stop_at_the_round_limit(tmp_path):
    path = tmp_path / "walled.yaml"
    path.write_text(WALLED, encoding="utf-8")
    result = play(str(path), "--bot", "red", "--bot", "blue")
    assert "limit of 100 rounds" in result.stdout
    assert "[red]One's turn" in result.stdout


def test_an_unknown_side_gets_the_nearest():
    fault = play("--bot", "heros").exception
    assert isinstance(fault, BadInput)
    assert "Did you mean heroes?" in str(fault)


def test_published_creatures_play_themselves_to_a_winner(shared):
    crossroads = str(shared / "encounters" / "crossroads.yaml")
    result = play(crossroads, "--bot", "heroes", "--bot", "patrol", "--seed", "1")
    assert result.stdout.splitlines()[-1].startswith("Winner: ")
