"""A trap's countermeasure, as the skill check that a creature beside it can make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from bloodied.cards.compiler import compile_effect
from bloodied.cards.meaning.timing import NEXT_TURN
from bloodied.cards.syntax.tokens import sentences_of
from bloodied.cards.trap_notes import CHECKS, checks_in, is_a_finding
from bloodied.model import effects as e
from bloodied.model.amounts import TRAINING, at_least
from bloodied.model.criteria import HasMoved
from bloodied.model.encounter import COUNTERMEASURE
from bloodied.model.power import Card, Power, Usage
from bloodied.model.states import Duration
from bloodied.model.words import Action

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_RUN_UP = 2
_COUNT = rf"(?:\d\d?|{'|'.join(_NUMBERS)})"
_WHO = r"(?:(?:the|an?) (?:adjacent |disabling )?(?:character|creature|pc)|one or more characters)"
_STOP = r"(?:disable|disarm|deactivate|destroy|neutralize|defeat|dispel|banish|shut down)"
_STOPPED = r"(?:disabled|disarmed|deactivated|destroyed|neutralized|inert|inactive|suppressed)"
_PATCH = r"(?:(?:trigger|pressure|trapped|hazard) )*(?:plate square|plate|square|stone|tile)"
_A_SQUARE = rf"(?:an?|one|a single|that|1) {_PATCH}(?: and its associated \w+)?"
# What follows "until" or "for". Any span of minutes or hours outlasts the fight.
_SPAN = (
    r"(?: (?:until the (?P<edge>start|end) of (?:(?P<own>his or her|the (?:attempting )?"
    r"(?:character|creature)'s)|(?P<its>its)) next turn|for (?P<round>1|one) round"
    r"|(?:until the end|for the rest) of the encounter|for (?:\d+|an|one) (?:hours?|days?)"
    r"|permanently))?"
)
# These only say again that a check is made.
_BY_A_CHECK = re.compile(
    r"^(?:if (?:the check is )?successful|on a success|with a successful (?:\w+ )?check), "
    r"| (?:with|by making|by succeeding on) an? (?:successful )?(?:\w+(?: or \w+)? )?check\b"
    r"| who (?:makes|succeeds on) a successful (?:\w+ )?check"
)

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
_REACTS = re.compile(r"\b(?:immediate|opportunity|no action)", re.I)
_FROM_STANDING = re.compile(r"(DC \d+) or Athletics \(without a running start\) DC (\d+)")
_COMPLEXITY = re.compile(r"complexity \d \((?:requires )?(\d+) ?successes before (\d) failures\)")
_TAKES = re.compile(rf"{_WHO} takes ([\w +]+ damage)", re.I)


@dataclass(slots=True)
class _Reading:
    """`it` is a pattern for the words that mean the whole trap."""

    it: str
    attacks: Sequence[Card]
    stands: bool  # some card of the trap's works all the time, and cannot be suspended
    action: str = ""
    does: e.Foiling = ""
    until: Duration = field(default_factory=Duration)
    successes: int = 1
    failures: int = 0
    springs: str = ""
    failure: list[e.Effect] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # of what a success does
    requirements: list[str] = field(default_factory=list)

    def take(self, sentence: str) -> None:
        if action := _ACTION.search(sentence) or _ONLY_AN_ACTION.fullmatch(sentence.rstrip(".")):
            self.action = action[1].lower()
        words = _BY_A_CHECK.sub("", _ACTION.sub("", sentence).strip(" .").lower()).strip()
        words = re.sub(r"^(?:standard|move|minor) action[;:] ", "", words)
        if place := re.match(
            rf"({_WHO}) (?:who is )?(?:adjacent to (?:or (?:in|on) )?|on |in |within the area of )"
            r"([\w' ]+?) can ",
            words,
        ):
            if not re.fullmatch(rf"{self.it}(?:'s area)?|(?:an?|the) {_PATCH}", place[2]):
                self.requirements.append(sentence)
            words = f"{place[1]} can {words[place.end() :]}"
        if words.startswith(("failure ", "on a failure", "a failed check")):
            self.fail(sentence)
        elif not (self._counts(words) or self._stops(words) or self._evades(words)):
            is_idle = re.fullmatch(
                rf"{_WHO} can (?:make an? (?:\w+ )?check|engage in a skill challenge to [\w' ]+)",
                words,
            )
            self.unread += [] if is_idle or _ONLY_AN_ACTION.fullmatch(words) else [sentence]

    def _counts(self, words: str) -> bool:
        if counts := _COMPLEXITY.fullmatch(words):
            self.successes, self.failures = int(counts[1]), int(counts[2])
        elif counts := re.fullmatch(
            rf"({_COUNT}) (?:successes|successful (?:\w+ )?checks)"
            rf"(?: before (?:attaining )?({_COUNT}) failures)?"
            rf"(?: are (?:required|needed) to)?(?: completely| totally)? {_STOP}s? {self.it}",
            words,
        ):
            if self.does not in ("", "disables"):
                return False  # each success does one thing, and the last another
            self.does, self.successes = "disables", _number(counts[1])
            self.failures = _number(counts[2] or "0")
        return bool(counts)

    def _stops(self, words: str) -> bool:
        what = rf"(?:(?P<square>{_A_SQUARE})|{self.it}(?:'s attack)?)"
        attack = r"(?:attack|function|trigger)"
        if re.fullmatch(
            rf"{self.it} (?:does not|cannot) attack (?:on|during) its next turn", words
        ):
            self.does = "delays"
            return True
        patterns = (
            rf"(?:{_WHO} can (?:attempt to |try to |engage in a skill challenge to )?|(?:success|a"
            rf" successful check|{_WHO}) |{_WHO} [\w' ]+ to )(?:permanently )?"
            rf"(?:{_STOP}|(?P<delay>delay)|suppress|suppresse)s? {what}",
            rf"{what} (?:(?:is|becomes) {_STOPPED}(?: and (?:stops attacking|ceases to function))?"
            rf"|drops to 0 hit points and is destroyed|(?:ceases? to|no longer|cannot) {attack}s?)",
        )
        found = next(filter(None, (re.fullmatch(x + _SPAN, words) for x in patterns)), None)
        if found is None:
            return False
        is_brief = found["edge"] or found["round"] or found.groupdict().get("delay")
        if found["its"] and not words.startswith(("a ", "an ")):
            self.does = "delays"  # the turn is the trap's
            return found["edge"] == "end" and not found["square"]
        if is_brief:
            self.does = "suspends"
            self.until = Duration("start of next turn") if found["edge"] == "start" else NEXT_TURN
            return not (found["square"] or self.stands)
        self.does = "disables a square" if found["square"] else "disables"
        return True

    def _evades(self, words: str) -> bool:
        what = rf"(?:{_A_SQUARE}|the {_PATCH}s?|{self.it}(?:'s area)?)"
        found = re.fullmatch(
            rf"{_WHO} can (?:(?:jump|leap) over {what}|(?:move|pass) (?:through|into|across) {what}"
            rf" without (?:provoking|triggering|activating) (?:(?:the|its) attack|{self.it}))",
            words,
        )
        if found:
            self.does, self.until, self.action = "evades", Duration("end of this turn"), "free"
        return bool(found)

    def fail(self, sentence: str) -> None:
        words, it = sentence.strip(" .").lower().removeprefix("on a failure, "), self.it
        words = re.sub(r"^(?:failure|a failed check) (?=triggers)", "the character ", words)
        words = re.sub(rf"^failure causes ({it}) to attack(?:, as above)?$", r"\1 attacks", words)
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
    text = _FROM_STANDING.sub(r"\1", TRAINED_ONLY.sub(r"\1", card.lines[0].text, 1))
    found = _WHOLE.fullmatch(text) if is_one and not is_a_finding(card.lines[0]) else None
    if not found or _REACTS.search(found["rest"].partition("Failure")[0]):
        return None
    stands = any(not x.has("Action", "Trigger", "Activation") for x in siblings)
    reading = _Reading(whole_trap(trap), [x for x in siblings if x.has("Attack")], stands)
    results = _RESULTS.fullmatch(found["rest"])
    if results:
        reading.successes = _number(results["count"] or "1")
        for sentence in sentences_of(results["failure"] or ""):
            reading.fail(sentence)
        beside = rf"[\w ]+ must be adjacent to (?:{reading.it}|(?:an?|the) {_PATCH})\.?"
        if (needs := results["requirement"]) and not re.fullmatch(beside, needs.lower()):
            reading.requirements.append(needs)
    for sentence in sentences_of(results["success"] if results else found["rest"]):
        reading.take(sentence)
    if not found["rest"] and re.match(_STOP, card.lines[0].text, re.I):
        reading.does = "disables"
    action = (found["action"] or reading.action).lower()
    if reading.does == "evades" and reading.unread:
        return None
    if not (action or results or reading.does or re.search(_STOP, found["rest"])):
        return None
    if reading.unread or not reading.does:  # which may say how many it takes, or for how long
        reading.does, reading.unread = "", [results["success"] if results else card.lines[0].text]
    ways = [
        _way(card, cast(Action, action or "standard"), reading, _foil(reading, skill, dc, results))
        for skill, dc in dict(checks_in(found["checks"])).items()
    ]
    if standing := _FROM_STANDING.search(card.lines[0].text):
        (running,) = ways
        harder = _foil(reading, "athletics", int(standing[2]), results)
        ways = [
            replace(running, option="running", requirements=(HasMoved("user", _RUN_UP),)),
            replace(running, option="standing", effects=(harder,)),
        ]
    return replace(ways[0], option=None, options=tuple(ways) if len(ways) > 1 else ())


def whole_trap(name: str) -> str:
    """A pattern for "the trap", for a noun of its name, and for its one trigger."""
    nouns = ["trap", "hazard", "trigger", "tripwire", "trip rope", "pressure plate", "curse"]
    words = re.findall("[a-z]+", name.lower().partition("(")[0].partition(" of ")[0])
    nouns += [" ".join(words[start:]) for start in range(len(words))]
    return rf"(?:it|(?:the|this) (?:entire |whole )?(?:{'|'.join(nouns)}))"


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
        reading.until,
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
        usage=Usage("turn") if foil.does == "evades" else Usage(),
        requirements=(at_least(TRAINING, foil.skill, "user"),) * is_for_the_trained,
        effects=(*needs, foil),
        option=foil.skill,
        manual_text=tuple(unread),
    )
