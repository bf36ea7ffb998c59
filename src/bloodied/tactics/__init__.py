"""Bots that answer the referee's decisions."""

from collections.abc import Callable

from bloodied.tactics.bot import Bot, play_out, side_to_answer
from bloodied.tactics.haphazard import Haphazard
from bloodied.tactics.simple import Simple
from bloodied.tactics.tactical import Tactical

# Each makes a bot from a seed.
BOTS: dict[str, Callable[..., Bot]] = {"tactical": Tactical, "simple": Simple, "random": Haphazard}

__all__ = ["BOTS", "Bot", "play_out", "side_to_answer"]
