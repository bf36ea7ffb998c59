import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bloodied.referee.report import state_of


def test_why_gives_the_rule_behind_the_last_refusal(table):
    table.type("cleave", "cleave gob 1")
    assert "one standard, one move and one minor" in table.type("why")


def test_powers_says_why_one_cannot_be_used(table):
    shown = table.type("cleave", "powers")
    assert "- Cleave, Clout, Cinders: Ada has no standard action left" in shown
    assert "+ Brace" in shown


def test_card_shows_the_printed_text(table):
    assert "Hit: 2 damage, and you push the target 2 squares." in table.type("card clout")


def test_look_gives_an_effects_source_and_end(table):
    table.type("gm apply gob 1 dazed until the end of your next turn")
    assert "until the end of Ada's next turn" in table.type("look gob 1")


def test_an_offer_says_what_it_interrupts(sit):
    shown = sit(bots=["goblins"]).type("end", "end")
    assert "Goblin 1 is hitting Ada with Melee Basic Attack. Ada can use Ward" in shown


def test_undo_goes_back_past_the_bots_answers(sit):
    table = sit(bots=["goblins"])
    table.type("mute ward", "end")
    before = state_of(table.game.fight)
    table.type("end")
    assert table["Ada"].hp < 30
    table.type("undo")
    assert state_of(table.game.fight) == before


def test_a_muted_reroll_is_not_offered_until_it_is_unmuted(sit):
    table = sit(rules="edge")
    assert "can use Spend an action point" in table.type("cleave")
    table.type("mute")
    assert table["Goblin 1"].hp == 21
    assert "can use Spend an action point" in table.type("unmute", "undo", "cleave")


def test_a_bots_turn_waits_for_a_hero_who_is_delaying(sit):
    table = sit(bots=["goblins"])
    assert "Goblin 1 is about to act" in table.type("delay", "end")
    table.type("resume")
    assert table.game.fight.active.name == "Ada"


def test_a_passage_waits_for_the_gms_rulings(table):
    assert "FOR THE GM (Ada, Omen): A distant bell tolls for the wicked." in table.type("omen")
    table.type("gm damage gob 2 4 thunder", "", "cleave")
    assert (table["Goblin 2"].hp, table["Goblin 1"].hp) == (26, 21)


def test_the_gm_can_overrule_anything(table):
    table.type("gm hp bram 5", "gm heal bram 3", "gm place bram h1", "gm apply bram prone")
    assert (table["Bram"].hp, table.square("Bram"), table["Bram"].conditions) == (
        8,
        "h1",
        {"prone"},
    )
    table.type("gm lift bram pro", "gm roll ada 1", "cleave", "gm restore ada standard", "cleave")
    assert (table["Bram"].conditions, table["Goblin 1"].hp) == (set(), 21)
    assert "no winner" in table.type("gm end")


@pytest.mark.parametrize("words", ["+2 AC", "+2 to AC until the end of its next turn"])
def test_a_bonus_in_shorthand_goes_to_the_creature_that_the_gm_names(table, words):
    assert "AC 16" in table.type(f"gm apply bram {words}", "look bram")
    assert "AC 14" in table.type("look ada")


def test_one_ruling_is_lifted_without_the_others(table):
    table.type("gm apply bram +2 AC", "gm apply bram +3 Will", "gm lift bram ruling 1")
    assert "AC 14, Fortitude 14, Reflex 13, Will 15" in table.type("look bram")


def test_the_gm_can_allow_a_refused_action(table):
    table.type("cleave gob 2", "gm allow")
    assert table["Goblin 2"].hp == 21


def test_a_ruling_that_does_not_compile_changes_nothing(table):
    assert "nothing has changed" in table.type("gm apply bram full of whimsy")
    assert table.game.referee.answers == []


def test_a_player_can_roll_real_dice(sit):
    table = sit(own_dice=True)
    assert "Roll a d20 for Ada's attack." in table.type("cleave")
    assert "1 to 20" in table.type("21")
    assert "d20 [2] + 7 base = 9" in table.type("2")


