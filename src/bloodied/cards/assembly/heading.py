"""A card's short entries, which say when it can be used and on whom."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from bloodied.cards.character_sheet import ITEM_IN_USE
from bloodied.cards.lexicon.headings.reach import Reach, Targets
from bloodied.cards.lexicon.headings.usage import Cost
from bloodied.cards.meaning.occasions import Occasion
from bloodied.cards.meaning.passages import phrase_in
from bloodied.cards.meaning.roles import (
    OUTCOMES,
    TRIGGER_ROLES,
    has,
    is_variable,
    only,
    recast,
    roles_in,
)
from bloodied.cards.meaning.scene import Scene, Talk
from bloodied.cards.syntax.names import Names
from bloodied.model import criteria as c
from bloodied.model.effects import Manual
from bloodied.model.node import Node, rewrite
from bloodied.model.power import Card, Line, Power, Range, Usage
from bloodied.model.words import SLOTS, folded

LABELS = ("Action", "Recharge", "Cost", "Range", "Aura", "Target", "Trigger", "Requirement")
_NEEDS_TRIGGER = ("immediate interrupt", "immediate reaction", "opportunity")
_OF_THE_HIT = re.compile(r"The target takes [^.]* from the triggering attack")
_FIRST_NUMBER = re.compile(r"(melee|ranged|close \w+) \d+\b(?! mile)", re.I)
_OF_ANOTHER = re.compile(r"\b(primary target|the (target )?ally|the zone|the wall)\b", re.I)
_WITH_ITEM = re.compile(r"(.* weapon) \((.*)\)", re.I)
_AT_A_COUNT = re.compile(
    r" ?(on an initiative of \d+ \+ [^,.]{1,40} initiative check)(?:, )?", re.I
)
_OPENING_TRIGGER = re.compile(r"((?:when|if)\b.{1,200}?)[,;:]\s+(\S.*)", re.I | re.S)


@dataclass(slots=True)
class Heading:
    """A power with no effects yet, and the entries that are still to be read."""

    scene: Scene
    lines: list[Line]
    occasion: Occasion | None = None
    says_targets: bool = False
    unread: list[Manual] = field(default_factory=list)

    @property
    def power(self) -> Power:
        return self.scene.power

    def set(self, **fields: Any) -> None:
        self.scene.power = replace(self.power, **fields)

    def set_ranges(self, *ranges: Range) -> None:
        """The first is the power's, until it is divided into ways."""
        self.scene.ranges = ranges
        self.set(range=ranges[0])

    def note(self, text: str) -> None:
        self.set(notes=(*self.power.notes, text))

    def read(self, label: str, kind: str, text: str) -> Any:
        return short_entry(self.scene, label, kind, text)


def short_entry(scene: Scene, label: str, kind: str, text: str) -> Any:
    """Its one meaning as that kind of phrase, or None. In these entries "it" is the user."""
    trial = scene.copy()
    is_answer = label != "Trigger" and any(x.label == "Trigger" for x in scene.power.card.lines)
    trial.label = label
    trial.talk = Talk(it="target" if scene.names.second_person else "user")
    if is_answer:
        trial.talk.ally, trial.talk.enemy = "triggering ally", "triggering enemy"
    meaning = phrase_in(trial, kind, text)
    roles = roles_in(tuple(meaning) if isinstance(meaning, tuple) else meaning)
    is_lost = any(is_variable(x) for x in roles if x != "#primary") or trial.already
    return (
        None
        if is_lost or (roles & TRIGGER_ROLES and label == "Target" and not is_answer)
        else meaning
    )


def heading_of(card: Card, names: Names, reach: Reach | None = None) -> Heading:
    keywords = frozenset(map(folded, card.keywords))
    power = Power(card.name, card, keywords=keywords, basic=frozenset(filter(None, [card.basic])))
    heading = Heading(Scene(power, names, aura=0 if names.fixed else None), [])
    lines = _with_labels_mended(heading, _with_its_count(_with_needs_apart(card.lines)))
    heading.lines = [line for line in lines if line.label not in (*LABELS, "Part Of")]
    heading.scene.attacks = any(line.label.endswith("Attack") for line in lines)
    heading.scene.sustained = any(line.label.startswith("Sustain") for line in lines)
    heading.set(part_of=next((x.text for x in lines if x.label == "Part Of"), ""))
    for label in LABELS:
        for line in lines:
            if line.label == label and line.text and not _READERS[label](heading, line.text):
                heading.unread.append(Manual(line.text, label))
        if reach is not None and label in ("Range", "Target"):
            _extend(heading, reach, label)
    _find_missing_trigger(heading)
    if "condition" in keywords:  # it is done to "the target", by "you"
        heading.set(action="no action")
    if {"reliable", "consistent"} & keywords:
        heading.set(usage=replace(heading.power.usage, reliable=True))
    return heading


