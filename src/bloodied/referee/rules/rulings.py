"""The GM's overrides. Each is an answer like any other: checked, logged, and undoable."""

from bloodied.model.amounts import Amount
from bloodied.model.english import counted
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.model.states import Modifier, Ongoing
from bloodied.model.words import SKILLS, SLOTS, did_you_mean, folded, standard_words
from bloodied.referee import answers as a
from bloodied.referee.decisions import Resolution
from bloodied.referee.events import Noted
from bloodied.referee.rules import indexing, rolls
from bloodied.referee.rules.combat import hit_points
from bloodied.referee.rules.effects import diseases, lasting
from bloodied.referee.rules.movement import mounts, placement
from bloodied.referee.rules.powers import costs, tree
from bloodied.referee.rules.rounds import reinforcements, roster
from bloodied.referee.rules.scenery import objects
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.dice import Dice
from bloodied.referee.state.fight import Fight


def overrule(fight: Fight, ruling: a.Ruling) -> Resolution[None]:
    """Apply a ruling. Any refusal comes before the first change."""
    _check_subject(fight, ruling)
    match ruling:
        case a.Apply(name, power, source):
            user = fight[source] if source else fight.active
            dealt = fight.damage_dealt.get(user.name, 0)
            yield from _apply(fight, fight[name], power, user)
            if not source:  # it need not be the doing of whoever's turn it is
                fight.damage_dealt[user.name] = dealt
        case a.SetHitPoints(name, hp):
            _set_hit_points(fight, fight[name], hp)
        case a.Place(name, at):
            _place(fight, fight[name], at)
            if fight[name] in fight.awaited:
                yield from reinforcements.arrive(fight, fight[name])
        case a.Lift(name, what, which):
            _lift(fight, fight[name], what, which)
        case a.Restore(name, what):
            _restore(fight, fight[name], what)
        case a.FixRoll(name, sides, face):
            who = fight[name]
            if not 1 <= face <= sides:
                raise Refused("dice", f"A d{sides} cannot show {face}.")
            fight.dice.fix(who.name, sides, face)
            ruled = f"its next d{sides} shows {face}"
            fight.events.append(Noted(who.name, "ruling", ruled, is_secret=True))
        case a.OwnDice(name, own):
            fight[name].own_dice = own
        case a.Boost(name, attack, damage):
            _boost(fight, fight[name], attack, damage)
        case a.Check(name, skill, dc):
            yield from _check(fight, fight[name], skill, dc)
        case _:
            yield from _rule_on_the_fight(fight, ruling)


def _check_subject(fight: Fight, ruling: a.Ruling) -> None:
    """Some rulings need a creature, and would do nothing to one that is not in the fight."""
    if not isinstance(
        ruling, (a.Apply, a.SetHitPoints, a.Place, a.SetInitiative, a.Boost, a.Check)
    ):
        return
    who = fight[ruling.who]
    if who.thing is not None:
        raise Refused("things", f"{who.name} is part of the map, and not a creature.")
    if who.present or isinstance(ruling, (a.SetInitiative, a.Boost)):
        return
    if who.out == "not summoned":
        raise Refused("out of the fight", f"{who.name} has not been summoned.")
    if isinstance(ruling, a.Place):
        return
    if who in fight.awaited:
        raise Refused("reinforcements", f"{who.name} has not arrived. Place it on the map first.")
    if not isinstance(ruling, a.SetHitPoints):
        raise Refused(
            "out of the fight",
            f"{who.name} is out of the fight ({who.out or 'dead'})."
            " To bring it back, set its hit points.",
        )


def _apply(fight: Fight, who: Combatant, power: Power, user: Combatant) -> Resolution[None]:
    lines = [line.text for line in power.card.lines if line.label != "Action"]
    ruled = Noted(who.name, "ruling", " ".join(lines))
    ruled.is_restated = True
    fight.events.append(ruled)
    told = len(fight.events)
    yield from tree.unprompted(fight, user, power, power.effects, who)
    if len(fight.events) == told:
        fight.note(who, "cannot", f"That changes nothing for {who.name}.")


def _rule_on_the_fight(fight: Fight, ruling: a.Ruling) -> Resolution[None]:
    match ruling:
        case a.SetInitiative(name, initiative):
            if not fight.round:
                raise Refused("waiting", "The order can be changed once the first turn begins.")
            roster.reorder(fight, fight[name], initiative)
            fight.note(fight[name], "ruling", f"its initiative is {initiative}")
        case a.Join(entrant):
            yield from roster.join(fight, entrant)
        case a.Remove(name):
            roster.remove(fight, fight[name])
        case a.Reseed(seed):
            fight.dice = Dice(seed, {})
        case a.EndFight():
            fight.ended = True
            yield from diseases.settle_exposures(fight)
            fight.events.append(Noted("", "fight ended"))


