"""Putting a card's acts in the order in which they happen, once its entries have been read."""

import re
from dataclasses import replace

from bloodied.cards.lexicon.frames.waiting import limited
from bloodied.cards.meaning import timing
from bloodied.cards.meaning.attaching import is_of_its_aura, is_standing
from bloodied.cards.meaning.lowering import Lowering, is_further
from bloodied.cards.meaning.outline import (
    AFTER,
    BEFORE,
    BODY,
    EITHER,
    HELD,
    REACTION,
    SUSTAIN,
    Act,
    Call,
    Spot,
    Until,
)
from bloodied.cards.meaning.revising import carry, is_outcome
from bloodied.cards.meaning.roles import all_of, has, negated, only, recast, roles_in
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.standing import conditional
from bloodied.cards.meaning.stock import CRITICAL, FOR_THIS_USE, MISSED, lapsed
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import asks, is_negative
from bloodied.model.node import walk
from bloodied.model.power import Usage, grant

_ASIDE = Spot(0, "aside")  # an attack that is made only where a sentence calls for it
_KEEPS = re.compile(r"\b(persist|remain|last|continue|sustain)s?\b(?! turn)", re.I)
_OF_ONE_ATTACK = {"attack", "damage", "extra damage"}
_GOES_ON = ("end of next turn", "start of next turn", "end of next round")


def finished(scene: Scene, times: dict[int, int], stands: bool) -> e.Effects:
    """`times` is how often each attack is rolled."""
    outline = scene.outline
    for act in outline:
        if _changes_the_roll(scene, act):
            _before_the_roll(scene, act)
    for act in outline.at(Spot(scene.rolls[0], "hit")) if scene.rolls else ():
        if getattr(getattr(act.effect, "test", None), "anyone", False):
            _once_for_all(scene, act)
    _place_rolls(scene)
    for number, count in times.items():
        for _ in range(count - 1):
            first = outline.put_before(outline.clone(outline[number], BODY), outline[number])
            if getattr(first.effect, "hand", "") == "each":
                outline.edit(first, hand="")
                outline.edit(outline[number], hand="off")
    _hold(scene, stands)
    timing.time_the_rest(scene, list(outline))
    _watch_for_the_end(scene)
    lowering = Lowering(scene)
    before, body, after, either = map(lowering.effects, (BEFORE, BODY, AFTER, EITHER))
    if scene.power.sustain:
        sustain = replace(scene.power.sustain, effects=lowering.effects(SUSTAIN))
        scene.power = replace(scene.power, sustain=sustain)
    if either:
        body = (e.Choice((("after", body + either), ("before", either + body))),)
    return (
        tuple(_confined(scene, x) for x in before + body + after)
        if stands
        else before + body + after
    )


def changes_to_a_roll(act: Act) -> tuple[s.Modifier, ...]:
    """What it does to the user's attack and damage rolls, if that is all that it does."""
    effect = act.effect
    states = effect.states if isinstance(effect, e.Impose) and effect.who == "user" else ()
    changes = tuple(x for x in states if isinstance(x, s.Modifier) and not x.limit)
    is_all = changes == states and all(set(x.rolls) <= _OF_ONE_ATTACK for x in changes)
    return changes if is_all else ()


def is_of_the_roll(act: Act) -> bool:
    effect = act.effect
    if not (isinstance(effect, e.Impose) and effect.until == FOR_THIS_USE and effect.who == "user"):
        return False
    return all(isinstance(x, s.Modifier) for x in effect.states)


def _changes_the_roll(scene: Scene, act: Act) -> bool:
    """ "On this attack" holds from before the roll, wherever it is printed."""
    outline, home = scene.outline, scene.outline.home(act.spot)
    is_late = home.slot == "hit" or (home == BODY and scene.rolls and act.origin > scene.rolls[0])
    is_of_a_later_one = any(
        isinstance(x.effect, e.UsePower | e.Move | Call)
        and x.rank > act.rank
        and x.sentence <= act.sentence + 1
        and (x.sentence == act.sentence or not has(act.effect, c.AttackIs))
        for x in outline.at(act.spot)
    )
    return bool(is_late) and is_of_the_roll(act) and not is_of_a_later_one


