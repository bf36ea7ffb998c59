import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The folder of an empty library, which does not exist yet."""
    monkeypatch.setenv("BLOODIED_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
