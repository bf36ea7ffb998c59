"""Reading the GM's commands as rulings."""

import re
from itertools import product

from bloodied.cards.compiler import compile_effect
from bloodied.cli.play import names
from bloodied.cli.play.game import Game
from bloodied.model.errors import BadInput
from bloodied.model.words import DAMAGE_TYPES
from bloodied.referee import answers as a
from bloodied.referee.combatant import Combatant
from bloodied.referee.orders import square_named

# Each takes a creature's name first.
RULINGS = {
    "damage": ("NAME N [TYPE]", "deal damage, which resistance reduces"),
    "heal": ("NAME N", "restore hit points"),
    "hp": ("NAME N", "set hit points"),
    "apply": ("NAME WORDS", "any effect, in card words"),
    "lift": ("NAME WHAT", "end a condition, `ongoing`, or a power's effect"),
    "place": ("NAME SQUARE", "put a creature somewhere"),
    "restore": ("NAME WHAT", "give back an action, action point, surge or power"),
    "roll": ("NAME [dN] FACE", "fix the next roll of a d20, or of another die"),
}
_BARE_BONUS = re.compile(r"^([+-][0-9]+) (?!.*\bto\b)")  # as in "+2 AC"
_WHOLE_SENTENCE = re.compile(r"^(?:you|each)\b|\bthe target\b", re.I)
_OPENINGS = ("The target is ", "The target takes ", "The target gains ", "The target ")


def ruling(game: Game, source: Combatant, command: str, words: names.Words) -> a.Ruling:
    """`source` is "you" in card words, and whom a mark or a duration refers to."""
    name, rest = game.cast.take(words)
    if not rest:
        raise BadInput(f"Type it as: gm {command} {RULINGS[command][0]}")
    who = game.fight[name]
    # Each has its own name, by which `lift` can end it alone.
    title = f"GM ruling {1 + sum(isinstance(given, a.Apply) for given in game.referee.answers)}"
    match command:
        case "damage" | "heal":
            return _apply(title, who, source, _hit_points(command, rest))
        case "apply":
            return _apply(title, who, source, " ".join(rest))
        case "lift":
            return a.Lift(name, _completed(rest, liftable(game, who)))
        case "restore":
            return a.Restore(name, _completed(rest, restorable(who)))
        case "roll":
            die = re.fullmatch("[dD]([0-9]{1,4})", rest[0])
            face = names.number(" ".join(rest[bool(die) :]), "The roll")
            return a.FixRoll(name, int(die[1]) if die else 20, face)
        case "place":
            names.nothing_more(rest[1:])
            return a.Place(name, square_named(game.fight, rest[0]))
    return a.SetHitPoints(name, names.number(" ".join(rest), "The number of hit points"))


def liftable(game: Game, who: Combatant) -> list[str]:
    effects = [x for x in game.fight.effects if (x.bearer or x.source) is who]
    return [*sorted(who.conditions), *(effect.name for effect in effects), "ongoing"]


def restorable(who: Combatant) -> list[str]:
    budgets = ["standard", "move", "minor", "immediate", "opportunity", "action point", "surge"]
    return [*who.spent, *budgets]


def _completed(words: names.Words, known: list[str]) -> str:
    """The one known name that the words abbreviate; or else the words, for the referee to judge."""
    found, rest = names.best(words, known)
    return found[0] if len(found) == 1 and not rest else " ".join(words)


def _hit_points(command: str, words: list[str]) -> str:
    amount = words[0]
    if not re.fullmatch(r"[0-9]{1,5}|[0-9]{0,2}d[0-9]{1,3}(\+[0-9]{1,4})?", amount.lower()):
        raise BadInput(f'The amount is a number or dice, such as 7 or 2d6+3, not "{amount}".')
    if command == "heal":
        names.nothing_more(words[1:])
        return f"The target regains {amount} hit points."
    kinds = [word for word in words[1:] if word.lower() not in ("and", "damage")]
    types = " and ".join(names.whole([kind], DAMAGE_TYPES, "a damage type") for kind in kinds)
    return f"The target takes {amount} {types} damage.".replace("  ", " ")


def _apply(title: str, who: Combatant, source: Combatant, text: str) -> a.Apply:
    """A phrase such as "dazed (save ends)" is taken as the end of a sentence about the target."""
    words = _BARE_BONUS.sub(r"\1 to ", text.rstrip(".").removeprefix("it "))
    openings = ("",) if _WHOLE_SENTENCE.search(words) else _OPENINGS
    for ending, opening in product(("", " until the end of the encounter"), openings):
        power = compile_effect(title, f"{opening}{words}{ending}.")
        if not power.manual_text:
            return a.Apply(who.name, power, source.name)
    raise BadInput(
        f'The referee cannot run "{text}", so nothing has changed. Word it as a card would, such'
        ' as "slowed until the end of its next turn" or "ongoing 5 fire damage (save ends)".'
    )
