"""Giving lasting effects their durations: those that are printed, and those that go unsaid."""

from dataclasses import replace

from bloodied.cards.meaning.outline import GRANTED, HELD, REACTION, Act, Spot, Until
from bloodied.cards.meaning.roles import TRIGGER_ROLES, all_of, has, negated, only, roles_in, sure
from bloodied.cards.meaning.scene import EARLY, Scene
from bloodied.cards.meaning.stock import FOR_THE_TRIGGER, FOR_THIS_USE, PRONE
from bloodied.cards.syntax.phrases import Unclear
from bloodied.cards.syntax.tokens import sentences_of
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.bans import BANS
from bloodied.model.node import walk
from bloodied.model.power import grant
from bloodied.model.words import Action, Role

NEXT_TURN = s.Duration("end of next turn")
ALONG_WITH_IT = ("nothing",)  # a failed save's "also dazed (save ends both)" replaces only this
HOLDS, HELD_FAST = frozenset(("restrained", "immobilized")), s.Token(s.HELD_FAST)
_UNPRINTED = 10_000  # bonds from here on are of durations that are only implied
_SUCCEEDS_ANOTHER = ("quarry", "prey", "oath of enmity", "focus")


def is_grab(act: Act) -> bool:
    grabs = (s.Condition, "grabbed"), (s.Condition, "swallowed")
    states = getattr(act.effect, "states", ())
    return bool(states) and all((type(x), getattr(x, "name", "")) in grabs for x in states)


def last_lasting(scene: Scene, savable: bool = False) -> Act | None:
    """The last effect that the card has put on a creature and given a duration."""
    for act in scene.outline.latest():
        if isinstance(act.effect, e.Impose) and act.bond and (act.effect.until.save or not savable):
            return act
    return None


def last_grab(scene: Scene, *names: str) -> Act | None:
    grabs = (x for x in scene.outline.latest() if is_grab(x))
    return next((x for x in grabs if not names or names_in(x).intersection(names)), None)


def names_in(act: Act) -> set[str]:
    return {getattr(state, "name", "") for state in getattr(act.effect, "states", ())}


def time_last(scene: Scene, until: Until, acts: list[Act]) -> None:
    """A duration after some acts is that of the last to lack one, and of its fellows."""
    outline = scene.outline
    waiting = [act for act in acts if act.waits and outline.home(act.spot).slot != HELD]
    if not waiting:
        if not acts or getattr(acts[-1].effect, "states", ()) != (PRONE,):
            raise Unclear
        return  # standing up ends it, whatever is printed
    home = outline.home(waiting[-1].spot)
    time_all(scene, until, [act for act in waiting if outline.home(act.spot) == home])


def time_all(scene: Scene, until: Until, acts: list[Act]) -> None:
    if until.saves != "all" and not all(map(is_grab, acts)):
        acts = [act for act in acts if not is_grab(act)]  # escaping ends those
    if not acts:
        raise Unclear
    if until.duration == s.WHILE_HELD and (hold := _a_hold_of_its_own(scene, acts)):
        scene.outline.edit(
            hold, states=tuple(dict.fromkeys((*getattr(hold.effect, "states", ()), HELD_FAST)))
        )
        until = Until()
    if until.duration.save:
        acts = [_on_the_one_who_saves(scene, act) for act in acts]
        who = sure(getattr(acts[-1].effect, "who", None))
        acts = [act for act in acts if getattr(act.effect, "who", None) == who]
    bond = 0 if until.saves == "each" else acts[0].number
    is_alone = len(acts) == 1 and len(getattr(acts[0].effect, "states", ())) == 1
    if until.saves == "all" and is_alone and scene.within("first_failed_save"):
        scene.outline.change(acts[0], replaces=acts[0].replaces or ALONG_WITH_IT)
    if until.saves in ("same", "as before"):
        until, bond = _as_before(scene, until, acts[0])
    for act in acts:
        time_act(
            scene,
            act,
            until if act is acts[0] else until._replace(or_action=None, dismissal=None),
            bond,
        )


def _a_hold_of_its_own(scene: Scene, acts: list[Act]) -> Act | None:
    """ "Restrained until it escapes", where there is no grab to escape from."""
    needs = walk((scene.power.targets, scene.power.requirements, scene.power.triggers))
    if last_grab(scene) or any(getattr(x, "condition", "") == "grabbed" for x in needs):
        return None
    return next((x for x in acts if names_in(x) & HOLDS), None)


