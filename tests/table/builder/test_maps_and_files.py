"""The builder's maps, and the encounter files that it saves and opens."""

import pytest

from bloodied import starter
from bloodied.campaign.library import catalogue
from bloodied.campaign.library.store import open_library
from bloodied.formats.encounter import load_encounter, read_encounter
from bloodied.formats.encounter.spelling_out import creature_keys
from bloodied.formats.encounter.writing import encounter_text
from tests.campaign.samples import sheet, store
from tests.table.builder.building import CRYPT, PARTY, PNG, Building, Refusal, begin_campaign

RAT = "{name: Rat, side: vermin, at: a1, hp: 5, defenses: {ac: 9, fort: 9, ref: 9, will: 9}}"


def test_a_wall_is_painted_round_whoever_stands_in_its_way(draft):
    draft.add("Hesper", "b1")
    draft.paint("#", "a1", "b1", "c1")
    assert draft.view["board"]["walls"] == ["a1", "c1"]
    assert draft.view["news"] == ["Someone stands in b1, so there is no wall there."]
    with pytest.raises(Refusal, match="Someone stands in b1"):
        draft.paint("+", "b1")


def test_every_brush_paints_what_its_swatch_shows(draft):
    *brushes, _gap = draft.ask("GET", "builder/choices")["brushes"]
    for brush in brushes:
        draft.paint(brush["symbol"], "a1")
        assert draft.view["board"] | {"width": 1, "height": 1} == brush["board"]


def test_a_smaller_map_keeps_its_terrain_and_moves_those_beyond_it(draft):
    draft.paint("~", "a2", "t14")
    draft.add("Hesper", "s9")
    draft.edit("resize", width="4", height="3")
    assert draft.view["board"]["difficult"] == ["a2"]
    assert (draft["Hesper"]["at"][0] <= "d", draft.view["news"]) == (True, ["Hesper had to move."])
    with pytest.raises(Refusal, match="from 1 to 200") as refusal:
        draft.edit("resize", width="4", height="201")
    assert refusal.value.field == "height"


def test_a_fight_with_no_map_is_played_but_has_no_odds(draft, room):
    draft.add("Hesper")
    draft.edit("no map")
    draft.add("Kiln Hog")
    assert (draft.view["forecast"], draft.view["why"]) == (None, "Bots need a map to fight on.")
    draft.play()
    assert room.game.fight.layout is None
    draft.edit("resize")
    assert draft.view["forecast"]


def test_an_imported_map_keeps_its_thin_walls_at_the_table_and_in_the_file(draft, room, tmp_path):
    store(sheet(size="large"))
    draft.bring(CRYPT, "crypt.dd2vtt")
    draft.add("Hesper", "t9")
    draft.edit("use map", name="crypt")
    with pytest.raises(Refusal, match="a wall runs through"):
        draft.add("Iron Heron", "g4")
    draft.add("Iron Heron", "f4")
    draft.play()
    played = room.game.referee.encounter
    assert (bool(played.board.east_walls), played.picture) == (True, PNG)
    assert draft.as_the_commands_read_it(tmp_path) == played
    assert Building(draft.client, text=draft.file["text"]).view["board"] == draft.view["board"]


def test_a_picture_sets_the_size_of_the_map(draft, room):
    upload = f"uploads/{draft.path}/picture?width=7&height=5"
    with pytest.raises(Refusal, match="must be a PNG"):
        draft.ask("POST", upload, content=b"<svg/>")
    board = draft.ask("POST", upload, content=PNG)["board"]
    assert (board["width"], board["height"], board["picture"]) == (7, 5, True)
    draft.add("Hesper")
    draft.add("Kiln Hog")
    draft.play()
    assert room.game.referee.encounter.picture == PNG


def test_the_commands_read_the_very_encounter_that_is_played(draft, room, tmp_path):
    store(sheet("Mr.Bones"))  # a name that a file would take for a path
    draft.edit("settings", values={"name": "No: <b>#1</b> ../x", "rules": "orcus", "light": "dim"})
    draft.edit("party", name=PARTY)
    draft.paint("#", "a1", "a2")
    draft.change(draft.add("Kiln Hog"), name="null", scale_to="2", make="solo", is_hidden="yes")
    draft.change(draft.add("Mr.Bones"), ac="21", remarks="Chained: it can't leave")
    draft.play()
    assert draft.file["name"] == "no-b-1-b-x.yaml"
    assert draft.as_the_commands_read_it(tmp_path) == room.game.referee.encounter
    assert Building(draft.client, text=draft.file["text"]).file == draft.file


