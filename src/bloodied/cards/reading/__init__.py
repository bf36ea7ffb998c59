"""What the referee will do with a power, in words made from its effects and never from its text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile
from typing import Literal

from bloodied.cards.reading.criteria import creatures_words, test_words
from bloodied.cards.reading.effects import effects_words, roll_words, rule_words, standing_words
from bloodied.cards.reading.occasions import triggers_words
from bloodied.cards.reading.terms import Voice, action_words, amount_words, listed, times
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import stat
from bloodied.model.english import with_article
from bloodied.model.node import walk
from bloodied.model.power import UNLIMITED, Power, Range, Sustain, Usage
from bloodied.model.ruleset import Switches
from bloodied.model.states import Aura, State
from bloodied.model.words import ABILITY_NAMES

__all__ = ["automation", "reads_as", "state_words"]

_STANDARD = Switches()
_SHAPES_ONLY = (e.Manual, e.If, e.ForTargets, e.Each, e.May, e.Choice, e.Table, e.Aim)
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
    return rule_words(state, "candidate", Voice(switches).calling(user="its source"))


def reads_as(power: Power, switches: Switches = _STANDARD) -> str:
    voice = Voice(switches)
    if not power.options:
        return " ".join(map(_sentence, _parts(power, voice)))
    told = power.options if len(power.options) <= _MOST_WAYS_TOLD else power.options[:1]
    ways = [list(map(_sentence, _parts(way, voice))) for way in told]
    opening = takewhile(
        lambda part: not part.startswith(("Attack:", "Secondary attack:", "Effect:")), ways[0]
    )
    shared = [part for part in opening if all(part in way for way in ways)]
    each = [
        " ".join([f'Option "{way.option or "plain"}":', *(x for x in parts if x not in shared)])
        for way, parts in zip(told, ways, strict=True)
    ]
    if others := [way.option or "" for way in power.options[len(told) :]]:
        each.append(f"Likewise: {listed(others)}.")
    return " ".join(shared + each)


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + "." * (not words.endswith("."))


def _parts(power: Power, voice: Voice) -> Iterator[str]:
    if power.action is None:
        voice = replace(voice, area="the aura")
        rules = standing_words(power.states, "user", voice)
        yield f"trait: {rules}" if rules else _idle(power)
    else:
        yield from _use(power, voice)
    if power.effects or power.action:
        yield from _entries(power.effects, voice)
    if power.action and power.states:
        yield f"at all times: {standing_words(power.states, 'user', voice)}"
    if power.critical:
        yield f"a critical hit adds {amount_words(power.critical)} damage"
    if power.sustain:
        yield _sustain(power.sustain, voice)
    if power.out_of_combat:
        yield "what it says of life outside a fight needs no ruling"
    yield from power.notes


def _entries(effects: e.Effects, voice: Voice) -> Iterator[str]:
    """In the order in which they happen, labelled as a card's are."""
    for is_attack, run in groupby(effects, lambda effect: isinstance(effect, e.Attack)):
        if not is_attack:
            yield f"Effect: {effects_words(tuple(run), voice)}"
            continue
        for attack, same in groupby(effect for effect in run if isinstance(effect, e.Attack)):
            count = len(list(same))
            kind = "Secondary attack" if attack.secondary else "Attack"
            yield f"{kind}: {roll_words(attack)}" + f", {times(count)}" * (count > 1)
            for label, then in (("Hit", attack.hit), ("Miss", attack.miss)):
                yield from [f"{label}: {effects_words(then, voice)}"] * bool(then)
    if not effects:
        yield "Effect: nothing happens"


def _idle(power: Power) -> str:
    idle = "trait" if power.effects else "trait: it has no effect of its own"
    is_counted = "counted" in power.keywords and not power.effects
    return "trait: it is in the sheet's numbers already" if is_counted else idle


def _use(power: Power, voice: Voice) -> Iterator[str]:
    costs = filter(None, (power.action, power.also_costs))
    action = " and ".join(action_words(x).removeprefix("a ").removeprefix("an ") for x in costs)
    if power.interrupts and power.action not in ("immediate interrupt", "opportunity"):
        action += " (interrupt)"
    turn = {"own": "on your own turn only", "others": "on another's turn only"}.get(power.turn)
    cost = "for an action point" if power.action_point else None
    cost = f"only as a part of {power.part_of}" if power.part_of else cost
    yield ", ".join(filter(None, (action, _usage(power.usage, voice), turn, cost)))
    if power.basic:
        kinds = {"charge": "a charge's attack", "opportunity": "an opportunity attack"}
        yield "counts as " + listed(
            kinds.get(x, f"a {x} basic attack") for x in sorted(power.basic)
        )
    if power.triggers:
        yield f"Trigger: {triggers_words(power.triggers, voice)}"
    elif power.manual_trigger:
        yield "Trigger: the GM says when"
    if power.requirements:
        yield f"only if {test_words(c.AllOf(power.requirements), voice)}"
    targets = [creatures_words(x, voice) for x in (power.targets, power.second_target) if x]
    if power.range.origin != "personal":
        yield _range(power.range, voice)
    if targets:
        yield f"Target: {listed(targets)}"


def _usage(usage: Usage, voice: Voice) -> str:
    words = [
        "at will" if usage.per == "at-will" else f"{times(usage.uses)} {with_article(usage.per)}"
    ]
    words += [f"{times(uses)} from level {level}" for level, uses in usage.by_level]
    if usage.by_ability:
        words.append(f"or as often as your {amount_words(stat(usage.by_ability))}")
    if usage.once_per:
        words.append(f"once a {usage.once_per}")
    if usage.recharge_on:
        words.append(
            f"recharging on a d6 of {usage.recharge_on}" + " or more" * (usage.recharge_on < 6)
        )
    if usage.recharge_when:
        words.append(f"recharging when {triggers_words(usage.recharge_when, voice)}")
    if usage.milestone:
        words.append("back at a milestone")
    if usage.reliable:
        words.append("not spent on a miss")
    if usage.shared:
        uses = "one use" if usage.uses == 1 else "those uses"
        words.append(f"{uses} for all {usage.shared} powers")
    return ", ".join(words)


def _range(reach: Range, voice: Voice) -> str:
    far = "in sight" if reach.squares >= UNLIMITED else f"within {voice.length(reach.squares)}"
    if reach.weapon:
        far = "within the weapon's range" + f" + {voice.length(reach.squares)}" * bool(
            reach.squares
        )
    if reach.plus:
        far += f" + your {ABILITY_NAMES[reach.plus].title()} modifier"
    if reach.doubled:
        far += " (doubled)"
    if reach.long:
        far += f" (long range {voice.length(reach.long)})"
    if reach.source:
        far += f" of your {reach.source}"
    shape = f"{reach.origin} {reach.shape} of {voice.length(reach.size)}"
    if reach.size >= UNLIMITED:
        shape = f"{reach.origin} {reach.shape} with no limit"
    words = [shape if reach.shape else reach.origin] + [far] * (reach.origin != "close")
    return ", ".join(words + ["without provoking"] * reach.safe)


def _sustain(sustain: Sustain, voice: Voice) -> str:
    words = f"a {sustain.action} action {'sustains it' if sustain.extends else 'follows it up'}"
    if sustain.times:
        words += f", {times(sustain.times)} at most"
    if sustain.requirements:
        words += f" if {test_words(c.AllOf(sustain.requirements), voice)}"
    return f"{words}: {effects_words(sustain.effects, voice)}" if sustain.effects else words
