"""Opening and closing doors."""

from contextlib import suppress

from bloodied.grid.board import Square
from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.referee.queries import knowledge, occupancy
from bloodied.referee.rules import passages
from bloodied.referee.rules.registry import runs
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act


def _door(fight: Fight, act: Act, node: e.Deed) -> Square | None:
    beside, name = fight.positions.doors_beside(act.user.space), act.user.name
    if beside is None:
        return None
    doors = [door for door in beside if act.use.at in (None, door)]
    if len(doors) != 1:
        raise Refused("doors", f"{act.power.name} needs the square of one door next to {name}.")
    lurking = knowledge.unknown_to(fight, act, act.user)
    if not fight.map.closed >> doors[0] & 1 and _in_doorway(fight, doors[0], lurking):
        raise Refused("doors", "The door cannot close on someone in the doorway.")
    return doors[0]


def _in_doorway(fight: Fight, door: Square, ignored: list[object]) -> bool:
    """Whether anyone is in a door's square or, if it lies on an edge, on both sides of that."""
    board = fight.map.board
    if not (board.east_doors | board.south_doors) >> door & 1:
        return bool(occupancy.occupied(fight, None, ignored) >> door & 1)
    across = 1 << door | 1 << door + (1 if board.east_doors >> door & 1 else board.stride)
    there = [who for who in fight.order if who.present and who not in ignored]
    return any(not across & ~who.space.squares for who in there)


@runs("door", _door)
def _open_or_close(fight: Fight, act: Act, node: e.Deed) -> None:
    with suppress(Refused):
        door = _door(fight, act, node)
        if door is None:
            return
        if not fight.map.closed >> door & 1 and _in_doorway(fight, door, []):
            fight.note_obstacle(act.user)
        else:
            _swing(fight, act, door)


def _swing(fight: Fight, act: Act, door: Square) -> None:
    fight.reshape(fight.map.toggled(door))
    shut = fight.map.closed >> door & 1
    fight.note(act.user, "closed" if shut else "opened", fight.map.board.name(door), 1 << door)


@runs(e.Door)
def _work_door(fight: Fight, act: Act, node: e.Door) -> None:
    """The door of a map that this fight is not on is the GM's."""
    door = fight.positions.named(node.square)
    if door is None or not fight.map.board.doors >> door & 1:
        text = f"The door at {node.square} {node.does}."
        passages.leave_to_gm(act, text)
        return
    shut = fight.map.closed >> door & 1
    if node.does == ("closes" if shut else "opens"):
        state = "closed" if shut else "open"
        fight.note(act.user, "cannot", f"The door at {node.square} is {state} already.")
    elif not shut and _in_doorway(fight, door, []):
        fight.note(act.user, "cannot", f"The door at {node.square} cannot close on someone.")
    else:
        _swing(fight, act, door)
