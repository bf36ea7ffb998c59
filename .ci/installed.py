"""Check that an installed bloodied is compiled, and serves, plays and simulates with no checkout.

    ENVIRONMENT/bin/python .ci/installed.py

It runs as Windows and macOS would have it: with no fork, no UTF-8 locale, and a home whose name has
a space in it.
"""

import json
import os
import re
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

import bloodied

COMMAND = Path(sys.executable).with_name("bloodied")
STARTER = Path(bloodied.__file__).with_name("starter") / "lock-gate.yaml"
# Stated apart from setup.py, so that a module which its patterns miss is noticed.
NODES = ("node", "amounts", "criteria", "states", "effects", "power", "creature", "ruleset")
COMPILED = (
    *("grid/**/*.py", "referee/**/*.py", "tactics/**/*.py", "odds/bout.py", "odds/tally.py"),
    *(f"model/{name}.py" for name in (*NODES, "bans", "words")),
)
NO_FORK = """
import multiprocessing, os
multiprocessing.set_start_method("spawn")
vars(os).pop("fork", None)
"""


def run(*arguments):
    done = subprocess.run([COMMAND, *arguments], capture_output=True, encoding="utf-8", check=False)
    if done.returncode or done.stderr:
        sys.exit(f"bloodied {arguments[0]} failed:\n{done.stderr}")
    return done.stdout


def check_compiled():
    package = Path(bloodied.__file__).parent
    sources = [path for pattern in COMPILED for path in package.glob(pattern)]
    plain = [
        str(path.relative_to(package))
        for path in sources
        if path.stem != "__init__" and not path.with_suffix(EXTENSION_SUFFIXES[0]).exists()
    ]
    if plain:
        sys.exit(f"These modules are not compiled: {', '.join(sorted(plain))}")


def check_serving():
    command = [COMMAND, "serve", "--no-browser", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            host, token = re.search(r"//(.+?)/#([^/\s]+)", server.stdout.readline()).groups()
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

            def fetch(path, body=None):
                request = Request(f"http://{host}/{path}", body, headers)
                return build_opener(ProxyHandler({})).open(request).read()

            for path in "", "js/main.js", "css/base.css", "api/v1/docs", "api/v1/schemas/server":
                assert fetch(path), path
            fetch("api/v1/fights", b'{"starter": "lock-gate"}')
            with connect(f"ws://{host}/api/v1/table", proxy=None) as socket:
                socket.send(json.dumps({"token": token}))
                assert json.loads(socket.recv())["changes"]["creatures"]
        finally:
            server.terminate()


def main():
    assert not Path(bloodied.__file__).is_relative_to(Path(__file__).resolve().parents[1] / "src")
    check_compiled()
    with TemporaryDirectory() as folder:
        Path(folder, "sitecustomize.py").write_text(NO_FORK, "utf-8")
        os.environ.update(LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0", PYTHONPATH=folder)
        os.environ.update(BLOODIED_HOME=str(Path(folder, "My Games")))
        os.environ.update(PYTHONWARNDEFAULTENCODING="1", PYTHONWARNINGS="error::EncodingWarning")
        os.chdir(folder)
        check_serving()
        assert "Winner" in run("play", "--bot=heroes", "--bot=wreckers", "--seed=1")
        odds = run("simulate", STARTER, "--fights=60", "--workers=2", "--json")
        assert json.loads(odds)["fights"] == 60
        print(f"{run('--version').strip()} serves, plays and simulates.")
        os.chdir(Path.home())  # Windows cannot remove the folder that a process is in


if __name__ == "__main__":
    main()
