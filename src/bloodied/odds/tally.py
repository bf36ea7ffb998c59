"""Counting what happens in fights, from their events and decisions. This is the hot path."""

from collections import defaultdict
from typing import NamedTuple

from bloodied.referee import budget
from bloodied.referee.answers import Answer, Choose, Use
from bloodied.referee.combatant import Combatant
from bloodied.referee.decisions import Decision, Pick
from bloodied.referee.events import Attacked, Damaged, LeftToGM, Noted, RoundBegan, TurnBegan, Used
from bloodied.referee.fight import Fight
from bloodied.referee.offers import Offer

# By (what is counted, the creature, a slot, power, square or passage). Whole numbers add up alike
# in any order, which is why the totals do not depend on how the fights were shared out.
Counts = dict[tuple[str, str, str], int]

SLOTS = ("standard", "move", "minor")
_FALLS = ("dying", "dead", "knocked out")


class Outcome(NamedTuple):
    """How one fight ended. From `drops` on, it is the sum over the party."""

    winner: str | None
    rounds: int
    drops: int
    deaths: int
    hit_points: int
    surges: int
    dailies: int


class Tally:
    """Call `begin` for each fight, `read` between its actions, and `end` when it is decided.

    A slot is idle unless it is counted as something else, so the commonest case costs nothing.
    """

    def __init__(self, party: list[str]) -> None:
        self.counts: defaultdict[tuple[str, str, str], int] = defaultdict(int)
        self._party = party
        self.begin()

    def begin(self) -> None:
        self._read = 0
        self._active = ""  # whose turn is under way; empty once that turn has been counted
        self._paid: list[str] = []
        self._eventful = False
        self._round = self._turn_round = self._last_round = 0
        self._dropped: set[str] = set()
        self._passages: set[tuple[str, str, str]] = set()

    def read(self, fight: Fight) -> None:
        """Count the events since the last reading."""
        counts, events = self.counts, fight.events
        for event in events[self._read :]:
            if type(event) is Used:
                counts["uses", event.who, event.power] += 1
                if event.action:
                    self._pay(event)
            elif type(event) is Attacked:
                counts[event.outcome, event.who, event.power] += 1
            elif type(event) is Damaged:
                counts["damage", event.by, event.power] += event.amount
                counts["damage taken", event.who, ""] += event.amount
            elif type(event) is TurnBegan:
                self._open(fight, event.who)
            elif type(event) is Noted:
                self._note(fight, event)
            elif type(event) is RoundBegan:
                self._round = event.round
            elif type(event) is LeftToGM:
                self._passages.add(("left out", event.who, f"{event.power}\n{event.text}"))
        self._read = len(events)

    def _pay(self, event: Used) -> None:
        paid = event.paid
        self._eventful = True
        if paid in SLOTS:  # a mount or a companion spends the slots of whoever's turn it is
            self._paid.append(paid)
            self.counts["used" if paid == event.action else "traded", self._active, paid] += 1
        else:
            self.counts["paid", event.who, paid] += 1
        if event.also_paid in SLOTS:
            self._paid.append(event.also_paid)
            self.counts["used", self._active, event.also_paid] += 1

    def _note(self, fight: Fight, event: Noted) -> None:
        fact, name = event.fact, event.who
        if fact in _FALLS:
            self._eventful = True
            self._last_round = self._round
            space = fight[name].space
            if space.squares and (fact != "dead" or name not in self._dropped):
                self.counts["fell", name, fight.map.board.name(space.square)] += 1
            self._dropped.add(name)
        elif fact == "delayed":
            self._active = ""
        elif fact == "delay lost":
            self.counts["turns", name, ""] += 1
        elif fact == "resumed":  # the turn that it cuts into will begin again
            self._active = ""
            self._open(fight, name)

    def _open(self, fight: Fight, name: str) -> None:
        if self._active:  # it fell in the middle of its turn
            self._close(fight, fight[self._active], True)
        self._active, self._turn_round, self._eventful = name, self._round, False
        self._paid.clear()

    def end_turn(self, fight: Fight) -> None:
        """The active creature is about to end its turn."""
        who = fight.active
        self._close(fight, who, bool(who.bans) or fight.surprise_round)

    def _close(self, fight: Fight, who: Combatant, hindered: bool) -> None:
        if hindered:
            fate = "lost" if who.fighting else "down"
            for slot in SLOTS:
                if slot not in self._paid and _denied(fight, who, slot):
                    self.counts[fate, who.name, slot] += 1
        self.counts["turns", who.name, ""] += 1
        self._active, self._last_round = "", max(self._turn_round, self._last_round)

    def answered(self, decision: Decision, answer: Answer) -> None:
        """Count a trigger's offer, and whether it is taken. A granted attack is no trigger."""
        name = decision.who.name
        if isinstance(decision, Offer):
            if decision.within is None:
                for power in {chance.power.name for chance in decision.chances}:
                    self.counts["offered", name, power] += 1
                if isinstance(answer, Use):
                    self.counts["taken", name, decision.chances_for(answer)[0].power.name] += 1
        elif isinstance(decision, Pick) and decision.allowing:
            action = decision.allowing.action
            if action and not budget.is_turn_action(action):
                self.counts["offered", name, decision.power] += 1
                if isinstance(answer, Choose) and answer.choices == ("yes",):
                    self.counts["taken", name, decision.power] += 1

    def end(self, fight: Fight) -> Outcome:
        """A turn that has only just begun when the fight is decided was never taken."""
        if self._active and self._eventful:
            self._close(fight, fight[self._active], True)
        counts = self.counts
        for passage in self._passages:
            counts[passage] += 1
        drops = deaths = hit_points = surges = dailies = 0
        for entrant in fight.encounter.entrants:
            name = entrant.creature.name
            who = fight[name]
            at_first = who.creature.hp if entrant.current_hp is None else entrant.current_hp
            lost = max(at_first, 0) - max(who.hp, 0)
            dropped, died = int(name in self._dropped), int(who.status == "dead")
            spent, used = who.creature.surges - who.surges, _dailies(who)
            counts["drops", name, ""] += dropped
            counts["deaths", name, ""] += died
            counts["hit points", name, ""] += lost
            counts["surges", name, ""] += spent
            counts["dailies", name, ""] += used
            counts["action points", name, ""] += len(who.action_point_rounds)
            if name in self._party:
                drops, deaths, hit_points = drops + dropped, deaths + died, hit_points + lost
                surges, dailies = surges + spent, dailies + used
        rounds = max(self._last_round, 1)
        return Outcome(fight.winner, rounds, drops, deaths, hit_points, surges, dailies)


def _denied(fight: Fight, who: Combatant, slot: str) -> bool:
    """Whether a slot that is left could not be spent, and not for having chosen to charge."""
    if not who.fighting or "actions" in who.bans or (slot == "move" and "moving" in who.bans):
        return True
    return who is fight.active and not (who.done_after or budget.can_pay(fight, who, slot))


def _dailies(who: Combatant) -> int:
    used = 0
    for name, times in who.spent.items():
        ways = who.repertoire.named(name)
        if ways and ways[0].usage.per == "day":
            used += times
    return used
