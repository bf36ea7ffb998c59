"""What goes to another machine with a campaign: its fights and encounters, and all that they need.

Each stored record goes as the text that the database has, so one migration serves both. Taking
them in changes nothing that is already there.
"""

import base64
import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import cast

from bloodied.campaign import pictures
from bloodied.campaign.fights.replaying import SIGNS_OF_DAMAGE
from bloodied.campaign.library import catalogue
from bloodied.campaign.library.entries import compile_printed, name_of, numbered
from bloodied.campaign.library.filing import file_over
from bloodied.campaign.library.kinds import Kind
from bloodied.campaign.library.rows import entry_from
from bloodied.campaign.library.store import Library
from bloodied.campaign.party.campaign import CAMPAIGN, Campaign
from bloodied.campaign.records import Record
from bloodied.campaign.rules_text import ruleset_of
from bloodied.formats.matching.gear import gear_for
from bloodied.formats.matching.names import stem
from bloodied.formats.pictures import checked_portrait
from bloodied.model.english import counted, listed
from bloodied.model.errors import BadInput
from bloodied.model.words import folded

_OF_FIGHT = ("name", "standing", "finished", "touched", "settings", "latest", "undone")
_OF_BEGINNING = ("seed", "own_dice", "encounter", "earliest")
_OF_DRAFT = ("name", "about", "touched")
_OF_ENTRY = ("kind", "name", "source", "record", "rewordings", "original", "document")
_DIGEST = re.compile(r"\b[0-9a-f]{64}\b")
_ITS_OWN = "CASE WHEN json_valid({0}) THEN json_extract({0}, '$.campaign') END = ?"

Files = dict[str, bytes]  # pictures and maps' files, by their digests


def gathered(database: sqlite3.Connection, campaign: Campaign) -> Record:
    files: Files = {}
    fights, drafts = _fights(database, campaign, files), _drafts(database, campaign, files)
    built = [json.loads(draft["record"]) for draft in drafts]
    rulebooks = {folded(x.get("rulebook", "")) for x in built} | {folded(campaign.rules.name)}
    rules = database.execute("SELECT key, text FROM house_rules WHERE NOT discarded ORDER BY key")
    entries = _entries(Library(database), campaign, built, files)
    names = [hero.sheet.creature.name for hero in campaign.heroes] + [x["name"] for x in entries]
    texts = [text for x in fights for text in (x["encounter"], *x["moves"])]
    return {
        "fights": fights,
        "encounters": drafts,
        "library": entries,
        "portraits": _portraits(database, [*names, *texts, *(x["record"] for x in drafts)], files),
        "house_rules": [text for key, text in rules if key in rulebooks],
        "files": {digest: base64.b64encode(x).decode() for digest, x in files.items()},
    }


def _kept(content: bytes, files: Files) -> str:
    if not content:
        return ""
    files[digest := sha256(content).hexdigest()] = content
    return digest


def _portraits(database: sqlite3.Connection, texts: list[str], files: Files) -> dict[str, str]:
    """The pictures of the creatures that the texts name, by name."""
    whole = "\n".join(texts)
    return {
        name: _kept(content, files)
        for name, content in database.execute("SELECT name, content FROM portraits ORDER BY key")
        if any(spelling in whole for spelling in pictures.spellings(name).values())
    }


def _fights(database: sqlite3.Connection, campaign: Campaign, files: Files) -> list[Record]:
    """`result` is the place in the journal of the change that recorded it, so it counts once."""
    journal = database.execute(
        "SELECT fight FROM changes WHERE campaign = ? ORDER BY id", (campaign.number,)
    )
    results = {fight: place for place, (fight,) in enumerate(journal)}
    rows = database.execute(
        "SELECT * FROM fights JOIN beginnings ON fight = id"
        f" WHERE NOT discarded AND {_ITS_OWN.format('settings')} ORDER BY id",
        (campaign.number,),
    )
    moves = "SELECT record FROM moves WHERE fight = ? ORDER BY number"
    return [
        {column: row[column] for column in _OF_FIGHT + _OF_BEGINNING}
        | {
            "picture": _kept(row["picture"], files),
            "moves": [record for (record,) in database.execute(moves, (row["id"],))],
            "result": results.get(row["id"]),
        }
        for row in rows
    ]


