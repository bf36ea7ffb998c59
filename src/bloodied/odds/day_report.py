"""What many days add up to: how far the party gets, and where it runs dry."""

from dataclasses import dataclass

from bloodied.narration.phrases import listed
from bloodied.odds import intervals
from bloodied.odds.day import DayCounts, dailies_left
from bloodied.odds.omissions import omissions
from bloodied.odds.plan import Plan
from bloodied.odds.report import Rate
from bloodied.odds.tables import Table, amount
from bloodied.odds.wording import percent
from bloodied.referee import rests

_USUALLY = 0.5


@dataclass(frozen=True)
class Left:
    """A hero's, on average. The dead count as having nothing."""

    name: str
    hp: float
    surges: float
    dailies: float
    action_points: float
    dry: float = 0  # how often it is alive with no surge left
    dead: float = 0


@dataclass(frozen=True)
class Leg:
    """One fight. Up to `rounds`, the means are of the days that reach it; then of its wins."""

    encounter: str
    fought: int
    wins: int
    through: Rate  # of all days: the party wins this fight and every one before it
    win: float
    drop: float
    death: float
    rounds: float
    dry: float  # after the rest, some hero has no surge left
    no_dailies: float
    heroes: list[Left]  # after the rest


@dataclass(frozen=True)
class DayReport:
    days: int
    seed: int
    at_first: list[Left]
    fights: list[Leg]
    runs_dry_after: int | None  # the first fight, from 1, that usually leaves a hero no surge
    out_of_dailies_after: int | None
    unautomated: list[str]


def day_report(plan: Plan, counts: DayCounts) -> DayReport:
    first, at_first = plan.matchups[0], []
    for entrant in first.party:
        hero, left = entrant.creature, rests.brought_in(entrant)
        dailies = dailies_left(hero, left, first.encounter.rules)
        at_first.append(Left(hero.name, left.hp, left.surges, dailies, left.action_points))
    legs = [_leg(plan, place, counts) for place in range(len(plan.matchups))]
    has_dailies = any(hero.dailies for hero in at_first)
    passages = (x.text for matchup in plan.matchups for x in omissions(matchup.encounter, {}))
    return DayReport(
        legs[0].fought,
        plan.seed,
        at_first,
        legs,
        _first([leg.dry for leg in legs]),
        _first([leg.no_dailies for leg in legs]) if has_dailies else None,
        list(dict.fromkeys(passages)),
    )


def _first(shares: list[float]) -> int | None:
    return next((number for number, share in enumerate(shares, 1) if share >= _USUALLY), None)


def _leg(plan: Plan, place: int, counts: DayCounts) -> Leg:
    fought, wins = counts["fought", str(place), ""], counts["won", str(place), ""]

    def mean(what: str, over: int, name: str = "") -> float:
        return counts[what, str(place), name] / over if over else 0.0

    def left(name: str) -> Left:
        counted = "hp", "surges", "dailies", "action points", "dry"
        hp, surges, dailies, points, dry = (mean(what, wins, name) for what in counted)
        dead = (wins - counts["alive", str(place), name]) / wins
        return Left(name, hp, surges, dailies, points, dry, dead)

    return Leg(
        plan.matchups[place].encounter.name,
        fought,
        wins,
        Rate(*intervals.rate(wins, counts["fought", "0", ""])),
        win=mean("won", fought),
        drop=mean("drop", fought),
        death=mean("death", fought),
        rounds=mean("rounds", fought),
        dry=mean("dry", wins),
        no_dailies=mean("no dailies", wins),
        heroes=[left(x.creature.name) for x in plan.matchups[0].party] if wins else [],
    )


def verdict(report: DayReport) -> list[str]:
    whole = report.fights[-1].through
    span = f"{percent(whole.low, 1)} to {percent(whole.high, 1)}"
    said = [f"The party wins every fight on {percent(whole.rate)} of days (95% sure: {span})."]
    number, hardest = max(enumerate(report.fights, 1), key=lambda x: x[1].fought - x[1].wins)
    if hardest.fought > hardest.wins:
        said.append(f"A day that ends early most often ends in fight {number}.")
    said.append(_surges(report))
    if report.out_of_dailies_after:
        said.append(f"The daily powers are usually gone after fight {report.out_of_dailies_after}.")
    return said


def _surges(report: DayReport) -> str:
    if not any(hero.surges for hero in report.at_first):
        return "No hero has a healing surge, so the rests heal nothing."
    if not report.fights[0].wins:
        return "The party never comes to a rest."
    driest = max(range(len(report.fights)), key=lambda place: report.fights[place].dry) + 1
    number = report.runs_dry_after or driest
    leg = report.fights[number - 1]
    if not leg.dry:
        return "The party never runs dry: every hero who lives has a surge left."
    most = max(hero.dry for hero in leg.heroes)
    who = listed(hero.name for hero in leg.heroes if hero.dry == most)
    opening = "runs dry" if report.runs_dry_after else "is nearest to dry"
    return (
        f"The party {opening} after fight {number}: a hero has no surge left on"
        f" {percent(leg.dry)} of the days that get that far, most often {who}."
    )


def tables(report: DayReport) -> list[Table]:
    names = [f"{number}. {leg.encounter}" for number, leg in enumerate(report.fights, 1)]
    fights = [
        (
            name,
            percent(leg.fought / report.days),
            *_shares(leg.fought, leg.win, leg.drop, leg.death),
        )
        for name, leg in zip(names, report.fights, strict=True)
    ]
    moments = [("At first", report.at_first)]
    moments += [(f"After {n}", leg.heroes) for n, leg in enumerate(report.fights, 1) if leg.wins]
    party = [
        (moment, *(amount(sum(column)) for column in zip(*map(_stock, heroes), strict=True)))
        for moment, heroes in moments
    ]
    surges = [
        (hero.name, *(amount(heroes[place].surges) for _, heroes in moments))
        for place, hero in enumerate(report.at_first)
    ]
    return [
        Table("Fight", ("", "Reached", "Won", "A hero drops", "A hero dies"), fights),
        Table("The party, rested", ("", "HP", "Surges", "Dailies", "AP"), party),
        Table("Surges left", ("", *(moment for moment, _ in moments)), surges),
    ]


def _shares(fought: int, *shares: float) -> list[str]:
    return [percent(share) if fought else "" for share in shares]


def _stock(hero: Left) -> tuple[float, ...]:
    return hero.hp, hero.surges, hero.dailies, hero.action_points
