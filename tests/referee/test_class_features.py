"""Class features, in words of our own, as the referee runs them."""

from dataclasses import replace

import pytest

from bloodied.cards.compiler import compile_card, compile_cards
from bloodied.cards.layout import read_card
from bloodied.cards.reading import reads_as
from bloodied.cards.techniques import with_technique
from bloodied.model.citation import Citation
from bloodied.model.power import Card, Line
from tests.campaign.fights.test_snapshots import restored
from tests.staging import (
    MELEE,
    Stage,
    archer,
    attack,
    card,
    creature,
    encounter_of,
    stage,
    trait,
    triggered,
)

TABLE = "Level Low Blow Damage, 1-10 +1d6, 11-20 +3d6."
LOW_BLOW = card(
    "Low Blow",
    None,
    "Effect: When you make an attack with a dagger or a club and hit an enemy granting combat"
    " advantage to you, that enemy takes extra damage. You can deal the extra damage only once"
    f" per turn. {TABLE}",
)
SPOT = card(
    "Spot",
    "Minor",
    "Effect: You can designate the nearest enemy to you as your prey. Once per round, when you hit"
    " your prey, you deal extra damage. Level Damage, 1-10 +2d4.",
)
GLARE = card(
    "Glare",
    "Minor",
    "Range: Close burst 4 ♦ Target: One enemy",
    "Effect: You mark the target until you use this power again. Until the mark ends, the target"
    " takes cold damage the first time each round when it attacks an ally. The damage equals 4.",
)


def feature(text, name="Gift", *keywords):
    return Card(name, (Line("Effect", text),), keywords, citation=Citation("feature"))


def knifed(*powers, times=1, prone=True, **more):
    rogue = creature(LOW_BLOW, *powers, **{"holding": ["dagger"], **more})
    fight = stage("Ax", A=rogue, x=creature(conditions=["prone"] * prone))
    fight.use("A", MELEE, "x")
    if times > 1:
        fight.use("A", "Spend an action point")
        fight.use("A", MELEE, "x")
    return fight["x"].lost


def test_a_strikers_dice_need_the_opening_and_the_weapon_and_come_once_a_turn():
    plain = knifed(prone=False)
    assert knifed() == plain + 3
    assert knifed(times=2) == 2 * plain + 3
    assert knifed(holding=["longsword"]) == knifed(holding=["longsword"], prone=False)
    assert knifed(level=11) == plain + 9


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("The extra damage dice from your Low Blow increase from d6s to d10s.", 2),
        ("You gain a bonus to Low Blow damage. The bonus equals 7.", 7),
    ],
)
def test_a_feat_changes_the_dice_of_the_feature_that_it_names(text, more):
    assert knifed(trait(text)) == knifed() + more
    assert compile_card(feature(text)).manual_text  # with no such feature, it is the GM's


def test_a_sheets_figure_takes_the_place_of_the_tables_and_asks_nothing():
    on_sheet = Line("Conditional", "+2d8 to damage once per turn")
    text = LOW_BLOW.partition("Effect: ")[2]
    sheets = feature(text, "Low Blow", "Counted")
    power = compile_card(replace(sheets, lines=(*sheets.lines, on_sheet)))
    assert not power.manual_text
    assert [state.amount.dice for state in power.states] == [((2, 8),)]


def test_naming_the_prey_again_gives_no_second_use_of_its_dice():
    fight = stage("Ax..y", A=creature(SPOT))
    assert "nearest" in fight.refuses("A", "Spot", "y").reason
    for _ in range(2):
        fight.use("A", "Spot", "x")
        fight.use("A", MELEE, "x")
        if not fight["A"].slots[0] and fight["A"].action_points:
            fight.use("A", "Spend an action point")
    assert fight["x"].lost == 8 + 4 + 8


def test_a_mark_that_is_renewed_punishes_only_once():
    fight = stage("AxB", A=creature(GLARE), first="Ax")
    fight.use("A", "Glare", "x")
    fight.use("A", "Glare", "x")
    fight.end_turn()
    fight.use("x", MELEE, "B")
    assert fight["x"].lost == 4


def test_a_mark_that_is_taken_over_punishes_no_more():
    fight = stage("AxB", A=creature(GLARE), first="Ax")
    fight.use("A", "Glare", "x")
    fight.apply("x", "The target is marked until the end of the encounter.", source="B")
    fight.end_turn()
    fight.use("x", MELEE, "B")
    assert fight["x"].lost == 0


def test_a_free_mark_is_laid_unasked_unless_an_ally_has_one_there():
    marks = trait("When you attack an enemy, you can mark it until the end of your next turn.")
    (watch,) = compile_cards([feature(marks.partition("Effect: ")[2])])[0].states
    assert [type(x).__name__ for x in (*watch.effects[0].then, *watch.effects[0].otherwise)] == [
        "May",
        "Impose",
    ]
    fight = stage("Ax", A=creature(marks))
    fight.use("A", MELEE, "x")
    assert fight["x"].marked_by == "A"


