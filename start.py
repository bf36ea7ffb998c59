#!/usr/bin/env python3
"""Run bloodied from a checkout, first setting up whatever it needs in .venv.

python3 start.py                   open the table in the browser
python3 start.py ARGUMENTS...      the same as `bloodied ARGUMENTS...`
python3 start.py test [PYTEST...]  run the tests
python3 start.py test --quick      only those that are fast, with no browser and no shared data
python3 start.py setup             only set up, with the developers' tools
python3 start.py compile           compile the referee now, and wait for that

With a C compiler, the referee is otherwise compiled in the background, for the next start.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from contextlib import suppress
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
LOCK = "requirements.lock"
BUILT_FROM = ("src/bloodied", "setup.py", "pyproject.toml", "README.md", "LICENSE")
SECONDS_BETWEEN_ATTEMPTS = 3600
QUICK = "not slow and not browser and not shared"
# How to start a process that outlives this terminal, and gives way to all others.
AT_LEISURE = (
    {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS}
    if WINDOWS
    else {"start_new_session": True, "preexec_fn": lambda: os.nice(19)}
)

NO_INSTALLER = """\
This Python has no pip, and uv is not installed. Add either, and run this again.
On Debian or Ubuntu: sudo apt install python3-venv"""


def works(*command):
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def installer():
    """The first command that can install into the environment."""
    uv = shutil.which("uv")
    if uv and works(uv, "--version"):
        return [uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", PYTHON]
    install = ["install", "--quiet", "--disable-pip-version-check"]
    if works(PYTHON, "-m", "pip", "--version") or works(PYTHON, "-m", "ensurepip"):
        return [PYTHON, "-m", "pip", *install]
    # Debian's Python comes without ensurepip, but a pip outside the environment can fill it.
    outside = [sys.executable, "-m", "pip", "--python", PYTHON]
    if works(*outside, "--version"):
        return [*outside, *install]
    sys.exit(NO_INSTALLER)


def fingerprint():
    """Changes with what is to be installed, and if the checkout is moved."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in (LOCK, "pyproject.toml"):
        digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def set_up(with_tools):
    """Players get only what the program imports; the lock fixes the versions either way."""
    stamp = VENV / "set-up-from.txt"
    complete = f"{fingerprint()} with tools"
    wanted = complete if with_tools else fingerprint()
    if PYTHON.exists() and stamp.exists() and stamp.read_text("ascii") in (wanted, complete):
        return
    print(f"Setting up {VENV}. This happens once, and needs the network.", file=sys.stderr)
    if not works(PYTHON, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"):
        venv.create(VENV, clear=True, symlinks=not WINDOWS)
    locked = "--requirement" if with_tools else "--constraint"
    for command in (
        [*installer(), locked, LOCK, "--editable", "."],
        [PYTHON, "-m", "compileall", "-q", "src"],
    ):
        # Standard output is kept for the program, whose JSON may be piped.
        if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
            sys.exit("Setting up failed, for the reason above. Run this again to retry.")
    stamp.write_text(wanted, "ascii")


def sources(root):
    """The files of which a build is made."""
    found = [path for name in BUILT_FROM for path in (root / name, *(root / name).rglob("*"))]
    return sorted(path for path in found if path.is_file() and "__pycache__" not in path.parts)


def build_of(root):
    """Where the build of just these sources is, if there is one. A stale one has another name."""
    digest = hashlib.sha256(os.fsencode(PYTHON.resolve()))
    for path in sources(root):
        if path.name != "README.md":
            digest.update(os.fsencode(path.relative_to(root)) + b"\0" + path.read_bytes())
    return VENV / "compiled" / digest.hexdigest()[:16]


def search_path(build):
    return os.pathsep.join(filter(None, [str(build), os.environ.get("PYTHONPATH")]))


def compile_now():
    """Build from a copy, which no edit can reach. A build gets its name only once it has run."""
    builds = VENV / "compiled"
    builds.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=VENV) as scratch:
        copy, made = Path(scratch, "source"), Path(scratch, "made")
        for path in sources(ROOT):
            (copy / path.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy / path.relative_to(ROOT))
        build = build_of(copy)
        if not build.exists():
            subprocess.run([*installer(), "--no-deps", "--target", made, copy], check=False)
            if not is_compiled(made):
                sys.exit("Compiling failed. The referee runs as plain Python, which is slower.")
            made.rename(build)
    # The one before it may be serving a table still.
    for old in sorted(set(builds.iterdir()) - {build}, key=os.path.getmtime)[:-1]:
        shutil.rmtree(old, ignore_errors=True)
    (VENV / "attempted").unlink(missing_ok=True)


def is_compiled(build):
    command = [PYTHON, "-P", "-m", "bloodied", "--version"]
    environment = {**os.environ, "PYTHONPATH": search_path(build)}
    told = subprocess.run(command, env=environment, capture_output=True, check=False)
    return b"(compiled)" in told.stdout


def has_compiler():
    """Windows's is on no path, and a Mac without one has a stand-in that opens a window."""
    if sys.platform == "darwin":
        return works("xcode-select", "--print-path")
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    return WINDOWS or works(compiler.split()[0], "--version")


def compile_in_background():
    """An attempt that is under way, or has failed, puts off the next."""
    attempt = VENV / "attempted"
    if attempt.exists() and time.time() - attempt.stat().st_mtime < SECONDS_BETWEEN_ATTEMPTS:
        return
    if has_compiler():
        attempt.touch()
        with (VENV / "compiling.log").open("wb") as log:
            command = [sys.executable, ROOT / "start.py", "compile"]
            subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **AT_LEISURE
            )


def use_build():
    build = build_of(ROOT)
    if build.exists():
        os.environ["PYTHONPATH"] = search_path(build)
    else:
        compile_in_background()


def find_browser():
    """The table's tests drive Chromium: the system's, or Debian's package, or else Playwright's."""
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    print("Installing Chromium for the browser tests.", file=sys.stderr)
    apt = ["apt-get", "-qq", "-y"]
    if not (works(*apt, "update") and works(*apt, "install", "chromium")):
        subprocess.run([PYTHON, "-m", "playwright", "install", "chromium"], check=False)


def become(module, arguments):
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    # Windows cannot replace a process, so this one waits, and leaves Ctrl-C to the program.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def run_tests(arguments):
    os.chdir(ROOT)
    for_pytest = [each for each in arguments if each != "--quick"] or ["--numprocesses=auto"]
    if "--quick" in arguments:
        for_pytest = ["-m", QUICK, *for_pytest]
    else:
        find_browser()
    become("pytest", for_pytest)


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"bloodied needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    command, *rest = arguments or ["serve"]
    try:
        set_up(with_tools=command in ("test", "setup"))
    except OSError as error:
        sys.exit(f"Setting up failed: {error}")
    if command == "test":
        run_tests(rest)
    elif command == "compile":
        compile_now()
    elif command != "setup":
        with suppress(OSError):  # a checkout that cannot be written to runs as it is
            use_build()
        become("bloodied", [command, *rest])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
