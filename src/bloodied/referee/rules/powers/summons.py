"""Summoning a creature."""

from bloodied.grid.spaces import NOWHERE, Space
from bloodied.model import effects as e
from bloodied.model.creature import Creature
from bloodied.model.encounter import Entrant
from bloodied.model.errors import Refused
from bloodied.model.node import walk
from bloodied.model.words import Size
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.queries import knowledge, occupancy
from bloodied.referee.rules import indexing, passages
from bloodied.referee.rules.effects import durations, lasting
from bloodied.referee.rules.registry import runs
from bloodied.referee.rules.scenery import spots
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.repertoire import Repertoire
from bloodied.referee.state.scope import Act


def _answers_to(who: Combatant, node: e.Create) -> bool:
    return any(who.answers_to(name) for name in node.kinds)


def wait_to_be_summoned(who: Combatant) -> None:
    """A companion that one of its owner's powers summons starts off the field."""
    powers = who.owner.creature.powers if who.owner else ()
    if any(e.creates(node, "creature") and _answers_to(who, node) for node in walk(powers)):
        who.summoned, who.present, who.out = True, False, "not summoned"


def _places(fight: Fight, act: Act, who: Combatant, node: e.Create) -> list[Space]:
    here, unknown = act.user.space, knowledge.unknown_to(fight, act, act.user)
    spaces = occupancy.free_spaces(fight, who, here, node.within or act.farthest(), unknown)
    if node.own_turn and act.area and not node.within:
        spaces = [space for space in spaces if space.squares & act.area]
    return [space for space in spaces if fight.positions.line_of_effect(here, space)]


def _check_summon(fight: Fight, act: Act, node: e.Create) -> None:
    known, at = [who for who in act.user.companions if _answers_to(who, node)], act.use.at
    name = None if at is None else fight.positions.name(at)
    if (
        known
        and name
        and not any(x.square == at for who in known for x in _places(fight, act, who, node))
    ):
        raise Refused("conjurations", f"{name} is not a free space within range.")


@runs("creature", _check_summon)
def _summon(fight: Fight, act: Act, node: e.Create) -> Resolution[None]:
    user = act.user
    for left in range(node.count, 0, -1):
        known = [who for who in user.companions if who.summoned and _answers_to(who, node)]
        if not known and node.size and f"{user.name}'s {node.name}" not in fight:
            known = [_make(fight, user, node.name, node.size)]
        if not known:
            what = f"a {' or '.join(node.kinds)}" + f" ({left} of them)" * (left > 1)
            text = (
                f"{user.name} summons {what}. This encounter has no"
                f' combatant of that name with "owner: {user.name}", so the GM runs it.'
            )
            passages.leave_to_gm(act, text)
            return
        yield from _bring_in(fight, act, node, known)


def _make(fight: Fight, owner: Combatant, kind: str, size: Size) -> Combatant:
    """It has its summoner's defenses and numbers, and its bloodied value for hit points."""
    own, name = owner.creature, f"{owner.name}'s {kind}"
    creature = Creature(
        name,
        max(owner.bloodied_at, 1),
        own.defenses,
        level=own.level,
        size=size,
        abilities=own.abilities,
    )
    at = None if owner.space is NOWHERE else owner.space.square
    entrant = Entrant(creature, owner.side, at, owner=owner.name)
    who = Combatant(entrant, Repertoire(creature, fight.rules))
    fight.add(entrant, who)
    who.owner, who.summoned, who.present, who.out = owner, True, False, "not summoned"
    who.initiative = owner.initiative
    owner.companions.append(who)
    fight.order.insert(fight.order.index(owner) + 1, fight.order.pop())
    indexing.index(fight)
    return who


def _bring_in(fight: Fight, act: Act, node: e.Create, known: list[Combatant]) -> Resolution[None]:
    user, name = act.user, act.power.name
    names = [who.name for who in known if not who.present] or [who.name for who in known]
    if len(names) > 1 and node.count == 1:
        names = yield Pick(user, "branch", f"What does {name} summon?", names, use=act.root)
    who = fight[names[0]]
    lasting.expire(fight, [effect for effect in fight.effects if effect.summoned is who])
    question, taken = f"Where does {who.name} appear?", occupancy.occupied(fight, who)
    spot = yield from spots.choose(fight, act, question, _places(fight, act, who, node), taken)
    if spot is None:
        fight.note(who, "cannot", f"There is no room for {who.name} to appear.")
        return
    who.space = spot
    who.present, who.status, who.out, who.hp = True, "up", "", who.creature.hp
    who.temp_hp, who.ever_bloodied, who.spent = 0, False, {}
    fight.note_at(who, "summoned", who.space.square)
    if node.own_turn:
        _set_free(fight, who, user)
    else:
        made = durations.timed(fight, act, None, node.states, node.until)
        made.summoned = who
        lasting.begin(fight, made)


def _set_free(fight: Fight, who: Combatant, owner: Combatant) -> None:
    """It is a creature like any other from now on, whose turn follows its maker's."""
    owner.companions.remove(who)
    who.owner, who.summoned, who.initiative = None, False, owner.initiative
    fight.order.remove(who)
    fight.order.insert(fight.order.index(owner) + 1, who)
    indexing.index(fight)
