"""A card's Conditional lines: bonuses that the sheet lists beside a power."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from bloodied.cards.character_sheet import EXTRA_DICE
from bloodied.cards.meaning.passages import reading
from bloodied.cards.meaning.roles import OUTCOMES, all_of, has, roles_in
from bloodied.cards.meaning.standing import fits
from bloodied.cards.syntax.names import Names
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.effects import Effect, Effects
from bloodied.model.node import walk
from bloodied.model.power import Card, Line, Power
from bloodied.model.words import folded

_SOURCE = re.compile(r"\s+[-–—]\s+(?!\d).*$|\s+\([A-Z][^()]*\)\.?$")  # "... - Prime Shot."
_ONLY_WITH = re.compile(r"While using (.+?), (?=[-+–−]|you |deal )(.*)", re.I)
_LIMIT = re.compile(r",? once (?:per|a|each) (round|turn)\b", re.I)
_DEAL = re.compile(r"^(?:you )?deal (?:an )?(?:extra |additional )?\+?(?=\d)", re.I)
_FOR_EACH = re.compile(r"\b(per|for (each|every))\b(?! (round|turn|encounter|day)\b)", re.I)
_ROLES = {"user", "opponent", "candidate", "outer candidate"}
_LONGEST_BONUS = 20  # words, without its condition


def with_conditionals(power: Power, lines: Sequence[Line], names: Names) -> Power:
    """With the bonuses that hold whatever the weapon is."""
    texts = [line.text for line in lines if line.label == "Conditional"]
    items = lines_by_item(lines).keys()
    if power.action and not any(line.label in ("With", "Attack", "Missing") for line in lines):
        texts = [text for text in texts if not _SOURCE.search(text)]  # it makes no roll of its own
    effects = tuple(
        bonus
        for text in texts
        if not _confined_to(text, items)
        if not _is_in_text(bonus := _conditional(text, text, names), text, power)
    )
    if power.action is None:
        states = tuple(
            x for effect in effects if isinstance(effect, e.Impose) for x in effect.states
        )
        unread = tuple(effect for effect in effects if isinstance(effect, e.Manual))
        return replace(power, states=power.states + states, effects=power.effects + unread)
    return replace(power, effects=effects + power.effects)


def _is_in_text(bonus: Effect, printed: str, power: Power) -> bool:
    """A bonus that names no source is the power's own, which its text may give already."""
    if power.action is None or _SOURCE.search(printed) or not isinstance(bonus, e.Impose):
        return False
    own = [x for x in walk(power.effects) if isinstance(x, e.Impose) and x.until.clock == "use"]
    added = {"damage"} if has(power.effects, e.AddedDamage) else set()
    return rolls_changed(bonus) <= rolls_changed(tuple(own)) | added


def rolls_changed(tree: object) -> set[str]:
    """The rolls and numbers to which its modifiers add."""
    modifiers = (node for node in walk(tree) if isinstance(node, s.Modifier))
    return {roll.removeprefix("extra ") for state in modifiers for roll in state.rolls}


def listed_bonuses(trait: Card, siblings: Sequence[Card], names: Names) -> Effects:
    """Those that the sheet lists for a trait: on its own card, or on the powers that they help."""
    texts = [line.text for line in trait.lines if line.label == "Conditional"]
    texts += listed_on(siblings, trait.name, trait.citation.of)
    texts = [text for text in texts if not EXTRA_DICE.fullmatch(text)]
    return tuple(_conditional(text, _ONLY_WITH.sub(r"\2", text), names) for text in texts)


def listed_on(cards: Iterable[Card], *sources: str) -> set[str]:
    """The conditional bonuses of these cards that end in the name of one of the sources."""
    wanted = {_plain_name(source) for source in sources if source}
    texts = {line.text for card in cards for line in card.lines if line.label == "Conditional"}
    return {x for x in texts if (source := _SOURCE.search(x)) and _plain_name(source[0]) in wanted}


def _plain_name(source: str) -> str:
    return folded(source).strip("(.").partition(" (")[0].removesuffix(")")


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
    source = "".join(_SOURCE.findall(bonus)).strip(" -–—().")
    # A bonus whose type is the name of its source has no type that another could share.
    bonus = _SOURCE.sub("", bonus).removesuffix(".").replace(f" {source} bonus", " bonus")
    limit = _LIMIT.search(bonus)
    words = _DEAL.sub("+", _LIMIT.sub("", bonus)).split()
    for end in range(min(len(words), _LONGEST_BONUS), 1, -1):
        states = _read("conditional bonus", " ".join(words[:end]), names)
        if states and all(isinstance(state, s.Modifier) for state in states):
            break
    else:
        return e.Manual(printed, "Conditional")
    rest = " ".join(words[end:])
    if _FOR_EACH.search(rest):  # a switch would add it only once
        return e.Manual(printed, "Conditional")
    test = _read("in case", rest, names)
    rolls = [state.rolls for state in states]
    if limit or (rest and not (test and all(fits(test, roll) for roll in rolls))):
        if any("speed" in roll for roll in rolls):  # there is no roll to set a switch on
            return e.Manual(printed, "Conditional")
        test = c.PlayerSays(printed)
        if {"or", "and"} & set(words[end:]):  # the part that was read may be only one case
            states = tuple(replace(state, when=None) for state in states)
    per = limit[1].lower() if limit else ""
    states = tuple(
        replace(state, when=all_of(state.when, test), limit=state.limit or per) for state in states
    )
    return e.Impose("user", states, s.Duration("use"), name=source)


def _read(kind: str, text: str, names: Names) -> Any:
    """As it holds for the character and whoever it rolls against; None if that is not clear."""
    roles = dict.fromkeys(("target", "it", "other", "enemy", "victim"), "opponent")
    meaning = reading(kind, text, names, "", False, its="user", ally=None, **roles)
    return None if roles_in(meaning) - _ROLES or has(meaning, c.Inside, *OUTCOMES) else meaning


def lines_by_item(lines: Sequence[Line]) -> dict[str, Line]:
    return {folded(x.text.rpartition(":")[0]): x for x in lines if x.label == "With"}
