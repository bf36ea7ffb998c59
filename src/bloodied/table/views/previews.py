"""What a use would do, and what could be done about a square, asked of the referee in advance."""

from typing import Any

from bloodied.grid.board import Square
from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.model.words import folded
from bloodied.referee.events import EXTRA_SLOTS
from bloodied.referee.preview import prospects, situational_bonuses
from bloodied.referee.queries.legality import Offer
from bloodied.referee.queries.routes import Route
from bloodied.referee.queries.things import thing_of
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.scope import Act
from bloodied.table import messages as m
from bloodied.table import wayfinding
from bloodied.table.plays import is_close_blast, prepared, use_of
from bloodied.table.sight import Sight
from bloodied.table.views import gists
from bloodied.table.views.cards import usage
from bloodied.table.views.ground import squares

Json = dict[str, Any]


def _open_to_uses(sight: Sight) -> Turn | Offer:
    decision = sight.game.decision
    if not isinstance(decision, Turn | Offer):
        raise Refused("waiting", "An action is under way.")
    return decision


def aim(sight: Sight, aimed: m.Aim) -> Json:
    """What a use can still name, and how it stands so far."""
    fight, use = sight.fight, use_of(sight, aimed)
    choices = prospects.choices(fight, _open_to_uses(sight), use)
    act = choices.act
    route = prospects.route_of(fight, act) if isinstance(sight.game.decision, Turn) else None
    targets = [who for who in map(fight.__getitem__, choices.targets) if sight.sees(who)]
    if act.power.is_attack and not (act.power.targets and act.power.targets.side == "ally"):
        targets = [who for who in targets if who.side != act.user.commander.side] or targets
    spots = [at for at in choices.squares if is_close_blast(act) or sight.has_charted(at)]
    in_range = prospects.in_range(fight, act) & sight.charted
    return preview(sight, aimed) | {
        "action": act.action,
        "slot": act.slot,
        "takes": EXTRA_SLOTS.get(act.slot, act.slot),
        "most": choices.most,
        "targets": [_target(sight, act, who, aimed) for who in targets],
        "squares": [fight.map.board.name(square) for square in spots],
        "range": fight.positions.names(in_range),
        "reach": squares(fight.map.board, route.ends() & sight.charted) if route else None,
        "blast": act.power.range.size if act.power.range.shape == "blast" else 0,
        "items": choices.items,
        "subjects": choices.subjects,
        "trigger": choices.needs_trigger,
        "speaks": e.Deed("speak") in act.power.effects,
        "attacks": act.power.is_attack,
        "ticks": ticks(sight, act.user, act.power),
    }


def ticks(sight: Sight, who: Combatant, power: Power) -> list[str]:
    if not power.is_attack:
        return []
    return [
        *sight.fight.positions.to_state(),
        *situational_bonuses.switches_on(who, power),
    ]


def preview(sight: Sight, aimed: m.Aim) -> Json:
    """If the use would be refused as it stands, only `why`."""
    try:
        return _foreseen(sight, aimed)
    except Refused as refusal:
        return {"why": sight.words(refusal.reason, aimed.model_dump_json())}


def _foreseen(sight: Sight, aimed: m.Aim) -> Json:
    fight = sight.fight
    act = prepared(sight, _open_to_uses(sight), use_of(sight, aimed))
    route = prospects.route_of(fight, act) if aimed.to else None
    way = path(sight, route, sight.square(aimed.to or "")) if route else {}
    shot_at = [{"who": who.name, "at": None} for who in prospects.provoked_by(fight, act)]
    caught = [_target(sight, act, x, aimed) for x in dict.fromkeys(act.targets) if sight.sees(x)]
    return {
        "why": "",
        "use": aimed.model_dump(exclude_defaults=True),
        "usage": usage(act.power),
        "gist": next((x.text for x in act.power.card.lines if x.label in ("Effect", "Hit")), ""),
        "effect": gists.effect(act.power, caught[0]["damage"] if caught else ""),
        "action": act.action,
        "slot": act.slot,
        "takes": EXTRA_SLOTS.get(act.slot, act.slot),
        "area": squares(fight.map.board, act.area & fight.map.open & sight.charted)
        if act.area
        else [],
        "caught": caught,
        "path": [],
        "risks": [],
        "provokes": shot_at,
    } | way


