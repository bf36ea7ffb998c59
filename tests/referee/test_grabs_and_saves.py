"""Grabs and what goes with them, saving throws by kind, failed saves, and diseases."""

import pytest

from bloodied.referee.answers import EndFight
from bloodied.referee.events import Checked, LeftToGM
from bloodied.referee.rules.effects.diseases import diseases_of
from tests.staging import MELEE, attack, card, creature, stage, trait, triggered

GRAB = "The target is grabbed (escape DC 12)."


def struck(hit, *lines, drawing="Ax", user=(), **target):
    """A has hit x, and it is still A's turn."""
    fight = stage(drawing, A=creature(attack(hit, *lines), *user), x=creature(**target))
    fight.use("A", "Strike", "x")
    return fight


def saves(fight):
    return [event.against for event in fight.told(Checked) if event.purpose == "save"]


# Grabs

DRAGS = "When you move, you drag with you each creature grabbed by you."


@pytest.mark.parametrize(("hit", "user"), [(GRAB, [trait(DRAGS)]), (f"{GRAB} {DRAGS}", [])])
def test_a_grabber_can_drag_what_it_holds(hit, user):
    fight = struck(hit, drawing="...Ax", user=user)
    fight.use("A", "Shift", move="c1")
    assert (fight["x"].at, fight["x"].conditions) == ("d1", ["grabbed", "immobilized"])


def test_a_grabber_that_is_pushed_drags_nobody():
    shove = attack("You push the target 2 squares.", name="Heave")
    fight = struck(GRAB, drawing="...Ax", user=[trait(DRAGS)], powers=[shove])
    fight.end_turn()
    fight.use("x", "Heave", "A")
    assert (fight["x"].at, fight["x"].conditions) == ("e1", [])


@pytest.mark.parametrize(
    ("penalty", "is_free"), [("", True), (" Escape attempts take a -9 penalty.", False)]
)
def test_a_grab_can_be_hard_to_escape(penalty, is_free):
    fight = struck(GRAB + penalty, d20=[12])
    fight.end_turn()
    fight.use("x", "Escape")
    assert ("grabbed" not in fight["x"].conditions) == is_free


@pytest.mark.parametrize(("roll", "lost"), [(20, 4), (1, 3)])
def test_a_grab_can_hurt_as_it_ends_or_as_it_holds(roll, lost):
    riders = "Whenever the target fails to escape, it takes 3 damage."
    fight = struck(f"{GRAB} {riders} When the grab ends, the target takes 4 damage.", d20=[roll])
    fight.end_turn()
    fight.use("x", "Escape")
    assert fight["x"].lost == lost


def test_an_escape_can_be_answered():
    spite = triggered(
        "Spite",
        "Immediate Reaction",
        "An enemy escapes your grab.",
        "The triggering enemy takes 6 damage.",
    )
    fight = struck(GRAB, user=[spite], d20=[20])
    fight.end_turn()
    fight.use("x", "Escape")
    fight.use("A", "Spite")
    assert fight["x"].lost == 6


def test_what_lasts_as_long_as_a_grab_needs_the_grab():
    hit = f"{GRAB} Until the grab ends, the target is dazed."
    assert struck(hit, immune=["grabbed"])["x"].conditions == []


@pytest.mark.parametrize(("roll", "is_free"), [(20, True), (1, False)])
def test_a_web_is_escaped_as_a_grab_is(roll, is_free):
    fight = struck("The target is restrained and weakened until it escapes (DC 14).", d20=[roll])
    fight.end_turn()
    fight.use("x", "Escape")
    assert (fight["x"].conditions == []) == is_free


def test_a_full_mouth_bites_only_what_it_holds():
    hit = f"{GRAB} While you have a creature grabbed, you can attack only that creature."
    fight = struck(hit, drawing="yAx")
    fight.end_turn(3)
    assert fight.refuses("A", MELEE, "y")
    fight.use("A", MELEE, "x")


# Saving throws


