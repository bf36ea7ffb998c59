"""The action economy: what pays for an action, and how often a power can be used."""

from typing import Final

from bloodied.model.english import counted
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.referee.events import EXTRA_SLOTS
from bloodied.referee.queries import bans
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.plan import plan_of

_EXTRA: Final = {kind: slot for slot, kind in EXTRA_SLOTS.items()}


def check_able(who: Combatant, action: str) -> None:
    """Refuse a creature that can take no action of that kind at all."""
    if who.out or not who.present:
        raise Refused("out of the fight", f"{who.name} is out of the fight ({who.out or 'dead'}).")
    if condition := who.barred_by(codes.NO_ACTION if action == "no action" else codes.ACTIONS):
        raise Refused(condition, f"{who.name} is {condition} and can take no actions.")


def can_take(fight: Fight, who: Combatant, power: Power) -> bool:
    """Whether a creature is fit to use a power, and has the action that it takes."""
    try:
        check_able(who, power.action or "no action")
        slot_for(fight, who, power.action or "no action", power.is_attack)
    except Refused:
        return False
    return True


def slot_for(fight: Fight, who: Combatant, action: str, attack: bool = False) -> str:
    """The slot or budget from which an action would be paid."""
    payer = who.payer
    if is_turn_action(action):
        bans.check(fight, who, codes.of_slot(action))
        return _turn_slot(fight, payer, action)
    if action == "no action":
        return action
    if action == "free":
        if who.can_act:  # one who cannot has been let through, as to be healed
            bans.check(fight, who, codes.ACTS[action])
        return _free_slot(fight, who, attack)
    if payer is fight.active:
        raise Refused(
            "own turn", f"{who.name} cannot take immediate or opportunity actions on its own turn."
        )
    if who.hp > 0:  # one who has dropped has been let through for its last power
        if condition := who.barred_by(codes.REACTIONS) or payer.barred_by(codes.REACTIONS):
            raise Refused(
                condition,
                f"{who.name} is {condition}, so takes no immediate or opportunity actions.",
            )
        bans.check(fight, who, codes.OPPORTUNITY if action == "opportunity" else codes.IMMEDIATE)
    if action == "opportunity" and fight.switches.opportunity_attack == "opportunity action":
        if (payer.name, "opportunity") in fight.taken:
            raise Refused(
                "opportunity action",
                f"{payer.name} has taken an opportunity action on {fight.active.name}'s turn.",
            )
        return "opportunity"
    if payer.immediate_spent_on:
        raise Refused(
            "immediate action",
            f"{payer.name} has used its immediate action this round ({payer.immediate_spent_on}). "
            "It returns at the start of its turn.",
        )
    return "immediate"


def second_slot(fight: Fight, who: Combatant, first: str, action: str) -> str:
    """The slot for a further action that a power takes, once the first is paid."""
    payer = who.payer
    kept = payer.unspent, payer.bought, payer.acted
    payer.bought = list(payer.bought)
    try:
        payer.spend(first)
        return _turn_slot(fight, payer, action)
    finally:
        payer.unspent, payer.bought, payer.acted = kept


def is_turn_action(action: str) -> bool:
    return codes.of_slot(action) != 0


def can_pay(fight: Fight, who: Combatant, action: str) -> bool:
    """Whether the active creature has a slot left for a standard, move or minor action."""
    if bans.barred(fight, who, codes.of_slot(action)):
        return False
    return bool(_cheapest(who, action, _usable(fight, who)))


def _cheapest(who: Combatant, action: str, unspent: int) -> str:
    """The slot of that action or, failing that, of a greater one; "" if there is none."""
    while action:
        if unspent & codes.of_slot(action):
            return action
        if who.bought and action in who.bought:
            return _EXTRA[action]
        action = "move" if action == "minor" else "standard" if action == "move" else ""
    return ""


def _turn_slot(fight: Fight, who: Combatant, action: str) -> str:
    if who is not fight.active:
        raise Refused(
            "turn", f"It is {fight.active.name}'s turn, and a {action} action needs {who.name}'s."
        )
    if slot := _cheapest(who, action, _usable(fight, who)):
        return slot
    if _cheapest(who, action, who.unspent):
        raise _limit(who)
    traded = "" if action == "standard" else ", and no greater one to trade down"
    raise Refused("slots", f"{who.name} has no {action} action left this turn{traded}.")


def _usable(fight: Fight, who: Combatant) -> int:
    """Its unspent slots, unless it has acted and is limited to that."""
    if who.acted and (who.done_after or who.barred & codes.SECOND_ACTION or fight.surprise_round):
        return 0
    return who.unspent


def _limit(who: Combatant) -> Refused:
    if who.done_after:
        return Refused("charge", f"After {who.done_after}, {who.name} has only free actions left.")
    if condition := who.barred_by(codes.SECOND_ACTION):
        return Refused(condition, f"{who.name} is {condition} and has taken its one action.")
    return Refused("surprise", f"{who.name} has taken its one action of the surprise round.")


def _free_slot(fight: Fight, who: Combatant, attack: bool) -> str:
    _check_free(fight, who, "free", fight.switches.free_actions_per_turn)
    if attack:
        _check_free(fight, who, "free attack", fight.switches.free_attacks_per_turn)
    return "free attack" if attack else "free"


