"""The order of play: rounds, the start and end of a turn, and delaying."""

from functools import partial
from typing import Final

from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.model.states import Ongoing, Regeneration
from bloodied.referee.decisions import Resolution
from bloodied.referee.events import RechargeRolled, RoundBegan, TurnBegan
from bloodied.referee.queries import amounts, bans, criteria, modifiers
from bloodied.referee.queries.resistance import Harm
from bloodied.referee.rules import indexing, rolls, triggers
from bloodied.referee.rules.combat import hit_points
from bloodied.referee.rules.effects import aftereffects, auras, conditions, lasting, saving_throws
from bloodied.referee.rules.powers import costs, sustaining
from bloodied.referee.rules.questions import settled
from bloodied.referee.rules.registry import runs
from bloodied.referee.rules.rounds import reinforcements
from bloodied.referee.rules.rounds.readying import move_before
from bloodied.referee.rules.scenery import objects, traps
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Happening, Scope

_BY_ROUNDS: Final = ("end of this round", "end of next round")


def has_turn(who: Combatant) -> bool:
    """Companions, ridden mounts and vehicles have none."""
    return who.payer is who and not who.is_vehicle


def can_play(who: Combatant) -> bool:
    """Whether its turn waits for an answer. That of the dead passes at once."""
    return who.present and not who.out and has_turn(who)


def _retinue(fight: Fight, who: Combatant) -> tuple[Combatant, ...]:
    """A creature and all that start and end their turns with it."""
    if not (who.mount or who.companions):
        return (who,)
    return (who, *[x for x in fight.order if (x.riders or x.owner) and x.payer is who])


def begin_round(fight: Fight) -> Resolution[None]:
    if fight.round:
        over = [x for x in fight.effects if x.ends in _BY_ROUNDS and x.due <= fight.round]
        yield from aftereffects.time_out(fight, over)
        if fight.surprise_round:
            fight.surprise_round = False
            for who in fight.order:
                lasting.cure(fight, who, "surprised")
    fight.round += 1
    for who in [x for x in fight.order if x.counts]:
        _reseat(fight, who, who.counts[0], 0)
    fight.events.append(RoundBegan(fight.round, fight.surprise_round))
    if fight.awaited:
        yield from reinforcements.bring_in(fight)
    for thing in fight.things:
        if thing.in_force:
            thing.turns_begun = fight.round
            yield from _recharge(fight, thing)
            objects.remind(fight, thing)


def end_turn(fight: Fight) -> Resolution[None]:
    yield from _close(fight, fight.active)
    yield from next_turn(fight, place_after(fight, fight.active))


def place_after(fight: Fight, who: Combatant) -> int:
    """Where play goes on after a turn. One with another turn to come moves down to that count."""
    place = fight.place_of(who)
    for count in who.counts:
        if count < who.initiative:
            _reseat(fight, who, count, place)
            return place
    return place + 1


def _reseat(fight: Fight, who: Combatant, count: int, place: int) -> None:
    """At that place in the order or later, and after those who have the same count."""
    fight.order.remove(who)
    while place < len(fight.order) and fight.order[place].initiative >= count:
        place += 1
    fight.order.insert(place, who)
    who.initiative = count
    indexing.index(fight)


def _extra_counts(fight: Fight, before: Combatant | None) -> Resolution[None]:
    """The traits that act at a count before a creature's; with none, all that are left."""
    due = []
    for listener in fight.before.get("has count", []):
        who, more = listener.owner, listener.trigger.details[0]
        count = who.initiative + int(more)
        if before is None or count > before.initiative:
            due.append((count, who, more))
    for _, who, more in sorted(due, key=lambda x: -x[0]):
        key = f"count +{more}"
        if can_play(who) and who.last_used.get(key) != fight.round:
            who.last_used[key] = fight.round
            _take_the_floor(fight, who)
            who.unspent = 0
            yield from triggers.interrupts(fight, Happening("has count", who, None, (more,)))


