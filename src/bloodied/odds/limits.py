"""How much can be asked of the simulator. Every command's start pays for this module."""

USUAL_FIGHTS = 1000
USUAL_SEED = 1
MOST_FIGHTS = 100_000_000
MOST_ROUNDS = 1000
MOST_WORKERS = 256
