"""Foundry's heroes, monsters and hazards as creatures."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bloodied.cards.layout.phrases import SEPARATORS, has_mechanics
from bloodied.formats.blocks.fields import label_for
from bloodied.formats.compendium.monsters import with_parts
from bloodied.formats.contents import Sheet, Skipped
from bloodied.formats.other_programs.features import (
    COUNTED,
    beside_powers,
    feature_card,
    is_occasional,
)
from bloodied.formats.other_programs.foundry.effects import system_of
from bloodied.formats.other_programs.foundry.gear import gear, is_potion, weapon_of
from bloodied.formats.other_programs.foundry.numbers import HERO, UNTRAINED_PENALTY, Numbers
from bloodied.formats.other_programs.foundry.occasions import (
    cues_for,
    occasional_bonuses,
    saving_throws,
)
from bloodied.formats.other_programs.foundry.powers import power_card
from bloodied.formats.other_programs.foundry.printed import Print
from bloodied.formats.other_programs.foundry.prose import paragraphs, plain
from bloodied.formats.other_programs.foundry.rolls import DEFENSES
from bloodied.formats.other_programs.json_tree import Field
from bloodied.formats.other_programs.lines import MISSING, as_sentence, entries_in, entry
from bloodied.formats.other_programs.sheets import Labelled, armed, sheet_of
from bloodied.model.power import Card, Line
from bloodied.model.words import ABILITIES, DAMAGE_TYPES, SKILLS, SPEEDS

ACTORS = (HERO, "NPC", "Hazard")
FEATURES = ("feature", "feat", "classFeats", "raceFeats", "pathFeats", "destinyFeats")
# What has no part in a fight, as against a type that is not known here.
_BELONGINGS = ("backpack", "consumable", "loot", "ritual", "tool")
_ITEM_TYPES = ("power", "weapon", "equipment", *FEATURES, *_BELONGINGS)
_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_SKILL_KEYS = {"intimidate": "itm", "perception": "prc", "stealth": "stl", "streetwise": "stw"}
_SENSES = {
    "aa": "all-around vision",
    "bs": "blindsight",
    "bv": "blind",
    "dv": "darkvision",
    "lv": "low-light vision",
    "tr": "truesight",
    "ts": "tremorsense",
}
_RESISTED = {"damage": "all", "ongoing": "ongoing", "physical": "untyped"}
# An effect under one of these keys changes nothing in a fight.
_IDLE_KEY = re.compile(
    r"(?:token|ATL|(?:system|data)\.(?:encumbrance|currency|ritualcomp|magicItemUse))\."
)
_AURA = re.compile(rf"aura (\d+)\b[ .,;:{SEPARATORS}]*", re.I)
# The page of a class or a race, most of which is lore or is in the sheet's numbers.
_WRITE_UP = re.compile(r"\b(?:Hit Points at 1st Level|Average Height|Key Abilities) ?:", re.I)


def read_actor(actor: Field, name: str) -> Sheet:
    numbers = Numbers(actor)
    printed = Print(actor, numbers)
    weapons = list(filter(None, map(weapon_of, numbers.items)))
    powers: list[Card] = []
    for item in filter(_is_power, numbers.items):
        card = printed.card(item)
        powers += with_parts(card) if card else [power_card(item, numbers, weapons)]
    # The powers and statistics come first: they show which effects are already counted.
    statistics = _statistics(numbers)
    traits = beside_powers(_traits(numbers, printed), powers)
    statistics = printed.statistics({**_description(numbers), **statistics})
    sheet = sheet_of(name, statistics, powers + traits)
    sheet = replace(sheet, creature=replace(sheet.creature, citation=printed.citation()))
    unknown = (
        Skipped(name, f'the item "{item["name"].text}" is of the unknown type "{kind}"')
        for item in numbers.items
        if (kind := item["type"].text) not in _ITEM_TYPES
    )
    return armed(replace(sheet, skipped=(*sheet.skipped, *unknown)), *gear(numbers))


def _description(numbers: Numbers) -> Labelled:
    details = numbers.system["details"]
    standing = [details[key].text for key in ("level", "role.secondary", "role.primary")]
    tags = [details[key].text for key in ("origin", "type", "other", "race", "class")]
    return {
        "kind": "hero" if numbers.is_hero else "monster",
        "level": " ".join(standing),
        "size": _SIZES.get(details["size"].text, details["size"].text),
        "tags": ", ".join(tags + ["leader"] * bool(details["role.leader"])),
        "experience": details["exp"].text if numbers.is_hero else None,
        "note": list(_remarks(numbers)),
    }


def _power_points(system: Field) -> str | None:
    """The system has no field for them, so a player labels one of its three resources."""
    resources = (system[f"resources.{place}"] for place in ("primary", "secondary", "tertiary"))
    named = (each for each in resources if label_for(each["label"].text) == "power points")
    return next((each["max"].text or each["value"].text for each in named), None)


def _is_power(item: Field) -> bool:
    system, kind = system_of(item), item["type"].text
    is_used = system["effect.detail"] or system["attack.isAttack"]
    return kind == "power" or bool(kind == "consumable" and is_used and not is_potion(item))


def _statistics(numbers: Numbers) -> Labelled:
    system = numbers.system
    skills = {
        skill: numbers.skill(_SKILL_KEYS.get(skill, skill[:3]), ability)
        for skill, ability in SKILLS.items()
    }
    kinds = {**{kind: kind for kind in DAMAGE_TYPES}, **_RESISTED}
    amounts = {kind: numbers.resistance(key) for key, kind in kinds.items()}
    others = system["untypedResistances"]
    return {
        "hp": numbers.hit_points(),
        **{defense.lower(): numbers.defense(key) for key, defense in DEFENSES.items()},
        **{ability: numbers.score(ability) for ability in ABILITIES},
        "initiative": numbers.initiative(),
        "healing surges": numbers.surges() or None,
        "action points": numbers.at("actionpoints.value"),
        "power points": _power_points(system),
        "saving throws": saving_throws(numbers) or None,
        "speed": list(_speeds(numbers)),
        "skills": [f"{skill} {bonus:+}" for skill, bonus in skills.items() if bonus is not None],
        "senses": list(_senses(system["senses"])),
        "languages": _texts(system["languages.spoken.value"]),
        "immune": [kind for key, kind in kinds.items() if system[f"resistances.{key}.immune"]]
        + _texts(others["immunities"]),
        "resist": [f"{amount} {kind}" for kind, (amount, _) in amounts.items() if amount]
        + _texts(others["resistances"]),
        "vulnerable": [f"{amount} {kind}" for kind, (_, amount) in amounts.items() if amount]
        + _texts(others["vulnerabilities"]),
    }


def _texts(saved: Field) -> list[str]:
    return [each.text for each in saved.entries if each.text]


def _speeds(numbers: Numbers) -> Iterator[str]:
    speed = numbers.speed()
    if speed is None:
        return
    yield str(speed)
    movement = numbers.system["movement"]
    for mode in SPEEDS:
        formula, squares = movement[f"{mode}.formula"].text, numbers.speed(mode)
        # Half speed is what anyone can climb or swim at, and is the field's default.
        if squares and (numbers.total(f"movement.{mode}") or not re.search(r"/ ?2", formula)):
            manner = movement[f"{mode}.traits"].text
            yield f"{mode} {squares}" + (f" ({manner})" if manner else "")
    # A compendium monster's whole line of speeds is in the notes.
    for notes in movement["custom"].text, movement["notes"].text:
        if others := re.sub(rf"^(?:speed:? )?{speed}\b[,; ]*", "", notes, flags=re.I):
            yield others


def _senses(senses: Field) -> Iterator[str]:
    special = senses["special"]
    found = [(key, sense["range"].text) for key, sense in special.named.items() if sense["value"]]
    # Older files list pairs of a sense and its range.
    for pair in special["value"].entries + senses["vision.value"].entries:
        key, *distance = [each.text for each in pair.entries] or [pair.text]
        found.append((key, "".join(distance)))
    for key, squares in found:
        if key in _SENSES:
            yield f"{_SENSES[key]} {squares.strip('0') and squares}".strip()
    yield from filter(None, (special["custom"].text, senses["notes"].text))


def _remarks(numbers: Numbers) -> Iterator[str]:
    system = numbers.system
    for key, defense in DEFENSES.items():
        if system[f"defences.{key}.none"]:
            yield f"{defense}: none"
        if (note := system[f"defences.{key}.condition"].text) not in ("", "Conditional Bonuses."):
            yield f"{defense}: {note}"
    for label in ("detection", "countermeasures"):
        if text := plain(system[f"details.{label}"], numbers.named):
            yield f"{label.title()}: {text}"
    for name in numbers.untrained_gear("armour"):
        yield f"Not proficient with {name}: attacks and Reflex include {UNTRAINED_PENALTY}"
    for name in numbers.untrained_gear("shield"):
        yield f"Not proficient with {name}: it adds to no defense"
    for weapon in filter(None, map(weapon_of, numbers.items)):
        yield from weapon.remarks()
    for change in dict.fromkeys(numbers.changes):
        if change not in numbers.counted and not _IDLE_KEY.match(change.key):
            yield f"Not counted: {change.item} sets {change.key} by {change.formula}"
    if bonus := numbers.total("details.surgeBon", numbers.gained("details.surgeBon.value")):
        yield f"Healing surge value: {bonus:+}"


def _traits(numbers: Numbers, printed: Print) -> Iterator[Card]:
    """A bonus that holds only sometimes goes on the trait of the item or effect that gives it."""
    bonuses = occasional_bonuses(numbers)
    for trait in _features(numbers, printed):
        yield replace(trait, lines=(*trait.lines, *bonuses.pop(trait.name, ())))
    yield from (Card(name, tuple(lines)) for name, lines in bonuses.items())


def _features(numbers: Numbers, printed: Print) -> Iterator[Card]:
    for item in numbers.items:
        name, kind, system = item["name"].text, item["type"].text, system_of(item)
        is_gear = kind in ("weapon", "equipment") and bool(system["equipped"])
        # Compendium monsters carry their lore as features.
        if not (kind in FEATURES or is_gear) or name.startswith("Monster Knowledge"):
            continue
        if printed.is_note(item):
            continue
        if card := printed.card(item):
            yield card
            continue
        found = paragraphs(system["description.value"], numbers.named)
        if any(_WRITE_UP.search(paragraph.text) for paragraph in found):
            yield _write_up(name, [as_sentence(paragraph.text) for paragraph in found])
            continue
        rules: list[str] = []
        lore: list[str] = []
        for paragraph in found:
            is_lore = (paragraph.is_italic or is_gear) and not has_mechanics(paragraph.text)
            (lore if is_lore else rules).append(as_sentence(paragraph.text))
        counted = [change for change in numbers.counted if change.item == name]
        # An effect with no description is all that there is to the feature.
        if not rules and (is_gear or (counted and not lore)):
            continue
        if numbers.is_hero or (counted and not system["auraSize"]):
            yield feature_card(
                name,
                " ".join(rules),
                is_counted=bool(counted),
                cues=cues_for(counted),
                flavor=" ".join(lore),
            )
        else:
            yield _monster_trait(name, system, rules, " ".join(lore))


def _write_up(name: str, texts: list[str]) -> Card:
    """The features on a class's or race's page are usually items too, so these are not run."""
    features = [text for text in texts if has_mechanics(text) and is_occasional(text)]
    flavor = " ".join(text for text in texts if text not in features)
    return Card(name, tuple(Line("Feature", text) for text in features), (COUNTED,), flavor)


def _monster_trait(name: str, system: Field, rules: list[str], flavor: str) -> Card:
    size = str(system["auraSize"].number or "")
    if rules and (aura := _AURA.match(rules[0])):
        size, rules = aura[1], [rules[0][aura.end() :], *rules[1:]]
    lines = entries_in("Effect", rules) or ([] if flavor else [MISSING])
    return Card(name, (*entry("Aura", size), *lines), flavor=flavor)