def next_turn(fight: Fight, place: int) -> Resolution[None]:
    """Begin the turn at that place in the order, or the first after it that someone can play."""
    while can_play(fight.active) or _anyone_to_play(fight):
        if fight.things:
            yield from traps.take_turns(fight, fight.order[place] if fight.order[place:] else None)
        if fight.heeded & codes.HAS_COUNT:
            yield from _extra_counts(fight, fight.order[place] if fight.order[place:] else None)
        if place >= len(fight.order):
            yield from begin_round(fight)
            place = 0
            if fight.things or fight.heeded & codes.HAS_COUNT:
                continue
        who = fight.order[place]
        if who.payer is who:
            yield from _open(fight, who)
            if can_play(who):
                return
            yield from _close(fight, who)
        place = place_after(fight, who)


def _anyone_to_play(fight: Fight) -> bool:
    to_come = any(who.arrives > fight.round for who in fight.awaited)
    return to_come or any(can_play(who) for who in fight.order)


def _take_the_floor(fight: Fight, who: Combatant) -> None:
    fight.active.unspent = 0
    fight.active.bought.clear()
    fight.active = who
    fight.turn += 1
    fight.taken.clear()
    fight.forget()
    who.unspent = codes.STANDARD | codes.MOVE | codes.MINOR
    who.acted, who.done_after = False, ""


def _open(fight: Fight, who: Combatant) -> Resolution[None]:
    _take_the_floor(fight, who)
    if can_play(who):
        fight.events.append(TurnBegan(who.name))
    if who.delaying:
        who.delaying = False
        fight.note(who, "delay lost")
    again, who.put_back = who.put_back, False
    if not again:
        who.turn_before, who.latest_turn = who.latest_turn, fight.turn
    for member in _retinue(fight, who):
        member.turns_begun += 1
        member.immediate_spent_on = ""
        if member.readied:
            member.readied = None
            indexing.index(fight)
        if any(_due(member, "start of next turn", effect) for effect in fight.effects):
            yield from _lapse_at_start(fight, member)
        if fight.conditional and member.present:
            yield from auras.ask_about(fight, member)
        if member.present and not again:
            yield from _upkeep(fight, member)


def _lapse_at_start(fight: Fight, who: Combatant) -> Resolution[None]:
    due = partial(_due, who, "start of next turn")
    yield from sustaining.offer_before_lapsing(fight, who, due)
    yield from aftereffects.time_out(fight, [effect for effect in fight.effects if due(effect)])


def _due(who: Combatant, ends: str, effect: Lasting) -> bool:
    return effect.clock is who and effect.ends == ends and effect.due <= who.turns_begun


def _upkeep(fight: Fight, who: Combatant) -> Resolution[None]:
    if fight.heeded & codes.STARTS_TURN:
        yield from triggers.interrupts(fight, Happening("starts turn", who))
    if who.effects:
        if who.regenerates and 0 < who.hp < who.creature.hp:
            amount = yield from settled(fight, who, partial(_regeneration, fight, who))
            yield from hit_points.heal(fight, who, amount, "regeneration")
        for effect in list(who.effects):
            for state in effect.states:
                if isinstance(state, Ongoing) and who.present:
                    amount = amounts.standing(state.amount, effect, who)
                    harm = Harm(amount, state.types)
                    harm.by, harm.power = effect.source.name, effect.name
                    yield from hit_points.hurt(fight, who, harm, "ongoing damage")
    if fight.heeded & codes.STARTS_TURN:
        yield from triggers.reactions(fight, Happening("starts turn", who))
    if who.spent and who.present and who.repertoire.returning:
        yield from _recharge(fight, who)


def _recharge(fight: Fight, who: Combatant) -> Resolution[None]:
    for name in list(who.spent):
        for power in who.repertoire.named(name)[:1]:
            if power.usage.per == "round":
                del who.spent[name]
            elif power.usage.recharge_on and not who.barred & codes.RECHARGES:
                face = yield from rolls.die(fight, who, 6, f"recharge of {name}")
                back = face >= power.usage.recharge_on
                fight.events.append(RechargeRolled(who.name, name, face, back))
                if back:
                    costs.give_back(who, name)