def _on_the_one_who_saves(scene: Scene, act: Act) -> Act:
    """What waits for something to befall the target is the target's to save against."""
    target = scene.talk.target
    match act.effect:
        case e.Impose("user", (s.React(on),)) if target in roles_in(on):
            return scene.outline.edit(act, who=target)
        case e.Impose(who, states) if who != target and target in roles_in(states):
            each = next((x for x in scene.outline.around(act.spot) if x.variable == who), None)
            if each:  # "your allies gain +2 against it (save ends)"
                return radiated_by(scene, target, each)
            return scene.outline.edit(act, who=target, states=(s.Radiate(only(who), states),))
    return act


def radiated_by(scene: Scene, who: Role, each: Act) -> Act:
    """What is said of some creatures holds of whoever is one, while an effect is on `who`."""
    outline = scene.outline
    if outline.home(each.spot).slot == HELD:
        return outline[each.spot.parent]
    holder = outline.put_before(scene.add(e.Impose(who, ()), waits=True), each)
    outline.move(each, Spot(holder.number, HELD))
    return holder


def _as_before(scene: Scene, until: Until, act: Act) -> tuple[Until, int]:
    """As the last effect lasts. What ends with a save or early is one effect with it."""
    who = getattr(act.effect, "who", None)
    own = {x.number for x in scene.outline.under(act)}
    for last in (x for x in scene.outline.latest() if x.number not in own):
        if last.bond and isinstance(last.effect, e.Impose | e.Create):
            duration = last.effect.until
            is_own = getattr(last.effect, "who", None) == who
            if until.saves == "same" and not duration.save:
                continue
            if not is_own and (duration.save or duration.until or duration.so_long_as):
                return Until(_while_it_is_borne(scene, sure(who), last)), act.number
            return Until(duration), last.bond
    if until.saves == "same":
        return until, act.number
    sure(last_grab(scene))
    return Until(s.WHILE_HELD), act.number


def _while_it_is_borne(scene: Scene, who: Role, other: Act) -> s.Duration:
    """What the user has for as long as an effect is on its target."""
    if who == "user" and getattr(other.effect, "who", None) == "target":
        for mate in (x for x in scene.outline if x.bond == other.bond):
            match getattr(mate.effect, "states", ()):
                case (s.Condition(name) | s.Token(name), *_):
                    return s.Duration(so_long_as=c.Has("target", name, "user"))
                case (s.Ongoing(_, types), *_):
                    return s.Duration(so_long_as=c.TakesOngoing("target", types))
    raise Unclear


def time_act(scene: Scene, act: Act, until: Until, bond: int = 0) -> Act:
    duration, effect = until.duration, scene.outline[act.number].effect
    if isinstance(effect, e.Create):
        is_makers = all((x.subject or x.actor) == only("user") for x in duration.until)
        if duration.save or duration.so_long_as or not is_makers:
            raise Unclear
    elif isinstance(effect, e.Impose):
        if duration.so_long_as == s.WHILE_HELD.so_long_as and is_grab(act):
            duration = replace(duration, so_long_as=None)
        if duration.clock == "end of this turn" and duration.whose != "user":
            # "Until the end of its turn" means its next, unless its turn is the trigger's.
            triggers = scene.triggers_at(act.spot)
            targets = scene.power.targets
            is_acting = duration.whose != "target" or (targets and targets.only in TRIGGER_ROLES)
            is_now = any(is_acting or x.moment.endswith(" turn") for x in triggers)
            ends = replace(duration, whose="user")
            duration = ends if is_now else replace(duration, clock="end of next turn")
        for holder in scene.outline.conditions(act.spot):
            is_of_the_user = getattr(holder.effect, "test", None) == c.Has("user", "bloodied")
            if (
                is_of_the_user
                and effect.who == "target"
                and has(effect.states[:1], s.Ongoing, s.Condition)
            ):
                scene.outline.change(holder, throughout=False)  # it says when the blow does this
    if until.or_action and isinstance(effect, e.Impose | e.Create):
        scene.outline.edit(act, states=(*effect.states, grant(until.or_action, (e.Dispel(),))))
    if until.dismissal:
        _let_it_be_dismissed(scene, scene.outline[act.number], until.dismissal, duration)
    scene.outline.edit(act, until=duration)
    return scene.outline.change(act, waits=False, bond=bond or act.number)


