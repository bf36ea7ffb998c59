"""What a character's sheet adds to a card: its own numbers, and its conditional bonuses."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from bloodied.cards.grammar import drafts as d
from bloodied.cards.grammar.bonuses import fits
from bloodied.cards.grammar.facts import all_of
from bloodied.cards.grammar.headings import SheetNumbers
from bloodied.cards.grammar.matcher import Names, means, phrase
from bloodied.cards.passages import reading
from bloodied.cards.ways import as_option
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.effects import Effect, Effects
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import Line, Power
from bloodied.model.words import folded

LABELS = ("With", "Conditional")

_SOURCE = re.compile(r"\s+[-–—]\s+(?!\d).*$|\s+\([A-Z][^()]*\)\.?$")  # "... - Prime Shot."
_ONLY_WITH = re.compile(r"While using (.+?), (?=[-+–−]|you |deal )(.*)", re.I)
_LIMIT = re.compile(r",? once (?:per|a|each) (round|turn)\b", re.I)
_DEAL = re.compile(r"^(?:you )?deal (?:an )?(?:extra |additional )?\+?(?=\d)", re.I)
_LONGEST_BONUS = 20  # words, without its condition
_NAMED_BY_USER = 20  # the most targets of a power that was saved without its text
_UNARMED = "unarmed"

# The builder's shorthand: a bonus, and then its condition with no subject.
phrase("conditional bonus", "you [can] score [a] critical hit on [a] [roll of] {naturals}")(
    lambda least: (s.Modifier(("attack",), Amount(least), "critical range"),)
)
phrase("whole condition", "(when|while|if) {test}")(lambda claim: claim.test)
means("short condition", "(when|while|if) bloodied", c.Has("user", "bloodied"))
means(
    "short condition",
    "(when|while) charging|on a charge|(when|if) you charge",
    c.AttackIs(("charge",)),
)
means(
    "short condition",
    "(when|while|if) you have combat advantage|with combat advantage",
    c.HasAdvantage("user", "opponent"),
)


def with_conditionals(power: Power, lines: Sequence[Line], names: Names) -> Power:
    """With the bonuses that hold whatever the weapon is."""
    texts = [line.text for line in lines if line.label == "Conditional"]
    items = _numbers_by_item(lines).keys()
    effects = tuple(_conditional(text, text, names) for text in texts if not _users(text, items))
    if power.action is None:
        states = tuple(
            x for effect in effects if isinstance(effect, e.Impose) for x in effect.states
        )
        unread = tuple(effect for effect in effects if isinstance(effect, e.Manual))
        return replace(power, states=power.states + states, effects=power.effects + unread)
    return replace(power, effects=effects + power.effects)


def _users(text: str, items: Collection[str]) -> list[str]:
    """The items, among those of the card, to which a bonus is confined."""
    found = _ONLY_WITH.fullmatch(text)
    return [item for item in items if found and f" or {item} or " in f" or {folded(found[1])} or "]


def _conditional(printed: str, bonus: str, names: Names) -> Effect:
    """A bonus for this use. If its condition does not compile, the player says when it holds."""
    bonus = _SOURCE.sub("", bonus).removesuffix(".")
    limit = _LIMIT.search(bonus)
    words = _DEAL.sub("+", _LIMIT.sub("", bonus)).split()
    for end in range(min(len(words), _LONGEST_BONUS), 1, -1):
        states = _settled(reading("conditional bonus", " ".join(words[:end]), names))
        if states and all(isinstance(state, s.Modifier) for state in states):
            break
    else:
        return e.Manual(printed, "Conditional")
    rest = " ".join(words[end:])
    test = reading("short condition", rest, names) or reading("whole condition", rest, names)
    test = _settled(test)
    rolls = [state.applies_to for state in states]
    if limit or (rest and not (test and all(fits(test, roll) for roll in rolls))):
        if any("speed" in roll for roll in rolls):  # there is no roll to set a switch on
            return e.Manual(printed, "Conditional")
        test = c.PlayerSays(printed)
        if {"or", "and"} & set(words[end:]):  # the part that was read may be only one case
            states = tuple(replace(state, when=None) for state in states)
    per = limit[1].lower() if limit else ""
    states = tuple(replace(state, when=all_of(state.when, test), per=per) for state in states)
    return e.Impose("user", states, s.Duration("use"))


def _settled(meaning: Any) -> Any:
    """As it holds for the character and whoever it rolls against; None if that is not clear."""
    meaning = d.recast(meaning, {d.SUBJECT: "user", d.OTHER: "opponent", "target": "opponent"})
    is_unclear = d.roles_in(meaning) & d.PRONOUNS or d.has(meaning, d.InRange, d.Already, c.Inside)
    return None if is_unclear else meaning


def by_item(power: Power, lines: Sequence[Line], names: Names) -> list[Power]:
    """One way for each weapon or implement that the sheet gives numbers for."""
    numbers: dict[str, SheetNumbers] = {}
    unread: Effects = ()
    for item, line in _numbers_by_item(lines).items():
        if found := reading("sheet numbers", line.text.rpartition(":")[2], names):
            numbers[item] = found
        else:
            unread += (e.Manual(line.text, "With"),)
    ways = []
    # The first way whose item is in hand is used, and a "dagger +1" is also a "dagger".
    for item in sorted(numbers, key=lambda item: (item == _UNARMED, _namesakes(item, numbers))):
        way = _with_numbers(power, numbers[item], _unaugmented(power, lines, names))
        if all(line.label != "Range" for line in lines):
            way = _aimed_by_user(way, lines)
        if len(numbers) > 1:
            way = as_option(_needing(way, item, numbers), item)
        bonuses = tuple(
            _conditional(line.text, _ONLY_WITH.sub(r"\2", line.text), names)
            for line in lines
            if line.label == "Conditional" and item in _users(line.text, numbers)
        )
        ways.append(replace(way, effects=bonuses + way.effects))
    return [replace(way, effects=unread + way.effects) for way in ways or [power]]


def _numbers_by_item(lines: Sequence[Line]) -> dict[str, Line]:
    return {folded(x.text.rpartition(":")[0]): x for x in lines if x.label == "With"}


def _namesakes(item: str, items: Collection[str]) -> int:
    return sum(f" {item}" in f" {other}" for other in items)


def _aimed_by_user(power: Power, lines: Sequence[Line]) -> Power:
    """A power saved without its range and targets is not held to a guess at them."""
    is_textless = any(line.label == "Missing" for line in lines)
    if not is_textless or power.targets or not d.has(power.effects, e.Attack, e.Damage):
        return power
    return replace(power, targets=c.Creatures(count=_NAMED_BY_USER))


def _needing(power: Power, item: str, numbers: Mapping[str, SheetNumbers]) -> Power:
    """A weapon must be in hand. So must an implement, if any of those listed is."""
    if item == _UNARMED:
        return power
    test: c.Test = c.Wields("user", (item,))
    dice = {each.damage[0].dice for each in numbers.values() if each.damage}
    if not ("weapon" in power.keywords or power.range.weapon or len(dice) > 1):
        listed = tuple(other for other in numbers if other != _UNARMED)
        if listed == (item,):
            return power
        test = c.AnyOf((test, c.Not(c.Wields("user", listed))))
    return replace(power, requirements=(*power.requirements, test))


def _unaugmented(power: Power, lines: Sequence[Line], names: Names) -> Amount | None:
    """For an augmented way, the printed damage that the sheet's numbers stand for."""
    if not d.has(power.requirements, c.HasCounter):
        return None
    hit = next((line.text for line in lines if line.label == "Hit"), "")
    harm = reading("harm", "".join(hit.partition("damage")[:2]), names)
    return harm[0] if harm else Amount()


