"""Changing what an earlier sentence said: always, or only when this one's conditions hold."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar, cast

from bloodied.cards.meaning.outline import Act, Spot
from bloodied.cards.meaning.roles import OUTCOMES, all_of, has, negated, recast, roles_in
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL, HIT, plus
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, Compare
from bloodied.model.node import walk
from bloodied.model.words import Role

E = TypeVar("E")


def conditions(scene: Scene, spot: Spot, earlier: Act) -> c.Test | None:
    """What must hold at a spot, beyond what holds for an earlier act."""
    outline = scene.outline
    theirs, tests = outline.path(earlier.spot), []
    for step in outline.path(spot):
        if step in theirs or not step.parent:
            break
        holder = outline[step.parent]
        is_elsewhere = any(x.parent == step.parent for x in theirs)
        if isinstance(holder.effect, e.If) and not is_elsewhere:
            tests.append(holder.effect.test if step.slot == "then" else negated(holder.effect.test))
        elif isinstance(holder.effect, e.May) and not outline.children(holder):
            continue  # "can pass through enemies" only allows it
        elif is_elsewhere or not (holder.spare or isinstance(holder.effect, e.Attack)):
            raise Unclear
    return all_of(*reversed(tests))


def is_outcome(test: c.Test | None) -> bool:
    """Whether it is known only once the power has done its work."""
    is_dropped = any(getattr(x, "condition", "") == "at 0 hit points" for x in walk(test))
    return is_dropped or has(test, *OUTCOMES)


def level_in(test: c.Test | None) -> int | None:
    is_level = isinstance(test, Compare) and test.subject and test.subject.name == "level"
    return test.least.flat if isinstance(test, Compare) and is_level and not test.most else None


def find(scene: Scene, kind: type[E], change: Callable[[E], object]) -> list[Act]:
    """The last act of that kind that `change` accepts, with its copies."""
    fits = (x for x in scene.outline.latest() if isinstance(x.effect, kind) and change(x.effect))
    last = next(fits, None)
    return [x for x in (last, *fits) if x and x.origin == last.origin] if last else []


def revise(scene: Scene, kind: type[E], change: Callable[[E], e.Effect | None]) -> tuple[()] | None:
    """Change the last effect that `change` accepts; None if there is none."""
    acts, outline = find(scene, kind, change), scene.outline
    for act in acts:
        new: Any = change(cast(E, act.effect))
        test = conditions(scene, scene.spot, act)
        if test is not None and new != act.effect:
            act = outline.clone(act, Spot(fork(scene, act, test).number, "then"))
        outline.change(act, effect=new)
    return () if acts else None


def fork(scene: Scene, act: Act, test: c.Test) -> Act:
    """Put in an act's place an `If`, of which it is the other case."""
    if is_outcome(test):
        raise Unclear
    outline = scene.outline
    branch = outline.add(e.If(test, ()), act.spot, scene.sentence)
    outline.change(branch, rank=act.rank, throughout=_is_asked_all_along(scene))
    outline.move(act, Spot(branch.number, "otherwise"))
    return branch


def _is_asked_all_along(scene: Scene) -> bool:
    return scene.standing and any(x.throughout for x in scene.outline.around(scene.spot))


def from_level(amount: Amount, level: int, new: Amount) -> Amount:
    if level in dict(amount.by_level):
        raise Unclear  # it is another amount that this line raises
    steps = sorted((*amount.by_level, (level, new)), key=lambda step: step[0])
    return replace(amount, by_level=tuple(steps))


def with_rule(use: e.UsePower, rule: s.Modifier) -> e.UsePower:
    """Bonuses to one number are joined, since those of one power would not stack."""
    for old in use.rules:
        if old.applies_to == rule.applies_to and old.op == rule.op == "add":
            joined = replace(old, amount=plus(old.amount, rule.amount))
            return replace(use, rules=tuple(joined if x is old else x for x in use.rules))
    return replace(use, rules=(*use.rules, rule))


def add_damage(scene: Scene, spot: Spot, who: Role, extra: e.AddedDamage) -> bool:
    """Make extra damage a part of the damage, or of the attack, that has been printed."""
    with suppress(Unclear):
        return not scene.apart and _add_damage(scene, spot, who, extra)
    return False


