"""The small words of a reading: creatures, amounts, distances and lists."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from bloodied.model.amounts import Amount
from bloodied.model.power import UNLIMITED
from bloodied.model.ruleset import Switches
from bloodied.model.words import DEFENSES

_ROLES = {
    "user": "you",
    "target": "the target",
    "first target": "the first target",
    "companion": "your companion",
    "second target": "the second target",
    "trigger": "the triggering creature",
    "triggering enemy": "the triggering enemy",
    "triggering ally": "the triggering ally",
    "attacker": "the attacker",
    "candidate": "it",
    "outer candidate": "that one",
    "opponent": "the opponent",
}
_NAMES = {
    "str": "Strength",
    "con": "Constitution",
    "dex": "Dexterity",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
    "ac": "AC",
}
_THIRD_PERSON = {"be": "is", "have": "has", "do": "does", "can": "can", "may": "may"}


@dataclass(frozen=True, slots=True)
class Voice:
    """How this table speaks of distances, and this part of a power of each creature."""

    switches: Switches = field(default_factory=Switches)
    roles: Mapping[str, str] = field(default_factory=lambda: _ROLES)

    def calling(self, **roles: str) -> "Voice":
        return replace(self, roles={**self.roles, **roles})

    def who(self, role: str) -> str:
        return self.roles[role]

    def whose(self, role: str) -> str:
        who = self.who(role)
        return {"you": "your", "it": "its"}.get(who, f"{who}'s")

    def does(self, role: str, verb: str) -> str:
        """As in "you take" and "the target takes"."""
        who = self.who(role)
        return f"{who} {agreeing(verb, who == 'you')}"

    def length(self, squares: int) -> str:
        return "any distance" if squares >= UNLIMITED else self.switches.length(squares)

    def distance(self, amount: Amount) -> str:
        if amount == Amount(amount.flat):
            return self.length(amount.flat)
        rest = amount_words(replace(amount, flat=0))
        sign = "+" if amount.flat > 0 else "-"
        return f"{rest} {sign} {self.length(abs(amount.flat))}" if amount.flat else rest


def agreeing(verb: str, second_person: bool) -> str:
    first, space, rest = verb.partition(" ")
    if second_person:
        first = "are" if first == "be" else first
    elif first in _THIRD_PERSON:
        first = _THIRD_PERSON[first]
    elif first.endswith(("sh", "ss", "ch")):
        first += "es"
    else:
        first = first[:-1] + "ies" if first.endswith("y") else first + "s"
    return first + space + rest


def listed(words: Iterable[str], joint: str = "and") -> str:
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def titled(name: str) -> str:
    """An ability, a defense or a skill."""
    return _NAMES.get(name) or name.title()


def numbers_named(names: tuple[str, ...]) -> str:
    """What a modifier applies to."""
    plain = {"attack": "attack rolls", "damage": "damage rolls", "save": "saving throws"}
    plain |= {"check": "skill checks", "incoming": "attack rolls against it"}
    words = [
        plain.get(name) or (name if name in _UNTITLED else titled(name))
        for name in names
        if not (name in DEFENSES and set(DEFENSES) <= set(names))
    ]
    return listed(words + ["all defenses"] * (set(DEFENSES) <= set(names)))


_UNTITLED = ("speed", "initiative", "reach", "forced movement", "extra damage")


def amount_words(amount: Amount) -> str:
    terms = [f"{amount.weapon_dice}[W]"] if amount.weapon_dice else []
    terms += [f"{count}d{sides}" for count, sides in amount.dice]
    terms += [f"{titled(x)} modifier" if x in _NAMES else x for x in amount.statistics]
    if amount.best_of:
        terms.append(f"{listed(map(titled, amount.best_of), 'or')} modifier")
    words = " + ".join(terms)
    if amount.flat or not words:
        sign = " + " if amount.flat > 0 else " - "
        words = f"{words}{sign}{abs(amount.flat)}" if words else str(amount.flat)
    higher = [f"{amount_words(more)} from level {level}" for level, more in amount.by_level]
    return f"{words} ({'; '.join(higher)})" if higher else words


def signed(amount: Amount) -> str:
    words = amount_words(amount)
    if amount.negated:
        return f"-({words})"
    return words if words.startswith("-") else f"+{words}"


def typed(types: tuple[str, ...]) -> str:
    """As in "fire and cold damage"."""
    return f"{listed(types)} damage".strip()


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
