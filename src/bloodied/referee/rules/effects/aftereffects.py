"""What follows when an effect runs out, or a saving throw against it fails."""

from bloodied.model import effects as e
from bloodied.referee.decisions import Resolution
from bloodied.referee.rules.effects import lasting
from bloodied.referee.rules.powers import tree
from bloodied.referee.state.combatant import Lasting
from bloodied.referee.state.fight import Fight


def follow_with(fight: Fight, effect: Lasting, effects: e.Effects) -> Resolution[None]:
    if effects and effect.power and (effect.bearer is None or effect.bearer.present):
        target = effect.bearer if effect.bearer is not effect.source else effect.target
        yield from tree.unprompted(
            fight, effect.source, effect.power, effects, target or effect.bearer, None, effect
        )


def time_out(fight: Fight, due: list[Lasting]) -> Resolution[None]:
    """End the effects whose time has come, each followed by its aftereffect."""
    for effect in due:
        if effect in fight.effects:
            lasting.end(fight, effect)
            if effect.imposed and effect.imposed.aftereffect:
                yield from follow_with(fight, effect, effect.imposed.aftereffect)


def follow_a_grab(fight: Fight, grab: Lasting) -> Resolution[None]:
    """A grab can end in the middle of anything, so what follows waits until the action is over."""
    assert grab.imposed
    yield from follow_with(fight, grab, grab.imposed.aftereffect)
