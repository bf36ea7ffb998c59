"""A card's stronger forms: at higher levels, boosted, augmented, or for standing still.

Each is the card with some entries revised, and becomes a way of its own.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bloodied.cards.assembly.entries import REVISED, level_of
from bloodied.cards.assembly.renumbering import renumbered
from bloodied.cards.lexicon.headings.reach import Reach
from bloodied.cards.meaning.passages import reading
from bloodied.cards.meaning.roles import negated, roles_in
from bloodied.cards.syntax.names import Names
from bloodied.cards.syntax.tokens import sentences_of
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import at_least
from bloodied.model.bans import BANS
from bloodied.model.power import Card, Line
from bloodied.model.states import Duration
from bloodied.model.words import folded, standard_words

MOST_VARIANTS = 8
_COSTS = ("Recharge", "Trigger", "Requirement")

_SIZES_BY_LEVEL = re.compile(r"(.*?)\s*\(((?:[^()]*\blevel\b[^()]*))\)", re.I)
_SIZE_AT_LEVEL = re.compile(
    r"level (\d\d?): ?(\d\d?)|(\d\d?) at (?:level )?(\d\d?)(?:\w\w level)?", re.I
)
_FROM_LEVEL = re.compile(r"(increase.{1,120}) at (?:level )?(\d\d?)(?:\w\w level)?\.?", re.I)
_ITEM_LEVEL = re.compile(r"Item Level (\d\d?)\b")
_NEW_USAGE = re.compile(r"(?:This|The) power (?:becomes|is) an? (encounter|at-will) power\.?", re.I)
_OTHER_RANGE = re.compile(
    r"([a-z ]+)(\d+)(?:, or | \((?:or )?)([a-z ]*)(\d+) ((?:if|while) [^()]+)\)?", re.I
)
_SUSTAIN = re.compile(r"sustain (standard|move|minor|free)\.?", re.I)
_AS_ABOVE = re.compile(r"As above[,.]? (?:and |but |except (?:that )?|plus )?", re.I)
_AND = re.compile(r"([^.;]{1,40}?\d),? and ")
_LAST_PART = re.compile(r"([^.]*damage)(?:[,;.]|,? and) ((?:\w+ ){1,2}\d+)\.?")
_BOOST = re.compile(r"(?:^|\bBoost )Level (\d\d?):? ")
_AUGMENT = re.compile(r"\W*Augment(?: (\d\d?))?(?:: (.*))?", re.S)


@dataclass(frozen=True, slots=True)
class Variant:
    lines: tuple[Line, ...] = ()
    reach: Reach | None = None
    option: str = ""
    requirements: tuple[c.Test, ...] = ()
    cost: e.Effects = ()
    replaced: frozenset[str] = frozenset()  # the labels of the plain card's that its lines replace

    def then(self, other: "Variant") -> "Variant":
        theirs = {line.label: line for line in other.lines if line.label in other.replaced}
        lines = tuple(theirs.pop(line.label, line) for line in self.lines)
        added = (x for x in other.lines if x.label not in other.replaced or x.label in theirs)
        return Variant(
            (*lines, *added),
            other.reach or self.reach,
            f"{self.option} {other.option}".strip(),
            self.requirements + other.requirements,
            self.cost + other.cost,
            other.replaced,
        )


def variants_of(card: Card, names: Names, by_numbers: bool = False) -> list[Variant]:
    """The plain card comes first. With `by_numbers`, its Level lines only give new numbers."""
    if card.has("Part Of"):  # the power that lists it sets the cost
        return [Variant(tuple(x for x in card.lines if x.label not in _COSTS))]
    versions = (by_numbers and _renumbered_levels(card.lines)) or _versions(card)
    if not card.has("Action", "Trigger"):
        return versions if len(versions) == 1 else [Variant(card.lines)]
    found = [
        replace(version, lines=()).then(x)
        for version in versions
        for x in _variants(version.lines, names)
    ]
    return found if len(found) <= MOST_VARIANTS else [Variant(card.lines)]


def _versions(card: Card) -> list[Variant]:
    """An item at its own level. If that is not known, its user says which version it has."""
    higher = {x: int(found[1]) for x in card.lines if (found := _ITEM_LEVEL.match(x.label))}
    plain = Variant(tuple(line for line in card.lines if line not in higher))
    level, versions = card.citation.level, [plain]
    for line, least in higher.items():
        if level is not None and level < least:
            continue
        if lines := renumbered(plain.lines, line.text):
            version = Variant(lines)
        elif usage := _NEW_USAGE.fullmatch(line.text):
            version = plain.then(
                Variant((Line("Recharge", usage[1]),), replaced=frozenset(["Recharge"]))
            )
        else:
            version = Variant((*plain.lines, line))
        versions.append(replace(version, option=f"level {least}" * (level is None)))
    return versions if level is None else versions[-1:]


def _renumbered_levels(lines: tuple[Line, ...]) -> list[Variant]:
    """Each line renumbers the entry above it or, failing that, any. Empty if one does more."""
    plain = tuple(line for line in lines if not level_of(line.label))
    tiers = {0: plain}
    higher = [(level, n) for n, x in enumerate(lines) if (level := level_of(x.label))]
    for level, place in sorted(higher) if plain else ():
        last, text = tiers[max(tiers)], _AS_ABOVE.sub("", lines[place].text)
        above = sum(not level_of(x.label) for x in lines[:place]) - 1
        own = renumbered(last[above : above + 1], text)
        anywhere = None if own or plain[above].label == "Attack" else renumbered(last, text)
        new = (*last[:above], *own, *last[above + 1 :]) if own else anywhere
        if new is None:
            return []
        tiers[level] = new
    first, *others = _by_level({level: Variant(x) for level, x in tiers.items() if level})
    return [replace(first, lines=plain), *others]


def _variants(lines: tuple[Line, ...], names: Names) -> list[Variant]:
    plain: list[Line] = []
    lines = _without_its_first_attack(lines)
    tiers: dict[int, Variant] = {}
    others: list[Variant] = []
    for line in map(_relabelled, lines):
        level = level_of(line.label)
        if line.label == "Range" and (cases := _ranges_by_case(line, names)):
            return [
                replace(
                    x,
                    requirements=(test, *x.requirements),
                    option=f"{folded(own.text)} {x.option}".strip(),
                )
                for own, test in cases
                for x in _variants(tuple(own if y == line else y for y in lines), names)
            ]
        if line.label == "Range":
            plain.append(_without_sizes(line, tiers))
        elif level and (tier := _revised(line.text, names)).reach:
            tiers[level] = tier
        elif level and (slot := reading("new action", line.text, names)):
            tiers[level] = Variant((Line("Action", slot),), replaced=frozenset(["Action"]))
        elif forms := list(_forms(line, names)):
            others += forms
        else:
            plain.append(line)
    if (len(tiers) + 1) * (len(others) + 1) > MOST_VARIANTS:
        return [Variant(lines)]
    card = Variant(tuple(plain))
    return [card.then(tier).then(x) for tier in _by_level(tiers) for x in (Variant(), *others)]


def _without_its_first_attack(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """A secondary attack that is printed as a card of its own is that card's attack."""
    labels = [x.label for x in lines]
    is_alone = "Target" not in labels and sum(x.endswith("Attack") for x in labels) < 2
    if not is_alone or any(re.search("primary|secondary attack", x.text) for x in lines):
        return lines
    has_lead_in = (
        "Secondary Attack" in labels and "Effect" in labels[: labels.index("Secondary Attack")]
    )
    return (
        lines
        if has_lead_in
        else tuple(Line(x.label.removeprefix("Secondary "), x.text) for x in lines)
    )


