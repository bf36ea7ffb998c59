"""Clauses as events to wait for, and what "whenever" makes of them."""

from dataclasses import replace
from typing import Any, NamedTuple, cast

from bloodied.cards.meaning.outline import REACTION, Act, Until
from bloodied.cards.meaning.parties import IT, Blows, Party, any_one, role_of
from bloodied.cards.meaning.roles import only, recast, roles_in, sure, variable
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import Unclear
from bloodied.cards.syntax.predicates import Predicate
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.moments import SUFFERED
from bloodied.model.words import Role

Triggers = tuple[c.Trigger, ...]
OF_A_BLOW = ("attacks", "hits", "misses", "damages", "rolls d20", "rolls damage", "shoots")
BY_AN_ATTACK = c.AttackIs(("attack",))


class Occasion(NamedTuple):
    triggers: Triggers
    who: Role | None  # whom it is said of, in the role in which they will be found
    limit: s.Limit = ""
    until: Until | None = None  # "before the end of your next turn"


def occasion_of(scene: Scene, steps: Steps, party: Party | None = None) -> Occasion:
    """`party` is the subject, where none is printed."""
    occasions: list[Occasion] = []
    subject: Any = party or Party(scene.talk.its or scene.talk.it or "user")
    for step in steps:
        subject = scene.mean(step.subject.said) if step.subject else subject
        found = _said_of(scene, subject, step.predicate)
        if step.joint == "and":
            occasions[-1] = _and_then(occasions[-1], found)
        else:
            shared = occasions and step.subject is None and _with_its_cause(occasions[-1], found)
            occasions[-1:] = [shared] if shared else occasions[-1:]
            occasions.append(found)
    triggers = tuple(dict.fromkeys(x for occasion in occasions for x in occasion.triggers))
    who = next((x.who for x in occasions if x.who != "user"), occasions[0].who)
    limit = next((x.limit for x in occasions if x.limit), "")
    return Occasion(_with_ways_joined(triggers), who, cast(Any, limit), occasions[-1].until)


def _with_its_cause(first: Occasion, second: Occasion) -> Occasion | None:
    """In "is bloodied or dropped by a melee attack", the attack is the cause of either."""
    one, other = first.triggers[-1], second.triggers[0]
    if {one.moment, other.moment} != {"bloodies", "drops"} or one.tests:
        return None
    caused = replace(one, actor=one.actor or other.actor, tests=other.tests)
    return first._replace(triggers=(*first.triggers[:-1], caused))


def _and_then(first: Occasion, second: Occasion) -> Occasion:
    """ "Attacks you and misses" is one event."""
    (outcome, *others) = second.triggers
    is_same = outcome.subject is None or all(x.subject == outcome.subject for x in first.triggers)
    is_open = outcome.moment in ("hits", "misses", "damages") and is_same and not others
    if not is_open or any(x.moment not in ("attacks", "hits") for x in first.triggers):
        raise Unclear

    def joined(trigger: c.Trigger) -> c.Trigger:
        tests = trigger.tests + outcome.tests
        if (trigger.moment, outcome.moment) == ("hits", "damages"):
            tests += (c.Not(c.AttackIs(("missed",))),)  # a miss can do damage too
        actor = trigger.actor or outcome.actor
        return replace(
            trigger,
            moment=outcome.moment,
            details=outcome.details,
            actor=actor,
            tests=tuple(dict.fromkeys(tests)),
        )

    return first._replace(triggers=tuple(map(joined, first.triggers)))


def _with_ways_joined(triggers: Triggers) -> Triggers:
    """ "Is pushed or pulled" is one trigger with two details."""
    joined: dict[object, c.Trigger] = {}
    for trigger in triggers:
        is_listed = trigger.details and trigger.moment in ("forces", "afflicts")
        key = (replace(trigger, details=()),) if is_listed else trigger
        old = joined.get(key)
        joined[key] = replace(old, details=old.details + trigger.details) if old else trigger
    return tuple(x for x in joined.values() if not any(_takes_in(y, x) for y in joined.values()))


