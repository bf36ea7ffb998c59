"""The published entries in their groups, and which of them are held out and never shown."""

import html
import json
import re
import tarfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from bloodied.cards.compiler import compile_card
from bloodied.formats.contents import Sheet, Source
from bloodied.formats.importing import compiled, read_contents
from bloodied.processes import cores, shared_out

SHARED = Path(__file__).resolve().parents[3] / "shared"
PACKS = {
    "monsters-2010": "monsters-mm3",
    "monsters-2008": "monsters-legacy",
    "powers-handbook": "powers",  # the first handbook's, to level 10
    "powers-heroic": "powers",  # the other books', to level 10
    "powers-later": "powers",
    "items": "powers_items",
    "traps": "traps",
}
WORKBOOKS = {"orcus-monsters": "monsters.xlsx", "orcus-powers": "powers.xlsx"}
GROUPS = (*PACKS, *WORKBOOKS)
_BATCH = 50


@dataclass(frozen=True)
class Entry:
    """A creature or a loose power. One of the compendium's is read only when it is wanted."""

    group: str
    name: str
    printed: int  # how many powers and traits its record has
    text: str  # all of them, without markup
    saved: Source | None = None
    sheets: tuple[Sheet, ...] = ()
    cards: tuple = ()

    @property
    def held_out(self):
        if self.group in WORKBOOKS:
            return zlib.crc32(self.name.encode()) % 8 == 0
        return zlib.crc32(self.name.casefold().encode()) % 5 == 0

    def read(self):
        """Its creatures' sheets, and its loose cards."""
        if self.saved is None:
            return self.sheets, self.cards
        contents = read_contents(self.saved)
        return [listing.read() for listing in contents.creatures], contents.cards

    def powers(self, wanted=bool):
        """Compiled as an import compiles them: those whose cards pass a test."""
        sheets, cards = self.read()
        for sheet in sheets:
            if any(map(wanted, sheet.cards)):
                yield from (power for power in compiled(sheet).powers if wanted(power.card))
        yield from map(compile_card, filter(wanted, cards))


def entries(groups=GROUPS, shared=SHARED):
    """In an order that is the same every time."""
    found = [x for group in groups if group in WORKBOOKS for x in _in_workbook(group, shared)]
    if packs := {PACKS[group] for group in groups if group in PACKS}:
        found += [entry for entry in _in_packs(packs, shared) if entry.group in groups]
    return sorted(found, key=lambda entry: (GROUPS.index(entry.group), entry.name, entry.text))


def named(parser, words):
    """The groups whose names have any of a command's words in them; with no word, all."""
    for word in words:
        if not any(word in group for group in GROUPS):
            parser.error(f'no group has "{word}" in its name. They are: {", ".join(GROUPS)}.')
    return [group for group in GROUPS if not words or any(word in group for word in words)]


def each_result(work, chosen):
    """What `work` makes of each entry, on every core if there are enough of them."""
    batches = [(work, chosen[n : n + _BATCH]) for n in range(0, len(chosen), _BATCH)]
    workers = cores() if len(batches) > 10 else 1
    for results in shared_out(_worked, batches, workers, 4 * workers):
        yield from results


def _worked(batch):
    work, chosen = batch
    return [work(entry) for entry in chosen]


def _in_workbook(group, shared):
    contents = read_contents(Source.at(shared / "data" / "orcus" / WORKBOOKS[group]))
    for sheet in (listing.read() for listing in contents.creatures):
        text = " ".join(map(str, sheet.cards))
        yield Entry(group, sheet.creature.name, len(sheet.cards), text, sheets=(sheet,))
    for card in contents.cards:
        yield Entry(group, card.name, 1, str(card), cards=(card,))


def _in_packs(packs, shared):
    with tarfile.open(shared / "data" / "official" / "compendium.tar.xz") as archive:
        for member in archive:
            path = Path(member.name)
            if member.isfile() and path.suffix == ".json" and path.parent.parent.name in packs:
                saved = Source(path.name, archive.extractfile(member).read())
                record = json.loads(saved.data)
                if not record["_key"].startswith("!folders"):
                    yield _entry(path.parent.parent.name, record, saved)


def _entry(pack, record, saved):
    items = [x for x in record.get("items", [record]) if x["type"] in ("power", "feature")]
    marked_up = " ".join(f"{x['name']} {x['system']['description']['value'] or ''}" for x in items)
    text = " ".join(html.unescape(re.sub(r"<[^>]+>", " ", marked_up)).split())
    group = next(group for group in PACKS if PACKS[group] == pack)
    if pack == "powers":
        level = str(record["system"].get("level") or "")
        if level.isdigit() and int(level) > 10:
            group = "powers-later"
        elif "Published in Player's Handbook," not in text:
            group = "powers-heroic"
    return Entry(group, record["name"], len(items), text, saved)
