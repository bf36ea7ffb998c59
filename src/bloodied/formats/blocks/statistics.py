"""A stat block's fields as a creature. Words that fit no statistic are kept as printed."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import get_args

from bloodied.cards.layout.citations import read_citation
from bloodied.cards.layout.markup import without_ligatures
from bloodied.cards.layout.phrases import DASH, SEPARATORS, split_outside_brackets
from bloodied.cards.layout.standard import standardized
from bloodied.formats.blocks.equipment import read_item
from bloodied.formats.blocks.fields import SENSE, Field
from bloodied.model.creature import Creature, Item
from bloodied.model.experience import MAX_XP, tier_of
from bloodied.model.power import Card, Line
from bloodied.model.words import (
    ABILITIES,
    DAMAGE_TYPES,
    DEFENSES,
    FEET_PER_SQUARE,
    SIZES,
    SKILLS,
    TERRAIN_WALKS,
    Kind,
    Rank,
    folded,
    standard_words,
)

_KINDS: tuple[Kind, ...] = get_args(Kind)
_RANKS: tuple[Rank, ...] = get_args(Rank)
_LISTS = ("speed", "senses", "skills", "languages", "immune", "resist", "vulnerable", "equipment")

_NUMBER = re.compile(rf"([+{DASH}]?) ?(\d{{1,3}}[,. ]\d{{3}}|\d{{1,6}})(?!\d)")
# "14 + your level" is not 14, and "+5 against poison" is not +5 to every saving throw.
_DEPENDS = re.compile(r" ?(?:[+×*]|d\d)| (?:against|vs|versus|when|while|to|plus)\b", re.I)
# These repeat a power's name, a rule of the game, or what follows from another number.
_NO_RULE = re.compile(
    rf"see also\b|a missed attack never damages|\([+{DASH}]?\d+\)$|(?:none|missing|\W*)$", re.I
)
_MODE = re.compile(
    r"(?:(?P<mode>[a-z ]+?) )?(?P<distance>\d{1,3})(?: squares|(?P<feet> ?(?:ft\.?|feet|['’])))?"
    r"(?: \((?P<manners>.+)\))?",
    re.I,
)
_AFTER_SPEED = re.compile(r"(?<=[\d)]) (?=see also|can['’n])", re.I)
_STOPPED_BY = re.compile(r"(\d+) \((.*\bregenerat.*)\)\.?", re.I)
_TRAILING_SENSES = re.compile(rf"(?<![,;(]) ({SENSE}.*)", re.I)
# A rule among the resistances: "5 cold (a newt that takes cold damage is slowed)".
_OPENING = r"(?:(?:an?|the)(?: \S+){5}|(?:if|when|whenever|while|each time) [^,()]+, [a-z])"
_SENTENCE = re.compile(rf"(?:^|[.,] )(?={_OPENING})(?![^(]*\))", re.I)
_ASIDE = re.compile(rf"(.+?) \(((?:(?:and )?see |{_OPENING}).*)\)", re.I)
_VARIABLE = re.compile(
    r"(?:(\d+)[ /]variable|variable (\d+)) \((\d/encounter|at-will)(?:[;,] see[^()]*)?\)", re.I
)
_TAGS = {
    "hover": "hover",
    "phasing": "phasing",
    "insubstantial": "insubstantial",
    "versatile stride": "sure-footed",
}
_TRAIT_NAMES = {"resist": "Resistance", "vulnerable": "Vulnerability", "immune": "Immunity"}
_SENSE_TAGS = {
    "lowlightvision": "low-light vision",
    "allaroundvision": "all-around vision",
    "trueseeing": "truesight",
}


class Statistics:
    """Reads the fields. Rules among them become `traits`, and printing mistakes `slips`."""

    def __init__(self, fields: Iterable[Field]) -> None:
        self.fields = list(fields)
        self.values: dict[str, str] = {}
        self.traits: list[Card] = []
        self._kept = Counter[str]()
        self.slips: list[str] = []
        self.tags: set[str] = set()
        self.remarks = self._all("note")
        for field in self.fields:
            self._add(field.label, field.text)

    def _add(self, label: str, value: str) -> None:
        if label in ("speed", "immune", "resist") and (senses := _TRAILING_SENSES.search(value)):
            # The 2010 layout prints the senses to the right of these, and so they paste.
            self._add("senses", senses[1])
            value = value[: senses.start()]
        if label not in self.values:
            self.values[label] = value
        elif label in _LISTS:
            self.values[label] += f", {value}"
        elif _NUMBER.fullmatch(value) and value != self.values[label]:
            self.slips.append(f"{label} is printed twice; the first value is used")

    def _all(self, label: str) -> list[str]:
        return [field.text for field in self.fields if field.label == label]

    def creature(self, name: str) -> Creature:
        """With no hit points or a defense left out, it is a draft."""
        level, rank, role = self._standing()
        size, *types = self._types()
        kind = folded(self.values.get("kind", ""))
        speed, speeds = self._speeds()
        hp = self.number("hp") or self.number("boxes") or 0
        if rank == "minion" and "hp" not in self.values:
            hp = 1
        self.number("bloodied")
        surges = self.number("healing surges")
        if regeneration := self.values.get("regeneration"):
            self._keep("Regeneration", regeneration_text(regeneration))
        defenses = {defense: self.number(defense) for defense in DEFENSES}
        abilities = {ability: self.number(ability) for ability in ABILITIES}
        return Creature(
            name,
            max(hp, 0),
            {defense: number for defense, number in defenses.items() if number is not None},
            kind=next((word for word in _KINDS if word in ([kind] if kind else types)), "monster"),
            rank=rank,
            role=role,
            level=1 if level is None else level,
            has_level=level is not None,
            size=next((word for word in SIZES if word == size), "medium"),
            speed=speed,
            speeds=speeds,
            initiative_bonus=self.number("initiative") or 0,
            surges=tier_of(level or 1) if surges is None else surges,
            action_points=self.number("action points") or 0,
            counters=self._counters(),
            saving_throws=self.number("saving throws"),
            abilities={ability: score for ability, score in abilities.items() if score is not None},
            skills=self._skills(),
            resist=self._by_damage_type("resist"),
            vulnerable=self._by_damage_type("vulnerable"),
            immune=self._immunities(),
            holding=tuple(map(read_item, self._all("holding"))),
            carrying=(*map(read_item, self._all("carrying")), *map(Item, self.items("equipment"))),
            tags=self._tags(types),
            xp=self._experience(),
            notice_dc=self.number("notice dc"),
            remarks=tuple(self.remarks),
            citation=read_citation(self.values.get("citation", "")),
        )

    def number(self, label: str) -> int | None:
        value = self.values.get(label, "")
        name = label.upper() if len(label) == 2 else label.title()
        found = _NUMBER.match(value)
        if not found or _DEPENDS.match(value, found.end()):
            self.remarks += [f"{name}: {value}"] if _items(value) else []
            return None
        if _items(value[found.end() :]):
            self.remarks.append(f"{name}: {value}")
        return _signed(found)

    def items(self, label: str) -> list[str]:
        return _items(self.values.get(label, ""))

    def _experience(self) -> int:
        """A hero's total. A monster's printed XP is its worth, and follows from its level."""
        printed = self.values.get("experience", "")
        if re.fullmatch(r"\d{1,8}|\d{1,3}(?:[,. ]\d{3}){1,2}", printed):
            return min(int(re.sub(r"\D", "", printed)), MAX_XP)
        self.remarks += [f"Experience: {printed}"] if printed else []
        return 0

    def _counters(self) -> dict[str, int]:
        points = self.number("power points")
        counters = {"power point": points} if points else {}
        for item in self.items("counters"):
            if found := re.fullmatch(r"(.+) (\d{1,4})", item):
                counters[folded(found[1])] = int(found[2])
            else:
                self.remarks.append(f"Counters: {item}")
        return counters

    def _keep(self, name: str, text: str) -> None:
        self._kept[name] += 1
        numbered = f"{name} {self._kept[name]}" if self._kept[name] > 1 else name
        self.traits.append(standardized(Card(numbered, (Line("Effect", text),))))

    def _standing(self) -> tuple[int | None, Rank, str]:
        """The level, rank and role of "6 Elite Soldier (Leader)"."""
        printed = f"{self.values.get('level', '')} {self.values.get('role', '')}"
        level = re.match(r"\d{1,3}", printed)
        if not level:
            self.slips.append("no level is printed; it is worth no XP until you give it one")
        words = re.findall(r"[^\W\d]+", folded(printed).removeprefix("missing"))
        ranks = [word for word in words if standard_words(word) in _RANKS]
        if "leader" in words and len(words) > len(ranks) + 1:
            self.tags.add("leader")
            words.remove("leader")
        role = " ".join(word for word in words if word not in ranks)
        rank: Rank = next(
            (word for word in _RANKS if word in map(standard_words, ranks)), "standard"
        )
        is_exact = "kind" in self.values and "role" in self.values
        return int(level[0]) if level else None, rank, self.values["role"] if is_exact else role

    def _types(self) -> list[str]:
        """The size, and then the origin, type and keywords of "Large fey beast (mount)"."""
        printed = f"{self.values.get('size', '')} {self.values.get('type', '')}".lower()
        first, *others = re.split(f"[(),{SEPARATORS}]", printed.replace(".", ""))
        words = [*re.findall(r"magical beast|\S+", first), *filter(None, map(str.strip, others))]
        return words if words and words[0] in SIZES else ["", *words]

    def _tags(self, types: list[str]) -> frozenset[str]:
        spoken = {f"speaks {language.lower()}" for language in self.items("languages")}
        listed = [item.lower() for label in ("tags", "alignment") for item in self.items(label)]
        return frozenset({*self.tags, *types, *spoken, *listed})

    def _speeds(self) -> tuple[int, dict[str, int]]:
        """The speed on foot, or else the first one printed; and the other ways of moving."""
        speeds: dict[str, int] = {}
        for item in _items(_AFTER_SPEED.sub(", ", self.values.get("speed", ""))):
            found = _MODE.fullmatch(item)
            if found:
                squares = int(found["distance"]) // (FEET_PER_SQUARE if found["feet"] else 1)
                mode = (found["mode"] or "").lower()
                speeds.setdefault("" if mode in ("walk", "land") else mode, squares)
            for manner in _items(found["manners"] or "") if found else [item]:
                if tag := _TAGS.get(standard_words(manner)):
                    self.tags.add(tag)
                elif re.fullmatch(r"\d+ in \w+ form", manner):
                    self._keep("Speed", f"It has speed {manner.replace(' in ', ' while in ')}.")
                elif re.match(r"can(?:['’]|no)t ", manner, re.I):
                    self._keep(manner.capitalize(), manner)
                else:
                    self.remarks.append(f"Speed: {manner}")
                    self.tags |= {manner.lower()} & set(TERRAIN_WALKS)
        if not speeds:
            self.slips.append("no speed is printed; it is taken as 6")
        speed = speeds.get("", next(iter(speeds.values()), 6))
        return speed, {mode: squares for mode, squares in speeds.items() if mode}

    def _skills(self) -> dict[str, int]:
        skills: dict[str, int] = {}
        perception = [f"Perception {text}" for text in self._all("perception") if text]
        senses = [item for text in perception for item in _items(text)] + self.items("senses")
        for label, items in (("Senses", senses), ("Skills", self.items("skills"))):
            for item in items:
                skill, bonus, rest = _skill(item)
                if skill and skills.setdefault(skill, bonus) != bonus:
                    self.slips.append(f'"{item}" repeats a skill; the first bonus is used')
                if sense := re.match(SENSE, rest, re.I):
                    squeezed = folded(sense[0]).replace(" ", "")
                    self.tags.add(_SENSE_TAGS.get(squeezed, squeezed))
                    rest = rest[sense.end() :]
                if rest:
                    self.remarks.append(f"{label}: {item}")
        return skills

    def _without_rules(self, label: str) -> list[str]:
        """The list's items. A sentence among them, with all its commas, is a trait."""
        items = []
        for part in split_outside_brackets(without_ligatures(self.values.get(label, "")), ";"):
            listed, *rules = _SENTENCE.split(part, maxsplit=1)
            for item in _items(re.sub(r"(\d+ \w+) and (?=\d+ \w+$)", r"\1, ", listed)):
                aside = _ASIDE.fullmatch(item)
                if not aside:
                    items.append(item)
                    continue
                # With no amount, the type only names what the rule is about.
                items += [aside[1]] if aside[1].lower() not in DAMAGE_TYPES else []
                if re.match(_OPENING, aside[2], re.I):
                    rules.append(aside[2])
                else:
                    self.remarks.append(f"{label.title()}: {item}")
            for rule in rules:
                self._keep(_TRAIT_NAMES[label], _capitalized(rule))
        return items

    def _by_damage_type(self, label: str) -> dict[str, int]:
        amounts: dict[str, int] = {}
        waiting: list[str] = []  # in "acid, cold, fire 10" the last number serves them all
        leading = None  # and in "10 acid, cold, fire" the first
        for item in self._without_rules(label):
            words = [word for word in item.lower().split() if word not in ("damage", "and", "to")]
            numbers = [int(word) for word in words if re.fullmatch("[0-9]{1,4}", word)]
            types = [word for word in words if word in (*DAMAGE_TYPES, "all")]
            if standard_words(item) == "insubstantial":
                self.tags.add("insubstantial")
            elif label == "resist" and (variable := _VARIABLE.fullmatch(item)):
                self.traits.append(_variable_resistance(variable[1] or variable[2], variable[3]))
            elif not types or len(numbers) > 1 or len(types) + len(numbers) < len(words):
                self._keep(_TRAIT_NAMES[label], f"{label.title()}: {item}")
            elif numbers:
                amounts |= dict.fromkeys(waiting + types, numbers[0])
                waiting, leading = [], numbers[0] if words[0].isdigit() else None
            elif leading is not None:
                amounts |= dict.fromkeys(types, leading)
            else:
                waiting += types
        if waiting:
            self._keep(_TRAIT_NAMES[label], f"{label.title()}: {', '.join(waiting)}")
        return amounts

    def _immunities(self) -> frozenset[str]:
        words = set()
        for item in self.items("immune"):
            word = standard_words(item).removeprefix("and ").removesuffix(" damage")
            if word.isalpha():
                words.add(word)
            else:
                self._keep(_TRAIT_NAMES["immune"], f"Immune: {item}")
        return frozenset(words)


