"""Seats at a table with no browser: each speaks the protocol, and keeps all that it is sent."""

import json

from jsonschema import Draft202012Validator

from bloodied.table.schemas import SCHEMAS
from tests.staging import encounter_of


def _closed(part):
    """The published schema leaves room for later keys. Today's messages have no others."""
    return (
        part | {"additionalProperties": False} if "type" in part and "properties" in part else part
    )


check_sent = Draft202012Validator(
    json.loads(json.dumps(SCHEMAS["server"]()), object_hook=_closed)
).validate


class Table:
    def __init__(self, room, client, sockets):
        self.room, self.client, self._sockets = room, client, sockets

    def begin(self, drawing, **details):
        """A fight as `tests.staging` draws it. Gives the GM's seat."""
        return self.put(encounter_of(drawing, **details))

    def put(self, encounter, seed=None):
        self.client.portal.call(self.room.begin, encounter, seed)
        return self.sit(self.room.seats.gm.token)

    def sit(self, token):
        return Seat(
            self._sockets.enter_context(self.client.websocket_connect("/api/v1/table")), token
        )

    def player(self, *heroes):
        seat = self.sit(self.room.seats.invitation.token)
        for hero in heroes:
            seat.say("claim", who=hero)
        return seat

    @property
    def fight(self):
        return self.room.game.fight


class Rejected(Exception):
    pass


class Seat:
    def __init__(self, socket, token):
        self.socket, self.heard, self._view, self._log = socket, [], {}, []
        self._details = []
        socket.send_json({"token": token})
        self.greeting = self._hear()

    def _hear(self):
        text = self.socket.receive_text()
        self.heard.append(text)
        message = json.loads(text)
        check_sent(message)
        self._view |= message.get("changes", {})
        if log := message.get("log"):
            kept = 0 if log["drop"] is None else len(self._log) - log["drop"]
            self._log[kept:] = [text for _, text in log["add"]]
            self._details[kept:] = log["details"]
        return message

    def say(self, do, **details):
        return self.send(json.dumps({"do": do, **details}))

    def send(self, text):
        self.socket.send_text(text)
        while (reply := self._hear())["type"] != "reply":
            pass
        if "error" in reply:
            raise Rejected(reply["error"])
        return reply["result"]

    @property
    def view(self):
        """Up to date, since a reply follows any news."""
        try:
            self.send("{}")
        except Rejected:
            return self._view

    @property
    def log(self):
        return self.view and self._log

    @property
    def cards(self):
        """The lines of each card of the log."""
        cards = {}
        for text, detail in zip(self.log, self._details, strict=True):
            cards.setdefault(detail["card"], []).append(text)
        return list(cards.values())

    @property
    def cues(self):
        return self.view and [detail["cue"] for detail in self._details if "cue" in detail]

    @property
    def ask(self):
        return self.view["ask"]

    def play(self, do, **details):
        view = self.view
        return self.say(
            do, **{"fight": view["fight"]["id"], "revision": view["revision"]} | details
        )

    def use(self, who, power, targets="", **more):
        return self.play("use", use={"who": who, "power": power, "targets": list(targets), **more})

    def card(self, name):
        return next(card for card in self.view["sheet"]["cards"] if card["name"] == name)

    def creature(self, name):
        return next(who for who in self.view["creatures"] if who["name"] == name)
