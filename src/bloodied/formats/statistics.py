"""The labelled numbers of a stat block, "AC: 15; Speed: 6, fly 8", as a creature's fields."""

import re
from collections.abc import Iterator

from bloodied.cards.layout.phrases import DASH, split_outside_brackets
from bloodied.model.creature import Creature
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Line
from bloodied.model.words import ABILITIES, DAMAGE_TYPES, DEFENSES, SKILLS, standard_words

_NUMBERS = (
    r"ac|fort(?:itude)?|ref(?:lex)?|will|hp|hit points|staggered|bloodied|recoveries|initiative"
    r"|healing surges|saving throws|action points?|str|con|dex|int|wis|cha"
)
_LISTS = r"speed|senses|skills|languages|immune|resist|vulnerable|equipment|abilities|defen[sc]es"
_LABEL = re.compile(
    rf"\b(?:({_NUMBERS}|{_LISTS})(?: \([^()]{{1,12}}\))? ?:|({_NUMBERS}|speed)(?= [+{DASH}]?\d))",
    re.I,
)
_NUMBER = re.compile(rf"([+{DASH}]?) ?(\d{{1,3}}(?:,\d{{3}})|\d{{1,6}})")
_SAME_LABEL = {"hit points": "hp", "action point": "action points"}
# These repeat a power's name, a rule of the game, or what follows from another number.
_NO_RULE = re.compile(rf"see also\b|a missed attack never damages|\([+{DASH}]?\d+\)$|[()]$", re.I)
_MODE = re.compile(r"(?:([a-z ]+?) )?(\d{1,3})(?: squares)?(?: \((.+)\))?", re.I)
_TAGGED_MANNERS = ("hover", "wall climber", "spider climb")
_SENSE = re.compile(r"[\w-]+(?: vision)?(?: \d+)?", re.I)


def is_statistics(text: str) -> bool:
    return _LABEL.match(text) is not None


