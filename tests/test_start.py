import os
import subprocess
import sys
from pathlib import Path

import pytest

import start


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The install commands of a launcher in an empty checkout. None of them is really run."""
    for name in (start.LOCK, "pyproject.toml"):
        (tmp_path / name).write_text("one", encoding="utf-8")
    python = tmp_path / start.PYTHON.relative_to(start.ROOT)
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(start, "PYTHON", python)
    monkeypatch.setattr(start, "installer", lambda: ["install"])
    commands, run = [], subprocess.run

    def pretend(command, **options):
        if command[0] != "install":
            return run(command, **options)
        commands.append(command)
        return subprocess.CompletedProcess(command, int((tmp_path / "offline").exists()))

    monkeypatch.setattr(subprocess, "run", pretend)
    return commands


def test_setting_up_is_redone_only_when_the_lock_changes(installs, tmp_path):
    start.set_up(with_tools=False)
    start.set_up(with_tools=False)
    assert len(installs) == 1
    (tmp_path / start.LOCK).write_text("two", encoding="utf-8")
    start.set_up(with_tools=False)
    assert len(installs) == 2


def test_the_tools_are_installed_only_for_those_who_test(installs):
    for with_tools in (False, True, False, True):
        start.set_up(with_tools)
    assert [command[1] for command in installs] == ["--constraint", "--requirement"]


def test_a_failed_install_is_tried_again(installs, tmp_path):
    (tmp_path / "offline").touch()
    with pytest.raises(SystemExit, match="Setting up failed"):
        start.set_up(with_tools=False)
    (tmp_path / "offline").unlink()
    start.set_up(with_tools=False)
    assert len(installs) == 2


def test_with_no_uv_and_no_ensurepip_an_outside_pip_installs(monkeypatch):
    monkeypatch.setattr(start.shutil, "which", lambda name: None)
    monkeypatch.setattr(start, "works", lambda *command: "--python" in command)
    assert start.installer()[:5] == [sys.executable, "-m", "pip", "--python", start.PYTHON]


def test_with_no_installer_at_all_the_message_names_the_package(monkeypatch):
    monkeypatch.setattr(start, "works", lambda *command: False)
    with pytest.raises(SystemExit, match="python3-venv"):
        start.installer()


@pytest.mark.parametrize(
    ("typed", "steps"),
    [
        ([], ["browser", ["--numprocesses=auto"]]),
        (["--quick"], [["-m", start.QUICK, "--numprocesses=auto"]]),
        (["tests/grid", "--quick"], [["-m", start.QUICK, "tests/grid"]]),
    ],
)
def test_the_quick_tests_need_no_browser(monkeypatch, typed, steps):
    taken = []
    monkeypatch.chdir(start.ROOT)
    monkeypatch.setattr(start, "find_browser", lambda: taken.append("browser"))
    monkeypatch.setattr(start, "become", lambda module, arguments: taken.append(arguments))
    start.run_tests(typed)
    assert taken == steps


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """One with a module in it. Its builds are copies, and fail if it has a file called "broken"."""
    (tmp_path / "src/bloodied").mkdir(parents=True)
    (tmp_path / "src/bloodied/rules.py").write_text("one", encoding="utf-8")
    (tmp_path / ".venv").mkdir()
    copying = "import shutil, sys; shutil.copytree(sys.argv[4] + '/src', sys.argv[3])"
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(start, "installer", lambda: [sys.executable, "-c", copying])
    monkeypatch.setattr(start, "is_compiled", lambda made: not (tmp_path / "broken").exists())
    return tmp_path


@pytest.fixture
def launch(checkout, monkeypatch):
    """Start: the module's text in the build that is used, and whether compiling was begun."""

    def launched():
        begun = []
        with monkeypatch.context() as patch:
            patch.setenv("PYTHONPATH", "")
            patch.setattr(start, "has_compiler", lambda: True)
            patch.setattr(subprocess, "Popen", lambda command, **options: begun.append(command))
            start.use_build()
            build = os.environ["PYTHONPATH"]
        return build and Path(build, "bloodied/rules.py").read_text("utf-8"), bool(begun)

    return launched


def test_a_build_is_begun_once_and_used_from_the_next_start(launch):
    assert [launch(), launch()] == [("", True), ("", False)]
    start.compile_now()
    assert launch() == ("one", False)


def test_a_stale_build_is_never_used(checkout, launch):
    start.compile_now()
    (checkout / "src/bloodied/rules.py").write_text("two", encoding="utf-8")
    assert launch() == ("", True)
    start.compile_now()
    assert launch() == ("two", False)


def test_a_failed_build_is_never_used_and_is_tried_again_only_later(checkout, launch):
    (checkout / "broken").touch()
    launch()
    with pytest.raises(SystemExit, match="Compiling failed"):
        start.compile_now()
    assert launch() == ("", False)
    os.utime(checkout / ".venv/attempted", (0, 0))
    assert launch() == ("", True)


def test_only_the_last_two_builds_are_kept(checkout):
    for text in ("one", "two", "three"):
        (checkout / "src/bloodied/rules.py").write_text(text, encoding="utf-8")
        start.compile_now()
    kept = {path.read_text("utf-8") for path in (checkout / ".venv/compiled").rglob("rules.py")}
    assert len(kept) == 2
    assert "three" in kept
