"""What format 2 changes in saved fights, in the database and as files.

Format 1 wrote the classes of the first release by name: `{"Ongoing": {"amount": ...}}`, without
the fields that had their defaults. A tuple was an array, and `list`, `dict`, `set`, `frozenset`
and `bits` named what else JSON lacks.
"""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

Json = Any

_ANSWERS = {
    "EndTurn": "end turn",
    "SetHitPoints": "set hit points",
    "FixRoll": "fix roll",
    "OwnDice": "own dice",
    "SetInitiative": "set initiative",
    "EndFight": "end fight",
}
# The keys that change by more than a space for each underscore.
_RENAMED = {
    "casts": "uses",
    "cast": "use",
    "temp_hp": "temporary hp",
    "slots": "actions",
    "bought": "extra actions",
    "moved_turn": "moved in turn",
    "power_area": "power's area",
    "ends": "until",
    "clock": "timed to",
    "kept_turn": "kept in turn",
    "unsavable_turn": "no save in turn",
}
_UNLIMITED = 10_000
_SAVE_BONUS = {"elite": 2, "solo": 5}
_OWN_D20 = re.compile(r"(.+) rolls (initiative|a saving throw|a death save): d20 \[\d+\]")
_SIGNS_OF_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def migrate(database: sqlite3.Connection) -> None:
    # JSON: what each undo took back, for redo.
    database.execute("ALTER TABLE fights ADD COLUMN undone TEXT NOT NULL DEFAULT '[]'")
    _rewrite(database, "fights", "latest", ("id",), _landmark)
    _rewrite(database, "beginnings", "earliest", ("fight",), _landmark)
    for number, text in database.execute("SELECT fight, encounter FROM beginnings").fetchall():
        with suppress(*_SIGNS_OF_DAMAGE):
            change = partial(_move, _on_paper(json.loads(text)))
            _rewrite(database, "moves", "record", ("fight", "number"), change, number)
    # A digest is of an encounter's record, which has new keys.
    database.execute("UPDATE beginnings SET digest = ''")


def _rewrite(
    database: sqlite3.Connection,
    table: str,
    column: str,
    keys: tuple[str, ...],
    change: Callable[[Json], Json],
    fight: int | None = None,
) -> None:
    """A damaged record stays as it is, and is reported when its fight is opened."""
    among = "" if fight is None else f" WHERE fight = {fight:d}"
    where = " AND ".join(f"{key} = ?" for key in keys)
    for row in database.execute(f"SELECT {', '.join(keys)} FROM {table}{among}").fetchall():
        (text,) = database.execute(f"SELECT {column} FROM {table} WHERE {where}", row).fetchone()
        with suppress(*_SIGNS_OF_DAMAGE):
            text = json.dumps(change(json.loads(text)))
            database.execute(f"UPDATE {table} SET {column} = ? WHERE {where}", (text, *row))


def saved_fight(record: Json) -> Json:
    """The file that `Fight.save` writes."""
    landmarks = {key: _landmark(record[key]) for key in ("earliest", "latest")}
    sheets = _on_paper(record["encounter"])
    return record | landmarks | {"moves": [_move(sheets, move) for move in record["moves"]]}


def _on_paper(encounter: Json) -> dict[str, Json]:
    return {x["sheet"]["name"]: x["sheet"] for x in encounter["entrants"] if x["sheet"]["paper"]}


def _sheets_bonus(on_paper: dict[str, Json], move: Json) -> int:
    """A hero on paper gave the die for initiative and saves, and now gives the sheet's total."""
    texts = [line[1] for line in move["lines"]] + [x["text"] for x in move.get("events", ())]
    roll = _OWN_D20.match(texts[0]) if texts else None
    if roll is None or roll[1] not in on_paper:
        return 0
    sheet = on_paper[roll[1]]
    bonus = sheet["initiative_bonus" if roll[2] == "initiative" else "saving_throws"]
    return _SAVE_BONUS.get(sheet["rank"], 0) if bonus is None else int(bonus)


def _move(on_paper: dict[str, Json], move: Json) -> Json:
    if move["answer"] is None:
        return move
    kind, fields = _opened(move["answer"])
    kind = kind.removeprefix("answer ")
    answer = {"says": _ANSWERS.get(kind, kind.lower()), **_fields(fields, "compiled_trigger")}
    if kind == "Reseed":
        answer["seed"] = str(answer["seed"])
    if kind == "Rolled" and answer.get("value"):
        answer["value"] += _sheets_bonus(on_paper, move)
    return move | {"answer": answer}


def _landmark(landmark: Json) -> Json:
    return landmark and [landmark[0], landmark[1] and _state(landmark[1])]


def _state(state: Json) -> Json:
    fight = _fields(state["fight"], "endings", "grabs")
    fight["in play"] = fight.pop("effects")
    generator, fixed = state["dice"]
    return fight | {
        "joined": _value(state["joined"]),
        "closed doors": hex(_value(state["closed"])),
        "dice": {"generator": generator, "fixed": _value(fixed)},
        "order": [{"name": name, **_fields(fields)} for name, fields in state["order"]],
        "things": [{"name": name, **_fields(fields)} for name, fields in state["things"]],
        "effects": [_effect(effect) for effect in state["effects"]],
    }


