"""The effects that use, grant or restore other powers and actions."""

from itertools import islice

from bloodied.grid.spaces import distance
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.model.states import RiderStrikes
from bloodied.model.words import did_you_mean, standard_words
from bloodied.referee.answers import Use
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.queries import legality
from bloodied.referee.rules import rolls, triggers
from bloodied.referee.rules.powers import costs, tree, using
from bloodied.referee.rules.registry import runs, runs_on_one
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act


def candidates(
    who: Combatant, node: e.UsePower, subject: str | None, opportunity: bool = False
) -> list[Power]:
    """The powers that an effect may use, narrowed to the one that its user has named."""
    ways = who.repertoire.meant_by(node.power)
    if opportunity and node.power == "melee basic attack":
        ways = ways + [w for w in who.repertoire.ways if "opportunity" in w.basic and w not in ways]
    if subject is None:
        return who.repertoire.melee_basics if node.power == "attack" else ways
    named = who.repertoire.named(subject)
    return [way for way in ways if any(way is other for other in named)]


def _chances(act: Act, who: Combatant, node: e.UsePower) -> list[legality.Chance]:
    against = act.creature(node.against) if node.against else None
    if node.against and against is None:
        return []
    if against is None and who is act.user:
        against = act.focus or (act.attacked[0] if act.attacked and node.spread == "same" else None)
    besides = act.attacked if node.spread == "different" else ()
    if node.spread == "pairs":
        besides = tuple([x for x in act.attacked if act.attacked.count(x) > 1])
    opportunity = node.action == "opportunity" or "opportunity" in act.manner
    ways = candidates(who, node, act.use.subject if who is act.user else None, opportunity)
    return [
        legality.Chance(way, within=act, grant=node, against=against, besides=besides)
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
        legality.first_fitting(fight, user, chances, plain)
    elif not legality.Offer(fight, user, chances, act).chances:
        raise Refused("targets", f"{user.name} has no target for {act.power.name}.")


@runs(e.UsePower, _check_use_power)
def _use_power(fight: Fight, act: Act, node: e.UsePower) -> Resolution[None]:
    who, hits = act.creature(node.who), len(act.hits)
    times = node.times
    if who is act.user and who.riders and (yield from _rider_strikes(fight, act, node)):
        times -= 1
    for _ in range(times):
        if who is None or act.lost or (who is act.user and not using.able(act)):
            return
        chances = _chances(act, who, node)
        if node.pick != "chosen":
            chances = yield from _picked(fight, act, node, chances)
        used = yield from use_one_of(fight, act, who, chances)
        if used and node.after_each:
            yield from tree.run(fight, act, node.after_each)
    if node.times > 2 and act.plan.targets is None and who is act.user and act.hits[hits:]:
        act.target = max(reversed(act.hits), key=act.hits.count)  # "if two hit the same target"


def _picked(
    fight: Fight, act: Act, node: e.UsePower, chances: list[legality.Chance]
) -> Resolution[list[legality.Chance]]:
    """Of several powers, those not yet used, or the one that a die picks."""
    if node.pick == "different":
        return [x for x in chances if x.power.name not in act.used]
    names = node.power.split(e.EITHER)
    die = Amount(dice=((1, len(names)),))
    face = yield from rolls.total_of(fight, act, die, act.user, f"for {act.plan.name}")
    return [x for x in chances if x.power.name in names[face - 1 : face]]


def _rider_strikes(fight: Fight, act: Act, node: e.UsePower) -> Resolution[bool]:
    """Offer a mount's rider one of its melee basic attacks, if a trait allows that."""
    mount, name = act.user, standard_words(act.power.name)
    states = [state for effect in mount.effects for state in effect.states]
    allowed = any(isinstance(s, RiderStrikes) and standard_words(s.power) == name for s in states)
    basic = any("melee" in way.basic for way in candidates(mount, node, None))
    if act.rider_struck or not (allowed and basic):
        return False
    grant, rider = e.UsePower("user", "melee basic attack", action="no action"), mount.riders[0]
    act.rider_struck = yield from use_one_of(fight, act, rider, _chances(act, rider, grant))
    return act.rider_struck


def use_one_of(
    fight: Fight, act: Act, who: Combatant, chances: list[legality.Chance]
) -> Resolution[bool]:
    """Have a creature use a power as part of an act: its own user just does, others are asked."""
    fight.depth += 1
    inner = (
        None if triggers.too_deep(fight, act) else (yield from _choose(fight, act, who, chances))
    )
    if inner is not None:
        inner.shares_question = who is act.user and act.plan.uses_several
        yield from using.carry_out(fight, inner)
        act.passages += inner.passages
        act.hits += inner.hits
        act.bloodied += inner.bloodied
        if inner.hits and who is not act.user:
            act.scorers += (who,)
        if inner.grant and inner.grant.keeps_use and inner.plan.limited:
            costs.give_back(who, inner.power.name)
        act.vacated = inner.vacated or act.vacated
        act.obstructed = inner.obstructed or act.obstructed
        if who is act.user:
            act.attacked += tuple(inner.targets)
            act.used += (inner.power.name,)
        if act.plan.targets is None and inner.target and who is act.user:
            # "The target" of a power with none of its own is whomever it has attacked.
            act.target = inner.target
            act.targets += [target for target in inner.targets if target not in act.targets]
    fight.depth -= 1
    return inner is not None


def _choose(
    fight: Fight, act: Act, who: Combatant, chances: list[legality.Chance]
) -> Resolution[Act | None]:
    if chances and chances[0].grant and chances[0].grant.directed and who is not act.user:
        return (yield from _direct(fight, act, legality.Offer(fight, who, chances, act)))
    if len(chances) == 1 and who is act.user and legality.leaves_no_choice(chances[0]):
        way = chances[0].power
        try:
            return legality.prepare(fight, who, chances[0], Use(who.name, way.name))
        except Refused:
            return None
    while (offer := legality.Offer(fight, who, chances, act)).chances:
        if offer.own:
            uses = list(islice(offer.uses(), 2))
            if len(uses) == 1 and not uses[0].targets:
                return legality.first_fitting(fight, who, offer.chances, uses[0])
        taken = yield offer
        if isinstance(taken, Act):
            return taken
        chances = [c for c in offer.chances if not any(c.power is way for way in taken)]
    return None


def _direct(fight: Fight, act: Act, offer: legality.Offer) -> Resolution[Act | None]:
    """The creature has no say. The user names its target: by default, an enemy of the user's."""
    uses: dict[str, Use] = {}
    for use in offer.uses():
        uses.setdefault(use.targets[0] if use.targets else "", use)
    side = act.user.side
    names = sorted(filter(None, uses), key=lambda name: fight[name].side == side) or list(uses)
    grant = offer.chances[0].grant if offer.chances else None
    if grant and grant.among:
        names = _its_allies(fight, offer.who, names, grant.among == "its nearest allies")
    if len(names) > 1:
        question = f"Whom does {act.user.name} have {offer.who.name} attack?"
        names = yield Pick(act.user, "target", question, names, use=act.root)
    if not names:
        return None
    return legality.first_fitting(
        fight, offer.who, offer.chances_for(uses[names[0]]), uses[names[0]]
    )


def _its_allies(fight: Fight, who: Combatant, names: list[str], nearest: bool) -> list[str]:
    allies = [x for x in names if x and fight[x] is not who and fight[x].side == who.side]
    if not (nearest and allies):
        return allies
    least = min([distance(who.space, fight[x].space) for x in allies])
    return [x for x in allies if distance(who.space, fight[x].space) == least]


@runs(e.Aim)
def _aim(fight: Fight, act: Act, node: e.Aim) -> Resolution[None]:
    chance = legality.Chance(act.power, act.cause, within=act, aiming=True)
    aimed = (yield from _choose(fight, act, act.user, [chance])) if using.able(act) else None
    if aimed is None:
        using.lose(fight, act)
    else:
        act.targets, act.target = aimed.targets, aimed.target
        act.origin, act.area = aimed.origin, aimed.area
        using.draw_targets(fight, act)
        yield from using.let_fly(fight, act)


@runs_on_one(e.ExtraAction)
def _extra_action(fight: Fight, act: Act, node: e.ExtraAction, who: Combatant) -> Resolution[None]:
    """On another's turn it is taken at once, or not at all."""
    fight.note(who.payer, "extra action", node.action)
    if who.payer is fight.active and fight.round:
        fight.active.bought.append(node.action)
    else:
        grant = e.UsePower(node.who, f"{node.action} action", action="no action")
        yield from use_one_of(fight, act, who, _chances(act, who, grant))


def _rechargeable(act: Act, who: Combatant) -> list[str]:
    ways = [way for name in who.spent for way in who.repertoire.named(name)[:1]]
    return [way.name for way in ways if way.usage.per == "encounter" and way.name != act.power.name]


def _check_recharge(fight: Fight, act: Act, node: e.Recharge) -> None:
    if node.power is None and node.who == "user" and not node.every:
        spent = _rechargeable(act, act.user)
        named = act.user.repertoire.named(act.use.subject or "")
        if not named or named[0].name not in spent:
            hint = did_you_mean(act.use.subject or "", spent)
            name = act.power.name
            raise Refused("uses", f"{name} needs a spent short-rest power to restore.{hint}")


@runs(e.Recharge, _check_recharge)
def _recharge(fight: Fight, act: Act, node: e.Recharge) -> Resolution[None]:
    who = act.creature(node.who)
    if who is None:
        return
    spent = list(who.spent) if node.power else _rechargeable(act, who)
    names = [way.name for way in who.repertoire.named(node.power or act.use.subject or "")[:1]]
    if node.every or not (names or node.power):
        names = spent
    if len(names) > 1 and not node.every:
        question = f"Which power does {who.name} regain?"
        names = yield Pick(who, "power", question, names, use=act.root)
    for name in names:
        if name in spent:
            costs.give_back(who, name)
            fight.note(who, "recharged", name)
