"""States that hold only while a test does, and the states of a zone."""

from dataclasses import replace

from bloodied.cards.meaning.roles import OUTCOMES, all_of, has, only, roles_in
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model import states as s
from bloodied.model.node import walk
from bloodied.model.words import DEFENSES, SKILLS, Role

States = tuple[s.State, ...]
OPPOSED = frozenset(("attack", "damage", "extra damage", "incoming", "damage taken", *DEFENSES))


def fits(test: c.Test | None, rolls: tuple[str, ...]) -> bool:
    """Whether a roll of these numbers has what a test asks about."""
    if has(test, c.SavingAgainst):
        return rolls == ("save",)
    if has(test, c.AttackIs, c.Includes):
        return OPPOSED.issuperset(rolls)
    return "opponent" not in roles_in(test) or OPPOSED.union(
        SKILLS, ["check", "escape"]
    ).issuperset(rolls)


def is_of_a_roll(test: c.Test) -> bool:
    return not fits(test, ("speed",))


def conditional(test: c.Test, states: States, bearer: Role = "user") -> States:
    if has(test, *OUTCOMES):
        raise Unclear
    return tuple(_only_while(test, state, bearer) for state in states)


def _only_while(test: c.Test, state: s.State, bearer: Role) -> s.State:
    if isinstance(test, c.Has) and _is_of(test.condition, state):
        return state
    if isinstance(state, s.Modifier) and fits(test, state.rolls):
        return replace(state, when=all_of(test, state.when))
    if isinstance(state, s.Radiate) and is_of_a_roll(test):
        return replace(state, states=conditional(test, state.states))
    if is_of_a_roll(test):
        raise Unclear
    match state:
        case s.Regeneration():
            return replace(state, when=all_of(test, state.when))
        case s.React():
            return replace(state, on=tuple(replace(x, tests=(*x.tests, test)) for x in state.on))
        case s.Radiate(some) | s.Terrain("difficult", some):
            some = some or c.Creatures(or_user=True)
            return replace(state, creatures=replace(some, tests=(*some.tests, test)))
        case s.Condition() | s.Forbid() | s.Token():
            return s.Radiate(replace(only(bearer), tests=(test,)), (state,))
        case s.Grants(power):
            return s.Grants(replace(power, requirements=(*power.requirements, test)))
    raise Unclear


def _is_of(condition: str, state: s.State) -> bool:
    """What changes a condition must be in force as that begins."""
    match state:
        case s.Modifier((name,)) | s.Forbid((c.Trigger(details=(name,)),)):
            return name.startswith(f"{condition} ") or name.endswith(f" while {condition}")
    return False


def of_a_zone(old: States, new: States) -> States:
    """A zone's states, with its ground first. A wall that creatures can be in is not solid."""
    nodes = list(walk(new))
    insides = sum(isinstance(x, c.Inside) for x in nodes)
    outsides = sum(isinstance(x, c.Not) and isinstance(x.test, c.Inside) for x in nodes)
    is_entered = any(getattr(x, "moment", "").endswith(" area") for x in nodes)
    if is_entered or insides > outsides or has(new, s.Terrain):
        old = tuple(state for state in old if state != s.BLOCKING)
    states = dict.fromkeys((*old, *map(_with_its_maker, new)))
    return tuple(sorted(states, key=lambda state: state not in (s.DIFFICULT, s.BLOCKING)))


def _with_its_maker(state: s.State) -> s.State:
    """A zone's "any creature" takes in its maker, though an aura's does not."""

    def anyone(some: c.Creatures) -> c.Creatures:
        is_open = all(has(test, c.Inside, c.Within) for test in some.tests)
        return (
            replace(some, or_user=True)
            if is_open and some.side == "any" and not some.only
            else some
        )

    if isinstance(state, s.React):
        return replace(
            state, on=tuple(replace(x, actor=x.actor and anyone(x.actor)) for x in state.on)
        )
    if isinstance(state, s.Radiate):
        return replace(state, creatures=anyone(state.creatures))
    return state