def test_a_campaigns_hero_is_written_out_if_the_library_has_none_like_it(draft, tmp_path):
    store(sheet("Odile", kind="hero", surges=7))
    begin_campaign("Weir", "Odile", "Tobit")
    odile = catalogue.named("Odile")
    with open_library(write=True) as library:
        library.remove("Odile")
    draft.edit("settings", values={"campaign": "Weir"})
    encounter = draft.as_the_commands_read_it(tmp_path)
    assert [x.creature for x in encounter.entrants] == [odile, catalogue.named("Tobit")]
    assert (encounter.rules.name, "from: Tobit" in draft.file["text"]) == ("edge", True)


@pytest.mark.slow
def test_every_starter_creature_reads_back_the_same_once_written_out():
    for name in catalogue.starters():
        creature, items = catalogue.named(name), {}
        combatants = [creature_keys(creature, items) | {"side": "a"}]
        text = encounter_text({"items": items, "combatants": combatants})
        assert read_encounter(text).entrants[0].creature == creature


@pytest.mark.slow
@pytest.mark.parametrize("path", starter.FIGHTS, ids=lambda path: path.stem)
def test_a_starter_fight_is_opened_and_saved_unchanged(client, path, tmp_path):
    draft = Building(client, starter=path.stem)
    assert draft.as_the_commands_read_it(tmp_path) == load_encounter(path)
    assert path.read_text("utf-8").partition("\nname:")[0] in draft.file["text"]


def test_comments_stay_with_what_they_speak_of_through_edits_and_downloads(client):
    text = f"""\
# Read this first.
name: Rats
map: ...  # a corridor
combatants:
  - {{from: Kiln Hog, size: medium, side: foes, at: c1}}
  # It flees when bloodied.
  - {RAT}
"""
    draft = Building(client, text=text)
    draft.edit("remove", who="Kiln Hog")
    draft.change("Rat", name="Squeak")
    draft.edit("settings", values={"note": draft.view["values"]["note"] + "\nname: x\x85\x00y"})
    draft.ask("POST", f"uploads/{draft.path}/picture?width=3&height=1", content=PNG)
    file = draft.file["text"]
    assert "# Read this first.\n# name: x\n" in file
    assert "# a corridor\nmap:" in file
    assert "# It flees when bloodied.\n  - {name: Squeak" in file.replace("- name", "- {name")
    assert Building(client, text=file).file["text"] == file


def test_a_faulty_file_is_refused_with_its_line(client):
    with pytest.raises(Refusal, match="line 4: Rat cannot start at a1: a1 is a wall"):
        Building(client, text=f"map: |\n  #.\ncombatants:\n  - {RAT}\n")
    assert client.get("/private/encounters").json() == []


def test_no_path_in_a_file_is_opened(client, tmp_path):
    (tmp_path / "plan.txt").write_text("..")
    (tmp_path / "beasts.txt").write_text(starter.CREATURES[2].read_text().replace("Kiln", "Oven"))
    with pytest.raises(Refusal, match="Drop that here first"):
        Building(client, text=f"map: {tmp_path}/plan.txt\ncombatants: [{RAT}]")
    hog = f"{{from: '{tmp_path}/beasts.txt#Oven Hog', side: foes}}"
    with pytest.raises(Refusal, match="no saved rules have that name"):
        Building(client, text=f"rules: {tmp_path}/plan.txt\ncombatants: [{hog}]")
    draft = Building(client, text=f"combatants: [{hog}]")
    assert 'The library has no "Oven Hog"' in draft["Oven Hog"]["fault"]


def test_a_long_name_in_a_downloads_own_note_does_not_make_it_the_gms(client):
    name = "The long way down to the old pump house under the weir"
    draft = Building(client, text=f"name: {name}\nmap: ...\ncombatants:\n  - {RAT}\n")
    draft.ask("POST", f"uploads/{draft.path}/picture?width=3&height=1", content=PNG)
    assert Building(client, text=draft.file["text"]).view["values"]["note"] == ""