class Statistics:
    """Reads the fields. Words that no field can hold are gathered in `traits`, as printed."""

    def __init__(self, text: str) -> None:
        self.values: dict[str, str] = {}
        self.traits: list[Card] = []
        self.tags: set[str] = set()
        self.slips: list[str] = []
        for line in text.splitlines():
            for label, value in _fields(line):
                if label in self.values and _NUMBER.match(value):
                    self.slips.append(f"{label} is printed twice; the first value is used")
                elif label in self.values:
                    self.values[label] += f", {value}"
                else:
                    self.values[label] = value

    def creature(self, name: str) -> Creature:
        needed = {"hp": "HP", "ac": "AC", "fortitude": "Fort", "reflex": "Ref", "will": "Will"}
        missing = [needed[key] for key in needed if not _NUMBER.match(self.values.get(key, ""))]
        if missing:
            raise BadInput(
                f"{name} has no number for {', '.join(missing)}."
                f' Add one to its block, as in "{missing[0]}: 15".'
            )
        hp = self.number("hp", 0)
        if hp < 1:
            raise BadInput(f"{name} has {hp} hit points. Give it at least 1.")
        self.number("bloodied", 0)
        skills = self._skills() | self._senses()
        self.tags |= {f"speaks {language.lower()}" for language in self.items("languages")}
        return Creature(
            name,
            hp,
            {defense: self.number(defense, 0) for defense in DEFENSES},
            speed=self._speed(),
            initiative_bonus=self.number("initiative", 0),
            surges=self.number("healing surges", 0),
            action_points=self.number("action points", 0),
            saving_throws=self.number("saving throws", 0)
            if "saving throws" in self.values
            else None,
            abilities={key: self.number(key, 10) for key in ABILITIES if key in self.values},
            skills=skills,
            resist=self._by_damage_type("resist"),
            vulnerable=self._by_damage_type("vulnerable"),
            immune=self._immunities(),
            tags=frozenset(self.tags),
        )

    def number(self, label: str, default: int) -> int:
        value = self.values.get(label, "")
        found = _NUMBER.match(value)
        for rest in _items(value[found.end() :] if found else value):
            if any(character.isalnum() for character in rest):
                self._keep(label.upper() if len(label) == 2 else label.title(), rest)
        return _signed(found) if found else default

    def items(self, label: str) -> list[str]:
        return _items(self.values.get(label, ""))

    def _keep(self, name: str, text: str) -> None:
        self.traits.append(Card(name, (Line("Effect", text),)))

    def _speed(self) -> int:
        """The speed on foot, or else the first one printed. The other ways of moving are tags."""
        speeds: dict[str, int] = {}
        for item in self.items("speed"):
            mode = _MODE.fullmatch(item)
            if not mode:
                self._keep(item.capitalize(), item)
                continue
            speeds.setdefault((mode[1] or "").lower(), int(mode[2]))
            for manner in _items(mode[3] or ""):
                if standard_words(manner) in _TAGGED_MANNERS:
                    self.tags.add(standard_words(manner))
                else:
                    self._keep(manner.capitalize(), manner)
        self.tags |= {f"{mode} {squares}" for mode, squares in speeds.items() if mode}
        if not speeds:
            self.slips.append("no speed is printed; it is taken as 6")
        return speeds.get("", next(iter(speeds.values()), 6))

    def _skills(self) -> dict[str, int]:
        skills: dict[str, int] = {}
        for item in self.items("skills"):
            skill, bonus, rest = _skill(item)
            if skill in skills:
                self.slips.append(f'"{item}" repeats a skill; the first bonus is used')
            elif skill:
                skills[skill] = bonus
            if rest:
                self._keep("Skills", item)
        return skills

    def _senses(self) -> dict[str, int]:
        skills, others = {}, []
        for item in self.items("senses"):
            skill, bonus, rest = _skill(item)
            if skill and not rest:
                skills[skill] = bonus
            elif _SENSE.fullmatch(item):
                self.tags.add(item.lower())
            else:
                others.append(item)
        if others:
            self._keep("Senses", ", ".join(others))
        return skills

    def _by_damage_type(self, label: str) -> dict[str, int]:
        amounts: dict[str, int] = {}
        waiting: list[str] = []  # in "acid, cold, fire 10" the last number serves them all
        for item in self.items(label):
            words = [word for word in item.lower().split() if word not in ("damage", "and", "to")]
            numbers = [int(word) for word in words if re.fullmatch("[0-9]{1,4}", word)]
            types = [word for word in words if word in (*DAMAGE_TYPES, "all")]
            if not types or len(numbers) > 1 or len(types) + len(numbers) < len(words):
                self._keep(f"{label.title()} {item}", f"{label.title()}: {item}")
            elif numbers:
                amounts |= dict.fromkeys(waiting + types, numbers[0])
                waiting = []
            else:
                waiting += types
        if waiting:
            self._keep(label.title(), f"{label.title()}: {', '.join(waiting)}")
        return amounts

    def _immunities(self) -> frozenset[str]:
        words = set()
        for item in self.items("immune"):
            word = standard_words(item).removesuffix(" damage")
            if word.isalpha():
                words.add(word)
            else:
                self._keep(f"Immune {item}", f"Immune: {item}")
        return frozenset(words)


def _fields(line: str) -> Iterator[tuple[str, str]]:
    """Each label and its value. Inside a list, only a colon makes a word a label."""
    label, start = "", 0
    for found in _LABEL.finditer(line):
        is_in_list = label in ("resist", "vulnerable", "immune", "senses", "equipment")
        if found[2] and is_in_list:
            continue
        if label:
            yield label, line[start : found.start()].strip(" ,;(")
        printed = standard_words(found[1] or found[2])
        label, start = _SAME_LABEL.get(printed, printed), found.end()
    if label:
        yield label, line[start:].strip(" ,;")


def _items(text: str) -> list[str]:
    items = (item.rstrip(".") for item in split_outside_brackets(text, ",;"))
    return [item for item in items if item and not _NO_RULE.match(item)]


def _signed(number: re.Match[str]) -> int:
    return int(number[2].replace(",", "")) * (1 if number[1] in ("", "+") else -1)


def _skill(item: str) -> tuple[str, int, str]:
    """The skill, its bonus and any words left over."""
    bonus = _NUMBER.search(item)
    skill = standard_words(item[: bonus.start()]) if bonus else ""
    if not bonus or skill not in SKILLS:
        return "", 0, item
    return skill, _signed(bonus), item[bonus.end() :].strip()
