"""Hands, items and the floor."""

from contextlib import suppress

from bloodied.grid.board import Square
from bloodied.model import effects as e
from bloodied.model.creature import Item
from bloodied.model.errors import Refused
from bloodied.model.words import did_you_mean, folded
from bloodied.referee.decisions import Resolution
from bloodied.referee.queries import criteria
from bloodied.referee.rules import indexing
from bloodied.referee.rules.effects import keywords, lasting
from bloodied.referee.rules.powers import tree
from bloodied.referee.rules.registry import runs
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act


def _named(act: Act, items: list[Item], place: str) -> Item:
    """The item that the user names; if there is only one kind, it need not be named."""
    name = act.use.item
    fitting = [item for item in items if name is None or folded(item.name) == folded(name)]
    if len({item.name for item in fitting}) != 1:
        hint = did_you_mean(name or "", [item.name for item in items])
        what = f"no {name}" if name else "nothing, or more than one thing,"
        raise Refused("hands", f"{act.user.name} has {what} {place}.{hint}")
    return fitting[0]


def _takeable(act: Act, item: Item) -> Item:
    if criteria.free_hands(act.user) < item.hands:
        hands = "a free hand" if item.hands == 1 else "both hands free"
        raise Refused("hands", f"{act.user.name} needs {hands} for the {item.name}.")
    return item


def _potion(fight: Fight, act: Act, node: e.Deed) -> Item:
    return _named(act, [item for item in act.user.holding if item.effect], "in hand to drink")


@runs("drink", _potion)
def _drink(fight: Fight, act: Act, node: e.Deed) -> Resolution[None]:
    user = act.user
    try:
        item = _potion(fight, act, node)
    except Refused:
        return
    assert item.effect
    user.holding.remove(item)
    fight.note(user, "drank", item.name)
    yield from tree.unprompted(fight, user, item.effect, item.effect.effects, user)


def _held(fight: Fight, act: Act, node: e.Deed) -> Item:
    return _named(act, act.user.holding, "in hand")


@runs("drop item", _held)
def _drop(fight: Fight, act: Act, node: e.Deed) -> None:
    with suppress(Refused):
        _let_fall(fight, act, _held(fight, act, node))


@runs("drop weapons")
def _drop_weapons(fight: Fight, act: Act, node: e.Deed) -> None:
    for item in list(act.user.holding):
        if (item.damage or item.is_of("shield")) and not item.is_of("staff"):
            _let_fall(fight, act, item)


def _let_fall(fight: Fight, act: Act, item: Item) -> None:
    act.user.holding.remove(item)
    fight.floor.setdefault(act.user.space.square, []).append(item)
    fight.note(act.user, "dropped", item.name)


def _on_floor(fight: Fight, act: Act, node: e.Deed) -> tuple[Square, Item]:
    space = act.user.space
    squares = [
        square
        for square in sorted(fight.floor, key=lambda square: square != space.square)
        if act.use.at in (None, square) and fight.positions.can_pick_up(space, square)
    ]
    item = _named(act, [item for square in squares for item in fight.floor[square]], "in reach")
    return next(square for square in squares if item in fight.floor[square]), _takeable(act, item)


@runs("pick up", _on_floor)
def _pick_up(fight: Fight, act: Act, node: e.Deed) -> None:
    with suppress(Refused):
        square, item = _on_floor(fight, act, node)
        fight.floor[square].remove(item)
        if not fight.floor[square]:
            del fight.floor[square]
        act.user.holding.append(item)
        fight.note(act.user, "picked up", item.name)
        keywords.tell_unknown_properties(fight, act.user, [item])
        if keywords.take_rules(fight, act.user):
            lasting.take_stock(fight, act.user)
            indexing.index(fight)


def _to_swap(fight: Fight, act: Act, node: e.Deed) -> tuple[Item, bool]:
    """The item, and whether it is stowed. With one in hand and one put by, it is retrieved."""
    user = act.user
    held = user.holding if node.kind == "retrieve or stow" else []
    item = _named(act, user.carrying + held, "to hand")
    if item in held and (item not in user.carrying or criteria.free_hands(user) < item.hands):
        return item, True
    return _takeable(act, item), False


@runs("retrieve", _to_swap)
@runs("retrieve or stow", _to_swap)
def _retrieve_or_stow(fight: Fight, act: Act, node: e.Deed) -> None:
    user = act.user
    with suppress(Refused):
        item, stowed = _to_swap(fight, act, node)
        (user.holding if stowed else user.carrying).remove(item)
        (user.carrying if stowed else user.holding).append(item)
        fight.note(user, "stowed" if stowed else "retrieved", item.name)


@runs("speak")
def _speak(fight: Fight, act: Act, node: e.Deed) -> None:
    """Talk changes nothing that the referee keeps."""
