"""An action that is played again keeps what people said in it and after it."""

from random import Random

import pytest

from bloodied import rulesets, starter
from bloodied.campaign.fights.shelf import SavedFight
from bloodied.formats.encounter import read_encounter
from bloodied.formats.improvising import ruled_effect
from bloodied.formats.resolving import any_file
from bloodied.model.errors import BadInput
from bloodied.narration.prompts import question
from bloodied.play import amending
from bloodied.referee.answers import Apply, Rolled
from bloodied.referee.decisions import Roll
from bloodied.referee.report import state_of
from tests.staging import MELEE, OPPORTUNITY, attack, creature
from tests.table.seats import Rejected

OMEN = "The crows take notice."
HEX = attack(f"2 + 1d8 damage. {OMEN}")


def standing(table):
    return table.fight["x"].hp, table.fight["x"].conditions


def rule_on_the_passage(gm):
    gm.play("damage", who=["x", "A"], amount="9")
    gm.play("affect", who=["x"], words="dazed (save ends)")
    gm.play("pass")


@pytest.fixture
def ruled(table):
    gm = table.begin("Ax", A=creature(HEX))
    gm.use("A", "Strike", "x")
    rule_on_the_passage(gm)
    assert standing(table) == (25, {"dazed"})
    return gm, table.player("A")


def test_a_forgotten_bonus_keeps_the_rulings_in_the_action(table, ruled):
    gm, ada = ruled
    for left in (23, 21):
        ada.play("add bonus", damage=2)
        assert (standing(table), table.fight["A"].hp) == ((left, {"dazed"}), 31)
    assert gm.ask["kind"] == "turn"


def test_it_keeps_those_made_since(table, ruled):
    gm, ada = ruled
    gm.play("affect", who=["x"], words="slowed (save ends)")
    ada.play("add bonus", damage=2)
    assert standing(table) == (23, {"dazed", "slowed"})


def test_one_undo_takes_back_only_the_bonus_even_after_a_restart(table, ruled):
    gm, ada = ruled
    ada.play("add bonus", damage=2)
    room = table.room
    table.client.portal.call(lambda: room.seat_at(room.shelf.open(room.game.saved.id)))
    gm.play("undo")
    assert standing(table) == (25, {"dazed"})
    gm.play("redo")
    assert standing(table) == (23, {"dazed"})


def test_a_ruling_on_a_miss_is_taken_back_aloud_when_that_becomes_a_hit(table):
    card = attack(f"5 damage. {OMEN}", "Miss: The crows look away.")
    gm = table.begin("Ax", A=creature(card, d20=[7]))
    gm.use("A", "Strike", "x")
    rule_on_the_passage(gm)
    gm.play("add bonus", attack=1)
    assert (gm.ask["text"], standing(table)) == (OMEN, (35, set()))
    gm.play("pass")
    assert gm.log[-1].startswith("No longer applies: x is dazed")


def test_a_ruling_waits_for_its_passage_while_a_new_roll_is_asked_for(table):
    gm = table.begin("Ax", A=creature(attack("1d8 damage.", f"Effect: {OMEN}")))
    gm.say("dice", own=True)
    gm.use("A", "Strike", "x")
    gm.play("roll", faces=[7])
    rule_on_the_passage(gm)
    gm.play("add bonus", attack=1)
    gm.play("roll", faces=[3])
    assert (standing(table), gm.ask["kind"]) == ((40 - 3 - 9, {"dazed"}), "turn")


def test_a_real_die_is_never_used_for_another_roll(table):
    table.begin("xAy", A=creature(paper=True))
    ada = table.player("A")
    ada.play("improvise", who="A", action="standard", targets=["x", "y"], defense="ac")
    for total in (14, 19, 11):
        ada.play("roll", total=total)
    ada.play("add bonus", attack=1)
    ada.play("roll", total=6)
    assert (table.fight["x"].hp, table.fight["y"].hp, ada.ask["kind"]) == (34, 29, "turn")


