"""From a sentence's structure to a draft: whom each pronoun stands for, and what each frame does."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar, cast

from bloodied.cards import amending, timing
from bloodied.cards.grammar import drafts as d
from bloodied.cards.grammar.drafts import EACH, IT, ITS, OTHER, SUBJECT, Party, has, recast
from bloodied.cards.grammar.matcher import Unclear
from bloodied.cards.grammar.sentences import Body, Frame, Step
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.effects import Effects
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.words import Action, Role

T = TypeVar("T")
Inner = Callable[[], Effects]

# Moments that are told of whoever suffers them, as in "an ally takes damage".
_SUFFERED = ("damages", "bloodies", "drops", "afflicts", "forces", "heals")


@dataclass(slots=True)
class Talk:
    """What has been said so far, as far as the next words depend on it. None is "unknown"."""

    it: Role | None = "target"
    other: Role | None = "target"
    ally: Role | None = "target"
    enemy: Role | None = "target"
    targets: c.Creatures | None = None  # the card's
    third_person: bool = False  # the card has called its user by name
    standing: bool = False  # this is a trait, a stance, or under "Until ..."
    in_hit: bool = False
    attacked: bool = False  # an attack printed from here on is a secondary one
    watching: bool = False  # under "Whenever ..."
    aimless: bool = False  # a trait or stance, whose "target" is that of the attack that it follows
    per: str = ""
    action: Action | None = None  # the card's, if it is triggered
    options: tuple[tuple[str, Effects], ...] = ()  # the card's Option lines, as drafts
    subject: Party | None = None  # of the last clause in this sentence
    inflected: bool = False
    fated: bool = False


def meaning(body: Body, talk: Talk) -> Effects:
    """A sentence's draft. The talk is brought up to date."""
    talk.subject = None
    return _body(body, talk)


def _body(body: Body, talk: Talk) -> Effects:
    timed: Effects = ()
    earlier: Effects = ()  # a duration printed later may yet govern these
    clause: list[Effects] = []  # the steps since the last printed subject
    for place, item in enumerate(body):
        if isinstance(item, Frame):
            rest = _FRAMES[item.kind](item.of, partial(_body, body[place + 1 :], talk), talk)
            return timed + earlier + sum(clause, ()) + rest
        if item.subject or item.impersonal or talk.subject is None:
            earlier, clause = earlier + sum(clause, ()), []
        effects, roles = _step(item, talk)
        clause.append(effects)
        until = _resolved(item.until, roles)
        governs = [frame for frame in item.frames if frame.kind in _CLAUSE_WIDE]
        if len(clause) > 1 and any(frame.kind == "if" for frame in item.frames):
            raise Unclear  # nobody can say how far back the "if" reaches
        if item.frames and not governs:
            earlier, clause = earlier + sum(clause[:-1], ()), clause[-1:]
        if until and not item.frames:
            timed += timing.timed(_gathered(earlier + sum(clause, ())), until)
            earlier, clause = (), []
        elif item.frames:
            framed = _tails(item.frames, _gathered(sum(clause, ())), until, roles, talk)
            earlier, clause = earlier + framed, []
    return timed + _gathered(earlier + sum(clause, ()))


_CLAUSE_WIDE = ("instead", "while", "when", "per", "hit", "miss")


def _tails(
    frames: tuple[Frame, ...],
    effects: Effects,
    until: d.Until | None,
    roles: dict[Role, Role],
    talk: Talk,
) -> Effects:
    # "Takes 5 damage at the start of its turn until ..." lasts; "is dazed until ... if ..." is.
    if until and timing.is_untimed(effects):
        effects, until = timing.timed(effects, until), None
    for frame in frames:
        about = {**roles, IT: roles[ITS]} if ITS in roles else roles
        of = recast(frame.of, about)
        if frame.kind == "with" and IT in d.roles_in(frame.of):
            raise Unclear
        effects = _FRAMES[frame.kind](of, partial(tuple, effects), replace(talk))
    return timing.timed(effects, until) if until else effects


def _gathered(effects: Effects) -> Effects:
    """With what is said of one group of creatures in one place."""
    result: Effects = ()
    for effect in effects:
        follows = isinstance(effect, d.Likewise) and result and isinstance(result[-1], e.Each)
        result = amending.amended(result, (effect,)) if follows else (*result, effect)
    return result


def _roles(talk: Talk) -> dict[Role, Role]:
    known = {IT: talk.it, OTHER: talk.other, d.THE_ALLY: talk.ally, d.THE_ENEMY: talk.enemy}
    return {pronoun: role for pronoun, role in known.items() if role is not None}


