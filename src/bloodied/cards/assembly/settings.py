"""What a card's sentences say of the power itself: "You can use this only on your turn"."""

from dataclasses import replace
from typing import Any, cast

from bloodied.cards.assembly.heading import Heading, require
from bloodied.cards.grammar import drafts as d
from bloodied.cards.grammar.matcher import Unclear


def apply_setting(heading: Heading, setting: d.Setting) -> None:
    power, value = heading.power, cast(Any, setting.value)
    if power.action is None:
        raise Unclear
    if setting.field.startswith(("sustain ", "ends when")):
        _limit_sustaining(heading, setting)
        return
    usage = power.usage
    match setting.field:
        case "basic":
            heading.set(basic=power.basic | {value or "by range"})
        case "turn":
            heading.set(turn=value)
        case "limit":
            heading.set(usage=_limited(heading, *value))
        case "shared" | "milestone" | "reliable":
            heading.set(usage=replace(usage, **{setting.field: value}))
        case "critical":
            heading.set(critical=value)
        case "recharge_when":
            triggers = d.recast(value, {d.IT: "user"})
            per: Any = "day" if usage.per == "day" else "encounter"
            heading.set(usage=replace(usage, per=per, recharge_when=triggers))
        case "doubled" if power.range.origin in ("ranged", "area") and len(heading.ranges) == 1:
            heading.set_ranges(replace(power.range, doubled=True))
        case "action" if not power.triggers:
            heading.set(action=value)
        case "interrupts" if power.action in ("free", "no action"):
            heading.set(interrupts=True)
        case "safe":
            heading.ranges = tuple(replace(way, safe=True) for way in heading.ranges)
            heading.set(range=replace(power.range, safe=True))
        case "requirement":
            require(heading, value)
        case _:
            raise Unclear


def _limit_sustaining(heading: Heading, setting: d.Setting) -> None:
    sustain, value = heading.power.sustain, cast(Any, setting.value)
    match setting.field:
        case "sustain requirement" if sustain:
            heading.set(sustain=replace(sustain, requirements=(*sustain.requirements, value)))
        case "sustain until" if sustain:
            heading.context.sustain_until += value
        case "ends when" if sustain:
            heading.context.ends_when += value
        case "sustain times" if sustain:
            heading.set(sustain=replace(sustain, times=value))
        case _:
            raise Unclear


def _limited(heading: Heading, uses: int, per: Any) -> Any:
    usage = heading.power.usage
    if per in ("turn", "round") and usage.per in ("encounter", "day"):
        if uses != 1:
            raise Unclear
        return replace(usage, once_per=per)
    if usage.uses not in (1, uses):
        raise Unclear  # the Recharge line says otherwise
    return replace(usage, per=per, uses=uses)
