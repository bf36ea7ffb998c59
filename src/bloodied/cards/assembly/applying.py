"""When a passage that is left to the GM can apply, as far as its place and its opening tell."""

import re
from dataclasses import replace
from functools import partial
from itertools import takewhile

from bloodied.cards.layout.entries import is_labelled
from bloodied.cards.meaning.passages import reading
from bloodied.cards.meaning.roles import all_of, has, roles_in
from bloodied.cards.syntax.names import Names
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.conditions import CONDITIONS
from bloodied.model.effects import Effects
from bloodied.model.node import Node, rewrite
from bloodied.model.power import Power
from bloodied.model.states import React

_OPENS_WITH_IF = re.compile(r"(?:(?:and|but|in addition|also),? )?if ([^,]{1,120}), (.*)", re.I)
_HAS_ANOTHER_CASE = re.compile(r"^(or|and)\b|\b(otherwise|else|if|whether)\b|[.;] \S", re.I)
_OF_ANOTHER_ROLL = re.compile(r"\b(primary|secondary|tertiary|triggering|next|before)\b", re.I)
_NEEDS_A_HIT = re.compile(
    r"(the|this|one|either|both|two|all)( of (the|these))? attacks? hits?\b(?!.*\bmiss)", re.I
)
_OF_THE_TARGET = re.compile(r"(and )?the target (is|takes|cannot|can['’]t|grants|must)\b", re.I)
_OUTLIVES_THE_TARGET = re.compile(
    r"\b(you|your|all(y|ies)|enem(y|ies)|creatures?|each \w+ (that|within|adjacent|in)|another"
    r"|burst|zone|dies?|dead|kill\w*|slain|destroy\w*|drops?|reduc\w+|hit points?|heal\w*"
    r"|regen\w+|rises?)\b|(,|;|\band|\bthen) (the|an?|its?|he|she)\b|[.;] \S",
    re.I,
)
_TARGET_LIVES = c.AnyOf((c.Not(c.Has("target", "at 0 hit points")), c.Is("target", "hero")))
_CHANGES_THE_SUBJECT = (React, e.Create, e.Aim, e.Each, e.UsePower)
_SETTLED_BEFOREHAND = re.compile(
    r"when you create your character, .*|this choice remains throughout .*|([^,]*, )?("
    r"you can use this power( (as|in place of) [^,;]*| (twice|three times) per encounter)?"
    r"|this power counts as [^,;]*basic attack"
    r"|you (determine|choose) whether you use [^,;]*|you can['’]t change it later)\.",
    re.I,
)
_NEVER = c.AnyOf(())
_PARTIES = {"user", "target"}
_CRITICAL = c.AttackIs(("critical",))


def with_passages_confined(power: Power, names: Names) -> Power:
    """Only an action's: a trait, a stance or a form speaks of any time."""
    is_standing = power.action is None or not power.keywords.isdisjoint(("stance", "form"))
    if is_standing or not has(power.effects, e.Manual):
        return power
    effects = tuple(map(_unless_settled, _in_their_branches(power.effects)))
    effects = rewrite(effects, partial(_confined_outcomes, names))
    roles = {"user"} if power.targets is None else _PARTIES
    return replace(power, effects=_confined(effects, names, roles, in_attack=False))


def _unless_settled(effect: e.Effect) -> e.Effect:
    """How a power was chosen, and when it may be used, are settled by the time that it is."""
    match effect:
        case e.Manual(text, "Special") if _SETTLED_BEFOREHAND.fullmatch(text):
            return replace(effect, when=_NEVER)
    return effect


def _in_their_branches(effects: Effects) -> Effects:
    """If the referee makes the roll, an unread Hit, Miss or Critical entry waits for that outcome.

    So do the entries that a Hit introduces with a colon.
    """
    attacks = [x for x in effects if isinstance(x, e.Attack)]
    unread = [x for x in effects if isinstance(x, e.Manual)]
    if len(attacks) != 1 or any(x.label.endswith("Attack") for x in unread):
        return effects
    (attack,) = attacks
    hit, miss, critical = (
        tuple(x for x in unread if x.label == label) for label in ("Hit", "Miss", "Critical")
    )
    if any(isinstance(x, e.Manual) and x.text.endswith(":") for x in attack.hit[-1:]):
        after = takewhile(lambda x: x in unread, effects[effects.index(attack) + 1 :])
        hit += tuple(x for x in after if isinstance(x, e.Manual) and _is_branch(x.label))
    whole = replace(
        attack,
        hit=attack.hit + hit + tuple(replace(x, when=_CRITICAL) for x in critical),
        miss=attack.miss + miss,
    )
    return tuple(whole if x == attack else x for x in effects if x not in hit + miss + critical)


