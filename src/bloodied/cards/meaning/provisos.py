"""What "if" makes of the rest of its sentence."""

from collections.abc import Callable
from dataclasses import replace

from bloodied.cards.meaning.occasions import Triggers
from bloodied.cards.meaning.outline import REACTION, Act, Spot
from bloodied.cards.meaning.roles import has, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL, FOR_THIS_USE, HIT, MISSED
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import walk
from bloodied.model.words import Role

Rest = Callable[[], None]


def provided(scene: Scene, test: c.Test, rest: Rest) -> None:
    already, scene.already = scene.already, False
    if has(test, c.HasHit, c.Bloodies) and _waits_for_another_attack(scene, test, rest):
        return
    if scene.standing and test == CRITICAL:
        raise Unclear  # that is an event
    if test in (HIT, MISSED):
        _after_each_use(scene)
    branch = scene.enter(e.If(test, ()), "then")
    if isinstance(test, c.Exists) and test.least == 1:  # "that ally" is one of those
        found = scene.enter(e.Each(replace(test.creatures, count=1), ()), "effects", spare=True)
        if test.creatures.side == "ally":
            scene.talk.ally = found.variable
        elif test.creatures.side == "enemy" and not scene.power.targets:
            scene.talk.enemy = found.variable
    rest()
    if already:
        _ask_earlier(scene, scene.outline[branch.number], test)


def _after_each_use(scene: Scene) -> None:
    """After "attacks each enemy", "on a hit" is asked of each of them."""
    last = next(iter(scene.outline.latest()), None)
    if last and isinstance(last.effect, e.UsePower) and last.effect.who == "user":
        holders = scene.outline.around(last.spot)[:1]
        if holders and holders[0].variable == last.effect.against:
            scene.spot, scene.talk.target = last.spot, holders[0].variable
            scene.talk.other = scene.talk.it = holders[0].variable
        elif any(spot.slot == "tramples" for spot in scene.outline.path(last.spot)):
            scene.spot = last.spot


def otherwise(scene: Scene, rest: Rest) -> None:
    outline = scene.outline
    last = sure(next((x for x in outline.latest() if isinstance(x.effect, e.If)), None))
    is_open = outline.children(last) and not outline.at(Spot(last.number, "otherwise"))
    if not is_open or last.sentence < scene.sentence - 1:
        raise Unclear
    scene.spot = Spot(last.number, "otherwise")
    rest()


def _ask_earlier(scene: Scene, branch: Act, test: c.Test) -> None:
    """ "Already" asks how things stood before this power's own damage or condition took hold."""
    is_of_wounds = any(getattr(x, "condition", "") == "bloodied" for x in walk(test))
    kind = e.Damage if is_of_wounds else e.Impose
    before = [x for x in scene.outline.at(branch.spot) if x.rank < branch.rank]
    if changes := [x for x in before if has(scene.outline.effects(x), kind)]:
        scene.outline.put_before(branch, changes[0] if is_of_wounds else changes[-1])


def _waits_for_another_attack(scene: Scene, test: c.Test, rest: Rest) -> bool:
    """Whether "if it hits" is said of the next attack or the trigger, and not the card's own."""
    last = next(iter(scene.outline.latest()), None)
    if last and isinstance(bonus := last.effect, e.Impose) and bonus.until != FOR_THIS_USE:
        once = [x for x in bonus.states if isinstance(x, s.Modifier) and x.limit == "once"]
        if once and set(once[-1].rolls) <= {"attack", "damage", "extra damage"}:
            tests = tuple(filter(None, [once[-1].when]))
            attack = c.Trigger("attacks", only(bonus.who), None, tests)
            _await(scene, bonus.who, (attack,), test, bonus.until, rest)
            return True
    if scene.has_attacked or (has(test, c.Bloodies) and scene.last(e.Damage)):
        return False
    is_early = scene.power.interrupts or scene.last(e.Reroll, e.Alter)
    undecided = ("attacks", "hits", "misses") if is_early else ("attacks",)
    if not scene.answers(*undecided) or any(x.effect == e.CANCEL for x in scene.outline):
        raise Unclear
    attacks = scene.triggers
    if scene.last(e.Redirect):  # it lands on someone else
        attacks = tuple(replace(x, subject=None) for x in attacks)
    if not (is_early or scene.watch_at(scene.spot)):
        if scene.power.action not in ("free", "no action"):
            raise Unclear
        scene.power = replace(scene.power, interrupts=True)
    _await(scene, "user", attacks, test, s.Duration("end of this turn"), rest)
    return True


def _await(
    scene: Scene, who: Role, attacks: Triggers, test: c.Test, until: s.Duration, rest: Rest
) -> None:
    """Either outcome ends the wait."""
    if test not in (HIT, MISSED):
        raise Unclear
    watches = tuple(
        s.React(
            tuple(replace(x, moment=moment) for x in attacks),
            (e.Dispel(alone=True),) * (test != outcome),
        )
        for moment, outcome in (("hits", HIT), ("misses", MISSED))
    )
    if who == "user" and scene.power.range.origin == "personal":
        scene.talk.target = "trigger"
    scene.enter(e.Impose(who, watches, until), REACTION)
    if has(tuple(x.effect for x in scene.made_by(rest)), e.Alter, e.Reroll):
        raise Unclear
    scene.add(e.Dispel(alone=True), replaces=None)
