"""The Action, Recharge and Cost entries."""

from dataclasses import replace
from typing import cast

from bloodied.cards.grammar.drafts import IT, SUBJECT, Claim, Occasion, has, recast
from bloodied.cards.grammar.matcher import Matcher, Readings, means, phrase, same_as, scanner
from bloodied.model import criteria as c
from bloodied.model.node import Node, immutable
from bloodied.model.power import Usage
from bloodied.model.words import Action


@immutable
class Cost(Node):
    action: Action
    interrupts: bool = False
    also: Action | None = None


# Action

phrase("action line", "<standard|move|minor|free> [action]")(Cost)
means("action line", "no [action]|none", Cost("no action"))
means("action line", "opportunity [action|attack]", Cost("opportunity", interrupts=True))
means("action line", "free interrupt [action]", Cost("free", interrupts=True))
means("action line", "free reaction [action]", Cost("free"))
means(
    "action line",
    "(standard [action] and move|move [action] and standard) [action]",
    Cost("standard", also="move"),
)


@phrase("action line", "[immediate] [\\(] <interrupt|reaction> [\\)] [action]")
def _immediate(kind: str) -> Cost:
    return Cost(cast(Action, f"immediate {kind}"), interrupts=kind == "interrupt")


phrase(
    "new action",
    "([you can] use [{this power}|it]|{this power} can be used) as a {slot} action"
    " [instead [of a (standard|move|minor) action]]",
    "{this power} (be|become|take) [now] a {slot} action",
)(lambda *parts: parts[-1])


# Usage

means("period", "encounter|short rest", "encounter")
means("period", "day|daily|(long|extended) rest", "day")
same_as("period", "<round|turn>")
means("usage", "at will|atwill|none", Usage())
means("usage", "consumable", Usage("day"))


@scanner("regained", peeks=True)
def _regained(matcher: Matcher, place: int) -> Readings:
    return [(True, place)] if matcher.names.regained else []


means("usage", "recharge special {regained}", Usage("encounter"))
phrase("usage", "{period}")(Usage)
phrase("usage", "({how often}|{number}) (/|per|a) {period}")(
    lambda uses, count, per: Usage(per, uses or count) if uses or count else None
)
same_as("face", "{number}")
phrase("face", "<⚀|⚁|⚂|⚃|⚄|⚅>")(lambda die: ord(die) - ord("⚀") + 1)
phrase("faces", "{face} [[,|or|, or] {faces}]")(lambda first, rest: (first, *(rest or ())))
phrase("faces", "{face} (-|to) {face}")(lambda least, most: tuple(range(least, min(most, 7) + 1)))
phrase("faces", "{face} (+|or (more|higher))")(lambda least: tuple(range(least, 7)))


@phrase("usage", "[recharge] [on [a]] {faces}")
def _on_a_roll(faces: tuple[int, ...]) -> Usage | None:
    if len(faces) == 1 and faces[0] > 6:  # "456", from die faces pasted together
        faces = tuple(map(int, str(faces[0])))
    if not faces or faces[0] < 1 or faces != tuple(range(faces[0], 7)):
        return None
    return Usage("encounter", recharge_on=faces[0])


@phrase("usage", "[recharge] [recharge] (when|if|after) {occasions}")
def _on_an_event(occasion: Occasion) -> Usage:
    return Usage("encounter", recharge_when=recast(occasion.triggers, {IT: "user"}))


@phrase("usage", "[recharge] [recharge] [at the start of <any|its|your> turn] (when|if) {test}")
def _on_a_state(whose: str | None, claim: Claim) -> Usage | None:
    """Such as having no creature grabbed. It is asked as turns start."""
    if whose is None and not has(claim, c.Exists):
        return None
    actor = None if whose == "any" else c.Creatures(only="user")
    tests = (recast(claim.test, {IT: "user", SUBJECT: "user"}),)
    return Usage("encounter", recharge_when=(c.Trigger("starts turn", actor, None, tests),))


means(
    "usage",
    "[recharge] [recharge] (when|if) ({this power}|the attack|it) miss [(every|all) target]",
    Usage("encounter", reliable=True),
)


@phrase("usage line", "{usage} [[,|;|/|\\(] [or|and] {usage} [\\)]]")
def _usage(first: Usage, second: Usage | None) -> Usage | None:
    if second is None:
        return first
    if Usage() in (first, second):  # "At-Will (1/round)"
        return second if first == Usage() else first
    fits = first.per == "encounter" and second.recharge_when
    return replace(first, recharge_when=second.recharge_when) if fits else None


means("cost line", "(a|1|one) action point", True)