def _drafts(database: sqlite3.Connection, campaign: Campaign, files: Files) -> list[Record]:
    """Each as it stands, without the steps that undo goes through."""
    rows = database.execute(
        "SELECT * FROM drafts JOIN draft_steps ON draft = id AND number = step"
        f" WHERE NOT discarded AND {_ITS_OWN.format('record')} ORDER BY id",
        (campaign.number,),
    ).fetchall()
    for digest in _DIGEST.findall(" ".join(row["record"] for row in rows)):
        for row in database.execute("SELECT content FROM attachments WHERE digest = ?", (digest,)):
            _kept(row["content"], files)
    return [{column: row[column] for column in (*_OF_DRAFT, "record")} for row in rows]


def _entries(
    library: Library, campaign: Campaign, built: list[Record], files: Files
) -> list[Record]:
    """The heroes' sheets, whatever the encounters name, the text for both, and all pasted text."""

    def where(test: str, *values: str) -> dict[int, sqlite3.Row]:
        query = f"SELECT * FROM entries WHERE discarded = 0 AND {test}"
        return {row["id"]: row for row in library.database.execute(query, values)}

    rows = where("source = '' AND kind IN (?, ?)", Kind.POWER, Kind.ITEM)
    for hero in campaign.heroes:
        key = folded(hero.sheet.creature.name)
        rows |= where("printed_key = ? AND kind = ?", key, Kind.CREATURE)
    for taker in _takers(built):
        rows |= where("key = ?", folded(taker["from"]))
        with suppress(BadInput):  # a starter creature that has been edited has another name
            found = catalogue.entry(library, taker["from"])
            rows |= where("key = ? AND source = ?", folded(found.name), found.source)
    cards = [card for hero in campaign.heroes for card in hero.sheet.cards]
    cards += [x for row in rows.values() if row["textless"] for x in entry_from(row).cards.values()]
    for gear in filter(None, (gear_for(card, library) for card in cards)):
        rows |= where("printed_key = ? AND kind = ?", folded(gear.name), Kind.ITEM)
    named = [card["from"] for card in _named_cards(built)]
    granted = (
        x.name for name in named for y in library.cards_named(name) for x in y.citation.grants
    )
    for name in {*(card.name for card in cards), *named, *granted}:
        rows |= where("short_key = ? AND kind = ?", stem(name), Kind.POWER)
    return [
        {column: row[column] for column in _OF_ENTRY}
        | {blob: _kept(row[blob], files) for blob in ("image", "file")}
        for _, row in sorted(rows.items())
    ]


def _named_cards(tree: object) -> Iterator[Record]:
    """Those under `powers`, which go by their printed names and not by their entries'."""
    if isinstance(tree, dict):
        yield from _takers(tree.get("powers"))
    for part in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _named_cards(part)


def _takers(tree: object) -> Iterator[Record]:
    """Every creature and thing in a built encounter that is taken `from` the library."""
    if isinstance(tree, dict) and isinstance(tree.get("from"), str):
        yield tree
    if isinstance(tree, dict):
        tree = [part for key, part in tree.items() if key != "powers"]
    for part in tree if isinstance(tree, list) else ():
        yield from _takers(part)


def in_words(record: Record | None) -> str:
    """As in ", with 2 saved fights and 1 encounter"."""
    nouns = {"fights": "saved fight", "encounters": "encounter"}
    lists = {noun: record.get(key) for key, noun in nouns.items()} if record else {}
    told = [counted(len(x), noun) for noun, x in lists.items() if x and isinstance(x, list)]
    return f", with {listed(told)}" if told else ""


def bring_in(database: sqlite3.Connection, campaign: Campaign, record: Record, where: str) -> None:
    """`campaign` has just been added, with its journal."""
    try:
        _bring(database, campaign, record)
    except (*SIGNS_OF_DAMAGE, BadInput, sqlite3.DatabaseError) as fault:
        if isinstance(fault, sqlite3.OperationalError):  # the disk's, and not the file's
            raise
        raise BadInput(f"{where}: belongings is damaged ({fault}).") from None


