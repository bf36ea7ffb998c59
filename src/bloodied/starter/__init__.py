"""The original encounters that ship with the referee."""

from pathlib import Path

DEMONSTRATION = Path(__file__).with_name("lamp-house.yaml")
BOT_SIDE = "wreckers"
WELCOME = """\
You play the heroes; a bot plays the wreckers. Try, one line at a time:
  open door    attack lookout    walk h4    end
`powers` lists what you can do, Tab completes, `undo` goes back, `help` has more."""
