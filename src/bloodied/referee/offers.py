"""Checking a use of a power, listing the legal ones, and offering them out of turn."""

from collections.abc import Iterator
from dataclasses import dataclass

from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.words import standard_words
from bloodied.referee import aiming, budget, criteria, particulars
from bloodied.referee.answers import Answer, Pass, Use
from bloodied.referee.combatant import Combatant
from bloodied.referee.decisions import Decision
from bloodied.referee.fight import Fight
from bloodied.referee.registry import PRECONDITIONS, key
from bloodied.referee.scope import Act, Happening
from bloodied.referee.unmet import unmet


@dataclass(slots=True, eq=False)
class Chance:
    """One way to use a power, and the occasion for it. With no occasion it is a plain action."""

    power: Power
    cause: Happening | None = None
    readied: bool = False
    within: Act | None = None  # the power that grants this one, or uses it
    grant: e.UsePower | None = None
    against: Combatant | None = None
    aiming: bool = False  # only its targets are being chosen: it is under way already


def prepare(fight: Fight, who: Combatant, chance: Chance, use: Use) -> Act:
    """The act that a use would be, with every check made and nothing changed."""
    act = costed(fight, who, chance, use)
    power = act.power
    if "weapon" in power.keywords:
        aiming.choose_weapon(act)
    named = [fight[name] for name in use.targets]
    if chance.against is not None:
        if any(target is not chance.against for target in named):
            raise Refused("targets", f"This {power.name} must target {chance.against.name}.")
        named = [chance.against]
    if chance.aiming or not aims_late(power):
        aiming.aim(fight, act, named, use.at)
    if not (use.overruled or chance.aiming):
        for test in power.requirements:
            if not criteria.holds(fight, test, act):
                reason = unmet(test, who.name, fight.switches)
                raise Refused("requirements", f"To use {power.name}, {reason}.")
    if not chance.aiming:
        for effect in opening(power):
            precondition = PRECONDITIONS.get(key(effect))
            if precondition:
                precondition(fight, act, effect)
    return act


def costed(fight: Fight, who: Combatant, chance: Chance, use: Use) -> Act:
    """The act with what it costs, once its user is found able to pay. It is not aimed yet."""
    power, cause, outer = chance.power, chance.cause, chance.within
    act = Act(who, power, use, cause)
    act.grant, act.readied = chance.grant, chance.readied
    action: str = power.action or "no action"
    if outer is not None and outer.user is who:
        act.root, act.manner, act.unstoppable = outer.root, outer.manner, outer.unstoppable
        action = ""
    elif chance.grant is not None:
        action = chance.grant.action
    elif chance.readied:
        action = "immediate " + fight.switches.readied_action
    elif action == "opportunity":
        act.manner = ("opportunity",)
    act.action = action
    if cause is not None and cause.moment == "drops" and cause.subject is who:
        act.unstoppable = True
    if use.overruled or chance.aiming:
        return act

    if not act.unstoppable:
        budget.check_able(who, action or "no action")
        if who.payer is not who:
            budget.check_able(who.payer, action or "no action")
    if action:
        act.slot = budget.slot_for(fight, who, action, power.is_attack)
        if power.turn != "any":
            _check_turn(fight, who, power)
    budget.check_uses(fight, who, power)
    return act


def _check_turn(fight: Fight, who: Combatant, power: Power) -> None:
    own = who.payer is fight.active
    forces_reroll = e.Reroll("enemy attack") in power.effects
    if own != (power.turn == "own") and not (
        forces_reroll and fight.switches.enemy_reroll == "any turn"
    ):
        whose = "its own turn" if power.turn == "own" else "another creature's turn"
        raise Refused("turn", f"{who.name} can use {power.name} only on {whose}.")


def aims_late(power: Power) -> bool:
    return len(power.effects) > 1 and any(isinstance(effect, e.Aim) for effect in power.effects)


def opening(power: Power) -> Iterator[e.Effect]:
    """The effects without which there is no point in using a power.

    That is its first, and for a move action its movement. Moving is never the point of an attack.
    """
    first = True
    for effect in power.effects:
        if isinstance(effect, e.ForTargets) and effect.effects:
            effect = effect.effects[0]
        if isinstance(effect, e.Move):
            if len(power.effects) == 1 or (power.action == "move" and not power.is_attack):
                yield effect
        elif first:
            yield effect
        first = first and isinstance(effect, e.Manual)


