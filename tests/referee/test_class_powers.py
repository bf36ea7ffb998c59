"""The rules that class powers lean on, each from a card's words to what happens on the map."""

import pytest

from bloodied.referee import events
from bloodied.referee.answers import Use
from tests.staging import MELEE, archer, attack, card, creature, stage, trait, triggered


def utility(effect, *lines, action="Minor"):
    return card("Trick", action, *lines, f"Effect: {effect}")


def ordering(effect):
    return utility(effect, "Range: Close burst 5 ♦ Target: One ally", action="Standard")


# Granted attacks


@pytest.mark.parametrize(("die", "temporary"), [(15, 5), (2, 0)])
def test_a_granted_attack_counts_as_its_makers_hit(die, temporary):
    order = ordering(
        "The target makes a basic attack. If it hits, it gains 5 temporary hit points."
    )
    fight = stage("ABx", A=creature(order), B=creature(d20=[die]))
    fight.use("A", "Trick", "B")
    fight.use("B", MELEE, "x")
    assert fight["B"].temp_hp == temporary


def test_a_charge_carries_what_is_given_to_it():
    rush = utility("Charge an enemy. If you hit, you do 10 extra damage.", action="Standard")
    fight = stage("A...x", A=creature(rush))
    fight.use("A", "Trick", "x")
    assert fight["x"].lost == 18


def test_any_encounter_power_can_be_used_and_kept():
    echo = utility("Use one encounter power. That power is not expended.")
    fight = stage(
        "Ax", A=creature(echo, attack("5 damage.", action="Standard ♦ Recharge: Encounter"))
    )
    fight.use("A", "Trick")
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 10


def test_an_at_will_power_is_not_an_encounter_one():
    limited = attack("5 damage.", action="Standard ♦ Recharge: Encounter")
    fight = stage("Ax", A=creature(utility("Use an at-will attack power."), limited))
    assert fight.refuses("A", "Trick").rule == "names"


# Tests


@pytest.mark.parametrize(("drawing", "temporary"), [("xAy", 5), ("xA.y", 0)])
def test_hits_are_counted_across_targets(drawing, temporary):
    after = "Effect: If you hit at least two targets, you gain 5 temporary hit points."
    sweep = attack("1 damage.", after, reach="Close burst 1", target="Each enemy")
    fight = stage(drawing, A=creature(sweep))
    fight.use("A", "Strike")
    assert fight["A"].temp_hp == temporary


@pytest.mark.parametrize(
    ("test", "before", "holds"),
    [
        ("is at full hit points", "", True),
        ("is at full hit points", "The target takes 1 damage.", False),
        (
            "is suffering from an effect that a save can end",
            "The target is slowed (save ends).",
            True,
        ),
        ("is suffering from an effect that a save can end", "The target falls prone.", False),
        ("is mounted", "", False),
        ("is in a stance", "", False),
    ],
)
def test_a_plight_is_asked_of_the_target(test, before, holds):
    fight = stage("Ax", A=creature(attack(f"If the target {test}, it is dazed (save ends).")))
    if before:
        fight.apply("x", before)
    fight.use("A", "Strike", "x")
    assert ("dazed" in fight["x"].conditions) == holds


@pytest.mark.parametrize(
    "test", ["the target has not yet acted", "it is the first round of the encounter"]
)
def test_some_things_hold_only_as_a_fight_opens(test):
    fight = stage(
        "Ax", A=creature(attack(f"1 damage. If {test}, the target takes 5 extra damage."))
    )
    fight.use("A", "Strike", "x")
    fight.end_turn(2)
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 7


@pytest.mark.parametrize(("to", "lost"), [("c1", 3), ("e1", 0)])
def test_a_step_toward_someone_is_told_from_one_away(to, lost):
    ward = trait("Whenever an enemy moves toward you, it takes 3 damage.")
    fight = stage("A..x.", first="x", A=creature(ward))
    fight.use("x", "Walk", move=to)
    assert fight["x"].lost == lost


