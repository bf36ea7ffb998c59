"""Sentences that call for the card's own attack rolls: "make the following attack"."""

from typing import Any

from bloodied.cards.lexicon.verbs.acting import ANYONE, NOT_A_NAME
from bloodied.cards.meaning.outline import BODY, Call
from bloodied.cards.meaning.parties import Party
from bloodied.cards.meaning.roles import TRIGGER_ROLES, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import (
    Readings,
    means,
    same_as,
    scanner,
)
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import effects as e
from bloodied.model.words import Role

_MOST_REPEATS = 5

means("roll of the card", "(a|the [following]|this) (secondary|tertiary) attack", "further")
means("roll of the card", "(the following|this|the) attack", "own")
means("roll of the card", "(the|this) attack (again|a second time|once more)", "again")
same_as("at whom", "(against|on) {party}")
means(
    "at whom",
    "against the same [target|creature] or a different (target|creature|one)",
    Party(some=ANYONE),
)


@Verb("make", "{which:roll of the card}", "{whom:at whom}", ":").does
def _calls(scene: Scene, doer: Role, which: Any, whom: Role | None = None) -> object:
    """It is made on whoever is the target where it stands."""
    if doer != "user":
        return None
    talk = scene.talk
    if whom is None and scene.watch_at(scene.spot):
        whom = sure(talk.other)
    is_first = which == "own" and not (scene.rolls or scene.power.targets) and scene.spot == BODY
    if whom in TRIGGER_ROLES and is_first:
        scene.set(targets=only(sure(whom)))
        whom = "target"
    if whom not in (None, "target") and not any(
        x.variable == whom for x in scene.outline.around(scene.spot)[:1]
    ):
        scene.enter(e.Each(only(sure(whom)), ()), "effects")
    return Call(which, "same target" if whom == "target" else "")


@Verb(
    "repeat|make",
    "(the|this) attack",
    "({times:repeats} [more]|{times:number} more times)",
    "{whom:at whom}",
    "(against|on|in) the same <area:area>",
).does
def _repeats(
    scene: Scene, doer: Role, verb: str, times: int = 0, whom: Role | None = None, area: str = ""
) -> object:
    if (verb == "make" and not times) or times > _MOST_REPEATS:
        return None
    return (Call("again", "same area") if area else sure(_calls(scene, doer, "again", whom)),) * (
        times or 1
    )


@scanner("means")
def _means(matcher: Matcher, place: int) -> Readings:
    """What an attack is made with, in a word or three that mean nothing else: "barbed tail"."""
    found: Readings = []
    for end, word in enumerate(matcher.words[place : place + 3], place + 1):
        if not word.isalpha() or word in NOT_A_NAME:
            break
        found.append((True, end, 0))
    return found


@Verb(
    "make",
    "{times} [{_:means}] attack",
    "{whom:at whom}",
    "against (a single|one) (target|creature)",
    ":",
    doubt=3,
).does
@Verb("use", "{its} {_:means} to attack [{whom:party}]", ":", doubt=3).does
@Verb("attack", "[{whom:party}] with {its} {_:means}", ":", doubt=3).does
def _leads_in(scene: Scene, doer: Role, times: int = 1, whom: Role | None = None) -> object:
    """A stat block's Attack line gives the numbers of the attack that is announced before it."""
    if not scene.attacks or scene.rolls or scene.names.of_a_hero or times > _MOST_REPEATS:
        return None
    return (sure(_calls(scene, doer, "own", whom)),) * times


@Verb("attack|make", "[an attack against] {whom:party}").does
def _attacks(scene: Scene, doer: Role, whom: Role) -> object:
    if scene.attacks and doer == "user" and not scene.rolls:  # it leads in to the Attack line
        return _calls(scene, doer, "own", whom)
    return e.UsePower(doer, "attack", whom) if whom == "target" else None


Verb("make", "an attack", doubt=3).does(
    lambda doer: None if doer == "user" else e.UsePower(doer, "attack")
)
