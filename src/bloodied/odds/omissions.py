"""The text that the fights leave out, because only a GM can apply it."""

from collections.abc import Iterator
from dataclasses import dataclass

from bloodied.model.effects import Deed
from bloodied.model.encounter import Encounter
from bloodied.odds.tally import Counts
from bloodied.referee.things import cue_for, is_cued_by_hand


@dataclass
class Omission:
    creature: str  # empty for one of the ruleset's cards, or an item on the floor
    power: str
    text: str
    fights: int = 0  # in how many the referee would have put it to the GM


def omissions(encounter: Encounter, counts: Counts) -> list[Omission]:
    """All that is on the cards, come up or not: bots do not reach for what they cannot read."""
    found = {(x.creature, x.text): x for x in _printed(encounter)}
    # The trigger that a bot names for a readied action is no text of the user's.
    readying = {x.name for x in encounter.rules.actions if Deed("ready") in x.effects}
    objects = [thing.name for thing in encounter.things if thing.kind == "object"]
    for (what, name, detail), fights in sorted(counts.items()):
        power, _, text = detail.partition("\n")
        if what == "left out" and power not in readying:
            omission = found.get((name, text)) or found.get(("", text))
            omission = omission or next(filter(None, (found.get((x, text)) for x in objects)), None)
            if omission is None:
                omission = found[name, text] = Omission(name, power, text)
            omission.fights = max(omission.fights, fights)
    return list(found.values())


def passages_left_out(*encounters: Encounter) -> list[str]:
    """Each once, as far as can be told with no fight played."""
    return list(dict.fromkeys(x.text for encounter in encounters for x in _printed(encounter)))


def _printed(encounter: Encounter) -> Iterator[Omission]:
    for entrant in encounter.entrants:
        creature = entrant.creature
        items = [item.effect for item in creature.holding + creature.carrying if item.effect]
        for power in (*creature.powers, *items):
            yield from (Omission(creature.name, power.name, text) for text in power.manual_text)
        yield from (Omission(creature.name, "Statistics", text) for text in creature.remarks)
    for thing in encounter.things:
        for power in thing.powers:
            cues = [cue_for(power)] * is_cued_by_hand(thing, power)
            yield from (Omission(thing.name, power.name, x) for x in (*power.manual_text, *cues))
        yield from (Omission(thing.name, "Statistics", text) for text in thing.sheet.remarks)
    dropped = [item.effect for pile in encounter.floor.values() for item in pile if item.effect]
    for power in (*encounter.rules.actions, *dropped):
        yield from (Omission("", power.name, text) for text in power.manual_text)