def _resolved(tree: T, roles: dict[Role, Role]) -> T:
    tree = recast(tree, roles)
    if d.roles_in(tree) & (d.PRONOUNS - {EACH}):
        raise Unclear
    return tree


def _subject(step: Step, talk: Talk) -> Party:
    """The printed subject, or else the one that the step borrows or implies."""
    voice, last = step.predicate.voice, talk.subject
    if step.subject is not None:
        subject = step.subject
        if (
            subject.who == IT
            and talk.third_person
            and has(step.predicate, e.UsePower, e.Attack, d.Following)
        ):
            return Party("user", named=True) if talk.it is None else Party(talk.it, named=True)
        same = talk.targets and replace(talk.targets, tests=())
        if same and subject.creatures in (same, replace(same, count=int(same.count == 1))):
            return Party("target")  # "each ally", where the targets are allies
        return subject
    is_command = voice != "bare" and not step.inflected and (last is None or talk.inflected)
    if is_command:
        return Party("user")
    if last is not None and (voice != "bare" or last.who != "user" or talk.fated):
        return Party(EACH) if last.creatures else last
    is_own = voice == "act" or (talk.standing and talk.it == "user")
    return Party("user", named=True) if is_own else Party("target")


def _compelled(effect: e.Effect) -> e.Effect:
    """ "The target moves its speed away from you" leaves it no choice."""
    if isinstance(effect, e.Move) and effect.ends in ("nearer", "farther"):
        return replace(effect, optional=False)
    return effect


def _step(step: Step, talk: Talk) -> tuple[Effects, dict[Role, Role]]:
    """A step's effects, and the roles that its duration and tails speak of."""
    roles = _roles(talk)
    if step.impersonal:
        effects = _resolved(step.predicate.effects, roles | {ITS: talk.it or ITS})
        return effects, roles | {SUBJECT: "user", ITS: talk.it or ITS}
    subject = _subject(step, talk)
    if subject.of_targets and subject.creatures and not talk.standing:
        effects, roles = _step(replace(step, subject=Party("target")), talk)
        such = _resolved(replace(subject.creatures, count=0), _roles(talk))
        return ((e.If(c.Matches("target", such), effects),) if such.tests else effects), roles
    who = EACH if subject.creatures else _resolved(subject, roles).who
    assert who
    named = subject.named or (who == "user" and subject.who == IT)
    second_person = who == "user" and not named
    roles |= {SUBJECT: who, ITS: (talk.other or ITS) if second_person else who}
    spoken_of = d.roles_in(step.predicate)
    if OTHER in spoken_of and roles.get(OTHER) == who:
        raise Unclear
    effects = _resolved(step.predicate.effects, roles)
    if effects == (d.Options(who),) and talk.options:
        effects = (e.Choice(recast(talk.options, {"target": who} if who != "user" else {})),)
    if who != "user" and not step.modal:
        effects = tuple(map(_compelled, effects))
    if subject.creatures:
        if has(effects, e.Each):
            raise Unclear
        effects = (e.Each(_resolved(subject.creatures, _roles(talk)), effects),)
    elif EACH in d.roles_in(effects) and not has(effects, e.Each):
        effects = (d.Likewise(effects),)

    talk.third_person |= named
    if step.subject or step.predicate.voice != "bare":
        if step.subject or talk.subject is None or who == "user":
            talk.inflected = step.inflected and (step.subject is not None or talk.inflected)
        talk.inflected &= not step.modal
        talk.subject = subject if subject.creatures else Party(who, named=named)
        talk.fated = step.predicate.voice != "act"
    if who != "user":
        talk.it = talk.other = who
        if who == EACH and "target" in spoken_of:
            talk.other = "target"
    elif named:  # after "the ogre pushes the target", "it" could be either
        talk.it = None if spoken_of & {"target", OTHER} else "user"
    elif has(effects, e.Each):
        talk.it = talk.other = EACH
    return effects, roles


# Frames. Each is given what it holds, and a way to get the effects that it governs.


def _test(claim: d.Claim, inner: Inner, talk: Talk) -> tuple[c.Test, Effects]:
    roles = _roles(talk)
    test = recast(claim.test, roles)
    about = _resolved(claim.about, roles)
    if about and about.who != "user":
        talk.it = talk.other = about.who
    elif about and (about.named or claim.about == Party(IT)):
        talk.it, talk.third_person = "user", True
    subject, talk.subject = talk.subject, None
    effects = inner()
    subject = talk.subject or subject
    return _resolved(test, {SUBJECT: (subject.who or EACH) if subject else "user"}), effects