def test_a_solo_shrugs_off_whole_effects_of_some_kinds():
    shrug = trait("When you start your turn, any dazing or fear effect on you ends.")
    fight = struck(
        "The target is dazed and weakened until the end of your next turn. It is slowed"
        " (save ends).",
        powers=[shrug],
    )
    fight.end_turn()
    assert fight["x"].conditions == ["slowed"]


def test_an_early_save_is_only_against_what_it_names():
    early = trait("At the start of your turn, you make a saving throw against each slowing effect.")
    fight = struck(
        "The target is slowed (save ends). It is dazed (save ends).", powers=[early], d20=[15]
    )
    fight.end_turn()
    assert (saves(fight), fight["x"].conditions) == (["slowed"], ["dazed"])


@pytest.mark.parametrize(("roll", "conditions"), [(10, []), (9, ["prone"])])
def test_a_save_can_keep_a_creature_on_its_feet(roll, conditions):
    steady = trait("You can make a saving throw to avoid falling prone.")
    assert (
        struck("The target falls prone.", powers=[steady], d20=[roll])["x"].conditions == conditions
    )


@pytest.mark.parametrize(
    "text",
    [
        "When an effect would stun you, you are instead slowed.",
        "If you are stunned or dominated, you are instead slowed for the same duration.",
    ],
)
def test_one_condition_can_take_the_place_of_another(text):
    fight = struck("The target is stunned (save ends).", powers=[trait(text)], d20=[10])
    assert fight["x"].conditions == ["slowed"]
    fight.end_turn(2)
    assert fight["x"].conditions == []


def test_a_sleeper_saves_when_it_is_hurt():
    hit = (
        "The target is dazed (save ends). Whenever it takes damage, it makes a saving"
        " throw against this effect."
    )
    fight = struck(hit, drawing="AxB", d20=[12])
    fight.end_turn()
    fight.use("B", MELEE, "x")
    assert fight["x"].conditions == []


@pytest.mark.parametrize(("drawing", "made"), [("Ax..", 0), ("A.x.", 1)])
def test_a_save_can_be_forbidden_while_something_holds(drawing, made):
    hit = (
        "The target is slowed (save ends). While adjacent to you, the target cannot save"
        " against this effect."
    )
    fight = stage(drawing, A=creature(attack(hit, reach="Melee 2")))
    fight.use("A", "Strike", "x")
    fight.end_turn(2)
    assert len(saves(fight)) == made


# Failed saves and ongoing damage


def test_ongoing_damage_grows_to_its_limit():
    worse = "Failed Save: The ongoing damage increases by 4, to a maximum of 9."
    fight = struck("Ongoing 3 acid damage (save ends).", worse, hp=90, d20=[1, 1, 1])
    fight.end_turn(6)
    assert (fight["x"].lost, fight["x"].ongoing) == (3 + 7 + 9, {"acid": 9})


@pytest.mark.parametrize("worse", ["is also weakened (save ends both)", "is stunned (save ends)"])
def test_the_next_stage_is_one_effect_with_one_save(worse):
    fight = struck(
        "The target is slowed (save ends).", f"First Failed Save: The target {worse}.", d20=[1, 15]
    )
    fight.end_turn(4)
    assert (len(saves(fight)), fight["x"].conditions) == (2, [])


def test_ongoing_damage_can_spread():
    hit = (
        "Ongoing 3 acid damage (save ends). Whenever the target takes this ongoing"
        " damage, each of the target's allies adjacent to it takes 2 damage."
    )
    fight = struck(hit, drawing="Axy")
    fight.end_turn()
    assert [fight[name].lost for name in "Axy"] == [0, 3, 2]


# What a creature can be deprived of


@pytest.mark.parametrize(
    ("guard", "lost"),
    [({"resist": {"fire": 5}}, 6), ({"immune": ["fire"]}, 6), ({"resist": {"all": 2}}, 4)],
)
def test_one_type_of_resistance_can_be_lost(guard, lost):
    hit = "The target loses any resistance or immunity to fire (save ends). It takes 6 fire damage."
    assert struck(hit, **guard)["x"].lost == lost


