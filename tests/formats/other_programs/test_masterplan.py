import random
import struct

import pytest

from bloodied.cards.compiler import compile_card
from bloodied.cards.reading import automation
from bloodied.formats.contents import Source
from bloodied.formats.importing import compiled, read_contents
from bloodied.model.errors import BadInput
from tests.formats.other_programs.dotnet import (
    END,
    HEADER,
    array,
    enum,
    reference,
    saved,
    text,
    thing,
)
from tests.formats.other_programs.reading import contents_of, entries, names, sheet_in

NONE, STANDARD, MOVE, MINOR, REACTION, INTERRUPT, OPPORTUNITY, FREE = map(enum, range(8))
ENCOUNTER, AT_WILL, BASIC, DAILY = map(enum, range(4))
NO_INITIATIVE = -(2**31)


def library(**lists):
    return saved(thing("Library", Name="Fen Folio", **lists))


def creature(**changed):
    usual = {
        "Name": "Peat Stalker",
        "Level": 7,
        "Size": enum(3),
        "Origin": enum(2),
        "Type": enum(3),
        "Role": thing("ComplexRole", Type=enum(4), Flag=enum(0), Leader=False),
        "Movement": "6",
        "HP": 64,
        "Initiative": -1,
        "AC": 21,
        "Fortitude": 19,
        "Reflex": 20,
        "Will": 18,
    }
    return thing("Creature", **usual | changed)


def sheet(**changed):
    return sheet_in(library(Creatures=[creature(**changed)]))


def action(kind=STANDARD, use=AT_WILL, **more):
    return thing("PowerAction", Action=kind, Use=use, **more)


def roll(bonus=9, defense=0):
    return thing("PowerAttack", Bonus=bonus, Defence=enum(defense))


def card(**fields):
    (only,) = sheet(CreaturePowers=[thing("CreaturePower", Name="Lash", **fields)]).cards
    return only


def test_a_creature_has_every_statistic():
    stalker = sheet(
        Role=thing("ComplexRole", Type=enum(4), Flag=enum(2), Leader=True),
        Keywords="plant; aquatic",
        Senses="Perception +8; darkvision",
        Skills="Stealth +12",
        Movement="5 swamp walk, Fly (hover) 7",
        Wisdom=thing("Ability", Score=17),
        Languages="Elven",
        Equipment="net; cudgel",
        DamageModifiers=[
            thing("DamageModifier", Type=enum(kind), Value=value)
            for kind, value in ((2, -10), (3, 5), (7, 0))
        ],
        Resist="5 acid",
        Immune="disease,  sleep",
        Image=thing("Bitmap", Data=bytearray(200_000)),
    ).creature
    assert (stalker.level, stalker.rank, stalker.role) == (7, "solo", "lurker")
    assert (stalker.hp, stalker.initiative_bonus, stalker.action_points) == (64, -1, 2)
    assert stalker.defenses == {"ac": 21, "fortitude": 19, "reflex": 20, "will": 18}
    assert (stalker.size, stalker.speed, stalker.speeds) == ("large", 5, {"fly": 7})
    assert (stalker.abilities, stalker.skills) == ({"wis": 17}, {"perception": 8, "stealth": 12})
    assert (stalker.resist, stalker.vulnerable) == ({"cold": 10, "acid": 5}, {"fire": 5})
    assert stalker.immune == {"poison", "disease", "sleep"}
    assert {"fey", "magical beast", "plant", "aquatic", "leader", "hover"} <= stalker.tags
    assert names(stalker.carrying) == ["net", "cudgel"]
    assert stalker.remarks == ("Speed: swamp walk",)
    assert stalker.citation.book == "Fen Folio"


@pytest.mark.parametrize(("has_role", "role"), [(True, "brute"), (False, "")])
def test_a_minion_has_one_hit_point_and_a_role_only_if_it_says_so(has_role, role):
    minion = sheet(Role=thing("Minion", HasRole=has_role, Type=enum(2)), HP=0).creature
    assert (minion.rank, minion.hp, minion.role) == ("minion", 1, role)


def test_a_creature_with_no_movement_has_the_speed_of_its_size():
    assert sheet(Movement=None, Size=enum(4)).creature.speed == 8


@pytest.mark.parametrize(
    "kept",
    [
        {"Regeneration": thing("Regeneration", Value=5, Details="while bloodied")},
        {"Auras": [thing("Aura", Name="Regen", Details=" 5 (while bloodied)")]},
    ],
)
def test_regeneration_is_found_where_each_version_keeps_it(kept):
    (trait,) = sheet(**kept).cards
    assert entries(trait) == ["Effect: It has regeneration 5 (while bloodied)."]


