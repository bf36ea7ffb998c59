"""What a creature cannot do, and what cannot affect it."""

from bloodied.model.bans import BANS, name_of
from bloodied.model.errors import Refused
from bloodied.model.states import Forbid
from bloodied.referee.queries import criteria
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Blow, Scope

Held = tuple[codes.Ban, Lasting]


def barred(
    fight: Fight,
    who: Combatant,
    bits: int,
    other: Combatant | None = None,
    blow: Blow | None = None,
) -> str:
    """What keeps a creature from any of these, with this other party and attack; or ""."""
    found = _find(fight, who, bits, other, blow, None) if who.maybe_barred & bits else None
    return found[0].label if found else ""


def check(fight: Fight, who: Combatant, bits: int) -> None:
    if who.maybe_barred & bits and (found := _find(fight, who, bits, None, None, None)):
        raise _refusal(who, *found)


def on_attack(
    fight: Fight, act: Act, target: Combatant | None, among: list[Combatant]
) -> Held | None:
    """What keeps an attack power from being used at all, or on one of its targets."""
    if not (act.user.maybe_barred & codes.ATTACKS and act.plan.is_attack):
        return None
    blow = Blow(act.user, among, act.power, act.plan.defense, act.manner, act.weapon)
    return _find(fight, act.user, codes.ATTACKS, target, blow, act.lifts)


def attacking(
    fight: Fight, act: Act, target: Combatant | None, among: list[Combatant]
) -> Refused | None:
    found = on_attack(fight, act, target, among)
    return _refusal(act.user, *found) if found else None


def _refusal(who: Combatant, ban: codes.Ban, lasting: Lasting) -> Refused:
    label = name_of(ban.rule, lasting.source.name) if ban.label in BANS else ban.label
    origin = f" ({lasting.name})" if ban.label == codes.NAMELESS else ""
    return Refused(ban.label, f"{who.name} is {label}{origin}.")


def _find(
    fight: Fight,
    who: Combatant,
    bits: int,
    other: Combatant | None,
    blow: Blow | None,
    lifted: Lasting | None,
) -> Held | None:
    for ban, lasting in who.bans:
        fits = ban.bits & bits and lasting is not lifted
        if fits and (ban.always or _holds(fight, who, ban, lasting, other, blow)):
            return ban, lasting
    return None


def exempt(
    fight: Fight, scope: Scope, rules: tuple[Forbid, ...], moment: str
) -> tuple[Combatant, ...]:
    """The other parties against whom rules that hold for one effect alone forbid an event."""
    triggers = [trigger for rule in rules for trigger in rule.on if trigger.moment == moment]
    found = []
    for other in fight.order:
        scope.opponent = other
        for trigger in triggers:
            whom = trigger.actor or trigger.subject
            is_meant = whom is None or criteria.passes(fight, whom, other, scope)
            if is_meant and all(criteria.holds(fight, test, scope) for test in trigger.tests):
                found.append(other)
    return tuple(found)


def immunities(fight: Fight, who: Combatant, blow: Blow | None) -> frozenset[str]:
    """All that a creature is immune to, as against this attack or none."""
    names = who.immune
    if who.maybe_barred & (codes.AFFECTS | codes.RESISTS):
        attacker = blow.attacker if blow else None
        if barred(fight, who, codes.RESISTS, attacker, blow):
            return frozenset()
        for ban, lasting in who.bans:
            if ban.bits & codes.AFFECTS and _holds(fight, who, ban, lasting, attacker, blow):
                names |= ban.details
    return names


def _holds(
    fight: Fight,
    who: Combatant,
    ban: codes.Ban,
    lasting: Lasting,
    other: Combatant | None,
    blow: Blow | None,
) -> bool:
    scope = Scope(lasting.source, lasting.target or who, None, lasting)
    scope.opponent, scope.blow, scope.candidate = other, blow, who
    if ban.whom and not (other and criteria.passes(fight, ban.whom, other, scope)):
        return False
    return all(criteria.holds(fight, test, scope) for test in ban.tests)
