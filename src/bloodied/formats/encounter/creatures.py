"""A combatant's statistics: typed in full, or taken `from` elsewhere and overridden."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bloodied.cards.things import as_combatant
from bloodied.formats import shapes
from bloodied.formats.creature_fields import BY_KEY, DEFENSE, FIELDS, IN_A_FILE
from bloodied.formats.document import Value, Words
from bloodied.formats.document.values import Reader, between
from bloodied.formats.encounter.powers import read_powers
from bloodied.formats.encounter.sources import Sources
from bloodied.formats.scaling import scaled_creature
from bloodied.model.creature import HANDS, Creature
from bloodied.model.experience import HIGHEST_LEVEL
from bloodied.model.words import (
    folded,
    standard_words,
)


def _words(choice: shapes.Choice) -> Words[str]:
    return Words(choice.what, choice.words, choice.also)


def _reader(shape: shapes.Shape) -> Reader:
    match shape:
        case shapes.Number(least, most):
            return between(least, most)
        case shapes.Choice():
            return _words(shape).read
        case shapes.Table(keys, entry, example):
            return _table_of(_words(keys).read if keys else _singular, _reader(entry), example)
        case shapes.WordSet(known):
            read = partial(_known_or_own, _words(known)) if known else _tag
            return lambda value: frozenset(map(read, value.listed()))
    return _PLAIN[type(shape)]


def _table_of(read_key: Reader, read: Reader, example: str) -> Reader:
    return lambda value: {key: read(entry) for key, entry in value.table(read_key, example).items()}


def _known_or_own(known: Words[str], value: Value) -> str:
    word = standard_words(value.name()).removesuffix(" damage")
    return known.read_or_own(value.holding(word))


def _tag(value: Value) -> str:
    """Tags keep their hyphens, as in "all-around vision"."""
    tag = value.name().lower()
    return tag if standard_words(tag) == folded(tag) else standard_words(tag)


def _singular(key: Value) -> str:
    """Cards know a counter by its singular, as in "power point"."""
    return re.sub("(?<!s)s$", "", folded(key.name()))


_PLAIN: dict[type[shapes.Shape], Reader] = {
    shapes.Name: Value.name,
    shapes.Word: lambda value: value.name().lower(),
    shapes.Flag: Value.flag,
    shapes.Distance: Value.distance,
    shapes.Lines: lambda value: tuple(entry.text().strip() for entry in value.entries()),
}
# By key. Items are read by `equipped`, since they depend on the file's own.
READERS = {x.key: _reader(x.shape) for x in FIELDS if not isinstance(x.shape, shapes.Items)}
DEFENSE_WORDS = _words(DEFENSE)
CREATURE_KEYS = ("from", *(x.key for x in IN_A_FILE), "powers", "without", "scale_to", "make")


def read_creature(entry: Value, given: Mapping[str, Value], sources: Sources) -> Creature:
    fields = {BY_KEY[key].attribute: READERS[key](x) for key, x in given.items() if key in READERS}
    if "from" in given:
        base = sources.creature(given["from"])
        base = as_combatant(base) if base.kind == "trap" else base
    elif "name" in given:
        hp = 1 if fields.get("rank") == "minion" else 0
        base = Creature(fields["name"], hp, {}, "hero" if fields.get("paper") else "monster")
    else:
        raise entry.fault('this combatant needs a "name:", or a "from:" to take one from.')
    for key, field in fields.items():
        if isinstance(field, dict) and field:
            fields[key] = {**getattr(base, key), **field}
    has_level = "level" in given or ("from" in given and base.has_level)
    creature = replace(base, **fields, has_level=has_level)
    if creature.missing:
        raise _lacking(entry, given, creature)
    creature = equipped(creature, given, sources)
    return _scaled(replace(creature, powers=read_powers(creature, given, sources)), given)


def _scaled(creature: Creature, given: Mapping[str, Value]) -> Creature:
    """Every other key describes the creature as it is before this."""
    asked = given.get("scale_to") or given.get("make")
    if asked is None:
        return creature
    level = given["scale_to"].number(1, HIGHEST_LEVEL) if "scale_to" in given else None
    rank = READERS["rank"](given["make"]) if "make" in given else None
    with asked.blamed():
        return scaled_creature(creature, level, rank)


def _lacking(entry: Value, given: Mapping[str, Value], creature: Creature) -> Exception:
    defenses = ", ".join(f"{name}: 14" for name in creature.missing if name != "hp")
    keys = ["hp: 30"] * ("hp" in creature.missing) + [f"defenses: {{{defenses}}}"] * bool(defenses)
    has = "is a draft, with" if "from" in given else "has"
    if not creature.is_draft:
        return entry.fault(
            f'{creature.name} is a trap. List it under "things:" or, for it to move about,'
            f" add {' and '.join(keys)}."
        )
    return entry.fault(
        f"{creature.name} {has} no number for {', '.join(creature.missing)}."
        f" Add what it lacks, as in {' and '.join(keys)}."
    )


def equipped(creature: Creature, given: Mapping[str, Value], sources: Sources) -> Creature:
    own = creature.holding + creature.carrying
    holding, carrying = creature.holding, list(creature.carrying)
    if "holding" in given:
        holding = sources.named_items(given["holding"], own)
        if (hands := sum(item.hands for item in holding)) > HANDS:
            raise given["holding"].fault(
                f"{creature.name} has {HANDS} hands, and would need {hands} to hold"
                f' {", ".join(item.name for item in holding)}. Move something to "carrying:".'
            )
        for item in holding:
            if item in carrying:
                carrying.remove(item)
    if "carrying" in given:
        carrying = list(sources.named_items(given["carrying"], own))
    return replace(creature, holding=holding, carrying=tuple(carrying))
