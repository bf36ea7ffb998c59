"""The fight's dice: each creature's scripted rolls first, and then the seed."""

from collections.abc import Mapping
from random import Random
from typing import Final

from mypy_extensions import mypyc_attr

_uniform: Final = Random.random


@mypyc_attr(serializable=True)
class Dice:
    def __init__(self, seed: int, scripted: Mapping[str, Mapping[int, tuple[int, ...]]]) -> None:
        self.random = Random(seed)
        # Kept last first, so that the next roll is popped.
        self.scripted = {
            (name, sides): list(reversed(faces))
            for name, dice in scripted.items()
            for sides, faces in dice.items()
        }

    def roll(self, name: str, sides: int) -> int:
        if self.scripted and (faces := self.scripted.get((name, sides))):
            return faces.pop()
        return int(_uniform(self.random) * sides) + 1

    def fix(self, name: str, sides: int, face: int) -> None:
        self.scripted.setdefault((name, sides), []).append(face)
