"""The stored form of what a lasting effect does: its card, its place there, and its parts.

Nothing compiled is stored. The card is read again, the passage is found by its place and by what
it gives, and each part that is still in force takes the values that play had bound to it. So a
better grammar improves an effect that is already in play.

A part is a few of the game's words: `{"is": "ongoing damage", "amount": 5, "types": ["fire"]}`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bloodied.campaign.fights.powers import power_record, powers_from
from bloodied.campaign.records import Record
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, asks
from bloodied.model.bans import NAMED, name_of
from bloodied.model.node import Node, parts_of
from bloodied.model.power import Power
from bloodied.model.words import CHOSEN_TYPE, TRIGGERING_TYPE
from bloodied.referee.queries import things
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight

_BLANKS = frozenset((CHOSEN_TYPE, TRIGGERING_TYPE))


@dataclass(frozen=True, slots=True)
class _Passage:
    """What one effect can be made from."""

    power: Power
    entry: str  # the label of the card's entry that it stands in
    states: tuple[s.State, ...]
    until: s.Duration = s.Duration()
    imposed: e.Impose | None = None
    number: int = 0  # among those of its entry


def doing_record(fight: Fight, effect: Lasting) -> Record:
    """It stays the same for as long as the effect has the same states."""
    power = effect.power
    return {
        "card": power and power_record(fight, power, effect.source),
        "place": power and _place(effect, power),
        "parts": [_part(state) for state in effect.states or effect.suspended],
    }


def used_record(effect: Lasting) -> Record:
    """Who has had this turn's or this round's use of a part, by the part's number."""
    states, used = effect.states or effect.suspended, (effect.used or {}).items()
    return {"used": [[states.index(x), who, period] for (x, who), period in used if x in states]}


def read_used(effect: Lasting, states: Sequence[s.State | None], record: Record | None) -> None:
    parts, uses = dict(enumerate(states)), record["used"] if record else ()
    effect.used = {(x, who): period for n, who, period in uses if (x := parts.get(n))} or None


def _place(effect: Lasting, power: Power) -> Record | None:
    for passage in _passages(power, effect.source):
        if passage.imposed != effect.imposed:
            continue
        numbers = [_number_of(state, passage) for state in effect.states or effect.suspended]
        if (numbers or passage.until.so_long_as) and None not in numbers:
            return {
                "entry": passage.entry,
                "number": passage.number,
                "parts": numbers,
                "imposed": passage.imposed is not None,
                "conditional": passage.until.so_long_as is not None,
            }
    return None


def _number_of(state: s.State, passage: _Passage) -> int | None:
    part = _part(state)
    return next((n for n, x in enumerate(passage.states) if _bound(x, part) == state), None)


def read_doing(fight: Fight, effect: Lasting, record: Record) -> bool:
    """Give an effect its power and its states. False if the card no longer says all that it did."""
    parts, place = record["parts"], record["place"]
    ways = powers_from(fight, record["card"], effect.source) if record["card"] else []
    passages = [x for way in ways for x in _passages(way, effect.source)] if place else []
    passage = _find(passages, place, parts)
    effect.power = passage.power if passage else next(iter(ways), None)
    effect.savable = effect.ends == "save"
    found: list[s.State | None] = [None] * len(parts)
    if passage:
        effect.imposed = passage.imposed
        effect.bind(passage.until)
        found = _states_of(passage, place, parts)
    states = [state or _plain(part) for state, part in zip(found, parts, strict=True)]
    effect.states = tuple(filter(None, states))
    if parts and not effect.states:
        effect.states = (s.Token(effect.name),)
    read_used(effect, states, record)
    return None not in states and (passage is not None or place is None)


def _find(passages: list[_Passage], place: Record, parts: list[Record]) -> _Passage | None:
    """A place with no entry gives the words and numbers that its passage `mentions`."""

    def unlikeness(passage: _Passage) -> tuple[int, ...]:
        states = _states_of(passage, place, parts)
        said: Counter[str] = Counter(place.get("mentions", ()))
        says = Counter(_mentions(passage.imposed or (passage.states, passage.until.so_long_as)))
        return (
            states.count(None),
            (passage.imposed is not None) != place["imposed"],
            (passage.until.so_long_as is not None) != place["conditional"],
            sum(x is None or _part(x) != part for x, part in zip(states, parts, strict=True)),
            (said - says).total(),
            (says - said).total() if said else 0,
            passage.entry != place.get("entry", passage.entry),
            passage.number != place.get("number", passage.number),
        )

    fitting = (
        x for x in passages if (any(_states_of(x, place, parts)) if parts else x.until.so_long_as)
    )
    return min(fitting, key=unlikeness, default=None)


def _states_of(passage: _Passage, place: Record, parts: list[Record]) -> list[s.State | None]:
    """For each part the passage's state of its kind: one that reads the same, at the same place."""
    left, found = dict(enumerate(passage.states)), []
    for part, number in zip(parts, place["parts"], strict=True):
        bound = {n: _bound(state, part) for n, state in left.items()}
        alike = [
            (now != part, n != number, n)
            for n, state in bound.items()
            if kind_of(now := _part(state)) == kind_of(part)
        ]
        *_, best = min(alike, default=(-1,))
        found.append(bound.get(best))
        left.pop(best, None)
    return found


def kind_of(part: Record) -> tuple[object, object]:
    """Extra damage "when you hit" can be read as a bonus, or as something that follows the hit."""
    kind = part["is"], part.get("of")
    return ("whenever", ["hits"]) if kind == ("modifier", ["extra damage"]) else kind