@pytest.mark.parametrize(
    ("opening", "keywords"),
    [(" (Poison) aura 2; ", ""), ("2 ", "Poison"), ("2: ", "Poison"), ("Aura 2. ", "Poison")],
)
def test_an_auras_size_and_keywords_open_its_text(opening, keywords):
    rule = "Any enemy that starts its turn in the aura takes 3 poison damage."
    (aura,) = sheet(
        Auras=[thing("Aura", Name="Reek", Keywords=keywords, Details=opening + rule)]
    ).cards
    assert (entries(aura), aura.keywords) == (["Aura: 2", f"Effect: {rule}"], ("Poison",))
    assert automation(compile_card(aura)) == "full"


def test_an_aura_with_no_size_goes_to_the_gm():
    (aura,) = sheet(Auras=[thing("Aura", Name="Reek", Details="Enemies in it are slowed.")]).cards
    assert automation(compile_card(aura)) == "manual"


@pytest.mark.parametrize(
    ("reach", "details", "aim"),
    [
        ("", "2d6+3 damage.", ["Range: Melee 1"]),
        (None, "Ranged 10; +9 vs AC; 2d6+3 damage.", ["Range: Ranged 10"]),
        ("", "Reach 2; 2d6+3 damage.", ["Range: Melee 2"]),
        (
            "melee 2 (one creature)",
            "Hit: 2d6+3 damage.",
            ["Range: melee 2", "Target: one creature"],
        ),
        (" (one creature)", "Hit: 2d6+3 damage.", ["Range: Melee 1", "Target: one creature"]),
        (
            "Close burst 2",
            " targets enemies; 2d6+3 damage.",
            ["Range: Close burst 2", "Target: enemies"],
        ),
    ],
)
def test_an_attack_is_one_card_wherever_its_parts_were_filed(reach, details, aim):
    has_roll = "vs" in details
    lash = card(Action=action(), Range=reach, Details=details, Attack=None if has_roll else roll())
    attack = "Attack: +9 vs AC" if has_roll else "Attack: +9 vs. AC"
    assert entries(lash) == ["Action: Standard", *aim, attack, "Hit: 2d6+3 damage."]
    assert automation(compile_card(lash)) == "full"


@pytest.mark.parametrize(("reach", "kind"), [("", "melee"), ("Ranged 5", "ranged")])
def test_a_basic_attack_is_of_the_kind_of_its_range(reach, kind):
    assert (
        card(Action=action(use=BASIC), Range=reach, Attack=roll(), Details="4 damage").basic == kind
    )


@pytest.mark.parametrize(
    ("reach", "details", "hit"),
    [
        ("1d6 damage, and no ranged attack can be made", " it is slowed.", None),
        (
            " no ranged attack can be made.",
            "1d6 damage",
            "1d6 damage; no ranged attack can be made.",
        ),
    ],
)
def test_rules_that_were_filed_as_the_range_go_back_in_their_place(reach, details, hit):
    lash = card(Action=action(), Range=reach, Attack=roll(), Details=details)
    assert entries(lash)[1:] == [
        "Range: Melee 1",
        "Attack: +9 vs. AC",
        f"Hit: {hit or f'{reach};{details}'}",
    ]


def test_damage_that_was_filed_as_the_range_comes_after_the_aim():
    reach = " 1d6 damage. Special: It can be used as a melee attack."
    lash = card(Action=action(), Range=reach, Attack=roll(), Details="Targets each enemy")
    assert entries(lash)[2:5] == ["Target: each enemy", "Attack: +9 vs. AC", "Hit: 1d6 damage."]


def test_a_range_that_masterplan_overwrote_is_not_taken_for_melee():
    lash = card(Action=action(), Range=" 1d6 damage to melee fighters.", Attack=roll(), Details="")
    assert "Range: not saved" in entries(lash)
    assert automation(compile_card(lash)) != "full"


def test_a_power_that_is_all_in_its_range_is_an_effect():
    rule = "The stalker makes two melee basic attacks."
    for reach in (rule, f"Effect: {rule}", f"Effect: 2d6+4 {rule}"):
        assert entries(card(Action=action(), Range=reach)) == [
            "Action: Standard",
            f"Effect: {rule}",
        ]


