"""Numbers, dice, sums, distances and damage types."""

import re
from dataclasses import replace

from bloodied.cards.meaning.parties import Party, any_one
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import plus
from bloodied.cards.syntax.matcher import NO_WORD, NUMERAL, Matcher
from bloodied.cards.syntax.phrases import (
    Readings,
    filler,
    list_of,
    means,
    one_of,
    phrase,
    same_as,
    scanner,
)
from bloodied.model.amounts import (
    MAX_DICE,
    MAX_SIDES,
    SPEED,
    Amount,
    Best,
    Count,
    Scaled,
    Stat,
    best,
    half,
    sole_term,
    stat,
)
from bloodied.model.node import walk
from bloodied.model.states import Modifier
from bloodied.model.words import (
    ABILITIES,
    CHOSEN_TYPE,
    DAMAGE_TYPES,
    DEFENSES,
    FEET_PER_SQUARE,
    SKILLS,
    Ability,
    Role,
)

Tiers = tuple[tuple[int, Amount], ...]

RANGED_OR_MELEE = "/"  # between two abilities
SURGE_VALUE = stat("surge value", "bearer")
_NUMBERS = "one two three four five six seven eight nine ten".split()
_DICE = re.compile(r"([0-9]{0,4})(?:d([0-9]{1,5})|\[w\]|dw)")
_MOST_FACTOR = 10


def is_rolled(amount: Amount) -> bool:
    return any(isinstance(x, Amount) and (x.dice or x.weapon_dice) for x in walk(amount))


def _is_an_items(scene: Scene) -> bool:
    """An item is printed with its level, and says "the shard's level" or "the item's"."""
    card = scene.power.card
    return "Power" in card.name.split() or card.citation.sort == "item"


def amounts_in(tree: object) -> list[Amount]:
    """The amounts that some effects print. That of "2 for each enemy" is the 2."""
    unprinted: set[int] = set()
    for node in walk(tree):
        if isinstance(node, Amount):
            term = sole_term(node)
            if isinstance(term, Scaled) and isinstance(sole_term(term.times), Count):
                unprinted.update(map(id, (node, *walk(term.times))))
            elif id(node) not in unprinted:
                unprinted.update(map(id, walk((node.terms, node.by_level))))
        elif isinstance(node, Modifier) and node.op != "add" and not node.guards:
            unprinted.add(id(node.amount))
        elif hasattr(node, "most"):
            unprinted.update(map(id, walk(node)))
    found = (x for x in walk(tree) if isinstance(x, Amount) and id(x) not in unprinted)
    return [amount for amount in found if amount != Amount()]


@scanner("number", opens=[NUMERAL, *_NUMBERS])
def _number(matcher: Matcher, place: int) -> Readings:
    word = matcher.words[place]
    if word.isdecimal() and len(word) <= 5:
        return [(int(word), place + 1, 0)]
    return [(_NUMBERS.index(word) + 1, place + 1, 0)] if word in _NUMBERS else []


@scanner("dice", opens=[NUMERAL, "[w]", "dw"])
def _dice(matcher: Matcher, place: int) -> Readings:
    found = _DICE.fullmatch(matcher.words[place])
    if not found or not 1 <= (count := int(found[1] or 1)) <= MAX_DICE:
        return []
    if not found[2]:
        return [(Amount(weapon_dice=count), place + 1, 0)]
    sides = int(found[2])
    return [(Amount(dice=((count, sides),)), place + 1, 0)] if 1 <= sides <= MAX_SIDES else []


@scanner("blank type", opens=["[energy]", "[flux]", "[element]", "[type]"])
def _blank_type(matcher: Matcher, place: int) -> Readings:
    return [(CHOSEN_TYPE, place + 1, 0)]


phrase("signed", "<sign:+|-> {number}")(lambda sign, number: number if sign == "+" else -number)
means("repeats", "once", 1)
means("repeats", "twice", 2)
same_as("repeats", "{number} [more] times")
same_as("at least", "at least {length}", "{number} or more square", "{length} or more")
filler("zero", "0 (hp [or (below|fewer|less|lower)]|or (fewer|less) hp)|below 1 hp")

one_of("type", DAMAGE_TYPES)
same_as("type", "{blank type}")
list_of("types", "type")
list_of("all types", "type", "(,|[,] and)")
one_of("skill", SKILLS)
list_of("skills", "skill")
same_as("defense", f"<word:{'|'.join(DEFENSES)}> [defense]")
list_of("defenses", "defense", "(,|[,] or)")
one_of("ability", ABILITIES)
one_of("lone ability", ABILITIES)
list_of("abilities", "ability")


@phrase(
    "ability",
    r"{one:lone ability} \( <first:ranged|melee> \) or"
    r" {other:lone ability} \( <second:ranged|melee> \)",
)
def _by_range(one: str, first: str, other: str, second: str) -> str | None:
    """Each way of the power takes its own."""
    ranged, melee = (one, other) if first == "ranged" else (other, one)
    return None if first == second else f"{ranged}{RANGED_OR_MELEE}{melee}"


# Statistics