def _passages(power: Power, source: Combatant) -> Iterator[_Passage]:
    standing = things.standing_states(source.thing, power) if source.thing else power.states
    sustained = power.sustain.effects if power.sustain else ()
    yield _Passage(power, "Trait", standing)
    counts: Counter[str] = Counter()
    for entry, node in _entered(Effect=(power.states, power.effects), Sustain=sustained):
        until = s.Duration() if isinstance(node, s.Radiate) else node.until
        imposed = node if isinstance(node, e.Impose) else None
        yield _Passage(power, entry, node.states + e.ending(until), until, imposed, counts[entry])
        counts[entry] += 1


def _entered(
    **entries: object,
) -> Iterator[tuple[str, e.Impose | e.Create | s.Radiate]]:
    """All that can make a lasting effect, each with the label of its entry."""
    for entry, tree in entries.items():
        if isinstance(tree, e.Impose | e.Create | s.Radiate):
            yield entry, tree
        if isinstance(tree, e.Attack):
            yield from _entered(Hit=tree.hit, Miss=tree.miss)
        elif isinstance(tree, e.Impose):
            worse = tree.first_failed_save, tree.second_failed_save, tree.each_failed_save
            yield from _entered(**{entry: tree.states})
            yield from _entered(Aftereffect=tree.aftereffect, **{"Failed Save": worse})
        else:
            for part in _branches(tree):
                yield from _entered(**{entry: part})


def _branches(tree: object) -> Sequence[object]:
    return parts_of(tree) if isinstance(tree, Node) else tree if isinstance(tree, tuple) else ()


def _mentions(tree: object) -> Iterator[str]:
    if tree and isinstance(tree, str | int):
        yield str(tree)
    for part in _branches(tree):
        yield from _mentions(part)


def _part(state: s.State) -> Record:
    """`is` and `of` say what kind of part it is. An amount is None unless it is a plain number."""
    match state:
        case s.Condition():
            return {"is": "condition", "of": state.name, "escape dc": state.escape_dc}
        case s.Token():
            return {"is": "token", "of": state.name, "disease": state.disease}
        case s.Sized():
            return {"is": "size", "of": state.size}
        case s.Ongoing():
            return {"is": "ongoing damage", "amount": _flat(state), "types": list(state.types)}
        case s.Regeneration():
            return {"is": "regeneration", "amount": _flat(state)}
        case s.Modifier(guards=True):
            word = "vulnerability" if "vulnerability" in state.applies_to else "resistance"
            return {"is": word, "amount": _flat(state), "types": list(state.words or ["all"])}
        case s.Forbid():
            return _ban_part(state)
        case s.Modifier():
            is_plain = state == s.Modifier(state.applies_to, state.amount, type=state.type)
            bonus = {"amount": _flat(state), "type": state.type, "plain": is_plain}
            return {"is": "modifier", "of": list(state.rolls), **bonus}
    return _rule_part(state)


def _ban_part(rule: s.Forbid) -> Record:
    if name := name_of(rule):
        return {"is": "condition", "of": name, "escape dc": None}
    if [trigger.moment for trigger in rule.on] == ["affects"]:
        return {"is": "immunity", "of": list(rule.on[0].details)}
    return {"is": "cannot", "of": [[trigger.moment, *trigger.details] for trigger in rule.on]}


def _rule_part(state: s.State) -> Record:
    match state:
        case s.React():
            return {"is": "whenever", "of": [trigger.moment for trigger in state.on]}
        case s.Radiate():
            return {"is": "radiated", "of": state.creatures.side}
        case s.Terrain():
            return {"is": f"{state.kind} terrain", "of": state.creatures and state.creatures.side}
        case s.Grants():
            return {"is": "granted action", "of": state.power.action}
        case s.RiderStrikes():
            return {"is": "rider's attack", "of": state.power}
        case s.Turns():
            return {"is": "turns", "amount": len(state.counts) or state.checks}
        case s.Aura():
            return {"is": "aura", "amount": state.squares}
    raise TypeError(f"no record for {state!r}")


def _flat(state: s.Ongoing | s.Regeneration | s.Modifier) -> int | None:
    return state.amount.flat if state.amount == Amount(state.amount.flat) else None


def _bound(state: s.State, part: Record) -> s.State:
    """With what play had settled: an amount that was rolled or dealt, and a type that was named."""
    if not isinstance(state, s.Ongoing | s.Regeneration | s.Modifier):
        return state
    was_dealt = asks(state.amount, "damage dealt")
    if part.get("amount") is not None and (was_dealt or isinstance(state, s.Ongoing)):
        state = replace(state, amount=Amount(part["amount"]))
    if "types" in part and isinstance(state, s.Ongoing):
        return replace(state, types=tuple(part["types"])) if _BLANKS & {*state.types} else state
    if "types" in part and isinstance(state, s.Modifier) and _BLANKS & {*state.words}:
        return replace(state, words=tuple(part["types"]))
    return state


def _plain(part: Record) -> s.State | None:
    """A part that says all there is to it needs no card."""
    match part:
        case {"is": "condition", "of": name, "escape dc": dc}:
            return NAMED[name] if dc is None and name in NAMED else s.Condition(name, dc)
        case {"is": "token", "of": name}:
            return s.Token(name, part.get("disease", ""))
        case {"is": "size", "of": size}:
            return s.Sized(size)
        case {"is": "ongoing damage", "amount": int(amount), "types": types}:
            return s.Ongoing(Amount(amount), tuple(types))
        case {"is": "modifier", "plain": True, "of": numbers, "amount": int(amount), "type": kind}:
            return s.Modifier(tuple(numbers), Amount(amount), type=kind)
        case {"is": "difficult terrain" | "blocking terrain" as kind, "of": None}:
            return s.DIFFICULT if kind == "difficult terrain" else s.BLOCKING
        case {"is": "aura", "amount": squares}:
            return s.Aura(squares)
    return None
