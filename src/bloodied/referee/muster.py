"""Putting creatures into an encounter that was written without them."""

from dataclasses import replace
from typing import Final

from bloodied.grid.board import Board, Square, Squares, each, without
from bloodied.grid.layout import layout_of
from bloodied.grid.paths import touching
from bloodied.grid.spaces import distance
from bloodied.model.encounter import Encounter, Entrant
from bloodied.model.errors import BadInput
from bloodied.model.words import WIDTHS, folded
from bloodied.referee.rules.rounds.roster import MAX_COMBATANTS

_USUAL_SIDE: Final = "heroes"
_OPENING_DISTANCE: Final = 8  # squares between the sides, where no hero marks a place


def with_party(encounter: Encounter, party: list[Entrant]) -> Encounter:
    """The encounter with this party in place of its own heroes, and without its script.

    Each takes the place of its namesake or else of another hero. Any more stand as near as they
    can. A hero's companion goes when the hero does.
    """
    names = {folded(member.creature.name): member.creature.name for member in party}
    side = _side_of_heroes(encounter, names)
    places = {
        _key(x): x
        for x in encounter.entrants
        if x.side == side and not x.owner and (x.creature.kind == "hero" or _key(x) in names)
    }
    others = _others(encounter, places, names)
    if len(others) + len(party) > MAX_COMBATANTS:
        raise BadInput(f"with the party, this fight has over {MAX_COMBATANTS} combatants.")
    spare = [place for key, place in places.items() if key not in names]
    ambushed = bool(places) and all("surprised" in x.conditions for x in places.values())
    members: list[Entrant] = []
    for member in party:
        place = places.get(_key(member)) or (spare.pop(0) if spare else None)
        members.append(_in_place(replace(member, side=side), place, ambushed))
    if encounter.board is not None:
        anchor = next((x.at for x in places.values()), None)
        members = _on_squares(encounter.board, members, others, anchor)
    entrants = (*members, *others)
    present = {entrant.creature.name for entrant in entrants}
    dice = {name: rolls for name, rolls in encounter.dice.items() if name in present}
    return replace(encounter, entrants=entrants, dice=dice, script=())


def _key(entrant: Entrant) -> str:
    return folded(entrant.creature.name)


def _side_of_heroes(encounter: Encounter, names: dict[str, str]) -> str:
    sides = [x.side for x in encounter.entrants if x.creature.kind == "hero"]
    sides += [x.side for x in encounter.entrants if folded(x.side) in (_USUAL_SIDE, "party")]
    return (sides or [x.side for x in encounter.entrants if _key(x) in names] or [_USUAL_SIDE])[0]


def _others(
    encounter: Encounter, places: dict[str, Entrant], names: dict[str, str]
) -> list[Entrant]:
    """Those who stay. One that has the name of a member of the party is given a number."""
    stay = [x for x in encounter.entrants if _key(x) not in places]
    taken = {*names, *[_key(x) for x in stay], *[folded(x.name) for x in encounter.things]}
    known = {key: names[key] for key in places if key in names}
    for entrant in stay:
        name = entrant.creature.name
        known[_key(entrant)] = free_name(name, taken) if _key(entrant) in names else name
    return [
        replace(x, creature=replace(x.creature, name=known[_key(x)]), owner=owner)
        for x, owner in [(x, known.get(folded(x.owner or ""))) for x in stay]
        if owner or not x.owner
    ]


def free_name(name: str, taken: set[str]) -> str:
    """The first of "Name 2", "Name 3" and so on that is not among the folded names. It is added."""
    stem = name.rstrip("0123456789").rstrip() or name
    number = 2
    while folded(f"{stem} {number}") in taken:
        number += 1
    taken.add(folded(f"{stem} {number}"))
    return f"{stem} {number}"


def _in_place(member: Entrant, place: Entrant | None, ambushed: bool) -> Entrant:
    if place is None:
        return replace(member, at=None, conditions=("surprised",) if ambushed else ())
    return replace(
        member,
        at=place.at,
        initiative=place.initiative if _key(place) == _key(member) else None,
        conditions=tuple([name for name in place.conditions if name != "dying"]),
        hidden=place.hidden,
        arrives=place.arrives if _key(place) == _key(member) else 0,
    )


def _on_squares(
    board: Board, members: list[Entrant], others: list[Entrant], anchor: Square | None
) -> list[Entrant]:
    """Those with a square keep it if they fit there, before the rest look for one."""
    taken, placed = squares_of(board, others), list(members)
    waiting: list[int] = []
    for index, member in enumerate(members):
        width = WIDTHS[member.creature.size]
        if member.at is not None and _room(board, width, taken) >> member.at & 1:
            taken |= board.space(member.at, width)
        else:
            waiting.append(index)
    if anchor is None:
        anchor = _entrance(board, others, members[0].side if members else _USUAL_SIDE)
    for index in waiting:
        at = members[index].at
        placed[index] = near(board, members[index], anchor if at is None else at, taken)
        taken |= squares_of(board, [placed[index]])
    return placed


def squares_of(board: Board, entrants: list[Entrant]) -> Squares:
    squares = 0
    for entrant in entrants:
        if entrant.at is not None:
            squares |= board.space(entrant.at, WIDTHS[entrant.creature.size])
    return squares


def _room(board: Board, width: int, taken: Squares) -> Squares:
    fits = layout_of(board, board.closed).steps(width, 0).fits
    return without(fits, touching(taken, width, board.stride))


def near(board: Board, entrant: Entrant, square: Square, taken: Squares) -> Entrant:
    """The entrant in the safe free space that is the shortest walk from a square."""
    layout, width = layout_of(board, board.closed), WIDTHS[entrant.creature.size]
    free = _room(board, width, taken | layout.dangerous)
    if not free:
        raise BadInput(f"the map has no room for {entrant.creature.name}.")
    reach = layout.steps(1, 0).spread(square, board.width * board.height, 0, free)
    nearest = reach.nearest(free) or free
    origin = layout.space(square)
    _, at = min([(distance(origin, layout.space(x)), x) for x in each(nearest)])
    return replace(entrant, at=at)


def _entrance(board: Board, others: list[Entrant], side: str) -> Square:
    """Beside an ally, or else a square from which the nearest enemy is a fair walk away."""
    for entrant in others:
        if entrant.side == side and entrant.at is not None:
            return entrant.at
    layout = layout_of(board, board.closed)
    walks: dict[Square, int] = {}
    for start in [entrant.at for entrant in others if entrant.at is not None]:
        reach = layout.steps(1, 0).spread(start, board.width * board.height, 0)
        for steps, layer in enumerate(reach.layers):
            for square in each(without(layer, layout.dangerous)):
                walks[square] = min(steps, walks.get(square, steps))
    ranked = [(abs(steps - _OPENING_DISTANCE), square) for square, steps in walks.items()]
    return min(ranked)[1] if ranked else 0
