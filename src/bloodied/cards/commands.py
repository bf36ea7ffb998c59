"""The commands of a summoned creature: entries such as "Standard Action", each a whole power."""

import re
from collections.abc import Callable
from dataclasses import replace

from bloodied.cards.assembly.finishing import with_manual_text
from bloodied.cards.layout.attack_line import attack_entries
from bloodied.cards.syntax.names import Names
from bloodied.model import effects as e
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import Card, Line, Power
from bloodied.model.states import Grants
from bloodied.model.words import Name

Compile = Callable[[Card, Names], list[Power]]

_LABELS = ("Standard Action", "Move Action", "Minor Action", "Opportunity Attack")
_PROVOKED = "An enemy leaves a square adjacent to the {} without shifting."
_LEAD_IN = re.compile(r" You can give [\w ]+ the following (?:special )?commands?[.:]$")


def with_commands(card: Card, names: Names, ways_of: Compile) -> list[Power]:
    """The card's ways, with each command that runs whole given to the creature that they summon."""
    ways = ways_of(card, names)
    if not card.has(*_LABELS):
        return ways
    nodes = walk(tuple(way.effects for way in ways))
    summoned = {
        kind for x in nodes if isinstance(x, e.Create) and not x.own_turn for kind in x.kinds
    }
    if len(summoned) != 1:
        return ways
    name, commands = Name(*summoned), dict[Line, Grants]()
    for line in (line for line in card.lines if line.label in _LABELS):
        lines = (*_action_of(line.label, name), *attack_entries(line.text))
        found = ways_of(Card(card.name, lines, card.keywords), replace(names, summoned=name))
        if len(found) == 1 and _can_be_commanded(found[0]):
            number = 1 + sum(other.label == line.label for other in commands)
            commands[line] = Grants(_commanded(found[0], name, number))

    def commanding(node: Node) -> Node:
        if not e.creates(node, "creature"):
            return node
        return replace(node, states=(*node.states, *commands.values()))

    rest = (replace(x, text=_LEAD_IN.sub("", x.text)) for x in card.lines if x not in commands)
    return [
        replace(way, card=card, effects=rewrite(way.effects, commanding))
        for way in ways_of(replace(card, lines=tuple(rest)), names)
    ]


def _action_of(label: str, name: str) -> tuple[Line, ...]:
    if label != "Opportunity Attack":
        return (Line("Action", label),)
    return Line("Action", "Opportunity Action"), Line("Trigger", _PROVOKED.format(name))


def _can_be_commanded(way: Power) -> bool:
    """A shot would provoke those beside the summoner, and a blast be aimed from there."""
    is_near = way.range.origin in ("personal", "melee", "close") and way.range.shape != "blast"
    return is_near and not with_manual_text(way).manual_text


def _commanded(way: Power, name: Name, number: int) -> Power:
    """It reaches from the creature, and has the summoner's numbers."""
    reach = way.range if way.range.origin == "personal" else replace(way.range, source=name)
    return replace(way, range=reach, option=f"{way.action} {number}" if number > 1 else None)
