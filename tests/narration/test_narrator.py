import json
from typing import get_args

import pytest

from bloodied import starter
from bloodied.formats.encounter import load_encounter, read_encounter
from bloodied.model import moments
from bloodied.model.states import Condition
from bloodied.narration.narrator import FACTS, Narrator, log_line
from bloodied.narration.prompts import question
from bloodied.referee import Referee
from bloodied.referee import events as ev
from bloodied.tactics import BOTS

DEFENSES = {"ac": 15, "fortitude": 14, "reflex": 13, "will": 12}
DAZED = (Condition("dazed"),)


def narrator(rules="4e"):
    ada = {"name": "Ada", "side": "a", "at": "a1", "hp": 40, "defenses": DEFENSES}
    return Narrator(read_encounter({"rules": rules, "map": "....", "combatants": [ada]}))


SAMPLES = [
    (ev.RoundBegan(1, True), "Round 1 (surprise)"),
    (ev.TurnBegan("Ada"), "Ada's turn."),
    (
        ev.Used("Ada", "Walk", None, "move", "standard", []),
        "Ada uses Walk (move action, paid with a standard action).",
    ),
    (
        ev.Used("Ada", "Riposte", None, "immediate reaction", "immediate", ["Gob"]),
        "Ada uses Riposte on Gob (immediate reaction).",
    ),
    (
        ev.D20Rolled("Ada", "attack", [15], 15, [("", 7), ("flanking", 2), ("cover", -2)], ""),
        "Ada rolls to attack: d20 [15] + 7 base + 2 flanking - 2 cover = 22.",
    ),
    (
        ev.D20Rolled("Ada", "save", [4, 11], 4, [], "disadvantage"),
        "Ada rolls a saving throw: 2d20 [4, 11], disadvantage keeps 4.",
    ),
    (
        ev.Attacked("Gob", "Ada", 18, "ac", [("", 15), ("Ward", 4)], "miss"),
        "18 vs. Ada's AC 19 (15 base + 4 Ward): a miss.",
    ),
    (
        ev.Attacked("Gob", "Ada", 21, "will", [("", 25)], "hit"),
        "21 vs. Ada's Will 25: a hit on a natural 20.",
    ),
    (
        ev.Checked("Ada", "save", "dazed", 9, 10, False),
        "Ada fails to save against dazed (9 vs. 10).",
    ),
    (
        ev.AmountRolled("Ada", "damage", [(6, 3), (6, 5), (8, 1)], [("", 4)], False),
        "Ada rolls damage: 2d6 [3, 5] + d8 [1] + 4 base = 13.",
    ),
    (
        ev.Damaged("Ada", 7, ("fire",), "Flare", [("resistance", -5)], 33),
        "Ada takes 7 fire damage from Flare (12 - 5 resistance), and is at 33/40.",
    ),
    (
        ev.Healed("Ada", 10, "surge", 30),
        "Ada regains 10 hit points with a healing surge, and is at 30/40.",
    ),
    (ev.Moved("Ada", "push", [1, 2], 0), "Ada is pushed 2 squares to c1, by b1."),
    (
        ev.EffectBegan("Ada", "Muddle", DAZED, "end of next turn", "Gob"),
        "Ada is dazed (Muddle, until the end of Gob's next turn).",
    ),
    (ev.EffectEnded("Ada", "Muddle", DAZED), "Ada is no longer dazed."),
    (ev.RechargeRolled("Ada", "Trip", 5, True), "Ada rolls to recharge Trip: d6 [5], it is back."),
    (ev.LeftToGM("Ada", "Omen", "a {bell} tolls"), "FOR THE GM (Ada, Omen): a {bell} tolls"),
    (ev.Noted("Ada", "opened", "c1"), "Ada opens the door at c1."),
]


@pytest.mark.parametrize(("event", "text"), SAMPLES)
def test_an_event_is_told_with_its_arithmetic(event, text):
    assert narrator().tell(event).text == text
    assert json.loads(json.dumps(narrator().as_json(event)))["text"] == text


def test_every_event_fact_and_moment_has_words():
    events = {kind.__name__ for kind in ev.Event.__subclasses__()}
    assert events == {type(event).__name__ for event, _ in SAMPLES}
    assert set(get_args(ev.Fact)) == set(FACTS)
    assert all(all(kind.told) for kind in moments.AWAITED.values())


def test_distance_is_told_in_the_rulesets_unit():
    assert (
        narrator("edge").tell(ev.Moved("Ada", "shift", [1], 0)).text == "Ada shifts 5 feet to b1."
    )


def test_json_names_the_type_and_the_squares():
    moved = narrator().as_json(ev.Moved("Ada", "walk", [1, 2], 0))
    assert (moved["type"], moved["path"]) == ("moved", ["b1", "c1"])
    left = narrator().as_json(ev.LeftToGM("Ada", "Omen", "A bell tolls."))
    assert (left["type"], left["passage"]) == ("left_to_gm", "A bell tolls.")


def test_the_gms_text_stands_out_in_a_log():
    assert log_line(narrator().tell(ev.LeftToGM("Ada", "Omen", "It rains."))).startswith(">>> ")


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_in_a_fight_can_be_told_and_asked(seed):
    encounter = load_encounter(starter.DEMONSTRATION)
    referee, bot = Referee(encounter, seed), BOTS["random"](seed)
    for _ in range(120):
        assert question(referee.fight, referee.decision)[-1] in ".?"
        referee.answer(bot.answer(referee))
    teller = Narrator(encounter)
    assert all(json.dumps(teller.as_json(event)) for event in referee.events)
