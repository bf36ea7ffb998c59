import csv
import io
import re
import zipfile

import pytest
from openpyxl import Workbook
from python_calamine import CalamineWorkbook

from bloodied.formats.contents import Source
from bloodied.formats.sheets import read_sheets, table
from bloodied.model.errors import BadInput

CRAB = {
    "Name": "Kettle Crab",
    "Size": "Small",
    "Ancestry": "Natural",
    "Type": "Automaton",
    "Tag": "Construct, Fire",
    "Role": "Blocker",
    "Rank": "Elite",
    "Level": 4,
    "Initiative": -1,
    "Perception": 0,
    "Aura": "*Steam (Fire) aura 1:* Enemies in the aura are slowed.",
    "HP": 90,
    "AC": 20,
    "Fort": 18,
    "Ref": 14,
    "Will": 15,
    "Resistance to": "fire 5",
    "Saving Throws": 0,
    "Spd": "4, swim 2",
    "Power 1 - Type": "Basic Melee",
    "Power 1 - Name": "Pincer",
    "Power 1 - Action": "standard",
    "Power 1 - Frequency": "at-will",
    "Power 1 - Range": 0,
    "Power 1 - Attack Bonus": 9,
    "Power 1 - Defense": "AC",
    "Power 1 - Rider": "one prone creature",
    "Power 1 - Effect": "1d8+4 damage; the crab “sings”.\n*Miss:* Half damage.",
    "Power 1 - Secondary Attack": "+7 vs Reflex; the target is grappled.",
    "Power 2 - Name": "Boil Over",
    "Power 2 - Action": "reaction",
    "Power 2 - Range": "When first staggered: Near burst 1",
    "Power 2 - Effect": "5 fire damage.",
}
POUR = {
    "Name": "Pour",
    "Flavor": "Mind your fingers.",
    "Frequency": "Encounter",
    "Tags": "Fire, Focus",
    "Action": "Swift",
    "Range": "Near",
    "Range Details": "burst 2, one, two or three creatures",
    "Attack": "Wisdom",
    "Defense": "Reflex",
    "Hit": "1d6 fire damage.  \n*Level 21:* 2d6 fire damage.",
    "Special": "*Augment 1:* Burst 3.",
    "Maintain Action": "Swift",
    "Maintain Text": "Repeat the attack.",
    "Boost": "**Level 7** 2d6. *Level 17:* 3d6.",
}
PIT = {
    "Name": "Tea Pit",
    "Level": 2,
    "Type": "Elite Blocker",
    "Trigger": "A creature steps on the lid.",
    "Countermeasures": "Wedge the lid.\nJump it.",
    "Attack - Name": "Attack",
    "Attack - Type": "Melee",
    "Attack - Attack Bonus": 5,
    "Attack - Defense": "Reflex",
    "Attack - Hit": "1d10 damage.",
}


def grid(*records):
    return [list(records[0]), *([record.get(key, 0) for key in records[0]] for record in records)]


def xlsx(*sheets):
    workbook, saved = Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(saved)
    return saved.getvalue()


def text(rows, separator=",", encoding="utf-8"):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(rows)
    return saved.getvalue().encode(encoding)


def read(data):
    return read_sheets(Source("sheet", data))


def held(data):
    contents = read(data)
    return [(sheet.creature, sheet.cards) for sheet in sheets_of(contents)], contents.cards


def sheets_of(contents):
    return [listing.read() for listing in contents.creatures]


def entries(card):
    return [f"{line.label}: {line.text}" for line in card.lines]


def test_a_monsters_row_gives_its_statistics_and_a_zero_is_an_empty_cell():
    [(crab, _)], _ = held(xlsx(grid(CRAB)))
    assert (crab.level, crab.rank, crab.role, crab.size) == (4, "elite", "blocker", "small")
    assert (crab.hp, crab.initiative_bonus, crab.saving_throws) == (90, -1, None)
    assert crab.defenses == {"ac": 20, "fortitude": 18, "reflex": 14, "will": 15}
    assert (crab.speeds, crab.resist, crab.skills) == ({"swim": 2}, {"fire": 5}, {"perception": 0})
    assert crab.tags == {"natural", "automaton", "construct", "fire"}


def test_a_monsters_auras_and_numbered_powers_are_cards():
    [(_, (steam, pincer, boil))], _ = held(xlsx(grid(CRAB)))
    assert entries(steam) == ["Aura: 1", "Effect: Enemies in the aura are slowed."]
    assert pincer.basic == "melee"
    assert entries(pincer)[2:] == [
        "Range: Melee 1",
        "Target: one prone creature",
        "Attack: +9 vs AC",
        "Hit: 1d8+4 damage; the crab “sings”.",
        "Miss: Half damage.",
        "Secondary Attack: +7 vs Reflex",
        "Hit: the target is grappled.",
    ]
    assert entries(boil)[1:3] == ["Trigger: When first staggered", "Range: Near burst 1"]


def test_a_powers_row_is_a_card():
    _, [pour] = held(xlsx(grid(POUR)))
    assert (pour.flavor, pour.keywords) == ("Mind your fingers.", ("Fire", "Focus"))
    assert entries(pour) == [
        "Action: Swift",
        "Recharge: Encounter",
        "Range: Near burst 2",
        "Target: one, two or three creatures",
        "Attack: Wisdom vs Reflex",
        "Hit: 1d6 fire damage.",
        "Level 21: 2d6 fire damage.",
        "Augment 1: Burst 3.",
        "Sustain Minor: Repeat the attack.",
        "Boost: Level 7 2d6. Level 17: 3d6.",
    ]


