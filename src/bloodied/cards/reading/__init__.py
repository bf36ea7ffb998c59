"""What the referee will do with a power, in words made from its effects and never from its text."""

from collections.abc import Iterator
from typing import Literal

from bloodied.cards.reading import states
from bloodied.cards.reading.criteria import creatures_words, test_words, triggers_words
from bloodied.cards.reading.effects import effects_words, states_words
from bloodied.cards.reading.terms import Voice, amount_words, listed, times
from bloodied.model import effects as e
from bloodied.model.node import walk
from bloodied.model.power import UNLIMITED, Power, Range, Sustain, Usage
from bloodied.model.ruleset import Switches
from bloodied.model.states import Aura, State

__all__ = ["automation", "reads_as", "state_words"]

_STANDARD = Switches()
_SHAPES_ONLY = (e.Manual, e.If, e.ForTargets, e.Each, e.May, e.Choice, e.Aim)
_MOST_WAYS_TOLD = 8


def automation(power: Power) -> Literal["full", "partial", "manual"]:
    if not power.manual_text:
        return "full"
    nodes = walk(tuple((way.effects, way.states, way.sustain) for way in power.ways))
    runs = (
        isinstance(node, e.Effect | State) and not isinstance(node, (*_SHAPES_ONLY, Aura))
        for node in nodes
    )
    return "partial" if any(runs) else "manual"


def state_words(state: State, switches: Switches = _STANDARD) -> str:
    """A state as it stands on a creature, in a list of its effects."""
    return states.state_words(state, Voice(switches).calling(user="its source"), effects_words)


def reads_as(power: Power, switches: Switches = _STANDARD) -> str:
    voice = Voice(switches)
    if not power.options:
        return " ".join(map(_sentence, _parts(power, voice)))
    told = power.options if len(power.options) <= _MOST_WAYS_TOLD else power.options[:1]
    ways = [list(map(_sentence, _parts(way, voice))) for way in told]
    shared = [part for part in ways[0][:-1] if all(part in way for way in ways)]
    each = [
        f'Option "{way.option or "plain"}": {" ".join(part for part in parts if part not in shared)}'
        for way, parts in zip(told, ways, strict=True)
    ]
    if others := [way.option or "" for way in power.options[len(told) :]]:
        each.append(f"Likewise: {listed(others)}.")
    return " ".join(shared + each)


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + "." * (not words.endswith("."))


def _parts(power: Power, voice: Voice) -> Iterator[str]:
    if power.action is None:
        yield f"always: {states_words(power.states, voice)}" if power.states else _idle(power)
    else:
        yield from _use(power, voice)
    if power.effects or power.action:
        yield effects_words(power.effects, voice)
    if power.critical:
        yield f"a critical hit adds {amount_words(power.critical)} damage"
    if power.sustain:
        yield _sustain(power.sustain, voice)
    yield from power.notes


def _idle(power: Power) -> str:
    is_counted = "counted" in power.keywords and not power.effects
    return "it is in the sheet's numbers already" if is_counted else "a trait"


def _use(power: Power, voice: Voice) -> Iterator[str]:
    action = " and ".join(filter(None, (power.action, power.also_costs)))
    if power.interrupts and power.action in ("free", "no action"):
        action += " (interrupt)"
    turn = {"own": "on your own turn only", "others": "on another's turn only"}.get(power.turn)
    cost = "for an action point" if power.action_point else None
    yield ", ".join(filter(None, (action, _usage(power.usage, voice), turn, cost)))
    if power.basic:
        kinds = {"charge": "a charge's attack", "opportunity": "an opportunity attack"}
        yield "counts as " + listed(
            kinds.get(x, f"a {x} basic attack") for x in sorted(power.basic)
        )
    if power.triggers:
        yield f"when {triggers_words(power.triggers, voice)}"
    elif power.manual_trigger:
        yield "when the GM says that it is triggered"
    if power.requirements:
        yield "only if " + " and ".join(test_words(test, voice) for test in power.requirements)
    targets = [creatures_words(x, voice) for x in (power.targets, power.second_target) if x]
    if aim := ", ".join(filter(None, (_range(power.range, voice), listed(targets)))):
        yield aim if power.range.origin != "personal" else f"aimed at {aim}"


def _usage(usage: Usage, voice: Voice) -> str:
    article = "an" if usage.per == "encounter" else "a"
    words = ["at will" if usage.per == "at-will" else f"{times(usage.uses)} {article} {usage.per}"]
    if usage.once_per:
        words.append(f"once a {usage.once_per}")
    if usage.recharge_on:
        words.append(f"recharging on a d6 of {usage.recharge_on} or more")
    if usage.recharge_when:
        words.append(f"recharging when {triggers_words(usage.recharge_when, voice)}")
    if usage.milestone:
        words.append("back at a milestone")
    if usage.reliable:
        words.append("not spent on a miss")
    if usage.shared:
        words.append(f"one use for all {usage.shared} powers")
    return ", ".join(words)


def _range(reach: Range, voice: Voice) -> str:
    if reach.origin == "personal":
        return ""
    far = "in sight" if reach.squares >= UNLIMITED else f"within {voice.length(reach.squares)}"
    if reach.weapon:
        far = "as far as the weapon reaches" + f" + {voice.length(reach.squares)}" * bool(
            reach.squares
        )
    if reach.long:
        far += f" (long range {voice.length(reach.long)})"
    if reach.conjuration:
        far += f" of your {reach.conjuration}"
    shape = f"{reach.shape} of {voice.length(reach.size)}" if reach.shape else ""
    words = (
        reach.origin,
        shape,
        far * (reach.origin != "close"),
        "(it does not provoke)" * reach.safe,
    )
    return " ".join(filter(None, words))


def _sustain(sustain: Sustain, voice: Voice) -> str:
    words = f"a {sustain.action} action {'sustains it' if sustain.extends else 'follows it up'}"
    if sustain.times:
        words += f", {times(sustain.times)} at most"
    if sustain.requirements:
        words += " if " + " and ".join(test_words(test, voice) for test in sustain.requirements)
    return f"{words}: {effects_words(sustain.effects, voice)}" if sustain.effects else words