def test_a_hit_that_halts_ends_only_the_move_that_provoked_it():
    halts = trait("An enemy hit by your opportunity attack stops moving.")
    fight = stage("Ax...", A=creature(halts), first="x")
    fight.use("x", "Walk", move="c1 d1")
    fight.use("A", "Opportunity Attack")
    assert fight["x"].at == "b1"
    fight.use("x", "Walk", move="c1 d1")
    assert fight["x"].at == "d1"


@pytest.mark.parametrize(("marked", "total"), [(False, 15), (True, 15 + 2 - 2)])
def test_an_aura_of_defense_leaves_the_marked_to_their_mark(marked, total):
    aura = card(
        "Bulwark Aura",
        "Minor",
        "Effect: You activate an aura 1 that lasts until you end it as a minor action or until you"
        " fall unconscious. Enemies in the aura take a -2 penalty to attack rolls. Marked enemies"
        " are not subject to this aura.",
    )
    punish = triggered(
        "Punish", "Free", "An enemy subject to your bulwark aura shifts.", "You shift 1 square."
    )
    fight = stage("AxB ...", A=creature(aura, punish), first="Ax")
    fight.use("A", "Bulwark Aura")
    if marked:
        fight.apply("x", "The target is marked until the end of the encounter.", source="A")
    fight.end_turn()
    fight.use("x", MELEE, "B")
    assert fight.totals == [total]
    fight.use("x", "Shift", move="b2")
    if marked:
        fight.refuses("A", "Punish")
    else:
        fight.use("A", "Punish")


@pytest.mark.parametrize(("drawing", "more"), [("A..x..B", 1), ("A..x.B.", 0)])
def test_a_bonus_for_being_nearest_is_lost_only_to_a_nearer_ally(drawing, more):
    nearest = trait("If no ally is closer to the target, you gain a +1 bonus to attack rolls.")
    totals = []
    for powers in ([], [nearest]):
        fight = stage(drawing, A=archer(*powers))
        fight.use("A", "Ranged Basic Attack", "x")
        totals += fight.totals
    assert totals[1] - totals[0] == more


def test_a_save_at_the_start_of_a_turn_comes_before_ongoing_damage():
    early = trait("At the start of your turn, you can make a saving throw.")
    fight = stage(
        "Ax", A=creature(early), x=creature(attack("Ongoing 5 damage (save ends).")), first="x"
    )
    fight.use("x", "Strike", "A")
    fight.end_turn()
    assert (fight["A"].lost, fight["A"].ongoing) == (0, {})


@pytest.mark.parametrize(
    ("special", "statistics", "uses"),
    [
        ("At 6th level, you can use this power twice per encounter.", {"level": 5}, 1),
        ("At 6th level, you can use this power twice per encounter.", {"level": 6}, 2),
        (
            "You can use this power a number of times per day equal to your Strength modifier.",
            {"abilities": {"str": 16}},
            3,
        ),
    ],
)
def test_uses_go_by_level_or_by_ability(special, statistics, uses):
    lines = (
        "Recharge: Encounter",
        "Effect: You gain 1 temporary hit point.",
        f"Special: {special}",
    )
    fight = stage("Ax", A=creature(card("Nerve", "Free", *lines), **statistics))
    for _ in range(uses):
        fight.use("A", "Nerve")
    assert fight.refuses("A", "Nerve").rule == "uses"


def test_a_turn_has_one_stance():
    stances = [
        card(name, "Minor", "Keywords: Stance", "Effect: You gain a +1 bonus to AC.")
        for name in ("High", "Low")
    ]
    fight = stage("Ax", A=creature(*stances))
    fight.use("A", "High")
    assert "one stance a turn" in fight.refuses("A", "Low").reason


def discipline(name):
    blow = read_card(attack("3 damage.", "Recharge: Encounter", name=name))
    step = read_card(card(name, "Move", "Effect: You gain 2 temporary hit points."))
    return with_technique(replace(blow, keywords=("Full Discipline",)), step)


def test_one_use_of_a_discipline_gives_both_its_techniques_in_that_round():
    encounter = encounter_of("Ax")
    monk, foe = encounter.entrants
    powers = compile_cards([discipline("Heron"), discipline("Toad")])
    monk = replace(monk, creature=replace(monk.creature, powers=powers))
    fight = Stage(replace(encounter, entrants=(monk, foe)))
    fight.use("A", "Heron", option="move")
    assert "one discipline a round" in fight.refuses("A", "Toad", "x", option="standard").reason
    fight.use("A", "Heron", "x", option="standard")
    fight.end_turn(2)
    assert fight.refuses("A", "Heron", option="move").rule == "uses"
    fight.use("A", "Toad", "x", option="standard")
    assert fight["x"].lost == 6


def test_power_points_go_by_level():
    points = trait("You start with 2 power points. You gain 3 extra power points at 4th level.")
    for level, count in ((3, 2), (4, 5)):
        assert stage("Ax", A=creature(points, level=level))["A"].counters == {"power point": count}


