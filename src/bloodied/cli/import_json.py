"""An import's report as JSON."""

from dataclasses import asdict

from bloodied.campaign.coverage import commonest_phrases, degrees
from bloodied.campaign.entries import Compiled
from bloodied.campaign.report import Report
from bloodied.cards.reading import automation, reads_as
from bloodied.formats.contents import Map
from bloodied.model.creature import Creature
from bloodied.model.power import Power
from bloodied.model.words import DEFENSES

Json = dict[str, object]

_PHRASES = 100


def contents(report: Report) -> Json:
    objects = [thing_json(thing) for thing in report.things]
    for described, filed in zip(objects, report.filed, strict=False):
        described |= {"stored_as": filed.name, "outcome": filed.outcome}
    pairs = list(zip(report.things, objects, strict=True))
    return {
        **{
            key: [described for thing, described in pairs if isinstance(thing, kind)]
            for key, kind in {"creatures": Creature, "powers": Power, "maps": Map}.items()
        },
        "skipped": [asdict(skip) for skip in report.intake.unread + report.intake.skipped],
    }


def with_coverage(report: Report) -> Json:
    owned = report.owned
    counts = degrees(power for _, power in owned)
    coverage = {
        "powers": len(owned),
        **counts,
        "shares": {degree: count / (len(owned) or 1) for degree, count in counts.items()},
        "phrases": [asdict(phrase) for phrase in commonest_phrases(owned, _PHRASES)],
    }
    return {"coverage": coverage, **contents(report)}


def thing_json(thing: Compiled) -> Json:
    if isinstance(thing, Creature):
        return _creature(thing)
    return _power(thing) if isinstance(thing, Power) else _map(thing)


def _creature(creature: Creature) -> Json:
    return {
        "name": creature.name,
        "kind": creature.kind,
        "rank": creature.rank,
        "role": creature.role,
        "level": creature.level,
        "size": creature.size,
        "hp": None if "hp" in creature.missing else creature.hp,
        "speed": creature.speed,
        "speeds": dict(creature.speeds),
        "initiative_bonus": creature.initiative_bonus,
        "defenses": {defense: creature.defenses.get(defense) for defense in DEFENSES},
        "missing": list(creature.missing),
        "saving_throws": creature.saving_throws,
        "surges": creature.surges,
        "action_points": creature.action_points,
        "counters": dict(creature.counters),
        "abilities": dict(creature.abilities),
        "skills": dict(creature.skills),
        "resist": dict(creature.resist),
        "vulnerable": dict(creature.vulnerable),
        "immune": sorted(creature.immune),
        "tags": sorted(creature.tags),
        "remarks": list(creature.remarks),
        "holding": [item.name for item in creature.holding],
        "carrying": [item.name for item in creature.carrying],
        "powers": [_power(power) for power in creature.powers],
    }


def _power(power: Power) -> Json:
    return {
        "name": power.name,
        "action": power.action,
        "automation": automation(power),
        "manual_text": list(power.manual_text),
        "reads_as": reads_as(power),
        "notes": list(power.notes),
    }


def _map(drawn: Map) -> Json:
    board = drawn.board
    return {
        "name": drawn.name,
        "width": board.width,
        "height": board.height,
        "doors": drawn.doors,
    }