def _takes_in(wider: c.Trigger, narrower: c.Trigger) -> bool:
    """In "moves or shifts", a shift is one event and not two."""
    is_alike = replace(wider, details=narrower.details) == narrower
    return is_alike and bool(narrower.details) and {*narrower.details} < {*wider.details}


def _said_of(scene: Scene, subject: Any, predicate: Predicate) -> Occasion:
    if isinstance(subject, Party) and subject.members and subject.either:
        each = [_said_of(scene, member, predicate) for member in subject.members]
        other = next((x.who for x in each if x.who != "user"), None)
        return each[0]._replace(triggers=sum((x.triggers for x in each), ()), who=other)
    blows = subject if isinstance(subject, Blows) else None
    party = blows.by if blows else subject if isinstance(subject, Party) else None
    some = None if party is None else any_one(scene, party)
    marker = variable()
    found = occasion_for(scene, marker, predicate, subject, some.only if some else None)

    def filled(side: c.Creatures | None) -> c.Creatures | None:
        if side is None or side.only != marker:
            return side
        return some and replace(some, tests=some.tests + side.tests)

    triggers = [
        replace(x, actor=filled(x.actor), subject=filled(x.subject)) for x in found.triggers
    ]
    if any(_is_nowhere(x.actor) for x in triggers):
        raise Unclear  # in "a nonadjacent enemy moves adjacent", each is true at another time
    first = found.triggers[0]
    acts = first.actor is not None and first.actor.only == marker
    if blows and (some is None or some.only) and triggers[0].subject:
        some, acts = some if some and some.only != "user" else triggers[0].subject, bool(some)
    who = (some.only or _role_in(triggers[0], some, acts)) if some else None
    if who is None and marker in roles_in(tuple(triggers)):
        raise Unclear
    limit = (
        "once" if (party and party.article == "first") or (blows and blows.once) else found.limit
    )
    until = found.until or (blows and blows.until) or None
    roles: dict[Role, Role] = {marker: who or marker}
    until = until and until._replace(duration=recast(until.duration, roles))
    return Occasion(recast(tuple(triggers), roles), who, cast(Any, limit), until)


def occasion_for(
    scene: Scene, marker: Role, predicate: Predicate, subject: Any = IT, known: Role | None = None
) -> Occasion:
    """The triggers of one predicate, whose subject is `only(marker)`, and is `known` or not."""
    verb, talk = predicate.verb, scene.talk
    sense = sure(verb.senses.get("happens"))
    outer, talk.its = talk.its, known or talk.its
    parts = {name: scene.mean(said) for name, said in predicate.roles}
    agent = parts.pop("doer", None)
    blows = subject if isinstance(subject, Blows) else agent if isinstance(agent, Blows) else None
    for name, part in parts.items():
        if isinstance(part, Party):
            parts[name] = _party_to(scene, part, known)
    own = only(marker) if isinstance(subject, Party | Blows) else subject
    if predicate.inverted and verb.object:
        by = blows.by if blows else agent
        parts |= {verb.object[0]: own, "doer": by and _party_to(scene, by, known)}
    else:
        parts["doer"] = own
    parts |= {"scene": scene, "verb": predicate.lemma, "said": predicate}
    if "instead" in parts or "already" in parts:
        raise Unclear
    made = sure(sense.of(parts))
    occasion = made if isinstance(made, Occasion) else Occasion((made,), marker)
    if "willingly" in parts:
        occasion = occasion._replace(triggers=tuple(map(_unforced, occasion.triggers)))
    if blows:
        occasion = of_such_attacks(scene, occasion, blows)
    for _, circumstance in predicate.tails:
        occasion = scene.mean(circumstance)(occasion)
    talk.its = outer
    return occasion


