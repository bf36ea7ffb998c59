"""`bloodied play`: a fight at the terminal."""

from pathlib import Path
from typing import Annotated

import typer

_FILE = "An encounter file. With none, a demonstration fight begins."
_BOT = "Let a bot play this side. Repeat it for each such side."
_TACTICS = "How the bots play: simple, tactical or random."


def play(
    file: Annotated[Path | None, typer.Argument(help=_FILE, metavar="[FILE]")] = None,
    bot: Annotated[list[str] | None, typer.Option(help=_BOT, metavar="SIDE")] = None,
    tactics: Annotated[str, typer.Option(help=_TACTICS, metavar="BOT")] = "simple",
    seed: Annotated[int | None, typer.Option(help="Seed the dice, in place of the file's.")] = None,
    own_dice: Annotated[
        bool, typer.Option("--own-dice", help="Ask for the rolls of every side without a bot.")
    ] = False,
) -> None:
    """Play a fight by typed commands. Type `help` there to see them."""
    from bloodied import starter
    from bloodied.cli.encounters import open_encounter
    from bloodied.cli.play.dialogue import Dialogue
    from bloodied.cli.play.game import Game
    from bloodied.cli.play.keyboard import keyboard
    from bloodied.cli.play.screen import Screen
    from bloodied.cli.terminal import console
    from bloodied.referee import Referee

    encounter = open_encounter(file or starter.DEMONSTRATION)
    sides = [*(bot or []), *([] if file else [starter.BOT_SIDE])]
    game = Game(Referee(encounter, seed), sides, own_dice, tactics)
    dialogue = Dialogue(game, Screen(console(), game, "" if file else starter.WELCOME))
    dialogue.hold(keyboard(dialogue.completions))
