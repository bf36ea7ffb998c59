"""Sustaining a power by making its attack again."""

from bloodied.grid.board import each
from bloodied.model import effects as e
from bloodied.referee import aiming, tree, using
from bloodied.referee.decisions import Resolution
from bloodied.referee.fight import Fight
from bloodied.referee.registry import runs
from bloodied.referee.scope import Act


@runs(e.Repeat)
def _repeat(fight: Fight, act: Act, node: e.Repeat) -> Resolution[None]:
    """It is an attack like the first, though it leaves nothing new to be sustained."""
    act.singled = act.unstoppable = False
    targets = act.power.targets
    if node.same_area and fight.layout and act.area and targets and not targets.count:
        squares = each(act.area)
        act.origin = fight.layout.space(squares[len(squares) // 2])
        act.targets = aiming.caught(fight, act, targets)
        act.target = act.targets[0] if act.targets else None
        yield from using.let_fly(fight, act)
    else:
        yield from tree.run(fight, act, (e.Aim(),))
    yield from tree.run(fight, act, node.effects)
