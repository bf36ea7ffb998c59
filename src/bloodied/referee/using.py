"""Carrying out a power, and the effects that use, grant or restore other powers."""

from itertools import islice

from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.model.words import did_you_mean
from bloodied.referee import budget, lasting, listeners, offers, tree, triggers, turns
from bloodied.referee.answers import Use
from bloodied.referee.combatant import Combatant
from bloodied.referee.decisions import Resolution
from bloodied.referee.events import Used
from bloodied.referee.fight import Fight
from bloodied.referee.mapless import ask_who_is_provoked
from bloodied.referee.registry import runs
from bloodied.referee.scope import Act, Blow, Happening


def carry_out(fight: Fight, act: Act) -> Resolution[None]:
    """Pay for a checked act and resolve it, with all that it sets off."""
    user, power = act.user, act.power
    budget.pay(fight, user, act.slot, power.name)
    budget.spend_use(fight, user, power)
    fight.casts += 1
    act.cast = fight.casts
    names = [target.name for target in act.targets] if power.targets else []
    paid = "the GM's leave" if act.use.overruled else act.slot
    fight.events.append(Used(user.name, power.name, power.option, act.action, paid, names))
    if fight.effects:
        lasting.expire(fight, lambda x: x.ends == "reuse" and x.source is user and x.power is power)
    if act.readied:
        turns.spring_readied(fight, act)
    elif power.manual_trigger and act.grant is None:
        yield from tree.put_to_gm(fight, user, power.name, power.manual_trigger)
    if power.action_point:
        yield from triggers.reactions(fight, Happening("spends action point", user), act)
    if _provokes(power) and not offers.aims_late(power):
        yield from _provoke(fight, act)
    yield from tree.run(fight, act, power.effects)
    if power.usage.reliable and not act.hits:
        budget.give_back(user, power.name)
    if power.is_attack and user.effects and not act.lost:
        lasting.give_away(fight, act)
    if act.reactions:
        yield from tree.finish(fight, act)


def _provokes(power: Power) -> bool:
    return power.range.origin in ("ranged", "area") and not power.range.safe


def _provoke(fight: Fight, act: Act) -> Resolution[None]:
    user = act.user
    blow = Blow(user, act.targets, act.power, "", act.manner)
    shot = Happening("shoots", user, None, (), blow)
    shot.possible = lambda: able(act)
    if fight.layout is None:
        yield from ask_who_is_provoked(fight, act, user)
    if (yield from triggers.interrupts(fight, shot)) and (
        not able(act) or shot.change == "cancelled"
    ):
        lose(fight, act)
    else:
        act.reactions += listeners.awaiting(fight, fight.after, shot)


def able(act: Act) -> bool:
    """Whether a power under way can go on. Being dazed in the middle of it does not stop it."""
    user = act.user
    ban: str | None = user.bans.get("anything" if act.action == "no action" else "actions")
    return act.unstoppable or act.use.overruled or (user.present and not ban)


def lose(fight: Fight, act: Act) -> None:
    """An interrupt has made the power impossible. Its action and its use stay spent."""
    act.lost = True
    fight.note(act.user, "lost action", act.power.name)


def candidates(who: Combatant, node: e.UsePower, subject: str | None) -> list[Power]:
    """The powers that an effect may use, narrowed to the one that its user has named."""
    ways = who.repertoire.meant_by(node.power)
    if subject is None:
        return who.repertoire.melee_basics if node.power == "attack" else ways
    named = who.repertoire.named(subject)
    return [way for way in ways if any(way is other for other in named)]


def _chances(act: Act, who: Combatant, node: e.UsePower) -> list[offers.Chance]:
    against = act.creature(node.against) if node.against else None
    if node.against and against is None:
        return []
    ways = candidates(who, node, act.use.subject if who is act.user else None)
    return [
        offers.Chance(way, within=act, grant=node, against=against)
        for way in ways
        if way is not act.power
    ]


