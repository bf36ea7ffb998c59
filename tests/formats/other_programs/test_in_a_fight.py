"""A saved character fights with its sheet's own numbers."""

import pytest

from bloodied.cards.reading import reads_as
from bloodied.cli.encounters import open_encounter
from bloodied.referee import Referee
from bloodied.referee.answers import Apply, Choose, Use
from bloodied.referee.decisions import Pick
from bloodied.referee.events import Attacked
from bloodied.referee.rules.rounds.actions import Turn
from tests.formats.other_programs.test_builder import character, element, loot, power, stat, weapon
from tests.staging import Stage

HAMMER, DAGGER = element("Warhammer", "Weapon"), element("Dagger", "Weapon")
KEEN = element("Keen Weapon +1", "Magic Item")
STAFF, ORB = element("Staff", "Gear"), element("Orb", "Gear")
ENCOUNTER = """
map: "........"
combatants:
  - {{from: {source}, name: A, side: heroes, at: b1, initiative: 20, {keys}}}
  - {{name: x, side: foes, at: a1, initiative: 9, {foe}, conditions: [prone]}}
  - {{name: y, side: foes, at: h1, initiative: 8, {foe}}}
dice:
  A: {{d20: [{d20}, 10, 10, 10], d4: [1, 1, 1], d6: [3, 3, 3, 3], d8: [4, 4, 4], d10: [5, 5, 5]}}
"""


@pytest.fixture
def encounter(tmp_path, monkeypatch):
    monkeypatch.setenv("BLOODIED_HOME", str(tmp_path))

    def of(saved, keys="", d20=10):
        (tmp_path / "hero.dnd4e").write_text(saved)
        foe = "hp: 99, defenses: {ac: 10, fortitude: 10, reflex: 10, will: 10}"
        text = ENCOUNTER.format(source="hero.dnd4e", keys=keys, foe=foe, d20=d20)
        (tmp_path / "fight.yaml").write_text(text)
        return open_encounter(tmp_path / "fight.yaml")

    return of


def smith(name="Smite", equipped=1, **more):
    weapons = (
        weapon("Warhammer", 7, "1d10+3", parts=HAMMER, **more),
        weapon("Dagger", 8, "1d4+3", parts=DAGGER),
        weapon("Keen Dagger +1", 9, "1d4+4", parts=DAGGER + KEEN),
        weapon("Unarmed", 5, "1d4+2"),
    )
    owned = loot(HAMMER, equipped=equipped) + loot(DAGGER) + loot(DAGGER, KEEN)
    return character(power(name, *weapons), owned=owned)


def only(conditions, usage="At-Will"):
    saved = power("Smite", weapon("Unarmed", 5, "1d4+2", Conditions=conditions), usage=usage)
    return character(saved + power("Jab", weapon("Unarmed", 5, "1d4+2", Conditions=conditions)))


@pytest.mark.parametrize("name", ["Smite", "Melee Basic Attack"])
@pytest.mark.parametrize(
    ("keys", "total", "damage"),
    [
        ("", 17, 8),
        ("holding: [Dagger]", 18, 4),
        ("holding: [Keen Dagger +1]", 19, 5),
        ("holding: []", 15, 3),
    ],
)
def test_a_power_rolls_the_numbers_of_the_weapon_in_hand(encounter, name, keys, total, damage):
    fight = Stage(encounter(smith(name), keys))
    fight.use("A", name, "x")
    advantage = 2 * (name != "Smite")  # a melee attack on the prone
    assert (fight.totals, fight["x"].lost, fight["A"].slots) == (
        [total + advantage],
        damage,
        (0, 1, 1),
    )


def test_a_hero_with_nothing_equipped_holds_its_first_weapon(encounter):
    assert Stage(encounter(smith(equipped=0)))["A"].holding == ["Warhammer"]


@pytest.mark.parametrize(("keys", "total"), [("holding: []", 17), ("holding: [Orb]", 16)])
def test_an_implement_in_hand_is_used_or_else_the_first_listed(encounter, keys, total):
    implements = weapon("Staff", 7, parts=STAFF), weapon("Orb", 6, parts=ORB), weapon("Unarmed", 5)
    fight = Stage(
        encounter(character(power("Zap", *implements), owned=loot(STAFF) + loot(ORB)), keys)
    )
    fight.use("A", "Zap", "y")
    assert fight.totals == [total]


