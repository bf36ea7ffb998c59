"""The last look at an act, for anything that would mean nothing where it stands."""

from bloodied.cards.meaning.outline import GRANTED, HELD, REACTION, SUSTAIN, Act
from bloodied.cards.meaning.roles import TRIGGER_ROLES, has, is_variable, roles_in
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THE_TRIGGER, HITS, UNSAID
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.node import Node, walk
from bloodied.model.words import THIS_ZONE

_BRING_NO_EFFECT = {"starts turn", "ends turn", "leaves", "enters", "misses"}


def check(scene: Scene, act: Act, effect: Node) -> None:
    if isinstance(effect, e.Manual):
        return
    if not all(holds(scene, act, effect) for holds in (_has_parties, _has_ground, _has_occasion)):
        raise Unclear


def _has_parties(scene: Scene, act: Act, effect: Node) -> bool:
    roles = roles_in(effect)
    rules = tuple(x for x in walk(effect) if isinstance(x, s.Modifier | s.Forbid))
    if any(map(is_variable, roles)) or ("opponent" in roles and "opponent" not in roles_in(rules)):
        return False
    is_of_all = isinstance(effect, e.Each) and _has_no_bounds(effect.creatures)
    if is_of_all and has(scene.outline.effects(act), e.Damage):
        return False  # "damage to all living creatures" means those in the power's reach
    if getattr(effect, "who", "") == "opponent":
        return False
    slots = {spot.slot for spot in scene.outline.path(act.spot)}
    if scene.trait and "target" in roles and not slots & {REACTION, GRANTED}:
        return False  # what holds all the time has no target
    is_triggered = scene.triggers_at(act.spot) or scene.power.manual_trigger or has(effect, s.React)
    needs_one = roles & TRIGGER_ROLES - roles_in(rules) or has(effect, e.Alter, e.Redirect)
    return bool(is_triggered or not needs_one)


def _has_no_bounds(some: c.Creatures) -> bool:
    kinds = all(has(test, c.Is) and not has(test, c.Within, c.Inside) for test in some.tests)
    return kinds and not (some.count or some.only or some.side == "ally")


def _has_ground(scene: Scene, act: Act, effect: Node) -> bool:
    """Whether there is a zone, an aura or an area for whatever speaks of one."""
    reach, holders = scene.power.range, scene.outline.around(act.spot)
    in_a_zone = any(e.creates(x, "area") for x in (effect, *(holder.effect for holder in holders)))
    in_an_aura = scene.aura is not None or has((effect, *(x.effect for x in holders)), s.Aura)
    for node in walk(effect):
        match node:
            case c.Trigger("enters area" | "leaves area") if not (in_a_zone or in_an_aura):
                return False
            case c.Inside() | s.Terrain() if not (in_a_zone or in_an_aura or reach.shape):
                return False
            case s.Terrain(kind) if not in_a_zone and (kind == "blocking" or not in_an_aura):
                return False
            case c.Within(of=of) if of == THIS_ZONE and not in_a_zone:
                return False
            case e.Create(body="area", of=None) | c.Place("outside" | "inside", "user") if (
                not reach.shape
            ):
                return False
            case c.Place("nearer", squares=0):
                return False  # no attack has made a charge of it
            case e.Force(from_middle=True) if reach.shape != "burst":
                return False
    return True


def _has_occasion(scene: Scene, act: Act, effect: Node) -> bool:
    """Whether there is a roll, a trigger or a lasting effect for whatever speaks of one."""
    moments = {trigger.moment for trigger in scene.triggers_at(act.spot)}
    moments.update(node.moment for node in walk(effect) if isinstance(node, c.Trigger))
    slots = {spot.slot for spot in scene.outline.path(act.spot)}
    for node in walk(effect):
        match node:
            case c.Creatures() if has(node.tests, c.HasHit):
                return False
            case c.Place("outside", "attacker") if not moments or moments - {"attacks", "hits"}:
                return False
            case e.Save(against_what="trigger") if moments and moments <= _BRING_NO_EFFECT:
                return False
            case Amount() if node == UNSAID:
                return False
            case s.Modifier() if has(node.amount, c.Did):
                return False
            case s.Duration() if node == FOR_THE_TRIGGER and not moments:
                return False  # a trigger that the GM judges leaves no roll for it to bear on
            case e.May(action=str()) if REACTION not in slots:
                return False
            case e.Reroll() if scene.attacks and not (moments or scene.power.manual_trigger):
                return False  # the card's own roll is over by now
            case e.Alter() if node == HITS and moments != {"misses"}:
                return False
            case e.Dispel() if node is effect and not slots & {REACTION, GRANTED, HELD}:
                return False
            case e.Attack() if SUSTAIN.slot in slots and HELD in slots:
                return False
    return True
