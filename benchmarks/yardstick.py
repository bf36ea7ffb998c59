"""A unit of CPU time that travels between machines, since it is measured in the same run."""

from random import Random
from time import process_time

CALLS = 5_000_000


def yardstick(share: float = 1.0) -> float:
    """The seconds that it takes to sum five million d20 rolls, or that share of them."""
    randrange = Random(1).randrange
    start = process_time()
    total = 0
    for _ in range(round(CALLS * share)):
        total += randrange(20)
    return process_time() - start
