"""Skill checks that foil a trap. Its successes and failures are counters on the trap."""

from bloodied.grid.board import each
from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.model.states import Token
from bloodied.referee.answers import Use
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.queries import budget, things
from bloodied.referee.rules import rolls
from bloodied.referee.rules.combat import hit_points
from bloodied.referee.rules.effects import durations, lasting
from bloodied.referee.rules.powers import tree
from bloodied.referee.rules.registry import runs
from bloodied.referee.rules.scenery import traps
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act


def _check_foil(fight: Fight, act: Act, node: e.Foil) -> None:
    trap, name = budget.keeper(fight, act.user, act.power), act.power.name
    if node.failures and trap.counters.get(f"{name} failure", 0) >= node.failures:
        raise Refused("countermeasures", f"{name} has failed too often to work on {trap.name}.")


@runs(e.Foil, _check_foil)
def _foil(fight: Fight, act: Act, node: e.Foil) -> Resolution[None]:
    trap, name = budget.keeper(fight, act.user, act.power), act.power.name
    total = yield from rolls.check(fight, act.user, node.skill, node.dc, "DC", 0, trap)
    if total >= node.dc and _is_last(fight, trap, f"{name} success", node.successes):
        if node.does == "disables":
            hit_points.disable(fight, trap)
        elif node.does == "delays":
            trap.counters[things.DELAYED] = 1
        elif node.does == "disables a square":
            yield from _disable_a_square(fight, act, trap)
        elif node.does:
            token = things.evading(trap) if node.does == "evades" else things.holding_back(trap)
            lasting.begin(fight, durations.timed(fight, act, act.user, (Token(token),), node.until))
        yield from tree.run(fight, act, node.success)
    elif total <= node.dc - node.margin and _is_last(fight, trap, f"{name} failure", node.failures):
        yield from tree.run(fight, act, node.failure)
        if node.springs and act.user.present and trap.in_force:
            use = Use(trap.name, node.springs, (act.user.name,), overruled=True)
            sprung = traps.by_hand(fight, trap, use)
            if things.is_ready(fight, trap, sprung.power):
                yield from traps.set_off(fight, sprung)


def _disable_a_square(fight: Fight, act: Act, trap: Combatant) -> Resolution[None]:
    """With its last square, the trap is disabled."""
    user, live = act.user, things.live_squares(trap)
    squares = {fight.map.board.name(x): x for x in each(live & fight.map.near(user.space, 1))}
    names = list(squares)
    if len(names) > 1:
        question = f"Which square of {trap.name} does {user.name} disable?"
        names = yield Pick(user, "branch", question, names, use=act.root)
    for name in names:
        trap.counters[things.dead_square(squares[name])] = 1
        fight.note(trap, "disabled", f"disabled at {name}")
    if not things.live_squares(trap):
        hit_points.disable(fight, trap)


def _is_last(fight: Fight, trap: Combatant, result: str, needed: int) -> bool:
    count = trap.counters[result] = trap.counters.get(result, 0) + 1
    if needed > 1:
        fight.note(trap, "tallied", f"{result} {count} of {needed}")
    return count >= needed
