import json
from pathlib import Path

import pytest

from bloodied.formats.encounter import load_encounter, read_encounter
from bloodied.formats.encounter.combatants import MAX_COMBATANTS
from bloodied.model.encounter import Decline, Order
from bloodied.model.errors import BadInput

MAP = "map: |\n  ..#.\n  ..+.\n  ....\n"
ADA = "combatants:\n  - {<<: *any, name: Ada, at: a1}\n"
DEFENSES = {"ac": 15, "fortitude": 14, "reflex": 13, "will": 12}
DATA = {
    "name": "Café",
    "rules": "4e",
    "seed": 7,
    "map": "...\n.#.\n",
    "items": {"bow": {"damage": "1d10", "range": "20/40", "hands": 2}},
    "floor": {"c1": ["bow"]},
    "combatants": [
        {"name": "Åsa", "side": "x", "at": "a1", "hp": 9, "defenses": DEFENSES, "holding": ["bow"]}
    ],
    "dice": {"Åsa": {"d20": [15, 3]}},
    "script": [{"who": "Åsa", "use": "Walk", "move": ["b1"]}, "show"],
}


def test_an_encounter_needs_only_its_combatants(load):
    encounter = load("combatants:\n  - {<<: *any, name: Ada}")
    assert (encounter.name, encounter.rules.name, encounter.board) == ("fight", "4e", None)


def test_with_no_map_a_square_is_only_the_tables_own_note(load):
    assert load(ADA).entrants[0].at is None


def test_a_combatant_starts_as_the_file_says(load):
    encounter = load(
        f"{MAP}{ADA}  - {{<<: *any, name: 13, side: HEROES, at: D3, initiative: -1, current_hp: 5,"
        " temp_hp: 2, conditions: [Prone, immobile], hidden: 18, owner: ada}"
    )
    pet = encounter.entrants[1]
    assert (pet.creature.name, pet.side, pet.owner) == ("13", "heroes", "Ada")
    assert encounter.board.name(pet.at) == "d3"
    assert (pet.initiative, pet.current_hp, pet.temp_hp, pet.hidden) == (-1, 5, 2, 18)
    assert pet.conditions == ("prone", "immobilized")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("name: ADA, at: b1", 'two combatants are called "ADA"'),
        ("at: b1", 'needs a "name:"'),
        ("name: Gob", "Gob needs a square"),
        ("name: Gob, at: b1, side: ~", "Gob needs a side"),
        ("name: Gob, at: e1", '"e1" is not a square of this map (a1 to d3).'),
        ("name: Gob, at: c1", "c1 is a wall"),
        ("name: Gob, at: c2", "c2 is a closed door"),
        ("name: Gob, at: a1", "Ada is in a1"),
        ("name: Gob, at: b1, size: large", "fills 2×2 squares, and cannot start at b1: c1 is a"),
        ("name: Gob, at: a3, size: large", "off the map"),
        ("name: Gob, at: b1, current_hp: 21", "current_hp must be from -20 to 20, not 21."),
        ("name: Gob, at: b1, conditions: [dazzed]", "Did you mean dazed?"),
        ("name: Gob, at: b1, conditions: [bloodied]", "current_hp"),
        ("name: Gob, at: b1, hidden: yes", "a Stealth result"),
        ("name: Gob, at: b1, owner: Adda", "Did you mean Ada?"),
        ("name: Gob, at: b1, owner: Gob", "cannot be an owner"),
    ],
)
def test_an_impossible_combatant_is_refused_at_its_line(fault, keys, cause):
    line, found = fault(f"{MAP}{ADA}  - {{<<: *any, {keys}}}")
    assert line == 7
    assert cause in found


def test_a_clash_that_comes_of_a_merge_is_blamed_on_the_copy(fault):
    text = f"{MAP}combatants:\n  - &a {{<<: *any, name: Ada, at: a1}}\n  - {{<<: *a, name: Bo}}"
    assert fault(text)[0] == 7


@pytest.mark.parametrize("order", [1, -1])
def test_a_prone_creature_may_start_in_anothers_square(load, order):
    pair = ["{<<: *any, name: Ada, at: a1}", "{<<: *any, name: Bo, at: a1, conditions: prone}"]
    encounter = load(f"{MAP}combatants: [{', '.join(pair[::order])}]")
    assert [entrant.at for entrant in encounter.entrants] == [0, 0]


def test_too_many_combatants_are_refused(fault):
    assert "1 to 200 combatants" in fault(f"combatants: [{'*any, ' * (MAX_COMBATANTS + 1)}]")[1]


