"""How often one bot beats another when both run the same heroes, from either starting position.

python benchmarks/mirror.py [ENCOUNTER] [--fights N]
"""

import argparse
from dataclasses import replace
from pathlib import Path

from turns import BENCHMARK

from bloodied.formats.encounter import load_encounter
from bloodied.model.encounter import Encounter
from bloodied.referee import Referee
from bloodied.tactics import BOTS, play_out

MATCHES = (("tactical", "simple"), ("tactical", "tactical"), ("simple", "simple"))


def mirrored(encounter: Encounter) -> Encounter:
    """The heroes against their twins, who stand where the monsters did."""
    heroes = [entrant for entrant in encounter.entrants if entrant.side == "heroes"]
    others = [entrant for entrant in encounter.entrants if entrant.side != "heroes"]
    twins = [
        replace(
            hero,
            side="twins",
            at=other.at,
            creature=replace(hero.creature, name=f"Twin {hero.creature.name}"),
        )
        for hero, other in zip(heroes, others, strict=True)
    ]
    return replace(encounter, entrants=(*heroes, *twins))


def wins(referee: Referee, bot: str, rival: str, fights: int) -> int:
    """The bot changes sides with every fight."""
    won = 0
    for seed in range(fights):
        ours, theirs = ("heroes", "twins") if seed % 2 else ("twins", "heroes")
        referee.restart(seed)
        won += play_out(referee, {ours: BOTS[bot](seed), theirs: BOTS[rival](seed)}) == ours
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("encounter", nargs="?", type=Path)
    parser.add_argument("--fights", type=int, default=1000)
    arguments = parser.parse_args()
    encounter = load_encounter(arguments.encounter or BENCHMARK)
    referee = Referee(mirrored(encounter), undoable=False)
    for bot, rival in MATCHES:
        share = wins(referee, bot, rival, arguments.fights) / arguments.fights
        print(f"{bot} against {rival}: won {share:.1%} of {arguments.fights:,} fights")


if __name__ == "__main__":
    main()