def test_a_power_without_text_reaches_whoever_its_player_names(encounter):
    fight = Stage(encounter(smith()))
    fight.use("A", "Smite", "xy")
    assert (fight.totals, fight["x"].lost, fight["y"].lost) == ([17, 17], 8, 8)


def test_an_interrupt_without_text_is_used_off_turn_and_spends_the_immediate_action(encounter):
    saved = power("Rebuke", weapon("Unarmed", 5, "1d4+2"), action="Immediate Interrupt")
    fight = Stage(encounter(character(saved)))
    fight.refuses("A", "Rebuke", "y")
    fight.end_turn()
    fight.use("A", "Rebuke", "y")
    assert (fight["y"].lost, fight["A"].immediate) == (3, 0)


@pytest.mark.parametrize(
    ("bonus", "keys", "totals"),
    [
        ("+1 to attack rolls against prone targets - Low Blow.", "", [16, 15]),
        ("+1 to attack rolls when bloodied - Fury.", "", [15, 15]),
        ("+1 to attack rolls when bloodied - Fury.", "current_hp: 5", [16, 16]),
        ("+1 to attack rolls when charging - Head-Down Rush.", "", [15, 15]),
    ],
)
def test_a_conditional_bonus_that_compiles_applies_by_itself(encounter, bonus, keys, totals):
    fight = Stage(encounter(only(bonus), keys))
    fight.use("A", "Smite", "xy")
    assert fight.totals == totals


@pytest.mark.parametrize(("keys", "damage"), [("", 13), ("holding: [Dagger]", 4)])
def test_a_wider_critical_range_goes_with_its_weapon(encounter, keys, damage):
    fight = Stage(encounter(smith(CritRange="19-20"), keys, d20=19))
    fight.use("A", "Smite", "y")
    assert fight["y"].lost == damage


def answering(referee, use, word):
    """How many switches were asked about."""
    referee.answer(use)
    asked = 0
    while not isinstance(decision := referee.decision, Turn):
        is_switch = isinstance(decision, Pick) and decision.topic == "switch"
        referee.answer(Choose((word,)) if is_switch else decision.default())
        asked += is_switch
    return asked


@pytest.mark.parametrize(("word", "total"), [("yes", 17), ("no", 15)])
def test_a_bonus_that_does_not_compile_is_a_switch_on_the_roll(encounter, word, total):
    referee = Referee(encounter(only("+2 to attack rolls under a full moon - Howl.")))
    assert answering(referee, Use("A", "Smite", ("y",)), word) == 1
    assert [event.total for event in referee.events if isinstance(event, Attacked)] == [total]


def test_all_the_powers_share_the_one_use_of_a_once_a_round_bonus(encounter):
    saved = only("+2d6 to damage once per round (Ambush)").replace("Standard action", "Minor")
    referee = Referee(encounter(saved))
    asked = [answering(referee, Use("A", name, ("y",)), "yes") for name in ("Smite", "Jab")]
    assert (asked, 99 - referee.fight["y"].hp) == ([1, 0], 9 + 3)


def test_power_points_pay_for_an_augment(encounter):
    text = (
        ("Attack Type", "Ranged 10"),
        ("Target", "One creature"),
        ("Attack", "Wisdom vs. AC"),
        ("Hit", "1d8 + Wisdom modifier damage."),
        ("Augment 1", "2d8 + Wisdom modifier damage."),
    )
    saved = power("Pry", weapon("Unarmed", 5, "1d8+3"), text=text)
    fight = Stage(encounter(character(saved, stats=stat("Power Points", 2))))
    fight.use("A", "Pry", "y", option="augment 1")
    assert (fight["y"].lost, fight["A"].counters) == (11, {"power point": 1})


DART = (("Attack Type", "Ranged 20"), ("Target", "One creature"), ("Effect", "2 force damage."))


@pytest.mark.parametrize("text", [(), DART], ids=["without text", "with text"])
def test_a_power_with_no_attack_roll_deals_the_sheets_damage(encounter, text):
    saved = power("Dart", weapon("Unarmed", 0, "6", "Unknown"), text=text)
    fight = Stage(encounter(character(saved)))
    fight.use("A", "Dart", "y")
    assert (fight.totals, fight["y"].lost) == ([], 6)


