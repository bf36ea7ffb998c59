"""Saying something at the table, and rolling dice that no rule has asked for."""

import re
import secrets
from hashlib import sha256
from typing import Literal

from bloodied.campaign.fights.talk import MOST_KEPT, Remark
from bloodied.campaign.seats import Seat
from bloodied.model.english import listed
from bloodied.model.errors import BadInput
from bloodied.narration.phrases import added, thrown
from bloodied.play.seated import SeatedGame
from bloodied.rulesets.equipment import read_dice

_A_ROLL = re.compile(r"/r(?:oll)?(?: |$)", re.I)
# Control characters, and those that turn the rest of a line round.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def chat(game: SeatedGame, seat: Seat, key: str, text: str) -> None:
    text = " ".join(_UNPRINTABLE.sub(" ", text).split())
    if not text:
        raise BadInput("Type something to say.")
    if command := _A_ROLL.match(text):
        roll(game, seat, key, text[command.end() :] or "d20")
    else:
        _remark(game, seat, key, "chat", text)


def roll(game: SeatedGame, seat: Seat, key: str, dice: str, secret: bool = False) -> None:
    """The fight's own dice are left alone, so that it replays the same."""
    amount = read_dice(dice.strip())
    if not amount.dice:
        raise BadInput(f'"{dice}" has no die in it. Write it as in d20 or 2d6 + 3.')
    faces = [(x, 1 + secrets.randbelow(x)) for count, x in amount.dice for _ in range(count)]
    total = amount.flat + sum(face for _, face in faces)
    bonus = added([("", amount.flat)] if amount.flat else [])
    text = f"{thrown(faces)}{bonus} = {total}" + " (secret)" * secret
    _remark(game, seat, key, "dice", text, secret)


def _remark(
    game: SeatedGame,
    seat: Seat,
    key: str,
    kind: Literal["chat", "dice"],
    text: str,
    secret: bool = False,
) -> None:
    """One that is sent again under its `key` is there already, even after a restart."""
    chronicle = game.chronicle
    # Everyone is sent the key, and a page's own would let another guess that of its claim.
    key = sha256((seat.token + key).encode()).hexdigest()[:16] if key else secrets.token_hex(8)
    if any(remark.key == key for remark in chronicle.talk):
        return
    who = "GM" if game.is_host(seat) else listed(seat.creatures) or "A guest"
    heard = None if secret else game.heard.last_card
    remark = Remark(key, kind, who, text, game.told.last_card, heard)
    chronicle.talk = (*chronicle.talk, remark)[-MOST_KEPT:]
