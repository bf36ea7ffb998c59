"""Each limit through the command line. benchmarks/limits.py measures the same files."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from benchmarks.oversized import LIMITS
from bloodied.cli import app

MANUAL = Path(__file__).parents[1] / "docs" / "limits.md"
FIGHTS = [limit for limit in LIMITS if limit.command == ("run",)]


def each(limits):
    return pytest.mark.parametrize("limit", limits, ids=lambda limit: limit.name)


@pytest.fixture
def given(tmp_path):
    def given(limit, size):
        file, content = tmp_path / "sample", limit.content(size)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        result = CliRunner().invoke(app, [*limit.command, str(file)], catch_exceptions=False)
        file.unlink()
        return result.exit_code, " ".join(result.output.split())

    return given


@each(LIMITS)
def test_just_past_a_limit_the_refusal_names_it_as_the_manual_does(given, limit):
    status, said = given(limit, limit.past)
    assert (status, limit.says in said) == (2, True), said
    assert limit.says in MANUAL.read_text(encoding="utf-8")


@each(FIGHTS)
def test_a_fight_at_a_limit_is_played(given, limit):
    status, said = given(limit, limit.most)
    assert (status, "Ada uses Melee Basic Attack" in said) == (0, True), said


@each(FIGHTS)
def test_far_past_a_limit_the_refusal_is_short(given, limit):
    status, said = given(limit, limit.far)
    assert (status, len(said) < 500) == (2, True), said
