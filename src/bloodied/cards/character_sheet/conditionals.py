"""A card's Conditional lines: bonuses that the sheet lists beside a power."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from bloodied.cards.grammar import drafts as d
from bloodied.cards.grammar.bonuses import fits
from bloodied.cards.grammar.facts import all_of
from bloodied.cards.grammar.matcher import Names, means, phrase
from bloodied.cards.passages import reading
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.effects import Effect, Effects
from bloodied.model.power import Line, Power
from bloodied.model.words import folded

_SOURCE = re.compile(r"\s+[-–—]\s+(?!\d).*$|\s+\([A-Z][^()]*\)\.?$")  # "... - Prime Shot."
_ONLY_WITH = re.compile(r"While using (.+?), (?=[-+–−]|you |deal )(.*)", re.I)
_LIMIT = re.compile(r",? once (?:per|a|each) (round|turn)\b", re.I)
_DEAL = re.compile(r"^(?:you )?deal (?:an )?(?:extra |additional )?\+?(?=\d)", re.I)
_LONGEST_BONUS = 20  # words, without its condition

# The builder's shorthand: a bonus, and then its condition with no subject.
phrase("conditional bonus", "you [can] score [a] critical hit on [a] [roll of] {naturals}")(
    lambda least: (s.Modifier(("attack",), Amount(least), "critical range"),)
)
phrase("whole condition", "(when|while|if) {test}")(lambda claim: claim.test)
means("short condition", "(when|while|if) bloodied", c.Has("user", "bloodied"))
means(
    "short condition",
    "(when|while) charging|on a charge|(when|if) you charge",
    c.AttackIs(("charge",)),
)
means(
    "short condition",
    "(when|while|if) you have combat advantage|with combat advantage",
    c.HasAdvantage("user", "opponent"),
)


def with_conditionals(power: Power, lines: Sequence[Line], names: Names) -> Power:
    """With the bonuses that hold whatever the weapon is."""
    texts = [line.text for line in lines if line.label == "Conditional"]
    items = lines_by_item(lines).keys()
    effects = tuple(
        _conditional(text, text, names) for text in texts if not _confined_to(text, items)
    )
    if power.action is None:
        states = tuple(
            x for effect in effects if isinstance(effect, e.Impose) for x in effect.states
        )
        unread = tuple(effect for effect in effects if isinstance(effect, e.Manual))
        return replace(power, states=power.states + states, effects=power.effects + unread)
    return replace(power, effects=effects + power.effects)


def bonuses_with(item: str, items: Collection[str], lines: Sequence[Line], names: Names) -> Effects:
    """Those that hold only with that one of the card's items."""
    return tuple(
        _conditional(line.text, _ONLY_WITH.sub(r"\2", line.text), names)
        for line in lines
        if line.label == "Conditional" and item in _confined_to(line.text, items)
    )


def _confined_to(text: str, items: Collection[str]) -> list[str]:
    """The items, among those of the card, to which a bonus is confined."""
    found = _ONLY_WITH.fullmatch(text)
    return [item for item in items if found and f" or {item} or " in f" or {folded(found[1])} or "]


def _conditional(printed: str, bonus: str, names: Names) -> Effect:
    """A bonus for this use. If its condition does not compile, the player says when it holds."""
    bonus = _SOURCE.sub("", bonus).removesuffix(".")
    limit = _LIMIT.search(bonus)
    words = _DEAL.sub("+", _LIMIT.sub("", bonus)).split()
    for end in range(min(len(words), _LONGEST_BONUS), 1, -1):
        states = _settled(reading("conditional bonus", " ".join(words[:end]), names))
        if states and all(isinstance(state, s.Modifier) for state in states):
            break
    else:
        return e.Manual(printed, "Conditional")
    rest = " ".join(words[end:])
    test = reading("short condition", rest, names) or reading("whole condition", rest, names)
    test = _settled(test)
    rolls = [state.applies_to for state in states]
    if limit or (rest and not (test and all(fits(test, roll) for roll in rolls))):
        if any("speed" in roll for roll in rolls):  # there is no roll to set a switch on
            return e.Manual(printed, "Conditional")
        test = c.PlayerSays(printed)
        if {"or", "and"} & set(words[end:]):  # the part that was read may be only one case
            states = tuple(replace(state, when=None) for state in states)
    per = limit[1].lower() if limit else ""
    states = tuple(replace(state, when=all_of(state.when, test), per=per) for state in states)
    return e.Impose("user", states, s.Duration("use"))


def _settled(meaning: Any) -> Any:
    """As it holds for the character and whoever it rolls against; None if that is not clear."""
    meaning = d.recast(meaning, {d.SUBJECT: "user", d.OTHER: "opponent", "target": "opponent"})
    is_unclear = d.roles_in(meaning) & d.PRONOUNS or d.has(meaning, d.InRange, d.Already, c.Inside)
    return None if is_unclear else meaning


def lines_by_item(lines: Sequence[Line]) -> dict[str, Line]:
    return {folded(x.text.rpartition(":")[0]): x for x in lines if x.label == "With"}