def path(sight: Sight, route: Route, to: Square) -> Json:
    name, steps = sight.fight.map.board.name, wayfinding.way_to(sight, route, to)
    provoked = prospects.provocations(route, steps)
    blind = [("unseen ground", at) for at in steps if not sight.charted >> at & 1]
    risks = prospects.risks(sight.fight, route, steps) + blind[:1]
    return {
        "path": [name(square) for square in (route.start.square, *steps)],
        "provokes": [{"who": who.name, "at": name(square)} for square, who in provoked],
        "risks": [f"{what} at {name(at)}" for what, at in risks],
    }


def _target(sight: Sight, act: Act, who: Combatant, aimed: m.Aim) -> Json:
    return gists.prospect(sight, act, who, aimed.attack, aimed.ticks)


def look(sight: Sight, said: m.Look) -> Json:
    """The things to do about a square or a creature, the likeliest first; or else why none."""
    decision = sight.game.decision
    if isinstance(decision, Route):
        sight.require_asked()
        with wayfinding.as_known(sight, decision):
            return path(sight, decision, sight.square(said.at or ""))
    who = sight.own(said.who)
    start = m.Aim(who=who.name, power="?", ticks=said.ticks)
    if said.target:
        aims = _on_creature(who, sight.named(said.target), start)
    else:
        aims = _on_square(sight, who, said.at or "", start)
    options: list[Json] = []
    refusals: dict[str, str] = {}
    for aimed in aims:
        try:
            options.append(_foreseen(sight, aimed))
        except Refused as refusal:  # the first under each rule stands for the rest
            refusals.setdefault(refusal.rule, sight.words(refusal.reason))
    why = [*refusals.values()] or [f"{who.name} has no power to aim at {said.target or said.at}."]
    if not said.target:  # a way that provokes nobody comes first
        options.sort(key=lambda option: bool(option["provokes"]))
    ways = [way for x in options for way in who.repertoire.named(x["use"]["power"])[:1]]
    switched = dict.fromkeys(tick for way in ways for tick in ticks(sight, who, way))
    return {"options": options, "ticks": list(switched), "why": [] if options else why}


def _on_creature(who: Combatant, target: Combatant, start: m.Aim) -> list[m.Aim]:
    """Its own powers, basic attacks, and a charge. An ally is offered no attack."""
    own = {power.name for power in who.creature.powers if not _is_plain_basic(power)}
    own |= {way.name for way, _ in who.repertoire.borrowed}
    ways = [
        way
        for way in who.repertoire.ways
        if way.targets
        and way.targets.count
        and not (way.triggers or way.second_target)
        and (way.name in own or way.basic & {"melee", "ranged"} or _charges(way))
        and (way.targets.side == "ally" or not way.is_attack) == (target.side == who.side)
    ]
    ways.sort(key=lambda way: (_charges(way), usage(way) != "at-will", way.name not in own))
    changes = ({"power": x.name, "option": x.option, "targets": [target.name]} for x in ways)
    return [start.model_copy(update=change) for change in changes]


def _is_plain_basic(power: Power) -> bool:
    """A character's sheet has its own copies of the ruleset's."""
    return bool(power.basic) and folded(power.name).endswith(" basic attack")


def _charges(way: Power) -> bool:
    return any(isinstance(effect, e.Charge) for effect in way.effects)


def _on_square(sight: Sight, who: Combatant, at: str, start: m.Aim) -> list[m.Aim]:
    square = sight.square(at)
    is_door = sight.fight.map.board.doors >> square & 1
    doors = [way for way in who.repertoire.ways if is_door and e.Deed("door") in way.effects]
    changes: list[Json] = [{"power": way.name, "at": at} for way in doors]
    for way, name in who.repertoire.borrowed:
        if thing_of(sight.fight[name]).squares >> square & 1:
            changes.append({"power": way.name, "option": way.option})
    breakable = [x for x in sight.things if x.present and thing_of(x).squares >> square & 1]
    attacks = [aim for thing in breakable for aim in _on_creature(who, thing, start)]
    moves = [(use.power, use.option) for use, _ in prospects.gaits(sight.fight, who)]
    if not moves:  # the plainest way is refused too, and says why
        plain = (x for x in prospects.move_actions(who) if [*map(type, x.effects)] == [e.Move])
        moves = [(way.name, way.option) for way in plain][:1]
    changes += [{"power": power, "option": option, "to": at} for power, option in moves]
    return [start.model_copy(update=change) for change in changes] + attacks
