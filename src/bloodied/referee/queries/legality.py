"""Checking a use of a power, listing the legal ones, and offering them out of turn."""

import re
from collections.abc import Iterator
from contextlib import suppress

from mypy_extensions import mypyc_attr

from bloodied.model import effects as e
from bloodied.model.criteria import Test
from bloodied.model.errors import Refused
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.states import Grants
from bloodied.model.words import CHOSEN_TYPE, folded, standard_words
from bloodied.referee.answers import Answer, Pass, Use
from bloodied.referee.decisions import Decision
from bloodied.referee.queries import bans, budget, criteria, modifiers, targeting, use_options
from bloodied.referee.queries.requirements import unmet
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.plan import plan_of
from bloodied.referee.state.scope import Act, Happening


@mypyc_attr(free_list_len=1)
class Chance:
    """One way to use a power, and the occasion for it. With no occasion it is a plain action."""

    def __init__(
        self,
        power: Power,
        cause: Happening | None = None,
        readied: bool = False,
        within: Act | None = None,
        grant: e.UsePower | None = None,
        against: Combatant | None = None,
        besides: tuple[Combatant, ...] = (),
        aiming: bool = False,
    ) -> None:
        self.power = power
        self.cause = cause
        self.readied = readied
        self.within = within  # the power that grants this one, or uses it
        self.grant = grant
        self.against = against
        self.besides = besides  # those whom it may not target
        self.aiming = aiming  # only its targets are being chosen: it is under way already


def prepare(fight: Fight, who: Combatant, chance: Chance, use: Use) -> Act:
    """The act that a use would be, with every check made and nothing changed."""
    act = _ready(fight, who, chance, use)
    power, plan = act.power, act.plan
    named = [fight[name] for name in use.targets] if use.targets else []
    for target in named:
        if target in chance.besides:
            raise Refused("targets", f"This {power.name} needs a target other than {target.name}.")
    if chance.against is not None:
        if any(target is not chance.against for target in named):
            raise Refused("targets", f"This {power.name} must target {chance.against.name}.")
        named = [chance.against]
    if chance.aiming or not plan.aims_late:
        targeting.aim(fight, act, named, use.at)
        if plan.needs_of_aim:
            _require(fight, act, plan.needs_of_aim)
    if not chance.aiming:
        for check, effect in plan.checks:
            check(fight, act, effect)
    return act


def _ready(fight: Fight, who: Combatant, chance: Chance, use: Use) -> Act:
    """The act, with all that can be checked before it is aimed."""
    act = costed(fight, who, chance, use)
    if act.plan.needs and not chance.aiming:
        _require(fight, act, act.plan.needs)
    if act.plan.armed:
        _take_weapon(fight, act)
    return act


def _take_weapon(fight: Fight, act: Act) -> None:
    """A ban on its weapon that an action ends, as loading does, is paid off with the attack."""
    targeting.choose_weapon(act)
    found = bans.on_attack(fight, act, None, fight.order) if act.user.bans else None
    if found and act.user.payer is fight.active and not (act.second_slot or act.use.overruled):
        for state in found[1].states:
            if isinstance(state, Grants) and state.power.effects == (e.Dispel(),):
                with suppress(Refused):  # the ban is then the reason given
                    action = state.power.action or "free"
                    act.second_slot = budget.second_slot(fight, act.user, act.slot, action)
                    act.lifts = found[1]


def _require(fight: Fight, act: Act, tests: tuple[Test, ...]) -> None:
    for test in () if act.use.overruled else tests:
        if not criteria.holds(fight, test, act):
            who = act.target if act.target and getattr(test, "who", "") == "target" else act.user
            reason = unmet(test, who.name, fight.switches)
            raise Refused("requirements", f"To use {act.power.name}, {reason}.")


