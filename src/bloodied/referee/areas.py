"""What a power leaves on the map: zones and conjurations."""

from bloodied.grid.board import each
from bloodied.grid.spaces import NOWHERE, Space
from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.referee import aiming, imposing, lasting, modifiers, routes
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.fight import Fight
from bloodied.referee.registry import runs
from bloodied.referee.scope import Act


@runs(e.Zone)
def _zone(fight: Fight, act: Act, node: e.Zone) -> None:
    zone = imposing.timed(fight, act, None, node.states, node.until)
    zone.difficult, zone.target = node.difficult, None
    if fight.layout is not None:
        layout, reaches = fight.layout, fight.positions.line_of_effect
        squares = each(act.area & layout.open)
        zone.area = sum(1 << s for s in squares if reaches(act.origin, layout.space(s)))
    lasting.begin(fight, zone)
    fight.note(act.user, "zone", act.power.name)


def _spot(fight: Fight, act: Act, name: str, at: int | None) -> Space:
    if fight.layout is None:
        return NOWHERE
    spot = aiming.spot_in_range(fight, act, at)
    own = sum(
        x.space.squares for x in fight.effects if (x.source, x.conjuration) == (act.user, name)
    )
    if spot.squares & routes.occupied(fight) & ~own:
        raise Refused("conjurations", f"A {name} needs an unoccupied square.")
    return spot


def _check_conjure(fight: Fight, act: Act, node: e.Conjure) -> None:
    _spot(fight, act, node.name, act.use.at)


def _free_spots(fight: Fight, act: Act, name: str) -> dict[str, Space]:
    spots = {}
    for square in each(fight.map.near(act.user.space, max(aiming.ranges(act)[1], 1))):
        try:
            spots[fight.map.board.name(square)] = _spot(fight, act, name, square)
        except Refused:
            continue
    return spots


@runs(e.Conjure, _check_conjure)
def _conjure(fight: Fight, act: Act, node: e.Conjure) -> Resolution[None]:
    try:
        spot = _spot(fight, act, node.name, act.use.at)
    except Refused:  # no square was named, or something has happened to it
        spots = _free_spots(fight, act, node.name)
        if not spots:
            return
        question = f"Where does the {node.name} appear?"
        (name,) = yield Pick(act.user, "square", question, list(spots), use=act.root)
        spot = spots[name]
    lasting.expire(fight, lambda x: x.source is act.user and x.conjuration == node.name)
    made = imposing.timed(fight, act, None, (), node.until)
    made.conjuration, made.space = node.name, spot
    lasting.begin(fight, made)
    _tell_place(fight, act, node.name, spot)


def _tell_place(fight: Fight, act: Act, name: str, spot: Space) -> None:
    where = f" at {fight.layout.board.name(spot.square)}" if fight.layout else " on the mat"
    fight.note(act.user, "conjured", f"{name} is{where}")


def _check_move_conjuration(fight: Fight, act: Act, node: e.MoveConjuration) -> None:
    if not any(x.source is act.user and x.conjuration == node.name for x in fight.effects):
        raise Refused("conjurations", f"{act.user.name} has no {node.name} to move.")


@runs(e.MoveConjuration, _check_move_conjuration)
def _move_conjuration(fight: Fight, act: Act, node: e.MoveConjuration) -> Resolution[None]:
    user = act.user
    squares = modifiers.constant(node.squares, user, user, modifiers.speed(fight, user))
    for made in [x for x in fight.effects if x.source is user and x.conjuration == node.name]:
        if fight.layout is not None:
            path = yield routes.for_conjuration(fight, act, made, squares)
            made.space = fight.map.space(path[-1]) if path else made.space
        _tell_place(fight, act, node.name, made.space)
