"""Shapechangers, oozes, swimmers, and traits that stop working for a time."""

import pytest

from bloodied.campaign.fights.snapshots import Snapshots
from bloodied.referee import events
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.tactics import BOTS, play_out
from tests.staging import attack, card, creature, stage, trait

SHIFT = card(
    "Moult",
    "Minor",
    "Keywords: Polymorph",
    "Effect: It alters its form to appear as a Large badger, a unique human, or a hybrid.",
)
MAUL = attack("5 damage.", "Requirement: It must be in badger or hybrid form.", name="Maul")
CUDGEL = attack("3 damage.", "Requirement: It must be in human or hybrid form.", name="Cudgel")
DIG = card("Dig", "Move", "Requirement: It must be in badger form.", "Effect: It shifts 2 squares.")


def monster(*powers, **more):
    return creature(*powers, kind="monster", **more)


def test_a_shapechanger_starts_in_a_form_that_its_first_attack_needs():
    fight = stage("xA", x=monster(CUDGEL, MAUL, SHIFT), first="x")
    fight.use("x", "Maul", "A")
    assert fight["A"].lost == 5


def test_a_new_form_ends_the_last_and_brings_its_size():
    fight = stage(".xA ... ...", x=monster(CUDGEL, MAUL, SHIFT), first="x")
    fight.use("x", "Moult", option="human")
    fight.refuses("x", "Maul", "A")
    fight.use("x", "Moult", option="badger")
    fight.refuses("x", "Cudgel", "A")
    assert fight.referee.fight["x"].space.width == 2


def test_the_gm_judges_a_form_that_only_unread_text_gives():
    odd = card("Moult", "Minor", "Effect: By moonlight it sloughs its skin.")
    fight = stage("x..A", x=monster(attack("1 damage."), DIG, odd), first="x", manual=True)
    fight.use("x", "Dig", move="b1")
    assert [x.text for x in fight.told(events.LeftToGM)] == ["It must be in badger form."]


def test_an_ooze_squeezes_at_full_speed_and_fights_as_well_as_ever():
    ooze = trait(
        "While squeezing, it moves at full speed, takes no penalty to attack rolls, and does not"
        " grant combat advantage for squeezing."
    )
    blob = monster(ooze, attack("5 damage."), size="large", speed=4)
    fight = stage("x.....A ..#####", x=blob, first="x")
    fight.use("x", "Squeeze", move="e1")
    fight.use("x", "Walk", move="f1")
    assert "squeezing" in fight["x"].conditions
    fight.end_turn(2)
    fight.use("x", "Strike", "A")
    assert fight["A"].lost == 5


def test_a_swarm_of_any_size_squeezes_through_one_square():
    swarm = monster(trait("It can squeeze through openings of any size."), size="huge")
    fight = stage("x.....A ...#### ...####", x=swarm, first="x")
    fight.use("x", "Squeeze", move="d1")
    assert fight.referee.fight["x"].space.width == 1


def test_a_swimmer_has_its_bonus_only_in_water():
    def hits(drawing):
        eel = monster(
            trait("In aquatic combat, it gains a +2 bonus to attack rolls."), attack("5 damage.")
        )
        fight = stage(drawing, x=eel, A=creature(ac=19), first="x")
        fight.use("x", "Walk", move="b1")
        fight.use("x", "Strike", "A")
        return bool(fight["A"].lost)

    assert (hits("x=A"), hits("x.A")) == (True, False)


def test_one_trait_can_stop_the_regeneration_of_another():
    mending = card("Mending", None, "Effect: It has regeneration 3.")
    dread = trait("If it takes fire damage, its regeneration does not work on its next turn.")
    fight = stage("Ax", A=creature(attack("9 fire damage.")), x=monster(mending, dread))
    fight.use("A", "Strike", "x")
    fight.end_turn()
    assert fight["x"].lost == 9
    fight.end_turn(2)
    assert fight["x"].lost == 6


def test_a_ghost_that_has_lost_its_insubstantiality_takes_full_damage():
    glare = trait("When it takes radiant damage, it loses insubstantial until the end of its turn.")
    lamp = attack("8 radiant damage.", action="Minor")
    fight = stage("Ax", A=creature(lamp), x=monster(glare, tags=["insubstantial"]))
    fight.use("A", "Strike", "x")
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 4 + 8


def test_an_aura_halves_healing_and_bars_temporary_hit_points():
    blight = card(
        "Blight",
        None,
        "Aura: 1",
        "Effect: Enemies in the aura regain half the usual hit points and cannot gain temporary"
        " hit points.",
    )
    salve = card(
        "Salve", "Minor", "Effect: You regain 9 hit points and gain 5 temporary hit points."
    )
    fight = stage("Ax", A=creature(salve), x=monster(blight, attack("10 damage.")), first="x")
    fight.use("x", "Strike", "A")
    fight.end_turn()
    fight.use("A", "Salve")
    assert (fight["A"].lost, fight["A"].temp_hp) == (6, 0)


