"""A small encounter, drawn at random."""

from dataclasses import replace
from random import Random

from bloodied import rulesets
from bloodied.grid.board import Board, Squares, each
from bloodied.grid.layout import layout_of
from bloodied.model.creature import Creature
from bloodied.model.encounter import Encounter, Entrant, Thing
from bloodied.model.words import WIDTHS

from .stock import THINGS, Stock

SIDES = ("red", "blue", "red", "blue", "green")
GROUNDS = ("#", "~", "+", "/", "^", "o", ":", "%", "*", "==", "11", "123", "9")
CONDITIONS = ("prone", "surprised", "dazed", "slowed")
MAPS = 500  # fights share them, as a simulator's do, so that what a map remembers is tried too
PEERS = 40  # how far along the list by level a creature's company is found


def arrange(stock: Stock, number: int, random: Random) -> Encounter:
    """Each creature of the stock leads a fight in its turn."""
    lead = number % len(stock.creatures)
    peers = stock.creatures[max(lead - PEERS, 0) : lead + PEERS]
    company = random.choices(peers, k=random.choice((1, 1, 2, 2, 3, 4)))
    creatures = [stock.creatures[lead], *company]
    entrants = [_entrant(creature, place, random) for place, creature in enumerate(creatures)]
    if len(entrants) > 2 and random.random() < 0.15:
        late = {"arrives": 2} if random.random() < 0.6 else {"owner": entrants[0].creature.name}
        entrants[2] = replace(entrants[2], **late)
    rules = rulesets.load(random.choice(rulesets.NAMES))
    encounter = Encounter(f"Fight {number}", rules, tuple(entrants))
    if random.random() < 0.1:
        return encounter
    while True:
        board = _board(Random(random.randrange(MAPS)))
        if placed := _placed(entrants, board, random):
            things = _things(stock, board, random) if random.random() < 0.4 else ()
            return replace(encounter, entrants=placed, board=board, things=things)


def _entrant(creature: Creature, place: int, random: Random) -> Entrant:
    """Most are hurt already, so that a short fight sees them bloodied and dying."""
    return Entrant(
        replace(creature, name=f"{creature.name} {place + 1}"),
        SIDES[place],
        current_hp=random.choice((None, creature.hp // 2 + 1, random.randint(1, creature.hp))),
        conditions=(random.choice(CONDITIONS),) if random.random() < 0.1 else (),
        hidden=20 if random.random() < 0.05 else None,
    )


def _board(random: Random) -> Board:
    width, height = random.randint(4, 9), random.randint(4, 8)
    rows = [["."] * width for _ in range(height)]
    for ground in random.choices(GROUNDS, k=random.randrange(8)):
        x, y = random.randrange(width), random.randrange(height)
        for row in rows[y : y + len(ground) + random.randrange(2)]:
            row[x : x + len(ground)] = ground[: width - x]
    rows[1][1] = random.choice("+//")  # for the lever
    board = Board.from_drawing("\n".join(map("".join, rows)))
    return replace(board, pit_depth=random.choice((1, 2, 6)))


def _placed(entrants: list[Entrant], board: Board, random: Random) -> tuple[Entrant, ...]:
    """Empty if the map has no room for them all."""
    layout, placed = layout_of(board, board.closed), []
    taken: Squares = 0
    for entrant in entrants:
        width = WIDTHS[entrant.creature.size]
        fitting = each(layout.steps(width, 0).fits)
        free = [square for square in fitting if not board.space(square, width) & taken]
        if not free:
            return ()
        at = random.choice(free)
        taken |= board.space(at, width)
        placed.append(replace(entrant, at=at))
    return tuple(placed)


def _things(stock: Stock, board: Board, random: Random) -> tuple[Thing, ...]:
    """One of the soak's own, and one that may be any trap that was imported."""
    chosen = random.choice(stock.things[: len(THINGS)]), random.choice(stock.things)
    return tuple({thing.name: _laid(thing, board, random) for thing in chosen}.values())


def _laid(thing: Thing, board: Board, random: Random) -> Thing:
    side = 1 if thing.kind == "object" else random.randint(1, 3)
    x, y = random.randint(0, board.width - side), random.randint(0, board.height - side)
    hidden = random.random() < 0.3
    return replace(
        thing,
        squares=board.block(x, y, side, side),
        hidden=hidden,
        notice_dc=random.choice((None, 15, 25)) if hidden else None,
    )
