"""Asking the referee what could be done, without doing it."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy

from bloodied.grid.board import Square, each
from bloodied.grid.spaces import distance
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.referee.answers import Go, Use
from bloodied.referee.decisions import Decision
from bloodied.referee.preview import prospects
from bloodied.referee.queries.legality import Chance, Offer, first_fitting, ways_meant
from bloodied.referee.queries.routes import Route
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight


def power_names(who: Combatant) -> list[str]:
    """Its own powers first, and then the ruleset's actions."""
    return list(dict.fromkeys(way.name for way in who.repertoire.ways))


def uses(decision: Decision, who: Combatant, power: str) -> Iterator[Use]:
    """The uses of a power that the waiting decision would accept."""
    ways = who.repertoire.named(power)
    if isinstance(decision, Turn):
        for way in ways:
            yield from decision.uses(who, way)
    elif isinstance(decision, Offer) and decision.who is who:
        yield from (use for use in decision.uses() if any(use.power == way.name for way in ways))


def usable(decision: Decision, who: Combatant, power: str) -> bool:
    return any(uses(decision, who, power))


def objection(fight: Fight, who: Combatant, power: Power) -> str:
    """Why a power cannot be used as an action now; empty if it can."""
    return prospects.objection(fight, who, who.repertoire.named(power.name) or [power])


def caught(fight: Fight, use: Use) -> list[Combatant]:
    """Whom an area would catch, if it were used now as an action."""
    who = fight[use.who]
    with suppress(Refused):
        return first_fitting(fight, who, [Chance(way) for way in ways_meant(who, use)], use).targets
    return []


def first_route(fight: Fight, use: Use) -> Route | None:
    """The movement with which an action would begin, found by trying it on a copy of the fight."""
    copy = deepcopy(fight, {id(fight.events): []})
    with suppress(Refused):
        decision = next(Turn(copy).accept(use), None)
        if isinstance(decision, Route) and decision.mover == use.who:
            return decision
    return None


def provoked(route: Route, way: Go) -> list[str]:
    return [enemy.name for enemy in route.provoked(route.accept(way))]


def toward(fight: Fight, route: Route, other: Combatant) -> Go:
    """As far along a shortest way to a creature as the route allows."""
    layout, ends = fight.map, route.ends()
    beside = layout.near(other.space, 1, route.start.width)
    if beside >> route.start.square & 1 and not route.required:
        raise Refused("movement", f"{route.mover} is already next to {other.name}.")
    barred, taken = route.obstacles()
    goal, barred = beside & ~taken, barred | route.perils
    reach = route.steps.spread(
        route.start.square, layout.board.width * layout.board.height, barred, goal
    )
    nearest = reach.nearest(goal)

    def gap(square: Square) -> int:
        return distance(layout.space(square, route.start.width), other.space)

    way = reach.path(next(iter(reach.straightest_first(nearest)))) if nearest else []
    stops = [square for square in reversed(way) if ends >> square & 1]
    return Go(to=next(iter(stops or sorted(each(ends), key=gap)), None))
