"""A fight's state between two actions, as JSON.

A creature's powers are only named, since they are compiled again from their cards. An effect in
play is kept as it was imposed. Whatever is worked out from the rest is left out.
"""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from bloodied.campaign.fights.values import Json, Reader, Unreadable, Writer
from bloodied.grid.layout import layout_of
from bloodied.grid.spaces import NOWHERE, Space
from bloodied.model.encounter import Encounter
from bloodied.model.node import Node
from bloodied.model.power import Power
from bloodied.model.states import Radiate, Token
from bloodied.referee import lasting, listeners
from bloodied.referee.combatant import Combatant, Lasting, Readied
from bloodied.referee.fight import Fight
from bloodied.referee.positions import MapPositions
from bloodied.referee.repertoire import Repertoire

OF_FIGHT = """active round turn surprise_round ended taken history effects exposures endings grabs
    casts floor facts stirred unfound awaited""".split()
OF_COMBATANT = """space initiative hp temp_hp surges status out present failed_death_saves stable
    ever_bloodied stealth holding carrying own_dice slots bought acted done_after immediate_spent_on
    action_points action_point_rounds spent last_used counters dealt turns_begun latest_turn
    turn_before moved_turn moved_from delaying put_back readied mount riders owner companions
    summoned effects apart""".split()
OF_EFFECT = """name source bearer states ends power clock due imposed so_long_as target parties cast
    sustainable times_sustained kept_turn unsavable_turn failed_saves used grab_range power_area
    radiated_by area middle outline difficult conjuration space summoned""".split()
_REMEMBERED = 5000


class Snapshots:
    """Takes them of one encounter, remembering how its unchanging parts are written."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._written: dict[int, tuple[Node, Json]] = {}
        self._order: list[str] = []

    def take(self, fight: Fight) -> Json:
        order = [who.name for who in fight.order]  # a power is named by the first who has it
        if len(self._written) > _REMEMBERED or order != self._order:
            self._written, self._order = {}, order
        writer = _FightWriter(fight, self._written)
        _, generator, _ = fight.dice.random.getstate()
        state = {
            "joined": writer.write(fight.encounter.entrants[len(self._encounter.entrants) :]),
            "closed": writer.write(fight.layout.closed if fight.layout else 0),
            "dice": [list(generator), writer.write(fight.dice.scripted)],
            "fight": writer.fields(fight, OF_FIGHT),
            "order": [[who.name, writer.fields(who, OF_COMBATANT)] for who in fight.order],
            "things": [[who.name, writer.fields(who, OF_COMBATANT)] for who in fight.things],
        }
        # Writing one effect can bring another to light.
        return state | {"effects": [writer.fields(x, OF_EFFECT) for x in writer.effects]}

    def restore(self, state: Json) -> tuple[Fight, list[str]]:
        """The fight, and a notice for each effect that this version can no longer run."""
        entrants = (*self._encounter.entrants, *Reader().read(state["joined"]))
        encounter = replace(self._encounter, entrants=entrants)
        fight = Fight(encounter, 0, [Repertoire(x.creature, encounter.rules) for x in entrants])
        reader = _FightReader(fight, len(state["effects"]))
        fight.order[:] = [fight[name] for name, _ in state["order"]]
        if encounter.board is not None:
            fight.layout = layout_of(encounter.board, reader.read(state["closed"]))
            fight.positions = MapPositions(fight.layout, fight.order)
        generator, scripted = state["dice"]
        fight.dice.random.setstate((fight.dice.random.VERSION, tuple(generator), None))
        fight.dice.scripted = reader.read(scripted)
        reader.fill(fight, state["fight"])
        for name, fields in (*state["order"], *state["things"]):
            reader.fill(fight[name], fields)
        notices = []
        for effect, fields in zip(reader.effects, state["effects"], strict=True):
            if not reader.fill(effect, fields):
                effect.states = effect.states or (Token(effect.name),)
                notices.append(
                    f"This version cannot run all of {effect.source.name}'s {effect.name} as it was"
                    " saved, so the GM applies it."
                )
        for effect in reader.effects:
            _share_states(effect)
        for who in fight.order:
            lasting.take_stock(fight, who)
        listeners.index(fight)
        return fight, notices


def _share_states(effect: Lasting) -> None:
    """An aura knows what it has given by identity, which JSON does not keep."""
    if effect.radiated_by is not None:
        auras = [state for state in effect.radiated_by.states if isinstance(state, Radiate)]
        given = [state for aura in auras for state in aura.states]
        effect.states = tuple(given[given.index(x)] if x in given else x for x in effect.states)


def _powers_of(who: Combatant) -> list[Power]:
    plain = who.repertoire.under((), False)
    return [*plain.ways, *plain.traits, *who.creature.powers]


class _FightWriter(Writer):
    def __init__(self, fight: Fight, written: dict[int, tuple[Node, Json]]) -> None:
        self.effects: list[Lasting] = []
        self._places: dict[Lasting, int] = {}
        self._fight, self._written = fight, written

    def fields(self, thing: object, names: Sequence[str]) -> Json:
        return dict(zip(names, map(self.write, attrgetter(*names)(thing)), strict=True))

    def write_object(self, value: Any) -> Json:
        if isinstance(value, Combatant):
            return {"who": value.name}
        if isinstance(value, Space):
            return {"space": None if value is NOWHERE else [value.square, value.width]}
        if isinstance(value, Lasting):
            if value not in self._places:
                self._places[value] = len(self.effects)
                self.effects.append(value)
            return {"effect": self._places[value]}
        if isinstance(value, Readied):
            return {"readied": self.write((value.ways, value.words, value.triggers))}
        if id(value) not in self._written:
            own = self._own_power(value) if isinstance(value, Power) else None
            self._written[id(value)] = value, own or super().write_object(value)
        return self._written[id(value)][1]

    def _own_power(self, power: Power) -> Json:
        for who in self._fight.order + self._fight.things:
            namesakes = [other for other in _powers_of(who) if other.name == power.name]
            if power in namesakes:
                return {"power": [who.name, power.name, namesakes.index(power)]}
        return None


class _FightReader(Reader):
    def __init__(self, fight: Fight, effects: int) -> None:
        self._fight = fight
        self.effects = [Lasting("", fight.active, None, ()) for _ in range(effects)]

    def fill(self, thing: object, fields: Json) -> bool:
        """False if any field could not be read."""
        whole = True
        for name, value in fields.items():
            try:
                setattr(thing, name, self.read(value))
            except Unreadable:
                whole = False
        return whole

    def read_object(self, kind: str, content: Json) -> Any:
        match kind:
            case "who":
                return self._fight[content]
            case "space":
                return self._fight.map.space(*content) if content else NOWHERE
            case "effect":
                return self.effects[content]
            case "readied":
                return Readied(*self.read(content))
            case "power":
                who, name, place = content
                namesakes = [x for x in _powers_of(self._fight[who]) if x.name == name]
                if not namesakes:
                    raise Unreadable(name)
                return namesakes[min(place, len(namesakes) - 1)]
        return super().read_object(kind, content)