def test_a_power_of_a_keyword_need_not_be_an_attack():
    spark = trait("Whenever you use an arcane power, you gain 4 temporary hit points.")
    fight = stage("A.x", A=creature(spark, card("Blink\nArcane", "Minor", "Effect: You stand up.")))
    fight.use("A", "Shift", move="b1")
    assert fight["A"].temp_hp == 0
    fight.use("A", "Blink")
    assert fight["A"].temp_hp == 4


def test_history_knows_the_origin_of_an_attack():
    follow = attack(
        "2 damage.",
        name="Follow",
        action="Minor",
        reach="Ranged 9",
        target="One creature you hit with a melee attack this turn",
    )
    fight = stage("Ax.y", A=creature(follow))
    fight.use("A", MELEE, "x")
    assert fight.refuses("A", "Follow", "y").rule == "targets"
    fight.use("A", "Follow", "x")
    assert fight["x"].lost == 10


# Forced movement and movement


def test_a_push_can_be_away_from_another_creature():
    hit = "Each enemy adjacent to the target is pushed 2 squares away from the target."
    fight = stage("A..yx", A=creature(attack(hit, reach="Ranged 9")))
    fight.use("A", "Strike", "x")
    assert fight["y"].at == "b1"


def test_a_pull_can_be_toward_the_middle_of_a_burst():
    hit = "The target is pulled 2 squares toward the center of the burst."
    well = attack(hit, reach="Area burst 2 within 10", target="Each enemy")
    fight = stage("A..x....", A=creature(well))
    fight.use("A", "Strike", at="f1")
    assert fight["x"].at == "f1"


def test_a_slide_can_end_beside_an_ally():
    hit = "You slide the target 3 squares to a square adjacent to an ally."
    fight = stage("Ax...B", A=creature(attack(hit)))
    fight.use("A", "Strike", "x")
    assert fight["x"].at == "e1"


@pytest.mark.parametrize(
    ("drawing", "at", "prone"), [("Ax....", "d1", False), ("Ax.#", "c1", True)]
)
def test_a_push_out_of_the_area_stops_at_its_edge_or_at_a_wall(drawing, at, prone):
    hit = "The target is pushed out of the burst. If it hits an obstacle, it falls prone."
    fight = stage(drawing, A=creature(attack(hit, reach="Close burst 2", target="Each enemy")))
    fight.use("A", "Strike")
    assert (fight["x"].at, "prone" in fight["x"].conditions) == (at, prone)


def test_a_shift_out_of_an_attacks_area_escapes_it():
    dodge = triggered(
        "Dive",
        "Immediate Interrupt",
        "You are targeted by a close attack.",
        "Shift out of the burst.",
    )
    burst = attack("5 damage.", reach="Close burst 2", target="Each enemy")
    fight = stage("Ax.....", A=creature(burst), x=creature(dodge))
    fight.use("A", "Strike")
    fight.use("x", "Dive", move="d1")
    assert (fight["x"].at, fight["x"].lost) == ("d1", 0)


@pytest.mark.parametrize(
    "lines",
    [
        ("Until the end of your turn, you can move through enemies' spaces.",),
        (
            "Until the end of your turn, you can pass through the target's space.",
            "Range: Melee 1 ♦ Target: One enemy",
        ),
    ],
)
def test_an_enemy_can_be_made_no_obstacle(lines):
    fight = stage("Ax.", A=creature(utility(*lines)))
    assert fight.refuses("A", "Walk", move="c1").rule == "movement"
    fight.use("A", "Trick", "x" * (len(lines) - 1))
    fight.use("A", "Walk", move="c1")
    assert fight["A"].at == "c1"


def test_a_walk_that_counts_as_a_shift_is_one():
    glide = utility("Until the end of your turn, all your movement counts as a shift.")
    snare = trait("Whenever an enemy shifts, it takes 1 damage.")
    fight = stage("xA..", A=creature(glide), x=creature(snare), first="A")
    fight.use("A", "Trick")
    fight.use("A", "Walk", move="c1")
    assert (fight["A"].at, fight["A"].lost) == ("c1", 1)