def _relabelled(line: Line) -> Line:
    """A Special line that is a Level or Sustain line in other words."""
    if line.label == "Special" and (sustain := _SUSTAIN.fullmatch(line.text)):
        return Line(f"Sustain {sustain[1].title()}", "")
    found = _FROM_LEVEL.fullmatch(line.text) if line.label == "Special" else None
    return Line(f"Level {found[2]}", found[1]) if found else line


def _ranges_by_case(line: Line, names: Names) -> list[tuple[Line, c.Test]]:
    """As in "Close burst 1, or 2 while bloodied"."""
    found = _OTHER_RANGE.fullmatch(line.text)
    test = found and reading("in case", found[5], names, it="user", its="user")
    if not (found and test) or "target" in roles_in(test):
        return []
    usual, other = f"{found[1]}{found[2]}", f"{found[3] or found[1]}{found[4]}"
    return [(Line("Range", usual), negated(test)), (Line("Range", other), test)]


def _without_sizes(line: Line, tiers: dict[int, Variant]) -> Line:
    """As in "Close burst 5 (10 at 11th level)"."""
    found = _SIZES_BY_LEVEL.fullmatch(line.text)
    if not found or _SIZE_AT_LEVEL.sub("", found[2]).strip(",; "):
        return line
    for step in _SIZE_AT_LEVEL.finditer(found[2]):
        tiers[int(step[1] or step[4])] = Variant(reach=Reach(size=int(step[2] or step[3])))
    return Line(line.label, found[1])


