"""A card's With lines: the attack and damage that the sheet gives for each weapon or implement."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from bloodied.cards.character_sheet.conditionals import bonuses_with, lines_by_item
from bloodied.cards.character_sheet.stand_ins import DEALT, ROLLED_ONCE, with_sheets_hit
from bloodied.cards.lexicon.headings.rolls import SheetNumbers
from bloodied.cards.meaning.passages import reading
from bloodied.cards.meaning.roles import has
from bloodied.cards.syntax.names import Names
from bloodied.cards.ways import as_option
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import Amount, Compare, asks
from bloodied.model.effects import Effects
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import Card, Line, Power
from bloodied.model.words import folded

_NAMED_BY_USER = 20  # the most targets of a power that was saved without its text
_UNARMED = "unarmed"


def by_item(power: Power, siblings: Sequence[Card], names: Names) -> list[Power]:
    """One way for each weapon or implement that the sheet gives numbers for."""
    lines = power.card.lines
    numbers: dict[str, SheetNumbers] = {}
    unread: Effects = ()
    for item, line in lines_by_item(lines).items():
        if found := reading("sheet numbers", line.text.rpartition(":")[2], names):
            numbers[item] = found
        else:
            unread += (e.Manual(line.text, "With"),)
    if not numbers:
        return [replace(power, effects=unread + power.effects)]
    unsuited = _unsuited(power, siblings)
    ways = []
    # The first way whose item is in hand is used, and a "dagger +1" is also a "dagger".
    for item in sorted(numbers, key=lambda item: (item == _UNARMED, _namesakes(item, numbers))):
        if item in unsuited:
            continue
        way = _with_numbers(power, numbers[item], _unaugmented(power, lines, names))
        if all(line.label != "Range" for line in lines):
            way = _aimed_by_user(way, lines)
        if len(numbers) > 1:
            way = as_option(_needing(way, item, numbers), item)
        bonuses = bonuses_with(item, numbers, lines, names)
        ways.append(replace(way, effects=unread + bonuses + way.effects))
    return ways


def _unsuited(power: Power, siblings: Sequence[Card]) -> set[str]:
    """A "melee or ranged" power's numbers for a bow are not for melee, nor a sword's for a shot.

    A sheet tells which is which by the weapons that it lists for its other powers.
    """

    def listed(origin: str) -> set[str]:
        cards = (card for card in siblings if _has_range(card, f"{origin} weapon"))
        return {item for card in cards for item in lines_by_item(card.lines)}

    if not _has_range(power.card, "melee or ranged weapon"):
        return set()
    own, other = ("melee", "ranged") if power.range.origin == "melee" else ("ranged", "melee")
    suited = listed(own)
    return listed(other) - suited - {_UNARMED} if suited else set()


def _has_range(card: Card, text: str) -> bool:
    return any(line.label == "Range" and folded(line.text) == text for line in card.lines)


def _namesakes(item: str, items: Collection[str]) -> int:
    return sum(f" {item}" in f" {other}" for other in items)


def _aimed_by_user(power: Power, lines: Sequence[Line]) -> Power:
    """A power saved without its range and targets is not held to a guess at them."""
    is_textless = any(line.label == "Missing" for line in lines)
    if not is_textless or power.targets or not has(power.effects, e.Attack, e.Damage):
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
    if not any(isinstance(x, Compare) and not asks(x, "level") for x in walk(power.requirements)):
        return None
    hit = next((line.text for line in lines if line.label == "Hit"), "")
    harm = reading("harm", "".join(hit.partition("damage")[:2]), names)
    return harm[0] if harm else Amount()


def _augmented(sheets: Amount, plain: Amount, printed: Amount) -> Amount:
    """The augment's own dice, with all that the sheet adds to the plain power's."""
    if plain == Amount() or not set(plain.terms) <= set(printed.terms):
        return printed
    more = tuple(term for term in printed.terms if term not in plain.terms)
    flat = sheets.flat + printed.flat - plain.flat
    if not printed.weapon_dice:
        return Amount(flat, printed.dice, terms=more)
    if not (plain.weapon_dice and sheets.dice):
        return printed
    count, sides = sheets.dice[0]
    weapon = (count * printed.weapon_dice // plain.weapon_dice, sides)
    return Amount(flat, (weapon, *printed.dice), terms=more)


def _with_own_roll(power: Power, numbers: SheetNumbers) -> Power:
    """The numbers stand in for text that is missing or unread, but not for an inner power's."""
    labels = {line.label for line in power.card.lines}
    rolls: Effects = (e.Damage("target", *numbers.damage),) if numbers.damage else ()
    effects = list(power.effects)
    if numbers.attack is not None and numbers.defense and labels & {"Missing", "Attack"}:
        own = _own_entries(effects)
        hit = [replace(x, label=DEALT) if rolls else x for x in own if x.label == "Hit"]
        miss = tuple(x for x in own if x.label == "Miss")
        rolls = (e.Attack(numbers.defense, numbers.attack, hit=(*rolls, *hit), miss=miss),)
        rolls += tuple(replace(x, label=ROLLED_ONCE) for x in own[:1])
        effects = [x for x in effects if not any(x is entry for entry in own)]
    elif "Missing" not in labels:
        return _with_sheets_damage(power, numbers)
    bonuses = tuple(takewhile(lambda effect: isinstance(effect, e.Impose), effects))
    return replace(power, effects=(*bonuses, *rolls, *effects[len(bonuses) :]))


def _own_entries(effects: Sequence[e.Effect]) -> list[e.Manual]:
    """The first unread Attack entry, with its Hit and Miss."""
    unread = (x for x in effects if isinstance(x, e.Manual))
    entries = list(dropwhile(lambda x: x.label != "Attack", unread))
    return [*entries[:1], *takewhile(lambda x: x.label in ("Hit", "Miss"), entries[1:])]


def _with_sheets_damage(power: Power, numbers: SheetNumbers) -> Power:
    """For a power that deals its damage with no attack roll."""
    dealt = [node for node in walk(power.effects) if isinstance(node, e.Damage)]
    if numbers.attack is not None or not numbers.damage or len(dealt) != 1:
        return power
    own = replace(dealt[0], amount=numbers.damage[0])
    return replace(power, effects=rewrite(power.effects, lambda x: own if x == dealt[0] else x))


def _is_in_numbers(test: c.Test | None) -> bool:
    """A sheet's damage has what depends only on the weapon or on the level."""
    return isinstance(test, c.Wields) or (isinstance(test, Compare) and asks(test, "level"))


def _with_numbers(power: Power, numbers: SheetNumbers, unaugmented: Amount | None) -> Power:
    power = replace(power, critical=numbers.critical or power.critical)
    first = next(
        (x for x in (*power.effects, *walk(power.effects)) if isinstance(x, e.Attack)), None
    )
    if first is None:
        return _with_own_roll(power, numbers)
    whole = with_sheets_hit(first, numbers) if unaugmented is None else first
    printed = next((x.amount for x in whole.hit if isinstance(x, e.Damage)), None)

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
            extras = tuple(x for x in node.extras if not _is_in_numbers(x.when))
            return replace(node, amount=amount, types=types or node.types, extras=extras)
        return node

    effects = tuple(whole if x == first else x for x in power.effects)
    return replace(power, effects=rewrite(effects, own))
