"""The decision between actions: the active creature acts, or anyone takes a free action."""

from collections.abc import Iterator

from mypy_extensions import mypyc_attr

from bloodied.model.effects import Choice
from bloodied.model.errors import Refused
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.words import did_you_mean
from bloodied.referee.answers import Answer, EndTurn, Resume, Sustain, Use
from bloodied.referee.decisions import Decision, Resolution
from bloodied.referee.queries import legality, things
from bloodied.referee.rules.combat import skills
from bloodied.referee.rules.effects import aftereffects, auras, diseases, lasting
from bloodied.referee.rules.powers import sustaining, using
from bloodied.referee.rules.rounds import turns
from bloodied.referee.rules.scenery import objects, traps
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight


@mypyc_attr(free_list_len=1)
class Turn(Decision):
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self.who = fight.active

    def accept(self, answer: Answer) -> Resolution[None]:
        """The action that an answer asks for, checked and not yet begun."""
        fight = self._fight
        if isinstance(answer, Use):
            who = fight[answer.who]
            if who.thing is not None:
                return _then_settle(fight, traps.set_off(fight, traps.by_hand(fight, who, answer)))
            act = legality.first_fitting(fight, who, self.chances_for(answer), answer)
            return _then_settle(fight, using.carry_out(fight, act))
        if isinstance(answer, EndTurn):
            if fight[answer.who] is not self.who:
                raise Refused("turn", f"It is {self.who.name}'s turn, not {answer.who}'s.")
            return _then_settle(fight, turns.end_turn(fight))
        if isinstance(answer, Sustain):
            effect, slot = sustaining.check_sustain(fight, answer)
            return _then_settle(fight, sustaining.sustain(fight, effect, slot))
        if isinstance(answer, Resume):
            turns.check_resume(fight, fight[answer.who])
            return _resume(fight, fight[answer.who])
        raise Refused("waiting", f"Nothing is being asked: it is {self.who.name}'s turn to act.")

    def chances_for(self, use: Use) -> list[legality.Chance]:
        """The ways that a use names, each with its occasion."""
        who = self._fight[use.who]
        ways = legality.ways_meant(who, use)
        if not ways:
            raise things.not_at_hand(self._fight, who, use.power) or _unknown(who, use)
        if len(ways) == 1 and not (who.readied or ways[0].triggers):
            return [legality.Chance(ways[0])]
        chances = [chance for way in ways if (chance := self._chance(who, way, use.overruled))]
        if not chances:
            # A spent budget is the likelier reason, and the more useful one to hear.
            legality.costed(self._fight, who, legality.Chance(ways[0]), use)
            raise Refused("triggers", f"{ways[0].name} needs its trigger, and none is waiting.")
        return chances

    def _chance(
        self, who: Combatant, way: Power, overruled: bool = False
    ) -> legality.Chance | None:
        readied = who.readied
        if readied and not readied.triggers and who is not self.who:
            return legality.Chance(way, readied=way in readied.ways)
        return legality.Chance(way) if overruled or not way.triggers else None

    def uses(self, who: Combatant, way: Power) -> Iterator[Use]:
        """The legal uses of one of a creature's powers."""
        chance = self._chance(who, way)
        return legality.legal_uses(self._fight, who, chance) if chance else iter(())

    def plain_options(self, who: Combatant) -> Iterator[Answer]:
        """What a creature can do now that is on no card."""
        plain: list[Answer] = [EndTurn(who.name), Resume(who.name)]
        sustained = dict.fromkeys(x.name for x in sustaining.sustainable(self._fight, who))
        return filter(self.allows, plain + [Sustain(who.name, name) for name in sustained])

    def may_cut_in(self, who: Combatant) -> bool:
        """Whether it is delaying and can resume now, or has readied an action on the GM's word."""
        waiting = who.readied is not None and not who.readied.triggers
        return waiting or (who.delaying and self.allows(Resume(who.name)))

    def options_of(self, who: Combatant) -> Iterator[Answer]:
        """All that one creature can do now."""
        yield from self.plain_options(who)
        for way in who.repertoire.ways:
            yield from self.uses(who, way)

    def options(self) -> Iterator[Answer]:
        yield from self.options_of(self.who)
        for other in self._fight.order:
            if other is not self.who:
                yield from self.options_of(other)

    def default(self) -> Answer:
        return EndTurn(self.who.name)


def _unknown(who: Combatant, use: Use) -> Refused:
    repertoire = who.repertoire
    if ways := repertoire.named(use.power):
        choices = [node for node in walk(ways[0].effects) if isinstance(node, Choice)]
        options = [label for choice in choices for label, _ in choice.branches]
        hint = did_you_mean(use.option or "", [way.option for way in ways if way.option] + options)
        return Refused("names", f'{ways[0].name} has no option "{use.option}".{hint}')
    if any(trait.name.casefold() == use.power.casefold() for trait in repertoire.traits):
        return Refused("triggers", f"{use.power} is a trait, which applies by itself.")
    hint = did_you_mean(use.power, [way.name for way in repertoire.ways])
    return Refused("names", f'{who.name} has no power or action called "{use.power}".{hint}')


def _resume(fight: Fight, who: Combatant) -> Resolution[None]:
    turns.resume(fight, who)
    yield from ()


def _then_settle(fight: Fight, action: Resolution[None]) -> Resolution[None]:
    yield from action
    yield from settle(fight)


def settle(fight: Fight) -> Resolution[None]:
    """Tidy up after an action, and pass play on if the active creature can have no more of it."""
    if fight.endings & codes.BY_GRAB:
        lasting.end_without_grabs(fight)
    while fight.loosed:
        yield from aftereffects.follow_a_grab(fight, fight.loosed.pop(0))
    fight.runaway = False
    if fight.conditional:
        auras.review(fight)
    fight.forget()
    if fight.endings & codes.BY_TRIGGER:
        lasting.expire(fight, [effect for effect in fight.effects if effect.ends == "trigger"])
    if fight.stirred and fight.met & codes.HIDDEN:
        skills.reveal_the_exposed(fight)
    fight.stirred = False
    if fight.exposures and fight.over:
        yield from diseases.settle_exposures(fight)
    active = fight.active
    if active.delaying:
        yield from turns.next_turn(fight, turns.place_after(fight, active))
    elif not turns.can_play(active):
        yield from turns.end_turn(fight)
    if fight.things:
        objects.look_around(fight)
