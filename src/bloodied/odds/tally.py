"""Counting what happens in fights, from their events and decisions. This is the hot path."""

from typing import Final, NamedTuple

from bloodied.model.encounter import Entrant
from bloodied.model.words import SLOTS
from bloodied.referee.answers import Answer, Choose, Use
from bloodied.referee.decisions import Decision, Passage, Pick
from bloodied.referee.events import Attacked, Damaged, LeftToGM, Noted, RoundBegan, TurnBegan, Used
from bloodied.referee.queries import budget
from bloodied.referee.queries.legality import Offer
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight

# By (what is counted, the creature, a slot, power, square or passage). Whole numbers add up alike
# in any order, which is why the totals do not depend on how the fights were shared out.
Counts = dict[tuple[str, str, str], int]

MARGINS: Final = 20  # a win is counted by which twentieth of its hit points the side has left
_FALLS: Final = ("dying", "dead", "knocked out")


class Outcome(NamedTuple):
    """How one fight ended. From `drops` on, it is the sum over the party."""

    winner: str | None
    rounds: int
    drops: int
    deaths: int
    hit_points: int
    surges: int
    dailies: int


class _Count:
    """A total, and those below it by a further name. The last name asked for is kept at hand."""

    def __init__(self) -> None:
        self.total = 0
        self.parts: dict[str, _Count] = {}
        self._name = ""
        self._part: _Count | None = None

    def of(self, name: str) -> "_Count":
        part = self._part
        if part is None or name is not self._name:
            part = self.parts.get(name)
            if part is None:
                part = self.parts[name] = _Count()
            self._name, self._part = name, part
        return part