def _before_the_roll(scene: Scene, act: Act) -> None:
    """What it asks of the target is asked of each, as the roll is made."""
    outline = scene.outline
    holders = tuple(x.effect for x in outline.conditions(act.spot))
    tests = [x.test for x in holders if isinstance(x, e.If)]
    if has(holders, e.Each, e.Choice) or is_outcome(all_of(*tests)):
        raise Unclear(act.sentence)  # by then it is too late
    if not changes_to_a_roll(act) and "target" not in roles_in(holders):
        carry(scene, act, BEFORE)
        return
    slots = [x.slot for x in outline.path(act.spot) if x.slot in ("then", "otherwise")]
    asked = all_of(
        *(x if slot == "then" else negated(x) for x, slot in zip(tests, slots, strict=False))
    )
    states = changes_to_a_roll(act)
    if not states or (has(holders, e.May) and any(is_negative(x.amount) for x in states)):
        raise Unclear(act.sentence)  # what is only for the better is always wanted
    confined = recast(conditional(asked, states) if asked else states, {"target": "opponent"})
    outline.edit(outline.move(act, BEFORE), states=confined)


def before_the_granted_attack(scene: Scene, count: int) -> bool:
    """ "The ally gains a bonus to the attack roll", in some case, comes before that attack."""
    outline, use = scene.outline, scene.last(e.UsePower)
    acts = [x for x in outline.since(count) if not isinstance(x.effect, e.If)]
    if use is None or len(acts) != 1 or not isinstance(bonus := acts[0].effect, e.Impose):
        return False
    changes = [x for x in bonus.states if isinstance(x, s.Modifier)]
    is_brief = acts[0].waits or bonus.until == FOR_THIS_USE
    is_of_the_roll = changes and all(set(x.rolls) <= _OF_ONE_ATTACK for x in changes)
    if not (is_brief and is_of_the_roll and bonus.who == getattr(use.effect, "who", "") != "user"):
        return False
    act = timing.time_act(scene, acts[0], Until(FOR_THIS_USE))
    asks = [x for x in outline.around(act.spot) if x.origin > use.origin]
    outline.put_before(asks[-1] if asks else act, use)
    return True


def _once_for_all(scene: Scene, act: Act) -> None:
    """ "If it hits at least one target", in a Hit line, is asked when all the rolls are made."""
    if "target" in scene.mentions(act):
        raise Unclear(act.sentence)
    scene.outline.move(act, AFTER)


def with_its_lead_in(scene: Scene) -> None:
    """In a stat block, the attack that is announced just before the Attack line is that one."""
    outline = scene.outline
    last = next(iter(outline.latest()), None)
    if (
        last is None
        or scene.names.of_a_hero
        or scene.last(Call)
        or not isinstance(use := last.effect, e.UsePower)
    ):
        return
    if (
        use.who != "user"
        or use.against not in (None, "target")
        or use.rules
        or use.spread == "different"
    ):
        raise Unclear(last.sentence)
    if use.power == "charge":
        outline.change(last, effect=e.Charge())
        outline.add(Call("own"), Spot(last.number, "attack"), last.sentence)
        return
    outline.change(last, effect=Call("own"))
    for _ in range(use.times - 1):
        outline.clone(outline[last.number], last.spot)


def _place_rolls(scene: Scene) -> None:
    """An attack is made where a sentence calls for it. Otherwise a further one follows a hit."""
    outline = scene.outline
    calls = [act for act in outline if isinstance(act.effect, Call) and act.effect.which != "again"]
    made = {Lowering(scene).roll_for(call).number: call for call in calls}
    for place, number in enumerate(scene.rolls):
        if number in made:
            outline.move(outline[number], _ASIDE)
            _reaches_as_it_moves(scene, made[number], is_first=not is_further(outline[number]))
            some = getattr(outline[number].effect, "creatures", None)
            if (
                some
                and some.count == 1
                and getattr(made[number].effect, "aim", "") == "same target"
            ):
                outline.edit(outline[number], creatures=only("target"))
        elif is_further(outline[number]):
            unread = (x.effect.text for x in outline if isinstance(x.effect, e.Manual))
            if any("attack" in text.lower() for text in unread):
                raise Unclear(ROLLS_UNPLACED)
            if not place:
                continue
            first = next(
                x
                for x in outline.under(outline[scene.rolls[place - 1]])
                if isinstance(x.effect, e.Attack)
            )
            outline.move(outline[number], Spot(first.number, "hit"))


