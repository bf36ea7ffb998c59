"""A creature's sheet, with each power as a card that says whether it can be used."""

from contextlib import suppress
from typing import Any

from bloodied.grid.spaces import distance
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.model.words import DEFENSES
from bloodied.referee.answers import Resume, Sustain, Use
from bloodied.referee.preview import prospects
from bloodied.referee.queries import budget, modifiers, targeting
from bloodied.referee.rules.powers import sustaining
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.scope import Act
from bloodied.table.sight import Sight
from bloodied.table.views import gists

Json = dict[str, Any]


def printed(power: Power) -> Json:
    card = power.card
    return {
        "name": power.name,
        "action": power.action,
        "usage": usage(power),
        "keywords": list(card.keywords),
        "flavor": card.flavor,
        "lines": [[line.label, line.text] for line in card.lines if line.label != "Action"]
        + [["Special", f"It can be used as a {card.basic} basic attack."]] * bool(card.basic),
        "manual": list(power.manual_text),
    }


def usage(power: Power) -> str:
    if power.action is None:
        return "trait"
    if power.usage.recharge_on or power.usage.recharge_when:
        return "recharge"
    return {"encounter": "encounter", "day": "daily"}.get(power.usage.per, "at-will")


def sheet(sight: Sight, who: Combatant) -> Json:
    fight, creature, decision = sight.fight, who.creature, sight.game.decision
    can_act = isinstance(decision, Turn) and sight.plays(who)
    named: dict[str, list[Power]] = {}
    for way in who.repertoire.ways:
        named.setdefault(way.name, []).append(way)
    own = {power.name for power in creature.powers} | {x.name for x, _ in who.repertoire.granted}
    own |= {way.name for way, _ in who.repertoire.borrowed}
    foes = _foes(sight, who)
    return {
        "name": who.name,
        "about": f"Level {creature.level} {creature.role or creature.kind}",
        "paper": creature.paper,
        "defenses": {which: modifiers.standing_defense(fight, who, which) for which in DEFENSES},
        "speed": fight.switches.length(modifiers.speed(fight, who)),
        "surges": who.surges,
        "action_points": who.action_points,
        "failed_death_saves": who.failed_death_saves,
        "counters": dict(who.counters),
        "holding": [item.name for item in who.holding],
        "carrying": [item.name for item in who.carrying],
        "spent": list(who.spent),
        "remarks": list(creature.remarks),
        "traits": [printed(power) for power in creature.powers if power.action is None],
        "cards": [_card(sight, who, named[x], can_act, foes, x in own) for x in named],
        "sustains": sustains(sight, who) if can_act else [],
        "resumes": can_act and decision.allows(Resume(who.name)),
    }


def _card(
    sight: Sight, who: Combatant, ways: list[Power], can_act: bool, foes: list[Combatant], own: bool
) -> Json:
    fight, name = sight.fight, ways[0].name
    plain = [way for way in ways if not way.triggers]
    triggered = next((way for way in ways if way.triggers), None)
    # Out of turn, cards are for reading.
    in_time = who.payer is fight.active or not budget.is_turn_action(ways[0].action or "")
    can_act = can_act and bool(in_time or who.readied)
    why = prospects.objection(fight, who, plain or ways) if can_act else ""
    slot = ""
    if can_act and not why:
        with suppress(Refused):
            slot = budget.slot_for(fight, who, (plain or ways)[0].action or "no action")
    way = (plain or ways)[0]
    if slot and any(map(_attacks_by_name, plain)):
        if (reached := _first_in_reach(sight, who, plain)) is None:
            why, slot = "No enemy in reach.", ""
        foes = reached or foes
    is_weighed = foes and way.is_attack and (own or slot)  # the general actions are many
    prospect = _prospect(sight, who, way, foes[0]) if is_weighed else None
    options = [x.option for x in plain if len(plain) > 1 and x.option]
    return printed(ways[0]) | {
        "own": own,
        "usable": can_act and not why,
        "why": sight.words(why),
        "slot": slot,
        "effect": gists.effect(way, prospect["damage"] if prospect else ""),
        "prospect": prospect,
        "spent": all(
            budget.keeper(fight, who, way).spent.get(name, 0) >= who.creature.uses_of(ways[0].usage)
            for way in ways
        ),
        "objects": [*dict.fromkeys(x for way, x in who.repertoire.borrowed if way.name == name)],
        "options": list(dict.fromkeys(options)),
        "policy": triggered and sight.game.habits.policy(who, triggered),
    }


def _foes(sight: Sight, who: Combatant) -> list[Combatant]:
    """The enemies that are in sight and still fighting, the nearest first."""
    foes = [x for x in sight.creatures if x.side != who.commander.side and x.present and x.fighting]
    return sorted(foes, key=lambda foe: distance(who.space, foe.space))


def _prospect(sight: Sight, who: Combatant, way: Power, foe: Combatant) -> Json:
    act = Act(who, way, Use(who.name, way.name, option=way.option))
    if act.plan.armed:
        act.weapon = next(iter(targeting.weapons_for(who, way)), None)
    return gists.prospect(sight, act, foe)


def _attacks_by_name(way: Power) -> bool:
    return bool(way.is_attack and way.targets and way.targets.side == "any")


def _first_in_reach(sight: Sight, who: Combatant, ways: list[Power]) -> list[Combatant] | None:
    """The targets of a legal use on enemies alone. The rules allow an ally, but nobody means it."""
    fight, side = sight.fight, who.commander.side
    uses = (use for way in ways for use in prospects.likely_uses(fight, who, way))
    named = ([fight[name] for name in use.targets] for use in uses)
    return next((x for x in named if all(target.side != side for target in x)), None)


def sustains(sight: Sight, who: Combatant) -> list[Json]:
    """The effects that end with this turn unless they are sustained, and can be."""
    fight, found = sight.fight, {}
    for option in Turn(fight).plain_options(who):
        if isinstance(option, Sustain):
            effect, slot = sustaining.check_sustain(fight, option)
            action = effect.power.sustain.action if effect.power and effect.power.sustain else slot
            found[effect.name] = {"power": effect.name, "action": action, "slot": slot}
    return list(found.values())
