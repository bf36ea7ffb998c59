"""The state of a fight. Between actions it is plain data, and a deep copy is a snapshot."""

from dataclasses import replace
from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.grid.board import Square, Squares, first
from bloodied.grid.layout import Layout, layout_of
from bloodied.model.creature import Item
from bloodied.model.encounter import COUNTERMEASURE, Encounter, Entrant, Thing
from bloodied.model.errors import Refused
from bloodied.model.states import Modifier, Radiate
from bloodied.model.words import DEFENSES, did_you_mean, folded
from bloodied.referee.events import UNSEEN_OBSTACLE, Event, Fact, Noted
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.dice import Dice
from bloodied.referee.state.listener import Listener
from bloodied.referee.state.map_positions import MapPositions
from bloodied.referee.state.positions import Positions
from bloodied.referee.state.repertoire import Repertoire
from bloodied.referee.state.scope import Happening
from bloodied.referee.state.told_positions import ToldPositions

_THING_DEFENSE: Final = 12  # at level 0, where its stat block gives none


def party_of(encounter: Encounter) -> str:
    """The players' side: that of the first hero or, with none, of the first creature."""
    heroes = [entrant for entrant in encounter.entrants if entrant.creature.kind == "hero"]
    return (heroes or encounter.entrants)[0].side


