"""Choosing the square where something is set down: a summons, a conjuration, a rider."""

from bloodied.grid.board import Squares
from bloodied.grid.spaces import NOWHERE, Space, distance
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act


def choose(
    fight: Fight, act: Act, question: str, spots: list[Space], taken: Squares
) -> Resolution[Space | None]:
    """One of the spots that seem free to the user, or the nearest that is, if that one is taken."""
    if not spots or spots[0] is NOWHERE:
        return spots[0] if spots else None
    names = {fight.map.board.name(spot.square): spot for spot in spots}
    name = "" if act.use.at is None else fight.map.board.name(act.use.at)
    if name not in names:
        (name,) = yield Pick(act.user, "square", question, list(names), use=act.root)
    chosen = names[name]
    if not chosen.squares & taken:
        return chosen
    fight.note_obstacle(act.user)
    free = [spot for spot in spots if not spot.squares & taken]
    return min(free, key=lambda spot: distance(chosen, spot)) if free else None
