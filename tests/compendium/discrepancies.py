"""List where a card that counts as full differs from its print.

python -m tests.compendium.discrepancies [GROUP...] [-g REGEX] [-k KIND] [-n ENTRIES] [--tally]

A group is any part of the name of one in corpus.py. Entries that are held out are left out.
The exit status is 1 if there is any discrepancy.
"""

import argparse
import re
import sys
from collections import Counter
from functools import partial
from random import Random
from typing import NamedTuple

from bloodied.cards.reading import reads_as
from tests.compendium import corpus
from tests.compendium.compiled import facts_in_power
from tests.compendium.printed import facts_in_card


class Discrepancy(NamedTuple):
    way: str  # "lost" from the print, or "invented" in the power
    kind: str
    what: str

    def __str__(self):
        return f"{self.way} {self.kind}: {self.what}"


def discrepancies(power):
    """None, unless the power is full: what goes to the GM makes no claim to have been read."""
    if power.manual_text:
        return []
    card, compiled = facts_in_card(power.card, power.owner), facts_in_power(power)
    return [
        *(Discrepancy("lost", *fact) for fact in card.states - compiled.covers),
        *(Discrepancy("invented", *fact) for fact in compiled.states if fact not in card.covers),
    ]


def _accounts(pattern, kind, entry):
    accounts = []
    for power in entry.powers(lambda card: re.search(pattern, str(card), re.I)):
        if found := [x for x in discrepancies(power) if kind in str(x)]:
            lines = " | ".join(f"{line.label}: {line.text}" for line in power.card.lines)
            heading = f"## {entry.name}, {power.name}: {'; '.join(map(str, found))}"
            reading = f"   Printed:  {lines}\n   Reads as: {reads_as(power)}"
            accounts.append((found, f"{heading}\n{reading}"))
    return accounts


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("groups", nargs="*", metavar="GROUP")
    parser.add_argument("-g", default="", metavar="REGEX", help="only cards with these words")
    parser.add_argument("-k", default="", metavar="KIND", help='such as "lost" or "duration"')
    parser.add_argument("-n", type=int, metavar="ENTRIES", help="a sample of so many")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tally", action="store_true", help="only count them, by kind")
    arguments = parser.parse_args()
    chosen = corpus.entries(corpus.named(parser, arguments.groups))
    chosen = [x for x in chosen if not x.held_out and re.search(arguments.g, x.text, re.I)]
    if arguments.n:
        chosen = Random(arguments.seed).sample(chosen, min(arguments.n, len(chosen)))
    tally = Counter()
    for accounts in corpus.each_result(partial(_accounts, arguments.g, arguments.k), chosen):
        for found, account in accounts:
            tally.update(f"{x.way} {x.kind}" for x in found)
            if not arguments.tally:
                print(account)
    for kind, count in tally.most_common():
        print(f"{count:6} {kind}")
    print(f"{tally.total()} discrepancies in {len(chosen)} entries")
    return int(bool(tally))


if __name__ == "__main__":
    sys.exit(main())
