"""Cards to powers. Nothing here fails: what does not compile is kept for the GM, word for word."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bloodied.cards import character_sheet, ways
from bloodied.cards.assembly.body import read_body
from bloodied.cards.assembly.entries import level_of
from bloodied.cards.assembly.finishing import finished, with_manual_text
from bloodied.cards.assembly.heading import heading_of, occasion_in
from bloodied.cards.assembly.targeting import aimed
from bloodied.cards.assembly.variants import Variant, variants_of
from bloodied.cards.character_sheet.builds import (
    amends,
    as_sentence,
    has_builds,
    is_rider,
    only_adds,
)
from bloodied.cards.character_sheet.conditionals import with_conditionals
from bloodied.cards.character_sheet.numbers import by_item
from bloodied.cards.character_sheet.stand_ins import with_sheets_roll
from bloodied.cards.character_sheet.totals import without_counted_bonuses, without_counted_riders
from bloodied.cards.commands import with_commands
from bloodied.cards.features.amendments import amended, made_elsewhere, without_passages
from bloodied.cards.features.asides import sort_out
from bloodied.cards.features.entries import set_apart
from bloodied.cards.features.standing import streamlined
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.naming import names_for
from bloodied.cards.syntax.names import Names
from bloodied.cards.techniques import techniques_of
from bloodied.model.criteria import Trigger
from bloodied.model.effects import Manual
from bloodied.model.power import Card, Line, Power

__all__ = ["compile_card", "compile_cards", "compile_effect", "compile_named", "compile_trigger"]


def compile_card(card: Card, owner: str = "", siblings: Sequence[Card] = ()) -> Power:
    """`owner` is the creature's name, and `siblings` are its cards, which this one may name."""
    return compile_named(card, names_for(card, owner, siblings), owner, siblings)


def compile_named(card: Card, names: Names, owner: str, siblings: Sequence[Card]) -> Power:
    made = made_elsewhere(card, siblings, partial(_unamended, owner, siblings))
    first, *others = [
        ways.as_option(replace(way, card=card), way.action or "")
        for technique in techniques_of(card)
        for way in _every_way(technique, names, siblings)
    ] or with_commands(card, names, partial(_every_way, siblings=siblings, made=made))
    no_rules = sort_out(card, card.lines, siblings).no_rules if names.of_a_hero else ()
    options = tuple(
        replace(way, out_of_combat=no_rules + way.out_of_combat, owner=owner)
        for way in (with_manual_text(amended(x, siblings)) for x in (first, *others))
    )
    if not others:
        return options[0]
    return replace(
        options[0],
        option=None,
        options=options,
        manual_text=tuple(dict.fromkeys(text for way in options for text in way.manual_text)),
        out_of_combat=tuple(dict.fromkeys(text for way in options for text in way.out_of_combat)),
    )


def compile_cards(
    cards: Sequence[Card], owner: str = "", beside: Sequence[Power] = ()
) -> tuple[Power, ...]:
    """One creature's or ruleset's cards. `beside` are the powers that it has already."""
    siblings = [*(power.card for power in beside), *cards]
    return tuple(compile_card(card, owner, siblings) for card in cards)


def compile_effect(name: str, text: str) -> Power:
    """Sentences with no card around them, such as a potion's or a ruling's."""
    return compile_card(Card(name, (Line("Action", "No Action"), Line("Effect", text))))


def compile_trigger(text: str, owner: str = "") -> tuple[Trigger, ...]:
    """The moments that some words wait for; none if only the GM can tell."""
    card = Card("", ())
    occasion = occasion_in(Scene(Power("", card, "no action"), names_for(card, owner, ())), text)
    return occasion.triggers if occasion else ()


def _unamended(owner: str, siblings: Sequence[Card], card: Card) -> list[Power]:
    sheets = [line.text for line in card.lines if line.label == "Conditional"]
    return _every_way(card, names_for(card, owner, siblings), siblings, sheets)


def _every_way(
    card: Card, names: Names, siblings: Sequence[Card], made: Sequence[str] = ()
) -> list[Power]:
    """A build's entry joins the one above it if that leaves the GM less, and nothing new."""
    printed, card = card, without_passages(card, made)
    lines = sort_out(card, card.lines, siblings).lines if names.of_a_hero else card.lines
    lines = with_sheets_roll(without_counted_riders(lines), names)
    lines = tuple(line for line in lines if line.label not in character_sheet.LABELS)
    found = _ways_of_lines(card, lines, names, siblings)
    if any(level_of(x.label) and any(y in x.text for y in _unread(found)) for x in lines):
        tried = _ways_of_lines(card, lines, names, siblings, by_numbers=True)
        found = found if _unread(tried) else tried
    if names.of_a_hero and _unread(found) and (apart := set_apart(lines)) != lines:
        tried = _ways_of_lines(replace(card, lines=apart), apart, names, siblings)
        if len("".join(_unread(tried))) < len("".join(_unread(found))):
            lines, found = apart, tried
    for rider in filter(is_rider, lines if names.of_a_hero and has_builds(card) else ()):
        if joined := as_sentence(lines, rider, siblings, _unread(found)):
            tried = _ways_of_lines(card, joined, names, siblings)
            if _unread(tried) < _unread(found) and (amends(rider) or all(map(only_adds, tried))):
                lines, found = joined, tried
    return [replace(way, card=printed) for way in found]


def _unread(powers: list[Power]) -> set[str]:
    return {text for power in powers for text in with_manual_text(power).manual_text}


def _ways_of_lines(
    card: Card,
    lines: tuple[Line, ...],
    names: Names,
    siblings: Sequence[Card],
    by_numbers: bool = False,
) -> list[Power]:
    variants = variants_of(replace(card, lines=lines), names, by_numbers)
    return [way for variant in variants for way in _ways(card, variant, names, siblings)]


def _ways(card: Card, variant: Variant, names: Names, siblings: Sequence[Card]) -> Iterator[Power]:
    attacks = {x.name for x in siblings if x.has("Attack")}
    heading = heading_of(replace(card, lines=variant.lines), names, variant.reach)
    heading.set(card=card)
    # A trait is always on, so one whose Requirement is not understood would apply unasked.
    is_unread = heading.scene.trait and any(x.label == "Requirement" for x in heading.unread)
    if is_unread:
        heading.unread += [Manual(line.text, line.label) for line in heading.lines if line.text]
        heading.lines = []
    scene = read_body(heading)
    power = streamlined(scene.power) if names.of_a_hero else scene.power
    power = without_counted_bonuses(power, siblings, names)
    power = with_conditionals(power, card.lines, names)
    power = replace(
        power,
        option=variant.option or None,
        requirements=variant.requirements + power.requirements,
    )
    for reach in ways.by_range(power, scene.ranges):
        for armed in by_item(reach, siblings, names):
            for branch in ways.by_choice(armed):
                for way in ways.by_skill(branch):
                    way = aimed(way, has_range=bool(scene.ranges)) if way.action else way
                    way = replace(way, effects=variant.cost + way.effects)
                    yield finished(way, scene, attacks)