def _check_use_power(fight: Fight, act: Act, node: e.UsePower) -> None:
    user = act.user
    if act.creature(node.who) is not user or act.grant is not None:
        return
    chances = _chances(act, user, node)
    if not chances:
        raise Refused("names", f"{user.name} has no {act.use.subject or node.power} to use.")
    if node.against:
        plain = Use(user.name, chances[0].power.name, overruled=act.use.overruled)
        offers.first_fitting(fight, user, chances, plain)
    elif not offers.Offer(fight, user, chances, act).chances:
        raise Refused("targets", f"{user.name} has no target for {act.power.name}.")


@runs(e.UsePower, _check_use_power)
def _use_power(fight: Fight, act: Act, node: e.UsePower) -> Resolution[None]:
    who = act.creature(node.who)
    for _ in range(node.times):
        if who is None or (who is act.user and not able(act)):
            return
        yield from use_one_of(fight, act, who, _chances(act, who, node))


def use_one_of(
    fight: Fight, act: Act, who: Combatant, chances: list[offers.Chance]
) -> Resolution[None]:
    """Have a creature use a power as part of an act: its own user just does, others are asked."""
    fight.depth += 1
    inner = (
        None if triggers.too_deep(fight, act) else (yield from _choose(fight, act, who, chances))
    )
    if inner is not None:
        yield from carry_out(fight, inner)
        act.hits += inner.hits
        act.vacated = inner.vacated or act.vacated
        if act.power.targets is None and inner.target and who is act.user:
            # "The target" of a power with none of its own is whomever it has attacked.
            act.target = inner.target
            act.targets += [target for target in inner.targets if target not in act.targets]
    fight.depth -= 1


def _choose(
    fight: Fight, act: Act, who: Combatant, chances: list[offers.Chance]
) -> Resolution[Act | None]:
    while (offer := offers.Offer(fight, who, chances, act)).chances:
        if offer.own:
            uses = list(islice(offer.uses(), 2))
            if len(uses) == 1 and not uses[0].targets:
                return offers.first_fitting(fight, who, offer.chances, uses[0])
        taken = yield offer
        if isinstance(taken, Act):
            return taken
        chances = [c for c in offer.chances if not any(c.power is way for way in taken)]
    return None


@runs(e.Aim)
def _aim(fight: Fight, act: Act, node: e.Aim) -> Resolution[None]:
    chance = offers.Chance(act.power, act.cause, within=act, aiming=True)
    aimed = (yield from _choose(fight, act, act.user, [chance])) if able(act) else None
    if aimed is None:
        lose(fight, act)
    else:
        act.targets, act.target = aimed.targets, aimed.target
        act.origin, act.area = aimed.origin, aimed.area
        if _provokes(act.power):
            yield from _provoke(fight, act)


@runs(e.ExtraAction)
def _extra_action(fight: Fight, act: Act, node: e.ExtraAction) -> None:
    if act.user.payer is fight.active:
        fight.active.bought.append(node.action)
        fight.note(fight.active, "extra action", node.action)


def _to_recharge(fight: Fight, act: Act, node: e.Recharge) -> str:
    user = act.user
    ways = [way for name in user.spent for way in user.repertoire.named(name)]
    spent = [w.name for w in ways if w.usage.per == "encounter" and w.name != act.power.name]
    named = user.repertoire.named(act.use.subject or "")
    if not named or named[0].name not in spent:
        hint = did_you_mean(act.use.subject or "", spent)
        raise Refused("uses", f"{act.power.name} needs a spent short-rest power to restore.{hint}")
    return named[0].name


def _check_recharge(fight: Fight, act: Act, node: e.Recharge) -> None:
    if node.power is None:
        _to_recharge(fight, act, node)


@runs(e.Recharge, _check_recharge)
def _recharge(fight: Fight, act: Act, node: e.Recharge) -> None:
    for way in act.user.repertoire.named(node.power or act.use.subject or "")[:1]:
        if way.name in act.user.spent and (node.power or way.usage.per == "encounter"):
            budget.give_back(act.user, way.name)
            fight.note(act.user, "recharged", way.name)


@runs(e.Reroll)
def _reroll(fight: Fight, act: Act, node: e.Reroll) -> None:
    if act.cause is not None:
        act.cause.change = "reroll"


@runs(e.Negate)
def _negate(fight: Fight, act: Act, node: e.Negate) -> None:
    if act.cause is not None:
        act.cause.change = node.how