def _let_it_be_dismissed(scene: Scene, act: Act, action: Action, duration: s.Duration) -> None:
    is_own = getattr(act.effect, "who", "user") == "user"
    ending = grant(action, (e.Dispel(whole=not is_own),))
    if is_own:
        scene.outline.edit(act, states=(*getattr(act.effect, "states", ()), ending))
    elif duration.save or duration.until:
        raise Unclear  # the user's part would outlast the other's
    else:
        scene.outline.add(e.Impose("user", (ending,), duration), act.spot, scene.sentence)


def time_the_rest(scene: Scene, acts: list[Act]) -> None:
    """Give each act that lacks one the duration that its place implies."""
    outline = scene.outline
    for act in (outline[x.number] for x in acts if x in outline):
        if act.waits and outline.home(act.spot).slot != HELD and not _tie(scene, act):
            duration = _while_it_holds(scene, act) or _implied(scene, act)
            until = Until(duration or _until_the_gm_says(scene, act))
            time_act(scene, act, until, act.sentence + _UNPRINTED)


def _until_the_gm_says(scene: Scene, act: Act) -> s.Duration:
    """A condition that ends its entry with no duration takes hold, and the GM is asked how long."""
    match act.effect:
        case e.Impose("target", (s.Condition(name),)) if (
            not act.spot.parent or act.spot.slot == "hit"
        ):
            for line in (x for x in scene.power.card.lines if x.label == scene.label):
                if line.text.rstrip(". ").endswith(name):
                    scene.outline.add(e.Manual(sentences_of(line.text)[-1]), act.spot, act.sentence)
                    return s.Duration()
    raise Unclear(act.sentence)


def _tie(scene: Scene, act: Act) -> bool:
    """A rule about an effect or a grab, with no duration of its own, lasts as long as that does."""
    outline = scene.outline
    earlier = (x for x in outline.latest() if x.origin < act.origin and (x.bond or is_grab(x)))
    last = next((x for x in earlier if x.bond < _UNPRINTED or is_grab(x)), None)
    if last is None or not isinstance(old := last.effect, e.Impose):
        return False
    if has(act.effect, s.Forbid) and has(act.effect, c.SavingAgainst) and old.until.save:
        time_act(scene, act, Until(old.until), last.bond)
        return True
    if any(x.throughout for x in outline.conditions(act.spot)):
        return False
    if not isinstance(effect := act.effect, e.Impose) or outline.home(last.spot) != outline.home(
        act.spot
    ):
        return False
    parts = list(walk(outline.effects(act)))
    if is_grab(last) or old.until == s.WHILE_HELD:
        is_of_it = "swallowed" in names_in(last) or all(map(_is_of_a_grab, effect.states))
        is_too_late = any(
            getattr(x, "moment", "") == "escapes" and x.details != ("failure",)
            for x in parts
            if isinstance(x, c.Trigger) and has(effect, s.React)
        )
        if (
            is_grab(act)
            or is_too_late
            or not (is_of_it and old.who in (effect.who, *scene.mentions(act)))
        ):
            return False
        time_act(scene, act, Until(s.WHILE_HELD))
        return True
    if outline.conditions(act.spot) or not _goes_with(scene, act, last):
        return False
    time_act(
        scene, outline.edit(outline.move(act, last.spot), who=old.who), Until(old.until), last.bond
    )
    return True


def _goes_with(scene: Scene, act: Act, last: Act) -> bool:
    """Whether it is one more thing that a mark or a named effect does, or waits on the effect."""
    who, mates = (
        getattr(last.effect, "who", None),
        [x for x in scene.outline if x.bond == last.bond],
    )
    names = {name for mate in mates for name in names_in(mate)}
    parts = list(walk(scene.outline.effects(act)))
    if not has(act.effect, s.React):
        is_named = any(
            isinstance(x, s.Token) for y in mates for x in getattr(y.effect, "states", ())
        )
        return (
            is_named
            and who == "target" == getattr(act.effect, "who", None)
            and not has(act.effect, s.Ongoing)
        )
    asks = any(
        isinstance(x, c.Has) and x.who == who and x.condition in names for x in walk(act.effect)
    )
    punishes = "marked" in names and who == getattr(act.effect, "who", None)
    return asks or punishes or any(map(_speaks_of_its_own, parts))


def _is_of_a_grab(state: s.State) -> bool:
    return (
        isinstance(state, s.React)
        or getattr(state, "applies_to", ()) == ("escape",)
        or state in (s.Token(s.DRAGGING), BANS["unable to make opportunity attacks on a foe"])
    )


