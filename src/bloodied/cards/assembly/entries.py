"""A card's long entries, grouped: each attack with its Hit and Miss, each text with its riders."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from bloodied.model.effects import Effects, Manual
from bloodied.model.power import Line
from bloodied.model.words import SLOTS, Action

AFTER_SAVES = {
    "Aftereffect": "aftereffect",
    "First Failed Save": "first_failed_save",
    "Second Failed Save": "second_failed_save",
    "Third Failed Saving Throw": "third_failed_save",
    "Failed Save": "each_failed_save",
}
SUSTAINS: dict[str, Action] = {f"Sustain {x.title()}": x for x in (*SLOTS, "free")}
REVISED = "Revised"  # what a stronger form of the power does in place of the plain one
_RIDERS = (*AFTER_SAVES, "Option", "Success", "Failure")
_RUNS_ON = re.compile(
    r"([^.;]{1,60} vs\.? \w+)[.;,:] ((?:\d+d|\d+\[|on a hit|the target).*)", re.I | re.S
)
_EACH_ATTACK = re.compile(r"\b(each|per) attack")
_DEALS = re.compile(r"\b(takes?|deals?) [^,.;]*\d[^,.;]* damage", re.I)
_LEVEL = re.compile(r"Level ([0-9]{1,2})")


@dataclass(slots=True)
class Entry:
    label: str
    text: str
    riders: list[Line] = field(default_factory=list)
    is_of_the_hit: bool = True  # false of a Level line that may revise some other entry

    def unread(self) -> Effects:
        lines = (Line(self.label, self.text), *self.riders)
        return tuple(Manual(line.text, line.label) for line in lines if line.text)


@dataclass(slots=True)
class Roll:
    """An Attack line, or a Secondary Attack line, with the entries that are its own."""

    label: str
    text: str
    target: str = ""
    outcomes: list[Entry] = field(default_factory=list)
    riders: list[Line] = field(default_factory=list)  # those that are said of the roll itself

    def unread(self) -> Effects:
        lines = (Line("Secondary Target", self.target), Line(self.label, self.text), *self.riders)
        own = tuple(Manual(line.text, line.label) for line in lines if line.text)
        return own + tuple(part for entry in self.outcomes for part in entry.unread())


def level_of(label: str) -> int | None:
    found = _LEVEL.fullmatch(label)
    return int(found[1]) if found else None


def grouped(lines: Iterable[Line], builds: Collection[str] = ()) -> list[Entry | Roll]:
    """In printed order. A Weapon line, or one for a build, rides on the entry above it."""
    groups: list[Entry | Roll] = []
    roll: Roll | None = None
    last: Entry | None = None
    above = Line("", "")
    for line in lines:
        label = line.label
        is_open = roll is not None and roll.text and not roll.outcomes
        is_elsewhere = bool(level_of(label)) and _revises_another(line, above)
        if label in ("Secondary Target", "Tertiary Target"):
            groups.append(roll := Roll(label.replace("Target", "Attack"), "", line.text))
        elif roll and label in (roll.label, "Attack") and roll.target and not roll.text:
            roll.text = line.text
        elif roll and is_open and (label == "Weapon" or label in builds or is_elsewhere):
            roll.riders.append(line)
        elif last and label == "Weapon" and above.label in ("Hit", "Effect"):
            last.riders.append(line)  # after a Miss, it may be said of the Hit too
        elif last and label in builds and above.label in ("Hit", "Miss", "Effect"):
            last.riders.append(line)
        elif label.split()[-1:] == ["Attack"]:
            groups.append(roll := Roll(label, line.text))
        elif label in ("Hit", "Miss") and roll is not None:
            if label == "Miss" and any(x.label == "Miss" for x in roll.outcomes):
                roll = next(
                    x for x in groups if isinstance(x, Roll)
                )  # a second is the first attack's
            roll.outcomes.append(last := Entry(label, line.text))
        elif label in _RIDERS and last is not None:
            last.riders.append(line)
        else:
            groups.append(entry := Entry(label, line.text))
            if label == "Effect" or label.startswith("Sustain"):
                last = entry
            entry.is_of_the_hit = not is_elsewhere
        above = above if level_of(label) else line
    groups = [_with_own_hit(x) if isinstance(x, Roll) else x for x in groups]
    _share_miss([x for x in groups if isinstance(x, Roll)])
    return groups


def _revises_another(level: Line, above: Line) -> bool:
    """A Level line under an Attack line, or under an Effect whose damage is of the same shape."""
    if above.label == "Attack":
        return not _shape(level.text) and "damage" not in level.text
    dealt = _DEALS.search(above.text) if above.label == "Effect" else None
    if dealt is None or "damage" not in level.text:
        return False
    return _shape(dealt[0]) == _shape(level.text)


def _shape(damage: str) -> set[str]:
    return set(re.findall(r"(?<=\d)d(?=\d)|\[W\]|dW|modifier", damage))


def _lacks_its_miss(roll: Roll) -> bool:
    """An attack that a Hit calls for is printed inside that Hit, and so before the Miss."""
    return [x.label for x in roll.outcomes] == ["Hit"] and "secondary" in roll.outcomes[0].text


def _share_miss(rolls: list[Roll]) -> None:
    """A Miss line that speaks of each attack is also that of the later ones."""
    if len(rolls) == 2 and _lacks_its_miss(rolls[0]):
        rolls[0].outcomes += [x for x in rolls[1].outcomes if x.label == "Miss"]
        rolls[1].outcomes = [x for x in rolls[1].outcomes if x.label != "Miss"]
    misses = [x for roll in rolls[:1] for x in roll.outcomes if x.label == "Miss"]
    for roll in rolls[1:]:
        if all(entry.label != "Miss" for entry in roll.outcomes):
            roll.outcomes += [x for x in misses if _EACH_ATTACK.search(x.text)]


def _with_own_hit(roll: Roll) -> Roll:
    """An Attack line with no Hit after it may go on to say what a hit does."""
    found = _RUNS_ON.fullmatch(roll.text)
    if not found or any(entry.label == "Hit" for entry in roll.outcomes):
        return roll
    return replace(roll, text=found[1], outcomes=[Entry("Hit", found[2]), *roll.outcomes])