@pytest.mark.parametrize(
    "text",
    [
        "The old blood of the hills runs thick in your family.",
        "You gain proficiency with whips.",
        "Choose two of the following powers.",
        "A new mark supersedes a mark that was already in place.",
    ],
)
def test_lore_and_the_making_of_a_character_need_no_ruling(text):
    power = compile_card(feature(f"You gain a +1 bonus to Will. {text}"))
    assert not power.manual_text
    assert reads_as(power).startswith("Trait: you gain a +1 bonus to Will.")


@pytest.mark.parametrize(
    "text",
    [
        "Your foes are slowed by your stare.",
        "You can smell what others cannot.",
        "You gain a +1 bonus to Will. This works only under an open sky.",
        "Choose one of the following gifts. Moss: You gain a +1 bonus to Will.",
    ],
)
def test_what_may_be_a_rule_is_not_taken_for_lore(text):
    power = compile_card(feature(text))
    assert power.manual_text
    assert not power.states


def test_a_zone_ends_when_its_maker_does_what_the_card_says():
    gloom = "Effect: The burst creates a zone of darkness until you attack."
    fight = stage("Ax", A=creature(card("Gloom", "Minor", "Range: Close burst 1", gloom)))
    fight.use("A", "Gloom")
    assert fight["A"].hp
    assert fight.referee.fight.effects
    fight.use("A", MELEE, "x")
    assert fight["x"].lost
    assert not fight.referee.fight.effects


def test_a_feat_lengthens_only_the_forced_movement_that_it_names():
    heavy = trait("You gain a +2 bonus to the number of squares that you push creatures.")
    blows = [attack(f"You {how} the target 1 square.", name=how) for how in ("push", "slide")]
    fight = stage("Ax....", A=creature(heavy, *blows))
    fight.refuses("A", "slide", "x", force={"x": "e1"})
    fight = stage("Ax....", A=creature(heavy, *blows))
    fight.use("A", "push", "x", force={"x": "e1"})
    assert fight["x"].at == "e1"


def test_an_allys_action_point_buys_a_bonus_to_one_attack():
    urging = trait(
        "When an ally spends an action point to make an attack, that ally gains a +3 bonus to the"
        " first attack roll of that attack."
    )
    fight = stage("AxB", B=creature(urging))
    fight.use("A", "Spend an action point")
    fight.use("A", MELEE, "x")
    fight.use("A", MELEE, "x")
    assert fight.totals[0] == fight.totals[1] + 3


def test_an_items_attack_is_read_from_its_effect():
    jar = "Effect: Make an attack: Ranged 5; +9 vs. Reflex; on a hit, you deal 6 acid damage."
    fight = stage("A..x", A=creature(card("Jar", "Standard", jar)))
    fight.use("A", "Jar", "x")
    assert (fight.totals, fight["x"].lost) == ([19], 6)


def test_a_summons_that_its_card_describes_needs_no_place_in_the_encounter():
    call = card(
        "Call",
        "Minor",
        "Range: Ranged 5",
        "Effect: You summon a Small moth in an unoccupied square within range. The moth has a"
        " speed of fly 4. It has a +3 bonus to AC.",
        "Standard Action: Melee 1; one creature; Strength vs. Will; 6 damage.",
    )
    fight = stage("A....x", A=creature(call))
    fight.use("A", "Call", at="c1")
    fight.use("A's moth", "Call", option="move", move="e1")
    restored(fight.referee, fight.referee.encounter)
    fight.use("A", "Call", "x", option="standard")
    moth, own = fight["A's moth"], fight["A"]
    assert (moth.at, moth.hp, moth.ac) == ("e1", own.hp // 2, own.ac + 3)
    assert (own.at, own.slots, fight["x"].lost) == ("a1", (0, 0, 0), 6)


def test_a_family_of_powers_shares_its_uses_and_its_limit_for_a_round():
    limit = "Special: You can use two Old Tonic powers per encounter, but only one per round."
    names = ("Old Tonic: Sweet", "Old Tonic: Sour")
    tonics = [card(x, "Minor", "Effect: You gain 3 temporary hit points.", limit) for x in names]
    fight = stage(
        "Ax", A=creature(*tonics, card("Old Tonic", None, "Effect: You have darkvision."))
    )
    fight.use("A", names[0])
    assert "once a round" in fight.refuses("A", names[1]).reason
    fight.end_turn(2)
    fight.use("A", names[1])
    fight.end_turn(2)
    assert all(fight.refuses("A", name).rule == "uses" for name in names)


def test_a_mark_can_end_when_its_owner_steps_away():
    dare = card(
        "Dare",
        "Minor",
        "Range: Melee 1 ♦ Target: One enemy",
        "Effect: The target is marked until the end of your next turn or until you move into a"
        " square not adjacent to the target.",
    )
    fight = stage("...\n.Ax", A=creature(dare))
    fight.use("A", "Dare", "x")
    fight.use("A", "Shift", move="b1")
    assert "marked" in fight["x"].conditions
    fight.use("A", "Shift", move="a1")
    assert "marked" not in fight["x"].conditions
