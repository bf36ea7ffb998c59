"""The forms that a shapechanger's powers need, and the one in which it starts a fight."""

from collections.abc import Sequence
from dataclasses import replace

from bloodied.model.criteria import Has, Not
from bloodied.model.effects import Manual
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.states import Token

_USUAL = ("humanoid form", "human form")


def forms_needed(power: Power) -> list[str]:
    """Its user must be in any one of these."""
    nodes = walk(tuple(test for test in power.requirements if not isinstance(test, Not)))
    return [x.condition for x in nodes if isinstance(x, Has) and x.condition.endswith(" form")]


def first_form(powers: Sequence[Power]) -> str | None:
    """Of those that its first attack can use, the one that allows the most powers."""
    if not any(power.requirements for power in powers):
        return None
    needed = [form for power in powers for form in forms_needed(power)]
    first = next((forms_needed(power) for power in powers if power.is_attack), [])
    return max(first or [x for x in _USUAL if x in needed], key=needed.count, default=None)


def with_forms_judged(powers: list[Power]) -> list[Power]:
    """If only text that is the GM's gives a form, the GM says whether its user is in it."""
    if not any(map(forms_needed, powers)):
        return powers
    effects = tuple(way.effects for power in powers for way in power.ways)
    given = {node.name for node in walk(effects) if isinstance(node, Token)}

    def judged(power: Power) -> Power:
        forms = forms_needed(power)
        if not forms or not given.isdisjoint(forms):
            return power
        others = (
            x for x in power.requirements if not forms_needed(replace(power, requirements=(x,)))
        )
        question = Manual(f"It must be in {' or '.join(forms)}.", "Requirement")
        return replace(
            power,
            requirements=tuple(others),
            effects=(question, *power.effects),
            options=tuple(map(judged, power.options)),
        )

    return list(map(judged, powers))
