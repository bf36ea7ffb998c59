"""Carrying out a power, and the effects that use, grant or restore other powers."""

from itertools import islice

from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.words import did_you_mean, standard_words
from bloodied.referee import (
    aiming,
    areas,
    budget,
    lasting,
    listeners,
    offers,
    rolls,
    sustaining,
    tree,
    triggers,
    turns,
)
from bloodied.referee.answers import Use
from bloodied.referee.combatant import Combatant
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.events import Used
from bloodied.referee.fight import Fight
from bloodied.referee.mapless import ask_who_is_provoked
from bloodied.referee.outline import outline
from bloodied.referee.registry import runs
from bloodied.referee.scope import Act, Blow, Happening

_RESULTS = ("Hit", "Miss", "Effect")


def carry_out(fight: Fight, act: Act) -> Resolution[None]:
    """Pay for a checked act and resolve it, with all that it sets off."""
    user, power, shape = act.user, act.power, outline(act.power)
    _pay(fight, act)
    if "reuse" in fight.endings or "stance" in fight.endings:
        _replace_earlier(fight, act)
    if act.lasting is not None:  # in an action that an effect gives, "you" is whoever made that
        act.user = act.lasting.source
    if act.readied:
        turns.spring_readied(fight, act)
    if (
        power.manual_trigger
        or power.action_point
        or "uses" in fight.before
        or "uses" in fight.after
    ):
        yield from _announce(fight, act)
    if (shape.provokes or power.range.shape) and not (shape.aims_late or act.lost):
        yield from let_fly(fight, act)
    effects = power.effects
    if act.grant and act.grant.heals_only:
        effects = tuple(node for node in walk(effects) if isinstance(node, e.Heal))
    yield from tree.run(fight, act, effects)
    if power.usage.reliable and not act.hits:
        budget.give_back(user, power.name)
    if power.sustain and not (shape.lasts or act.lost):
        sustaining.keep_open(fight, act)
    if power.is_attack and user.effects and not act.lost:
        lasting.give_away(fight, act)
    if act.reactions or "use" in fight.endings:
        yield from tree.finish(fight, act)


def _pay(fight: Fight, act: Act) -> None:
    user, power = act.user, act.power
    budget.pay(fight, user, act.slot, power.name)
    if act.second_slot:
        budget.pay(fight, user, act.second_slot, power.name)
    if outline(power).limited:
        budget.spend_use(fight, user, power)
    fight.casts += 1
    act.cast = fight.casts
    if act.action and act.cause is None:
        user.dealt = 0
    names = []
    if power.targets:
        _draw_targets(fight, act)
        names = [target.name for target in act.targets]
    paid = "the GM's leave" if act.use.overruled else act.slot
    fight.events.append(Used(user.name, power.name, power.option, act.action, paid, names))


def _announce(fight: Fight, act: Act) -> Resolution[None]:
    """What the mere use of a power sets off."""
    user, power = act.user, act.power
    if power.manual_trigger and act.grant is None and not act.readied:
        yield from tree.put_to_gm(fight, user, power.name, power.manual_trigger)
    if power.action_point:
        yield from triggers.reactions(fight, Happening("spends action point", user), act)
    used = Happening("uses", user, act.target, (standard_words(power.name),), act.own_blow())
    if (yield from triggers.interrupts(fight, used)) and (used.change or not able(act)):
        lose(fight, act)
    else:
        yield from triggers.reactions(fight, used, act)


def _draw_targets(fight: Fight, act: Act) -> None:
    creatures = act.power.targets
    if creatures and creatures.pick == "random" and creatures.count and act.targets:
        act.targets = aiming.drawn(fight, act.targets, creatures.count)
        act.target = act.targets[0]


def _replace_earlier(fight: Fight, act: Act) -> None:
    """End what lasts until this power is used again, and the stance that it takes the place of."""
    user, power = act.user, act.power
    if act.lasting is None:
        lasting.expire(
            fight, lambda x: x.ends == "reuse" and x.source is user and x.name == power.name
        )
    if "stance" in power.keywords:
        lasting.leave_stance(fight, user)