def costed(fight: Fight, who: Combatant, chance: Chance, use: Use) -> Act:
    """The act with what it costs, once its user is found able to pay. It is not aimed yet."""
    power, cause, outer = chance.power, chance.cause, chance.within
    act = Act(who, power, use, cause)
    action: str = power.action or "no action"
    if (who.bearings or fight.radiating) and act.plan.origin == "melee":
        act.extra_reach = modifiers.change_to(fight, who, "reach")
    if who.repertoire.granted:
        _recall_grant(fight, act)
    if outer is not None:
        act.grant, act.answering = chance.grant, outer.cause or outer.answering
        if chance.grant and chance.grant.rules:
            act.scoped = modifiers.scoped(fight, outer, who, chance.grant.rules)
        if outer.user is who:
            act.scoped = outer.scoped + act.scoped
            act.root, act.unstoppable = outer.root, outer.unstoppable
            act.manner = (*outer.manner, standard_words(outer.power.name))
            # A trait does not rouse the stunned.
            if outer.unprompted and who.present and who.hp > 0:
                act.unstoppable = False
            action = ""
        elif chance.grant is not None:
            action = chance.grant.action
            act.unstoppable = chance.grant.heals_only and who.present
    elif chance.readied:
        act.readied, action = True, "immediate " + fight.switches.readied_action
    if cause is not None:
        act.unstoppable |= cause.subject is who and who.hp <= 0 and cause.moment == "drops"
    if action == "opportunity" or (cause and _is_opportunity_attack(who, power)):
        act.manner = ("opportunity",)
    act.action = action
    if not (use.overruled or chance.aiming):
        _check_cost(fight, act)
    return act


def _is_opportunity_attack(who: Combatant, power: Power) -> bool:
    return any(power is way for way in who.repertoire.opportunity_attacks)


def _is_left_to_the_gm(who: Combatant, name: str) -> bool:
    return any(way.manual_text and not plan_of(way).limited for way in who.repertoire.named(name))


def _check_cost(fight: Fight, act: Act) -> None:
    who, power, action = act.user, act.power, act.action
    if power.part_of and act.grant is None and not _is_left_to_the_gm(who, power.part_of):
        raise Refused("requirements", f"{power.name} is used only as a part of {power.part_of}.")
    if not act.unstoppable:
        budget.check_able(who, action or "no action")
        if who.riders or who.owner:
            budget.check_able(who.payer, action or "no action")
    if refusal := bans.attacking(fight, act, None, fight.order):
        raise refusal
    if action:
        act.slot = budget.slot_for(fight, who, action, act.plan.is_attack)
        if "opportunity" in act.manner:  # a ruleset may make it another kind of action
            bans.check(fight, who, codes.OPPORTUNITY)
        if act.plan.also_costs and budget.is_turn_action(action):
            act.second_slot = budget.second_slot(fight, who, act.slot, act.plan.also_costs)
        if act.plan.turn != "any":
            _check_turn(fight, who, power)
    if act.plan.limited:
        budget.check_uses(fight, who, power)


def _recall_grant(fight: Fight, act: Act) -> None:
    """An action that a lasting effect gives speaks of that effect, and of its target."""
    who = act.user
    for way, grants in who.repertoire.granted:
        if way is act.power:
            for effect in who.effects + [x for x in fight.effects if x.bearer is None]:
                if effect.holder is who and grants in effect.states:
                    act.lasting, act.target = effect, None if way.targets else effect.target
                    act.area = effect.area or effect.power_area


def _check_turn(fight: Fight, who: Combatant, power: Power) -> None:
    own = who.payer is fight.active
    if own != (power.turn == "own") and not (
        fight.switches.enemy_reroll == "any turn" and e.Reroll("enemy attack") in power.effects
    ):
        whose = "its own turn" if power.turn == "own" else "another creature's turn"
        raise Refused("turn", f"{who.name} can use {power.name} only on {whose}.")


def accepts(fight: Fight, who: Combatant, chance: Chance, use: Use) -> bool:
    try:
        prepare(fight, who, chance, use)
    except Refused:
        return False
    return True


