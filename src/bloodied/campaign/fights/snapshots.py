"""The stored form of a fight's state between two actions.

Whatever is worked out from the rest is left out. To store something more, add its `Field`.
"""

from dataclasses import replace

from bloodied.campaign.fields import (
    CREATURE,
    ITEM,
    SPACE,
    SQUARES,
    WORDS,
    Field,
    Form,
    Json,
    fill,
    list_of,
    optional,
    table_of,
    written,
)
from bloodied.campaign.fights.effects import (
    doing_record,
    kind_of,
    read_doing,
    read_used,
    used_record,
)
from bloodied.campaign.fights.encounters import entrant_from, entrant_record
from bloodied.campaign.fights.powers import power_record, powers_from
from bloodied.campaign.records import Record
from bloodied.cards.compiler import compile_trigger
from bloodied.grid.layout import layout_of
from bloodied.model.encounter import Encounter
from bloodied.referee.rules import indexing
from bloodied.referee.rules.effects import keywords, lasting
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting, Readied
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.repertoire import Repertoire

_ANYONE = optional(CREATURE)
_GENERATOR = Form(
    lambda random: list(random.getstate()[1]), lambda words, fight: _generator(fight, words)
)

OF_FIGHT = (
    Field("active", "active", CREATURE),
    Field("round", "round"),
    Field("turn", "turn"),
    Field("surprise round", "surprise_round"),
    Field("ended", "ended"),
    Field("taken", "taken", table_of(WORDS)),
    Field("history", "history", optional(table_of(WORDS, WORDS))),
    Field("uses", "casts"),
    Field("floor", "floor", table_of(values=list_of(ITEM))),
    Field("facts", "facts", table_of()),
    Field("damage dealt", "damage_dealt", table_of()),
    Field("damage taken", "damage_taken", table_of()),
    Field("fallen", "fallen", list_of()),
    Field("stirred", "stirred"),
    Field("unfound", "unfound", list_of()),
    Field("awaited", "awaited", list_of(CREATURE)),
)
OF_DICE = (
    Field("generator", "random", _GENERATOR),
    Field("fixed", "scripted", table_of(WORDS, list_of())),
)
OF_COMBATANT = (
    Field("space", "space", SPACE),
    Field("initiative", "initiative"),
    Field("initiative counts", "counts", list_of()),
    Field("hp", "hp"),
    Field("temporary hp", "temp_hp"),
    Field("surges", "surges"),
    Field("status", "status"),
    Field("out", "out"),
    Field("present", "present"),
    Field("apart", "apart"),
    Field("failed death saves", "failed_death_saves"),
    Field("stable", "stable"),
    Field("ever bloodied", "ever_bloodied"),
    Field("stealth", "stealth"),
    Field("holding", "holding", list_of(ITEM)),
    Field("carrying", "carrying", list_of(ITEM)),
    Field("own dice", "own_dice"),
    Field("actions", "slots", table_of()),
    Field("extra actions", "bought", list_of()),
    Field("acted", "acted"),
    Field("done after", "done_after"),
    Field("immediate spent on", "immediate_spent_on"),
    Field("action points", "action_points"),
    Field("action point rounds", "action_point_rounds", list_of()),
    Field("spent", "spent", table_of()),
    Field("last used", "last_used", table_of()),
    Field("counters", "counters", table_of()),
    Field("dealt", "dealt"),
    Field("turns begun", "turns_begun"),
    Field("latest turn", "latest_turn"),
    Field("turn before", "turn_before"),
    Field("moved in turn", "moved_turn"),
    Field("moved from", "moved_from", SPACE),
    Field("half of a double move", "half_move", optional(WORDS)),
    Field("delaying", "delaying"),
    Field("put back", "put_back"),
    Field("mount", "mount", _ANYONE),
    Field("riders", "riders", list_of(CREATURE)),
    Field("owner", "owner", _ANYONE),
    Field("companions", "companions", list_of(CREATURE)),
    Field("summoned", "summoned"),
)
OF_EFFECT = (
    Field("name", "name"),
    # Its bindings.
    Field("source", "source", CREATURE),
    Field("bearer", "bearer", _ANYONE),
    Field("target", "target", _ANYONE),
    Field("parties", "parties", optional(table_of(values=CREATURE))),
    Field("use", "cast"),
    Field("grab range", "grab_range"),
    Field("power's area", "power_area", SQUARES),
    Field("area", "area", SQUARES),
    Field("middle", "middle", SPACE),
    Field("outline", "outline", Form(list_of(WORDS).write, lambda x, _: tuple(map(tuple, x)))),
    Field("conjuration", "conjuration"),
    Field("space", "space", SPACE),
    Field("summoned", "summoned", _ANYONE),
    # Its clock.
    Field("until", "ends"),
    Field("timed to", "clock", _ANYONE),
    Field("due", "due"),
    Field("sustainable", "sustainable"),
    Field("times sustained", "times_sustained"),
    Field("kept in turn", "kept_turn"),
    Field("no save in turn", "unsavable_turn"),
    Field("failed saves", "failed_saves"),
)
# How a card is found again is no part of how a fight stands.
_DIRECTIONS = ("card", "place")


