"""The bonuses in a card's text that a sheet has already counted, and that must not count twice."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bloodied.cards.character_sheet.builds import is_rider
from bloodied.cards.character_sheet.conditionals import listed_bonuses, rolls_changed
from bloodied.cards.meaning.roles import has
from bloodied.cards.syntax.names import Names
from bloodied.cards.syntax.tokens import sentences_of
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Count
from bloodied.model.power import Card, Line, Power
from bloodied.model.words import DEFENSES, SKILLS

_OWN_ROLLS = frozenset({"attack", "damage"})
_ON_A_SHEET = _OWN_ROLLS.union(
    DEFENSES, SKILLS, ("extra damage", "speed", "save", "check", "initiative")
)
_RIDER = re.compile(
    r"(?P<weapon>(?:if|when|while) (?:you(?:['’]re| are) )?(?:wielding|using|you wield) [^.]+, )?"
    r"(?:(?:you |th(?:e|is) attack )?gains? an? (?:\+\d )?(?:\w+ )?bonus to (?:the|this|each|your)"
    r" (?:attack['’]s )?(?P<roll>attack|damage|attack (?:roll )?and (?:the )?damage) rolls?"
    r"|(?:th(?:e|is)|each|your) (?:primary )?attack deals (?:\+?\d )?extra damage"
    r"|you deal (?:\+?\d )?extra damage)"
    r"(?: equal to your \w+ modifier)?\.?",
    re.I,
)
_ENHANCEMENT = re.compile(r"if [^,]* enhancement bonus, add [\w ]* to the damage( roll)?\.?", re.I)


def without_counted_riders(lines: Sequence[Line]) -> tuple[Line, ...]:
    """A sheet's numbers for a weapon hold whatever the weapon or the build adds to the rolls."""
    numbers = " ".join(line.text.rpartition(":")[2] for line in lines if line.label == "With")
    given = {roll for roll, word in (("attack", "vs"), ("damage", "damage")) if word in numbers}
    if not given:
        return tuple(lines)
    kept: list[Line] = []
    for line in lines:
        sentences = sentences_of(line.text)
        is_own = line.label == "Weapon" or (is_rider(line) and _follows_own_attack(kept))
        left = [x for x in sentences if not _is_counted_rider(x, line.label, is_own, given)]
        if len(left) == len(sentences):
            kept.append(line)
        elif left:
            kept.append(Line(line.label, " ".join(left)))
    return tuple(kept)


def _is_counted_rider(sentence: str, label: str, is_own: bool, given: set[str]) -> bool:
    if _ENHANCEMENT.fullmatch(sentence):
        return "damage" in given
    rider = _RIDER.fullmatch(sentence)
    if not rider or not _OWN_ROLLS & set((rider["roll"] or "damage").lower().split()) <= given:
        return False
    return is_own or label == "Attack" or (label in ("Hit", "Special") and bool(rider["weapon"]))


def _follows_own_attack(before: Sequence[Line]) -> bool:
    """After an Effect, or a Hit that calls for another attack, "the attack" may be that one."""
    last = next((line for line in reversed(before) if not is_rider(line)), Line("", ""))
    return last.label == "Attack" or (last.label == "Hit" and " attack" not in last.text)


def without_counted_bonuses(trait: Power, siblings: Sequence[Card], names: Names) -> Power:
    """A sheet's totals hold every bonus that is always on, and it lists some of the others."""
    if trait.action is not None or "counted" not in trait.keywords:
        return trait
    listed = listed_bonuses(trait.card, siblings, names)
    is_all_listed = any(isinstance(bonus, e.Manual) for bonus in listed)
    unnumbered = frozenset() if _numbers_its_powers(siblings) else _OWN_ROLLS

    def is_held(state: s.State) -> bool:
        if not isinstance(state, s.Modifier):
            return False
        if state.op != "add":
            return state.guards and state.when is None
        if not _ON_A_SHEET.issuperset(state.applies_to):
            return False
        if is_all_listed or rolls_changed(state) <= rolls_changed(listed):
            return True
        return _is_always_on(state) and unnumbered.isdisjoint(state.applies_to)

    def for_others(state: s.State) -> s.State:
        """Of "you and each ally", the sheet holds its own hero's share."""
        if isinstance(state, s.Radiate) and all(map(is_held, state.states)):
            return replace(state, creatures=replace(state.creatures, or_user=False))
        return state

    def left(states: Sequence[s.State]) -> tuple[s.State, ...]:
        return tuple(for_others(state) for state in states if not is_held(state))

    def thinned(effect: e.Effect) -> e.Effect:
        if not isinstance(effect, e.Impose):
            return effect
        return replace(effect, states=left(effect.states))

    return replace(trait, states=left(trait.states), effects=tuple(map(thinned, trait.effects)))


def _numbers_its_powers(cards: Sequence[Card]) -> bool:
    """False of a sheet that leaves its attacks and their damage to be worked out."""
    return any(card.has("With") for card in cards) or not any(card.has("Attack") for card in cards)


def _is_always_on(state: s.Modifier) -> bool:
    counts = has(state.amount, Count)
    if state.limit in ("turn", "round") or counts or "extra damage" in state.applies_to:
        return False
    # The numbers for each power hold whatever depends only on the kind of attack and the weapon.
    own_roll = _OWN_ROLLS.issuperset(state.applies_to)
    return all(
        test is None or isinstance(test, c.Wields) or (own_roll and _is_about_power(test))
        for test in (state.when.tests if isinstance(state.when, c.AllOf) else (state.when,))
    )


def _is_about_power(test: c.Test) -> bool:
    if isinstance(test, c.AnyOf | c.AllOf):
        return all(map(_is_about_power, test.tests))
    by_manner = {"charge", "opportunity", "critical"}
    return isinstance(test, c.AttackIs) and by_manner.isdisjoint(test.qualities)
