"""The waiting decision: whom it waits for, what it asks them, and what they might yet do."""

from itertools import takewhile
from typing import Any

from bloodied.narration.prompts import cost, interrupted, occasion, question
from bloodied.play import amending
from bloodied.referee.answers import Use
from bloodied.referee.decisions import Passage, Pick, Roll
from bloodied.referee.events import Attacked, TurnBegan
from bloodied.referee.preview import prospects
from bloodied.referee.queries import budget
from bloodied.referee.queries.legality import Offer
from bloodied.referee.queries.routes import Route
from bloodied.referee.rules.powers import sustaining
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state.combatant import Combatant
from bloodied.table import wayfinding
from bloodied.table.sight import Sight
from bloodied.table.views.cards import printed
from bloodied.table.views.ground import squares

Json = dict[str, Any]


def waiting(sight: Sight) -> str:
    """That an enemy has been offered something is not for the players to know."""
    game, decision = sight.game, sight.game.decision
    who = decision.who
    if sight.fight.ended:
        return ""
    if sight.is_stalled:
        return "the GM"
    if game.bot_is_due:
        return "a bot"
    if sight.is_host and not sight.is_gm and not sight.plays(who):
        return "you"
    if isinstance(decision, Passage) or not sight.knows(who):
        return "the GM"
    return who.name if game.seat_of(who).role == "player" else f"the GM, as {who.name}"


def ask(sight: Sight) -> Json | None:
    fight, decision = sight.fight, sight.game.decision
    if fight.ended:
        return None
    asked: Json = {
        "kind": type(decision).__name__.lower(),
        "who": decision.who.name,
        "question": sight.words(question(fight, decision)),
        "for_the_gm": _is_for_the_gm(sight),
        "interrupted": [sight.words(text) for text in interrupted(fight)],
    }
    match decision:
        case Turn():
            return asked | _turn(sight, decision)
        case Offer():
            with sight.looking():
                return asked | _offer(sight, decision)
        case Route():
            return asked | _route(sight, decision)
        case Pick():
            asked |= {"topic": decision.topic, "words": sight.names(decision.words)}
            return asked | {"least": decision.least, "most": decision.most}
        case Roll():
            asked |= {"dice": list(decision.dice), "bonus": decision.bonus}
            return asked | {
                "purpose": sight.words(decision.purpose),
                "needs_sheet": decision.needs_the_sheet,
            }
        case Passage():
            asked |= {"power": decision.power, "text": decision.text}
            return asked | {"targets": decision.targets}
    return asked


def _is_for_the_gm(sight: Sight) -> bool:
    game, decision = sight.game, sight.game.decision
    is_unclaimed = game.seat_of(decision.who).role != "player"
    return not game.bot_is_due and (is_unclaimed or isinstance(decision, Passage))


def _turn(sight: Sight, turn: Turn) -> Json:
    fight = sight.fight
    with sight.looking():
        gaits = prospects.gaits(fight, turn.who)
        reach = gaits[0][1].ends() & sight.charted if gaits else 0
    lapsing = [x for x in sustaining.sustainable(fight, turn.who) if x.kept_turn != fight.turn]
    return {
        "reach": squares(fight.map.board, reach) if reach else [],
        "group": [who.name for who in sight.game.group] if sight.is_gm else [],
        "trades_down": not budget.slots_left(turn.who)["move"],
        "unsustained": list(dict.fromkeys(effect.name for effect in lapsing)),
    }


def _offer(sight: Sight, offer: Offer) -> Json:
    fight, options = sight.fight, {}
    for chance in offer.chances:
        power = chance.power
        use = Use(offer.who.name, power.name, option=power.option)
        options[power.name, power.option] = printed(power) | {
            "option": power.option,
            "cost": cost(fight, chance) if offer.within is None else "",
            "direct": offer.allows(use),  # there is nothing to aim
            "policy": None if offer.within else sight.game.habits.policy(offer.who, power),
        }
    occasions = dict.fromkeys(sight.words(occasion(fight, chance)) for chance in offer.chances)
    return {
        "own": offer.own,
        "occasions": [*filter(None, occasions)],
        "options": [*options.values()],
    }


def _route(sight: Sight, route: Route) -> Json:
    board = sight.fight.map.board
    with wayfinding.as_known(sight, route):
        ends = route.ends() & sight.charted
    return {
        "mover": sight.words(route.mover),
        "reach": squares(board, ends),
        "required": route.required,
        "usual": board.name(route.usual[-1]) if route.usual else None,
    }


def passages(sight: Sight) -> list[Json]:
    """Someone who plays alone has those of the creatures in sight."""
    set_aside = sight.game.habits.set_aside if sight.is_host else []
    return [
        {
            "number": x.number,
            "who": x.who,
            "power": x.power,
            "text": x.text,
            "targets": sight.names(x.targets),
        }
        for x in set_aside
        if sight.names([x.who])
    ]


def reminders(sight: Sight, own: list[Combatant]) -> list[Json]:
    """They block nothing. One with a `move` can still be taken."""
    found: list[Json] = [
        {
            "who": x.who,
            "label": sight.words(x.label),
            "text": sight.words(x.reason),
            "move": sight.number(x.move),
        }
        for x in amending.regrets_of(sight.game, sight.seat)
    ]
    on_paper = {x.name for x in own if x.creature.paper and not x.immediate_spent_on and x.fighting}
    on_paper.discard(sight.fight.active.name)
    this_turn = takewhile(lambda x: not isinstance(x, TurnBegan), reversed(sight.fight.events))
    for event in this_turn if on_paper else ():
        if isinstance(event, Attacked) and event.target in on_paper:
            on_paper.remove(event.target)
            verb = "missed" if event.outcome == "miss" else "hit"
            text = f"{event.who} {verb} {event.target}, whose immediate action is ready."
            found.append(
                {"who": event.target, "label": "", "text": sight.words(text), "move": None}
            )
    return found
