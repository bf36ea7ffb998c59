"""The original heroes, monsters and encounters that ship with the referee."""

from pathlib import Path

_HERE = Path(__file__).parent

DEMONSTRATION = _HERE / "lamp-house.yaml"
# The Bell of Sallow Weir, for the level 1 heroes, in the order of play.
ADVENTURE = (_HERE / "lock-gate.yaml", _HERE / "mill-floor.yaml", _HERE / "drowned-belfry.yaml")
FIGHTS = (*ADVENTURE, DEMONSTRATION)
PICTURES = {name: _HERE / name for name in (f"starter-{fight.stem}.webp" for fight in FIGHTS)}
CREATURES = (_HERE / "heroes-1.txt", _HERE / "heroes-5.txt", _HERE / "monsters.txt")

BOT_SIDE = "wreckers"
WELCOME = """\
You play the heroes (in capitals), and a bot plays the wreckers.
Type these, one at a time:  `open door`  `walk g4`  `attack lookout`  `end`
`powers` lists what you can do. Tab completes, `undo` goes back. Try `help`."""
