"""Triggers and durations in words."""

from collections.abc import Iterable
from dataclasses import replace

from bloodied.cards.reading.criteria import attack_words, creatures_words, qualifiers, test_words
from bloodied.cards.reading.terms import Voice, agreeing, listed, typed
from bloodied.model import criteria as c
from bloodied.model.english import titled, with_article
from bloodied.model.moments import AWAITED
from bloodied.model.states import Duration

_DEEDS = {moment: kind.deed for moment, kind in AWAITED.items() if kind.deed}
_FATES = {moment: kind.fate for moment, kind in AWAITED.items() if kind.fate}
_GAITS = {"walk": "moving", "shift": "shifting", "teleport": "teleporting"}
_FORCED = {"push": "pushed", "pull": "pulled", "slide": "slid", "teleport": "teleported"}
_ROLLS = {"attack": "an attack roll", "save": "a saving throw", "check": "a skill check"}
_AT_A_PLACE = ("leaves", "enters", "ends move", "starts turn", "ends turn")
_PLACES = (c.Within, c.Inside, c.InReach)


def triggers_words(triggers: Iterable[c.Trigger], voice: Voice) -> str:
    """One creature's deeds are told together: "an enemy enters the zone or ends its turn there"."""
    words, last = "", None
    for trigger in dict.fromkeys(triggers):
        who, deed = _trigger(trigger, voice)
        words += f" or {deed}" if who == last else f"{', or ' * bool(words)}{who} {deed}"
        last = who
    return words


def _trigger(trigger: c.Trigger, voice: Voice) -> tuple[str, str]:
    suffered = trigger.moment in _FATES and (trigger.actor is None or trigger.moment not in _DEEDS)
    first, other = (
        (trigger.subject, trigger.actor) if suffered else (trigger.actor, trigger.subject)
    )
    first = first or c.Creatures()
    is_placed = trigger.moment in _AT_A_PLACE
    kinds = (*_PLACES, c.HasAdvantage) if trigger.moment == "enters" else _PLACES
    places: list[c.Test] = [x for x in first.tests if is_placed and isinstance(x, kinds)]
    own = tuple(test for test in first.tests if test not in places)
    who = creatures_words(replace(first, tests=() if first.only else own), voice, "a")
    whom = creatures_words(other, voice, "a") if other else ""
    verb = _fate(trigger) if suffered else _deed(trigger, whom, bool(places), voice)
    parts = [verb, *qualifiers(places, False, voice), *_manner(trigger, suffered, whom, voice)]
    if first.only and own:
        inner = voice.calling(candidate="you" if who == "you" else "it")
        parts.append(f"while {test_words(c.AllOf(own), inner)}")
    words = " ".join(parts)
    return who, agreeing(
        words.replace(" its turn", " your turn") if who == "you" else words, who == "you"
    )


def _manner(trigger: c.Trigger, suffered: bool, by_whom: str, voice: Voice) -> list[str]:
    tests = [
        x for test in trigger.tests for x in (test.tests if isinstance(test, c.AllOf) else [test])
    ]
    kinds = [test for test in tests if isinstance(test, c.AttackIs)]
    by = "by" if _FATES.get(trigger.moment, "").startswith("be ") else "from"
    link = by if suffered and trigger.moment != "attacks" and not by_whom else "with"
    parts = [f"{by} {by_whom}"] * bool(suffered and by_whom)
    if trigger.moment == "uses" and kinds:
        parts.append(f"that is {attack_words(kinds).removesuffix(' attack')}")
    elif kinds:
        parts.append(f"{link} {with_article(attack_words(kinds))}")
    for test in tests:
        if isinstance(test, c.OwnTurn) and trigger.actor and trigger.actor.only == test.who:
            parts += ["on its turn"] * (not trigger.moment.endswith(" turn"))
        elif test not in kinds:
            parts.append(f"and {test_words(test, voice)}")
    return parts


def _deed(trigger: c.Trigger, whom: str, is_placed: bool, voice: Voice) -> str:
    moment, details = trigger.moment, trigger.details
    if moment in ("leaves", "enters") and len(details) == 1:
        way = " out of a square" if moment == "leaves" else " into a square"
        return details[0].replace("walk", "move") + way * is_placed
    if moment == "leaves" and details == ("walk", "shift", "teleport") and not is_placed:
        return "move at all"
    if moment == "ends move" and details == ("shift",):
        return "end a shift"
    if moment in ("leaves", "enters") and details:
        gaits = listed((_GAITS.get(gait, gait) for gait in details), "or")
        return _DEEDS[moment].replace(" ", f" (by {gaits}) ", 1)
    if moment.endswith(" area"):
        return f"{moment.removesuffix('s area')} {voice.area}" + " willingly" * bool(details)
    if moment == "escapes" and details:
        return f"{'fail to ' * (details == ('failure',))}escape {whom or 'a grab'}"
    if moment == "has count":
        return f"reach the count of {details[0]} + your initiative"
    if moment == "uses":
        return f"use {listed(details, 'or') or 'a power'}"
    if moment == "rolls d20" and details:
        return "make " + listed(
            (_ROLLS.get(x) or with_article(f"{titled(x)} check") for x in details), "or"
        )
    if moment == "drops" and details:
        return f"{_DEEDS[moment].format(whom or 'a creature')} with {typed(details, 'or')}"
    if moment == "damages" and details:
        return f"deal {typed(details, 'or')} to {whom or 'a creature'}"
    return _DEEDS[moment].format(whom or "a creature") + " for the first time" * (
        "first" in details
    )


def _fate(trigger: c.Trigger) -> str:
    match trigger.moment, trigger.details:
        case moment, ():
            return _FATES[moment]
        case "damages", types:
            return f"take {typed(types, 'or')}"
        case "drops", types:
            return f"{_FATES['drops']} from {typed(types, 'or')}"
        case "heals", ("surge",):
            return "regain hit points with a healing surge"
        case "forces", modes:
            return "be " + listed((_FORCED[mode] for mode in modes), "or")
        case "afflicts", ("save ends",):
            return "gain an effect that a save can end"
        case "afflicts", names:
            return f"become {listed(names, 'or')}"
    return f"{_FATES[trigger.moment]} for the first time"


def duration_words(until: Duration, voice: Voice) -> str:
    """The voice's "candidate" is the bearer."""
    modifier = f", {until.save_modifier:+} to the save" if until.save_modifier else ""
    words = {
        "end of next turn": f"until the end of {voice.whose(until.whose)} next turn",
        "start of next turn": f"until the start of {voice.whose(until.whose)} next turn",
        "end of this turn": "until the end of this turn",
        "end of this round": "until the end of this round",
        "end of next round": "until the end of the next round",
        "save": f"(save ends{modifier})",
        "encounter": "until the end of the encounter",
        "trigger": "for the triggering attack or roll",
        "grab": "until the grab ends",
        "reuse": "until you use this power again",
        "rage": "until the rage ends",
        "stance": "while you are in this stance",
        "use": "for this use of the power",
    }[until.word]
    if until.save and until.clock:
        words += f" or until a save ends it{modifier}"
    if until.part_of == "reuse" != until.word:
        words += " or until you use this power again"
    if until.so_long_as is None or until.word == "grab":
        return words
    proviso = f"as long as {test_words(until.so_long_as, voice)}"
    return f"for {proviso}" if until.word == "encounter" else f"{words}, {proviso}"
