"""The facts about a power that follow from its effects."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from bloodied.cards.assembly.applying import with_passages_confined
from bloodied.cards.assembly.keywords import with_keywords
from bloodied.cards.assembly.out_of_combat import set_aside
from bloodied.cards.lexicon.nouns.numbers import RANGED_OR_MELEE
from bloodied.cards.meaning.roles import has
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.tidying import is_early
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, Stat
from bloodied.model.effects import Effect, Effects
from bloodied.model.node import Node, parts_of, rewrite, walk
from bloodied.model.power import Power, Range

_ATTACKS = ("melee basic attack", "ranged basic attack", "basic attack", "attack", "charge")


def finished(power: Power, scene: Scene, attacks: Collection[str]) -> Power:
    """`attacks` are the names of the user's other attack powers."""
    power = _with_own_abilities(power)
    if power.action is None:
        return _as_trait(power, scene)
    power = replace(power, effects=rewrite(power.effects, partial(_within_range, power.range)))
    power = with_passages_confined(power, scene.names)
    power = with_keywords(power, scene.names, list(_at_once(power.effects)))
    now = list(_at_once(power.effects))
    rolls_weapon = any(isinstance(x, Amount) and x.weapon_dice for x in walk(power.effects))
    return replace(
        power,
        effects=_as_movement(power),
        keywords=power.keywords | {"weapon"}
        if rolls_weapon or power.range.weapon
        else power.keywords,
        interrupts=power.interrupts
        or (bool(power.triggers or power.manual_trigger) and is_early(tuple(map(_bare, now)))),
        basic=frozenset(_basic(kind, power) for kind in power.basic),
        is_attack=any(_attacks(effect, attacks) for effect in now),
    )


def with_manual_text(power: Power) -> Power:
    power = set_aside(power)
    nodes = walk((power.effects, power.sustain, power.states))
    texts = [node.text for node in nodes if isinstance(node, e.Manual | c.PlayerSays)]
    trigger = [power.manual_trigger] * (power.manual_trigger not in power.out_of_combat)
    passages = dict.fromkeys(filter(None, (*trigger, *texts)))
    return replace(power, manual_text=tuple(passages))


def _with_own_abilities(power: Power) -> Power:
    """ "Dexterity (ranged) or Strength (melee)" is one or the other, by this way's range."""

    def own(ability: Any) -> Any:
        ranged, either, melee = (ability or "").partition(RANGED_OR_MELEE)
        return ability if not either else melee if power.range.origin == "melee" else ranged

    def settle(node: Node) -> Node:
        if isinstance(node, e.Attack):
            hand = node.hand if power.range.origin != "ranged" else ""
            return replace(node, ability=own(node.ability), hand=hand)
        if isinstance(node, Stat):
            return replace(node, name=own(node.name))
        return node

    is_split = any("(melee" in line.text.lower() for line in power.card.lines)
    return replace(power, effects=rewrite(power.effects, settle)) if is_split else power


def _within_range(reach: Range, node: Node) -> Node:
    """The target of a further attack is in the power's range, unless the card says where it is."""
    if not isinstance(node, e.Each) or not any(isinstance(x, e.Attack) for x in node.effects):
        return node
    some = node.creatures
    if some.only or not some.count or has(some, c.Within, c.Inside, c.InReach):
        return node
    test: c.Test = c.Within("candidate", reach.long or reach.squares, reach.source or "user")
    if reach.shape:
        test = c.Inside("candidate")
    elif reach.origin == "ranged" and reach.weapon:
        test = c.Sees("user", "candidate")  # no test knows a weapon's range
    elif reach.weapon or reach.origin == "personal":
        test = c.InReach("candidate")
    return replace(node, creatures=replace(some, tests=(*some.tests, test)))


def _as_trait(power: Power, scene: Scene) -> Power:
    held = [effect for effect in power.effects if isinstance(effect, e.Impose)]
    unread = tuple(effect for effect in power.effects if not isinstance(effect, e.Impose))
    states = power.states + tuple(state for effect in held for state in effect.states)
    if scene.aura is not None:
        states = (s.Aura(scene.aura), *map(_in_aura, states))

    return replace(power, effects=unread, states=states)


def _in_aura(state: s.State) -> s.State:
    """An aura's "enemies" are those inside it, whether or not it says so."""

    def inside(creatures: c.Creatures | None) -> c.Creatures | None:
        if creatures is None or creatures.only or has(creatures, c.Inside, c.Within):
            return creatures
        return replace(creatures, tests=(*creatures.tests, c.Inside("candidate")))

    def watched(trigger: c.Trigger) -> c.Trigger:
        if trigger.moment.endswith(" area") or has(trigger, c.Inside, c.Within):
            return trigger
        if trigger.actor is None:
            return replace(trigger, subject=inside(trigger.subject))
        return replace(trigger, actor=inside(trigger.actor))

    if isinstance(state, s.Radiate):
        return replace(state, creatures=inside(state.creatures) or state.creatures)
    if isinstance(state, s.React):
        return replace(state, on=tuple(map(watched, state.on)))
    return state


def _at_once(effects: Effects) -> Iterator[Effect]:
    """The effects that happen as the power is used, however deep; not those held in a state."""
    for effect in effects:
        yield effect
        if not (isinstance(effect, e.Impose) or e.creates(effect, "area")):
            yield from _at_once(_effects_in(parts_of(effect)))


def _effects_in(part: object) -> Effects:
    if isinstance(part, tuple):
        return sum(map(_effects_in, part), ())
    return (part,) if isinstance(part, Effect) else ()


def _bare(effect: Effect) -> Effect:
    """Without the states whose own triggers come later."""
    if isinstance(effect, e.Impose):
        return replace(effect, states=())
    return effect if isinstance(effect, e.Alter | e.Reroll | e.Redirect) else e.Aim()


def _attacks(effect: Effect, attacks: Collection[str]) -> bool:
    if isinstance(effect, e.UsePower):
        names = (effect.power, *effect.power.split(e.EITHER))
        return effect.who == "user" and any(x in _ATTACKS or x in attacks for x in names)
    return isinstance(effect, e.Attack | e.Charge)


def _basic(kind: str, power: Power) -> str:
    if kind != "by range":
        return kind
    return "ranged" if power.range.origin in ("ranged", "area") else "melee"


def _as_movement(power: Power) -> Effects:
    """A move action's drawbacks begin before its first step, and the prone move by crawling."""
    effects = power.effects
    if c.Has("user", "prone") in power.requirements:
        effects = rewrite(effects, _crawling)
    if power.action == "move" and effects and isinstance(effects[0], e.Move):
        drawbacks = tuple(filter(_is_drawback, effects))
        effects = drawbacks + tuple(effect for effect in effects if effect not in drawbacks)
    return effects


def _crawling(node: Node) -> Node:
    return replace(node, mode="crawl") if isinstance(node, e.Move) and node.mode == "walk" else node


def _is_drawback(effect: Effect) -> bool:
    if not isinstance(effect, e.Impose) or effect.who != "user" or has(effect, s.Condition):
        return False
    return all(
        isinstance(state, s.Modifier)
        and (state.amount.flat < 0 or state.op == "lower" or _exposes(state))
        for state in effect.states
    )


def _exposes(modifier: s.Modifier) -> bool:
    return modifier.applies_to[0] in ("incoming edge", "incoming combat advantage")
