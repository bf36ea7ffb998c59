"""What a character's sheet adds to a card: its own numbers, and its conditional bonuses."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bloodied.cards.grammar import drafts as d
from bloodied.cards.grammar.headings import SheetNumbers
from bloodied.cards.grammar.matcher import Names
from bloodied.cards.passages import reading
from bloodied.cards.ways import as_option
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.effects import Effect, Effects
from bloodied.model.node import Node, rewrite
from bloodied.model.power import Line, Power
from bloodied.model.words import folded

LABELS = ("With", "Conditional")

_SOURCE = re.compile(r"\s+[-–]\s+[^-–]*$")  # "... - Back to the Wall."
_BONUS = re.compile(
    r"(?:a )?\+?(.{1,60}?\b(?:attack|damage)(?: rolls?)?(?: and damage rolls?)?)\b", re.I
)


def with_conditionals(power: Power, lines: Sequence[Line], names: Names) -> Power:
    effects = tuple(_conditional(line.text, names) for line in lines if line.label == "Conditional")
    if power.action is None:
        states = tuple(
            x for effect in effects if isinstance(effect, e.Impose) for x in effect.states
        )
        unread = tuple(effect for effect in effects if isinstance(effect, e.Manual))
        return replace(power, states=power.states + states, effects=power.effects + unread)
    return replace(power, effects=effects + power.effects)


def _conditional(text: str, names: Names) -> Effect:
    """A bonus for this use. If its condition does not compile, the player says when it holds."""
    bonus = _SOURCE.sub("", text)
    states = reading("conditional bonus", bonus, names)
    states = d.recast(states, {d.SUBJECT: "user", d.OTHER: "opponent", "target": "opponent"})
    if not states or d.roles_in(states) & d.PRONOUNS or d.has(states, d.InRange, d.Already):
        opening = _BONUS.match(bonus)
        sign = "" if bonus.startswith("-") else "+"
        found = opening and reading("conditional bonus", sign + opening[1], names)
        if not found:
            return e.Manual(text, "Conditional")
        states = tuple(replace(state, when=c.Switched(text)) for state in found)
    return e.Impose("user", states, s.Duration("use"))


def by_item(power: Power, lines: Sequence[Line], names: Names) -> list[Power]:
    """One way for each weapon or implement that the sheet gives numbers for."""
    ways: dict[str, Power] = {}
    unread: Effects = ()
    for line in (line for line in lines if line.label == "With"):
        item, _, text = line.text.rpartition(":")
        numbers = reading("sheet numbers", text, names)
        if numbers is None:
            unread += (e.Manual(line.text, "With"),)
        else:
            ways[folded(item)] = _with_numbers(power, numbers)
    if len(ways) > 1:
        items = sorted(ways, key=lambda item: item == "unarmed")
        ways = {item: as_option(_needing(ways[item], item), item) for item in items}
    return [replace(way, effects=unread + way.effects) for way in ways.values() or [power]]


def _needing(power: Power, item: str) -> Power:
    if item == "unarmed" or "weapon" not in power.keywords:
        return power
    return replace(power, requirements=(*power.requirements, c.Wields("user", (item,))))


def _with_numbers(power: Power, numbers: SheetNumbers) -> Power:
    power = replace(power, critical=numbers.critical or power.critical)
    first = next((effect for effect in power.effects if isinstance(effect, e.Attack)), None)
    if first is None:
        if numbers.attack is None or numbers.defense is None or d.has(power.effects, e.Attack):
            return power
        hit = (e.Damage("target", *numbers.damage),) if numbers.damage else ()
        attack = e.Attack(numbers.defense, numbers.attack, hit=hit)
        return replace(power, effects=(attack, *power.effects))
    printed = next((x.amount for x in first.hit if isinstance(x, e.Damage)), None)

    def own(node: Node) -> Node:
        if (
            isinstance(node, e.Attack)
            and numbers.attack is not None
            and node.ability == first.ability
        ):
            bonus = numbers.attack + node.bonus - first.bonus
            return replace(node, bonus=bonus, ability=None, or_abilities=(), adds_level=False)
        if isinstance(node, e.Damage) and numbers.damage and node.amount == printed:
            amount, types = numbers.damage
            return replace(node, amount=amount, types=types or node.types)
        return node

    return replace(power, effects=rewrite(power.effects, own))


def without_counted_bonuses(states: tuple[s.State, ...]) -> tuple[s.State, ...]:
    """A sheet's totals hold every bonus that is always on."""
    return tuple(state for state in states if not _is_counted(state))


def _is_counted(state: s.State) -> bool:
    if isinstance(state, s.Resistance):
        return state.when is None
    if not isinstance(state, s.Modifier) or state.kind != "number" or state.per:
        return False
    # The numbers for each power hold whatever depends only on the kind of attack and the weapon.
    tests = state.when.tests if isinstance(state.when, c.AllOf) else (state.when,)
    own_roll = {"attack", "damage"}.issuperset(state.applies_to)
    return "extra damage" not in state.applies_to and all(
        test is None or isinstance(test, c.Wields) or (own_roll and _is_about_power(test))
        for test in tests
    )


def _is_about_power(test: c.Test) -> bool:
    by_manner = {"charge", "opportunity", "critical"}
    return isinstance(test, c.AttackIs) and by_manner.isdisjoint(test.qualities)