@pytest.mark.parametrize(
    ("effect", "power", "farthest", "beyond"),
    [
        ("Your speed is halved", "Walk", "d1", "e1"),
        ("Your speed is doubled", "Walk", "m1", "n1"),
        ("You gain a fly speed of 8", "Trick", "i1", "j1"),
        ("You can shift 1 extra square when you shift", "Shift", "c1", "d1"),
    ],
)
def test_how_far_a_creature_goes_can_change(effect, power, farthest, beyond):
    once = "Minor ♦ Recharge: Encounter"
    fight = stage(
        "A" + "." * 16 + "x",
        A=creature(utility(f"{effect} until the end of your turn.", action=once)),
    )
    fight.use("A", "Trick")
    assert fight.refuses("A", power, move=beyond)
    fight.use("A", power, move=farthest)
    assert fight["A"].at == farthest


# Bans


@pytest.mark.parametrize(
    ("ban", "order", "more"),
    [
        ("take standard actions", (MELEE, "x"), {}),
        ("take move actions", ("Shift",), {"move": "a2"}),
        ("make melee attacks", (MELEE, "x"), {}),
        ("make ranged attacks", ("Ranged Basic Attack", "x"), {}),
    ],
)
def test_one_kind_of_action_can_be_barred(ban, order, more):
    fight = stage("Ax ..", A=archer())
    fight.apply("A", f"The target cannot {ban} (save ends).")
    assert fight.refuses("A", *order, **more).rule == f"unable to {ban}"


def test_a_creature_that_cannot_save_keeps_its_conditions():
    fight = stage("Ax", A=creature(d20=[20]))
    fight.apply("A", "The target is slowed (save ends).")
    fight.apply("A", "The target cannot make saving throws until the end of the encounter.")
    fight.end_turn()
    assert "slowed" in fight["A"].conditions


# The attack roll


@pytest.mark.parametrize(("die", "hit"), [(19, False), (20, True)])
def test_only_a_twenty_may_hit(die, hit):
    fight = stage("Ax", A=creature(d20=[die]))
    fight.apply("A", "The target can only hit you on a natural 20 (save ends).", source="x")
    fight.use("A", MELEE, "x")
    assert bool(fight["x"].lost) == hit


def test_an_attack_takes_the_lower_of_the_defenses_open_to_it():
    feint = utility("Until the end of your turn, you can target Reflex instead of AC.")
    fight = stage("Ax", A=creature(feint), x=creature(ac=30, reflex=10))
    fight.use("A", "Trick")
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == 8


def test_a_miss_can_become_a_hit():
    luck = triggered("Luck", "Free", "You miss with an attack.", "The attack hits instead.")
    fight = stage("Ax", A=creature(luck, d20=[1]))
    fight.use("A", MELEE, "x")
    fight.use("A", "Luck")
    assert fight["x"].lost == 8


def test_a_creature_can_lose_the_benefit_of_cover():
    fight = stage("Ax")
    fight.apply("x", "The target has cover and cannot benefit from cover (save ends both).")
    fight.use("A", MELEE, "x")
    assert fight.totals == [17]


def test_a_creature_can_be_helpless_against_one_foe_alone():
    fight = stage("Ax B.")
    fight.apply("x", "The target is helpless against your attacks (save ends).", source="B")
    assert (fight["x"].conditions, fight["x"].qualities) == ([], ["helpless against a foe"])
    assert fight.refuses("A", "Coup de Grace", "x")
    fight.end_turn()
    fight.use("B", "Coup de Grace", "x")
    assert fight["x"].lost


@pytest.mark.parametrize(("die", "hidden"), [(1, True), (15, False)])
def test_a_sniper_stays_hidden_only_on_a_miss(die, hidden):
    sniper = trait("When you miss with a ranged attack while hidden, you remain hidden.")
    fight = stage("A...x", A=archer(sniper, d20=[die], hidden=20))
    fight.use("A", "Ranged Basic Attack", "x")
    assert ("hidden" in fight["A"].conditions) == hidden


