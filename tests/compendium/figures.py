"""Print the figures that may not get worse, and with --tighten keep them as the new bounds.

python -m tests.compendium.figures [GROUP...] [--held-out] [--tighten]

Only counts are printed, so nothing is learnt here of the text that is held out.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from tests.compendium import corpus
from tests.compendium.discrepancies import discrepancies

BOUNDS = Path(__file__).with_name("bounds.json")
FULL = "percent full"  # has a floor, and the other two have ceilings
SEEN, UNSEEN = "discrepancies", "held-out discrepancies"


def is_measured(entry):
    """Whether it counts toward a share. What is held out of a workbook is too little for one."""
    return entry.held_out or entry.group in corpus.WORKBOOKS


def figures(entries):
    """By group, each figure that these entries give. A power that is left out is not full."""
    totals, found = defaultdict(Counter), {}
    for entry, counts in zip(entries, corpus.each_result(_counts, entries), strict=True):
        totals[entry.group].update(counts)
    for group, total in totals.items():
        found[group] = {name: total[name] for name in (SEEN, UNSEEN) if name in total}
        if "full" in total:
            powers = max(total["printed"], total["compiled"])
            found[group] = {FULL: 1000 * total["full"] // powers / 10} | found[group]
    return found


def _counts(entry):
    powers = list(entry.powers())
    counts = {UNSEEN if entry.held_out else SEEN: sum(len(discrepancies(x)) for x in powers)}
    if is_measured(entry):
        full = sum(not power.manual_text for power in powers)
        counts |= {"printed": entry.printed, "compiled": len(powers), "full": full}
    return counts


def kept_bounds():
    return json.loads(BOUNDS.read_text(encoding="utf-8"))


def breaches(found, bounds):
    return [
        f"{group}, {name}: {figure}, and the bound is {bounds[group][name]}"
        for group in found
        for name, figure in found[group].items()
        if _better(name, figure, bounds[group][name]) != figure
    ]


def tightened(found, bounds):
    """A bound is only ever loosened by hand."""
    return {
        group: {x: _better(x, found.get(group, {}).get(x, old), old) for x, old in kept.items()}
        for group, kept in bounds.items()
    }


def _better(name, one, other):
    return max(one, other) if name == FULL else min(one, other)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("groups", nargs="*", metavar="GROUP")
    parser.add_argument("--held-out", action="store_true", help="only those entries; it is quicker")
    parser.add_argument("--tighten", action="store_true", help=f"rewrite {BOUNDS.name}")
    arguments = parser.parse_args()
    chosen = corpus.entries(corpus.named(parser, arguments.groups))
    found = figures([x for x in chosen if is_measured(x) or not arguments.held_out])
    bounds = kept_bounds()
    for group, named in found.items():
        print(f"{group:16}", "; ".join(f"{named[x]} {x} (bound {bounds[group][x]})" for x in named))
    if arguments.tighten:
        rows = (f'  "{x}": {json.dumps(row)}' for x, row in tightened(found, bounds).items())
        BOUNDS.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
    worse = breaches(found, bounds)
    for breach in worse:
        print(f"Worse: {breach}")
    return int(bool(worse))


if __name__ == "__main__":
    sys.exit(main())
