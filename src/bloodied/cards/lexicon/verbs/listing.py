"""The attacks that a power lists, as a beholder's eye rays."""

import re
from dataclasses import replace
from typing import Any

from bloodied.cards.lexicon.verbs.acting import ANY_AIM, Aim
from bloodied.cards.meaning.deeds import with_each
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THIS_USE
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import Readings, filler, means, same_as, scanner
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import effects as e
from bloodied.model.bans import BANS
from bloodied.model.words import Role


@scanner("listing")
def _listing(matcher: Matcher, place: int) -> Readings:
    """What follows is said only on the card that lists the parts. No word is taken."""
    names = matcher.names
    return [(True, place, 0)] if names.parts and names.whole == names.card else []


@scanner("whole")
def _whole(matcher: Matcher, place: int) -> Readings:
    name = matcher.names.whole
    is_named = name and matcher.words[place : place + len(name)] == name
    return [(True, place + len(name), 0)] if is_named else []


_SAFE = re.compile("not provoke|without provoking")  # it is said once, for all who use the list
filler("part", "{_:whole} [power|attack]")
filler("part", "[eye] ray [power|attack] {_:listing}")
same_as("one of them", ", at least one of that must be a {power name}")
filler("the list", "the (list below|following list)")
means("picked", r"[\(] chosen from {the list} [or rolled randomly] [\)]", "")
means(
    "picked",
    r"[\(] (chosen (randomly|at random) [from {the list}]|determined by rolling a {_:dice}) [\)]",
    "random",
)


@Verb(
    "use|make",
    "({times} [<pick:random|different>] {part} [{how:picked}]"
    "|{times} of the following ({part}|attacks|powers))",
    "{aim}",
    "without provoking {provoking}",
    "{must:one of them}",
    doubt=-2,
).does
def _uses_parts(
    scene: Scene,
    doer: Role,
    times: int,
    pick: Any = "",
    how: Any = "",
    aim: Aim = ANY_AIM,
    must: str = "",
) -> object:
    if doer != "user" or not scene.names.parts:
        return None
    for asked in scene.outline.around(scene.spot)[:1]:
        if asked.effect == e.May("user", ()) and not scene.watch_at(scene.spot):
            scene.spot = asked.spot  # "can use two" says how many
    use = e.UsePower(
        doer, e.EITHER.join(scene.names.parts), None, times, pick=how or pick or "chosen"
    )
    use = replace(use, spread=aim.spread) if times > 1 else use
    card = scene.power.card
    if not card.has("Part") or any(_SAFE.search(line.text) for line in card.lines):
        scene.add(e.Impose("user", (BANS["shooting safely"],), FOR_THIS_USE))
    if must:
        return (
            (replace(use, power=must, times=1), replace(use, times=times - 1))
            if not aim.party
            else None
        )
    if aim.party is None:
        return use

    def at(whom: Role) -> None:
        scene.add(replace(use, against=whom))

    with_each(scene, aim.party, at, doer)
    return ()


filler("using them", "(using [a] {part}|(this|these|the) attack) {_:listing}")


Verb("provoke", "{provoking}", subject="using them", doubt=-3).bans(
    lambda scene: () if scene.last(e.UsePower) else None
)
