"""Tests, creature filters, triggers and durations in words."""

from collections.abc import Iterable
from functools import singledispatch

from bloodied.cards.reading.terms import Voice, agreeing, listed, titled, typed
from bloodied.model import criteria as c
from bloodied.model.conditions import CONDITIONS
from bloodied.model.states import Duration
from bloodied.model.words import DEFENSES

_DEEDS = {
    "leaves": "leave a square",
    "enters": "enter a square",
    "ends move": "end a move",
    "enters area": "enter the area",
    "leaves area": "leave the area",
    "shoots": "use a ranged or area power",
    "attacks": "attack",
    "hits": "hit",
    "misses": "miss",
    "damages": "damage",
    "bloodies": "bloody",
    "drops": "drop",
    "starts fight": "roll initiative",
    "uses": "use a power",
    "starts turn": "start a turn",
    "ends turn": "end a turn",
    "stands": "stand up",
    "saves": "be about to make a saving throw",
    "passes save": "pass a saving throw",
    "fails save": "fail a saving throw",
    "spends action point": "spend an action point",
    "spends surge": "spend a healing surge",
    "rolls d20": "roll a d20",
    "rolls damage": "roll damage",
}
_FATES = {
    "attacks": "be attacked",
    "hits": "be hit",
    "misses": "be missed",
    "damages": "take damage",
    "bloodies": "become bloodied",
    "drops": "drop to 0 hit points",
    "afflicts": "gain a condition",
    "heals": "regain hit points",
    "forces": "be moved by force",
}


@singledispatch
def test_words(test: c.Test, voice: Voice) -> str:
    raise TypeError(f"no words for {test!r}")


@test_words.register
def _(test: c.Not, voice: Voice) -> str:
    inner = test_words(test.test, voice)
    if not isinstance(test.test, c.AllOf | c.AnyOf | c.Exists):
        for verb, negative in ((" is ", " is not "), (" are ", " are not "), (" can ", " cannot ")):
            if verb in inner and not inner.startswith("not "):
                return inner.replace(verb, negative, 1)
    return f"not ({inner})"


@test_words.register
def _(test: c.AllOf, voice: Voice) -> str:
    return " and ".join(test_words(part, voice) for part in test.tests)


@test_words.register
def _(test: c.AnyOf, voice: Voice) -> str:
    return "either " + " or ".join(test_words(part, voice) for part in test.tests)


@test_words.register
def _(test: c.Has, voice: Voice) -> str:
    by = f" by {voice.who(test.by)}" if test.by else ""
    if test.by and test.or_by:
        by = f"{by} or" * (test.or_by == "its allies too") + f" by {voice.whose(test.by)} allies"
    is_token = test.condition not in (*CONDITIONS, "bloodied", "at 0 hit points")
    state = f'tagged "{test.condition}"' if is_token else test.condition
    return f"{voice.does(test.who, 'be')} {state}{by}"


@test_words.register
def _(test: c.Suffers, voice: Voice) -> str:
    return f"{voice.does(test.who, 'be')} taking ongoing {typed(test.types)}"


@test_words.register
def _(test: c.SavingAgainst, voice: Voice) -> str:
    return f"the save is against {listed(test.names, 'or')}"


@test_words.register
def _(test: c.Counted, voice: Voice) -> str:
    return f"{voice.does(test.who, 'have')} at least {test.least} {test.name}"


@test_words.register
def _(test: c.AtLevel, voice: Voice) -> str:
    return f"you are level {test.level} or higher"


@test_words.register
def _(test: c.Wields, voice: Voice) -> str:
    return f"{voice.does(test.who, 'be')} wielding: {listed(test.groups, 'or')}"


@test_words.register
def _(test: c.HasMoved, voice: Voice) -> str:
    far = f" at least {voice.length(test.squares)}" * bool(test.squares)
    return f"{voice.does(test.who, 'have')} moved{far} this turn"


@test_words.register
def _(test: c.Did, voice: Voice) -> str:
    deed = {"attacks": "attacked", "hits": "hit", "misses": "missed", "damages": "damaged"}[
        test.deed
    ]
    who = voice.does(test.who, "have") if test.who else "something has"
    since = "since your last turn began" if test.since == "last turn" else f"this {test.since}"
    means = f" with {test.power}" * bool(test.power)
    return f"{who} {deed} {voice.who(test.other) if test.other else 'anyone'}{means} {since}"


@test_words.register
def _(test: c.InBrightLight, voice: Voice) -> str:
    return f"{voice.does(test.who, 'be')} in bright light"


@test_words.register
def _(test: c.Natural, voice: Voice) -> str:
    return f"the die shows {test.least}" + f" to {test.most}" * (test.most != test.least)


@test_words.register
def _(test: c.Obstructed, voice: Voice) -> str:
    return f"the forced movement is {'blocked at once' if test.wholly else 'stopped short'}"


@test_words.register
def _(test: c.Switched, voice: Voice) -> str:
    return "the player says that it applies"


@test_words.register
def _(test: c.Is, voice: Voice) -> str:
    return f"{voice.does(test.who, 'be')} of the kind {test.tag}"


@test_words.register
def _(test: c.Matches, voice: Voice) -> str:
    return f"{voice.does(test.who, 'be')} {creatures_words(test.creatures, voice, 'a')}"


@test_words.register
def _(test: c.Exists, voice: Voice) -> str:
    some = "a" if test.least == 1 else f"at least {test.least} of: a"
    return f"there is {creatures_words(test.creatures, voice, some)}"


