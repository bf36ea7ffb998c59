"""What is printed, and when: the log as it grows, the map when it has changed, each question."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from bloodied.cli.play import legal, panels
from bloodied.cli.play.board import OPEN, PROVOKES, Drawing
from bloodied.cli.play.reading import Unsaid
from bloodied.cli.play.typed import TypedGame
from bloodied.cli.terminal import plain
from bloodied.grid.board import Square, each
from bloodied.model.english import listed
from bloodied.narration.narrator import Kind, is_logged, log_line
from bloodied.narration.opening import opening_traits, trait_names
from bloodied.narration.prompts import question, way_name
from bloodied.narration.summary import summary, summary_lines
from bloodied.referee.answers import Go
from bloodied.referee.decisions import Passage, Pick, Roll
from bloodied.referee.events import LeftToGM
from bloodied.referee.queries.legality import Offer
from bloodied.referee.queries.routes import Route
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.tactics.bot import ROUND_LIMIT

HINT = "bright_black"
QUESTION = "bold yellow"
MOST_PASSAGES = 6  # of traits, that are given in full as a fight begins

_STYLES: dict[Kind, str] = {
    "round": "bold blue",
    "turn": "bold",
    "action": "cyan",
    "success": "green",
    "failure": "yellow",
    "damage": "red",
    "healing": "green",
    "effect": "magenta",
    "fall": "bold red",
    "ruling": "bold magenta",
    "gm": "bold black on yellow",
}


class Screen:
    def __init__(self, console: Console, game: TypedGame, welcome: str = "") -> None:
        self._console = console
        self._game = game
        self._welcome = welcome or "Type `help` for the commands. Tab completes."
        self._drawn: object = None  # the turn and the positions when the map was last drawn
        self._reminded = -1  # the turn on which the creature's powers were last listed

    def say(self, text: str, style: str = "") -> None:
        """Print text, wrapped under its own indent in a terminal, and left whole in a pipe."""
        for line in plain(text).splitlines():
            self._wrapped(Text(line, style))

    def _wrapped(self, line: Text) -> None:
        indent = len(line) - len(line.plain.lstrip()) + 2
        room = self._console.width
        for part in _folded(line, room, indent) if self._console.is_terminal else [line]:
            self._print(part)

    def _put(self, asked: str, enter: str) -> None:
        """A question, and what Enter alone answers."""
        self._wrapped(Text.assemble((plain(asked), QUESTION), (plain(f" (Enter: {enter})"), HINT)))

    def say_each(self, lines: Iterable[tuple[str, str]]) -> None:
        for text, style in lines:
            self.say(text, style)

    def _print(self, line: Text) -> None:
        line.rstrip()
        self._console.print(line, soft_wrap=True)

    def opening(self) -> None:
        referee = self._game.referee
        encounter = referee.encounter
        self.say(f"{encounter.name} ({encounter.rules.name} rules, seed {referee.seed})", "bold")
        if not self._game.attended:
            self.board()
            return
        traits = opening_traits(referee.events)
        if len(traits) > MOST_PASSAGES:
            self._sum_up(traits)

    def _sum_up(self, traits: list[LeftToGM]) -> None:
        """Pages of traits would push the fight off the screen, so only their names are given."""
        self.say("The GM applies these traits. `look NAME` gives their words.", _STYLES["gm"])
        self.say("\n".join(trait_names(traits)))
        self._game.news(len(traits))

    def closing(self) -> None:
        game = self._game
        if game.stalemate:
            self.say(
                f"Stalemate: the bots have played their limit of {ROUND_LIMIT} rounds.", "bold"
            )
        elif not game.over:
            self.say(f"The fight is left in round {game.fight.round}.")
        elif not game.attended:
            self._ending()

    def _ending(self) -> None:
        told = summary(self._game.fight, self._game.chronicle.party)
        self.board()
        self.say("\n".join(summary_lines(told)))
        self.say(told.outcome, "bold")

    def news(self) -> None:
        for event in filter(is_logged, self._game.news()):
            sentence = self._game.chronicle.narrator.tell(event)
            self.say(log_line(sentence), _STYLES.get(sentence.kind, ""))

    def board(
        self, marks: Mapping[Square, str] | None = None, middle: Square | None = None
    ) -> None:
        """The map, with the order beside it if there is room, and below it if not."""
        fight, cast, width = self._game.fight, self._game.cast, self._console.width
        order = list(panels.order(fight, cast))
        heading = Text(f" Round {fight.round}", "bold")
        self._drawn = self._positions()
        self._console.print()
        if fight.layout is None:
            lines, legend = [heading, *order], []
        else:
            middle = self._game.decision.who.space.square if middle is None else middle
            drawing = Drawing(fight, cast, width, middle, marks or {})
            lines = _side_by_side(drawing.lines, [heading, *order], width)
            lines = lines or drawing.lines + ([] if marks else _in_columns(order, width))
            legend = [f"CAPITALS {cast.sides[0]}", *drawing.legend()]
        for line in lines:
            self._print(line)
        self._packed(legend, HINT)
        self.say("" if marks else panels.floor(fight), HINT)
        for thing in () if marks else fight.things:
            self.say(panels.thing_line(fight, thing) if thing.in_force else "", HINT)

    def _positions(self) -> tuple[int, object]:
        fight = self._game.fight
        places = [(who.space.square, who.present) for who in fight.order]
        return fight.turn, (places, fight.positions.closed_doors())

    def ask(self, unsaid: Unsaid | None) -> None:
        """Put whatever waits for an answer, with how to give it."""
        game, decision = self._game, self._game.decision
        if unsaid:
            self._choose_among(unsaid.question, unsaid.choices, "never mind")
        elif game.over:
            self._ending()
            self.say("Enter leaves; `undo` goes back.", HINT)
        elif waiting := game.waiting_to_cut_in():
            ways = [
                f"`resume {who.name}`" if who.delaying else f"`{who.name}: POWER` (readied)"
                for who in waiting
            ]
            self.say(f"{game.fight.active.name} is about to act.", QUESTION)
            self.say(f"{listed(ways, 'or')} cuts in. Enter: go on.", HINT)
        elif isinstance(decision, Turn):
            self._turn()
        elif isinstance(decision, Route):
            self._route(decision)
        else:
            self._question()

    def _turn(self) -> None:
        """The active creature's slots, under the map if the turn is new or anything has moved."""
        fight = self._game.fight
        if self._drawn != self._positions():
            self.board()
        if self._reminded != fight.turn:
            self._reminded = fight.turn
            self.say(panels.reminder(fight, fight.active))
        if (readied := fight.active.readied) and not readied.triggers:
            order = f"{fight.active.name}: {readied.ways[0].name}"
            self.say(f"The GM watches for that trigger. When it comes, type `{order}`.", HINT)
        self.say(self._welcome, "cyan")
        self._welcome = ""
        self._wrapped(panels.slots(fight, fight.active))

    def _question(self) -> None:
        decision = self._game.decision
        asked = question(self._game.fight, decision)
        if isinstance(decision, Pick):
            usual = listed(decision.words[: decision.least]) or "none"
            self._choose_among(asked + " Name any." * (decision.most > 1), decision.words, usual)
        elif isinstance(decision, Roll) and decision.sides:
            self._put(asked, "the referee rolls")
        elif isinstance(decision, Passage):
            self._put("Apply that by hand, with the commands under `help gm`.", "go on")
        else:
            self.say(asked, QUESTION)
        if isinstance(decision, Offer):
            self._offer(decision)

    def _choose_among(self, asked: str, choices: list[str], enter: str) -> None:
        """Squares are marked on the map, and anything else is numbered."""
        squares = [self._game.fight.positions.named(choice) for choice in choices]
        if squares and None not in squares and choices[0] not in self._game.cast.tokens:
            self.board({square: OPEN for square in squares if square is not None})
            choices = []
        self._put(asked, enter)
        self._numbered(choices)

    def _numbered(self, choices: list[str]) -> None:
        self._packed([f"{n}) {choice}" for n, choice in enumerate(choices, 1)])

    def _packed(self, entries: list[str], style: str = "") -> None:
        """As many to a line as fit whole."""
        line = ""
        for entry in entries:
            if len(f"{line}  {entry}") > self._console.width:
                self.say(line, style)
                line = ""
            line += f"  {entry}"
        self.say(line, style)

    def _offer(self, offer: Offer) -> None:
        ways = list(dict.fromkeys(way_name(chance) for chance in offer.chances))
        if len(ways) > 1:
            self._numbered(ways)
        taking = "Name one" if len(ways) > 1 else "Type yes"
        if offer.own:
            targets = dict.fromkeys(name for use in offer.uses() for name in use.targets)
            among = f" ({listed(targets, 'or')})" if targets else ""
            self.say(f"Name {'the power and ' * (len(ways) > 1)}its target{among}, or `no`.", HINT)
        else:
            self.say(f"{taking}, or no (Enter). `card` shows it; `mute` stops the asking.", HINT)

    def _route(self, route: Route) -> None:
        game, board = self._game, self._game.fight.map.board
        if game.risky:
            enemies = listed(legal.provoked(route, game.risky))
            self.say(f"That way provokes an opportunity attack from {enemies}.", QUESTION)
            self.say("yes goes on; no (Enter) takes the action back; or name another square.", HINT)
            return
        marks = {
            square: PROVOKES if legal.provoked(route, Go(to=square)) else OPEN
            for square in each(route.ends())
        }
        self.board(marks, route.start.square)
        self.say(question(game.fight, route), QUESTION)
        usual = board.name(route.usual[-1]) if route.usual else "no move"
        self.say(f"Name a square, a path, or a creature to go up to. Enter: {usual}.", HINT)