class Tally:
    """Call `begin` for each fight, `read` between its actions, and `end` when it is decided.

    A slot is idle unless it is counted as something else, so the commonest case costs nothing.
    """

    def __init__(self, party: list[str]) -> None:
        # Three names are quicker to look up in turn than to hash as one key.
        self._counts = _Count()
        self._party = party
        self.begin()

    def counts(self) -> Counts:
        return {
            (what, who, detail): count.total
            for who, kinds in self._counts.parts.items()
            for what, details in kinds.parts.items()
            for detail, count in details.parts.items()
        }

    def _add(self, what: str, who: str, detail: str = "", number: int = 1) -> None:
        self._counts.of(who).of(what).of(detail).total += number

    def begin(self) -> None:
        self._read = 0
        self._active = ""  # whose turn is under way; empty once that turn has been counted
        self._paid = 0  # the bits of the slots
        self._eventful = False
        self._round = self._turn_round = self._last_round = 0
        self._dropped: set[str] = set()
        self._passages: set[tuple[str, str]] = set()

    def read(self, fight: Fight) -> None:
        """Count the events since the last reading."""
        events = fight.events
        for place in range(self._read, len(events)):
            event = events[place]
            if isinstance(event, Used):
                self._add("uses", event.who, event.power)
                if event.action:
                    self._pay(event)
            elif isinstance(event, Attacked):
                self._add(event.outcome, event.who, event.power)
            elif isinstance(event, Damaged):
                self._add("damage", event.by, event.power, event.amount)
                self._add("damage taken", event.who, "", event.amount)
            elif isinstance(event, TurnBegan):
                self._open(fight, event.who)
            elif isinstance(event, Noted):
                self._note(fight, event)
            elif isinstance(event, RoundBegan):
                self._round = event.round
            elif isinstance(event, LeftToGM):
                self._leave_out(event.who, event.power, event.text, event.card)
        self._read = len(events)

    def _leave_out(self, name: str, heading: str, text: str, card: str = "") -> None:
        passage = f"{heading}\n{card or heading}\n{text}"
        self._passages.add((name, passage))
        self._add("came up", name, passage)

    def _pay(self, event: Used) -> None:
        paid = event.paid
        self._eventful = True
        if codes.of_slot(paid):  # a mount or a companion spends the slots of whoever's turn it is
            self._paid |= codes.of_slot(paid)
            self._add("used" if paid == event.action else "traded", self._active, paid)
        else:
            self._add("paid", event.who, paid)
        if event.also_paid and codes.of_slot(event.also_paid):
            self._paid |= codes.of_slot(event.also_paid)
            self._add("used", self._active, event.also_paid)

    def _note(self, fight: Fight, event: Noted) -> None:
        fact, name = event.fact, event.who
        if fact in _FALLS:
            self._eventful = True
            self._last_round = self._round
            space = fight[name].space
            if space.squares and (fact != "dead" or name not in self._dropped):
                self._add("fell", name, fight.map.board.name(space.square))
            self._dropped.add(name)
        elif fact == "delayed":
            self._active = ""
        elif fact == "delay lost":
            self._add("turns", name)
        elif fact == "resumed":  # the turn that it cuts into will begin again
            self._active = ""
            self._open(fight, name)

    def _open(self, fight: Fight, name: str) -> None:
        if self._active:  # it fell in the middle of its turn
            self._close(fight, fight[self._active], True)
        self._active, self._turn_round, self._eventful = name, self._round, False
        self._paid = 0

    def end_turn(self, fight: Fight) -> None:
        """The active creature is about to end its turn."""
        who = fight.active
        self._close(fight, who, bool(who.barred) or fight.surprise_round)

    def _close(self, fight: Fight, who: Combatant, hindered: bool) -> None:
        if hindered:
            fate = "lost" if who.fighting else "down"
            for slot in SLOTS:
                if not self._paid & codes.of_slot(slot) and _denied(fight, who, slot):
                    self._add(fate, who.name, slot)
        self._add("turns", who.name)
        self._active, self._last_round = "", max(self._turn_round, self._last_round)

    def answered(self, decision: Decision, answer: Answer) -> None:
        """Count a trigger's offer, and whether it is taken. A granted attack is no trigger.

        Count too each question that is put to the GM, or to a player, for want of a reading.
        """
        name = decision.who.name
        if isinstance(decision, Offer):
            if decision.within is None:
                for power in {chance.power.name for chance in decision.chances}:
                    self._add("offered", name, power)
                if isinstance(answer, Use):
                    self._add("taken", name, decision.chances_for(answer)[0].power.name)
        elif isinstance(decision, Pick) and decision.allowing:
            action = decision.allowing.action
            if action and not budget.is_turn_action(action):
                self._add("offered", name, decision.power)
                if isinstance(answer, Choose) and answer.choices == ("yes",):
                    self._add("taken", name, decision.power)
        elif isinstance(decision, Pick):
            if decision.topic == "switch":
                power = decision.use.power if decision.use else ""
                self._leave_out(name, power, decision.switch)
            elif decision.who.thing and decision.words == ["no", "yes"]:  # a trap's trigger
                self._add("rulings", "")
        elif isinstance(decision, Passage) and not decision.only_watched_for:
            self._add("rulings", "")

    def end(self, fight: Fight) -> Outcome:
        """A turn that has only just begun when the fight is decided was never taken."""
        if self._active and self._eventful:
            self._close(fight, fight[self._active], True)
        for name, passage in self._passages:
            self._add("left out", name, passage)
        winner = fight.winner
        drops = deaths = hit_points = surges = dailies = left = whole = 0
        for entrant in fight.encounter.entrants:
            name = entrant.creature.name
            who = fight[name]
            at_first = who.creature.hp if entrant.current_hp is None else entrant.current_hp
            lost = max(at_first, 0) - max(who.hp, 0)
            dropped, died = int(name in self._dropped), int(who.status == "dead")
            spent, used = _surges(entrant) - who.surges, _dailies(who, entrant)
            self._add("drops", name, "", dropped)
            self._add("deaths", name, "", died)
            self._add("hit points", name, "", lost)
            self._add("surges", name, "", spent)
            self._add("dailies", name, "", used)
            self._add("action points", name, "", len(who.action_point_rounds))
            if entrant.side == winner:
                left, whole = left + max(who.hp, 0), whole + who.creature.hp
            if name in self._party:
                drops, deaths, hit_points = drops + dropped, deaths + died, hit_points + lost
                surges, dailies = surges + spent, dailies + used
        if winner is not None:
            self._add("won", winner, str(min(left * MARGINS // max(whole, 1), MARGINS - 1)))
        rounds = max(self._last_round, 1)
        return Outcome(winner, rounds, drops, deaths, hit_points, surges, dailies)

    def died_after(self, outcome: Outcome, name: str) -> Outcome:
        """Count a death that comes once the fight is decided."""
        self._add("deaths", name)
        return outcome._replace(deaths=outcome.deaths + int(name in self._party))


def _denied(fight: Fight, who: Combatant, slot: str) -> bool:
    """Whether a slot that is left could not be spent, and not for having chosen to charge."""
    if not (who.fighting and who.can_act) or (slot == "move" and who.barred & codes.CRAWLS):
        return True
    return who is fight.active and not (who.done_after or budget.can_pay(fight, who, slot))


def _surges(entrant: Entrant) -> int:
    return entrant.creature.surges if entrant.current_surges is None else entrant.current_surges


def _dailies(who: Combatant, entrant: Entrant) -> int:
    used = 0
    for name, times in who.spent.items():
        ways = who.repertoire.named(name)
        if ways and ways[0].usage.per == "day":
            used += times - entrant.spent.get(name, 0)
    return used
