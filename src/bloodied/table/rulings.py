"""The GM's messages as rulings."""

from dataclasses import replace

from bloodied.campaign.library import catalogue
from bloodied.campaign.library.entries import numbered
from bloodied.formats.improvising import damage_words, healing_words, ruled_effect, tracked_words
from bloodied.model.creature import Creature
from bloodied.model.encounter import Entrant
from bloodied.model.errors import BadInput
from bloodied.model.words import folded
from bloodied.play import amending
from bloodied.play.seated import SeatedGame
from bloodied.referee import answers as a
from bloodied.referee.orders import square_named
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.table import fogging
from bloodied.table import messages as m


def rule(game: SeatedGame, said: m.Ruling) -> None:
    match said:
        case m.Command(do="redo"):
            amending.redo(game)
        case m.Command(do="bot"):
            if isinstance(game.decision, Turn):
                game.begin_bot_turn()
            game.choose(game.bot_answer())
        case m.RunGroup():
            game.run_group(game.fight[said.target] if said.target else None)
        case m.SetFog() | m.Veil():
            fogging.rule(game, said)
        case m.Hurt():
            types = [said.type] if said.type else []
            is_damage = said.do == "damage"
            words = damage_words(said.amount, types) if is_damage else healing_words(said.amount)
            _apply(game, said.who, [words], None)
        case m.Track():
            _apply(game, said.who, tracked_words(said.text), None)
        case m.Affect():
            _apply(game, said.who, [said.words], said.source)
        case _:
            game.choose(_ruling(game, said))


def _apply(game: SeatedGame, names: list[str], phrases: list[str], source: str | None) -> None:
    if not names:
        raise BadInput("Choose at least one creature.")
    powers = [ruled_effect(game.chronicle.next_ruling(names), words) for words in phrases]
    game.choose(*(a.Apply(name, power, source) for name in names for power in powers))


def _ruling(game: SeatedGame, said: m.Ruling) -> a.Ruling:
    match said:
        case m.SetNumber(do="hit points"):
            return a.SetHitPoints(said.who, said.number)
        case m.SetNumber():
            return a.SetInitiative(said.who, said.number)
        case m.Put(do="place"):
            return a.Place(said.who, square_named(game.fight, said.what))
        case m.Put(do="lift"):
            return a.Lift(said.who, said.what, said.which)
        case m.Put(do="restore"):
            return a.Restore(said.who, said.what)
        case m.Put():
            return a.Remove(said.who)
        case m.SkillCheck():
            return a.Check(said.who, said.skill, said.dc)
        case m.Bring():
            return a.Join(_newcomer(game, said))
    return a.EndFight()


def creature_in(game: SeatedGame, said: m.Bring | m.Inspect) -> Creature:
    """Under the name that it would have in the fight."""
    creature = catalogue.pasted(said.text) if said.text.strip() else catalogue.creature(said.name)
    return replace(creature, name=numbered(creature.name, game.fight.__contains__))


def _newcomer(game: SeatedGame, said: m.Bring) -> Entrant:
    fight, side = game.fight, " ".join(said.side.split())
    if not side:
        raise BadInput("Give it a side, such as monsters.")
    side = next((who.side for who in fight.order if folded(who.side) == folded(side)), side)
    at = fight.positions.pointed_at(said.at) if said.at else None
    return Entrant(creature_in(game, said), side, at, hidden=said.hidden)
