"""Tests of what has happened: "an enemy that you hit this turn"."""

from typing import Any, cast

from bloodied.cards.grammar.drafts import IT, SUBJECT, Claim, Party
from bloodied.cards.grammar.matcher import list_of, means, phrase, same_as
from bloodied.model import criteria as c
from bloodied.model.words import Role

same_as(
    "span",
    "[earlier|yet|already] this <turn|round|encounter>",
    "[earlier|previously] (in|during) (this|the) <turn|round|encounter>",
)
means("span", "since [the (end|start) of] (your|its) (last|previous) turn", "last turn")
means("span", "last turn", "last turn")
means("past deed", "hit", "hits")
means("past deed", "missed", "misses")
means("past deed", "attacked", "attacks")
means("past deed", "damaged", "damages")


def _did(deed: str, who: Role | None, whom: Role | None, span: str, power: str = "") -> c.Did:
    who, whom = ("user" if role == IT else role for role in (who, whom))
    return c.Did(cast(Any, deed), who, whom, cast(Any, span), power)


@phrase("qualifier", "[that] {role} [have] [already] {past deed} {span}")
def _suffered_from(who: Role, deed: str, span: str) -> c.Test:
    return _did(deed, who, SUBJECT, span)


@phrase(
    "fact",
    "[have] [<not>] [yet|already] {past deed} [{role}] [with [a|its|your] {power name} [attack]]"
    " {span}",
)
def _has_done(
    negated: str | None, deed: str, whom: Role | None, power: str | None, span: str
) -> c.Test:
    did = _did(deed, SUBJECT, whom, span, power or "")
    return c.Not(did) if negated else did


@phrase(
    "qualifier",
    "[that] {role} [have] {past deed} {span} (with|as part of) a <melee|ranged|close"
    "|area> (attack|power)",
    "[that] {role} [have] {past deed} with a <melee|ranged|close|area> (attack|power) {span}",
)
def _suffered_some_attack(who: Role, deed: str, *parts: str) -> c.Test:
    origin, span = sorted(parts, key=lambda x: x not in ("melee", "ranged", "close", "area"))
    return _did(deed, who, SUBJECT, span, origin)


@phrase("fact", "(have [<not>] [already|yet] been|was [<not>] [already]) {past deed} {span}")
def _has_suffered(negated: str | None, other: str | None, deed: str, span: str) -> c.Test:
    did = _did(deed, None, SUBJECT, span)
    return c.Not(did) if negated or other else did


@phrase("fact", "have [<not>] taken [any] damage {span}")
def _was_hurt(negated: str | None, span: str) -> c.Test:
    return _has_suffered(negated, None, "damages", span)


same_as("at least", "at least {length}", "{number} or more square", "{length} or more")
same_as(
    "travel",
    "(moved|have moved) {at least}"
    " [this turn|(on|during) (its|your) turn] [before (the|this|your) attack]",
)
same_as(
    "travel",
    "(moved|have moved) {at least} [away] from {starting point}",
)
means(
    "starting point",
    "where (it|you) started [(its|your|the) turn]|(its|your) starting (point|square|position)",
    True,
)
phrase("fact", "{travel}")(lambda squares: c.HasMoved(SUBJECT, squares))
phrase("unhurt", "{role}")(lambda who: (_did("damages", None, who, "encounter"),))
means(
    "unhurt",
    "[any of] the target 's allies",
    (c.Exists(c.Creatures("enemy", (_did("damages", None, "candidate", "encounter"),))),),
)
list_of("all unhurt", "unhurt")


@phrase("claim", "{all unhurt} have [<not>] (been damaged|taken damage) [previously] {span}")
def _some_hurt(hurt: tuple[c.Test, ...], negated: str | None, span: str) -> Claim | None:
    """Of several creatures. A `fact` reads the same words of one."""
    if len(hurt) < 2 or span != "encounter":
        return None
    return Claim(c.AllOf(tuple(map(c.Not, hurt))) if negated else c.AnyOf(hurt), Party("user"))


@phrase("done this turn", "(when|if) {bearer} <hit|miss> with [a|its|your] {power name} [attack]")
def _follows_up(bearer: object, verb: str, power: str) -> c.Test:
    """An action that takes a slot cannot answer a trigger, so it may follow one."""
    return _did("hits" if verb == "hit" else "misses", "user", None, "turn", power)