def _boost(fight: Fight, who: Combatant, attack: int, damage: int) -> None:
    amounts = {"attack": attack, "damage": damage}
    states = tuple([Modifier((what,), Amount(n)) for what, n in amounts.items() if n])
    boost = Lasting("on the roll", who, who, states, "use")
    boost.cast = fight.casts + 1
    lasting.begin(fight, boost)


def _check(fight: Fight, who: Combatant, skill: str, dc: int) -> Resolution[None]:
    if folded(skill) not in SKILLS:
        raise Refused("names", f'"{skill}" is not a skill.{did_you_mean(skill, SKILLS)}')
    yield from rolls.check(fight, who, folded(skill), dc, "DC")


def _set_hit_points(fight: Fight, who: Combatant, hp: int) -> None:
    if hp > who.creature.hp:
        raise Refused("healing", f"{who.name} has at most {who.creature.hp} hit points.")
    if who.creature.kind != "hero":
        hp = max(hp, 0)
    fight.note(who, "ruling", f"it has {counted(hp, 'hit point')}")
    who.hp = hp
    if hp <= 0:
        if who.present:
            hit_points.drop(fight, who)
    elif who.present:
        hit_points.wake(fight, who)
    else:
        who.status, who.out, who.present, who.failed_death_saves = "up", "", True, 0
        indexing.index(fight)
    who.ever_bloodied |= who.bloodied


def _place(fight: Fight, who: Combatant, at: int) -> None:
    layout = fight.map
    roster.check_room(fight, who, at)
    fight.note(who, "ruling", f"it is at {layout.board.name(at)}")
    if who.mount:
        mounts.part(fight, who)
    lasting.cure(fight, who, "squeezing")
    placement.place(fight, who, layout.space(at, who.full_width))


def _lift(fight: Fight, who: Combatant, what: str, which: int | None) -> None:
    wanted = standard_words(what)
    if wanted == "hidden" and who.name in fight.unfound:
        objects.reveal(fight, who)
        return
    effects = [effect for effect in who.effects if effect.ends != "never"]
    effects += [
        x for x in fight.effects if x.bearer is None and x.source is who and x.ends != "never"
    ]
    named = [effect for effect in effects if standard_words(effect.name) == wanted]
    ongoing = [(x, s) for x in effects for s in x.states if isinstance(s, Ongoing)]
    if wanted == "dying" or (wanted == "unconscious" and who.hp <= 0):
        raise Refused("dying", f"Give {who.name} hit points to end that.")
    if which is not None:
        _lift_one(fight, who, what, which)
        return
    if wanted in who.conditions and not (named or who.sources_of(wanted)):
        raise Refused("names", f"{who.name} is {wanted} because of another condition. End that.")
    if not (named or who.sources_of(wanted) or (wanted == "ongoing" and ongoing)):
        known = [*sorted(who.afflictions), *(x.name for x in effects), *["ongoing"] * bool(ongoing)]
        raise Refused("names", f'Nothing on {who.name} is "{what}".{did_you_mean(what, known)}')
    fight.note(who, "ruling", f"{what} ends")
    lasting.cure(fight, who, wanted)
    for effect in named:
        lasting.end(fight, effect)
    for effect, state in ongoing if wanted == "ongoing" else ():
        lasting.drop_state(fight, effect, state)


def _lift_one(fight: Fight, who: Combatant, name: str, which: int) -> None:
    namesakes = [x for x in who.effects if x.name == name and x.ends not in ("never", "use")]
    if not 0 <= which < len(namesakes):
        raise Refused("names", f"That effect is no longer on {who.name}.")
    fight.note(who, "ruling", f"{name} ends")
    lasting.end(fight, namesakes[which])


def _restore(fight: Fight, who: Combatant, what: str) -> None:
    wanted = standard_words(what).removesuffix(" action")
    spent = [way.name for way in who.repertoire.named(what) if way.name in who.spent]
    if wanted in SLOTS:
        if who is not fight.active:
            raise Refused("turn", f"It is not {who.name}'s turn, so it has no slots.")
        who.bought.append(wanted)
    elif wanted == "immediate" and who.immediate_spent_on:
        who.immediate_spent_on = ""
    elif wanted == "opportunity" and (who.name, wanted) in fight.taken:
        del fight.taken[who.name, wanted]
    elif wanted in ("immediate", "opportunity"):
        raise Refused("names", f"{who.name} has not spent its {wanted} action.")
    elif wanted == "action point":
        who.action_points += 1
        del who.action_point_rounds[-1:]
    elif wanted in ("surge", "healing surge"):
        who.surges += 1
    elif spent:
        costs.give_back(who, spent[0])
    else:
        known = [*SLOTS, "immediate", "opportunity", "action point", "surge", *who.spent]
        raise Refused("names", f'{who.name} has not spent "{what}".{did_you_mean(what, known)}')
    fight.note(who, "ruling", f"it gets back: {what}")