class Snapshots:
    """Takes them of one encounter."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        # From the last one taken, since finding an effect on its card is the slow part.
        self._doings: dict[Lasting, tuple[object, Record]] = {}

    def take(self, fight: Fight) -> Json:
        everyone = fight.order + fight.things
        effects = [*fight.effects, *fight.exposures, *(x for who in everyone for x in who.effects)]
        effects += [x.radiated_by for x in effects if x.radiated_by]
        numbers = {effect: number for number, effect in enumerate(dict.fromkeys(effects))}
        self._doings = {x: (x.states, self._doing(fight, x)) for x in numbers}
        joined = fight.encounter.entrants[len(self._encounter.entrants) :]
        return written(fight, OF_FIGHT) | {
            "joined": [entrant_record(entrant) for entrant in joined],
            "closed doors": SQUARES.write(fight.positions.closed_doors()),
            "dice": written(fight.dice, OF_DICE),
            "order": [_combatant_record(fight, who, numbers) for who in fight.order],
            "things": [_combatant_record(fight, who, numbers) for who in fight.things],
            "in play": [numbers[effect] for effect in fight.effects],
            "exposures": [numbers[effect] for effect in fight.exposures],
            "effects": [
                written(x, OF_EFFECT)
                | self._doings[x][1]
                | used_record(x)
                | {"radiated by": x.radiated_by and numbers[x.radiated_by]}
                | {"suspended": bool(x.suspended)}
                for x in numbers
            ],
        }

    def _doing(self, fight: Fight, effect: Lasting) -> Record:
        states, record = self._doings.get(effect, (None, {}))
        return record if states == effect.states else doing_record(fight, effect)

    def restore(self, state: Json) -> tuple[Fight, list[str]]:
        """The fight, and a notice for each effect that this version can no longer run."""
        entrants = (*self._encounter.entrants, *map(entrant_from, state["joined"]))
        encounter = replace(self._encounter, entrants=entrants)
        fight = Fight(encounter, 0, [Repertoire(x.creature, encounter.rules) for x in entrants])
        fight.order[:] = [fight[record["name"]] for record in state["order"]]
        if encounter.board is not None:
            fight.reshape(layout_of(encounter.board, SQUARES.read(state["closed doors"], fight)))
        fill(fight, state, OF_FIGHT, fight)
        fill(fight.dice, state["dice"], OF_DICE, fight)
        effects, notices = _effects_from(fight, state["effects"])
        fight.effects = [effects[number] for number in state["in play"]]
        fight.exposures = [effects[number] for number in state["exposures"]]
        fight.endings = sum({codes.OF_ENDING.get(effect.ends, 0) for effect in fight.effects})
        fight.grabs = any(effect.grab_range for effect in fight.effects)
        for record in state["order"] + state["things"]:
            fill(who := fight[record["name"]], record, OF_COMBATANT, fight)
            who.effects = [effects[number] for number in record["effects"]]
            keywords.take_rules(fight, who)
            for rule in who.rules:
                read_used(rule, rule.states, record.get("rules", {}).get(rule.name))
        for who in fight.order:
            lasting.take_stock(fight, who)
        indexing.index(fight)
        # A readied action may be one that an effect grants, which is known only now.
        for who, record in zip(fight.order, state["order"], strict=True):
            who.readied = record["readied"] and _readied_from(fight, who, record["readied"])
        indexing.index(fight)
        fight.stirred = state["stirred"]  # putting its walls back is no change
        return fight, notices


def agrees(stored: Json, taken: Json) -> bool:
    """Whether a state is the stored one, in all that was stored of it."""
    if isinstance(stored, dict) and isinstance(taken, dict):
        if "is" in stored and stored["is"] != taken.get("is", stored["is"]):
            return kind_of(stored) == kind_of(taken)  # a part of an effect, read another way
        return all(key in _DIRECTIONS or agrees(x, taken.get(key)) for key, x in stored.items())
    if isinstance(stored, list | tuple) and isinstance(taken, list | tuple):
        return len(stored) == len(taken) and all(map(agrees, stored, taken))
    return bool(stored == taken)


def _combatant_record(fight: Fight, who: Combatant, numbers: dict[Lasting, int]) -> Record:
    readied = who.readied and {
        "trigger": who.readied.words,
        "ways": [{"card": power_record(fight, way, who)} for way in who.readied.ways],
    }
    effects = [numbers[effect] for effect in who.effects]
    rules = {rule.name: used_record(rule) for rule in who.rules if rule.used}
    kept = {"effects": effects, "rules": rules, "readied": readied}
    return {"name": who.name, **written(who, OF_COMBATANT), **kept}


def _readied_from(fight: Fight, who: Combatant, record: Record) -> Readied:
    ways = [way for x in record["ways"] for way in powers_from(fight, x["card"], who)[:1]]
    return Readied(ways, record["trigger"], compile_trigger(record["trigger"], who.name))


def _effects_from(fight: Fight, records: list[Record]) -> tuple[list[Lasting], list[str]]:
    effects, notices = [Lasting("", fight.active, None, ()) for _ in records], []
    for effect, record in zip(effects, records, strict=True):
        fill(effect, record, OF_EFFECT, fight)
        if record["radiated by"] is not None:
            effect.radiated_by = effects[record["radiated by"]]
        if not read_doing(fight, effect, record):
            notices.append(
                f"This version cannot run all of {effect.source.name}'s {effect.name} as it was"
                " saved, so the GM applies it."
            )
        if record.get("suspended"):
            effect.states, effect.suspended = (), effect.states
    return effects, notices


def _generator(fight: Fight, words: list[int]) -> object:
    """Python's Mersenne Twister, from its 624 words and its place among them."""
    random = fight.dice.random
    random.setstate((random.VERSION, tuple(words), None))
    return random