def _speaks_of_its_own(node: object) -> bool:
    match node:
        case e.Save(against_what="this") | e.RaiseOngoing(own=True):
            return True
        case c.Trigger("damages", details=details):
            return any(x.startswith("ongoing ") for x in details)
    return False


def _while_it_holds(scene: Scene, act: Act) -> s.Duration | None:
    """With no other duration, "while it is adjacent" ends the effect as soon as it fails."""
    outline, tests = scene.outline, []
    while act.spot.parent and (holder := outline[act.spot.parent]).throughout:
        if not isinstance(holder.effect, e.If):
            break
        tests.append(holder.effect.test if act.spot.slot == "then" else negated(holder.effect.test))
        act = outline.put_before(act, holder)
    if has(tuple(tests), c.AttackIs, c.HasHit):
        raise Unclear(act.sentence)
    return s.Duration(so_long_as=all_of(*tests)) if tests else None


def _implied(scene: Scene, act: Act) -> s.Duration | None:
    effect = act.effect
    if not isinstance(effect, e.Impose):
        return NEXT_TURN if scene.sustained else None
    states, outline = effect.states, scene.outline
    triggers = scene.triggers_at(act.spot)
    is_once = all(isinstance(x, s.Modifier | s.React) and x.limit == "once" for x in states)
    if "condition" in scene.power.keywords or (is_grab(act) and not scene.sustained) or is_once:
        return s.Duration()
    if _is_a_ruling(scene) and effect.who == "target" and has(states, s.Condition, s.Ongoing):
        return s.Duration()
    if HELD_FAST in states:
        return s.Duration()
    is_alone = not any(x.waits and x.number != act.number for x in outline.at(act.spot))
    if (
        all(isinstance(x, s.Ongoing) for x in states)
        and is_alone
        and not (last_grab(scene) or scene.sustained)
    ):
        return s.SAVE_ENDS  # as the rules have it of all ongoing damage
    if names_in(act) == {"petrified"} and outline.home(act.spot).slot.endswith("failed_save"):
        return s.Duration()  # the last stage, from which no save leads back
    if effect.who == scene.names.summoned and not scene.triggers_at(act.spot):
        return s.Duration()  # these are its statistics
    if states == (BANS["staying hidden"],) and triggers:
        return s.Duration("end of this turn")
    if all(isinstance(state, s.Modifier) for state in states) and (brief := _brief(scene, act)):
        return brief
    if effect.who == "user" and any(
        getattr(x, "condition", "") in _SUCCEEDS_ANOTHER for x in walk(states)
    ):
        return s.REUSE
    slots = {child.spot.slot for child in outline.children(act)}
    is_sustained = scene.sustained and not scene.watch_at(act.spot)
    return NEXT_TURN if is_sustained and not slots & {REACTION, GRANTED} else None


def _is_a_ruling(scene: Scene) -> bool:
    """The GM's own words, with no card around them, hold until the GM lifts them."""
    return scene.power.action == "no action" and len(scene.power.card.lines) == 2


def _brief(scene: Scene, act: Act) -> s.Duration | None:
    """A bonus with no duration is for the roll that is being made."""
    assert isinstance(act.effect, e.Impose)
    changes = [state for state in act.effect.states if isinstance(state, s.Modifier)]
    outline, moments = scene.outline, {x.moment for x in scene.triggers_at(act.spot)}
    if any({"initiative", "speed"} & set(x.applies_to) for x in changes):
        return None  # initiative has been rolled by now, and no roll has a speed
    asks = [x.effect.action for x in outline.around(act.spot) if isinstance(x.effect, e.May)]
    is_early = any(x in EARLY for x in asks) if scene.watch_at(act.spot) else scene.power.interrupts
    is_of_damage = all(set(x.rolls) <= {"damage", "extra damage"} for x in changes)
    is_own = outline.home(act.spot).slot not in ("hit", "miss")
    if is_own and moments and (is_early or moments <= {"attacks", "rolls d20", "saves"}):
        return FOR_THE_TRIGGER
    if is_own and moments and moments <= {"hits", "rolls damage"} and is_of_damage:
        return FOR_THE_TRIGGER
    later = [x for x in outline.since(act.origin) if x.sentence >= act.sentence]
    attacks_next = any(isinstance(x.effect, e.UsePower | e.Attack) for x in later)
    if act.effect.who == "user" and (scene.label == "Special" or attacks_next):
        return FOR_THIS_USE
    return None
