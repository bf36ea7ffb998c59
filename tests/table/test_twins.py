"""Secrecy by comparison: two fights that differ only by a secret send the players the same.

Both are played with the same random steps. Where the secret is, the GM also plays what is unseen.
"""

import asyncio
import json
import random
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from io import BytesIO

import pytest
from fastapi import HTTPException
from PIL import Image

from bloodied.campaign.database import Database
from bloodied.model.errors import BadInput, Refused
from bloodied.table import messages as m
from bloodied.table.page import Page
from bloodied.table.requests import respond
from bloodied.table.room import Room
from bloodied.table.routes.fights import picture
from bloodied.table.routes.pictures import tile
from tests.referee.test_composed_entities import CALL, ICE, WISP
from tests.staging import MELEE, RANGED, archer, attack, card, creature, encounter_of, thing

HALL = ["A....#{}", "B.#..#{}", "..~..+{}", ".x...#{}", "...%.#{}"]
EMPTY = ["...."] * 5
CRYPT = ["~o#...=", "..+.2..", "^*#..%.", "..#....", ":.#...."]
SQUARES = [f"{column}{row}" for column in "abcdefghijkm" for row in range(1, 7)]
BURST = attack(
    "3 fire damage.", name="Burst", reach="Area burst 1 within 10", target="Each creature"
)
BLINK = card("Blink", "Move", "Effect: You teleport 8 squares.")
SHOVE = attack("You push the target 3 squares.", name="Shove")
AURA = card("Reek", None, "Aura: 1", "Effect: Allies in the aura gain a +1 bonus to Will.")
MIRE = card(
    "Mire",
    "Minor",
    "Range: Close burst 1",
    "Effect: The burst creates a zone of difficult terrain until the end of the encounter.",
)
SPIKES = card("Spikes", "Free", "Trigger: A creature enters the trap", "Effect: It takes 1 damage.")
POWERS = ["Walk", "Run", "Shift", "Blink", "Burst", "Shove", "Charge", MELEE, RANGED]
POWERS += ["Detect a Hidden Enemy", "Total Defense", "Ghoul"]


def painting(colour):
    """Grey as far as the door, and that colour beyond."""
    image, saved = Image.new("RGB", (100, 50), colour), BytesIO()
    image.paste("grey", (0, 0, 60, 50))
    image.save(saved, "PNG")
    return saved.getvalue()


def fight_of(room=EMPTY, colour=None, **more):
    drawing = " ".join(row.format(rest) for row, rest in zip(HALL, room, strict=True))
    cast = {
        "A": creature(BLINK, SHOVE, hp=400, initiative=30),
        "B": archer(BURST, hp=400, initiative=20),
        "x": creature(hp=400, initiative=10),
    }
    encounter = encounter_of(drawing, **cast, **more)
    return replace(encounter, picture=painting(colour) if colour else b"")


def ghoul(**more):
    return creature(AURA, MIRE, name="Ghoul", hp=400, **more)


TWINS = {
    "an enemy hidden in the room": lambda: (
        fight_of(),
        fight_of(g=ghoul(at="d5", hidden=99, initiative=25)),
    ),
    "a monster behind the door, before a hero": lambda: (
        fight_of(),
        fight_of(g=ghoul(at="h3", initiative=25)),
    ),
    "one before a monster, and one last in the round": lambda: (
        fight_of(),
        fight_of(g=ghoul(at="h3", initiative=15), h=creature(at="j5", initiative=1)),
    ),
    "the ground behind the door, and the map's size": lambda: (
        fight_of(),
        fight_of(CRYPT, keys={"floor": {"g4": ["potion"]}}, things=[thing("object", "g5")]),
    ),
    "a trap": lambda: (fight_of(), fight_of(things=[thing("trap", "e1", SPIKES, hidden=True)])),
    "the picture": lambda: (fight_of(colour="red"), fight_of(colour="blue")),
}


class Sitting:
    """A table with a GM, one player of both heroes and a television, and all that those two get."""

    def __init__(self, database, encounter):
        self.room, self.sent = Room(database), []
        self.room.begin(encounter, 1)
        seats = self.room.seats
        self.gm = Page(seats.gm, None)
        self.player, self.screen = (
            Page(seats.invitation, self._send),
            Page(seats.screen, self._send),
        )
        for hero in "AB":
            respond(self.room, self.player, m.Claim(do="claim", who=hero))

    async def _send(self, message):
        self.sent.append(json.loads(message))

    @property
    def game(self):
        return self.room.game

    def say(self, page, do, **details):
        revision = self.game.saved.revision if page is self.gm else self.game.front.revision
        if do not in ("look", "aim", "log", "watch"):
            details |= {"fight": self.game.saved.id, "revision": revision}
        try:
            reply = respond(self.room, page, m.SAID.validate_python({"do": do, **details}))
        except (Refused, BadInput) as refusal:
            reply = str(refusal)
        if page is not self.gm:
            self.sent.append(reply)
        asyncio.run(self._update())

    async def _update(self):
        for page in (self.player, self.screen):
            await self.room.update(page)

    def look_at_the_picture(self):
        self.sent.append(asyncio.run(picture(self.room, self.screen.seat)).body)
        with suppress(HTTPException):  # it has no picture
            self.sent.append(asyncio.run(tile(self.room, self.screen.seat, 0, 0)).body)

    @property
    def is_found_out(self):
        """By running into it, passing it or catching it in a burst, all of which cost an action."""
        decision, log = self.game.decision, self.game.chronicle.log()
        signs = ("unseen is in the way", "comes to light", "vs. Ghoul")
        is_offered = decision.who.name == "Ghoul" and decision.who is not self.game.fight.active
        return is_offered or any(sign in log for sign in signs)

    def play_the_unseen(self, dice):
        """Some rulings on them, and the whole of their turns."""
        unseen = [x for x in self.game.fight.order if x.name in ("Ghoul", "h")]
        if unseen and self.game.referee.between_actions and dice.random() < 0.3:
            self.say(self.gm, "damage", who=[dice.choice(unseen).name], amount="2")
            self.say(self.gm, "affect", who=[dice.choice(unseen).name], words="weakened")
        while (who := self.game.decision.who).name in {x.name for x in unseen}:
            if "hidden" not in who.conditions:
                self.say(self.gm, "use", use={"who": who.name, "power": "Walk"})
                self.say(self.gm, "go", to=dice.choice(["i2", "i4", "j3"]))
                self.say(self.gm, "go")
                self.say(self.gm, "use", use={"who": who.name, "power": "Mire"})
            self.say(self.gm, "use", use={"who": who.name, "power": "Total Defense"})
            self.say(self.gm, "end turn", who=who.name)
            if dice.random() < 0.3:
                self.say(self.gm, "undo")
                self.say(self.gm, "redo")


