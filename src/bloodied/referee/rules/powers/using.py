"""Carrying out a power: paying for it, provoking, and running its effects."""

from functools import partial

from bloodied.model.creature import UNKNOWN_RANGE
from bloodied.model.power import Power
from bloodied.model.words import standard_words
from bloodied.referee.decisions import Resolution
from bloodied.referee.events import BY_LEAVE, Used
from bloodied.referee.queries import bans, budget, listeners, targeting
from bloodied.referee.rules import passages, triggers
from bloodied.referee.rules.effects import durations, lasting
from bloodied.referee.rules.powers import costs, tree
from bloodied.referee.rules.questions import ask_who_is_provoked
from bloodied.referee.rules.rounds import readying
from bloodied.referee.rules.scenery import zones
from bloodied.referee.state import codes
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Blow, Happening


def carry_out(fight: Fight, act: Act) -> Resolution[None]:
    """Pay for a checked act and resolve it, with all that it sets off."""
    user, power, plan = act.user, act.power, act.plan
    _pay(fight, act)
    if fight.endings & codes.BY_REUSE:
        _replace_earlier(fight, act)
    if act.lasting is not None:  # in an action that an effect gives, "you" is whoever made that
        act.user = act.lasting.source
    if act.readied:
        readying.spring_readied(fight, act)
    if plan.announced or fight.heeded & codes.USES:
        yield from _announce(fight, act)
    if plan.flies and not act.lost:
        yield from let_fly(fight, act)
    if act.grant and act.grant.heals_only:
        yield from tree.run(fight, act, plan.healing)
    else:
        yield from tree.run(fight, act, plan.effects)
        if plan.after_ruling:
            yield from passages.ask_gm(fight, act)
            yield from tree.run(fight, act, plan.after_ruling)
    if plan.limited and power.usage.reliable and not act.hits:
        costs.give_back(budget.keeper(fight, user, power), power.name)
    if plan.sustained and not (plan.lasts or act.lost):
        durations.keep_open(fight, act)
    if user.effects and plan.is_attack and not act.lost:
        lasting.give_away(fight, act)
    if act.reactions or act.passages or fight.endings & codes.BY_USE:
        yield from tree.finish(fight, act)


def _pay(fight: Fight, act: Act) -> None:
    user, power, plan = act.user, act.power, act.plan
    costs.pay(fight, user, act.slot, plan.name)
    if act.second_slot:
        costs.pay(fight, user, act.second_slot, power.name)
    if plan.limited:
        costs.spend_use(fight, user, power)
    fight.casts += 1
    act.cast = fight.casts
    if act.action and act.cause is None:
        user.dealt = 0
    draw_targets(fight, act)
    names = [target.name for target in act.targets] if plan.targets else []
    paid = BY_LEAVE if act.use.overruled else act.slot
    used = Used(user.name, plan.name, plan.option, act.action, paid, names, act.second_slot)
    fight.events.append(used)
    if act.lifts:
        lasting.end(fight, act.lifts)


def _announce(fight: Fight, act: Act) -> Resolution[None]:
    """What the mere use of a power sets off."""
    user, power = act.user, act.power
    is_unread = power.manual_trigger in power.manual_text
    if is_unread and act.grant is None and not (act.readied or user.thing):
        passages.leave_to_gm(act, power.manual_trigger, "Trigger")
    if power.action_point:
        yield from triggers.reactions(fight, Happening("spends action point", user), act)
    blow = act.own_blow() or Blow(user, act.targets, power, "", act.manner, act.weapon)
    used = Happening("uses", user, act.target, (standard_words(power.name),), blow)
    if (yield from triggers.interrupts(fight, used)) and (used.averted or not able(act)):
        lose(fight, act)
    else:
        yield from triggers.reactions(fight, used, act)


def draw_targets(fight: Fight, act: Act) -> None:
    creatures = act.plan.targets
    if creatures and creatures.pick == "random" and creatures.count and act.targets:
        act.targets = targeting.drawn(fight, act.targets, creatures.count)
        act.target = act.targets[0]


def _replace_earlier(fight: Fight, act: Act) -> None:
    """End what lasts until this power is used again, and the stance that it takes the place of."""
    user, power = act.user, act.power
    if act.lasting is None:
        lasting.leave(fight, user, power.name)
    if "stance" in power.keywords:
        lasting.leave(fight, user, "stance")


def let_fly(fight: Fight, act: Act) -> Resolution[None]:
    """What comes between aiming a power and its effects: laying a wall, and provoking."""
    user = act.user
    if act.plan.shape == "wall" and act.area:
        yield from zones.lay_wall(fight, act)
    if act.plan.shape and act.plan.targets and not act.targets:
        at = act.use.at if act.plan.shape != "wall" else None
        fight.note_at(user, "caught nobody", at, act.plan.shape or "")
    if act.weapon and act.weapon.range == UNKNOWN_RANGE and act.power.range.origin != "melee":
        yield from _ask_for_range(fight, act, act.weapon.name)
    if act.plan.provokes and not user.thing:
        yield from provoke(fight, act, act.power)


def provoke(fight: Fight, act: Act, power: Power) -> Resolution[None]:
    """The opening that is left by using a ranged or area power, or by readying one."""
    user = act.user
    blow = Blow(user, act.targets, power, "", act.manner, act.weapon)
    if bans.barred(fight, user, codes.PROVOKES_SHOOTING, None, blow):
        return
    shot = Happening("shoots", user, None, (), blow)
    if enemies := fight.positions.unplaced(user):
        yield from ask_who_is_provoked(fight, act, user, enemies)
    if found := listeners.awaiting(fight, fight.before, shot):
        shot.possible = partial(able, act)
        yield from triggers.interrupt(fight, shot, found)
    if found and (not able(act) or shot.cancelled):
        lose(fight, act)
    elif "shoots" in fight.after:
        act.reactions += listeners.awaiting(fight, fight.after, shot)


def _ask_for_range(fight: Fight, act: Act, weapon: str) -> Resolution[None]:
    if act.power.range.weapon:
        doubt = (
            f"The range of {weapon} is not known. Is the target in range, or at long range (-2)?"
        )
        yield from passages.put_to_gm(fight, act.user, act.power.name, doubt, "Range")


def able(act: Act) -> bool:
    """Whether a power under way can go on. Being dazed in the middle of it does not stop it."""
    user = act.user
    fit = not user.barred & codes.NO_ACTION if act.action == "no action" else user.can_act
    return act.unstoppable or act.use.overruled or (user.present and fit)


def lose(fight: Fight, act: Act) -> None:
    """An interrupt has made the power impossible. Its action and its use stay spent."""
    act.lost = True
    fight.note(act.user, "lost action", act.power.name)
