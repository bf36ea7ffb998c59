"""What a power's keywords add to its text.

Rattling and the like are cards of the ruleset's. Stance, Form, Aura and Reliable are read with
the heading.
"""

from dataclasses import replace
from functools import partial

from bloodied.cards.lexicon.verbs.afflicting import RAGING
from bloodied.cards.syntax.names import Names
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.criteria import Has
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import Power
from bloodied.model.words import folded

# These need a companion, a rune state or a rider. Only the text's own mention of one is run.
_NEEDS = {"beast": "beast", "runic": "rune", "mount": "rider"}


def with_keywords(power: Power, names: Names, at_once: list[e.Effect]) -> Power:
    """`at_once` are the effects that happen as it is used, and not those that it leaves behind."""
    keywords, effects = power.keywords, power.effects
    own = [x for x in at_once if isinstance(x, e.Impose) and not x.until.part_of]
    if own:
        effects = rewrite(effects, partial(_in_its_state, keywords, own))
    if names.card[-1:] == ("form",) and names.card[-2:][0] in names.forms and not names.of_a_hero:
        own = [x for x in effects if isinstance(x, e.Impose)]
        effects = rewrite(effects, partial(_named_as_a_form, " ".join(names.card[-2:]), own))
    if "rage" in keywords and RAGING not in walk(effects):
        effects += (RAGING,)
    text = str(power.card.lines).lower() if keywords & _NEEDS.keys() else ""
    unruled = {word for word in keywords & _NEEDS.keys() if _NEEDS[word] not in text}
    if "beast form" in keywords and names.of_a_hero:
        needs = dict.fromkeys((Has("user", "beast form"), *power.requirements))
        power = replace(power, requirements=tuple(needs))
    elif "beast form" in keywords:
        unruled.add("beast form")  # a stat block does not say which form it starts in
    left = (e.Manual(x, "Keyword") for x in power.card.keywords if folded(x) in unruled)
    return replace(power, effects=(*left, *effects))


def _has_form(effect: e.Impose) -> bool:
    return any(map(s.is_form, effect.states))


def _named_as_a_form(name: str, own: list[e.Impose], node: Node) -> Node:
    """What a card called Mist Form puts on its user is the mist form that other cards ask about."""
    is_first = node == next((x for x in own if x.who == "user"), None)
    if not (isinstance(node, e.Impose) and is_first) or any(map(_has_form, own)):
        return node
    return replace(node, states=(s.Token(name), *node.states))


def _in_its_state(keywords: frozenset[str], own: list[e.Impose], node: Node) -> Node:
    if not isinstance(node, e.Impose) or node not in own or node.until.clock in ("use", "trigger"):
        return node
    if (
        "rage" in keywords
        and node.who == "user"
        and node.until == s.Duration(until=node.until.until)
    ):
        return replace(node, until=replace(node.until, part_of="rage"))
    if node.until.part_of == "form" and _has_form(node):
        return node
    if "polymorph" in keywords and "beast form" not in keywords:
        return replace(node, until=replace(node.until, part_of="polymorph"))
    if _has_form(node):
        return replace(node, until=replace(node.until, part_of="form"))
    return node
