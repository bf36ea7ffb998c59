"""Going back: undo, redo, and taking what was passed over or forgotten. Everyone is told."""

from contextlib import suppress

from bloodied.campaign.fights.chronicle import Move
from bloodied.campaign.seats import Seat
from bloodied.model.errors import BadInput, Refused
from bloodied.model.words import folded
from bloodied.narration.prompts import way_name
from bloodied.play.game import leaves_the_action
from bloodied.play.habits import YES, Regret
from bloodied.play.seated import SeatedGame
from bloodied.referee.answers import Boost, Go, Ruling, Use
from bloodied.referee.events import Attacked, Noted, Used
from bloodied.referee.queries.legality import Offer
from bloodied.referee.state.fight import Fight

_TELLING = ("roll", "success", "failure", "damage", "healing")


def may_undo(game: SeatedGame, seat: Seat) -> bool:
    try:
        _step_to_undo(game, seat)
    except Refused:
        return False
    return True


def _step_to_undo(game: SeatedGame, seat: Seat) -> int:
    """A player's looks past the GM's secret rulings, or the button would tell of each."""
    chronicle = game.chronicle
    if game.is_host(seat):
        return chronicle.last_choice()
    since: list[Move] = []
    for number in range(len(chronicle.moves) - 1, chronicle.floor - 1, -1):
        move = chronicle.moves[number]
        if _is_secret_ruling(move):
            continue
        since.append(move)
        if move.chosen and move.asked.who not in chronicle.outlook.unseen:
            if reason := _left_to_the_gm(game, seat, since[::-1]):
                raise Refused("undo", f"Only the GM can undo that: {reason}.")
            return number
    raise Refused("undo", "There is nothing to undo.")


def _is_secret_ruling(move: Move) -> bool:
    return leaves_the_action(move.answer) and not (move.is_heard or move.reveals)


def _left_to_the_gm(game: SeatedGame, seat: Seat, since: list[Move]) -> str:
    """A player can take back its own creature's last step, unless it has learnt anything since."""
    step, kinds = since[0].answer, {line.kind for move in since for line in move.lines}
    mover = step.who if isinstance(step, Use | Boost) else since[0].asked.who
    is_the_gms = isinstance(step, Ruling) and not isinstance(step, Boost)
    if is_the_gms or not game.plays(seat, game.fight[mover]):
        return "the last step was not yours"
    if "turn" in kinds:
        return "the turn has ended"
    if any(line.overheard and line.kind in _TELLING for move in since for line in move.lines):
        return "a roll or its result has been seen"
    if any(move.reveals for move in since) or not kinds.isdisjoint(_TELLING):
        return "it has shown the party something new"
    if any(move.chosen for move in since[1:]) or game.decision.who.side != game.chronicle.party:
        return "the GM has had a say in it"
    if not game.plays(seat, game.fight.active):
        return "it is not your turn"
    return "" if isinstance(step, Use | Go | Boost) else "it was neither a move nor a power"


def undo(game: SeatedGame, seat: Seat) -> None:
    moves = game.undo_to(_step_to_undo(game, seat))
    _tell(game, "Undone", moves)
    for move in [] if game.is_host(seat) else moves:
        if move.answer and _is_secret_ruling(move):
            with suppress(Refused):
                game.chronicle.answer(move.answer, chosen=move.chosen)


def redo(game: SeatedGame) -> None:
    _tell(game, "Redone", game.redo())


def _tell(game: SeatedGame, verb: str, moves: list[Move]) -> None:
    lines = [line for move in moves for line in move.lines if line.text and line.kind != "undo"]
    heard = [line for line in lines if line.overheard]
    texts = (lines[0].text if lines else "", heard[0].overheard if heard else "")
    if moves[0].replaced:
        texts = ("playing the action again.",) * 2
    gm, players = (f"{verb}: {text or 'the last answer.'}" for text in texts)
    game.chronicle.remark(gm, "" if game.chronicle.is_secret(moves) else players, "undo")


def regrets_of(game: SeatedGame, seat: Seat) -> list[Regret]:
    """Of several that are alike, the latest."""
    own = (x for x in game.habits.regrets if game.plays(seat, game.fight[x.who]))
    floor = game.chronicle.floor
    return list({(x.who, x.label, x.reason): x for x in own if x.move >= floor}.values())


def take_after_all(game: SeatedGame, regret: Regret) -> None:
    replaced = game.go_back(regret.move)
    _tell_amendment(game, regret.who, regret.label)
    offer = game.decision
    if not isinstance(offer, Offer):
        game.amend(replaced, YES)
        return
    power = next(chance.power for chance in offer.chances if way_name(chance) == regret.label)
    use = Use(regret.who, power.name, option=power.option)
    if offer.allows(use):
        game.amend(replaced, use)


def last_attack(game: SeatedGame, seat: Seat) -> tuple[int, Use] | None:
    """The use with which the latest action began, if this seat's creature attacked in it."""
    chronicle = game.chronicle
    for number in range(len(chronicle.moves) - 1, chronicle.floor - 1, -1):
        move, use = chronicle.moves[number], chronicle.moves[number].answer
        if move.asked.kind == "Turn" and not leaves_the_action(use):
            if isinstance(use, Use) and game.plays(seat, game.fight[use.who]):
                return (number, use) if _has_attacked(game.fight, use) else None
            if move.chosen or isinstance(use, Use):
                return None
    return None


def _has_attacked(fight: Fight, use: Use) -> bool:
    name = fight[use.who].name
    for event in reversed(fight.events):
        if isinstance(event, Attacked) and event.who == name:
            return True
        if isinstance(event, Noted) and (event.who, event.fact) == (name, "caught nobody"):
            return True  # for all that its player knows
        if isinstance(event, Used) and (event.who, folded(event.power)) == (
            name,
            folded(use.power),
        ):
            break
    return False


def add_bonus(game: SeatedGame, seat: Seat, attack: int, damage: int) -> None:
    found = last_attack(game, seat)
    if found is None:
        raise Refused("undo", "The latest action was no attack of yours.")
    if not (attack or damage):
        raise BadInput("Type a bonus to the attack, to the damage, or to both.")
    number, use = found
    earlier = game.chronicle.moves[number - 1].answer
    boost = Boost(use.who, attack, damage)
    if isinstance(earlier, Boost):
        boost = Boost(use.who, attack + earlier.attack, damage + earlier.damage)
        number -= 1
    replaced = game.go_back(number)
    amounts = {"attack": attack, "damage": damage}
    _tell_amendment(game, use.who, ", ".join(f"{n:+} to {x}" for x, n in amounts.items() if n))
    game.amend(replaced, boost, use)


def _tell_amendment(game: SeatedGame, who: str, what: str) -> None:
    chronicle = game.chronicle
    text = f"Played again, with {who}'s {what.rstrip('.')}."
    is_ours = game.fight[who].side == chronicle.party
    chronicle.remark(text, text if is_ours else "Played again by the GM.", "undo")
