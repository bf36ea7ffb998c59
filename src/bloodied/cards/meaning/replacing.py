"""What "instead" replaces: the last thing like it that the card has said."""

from dataclasses import replace

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.outline import Act, Spot, Until
from bloodied.cards.meaning.revising import add_damage, conditions, fork, from_level, level_in
from bloodied.cards.meaning.roles import has
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import PRONE
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.bans import name_of

# A Level line, or a stronger form of a power, replaces what it repeats and adds the rest.
WHAT_IT_REPEATS = ("",)
_WORSE_THAN: dict[object, set[object]] = {
    "slowed": {"immobilized", "restrained", "stunned", "unconscious", "petrified"},
    "immobilized": {"restrained", "stunned", "unconscious", "petrified"},
    "dazed": {"stunned", "dominated", "unconscious"},
}
_FINAL = {"petrified", "unconscious"}  # with no duration of their own, no save ends these
_ANSWERS = (e.Alter, e.Redirect, e.Reroll, e.Dispel)


def make_replacements(scene: Scene, acts: list[Act]) -> None:
    outline = scene.outline
    groups: dict[Spot, list[Act]] = {}
    if any(_is_the_next_stage(scene, act) for act in acts):
        acts = [
            outline.change(x, replaces=())
            if x.bond and x.replaces in (None, timing.ALONG_WITH_IT)
            else x
            for x in acts
        ]
    for act in (x for x in acts if x.replaces is not None and x in outline):
        spot = next(x for x in outline.path(act.spot) if not _is_asked(scene, x))
        if outline.home(act.spot) == outline.home(spot) and _is_outermost(scene, act):
            groups.setdefault(spot, []).append(act)
    for spot, group in groups.items():
        if outline.home(spot).slot.endswith("failed_save"):
            _on_a_failed_save(scene, outline.home(spot), group)
        else:
            _replace(scene, spot, group)
    for act in (x for x in acts if x in outline):
        outline.change(act, replaces=None)


def _is_the_next_stage(scene: Scene, act: Act) -> bool:
    """A failed save's effect that repeats the old one, or outdoes it, needs no "instead"."""
    if act not in scene.outline or act.spot.slot != "first_failed_save" or not act.bond:
        return False
    old = scene.outline[act.spot.parent]
    olds = [x.effect for x in scene.outline.at(old.spot) if x.bond == old.bond]
    news = [x.effect for x in scene.outline.at(act.spot) if x.bond == act.bond]
    had, got = (
        {kind for x in some if isinstance(x, e.Impose) for kind in _kinds(x)}
        for some in (olds, news)
    )
    return all(kind in got or got & _WORSE_THAN.get(kind, set()) for kind in had)


def _is_asked(scene: Scene, spot: Spot) -> bool:
    holder = scene.outline[spot.parent] if spot.parent else None
    return bool(holder and isinstance(holder.effect, e.May) and holder.sentence == scene.sentence)


def _is_outermost(scene: Scene, act: Act) -> bool:
    return all(x.replaces is None for x in scene.outline.around(act.spot))


def _replace(scene: Scene, spot: Spot, group: list[Act]) -> None:
    outline = scene.outline
    is_told = group[0].replaces != WHAT_IT_REPEATS
    rest = [act for act in group if not _renumbers(scene, spot, act)]
    pairs = [(act, _like(scene, act, spot)) for act in rest]
    olds = list({old.number: old for _, found in pairs for old in found}.values())
    if not olds:
        is_triggered = scene.triggered or scene.triggers_at(spot)
        is_an_answer = is_triggered and all(_answers(act.effect) for act in rest)
        if rest == group and is_told and not (is_an_answer or scene.within("miss")):
            raise Unclear
        return
    if len({old.spot for old in olds}) > 1:
        raise Unclear
    test = conditions(scene, spot, olds[0])
    for act, found in pairs:
        like = found[0] if found else olds[0]
        if act.waits and like.bond and isinstance(like.effect, e.Impose):
            timing.time_act(scene, act, Until(like.effect.until), like.bond)
        elif found and like.waits and act.bond and isinstance(act.effect, e.Impose):
            timing.time_act(scene, like, Until(act.effect.until), act.bond)  # it is printed once
        elif (
            act.bond
            and like.bond
            and getattr(act.effect, "until", 0) == getattr(like.effect, "until", 1)
        ):
            outline.change(act, bond=like.bond)
    news = [act for act, found in pairs if found or is_told]
    news = [act if act.spot == spot else outline[act.spot.parent] for act in news]
    branch = fork(scene, olds[0], test) if test else None
    for new in news:
        if branch:
            outline.move(new, Spot(branch.number, "then"))
        else:
            outline.put_before(new, olds[0])
    for old in olds:
        if branch:
            outline.move(old, Spot(branch.number, "otherwise"))
        else:
            outline.remove(old)