def has_free_attack(fight: Fight, who: Combatant) -> bool:
    switches = fight.switches
    return _is_under(fight, who, "free", switches.free_actions_per_turn) and _is_under(
        fight, who, "free attack", switches.free_attacks_per_turn
    )


def _is_under(fight: Fight, who: Combatant, what: str, most: int | None) -> bool:
    return most is None or fight.taken.get((who.name, what), 0) < most


def _check_free(fight: Fight, who: Combatant, what: str, most: int | None) -> None:
    if most is not None and not _is_under(fight, who, what, most):
        things = "free-action attack" if what == "free attack" else "free action"
        raise Refused(
            "free action",
            f"{who.name} is at the limit of {counted(most, things)} a turn.",
        )


def slots_left(who: Combatant) -> dict[str, int]:
    left = {slot: count + who.bought.count(slot) for slot, count in who.slots.items()}
    return left | {"immediate": 0 if who.payer.immediate_spent_on else 1}


def keeper(fight: Fight, who: Combatant, power: Power) -> Combatant:
    """Whose uses of a power are counted: an object's are shared by all who use it."""
    for way, name in who.repertoire.borrowed:
        if way is power:
            return fight[name]
    return who


def _check_family(who: Combatant, power: Power) -> None:
    family = power.usage.shared
    used = [x for x in who.spent if any(y.usage.shared == family for y in who.repertoire.named(x))]
    if sum(who.spent[name] for name in used) >= who.creature.uses_of(power.usage):
        raise Refused("uses", f"{who.name} has used its {family} power ({', '.join(used)}).")


def check_uses(fight: Fight, who: Combatant, power: Power) -> None:
    usage = power.usage
    limited = usage.per in ("encounter", "day") or power.action_point
    if limited and (condition := bans.barred(fight, who, codes.LIMITED_POWERS)):
        raise Refused(condition, f"{who.name} is {condition} and has only at-will powers.")
    if power.action_point:
        _check_action_point(fight, who)
        if usage.per == "encounter":  # the ruleset's limit on action points stands in for this
            return
    if plan_of(power).is_stance and (who.name, "stance") in fight.taken:
        raise Refused("uses", f"{who.name} can assume only one stance a turn.")
    if plan_of(power).is_discipline:
        _check_discipline(fight, who, power)
    who = keeper(fight, who, power)
    last_used = who.last_used.get(usage.shared or power.name)
    if usage.once_per and last_used == who.period(usage.once_per, fight.turn):
        raise Refused("uses", f"{who.name} can use {power.name} only once a {usage.once_per}.")
    if usage.shared:
        _check_family(who, power)
    if is_used_up(fight, who, power):
        returns = {
            "turn": "next turn",
            "round": "at the start of its user's turn",
            "day": "after a long rest",
        }.get(usage.per, "after a short rest")
        if usage.recharge_on:
            returns = f"on a d6 of {usage.recharge_on} or more at the start of its user's turn"
        raise Refused("uses", f"{who.name} has used {power.name}. It returns {returns}.")


def is_used_up(fight: Fight, who: Combatant, power: Power) -> bool:
    usage = power.usage
    if usage.per == "at-will" and not (usage.recharge_on or usage.recharge_when):
        return False
    if usage.per == "turn":
        return fight.taken.get((who.name, "power " + power.name), 0) >= usage.uses
    if who.spent.get(power.name, 0) < who.creature.uses_of(usage):
        return False
    return not is_other_technique(fight, who, power)


def technique(power: Power) -> str:
    """The key in `Combatant.last_used` of a discipline's attack, or of its movement."""
    return f"{power.name} ({'movement' if power.action == 'move' else 'attack'} technique)"


def _techniques_used(fight: Fight, who: Combatant) -> list[str]:
    now = who.period("round", fight.turn)
    return [key for key, at in who.last_used.items() if at == now and key.endswith(" technique)")]


def is_other_technique(fight: Fight, who: Combatant, power: Power) -> bool:
    """One use of a discipline gives each of its two techniques, in the same round."""
    used = _techniques_used(fight, who) if who.last_used else []
    return technique(power) not in used and any(x.startswith(f"{power.name} (") for x in used)


def _check_discipline(fight: Fight, who: Combatant, power: Power) -> None:
    """A round has one discipline, and one more if an action point is spent in it."""
    names = {key.rpartition(" (")[0] for key in _techniques_used(fight, who)}
    if power.name not in names and len(names) > (fight.round in who.action_point_rounds):
        used = " and ".join(sorted(names))
        raise Refused("uses", f"{who.name} can use one discipline a round, and has used {used}.")


def _check_action_point(fight: Fight, who: Combatant) -> None:
    most = fight.switches.action_points_per_encounter
    bans.check(fight, who, codes.OF_MOMENT["spends action point"])
    if who.action_points < 1:
        reason = f"{who.name} has no action point."
    elif fight.surprise_round:
        reason = "An action point cannot be spent in a surprise round."
    elif who.creature.rank == "solo":
        if fight.round not in who.action_point_rounds:
            return
        reason = f"{who.name} has spent an action point this round."
    elif most is not None and len(who.action_point_rounds) >= most:
        reason = f"{who.name} has spent an action point in this encounter, and the limit is {most}."
    else:
        return
    raise Refused("action point", reason)
