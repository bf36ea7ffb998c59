"""Traps as combatants. Every d20 shows 10."""

import pytest

from bloodied.cards.reading import automation, reads_as
from bloodied.model.experience import budget_of
from bloodied.narration.ending import beaten
from bloodied.referee import Referee, events
from bloodied.tactics import BOTS
from tests.campaign.fights.test_snapshots import goes_on_the_same
from tests.staging import MELEE, attack, card, creature, encounter_of, stage, thing

BOLT = attack("5 damage.", name="Bolt", reach="Ranged 3")
WAKES = card(
    "Waking", None, "Activation: The trap rolls initiative when a creature enters the trap."
)
STURDY = {"hp": 8, "defenses": {"ac": 5, "fortitude": 5, "reflex": 5}}
JAMS = "Thievery DC 12 (minor action). Success: The trap is disabled."


def foil(text):
    return card("Jam", None, f"Countermeasure: {text}")


def turret(*cards, at="b1", **more):
    return [thing("trap", at, BOLT, *cards, **{"initiative": -5, **more})]


def trap_in(fight):
    return fight.state["things"]["Trap"]


@pytest.mark.parametrize(("initiative", "lost"), [(99, [5, 5, 10]), (-5, [0, 0, 5])])
def test_a_trap_attacks_on_its_count_in_each_round(initiative, lost):
    fight, seen = stage("A....x", things=turret(initiative=initiative)), []
    for _ in lost:
        seen.append(fight["A"].lost)
        fight.end_turn()
    assert seen == lost


def test_a_trap_rolls_initiative_with_its_bonus():
    fight = stage("A....x", things=[thing("trap", "b1", BOLT, initiative_bonus=4)])
    assert trap_in(fight)["initiative"] == 14


def test_a_trap_takes_the_nearest_foe_in_range_and_spares_its_own_side():
    fight = stage("x..AB...C", things=turret())
    fight.end_turn(4)
    assert [fight[name].lost for name in "xABC"] == [0, 5, 0, 0]


def test_a_dormant_trap_takes_turns_once_it_is_triggered():
    fight = stage("A....x", things=turret(WAKES))
    fight.end_turn(2)
    assert (fight["A"].lost, trap_in(fight)["initiative"]) == (0, None)
    fight.use("A", "Walk", move="b1")
    fight.end_turn(2)
    assert (fight["A"].lost, trap_in(fight)["initiative"]) == (5, -5)


def test_a_trap_with_hit_points_is_destroyed_at_its_nearest_square():
    smash = creature(attack("8 damage."))
    fight = stage("....A.x", A=smash, things=turret(at="a1:d1", **STURDY))
    fight.use("A", "Strike", ["Trap"])
    fight.end_turn(2)
    assert (trap_in(fight)["removed"], fight["A"].lost) == (True, 0)


def test_a_trap_takes_damage_less_its_resistance_and_nothing_else():
    hit = "5 damage, and you push the target 1 square, and the target is stunned (save ends)."
    things = turret(resist={"all": 2}, **STURDY)
    fight = stage("A....x", A=creature(attack(hit)), things=things)
    fight.use("A", "Strike", ["Trap"])
    fight.end_turn(2)
    assert (trap_in(fight)["hp"], trap_in(fight)["at"], fight["A"].lost) == (5, ["b1"], 5)


def test_a_trap_cannot_be_attacked_unseen_or_in_a_defense_that_it_lacks():
    glare = attack("5 damage.").replace("AC", "Will")
    fight = stage("A....x", A=creature(glare), things=turret(**STURDY))
    assert "no Will" in fight.refuses("A", "Strike", ["Trap"]).reason
    fight = stage("A....x", things=turret(hidden=30, **STURDY))
    assert "not found" in fight.refuses("A", MELEE, ["Trap"]).reason


@pytest.mark.parametrize(("arcana", "hidden"), [(9, True), (10, False)])
def test_a_search_finds_a_trap_by_any_skill_that_it_prints(arcana, hidden):
    detect = card("Detect", None, "Detect: Perception DC 30, Arcana DC 20")
    mage = creature(skills={"arcana": arcana})
    fight = stage("A....x", A=mage, things=turret(detect, hidden=True))
    assert trap_in(fight)["hidden"]
    fight.use("A", "Detect a Hidden Enemy")
    assert trap_in(fight)["hidden"] == hidden


def test_a_countermeasure_is_an_action_beside_a_trap_that_has_been_found():
    fight = stage("A....x", things=turret(foil(JAMS), at="c1"))
    assert "must be in or next to" in fight.refuses("A", "Jam").reason
    fight.use("A", "Walk", move="b1")
    fight.use("A", "Jam")
    assert (trap_in(fight)["removed"], fight["A"].slots) == (True, (1, 0, 0))
    assert stage("A....x", things=turret(foil(JAMS), hidden=30)).refuses("A", "Jam").rule == "names"


