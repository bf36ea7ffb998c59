"""Small series for tests. Their maps are drawn as in `tests.staging`, and the dice are free."""

from dataclasses import replace
from functools import partial

from bloodied.odds.plan import Matchup, Plan, sides_of
from bloodied.odds.report import report_of
from bloodied.odds.series import play_series
from bloodied.odds.workers import on_this_machine
from tests.staging import attack, encounter_of

BASIC = "Special: You can use this power as a melee basic attack."


def basic(hit, *lines):
    """A card called Strike, which even the simple bot uses."""
    return attack(hit, *lines, BASIC)


def matchup(drawing, *, bot="simple", label="", fixed=False, **details):
    """With `fixed`, the dice show what `tests.staging` says."""
    encounter = encounter_of(drawing, **details)
    encounter = encounter if fixed else replace(encounter, dice={})
    return Matchup(encounter, dict.fromkeys(sides_of(encounter), bot), label)


def series_of(*matchups, fights, seed=1, until=None, workers=1, rounds=100):
    plan = Plan(matchups, seed, rounds)
    *_, series = play_series(plan, partial(on_this_machine, workers), fights, until)
    return plan, series


def odds_of(matchup, fights=1, **how):
    plan, (totals,) = series_of(matchup, fights=fights, **how)
    return report_of(plan, totals)


def record(report, name):
    return next(creature for creature in report.creatures if creature.name == name)


def power(report, who, name):
    return next(power for power in record(report, who).powers if power.name == name)
