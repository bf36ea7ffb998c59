"""A message with slips in it gets a reply, from any seat and at any point of a fight."""

import json
from functools import cache
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bloodied.campaign.library.lending import LIBRARY
from bloodied.formats.encounter import read_encounter
from bloodied.table.messages import Play, Said
from tests.fuzz.mutating import changed_data, changed_text, examples
from tests.fuzz.test_documents import ENCOUNTER
from tests.table.seats import Rejected

BLOCK = "Imp Level 1 Lurker\nHP 20\nAC 15, Fortitude 12, Reflex 14, Will 13\nSpeed 6\n"
USES = [
    {"who": "Wren", "power": "Sweep", "targets": ["Rat"], "attack": 2, "damage": 1, "words": "Ha"},
    {"who": "Wren", "power": "Walk", "to": "a3", "ticks": ["charging"]},
    {"who": "Wren", "power": "Shift", "option": None, "knock_out": True},
    {"who": "Wren", "power": "Drink", "item": "elixir", "at": "b2", "overruled": True},
    {"who": "Wren", "power": "Ready", "subject": "Sweep", "trigger": "An enemy moves"},
]
MESSAGES = [
    *({"do": do, "use": use} for do in ("use", "aim") for use in USES),
    {"do": "improvise", "who": "Wren", "action": "minor", "targets": ["Rat"], "reach": "close"}
    | {"defense": "ac", "bonus": 5, "happened": "1d6 damage, and you slide the target 1 square."},
    *({"do": do, "who": "Wren"} for do in ("end turn", "resume", "claim", "release", "watch")),
    {"do": "sustain", "who": "Wren", "power": "Sweep"},
    *({"do": do} for do in ("pass", "undo", "redo", "bot", "end fight", "hint", "log")),
    {"do": "invitation", "id": 3},
    {"do": "go", "to": "c1"},
    {"do": "ping", "at": "c1"},
    {"do": "measure", "start": "a1", "end": "c3"},
    {"do": "gaze", "box": None},
    {"do": "choose", "choices": ["Rat"]},
    {"do": "roll", "faces": [12]},
    {"do": "roll", "total": 9},
    {"do": "amend", "move": 1, "label": "Opportunity Attack"},
    {"do": "add bonus", "attack": 2, "damage": 2},
    *({"do": do, "who": ["Rat"], "amount": "2d6+3", "type": "fire"} for do in ("damage", "heal")),
    {"do": "affect", "who": ["Rat", "Wren"], "words": "dazed (save ends)", "source": "Pup"},
    *({"do": do, "who": "Wren", "number": 5} for do in ("hit points", "initiative")),
    {"do": "place", "who": "Rat", "what": "g1"},
    {"do": "lift", "who": "Lurker", "what": "slowed"},
    {"do": "restore", "who": "Wren", "what": "Second Wind"},
    {"do": "remove", "who": "Rat"},
    {"do": "check", "who": "Wren", "skill": "Athletics", "dc": 15},
    {"do": "join", "name": "Reedling Piper", "side": "vermin", "at": "c2", "hidden": 12},
    {"do": "inspect", "text": BLOCK},
    {"do": "join", "text": BLOCK, "side": "heroes", "at": "a1"},
    {"do": "policy", "who": "Wren", "power": "Opportunity Attack", "policy": "never"},
    *({"do": do, "passage": "Hungry"} for do in ("mute", "unmute")),
    {"do": "bots", "who": ["Rat"], "on": True},
    *({"do": do, "on": False} for do in ("fog", "peek")),
    *({"do": do, "squares": ["a1", "b1:c2"]} for do in ("reveal", "hide", "forget")),
    {"do": "dice", "own": True},
    *({"do": "track", "who": ["Rat"], "text": text} for text in ("2d6-1 fire, dazed", "+5 temp")),
    *({"do": "chat", "text": text, "once": text} for text in ("Well met", "/roll 2d6+1")),
    {"do": "free roll", "dice": "d20 - 2", "secret": True},
    {"do": "group", "target": "Wren"},
    {"do": "ruled", "number": 1},
    {"do": "alone", "on": False},
    {"do": "look", "who": "Wren", "at": "c2", "ticks": []},
    {"do": "look", "who": "Wren", "target": "Rat"},
]
KINDS = {
    do: kind
    for kind in get_args(get_args(Said)[0])
    for do in get_args(kind.model_fields["do"].annotation)
}


@cache
def encounter():
    return read_encounter(ENCOUNTER, library=LIBRARY)


def spoken(room, random):
    """Half are left valid, so that the others meet the fight in many states."""
    message = random.choice(MESSAGES)
    wrong = random.randrange(10)
    said = changed_data(message, random) if wrong < 4 else message
    if issubclass(KINDS[message["do"]], Play) and isinstance(said, dict):
        said = said | {"fight": room.game.saved.id, "revision": room.game.saved.revision}
    return changed_text(json.dumps(said), random) if wrong == 4 else json.dumps(said)


def test_each_kind_of_message_has_a_sample():
    assert {KINDS[message["do"]] for message in MESSAGES} == set(KINDS.values())


@pytest.mark.slow
def test_messages(table):
    gm, player = table.put(encounter()), table.player("Wren")

    @examples(10)
    @given(st.randoms(use_true_random=True))
    def check(random):
        table.client.portal.call(table.room.begin, encounter(), 1)
        for _ in range(15):
            text, seat = spoken(table.room, random), random.choice((gm, gm, player))
            try:
                seat.send(text)
            except Rejected as refusal:
                reason = str(refusal)
                assert reason, text
                assert "fault in bloodied" not in reason, text
            seat.heard.clear()

    check()
