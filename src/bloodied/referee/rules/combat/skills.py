"""Skill checks in a fight: escaping a grab, hiding, and finding the hidden."""

from typing import Final

from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.model.states import HELD_FAST, Condition
from bloodied.model.words import Defense
from bloodied.referee.decisions import Resolution
from bloodied.referee.events import Moved
from bloodied.referee.queries import amounts, bans, knowledge, modifiers, things, visibility
from bloodied.referee.rules import rolls, triggers
from bloodied.referee.rules.effects import aftereffects, lasting
from bloodied.referee.rules.powers import tree
from bloodied.referee.rules.registry import runs
from bloodied.referee.rules.scenery import objects
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Happening

QUIET_SQUARES: Final = 2
NOISE: Final = 5


@runs(e.Check)
def _check(fight: Fight, act: Act, node: e.Check) -> Resolution[None]:
    dc = amounts.constant(fight, node.dc, act, act.user)
    total = yield from rolls.check(fight, act.user, node.skill, dc, "DC", 0, act.target)
    yield from tree.run(fight, act, node.success if total >= dc else node.failure)


def _check_escape(fight: Fight, act: Act, node: e.Escape) -> None:
    if "grabbed" not in act.user.conditions and not act.user.sources_of(HELD_FAST):
        raise Refused("grabbed", f"{act.user.name} is not grabbed.")
    bans.check(fight, act.user, codes.ESCAPES)


@runs(e.Escape, _check_escape)
def _escape(fight: Fight, act: Act, node: e.Escape) -> Resolution[None]:
    user = act.user
    grabs = [
        effect for effect in user.effects if effect.brings("grabbed") or effect.brings(HELD_FAST)
    ]
    if not grabs:
        return
    grab = next((grab for grab in grabs if grab.source is act.target), grabs[0])
    printed = [s.escape_dc for s in grab.states if isinstance(s, Condition) and s.escape_dc]
    defense: Defense = "fortitude" if node.skill == "athletics" else "reflex"
    dc = printed[0] if printed else modifiers.standing_defense(fight, grab.source, defense)
    against = "DC" if printed else f"{grab.source.name}'s {defense.title()}"
    total = yield from rolls.check(fight, user, node.skill, dc, against, 0, grab.source, "escape")
    attempt = Happening("escapes", user, grab.source, ("success" if total >= dc else "failure",))
    yield from triggers.interrupts(fight, attempt)
    yield from triggers.reactions(fight, attempt, act)
    if total >= dc and not attempt.averted:
        if grab.brings(HELD_FAST):
            yield from aftereffects.time_out(fight, [grab])
        lasting.cure(fight, user, "grabbed", grab.source)
        yield from tree.run(fight, act, node.success)


def _check_release(fight: Fight, act: Act, node: e.Deed) -> None:
    held = [act.target] if act.target else fight.order
    if not any(act.user in who.sources_of("grabbed") for who in held if who is not act.user):
        whom = act.target.name if act.target else "anyone"
        raise Refused("grabbed", f"{act.user.name} is not grabbing {whom}.")


@runs("release", _check_release)
def _release(fight: Fight, act: Act, node: e.Deed) -> None:
    if act.target:
        lasting.cure(fight, act.target, "grabbed", act.user)
    else:
        lasting.let_go(fight, act.user, "grabbed")


def _check_detect(fight: Fight, act: Act, node: e.Deed) -> None:
    """With nobody named it is always allowed, since a refusal would say that nobody is hiding."""
    if act.target is not None and act.target not in knowledge.hidden_from(fight, act.user):
        raise Refused("hiding", f"{act.target.name} is not hidden from {act.user.name}.")


@runs("detect", _check_detect)
def _detect(fight: Fight, act: Act, node: e.Deed) -> Resolution[None]:
    """One roll is set against every hidden thing, and every hidden enemy or the one named."""
    user, target = act.user, act.target
    total = yield from rolls.check(fight, user, "perception", None, "", 0, target)
    sought = [x for x in knowledge.hidden_from(fight, user) if x.present and target in (None, x)]
    found = [who for who in sought if total >= who.stealth]
    for who in found:
        fight.note(user, "found", who.name)
        lasting.cure(fight, who, "hidden")
    if not (objects.search(fight, user, total) or found):
        fight.note(user, "found nothing")


def _watchers(fight: Fight, who: Combatant) -> list[Combatant]:
    enemies = [x for x in fight.order if x.side != who.side and x.fighting]
    return [x for x in enemies if not bans.barred(fight, x, codes.SEES, who)]


def _seen_by(fight: Fight, who: Combatant, least: int) -> Combatant | None:
    """An enemy against whom a creature has less than that degree of cover and of concealment."""
    for enemy in fight.positions.onlookers(_watchers(fight, who)):
        cover = visibility.cover(fight, enemy, enemy.space, who, shot=False)
        if max(cover, visibility.veil(fight, enemy, who)) < least:
            return enemy
    return None


@runs("hide")
def _hide(fight: Fight, act: Act, node: e.Deed) -> Resolution[None]:
    """It takes superior cover or total concealment, and beating every passive Perception."""
    user = act.user
    if enemy := _seen_by(
        fight, user, least=2 + modifiers.change_to(fight, user, "cover to hide", 2)
    ):
        fight.note(user, "seen", enemy.name)
        return
    last = fight.events[-1]
    noisy = isinstance(last, Moved) and len(last.path) > QUIET_SQUARES
    noisy = noisy and not modifiers.applying(fight, user, "noise")
    alertness = [
        x.creature.skill("perception") + modifiers.on_checks(fight, x, "perception").total
        for x in _watchers(fight, user)
    ]
    dc = things.PASSIVE + max(alertness, default=0) + 1
    total = yield from rolls.check(fight, user, "stealth", dc, "DC", NOISE if noisy else 0)
    lasting.cure(fight, user, "hidden")
    if total >= dc and user.present:
        user.stealth = total
        lasting.begin(fight, Lasting(act.power.name, user, user, (Condition("hidden"),)))


def reveal_the_exposed(fight: Fight) -> None:
    """Hiding ends with no cover or concealment left."""
    for who in fight.order:
        if who.being & codes.HIDDEN and (enemy := _seen_by(fight, who, least=1)):
            fight.note(who, "seen", enemy.name)
            lasting.cure(fight, who, "hidden")