def _answers(effect: object) -> bool:
    return (
        isinstance(effect, _ANSWERS)
        or getattr(effect, "automatic", False)
        or getattr(effect, "how", "") == "set"
    )


def _renumbers(scene: Scene, spot: Spot, act: Act) -> bool:
    """New damage, or more healing at a higher level, is another amount in the old effect."""
    effect, outline = act.effect, scene.outline
    if act.spot != spot:
        return False
    if isinstance(effect, e.Damage) and not (effect.extras or effect.half):
        other = e.AddedDamage(effect.amount, None, effect.types, instead=True)
        if add_damage(scene, spot, effect.who, other):
            outline.remove(act)
            return True
    heals = [x for x in outline.latest() if isinstance(x.effect, e.Heal) and x.replaces is None]
    old = heals[0].effect if heals else None
    if not (isinstance(effect, e.Heal | e.Damage) and isinstance(old, e.Heal)):
        return False
    amount = effect.amount
    if amount == Amount(dice=amount.dice) and old.amount.dice:  # "Level 6: 2d6"
        amount = replace(old.amount, dice=amount.dice, by_level=())
    elif getattr(effect, "how", None) != old.how:
        return False
    if not (level := level_in(conditions(scene, spot, heals[0]))):
        return False
    outline.edit(heals[0], amount=from_level(old.amount, level, amount))
    outline.remove(act)
    return True


def _kinds(effect: e.Impose) -> set[object]:
    return {
        name_of(x) or getattr(x, "name", "") or getattr(x, "applies_to", type(x))
        for x in effect.states
    }


def _is_a_plight(effect: e.Impose) -> bool:
    return effect.states != (PRONE,) and all(
        isinstance(state, s.Condition | s.Forbid) for state in effect.states
    )


def _like(scene: Scene, new: Act, spot: Spot) -> list[Act]:
    outline, effect = scene.outline, new.effect
    if isinstance(effect, e.RaiseOngoing):
        return [x for x in outline.latest() if has(getattr(x.effect, "states", ())[:1], s.Ongoing)][
            :1
        ]
    of_a_miss = outline.home(spot).slot == "miss"
    earlier = [
        old
        for old in outline.latest()
        if old.replaces is None
        and type(old.effect) is type(effect)
        and getattr(old.effect, "who", None) == getattr(effect, "who", None)
        and getattr(old.effect, "how", None) == getattr(effect, "how", None)
        and (outline.home(old.spot).slot == "miss") == of_a_miss
        and not outline.home(old.spot).slot.endswith(("save", "aftereffect"))
    ]
    lasting = [(old, old.effect) for old in earlier if isinstance(old.effect, e.Impose)]
    if not isinstance(effect, e.Impose):
        return earlier[:1]
    named = set(new.replaces or ()) - {""}
    found = [old for old, theirs in lasting if _kinds(theirs) & (named or _kinds(effect))]
    if named and not found:
        raise Unclear
    if not found and new.replaces != WHAT_IT_REPEATS:  # a condition takes a condition's place
        found = [old for old, theirs in lasting if _is_a_plight(theirs) == _is_a_plight(effect)]
        return [old for old in found if old is found[0] or old.bond == found[0].bond != 0]
    return [old for old in found if old is found[0] or (named and old.bond == found[0].bond)]


def _on_a_failed_save(scene: Scene, spot: Spot, group: list[Act]) -> None:
    """The new effect ends the old, and takes over those parts of it that are not named."""
    outline = scene.outline
    old = outline[spot.parent]
    named: set[object] = {name for act in group for name in act.replaces or ()}
    for act in outline.at(spot) if named else ():  # what is said anew is not kept as well
        named |= _kinds(act.effect) if isinstance(act.effect, e.Impose) else set()
    if spot.slot == "second_failed_save":
        first = [
            x for y in outline.at(Spot(old.number, "first_failed_save")) for x in outline.under(y)
        ]
        names = (name_of(x) for act in first for x in getattr(act.effect, "states", ()))
        cure = e.Cure(getattr(old.effect, "who", "target"), tuple(filter(None, names)))
        outline.put_before(outline.add(cure, spot, scene.sentence), outline.at(spot)[0])
        return
    outline.edit(old, replaced_on_failure=True)
    if spot.slot != "first_failed_save":
        raise Unclear
    for act in (x for x in group if x.waits and named and not timing.names_in(x) & _FINAL):
        timing.time_act(
            scene, act, Until(getattr(old.effect, "until", s.SAVE_ENDS)), group[0].number
        )
    bond = outline[group[0].number].bond
    for mate in outline.at(old.spot) if named else ():
        if (
            mate.bond == old.bond
            and isinstance(mate.effect, e.Impose)
            and isinstance(old.effect, e.Impose)
            and not _kinds(mate.effect) & named
            and mate.effect.who == old.effect.who
        ):
            kept = outline.clone(mate, spot, whole=mate.number != old.number)
            outline.change(outline.edit(kept, replaced_on_failure=False), bond=bond)
