"""Setting a fight up: places, traits, starting conditions and initiative."""

from collections import Counter
from functools import partial

from bloodied.model import effects as e
from bloodied.model.bans import NAMED
from bloodied.model.encounter import Entrant
from bloodied.model.node import walk
from bloodied.model.states import Token, Turns
from bloodied.referee.decisions import Resolution
from bloodied.referee.events import LeftToGM
from bloodied.referee.queries import amounts, modifiers
from bloodied.referee.rules import indexing, passages, rolls, triggers
from bloodied.referee.rules.combat import hit_points
from bloodied.referee.rules.effects import auras, conditions, keywords, lasting
from bloodied.referee.rules.powers import summons, tree
from bloodied.referee.rules.questions import settled
from bloodied.referee.rules.registry import runs
from bloodied.referee.rules.rounds import reinforcements, turns
from bloodied.referee.rules.scenery import objects, traps
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Happening
from bloodied.referee.state.stacking import Tally


def set_up(fight: Fight) -> Resolution[None]:
    entered = list(zip(fight.order, fight.encounter.entrants, strict=True))
    for who, entrant in entered:
        yield from set_down(fight, who, entrant)
    reinforcements.hold_back(fight)
    if fight.things:
        objects.set_up(fight)
    indexing.index(fight)
    for who, entrant in entered:
        if who.out != "yet to arrive":
            take_conditions(fight, who, entrant)
    fight.surprise_round = any("surprised" in who.conditions for who in fight.order)
    auras.review(fight)

    for who, entrant in entered:
        who.initiative = yield from initiative(fight, who, entrant)
    if fight.things:
        yield from traps.start(fight)
    _put_in_order(fight)
    indexing.index(fight)
    for who in list(fight.order):
        if who.present:
            yield from triggers.around(fight, Happening("starts fight", who))
    yield from turns.begin_round(fight)
    yield from turns.next_turn(fight, 0)
    if fight.things:
        objects.look_around(fight)


def set_down(fight: Fight, who: Combatant, entrant: Entrant) -> Resolution[None]:
    """Give a creature its square, its owner and its traits."""
    who.space = fight.positions.space(entrant.at, who.full_width)
    if entrant.owner:
        who.owner = fight[entrant.owner]
        who.owner.companions.append(who)
        summons.wait_to_be_summoned(who)
    return _take_traits(fight, who)


def take_conditions(fight: Fight, who: Combatant, entrant: Entrant) -> None:
    for condition in entrant.conditions + (() if entrant.hidden is None else ("hidden",)):
        if condition == "dying":
            who.hp = min(who.hp, 0)
        elif condition not in who.afflictions:
            lasting.afflict(fight, who, condition)
    if who.hp <= 0:
        hit_points.drop(fight, who)


def _take_traits(fight: Fight, who: Combatant) -> Resolution[None]:
    """A trait's text that did not compile could apply at any time, so the GM is told at once."""
    traits = who.repertoire.traits
    for power in traits + [power for power in who.creature.powers if power.action and power.states]:
        act, states = tree.unprompted_act(fight, who, power, None), []
        for state in power.states:
            states.append((yield from conditions.typed(act, state)))
        if states:
            who.effects.append(Lasting(power.name, who, who, tuple(states), "never", power=power))
    for trait in traits:
        for node in walk(trait.effects):
            if isinstance(node, e.Manual):
                fight.events.append(passages.left(who, trait.name, node.label, node.text))
    keywords.tell_unknown_properties(fight, who, who.holding + who.carrying)
    for remark in who.creature.remarks:
        fight.events.append(LeftToGM(who.name, "Statistics", remark))
    if form := who.repertoire.first_form:
        who.effects.append(shape := Lasting(form, who, who, (Token(form),)))
        fight.effects.append(shape)
    for tag in sorted(who.creature.tags):
        if tag in NAMED:
            who.effects.append(Lasting(tag, who, who, (NAMED[tag],), "never"))
    if keywords.take_rules(fight, who) or who.effects:
        lasting.take_stock(fight, who)


def initiative(fight: Fight, who: Combatant, entrant: Entrant) -> Resolution[int]:
    """With several turns a round, that of the first. A given initiative is its first check."""
    several = [x for effect in who.effects for x in effect.states if isinstance(x, Turns)]
    counts = [count for state in several for count in state.counts]
    if not counts:
        given = entrant.initiative
        counts.append((yield from _check(fight, who)) if given is None else given)
        for _ in range(max([x.checks for x in several], default=1) - 1):
            count = yield from _check(fight, who)
            while count in counts:  # of two turns on one count, the second follows the first
                count -= 1
            counts.append(count)
    who.counts = sorted(counts, reverse=True) if several else []
    return max(counts)


def _check(fight: Fight, who: Combatant) -> Resolution[int]:
    tally = Tally()
    tally.add("", who.creature.initiative_bonus)
    if who.bearings or fight.radiating:
        bearing = partial(modifiers.applying, fight, who, "initiative")
        tally.include((yield from settled(fight, who, bearing)))
    return (yield from rolls.throw(fight, who, "initiative", tally)) + tally.total


def _put_in_order(fight: Fight) -> None:
    """Ties go to the higher bonus, then to a roll, and if that ties too, to the seed."""
    ranks = [(who.initiative, who.creature.initiative_bonus) for who in fight.order]
    dice, counts = fight.dice, Counter(ranks)
    places = {
        who: (*rank, dice.roll(who.name, 20), dice.random.random())
        if counts[rank] > 1
        else (*rank, 0, 0.0)
        for who, rank in zip(fight.order, ranks, strict=True)
    }
    fight.order.sort(key=places.__getitem__, reverse=True)


@runs(e.RaiseInitiative)
def _raise_initiative(fight: Fight, act: Act, node: e.RaiseInitiative) -> None:
    who = act.creature(node.who)
    if who is None or fight.round:
        return
    more = amounts.constant(fight, node.amount, act, who)
    who.initiative += more
    who.counts = [count + more for count in who.counts]
    fight.order.sort(key=lambda other: other.initiative, reverse=True)
    indexing.index(fight)
    fight.note(who, "counted", f"initiative {who.initiative}")
