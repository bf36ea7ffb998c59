"""Heights, water, pictures, things and reinforcements in an encounter file."""

import pytest

from tests.formats.test_traps import GALLERY, VENT

HEAD = "map: |\n  ..+=\n  o13#\ncombatants: [{<<: *any, name: Ada, at: a1}]\n"
PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


def test_a_drawing_has_water_and_ledges_and_a_depth_for_its_pits(load):
    board = load(f"{HEAD}pit_depth: 20 ft").board
    layers = [board.water, *board.ledges]
    assert [board.extent_of(x) if x else "" for x in layers] == ["d1", "b2", "", "c2"]
    assert (board.pit_depth, load(HEAD).board.pit_depth) == (4, 2)


@pytest.mark.parametrize(
    ("at", "squares"),
    [("B2", "b2"), ("[a1, c2]", "a1, c2"), ("c2:b1", "b1:c2"), ("[a1:b1, d1]", "a1, b1, d1")],
)
def test_a_thing_is_at_a_square_a_list_or_a_rectangle(load, at, squares):
    encounter = load(f"{HEAD}things:\n- name: Mist\n  kind: zone\n  at: {at}")
    assert encounter.board.extent_of(encounter.things[0].squares) == squares


@pytest.mark.parametrize(("hidden", "dc"), [("yes", 20), ("14", 14), ("DC 14", 14)])
def test_a_trap_comes_from_a_file_with_its_printed_perception_dc(load, tmp_path, hidden, dc):
    (tmp_path / "traps.txt").write_text(GALLERY, encoding="utf-8")
    (trap,) = load(f"{HEAD}things: [{{from: traps.txt, at: b1, hidden: {hidden}}}]").things
    assert (trap.name, trap.kind, trap.hidden, trap.notice_dc) == ("Dart Gallery", "trap", True, dc)
    assert trap.powers[0].name == "Attack"


def test_a_published_trap_runs_with_nothing_left_to_the_gm(load, shared):
    sheet = shared / "data" / "orcus" / "traps.xlsx"
    (trap,) = load(f"{HEAD}things: [{{from: '{sheet}#Scythe Trap', at: b1, hidden: yes}}]").things
    scythe = trap.powers[0]
    assert (trap.notice_dc, scythe.usage.per, scythe.manual_text) == (13, "encounter", ())


def test_a_picture_is_read_from_beside_the_file(load, tmp_path):
    (tmp_path / "cave.png").write_bytes(PNG)
    assert load(f"{HEAD}picture: cave.png").picture == PNG


def test_a_reinforcement_may_share_a_starting_square(load):
    text = "map: ..\ncombatants:\n- {<<: *any, name: A, at: a1}\n"
    late = load(text + "- {<<: *any, name: B, at: a1, arrives: 3}").entrants[1]
    assert (late.at, late.arrives) == (0, 3)


LEVER = 'powers: ["Pull\\nAction: Minor\\nEffect: The door at b1 opens."]'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pit_depth: 0", "pit_depth must be from 1 to 100 squares"),
        ("picture: fight.yaml", "is not a PNG, JPEG or WebP image"),
        ("picture: lost.png", "there is no file"),
        ("things: {name: Lever}", "must be a list"),
        ("things: [{kind: trap, at: b1}]", 'needs a "name:"'),
        ("things: [{name: Lever, at: b1}]", "object, trap or zone"),
        ("things: [{name: Lever, kind: objet, at: b1}]", "Did you mean object?"),
        ("things: [{name: Lever, kind: object}]", "needs its squares"),
        ("things: [{name: Mist, kind: zone, at: 'b1:z9'}]", '"z9" is not a square of this map'),
        ("things: [{name: Mist, kind: zone, at: 'b1:'}]", "a rectangle as in b2:d4"),
        ("things: [{name: ada, kind: zone, at: b1}]", 'something else is called "ada"'),
        ("things: [{name: Pit, kind: trap, at: b1, hidden: very}]", "a Perception DC"),
        ("things: [{name: Pit, kind: trap, at: b1, side: heros}]", "Did you mean heroes?"),
        (f"things: [{{name: L, kind: object, at: a1, {LEVER}}}]", "doors are at c1"),
    ],
)
def test_a_fault_names_its_line_and_cause(fault, text, cause):
    line, message = fault(HEAD + text)
    assert line == 5
    assert cause in message


@pytest.mark.parametrize("key", ["pit_depth: 3", "picture: a.png", "things: [{name: Mist}]"])
def test_these_keys_need_a_map(fault, key):
    line, message = fault(f"combatants: [{{<<: *any, name: Ada}}]\n{key}")
    assert line == 2
    assert "a map" in message


def test_a_trap_among_the_combatants_plays_as_a_monster_and_its_notes_are_the_gms(load, tmp_path):
    (tmp_path / "traps.txt").write_text(VENT, encoding="utf-8")
    (vent,) = load("map: ..\ncombatants: [{from: traps.txt, side: traps, at: a1}]").entrants
    assert [power.name for power in vent.creature.powers] == ["Steam"]
    assert "Detect: Perception DC 22" in vent.creature.remarks
