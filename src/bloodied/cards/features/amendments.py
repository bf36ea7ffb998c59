"""Feats and features that change another of their owner's cards: its dice, its bonus or its uses.

The change is made as that card is compiled, and the one that says so has nothing left to do.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple, cast

from bloodied.cards.character_sheet import EXTRA_DICE
from bloodied.cards.meaning.passages import reading
from bloodied.cards.meaning.roles import has
from bloodied.cards.meaning.stock import plus
from bloodied.cards.syntax.names import Names
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import Card, Line, Power, Usage
from bloodied.model.words import feature_name

Change = Callable[[Power], Power]
_TEMP = "temporary"
_SPEAKER = Names(second_person=True, of_a_hero=True)
_OWN = r"(?:your |the )?(?P<name>[\w'’ -]{3,40}?)(?: class feature| racial power| power)?"


class Amendment(NamedTuple):
    name: str  # of the card that it changes
    text: str
    change: Change
    is_final: bool = False  # it is a sheet's own figure, which holds the others


def _bonuses(power: Power, rolls: str) -> set[s.Modifier]:
    changes = (x for x in walk((power.effects, power.states)) if isinstance(x, s.Modifier))
    return {x for x in changes if x.op == "add" and any(y.endswith(rolls) for y in x.rolls)}


def _numbers(rolls: str, new: Callable[[Amount], Amount], limit: s.Limit, power: Power) -> Power:
    """The power with another amount in its bonus to those rolls, if it has just one."""
    found = _bonuses(power, rolls)

    def other(node: Node) -> Node:
        if not isinstance(node, s.Modifier) or node not in found or len(found) > 1:
            return node
        return replace(node, amount=new(node.amount), limit=node.limit or limit)

    effects, states = rewrite((power.effects, power.states), other)
    return replace(power, effects=effects, states=states)


def _at_each_level(new: Callable[[Amount], Amount], amount: Amount) -> Amount:
    steps = tuple((level, new(higher)) for level, higher in amount.by_level)
    return replace(new(replace(amount, by_level=())), by_level=steps)


def _larger_dice(old: str, new: str) -> Change:
    def larger(amount: Amount) -> Amount:
        dice = tuple((n, int(new) if sides == int(old) else sides) for n, sides in amount.dice)
        return replace(amount, dice=dice)

    return partial(_numbers, "extra damage", partial(_at_each_level, larger), "")


def _more(amount: str, rolls: str = "extra damage") -> Change | None:
    more = reading("amount", amount.removeprefix("+"), _SPEAKER)
    new = partial(_at_each_level, lambda old: plus(old, more))
    return partial(_numbers, rolls, new, "") if more and not more.by_level else None


def _another(amount: str, rolls: str = "extra damage", limit: Any = "") -> Change | None:
    new = reading("amount", amount.removeprefix("+"), _SPEAKER)
    return partial(_numbers, rolls, lambda _: new, limit) if new else None


def _adding(kind: type[e.Heal | e.Move], more: str) -> Change:
    """To the power's temporary hit points, or to its move, if it has just one such."""
    field = "amount" if kind is e.Heal else "squares"
    larger = partial(_at_each_level, lambda old: plus(old, Amount(int(more))))

    def change(power: Power) -> Power:
        nodes = walk((power.effects, power.states))
        found = {x for x in nodes if isinstance(x, kind) and getattr(x, "how", _TEMP) == _TEMP}
        new: dict[Node, Node] = {
            x: replace(cast(Any, x), **{field: larger(getattr(x, field))}) for x in found
        }
        effects, states = rewrite((power.effects, power.states), lambda x: new.get(x, x))
        return replace(power, effects=effects, states=states) if len(found) == 1 else power

    return change


def _used(new: Callable[[Usage], Usage]) -> Change:
    return lambda power: replace(power, usage=new(power.usage)) if power.action else power


def _one_more_use(limit: Any = None) -> Change:
    return _used(lambda x: replace(x, uses=x.uses + 1, once_per=limit or x.once_per))


def _once_per(per: Any) -> Change:
    return _used(lambda x: Usage(per) if per == "encounter" or x.per == "at-will" else x)


