import pytest


@pytest.mark.parametrize(
    "line",
    [
        "Cleave Goblin 1",
        "CLE gob1",
        "cleave 1g",
        "cleave c2",
        "cleave gob",
        "cleave",
        "use cle on g 1",
    ],
)
def test_a_power_and_its_target_can_be_cut_short(table, line):
    table.type(line)
    assert table["Goblin 1"].hp == 21


def test_an_ambiguous_word_names_what_it_could_be(table):
    assert "could be Cleave or Clout" in table.type("cl gob")
    assert table["Goblin 1"].hp == 30


def test_an_unknown_word_gets_the_nearest(table):
    assert "Did you mean Cleave?" in table.type("claeve gob")


def test_a_move_that_provokes_waits_for_a_yes(table):
    assert "provokes an opportunity attack from Goblin 1" in table.type("walk a1")
    assert "Ada is about to leave b2. Goblin 1 can use Opportunity Attack" in table.type("yes")
    table.type("no")
    assert table.square("Ada") == "a1"


def test_a_move_that_is_thought_better_of_costs_nothing(table):
    table.type("walk a1", "no")
    assert (table.square("Ada"), table["Ada"].slots["move"]) == ("b2", 1)


def test_a_shift_brings_no_warning(table):
    table.type("shift a1")
    assert table.square("Ada") == "a1"


def test_a_move_to_a_square_out_of_reach_costs_nothing(table):
    assert "no way to h1" in table.type("shift h1")
    assert table["Ada"].slots["move"] == 1


def test_a_move_with_no_square_shows_where_it_can_go(table):
    shown = table.type("end", "walk")
    assert "•" in shown
    assert "Where does Bram move (up to 6 squares)?" in shown
    table.type("c4")
    assert table.square("Bram") == "c4"


def test_a_move_can_go_up_to_a_creature(table):
    table.type("end", "move gob 2")
    assert table.square("Bram") == "g4"


def test_an_area_with_no_square_asks_for_one(table):
    assert "at which square?" in table.type("shift a1", "cinders")
    table.type("h3")
    assert (table["Goblin 1"].hp, table["Goblin 2"].hp) == (30, 27)


def test_an_area_aimed_at_an_enemy_spares_allies_if_it_can(sit):
    gust = "Gust\nAction: Standard\nRange: Close blast 3\nTarget: Each creature in the blast\n"
    table = sit(
        ada={"powers": [gust + "Attack: +7 vs. Reflex\nHit: 3 damage."]}, map="........\n" * 6
    )
    table.type("gm place ada b3", "gm place bram d1", "gm place gob 1 c3", "gust gob 1")
    assert (table["Bram"].hp, table["Goblin 1"].hp) == (30, 27)


def test_an_area_that_cannot_catch_all_who_are_named_is_not_used(table):
    assert "cannot catch Goblin 1 and Goblin 2" in table.type("cinders gob 1, gob 2")
    assert table["Ada"].slots["standard"] == 1


@pytest.mark.parametrize("lines", [["clout gob push d1"], ["clout gob", "d1"]])
def test_a_push_ends_where_it_is_told(table, lines):
    table.type(*lines)
    assert table.square("Goblin 1") == "d1"


def test_an_attack_can_knock_out(table):
    table.type("gm hp gob1 3", "cleave gob1 knockout")
    assert table["Goblin 1"].out == "knocked out"


def test_another_creature_can_take_a_free_action(table):
    table.type("bram: drop tonic")
    assert table["Bram"].holding == []
    assert table.game.fight.active.name == "Ada"


def test_an_effect_is_sustained_on_a_later_turn(table):
    assert "Ada sustains Brace" in table.type("brace", *["end"] * 4, "sustain")


def test_a_readied_action_is_offered_at_its_trigger(table):
    table.type("ready cleave when an enemy moves adjacent to you", "end", "end", "end")
    assert "Ada can use Cleave (readied" in table.type("walk b3!")


def test_a_readied_trigger_that_does_not_compile_is_called_by_the_gm(table):
    assert "type `Ada: Cleave`" in table.type("ready cleave when the bell tolls")
    table.type("end", "ada: cleave gob 1")
    assert table["Goblin 1"].hp == 21


def test_a_creature_can_surrender_or_flee(table):
    table.type("surrender", "flee")
    assert (table["Ada"].out, table["Bram"].out) == ("surrendered", "fled")


def test_with_no_map_the_player_says_what_applies(sit):
    table = sit(map=None)
    assert "What applies" in table.type("cleave gob 2")
    assert "+ 2 combat advantage (flanking) - 2 cover" in table.type("flank, cover")


def test_with_no_map_one_line_can_say_who_is_provoked(sit):
    assert "Goblin 2 can use Opportunity Attack" in sit(map=None).type("walk provokes gob 2")


def test_a_hero_on_paper_says_what_was_spent_and_what_happened(sit):
    table = sit(ada={"kind": "hero", "paper": True})
    table.type("did standard gob 1: 9 damage, and the target is slowed (save ends)", "did minor")
    assert (table["Goblin 1"].hp, table["Goblin 1"].conditions) == (21, {"slowed"})
    assert table["Ada"].slots == {"standard": 0, "move": 1, "minor": 0}


def test_a_hero_on_paper_gives_the_totals_of_an_attack(sit):
    table = sit(ada={"kind": "hero", "paper": True, "level": 8})
    assert "14 vs. Goblin 1's AC 14: a hit" in table.type("did standard gob 1 vs ac", "14", "11")
    assert table["Goblin 1"].hp == 19


def test_the_referee_does_not_make_up_a_total_that_is_on_paper(sit):
    table = sit(ada={"kind": "hero", "paper": True})
    assert "Type the total" in table.type("did standard gob 1 vs ac", "")
