"""Putting a sentence with the earlier thing that it speaks of: a creature, a trigger or a zone."""

from dataclasses import replace

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.outline import BODY, GRANTED, HELD, REACTION, Act, Spot, Until
from bloodied.cards.meaning.revising import add_damage, conditions, with_rule
from bloodied.cards.meaning.roles import (
    OUTCOMES,
    TRIGGER_ROLES,
    has,
    is_variable,
    only,
    recast,
    roles_in,
)
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THE_TRIGGER, FOR_THIS_USE
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import walk
from bloodied.model.words import THIS_ZONE, Role

_OF_ONE_ATTACK = {"attack", "damage", "extra damage"}


def attach(scene: Scene, acts: list[Act], spot: Spot) -> None:
    """`acts` are those of a sentence that was read at `spot`."""
    outline = scene.outline
    for step in (
        _to_its_creature,
        _to_the_move,
        _to_the_initiative,
        _to_the_last_attack,
        _to_the_last_effect,
        _to_one_watch,
    ):
        for act in acts:
            if act in outline:
                step(scene, outline[act.number])
    for act in outline.at(spot):
        if act.sentence == scene.sentence and outline.leaves(act):
            _to_the_last_trigger(scene, act) or _to_the_area(scene, act)


def _to_its_creature(scene: Scene, act: Act) -> None:
    """ "That ally then shifts" goes where the ally was chosen."""
    outline = scene.outline
    bound = {holder.variable for holder in outline.around(act.spot)}
    for role in filter(is_variable, roles_in(act.effect) - bound):
        each = next((x for x in outline.latest() if x.variable == role), None)
        if each is None or not isinstance(each.effect, e.Each):
            raise Unclear
        theirs = {holder.number for holder in outline.around(each.spot)}
        holders = (x for x in outline.around(act.spot) if x.number not in (*theirs, *scene.rolls))
        whole = [act, *holders][-1]
        is_all_theirs = all(role in scene.mentions(leaf) for leaf in outline.leaves(whole))
        if not (is_all_theirs or each.effect.creatures.count == 1):
            raise Unclear
        outline.move(whole, Spot(each.number, "effects"))


def _to_the_move(scene: Scene, act: Act) -> None:
    """A guard against opportunity attacks is in force for the move that is printed before it."""
    kinds = (x.qualities for x in walk(act.effect) if isinstance(x, c.AttackIs))
    if isinstance(guard := act.effect, e.Impose) and ("opportunity",) in kinds:
        for move in scene.outline.at(act.spot):
            is_its_own = isinstance(move.effect, e.Move) and move.effect.who == guard.who
            if is_its_own and move.rank < act.rank:
                scene.outline.put_before(act, move)
                return


def _to_the_initiative(scene: Scene, act: Act) -> None:
    match act.effect:
        case e.Impose(who, (s.Modifier(("initiative",), amount, "add", when=None),)) if act.waits:
            if {x.moment for x in scene.triggers_at(act.spot)} == {"starts fight"}:
                scene.outline.change(act, effect=e.RaiseInitiative(who, amount), waits=False)


