"""What holds only while a test does: the states of auras and zones, and "so long as" effects.

They are reviewed after each effect, step and wound. With no map, what nobody has said stays as it
was, and a creature is asked about when its turn starts, when it has moved and when it is attacked.
"""

from functools import partial

from bloodied.grid.board import MAX_SIDE
from bloodied.grid.spaces import distance
from bloodied.model.bans import name_of
from bloodied.model.criteria import Inside
from bloodied.model.states import Radiate, State
from bloodied.referee.decisions import Resolution
from bloodied.referee.queries import criteria
from bloodied.referee.rules.effects import lasting
from bloodied.referee.rules.questions import settled
from bloodied.referee.state.combatant import Combatant, Lasting, is_put_on, puts_on
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Scope


def review(fight: Fight) -> None:
    for effect in list(fight.conditional):
        source = effect.radiated_by
        if source is not None:
            if source not in fight.conditional:
                lasting.end(fight, effect)
            continue
        fight.doubts.clear()
        if not (_goes_on(fight, effect) or fight.doubts):
            lasting.end(fight, effect)
        for state in effect.states:
            if isinstance(state, Radiate) and puts_on(state):
                middle, radius = (effect.bearer or effect.source).space, _radius(effect, state)
                for who in fight.order:
                    is_near = who is effect.source or distance(middle, who.space) <= radius
                    if is_near or any(x.radiated_by is effect for x in who.effects):
                        _radiate(fight, effect, state, who)
    fight.doubts.clear()


def ask_about(fight: Fight, who: Combatant) -> Resolution[None]:
    """Review, once all is known that bears on one creature."""
    for effect in list(fight.conditional):
        if who in (effect.bearer, effect.source):
            yield from settled(fight, who, partial(_goes_on, fight, effect))
        for state in effect.states:
            if isinstance(state, Radiate) and puts_on(state):
                yield from settled(fight, who, partial(_reaches, fight, effect, state, who))
    review(fight)


def _goes_on(fight: Fight, effect: Lasting) -> bool:
    if effect.so_long_as is None:
        return True
    scope = Scope(effect.source, effect.target, None, effect)
    scope.candidate = effect.bearer
    return criteria.holds(fight, effect.so_long_as, scope)


def _radius(effect: Lasting, state: Radiate) -> int:
    """How near its bearer others must be, so that most are ruled out at a glance."""
    squares = effect.aura()
    is_bound = any(isinstance(x, Inside) and x.who == "candidate" for x in state.creatures.tests)
    return squares if squares is not None and is_bound and effect.bearer else MAX_SIDE


def _reaches(fight: Fight, effect: Lasting, state: Radiate, who: Combatant) -> bool:
    is_there = who.present and any(other is effect for other in fight.conditional)
    return is_there and criteria.radiates_to(fight, effect, state, who)


def _radiate(fight: Fight, effect: Lasting, state: Radiate, who: Combatant) -> None:
    fight.doubts.clear()
    reaches = _reaches(fight, effect, state, who)
    if fight.doubts:
        return
    given = next((x for x in who.effects if x.radiated_by is effect and _is_from(x, state)), None)
    if given and not reaches:
        lasting.end(fight, given)
    elif (
        reaches and not given and (states := tuple(s for s in state.states if _takes_hold(s, who)))
    ):
        made = Lasting(effect.name, effect.source, who, states, power=effect.power)
        made.radiated_by, made.target = effect, effect.target
        lasting.begin(fight, made)


def _is_from(effect: Lasting, state: Radiate) -> bool:
    return effect.states[0] in state.states  # in a resumed fight, it is an equal and not the same


def _takes_hold(state: State, who: Combatant) -> bool:
    return is_put_on(state) and name_of(state) not in who.immune
