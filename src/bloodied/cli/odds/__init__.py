"""`simulate`, `compare` and `balance`: the commands that let bots fight."""
