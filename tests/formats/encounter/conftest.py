import pytest

from bloodied.formats.encounter import load_encounter
from bloodied.model.errors import BadInput

HEAD = """\
templates:
  - &any {side: heroes, hp: 20, defenses: {ac: 15, fortitude: 14, reflex: 13, will: 12}}
"""


@pytest.fixture
def load(tmp_path):
    """Loads the text as a file, where `*any` is a whole creature but for its name."""

    def load(text, library=None):
        path = tmp_path / "fight.yaml"
        path.write_text(f"{HEAD}{text}\n", encoding="utf-8")
        return load_encounter(path, library)

    return load


@pytest.fixture
def fault(load, tmp_path):
    """The line of the text at fault, and the cause."""

    def fault(text, library=None):
        with pytest.raises(BadInput) as caught:
            load(text, library)
        place, cause = str(caught.value).split(": ", 1)
        file, line = place.split(", line ")
        assert file == str(tmp_path / "fight.yaml")
        assert "\n" not in cause
        return int(line) - HEAD.count("\n"), cause

    return fault
