import csv

import pytest

from tests.formats.saved.reading import contents_of

RESAVED = {
    "as it is": lambda text: text.encode(),
    "on Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252", "replace"),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "typeset": lambda text: text.replace("'", "’").replace(" ", "\xa0").encode("utf-8-sig"),
}


def values(contents):
    for found in contents.maps:
        return {"width": found.board.width, "height": found.board.height, "doors": found.doors}
    creature = contents.creatures[0].read().creature
    return {
        "name": creature.name,
        "level": creature.level,
        "max_hp": creature.hp,
        "speed": creature.speed,
        "initiative": creature.initiative_bonus,
        **creature.defenses,
    }


@pytest.mark.parametrize("way", RESAVED)
def test_every_saved_file_imports_with_its_expected_values(shared, way):
    with (shared / "data/expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    rows = [row for row in rows if row["file"].endswith((".dnd4e", ".monster", ".json", "vtt"))]
    assert rows
    for row in rows:
        text = (shared / "data" / row.pop("file")).read_text(encoding="utf-8-sig")
        found = values(contents_of(RESAVED[way](text)))
        expected = {key: value for key, value in row.items() if value}
        assert {key: str(found[key]) for key in expected} == expected