def _side_by_side(left: list[Text], right: list[Text], width: int) -> list[Text]:
    """Two blocks of lines as one; empty if the right one would not fit even when wrapped."""
    taken = max(line.cell_len for line in left) + 1
    room = width - taken
    if room < min(line.cell_len for line in right[1:]):
        return []
    wrapped: list[Text] = []
    for line in right:
        wrapped += _folded(line, room)
    return [
        Text.assemble(one, " " * (taken - one.cell_len), other)
        for one, other in zip_longest(left, wrapped, fillvalue=Text())
    ]


def _folded(line: Text, room: int, indent: int = 4) -> list[Text]:
    """A line broken at spaces, with what runs over indented."""
    lines = []
    while line.cell_len > room and (cut := line.plain.rfind(" ", indent + 1, room + 1)) > 0:
        lines.append(line[:cut])
        rest = line[cut:]
        line = Text.assemble(" " * indent, rest[len(rest) - len(rest.plain.lstrip()) :])
    return [*lines, line]


def _in_columns(lines: list[Text], width: int) -> list[Text]:
    half = (len(lines) + 1) // 2
    if len(lines) < 4 or 2 * max(line.cell_len for line in lines) + 1 > width:
        return lines
    return _side_by_side(lines[:half], lines[half:], width)