def test_several_dice_can_be_typed_at_once_and_too_many_change_nothing(sit):
    maul = "Maul\nAction: Standard\nRange: Melee 1\nAttack: +7 vs. AC\nHit: 2d6 damage."
    table = sit(own_dice=True, ada={"powers": [maul]})
    assert "takes 2 numbers, not 3" in table.type("maul", "15", "1 2 3")
    assert table["Goblin 1"].hp == 30
    table.type("3, 4")
    assert table["Goblin 1"].hp == 23


def test_the_next_action_waits_for_the_answer_to_a_question(table):
    shown = table.type("clout", "end")
    assert "Answer this first" in shown
    assert shown.count("Where does Ada push Goblin 1") == 2


def test_a_line_that_is_no_order_gets_the_order_that_was_meant(table):
    assert "type: walk c3" in table.type("c3")
    assert "type: gm heal ada 3" in table.type("heal ada 3")
    assert "Cleave is Ada's, and it is Bram's turn" in table.type("end", "cleave")


def test_a_creature_that_cannot_act_is_not_said_to_have_actions(table):
    assert "Bram at a4 is stunned." in table.type("gm apply bram stunned", "end")


def test_undo_names_what_it_takes_back(table):
    assert "Undone: `end`." in table.type("end", "undo")


def test_many_traits_for_the_gm_are_named_at_the_start_and_given_by_look(sit):
    table = sit(ada={"powers": [f"Quirk {n}\nEffect: A bell tolls {n} times." for n in range(7)]})
    assert "Quirk 5; Quirk 6" in table.opening
    assert "A bell tolls" not in table.opening
    assert "For the GM (Quirk 6): A bell tolls 6 times." in table.type("look")


def test_completion_lists_only_what_is_legal(table):
    assert table.completions("cle") == ["cleave"]
    assert table.completions("cleave ") == ["goblin 1"]
    assert table.completions("drink a potion t") == ["tonic"]
    assert table.completions("shift c") == ["c1", "c3"]
    table.type("cleave")
    assert table.completions("cle") == []


def test_completion_changes_nothing(table):
    before = state_of(table.game.fight), len(table.game.referee.events)
    assert "a1" in table.completions("walk ")
    assert (state_of(table.game.fight), len(table.game.referee.events)) == before


def test_the_map_tells_sides_apart_without_colour(table):
    assert "2 . >AD 1g .  . " in table.opening


def test_a_wide_map_is_shown_in_part(sit):
    table = sit(map="\n".join(["." * 60] * 5))
    assert "part of a1 to bh5" in table.opening
    assert max(map(len, table.opening.splitlines())) <= 80


WORDS = """attack move walk shift run charge cleave clout cinders omen brace end undo yes no mute gm
allow damage hp apply lift place roll restore ready when delay resume sustain did standard vs ac
drop drink tonic spend dice look card map why powers help gob 1 2 ada bram: a1 c3 z99 -4 ! : dazed
push provokes cover grab escape aid ٣ ²"""


@pytest.mark.slow
@pytest.mark.parametrize("keys", [{}, {"map": None}, {"rules": "edge", "bots": ["goblins"]}])
def test_no_typed_line_breaks_the_game(sit, keys):
    @settings(max_examples=25)
    @given(
        st.lists(
            st.lists(st.sampled_from(WORDS.split()), max_size=4).map(" ".join),
            min_size=20,
            max_size=30,
        )
    )
    def play(lines):
        table = sit(**keys)
        for line in lines:
            table.completions(line)
            assert table.type(line)

    play()


def test_hint_suggests_an_order_that_can_be_typed(table):
    best = next(line for line in table.type("hint").splitlines() if line.startswith("1. "))
    told = len(table.game.referee.events)
    table.type(*best.removeprefix("1. ").split(", then "))
    assert len(table.game.referee.events) > told
