import io
import json
import sys
from typing import NamedTuple

import pytest

from bloodied.cli import main


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def bloodied(monkeypatch, capsys):
    """Runs a command in this process, on a screen of 80 columns unless the test sets another."""
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments, stdin="", terminal=False):
        stream = io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")
        stream.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", stream)
        monkeypatch.setattr(sys, "argv", ["bloodied", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Done(ended.value.code, *capsys.readouterr())

    return run