def _is_branch(label: str) -> bool:
    return bool(label) and not is_labelled(f"{label}:")


def _confined_outcomes(names: Names, node: Node) -> Node:
    if not isinstance(node, e.Attack):
        return node
    hit, miss = (_confined(x, names, _PARTIES, in_attack=True) for x in (node.hit, node.miss))
    return replace(node, hit=hit, miss=miss)


def _confined(effects: Effects, names: Names, roles: set[str], in_attack: bool) -> Effects:
    """It stops at whatever may have changed the subject, or the time that is spoken of."""
    result = list(effects)
    for place, effect in enumerate(effects):
        if not isinstance(effect, e.Manual):
            if has(effect, *_CHANGES_THE_SUBJECT):
                break
            continue
        test = None
        if not _is_continued(effect, effects[place + 1 :]):
            test = _opening(effect, effects[:place], names, roles, in_attack)
        lives = _TARGET_LIVES if in_attack and _ends_with_the_target(effect.text) else None
        if test or lives:
            result[place] = replace(effect, when=all_of(effect.when, test, lives))
        elif not effect.label or effect.label.endswith(("Attack", "Target", "Range")):
            break
    return tuple(result)


def _is_continued(passage: e.Manual, after: Effects) -> bool:
    """The next unread sentence may go on from this one's "if", or give its other case.

    A further attack may be one of those that it counts.
    """
    goes_on_attacking = has(after, e.Attack) or any(
        isinstance(x, e.Manual) and x.label.endswith("Attack") for x in after
    )
    return (goes_on_attacking and "attacks" in passage.text) or any(
        isinstance(x, e.Manual) and x.label == passage.label and not _OPENS_WITH_IF.match(x.text)
        for x in after[:1]
    )


def _opening(
    passage: e.Manual, before: Effects, names: Names, roles: set[str], in_attack: bool
) -> c.Test | None:
    """The test of "If the target is prone, ...", where the referee is sure of its answer."""
    found = _OPENS_WITH_IF.fullmatch(passage.text)
    if not found or _HAS_ANOTHER_CASE.search(found[2]) or _OF_ANOTHER_ROLL.search(found[1]):
        return None
    claim: c.Test | None = reading("claim", found[1], names, attacks=True, it=None)
    tests = [claim] if claim and roles_in(claim) <= roles else []
    tests += [c.HasHit(anyone=True)] * bool(_NEEDS_A_HIT.match(found[1]))
    return next((x for x in tests if _is_sure(x, passage.label, before, in_attack)), None)


def _is_sure(test: c.Test, label: str, before: Effects, in_attack: bool) -> bool:
    """Whether a test that fails at this place has failed for the whole use.

    An entry with a label has no place of its own, so the attack may be yet to come.
    """
    match test:
        case c.AllOf(tests) | c.AnyOf(tests):
            return all(_is_sure(x, label, before, in_attack) for x in tests)
        case c.Is() | c.Not(c.Is()) | c.SizeAtMost():
            return True
        case c.Wields("user"):
            return label == "Weapon"
        case c.Has(who, condition):
            is_known = condition in CONDITIONS or condition in ("bloodied", "at 0 hit points")
            is_settled = not has(before, e.Heal, e.Cure, e.Save, e.Move, e.Force, e.Manual)
            return is_known and is_settled and (not label or who == "user")
        case c.HasAdvantage():
            return in_attack and all(isinstance(x, e.Damage) for x in before)
        case c.AttackIs():
            return in_attack
        case c.Bloodies():
            return not label and any(isinstance(x, e.Attack | e.Damage) for x in before[-1:])
        case c.HasHit() if in_attack:
            return not label
        case c.HasHit() | c.Not(c.HasHit()):
            return not label and any(isinstance(x, e.Attack) for x in before[-1:])
    return False


def _ends_with_the_target(text: str) -> bool:
    """Whether a passage only burdens the target, and so means nothing once that is dead."""
    return bool(_OF_THE_TARGET.match(text)) and not _OUTLIVES_THE_TARGET.search(text, 4)