def _with_needs_apart(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """ "Requires: Bloodied; the orc ..." is a Requirement, and then the Effect."""
    apart: list[Line] = []
    for line in lines:
        need, _, rest = line.text.partition("; ")
        is_both = line.label == "Requires" and rest
        apart += [Line("Requirement", need), Line("Effect", rest)] if is_both else [line]
    return tuple(apart)


def _with_its_count(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """A trait that acts at an initiative count of its own is a free action with that trigger."""
    found = _AT_A_COUNT.search(lines[0].text) if [x.label for x in lines] == ["Effect"] else None
    if found is None:
        return lines
    rest = lines[0].text.replace(found[0], "")
    return Line("Action", "Free Interrupt"), Line("Trigger", found[1]), Line("Effect", rest)


def _with_labels_mended(heading: Heading, lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """A Requirement that is no test may be the card's missing Effect, or its missing Trigger."""
    texts = {line.label: line.text for line in lines}
    text = texts.get("Requirement")
    if not text or ITEM_IN_USE.fullmatch(text) or "Action" not in texts:
        return lines
    if heading.read("Requirement", "requirement line", text):
        return lines
    is_free = texts["Action"].lower().startswith(("free", "no action"))
    if texts.keys() <= set(LABELS) or text.startswith("You must charge and"):
        label = "Effect"
    elif is_free and "Trigger" not in texts and occasion_in(heading.scene, text):
        label = "Trigger"
    else:
        return lines
    heading.note(f"Its Requirement is read as the {label} that it lacks.")
    return tuple(Line(label, x.text) if x.label == "Requirement" else x for x in lines)


def _action(heading: Heading, text: str) -> bool:
    cost: Cost | None = heading.read("Action", "action line", text)
    if cost is None:
        heading.set(action=heading.power.action or "no action")  # the GM charges for it
        return False
    heading.set(action=cost.action, interrupts=cost.interrupts, also_costs=cost.also)
    return True


def _recharge(heading: Heading, text: str) -> bool:
    usage: Usage | None = heading.read("Recharge", "usage line", text)
    is_read = usage is not None and "target" not in roles_in(usage)
    heading.set(usage=usage if is_read else Usage("encounter"))  # or else the GM gives it back
    return is_read


def _cost(heading: Heading, text: str) -> bool:
    heading.set(action_point=bool(heading.read("Cost", "cost line", text)))
    return heading.power.action_point


def _range(heading: Heading, text: str) -> bool:
    lines = heading.power.card.lines
    is_aimed = any("target" in f"{x.label} {x.text}".lower() or x.label == "Attack" for x in lines)
    if folded(text) == "special" and not is_aimed:
        return True  # its Effect says whom it reaches
    ranges = heading.read("Range", "range line", text)
    if ranges is None and (armed := _WITH_ITEM.fullmatch(text)):
        ranges = heading.read("Range", "range line", armed[1])
        ranges = ranges if ranges and _requirement(heading, f"Requires a {armed[2]}") else None
    # Until the GM says more, it reaches as far as its first words say, or else only next door.
    opening = _FIRST_NUMBER.match(text)
    guess = opening and heading.read("Range", "range line", opening[0])
    heading.set_ranges(*ranges or guess or (Range("melee", 1) if is_aimed else Range(),))
    return ranges is not None


def _extend(heading: Heading, reach: Reach, label: str) -> None:
    old = heading.power.range
    if label == "Target" and reach.targets and reach.targets.first:
        heading.set(targets=reach.targets.first)
    elif label == "Target" and reach.spares_allies:
        heading.set(targets=replace(heading.power.targets or c.Creatures(), side="enemy"))
    elif label == "Range" and reach.ranges:
        heading.set_ranges(*reach.ranges)
    elif label == "Range" and (size := old.size + reach.more if reach.more else reach.size):
        if old.shape:
            heading.set_ranges(replace(old, shape=reach.shape or old.shape, size=size))
        else:
            heading.set_ranges(
                Range("close", shape=reach.shape, size=size)
                if reach.shape
                else replace(old, squares=size)
            )


def _aura(heading: Heading, text: str) -> bool:
    heading.scene.aura = heading.read("Aura", "length", text)
    return heading.scene.aura is not None


def occasion_in(scene: Scene, text: str) -> Occasion | None:
    """A Trigger line. Its "target" is anyone who could be the power's."""
    occasion: Occasion | None = short_entry(scene, "Trigger", "trigger line", text)
    if occasion is None or occasion.until:
        return None
    targets, reach = scene.power.targets, scene.power.range

    def possible(node: Node) -> Node:
        if targets is None or not isinstance(node, c.Creatures) or node.only != "target":
            return node
        near = None if reach.weapon else short_entry(scene, "Trigger", "position", "in range")
        tests = targets.tests + node.tests + ((near("candidate"),) if near else ())
        return replace(targets, count=0, tests=tests)

    triggers = rewrite(occasion.triggers, possible)
    crosses = any(x.moment.endswith(" area") for x in triggers)  # that needs a zone or an aura
    is_homeless = scene.aura is None and (crosses or (not reach.shape and has(triggers, c.Inside)))
    is_lost = "target" in roles_in(triggers) or is_homeless or has(triggers, *OUTCOMES)
    return None if is_lost else occasion._replace(triggers=triggers)


def _trigger(heading: Heading, text: str) -> bool:
    heading.set(manual_trigger=text, action=heading.power.action or "no action")
    occasion = heading.occasion = occasion_in(heading.scene, text)
    if occasion is None:
        return True
    targets = heading.power.targets
    if occasion.who == "target" and targets and not targets.only:
        who: Any = "trigger" if targets.side == "any" else f"triggering {targets.side}"
        heading.set(targets=only(who))
    elif targets and targets.count == 1 and any(_OF_THE_HIT.match(x.text) for x in heading.lines):
        heading.set(targets=only("trigger"))
    usage = heading.power.usage
    if occasion.limit and usage == Usage():
        usage = Usage("encounter" if occasion.limit == "once" else occasion.limit)
    elif occasion.limit and (usage.per != "encounter" or usage.recharge_on or usage.recharge_when):
        return True
    heading.set(triggers=heading.power.triggers + occasion.triggers, manual_trigger="", usage=usage)
    return True


def _find_missing_trigger(heading: Heading) -> None:
    """An immediate action with no Trigger line may open its Effect with one."""
    power, lines = heading.power, heading.lines
    if power.action is None or heading.scene.triggered:
        return
    opening = (
        _OPENING_TRIGGER.fullmatch(lines[0].text) if lines and lines[0].label == "Effect" else None
    )
    if opening and power.action in SLOTS and lines[0].text[len(opening[1])] == ":":
        if done := heading.read("Requirement", "done this turn", opening[1]):
            lines[0] = Line("Effect", opening[2])
            heading.scene.require(done)
    elif opening and power.action not in SLOTS and occasion_in(heading.scene, opening[1]):
        lines[0] = Line("Effect", opening[2])
        _trigger(heading, opening[1])
    elif power.action in _NEEDS_TRIGGER:
        heading.set(interrupts=False)
        heading.note(
            "No trigger is printed, so it can be used between any two actions on another's turn."
        )


def _target(heading: Heading, text: str) -> bool:
    if text.lower().startswith("cannot target"):
        return _requirement(heading, text)
    heading.says_targets = True
    targets: Targets | None = heading.read("Target", "target line", text)
    if targets is None:
        heading.set(targets=c.Creatures(count=c.ANY_NUMBER, or_user=True))
        return False
    first, reach = targets.first, heading.power.range
    beside = c.Within("candidate", 1)
    if first and reach.origin in ("ranged", "area") and first.count > 1 and beside in first.tests:
        tests = tuple(test for test in first.tests if test != beside)
        first = replace(first, tests=tests, cluster=1)  # "two adjacent creatures"
    heading.set(targets=first, second_target=targets.second)
    if targets.needs:
        heading.scene.require(targets.needs)
    if targets.beyond:
        heading.set_ranges(replace(reach, squares=reach.squares + targets.beyond))
    return True


def _requirement(heading: Heading, text: str) -> bool:
    test = heading.read("Requirement", "requirement line", text)
    if item := ITEM_IN_USE.fullmatch(text):
        test = c.Wields("user", (folded(item[1]),))
    if test is None or has(test, *OUTCOMES):
        return False
    if isinstance(test, c.HasCard) and test.active and heading.scene.names.second_person:
        if _leans_on_another(heading.power):
            return False
        heading.set(keywords=heading.power.keywords - {"rage", "stance"})  # it begins no new one
    heading.scene.require(recast(test, {"opponent": "target"}))
    return True


def _leans_on_another(power: Power) -> bool:
    """Whether a secondary power speaks of a place or a creature that only the first one knows."""
    card = power.card
    if not power.keywords.isdisjoint(("conjuration", "zone")):
        return True
    has_two = card.has("Attack") and card.has("Secondary Attack")
    return not has_two and any(_OF_ANOTHER.search(line.text) for line in card.lines)


_READERS = {
    "Action": _action,
    "Recharge": _recharge,
    "Cost": _cost,
    "Range": _range,
    "Aura": _aura,
    "Trigger": _trigger,
    "Target": _target,
    "Requirement": _requirement,
}
