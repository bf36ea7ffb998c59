"""Clauses as tests: what follows "if", "while" or "that"."""

from dataclasses import replace
from functools import partial
from typing import Any

from bloodied.cards.meaning.parties import IT, Blows, Party, mention, role_of, true_of
from bloodied.cards.meaning.roles import Quality, any_of, has, is_variable, negated, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.clauses import Step, Steps
from bloodied.cards.syntax.phrases import Unclear
from bloodied.cards.syntax.predicates import Predicate
from bloodied.model import criteria as c
from bloodied.model.words import Name, Role

HOLDS = ("grabbed", "marked", "swallowed", "dominated")

_HINDRANCES = ("dazed", "stunned", "dominated", "unconscious", "dying", "petrified", "surprised")


def as_a_test(scene: Scene, steps: Steps, gap: Role | None = None) -> c.Test:
    """`gap` is the object that is left out, as in "a creature that you have marked"."""
    clauses: list[list[Step]] = []
    for step in steps:
        if step.subject or not clauses:
            clauses.append([])
        clauses[-1].append(step)
    tests = [_clause(scene, tuple(clause), gap) for clause in clauses]
    return _joined(tests, [clause[0].joint for clause in clauses])


_HINDRANCES = ("dazed", "stunned", "dominated", "unconscious", "dying", "petrified", "surprised")


def quality_of(scene: Scene, steps: Steps) -> Quality:
    """What predicates with no subject say of someone."""
    return partial(_of_one, scene, steps, None)


_HINDRANCES = ("dazed", "stunned", "dominated", "unconscious", "dying", "petrified", "surprised")


def company(scene: Scene, party: Party) -> c.Test:
    """What the user has: "an ally adjacent to the target", "no creature grabbed"."""

    def own(test: c.Test) -> c.Test:
        is_held = isinstance(test, c.Has) and test.by is None and test.condition in HOLDS
        return c.Has("candidate", getattr(test, "condition", ""), "user") if is_held else test

    some = sure(party.some)
    tests = tuple(map(own, some.tests))
    is_related = has(tests, c.Within, c.Inside, c.Under) or any(
        getattr(x, "by", None) for x in tests
    )
    if not is_related or party.article == "every" or some.pick != "chosen":
        raise Unclear
    exists = c.Exists(replace(some, tests=tests, count=0), some.count or 1)
    return c.Not(exists) if party.article == "no" else exists


_HINDRANCES = ("dazed", "stunned", "dominated", "unconscious", "dying", "petrified", "surprised")


def _joined(tests: list[c.Test], joints: list[str]) -> c.Test:
    words = set(joints[1:]) - {","}
    if len(words) > 1 or (len(tests) > 1 and not words):
        raise Unclear  # nobody can say where the brackets go
    return c.AllOf(tuple(tests)) if words == {"and"} else any_of(*tests)


_HINDRANCES = ("dazed", "stunned", "dominated", "unconscious", "dying", "petrified", "surprised")


def _clause(scene: Scene, steps: Steps, gap: Role | None) -> c.Test:
    talk = scene.talk
    if steps[0].subject is None:
        test = _of_one(scene, steps, gap, talk.its or "user")
        is_users = test == c.Has("user", "bloodied") or not has(test, c.Has, c.Is, c.Within)
        if talk.its is None and scene.within("hit", "miss") and not is_users:
            raise Unclear  # "2d6 damage while bloodied" is the user, but "if prone" may be either
        return test
    subject = scene.mean(steps[0].subject.said)
    if isinstance(subject, Blows):
        with scene.for_now():
            talk.blows = subject
            if not (subject.the and subject.by):
                raise Unclear
            return _of_one(scene, steps, gap, role_of(scene, subject.by))
    if not isinstance(subject, Party):
        return _of_one(scene, steps, gap, subject)
    if subject == IT:
        subject = Party(_it(scene, steps[0].predicate, gap))
    test = true_of(scene, subject, partial(_of_one, scene, steps, gap))
    if subject.who and gap is None and (subject.who != "user" or not scene.names.second_person):
        talk.it = subject.who
        mention(scene, subject.who)
    return test


_HINDRANCES = ("dazed", "stunned", "dominated", "unconscious", "dying", "petrified", "surprised")


def _it(scene: Scene, predicate: Predicate, gap: Role | None) -> Role:
    talk = scene.talk
    if gap is not None and not scene.names.second_person and talk.its in (None, "user"):
        return "user"  # "a creature that it can see"
    if talk.its == "user" and talk.it not in (None, "opponent"):
        return sure(talk.it)
    if talk.its in (None, "user") and talk.it is None and not scene.names.second_person:
        return sure({"act": "user", "fate": talk.other}.get(predicate.verb.voice))
    return role_of(scene, IT, gap)


_HINDRANCES = ("dazed", "stunned", "dominated", "unconscious", "dying", "petrified", "surprised")


def _of_one(scene: Scene, steps: Steps, gap: Role | None, who: Any) -> c.Test:
    talk, outer = scene.talk, scene.talk.its
    talk.its = outer if not isinstance(who, str) or is_variable(Name(who)) else Name(who)
    tests = [_predicate(scene, step.predicate, who, gap) for step in steps]
    talk.its = outer
    if (
        len(steps) > 1
        and steps[0].predicate.negated
        and steps[-1].joint == "or"
        and not any(step.predicate.finite for step in steps[1:])
    ):  # "is not dazed or stunned"
        return c.Not(any_of(negated(tests[0]), *tests[1:]))
    return _joined(tests, [step.joint for step in steps])


_HINDRANCES = ("dazed", "stunned", "dominated", "unconscious", "dying", "petrified", "surprised")


def _predicate(scene: Scene, predicate: Predicate, who: Any, gap: Role | None) -> c.Test:
    verb = predicate.verb
    sense = verb.senses["holds"]
    parts = {name: scene.mean(said) for name, said in predicate.roles}
    if parts.pop("instead", None) or predicate.modal == "would":
        raise Unclear
    if predicate.modal == "can" and "said" not in sense.names:
        raise Unclear  # being able to is not doing
    scene.already |= parts.pop("already", False) and "span" not in parts
    if verb.object and (predicate.inverted or gap):
        parts[verb.object[0]] = who if predicate.inverted else gap
    parts.setdefault("doer", None if predicate.inverted else who)
    if isinstance(agent := parts["doer"], Blows):
        scene.talk.blows, parts["doer"] = agent, sure(agent.by if agent.the else None)
    elif agent is not None and "doer" not in sense.names and predicate.inverted:
        raise Unclear
    parts |= {"scene": scene, "verb": predicate.lemma, "said": predicate}

    def with_each(parts: dict[str, Any]) -> c.Test:
        name = next((name for name, x in parts.items() if isinstance(x, Party)), None)
        if name is None:
            test: c.Test = sure(sense.of(parts))
            return test
        return true_of(scene, parts[name], lambda role: with_each(parts | {name: role}), who)

    test = with_each(parts)
    return negated(test) if predicate.negated else test


_HINDRANCES = ("dazed", "stunned", "dominated", "unconscious", "dying", "petrified", "surprised")


def is_a_hindrance(test: c.Test | None) -> bool:
    """ "You can use this power while dazed" gives leave to, and sets no requirement."""
    cases = test.tests if isinstance(test, c.AnyOf) else (test,)
    return any(x in [c.Has("user", name) for name in _HINDRANCES] for x in cases)
