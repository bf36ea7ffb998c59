"""The things that a use of a power might name: targets, a square, an item, another power."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, combinations_with_replacement
from typing import Final

from bloodied.grid.board import MAX_SIDE, each
from bloodied.grid.spaces import distance
from bloodied.model import effects as e
from bloodied.referee.answers import Use
from bloodied.referee.queries import targeting
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act

_ITEM_DEEDS: Final = ("drink", "drop item", "pick up", "retrieve", "retrieve or stow")


def needs_naming(effect: e.Effect) -> bool:
    if isinstance(effect, e.Deed):
        return effect.kind in _ITEM_DEEDS or effect.kind in ("door", "detect", "ready")
    if isinstance(effect, e.Recharge):
        return effect == e.Recharge()
    return e.creates(effect, "square")


def variations(fight: Fight, act: Act, opening: e.Effects, aimed: bool) -> Iterator[Use]:
    """Every use that might be legal. It is for `legality.prepare` to say which are."""
    effect = next((effect for effect in opening if needs_naming(effect)), None)
    for at in fight.positions.area_choices(act) if aimed else [None]:
        for targets in target_choices(fight, act) if aimed else [()]:
            use = Use(act.user.name, act.power.name, targets, at, act.power.option)
            if effect is None:
                yield use
            else:
                yield from _namings(fight, act, use, effect)


def _namings(fight: Fight, act: Act, use: Use, effect: e.Effect) -> Iterator[Use]:
    user, positions = act.user, fight.positions
    kind = effect.kind if isinstance(effect, e.Deed) else None
    if kind in _ITEM_DEEDS:
        items = user.holding + user.carrying + [i for pile in fight.floor.values() for i in pile]
        yield from (replace(use, item=name) for name in dict.fromkeys(i.name for i in items))
    elif kind == "detect" and not use.targets:
        yield use
        yield from (replace(use, targets=(other.name,)) for other in fight.order)
    elif kind == "ready":
        # Any words can be the trigger. With these, the GM says when it has come.
        names = dict.fromkeys(way.name for way in user.repertoire.ways)
        yield from (replace(use, subject=name, trigger="the GM's word") for name in names)
    elif isinstance(effect, e.Recharge):
        yield from (replace(use, subject=name) for name in user.spent)
    elif kind == "door" and positions.doors():
        yield from (replace(use, at=door) for door in each(positions.doors()))
    elif e.creates(effect, "square") and use.at is None:
        near = each(positions.around(user.space, max(act.ranges()[1], act.power.range.size, 1)))
        for square in near:
            yield Use(use.who, use.power, use.targets, square, use.option)
        if not near:
            yield use
    else:
        yield use


def target_choices(fight: Fight, act: Act) -> Iterator[tuple[str, ...]]:
    """Every list of names that might be legal."""
    power = act.power
    creatures = power.targets
    if act.plan.charges:
        yield from [(who.name,) for who in _within(fight, act, MAX_SIDE)]
    elif (
        creatures is None
        or creatures.pick == "random"
        or not fight.positions.needs_names(creatures)
    ):
        yield ()
    elif power.second_target:
        everyone, near = _within(fight, act, MAX_SIDE), _within(fight, act, _range(act))
        yield from [
            (one.name, other.name) for one in everyone for other in near if one is not other
        ]
    else:
        near = _within(fight, act, _range(act))
        names = [x.name for x in near if creatures.only or targeting.is_of_side(act, creatures, x)]
        several = combinations_with_replacement if creatures.repeats else combinations
        for count in range(1, min(creatures.count or 1, 3) + 1):
            yield from several(names, count)


def _range(act: Act) -> int:
    """How far from its user a target can be, as far as is known before it is aimed."""
    origin = act.plan.origin
    if act.plan.source or origin in ("personal", "area"):
        return MAX_SIDE
    return act.farthest() if origin == "close" else act.ranges()[1]


def _within(fight: Fight, act: Act, squares: int) -> list[Combatant]:
    here, everyone = act.user.space, fight.order + fight.things
    return [who for who in everyone if distance(here, who.space) <= squares and who.present]
