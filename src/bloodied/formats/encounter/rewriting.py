"""An encounter file written again with other combatants, levels or squares."""

import os
import re
from collections.abc import Sequence
from io import StringIO
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import LiteralScalarString

from bloodied.formats.document import Value, parse
from bloodied.formats.resolving import any_file
from bloodied.model.encounter import Encounter, Entrant
from bloodied.model.errors import BadInput
from bloodied.model.words import folded

_NAMING_FILES = ("from", "map", "rules", "ruleset", "extends")
_OUTDATED = ("odds", "script")


def rewritten(
    text: str, path: Path, old: Encounter, new: Encounter, models: Sequence[str], folder: Path
) -> str:
    """`text` is the file at `path` that gave `old`. The result, kept in `folder`, gives `new`.

    Each of `models` names the combatant of `old` that an entrant of `new` is made from. Anchors
    are written out, and comments are lost.
    """
    document = _plain(parse(text, str(path)), path.parent, folder)
    key = next(key for key in document if folded(key) in ("combatants", "creatures"))
    pairs = zip(old.entrants, document[key], strict=True)
    entries = {entrant.creature.name: (entrant, entry) for entrant, entry in pairs}
    document[key] = [
        _entry(*entries[model], entrant, new)
        for entrant, model in zip(new.entrants, models, strict=True)
    ]
    names = {folded(entrant.creature.name) for entrant in new.entrants}
    for key in list(document):
        if folded(key) == "dice":
            document[key] = {x: rolls for x, rolls in document[key].items() if folded(x) in names}
        elif folded(key) in (*_OUTDATED, "templates"):
            del document[key]
    writer, written = YAML(), StringIO()
    writer.default_flow_style, writer.width = None, 1000
    writer.indent(sequence=4, offset=2)
    writer.dump(document, written)
    return written.getvalue()


def _entry(old: Entrant, entry: dict[str, Any], new: Entrant, encounter: Encounter) -> Any:
    changes: dict[str, object] = {}
    if new.creature.name != old.creature.name:
        changes["name"] = new.creature.name
    if encounter.board and new.at is not None and new.at != old.at:
        changes["at"] = encounter.board.name(new.at)
    if new.creature.level != old.creature.level:
        changes["scale_to"] = new.creature.level
    if new.current_hp != old.current_hp:
        changes["current_hp"] = new.current_hp
    spellings = {folded(key).replace("hit points", "hp"): key for key in entry}
    return entry | {spellings.get(folded(key), key): value for key, value in changes.items()}


def _plain(value: Value, source: Path, folder: Path) -> Any:
    if value.is_table:
        spellings: dict[str, str] = {}
        table = value.table(lambda key: spellings.setdefault(folded(key.name()), key.name()), "")
        plain = {key: _plain(entry, source, folder) for key, entry in table.items()}
        if folded(value.label) == "items":  # one can be named with nothing said of it
            return {name: plain.get(name, {}) for name in spellings.values()}
        return plain
    if not isinstance(value.content, str):
        return [_plain(entry, source, folder) for entry in value.entries()]
    text = value.content
    if "\n" in text or value.style == "|":
        return LiteralScalarString(text)
    if folded(value.label) in _NAMING_FILES:
        return _moved(text, source, folder)
    return int(text) if re.fullmatch("0|-?[1-9][0-9]{0,40}", text) else text


def _moved(typed: str, source: Path, folder: Path) -> str:
    """A path as it must be written in another folder. Anything else is as it was."""
    file, mark, name = typed.partition("#")
    try:
        path = any_file(file, source)
    except BadInput:
        return typed
    if source.resolve() == folder.resolve():
        return typed
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix() + mark + name
    except ValueError:  # on another drive
        return path.resolve().as_posix() + mark + name
