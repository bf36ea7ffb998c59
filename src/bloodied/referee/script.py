"""Playing an encounter's script, one step after another."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

from bloodied.model.effects import Effects, May, Move, UsePower
from bloodied.model.encounter import Decline, Order, Step
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.model.words import standard_words
from bloodied.referee.answers import Answer, Choose, Pass, Use
from bloodied.referee.decisions import Decision, Pick
from bloodied.referee.events import Event
from bloodied.referee.orders import Errand, doer, way_named
from bloodied.referee.queries.legality import Offer
from bloodied.referee.queries.routes import FORCED, Route
from bloodied.referee.referee import Referee
from bloodied.referee.report import Json, state_of
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state.repertoire import does_the_same


@dataclass(slots=True)
class StepResult:
    events: list[Event] = field(default_factory=list)
    refusal: Refused | None = None
    state: Json | None = None


@dataclass(slots=True)
class _Taken:
    errand: Errand
    step: int
    answers: int  # how many had been given before it


class _IllegalChoice(Exception):
    """Part of the last order has proved illegal, such as where it pushes its target."""

    def __init__(self, taken: _Taken, refusal: Refused) -> None:
        self.taken = taken
        self.refusal = refusal


def play_script(referee: Referee, steps: Sequence[Step], keep_going: bool) -> list[StepResult]:
    """One result for each step played. Unless `keep_going`, the first refusal is the last."""
    script = Script(referee, keep_going)
    for step in steps:
        script.play(step)
    script.play("show")  # declines what is still on offer, as part of the last step
    results = script.results
    if len(results) > len(steps):
        rest = results.pop().events
        if results:
            results[-1].events += rest
    return results


def _offered_name(order: Order, decision: Decision) -> str:
    """The power that an order takes up, if it is offered. Sustaining need not name the only one."""
    if standard_words(order.use) == "sustain" and isinstance(decision, Pick):
        return "" if decision.allowing else order.power or decision.power
    return order.use if isinstance(decision, Pick) and decision.allowing else ""


def _names_of(offer: Pick) -> list[str]:
    """An offer goes by the name of the power that makes it, and of what it lets a creature do."""
    names, repertoire = [offer.power], offer.who.repertoire
    for effect in offer.allowing.effects if offer.allowing else ():
        if isinstance(effect, UsePower):
            names += [effect.power, *(way.name for way in repertoire.meant_by(effect.power))]
            if effect.power == "basic attack":
                names += ["melee basic attack", "ranged basic attack"]
        elif isinstance(effect, Move):
            names.append(effect.mode)
    return [standard_words(name) for name in names]


def _as_its_own(may: May) -> Effects:
    """What another's power allows a creature, as a card of its own would say it."""
    return tuple(
        replace(cast(Any, effect), who="user") if getattr(effect, "who", "") == may.who else effect
        for effect in may.effects
    )


