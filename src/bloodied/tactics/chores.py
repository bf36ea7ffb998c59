"""What the tactical bot sees to besides its powers: footing, grabs, doors and potions."""

from typing import Final

from bloodied.grid.spaces import distance
from bloodied.model import effects as e
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.states import HELD_FAST
from bloodied.referee.answers import Answer, Sustain, Use
from bloodied.referee.rules.powers import sustaining
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state import codes
from bloodied.tactics.approach import door_in_the_way
from bloodied.tactics.arsenal import Arsenal
from bloodied.tactics.kit import legal
from bloodied.tactics.knowledge import Figure, View

_DESPERATE: Final = 0.3  # the share of its hit points at which it drinks
_EVEN_ODDS: Final = 11  # on a d20


def before_acting(turn: Turn, view: View, arms: Arsenal, may_move: bool) -> Answer | None:
    who = view.who
    if who.being:
        # With one action, a creature that can strike from the ground had better do that.
        rises = who.being & codes.PRONE and (may_move or not view.engaged)
        if rises and (stand := legal(turn, arms.kit.stand)):
            return stand
        is_held = who.being & codes.GRABBED or who.sources_of(HELD_FAST)
        if is_held and may_move and (escape := _escape(turn, view, arms)):
            return escape
    for way, form in arms.forms:
        if not who.sources_of(form) and (change := legal(turn, way)):
            return change
    if arms.namings and may_move and who.unspent & codes.MINOR and (use := _name_a_foe(turn, view)):
        return use
    if who.hp <= who.creature.hp * _DESPERATE and (who.holding or who.carrying):
        return _potion(turn, view, arms)
    return None


def _name_a_foe(turn: Turn, view: View) -> Use | None:
    """The nearest, unless it bears the name already."""
    who, foe = view.who, min(view.foes, key=_away, default=None)
    for way, name in view.arms.namings:
        if foe is not None and who not in foe.who.sources_of(name):
            use = Use(who.name, way.name, (foe.who.name,), option=way.option)
            if turn.allows(use):
                return use
    return None


def _away(foe: Figure) -> int:
    return foe.away


def _escape(turn: Turn, view: View, arms: Arsenal) -> Use | None:
    """By its better skill; and with its standard action only if it can do nothing else."""

    def skill(way: Power) -> int:
        escapes = [x.skill for x in way.effects if isinstance(x, e.Escape)]
        return view.who.creature.skill(escapes[0])

    way = max(arms.kit.escapes, key=skill, default=None)
    stuck = not any(foe.away <= arms.reach for foe in view.foes)
    return legal(turn, way) if way and (way.action != "standard" or stuck) else None


def _potion(turn: Turn, view: View, arms: Arsenal) -> Use | None:
    who = view.who
    for items, way in ((who.holding, arms.drink), (who.carrying, arms.draw)):
        for item in items:
            heals = item.effect and any(isinstance(x, e.Heal) for x in walk(item.effect.effects))
            if way and heals and who.unspent & (codes.MINOR | codes.MOVE):
                return legal(turn, way, Use(who.name, way.name, item=item.name))
    return None


def sustain(turn: Turn, view: View, standard_too: bool) -> Answer | None:
    who = view.who
    if not any(effect.sustainable for effect in view.fight.effects):
        return None
    for effect in sustaining.sustainable(view.fight, who):
        line = effect.power.sustain if effect.power else None
        if line and (
            standard_too or line.action == "free" or who.unspent & codes.of_slot(line.action)
        ):
            answer = Sustain(who.name, effect.name)
            if (standard_too or line.action != "standard") and turn.allows(answer):
                return answer
    return None


def when_idle(turn: Turn, view: View, arms: Arsenal) -> Use | None:
    """With no enemy in reach: open the way, disable a trap, or tend the dying."""
    who, layout = view.who, view.layout
    if arms.kit.door and layout.closed and layout.doors_beside(who.space) & layout.closed:
        door = door_in_the_way(view.fight, who, view.enemies())
        use = Use(who.name, arms.kit.door.name, at=door)
        if door is not None and turn.allows(use):
            return use
    if who.repertoire.borrowed and (foil := _foil(turn, view)):
        return foil
    for friend in view.friends:
        ally = friend.who
        is_dying = ally.status == "dying" and not ally.stable
        if arms.first_aid and is_dying and distance(who.space, ally.space) <= 1:
            use = Use(who.name, arms.first_aid.name, (ally.name,), option=arms.first_aid.option)
            return legal(turn, arms.first_aid, use)
    return None


def _foil(turn: Turn, view: View) -> Use | None:
    """By its likeliest check, if that is more likely to succeed than to fail."""
    best, needs = None, _EVEN_ODDS + 1
    for way, _ in view.who.repertoire.borrowed:
        for foil in way.effects:
            if isinstance(foil, e.Foil) and foil.does == "disables":
                roll = foil.dc - view.who.creature.skill(foil.skill)
                if roll < needs and (use := legal(turn, way)):
                    best, needs = use, roll
    return best


def search(turn: Turn, view: View, arms: Arsenal) -> Use | None:
    """Looking needs a name, which is all that is taken from the hidden."""
    if not view.unseen or arms.detect is None:
        return None
    side = view.who.commander.side
    hidden = [x for x in view.fight.order if x.being & codes.HIDDEN and x.side != side]
    return legal(turn, arms.detect, Use(view.who.name, arms.detect.name, (hidden[0].name,)))
