"""Hit points: taking damage, healing, dropping and dying."""

from __future__ import annotations

from functools import partial
from typing import Final

from bloodied.model import effects as e
from bloodied.model.encounter import IN_PARTS
from bloodied.model.english import counted
from bloodied.model.errors import Refused
from bloodied.model.states import RISING, UNTYPED
from bloodied.referee.decisions import Resolution
from bloodied.referee.events import Damaged, Healed, LeftToGM
from bloodied.referee.queries import bans, listeners, modifiers
from bloodied.referee.queries.resistance import Harm, reckon
from bloodied.referee.rules import rolls, triggers
from bloodied.referee.rules.combat import history
from bloodied.referee.rules.effects import auras, lasting
from bloodied.referee.rules.movement import mounts
from bloodied.referee.rules.questions import settled
from bloodied.referee.rules.registry import runs, runs_on_one
from bloodied.referee.rules.scenery import objects
from bloodied.referee.state import codes, listener
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Blow, Happening, altering

DEATH_SAVES: Final = 3
RALLYING_SAVE: Final = 20


def _awaiting(
    fight: Fight,
    table: dict[str, list[listener.Listener]],
    who: Combatant,
    amount: int,
    types: tuple[str, ...],
    act: Act | None,
) -> listener.Found:
    """Those who await the moments that so much damage would bring about."""
    if not fight.heeded & codes.WOUNDS:
        return []
    left = who.hp - max(amount - who.temp_hp, 0)
    moments: tuple[str, ...] = ("damages",) if amount else ()
    if left <= who.bloodied_at < who.hp:
        moments += ("bloodies",)
    if left <= 0 < who.hp:
        moments += ("drops",)
    found = []
    for moment in moments:
        if moment in table:
            details = (*types, "first") if moment == "bloodies" and not who.ever_bloodied else types
            source, blow = (act.user, act.own_blow()) if act else (None, None)
            found += listeners.awaiting(fight, table, Happening(moment, source, who, details, blow))
    return found


def hurt(
    fight: Fight, who: Combatant, harm: Harm, cause: str, act: Act | None = None
) -> Resolution[None]:
    blow, types = act.own_blow() if act else None, harm.types
    amount, changes = reckon(fight, who, harm, blow)
    if fight.doubts:
        amount, changes = yield from settled(fight, who, partial(reckon, fight, who, harm, blow))
    kinds = types
    if cause == "ongoing damage":
        kinds += ("ongoing", *[f"ongoing {kind}" for kind in types or (UNTYPED,)])
    found = _awaiting(fight, fight.before, who, amount, kinds, act)
    if found:
        happenings = list(dict.fromkeys(happening for _, happening in found))
        yield from triggers.window(fight, found, early=True)
        harm.altered += tuple([x for happening in happenings for x in happening.altered])
        if stand_in := next((h.stand_in for h in happenings if h.stand_in), None):
            fight.note(stand_in, "redirected", who.name)
            who = stand_in
        harmless = 0 in altering(harm.altered, "damage taken").values("", "at most")
        if harmless or not who.present or any(happening.averted for happening in happenings):
            return
        amount, changes = reckon(fight, who, harm, blow)
    found = _awaiting(fight, fight.after, who, amount, kinds, act)
    event = Damaged(who.name, amount, types, cause, changes, who.hp, harm.by, harm.power)
    _wound(fight, who, event, act)
    if who.summoned and not who.present and who.owner:
        yield from _pay_for_summons(fight, who.owner, who.name)
    if act is not None:
        act.reactions += found
    elif found:
        yield from triggers.window(fight, found)
    if who.hp <= 0:
        yield from _mourn(fight, who, act)


def _mourn(fight: Fight, who: Combatant, act: Act | None = None) -> Resolution[None]:
    if who.status == "dead" and who.creature.kind == "hero":
        yield from triggers.reactions(fight, Happening("dies", act.user if act else None, who), act)


def _wound(fight: Fight, who: Combatant, event: Damaged, act: Act | None) -> None:
    """Take damage that nothing can change any more, from temporary hit points first."""
    amount, was_bloodied = event.amount, who.bloodied
    if absorbed := min(who.temp_hp, amount):
        who.temp_hp -= absorbed
        event.amount -= absorbed
        event.changes.append(("temporary hit points", -absorbed))
    _tally(fight, who, event)
    who.hp -= event.amount
    if who.creature.kind != "hero":
        who.hp = max(who.hp, 0)
    who.stable &= not amount
    who.ever_bloodied |= who.bloodied
    event.hp = who.hp
    fight.events.append(event)
    if act is not None:
        act.user.dealt = amount
        if who.bloodied and not was_bloodied:
            act.bloodied += (who,)
    if amount:
        history.record(fight, act, who, "damages")
    if who.hp <= 0 and amount:
        drop(fight, who, spare=bool(act and act.root.knock_out))
    elif who.bloodied and not was_bloodied:
        fight.note(who, "bloodied")
    if fight.conditional:
        auras.review(fight)