class Script:
    """The steps played so far. Until its action is over, a step may yet prove to be refused."""

    def __init__(self, referee: Referee, keep_going: bool = True) -> None:
        self.results: list[StepResult] = []
        self._referee = referee
        self._keep_going = keep_going
        self._steps: list[Step] = []
        self._told = [0]  # how many events there are before each step
        self._taken: list[_Taken] = []  # the orders of the action under way

    def play(self, step: Step) -> None:
        results, steps, told = self.results, self._steps, self._told
        steps.append(step)
        while len(results) < len(steps):
            if results and results[-1].refusal and not self._keep_going:
                return
            number, result = len(results), StepResult()
            try:
                self._take(number, steps[number], result)
            except _IllegalChoice as illegal:
                # The whole order is taken back, with any later steps, which have only declined.
                number, result = illegal.taken.step, StepResult(refusal=illegal.refusal)
                self._referee.rewind(illegal.taken.answers)
                self._taken.remove(illegal.taken)
                del results[number:], told[number + 1 :]
            result.events = self._referee.events[told[number] :]
            results.append(result)
            told.append(len(self._referee.events))

    def _take(self, number: int, step: Step, result: StepResult) -> None:
        try:
            self._go_on()
            if isinstance(step, Order):
                self._order(number, step)
            elif isinstance(step, Decline):
                self._decline(step)
            else:
                self._finish_action()
                result.state = state_of(self._referee.fight)
        except Refused as refusal:
            result.refusal = refusal

    def _order(self, number: int, order: Order) -> None:
        referee = self._referee
        errand = Errand(referee.fight, order)
        answer = errand.answer
        while not isinstance(decision := referee.decision, Turn):
            if isinstance(decision, Offer) and isinstance(answer, Use):
                if decision.chances_for(answer):
                    break
            elif self._is_offered(decision, order.who, _offered_name(order, decision)):
                self._taken.append(_Taken(errand, number, len(referee.answers)))
                errand.adopt(decision)
                self._say(Choose(("yes",)))
                return
            elif self._is_granted_action(decision, order.who, order.use):
                self._say(Choose(("yes",)))
                return
            elif self._is_granted_move(decision, order.who, order.use):
                self._say(way_named(referee.fight, order.move or ()))
                return
            self._pass_up()
        if isinstance(decision, Turn):
            self._taken.clear()
        given = len(referee.answers)
        referee.answer(answer)
        self._taken.append(_Taken(errand, number, given))
        self._go_on()

    def _is_offered(self, decision: Decision, who: str, power: str) -> bool:
        """Whether a step speaks of the action that a lasting effect offers its creature."""
        return (
            isinstance(decision, Pick)
            and decision.topic == "offer"
            and self._referee.fight[who] in (decision.who, decision.who.payer)
            and standard_words(power) in _names_of(decision)
        )

    def _granted_actions(self, decision: Decision) -> list[Power]:
        """The actions, such as Stand Up, that do what another's power allows a creature."""
        if not (isinstance(decision, Pick) and decision.topic == "may" and decision.allowing):
            return []
        if decision.use is None or decision.who is self._referee.fight[decision.use.who]:
            return []
        allowed = _as_its_own(decision.allowing)
        return [way for way in decision.who.repertoire.ways if does_the_same(way, allowed)]

    def _is_granted_action(self, decision: Decision, who: str, action: str) -> bool:
        named = self._referee.fight[who].repertoire.named(action)
        granted = self._granted_actions(decision)
        return self._referee.fight[who] is decision.who and any(way in named for way in granted)

    def _is_granted_move(self, decision: Decision, who: str, action: str) -> bool:
        """Whether a step speaks of the movement that another's power allows its creature."""
        if not isinstance(decision, Route) or decision.use is None:
            return False
        names = (decision.mode, "move", standard_words(decision.use.power))
        named = self._referee.fight[who] in (decision.who, decision.who.payer)
        return named and standard_words(action) in names

    def _decline(self, step: Decline) -> None:
        referee = self._referee
        who = doer(referee.fight[step.who], step.power)
        ways = who.repertoire.named(step.power)
        while not isinstance(decision := referee.decision, Turn):
            offered = decision.chances if isinstance(decision, Offer) else []
            if decision.who is who and any(c.power is way for c in offered for way in ways):
                self._say(Pass(step.power))
                return
            if self._is_granted_action(decision, step.who, step.power):
                self._say(Choose(("no",)))
                return
            fits = self._is_granted_move(decision, step.who, step.power)
            fits = fits or self._is_offered(decision, step.who, step.power)
            self._pass_up()
            if fits:
                return
        raise Refused("triggers", f"{who.name} is not offered {step.power}.")

    def _finish_action(self) -> None:
        while not isinstance(self._referee.decision, Turn):
            self._pass_up()

    def _say(self, answer: Answer) -> None:
        self._referee.answer(answer)
        self._go_on()

    def _pass_up(self) -> None:
        self._say(self._referee.decision.default())

    def _go_on(self) -> None:
        """Answer for the orders under way, until an offer waits or the action is over."""
        referee = self._referee
        while not isinstance(decision := referee.decision, Turn):
            if isinstance(decision, Offer) and not decision.own:
                return
            if isinstance(decision, Pick) and decision.topic == "offer":
                return
            taken = next((t for t in self._taken if t.errand.owns(decision)), None)
            try:
                reply = taken.errand.reply(referee.fight, decision) if taken else None
                if reply is not None:
                    referee.answer(reply)
                    continue
            except Refused as refusal:
                # After an interrupt the order may have been legal when it was given, so it stands.
                if taken is not None and taken is self._taken[-1]:
                    raise _IllegalChoice(taken, refusal) from None
            if self._is_offer_to_move(decision) or self._granted_actions(decision):
                return
            referee.answer(self._unsaid())

    def _is_offer_to_move(self, decision: object) -> bool:
        if not isinstance(decision, Route) or decision.mode in FORCED or decision.use is None:
            return False
        return decision.who is not self._referee.fight[decision.use.who]

    def _unsaid(self) -> Answer:
        """With no map and no word on it, everyone is offered a chance that they can pass up."""
        decision = self._referee.decision
        if isinstance(decision, Pick) and decision.topic == "provokes":
            return Choose(tuple(decision.words))
        return decision.default()