def _among(test: c.Test, effects: Effects) -> Effects | None:
    """ "Enemies take -2 while in the aura" is said of the enemies that are."""
    if EACH not in d.roles_in(test) or not all(isinstance(x, e.Each) for x in effects):
        return None
    theirs = recast(test, {EACH: "candidate"})
    return tuple(
        replace(x, creatures=replace(x.creatures, tests=(*x.creatures.tests, theirs)))
        for x in effects
        if isinstance(x, e.Each)
    )


def _if(claim: d.Claim, inner: Inner, talk: Talk) -> Effects:
    about_this_attack = claim.about is None and (
        has(claim, c.Scored) or claim.test == c.AttackIs(("critical",))
    )
    if about_this_attack and talk.standing and not talk.watching:
        raise Unclear
    test, effects = _test(claim, inner, talk)
    if among := _among(test, effects):
        return among
    if EACH in d.roles_in(test):
        inside = [x for effect in effects if isinstance(effect, d.Likewise) for x in effect.effects]
        if not all(isinstance(effect, d.Likewise) for effect in effects):
            raise Unclear
        return (d.Likewise((e.If(test, tuple(inside)),)),)
    return (e.If(test, effects),)


def _while(claim: d.Claim, inner: Inner, talk: Talk) -> Effects:
    standing, talk.standing = talk.standing, True
    test, effects = _test(claim, inner, talk)
    talk.standing = standing
    if (standing or has(test, c.Inside)) and (among := _among(test, effects)):
        return among
    lasts = [timing.is_untimed((x,)) or isinstance(x, d.MoreDamage) for x in effects]
    if not all(lasts) or has(test, d.Already, c.Scored) or EACH in d.roles_in(test):
        raise Unclear
    if standing:
        return (e.If(test, effects),)
    return timing.timed(timing.throughout(effects), d.Until(s.Duration(so_long_as=test)))


def party_to(occasion: d.Occasion) -> Role | None:
    """The role in which the party that an occasion is about will be found."""
    about, trigger = occasion.about, occasion.triggers[0]
    if about.creatures is None:
        return about.who
    if about.creatures.side != "any":
        return cast(Role, f"triggering {about.creatures.side}")
    acts = trigger.actor is not None and trigger.actor.only is None
    if acts:
        return "attacker" if trigger.moment in _SUFFERED else "trigger"
    by_user = trigger.actor is not None and trigger.actor.only == "user"
    return "trigger" if by_user or trigger.moment in _SUFFERED else None


def _when(occasion: d.Occasion, inner: Inner, talk: Talk, once: bool = False) -> Effects:
    roles = _roles(talk) | {SUBJECT: talk.it if talk.third_person and talk.it else "user"}
    if talk.standing and occasion.about.who in (IT, SUBJECT) and talk.it == "target":
        roles |= {IT: "user", SUBJECT: "user"}  # a trait has no target to speak of
    named = occasion.about.named or occasion.about.who in (IT, SUBJECT)
    occasion = _resolved(occasion, roles)
    who = party_to(occasion)
    talk.watching, talk.standing, talk.attacked, talk.in_hit = True, False, True, False
    talk.other = "trigger" if who == "user" else who
    talk.it = "user" if who == "user" and named else talk.other
    talk.third_person |= who == "user" and named
    talk.ally, talk.enemy, talk.subject = "triggering ally", "triggering enemy", None
    effects = inner()
    if talk.aimless and not has(effects, e.Attack, d.Secondary):
        effects = recast(effects, {"target": "trigger"})
    watch = s.Watch(occasion.triggers, effects, once, cast(Any, talk.per), is_early(effects))
    return d.having(watch, who="target" if who == "target" else "user")


def is_early(effects: Effects) -> bool:
    """Whether effects make sense only before their trigger takes effect."""
    for node in walk(effects):
        if isinstance(node, e.Negate | e.Reroll | e.Redirect) or node == s.Duration("trigger"):
            return True
        if isinstance(node, e.May) and node.action in ("immediate interrupt", "opportunity"):
            return True
    return False


def _until(until: d.Until, inner: Inner, talk: Talk) -> Effects:
    roles = _roles(talk)
    talk.standing = True
    effects = inner()
    if until.duration.ends == "stance":
        return effects
    who = (talk.subject and talk.subject.who) or "user"
    its = who if who != "user" or talk.third_person else roles.get(OTHER, ITS)
    return timing.timed(
        timing.throughout(effects), _resolved(until, roles | {SUBJECT: who, ITS: its})
    )