# Ranges and targets


def test_a_power_can_double_its_weapons_range():
    far = attack(
        "1 damage.",
        "Special: Your normal and long range are doubled for this attack.",
        reach="Ranged weapon",
    )
    fight = stage("A" + "." * 24 + "x", A=archer(far))
    fight.use("A", "Strike", "x")
    assert fight.totals == [17]


def test_a_doubled_long_range_is_for_one_shot():
    aim = utility("Your weapon's long range doubles for your next ranged attack.")
    fight = stage("A" + "." * 44 + "x", A=archer(aim))
    fight.use("A", "Trick")
    fight.use("A", "Ranged Basic Attack", "x")
    fight.end_turn(2)
    assert fight.refuses("A", "Ranged Basic Attack", "x").rule == "range"


def test_targets_may_have_to_stand_together():
    fork = attack("1 damage.", reach="Ranged 9", target="Two creatures adjacent to each other")
    fight = stage("A.xy.z", A=creature(fork))
    assert fight.refuses("A", "Strike", "xz").rule == "targets"
    fight.use("A", "Strike", "xy")
    assert (fight["x"].lost, fight["y"].lost) == (1, 1)


def test_a_blast_can_be_laid_at_a_distance():
    splash = attack("1 damage.", reach="Area blast 2 within 10", target="Each enemy")
    fight = stage("A..xyz ......", A=creature(splash))
    offered = [x for x in fight.referee.decision.options() if getattr(x, "power", "") == "Strike"]
    assert fight.referee.fight.map.board.named("d1") in [use.at for use in offered]
    fight.use("A", "Strike", at="d1")
    assert [fight[name].lost for name in "xyz"] == [1, 1, 0]


# Sustaining


@pytest.mark.parametrize("reach", ["Close burst 3", "Area burst 1 within 5"])
def test_sustaining_repeats_an_attack_on_those_who_are_there_now(reach):
    hit = "1 damage, and the target is rattled until the end of your next turn."
    storm = attack(hit, "Sustain Minor: Repeat the attack.", reach=reach, target="Each enemy")
    fight = stage("A..x...y ...z....", A=creature(storm))
    fight.use("A", "Strike", **({"at": "d1"} if "Area" in reach else {}))
    fight.end_turn(2)
    fight.use("y", "Walk", move="c2")
    for _ in range(2):
        while fight.state["turn"] != "A":
            fight.end_turn()
        fight.use("A", "Sustain")
        fight.end_turn()
    assert [fight[name].lost for name in "xyz"] == [3, 2, 3]


def test_what_ends_a_sustained_power_ends_it_for_every_target():
    shield = utility(
        "The target gains a +2 bonus to AC until the end of your next turn.",
        "Range: Close burst 3 ♦ Target: Each ally",
    )
    shield += "\nSustain Minor: The effect persists. If either target moves, the effect ends."
    fight = stage("ABC ... ..x", A=creature(shield))
    fight.use("A", "Trick")
    assert fight.referee.fight["C"].effects
    fight.end_turn()
    fight.use("B", "Walk", move="a2")
    assert fight["B"].at == "a2"
    assert not fight.referee.fight["C"].effects


# The rest


def test_a_mark_can_be_an_allys():
    fight = stage("Ax B.", A=creature(attack("The target is marked by an ally (save ends).")))
    fight.use("A", "Strike", "x")
    fight.end_turn(2)
    fight.use("x", MELEE, "A")
    assert fight.totals[-1] == 15


def test_healing_can_count_creatures():
    fight = stage(
        "xAy.z", A=creature(utility("You gain 3 temporary hit points for each adjacent enemy."))
    )
    fight.use("A", "Trick")
    assert fight["A"].temp_hp == 6


