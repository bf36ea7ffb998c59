"""Monsters that act more than once a round or get up again, and what their powers wait for."""

from bloodied.campaign.fights.snapshots import Snapshots
from bloodied.referee import events
from tests.staging import attack, card, creature, stage, trait, triggered

COUNTS = "You act twice in a round, on initiative counts 30 and 5."
INSTINCT = (
    "On an initiative of 10 + your initiative check, you can use a free action to make a melee"
    " basic attack. If you cannot use a free action due to a stunning effect, that effect ends"
    " instead."
)
RISING = (
    "If you are reduced to 0 hit points by an attack that does not deal cold damage, you rise on"
    " your next turn with 7 hit points."
)


def turns_of(fight):
    return "".join(event.who for event in fight.told(events.TurnBegan))


def test_a_creature_takes_a_turn_on_each_of_its_counts_in_every_round():
    fight = stage("A.x", A=creature(initiative=12), x=creature(trait(COUNTS)))
    fight.end_turn(5)
    assert turns_of(fight) == "xAxxAx"


def test_a_second_initiative_check_gives_a_second_turn():
    twice = trait("You roll initiative twice and take a turn on each result.")
    fight = stage("A.x", A=creature(initiative=12), x=creature(twice, initiative=20, d20=[3]))
    fight.end_turn(3)
    assert turns_of(fight) == "xAxx"


def test_a_creature_that_cannot_delay_is_refused():
    fight = stage("A.x", x=creature(trait(f"{COUNTS} You cannot delay or ready actions.")))
    assert "delay" in str(fight.refuses("x", "Delay"))


def test_an_extra_count_acts_between_two_turns_and_is_no_turn():
    fight = stage(
        "AxB",
        A=creature(initiative=25),
        x=creature(trait(INSTINCT), initiative=10),
        B=creature(initiative=15),
    )
    fight.end_turn()
    fight.use("x", fight.referee.fight["x"].creature.powers[-1].name, "B")
    assert fight["B"].lost
    assert turns_of(fight) == "AB"


def test_an_extra_count_ends_a_stun_in_place_of_acting():
    stunner = creature(attack("The target is stunned (save ends)."), initiative=25)
    fight = stage("Ax", A=stunner, x=creature(trait(INSTINCT), initiative=10))
    fight.use("A", "Strike", "x")
    fight.end_turn()
    assert (fight["x"].conditions, fight["A"].lost) == ([], 0)


def test_a_creature_that_rises_lies_at_0_until_its_turn():
    fight = stage("Ax", A=creature(attack("500 damage.")), x=creature(trait(RISING)))
    fight.use("A", "Strike", "x")
    assert (fight["x"].hp, fight.referee.fight.over) == (0, False)
    fight.end_turn()
    assert (fight["x"].hp, fight["x"].conditions) == (7, ["prone"])


def test_it_stays_dead_if_felled_by_its_bane():
    frost = attack("500 cold damage.")
    fight = stage("Ax", A=creature(frost), x=creature(trait(RISING)))
    fight.use("A", "Strike", "x")
    assert fight.referee.fight.over


def test_a_charmed_creature_strikes_its_own_nearest_ally():
    charm = attack("The target makes a melee basic attack against its nearest ally.")
    fight = stage("Axy.z", A=creature(charm))
    fight.use("A", "Strike", "x")
    assert [bool(fight[name].lost) for name in "Ayz"] == [False, True, False]


def test_a_miss_that_does_damage_is_not_a_hit_that_does():
    wary = trait("When you are hit and damaged by an attack, you gain 3 temporary hit points.")
    for roll, expected in ((1, 0), (15, 3)):
        blow = attack("6 damage.", "Miss: Half damage.")
        fight = stage("Ax", A=creature(blow, d20=[roll]), x=creature(wary))
        fight.use("A", "Strike", "x")
        assert fight["x"].temp_hp == expected


def test_a_rider_can_turn_on_an_even_roll():
    lucky = attack(
        "1 damage. If you rolled an even number on the attack roll, the target falls prone."
    )
    for roll, expected in ((12, ["prone"]), (13, [])):
        fight = stage("Ax", A=creature(lucky, d20=[roll]))
        fight.use("A", "Strike", "x")
        assert fight["x"].conditions == expected


def test_a_power_comes_back_once_nobody_is_under_it():
    hex_ = attack(
        "The target is slowed (save ends).", "Recharge: when no creature is affected by this power"
    )
    fight = stage("Ax", A=creature(hex_), x=creature(d20=[2, 15]))
    fight.use("A", "Strike", "x")
    fight.end_turn(2)
    fight.refuses("A", "Strike", "x")
    fight.end_turn(2)
    fight.use("A", "Strike", "x")
    assert fight["x"].conditions == ["slowed"]


def test_no_target_takes_more_than_two_of_a_flurry():
    flurry = card(
        "Flurry",
        "Standard",
        "Effect: You use strike three times, no more than twice against a single target.",
    )
    fight = stage("Ax", A=creature(attack("5 damage."), flurry))
    fight.use("A", "Flurry", "x")
    fight.end_turn()
    assert fight["x"].lost == 10


def test_a_critical_hit_can_be_made_a_normal_one():
    ward = triggered(
        "Ward",
        "Immediate Interrupt",
        "An enemy scores a critical hit against you.",
        "The critical hit becomes a normal hit.",
    )
    fight = stage("Ax", A=creature(attack("2d6 damage."), d20=[20]), x=creature(ward))
    fight.use("A", "Strike", "x")
    fight.use("x", "Ward")
    assert fight["x"].lost == 6


def test_a_saved_fight_keeps_its_counts_and_whoever_is_down():
    monster = creature(
        trait(COUNTS),
        card("Instinct", None, f"Effect: {INSTINCT}"),
        card("Rise", None, f"Effect: {RISING}"),
    )
    fight = stage(
        "A.x", A=creature(attack("500 damage.", reach="Ranged 5"), initiative=50), x=monster
    )
    fight.use("A", "Strike", "x")
    snapshots = Snapshots(fight.referee.encounter)
    again, notices = snapshots.restore(snapshots.take(fight.referee.fight))
    assert not notices
    assert again["x"].counts == [30, 5]
    assert [x.states for x in again["x"].effects] == [
        x.states for x in fight.referee.fight["x"].effects
    ]