def legal_uses(fight: Fight, who: Combatant, chance: Chance) -> Iterator[Use]:
    """Every use that `prepare` accepts, though of many targets no more than three at once."""
    power = chance.power
    is_counted = not (chance.aiming or power.action_point)
    if is_counted and budget.is_used_up(fight, budget.keeper(fight, who, power), power):
        return  # the commonest reason, and a refusal is slow to make
    plain = Use(who.name, power.name, option=power.option)
    if chance.cause is not None or chance.against is not None:
        if accepts(fight, who, chance, plain):
            yield plain
        if chance.against is not None or _aims_itself(power):
            return
    try:
        act = _ready(fight, who, chance, plain)
    except Refused:
        return
    aimed = chance.aiming or not act.plan.aims_late
    for use in use_options.variations(fight, act, act.plan.opening, aimed):
        if accepts(fight, who, chance, use):
            yield use


def leaves_no_choice(chance: Chance) -> bool:
    return chance.against is not None and not chance.power.range.shape


def _aims_itself(power: Power) -> bool:
    """Whether a trigger leaves nothing to choose."""
    if power.range.shape in ("blast", "wall") or power.range.origin == "area":
        return False
    if power.targets is None:
        return not any(use_options.needs_naming(effect) for effect in plan_of(power).opening)
    return power.targets.only is not None


def first_fitting(fight: Fight, who: Combatant, chances: list[Chance], use: Use) -> Act:
    """The first way that accepts a use, or the refusal of the first whose requirements hold."""
    if len(chances) == 1:
        return prepare(fight, who, chances[0], use)
    refusals = []
    for chance in chances:
        try:
            return prepare(fight, who, chance, use)
        except Refused as refusal:
            refusals.append(refusal)
    raise next((refusal for refusal in refusals if refusal.rule != "requirements"), refusals[0])


def ways_meant(who: Combatant, use: Use) -> list[Power]:
    """The ways that a name and an option stand for. With no option, not those that are rerolls."""
    ways = [use.improvised] if use.improvised else who.repertoire.named(use.power)
    if use.item and len(ways) > 1:  # a saved character's power has a way for each weapon
        ending = f" {folded(use.item)}"
        ways = [way for way in ways if f" {folded(way.option or '')}".endswith(ending)] or ways
    if use.at is not None and len(ways) > 1:  # a conjuration is not dismissed to a square
        ways = [way for way in ways if way.effects != (e.Dispel(),)]
    if use.option is None:
        return ways if len(ways) < 2 else [way for way in ways if not way.triggers] or ways
    option = standard_words(use.option)
    whole = [way for way in ways if _has_option(way, option)]
    return whole or [
        way for way in ways if f" {option} " in f" {standard_words(way.option or '')} "
    ]


def _has_option(way: Power, option: str) -> bool:
    if way.option:
        return standard_words(way.option) == option
    if option == "extra action":
        return any(isinstance(effect, e.ExtraAction) for effect in way.effects)
    # It may be for a choice that comes later.
    return any(
        isinstance(node, (e.May, e.Save))
        or e.creates(node, "creature")
        or (isinstance(node, e.Choice) and bool(meant(option, [x for x, _ in node.branches])))
        or CHOSEN_TYPE in getattr(node, "types", ())
        for node in walk(way.effects)
    )


def meant(option: str, words: list[str]) -> str | None:
    """The choice that an option names: whole, or else by one word or its stem ("pushed")."""
    said = standard_words(option)
    whole = [word for word in words if standard_words(word) == said]
    stems = {_stem(part) for part in said.split()}
    alike = [word for word in words if stems & {_stem(x) for x in standard_words(word).split()}]
    return whole[0] if whole else alike[0] if len(alike) == 1 else None


def _stem(word: str) -> str:
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(ed|es|e|s)$", "", word))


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

    @property
    def has_lapsed(self) -> bool:
        """Whether a ruling that was made while it waited has left nothing in it to use."""
        return next(self.uses(), None) is None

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
                if not act.plan.is_attack or (hostile and all(hostile)):
                    return use
        return Pass()