def _action(action: Action, inner: Inner, talk: Talk) -> Effects:
    effects = inner()
    who = (talk.subject and talk.subject.who) or "user"
    if has(effects, e.Each) and action not in ("free", "no action"):
        raise Unclear
    if action == talk.action and not (talk.standing or talk.watching) and who == "user":
        return effects  # the card's own action, said again
    unasked = effects[0].effects if len(effects) == 1 and isinstance(effects[0], e.May) else effects
    if action in ("standard", "move", "minor"):
        return d.having(s.Grants(action, unasked), who=who)
    if action in ("free", "no action"):
        if has(effects, e.Dispel) and not talk.watching:
            return d.having(s.Grants(action, unasked), who=who)
        return rewrite(
            effects, lambda x: replace(x, action=action) if isinstance(x, e.UsePower) else x
        )
    asked: Effects = (e.May(who, unasked, action),)
    if talk.standing and unasked == (e.Negate("half damage"),):  # it can answer nothing else
        hurt = c.Trigger("damages", None, c.Creatures(only=who), (c.AttackIs(("attack",)),))
        return d.having(s.Watch((hurt,), asked, interrupts=True), who=who)
    return asked


def _per(per: str, inner: Inner, talk: Talk) -> Effects:
    effects = inner()
    if not timing.is_untimed(effects):
        if not talk.watching:
            raise Unclear
        talk.per = per
        return effects

    def limited(node: Node) -> Node:
        if isinstance(node, e.Impose) and node.until == d.UNSAID:
            if not all(isinstance(state, s.Watch | s.Modifier) for state in node.states):
                raise Unclear
            return replace(node, states=tuple(replace(cast(Any, x), per=per) for x in node.states))
        return node

    return rewrite(effects, limited)


def _attack(attack: e.Attack, inner: Inner, talk: Talk) -> Effects:
    attack = replace(attack, secondary=talk.attacked)
    talk.it = talk.other = "target"
    talk.subject, talk.in_hit, talk.attacked = None, True, True
    return amending.amended((attack,), inner())


def _charge(_: None, inner: Inner, talk: Talk) -> Effects:
    return (e.Charge(attack=inner()),)


def _placed(where: str, _: object, inner: Inner, talk: Talk) -> Effects:
    if where == "tramples":
        talk.it, talk.other, talk.subject = None, "target", None
    effects = inner()
    if where == "hit" and (talk.in_hit or talk.standing):
        return effects
    return (d.Placed(cast(Any, where), effects),)


def _midway(spares: bool, inner: Inner, talk: Talk) -> Effects:
    sparing = (d.Revise(e.Move, (("spares", True),)),) if spares else ()
    return (d.Placed("midway", inner()), *sparing)


def _later(delay: s.Duration, inner: Inner, talk: Talk) -> Effects:
    """What happens later is the aftereffect of a token that lasts until then."""
    delay = _resolved(delay, _roles(talk) | {ITS: talk.it or ITS})
    effects = inner()
    if not effects or has(effects, d.Likewise) or (talk.standing and not talk.watching):
        raise Unclear
    others = d.roles_in(effects) - {"user", "candidate"}
    if not others <= {"target"}:
        raise Unclear
    bearer: Role = "target" if others else "user"
    return (e.Impose(bearer, (d.PENDING,), delay, aftereffect=effects),)


def _choose(party: Party, inner: Inner, talk: Talk) -> Effects:
    creatures = _resolved(party.creatures, _roles(talk))
    assert creatures
    if talk.targets and creatures == replace(talk.targets, tests=()):
        talk.it = talk.other = "target"  # the card's Target line has said so already
        return inner()
    talk.it = talk.other = talk.ally = talk.enemy = EACH
    return (e.Each(creatures, ()), *inner())


_FRAMES: dict[str, Callable[[Any, Inner, Talk], Effects]] = {
    "if": _if,
    "while": _while,
    "when": _when,
    "once": partial(_when, once=True),
    "until": _until,
    "action": _action,
    "per": _per,
    "attack": _attack,
    "charge": _charge,
    "before": partial(_placed, "before"),
    "hit": partial(_placed, "hit"),
    "miss": partial(_placed, "miss"),
    "success": partial(_placed, "success"),
    "trampling": partial(_placed, "tramples"),
    "after each": partial(_placed, "after_each"),
    "either": partial(_placed, "either"),
    "so": partial(_placed, "so"),
    "with": lambda manner, inner, talk: amending.amended(inner(), manner),
    "later": _later,
    "not damage": lambda _, inner, talk: (d.NotDamage(inner()),),
    "midway": _midway,
    "otherwise": lambda _, inner, talk: (d.Otherwise(inner()),),
    "instead": lambda _, inner, talk: (d.Instead(inner()),),
    "choose": _choose,
    "plain": lambda _, inner, talk: inner(),
}