def test_each_line_of_the_details_keeps_its_label():
    details = "1d8 damage, and the target is slowed (save ends).\r\nMiss: Half damage."
    assert entries(card(Action=action(), Attack=roll(7, 3), Details=details))[2:] == [
        "Attack: +7 vs. Will",
        "Hit: 1d8 damage, and the target is slowed (save ends).",
        "Miss: Half damage.",
    ]


@pytest.mark.parametrize(
    ("saved_action", "condition", "heading"),
    [
        (None, "", []),
        (None, "while bloodied", ["Requirement: while bloodied"]),
        (action(NONE), "", []),
        (action(MOVE, ENCOUNTER), "", ["Action: Move", "Recharge: Short Rest"]),
        (action(FREE, DAILY), "", ["Action: Free", "Recharge: Long Rest"]),
        (
            action(MINOR, ENCOUNTER, Recharge="Recharges on 4-6"),
            "",
            ["Action: Minor", "Recharge: 4-6"],
        ),
        (
            action(MINOR, ENCOUNTER, Recharge="recharges when first bloodied"),
            "",
            ["Action: Minor", "Recharge: when first bloodied"],
        ),
        (action(MINOR), "at-will 1/round", ["Action: Minor", "Recharge: 1/round"]),
        (action(NONE, Trigger="It is hit."), "", ["Action: No Action", "Trigger: It is hit."]),
        (
            action(NONE, Trigger="when hit"),
            "opportunity",
            ["Action: Opportunity", "Trigger: when hit"],
        ),
        (action(REACTION), "when hit", ["Action: Immediate Reaction", "Trigger: when hit"]),
        (
            action(MOVE, Trigger="while bloodied"),
            "",
            ["Action: Move", "Requirement: while bloodied"],
        ),
    ],
)
def test_the_heading_is_sorted_out_of_the_action_and_the_condition(
    saved_action, condition, heading
):
    lash = card(Action=saved_action, Condition=condition, Details="The stalker shifts 1 square.")
    assert entries(lash)[:-1] == heading


def test_a_sustained_power_says_so_and_one_with_no_text_is_not_full():
    assert card(Action=action(SustainAction=MINOR), Details="It is unseen.").has("Sustain Minor")
    assert automation(compile_card(card(Action=action()))) != "full"


def darts(**more):
    fields = {"Action": OPPORTUNITY, "Range": "Ranged 5", "Target": "The triggering creature"}
    return thing("TrapAttack", **fields | {"Attack": roll(6), "OnHit": "1d8 damage."} | more)


def trap(**fields):
    role = thing("ComplexRole", Type=enum(1), Flag=enum(1))
    return sheet_in(
        library(
            Traps=[thing("Trap", Name="Reed Darts", Level=3, Type=enum(1), Role=role, **fields)]
        )
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"Attack": darts(Trigger="A creature moves.", HasInitiative=False, Initiative=0)},
        {
            "Attacks": [darts(Name="Attack")],
            "Trigger": "A creature moves.",
            "Initiative": NO_INITIATIVE,
        },
        {
            "Attacks": [darts()],
            "Trigger": "A creature moves.",
            "Attack": thing("TrapAttack", Action=STANDARD, Attack=roll(0)),
        },
    ],
    ids=["old", "new", "new with an empty old attack"],
)
def test_a_trap_is_the_same_in_each_version(fields):
    found = trap(
        Skills=[
            thing("TrapSkillData", SkillName="Perception", DC=17, Details="Holes in the reeds.")
        ],
        Countermeasures=["Thievery DC 20 jams it."],
        **fields,
    )
    darting = found.creature
    assert (darting.kind, darting.level, darting.rank, darting.speed) == ("trap", 3, "elite", 0)
    assert [entries(card) for card in found.cards[1:]] == [
        ["Countermeasure: Thievery DC 20 jams it."],
        ["Detect: Perception DC 17: Holes in the reeds."],
    ]
    assert (found.cards[0].name, found.skipped) == ("Reed Darts", ())
    assert entries(found.cards[0]) == [
        "Action: Opportunity",
        "Trigger: A creature moves.",
        "Range: Ranged 5",
        "Target: The triggering creature",
        "Attack: +6 vs. AC",
        "Hit: 1d8 damage.",
    ]


def test_a_trap_takes_turns_only_if_it_has_initiative():
    fields = {"Attacks": [darts(Action=STANDARD)], "Trigger": "The gate opens."}
    taking_turns = trap(Initiative=4, **fields)
    assert taking_turns.creature.initiative_bonus == 4
    assert entries(taking_turns.cards[1]) == ["Activation: The gate opens."]
    assert entries(taking_turns.cards[0])[:2] == ["Action: Standard", "Range: Ranged 5"]
    waiting = trap(Initiative=NO_INITIATIVE, **fields)
    assert entries(waiting.cards[0])[:2] == ["Action: No Action", "Trigger: The gate opens."]


