"""An item: its properties as one trait, and each of its powers as a card."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bloodied.cards.layout.attack_line import attack_entries, has_attack_roll
from bloodied.cards.layout.entries import is_labelled
from bloodied.cards.layout.labelled import read_labelled
from bloodied.cards.layout.phrases import ACTION, SEPARATORS, USAGE, keywords_in
from bloodied.cards.layout.standard import standardized
from bloodied.formats.compendium.printing import Printing, rows_from
from bloodied.formats.contents import Gear
from bloodied.formats.other_programs.lines import as_sentence, entry
from bloodied.model.amounts import Amount
from bloodied.model.creature import Item
from bloodied.model.power import Card, Line

# "Power (Fire) ✦ Daily (Free Action)", and the older "Power (Daily ✦ Fire): Free Action."
_POWER = re.compile(
    rf"(?:(?:Attack|Utility) )?Power(?: \((?P<keywords>(?!{ACTION}\))[^()]*)\))?"
    rf"(?: ?[{SEPARATORS}] ?(?P<usage>[^()]*?))?(?: \((?P<action>[^()]*)\))?",
    re.I,
)
_PROPERTY = re.compile(r"Propert(?:y|ies) ?(?:: ?|$)")
_KIND = re.compile(
    r"(?:\w+ Slot|Weapon|Implement|Armor|Ammunition|Wondrous Item|Alternative Reward|Consumable"
    r"|Alchemical Item|Artifact|Mount|Companion)(?: ?:.*)?"
)
_USAGE = re.compile(USAGE, re.I)
_VERSION = re.compile(r"Levels? (\d\d?(?:(?:,| or|, or| and) \d\d?)*) ?: ?(.*)")
_USE_WHEN = re.compile(r"(?:You can u|U)se this power ((?:when|after|while) [^.]+)\. (.+)")
_WHEN = re.compile(r"(When [^.,]+)(?:\. |, (?=[^.,]+(?:\.|$)))(.+)")
_OUT_OF_TURN = re.compile(r"Immediate|Free|No Action")
_CRITICAL = re.compile(r"Critical ?: ?\+([1-9])d([1-9]\d?) (?:critical )?damage\.?")
_MAKES_ATTACK = re.compile(r"^(?:You m|M)ake (?:an|the following) attack[:.] ")
_LATER = re.compile(r"\b(?:next|until) |\. ", re.I)
_OWN_LEVEL = re.compile(r"\(Level (\d\d?)\) Power")
_GRADE = re.compile(r" (?:\+\d|\(Level \d\d?\))$")


@dataclass(slots=True)
class _Section:
    heading: re.Match[str] | None  # a power's
    texts: list[str]


def is_item_power(printing: Printing) -> bool:
    return bool(printing.rules and _POWER.fullmatch(printing.rules[0].text))


def item_power(name: str, printing: Printing, of: str) -> Card:
    """A power that is kept apart from its item, and serves each level unless it names one."""
    heading, *rest = (paragraph.text for paragraph in printing.rules)
    level = int(own[1]) if (own := _OWN_LEVEL.search(name)) else None
    card = _power(name, _Section(_POWER.fullmatch(heading), rest), level)
    return replace(card, flavor=printing.flavor, citation=printing.citation("power", of, level))


def gear_of(name: str, printing: Printing, level: int | None) -> Gear:
    """What stands above the first property or power describes the item, and is on a sheet."""
    family = _GRADE.sub("", name)
    head = _Section(None, [])
    sections = [head]
    for text in (paragraph.text for paragraph in printing.rules):
        if power := _POWER.fullmatch(text):
            sections.append(_Section(power, []))
        elif level is not None and (label := _PROPERTY.match(text)):
            sections.append(_Section(None, [text[label.end() :]] if text[label.end() :] else []))
        else:
            sections[-1].texts.append(text)
    citation = printing.citation("feature", family, level)
    properties = [text for part in sections[1:] if not part.heading for text in part.texts]
    flavor = " ".join(filter(None, (printing.flavor, *map(as_sentence, head.texts))))
    cards = [_trait(family, properties, level)] if properties else []
    powers = [part for part in sections if part.heading and part.texts]
    for part, title in zip(powers, _power_names(family, powers), strict=True):
        cards.append(replace(_power(title, part, level), citation=replace(citation, sort="power")))
    if properties:
        cards[0] = replace(cards[0], flavor=flavor, citation=citation)
    about = next((text for text in head.texts if _KIND.fullmatch(text)), "")
    dice = next(filter(None, map(_CRITICAL.fullmatch, head.texts)), None)
    weapon = dice and Item(name, critical=Amount(dice=((int(dice[1]), int(dice[2])),)))
    return Gear(name, citation, tuple(cards), weapon, about.lower())


def _power_names(family: str, powers: Sequence[_Section]) -> list[str]:
    """An item's powers have no names of their own."""
    usages = [_usage_in((power.heading and power.heading["usage"]) or "") for power in powers]
    names = [f"{family} Power - {usage}".removesuffix(" - ") for usage in usages]
    return [f"{x} {names[: n + 1].count(x)}" if x in names[:n] else x for n, x in enumerate(names)]