def test_a_trap_is_a_draft_with_its_attack_and_its_countermeasures():
    [(pit, [attack, foils])], _ = held(xlsx(grid(PIT)))
    assert (pit.level, pit.rank, pit.missing[0]) == (2, "elite", "hp")
    assert entries(foils) == ["Countermeasure: Wedge the lid.", "Countermeasure: Jump it."]
    assert (attack.name, entries(attack)[-2]) == ("Tea Pit", "Attack: +5 vs Reflex")


def test_a_companion_whose_numbers_are_its_masters_is_a_draft():
    [(crab, _)], _ = held(xlsx(grid(CRAB | {"HP": "your recovery value", "AC": "14 + your level"})))
    assert crab.missing == ("hp", "ac")
    assert set(crab.remarks) == {"HP: your recovery value", "AC: 14 + your level"}


SAVINGS = {
    "commas": text,
    "semicolons in Windows-1252": lambda rows: text(rows, ";", "cp1252"),
    "tabs in UTF-16": lambda rows: text(rows, "\t", "utf-16"),
    "bars with a byte-order mark": lambda rows: text(rows, "|", "utf-8-sig"),
    "a title and empty rows": lambda rows: text([["My, own; list"], [], rows[0], [], *rows[1:]]),
    "a title in a workbook": lambda rows: xlsx([["Mine"], [], *([None, *row] for row in rows)]),
    "columns reversed": lambda rows: text([row[::-1] for row in rows]),
    "headings recased": lambda rows: text([[f" {cell.upper()}" for cell in rows[0]], *rows[1:]]),
    "whole numbers with decimals": lambda rows: text(
        [[f"{cell},0" if isinstance(cell, int) else cell for cell in row] for row in rows], ";"
    ),
    "a sheet of notes first": lambda rows: xlsx([["Read me"]], rows),
}


@pytest.mark.parametrize("record", [CRAB, POUR, PIT], ids=["monster", "power", "trap"])
@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_how_a_sheet_is_saved_does_not_change_it(record, save):
    assert held(save(grid(record))) == held(xlsx(grid(record)))


def test_headings_nameless_rows_and_unknown_columns_are_listed_with_their_place():
    rows = grid(
        CRAB | {"Smell": "tea"}, {"Name": "Chapter"}, {"HP": 5}, {"Name": "Total", "HP": 95}
    )
    assert [(skip.where, skip.reason) for skip in read(xlsx(rows)).skipped] == [
        ("row 1", 'the column "Smell" is not read'),
        ("row 3", "a chapter heading, not a monster"),
        ("row 4", "the row has no name, so it is not a monster"),
        ("row 5", "a row of totals, not a monster"),
    ]


@pytest.mark.parametrize("hp", ["1200", "1,200", "1.200", "1 200", "1200.00", "1.20E+03"])
@pytest.mark.parametrize("initiative", ["-1", "−1", "(1)", "1-"])
def test_a_number_is_the_same_in_any_number_format(hp, initiative):
    [(crab, _)], _ = held(text(grid(CRAB | {"HP": hp, "Initiative": initiative})))
    assert (crab.hp, crab.initiative_bonus) == (1200, -1)


def test_a_table_of_something_else_is_not_a_sheet():
    assert read(xlsx([["Name", "Price"], ["Tea", 2]])) is None


def test_a_workbook_that_is_cut_short_is_refused():
    with pytest.raises(BadInput, match="damaged, cut short"):
        read(xlsx(grid(CRAB))[:900])


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(table, "MAX_UNPACKED_MEGABYTES", 1)
    saved = io.BytesIO(xlsx(grid(CRAB)))
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/big", bytes(2 << 20))
    with pytest.raises(BadInput, match="unpacks to over the limit of 1 MB"):
        read(saved.getvalue())


def test_a_stray_cell_far_from_the_rest_is_named():
    workbook, saved = Workbook(), io.BytesIO()
    workbook.active["A1"], workbook.active["ZZ90000"] = "Name", "oops"
    workbook.save(saved)
    with pytest.raises(BadInput, match="cell ZZ90000"):
        read(saved.getvalue())


@pytest.mark.parametrize(
    ("file", "count", "rules"),
    [
        ("monsters", 166, r"Aura|Power \d+ - (?!Type)"),
        ("companions", 29, r"Aura|Power \d+ - (?!Type)"),
        ("traps", 27, r"Trigger|Counter|Notice|Target|Special|Attack - (?!Name|Type)"),
        ("powers", 689, r"Action|Range|Req|Trigger|Attack|Def|Hit|Miss|Effect|Spec|Boost|.* Text"),
    ],
)
def test_no_word_of_a_published_sheets_rules_is_lost(shared, file, count, rules):
    path = shared / f"data/orcus/{file}.xlsx"
    headings, *rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    contents = read(path.read_bytes())
    skipped = {skip.where for skip in contents.skipped}
    kept = [
        " ".join([*map(str, sheet.cards), *sheet.creature.remarks]) for sheet in sheets_of(contents)
    ] or list(map(str, contents.cards))
    rows = [row for n, row in enumerate(rows, 2) if any(row) and f"row {n}" not in skipped]
    assert len(kept) == count
    for row, printed in zip(rows, kept, strict=True):
        cells = [str(cell) for key, cell in zip(headings, row, strict=True) if re.match(rules, key)]
        lost = words(" ".join(cells)) - words(printed)
        assert lost <= {"reach", "range", "targets", "on", "a"}, row[:4]


def words(passage):
    return set(re.findall(r"[a-z]+", passage.lower()))