def test_your_surge_value_is_yours_whoever_heals():
    gift = ordering("The target regains hit points equal to your healing surge value.")
    fight = stage("AB.x", A=creature(gift, hp=8))
    fight.apply("B", "The target takes 10 damage.")
    fight.use("A", "Trick", "B")
    assert fight["B"].lost == 8


@pytest.mark.parametrize(("die", "lost"), [(10, 0), (9, 4)])
def test_a_saving_throw_can_choose_between_two_outcomes(die, lost):
    effect = (
        "Make a saving throw. On a success, you take no damage. On a failure, you take half damage."
    )
    parry = triggered("Parry", "Immediate Interrupt", "You are hit by an attack.", effect)
    fight = stage("Ax", x=creature(parry, d20=[die]))
    fight.use("A", MELEE, "x")
    fight.use("x", "Parry")
    assert fight["x"].lost == lost


def test_an_effect_can_end_with_the_round():
    fight = stage("Ax", A=creature(attack("The target is slowed until the end of the round.")))
    fight.use("A", "Strike", "x")
    fight.end_turn()
    assert "slowed" in fight["x"].conditions
    fight.end_turn()
    assert "slowed" not in fight["x"].conditions


def test_a_bonus_to_initiative_changes_the_order():
    quick = triggered(
        "Quick", "No Action", "You roll initiative.", "You gain a +50 bonus to initiative."
    )
    fight = stage("A.x", x=creature(quick))
    fight.use("x", "Quick")
    assert fight.state["turn"] == "x"


@pytest.mark.parametrize("who", "Ax")
def test_an_action_gained_as_initiative_is_rolled_is_taken_at_once(who):
    quick = triggered("Quick", "No Action", "You roll initiative.", "You gain a standard action.")
    fight = stage("Ax", **{who: creature(quick)})
    other = "Ax".replace(who, "")
    fight.referee.answer(Use(who, "Quick"))
    fight.referee.answer(Use(who, MELEE, (other,)))
    assert (fight[other].lost, fight.state["turn"]) == (8, "A")
    assert fight.referee.fight["A"].slots["standard"] == 1


GROWS = "You become Large until the end of your next turn."


def test_a_creature_grows_and_shrinks_back():
    fight = stage("A..x ....", A=creature(utility(GROWS)))
    fight.use("A", "Trick")
    assert fight.state
    assert fight.referee.fight["A"].space.width == 2
    fight.end_turn(3)
    assert fight.state
    assert fight.referee.fight["A"].space.width == 1


def test_one_that_has_no_room_to_grow_squeezes():
    fight = stage("A..x", A=creature(utility(GROWS)))
    fight.use("A", "Trick")
    assert "squeezing" in fight["A"].conditions
    fight.end_turn(3)
    assert "squeezing" not in fight["A"].conditions


def form(name, effect):
    ending = "You remain in this form until you die. You can leave this form as a minor action."
    return card(f"{name}\nForm", "Free", f"Effect: {effect} {ending}")


def test_one_form_takes_the_place_of_another():
    boar = form("Boar", "You take the form of a Medium boar, with a +2 bonus to AC.")
    hare = form(
        "Hare",
        "You take the form of a Small hare. While in this form, you gain a +3 bonus to Reflex.",
    )
    fight = stage("A.x", A=creature(boar, hare))
    fight.use("A", "Boar")
    assert (fight["A"].ac, fight["A"].reflex) == (17, 13)
    fight.use("A", "Hare")
    assert (fight["A"].ac, fight["A"].reflex) == (15, 16)
    fight.use("A", "Hare", option="minor")
    assert (fight["A"].ac, fight["A"].reflex) == (15, 13)


def test_a_trait_can_go_on_in_a_second_sentence():
    shove = trait(
        "When you hit with a melee attack, you push the target 2 squares."
        " If it cannot be pushed, it takes 3 damage."
    )
    fight = stage("Ax#", A=creature(shove))
    fight.use("A", MELEE, "x")
    assert [event.amount for event in fight.told(events.Damaged)] == [8, 3]