def test_a_bonus_is_added_to_a_total_from_the_sheet(table):
    table.begin("Ax", A=creature(paper=True))
    ada = table.player("A")
    ada.play("improvise", who="A", action="standard", targets=["x"], defense="ac")
    for total in (19, 7):
        ada.play("roll", total=total)
    ada.play("add bonus", damage=3)
    assert table.fight["x"].hp == 30
    assert "A rolls damage: 7 from the sheet + 3 on the roll = 10." in ada.log


def test_no_bonus_is_offered_on_an_action_in_which_only_others_attacked(table):
    gm = table.begin("xA..")
    gm.use("A", "Walk", to="d1")
    gm.use("x", "Opportunity Attack")
    assert gm.view["history"]["bonus"] is None


def test_a_change_that_cannot_be_saved_leaves_no_line_and_no_habit(table, ruled, monkeypatch):
    def full(*_):
        raise BadInput("The disk is full.")

    gm, ada = ruled
    told = table.room.game.chronicle.log()
    monkeypatch.setattr(SavedFight, "save", full)
    with pytest.raises(Rejected, match="disk is full"):
        ada.play("add bonus", damage=2)
    with pytest.raises(Rejected, match="disk is full"):
        gm.say("mute", passage=OMEN)
    assert (table.room.game.chronicle.log(), table.room.game.habits.muted) == (told, [])


def test_redo_is_as_it_was_though_the_dice_have_changed_hands(table):
    gm = table.begin("Ax")
    gm.use("A", MELEE, "x")
    gm.play("undo")
    gm.say("dice", own=True)
    gm.play("redo")
    assert (table.fight["x"].hp, gm.ask["kind"]) == (32, "turn")


def test_what_was_ticked_holds_when_its_action_is_played_again_and_for_no_other(table):
    gm = table.begin("Ax", mapped=False)
    gm.say("policy", who="A", power=OPPORTUNITY, policy="always")
    gm.use("A", MELEE, "x", ticks=["flanking"])
    gm.play("add bonus", attack=1)
    gm.play("end turn", who="A")
    gm.use("x", "Walk")
    gm.play("choose", choices=["A"])
    assert [line[:2] for line in gm.log if "vs. x's AC" in line] == ["20", "17"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, 5])
@pytest.mark.parametrize("rules", ["4e", "edge"])
def test_in_any_fight_undo_takes_a_bonus_back_and_a_plain_replay_changes_nothing(room, seed, rules):
    chance, path = Random(seed), starter.FIGHTS[seed % len(starter.FIGHTS)]
    encounter = read_encounter(path.read_text("utf-8"), path, None, any_file, rulesets.load(rules))
    room.seats.gm.own_dice = bool(seed % 2)
    game, gm, amended = room.begin(encounter, seed), room.seats.gm, 0

    def do(change, *arguments):
        with game.changing():
            change(*arguments)

    def state():
        return state_of(game.fight), question(game.fight, game.decision)

    while not game.chronicle.over and len(game.chronicle.moves) < 150:
        if chance.random() < 0.15:
            who = chance.choice([who.name for who in game.fight.order if who.present])
            words = chance.choice(["1 damage", "slowed (save ends)", "regains 2 hit points"])
            do(game.choose, Apply(who, ruled_effect("Ruling", words)))
        elif isinstance(roll := game.decision, Roll):
            do(game.choose, Rolled(chance.randint(1, roll.sides)))
        else:
            do(game.choose, game.bot_answer())
        if amending.last_attack(game, gm) and chance.random() < 0.3:
            before, amended = state(), amended + 1
            do(amending.add_bonus, game, gm, chance.randint(-5, 5), 9)
            do(amending.undo, game, gm)
            assert state() == before
            number, use = amending.last_attack(game, gm)
            with game.changing():
                game.amend(game.go_back(number), use)
            assert state() == before
    assert amended