def _to_the_last_attack(scene: Scene, act: Act) -> None:
    """A bonus with no duration of its own is for the attack, or the move, that has been printed."""
    outline, effect = scene.outline, act.effect
    is_brief = act.waits or getattr(effect, "until", None) in (FOR_THIS_USE, FOR_THE_TRIGGER)
    if not (isinstance(effect, e.Impose) and is_brief) or _stands(scene, act):
        return
    changes = [x for x in effect.states if isinstance(x, s.Modifier) and not x.limit]
    home = outline.home(act.spot)
    earlier = (x for x in outline.latest() if x.origin < act.origin and outline.leaves(x) == [x])
    last = next((x for x in earlier if outline.home(x.spot) == home), None)
    is_plain = len(changes) == len(effect.states) == 1 and changes[0].op == "add"
    if is_plain and changes[0].applies_to == ("extra damage",) and effect.until != FOR_THE_TRIGGER:
        extra = e.AddedDamage(changes[0].amount, changes[0].when, changes[0].words)
        is_theirs = last and isinstance(last.effect, e.UsePower) and last.effect.who == effect.who
        if (effect.who == "user" or is_theirs) and add_damage(
            scene, act.spot, scene.talk.target, extra
        ):
            outline.remove(act)
            return
        if home.slot == "hit" and effect.who == "user" and extra.when is None:
            damage = e.Damage(scene.talk.target, extra.amount, extra.types)
            outline.change(act, effect=damage, waits=False)
            return
    if last is None:
        return
    is_of_an_attack = len(changes) == len(effect.states) and all(
        set(x.rolls) <= _OF_ONE_ATTACK for x in changes
    )
    if isinstance(use := last.effect, e.UsePower) and use.who == effect.who and is_of_an_attack:
        test = conditions(scene, act.spot, last)
        if is_plain and changes[0].applies_to == ("damage",) and not (test or changes[0].when):
            more = s.Modifier(("extra damage",), changes[0].amount)
            outline.change(last, effect=with_rule(use, more))
            outline.remove(act)
        elif test is None:
            outline.put_before(timing.time_act(scene, act, Until(FOR_THIS_USE)), last)
    elif (
        isinstance(last.effect, e.Move)
        and effect.until == FOR_THIS_USE
        and (act.spot == last.spot or not outline.conditions(act.spot))
    ):
        outline.put_before(act, last)  # "during this movement"


def _to_one_watch(scene: Scene, act: Act) -> None:
    """In a trait, what befalls each enemy whenever something happens is one rule of the user's."""
    outline, each = scene.outline, act.effect
    watch, *others = outline.children(act) or [act]
    if not (scene.trait and isinstance(each, e.Each) and act.spot == BODY) or others:
        return
    match watch.effect:
        case e.Impose(_, (s.React(on) as rule,)) if not each.creatures.count and watch.waits:
            pass
        case _:
            return
    own, reaction = only(act.variable), Spot(watch.number, REACTION)
    done = outline.at(reaction)
    outline.edit(outline.put_before(watch, act), who="user")
    if act.variable not in roles_in(on):
        outline.move(act, reaction)
        for child in done:
            outline.move(child, Spot(act.number, "effects"))
        return
    if rule.limit or not all(x.actor == own and x.moment.endswith(" turn") for x in on):
        raise Unclear
    roles: dict[Role, Role] = {act.variable: "trigger"}
    for child in outline.under(watch)[1:]:
        outline.change(child, effect=recast(child.effect, roles))
    on = recast(tuple(replace(x, actor=each.creatures) for x in on), roles)
    outline.edit(watch, states=(replace(rule, on=on),))
    outline.remove(act)


def _stands(scene: Scene, act: Act) -> bool:
    is_watched = scene.watch_at(act.spot) is not None
    is_asked = any(holder.throughout for holder in scene.outline.around(act.spot))
    is_granted = scene.outline.home(act.spot).slot == GRANTED
    return act.waits and (scene.standing or is_asked) and not (is_watched or is_granted)


def _to_the_last_effect(scene: Scene, act: Act) -> None:
    """A rule that ends an effect, or makes it harder to end, lasts as long as that does."""
    outline, effect = scene.outline, act.effect
    if not (act.waits and isinstance(effect, e.Impose)) or scene.standing or len(effect.states) > 1:
        return
    (state,) = effect.states
    lasting = (
        x for x in outline.latest() if isinstance(x.effect, e.Impose) and x.origin < act.origin
    )
    last = next((x for x in lasting if x.bond or timing.is_grab(x) or _ends(scene, act, x)), None)
    if last is None or not isinstance(old := last.effect, e.Impose):
        return
    if isinstance(state, s.Modifier) and state.applies_to == ("save",) and old.who == effect.who:
        if state.when is None and state.amount.flat < 0 and old.until == s.SAVE_ENDS:
            harden(scene, last, state.amount.flat)
            outline.remove(act)
        elif isinstance(state.when, c.SavingAgainst) and old.until.save:
            timing.time_act(scene, act, Until(old.until), last.bond)
        return
    ends_it = has(outline.effects(act), e.Dispel, e.Cure, e.MoveConjuration)
    is_once = isinstance(state, s.React) and state.limit == "once"
    if isinstance(state, s.React) and (ends_it or is_once) and not scene.area:
        last = last if last.bond else timing.time_act(scene, last, Until())
        joined = outline.edit(outline.move(act, last.spot), who=old.who)
        timing.time_act(scene, joined, Until(old.until), last.bond)
    elif isinstance(state, s.Grants) and ends_it and not (old.until.save or scene.area):
        timing.time_act(scene, act, Until(old.until), last.bond)