def random_step(dice, plain):
    """Who says it, and what."""
    who, kind = plain.game.decision.who.name, type(plain.game.decision).__name__
    square = dice.choice(SQUARES if dice.random() < 0.4 else SQUARES[:30])
    power = dice.choice(POWERS if who != "x" else ["Walk", "Shift", MELEE])
    target = dice.choice(["A", "B"] if who == "x" else ["x", "A", "Ghoul"])
    aimed = [{}, {"to": square}, {"at": square}, {"targets": [target]}]
    use = {"who": who, "power": power, **dice.choice(aimed)}
    questions = [
        ("look", {"who": who, "at": square}),
        ("look", {"who": who, "target": dice.choice(["x", "Ghoul", "Trap"])}),
        ("aim", {"use": use}),
        ("watch", {"who": dice.choice(["A", "Ghoul", None])}),
        ("log", {}),
        ("undo", {}),
    ]
    if dice.random() < 0.4:
        return "player", *dice.choice(questions)
    steps = {
        "Turn": [("use", {"use": use})] * 4
        + [("use", {"use": {"who": who, "power": "Walk", "to": square}})] * 2
        + [("end turn", {"who": who})] * 2,
        "Route": [("go", {"to": square}), ("go", {"to": square}), ("go", {})],
    }.get(kind, [("pass", {})])
    rulings = [
        ("affect", {"who": ["A"], "words": "slowed"}),
        ("damage", {"who": ["x"], "amount": "1"}),
    ]
    if dice.random() < 0.05:
        return "gm", *dice.choice(rulings)
    return "gm" if who == "x" else "player", *dice.choice(steps)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
@pytest.mark.parametrize("secret", TWINS)
def test_the_players_are_sent_the_same_with_and_without(secret, seed, tmp_path):
    dice, unseen_dice = random.Random(f"{secret} {seed}"), random.Random(seed)
    with ExitStack() as stack:
        plain, other = (
            Sitting(stack.enter_context(closing(Database(tmp_path / f"{n}.db"))), encounter)
            for n, encounter in enumerate(TWINS[secret]())
        )
        compared = 0
        for _ in range(120 if seed else 30):
            seat, do, details = random_step(dice, plain)
            for sitting in (plain, other):
                sitting.say(getattr(sitting, seat), do, **details)
                sitting.look_at_the_picture()
            if other.is_found_out:
                break
            assert other.sent[compared:] == plain.sent[compared:], (do, details)
            other.play_the_unseen(unseen_dice)
            assert other.sent[compared:] == plain.sent[compared:], "the unseen were played"
            compared = len(plain.sent)
        assert compared > 5


@pytest.mark.parametrize(
    "use",
    [
        {"power": "Charge", "targets": ["x"]},
        {"power": "Wisp", "at": "c1"},
        {"power": "Call", "at": "c1"},
        {"power": "Call"},
    ],
    ids=str,
)
def test_an_enemy_in_the_fog_is_found_only_by_spending_an_action(use, tmp_path):
    cast = {"A": creature(WISP, CALL), "H": creature(name="Hound", owner="A", at="a2")}
    asked = []
    for number, more in enumerate([{}, {"g": ghoul(at="c1")}]):
        with closing(Database(tmp_path / f"{number}.db")) as database:
            sitting = Sitting(
                database, encounter_of("A.%..x .##### B#####", first="ABHx", **cast, **more)
            )
            board = sitting.game.fight.map.board
            fog = replace(sitting.game.chronicle.fog, revealed=1 << board.named("f1"))
            sitting.game.chronicle.set_fog(fog)
            sitting.say(sitting.player, "use", use={"who": "A", **use})
            assert sum(sitting.game.fight["A"].slots.values()) == 2
            if "at" in use:
                assert ("unseen is in the way" in sitting.game.chronicle.log()) == bool(more)
            else:
                asked.append(sitting.sent)
    assert asked[:1] == asked[1:]


def test_a_conjured_wall_is_drawn_and_keeps_the_players_from_what_is_behind_it(tmp_path):
    with closing(Database(tmp_path / "table.db")) as database:
        sitting = Sitting(database, encounter_of("A.#.. B...x ..#..", A=creature(ICE)))
        sitting.say(sitting.player, "use", use={"who": "A", "power": "Wall", "at": "c2"})
        while not sitting.game.referee.between_actions:
            sitting.say(sitting.player, "choose", choices=["stop"])
        sent = [x["changes"] for x in sitting.sent if "changes" in x]
        last = {key: part for changes in sent for key, part in changes.items()}
        assert "x" not in [who["name"] for who in last["creatures"]]
        assert [area["squares"] for area in last["scenery"]["areas"]] == [["c2"]]
        assert "d2" not in last["ask"]["reach"]