def _add_damage(scene: Scene, spot: Spot, who: Role, extra: e.AddedDamage) -> bool:
    outline = scene.outline
    home = outline.home(spot)
    for act in outline.latest():
        effect = act.effect
        goes_back = scene.trait and extra.instead and not scene.watch_at(spot)
        if scene.watch_at(act.spot) != scene.watch_at(spot) and not goes_back:
            continue
        if (
            isinstance(effect, e.UsePower)
            and not extra.instead
            and who == scene.talk.target
            and (conditions(scene, spot, act) in (None, HIT) and not (extra.when or extra.types))
        ):
            more = s.Modifier(("extra damage",), extra.amount)
            outline.change(act, effect=with_rule(effect, more))
            return True
        is_of_a_miss = (outline.home(act.spot).slot == "miss") != (home.slot == "miss")
        if isinstance(effect, e.Damage) and effect.who == who and not is_of_a_miss:
            if act.replaces is not None and extra.instead:
                continue
            test = conditions(scene, spot, act)
            is_moved = any(isinstance(x.effect, e.Force) for x in outline.since(act.origin))
            if is_moved and has((test, extra), c.Within):
                return False  # it asks where the target has come to
            if is_outcome(test) or has(extra.amount, c.HasHit):
                return False
            when = recast(all_of(test, extra.when), {"opponent": who})
            if extra.instead and when == CRITICAL and extra.amount.dice and not effect.amount.terms:
                set_critical_total(scene, effect.amount, extra.amount)
                return extra.types in ((), effect.types)
            is_rolled = (
                when == CRITICAL and extra.amount.dice and not (extra.instead or extra.types)
            )
            if is_rolled and not (scene.names.of_a_hero or scene.power.critical):
                scene.power = replace(scene.power, critical=extra.amount)
                return True
            for copy in (x for x in outline if x.origin == act.origin):
                outline.change(copy, effect=_with_extra(copy, replace(extra, when=when)))
            return True
    return False


def _with_extra(act: Act, extra: e.AddedDamage) -> e.Damage:
    damage = act.effect
    assert isinstance(damage, e.Damage)
    if extra.instead and extra.types in ((), damage.types):
        if extra.when is None:
            return replace(damage, amount=extra.amount)
        if level := level_in(extra.when):
            new = extra.amount
            if new.weapon_dice and not (new.terms or new.flat):  # "increase to 3[W]"
                new = replace(new, terms=damage.amount.terms, flat=damage.amount.flat)
            return replace(damage, amount=from_level(damage.amount, level, new))
    return replace(damage, extras=(*damage.extras, extra))


def set_critical_total(scene: Scene, plain: Amount, total: Amount) -> None:
    """A stat block's figure is the maximum damage and the dice that are rolled on top."""
    most = plain.flat + sum(count * sides for count, sides in plain.dice)
    extra = None if total == Amount(most) else replace(total, flat=total.flat - most)
    if plain.terms or plain.weapon_dice or scene.power.critical not in (None, extra):
        raise Unclear
    scene.power = replace(scene.power, critical=extra)


def carry(scene: Scene, act: Act, spot: Spot) -> Act:
    """Move an act elsewhere, with the conditions that it is under."""
    outline = scene.outline
    theirs = outline.around(spot)
    for holder in reversed([x for x in outline.conditions(act.spot) if x not in theirs]):
        if isinstance(holder.effect, e.Choice):
            raise Unclear
        if not isinstance(holder.effect, e.If) and outline.leaves(holder) != outline.leaves(act):
            raise Unclear  # it would be chosen twice
        slot = next(x.slot for x in outline.path(act.spot) if x.parent == holder.number)
        copy = next((x for x in outline.at(spot) if x.origin == holder.origin), None)
        spot = Spot((copy or outline.clone(holder, spot, whole=False)).number, slot)
        outline.change(holder, spare=True)
    return outline.move(act, spot)


def speaks_of(scene: Scene, act: Act, *roles: Role) -> bool:
    return not roles_in(scene.outline.effects(act)).isdisjoint(roles)


def share_with_other_cases(scene: Scene, sequel: Spot) -> None:
    """What follows an effect follows whichever effect stands in its place, too."""
    outline, host = scene.outline, scene.outline[sequel.parent]
    path = outline.path(host.spot)

    def is_another_case(act: Act) -> bool:
        theirs = outline.path(act.spot)
        forks = (x for x in path for y in theirs if x.parent == y.parent and x.slot != y.slot)
        if any(x.parent and isinstance(outline[x.parent].effect, e.If) for x in forks):
            return True
        is_earlier = getattr(act.effect, "replaced_on_failure", False)
        return is_earlier and act in outline.around(host.spot) and sequel.slot == "aftereffect"

    own: Any = host.effect
    cases = {
        x.spot: x
        for x in outline
        if isinstance(x.effect, e.Impose) and (x.effect.who, x.effect.until) == (own.who, own.until)
        if is_another_case(x)
    }
    for case in (x for x in cases.values() if not outline.at(Spot(x.number, sequel.slot))):
        for act in outline.at(sequel):
            outline.clone(act, Spot(case.number, sequel.slot))
