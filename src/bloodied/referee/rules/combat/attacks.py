"""Attack rolls: declaring them, their modifiers, and hitting or missing."""

from functools import partial
from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.model import effects as e
from bloodied.model.states import CRITICAL, HIT, MISS
from bloodied.model.words import DEFENSES
from bloodied.referee.decisions import Resolution
from bloodied.referee.events import Attacked, Outcome
from bloodied.referee.queries import bans, listeners, modifiers, targeting
from bloodied.referee.queries.attack_rolls import attack_bonus
from bloodied.referee.rules import rolls, triggers
from bloodied.referee.rules.combat import history
from bloodied.referee.rules.effects import auras, lasting
from bloodied.referee.rules.powers import tree, using
from bloodied.referee.rules.questions import ask_circumstances, settled
from bloodied.referee.rules.registry import runs
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Blow, Happening, altering
from bloodied.referee.state.stacking import Tally

_OUTCOMES: Final[tuple[Outcome, ...]] = ("miss", "hit", "critical")


@mypyc_attr(free_list_len=1)
class Strike:
    """One attack roll against one target, which interrupts may yet change."""

    def __init__(self, fight: Fight, act: Act, node: e.Attack, target: Combatant, blow: Blow):
        self.fight, self.act, self.node, self.target, self.blow = fight, act, node, target, blow
        self.roll: int | None = None
        self.rolled_with: Tally | None = None  # its bonus as it stood when the die was thrown
        self.natural = True  # False for a total read off a sheet
        self.turned = False  # another has taken its target's place, wherever that one stands
        self.reckon()

    def reckon(self) -> None:
        self.bonus = attack_bonus(
            self.fight, self.act, self.node, self.target, self.blow, not self.natural
        )
        self.against = self.node.defense
        self.defense = modifiers.defense(self.fight, self.target, self.against, self.blow)
        if other := self.node.or_defense:
            second = modifiers.defense(self.fight, self.target, other, self.blow)
            if second.total > self.defense.total:
                self.against, self.defense = other, second
        if self.bonus.rules:
            self._choose_defense()
        for bearing in self.blow.altered:
            if "attack" in bearing.state.applies_to:
                self.bonus.include([bearing])
            elif self.against in bearing.state.applies_to:
                self.defense.include([bearing])

    def _choose_defense(self) -> None:
        """Of the defenses that it may target, an attacker takes the lowest."""
        allowed = [x.state.words for x in self.bonus.rules if x.aspect == "defense attacked"]
        for other in DEFENSES:
            if (other,) in allowed:
                second = modifiers.defense(self.fight, self.target, other, self.blow)
                if second.total < self.defense.total:
                    self.against, self.defense = other, second

    def outcome(self) -> Outcome:
        rolled = self._as_rolled()
        return _OUTCOMES[self._altered(_OUTCOMES.index(rolled))] if self.blow.altered else rolled

    def _altered(self, outcome: int) -> int:
        altered = self.blow.altered
        return altering(altered, "attack").final("outcome", outcome) if altered else outcome

    def _as_rolled(self) -> Outcome:
        roll = self.roll
        if self.natural and roll is not None and roll < self.bonus.final("hits on", 2):
            return "miss"
        critical_on = self.bonus.final("critical on", 20)
        deadly = critical_on <= 1 or self.bonus.final("outcome", MISS) == CRITICAL
        if roll is None:
            return "critical" if deadly else "hit"
        if roll + self.bonus.total < self.defense.total:
            if not (self.natural and roll == 20):
                return "miss"
        elif self.natural and roll >= critical_on:
            return "critical"
        return "critical" if deadly else "hit"

    def needs_roll(self) -> bool:
        sure = self.bonus.final("outcome", MISS) >= HIT
        return not (sure or self._altered(HIT) == MISS)

    def possible(self) -> bool:
        return _possible(self.fight, self.act, self.node, self.target, self.turned)

    def still(self, hits: bool) -> bool:
        self.reckon()
        return self.possible() and (self.outcome() != "miss") == hits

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
                self.against,
                self.defense.terms,
                outcome,
                self.act.plan.name,
            )
        )
        return outcome

    def happening(self, outcome: Outcome) -> Happening:
        blow = self.blow
        if outcome == "critical" or (outcome == "miss" and self.fight.heeded & codes.WOUNDS):
            manner = (*blow.manner, "missed" if outcome == "miss" else "critical")
            blow = Blow(blow.attacker, blow.targets, blow.power, blow.defense, manner, blow.weapon)
            blow.altered = self.blow.altered
        blow.natural = (self.roll or 0) if self.natural else 0
        moment = "misses" if outcome == "miss" else "hits"
        return Happening(moment, blow.attacker, self.target, (), blow)


