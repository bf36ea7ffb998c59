"""Pings, the ruler, the GM's view on the television, and who has marked whom."""

import pytest

from tests.staging import creature
from tests.table.seats import Rejected

CELL = "AB.#.. ...#.x"


def test_a_ping_reaches_every_seat_and_leaves_the_fight_as_it_was(table):
    gm = table.begin(CELL)
    player, screen = table.player("A"), table.sit(table.room.seats.screen.token)
    before = gm.view["revision"], list(gm.log)
    player.say("ping", at="C1")
    assert gm.view["ping"] == screen.view["ping"] == {"number": 1, "at": "c1", "by": "A"}
    gm.say("ping", at="c1")
    assert player.view["ping"] == {"number": 2, "at": "c1", "by": "GM"}
    assert (gm.view["revision"], gm.log) == before
    with pytest.raises(Rejected, match="only watches"):
        screen.say("ping", at="a1")


@pytest.mark.parametrize("square", ["f2", "z9"])
def test_neither_tool_tells_a_player_whether_the_map_goes_on(table, square):
    table.begin(CELL)
    player = table.player("A")
    with pytest.raises(Rejected, match="as far as it is known"):
        player.say("ping", at=square)
    with pytest.raises(Rejected, match="as far as it is known"):
        player.say("measure", start="a1", end=square)


@pytest.mark.parametrize(("rules", "length"), [("4e", "3 squares"), ("edge", "15 feet")])
def test_the_ruler_counts_as_range_does_in_the_rulesets_unit(table, rules, length):
    gm = table.begin("A..x. .....", x=creature(size="large"), rules=rules)
    assert gm.say("measure", start="a1", end="e2") == {"text": length}


def test_with_no_map_there_is_nothing_to_point_at(table):
    gm = table.begin("Ax", mapped=False)
    with pytest.raises(Rejected, match="no map"):
        gm.say("ping", at="a1")


def test_the_gms_view_goes_to_the_television_alone_until_the_next_fight(table):
    gm, box = table.begin(CELL), {"x": 2, "y": 1, "width": 4.5, "height": 2}
    player, screen = table.player("A"), table.sit(table.room.seats.screen.token)
    gm.say("gaze", box=box)
    assert (screen.view["gaze"], player.view["gaze"]) == (box, None)
    with pytest.raises(Rejected, match="Only the GM"):
        player.say("gaze", box=box)
    table.begin(CELL)
    assert screen.view["gaze"] is None


def test_a_mark_and_a_quarry_say_whose_they_are_unless_that_one_is_unseen(table):
    gm = table.begin(CELL)
    player = table.player("A")
    gm.play("affect", who=["A"], words="marked (save ends)", source="x")
    gm.play("affect", who=["A"], words="The target becomes your quarry", source="B")
    quarry = {"name": "quarry", "by": "B"}
    assert gm.creature("A")["ties"] == [{"name": "marked", "by": "x"}, quarry]
    assert player.creature("A")["ties"] == [{"name": "marked", "by": ""}, quarry]