_WORDINGS: list[tuple[str, Callable[..., Change | None]]] = [
    (
        rf"The extra damage dice from {_OWN} increase from d(?P<old>\d+)s to d(?P<new>\d+)s",
        _larger_dice,
    ),
    (
        rf"You gain a bonus to {_OWN} damage(?: equal to|\. The bonus equals) (?P<amount>[^.]+)",
        _more,
    ),
    (
        r"Add (?P<amount>\d) to the (?P<rolls>attack|damage) roll bonus granted by " + _OWN,
        _more,
    ),
    (
        r"The bonus to (?:weapon )?(?P<rolls>attack|damage|initiative)(?: rolls)?"
        rf" (?:granted|provided) by {_OWN} increases to (?P<amount>[^.]+)",
        _another,
    ),
    (
        rf"You gain (?:one more|an additional) use of {_OWN} (?:per|each) encounter"
        r"(?:, but you can (?:still )?use it only once per (?P<limit>turn|round))?",
        _one_more_use,
    ),
    (
        rf"{_OWN} now gives you (?P<more>\d) additional temporary hit points",
        partial(_adding, e.Heal),
    ),
    (
        rf"The number of temporary hit points granted by {_OWN} increases by (?P<more>\d)",
        partial(_adding, e.Heal),
    ),
    (
        rf"{_OWN} now allows you to (?:teleport|shift) an additional (?P<more>\d) squares",
        partial(_adding, e.Move),
    ),
    (rf"Once per (?P<per>turn|round|encounter),? you can use {_OWN}", _once_per),
    (
        rf"You gain the (?:\w+ )?power {_OWN}\. The power functions as normal, except that you can"
        r" use it only once per (?P<per>encounter)",
        _once_per,
    ),
]
_PATTERNS = [(re.compile(rf"(?:^|(?<=\. )){x}(?:\.|$)", re.I), make) for x, make in _WORDINGS]


@lru_cache(maxsize=512)
def _amendments_in(card: Card) -> tuple[Amendment, ...]:
    return tuple(_found_in(card))


def _found_in(card: Card) -> Iterator[Amendment]:
    for line in card.lines:
        own = EXTRA_DICE.fullmatch(line.text) if line.label == "Conditional" else None
        if own and (change := _another(**own.groupdict())):
            yield Amendment(feature_name(card.name), line.text, change, is_final=True)
        for pattern, make in _PATTERNS if line.label == "Effect" else ():
            if found := pattern.search(line.text):
                parts = found.groupdict()
                name = feature_name(parts.pop("name"))
                if change := make(**parts):
                    yield Amendment(name, found[0], change)


def amended(power: Power, siblings: Sequence[Card]) -> Power:
    traits = dict.fromkeys(x for x in (*siblings, power.card) if not x.has("Action"))
    name = feature_name(power.name)
    changes = [x for trait in traits for x in _amendments_in(trait) if x.name == name]
    for amendment in sorted(changes, key=lambda x: x.is_final):
        power = amendment.change(power)
    return power


def made_elsewhere(
    card: Card, siblings: Sequence[Card], ways_of: Callable[[Card], list[Power]]
) -> list[str]:
    """Its amendments that the referee makes, or that a sheet's numbers hold."""

    def is_made(amendment: Amendment) -> bool:
        cards = (x for x in (card, *siblings) if feature_name(x.name) == amendment.name)
        ways = [way for other in cards for way in ways_of(other)]
        if amendment.is_final:
            return any(_bonuses(way, "extra damage") for way in ways)
        ways += [replace(way, usage=Usage()) for way in ways]  # its own text may say the same
        return any(amendment.change(way) != way or _is_counted(way, card) for way in ways)

    return [x.text for x in _amendments_in(card) if is_made(x)] if not card.has("Action") else []


def _is_counted(way: Power, amending: Card) -> bool:
    return way.card != amending and "counted" in way.keywords and not has(way.effects, e.Manual)


def without_passages(card: Card, passages: Sequence[str]) -> Card:
    for passage in passages:
        lines = (Line(x.label, x.text.replace(passage, "").strip()) for x in card.lines)
        card = replace(card, lines=tuple(line for line in lines if line.text))
    return card