def _augmented(sheets: Amount, plain: Amount, printed: Amount) -> Amount:
    """The augment's own dice, with all that the sheet adds to the plain power's."""
    if plain == Amount() or not set(plain.statistics) <= set(printed.statistics):
        return printed
    more = tuple(name for name in printed.statistics if name not in plain.statistics)
    flat = sheets.flat + printed.flat - plain.flat
    if not printed.weapon_dice:
        return Amount(flat, printed.dice, statistics=more)
    if not (plain.weapon_dice and sheets.dice):
        return printed
    count, sides = sheets.dice[0]
    weapon = (count * printed.weapon_dice // plain.weapon_dice, sides)
    return Amount(flat, (weapon, *printed.dice), statistics=more)


def _with_own_roll(power: Power, numbers: SheetNumbers) -> Power:
    """The numbers stand in for text that is missing or unread, but not for an inner power's."""
    labels = {line.label for line in power.card.lines}
    rolls: Effects = (e.Damage("target", *numbers.damage),) if numbers.damage else ()
    if numbers.attack is not None and numbers.defense and labels & {"Missing", "Attack"}:
        rolls = (e.Attack(numbers.defense, numbers.attack, hit=rolls),)
    elif "Missing" not in labels:
        return _with_sheets_damage(power, numbers)
    bonuses = tuple(takewhile(lambda effect: isinstance(effect, e.Impose), power.effects))
    return replace(power, effects=(*bonuses, *rolls, *power.effects[len(bonuses) :]))


def _with_sheets_damage(power: Power, numbers: SheetNumbers) -> Power:
    """For a power that deals its damage with no attack roll."""
    dealt = [node for node in walk(power.effects) if isinstance(node, e.Damage)]
    if numbers.attack is not None or not numbers.damage or len(dealt) != 1:
        return power
    own = replace(dealt[0], amount=numbers.damage[0])
    return replace(power, effects=rewrite(power.effects, lambda x: own if x == dealt[0] else x))


def _with_numbers(power: Power, numbers: SheetNumbers, unaugmented: Amount | None) -> Power:
    power = replace(power, critical=numbers.critical or power.critical)
    first = next((effect for effect in power.effects if isinstance(effect, e.Attack)), None)
    if first is None:
        return power if d.has(power.effects, e.Attack) else _with_own_roll(power, numbers)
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
            if unaugmented not in (None, printed):
                amount = _augmented(amount, unaugmented or Amount(), node.amount)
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
