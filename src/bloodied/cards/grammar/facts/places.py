"""Where a creature is. These stand after a noun or after "is"."""

from dataclasses import replace

from bloodied.cards.grammar.drafts import SUBJECT, InRange
from bloodied.cards.grammar.facts.logic import any_of, user_if_it
from bloodied.cards.grammar.matcher import means, phrase
from bloodied.model import criteria as c
from bloodied.model.criteria import Creatures, Test
from bloodied.model.words import Role


@phrase(
    "position",
    "within [[a] [close] burst|range] {length} [(of|from) {role}]",
    "in a [close] burst {length} (around|centered on) {role}",
)
def _within(squares: int, of: Role | None) -> Test:
    return c.Within(SUBJECT, squares, user_if_it(of or "user"))


@phrase("position", "(adjacent|next) to {role}")
def _adjacent(to: Role) -> Test:
    return _within(1, to)


@phrase("position", "(adjacent|next) to [either] {role} or [to] {role}")
def _adjacent_to_either(one: Role, other: Role) -> Test:
    return any_of(_adjacent(one), _adjacent(other))


@phrase("position", "<at least|more than> {length} (away|[away] from {role})")
def _beyond(how: str, squares: int, of: Role | None) -> Test:
    return c.Not(_within(squares - (how == "at least"), of))


@phrase("position", "{number} or more square (away|[away] from {role})")
def _at_least(squares: int, of: Role | None = None) -> Test:
    return _beyond("at least", squares, of)


phrase("position", "in {possessor} (space|square)")(lambda whose: _within(0, whose))


@phrase("position", "{number} (or|to) {length} away")
def _between(least: int, most: int) -> Test:
    return c.AllOf((_at_least(least), c.Within(SUBJECT, most)))


means("area", "[the|this|its|your|that|{user} 's] (aura|zone|wall|cloud)", True)
means("position", "(in|within|inside) {area}", c.Inside(SUBJECT))
means(
    "extent",
    "[the|this|that] (burst|blast|[weapon] range|area [of effect]|(affected|target) area)",
    True,
)
means("position", "(in|within|inside) {extent}", InRange(SUBJECT))
means("position", "outside [of] {area}", c.Not(c.Inside(SUBJECT)))

means("position", "(out of|outside [of]) {extent}", c.Not(InRange(SUBJECT)))
means("position", "(in|within) [{whose}] [melee] reach [of (you|{user})]", c.InReach(SUBJECT))
means("position", "(in|within) [{whose}] sight", c.Sees("user", SUBJECT))
phrase("position", "in [a] [close] burst {length} [of {role}]")(_within)
phrase("position", "(in|within|with) sight to {role}")(lambda who: c.Sees(SUBJECT, user_if_it(who)))
phrase("position", "(in|within) sight of {role}")(lambda who: c.Sees(user_if_it(who), SUBJECT))
means("position", "in (adjacent (square|space)|a adjacent (square|space))", c.Within(SUBJECT, 1))
means(
    "position",
    "(adjacent|next) to (your (destination|new|landing) [square|space|position]"
    "|the (square|space) (where|in that) you (land|arrive|appear|reappear))",
    c.Within(SUBJECT, 1),
)
means("status", "in bright light", c.InBrightLight(SUBJECT))


@phrase("status", "((adjacent|next) to|within {length} of) {enough}")
def near_some(squares: int | None, creatures: Creatures) -> Test:
    near = c.Within("candidate", squares or 1, SUBJECT)
    return c.Exists(
        replace(creatures, tests=(*creatures.tests, near), count=0), creatures.count or 1
    )


phrase("near some", "((adjacent|next) to|within {length} of) {enough}")(near_some)


phrase("status", "adjacent to no {each one}")(lambda some: c.Not(near_some(1, some)))
