"""A series of fights, summed as its batches come in. Its size does not grow with their number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bloodied.odds import intervals
from bloodied.odds.batches import Batch, packed
from bloodied.odds.intervals import Estimate
from bloodied.odds.plan import Matchup, Plan
from bloodied.odds.tally import Outcome
from bloodied.odds.workers import Workers

# The numbers of one fight that a comparison pairs, the first few being 0 or 1.
CHANCES = ("win", "draw", "drop", "death")
MEASURES = (*CHANCES, "rounds", "hit_points", "surges", "dailies")


class Example(NamedTuple):
    number: int
    outcome: Outcome


@dataclass
class Totals:
    """One matchup's."""

    matchup: Matchup
    counts: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    # By (winner, rounds, drops): how many fights ended so, and the first that did.
    endings: Counter[tuple[str | None, int, int]] = field(default_factory=Counter)
    first_with: dict[tuple[str | None, int, int], Example] = field(default_factory=dict)
    worst: Example | None = None
    measures: Counter[str] = field(default_factory=Counter)
    # Against the first matchup, fight by fight: the differences summed, and their squares.
    changes: Counter[str] = field(default_factory=Counter)
    squared_changes: Counter[str] = field(default_factory=Counter)

    @property
    def fights(self) -> int:
        return self.endings.total()

    def wins(self, side: str | None) -> int:
        """None counts the draws."""
        return sum(count for (winner, _, _), count in self.endings.items() if winner == side)

    def change(self, measure: str) -> Estimate:
        estimate = intervals.change_in_rate if measure in CHANCES else intervals.mean
        return estimate(self.changes[measure], self.squared_changes[measure], self.fights)

    def copy(self) -> Totals:
        tables: dict[str, Any] = {k: x.copy() for k, x in vars(self).items() if isinstance(x, dict)}
        return replace(self, **tables)

    def add(self, batch: Batch) -> None:
        side = self.matchup.party_side
        self.counts.update(batch.counts)
        for number, outcome in enumerate(batch.outcomes, self.fights + 1):
            ending = outcome.winner, outcome.rounds, outcome.drops
            self.endings[ending] += 1
            self.first_with.setdefault(ending, Example(number, outcome))
            if not self.worst or _badness(outcome, side) > _badness(self.worst.outcome, side):
                self.worst = Example(number, outcome)


def _badness(outcome: Outcome, side: str) -> tuple[int, ...]:
    """A defeat is worst; then come deaths, drops and hit points, and then the quicker fight."""
    lost = outcome.winner not in (side, None)
    return lost, outcome.deaths, outcome.drops, outcome.hit_points, -outcome.rounds


def _measured(matchup: Matchup, batch: Batch) -> list[tuple[int, ...]]:
    """A row for each of `MEASURES`, with a number for each fight."""
    side = matchup.party_side
    rows = []
    for x in batch.outcomes:
        chances = x.winner == side, x.winner is None, x.drops > 0, x.deaths > 0
        rows.append((*chances, x.rounds, x.hit_points, x.surges, x.dailies))
    return list(zip(*rows, strict=True))


def margin(series: list[Totals]) -> float:
    """How far out any side's win rate may be or, in a comparison, any difference in the party's."""
    first, *others = series
    if others:
        return max(totals.change("win").margin for totals in others)
    return max(intervals.rate(first.wins(x), first.fights).margin for x in first.matchup.sides)


def play_series(
    plan: Plan, workers: Workers, fights: int, until: float | None = None
) -> Generator[list[Totals], None, None]:
    """The totals after each batch, up to so many fights or to that margin if it comes sooner.

    Totals are never changed once they are given, so an interruption cannot leave them half summed.
    """
    series = [Totals(matchup) for matchup in plan.matchups]
    with closing(workers(packed(plan), plan.shares(fights))) as coming:
        for batches in coming:
            series = [totals.copy() for totals in series]
            measured = list(map(_measured, plan.matchups, batches))
            for totals, batch, rows in zip(series, batches, measured, strict=True):
                totals.add(batch)
                for measure, row, base in zip(MEASURES, rows, measured[0], strict=True):
                    changes = [new - old for new, old in zip(row, base, strict=True) if new != old]
                    totals.measures[measure] += sum(row)
                    totals.changes[measure] += sum(changes)
                    totals.squared_changes[measure] += sum(change**2 for change in changes)
            yield series
            if until is not None and margin(series) <= until:
                return
