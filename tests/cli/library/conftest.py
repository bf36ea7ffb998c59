import io
import json
import sys
from dataclasses import dataclass

import pytest

from bloodied.cli import main

HERON = """\
> #### Iron Heron
> **Level 4 Elite Skulker** (350 XP)
> Large Fey Beast (Unaligned)
> **Initiative:** +2; **Speed:** 6
> **AC:** 18; **Fort:** 16, **Ref:** 17, **Will:** 14
> **HP:** 90, **Staggered:** 45
>
> ‡ **Beak** (standard, at-will)
> Reach 2; +9 vs AC; 2d6+4 damage.
>
> † **Croak** (standard, encounter)
> +7 vs Will; 5 damage. The reeds whisper back.
"""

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


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def bloodied(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder with heron.md and cards.txt, and an empty library in home/."""
    (tmp_path / "heron.md").write_text(HERON, encoding="utf-8")
    (tmp_path / "cards.txt").write_text(CARDS, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BLOODIED_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "100")

    def run(*arguments, stdin="", terminal=False):
        stream = io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")
        stream.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", stream)
        monkeypatch.setattr(sys, "argv", ["bloodied", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Done(ended.value.code, *capsys.readouterr())

    return run