ROLLS_UNPLACED = -1  # in place of a sentence: the further attacks go to the GM


def _reaches_as_it_moves(scene: Scene, call: Act, is_first: bool) -> None:
    """A move finds its own targets, among those that the Target line allows."""
    power, holders = scene.power, scene.outline.around(call.spot)
    holder = next((x for x in holders if isinstance(x.effect, e.Move | e.Charge)), None)
    if holder is None or not is_first:
        return
    if power.range.shape or (
        power.range.origin == "ranged" and isinstance(holder.effect, e.Charge)
    ):
        raise Unclear(call.sentence)
    if isinstance(move := holder.effect, e.Move) and (some := power.targets):
        if some.only or has(some, c.Within, c.InReach):
            raise Unclear(call.sentence)
        is_shared = scene.outline.home(call.spot).slot == "midway" and some.count > 1
        count = some.count if is_shared else move.meets.count
        meets = replace(move.meets, tests=move.meets.tests + some.tests, count=count)
        scene.outline.edit(holder, meets=meets)
        scene.power = replace(power, targets=None)


def _hold(scene: Scene, stands: bool) -> None:
    """What a trait, a stance or an aura gives with no duration lasts as long as that does."""
    outline, power = scene.outline, scene.power
    acts = [act for act in outline.at(BODY) if is_standing(scene, act)]
    holder = e.Impose(
        "user", (), s.Duration(part_of="stance" if "stance" in power.keywords else "form")
    )
    if scene.trait:
        acts = [
            x
            for x in outline.at(BODY)
            if not all(isinstance(y.effect, e.Manual) for y in outline.leaves(x))
        ]
        holder = e.Impose("user", ())
    elif not stands:
        acts = [act for act in acts if is_of_its_aura(scene, act)]
        holder = e.Impose("user", (s.Aura(power.range.size), grant("minor", (e.Dispel(),))))
    if acts:
        spot = Spot(
            outline.put_before(outline.add(holder, BODY, acts[0].sentence), acts[0]).number, HELD
        )
        for act in acts:
            outline.move(act, spot)
    for act in outline.at(BODY) + outline.at(BEFORE):
        if _watches_the_area(scene, act) and isinstance(act.effect, e.Impose):
            zone = outline.add(e.Create("zone", "area", (), act.effect.until), BODY, act.sentence)
            outline.change(
                outline.edit(outline.move(act, Spot(zone.number, HELD)), until=s.Duration()),
                waits=True,
                bond=0,
            )


def _watches_the_area(scene: Scene, act: Act) -> bool:
    """ "Until ..., any creature that enters the area ..." makes a zone of it."""
    is_entered = any(getattr(x, "moment", "") == "enters area" for x in walk(act.effect))
    return is_entered and not act.waits and scene.aura is None and scene.area is None


def _confined(scene: Scene, effect: e.Effect) -> e.Effect:
    """A trait's Recharge and Requirement, and a rule that stops it, confine its states."""
    power = scene.power
    if not isinstance(effect, e.Impose):
        return effect
    if not scene.trait:  # what a stance gives for the encounter still ends with the stance
        is_endless = effect.who == "user" and effect.until == s.Duration(until=effect.until.until)
        whole = s.STANCE if "stance" in power.keywords else s.Duration(part_of="form")
        return (
            replace(effect, until=replace(whole, until=effect.until.until))
            if is_endless
            else effect
        )
    token = lapsed(power.name)
    lapsing = tuple(state for state in effect.states if token in walk(state))
    states = tuple(state for state in effect.states if state not in lapsing)
    if power.usage != Usage():
        limits: dict[Usage, s.Limit] = {Usage("turn"): "turn", Usage("round"): "round"}
        if not has(states, s.Modifier) or has(states, s.React):
            limits[Usage("encounter")] = "once"
        if power.usage not in limits:
            raise Unclear
        states = tuple(limited(state, limits[power.usage]) for state in states)
    test = all_of(*power.requirements, c.Not(c.Has("user", token.name)) if lapsing else None)
    if "target" in roles_in(test) or not states:
        raise Unclear
    return replace(effect, states=(conditional(test, states) if test else states) + lapsing)


