"""The diffs in the architecture page still fit the source."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def hunks():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    for diff in re.findall(r"```diff\n(.*?)\n```", page, re.S):
        for patch in re.split(r"^\+\+\+ ", diff, flags=re.M)[1:]:
            path, *parts = patch.rstrip("\n").split("\n@@\n")
            yield from ((path, part) for part in parts)


def test_each_diff_starts_from_lines_that_are_there():
    found = list(hunks())
    assert len(found) >= 3
    for path, hunk in found:
        before = "\n".join(line[1:] for line in hunk.split("\n") if not line.startswith("+"))
        file = ROOT / "src/bloodied" / path
        assert before in file.read_text("utf-8") if before else file.parent.is_dir(), path