@mypyc_attr(serializable=True)
class Fight:
    def __init__(self, encounter: Encounter, seed: int, repertoires: list[Repertoire]) -> None:
        self.encounter = encounter
        self.rules = encounter.rules
        self.switches = encounter.rules.switches
        self.dice = Dice(seed, encounter.dice)
        self.events: list[Event] = []
        board = encounter.board
        self.layout: Layout | None = layout_of(board, board.closed) if board else None
        # With no map, all that is dropped lies at square 0.
        self.floor: dict[Square, list[Item]] = {s: list(i) for s, i in encounter.floor.items()}

        self.order = [
            Combatant(entrant, repertoire)
            for entrant, repertoire in zip(encounter.entrants, repertoires, strict=True)
        ]
        self.positions: Positions = (
            MapPositions(self.layout, self.order, self.switches)
            if self.layout
            else ToldPositions(self)
        )
        self._named = {folded(combatant.name): combatant for combatant in self.order}
        self._named |= {combatant.name: combatant for combatant in self.order}
        self.things = [self._stand_in(thing) for thing in encounter.things]
        self._named |= {folded(thing.name): thing for thing in self.things}
        self.unfound = [thing.name for thing in encounter.things if thing.hidden]
        self.awaited: list[Combatant] = []  # the reinforcements that are yet to arrive
        self.active = self.order[0]
        self.round = 0
        self.turn = 0  # counts every turn of the fight
        self.surprise_round = False
        self.ended = False  # by the GM
        self.taken: dict[tuple[str, str], int] = {}  # how often, this turn: (creature, what)

        # The last turn and round of each (deed, doer, sufferer, power), if any card asks.
        self.history: dict[tuple[str, str, str, str], tuple[int, int]] | None = None
        self.pauses = 0  # how often it has waited for an answer, and its events may have been read

        self.effects: list[Lasting] = []  # oldest first; traits are only on their bearers
        self.exposures: list[Lasting] = []  # those that are settled after the fight
        self.loosed: list[Lasting] = []  # grabs that this action has ended, with aftereffects
        self.endings = 0  # the bits of the rarer ways of ending that have been met
        self.met = 0  # and of the conditions that anyone has had
        self.grabs = False  # whether there has been one
        self.casts = 0
        # Kept by `indexing.index`: who awaits each moment, and the effects that reach others.
        self.before: dict[str, list[Listener]] = {}
        self.after: dict[str, list[Listener]] = {}
        self.heeded = 0  # the bits of the moments in those two
        self.listeners: dict[Combatant, list[Listener]] = {}  # of each one's repertoire
        self.sentries: list[Listener] = []  # all that await a step
        self.radiating: dict[str, list[tuple[Lasting, Radiate, Modifier]]] = {}  # as `bearings`
        self.hindering: list[Lasting] = []
        self.conditional: list[Lasting] = []  # those that `auras.review` keeps up to date

        # For the summary, by name. Damage to one's own side does not count as dealt.
        self.damage_dealt: dict[str, int] = {}
        self.damage_taken: dict[str, int] = {}
        self.fallen: list[str] = []  # those who have been at 0 hit points

        # What people have said in this action, by question; and what they have yet to be asked,
        # with whoever must say if it is a switch on a roll.
        self.facts: dict[str, bool] = {}
        self.doubts: dict[str, tuple[Combatant, str] | None] = {}

        # These matter only inside an action.
        self.depth = 0
        # What the powers under way are answering, outermost first, and whether they interrupt it.
        self.answering: list[tuple[Happening, bool]] = []
        self.runaway = False
        self.stirred = False  # something has moved, so the hidden may be seen
        self.weighing_advantage: set[tuple[str, str]] = set()  # (attacker, target)
        self.saving_against: tuple[str, ...] = ()

    def _stand_in(self, thing: Thing) -> Combatant:
        """Like a vehicle, it is not in the order, and has none of the ruleset's actions."""
        sheet, party = thing.sheet, party_of(self.encounter)
        usual = dict.fromkeys(DEFENSES, _THING_DEFENSE + sheet.level)
        defenses, tags = {**usual, **sheet.defenses}, sheet.tags | {thing.kind}
        sheet = replace(sheet, kind="vehicle", hp=max(sheet.hp, 1), defenses=defenses, tags=tags)
        side = thing.side or next((who.side for who in self.order if who.side != party), party)
        own = tuple([x for x in sheet.powers if COUNTERMEASURE not in x.keywords])
        who = Combatant(Entrant(sheet, side), Repertoire(replace(sheet, powers=own), self.rules))
        who.thing, who.present, who.out = thing, thing.is_breakable, "part of the map"
        who.space = self.map.space(first(thing.squares))
        return who

    def __getitem__(self, name: str) -> Combatant:
        if name == self.active.name:
            return self.active
        combatant = self._named.get(name) or self._named.get(folded(name))
        if combatant is None:
            hint = did_you_mean(name, [combatant.name for combatant in self.order])
            raise Refused("names", f'Nobody in this fight is called "{name}".{hint}')
        return combatant

    def __contains__(self, name: str) -> bool:
        return folded(name) in self._named

    def place_of(self, who: Combatant) -> int:
        """In the order. `list.index` is slower, since it asks each creature whether it is equal."""
        return next(place for place, other in enumerate(self.order) if other is who)

    def add(self, entrant: Entrant, who: Combatant) -> None:
        self.encounter = replace(self.encounter, entrants=(*self.encounter.entrants, entrant))
        self.order.append(who)
        self._named[who.name] = self._named[folded(who.name)] = who

    @property
    def map(self) -> Layout:
        if self.layout is None:
            raise Refused("no map", "This fight has no map.")
        return self.layout

    def reshape(self, layout: Layout) -> None:
        """A door has swung, or a wall has come or gone."""
        self.layout, self.positions = layout, MapPositions(layout, self.order, self.switches)
        self.stirred = True

    def note(self, who: Combatant, fact: Fact, detail: str = "", squares: Squares = 0) -> None:
        self.events.append(Noted(who.name, fact, detail, squares))

    def note_obstacle(self, who: Combatant) -> None:
        """A creature, or what it moves or makes, has run into something that it did not know of."""
        self.events.append(Noted(who.name, "stopped", UNSEEN_OBSTACLE, is_probe=True))

    def note_at(self, who: Combatant, fact: Fact, square: Square | None, what: str = "") -> None:
        """A fact whose detail ends with where it is, if there is a map."""
        where = self.positions.at(square)
        self.note(who, fact, what + where, 1 << square if where and square is not None else 0)

    def recall(self, question: str, switch: tuple[Combatant, str] | None = None) -> bool | None:
        """What has been said to a question. If nothing has, it becomes a doubt.

        A `switch` is the creature whose player must judge some printed words, and those words.
        """
        if question not in self.facts:
            self.doubts[question] = switch
        return self.facts.get(question)

    def forget(self) -> None:
        """What was said may no longer be so."""
        if self.facts or self.doubts:
            self.facts.clear()
            self.doubts.clear()
        self.positions.forget()

    def sides_fighting(self) -> set[str]:
        """A side is not beaten while it has a reinforcement to come."""
        sides = {combatant.side for combatant in self.order if combatant.fighting}
        return sides | {who.side for who in self.awaited if not who.is_vehicle}

    @property
    def over(self) -> bool:
        """Whether it is decided. Play can go on all the same, unless the GM has ended it."""
        if self.awaited:
            return self.ended or len(self.sides_fighting()) < 2
        side = None
        for combatant in self.order:
            if combatant.side != side and combatant.fighting:
                if side is not None:
                    return self.ended
                side = combatant.side
        return True

    @property
    def winner(self) -> str | None:
        sides = self.sides_fighting()
        return sides.pop() if len(sides) == 1 else None