@pytest.mark.parametrize(
    "text",
    [
        "Thievery DC 12: An adjacent character can disable the trap. Two successes defeat it.",
        "Thievery DC 12.\nTwo Successes: The trap is disabled.",
    ],
)
def test_a_countermeasure_takes_its_printed_successes_from_anyone(text):
    fight = stage("A.B..x", things=turret(foil(text)))
    fight.use("A", "Jam")
    assert (trap_in(fight)["removed"], trap_in(fight)["counters"]) == (False, {"Jam success": 1})
    fight.end_turn()
    fight.use("B", "Jam")
    assert trap_in(fight)["removed"]


@pytest.mark.parametrize(
    ("failure", "lost"),
    [
        ("(12 or less): The trap triggers.", 5),
        ("(11 or less): The trap triggers.", 0),
        ("(by 5 or more): The character takes 3 fire damage.", 3),
        ("(by 6 or more): The character takes 3 fire damage.", 0),
    ],
)
def test_a_failure_by_the_printed_margin_does_what_it_says(failure, lost):
    text = f"Thievery DC 17. Success: The trap is disarmed. Failure {failure}"
    fight = stage("A....x", A=creature(skills={"thievery": 2}), things=turret(foil(text)))
    fight.use("A", "Jam")
    assert (fight["A"].lost, trap_in(fight)["removed"]) == (lost, False)


def test_a_skill_challenge_is_lost_at_its_last_failure():
    text = (
        "Arcana DC 20: As a minor action, a character can engage in a skill challenge to disable"
        " the trap. Complexity 1 (4 successes before 2 failures). Failure wakes the owls."
    )
    fight = stage("A....x", manual=True, things=turret(foil(text)))
    fight.use("A", "Jam")
    assert not fight.told(events.LeftToGM)
    fight.use("A", "Jam")
    assert [event.text for event in fight.told(events.LeftToGM)] == ["Failure wakes the owls."]
    assert fight.refuses("A", "Jam").rule == "countermeasures"


def test_a_delayed_trap_loses_one_turn():
    text = "Arcana or Thievery DC 12. Success: The trap cannot attack on its next turn."
    fight = stage("A....x", things=turret(foil(text)))
    fight.use("A", "Jam", option="thievery")
    fight.end_turn(4)
    assert fight["A"].lost == 5


@pytest.mark.parametrize(
    "text",
    [
        "Thievery DC 12: An adjacent character can disable one nozzle.",
        "Thievery DC 12: A character can disable the trap. It wakes again at dusk.",
        "Thievery DC 12. Success: The trap is disabled for a minute.",
    ],
)
def test_a_success_that_is_not_understood_is_rolled_and_left_to_the_gm(text):
    fight = stage("A....x", manual=True, things=turret(foil(text)))
    fight.use("A", "Jam")
    assert (len(fight.told(events.LeftToGM)), trap_in(fight)["removed"]) == (1, False)


def test_a_traps_cards_read_back_as_what_will_happen():
    about = card("About", None, "Trap: A brass owl sits on the lintel. It blocks the door.")
    (trap,) = encounter_of("A.x", things=turret(foil(JAMS), about)).things
    _, jam, note = trap.powers
    assert "against DC 12; on a success, the trap is disabled" in reads_as(jam)
    assert automation(jam) == "full"
    assert note.out_of_combat == ("A brass owl sits on the lintel.",)
    assert note.manual_text == ("It blocks the door.",)


def test_a_trap_with_a_level_is_worth_xp_once_it_is_overcome():
    things = [*turret(foil(JAMS), level=3, rank="elite"), thing("trap", "d1", BOLT, name="Free")]
    fight = stage("A....x", things=things)
    encounter = fight.referee.encounter
    assert (
        budget_of(encounter.entrants, encounter.things).xp == budget_of(encounter.entrants).xp + 300
    )
    side = fight["A"].side
    assert beaten(fight.referee.fight, side) == []
    fight.use("A", "Jam")
    assert [sheet.name for sheet in beaten(fight.referee.fight, side)] == ["Trap"]


def test_a_bot_with_no_enemy_in_reach_disables_a_trap():
    referee = Referee(encounter_of("A.#.x", things=turret(foil(JAMS))), 1)
    referee.answer(BOTS["tactical"]().answer(referee))
    assert not referee.fight["Trap"].in_force


