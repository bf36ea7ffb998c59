"""Fights know their campaign and its heroes by id, whatever becomes of the names."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bloodied.campaign.database import Database, location
from bloodied.campaign.fights.shelf import Shelf
from bloodied.campaign.party.store import Campaigns
from bloodied.model.errors import BadInput
from tests.campaign.party.adventuring import Played, sheet
from tests.staging import attack, creature

FIRST_RELEASE = Path(__file__).parents[2] / "released" / "1"


def standing(campaigns, name="Weir"):
    return [(x.name, x.xp, x.reserves.spent) for x in campaigns.open(name).heroes]


def test_heroes_who_swap_names_in_mid_fight_each_get_their_own_result(campaigns, next_fight):
    fight = next_fight()
    with campaigns.change("Weir") as campaign:
        for old, new in ("A", "C"), ("B", "A"), ("C", "B"):
            campaign.edit_hero(old, {"name": new})
    fight.use("A", "Smite", "x")
    fight.record()
    assert standing(campaigns) == [("B", 50, {"Smite": 1}), ("A", 50, {})]


def test_a_newcomer_with_the_name_of_one_who_left_gets_nothing_of_theirs(campaigns, next_fight):
    fight = next_fight()
    with campaigns.change("Weir") as campaign:
        campaign.dismiss("A")
        campaign.enlist(sheet("A"))
    fight.use("A", "Smite", "x")
    fight.record()
    assert standing(campaigns) == [("B", 50, {}), ("A", 0, {})]


def test_a_campaign_with_a_deleted_one_s_name_has_none_of_its_fights(
    campaigns, database, next_fight
):
    fight = next_fight()
    campaigns.delete("Weir")
    with campaigns.create("Weir") as new:
        new.enlist(sheet("A"))
    fight.use("A", "Smite", "x")
    with pytest.raises(BadInput, match="Weir has been deleted"):
        fight.record()
    assert (standing(campaigns), Shelf(database).listed(new.number)) == ([("A", 0, {})], [])
    campaigns.restore("Weir")
    assert len(Shelf(database).listed(campaigns.open("Weir").number)) == 1


@pytest.mark.slow
def test_a_disease_outlasts_fights_and_rests_until_the_gm_ends_it(campaigns, database, left):
    bite = attack("The target contracts marsh ague.", name="Bite")
    fight = Played(campaigns, database, foe=creature(bite))
    fight.end_turn(2)
    fight.use("x", "Bite", "A")
    fight.end_turn()
    fight.use("A", "Fell", "x")
    assert "A carries marsh ague out of the fight." in fight.record()
    with campaigns.change("Weir") as campaign:
        campaign.short_rest()
        campaign.long_rest()
    assert "A has marsh ague" in campaign.news[-1]
    fight = Played(campaigns, database)
    assert fight.referee.fight["A"].creature.remarks == ("Disease: marsh ague",)
    fight.use("A", "Fell", "x")
    fight.record()
    assert (left("A").diseases, left("B").diseases) == (("marsh ague",), ())
    with campaigns.change("Weir") as campaign:
        campaign.edit_hero("A", {"diseases": []})
    assert (left("A").diseases, campaign.news) == ((), ["The GM edits A: is rid of marsh ague."])


def test_the_first_release_s_fights_find_a_renamed_hero_and_a_deleted_campaign(home):
    home.mkdir()
    with closing(sqlite3.connect(shutil.copy(FIRST_RELEASE / "bloodied.db", home))) as old, old:
        query = "SELECT state, fight FROM changes WHERE fight IS NOT NULL"
        text, fight = old.execute(query).fetchone()
        state = json.loads(text)
        was, state["heroes"][0]["name"] = state["heroes"][0]["name"], "Renamed"
        old.execute("UPDATE changes SET fight = NULL")
        old.execute("UPDATE campaigns SET discarded = 1, touched = 1e12")
        old.execute("INSERT INTO campaigns VALUES (9, 'Weir', 0, 2e12)")
        for number in 1, 9:
            row = number, json.dumps(state)
            old.execute("INSERT INTO changes VALUES (NULL, ?, 1e12, '[]', ?, NULL)", row)
    with closing(Database(location())) as database:
        campaigns, shelf = Campaigns(database), Shelf(database)
        assert shelf.listed(campaigns.open("Weir").number) == []
        campaigns.restore("Weir")
        campaign = campaigns.open("Weir")
        assert fight in [x.id for x in shelf.listed(campaign.number)]
        assert shelf.open(fight).settings["party"][was] == campaign.hero("Renamed").id
