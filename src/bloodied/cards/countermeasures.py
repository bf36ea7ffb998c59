"""A trap's countermeasure, as the skill check that a creature beside it can make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, cast

from bloodied.cards.compiler import compile_effect
from bloodied.cards.syntax.tokens import sentences_of
from bloodied.cards.trap_notes import CHECKS, checks_in
from bloodied.model import effects as e
from bloodied.model.amounts import TRAINING, at_least
from bloodied.model.encounter import COUNTERMEASURE
from bloodied.model.power import Card, Power
from bloodied.model.words import Action

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_COUNT = rf"(?:\d\d?|{'|'.join(_NUMBERS)})"
_WHO = r"(?:the|an?) (?:adjacent |disabling )?(?:character|creature|PC)"
_STOP = r"(?:disable|disarm|deactivate|destroy|neutralize|defeat)"
_STOPPED = r"(?:disabled|disarmed|deactivated|destroyed|neutralized)"

_WHOLE = re.compile(
    rf"(?:(?!\w+ DC)[A-Z][\w' ]*: ?)?(?P<checks>{CHECKS})"
    r"(?: \((?P<action>standard|move|minor|free) action\))?[.:]? ?(?P<rest>.*)",
    re.I,
)
TRAINED_ONLY = re.compile(r"(\w+) \(trained only\)(?= or | DC )")
_RESULTS = re.compile(
    rf"(?:Requirement ?: (?P<requirement>.*?) ?)?(?:Success|(?P<count>(?i:{_COUNT})) Successes) ?:"
    r" ?(?P<success>.*?)(?: ?Failure(?: \((?:(?P<most>\d+) or (?:less|lower)"
    r"|(?:by )?(?P<by>\d+) or more)"
    r"\))? ?: ?(?P<failure>.*))?"
)
_ACTION = re.compile(r" ?(?:\(|as a )(standard|move|minor|free) action\)?,?", re.I)
_ONLY_AN_ACTION = re.compile(
    r"(?:each (?:attempt|check) (?:is|takes) a )?(standard|move|minor) action", re.I
)
_REACTS = re.compile(r"\b(?:immediate|opportunity|no action|jump|leap)", re.I)
_COMPLEXITY = re.compile(r"complexity \d \((?:requires )?(\d+) ?successes before (\d) failures\)")
_TAKES = re.compile(rf"{_WHO} takes ([\w +]+ damage)", re.I)


@dataclass(slots=True)
class _Reading:
    """`it` is a pattern for the words that mean the whole trap."""

    it: str
    attacks: Sequence[Card]
    action: str = ""
    does: Literal["disables", "delays", ""] = ""
    successes: int = 1
    failures: int = 0
    springs: str = ""
    failure: list[e.Effect] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # of what a success does
    requirements: list[str] = field(default_factory=list)

    def take(self, sentence: str) -> None:
        if action := _ACTION.search(sentence) or _ONLY_AN_ACTION.fullmatch(sentence.rstrip(".")):
            self.action = action[1].lower()
        words, it = _ACTION.sub("", sentence).strip(" .").lower(), self.it
        tries = re.fullmatch(
            rf"{_WHO}(?: adjacent to (?:or in )?(?P<place>[\w' ]+?))? can (?:attempt to |"
            rf"engage in a skill challenge to )?{_STOP}"
            r" (?P<what>[\w' ]+?)(?: with a successful check)?",
            words,
            re.I,
        )
        if tries and (re.fullmatch(it, tries["what"]) or "skill challenge" in words):
            self.does = "disables" if re.fullmatch(it, tries["what"]) else self.does
            if tries["place"] and not re.fullmatch(rf"{it}(?:'s area)?", tries["place"]):
                self.requirements.append(sentence)
        elif counts := _COMPLEXITY.fullmatch(words):
            self.successes, self.failures = int(counts[1]), int(counts[2])
        elif counts := re.fullmatch(
            rf"({_COUNT}) (?:successes|successful (?:\w+ )?checks)(?: before ({_COUNT}) failures)?"
            rf"(?: are required to)?(?: completely| totally)? {_STOP}s? {it}",
            words,
        ):
            self.does, self.successes = "disables", _number(counts[1])
            self.failures = _number(counts[2] or "0")
        elif re.fullmatch(
            rf"(?:success|a successful check|{_WHO}) {_STOP}s {it}|{_WHO} [\w' ]+ to {_STOP} {it}"
            rf"|{it} (?:is {_STOPPED}(?: and stops attacking)?"
            r"|drops to 0 hit points and is destroyed"
            r"|ceases to attack until the end of the encounter)",
            words,
        ):
            self.does = "disables"
        elif re.fullmatch(rf"{it} (?:does not|cannot) attack (?:on|during) its next turn", words):
            self.does = "delays"
        elif words.startswith(("failure ", "on a failure")):
            self.fail(sentence)
        elif not _ONLY_AN_ACTION.fullmatch(words):
            self.unread.append(sentence)

    def fail(self, sentence: str) -> None:
        words, it = sentence.strip(" .").lower().removeprefix("on a failure, "), self.it
        springs = re.fullmatch(
            rf"{_WHO} triggers {it}|{it} (?:triggers|is triggered|(?:attacks|uses"
            rf" (?P<card>[\w' ]+?) against)(?: {_WHO})?(?: immediately)?"
            r"(?: as an? (?:free|opportunity) action)?)",
            words,
            re.I,
        )
        meant = [x for x in self.attacks if springs and springs["card"] in (None, x.name.lower())]
        meant = [x for x in meant if x.has("Trigger")] or meant
        takes = _TAKES.fullmatch(words)
        hurts = compile_effect("", f"You take {takes[1]}.") if takes else None
        if len(meant) == 1:
            self.springs = meant[0].name
        elif hurts and not hurts.manual_text:
            self.failure += hurts.effects
        else:
            self.failure.append(e.Manual(sentence, "Failure"))


def compile_countermeasure(card: Card, trap: str, siblings: Sequence[Card]) -> Power | None:
    """None unless it is a check that is made as an action, with one way for each skill."""
    is_one = [line.label for line in card.lines] == ["Countermeasure"]
    found = _WHOLE.fullmatch(TRAINED_ONLY.sub(r"\1", card.lines[0].text, 1)) if is_one else None
    if not found or _REACTS.search(found["rest"].partition("Failure")[0]):
        return None
    reading = _Reading(whole_trap(trap), [x for x in siblings if x.has("Attack")])
    results = _RESULTS.fullmatch(found["rest"])
    if results:
        reading.successes = _number(results["count"] or "1")
        for sentence in sentences_of(results["failure"] or ""):
            reading.fail(sentence)
        beside = rf"[\w ]+ must be adjacent to {reading.it}\.?"
        if (needs := results["requirement"]) and not re.fullmatch(beside, needs.lower()):
            reading.requirements.append(needs)
    for sentence in sentences_of(results["success"] if results else found["rest"]):
        reading.take(sentence)
    if not found["rest"] and re.match(_STOP, card.lines[0].text, re.I):
        reading.does = "disables"
    action = (found["action"] or reading.action).lower()
    if not (action or results or reading.does or re.search(_STOP, found["rest"])):
        return None
    if reading.unread or not reading.does:  # which may say how many it takes, or for how long
        reading.does, reading.unread = "", [results["success"] if results else card.lines[0].text]
    ways = [
        _way(card, cast(Action, action or "standard"), reading, _foil(reading, skill, dc, results))
        for skill, dc in dict(checks_in(found["checks"])).items()
    ]
    return replace(ways[0], option=None, options=tuple(ways) if len(ways) > 1 else ())


def whole_trap(name: str) -> str:
    """A pattern for "the trap", for a noun of its name, and for its one trigger."""
    nouns = ["trap", "hazard", "trigger", "tripwire", "trip rope", "pressure plate"]
    words = re.findall("[a-z]+", name.lower().partition("(")[0].partition(" of ")[0])
    nouns += [" ".join(words[start:]) for start in range(len(words))]
    return rf"(?:it|the (?:entire )?(?:{'|'.join(nouns)}))"


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else _NUMBERS.index(word.lower()) + 1


def _foil(reading: _Reading, skill: str, dc: int, results: re.Match[str] | None) -> e.Foil:
    most, by = (results["most"], results["by"]) if results else (None, None)
    return e.Foil(
        skill,
        dc,
        reading.does,
        reading.successes,
        reading.failures,
        max(dc - int(most), 1) if most else int(by or 1),
        reading.springs,
        tuple(e.Manual(text, "Success") for text in reading.unread),
        tuple(reading.failure),
    )


def _way(card: Card, action: Action, reading: _Reading, foil: e.Foil) -> Power:
    needs = [e.Manual(text, "Requirement") for text in reading.requirements]
    unread = [x.text for x in (*needs, *foil.success, *foil.failure) if isinstance(x, e.Manual)]
    trained = TRAINED_ONLY.search(card.lines[0].text)
    is_for_the_trained = trained is not None and trained[1].lower() == foil.skill
    return Power(
        card.name,
        card,
        action,
        keywords=frozenset({COUNTERMEASURE}),
        requirements=(at_least(TRAINING, foil.skill, "user"),) * is_for_the_trained,
        effects=(*needs, foil),
        option=foil.skill,
        manual_text=tuple(unread),
    )