def _bring(database: sqlite3.Connection, campaign: Campaign, record: Record) -> None:
    files = {digest: base64.b64decode(text) for digest, text in record["files"].items()} | {"": b""}
    rulebooks = {_bring_rules(database, text) for text in record["house_rules"]}
    names: dict[str, str] = {}
    for entry in record["library"]:
        names |= _bring_entry(Library(database), entry, files)
    for name, digest in record.get("portraits", {}).items():
        pictures.add(database, name, checked_portrait(files[digest]))
    for draft in record["encounters"]:
        built = json.loads(draft["record"]) | {"campaign": campaign.number}
        for taker in _takers(built):
            taker["from"] = names.get(folded(taker["from"]), taker["from"])
        if built.get("rulebook") and folded(built["rulebook"]) not in rulebooks:
            built["rulebook"] = ""
        _bring_draft(database, draft, json.dumps(built), files)
    query = "SELECT id FROM changes WHERE campaign = ? ORDER BY id"
    journal = [change for (change,) in database.execute(query, (campaign.number,))]
    for fight in record["fights"]:
        settings = json.dumps(json.loads(fight["settings"]) | {CAMPAIGN: campaign.number})
        row = {column: fight[column] for column in _OF_FIGHT} | {"settings": settings}
        number = _insert(database, "fights", row | {"revision": 0, "discarded": False})
        row = {column: fight[column] for column in _OF_BEGINNING} | {"fight": number, "digest": ""}
        _insert(database, "beginnings", row | {"picture": files[fight["picture"]]})
        moves = [(number, place, move) for place, move in enumerate(fight["moves"])]
        database.executemany("INSERT INTO moves VALUES (?, ?, ?)", moves)
        if fight["result"] is not None:
            change = journal[fight["result"]]
            database.execute("UPDATE changes SET fight = ? WHERE id = ?", (number, change))


def _insert(database: sqlite3.Connection, table: str, row: Record) -> int:
    query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return database.execute(query, list(row.values())).lastrowid or 0


def _bring_rules(database: sqlite3.Connection, text: str) -> str | None:
    """Gives their key, unless other rules have it. Whatever plays by them has its own copy."""
    name = ruleset_of(text).name
    query = "SELECT text FROM house_rules WHERE key = ? AND NOT discarded"
    for (present,) in database.execute(query, (folded(name),)):
        return folded(name) if present == text else None
    database.execute("REPLACE INTO house_rules VALUES (?, ?, 0, ?)", (folded(name), name, text))
    return folded(name)


def _bring_entry(library: Library, row: Record, files: Files) -> dict[str, str]:
    """If a creature's name is another's here, gives its new one by the one in encounters."""
    blobs = {blob: files[row[blob]] for blob in ("image", "file")}
    entry = entry_from(cast(sqlite3.Row, row | blobs))
    compile_printed(entry.in_play)
    namesakes = library.database.execute(
        "SELECT * FROM entries WHERE printed_key = ? AND kind = ? AND discarded = 0",
        (folded(name_of(entry.printed)), entry.kind),
    )
    name = next((x.name for x in map(entry_from, namesakes) if x.in_play == entry.in_play), "")
    if not name:
        name = numbered(entry.name, lambda taken: library.has(taken, entry.kind))
        source = entry.source if name == entry.name else ""  # no file updates a copy
        file_over(library, replace(entry, name=name, source=source))
        library.database.execute(
            "UPDATE entries SET original = ?, document = ? WHERE id = last_insert_rowid()",
            (row["original"], row["document"]),
        )
    is_renamed = entry.kind == Kind.CREATURE and name != entry.name
    return {folded(catalogue.lasting_name(entry)): name} if is_renamed else {}


def _bring_draft(database: sqlite3.Connection, draft: Record, record: str, files: Files) -> None:
    row = {column: draft[column] for column in _OF_DRAFT} | {"discarded": False, "step": 1}
    number = _insert(database, "drafts", row)
    _insert(database, "draft_steps", {"draft": number, "number": 1, "record": record})
    for digest in files.keys() & _DIGEST.findall(record):
        database.execute("INSERT OR IGNORE INTO attachments VALUES (?, ?)", (digest, files[digest]))
