"""How soon an answer reaches every seat of a real `bloodied serve`, early in a fight and late.

python benchmarks/table.py [--actions N]

Forty creatures fight on a map of 60 squares each way, with a GM, six players and a television.
The GM plays every turn as a person would, by asking what a tap offers and taking the first.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import quantiles
from time import perf_counter

import psutil
from ruamel.yaml import YAML
from websockets.sync.client import connect

from bloodied.grid.board import column_name

SIDE, CREATURES, PLAYERS, SAMPLE = 60, 40, 6, 250


def encounter(side: int = SIDE, creatures: int = CREATURES) -> dict:
    """The skirmish's creatures several times over, with hit points enough to fight on and on."""
    kinds = YAML(typ="safe").load(Path(__file__).with_name("skirmish.yaml"))
    rows = [
        "".join("#" if x % 7 == 3 and y % 5 == 2 else "." for x in range(side)) for y in range(side)
    ]
    combatants = []
    for number in range(creatures):
        kind = kinds["combatants"][number % len(kinds["combatants"])]
        x, y = (21 if kind.get("kind") == "hero" else 35) + number % 2 * 4, number // 2 * 3
        y += y % 5 in (1, 2) and x % 7 in (2, 3)
        own = {"name": f"{kind['name']} {number}", "at": f"{column_name(x)}{y + 1}", "hp": 2000}
        combatants.append(kind | own | {"rank": "standard", "size": "medium"})
    return kinds | {"map": "\n".join(rows), "combatants": combatants}


class Seat:
    def __init__(self, socket, token: str) -> None:
        self.socket, self.view = socket, {}
        socket.send(json.dumps({"token": token}))
        self.hear()

    def hear(self) -> dict:
        message = json.loads(self.socket.recv())
        self.view |= message.get("changes", {})
        return message

    def say(self, do: str, **details) -> dict:
        self.socket.send(json.dumps({"do": do, **details}))
        while (reply := self.hear())["type"] != "reply":
            pass
        return reply

    def play(self, do: str, **details) -> dict:
        return self.say(
            do, fight=self.view["fight"]["id"], revision=self.view["revision"], **details
        )

    def catch_up(self) -> None:
        """A reply follows any news, of which a player may have none."""
        self.say("watch")


def next_answer(gm: Seat) -> tuple[str, dict]:
    """As a person taps: attack the nearest enemy, or walk toward it, or end the turn."""
    ask = gm.view["ask"]
    if ask["kind"] != "turn":
        return "bot", {}
    creatures = {who["name"]: who for who in gm.view["creatures"]}
    who = creatures[ask["who"]]
    foe = min(
        (x for x in creatures.values() if x["side"] != who["side"]),
        key=lambda x: apart(x["at"], who["at"]),
    )
    if who["slots"]["move"] and ask["reach"] and apart(foe["at"], who["at"]) > 1:
        to = min(ask["reach"], key=lambda square: apart(square, foe["at"]))
        options = gm.say("look", who=who["name"], at=to)["result"]["options"]
    else:
        options = gm.say("look", who=who["name"], target=foe["name"])["result"]["options"]
    return ("use", {"use": options[0]["use"]}) if options else ("end turn", {"who": who["name"]})


def apart(one: str, other: str) -> int:
    def place(square: str) -> tuple[int, int]:
        letters, row = re.fullmatch(r"([a-z]+)(\d+)", square).groups()
        return (len(letters) - 1) * 26 * (ord(letters[0]) - 96) + ord(letters[-1]), int(row)

    return max(abs(a - b) for a, b in zip(place(one), place(other), strict=True))


def serve(fight: dict, home: str, stack: ExitStack) -> tuple[psutil.Popen, str]:
    """The server, and the GM's link."""
    file = Path(home, "crowd.json")
    file.write_text(json.dumps(fight), encoding="utf-8")
    command = [sys.executable, "-m", "bloodied", "serve", str(file)]
    command += ["--no-browser", "--port=0", "--seed=1"]
    server = stack.enter_context(
        psutil.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"BLOODIED_HOME": home}
        )
    )
    stack.callback(server.terminate)
    return server, server.stdout.readline().split()[-1]


def measure(link: str, actions: int, sockets: ExitStack) -> list[float]:
    host, token = re.search(r"//(.+?)/#([^/]+)", link).groups()

    def sit(token: str) -> Seat:
        address = f"ws://{host}/api/v1/table"
        return Seat(sockets.enter_context(connect(address, proxy=None, max_queue=None)), token)

    gm = sit(token)
    invitation = gm.say("invitation")["result"]
    others = [sit(invitation["screen"])]
    for hero in [who for who in gm.view["creatures"] if who["claimable"]][:PLAYERS]:
        others.append(sit(invitation["guest"]))
        others[-1].say("claim", who=hero["name"])
    seconds = []
    for _ in range(actions):
        do, details = next_answer(gm)
        start = perf_counter()
        reply = gm.play(do, **details)
        if "error" in reply:
            sys.exit(reply["error"])
        for seat in others:
            seat.catch_up()
        seconds.append(perf_counter() - start)
    creatures, last_round = len(gm.view["creatures"]), gm.view["clock"]["round"]
    print(f"{creatures} creatures, {1 + len(others)} seats, round {last_round}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--actions", type=int, default=2000)
    actions = parser.parse_args().actions
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        server, link = serve(encounter(), home, stack)
        seconds = measure(link, actions, stack)
        memory = server.memory_info().rss
    percentiles = {}
    for name, sample in ("all", seconds), ("first", seconds[:SAMPLE]), ("last", seconds[-SAMPLE:]):
        cuts = [cut * 1000 for cut in quantiles(sample, n=20)]
        percentiles[name] = cuts[-1]
        print(f"{name} {len(sample):,}: median {cuts[9]:.0f} ms, 95th percentile {cuts[-1]:.0f} ms")
    slowing = percentiles["last"] / percentiles["first"]
    print(f"the last take {slowing:.2f} times as long as the first")
    print(f"the server's memory: {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