def _possible(
    fight: Fight, act: Act, node: e.Attack, target: Combatant, turned: bool = False
) -> bool:
    user = act.user
    if not (using.able(act) and target.present):
        return False
    barred = bans.attacking(fight, act, target, fight.order) or target.cut_off_from(user)
    if barred and not act.use.overruled:
        return False
    # A secondary attack reaches whomever its card names, wherever the first has put them.
    anywhere = node.secondary or act.singled or turned or act.use.overruled
    return anywhere or not targeting.out_of_reach(fight, act, target)


@runs(e.Attack)
def _attack(fight: Fight, act: Act, node: e.Attack) -> Resolution[None]:
    single = node.secondary or act.singled
    targets = [act.target] if single and act.target else act.targets
    included = targets + act.targets if single else targets
    blow = Blow(act.user, included, act.power, node.defense, act.manner, act.weapon)
    blow.area = act.area
    if node.secondary:
        blow.manner += ("secondary",)
    declared: list[tuple[Happening, Combatant]] = []
    found, is_awaited = [], bool(fight.heeded & codes.ATTACKS)
    for target in targets:
        happening = Happening("attacks", act.user, target, (), blow)
        happening.echo = bool(declared)
        declared.append((happening, target))
        if is_awaited and (awaiting := listeners.awaiting(fight, fight.before, happening)):
            happening.possible = partial(_possible, fight, act, node, target)
            found += awaiting
    if found:
        yield from triggers.window(fight, found, early=True)

    made = False
    for happening, target in declared:
        turned = happening.stand_in is not None
        if happening.stand_in is not None:
            target = happening.subject = _turn(fight, act, blow, target, happening.stand_in)
        if not happening.cancelled and _possible(fight, act, node, target, turned):
            if fight.heeded & codes.ATTACKS:
                act.reactions += listeners.awaiting(fight, fight.after, happening)
            if node.hand and (node.hand == "off" or happening.echo):
                made |= yield from _strike_off_hand(fight, act, node, target, blow, happening)
            else:
                made |= yield from _strike(fight, act, node, target, blow, happening)
    if targets and not made and not single:
        using.lose(fight, act)


def _turn(fight: Fight, act: Act, blow: Blow, old: Combatant, new: Combatant) -> Combatant:
    """Put one creature in another's place, for the attack and for the rest of the power."""
    fight.note(new, "redirected", old.name)
    blow.targets = [new if target is old else target for target in blow.targets]
    act.targets = [new if target is old else target for target in act.targets]
    act.target = new if act.target is old else act.target
    return new


def _roll(strike: Strike) -> Resolution[None]:
    fight, act, node, target = strike.fight, strike.act, strike.node, strike.target
    user, told = act.user, len(fight.events)
    if user.creature.paper and node.ability:
        situation = attack_bonus(fight, act, node, target, strike.blow, on_sheet=True)
        strike.roll = yield from rolls.from_sheet(fight, user, "attack", situation, target.name)
        strike.natural = strike.roll is None
        strike.reckon()
    if strike.roll is None:
        strike.rolled_with = strike.bonus
        strike.roll = yield from rolls.d20(
            fight, user, "attack", "attack", strike.bonus, target, strike.blow
        )
    if len(fight.events) > told + 1:  # someone answered the roll
        strike.reckon()
        yield from _lean_anew(strike)


def _lean_anew(strike: Strike) -> Resolution[bool]:
    """Advantage that comes or goes after the roll adds a second die, or takes it away."""
    earlier, bonus = strike.rolled_with, strike.bonus
    if earlier is None or earlier.lean == bonus.lean:
        return False
    strike.rolled_with = bonus
    strike.roll = yield from rolls.throw(
        strike.fight, strike.act.user, "attack", bonus, thrown=earlier.first_die
    )
    return True