def _ends(scene: Scene, rule: Act, own: Act) -> bool:
    """Whether a rule does nothing but end what the user has just gained with no duration."""
    ends = (e.Dispel(), e.Cure("user", tuple(timing.names_in(own))))
    answers = [x.effect for x in scene.outline.at(Spot(rule.number, REACTION))]
    is_open = own.waits and getattr(own.effect, "who", None) == "user"
    return (
        is_open and own.sentence == rule.sentence - 1 and len(answers) == 1 and answers[0] in ends
    )


def harden(scene: Scene, act: Act, modifier: int) -> None:
    """Change the saving throws against an effect."""
    for mate in scene.outline:
        if mate.bond == act.bond and isinstance(mate.effect, e.Impose) and mate.effect.until.save:
            scene.outline.edit(mate, until=replace(mate.effect.until, save_modifier=modifier))


def _to_the_last_trigger(scene: Scene, act: Act) -> bool:
    """After a "whenever", a sentence that speaks of what happened then is a part of it."""
    outline = scene.outline
    if "stance" in scene.power.keywords and has(act.effect, s.Grants):
        return False  # an action that ends the stance can be taken at any time
    own = tuple(x.effect for x in outline.under(act) if not scene.watch_at(x.spot))
    parts = tuple(x for x in own if not (isinstance(x, e.Impose) and has(x.states, s.React)))
    refers = has(parts, *OUTCOMES, e.Dispel, e.Alter) or roles_in(parts) & TRIGGER_ROLES
    earlier = (x for x in outline.latest() if x.sentence < scene.sentence)
    before = next(earlier, None)
    watch = before and scene.watch_at(before.spot)
    if before and has(parts, e.Dispel) and outline.at(Spot(before.number, REACTION)):
        watch = before  # it was put round its answer afterward
    if not (refers and watch and before) or (scene.power.triggers and not has(parts, e.Dispel)):
        return False
    asks = [x for x in outline.at(Spot(watch.number, REACTION)) if isinstance(x.effect, e.May)]
    if watch is before:
        asks = [x for x in outline.under(watch) if isinstance(x.effect, e.May)]
    outline.move(act, Spot(asks[-1].number, "effects") if asks else Spot(watch.number, REACTION))
    return True


def is_about_an_area(scene: Scene, act: Act) -> bool:
    effects = scene.outline.effects(act)
    return has(effects, c.Inside, s.Terrain) or any(
        getattr(node, "moment", "").endswith(" area")
        or getattr(node, "of", getattr(node, "name", "")) in ("zone", THIS_ZONE)
        for node in walk(effects)
    )


def is_standing(scene: Scene, act: Act) -> bool:
    leaves = scene.outline.leaves(act)
    return bool(leaves) and all(x.waits and isinstance(x.effect, e.Impose) for x in leaves)


def _to_the_area(scene: Scene, act: Act) -> bool:
    """What is said of a zone or a conjuration, with no duration, lasts as long as that does."""
    outline, area = scene.outline, scene.area
    if not is_standing(scene, act) or (area and area.number == act.number):
        return False
    made = next((x for x in outline.latest() if e.creates(x.effect, "square")), None)
    if (
        made
        and isinstance(thing := made.effect, e.Create)
        and not made.waits
        and (thing.name in scene.mentions(act) or has(outline.effects(act), e.MoveConjuration))
    ):
        timing.time_all(scene, Until(thing.until), outline.leaves(act))
        return True
    if area is None or not is_about_an_area(scene, act):
        return False
    outline.move(act, Spot(area.number, HELD))
    return True


def is_of_its_aura(scene: Scene, act: Act) -> bool:
    """A close burst with the Aura keyword leaves an aura, and its rules last as that does."""
    reach, whole = scene.power.range, [act, *scene.outline.around(act.spot)][-1]
    makes_one = "aura" in scene.power.keywords and (reach.origin, reach.shape) == ("close", "burst")
    return makes_one and whole.spot == BODY and is_about_an_area(scene, whole)