def test_a_bonus_for_each_enemy_stops_at_its_maximum():
    bold = trait("You gain a +1 bonus to damage rolls for each adjacent enemy (maximum +2).")
    fight = stage("xyz .A.", A=creature(bold, attack("1d2 damage.")))
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 1 + 2


def test_a_swarms_space_is_difficult_terrain_for_its_enemies():
    swarm = trait(
        "It can occupy the same space as other creatures, and an enemy can enter its space, which"
        " is difficult terrain."
    )
    fight = stage("Ax.....", x=monster(swarm))
    fight.refuses("A", "Walk", move="g1")
    fight.use("A", "Walk", move="f1")


def test_a_bonus_to_the_attack_roll_is_asked_about_for_each_target():
    rider = "Special: If the target is prone, you gain a +9 bonus to the attack roll."
    sweep = attack("5 damage.", rider, reach="Close burst 1", target="Each enemy")
    fight = stage(
        "xAy", A=creature(sweep), x=creature(ac=26), y=creature(ac=26, conditions=["prone"])
    )
    fight.use("A", "Strike")
    assert (fight["x"].lost, fight["y"].lost) == (0, 5)


def test_a_creature_that_is_immune_to_a_disease_is_not_exposed_to_it():
    bite = attack("The target is exposed to marsh fever.")
    fight = stage("Axy", A=creature(trait("Immune: marsh fever")), x=monster(bite), first="x")
    fight.use("x", "Strike", "A")
    assert "immune" in fight.facts


def test_a_blessing_adds_to_what_healing_powers_restore():
    blessed = trait("Your healing powers restore 3 extra hit points.")
    mend = card("Mend", "Minor", "Keywords: Healing", "Effect: You regain 2 hit points.")
    patch = card("Patch", "Minor", "Effect: You regain 2 hit points.")
    fight = stage("Ax", A=creature(blessed, mend, patch, current_hp=1))
    fight.use("A", "Mend")
    fight.use("A", "Patch")
    assert fight["A"].hp == 1 + 5 + 2


def test_a_form_can_rule_out_an_attack():
    moult = SHIFT + " It loses its gnaw attack in human form."
    fight = stage("xA", x=monster(attack("2 damage.", name="Gnaw"), moult), first="x")
    fight.use("x", "Moult", option="human")
    fight.refuses("x", "Gnaw", "A")
    fight.use("x", "Moult", option="hybrid")
    fight.use("x", "Gnaw", "A")


def test_a_saved_fight_keeps_the_form_that_a_shapechanger_started_in():
    fight = stage("xA", x=monster(CUDGEL, MAUL, SHIFT), first="x")
    snapshots = Snapshots(fight.referee.encounter)
    fight.referee.resume(snapshots.restore(snapshots.take(fight.referee.fight))[0])
    fight.use("x", "Maul", "A")
    fight.use("x", "Moult", option="human")
    assert not fight.referee.fight["x"].sources_of("hybrid form")


@pytest.mark.parametrize("bot", ["simple", "tactical"])
def test_a_bot_does_not_change_into_a_form_that_it_has_no_use_for(bot):
    fight = stage("xA", x=monster(CUDGEL, MAUL, SHIFT), first="x")
    referee = fight.referee
    play_out(referee, dict.fromkeys(("heroes", "monsters"), BOTS[bot]()), round_limit=2)
    used = [event.power for event in referee.events if isinstance(event, events.Used)]
    assert "Moult" not in used
    assert fight.referee.fight["A"].hp < fight.referee.fight["A"].creature.hp


@pytest.mark.parametrize(("drawing", "offered"), [("x.A..", True), ("x..A.", False)])
def test_threatening_reach_goes_no_farther_than_is_printed(drawing, offered):
    lash = attack(
        "5 damage.", "Special: It can use this power as a melee basic attack.", reach="Melee 3"
    )
    wary = trait("It can make opportunity attacks against enemies within 2 squares of it.")
    fight = stage(drawing, x=monster(lash, wary))
    fight.use("A", "Walk", move="e1")
    assert isinstance(fight.referee.decision, Turn) != offered


def test_truesight_does_not_pierce_total_concealment():
    murk = trait("You have total concealment.")
    seer = creature(trait("You have truesight 5."), attack("5 damage."))
    fight = stage("Ax", A=seer, x=creature(murk))
    fight.use("A", "Strike", "x")
    assert fight.totals == [10 + 7 - 5]