def _tally(fight: Fight, who: Combatant, event: Damaged) -> None:
    """What goes beyond its last hit point is not counted."""
    lost = min(event.amount, max(who.hp, 0))
    fight.damage_taken[who.name] = fight.damage_taken.get(who.name, 0) + lost
    if event.by and fight[event.by].side != who.side:
        fight.damage_dealt[event.by] = fight.damage_dealt.get(event.by, 0) + lost


def _pay_for_summons(fight: Fight, owner: Combatant, name: str) -> Resolution[None]:
    """Its fall costs a hero a healing surge or, with none left, that much damage."""
    if owner.creature.kind != "hero" or not owner.present:
        return
    if owner.surges:
        owner.surges -= 1
        fight.note(owner, "lost surge", str(owner.surges))
    else:
        yield from hurt(fight, owner, Harm(owner.surge_value), f"the loss of {name}")


@runs_on_one(e.Slay)
def _slay(fight: Fight, act: Act, node: e.Slay, who: Combatant) -> Resolution[None]:
    happening = Happening("drops", act.user, who, (), act.own_blow())
    if who.hp > 0:
        yield from triggers.interrupts(fight, happening)
        if happening.averted or happening.altered or not who.present:
            return
        yield from triggers.reactions(fight, happening, act)
    who.hp, who.temp_hp = min(who.hp, 0), 0
    if node.outright:
        die(fight, who)
    else:
        drop(fight, who, spare=act.root.knock_out)
    yield from _mourn(fight, who, act)


