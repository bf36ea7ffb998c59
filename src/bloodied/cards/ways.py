"""One card as several whole powers: one for each range, opening choice, skill or weapon."""

from collections.abc import Sequence
from dataclasses import replace

from bloodied.cards.assembly.targeting import speaks_of_target
from bloodied.cards.meaning.roles import has
from bloodied.cards.meaning.stock import ANY_SKILL
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import Power, Range
from bloodied.model.words import SKILLS

_YOU = c.Creatures(only="user")
_REROLLED = {
    "d20": c.Trigger("rolls d20", _YOU),
    "damage": c.Trigger("rolls damage", _YOU),
    "enemy attack": c.Trigger("rolls d20", c.Creatures("enemy"), details=("attack",)),
}


def as_option(power: Power, option: str) -> Power:
    return replace(power, option=f"{power.option} {option}" if power.option else option)


def by_range(power: Power, ranges: Sequence[Range]) -> list[Power]:
    if len(ranges) < 2:
        return [power]
    alike = len({reach.origin for reach in ranges}) < len(ranges)
    return [
        as_option(replace(power, range=reach), (alike and reach.shape) or reach.origin)
        for reach in ranges
    ]


def by_choice(power: Power) -> list[Power]:
    """A choice that opens the power is made as it is used, so each branch is checked before."""
    place = next((n for n, x in enumerate(power.effects) if not isinstance(x, e.Manual)), None)
    choice = None if place is None else power.effects[place]
    for_each = power.targets is not None and power.targets.count != 1 and not power.targets.only
    if isinstance(choice, e.Choice) and choice.who != "user":
        return [power]
    theirs = for_each and choice is not None and speaks_of_target(choice)
    if place is None or not isinstance(choice, e.Choice) or (theirs and not has(choice, e.Attack)):
        return [_with_reroll_trigger(power)]
    before, after = power.effects[:place], power.effects[place + 1 :]
    return [
        _with_reroll_trigger(as_option(replace(power, effects=before + effects + after), name))
        for name, effects in choice.branches
    ]


def _with_reroll_trigger(power: Power) -> Power:
    """A reroll with no printed trigger waits for the roll that it names."""
    rerolls = [effect for effect in power.effects if isinstance(effect, e.Reroll)]
    if not rerolls or power.manual_trigger:
        return power
    triggers = tuple(map(_once_rolled, power.triggers)) or (_REROLLED[rerolls[0].roll],)
    return replace(power, triggers=triggers, interrupts=True)


def _once_rolled(trigger: c.Trigger) -> c.Trigger:
    kind = {"attacks": "attack", "saves": "save"}.get(trigger.moment)
    if kind is None or trigger.subject is not None:
        return replace(trigger, moment="hits") if kind else trigger
    return replace(trigger, moment="rolls d20", details=(kind,))


def by_skill(power: Power) -> list[Power]:
    if not any(getattr(node, "skill", "") == ANY_SKILL for node in walk(power.effects)):
        return [power]
    return [as_option(_with_skill(power, skill), skill) for skill in SKILLS]


def _with_skill(power: Power, skill: str) -> Power:
    def name(node: Node) -> Node:
        if isinstance(node, e.Check) and node.skill == ANY_SKILL:
            return replace(node, skill=skill)
        if isinstance(node, s.Modifier) and node.applies_to == (ANY_SKILL,):
            return replace(node, applies_to=(skill,))
        return node

    return replace(power, effects=rewrite(power.effects, name))