def legal_uses(fight: Fight, who: Combatant, chance: Chance) -> Iterator[Use]:
    """Every use that `prepare` accepts, though of many targets no more than three at once."""
    power = chance.power
    plain = Use(who.name, power.name, option=power.option)
    if chance.cause is not None or chance.against is not None:
        try:
            prepare(fight, who, chance, plain)
        except Refused:
            if chance.against is not None or _aims_itself(power):
                return
        else:
            yield plain
            if chance.against is not None or _aims_itself(power):
                return
    try:
        act = costed(fight, who, chance, plain)
        if "weapon" in power.keywords:
            aiming.choose_weapon(act)
    except Refused:
        return
    aimed = chance.aiming or not aims_late(power)
    for use in particulars.variations(fight, act, plain, opening(power), aimed):
        try:
            prepare(fight, who, chance, use)
        except Refused:
            continue
        yield use


def _aims_itself(power: Power) -> bool:
    """Whether a trigger leaves nothing to choose."""
    if power.range.shape == "blast" or power.range.origin == "area":
        return False
    if power.targets is None:
        return not any(particulars.needs_naming(effect) for effect in opening(power))
    return power.targets.only is not None


def first_fitting(fight: Fight, who: Combatant, chances: list[Chance], use: Use) -> Act:
    """The first of several ways that accepts a use, or else the first one's refusal."""
    refusals = []
    for chance in chances:
        try:
            return prepare(fight, who, chance, use)
        except Refused as refusal:
            refusals.append(refusal)
    raise refusals[0]


def ways_meant(who: Combatant, use: Use) -> list[Power]:
    """The ways that a name and an option stand for. With no option, not those that are rerolls."""
    ways = [use.improvised] if use.improvised else who.repertoire.named(use.power)
    if use.option is None:
        return ways if len(ways) < 2 else [way for way in ways if not way.triggers] or ways
    option = standard_words(use.option)
    return [way for way in ways if _has_option(way, option)]


def _has_option(way: Power, option: str) -> bool:
    if way.option:
        return standard_words(way.option) == option
    if option == "extra action":
        return any(isinstance(effect, e.ExtraAction) for effect in way.effects)
    # It may be for a choice that comes later.
    return any(isinstance(node, e.Choice | e.May | e.Save) for node in walk(way.effects))


class Offer(Decision):
    """Powers that a creature may use now, out of the usual way. Only usable ones are kept.

    With `within`, they are granted by that power. If that is the creature's own, the question is
    only how to aim them.
    """

    def __init__(
        self, fight: Fight, who: Combatant, chances: list[Chance], within: Act | None = None
    ) -> None:
        self._fight = fight
        self.who = who
        self.within = within
        self.own = within is not None and within.user is who
        self.use = within.root if within and self.own else None
        self.chances = [c for c in chances if next(legal_uses(fight, who, c), None) is not None]

    def chances_for(self, use: Use) -> list[Chance]:
        """Those of the offer's chances that a use names."""
        if self._fight[use.who] is not self.who:
            return []
        ways = ways_meant(self.who, use)
        if use.improvised:
            return []
        return [c for c in self.chances if any(c.power is way for way in ways)]

    def accept(self, answer: Answer) -> Act | list[Power]:
        """The act to carry out, or the powers that are declined."""
        offered = [chance.power for chance in self.chances]
        if isinstance(answer, Pass):
            ways = self.who.repertoire.named(answer.power) if answer.power else offered
            declined = [power for power in offered if any(power is way for way in ways)]
            if declined:
                return declined
        elif isinstance(answer, Use) and (chances := self.chances_for(answer)):
            if len(chances) > 1 and answer.targets:  # one power, set off by several creatures
                named = self._fight[answer.targets[0]]
                chances.sort(
                    key=lambda c: not (c.cause and named in (c.cause.actor, c.cause.subject))
                )
            return first_fitting(self._fight, self.who, chances, answer)
        names = " or ".join(dict.fromkeys(power.name for power in offered))
        raise Refused("waiting", f"The referee is waiting for {self.who.name}: {names}, or pass.")

    def uses_of(self, chance: Chance) -> Iterator[Use]:
        return legal_uses(self._fight, self.who, chance)

    def uses(self) -> Iterator[Use]:
        for chance in self.chances:
            yield from self.uses_of(chance)

    def options(self) -> Iterator[Answer]:
        if not self.own:
            yield Pass()
        yield from self.uses()
        if self.own:
            yield Pass()

    def default(self) -> Answer:
        """Pass; but go on with one's own power, against an enemy."""
        side = self.who.commander.side
        if self.own:
            for use in self.uses():
                act = first_fitting(self._fight, self.who, self.chances_for(use), use)
                hostile = [target.side != side for target in act.targets]
                if not act.power.is_attack or (hostile and all(hostile)):
                    return use
        return Pass()