def _effect(old: Json) -> Json:
    states, imposed, test = old["states"], old["imposed"], old["so_long_as"]
    effect = _fields(old, "states", "imposed", "so_long_as", "used", "difficult")
    states = [{"Difficult": {}}] * old["difficult"] + states  # it was no state, but a flag
    if old["power"]:  # a form was marked by a condition, and is now known by its card
        states = [x for x in states if x != {"Condition": {"name": "transformed"}}]
    printed = imposed["Impose"]["states"] if imposed else []
    place = {
        "mentions": list(_mentions(imposed or [states, test])),
        "parts": [printed.index(state) if state in printed else None for state in states],
        "imposed": imposed is not None,
        "conditional": test is not None,
    }
    used = old["used"]["dict"] if old["used"] else []
    card = effect.pop("power")
    return effect | {
        **{key: hex(effect[key]) for key in ("area", "power's area")},
        "card": card,
        "place": place if card and (states or test) else None,
        "parts": [_part(*_opened(state)) for state in states],
        "used": [[states.index(x), who, period] for (x, who), period in used if x in states],
    }


def _mentions(tree: Json) -> Iterator[str]:
    if isinstance(tree, dict | list):
        for part in tree.values() if isinstance(tree, dict) else tree:
            yield from _mentions(part)
    elif tree:
        yield str(tree)


def _part(kind: str, state: Json) -> Json:
    amount = state.get("amount", {}).get("Amount", {})
    flat = amount.get("flat", 0) if set(amount) <= {"flat"} else None
    side = state.get("creatures", {}).get("Creatures", {}).get("side", "any")
    moments = [trigger["Trigger"]["moment"] for trigger in state.get("triggers", ())]
    name = state.get("name")
    disease = name.removeprefix("exposed to ") if name and name.startswith("exposed to ") else ""
    return {
        "Condition": {"is": "condition", "of": name, "escape dc": state.get("escape_dc")},
        "Token": {"is": "token", "of": name, "disease": disease},
        "Sized": {"is": "size", "of": state.get("size")},
        "Ongoing": {"is": "ongoing damage", "amount": flat, "types": state.get("types", [])},
        "Regeneration": {"is": "regeneration", "amount": flat},
        "Resistance": {
            "is": "vulnerability" if state.get("vulnerable") else "resistance",
            "amount": flat,
            "types": state.get("types", ["all"]),
        },
        "Immunity": {"is": "whenever", "of": ["afflicts"]}
        if state.get("on_save")
        else {"is": "immunity", "of": state.get("names")},
        "Modifier": {
            "is": "modifier",
            "of": state.get("applies_to"),
            "amount": flat,
            "type": state.get("type", ""),
            "plain": set(state) <= {"applies_to", "amount", "type"},
        },
        "Watch": {"is": "whenever", "of": moments},
        "Radiate": {"is": "radiated", "of": side},
        "Difficult": {"is": "difficult terrain", "of": None},
        "DifficultFor": {"is": "difficult terrain", "of": side},
        "Grants": {"is": "granted action", "of": state.get("action")},
        "RiderStrikes": {"is": "rider's attack", "of": state.get("power")},
        "Aura": {"is": "aura", "amount": state.get("squares")},
    }[kind]


def _fields(fields: Json, *dropped: str) -> Json:
    kept = {key: value for key, value in fields.items() if key not in dropped}
    return {_RENAMED.get(key, key.replace("_", " ")): _value(x) for key, x in kept.items()}


def _value(value: Json) -> Json:
    if isinstance(value, list):
        return [_value(part) for part in value]
    if not isinstance(value, dict):
        return value
    match _opened(value):
        case "bits", digits:
            return int(digits, 16)
        case "list" | "dict", parts:
            return _value(parts)
        case "who" | "space" | "effect" | "item" | "entrant", record:
            return record
        case "readied", [ways, words, _]:
            return {"trigger": words, "ways": [{"card": way} for way in _value(ways)]}
        case "power", [who, name, way]:
            return {"of": who, "name": name, "way": way}
        case "Power", power:
            return _loose_power(power)
    raise ValueError(value)


def _loose_power(power: Json) -> Json:
    card = power["card"]["Card"]
    reach = power.get("range", {}).get("Range", {})
    targets = power.get("targets", {}).get("Creatures")
    is_judged = targets is not None and set(reach) == {"origin", "squares"}
    return {
        "text": {
            "name": card["name"],
            "lines": [[x["Line"]["label"], x["Line"]["text"]] for x in card["lines"]],
            "keywords": card.get("keywords", []),
            "flavor": card.get("flavor", ""),
            "basic": card.get("basic"),
        },
        "speaks of": power.get("owner", ""),
        "action": power.get("action"),
        "option": power.get("option"),
        "reach": [reach["origin"], targets.get("count", 0)]
        if is_judged and reach["squares"] == _UNLIMITED
        else None,
    }


def _opened(value: Json) -> tuple[str, Json]:
    ((kind, content),) = value.items()
    return kind, content