@pytest.mark.slow
def test_a_saved_fight_keeps_a_traps_turns_wounds_and_tallies():
    text = "Thievery DC 12 (minor action). Three Successes: The trap is disabled."
    things = turret(WAKES, foil(text), at="b1:c2", **STURDY | {"hp": 30})
    goes_on_the_same(encounter_of("A..x B..y", things=things), BOTS["random"](), 120)


def test_a_trap_can_be_said_to_roll_initiative_as_the_fight_begins():
    waking = card("Waking", None, "Activation: At the start of the encounter, roll initiative.")
    fight = stage("A....x", things=turret(waking))
    fight.end_turn(2)
    assert fight["A"].lost == 5


def test_a_trap_that_its_own_attack_disarms_goes_off_once():
    lines = ("Trigger: A creature enters the trap", "Attack: +7 vs. AC", "Hit: 5 damage.")
    snap = card("Snap", "Opportunity", *lines, "Effect: The trap is disarmed.")
    fight = stage("A.B..x", things=[thing("trap", "b1:b1", snap)])
    fight.use("A", "Walk", move="b1 a1")
    fight.end_turn()
    fight.use("B", "Walk", move="b1")
    assert (fight["A"].lost, fight["B"].lost) == (5, 0)


def test_a_countermeasure_may_be_for_the_trained_only():
    text = "Arcana (trained only) or Thievery DC 5. Success: The trap is disabled."
    fight = stage("A....x", things=turret(foil(text)))
    assert "trained in" in fight.refuses("A", "Jam", option="arcana").reason
    fight.use("A", "Jam", option="thievery")
    assert trap_in(fight)["removed"]


SPIKES = card(
    "Spikes",
    "Opportunity",
    "Trigger: When a creature enters one of the trap's two squares, iron thorns leap up.",
    "Target: Creature in a trapped square",
    "Attack: +30 vs. AC",
    "Hit: 5 damage.",
)


def floor(*cards):
    return [thing("trap", "b1:c1", SPIKES, *cards, hidden=False)]


def test_one_square_of_a_trap_can_be_disabled():
    jam = foil("Thievery DC 5: An adjacent character can disable one trigger plate.")
    fight = stage("A....x", things=floor(jam))
    fight.use("A", "Jam")
    fight.use("A", "Walk", move="b1")
    assert fight["A"].lost == 0
    fight.end_turn(2)
    fight.use("A", "Walk", move="c1")
    assert fight["A"].lost == 5


def test_a_delayed_trigger_holds_until_the_end_of_the_next_turn():
    jam = foil("Thievery DC 5: An adjacent character can delay the trigger with a check.")
    fight, seen = stage("A....x", things=floor(jam)), []
    fight.use("A", "Jam")
    for square in ("b1", "c1", "b1"):
        fight.use("A", "Walk", move=square)
        seen.append(fight["A"].lost)
        fight.end_turn(2)
    assert seen == [0, 0, 5]


@pytest.mark.parametrize(("dc", "lost"), [(5, 0), (25, 5)])
def test_a_check_can_take_a_creature_past_a_trap(dc, lost):
    hop = foil(f"Athletics DC {dc}: A character can leap over the trap.")
    fight = stage("A....x", things=floor(hop))
    fight.use("A", "Jam")
    fight.refuses("A", "Jam")
    fight.use("A", "Walk", move="d1")
    assert fight["A"].lost == lost


def test_a_missed_creature_can_be_sent_back_with_its_move_ended():
    hatch = card(
        "Hatch",
        "Immediate Reaction",
        "Trigger: A creature enters a trapped square.",
        "Target: The character that set off the trap",
        "Attack: -30 vs. Reflex",
        "Hit: 5 damage.",
        "Miss: The target returns to the square it last occupied, and its move ends.",
    )
    fight = stage("A....x", things=[thing("trap", "c1", hatch)])
    fight.use("A", "Walk", move="b1 c1 d1")
    assert fight["A"].at == "b1"


def test_a_description_can_make_a_trap_difficult_terrain():
    about = card("About", None, "Hazard: The thorns are difficult terrain.")
    fight = stage("A....x", A=creature(speed=3), things=floor(about))
    fight.refuses("A", "Walk", move="d1")


@pytest.mark.parametrize(
    ("text", "how"),
    [
        ("When a creature comes by, thorns attack it.", "full"),
        ("When a creature comes by, thorns push it aside.", "manual"),
        ("The thorns give cover.", "manual"),
    ],
)
def test_a_description_needs_no_ruling_if_it_only_retells_the_attack(text, how):
    (trap,) = encounter_of("A....x", things=floor(card("About", None, f"Trap: {text}"))).things
    assert automation(trap.powers[-1]) == how
