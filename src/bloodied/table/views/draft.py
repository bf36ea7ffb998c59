"""An encounter that is being built, as the builder's page shows it."""

from dataclasses import asdict
from typing import Any

from bloodied import rulesets
from bloodied.campaign.builder import settings, sources
from bloodied.campaign.builder.draft import MEMBER, WANTED, Keys
from bloodied.campaign.builder.placing import party_side
from bloodied.campaign.builder.workshop import Open
from bloodied.campaign.homebrew import rulebooks
from bloodied.campaign.library.entries import rank_and_role
from bloodied.campaign.pictures import Portraits
from bloodied.formats.encounter.terrain import GAP
from bloodied.formats.export import RULE, card_text
from bloodied.grid.board import HEIGHTS, LEGEND, Board
from bloodied.model.creature import Creature
from bloodied.model.encounter import Entrant
from bloodied.model.experience import budget_of, foes_of, xp_of
from bloodied.model.words import WIDTHS, folded
from bloodied.table.views.cards import printed
from bloodied.table.views.emblems import emblem
from bloodied.table.views.ground import drawn, placed, squares

Json = dict[str, Any]


def draft_view(opened: Open, portraits: Portraits) -> Json:
    draft, reading, stock = opened.draft, opened.reading, opened.stock
    board, encounter = reading.board, reading.encounter
    entrants = encounter.entrants if encounter else ()
    party = next((x.side for x in entrants if x.creature.kind == "hero"), "")
    foes = {folded(foe.creature.name) for foe in foes_of(entrants, party)}
    floor = [
        {"at": board.name(square), "items": [item.name for item in items]}
        for square, items in (encounter.floor if encounter else {}).items()
        if board
    ]
    things = [_thing(opened, entry) for entry in draft.things]
    waiting = (x for x in (*draft.combatants, *draft.things) if WANTED in x)
    stand_ins = [sources.stand_in(entry) for entry in waiting if stock.source(entry)]
    return {
        "id": opened.number,
        "values": _settings(opened),
        "party": party or party_side(draft, stock),
        "board": board and drawn(board, bool(draft.picture)),
        "imported": draft.imported["record"]["name"] if draft.imported else "",
        "picture": draft.picture,
        "is_repictured": draft.picture != draft.imported.get("picture", ""),
        "has_old_rules": bool(
            encounter and not stock.campaign and rulebooks.is_outdated(encounter.rules)
        ),
        "scenery": _scene(board) | {"floor": floor, "things": things},
        "creatures": [
            _enlisted(opened, entry, folded(entry["name"]) in foes)
            | {"portrait": portraits.of(entry["name"])}
            for entry in draft.combatants
        ],
        "things": things,
        "faults": list(filter(None, dict.fromkeys([reading.fault, *stand_ins]))),
        "budget": asdict(budget_of(entrants, encounter.things if encounter else ())),
        "news": draft.news,
        "chosen": opened.chosen,
    }


def _settings(opened: Open) -> dict[str, str]:
    keys, encounter = opened.draft.keys, opened.reading.encounter
    return {field: str(keys.get(field, "")) for field in settings.FIELDS} | {
        "note": opened.draft.note,
        "campaign": opened.stock.campaign_name,
        "rules": encounter.rules.name if encounter else rulesets.DEFAULT,
        "light": encounter.light if encounter else "bright",
    }