def let_fly(fight: Fight, act: Act) -> Resolution[None]:
    """What comes between aiming a power and its effects: laying a wall, and provoking."""
    user = act.user
    if act.power.range.shape == "wall" and fight.layout:
        yield from areas.lay_wall(fight, act)
    if act.power.range.shape and act.power.targets and not act.targets:
        at = act.use.at if act.power.range.shape != "wall" else None
        where = f" at {fight.layout.board.name(at)}" if fight.layout and at is not None else ""
        fight.note(user, "caught nobody", f"{act.power.range.shape}{where}")
    if not outline(act.power).provokes or "shooting safely" in user.conditions:
        return
    blow = Blow(user, act.targets, act.power, "", act.manner)
    shot = Happening("shoots", user, None, (), blow)
    shot.possible = lambda: able(act)
    if fight.layout is None:
        yield from ask_who_is_provoked(fight, act, user)
    if (yield from triggers.interrupts(fight, shot)) and (
        not able(act) or shot.change == "cancelled"
    ):
        lose(fight, act)
    elif "shoots" in fight.after:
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
    if against is None and who is act.user:
        against = act.focus or (act.attacked[0] if act.attacked and node.spread == "same" else None)
    besides = act.attacked if node.spread == "different" else ()
    ways = candidates(who, node, act.use.subject if who is act.user else None)
    return [
        offers.Chance(way, within=act, grant=node, against=against, besides=besides)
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
    who, hits = act.creature(node.who), len(act.hits)
    for _ in range(node.times):
        if who is None or act.lost or (who is act.user and not able(act)):
            return
        used = yield from use_one_of(fight, act, who, _chances(act, who, node))
        if used and node.after_each:
            yield from tree.run(fight, act, node.after_each)
    if node.times > 2 and act.power.targets is None and who is act.user and act.hits[hits:]:
        act.target = max(reversed(act.hits), key=act.hits.count)  # "if two hit the same target"


def use_one_of(
    fight: Fight, act: Act, who: Combatant, chances: list[offers.Chance]
) -> Resolution[bool]:
    """Have a creature use a power as part of an act: its own user just does, others are asked."""
    fight.depth += 1
    inner = (
        None if triggers.too_deep(fight, act) else (yield from _choose(fight, act, who, chances))
    )
    if inner is not None:
        yield from carry_out(fight, inner)
        act.hits += inner.hits
        act.vacated = inner.vacated or act.vacated
        act.obstructed = inner.obstructed or act.obstructed
        if who is act.user:
            act.attacked += tuple(inner.targets)
        if act.power.targets is None and inner.target and who is act.user:
            # "The target" of a power with none of its own is whomever it has attacked.
            act.target = inner.target
            act.targets += [target for target in inner.targets if target not in act.targets]
    fight.depth -= 1
    return inner is not None


def _choose(
    fight: Fight, act: Act, who: Combatant, chances: list[offers.Chance]
) -> Resolution[Act | None]:
    if chances and chances[0].grant and chances[0].grant.directed and who is not act.user:
        return (yield from _direct(fight, act, offers.Offer(fight, who, chances, act)))
    if len(chances) == 1 and who is act.user and offers.leaves_no_choice(chances[0]):
        way = chances[0].power
        try:
            return offers.prepare(fight, who, chances[0], Use(who.name, way.name))
        except Refused:
            return None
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


def _direct(fight: Fight, act: Act, offer: offers.Offer) -> Resolution[Act | None]:
    """The creature has no say. The user names its target: by default, an enemy of the user's."""
    uses: dict[str, Use] = {}
    for use in offer.uses():
        uses.setdefault(use.targets[0] if use.targets else "", use)
    side = act.user.side
    names = sorted(filter(None, uses), key=lambda name: fight[name].side == side) or list(uses)
    if len(names) > 1:
        question = f"Whom does {act.user.name} have {offer.who.name} attack?"
        names = yield Pick(act.user, "target", question, names, use=act.root)
    if not names:
        return None
    return offers.first_fitting(fight, offer.who, offer.chances_for(uses[names[0]]), uses[names[0]])


@runs(e.Aim)
def _aim(fight: Fight, act: Act, node: e.Aim) -> Resolution[None]:
    chance = offers.Chance(act.power, act.cause, within=act, aiming=True)
    aimed = (yield from _choose(fight, act, act.user, [chance])) if able(act) else None
    if aimed is None:
        lose(fight, act)
    else:
        act.targets, act.target = aimed.targets, aimed.target
        act.origin, act.area = aimed.origin, aimed.area
        _draw_targets(fight, act)
        yield from let_fly(fight, act)


@runs(e.ExtraAction)
def _extra_action(fight: Fight, act: Act, node: e.ExtraAction) -> Resolution[None]:
    """On another's turn it is taken at once, or not at all."""
    who = act.creature(node.who)
    if who is None or not who.present:
        return
    fight.note(who.payer, "extra action", node.action)
    if who.payer is fight.active:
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
            budget.give_back(who, name)
            fight.note(who, "recharged", name)


@runs(e.Reroll)
@runs(e.Negate)
@runs(e.Redirect)
def _change_trigger(
    fight: Fight, act: Act, node: e.Reroll | e.Negate | e.Redirect
) -> Resolution[None]:
    trigger = act.cause or act.answering
    if trigger is None:  # the GM has judged the trigger, and so must change it
        text = " ".join(line.text for line in act.power.card.lines if line.label in _RESULTS)
        yield from tree.put_to_gm(fight, act.user, act.power.name, text or str(act.power.card))
    elif isinstance(node, e.Redirect):
        who = act.creature(node.who)
        if who is not None and who.present and who is not trigger.subject:
            trigger.stand_in = who
    elif isinstance(node, e.Negate) and node.how == "less damage":
        trigger.less += yield from rolls.total_of(fight, act, node.amount, act.user, "less damage")
    else:
        trigger.change = node.how if isinstance(node, e.Negate) else "reroll"
