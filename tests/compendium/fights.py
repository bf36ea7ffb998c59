"""Put published creatures and powers through random fights that use each power.

python -m tests.compendium.fights [GROUP...] [-n CREATURES] [--seed N] [--only NAME]

With no group it takes the monsters. A creature's name and the seed decide its fights.
The exit status is 1 if any fails.
"""

import argparse
import shlex
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

from benchmarks.soaking.watching import watched
from bloodied.cards.things import as_combatant
from bloodied.formats.contents import Sheet
from bloodied.formats.importing import compiled
from bloodied.model.amounts import Amount
from bloodied.model.creature import Creature, Item
from bloodied.model.words import ABILITIES, WEAPON_GROUPS
from bloodied.processes import cores
from tests.compendium import corpus
from tests.compendium.ordeal import ordeal

MONSTERS = [group for group in corpus.GROUPS if "monsters" in group]
PATIENCE = 60  # seconds, for what takes a tenth of one
# A loose power is given to this hero, whose one weapon is of every group and can be thrown.
_WEAPON = Item(
    "Oddment",
    damage=Amount(dice=((1, 8),)),
    range=(10, 20),
    thrown=True,
    group=frozenset(WEAPON_GROUPS),
)
_HERO = Creature(
    "Hero",
    80,
    {},
    "hero",
    level=11,
    surges=8,
    action_points=1,
    counters={"power point": 6},
    abilities=dict.fromkeys(ABILITIES, 18),
    holding=(_WEAPON,),
)


def failures(entries, seed, workers, counts):
    """Each failure, with the command that repeats it. All else is added to `counts`."""
    work = partial(_fought, entries, seed, None)
    for result in watched(work, range(len(entries)), workers, PATIENCE):
        counts.update(result.counts)
        if result.fault:
            entry = entries[result.number]
            again = f"{entry.group} --seed {seed} --only {shlex.quote(entry.name)}"
            yield f"{result.fault}: python -m tests.compendium.fights {again}\n{result.account}\n"


def _fought(entries, seed, tell, number):
    entry = entries[number]
    sheets, cards = entry.read()
    sheet = sheets[0] if sheets else Sheet(replace(_HERO, name=f"{entry.name} User"), tuple(cards))
    creature = compiled(sheet)
    return ordeal(
        as_combatant(creature) if creature.kind == "trap" else creature, seed, number, tell
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("groups", nargs="*", metavar="GROUP", default=MONSTERS)
    parser.add_argument("-n", type=int, metavar="CREATURES", help="a sample of so many")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=cores())
    parser.add_argument("--only", metavar="NAME", help="tell its fights, unless it is held out")
    arguments = parser.parse_args()
    chosen = corpus.entries(corpus.named(parser, arguments.groups))
    if arguments.only:
        return _repeat([x for x in chosen if x.name == arguments.only], arguments.seed, parser)
    if arguments.n:
        chosen = Random(arguments.seed).sample(chosen, min(arguments.n, len(chosen)))
    counts = Counter()
    for failure in failures(chosen, arguments.seed, arguments.workers, counts):
        counts["failed"] += 1
        print(failure, flush=True)
    print(
        f"{counts['failed']} of {len(chosen)} failed, in {counts['bouts']} fights. Of their"
        f" {counts['powers']} powers, {counts['used']} were used by the rules and"
        f" {counts['by leave']} by the GM's leave."
    )
    return int(counts["failed"] > 0)


def _repeat(namesakes, seed, parser):
    if not namesakes:
        parser.error("no creature of those groups has that name.")
    tell = None if namesakes[0].held_out else print
    results = [_fought(namesakes, seed, tell, number) for number in range(len(namesakes))]
    for result in results:
        print(result.account or "It survived.")
    return int(any(result.fault for result in results))


if __name__ == "__main__":
    sys.exit(main())