filler("the better", r"\( (your choice|whichever is (higher|greater|highest)) \)")
means("statistic", "[{its}] level", stat("level"))
means("statistic", "your surge value", stat("surge value"))
means("statistic", "(its|his|her|{_:user} 's|the target 's) surge value", SURGE_VALUE)
filler("best ability", "(highest|best|primary) ability")
means("statistic", "[your] ({best ability}|ability) [score] modifier", best(*ABILITIES))
phrase("item level", "[the|this] {_:word} 's level")(
    lambda scene: scene.power.card.citation.level if _is_an_items(scene) else None
)
means(
    "statistic",
    "the [amount of] [{_:types}] damage ([[that] (you|it)] (dealt|inflicted)|done|taken"
    "|[that] you (did|deal)) [to the target|(by|with) (this|the|your) attack]",
    stat("damage dealt"),
)
phrase("statistic", "[one] half [of] {statistic}")(lambda statistic: half(statistic))
phrase("statistic", "[{ours}] {ability} [[ability] modifier|bonus]")(lambda ability: stat(ability))
phrase("statistic", "{whose:possessor} <name:bloodied value>")(
    lambda whose, name: stat(name, whose)
)
phrase("statistic", "{whose:possessor} current hp [total]")(lambda whose: stat("hit points", whose))


@phrase("statistic", "{whose:possessor} {ability} modifier", doubt=1)
def _anothers_modifier(whose: Role, ability: Ability) -> Amount:
    return stat(ability, whose)


@phrase("statistic", "the number of {party:counted}")
def _count(scene: Scene, party: Party) -> Amount:
    return Amount(terms=(Count(any_one(scene, party)),))


@phrase(
    "statistic",
    "[the (higher|highest) of] [your] {one:ability} [modifier] [, {more:ability} [modifier] [,]] or"
    " [your]"
    " {last:ability} [{the better}] modifier [{the better}]",
)
def _better_modifier(one: Ability, last: Ability, more: Ability | None = None) -> Amount:
    return best(one, more, last) if more else best(one, last)


@phrase("statistic", "[the sum of] your {one:ability} (and|,) {others:abilities} (bonus|modifier)")
def _sum_of(one: Ability, others: tuple[Ability, ...]) -> Amount:
    return Amount(terms=tuple(map(Stat, (one, *others))))


means("factor", "twice|double", 2)
means("factor", "thrice|triple", 3)
same_as("factor", "{number} (times|x)")


@phrase("term", "{factor} {amount:statistic}", "{amount:statistic} (times|x) {factor:number}")
def multiplied(factor: int, amount: Amount) -> Amount | None:
    if not 0 < factor <= _MOST_FACTOR:
        return None
    return Amount(amount.flat * factor, terms=amount.terms * factor)


# Sums

phrase("term", "{number}")(lambda number: Amount(number))
same_as("term", "{dice}", "{statistic}")


@scanner("typed", opens=[NO_WORD])
def _typed(matcher: Matcher, place: int) -> Readings:
    """Whether a damage type comes next. No word is taken."""
    return [(matcher.words[place] in DAMAGE_TYPES, place, 0)]


def are_two_parts(first: Amount, more: Amount) -> bool:
    """True of "2d6 + 4 plus 1d6 fire damage", and false of "2d6 plus 4 fire damage"."""
    is_whole = first != Amount(0, first.dice, first.weapon_dice)
    return is_rolled(more) or (is_whole and more == Amount(more.flat))


@phrase("amount", "{term} <joint:+|plus> {more:amount} {typed}")
def _sum(term: Amount, joint: str, more: Amount, typed: bool) -> Amount | None:
    is_apart = joint == "plus" and typed and are_two_parts(term, more)
    return None if is_apart or more.by_level else plus(term, more)


phrase("amount", r"\( {dice} + {number} \)")(lambda dice, number: replace(dice, flat=number))
same_as("amount", "{term}", "an amount equal to {amount}")
phrase("amount", "{term} (-|minus) {number}")(
    lambda term, number: replace(term, flat=term.flat - number)
)
phrase("amount", r"{statistic} \( minimum [of] {number} \)")(
    lambda statistic, number: Amount(terms=(Best((statistic, Amount(number))),))
)
phrase("fixed amount", "{amount}")(lambda amount: None if is_rolled(amount) else amount)

# Greater numbers at higher levels: "(10 at level 11, 15 at level 21)"
same_as("a level", "level {number}", "{number} level")
phrase(
    "tier",
    "[+] {amount} [square|damage] at {level:a level}",
    "{level:a level} : [+] {amount} [square|damage]",
)(lambda level, amount: ((level, amount),))
list_of("tiers", "tier", "(,|;|[,] and)")
same_as("by level", r"\( [increase to|increasing to] {tiers} \)")
phrase("amount", "{number} {tiers:by level}")(lambda number, tiers: Amount(number, by_level=tiers))

# Distances

same_as("length", "{number} [more] square")
same_as("length", "{number}", doubt=1)
means("length", "a square", 1)
phrase("length", "{number} feet")(
    lambda number: None if number % FEET_PER_SQUARE else number // FEET_PER_SQUARE
)
means("pace", "[{its}] [full] [fly|burrow|climb|swim] speed", SPEED)
phrase("pace", "[one] half [of] {pace}")(lambda pace: half(pace))
phrase("pace", "{factor} {amount:pace}")(multiplied)
phrase("pace sum", "{pace} [<sign:+|plus|-|minus> {length}]")(
    lambda pace, sign="+", length=0: replace(
        pace, flat=-length if sign in ("-", "minus") else length
    )
)
phrase("pace sum", "{pace} (+|plus) {statistic}")(lambda pace, statistic: plus(pace, statistic))
filler("as far as", "[up to] ([a number of] square|a distance) (equal|up) to|as many square as")
phrase("distance", "[up to] [another|an extra] {length}")(lambda length: Amount(length))
phrase("distance", "[up to] {dice} square")(lambda dice: None if dice.weapon_dice else dice)
same_as("distance", "[up to|{as far as}] {pace sum}", "{as far as} {fixed amount}")
phrase("distance", "up to {amount:fixed amount} [square]", "{amount:fixed amount} square")(
    lambda amount: amount if amount.terms else None
)