def drop(fight: Fight, who: Combatant, spare: bool = False) -> None:
    """A creature is at 0 hit points or less."""
    hero = who.creature.kind == "hero"
    if who.name not in fight.fallen:
        fight.fallen.append(who.name)
    if who.thing is not None and IN_PARTS in who.creature.tags:
        who.hp = who.creature.hp
        fight.events.append(LeftToGM(who.name, "Countermeasures", "One part of it is destroyed."))
    elif who.thing is not None:
        disable(fight, who, "destroyed")
    elif spare and who.status == "up" and not who.summoned:
        who.hp, who.out = 0, "knocked out"
        fight.note(who, "knocked out")
        lasting.afflict(fight, who, "unconscious")
    elif who.effects and who.sources_of(RISING.name):
        return
    elif not hero or who.summoned or who.hp <= -(who.creature.hp // 2):
        die(fight, who)
    elif who.status == "up":
        who.status, who.out = "dying", ""
        fight.note(who, "dying")
        lasting.afflict(fight, who, "dying")


def die(fight: Fight, who: Combatant) -> None:
    who.status, who.out, who.hp = "dead", "", min(who.hp, 0)
    fight.note(who, "dead")
    remove(fight, who)


def disable(fight: Fight, thing: Combatant, how: str = "disabled") -> None:
    thing.out = "removed"
    fight.note(thing, "disabled", how)
    objects.remove(fight, thing)
    remove(fight, thing)


def remove(fight: Fight, who: Combatant) -> None:
    """Take a creature out of the fight. It keeps its square and its place in the order."""
    who.present = False
    who.delaying, who.readied = False, None
    mounts.part(fight, who)
    lasting.forget(fight, who)


def heal(
    fight: Fight, who: Combatant, amount: int, how: str = "hit points", act: Act | None = None
) -> Resolution[None]:
    if not who.present or amount <= 0:
        return
    happening = Happening("heals", act.user if act else None, who, (how,))
    if act is not None and "heals" in fight.after:  # a card may ask which power it is
        happening.blow = Blow(act.user, act.targets, act.power, "", act.manner, act.weapon)
    if not bans.barred(fight, who, codes.HEALS, happening.actor):
        yield from triggers.interrupts(fight, happening)
        if happening.averted or not who.present:
            return
    if bans.barred(fight, who, codes.HEALS, happening.actor):
        fight.note(who, "immune", "healing")
        return
    if act and "healing" in act.power.keywords:
        amount += modifiers.change_to(fight, act.user, "healing given", amount)
    amount += modifiers.change_to(fight, who, "healing", amount)
    if amount <= 0:
        return
    before = max(who.hp, 0)
    who.hp = min(before + amount, who.creature.hp)
    fight.events.append(Healed(who.name, who.hp - before, how, who.hp))
    wake(fight, who)
    if fight.conditional:
        auras.review(fight)
    if who.hp > before:
        yield from triggers.reactions(fight, happening, act)


def wake(fight: Fight, who: Combatant) -> None:
    """A creature is above 0 hit points. It stays prone."""
    if who.status == "dying" or who.out == "knocked out":
        lasting.cure(fight, who, "dying" if who.status == "dying" else "unconscious")
        who.status, who.out, who.stable = "up", "", False


def _purse(who: Combatant) -> Combatant:
    """Whose surges a creature spends: a companion with none uses its owner's."""
    return who if who.surges else who.owner or who


def spend_surge(
    fight: Fight, who: Combatant, extra: int = 0, act: Act | None = None
) -> Resolution[None]:
    if condition := bans.barred(fight, who, codes.SPENDS_SURGE):
        fight.note(who, "cannot", f"{who.name} is {condition}.")
    elif (purse := _purse(who)).surges:
        purse.surges -= 1
        spent = Happening("spends surge", who)
        yield from triggers.interrupts(fight, spent)
        yield from heal(fight, who, who.surge_value + extra, "surge", act)
        yield from triggers.reactions(fight, spent, act)
    elif who.status == "dying":
        yield from heal(fight, who, 1, act=act)
    else:
        fight.note(who, "no surge")


def death_save(fight: Fight, who: Combatant) -> Resolution[None]:
    total = yield from rolls.save(fight, who, "death", 0, "death save", ("death", "dying"))
    if who.status != "dying":
        return
    if total >= RALLYING_SAVE and who.surges:
        yield from spend_surge(fight, who)
    elif total < rolls.SAVE_DC:
        who.failed_death_saves += 1
        fight.note(who, "failed death save", f"{who.failed_death_saves} of {DEATH_SAVES}")
        if who.failed_death_saves >= DEATH_SAVES:
            die(fight, who)
            yield from _mourn(fight, who)


def _check_heal(fight: Fight, act: Act, node: e.Heal) -> None:
    user = act.user
    spends = node.how == "surge" and node.who == "user"
    if spends:
        bans.check(fight, user, codes.SPENDS_SURGE)
    if spends and not _purse(user).surges and user.status == "up":
        raise Refused("healing", f"{user.name} has no healing surge left.")


@runs_on_one(e.Heal, _check_heal)
def _heal(fight: Fight, act: Act, node: e.Heal, who: Combatant) -> Resolution[None]:
    amount = yield from rolls.total_of(fight, act, node.amount, who, "healing")
    cause = act.cause
    falling = cause is not None and cause.moment == "drops" and cause.subject is who and who.hp > 0
    # A reaction heals from 0, though it is offered early for a creature that would be dead by then.
    rallies = falling and who.creature.kind != "hero" and not act.power.interrupts
    if cause and rallies and node.how not in ("set", "temporary") and not cause.averted:
        cause.cancelled, who.hp, who.temp_hp, who.ever_bloodied = True, 0, 0, True
    if node.how == "surge":
        yield from spend_surge(fight, who, amount, act)
    elif node.how == "set":
        _set_hit_points(fight, act, who, amount)
    elif node.how == "temporary":
        amount += modifiers.change_to(fight, who, "temporary hit points", amount)
        who.temp_hp = max(who.temp_hp, amount)
        fight.events.append(Healed(who.name, who.temp_hp, "temporary", who.hp))
    else:
        yield from heal(fight, who, amount, act=act)
    if rallies and who.hp <= 0 and who.present:
        drop(fight, who)


def _set_hit_points(fight: Fight, act: Act, who: Combatant, hp: int) -> None:
    if act.cause and act.cause.moment == "drops" and act.cause.subject is who:
        act.cause.cancelled = True
    who.hp = min(hp, who.creature.hp)
    who.ever_bloodied |= who.bloodied
    fight.note(who, "counted", counted(who.hp, "hit point"))
    if who.hp > 0:
        wake(fight, who)
    else:
        drop(fight, who)


@runs(e.LoseSurges)
def _lose_surges(fight: Fight, act: Act, node: e.LoseSurges) -> None:
    who = act.creature(node.who)
    if who is not None and who.surges:
        who.surges = max(who.surges - node.count, 0)
        fight.note(who, "lost surge", str(who.surges))


@runs("stabilize")
def _stabilize(fight: Fight, act: Act, node: e.Deed) -> None:
    if act.target is not None and act.target.status == "dying":
        act.target.stable = True
        fight.note(act.target, "stable")