def test_a_traps_attack_with_only_an_effect_rolls_nothing():
    (only,) = trap(Attacks=[darts(Attack=roll(0), OnHit="", Effect="The target is slowed.")]).cards
    assert not only.has("Attack")


def test_a_terrain_power_is_a_trap_that_is_used_once():
    power = thing(
        "TerrainPower", Name="Rotten Prop", Type=enum(1), Action=MINOR, Effect="The roof falls."
    )
    prop = sheet_in(library(TerrainPowers=[power]))
    assert prop.creature.kind == "trap"
    assert entries(prop.cards[0]) == [
        "Action: Minor",
        "Recharge: Short Rest",
        "Effect: The roof falls.",
    ]


def test_what_does_not_fight_is_counted():
    found = contents_of(library(Tiles=[thing("Tile")] * 2, Themes=[], SkillChallenges=[thing("X")]))
    assert dict(found.passed_over) == {"map tiles": 2, "skill challenges": 1}


def test_a_bad_entry_stops_no_other():
    bad, good = contents_of(library(Creatures=[creature(Name=None), None, creature()])).creatures
    with pytest.raises(BadInput, match="no name"):
        bad.read()
    assert (bad.where, good.read().creature.hp) == ("creature 1", 64)


def test_a_project_and_another_programs_data_say_what_they_are():
    with pytest.raises(BadInput, match="not a library"):
        contents_of(saved(thing("Project", Name="Fens")))
    with pytest.raises(BadInput, match="other than Masterplan"):
        read_contents(Source("game.sav", saved({"": "Game.Save"})))


def test_a_library_cut_short_anywhere_is_refused():
    whole = library(Creatures=[creature(Image=bytearray(END * 40))])
    for length in range(60, len(whole)):
        with pytest.raises(BadInput, match="damaged"):
            contents_of(whole[:length])


def doubling(depth):
    return [array(n, 2, reference(n + 1) * 2) for n in range(900, 900 + depth)] + [
        array(900 + depth, 0, b"")
    ]


@pytest.mark.parametrize(
    ("creatures", "more"),
    [
        (reference(1), []),
        (reference(77), []),
        (reference(900), doubling(17)),
        (array(9, 2**31 - 1, struct.pack("<Bi", 14, 2**31 - 1)), []),
        (array(9, 1, struct.pack("<Bi", 14, 2**31 - 1)), []),
        (struct.pack("<BiiB", 15, 9, 2**31 - 1, 2), []),
        (struct.pack("<BiiB", 15, 9, 2**31 - 1, 8), []),
        (struct.pack("<BiBi", 7, 9, 2, 50_000) + b"\x7f" * 200_000, []),
        (struct.pack("<Bi", 6, 9) + b"\xff" * 200_000, []),
        (array(9, 1, b"") * 5_000, []),
    ],
    ids=range(10),
)
def test_circles_and_false_lengths_are_refused(creatures, more):
    with pytest.raises(BadInput, match="damaged"):
        contents_of(saved(thing("Library", Creatures=creatures), *more))


def test_pictures_do_not_count_toward_the_limit(tmp_path):
    size = 17 * 1024 * 1024
    path = tmp_path / "tiles.library"
    path.write_bytes(library(Tiles=[thing("Tile", Image=bytearray(size))], Creatures=[creature()]))
    assert names(read_contents(Source.at(path)).creatures) == ["Peat Stalker"]
    wordy = struct.pack("<Bi", 6, 5) + text("Masterplan" + " " * size)
    with pytest.raises(BadInput, match="16 MB besides its pictures"):
        contents_of(HEADER + wordy + wordy[:5] + text("") + END)


def test_a_library_with_a_changed_byte_is_read_or_refused():
    lash = thing("CreaturePower", Name="Lash", Action=action(), Attack=roll(), Details="4 damage")
    whole = library(Creatures=[creature(CreaturePowers=[lash])], Traps=[thing("Trap", Name="Pit")])
    chance, read = random.Random(1), 0
    for _ in range(300):
        changed = bytearray(whole)
        changed[chance.randrange(60, len(whole))] = chance.randrange(256)
        try:
            read += len([compiled(each.read()) for each in contents_of(bytes(changed)).creatures])
        except BadInput:
            continue
    assert read
