"""Searching for the smallest changes to the foes that bring the party's odds to a target."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass, replace

from bloodied.formats.scaling import scaled_creature
from bloodied.model.errors import BadInput
from bloodied.model.experience import Budget, budget_for, foes_of, traps_against
from bloodied.odds import intervals
from bloodied.odds.adjusting import Adjusted, Change, Foes, Scale, includes
from bloodied.odds.plan import Plan
from bloodied.odds.report import Rate, report_of
from bloodied.odds.series import play_series
from bloodied.odds.understating import Understated
from bloodied.odds.workers import Workers

USUAL_FIGHTS = 400
_GLIMPSE = 30  # fights, before a change can be judged to be clearly short or clearly past
_CLOSE = 0.05  # a change that goes further past the target than this is not what was asked for
_FAR = 0.2  # and one this far past it is not worth showing beside a close one
_MOST_PARTS = 4
PROPOSALS = 3


@dataclass(frozen=True)
class Proposal:
    adjusted: Adjusted
    win: Rate
    fights: int
    reaches: bool  # the target is passed, or inside the interval
    budget: Budget
    understated: list[Understated]

    def plain(self) -> dict[str, object]:
        return {
            "change": self.adjusted.words,
            "win": vars(self.win),
            "fights": self.fights,
            "reaches": self.reaches,
            "xp": None if self.budget.without_level else self.budget.xp,
            "level": None if self.budget.without_level else self.budget.level,
            "understated": list(map(asdict, self.understated)),
        }


@dataclass(frozen=True)
class Balance:
    target: float
    present: Proposal
    # The best first. Empty if none is needed; if none reaches the target, only the nearest.
    proposals: list[Proposal]

    @property
    def understated(self) -> list[Understated]:
        return [x for each in (self.present, *self.proposals) for x in each.understated]


def balance(
    plan: Plan,
    target: float,
    workers: Workers,
    fights: int = USUAL_FIGHTS,
    watch: Callable[[str], None] = lambda trying: None,
    scale: Scale = scaled_creature,
) -> Balance:
    """For the plan's one matchup, with the same dice for every change.

    The search has dice of its own. What it chooses is scored on the plan's, which had no part in
    the choice.

    `watch` is told what is being tried after each batch, and can end the search by raising.
    """
    if not 0 < target < 1:
        raise BadInput("win must be between 0% and 100%, since no fight is certain.")
    (matchup,) = plan.matchups
    foes = Foes(matchup.encounter, matchup.party_side, scale)
    search = _Search(plan, foes, target, workers, fights, watch)
    return Balance(target, search.present, [] if search.present.reaches else search.proposals())


class _Search:
    """Each sort of change is made just large enough. If that is too coarse, a second is added."""

    def __init__(
        self,
        plan: Plan,
        foes: Foes,
        target: float,
        workers: Workers,
        fights: int,
        watch: Callable[[str], None],
    ) -> None:
        self._plan, self._target, self._workers = plan, target, workers
        self._fights, self._watch = fights, watch
        (self._matchup,) = plan.matchups
        self.foes = foes
        self._known: dict[Change, Proposal] = {}
        self.way = 0  # -1 if the fight must get easier, and 1 if harder
        self.present = self._known[foes.unchanged] = self._scored(foes.unchanged)
        self.way = 1 if self.present.win.rate > target else -1

    def proposals(self) -> list[Proposal]:
        start, found = self.foes.unchanged, list[Change]()
        for _ in range(_MOST_PARTS):
            found += [x for rungs in self.foes.ladders(start, self.way) for x in self._first(rungs)]
            # Of changes that look alike, as when each loses every fight, the largest is nearest.
            short = [x for x, known in self._known.items() if not known.reaches]
            nearest = min(short, key=lambda x: (self._gap(x), -self.foes.size(x)))
            if nearest == start or any(map(self._is_close, self._best(found))):
                break
            start = nearest
        chosen = self._best(found) or [nearest] * (nearest != self.foes.unchanged)
        if any(map(self._is_close, chosen)):
            chosen = [change for change in chosen if self._gap(change) <= _FAR]
        return sorted(map(self._scored, chosen), key=lambda proposal: not proposal.reaches)

    def _scored(self, change: Change) -> Proposal:
        return self._measure(self.foes.applied(change), self._plan.seed, fully=True)

    def _first(self, rungs: list[Change]) -> list[Change]:
        """The first that reaches the target, if any does, found by halving."""
        place = bisect_left(rungs, True, key=self._reaches)
        return rungs[place : place + 1]

    def _best(self, found: list[Change]) -> list[Change]:
        """Measuring in full can change the order, so it is done until the first few are."""
        while True:
            ranked = sorted(dict.fromkeys(filter(self._reaches, found)), key=self._rank)
            # A better change with more added to it is no choice of its own.
            own = [x for n, x in enumerate(ranked) if not any(includes(x, y) for y in ranked[:n])]
            best = own[:PROPOSALS]
            glimpsed = [change for change in best if self._known[change].fights < self._fights]
            if not glimpsed:
                return best
            self.measured(glimpsed[0], fully=True)

    def _rank(self, change: Change) -> tuple[float, int]:
        return 0 if self._is_close(change) else self._gap(change), self.foes.size(change)

    def _gap(self, change: Change) -> float:
        return abs(self._known[change].win.rate - self._target)

    def _is_close(self, change: Change) -> bool:
        return self._gap(change) <= _CLOSE

    def _reaches(self, change: Change) -> bool:
        return self.measured(change).reaches

    def measured(self, change: Change, fully: bool = False) -> Proposal:
        known = self._known.get(change)
        if known is None or (fully and known.fights < self._fights):
            adjusted = self.foes.applied(change)
            known = self._known[change] = self._measure(adjusted, ~self._plan.seed, fully)
        return known

    def _measure(self, adjusted: Adjusted, seed: int, fully: bool) -> Proposal:
        """Unless `fully`, it stops once the target is outside the interval."""
        matchup, target = replace(self._matchup, encounter=adjusted.encounter), self._target
        plan, side = replace(self._plan, matchups=(matchup,), seed=seed), matchup.party_side
        with closing(play_series(plan, self._workers, self._fights)) as coming:
            for (totals,) in coming:
                self._watch(adjusted.words)
                win = Rate(*intervals.rate(totals.wins(side), totals.fights))
                if not (fully or totals.fights < _GLIMPSE or win.low <= target <= win.high):
                    break
        foes = [foe.creature for foe in foes_of(adjusted.encounter.entrants, side)]
        foes += [trap.sheet for trap in traps_against(adjusted.encounter.things, side)]
        budget = budget_for([hero.creature for hero in matchup.party], foes)
        reaches = (self.way < 0 or win.low <= target) and (self.way > 0 or win.high >= target)
        understated = report_of(plan, totals).understated
        return Proposal(adjusted, win, totals.fights, reaches, budget, understated)