def _strike(
    fight: Fight,
    act: Act,
    node: e.Attack,
    target: Combatant,
    blow: Blow,
    declared: Happening,
) -> Resolution[bool]:
    """Roll against one target and run the Hit or Miss line; False if an interrupt prevents it."""
    user = act.user
    if fight.positions.to_state():
        yield from ask_circumstances(fight, act, target)
        yield from auras.ask_about(fight, target)
    blow.natural, blow.altered = 0, declared.altered
    strike = Strike(fight, act, node, target, blow)
    if fight.doubts:
        yield from settled(fight, user, strike.reckon)
    strike.turned = declared.stand_in is not None
    if strike.needs_roll():
        yield from _roll(strike)
    outcome = strike.report()

    happening = strike.happening(outcome)
    answered: tuple[str, ...] = ()  # a miss that becomes a hit can be answered as a hit
    while happening.moment in fight.before and happening.moment not in answered:
        answered += (happening.moment,)
        told = len(fight.events)
        if found := listeners.awaiting(fight, fight.before, happening):
            happening.possible = partial(strike.still, outcome != "miss")
            yield from triggers.interrupt(fight, happening, found)
        blow.altered += happening.altered
        if happening.stand_in is not None:  # a hit lands on the other, and a miss is rolled anew
            target = _turn(fight, act, blow, target, happening.stand_in)
            if outcome == "miss":
                strike.use_up()
                return (yield from _strike_again(fight, act, node, target, blow, happening))
            strike.target = target
            happening = strike.happening(outcome)
            break
        if (
            happening.cancelled
            or happening.rerolled
            or happening.altered
            or len(fight.events) > told
        ):
            if happening.cancelled or not (happening.has_landed or strike.possible()):
                strike.use_up()
                return False
            outcome = yield from _reconsider(strike, happening.rerolled, outcome)
            happening = strike.happening(outcome)
    if happening.moment in fight.after:
        act.reactions += listeners.awaiting(fight, fight.after, happening)

    outer = act.target, act.blow, act.outcome, act.boosted
    act.target, act.blow, act.outcome = target, happening.blow, outcome
    act.boosted = False
    if outcome != "miss":
        act.hits.append(target)
    if strike.bonus.used_up or strike.defense.used_up:
        strike.use_up(damage_to_come=True)
    yield from tree.run(fight, act, node.miss if outcome == "miss" else node.hit)
    act.target, act.blow, act.outcome, act.boosted = outer
    if strike.bonus.used_up:
        strike.use_up()
    lasting.outlive_trigger(fight, user, target)
    history.record(fight, act, target, "attacks")
    history.record(fight, act, target, "misses" if outcome == "miss" else "hits")
    return True


def _strike_off_hand(
    fight: Fight, act: Act, node: e.Attack, target: Combatant, blow: Blow, declared: Happening
) -> Resolution[bool]:
    """With the other weapon in hand. A double weapon, being the only one, is used again."""
    main, manner = act.weapon, blow.manner
    others = [x for x in targeting.weapons_for(act.user, act.power) if x is not main]
    act.weapon = blow.weapon = others[0] if others else main
    blow.manner = (*manner, "off hand")
    made = yield from _strike(fight, act, node, target, blow, declared)
    act.weapon = blow.weapon = main
    blow.manner = manner
    return made


def _strike_again(
    fight: Fight, act: Act, node: e.Attack, target: Combatant, blow: Blow, turning: Happening
) -> Resolution[bool]:
    fight.depth += 1  # two creatures may turn one attack back and forth
    made = yield from _strike(fight, act, node, target, blow, turning)
    fight.depth -= 1
    return made


def _reconsider(strike: Strike, rerolled: bool, outcome: Outcome) -> Resolution[Outcome]:
    """The outcome once interrupts have had their say. It is told again if its numbers differ."""
    fight, before = strike.fight, (strike.bonus.total, strike.defense.total)
    strike.natural |= rerolled
    strike.reckon()
    if rerolled:
        strike.rolled_with = strike.bonus
        strike.roll = yield from rolls.throw(
            fight, strike.act.user, "attack", strike.bonus, "reroll"
        )
    elif not (yield from _lean_anew(strike)):
        same = before == (strike.bonus.total, strike.defense.total)
        if same and strike.outcome() == outcome:
            return outcome
    return strike.report()