def _party_to(scene: Scene, party: Party, besides: Role | None) -> c.Creatures | None:
    if party == IT and besides is None and not scene.names.second_person:
        party = Party(role_of(scene, IT) if scene.talk.it else "user")
    some = any_one(scene, party, besides)
    return None if some.only == "opponent" else some  # a trait's "the target" is anyone


def of_such_attacks(scene: Scene, occasion: Occasion, blows: Blows) -> Occasion:
    if blows.how_many != 1:
        raise Unclear

    def such(trigger: c.Trigger) -> c.Trigger:
        needs_saying = blows.is_attack and trigger.moment not in ("attacks", "hits", "misses")
        tests = blows.tests or (BY_AN_ATTACK,) * needs_saying
        subject = _party_to(scene, blows.on, None) if blows.on else trigger.subject
        return replace(trigger, subject=subject, tests=trigger.tests + tests)

    return occasion._replace(triggers=tuple(map(such, occasion.triggers)))


def _role_in(trigger: c.Trigger, some: c.Creatures, acts: bool) -> Role | None:
    """How the referee will know the one of these who sets the trigger off."""
    if some.side != "any":
        return cast(Role, f"triggering {some.side}")
    if acts:
        return "attacker" if trigger.moment in SUFFERED else "trigger"
    by_user = trigger.actor is not None and trigger.actor.only == "user"
    return "trigger" if by_user or trigger.moment in SUFFERED else None


def attend_to(scene: Scene, occasion: Occasion) -> None:
    """What follows a trigger speaks of its parties. If it is an attack, "the attack" is that."""
    talk, who = scene.talk, occasion.who
    talk.other = "trigger" if who == "user" else who
    talk.it = "user" if who == "user" and not scene.names.second_person else talk.other
    talk.ally, talk.enemy = "triggering ally", "triggering enemy"
    if who == "user" and all(x.moment.endswith(" turn") for x in occasion.triggers):
        talk.ally = talk.enemy = None  # nobody else is a party to one's own turn
    if not all(trigger.moment in OF_A_BLOW for trigger in occasion.triggers):
        return
    actors = {x.actor and (x.actor.only or x.actor.side) for x in occasion.triggers}
    subjects = {x.subject and (x.subject.only or x.subject.side) for x in occasion.triggers}
    talk.striker = "user" if actors == {"user"} else "attacker"
    talk.victim = None
    if actors == {"user"}:
        talk.victim = "trigger"
    elif actors <= {"user", "ally", "companion"}:
        talk.victim = "triggering enemy"
    elif subjects in ({"ally"}, {"user"}):
        talk.victim = "triggering ally" if subjects == {"ally"} else "user"


def whenever(scene: Scene, occasion: Occasion) -> Act:
    """Go on with what happens each time. It lasts for as long as the card says."""
    talk = scene.talk
    bearer: Role = "user"
    if occasion.who is not None and (occasion.who == talk.target or occasion.who.startswith("#")):
        bearer = occasion.who
    is_aimless = talk.target == "opponent" or (
        scene.power.targets is None and not (scene.attacks or scene.power.triggers)
    )
    watch = s.React(occasion.triggers, (), occasion.limit)
    act = scene.enter(e.Impose(bearer, (watch,)), REACTION, waits=occasion.until is None)
    if occasion.until:
        act = scene.outline.edit(act, until=occasion.until.duration)
    attend_to(scene, occasion)
    if is_aimless and "target" not in roles_in(occasion.triggers):
        talk.target = talk.victim if talk.victim not in (None, "user") else "trigger"
    scene.standing = False
    return act


def _unforced(trigger: c.Trigger) -> c.Trigger:
    is_a_step = trigger.moment.startswith(("enters", "leaves")) and not trigger.details
    return replace(trigger, details=("walk", "shift", "teleport")) if is_a_step else trigger


def _is_nowhere(some: c.Creatures | None) -> bool:
    return some is not None and any(c.Not(test) in some.tests for test in some.tests)
