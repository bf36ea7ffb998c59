"""The original encounters that ship with the referee."""

from pathlib import Path

DEMONSTRATION = Path(__file__).with_name("lamp-house.yaml")
BOT_SIDE = "wreckers"
WELCOME = """\
You play the heroes (in capitals), and a bot plays the wreckers.
Type these, one at a time:  `open door`  `walk g4`  `attack lookout`  `end`
`powers` lists what you can do. Tab completes, `undo` goes back. Try `help`."""
