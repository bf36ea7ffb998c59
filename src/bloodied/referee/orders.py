"""Turning a whole order, as a script or a command gives it, into answers as each is asked for."""

from dataclasses import replace

from bloodied.grid.board import Square
from bloodied.grid.spaces import distance
from bloodied.model import effects as e
from bloodied.model.encounter import Order
from bloodied.model.errors import Refused
from bloodied.model.node import walk
from bloodied.model.words import standard_words
from bloodied.referee.answers import Answer, Choose, EndTurn, Go, Pass, Resume, Sustain, Use
from bloodied.referee.decisions import Decision, Pick
from bloodied.referee.queries import legality
from bloodied.referee.queries.routes import Route
from bloodied.referee.rules.scenery import zones
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.plan import plan_of


def square_named(fight: Fight, name: str) -> Square:
    square = fight.positions.pointed_at(name)
    if square is None:
        raise Refused("no map", "This fight has no map.")
    return square


def way_named(fight: Fight, move: tuple[str, ...] | str) -> Go:
    if isinstance(move, str):
        return Go(to=square_named(fight, move))
    return Go(tuple(square_named(fight, name) for name in move))


def doer(who: Combatant, power: str, option: str | None = None) -> Combatant:
    """Who uses a power: the creature named or, if it has none such, its mount or a companion."""
    able = [x for x in (who, who.mount, *who.companions) if x and x.repertoire.named(power)]
    if option and who.companions:  # a command goes by the name of the power that summons
        able = [x for x in able if option in [y.option for y in x.repertoire.named(power)]] or able
    return next((x for x in able if x is who or (x.present and x.payer is who.payer)), who)


class Errand:
    """An order, and what of it has yet to be used."""

    def __init__(self, fight: Fight, order: Order) -> None:
        if order.improvised is None:
            order = replace(order, who=doer(fight[order.who], order.use, order.option).name)
        self.order = order
        self._later: list[str] = []  # targets for the choices that come after the first
        self._moved = False
        # A wall's squares after its first, which `at` or `move` gives.
        squares = [order.move] if isinstance(order.move, str) else list(order.move or ())
        self._wall = squares[1:] if squares and order.at == squares[0] else squares
        self.answer = self._opening_answer(fight)

    def _opening_answer(self, fight: Fight) -> Answer:
        order = self.order
        who, name = fight[order.who], standard_words(order.use)
        if not who.repertoire.named(order.use):
            if name == "end turn":
                return EndTurn(who.name)
            if name == "resume":
                return Resume(who.name)
            if name == "sustain":
                return Sustain(who.name, order.power)
        use = Use(
            who.name,
            order.use,
            order.targets,
            fight.positions.pointed_at(order.at) if order.at else None,
            order.option,
            order.item,
            order.power,
            order.trigger,
            order.compiled_trigger,
            order.knock_out,
            order.improvised,
            order.overruled,
        )
        ways = legality.ways_meant(who, use)
        if ways and order.targets and any(_asks_for_target(n) for n in walk(ways[0].effects)):
            first = ways[0].targets
            shape = plan_of(ways[0])
            count = 0 if first is None or shape.aims_late else first.count
            count = 1 if shape.charges else count
            use.targets, self._later = order.targets[:count], list(order.targets[count:])
        return use

    def owns(self, decision: Decision) -> bool:
        return decision.use is self.answer

    def adopt(self, decision: Decision) -> None:
        """Speak for the rest of the effect that asks this, which no answer of its own began."""
        self._later = list(self.order.targets)
        self.answer = decision.use or self.answer

    def reply(self, fight: Fight, decision: Decision) -> Answer | None:
        """What the order says to a decision that is part of it; None if it does not say."""
        if isinstance(decision, Route):
            return self._way(fight, decision)
        if isinstance(decision, legality.Offer):
            return self._aim(fight, decision)
        return self._pick(fight, decision) if isinstance(decision, Pick) else None

    def _way(self, fight: Fight, route: Route) -> Answer | None:
        order, user = self.order, fight[self.order.who]
        for name, square in order.force.items():
            mover = fight[name]
            if (mover.mount or mover).name == route.mover:
                return way_named(fight, square)
        move = order.move
        if route.conjuration:
            move = order.at or move
        elif route.mover != (user.mount or user).name:
            return None
        if not move or (self._moved and not route.resumed):
            return None
        self._moved = True
        if not route.resumed:
            return way_named(fight, move)
        onward = Go(tuple(route.rest))
        return onward if route.rest and route.allows(onward) else None

    def _aim(self, fight: Fight, offer: legality.Offer) -> Answer | None:
        assert isinstance(self.answer, Use)
        named = offer.who.repertoire.named(self.order.use)
        chosen = [c for c in offer.chances if any(c.power is way for way in named)]
        chances = chosen or offer.chances
        chance = chances[0]
        creatures = chance.power.targets
        count = creatures.count if creatures and chance.against is None else 0
        targets = tuple(self._later[:count])
        if len(self._later) > count:  # the last name serves for any further attacks
            del self._later[:count]
        if not (targets or (chosen and chance.against)) and self.answer.at is None:
            return None
        uses = [
            Use(offer.who.name, c.power.name, targets, self.answer.at, c.power.option)
            for c in chances
        ]
        if any(not fight[name].present for name in targets):  # an earlier attack has killed it
            return Pass()
        return next((use for use in uses if offer.allows(use)), uses[0])

    def _pick(self, fight: Fight, pick: Pick) -> Answer | None:
        order = self.order
        if pick.topic == "target" and self._later:
            chosen = tuple(self._later[: pick.most])
            del self._later[: pick.most]
            return Choose(chosen)
        if pick.topic == "wall" and order.move:
            return Choose((self._wall.pop(0) if self._wall else zones.END_OF_WALL,))
        if pick.topic == "power" and order.power:
            return Choose((order.power,))
        if pick.topic == "applies" and order.applies:
            return Choose(order.applies)
        if pick.topic == "provokes" and order.provokes is not None:
            return Choose(order.provokes)
        if pick.topic == "square" and (square := order.at or order.move):
            return Choose((square if isinstance(square, str) else square[-1],))
        word = legality.meant(order.option, pick.words) if order.option else None
        if word is None and pick.topic == "branch":
            word = self._way_of_forcing(fight, pick)
        return Choose((word,)) if word else None

    def _way_of_forcing(self, fight: Fight, pick: Pick) -> str | None:
        """Of a push, a pull and a slide, the one that takes a target where the order says."""
        here = pick.who.space
        for name, square in self.order.force.items():
            space, at = fight[name].space, fight.positions.pointed_at(square)
            if at is None:
                continue
            there = fight.positions.space(at, space.width)
            gain = distance(here, there) - distance(here, space)
            fitting = ["push", "slide"] if gain > 0 else ["pull", "slide"] if gain else ["slide"]
            if word := next((mode for mode in fitting if mode in pick.words), None):
                return word
        return None


def _asks_for_target(node: object) -> bool:
    if isinstance(node, e.Move):
        return bool(node.midway or node.tramples)
    if isinstance(node, e.UsePower):
        return (node.who == "user" or node.directed) and node.against is None
    return isinstance(node, e.Aim) or (isinstance(node, e.Each) and node.creatures.count > 0)