# A Special line changes the power. What it does not say when to do is the GM's.


def place_special(scene: Scene, act: Act) -> None:
    outline, effect = scene.outline, act.effect
    leaves = [leaf.effect for leaf in outline.leaves(act)]
    test = effect.test if isinstance(effect, e.If) else None
    lasting = [x for x in leaves if isinstance(x, e.Impose)]
    is_of_the_hit = test and (
        test == CRITICAL
        or asks(test, "natural roll")
        or all(getattr(x, "who", "") == "target" for x in leaves)
    )
    if test in (MISSED, c.Not(c.HasHit(anyone=True))) and leaves == [e.Recharge(scene.power.name)]:
        scene.power = replace(scene.power, usage=replace(scene.power.usage, reliable=True))
        outline.remove(act)
    elif not leaves or isinstance(effect, e.Manual):
        outline.move(act, BEFORE)
    elif is_outcome(test):
        outline.move(act, AFTER)
    elif is_of_the_hit and scene.rolls:
        outline.move(act, Spot(scene.rolls[0], "hit"))
    elif (
        not has(outline.effects(act), e.May)
        and all(map(changes_to_a_roll, outline.leaves(act)))
        and all(map(is_of_the_roll, outline.leaves(act)))
    ):
        for leaf in outline.leaves(act):
            _before_the_roll(scene, leaf)
    elif lasting == leaves and all(x.until == FOR_THIS_USE for x in lasting):
        outline.move(act, BEFORE)
    elif lasting == leaves and all("turn" in x.until.clock for x in lasting):
        outline.move(act, AFTER)
    else:
        raise Unclear(act.sentence)


# Sustaining


def with_its_sustaining(scene: Scene, text: str) -> None:
    """ "If ..., the effect ends" in a Sustain line is said of what is sustained."""
    outline, sustain = scene.outline, scene.power.sustain
    assert sustain
    for act in outline.at(SUSTAIN):
        if [x.effect for x in outline.at(Spot(act.number, REACTION))] == [e.Dispel()]:
            scene.ends_when += scene.triggers_at(Spot(act.number, REACTION))
            outline.remove(act)
    effects = tuple(x for act in outline.at(SUSTAIN) for x in outline.effects(act))
    extends = bool(_KEEPS.search(text)) or not has(effects, e.Impose, e.Attack, Call)
    scene.power = replace(scene.power, sustain=replace(sustain, extends=extends))


def _watch_for_the_end(scene: Scene) -> None:
    """What is sustained watches for the moments that end it, or that end its being sustained."""
    targets, outline = scene.power.targets, scene.outline
    is_shared = targets is not None and targets.count != 1 and not targets.only
    kinds = (
        (scene.ends_when, e.Dispel(whole=is_shared)),
        (scene.sustain_until, e.Dispel(sustaining=True)),
    )
    watches = tuple(s.React(triggers, (ending,)) for triggers, ending in kinds if triggers)
    if not watches:
        return
    kept = {
        act.bond or act.number: act
        for act in outline
        if isinstance(act.effect, e.Impose) or e.creates(act.effect, "area")
        if act.effect.until.clock in _GOES_ON and not scene.watch_at(act.spot)
    }
    if not kept or (
        scene.sustain_until and scene.power.sustain and not scene.power.sustain.extends
    ):
        raise Unclear
    for act in kept.values():
        outline.edit(act, states=(*getattr(act.effect, "states", ()), *watches))


def under_one_condition(scene: Scene, acts: list[Act]) -> None:
    """The "if" that opens a Weapon entry governs all its sentences."""
    if not acts or not isinstance(acts[0].effect, e.If):
        return
    for act in acts:
        if act.spot == acts[0].spot and not isinstance(act.effect, e.If | e.Manual):
            scene.outline.move(act, Spot(acts[0].number, "then"))
