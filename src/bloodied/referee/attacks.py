"""Attack rolls: declaring them, their modifiers, and hitting or missing."""

from functools import partial
from typing import Literal

from bloodied.model import effects as e
from bloodied.referee import (
    aiming,
    criteria,
    lasting,
    listeners,
    modifiers,
    rolls,
    tree,
    triggers,
    using,
)
from bloodied.referee.combatant import Combatant
from bloodied.referee.decisions import Resolution
from bloodied.referee.events import Attacked
from bloodied.referee.fight import Fight
from bloodied.referee.mapless import ask_circumstances, settled
from bloodied.referee.modifiers import Tally
from bloodied.referee.registry import runs
from bloodied.referee.scope import Act, Blow, Happening

Outcome = Literal["miss", "hit", "critical"]

LONG_RANGE = -2
_COVER = (("", 0), ("cover", -2), ("superior cover", -5))
_CONCEALMENT = (("", 0), ("concealment", -2), ("total concealment", -5))


def attack_bonus(
    fight: Fight, act: Act, node: e.Attack, target: Combatant, blow: Blow, on_sheet: bool = False
) -> Tally:
    """A total that is read off a sheet has the formula in it already."""
    user, positions = act.user, fight.positions
    origin = act.power.range.origin
    tally = Tally()
    if node.ability and not on_sheet:
        tally.add("half level", user.creature.level // 2)
        tally.add(node.ability.title(), user.creature.modifier(node.ability))
        if act.weapon:
            tally.add(act.weapon.name, act.weapon.proficiency)
            tally.add("enhancement", act.weapon.enhancement)
    tally.add("", node.bonus)
    if act.grant:
        tally.add("charge" if "charge" in act.manner else "granted", act.grant.bonus)
    if user.bearings or target.bearings or fight.radiating:
        tally.include(modifiers.applying(fight, user, "attack", target, blow))
        tally.include(modifiers.applying(fight, target, "incoming", user, blow))
    modifiers.include_combat_advantage(fight, tally, user, target, blow)
    tally.add(*_COVER[positions.cover(user, act.origin, target, origin == "ranged")])
    if origin in ("melee", "ranged"):
        tally.add(*_CONCEALMENT[criteria.concealment(fight, user, target)])
    if origin == "ranged" and positions.beyond(user, act.origin, target, aiming.ranges(act)[0]):
        tally.add("long range", LONG_RANGE)
    return tally


class _Strike:
    """One attack roll against one target, which interrupts may yet change."""

    def __init__(self, fight: Fight, act: Act, node: e.Attack, target: Combatant, blow: Blow):
        self.fight, self.act, self.node, self.target, self.blow = fight, act, node, target, blow
        self.roll: int | None = None
        self.natural = True  # False for a total read off a sheet
        self.negated = False
        self.reckon()

    def reckon(self) -> None:
        self.bonus = attack_bonus(
            self.fight, self.act, self.node, self.target, self.blow, not self.natural
        )
        self.defense = modifiers.defense(self.fight, self.target, self.node.defense, self.blow)

    def outcome(self) -> Outcome:
        roll, grant = self.roll, self.act.grant
        if self.negated or (self.natural and roll == 1):
            return "miss"
        if roll is None:
            return "critical"
        reaches = roll + self.bonus.total >= self.defense.total
        twenty = self.natural and roll == 20
        if not (reaches or twenty):
            return "miss"
        return (
            "critical" if (reaches and twenty) or (grant and grant.critical != "never") else "hit"
        )

    def still(self, hits: bool) -> bool:
        self.reckon()
        possible = _possible(self.fight, self.act, self.node, self.target)
        return possible and (self.outcome() != "miss") == hits

    def use_up(self, damage_to_come: bool = False) -> None:
        lasting.use_up(self.fight, self.bonus, damage_to_come)
        lasting.use_up(self.fight, self.defense)

    def report(self) -> Outcome:
        outcome = self.outcome()
        total = None if self.roll is None else self.roll + self.bonus.total
        self.fight.events.append(
            Attacked(
                self.act.user.name,
                self.target.name,
                total,
                self.node.defense,
                self.defense.terms,
                outcome,
            )
        )
        return outcome

    def happening(self, outcome: Outcome) -> Happening:
        blow = self.blow
        if outcome == "critical":
            manner = (*blow.manner, "critical")
            blow = Blow(blow.attacker, blow.targets, blow.power, blow.defense, manner)
        moment = "misses" if outcome == "miss" else "hits"
        return Happening(moment, blow.attacker, self.target, (), blow)


def _possible(fight: Fight, act: Act, node: e.Attack, target: Combatant) -> bool:
    if not (using.able(act) and target.present):
        return False
    # A secondary attack reaches whomever its card names, wherever the first has put them.
    return node.secondary or act.use.overruled or not aiming.out_of_reach(fight, act, target)


@runs(e.Attack)
def _attack(fight: Fight, act: Act, node: e.Attack) -> Resolution[None]:
    targets = [act.target] if node.secondary and act.target else act.targets
    blow = Blow(
        act.user,
        targets + act.targets if node.secondary else targets,
        act.power,
        node.defense,
        act.manner,
    )
    declared = [Happening("attacks", act.user, target, (), blow) for target in targets]
    for happening in declared[1:]:
        happening.echo = True
    if "attacks" in fight.before:
        found = []
        for happening, target in zip(declared, targets, strict=True):
            happening.possible = partial(_possible, fight, act, node, target)
            found += listeners.awaiting(fight, fight.before, happening)
        if found:
            yield from triggers.window(fight, found, early=True)

    made = False
    for happening, target in zip(declared, targets, strict=True):
        if happening.change != "cancelled" and _possible(fight, act, node, target):
            act.reactions += listeners.awaiting(fight, fight.after, happening)
            made |= yield from _strike(fight, act, node, target, blow, happening.change)
    if targets and not made and not node.secondary:
        using.lose(fight, act)


def _strike(
    fight: Fight, act: Act, node: e.Attack, target: Combatant, blow: Blow, change: str
) -> Resolution[bool]:
    """Roll against one target and run the Hit or Miss line; False if an interrupt prevents it."""
    user = act.user
    if fight.layout is None:
        yield from ask_circumstances(fight, act, target)
        yield from settled(fight, user, partial(_Strike, fight, act, node, target, blow))
    strike = _Strike(fight, act, node, target, blow)
    strike.negated = change == "misses"
    if not (strike.negated or (act.grant and act.grant.critical == "automatic")):
        told = len(fight.events)
        if user.creature.paper and node.ability:
            situation = attack_bonus(fight, act, node, target, blow, on_sheet=True)
            strike.roll = yield from rolls.from_sheet(fight, user, "attack", situation)
            strike.natural = strike.roll is None
            strike.reckon()
        if strike.roll is None:
            strike.roll = yield from rolls.d20(
                fight, user, "attack", "attack", strike.bonus, target, blow
            )
        if len(fight.events) > told + 1:  # someone answered the roll
            strike.reckon()
    outcome = strike.report()

    happening = strike.happening(outcome)
    if happening.moment in fight.before:
        happening.possible = partial(strike.still, outcome != "miss")
        told = len(fight.events)
        yield from triggers.interrupts(fight, happening)
        if len(fight.events) > told:
            if happening.change == "cancelled" or not _possible(fight, act, node, target):
                strike.use_up()
                return False
            strike.natural |= happening.change == "reroll"
            strike.reckon()
            strike.negated |= happening.change == "misses"
            if happening.change == "reroll":
                strike.roll = yield from rolls.throw(fight, user, "attack", strike.bonus, "reroll")
            change = happening.change or change
            outcome = strike.report()
            happening = strike.happening(outcome)
    act.reactions += listeners.awaiting(fight, fight.after, happening)

    outer = act.target, act.blow, act.outcome, act.boosted, act.blunted
    act.target, act.blow, act.outcome = target, happening.blow, outcome
    act.boosted, act.blunted = False, change == "half damage"
    if outcome != "miss":
        act.hits.append(target)
    if fight.effects:
        strike.use_up(damage_to_come=True)
    yield from tree.run(fight, act, node.miss if outcome == "miss" else node.hit)
    act.target, act.blow, act.outcome, act.boosted, act.blunted = outer
    if fight.effects:
        strike.use_up()
        lasting.outlive_trigger(fight, user, target)
    return True
