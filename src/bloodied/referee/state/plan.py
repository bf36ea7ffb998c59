"""What the shape of a power's tree says about using it, worked out once for each power."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Final

from bloodied.model import effects as e
from bloodied.model.citation import Citation
from bloodied.model.criteria import Inside, Test, Trigger
from bloodied.model.node import walk
from bloodied.model.power import Power, Usage
from bloodied.model.states import Condition, Duration, Terrain
from bloodied.model.words import folded, standard_words

if TYPE_CHECKING:
    from bloodied.referee.state.fight import Fight
    from bloodied.referee.state.scope import Act

_REMEMBERED: Final = 20_000
_PRONE: Final = (Condition("prone"),)
# The effects that are the GM's, or can turn out to be.
_FOR_THE_GM: Final[tuple[type, ...]] = (e.Manual, e.Reroll, e.Alter, e.Redirect, e.Door)
Precondition = Callable[["Fight", "Act", Any], object]
# By `key`. The registry of rules fills it.
PRECONDITIONS: Final[dict[object, Precondition]] = {}


def key(effect: e.Effect) -> object:
    if isinstance(effect, e.Create):
        return effect.body
    return effect.kind if isinstance(effect, e.Deed) else type(effect)


class Plan:
    def __init__(self, power: Power) -> None:
        effects, reach = power.effects, power.range
        self.power = power
        self.name, self.is_attack = power.name, power.is_attack
        self.option, self.sustained = power.option, power.sustain is not None
        self.origin, self.shape = reach.origin, reach.shape
        self.targets, self.second_target = power.targets, power.second_target
        self.source, self.also_costs, self.turn = reach.source, power.also_costs, power.turn
        self.armed = "weapon" in power.keywords
        varies = reach.weapon or reach.plus is not None
        self.fixed_range = None if varies else (reach.squares, reach.long or reach.squares)
        self.stretches = reach.doubled
        self.qualities = _qualities(power)
        self.opening = tuple(_opening(power))
        self.checks = [(PRECONDITIONS[key(x)], x) for x in self.opening if key(x) in PRECONDITIONS]
        self.limited = power.usage != Usage() or power.action_point
        self.is_stance = "stance" in power.keywords
        self.is_discipline = "full discipline" in power.keywords
        self.limited |= self.is_stance or self.is_discipline
        self.announced = bool(power.manual_trigger) or power.action_point
        self.passes_by = any(isinstance(x, e.Move) and (x.midway or x.tramples) for x in effects)
        # Its targets are chosen while it is under way.
        self.aims_late = self.passes_by or (len(effects) > 1 and e.Aim() in effects)
        self.charges = any(isinstance(x, e.Charge) and x.attack for x in effects)
        self.provokes = reach.origin in ("ranged", "area") and not reach.safe
        # It has a wall to lay or a shot to provoke with, as soon as it is used.
        self.flies = (self.provokes or bool(reach.shape)) and not self.aims_late
        nodes = list(walk(effects))
        self.blocks = any(isinstance(x, Terrain) and x.kind == "blocking" for x in nodes)
        self.uses_several = sum([x.times for x in nodes if isinstance(x, e.UsePower)]) > 1
        # The GM is asked as soon as no more of its passages can come, and then it goes on.
        last = _last_for_the_gm(power, self.uses_several)
        self.effects, self.after_ruling = effects[:last], effects[last:]
        # What holds only against its trigger has to come before that.
        self.early = (
            power.interrupts
            or Duration("trigger") in nodes
            or undoes_drop(effects)
            or (e.Save("user", automatic=True) in nodes and _answers_save(power))
            or any(isinstance(x, (e.Reroll, e.Alter, e.Redirect)) for x in effects)
        )
        # Requirements are asked before it is aimed, unless they are about where it is aimed.
        self.needs = tuple(test for test in power.requirements if not _about_aim(test))
        self.needs_of_aim = tuple(test for test in power.requirements if _about_aim(test))
        self.healing: e.Effects = tuple(node for node in nodes if isinstance(node, e.Heal))
        self.defense: str = next((x.defense for x in nodes if isinstance(x, e.Attack)), "")
        self.rolls = bool(self.defense)
        self.lasts = any(
            isinstance(node, e.Create) or (isinstance(node, e.Impose) and node.states != _PRONE)
            for node in nodes
        )


# Hashing a power walks its whole tree, so they go by identity. A plan keeps its power alive.
_PLANS: Final[dict[int, Plan]] = {}
_LATEST: Final[list[Plan | None]] = [None] * 1024  # by address, which is quicker still


def plan_of(power: Power) -> Plan:
    address = id(power) >> 4  # the low bits are all alike
    known = _LATEST[address & 1023]
    if known is None or known.power is not power:
        if len(_PLANS) >= _REMEMBERED:
            _PLANS.clear()
        known = _PLANS[address] = _LATEST[address & 1023] = _PLANS.get(address) or Plan(power)
    return known


def _qualities(power: Power) -> frozenset[str]:
    """All that `AttackIs` can ask which is the same in every use."""
    words = {power.range.origin, power.range.shape, power.usage.per, standard_words(power.name)}
    words |= {_origin(power.card.citation), f"{power.action} action"}
    kinds = {"attack": power.is_attack, "basic": bool(power.basic & {"melee", "ranged"})}
    named = {word for word in words | power.keywords if word and word not in kinds}
    return frozenset(named | {kind for kind, holds in kinds.items() if holds})


def _origin(citation: Citation) -> str:
    """The class or the race whose power it is. No class has one of a paragon path's levels."""
    is_a_paths = citation.sort == "power" and citation.level in (11, 12, 20)
    return "paragon path" if is_a_paths else folded(citation.of)


def undoes_drop(effects: e.Effects) -> bool:
    return any(isinstance(node, e.Heal) and node.how == "set" for node in walk(effects))


def rallies(trigger: Trigger, effects: e.Effects) -> bool:
    """Whether effects heal their user as it drops."""
    own = trigger.moment == "drops" and trigger.subject and trigger.subject.only == "user"
    return bool(own) and any(
        isinstance(node, e.Heal) and node.who == "user" and node.how != "temporary"
        for node in walk(effects)
    )


def _last_for_the_gm(power: Power, uses_several: bool) -> int:
    """How many of its effects run before the GM is asked."""
    if not power.manual_text:
        return len(power.effects)
    kinds = (*_FOR_THE_GM, e.UsePower) if uses_several else _FOR_THE_GM
    places = [
        place
        for place, effect in enumerate(power.effects, 1)
        if any(isinstance(node, kinds) or e.creates(node, "creature") for node in walk(effect))
    ]
    return max(places, default=0)


def _answers_save(power: Power) -> bool:
    return any(trigger.moment in ("saves", "fails save") for trigger in power.triggers)


def _about_aim(test: Test) -> bool:
    fields = ("who", "of", "against", "seen", "only", "by")
    return any(
        isinstance(part, Inside) or any("target" in str(getattr(part, f, "")) for f in fields)
        for part in walk(test)
    )


def _opening(power: Power) -> Iterator[e.Effect]:
    """The effects without which there is no point in using a power.

    That is its first, and for a move action its movement. Moving is never the point of an attack.
    """
    first = True
    for effect in power.effects:
        if isinstance(effect, e.ForTargets) and effect.effects:
            effect = effect.effects[0]
        if isinstance(effect, e.Move):
            sole = len(power.effects) == 1 and not effect.midway
            if sole or (power.action == "move" and not power.is_attack):
                yield effect
        elif first:
            yield effect
        first = first and isinstance(effect, e.Manual)