def _enlisted(opened: Open, entry: Keys, is_foe: bool) -> Json:
    name, reading, stock = entry["name"], opened.reading, opened.stock
    entrant = reading.entrant(name) or Entrant(stock.sketch(entry), entry["side"])
    creature, board = entrant.creature, reading.board
    at = board.named(entry.get("at", "")) if board else None
    hp = _hit_points(opened, entry, entrant)
    level = f"Level {creature.level}" if creature.has_level else "No level,"
    facts = [f"{level} {rank_and_role(creature)}"]
    facts += (
        [] if name in reading.unready else [f"{hp} of " * (hp < creature.hp) + f"{creature.hp} hp"]
    )
    facts += ["hidden"] * (entrant.hidden is not None)
    facts += [f"arrives in round {entry['arrives']}"] if "arrives" in entry else []
    return {
        "name": name,
        "side": entrant.side,
        "at": board.name(at) if board and at is not None else None,
        "width": WIDTHS[creature.size],
        "status": "up",
        "present": True,
        "bloodied": False,
        "hp": [hp, creature.hp, 0] if hp < creature.hp else None,
        "conditions": [
            *["hidden"] * (entrant.hidden is not None),
            *([f"R{entry['arrives']}"] if "arrives" in entry else []),
            *entrant.conditions,
        ],
        "ties": [],
        "emblem": emblem(creature),
        "riding": None,
        "about": ", ".join(facts),
        "xp": xp_of(creature) if is_foe else 0,
        "member": bool(entry.get(MEMBER)),
        "scalable": creature.kind != "hero",
        "missing": list(source.missing) if (source := stock.source(entry)) else [],
        "fault": reading.unready.get(name, ""),
        "values": _values(entry, entrant, source or creature),
        "cards": [printed(power) for power in creature.powers],
    }


def _thing(opened: Open, entry: Keys) -> Json:
    """While the draft is faulty it has no squares, and its cards are as they were typed."""
    board, encounter = opened.reading.board, opened.reading.encounter
    name, kind, texts = entry["name"], str(entry.get("kind", "trap")), entry.get("powers", [])
    shown: Json = {"name": name, "kind": kind, "squares": [], "hidden": "hidden" in entry}
    values = {"name": name, "at": entry.get("at", ""), "side": entry.get("side", "")}
    if board and encounter:
        thing = encounter.things[opened.draft.things.index(entry)]
        shown = placed(board, thing, thing.hidden)
        texts = [card_text(power.card) for power in thing.powers]
        values["notice_dc"] = "" if thing.notice_dc is None else str(thing.notice_dc)
    values["powers"] = (
        f"\n{RULE}\n".join(map(str, texts)) if isinstance(texts, list) else str(texts)
    )
    return shown | {
        "values": values | {"kind": shown["kind"], "is_hidden": "yes" * shown["hidden"]}
    }


def _hit_points(opened: Open, entry: Keys, entrant: Entrant) -> int:
    if hero := opened.stock.hero(entry):
        return hero.reserves.hp
    return entrant.creature.hp if entrant.current_hp is None else entrant.current_hp


def _values(entry: Keys, entrant: Entrant, source: Creature) -> dict[str, str]:
    """By field of its form: what was typed there, or else what is printed."""
    remarks = entry.get("remarks", "")
    values: dict[str, object] = {
        "hp": source.hp or "",
        "level": source.level if source.has_level else "",
        "rank": source.rank,
        "speed": source.speed,
        **{str(name): number for name, number in source.defenses.items()},
        **entry,
        **entry.get("defenses", {}),
        "size": entrant.creature.size,
        "scale_to": entrant.creature.level,
        "make": entrant.creature.rank,
        "hidden": "" if entrant.hidden is None else entrant.hidden,
        "is_hidden": "" if entrant.hidden is None else "yes",
        "is_late": "yes" if "arrives" in entry else "",
        "remarks": " ".join(map(str, remarks)) if isinstance(remarks, list) else remarks,
    }
    return {field: str(value) for field, value in values.items() if isinstance(value, str | int)}


def brushes() -> list[Json]:
    """Each kind of terrain, with a map of one square of it. A ledge stands for every height."""
    found = []
    for symbol, meaning in LEGEND.items():
        if symbol not in HEIGHTS[1:]:
            board = Board.from_drawing(symbol)
            label = meaning.capitalize()
            picture = {"board": drawn(board, False), "scene": _scene(board)}
            found.append({"symbol": symbol, "label": label, **picture})
    gap = found[0] | {"symbol": GAP, "label": "Gap in thin walls"}
    return [*found, gap]


def _scene(board: Board | None) -> Json:
    return {"closed": squares(board, board.closed) if board else [], "areas": [], "floor": []}
