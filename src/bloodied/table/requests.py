"""Answering one message from a page."""

from typing import Any

import segno

from bloodied.campaign.seats import Seat
from bloodied.model.errors import Refused
from bloodied.narration.advice import advised
from bloodied.play import talking
from bloodied.play.seated import SeatedGame
from bloodied.table import messages as m
from bloodied.table.page import Page
from bloodied.table.plays import play
from bloodied.table.pointing import measured
from bloodied.table.room import Room
from bloodied.table.rulings import creature_in
from bloodied.table.sight import Sight
from bloodied.table.views import previews
from bloodied.tactics.hints import hints

Json = dict[str, Any]


def respond(room: Room, page: Page, said: m.Message) -> Json:
    """Its result. Whatever it changes is in the database by the time that this returns."""
    if page.seat not in room.seats.all:
        raise Refused("seats", "This seat has been given up.")
    if isinstance(said, m.Ask) and said.do == "alive":
        return {}
    if isinstance(said, m.Ask) and said.do.endswith("invitation"):
        return _invitation(room, page.seat, anew=said.do == "new invitation")
    if room.game is None:
        raise Refused("waiting", "No fight has begun.")
    sight = Sight(room.game, page.seat)
    try:
        if isinstance(said, m.Look | m.TakeAim | m.Ask):
            with sight.looking():
                return _query(sight, said)
        if isinstance(said, m.Inspect):
            sight.require_gm()
            return {"text": creature_in(room.game, said).name}
        if isinstance(said, m.Measure):
            return {"text": measured(sight, said)}
        if isinstance(said, m.Watch):
            page.watched = said.who
        elif isinstance(said, m.Ping | m.Gaze):
            room.pointing.hear(sight, said)
            room.tell_the_pages()
        elif isinstance(said, m.Peek):
            sight.require_gm()
            page.peeks = said.on
        else:
            _change(room, page, sight, said)
    except Refused as refusal:
        raise Refused(refusal.rule, sight.words(refusal.reason, said.model_dump_json())) from None
    return {"token": page.seat.token} if isinstance(said, m.Claim) else {}


def _query(sight: Sight, said: m.Look | m.TakeAim | m.Ask) -> Json:
    if isinstance(said, m.Look):
        return previews.look(sight, said)
    if isinstance(said, m.TakeAim):
        return previews.aim(sight, said.use)
    if said.do == "log":
        return {"text": sight.game.chronicle.log(for_players=not sight.is_gm)}
    sight.require_gm()
    found = hints(sight.game.referee)
    advice = (advised(sight.fight, x.answer, x.square, x.shifting) for x in found)
    return {"hints": [[text, hint.reasons] for text, hint in zip(advice, found, strict=True)]}


def _change(room: Room, page: Page, sight: Sight, said: m.Message) -> None:
    game = room.game
    assert game
    if isinstance(said, m.Play) and (said.fight, said.revision) != (game.saved.id, sight.revision):
        raise Refused("stale", "The fight has moved on, so that was not done.")
    is_open_to_it = isinstance(said, m.Claim) or (
        page.seat.role == "guest" and isinstance(said, m.Chat | m.FreeRoll)
    )
    if page.seat.role in ("guest", "screen") and not is_open_to_it:
        raise Refused("seats", "This page only watches.")
    if isinstance(said, m.Play) and sight.game is not game:
        game.front.stalled = game.front.stalled or sight.is_asked
        room.changed()
        raise Refused("waiting", "The GM is not ready yet, so that was not done.")
    with game.changing():
        match said:
            case m.Play():
                play(sight, said)
            case m.Claim():
                _claim(room, page, sight, said)
            case m.Chat() | m.FreeRoll():
                room.conduct[page.seat].take_the_floor()
                _talk(game, sight, said)
            case m.SetDice():
                room.seats.keep(page.seat, own_dice=said.own)
            case _:
                _change_habit(game, sight, said)
    room.changed()


def _talk(game: SeatedGame, sight: Sight, said: m.Chat | m.FreeRoll) -> None:
    if isinstance(said, m.Chat):
        talking.chat(game, sight.seat, said.once, said.text)
        return
    if said.secret:
        sight.require_gm()
    talking.roll(game, sight.seat, said.once, said.dice, said.secret)


def _change_habit(game: SeatedGame, sight: Sight, said: m.Message) -> None:
    habits = game.habits
    if isinstance(said, m.SetPolicy):
        who = sight.own(said.who)
        ways = who.repertoire.named(said.power) or [
            trait for trait in who.repertoire.traits if trait.name == said.power
        ]
        if not ways:
            raise Refused("names", f"{who.name} has no such power.")
        habits.policies.setdefault(who.name, {})[ways[0].name] = said.policy
        return
    sight.require_host()
    if isinstance(said, m.Mute):
        habits.muted = [text for text in habits.muted if text != said.passage]
        habits.muted += [said.passage] * (said.do == "mute")
        habits.set_aside = [x for x in habits.set_aside if not habits.mutes(x.parts)]
    elif isinstance(said, m.Ruled):
        habits.set_aside = [x for x in habits.set_aside if x.number != said.number]
    elif isinstance(said, m.PlayAlone):
        game.play_alone(said.on)
    elif isinstance(said, m.SetBots):
        names = [sight.named(name).name for name in said.who]
        habits.bots = [name for name in habits.bots if name not in names] + names * said.on


def _claim(room: Room, page: Page, sight: Sight, said: m.Claim) -> None:
    """A guest who claims a hero gets a seat, with a token, of its own."""
    seats, who = room.seats, sight.named(said.who)
    holder = seats.of(who.name)
    if said.do == "release":
        if holder is None or not (sight.is_host or holder is page.seat):
            raise Refused("seats", f"You do not play {who.name}.")
        others = [name for name in holder.creatures if name != who.name]
        if others or holder is page.seat:
            seats.keep(holder, others)
        else:
            seats.revoke(holder)
    elif page.seat.role not in ("guest", "player") or who.side != sight.game.chronicle.party:
        raise Refused("seats", f"{who.name} cannot be claimed from here.")
    elif holder is not None:
        raise Refused("seats", f"{who.name} is taken. The GM can free the seat.")
    else:
        seat = Seat("player") if page.seat.role == "guest" else page.seat
        page.seat = seats.keep(seat, [*seat.creatures, who.name])


def _invitation(room: Room, seat: Seat, anew: bool) -> Json:
    """A new one shuts out whoever has only the old."""
    if seat.role != "gm":
        raise Refused("seats", "Only the GM can do that.")
    if anew:
        room.seats.revoke(room.seats.invitation)
        room.changed()
    invitation = room.seats.invitation.token
    link = f"{room.address}/#{invitation}" if room.address else ""
    return {
        "guest": invitation,
        "screen": room.seats.screen.token,
        "address": room.address,
        "code": segno.make(link).svg_data_uri(border=2, light="#fff") if link else "",
    }