@test_words.register
def _(test: c.Within, voice: Voice) -> str:
    place = "adjacent to" if test.squares == 1 else f"within {voice.length(test.squares)} of"
    return f"{voice.does(test.who, 'be')} {place} {voice.who(test.of)}"


@test_words.register
def _(test: c.NearConjured, voice: Voice) -> str:
    return f"{voice.does(test.who, 'be')} within {voice.length(test.squares)} of your {test.name}"


@test_words.register
def _(test: c.InReach, voice: Voice) -> str:
    return f"{voice.does(test.who, 'be')} within your reach"


@test_words.register
def _(test: c.Inside, voice: Voice) -> str:
    return f"{voice.does(test.who, 'be')} in the area"


@test_words.register
def _(test: c.Sees, voice: Voice) -> str:
    return f"{voice.does(test.who, 'can see')} {voice.who(test.seen)}"


@test_words.register
def _(test: c.HasAdvantage, voice: Voice) -> str:
    verb = "be flanking" if test.flanking else "have combat advantage against"
    return f"{voice.does(test.who, verb)} {voice.who(test.against)}"


@test_words.register
def _(test: c.SizeAtMost, voice: Voice) -> str:
    size = f"{test.size} or smaller"
    if isinstance(test.size, int):
        size = f"at most {test.size} size larger than you" if test.size >= 0 else "smaller than you"
    return f"{voice.does(test.who, 'be')} {size}"


@test_words.register
def _(test: c.HandFree, voice: Voice) -> str:
    return voice.does(test.who, "have a hand free")


@test_words.register
def _(test: c.OwnTurn, voice: Voice) -> str:
    return f"it is {voice.whose(test.who)} turn"


@test_words.register
def _(test: c.AttackIs, voice: Voice) -> str:
    if test.qualities == ("attack",):
        return "it is from an attack"
    qualities = (f"against {titled(x)}" if x in DEFENSES else x for x in test.qualities)
    return f"the attack is {listed(qualities, 'or')}"


@test_words.register
def _(test: c.Includes, voice: Voice) -> str:
    return f"the attack is aimed at {voice.who(test.who)}"


@test_words.register
def _(test: c.Scored, voice: Voice) -> str:
    return "an attack has hit" if test.hits == 1 else f"{test.hits} attacks have hit"


def creatures_words(creatures: c.Creatures, voice: Voice, article: str = "each") -> str:
    """As in "each enemy (it is adjacent to you)"."""
    own = voice.calling(candidate=voice.who(creatures.only) if creatures.only else "it")
    tests = " and ".join(test_words(test, own) for test in creatures.tests)
    if creatures.only:
        return voice.who(creatures.only) + (f" (if {tests})" if tests else "")
    noun: str = "creature" if creatures.side == "any" else creatures.side
    if creatures.pick != "chosen":
        noun = f"{creatures.pick} {noun}"
    if creatures.count > 1:
        noun = f"up to {creatures.count} {agreeing(noun, False)}"
    elif creatures.count or article == "each":
        noun = f"{'one' if creatures.count else 'each'} {noun}"
    else:
        noun = f"{article}{'' if noun == 'creature' else 'n'} {noun}"
    if tests:
        noun += (
            " that " + tests[3:].replace(" and it ", " and ")
            if tests[:3] == "it "
            else f" ({tests})"
        )
    if creatures.repeats:
        noun += ", the same one more than once if you like"
    return f"{noun}, counting you" if creatures.or_user else noun


def triggers_words(triggers: Iterable[c.Trigger], voice: Voice) -> str:
    return ", or ".join(_trigger_words(trigger, voice) for trigger in triggers)


def _trigger_words(trigger: c.Trigger, voice: Voice) -> str:
    actor, subject = (
        x and creatures_words(x, voice, "a") for x in (trigger.actor, trigger.subject)
    )
    if trigger.moment in _FATES and (actor is None or trigger.moment not in _DEEDS):
        verb = agreeing(_FATES[trigger.moment], (subject or "").split(" (")[0] == "you")
        words = f"{subject or 'a creature'} {verb}" + (f" by {actor}" if actor else "")
    else:
        verb = agreeing(_DEEDS[trigger.moment], (actor or "").split(" (")[0] == "you")
        words = f"{actor or 'a creature'} {verb} {subject or ''}".strip()
        words += " to 0 hit points" * (trigger.moment == "drops")
    if trigger.details:
        words += f" ({listed(trigger.details, 'or')})"
    tests = " and ".join(test_words(test, voice) for test in trigger.tests)
    return f"{words} and {tests}" if tests else words


def duration_words(until: Duration, voice: Voice) -> str:
    modifier = f", {until.save_modifier:+} to the save" if until.save_modifier else ""
    words = {
        "end of next turn": f"until the end of {voice.whose(until.whose)} next turn",
        "start of next turn": f"until the start of {voice.whose(until.whose)} next turn",
        "end of this turn": "until the end of this turn",
        "end of next round": "until the end of the next round",
        "save": f"(save ends{modifier})",
        "encounter": "until the end of the encounter",
        "trigger": "for the triggering roll",
        "grab": "while you grab it",
        "reuse": "until you use this power again",
        "attacks": "until it attacks",
        "stance": "while you hold this stance",
        "use": "for this use of the power",
    }[until.ends]
    if until.so_long_as is not None:
        words += f", so long as {test_words(until.so_long_as, voice)}"
    return words