def _regeneration(fight: Fight, who: Combatant) -> int:
    """Of several, only the highest counts."""
    most = 0
    for effect in who.effects:
        for state in effect.states:
            if not isinstance(state, Regeneration):
                continue
            scope = Scope(effect.source, who, None, effect)
            scope.candidate = who
            if state.when is None or criteria.holds(fight, state.when, scope):
                most = max(most, amounts.constant(fight, state.amount, scope, who))
    return most + modifiers.change_to(fight, who, "regeneration", most)


def _close(fight: Fight, who: Combatant) -> Resolution[None]:
    for member in _retinue(fight, who):
        if member.present and fight.heeded & codes.ENDS_TURN:
            yield from triggers.around(fight, Happening("ends turn", member))
        if any(_ends_now(member, effect) for effect in fight.effects):
            over = [effect for effect in fight.effects if _ends_now(member, effect)]
            yield from aftereffects.time_out(fight, over)
        for effect in [x for x in member.effects if x.savable]:
            if effect.unsavable_turn != fight.turn and effect in fight.effects:
                yield from saving_throws.save_against(fight, effect)
        if member.status == "dying" and not member.stable:
            yield from hit_points.death_save(fight, member)


def _ends_now(who: Combatant, effect: Lasting) -> bool:
    return effect.ends == "end of this turn" or _due(who, "end of next turn", effect)


def _check_delay(fight: Fight, act: Act, node: e.Deed) -> None:
    who = act.user
    if who is not fight.active or who.acted or who.bought:
        raise Refused("delay", f"{who.name} can delay only on its own turn, before it has acted.")
    bans.check(fight, who, codes.WAITS)
    if condition := who.barred_by(codes.ACTIONS) or who.barred_by(codes.SECOND_ACTION):
        raise Refused("delay", f"{who.name} is {condition} and cannot delay.")


@runs("delay", _check_delay)
def _delay(fight: Fight, act: Act, node: e.Deed) -> Resolution[None]:
    """What helps its side and is due to end with the turn ends now; the rest waits."""
    who = act.user

    def helps(effect: Lasting) -> bool:
        if effect.bearer is None or (effect.source is who and effect.sustainable):
            return effect.source.side == who.side
        return conditions.is_harmful(effect) != (effect.bearer.side == who.side)

    if who is fight.active:
        who.delaying = True
        fight.note(who, "delayed")
        over = [effect for effect in fight.effects if _ends_now(who, effect) and helps(effect)]
        yield from aftereffects.time_out(fight, over)


def check_resume(fight: Fight, who: Combatant) -> None:
    active = fight.active
    if not who.delaying or not can_play(who):
        raise Refused("delay", f"{who.name} is not delaying.")
    if active.acted or active.bought:
        raise Refused(
            "delay", f"{active.name} has acted, so {who.name} must wait for its turn to end."
        )


def resume(fight: Fight, who: Combatant) -> None:
    """Take a delayed turn before the current creature's. Neither turn starts a second time."""
    current = fight.active
    current.put_back = True
    for member in _retinue(fight, current):
        member.turns_begun -= 1
    who.delaying = False
    move_before(fight, who, current)
    _take_the_floor(fight, who)
    fight.note(who, "resumed")


@runs("end actions")
def _end_actions(fight: Fight, act: Act, node: e.Deed) -> None:
    if act.user.payer is fight.active:
        fight.active.done_after = act.power.name


@runs("surrender")
def _surrender(fight: Fight, act: Act, node: e.Deed) -> None:
    who = act.user
    who.out, who.readied, who.delaying = "surrendered", None, False
    fight.note(who, "surrendered")
    lasting.let_go(fight, who, "grabbed")
    lasting.let_go(fight, who, "marked")