def test_an_outlined_creature_cannot_hide_behind_invisibility():
    hit = "The target cannot benefit from invisibility or concealment (save ends)."
    fight = struck(hit, drawing="Ax B.")
    fight.apply("x", "The target is invisible until the end of the encounter.")
    fight.end_turn()
    fight.use("B", MELEE, "x")
    assert fight.totals[-1] == 17


def test_the_short_sighted_see_only_what_is_near():
    hit = "The target cannot see more than 1 square away (save ends)."
    fight = struck(
        hit, drawing="Ax.B", powers=[attack("1 damage.", reach="Melee 2", action="Minor")]
    )
    fight.end_turn(2)
    fight.use("x", "Strike", "A")
    fight.use("x", "Strike", "B")
    assert fight.totals[-2:] == [17, 12]


def test_a_curse_can_be_used_from_the_next_turn_on():
    hit = (
        "The target is subjected to the itch (save ends). Until the effect ends, you can use a"
        " minor"
        " action once per round, starting on your next turn, to deal 2 damage to the target."
    )
    fight = struck(hit, d20=[1])
    assert fight.refuses("A", "Strike", option="minor")
    fight.end_turn(2)
    fight.use("A", "Strike", option="minor")
    assert fight["x"].lost == 2


def test_the_repelled_come_no_nearer():
    fight = stage(
        "A..x.",
        A=creature(attack("The target cannot move closer to you (save ends).", reach="Melee 3")),
    )
    fight.use("A", "Strike", "x")
    fight.end_turn()
    assert fight.refuses("x", "Walk", move="c1")
    fight.use("x", "Walk", move="e1")


def test_some_damage_cannot_be_reduced():
    hit = "The target takes 6 fire damage that cannot be reduced in any way."
    assert struck(hit, immune=["fire"], resist={"all": 2})["x"].lost == 6


def test_recharging_can_be_forbidden():
    breath = attack("1 damage.", "Recharge: Recharge ⚂ ⚃ ⚄ ⚅", name="Breath")
    fight = stage(
        "Ax",
        A=creature(attack("The target cannot recharge powers (save ends).")),
        x=creature(breath),
        first="x",
    )
    fight.use("x", "Breath", "A")
    fight.end_turn()
    fight.use("A", "Strike", "x")
    fight.end_turn()
    assert fight.refuses("x", "Breath", "A")


def test_action_points_can_be_forbidden():
    fight = struck("The target cannot spend action points (save ends).", action_points=1)
    fight.end_turn()
    assert fight.refuses("x", "Spend an action point")


# Diseases

BITE = (
    "At the end of the encounter, the target makes a saving throw. On a failure, the"
    " target contracts marsh ague."
)


def bitten(roll):
    fell = card(
        "Fell", "Standard", "Range: Melee 1 ♦ Target: One creature", "Effect: The target dies."
    )
    fight = stage(
        "Ax", A=creature(fell, d20=[roll]), x=creature(attack(BITE, action="Minor")), first="x"
    )
    fight.use("x", "Strike", "A")
    fight.use("x", "Strike", "A")
    fight.end_turn()
    return fight


@pytest.mark.parametrize(("roll", "diseases"), [(9, ("marsh ague",)), (10, ())])
def test_one_save_after_the_fight_settles_a_disease(roll, diseases):
    fight = bitten(roll)
    assert not saves(fight)
    fight.use("A", "Fell", "x")
    assert (saves(fight), diseases_of(fight.referee.fight["A"])) == (["marsh ague"], diseases)


def test_an_exposure_is_put_to_the_gm_who_ends_the_fight_early():
    fight = bitten(20)
    fight.rule(EndFight())
    told = [event.text for event in fight.referee.events if isinstance(event, LeftToGM)]
    assert told == ["A is exposed to marsh ague."]