def regeneration_text(printed: str) -> str:
    """The statistic, such as "10 (if it takes fire damage, ...)", as the sentences of a trait."""
    found = _STOPPED_BY.fullmatch(printed)
    amount, *rest = found.groups() if found else [printed]
    sentences = (f"It has regeneration {amount}", *map(_capitalized, rest))
    return " ".join(f"{sentence.rstrip('.')}." for sentence in sentences)


def _variable_resistance(amount: str, uses: str) -> Card:
    """The power that the statistic stands for, and that later stat blocks print in full."""
    lines = (
        Line("Action", "Free"),
        Line("Recharge", uses),
        Line("Trigger", "It takes acid, cold, fire, lightning or thunder damage."),
        Line(
            "Effect",
            f"It gains resist {amount} to that damage type until it uses this power again.",
        ),
    )
    return Card("Variable Resistance", lines)


def _capitalized(text: str) -> str:
    return text[0].upper() + text[1:]


def _items(text: str) -> list[str]:
    items = (item.rstrip(". ") for item in split_outside_brackets(text, ",;"))
    return [item for item in items if not _NO_RULE.match(item)]


def _signed(number: re.Match[str]) -> int:
    return int(re.sub(r"\D", "", number[2])) * (1 if number[1] in ("", "+") else -1)


def _skill(item: str) -> tuple[str, int, str]:
    """The skill, its bonus and any words left over."""
    bonus = _NUMBER.search(item)
    skill = standard_words(item[: bonus.start()].rstrip(": ")) if bonus else ""
    if not bonus or skill not in SKILLS or _DEPENDS.match(item, bonus.end()):
        return "", 0, item
    return skill, _signed(bonus), item[bonus.end() :].strip()