def test_the_numbers_of_a_granted_attack_are_not_rolled_by_the_power_that_grants_it(encounter):
    text = (
        ("Effect", "You grow antlers."),
        (" Action Type", "Standard"),
        (" Attack", "Str vs. AC"),
    )
    saved = power("Elk Form", weapon("Unarmed"), action="Minor", text=text)
    fight = Stage(encounter(character(saved)))
    fight.use("A", "Elk Form")
    assert (fight.totals, fight["A"].slots) == ([], (1, 1, 0))


@pytest.mark.parametrize("choice", ["item", "option"])
def test_with_two_weapons_in_hand_the_one_named_gives_the_numbers(encounter, choice):
    fight = Stage(encounter(smith(), "holding: [Warhammer, Dagger]"))
    fight.use("A", "Smite", "y", **{choice: "Dagger"})
    assert (fight.totals, fight["y"].lost) == ([18], 4)


SMASH = (
    ("Attack Type", "Melee weapon"),
    ("Target", "One creature"),
    ("Attack", "Strength vs. AC"),
    ("Hit", "1[W] + Strength modifier damage."),
)


@pytest.mark.parametrize(
    "rider",
    [
        ("\tWeapon", "If you're wielding a hammer, the attack deals 2 extra damage."),
        ("\tWeapon", "If you are wielding a hammer, you gain a +2 bonus to the damage roll."),
        ("\tStone Fist", "You gain a bonus to the attack roll equal to your Wisdom modifier."),
        ("Special", "If you are wielding a hammer, you gain a +2 bonus to the attack roll."),
    ],
)
def test_a_rider_is_in_the_sheets_numbers_already(encounter, rider):
    smash = power("Smash", weapon("Warhammer", 9, "1d10+5", parts=HAMMER), text=(*SMASH, rider))
    loaded = encounter(character(smash, owned=loot(HAMMER, equipped=1)))
    assert loaded.entrants[0].creature.powers[0].manual_text == ()
    fight = Stage(loaded)
    fight.use("A", "Smash", "x")
    assert (fight.totals, fight["x"].lost) == ([10 + 9 + 2], 10)


@pytest.mark.parametrize(
    "condition",
    [
        "against the triggering enemy",
        "against enemies in the burst",
    ],
)
def test_a_condition_that_needs_a_card_around_it_is_the_players_switch(encounter, condition):
    bonus = f"+1 to damage rolls {condition}"
    smite = encounter(only(bonus)).entrants[0].creature.powers[0]
    assert bonus in smite.manual_text
    assert "+1" in reads_as(smite)


def test_the_gm_is_asked_about_a_shot_with_a_weapon_of_unknown_range(encounter):
    tube = element("Dart Tube", "Weapon")
    shot = power("Ranged Basic Attack", weapon("Dart Tube", parts=tube))
    referee = Referee(encounter(character(shot, owned=loot(tube, equipped=1))))
    while not isinstance(referee.decision, Turn):
        referee.answer(Apply())
    referee.answer(Use("A", "Ranged Basic Attack", ("y",)))
    assert "The range of Dart Tube is not known" in referee.decision.text
    assert not any(isinstance(event, Attacked) for event in referee.events)


def test_the_sheets_numbers_are_used_whatever_follows_the_defense(encounter):
    twice = weapon("Warhammer", 9, "1d10+5", "AC (melee), two attacks", parts=HAMMER)
    fight = Stage(encounter(character(power("Smash", twice), owned=loot(HAMMER, equipped=1))))
    fight.use("A", "Smash", "x")
    assert (fight.totals, fight["x"].lost) == ([19], 10)


def test_the_sheets_damage_is_that_of_its_level_already(encounter):
    hit = ("Hit", "1[W] damage. Increase damage to 2[W] at 21st level.")
    smash = power("Smash", weapon("Warhammer", 9, "2d10+9", parts=HAMMER), text=(*SMASH[:3], hit))
    fight = Stage(encounter(character(smash, owned=loot(HAMMER, equipped=1)), "level: 21"))
    fight.use("A", "Smash", "x")
    assert fight["x"].lost == 19


def test_a_bonus_may_have_its_source_for_a_type(encounter):
    bonus = "+2 Iron Fury bonus to damage rolls whenever you are bloodied - Iron Fury."
    smite = encounter(only(bonus)).entrants[0].creature.powers[0]
    assert bonus not in smite.manual_text
    assert "+2 bonus to damage rolls" in reads_as(smite)
