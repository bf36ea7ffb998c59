"""The facts in a compiled power. It goes by the values in fields, so a new node needs no entry."""

from collections import Counter

from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, is_negative
from bloodied.model.conditions import CONDITIONS
from bloodied.model.node import Node, parts_of, walk
from bloodied.model.power import UNLIMITED, Power, Usage
from bloodied.model.words import DAMAGE_TYPES, DEFENSES
from tests.compendium import facts
from tests.compendium.facts import Fact, Side
from tests.compendium.printed import facts_in_words

_KINDS = {
    **dict.fromkeys(CONDITIONS, "condition"),
    **dict.fromkeys(DAMAGE_TYPES, "damage type"),
    **dict.fromkeys(DEFENSES, "defense"),
}
# A power's fields that are copied from its card, and are no proof that anything was read.
_COPIED = {"card", "name", "keywords", "option", "options", "notes", "owner"}
# A card says "a" or "adjacent" for 1, and "any number" or "sight" for the two large ones.
_UNPRINTED = {0, 1, c.ANY_NUMBER, UNLIMITED}
# The amounts of these are grades, such as a miss, a hit and a critical hit.
_GRADED = ("outcome", "cover", "concealment")
# The rules say when these end: on standing up, on escaping and on being found.
_SELF_ENDING = ("prone", "grabbed", "hidden")


def facts_in_power(power):
    side = Side()
    for way in power.ways:
        _read(way, power.owner, side)
        side.cover(*_attack_totals(way))
    return side


def _read(part, owner, side):
    if isinstance(part, Node):
        side.state(*_stated_by(part))
        side.cover(*_covered_by(part))
        for value in _fields(part):
            _read(value, owner, side)
    elif isinstance(part, tuple | frozenset):
        side.cover(*(facts.number(times) for times in Counter(part).values() if times > 1))
        for each in part:
            _read(each, owner, side)
    elif isinstance(part, str):
        if part in _KINDS:
            side.state(Fact(_KINDS[part], part))
        elif " " in part:  # words that are kept: a power's name, a question, a use out of combat
            side.covers += facts_in_words(part, owner).covers
    elif type(part) is int:
        (side.cover if abs(part) in _UNPRINTED else side.state)(facts.number(part))
        if part < 0:
            side.cover(facts.PENALTY)


def _fields(node):
    """Those that may hold a fact of their own."""
    fields = dict(zip(node.__match_args__, parts_of(node), strict=True))
    match node:
        case Power():
            return [value for name, value in fields.items() if name not in _COPIED]
        case Amount():
            return [node.terms, node.by_level, *([] if node.dice else [node.flat])]
        case c.AttackIs(qualities) if qualities == DEFENSES:  # any attack that is rolled
            return []
        case s.Modifier() if len(node.words) > len(DAMAGE_TYPES) / 2:  # "all damage but force"
            fields["words"] = frozenset(DAMAGE_TYPES).difference(node.words)
        case s.Modifier() if node.applies_to[0].removeprefix("incoming ") in _GRADED:
            del fields["amount"]
        case e.Impose() if _waits_within_the_turn(node):
            del fields["until"]
    return fields.values()


def _stated_by(node):
    match node:
        case Amount():
            if node.weapon_dice:
                yield facts.weapon_dice(node.weapon_dice)
            for place, (count, sides) in enumerate(node.dice, 1):
                yield facts.dice(count, sides, node.flat if place == len(node.dice) else 0)
        case s.Duration():
            if node.save:
                yield facts.SAVE_ENDS
            if node.clock.endswith(("turn", "round")):
                yield facts.clock(node.clock)
        case e.Impose() if node.until == s.Duration() and not _ends_itself(node):
            yield facts.ENCOUNTER
        case s.Modifier(op="add") if is_negative(node.amount):
            yield facts.PENALTY


def _covered_by(node):
    """The exceptions on this side: what the model says in one word, and a card in several."""
    match node:
        case s.Duration(clock=""):
            yield from [facts.ENCOUNTER] * (not node.save)
        case s.Duration():
            yield facts.clock(node.clock, "the user's" if node.whose == "user" else "another's")
            yield from [facts.END_OF_A_TURN] * node.clock.startswith("end")
        case e.Impose() if _waits_within_the_turn(node):
            yield from _stated_by(node.until)
            yield from _covered_by(node.until)
            yield from [facts.PROVISO] * len(node.until.until)
        case c.Creatures(repeats=True):  # "if it has one target, it attacks that one twice"
            yield from (facts.PROVISO, facts.number(node.count))
        case s.Modifier(applies_to=("truesight",)) | c.Trigger("sees"):
            yield Fact("condition", "invisible")
        case c.Trigger("has count", details=(more,)):
            yield from (facts.PROVISO, facts.number(int(more)))
        case s.Modifier(op="higher" | "lower"):  # "rolls twice"
            yield facts.number(2)
        case c.Not() | c.AllOf() | c.AnyOf():
            pass
        case c.Test() | c.Trigger() | e.Check() | e.Table() | e.Save() | e.May() | s.Radiate():
            yield facts.PROVISO
        case Usage(reliable=True) | s.Modifier(applies_to=("forced movement",)) | s.Regeneration():
            yield facts.PROVISO  # "if it misses", "when it is pushed", "when its turn starts"
        case (
            Usage(milestone=True)
            | e.Move(tramples=(_, *_))
            | s.RiderStrikes()
            | s.Token(s.DRAGGING)
        ):
            yield facts.PROVISO  # "when you reach one", "whenever it enters", "when it moves"
        case s.Condition("helpless against a foe"):
            yield Fact("condition", "helpless")
        case Power() if node.basic & {"charge", "opportunity"}:  # "when you charge"
            yield facts.PROVISO


def _waits_within_the_turn(effect):
    """As "after the attack" does. Its clock is only in case the event never comes."""
    return effect.until.clock == "end of this turn" and _ends_itself(effect)


def _ends_itself(effect):
    """Whether it can be ended, is used up, or is what the rules give a duration of its own."""
    ends = (isinstance(x, e.Dispel) or x == s.Token(s.HELD_FAST) for x in walk(effect.states))
    return any(ends) or all(
        isinstance(state, s.Token)
        or getattr(state, "limit", "") == "once"
        or getattr(state, "name", "") in _SELF_ENDING
        for state in effect.states
    )


def _attack_totals(way):
    """A card prints "+10 while bloodied" for +8 and a bonus of 2."""
    nodes = list(walk(way.effects))
    bonuses = [x.amount.flat for x in nodes if isinstance(x, s.Modifier) and "attack" in x.rolls]
    attacks = [x.bonus for x in nodes if isinstance(x, e.Attack)]
    return [facts.number(attack + bonus) for attack in attacks for bonus in bonuses]