def _by_level(tiers: dict[int, Variant]) -> Iterator[Variant]:
    levels = sorted(tiers)
    for least, above in zip([0, *levels], [*levels, 0], strict=True):
        tests = (at_least(least, "level"),) * bool(least) + (
            c.Not(at_least(above, "level")),
        ) * bool(above)
        tier = tiers.get(least, Variant())
        yield replace(tier, option=f"level {least}" if least else "", requirements=tests)


def _forms(line: Line, names: Names) -> Iterator[Variant]:
    if line.label == "Boost":
        before, *parts = _BOOST.split(line.text)
        for level, text in zip(parts[::2], parts[1::2], strict=True) if not before else ():
            needs = Variant(option=f"boost {level}", requirements=(at_least(int(level), "level"),))
            yield needs.then(_revised(text.strip(), names))
    elif found := _AUGMENT.fullmatch(line.text if line.label == "Special" else line.label):
        counter, points = ("power point", int(found[1])) if found[1] else ("psi focus", 1)
        paid = Variant(
            option=f"augment {found[1] or ''}".strip(),
            requirements=(at_least(points, counter, "user"),),
            cost=(e.ChangeCounter("user", counter, -points),),
        )
        yield paid.then(_revised(found[2] or line.text, names))
    elif line.label == "Special":
        opening, _, text = line.text.partition(", ")
        if reading("in case", opening, names) == c.Not(c.HasMoved("user")):
            rooted = e.Impose("user", (BANS["standing still"],), Duration("end of this turn"))
            still = Variant((), None, "standing still", (c.Not(c.HasMoved("user")),), (rooted,))
            yield still.then(_revised(text, names))


def _revised(text: str, names: Names) -> Variant:
    """The text may open with a new range, as in "Close burst 4; 2d6 damage"."""
    if re.match("(Hit|Miss|Effect|Target|Range|Attack): ", text):
        return _restated(text)
    text = text[above.end() :] if (above := _AS_ABOVE.match(text)) else text
    *before, last = sentences_of(text) or [""]
    if before and _SUSTAIN.fullmatch(standard_words(last)):
        sustain = _relabelled(Line("Special", standard_words(last)))
        return _revised(text.removesuffix(last), names).then(Variant((sustain,)))
    first, _, rest = text.partition(";")
    reach = reading("new reach", first, names, "Target")
    if reach is None and (joined := _AND.match(text)):
        reach, rest = reading("new reach", joined[1], names), text[joined.end() :]
    if reach is None:
        first, *others = sentences_of(text) or [""]
        reach, rest = (
            reading("new reach", first, names, "Target"),
            text[len(first) :] * bool(others),
        )
    if reach is None and (last_part := _LAST_PART.fullmatch(text)):
        reach, rest = reading("new reach", last_part[2], names), last_part[1]
    rest = (rest if reach else text).strip()
    label = "Effect" if "whether or not" in rest else REVISED
    return Variant((Line(label, rest),) if rest else (), reach)


def _restated(text: str) -> Variant:
    """Whole entries, each of which takes the place of the card's own or adds to it."""
    parts = re.split(r"\b(Hit|Miss|Effect|Target|Range|Attack): ", text)[1:]
    entries = [Line(label, x.strip()) for label, x in zip(parts[::2], parts[1::2], strict=True)]
    more = [(line, _AS_ABOVE.match(line.text)) for line in entries]
    return Variant(
        tuple(Line(REVISED, line.text[above.end() :]) if above else line for line, above in more),
        replaced=frozenset(line.label for line, above in more if not above),
    )
