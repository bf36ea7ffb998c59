"""A file to import, with slips in it, is refused, or else gives creatures that can fight."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bloodied import starter
from bloodied.campaign import records
from bloodied.formats.contents import Source
from bloodied.formats.export import creature_text
from bloodied.formats.importing import compiled, read_contents
from bloodied.model.errors import BadInput
from tests.formats import test_orcus as orcus
from tests.formats import test_sheets as sheets
from tests.formats.other_programs import test_adventure_tools as tools
from tests.formats.other_programs import test_builder as builder
from tests.formats.other_programs import test_foundry as foundry
from tests.formats.other_programs import test_universal_vtt as vtt
from tests.fuzz.mutating import data_like, examples, texts_like
from tests.fuzz.using import try_out

SAMPLES = sorted((Path(__file__).parents[1] / "formats" / "samples").glob("*.*"))
PASTED = [path.read_text(encoding="utf-8")[:2000] for path in (*SAMPLES, *starter.CREATURES)]
TABLES = [sheets.grid(record) for record in (sheets.CRAB, sheets.POUR, sheets.PIT)]
HEADED = [orcus.HERON, orcus.ODILE, *(sheets.text(rows).decode() for rows in TABLES)]
XML = [
    tools.monster(
        tools.power(tools.attack(tools.result("Hit", "fire damage.", "2d6+3"), bonus=7)),
        tools.named("Size", "Large"),
        tools.tag("Resistances", tools.named("S", "Cold", tools.final("Amount", 10))),
    ),
    builder.character(
        builder.power("Hew", builder.weapon("Longsword"), text=[("Hit", "1[W] + 3 damage.")]),
        builder.feat("Grit", "You gain a +1 bonus to saving throws."),
        builder.loot(builder.element("Longsword", "Weapon", ("Damage", "1d8")), equipped=1),
    ),
]
JSON = [
    foundry.hero(foundry.sword(), foundry.strike(), foundry.armor(ac=2)),
    foundry.npc(foundry.bite("<p>Hit: 5 damage.</p>")),
    vtt.saved([vtt.line((1, 0), (1, 2), (3, 2.5))], [vtt.door((2, 0), (2, 1))]),
]


def check_import(data):
    try:
        contents = read_contents(Source("sample", data))
    except BadInput:
        return
    for drawn in contents.maps:
        assert records.map_from(records.map_record(drawn), drawn.image) == drawn
    for listing in contents.creatures[:2]:
        with suppress(BadInput):
            sheet = listing.read()
            stored = json.dumps(records.sheet_record(sheet), ensure_ascii=False).encode()
            creature = compiled(records.sheet_from(json.loads(stored)))
            assert creature_text(creature)
            if not creature.missing:
                try_out(**{x: getattr(creature, x) for x in creature.__match_args__ if x != "name"})


@pytest.mark.slow
@examples(25)
@given(texts_like(PASTED + HEADED))
def test_pasted_text(text):
    check_import(text.encode())


@examples(25)
@given(texts_like(XML + [json.dumps(data, indent=1) for data in JSON]))
def test_the_text_of_a_saved_file(text):
    check_import(text.encode())


@examples(25)
@given(data_like(JSON))
def test_the_values_in_a_saved_file(data):
    check_import(json.dumps(data).encode())


WORKBOOK = sheets.xlsx(*TABLES)


@examples(20)
@given(st.sampled_from([WORKBOOK, PASTED[0].encode("utf-16")]), st.randoms(use_true_random=True))
def test_damaged_bytes(sample, random):
    at = random.randrange(len(sample))
    check_import(sample[:at] + random.randbytes(random.randrange(3)) + sample[at + 1 :])