def test_a_map_is_a_drawing_a_list_of_rows_or_a_file(load, tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "hall.txt").write_bytes(b"..#.\r\n..+.\r\n....\r\n")
    drawn = load(MAP + ADA).board
    assert (drawn.width, drawn.height) == (4, 3)
    for typed in ('["..#.", "..+.", "...."]', "maps/hall.txt", "maps\\hall.txt"):
        assert load(f"map: {typed}\n{ADA}").board == drawn


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("map: |\n  ...\n\n  ..\n", 4, "map row 2 has 2 squares; row 1 has 3."),
        ("map: |\n  ...\n  .x.\n", 3, "'x' is not a map symbol"),
        ("map:\n  ...\n  ...\n", 1, 'needs "map: |"'),
        ("map: >\n  ...\n  ...\n", 1, 'needs "map: |"'),
        ("map:\n  #####\n  #...#\n  #####\n", 1, 'needs "map: |"'),
        ("map:\n  #####\n  .....\n  #####\n", 1, 'needs "map: |"'),
        ("map: hall.txt\n", 1, "there is no file"),
        ("rules: orkus\n", 1, "Did you mean orcus?"),
        ("sead: 1\n", 1, "Did you mean seed?"),
        ("floor: {a1: [club]}\n", 1, "need a map"),
        (MAP + "floor: {c1: [club]}\n", 5, "c1 is a wall"),
        ("dice:\n  Adda: {d20: [1]}\n", 2, "Did you mean Ada?"),
        ("dice:\n  Ada:\n    d6:\n      - 6\n      - 7\n", 5, "d6 must be from 1 to 6, not 7."),
        ("dice:\n  Ada: {2d6: [7]}\n", 2, '"2d6" is not a die'),
        ("script:\n  - shwo\n", 2, 'each "show" or'),
        ("script:\n  - {who: Ada}\n", 2, 'either "use" or "pass"'),
        ("script:\n  - {who: Ada, pass: Jab, at: a1}\n", 2, 'takes only "who" and "pass"'),
        ("script:\n  - {who: Ada, use: Jab, traget: Bo}\n", 2, "Did you mean target?"),
        ("script:\n  - {who: Ada, use: Jab, applies: flankng}\n", 2, "Did you mean flanking?"),
    ],
)
def test_a_fault_is_named_with_its_line_and_what_would_work(fault, text, line, cause):
    found = fault(text + ADA)
    assert found[0] == line
    assert cause in found[1]


def test_the_floor_and_the_dice_are_found_in_any_letter_case(load):
    encounter = load(
        f"{MAP}{ADA}Floor: {{B2: [Club, club]}}\nDICE: {{ada: {{D20: [15, 3], d8: 4}}}}"
    )
    pile = encounter.floor[encounter.board.named("b2")]
    assert [item.name for item in pile] == ["club", "club"]
    assert encounter.dice == {"Ada": {20: (15, 3), 8: (4,)}}


def test_steps_keep_their_names_as_typed_for_the_referee_to_judge(load):
    steps = """script:
      - {who: nobody, use: Cleve, target: Gob, move: z9, force: {Gob: e1}, knock_out: yes}
      - {who: Ada, use: Volley, target: [Gob, 2], move: [b1, b2], at: c3, item: bow, option: no}
      - {who: Ada, use: Jab, applies: [Flanking, cover], provokes: []}
      - {who: Ada, pass: Riposte}
      - Show
    """
    assert load(ADA + steps).script == (
        Order("nobody", "Cleve", ("Gob",), move="z9", force={"Gob": "e1"}, knock_out=True),
        Order("Ada", "Volley", ("Gob", "2"), "c3", ("b1", "b2"), item="bow", option="no"),
        Order("Ada", "Jab", applies=("flanking", "cover"), provokes=()),
        Decline("Ada", "Riposte"),
        "show",
    )


def test_a_readied_actions_trigger_is_compiled(load):
    step = "{who: Ada, use: Ready, power: Grab, trigger: An adjacent enemy attacks you}"
    (ready,) = load(f"{ADA}script: [{step}]").script
    assert ready.trigger == "An adjacent enemy attacks you"
    assert ready.compiled_trigger


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_in_any_encoding_is_the_same_encounter_as_its_data(tmp_path, encoding):
    path = tmp_path / "fight.json"
    text = json.dumps(DATA, indent="\t", ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert load_encounter(path) == read_encounter(DATA)
    assert read_encounter(DATA).name == "Café"


@pytest.mark.parametrize(
    "change",
    [
        {"map": "other.txt"},
        {"rules": "other.txt"},
        {"rules": {"extends": "other.txt"}},
        {"combatants": [{"from": "other.txt#Wolf", "side": "x"}]},
    ],
)
def test_an_encounter_given_as_data_opens_no_file(tmp_path, change):
    (tmp_path / "other.txt").write_text("...\n...\n", encoding="utf-8")
    with pytest.raises(BadInput, match="other files cannot be opened from here"):
        read_encounter(DATA | change, tmp_path / "fight")


def test_the_example_in_the_manual_loads():
    page = Path(__file__).parents[3] / "docs" / "encounters.md"
    example = page.read_text(encoding="utf-8").split("```yaml\n")[1].split("```")[0]
    creatures = [entrant.creature for entrant in read_encounter(example).entrants]
    assert [creature.name for creature in creatures] == ["Wren", "Rat 1", "Rat 2"]
    assert not any(power.manual_text for creature in creatures for power in creature.powers)


def test_published_encounters_load(shared):
    crossroads = load_encounter(shared / "encounters" / "crossroads.yaml")
    assert (crossroads.rules.name, len(crossroads.entrants)) == ("orcus", 9)
    assert all(entrant.creature.powers for entrant in crossroads.entrants)
    guard = load_encounter(shared / "encounters" / "benchmark.yaml").entrants[6].creature
    assert (guard.name, guard.hp, len(guard.powers)) == ("Guard 2", 62, 2)


def test_the_light_is_bright_unless_the_file_says_dim(load, fault):
    alone = "combatants: [{<<: *any, name: Ada}]"
    assert (load(alone).light, load(f"light: Dim\n{alone}").light) == ("bright", "dim")
    assert fault(f"light: dimm\n{alone}")[1].endswith("Did you mean dim?")