def _trait(name: str, texts: Sequence[str], level: int | None) -> Card:
    rules, versions = _versions_apart(texts, level)
    return Card(name, (*entry("Effect", " ".join(map(as_sentence, rules))), *versions))


def _power(name: str, section: _Section, level: int | None) -> Card:
    parts = section.heading.groupdict("") if section.heading else {}
    rules, versions = _versions_apart(section.texts, level)
    if rules and not is_labelled(rules[0]):
        rules[:1] = _opening_entries(rules[0], parts["action"])
    rules = [re.sub(r"^Ranged: (?=\d)", "Range: Ranged ", text) for text in rules]
    heading = [f"Action: {parts['action'] or 'Special'}", _usage_entry(parts["usage"])]
    card = read_labelled(rows_from(["Power", *filter(None, heading), *rules]))
    keywords = (*keywords_in(parts["keywords"]), *card.keywords)
    lines = (part for line in card.lines for part in _attack_apart(line))
    return standardized(replace(card, name=name, lines=(*lines, *versions), keywords=keywords))


def _opening_entries(text: str, action: str) -> list[str]:
    """An older item says in its first sentence when its power is used."""
    is_out_of_turn = _OUT_OF_TURN.match(action)
    found = _USE_WHEN.fullmatch(text) or (is_out_of_turn and _WHEN.fullmatch(text))
    if not found:
        return [f"Effect: {text}"]
    is_event = found[1].lower().startswith(("when", "after") if is_out_of_turn else "when")
    label = "Trigger" if is_event else "Requirement"
    return [f"{label}: {found[1]}", f"Effect: {found[2]}"]


def _attack_apart(line: Line) -> list[Line]:
    """An item prints a whole attack in its Effect. One for a later moment stays in its words."""
    waits = _LATER.search(_MAKES_ATTACK.sub("", line.text).partition(" vs")[0])
    if line.label != "Effect" or not has_attack_roll(line.text) or waits:
        return [line]
    return attack_entries(_MAKES_ATTACK.sub("", line.text))


def _usage_entry(printed: str) -> str:
    """A consumable is used once in a fight. A usage that is none of the game's is the GM's."""
    if usage := _USAGE.match(printed):
        return f"Recharge: {usage[0]}"
    if printed == "Consumable":
        return "Recharge: Daily"
    return f"Recharge: {_usage_in(printed) or 'Special'}"


def _usage_in(printed: str) -> str:
    """Where the usage was lost, the item's name stands in its place."""
    return "" if printed.endswith(" Power") else printed


def _versions_apart(texts: Sequence[str], level: int | None) -> tuple[list[str], list[Line]]:
    """A "Level 13" line speaks of the item's level, not its user's. Those of others are dropped."""
    rules: list[str] = []
    versions: list[tuple[int, Line]] = []
    for text in texts:
        if found := _VERSION.fullmatch(text):
            lowest = int(re.split(r"\D", found[1])[0])
            versions.append((lowest, Line(f"Item Level {found[1]}", found[2])))
        else:
            rules.append(text)
    if level is None:
        return rules, [line for _, line in versions]
    own = max((lowest for lowest, _ in versions if lowest <= level), default=None)
    return rules, [line for lowest, line in versions if lowest == own]
