"""A sentence as a run of steps, each a predicate with its subject if it has one.

The same run is read in three moods, under these kinds:

    body                      effects, among which stand openers: "If it is prone, push it"
    event, fact               what follows "when", or "if": with a subject
    own event, own fact       the same with no subject: "when first bloodied", "while prone"
    deeds                     effects with no subject: what follows "can use an action to"
    gapped event, gapped fact with no object: the end of "a creature that you have marked"
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bloodied.cards.syntax.matcher import Matcher, likeliest
from bloodied.cards.syntax.phrases import Readings, Scan, means, scanner
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import CREATURE, SUBJECTS

_STEP = 3  # a doubt, so that a phrase that is known whole wins over its parts


class Subject(NamedTuple):
    kind: str
    said: Any


class Step(NamedTuple):
    joint: str
    subject: Subject | None
    predicate: Predicate


class Opener(NamedTuple):
    """A phrase that governs the rest of its sentence."""

    joint: str
    frame: Any
    kind: str  # a "subject opener", such as "While bloodied,", is said of whoever comes next


Steps = tuple[Step, ...]
Body = tuple[Step | Opener, ...]

means("joint", "[,|;] (and|but) [,]|[,] plus|[,] as well as|[,] and in addition ,", "and")
means("joint", ",", ",")
means("joint", "[,|;] or", "or")
means("joint", "[,|;] [and|but] then [,]|[,] followed by", "then")
means("joint", "[,|;] [and] (after that|thereafter) [,]", "afterward")
means("joint", ";", ";")
means("inner joint", "[,] (and|but)", "and")
means("inner joint", ",", ",")
means("inner joint", "[,] or [again] [when|if|after|until]|[,] and (again [when|after]|when)", "or")


@scanner("subject")
def _subjects(matcher: Matcher, place: int) -> Readings:
    return [
        (Subject(kind, said), after, doubt)
        for kind in SUBJECTS
        for said, end, doubt in matcher.read(kind, place)
        for after in {end, end + (matcher.words[end] in ("each", "both", "all"))}
        if end > place
    ]


def _steps(
    matcher: Matcher, place: int, mood: str, joint: str, kind: str | None, subjects: bool
) -> Iterator[tuple[Steps, int, int]]:
    """`kind` is that of the subject which a step can borrow, if there is one."""
    starts: Readings = [(None, place, 0)] if kind else []
    for subject, start, doubt in starts + (matcher.read("subject", place) if subjects else []):
        for predicates, end, more in matcher.read(mood, start):
            first = predicates[0][1]
            if subject is None:
                fits = first.takes(kind or "") or (
                    mood in ("does", "bans") and first.takes(CREATURE)
                )
            else:
                fits = first.takes(subject.kind) and (first.finite or mood == "does")
                more += 2 * (not first.finite)
            if fits:
                later = (Step(word, None, predicate) for word, predicate in predicates[1:])
                yield (Step(joint, subject, first), *later), end, doubt + more + _STEP


def _run(mood: str, opens_bare: bool, subjects: bool = True, joints: str = "inner joint") -> Scan:
    has_openers = joints == "joint"

    def scan(matcher: Matcher, start: int) -> Readings:
        waiting: dict[int, Readings] = {start: [(((), ""), start, 0)]}
        found: Readings = []
        while waiting:
            place = min(waiting)
            for (body, joint), _, doubt in likeliest(waiting.pop(place)):
                for opener, end, more in _openers(matcher, place, joint) if has_openers else ():
                    waiting.setdefault(end, []).append((((*body, opener), ""), end, doubt + more))
                said = [x.subject.kind for x in body if isinstance(x, Step) and x.subject]
                kind = said[-1] if said else CREATURE if opens_bare else None
                can_have = subjects and (has_openers or bool(body) or not opens_bare)
                onward_steps = [*_steps(matcher, place, mood, joint, kind, can_have)]
                if mood == "does" and joint in (",", "or") and _is_a_ban(body[-1]):
                    onward_steps = [x for x in onward_steps if joint == "," or x[0][0].subject]
                    onward_steps += _steps(matcher, place, "bans", joint, kind, False)
                if body and isinstance(body[-1], Opener) and matcher.words[place - 1].isalpha():
                    onward_steps = [x for x in onward_steps if not _may_be_its_end(x[0][0])]
                for steps, end, more in onward_steps:
                    found.append((body + steps, end, doubt + more))
                    for word, after, _ in matcher.read(joints, end):
                        onward = ((body + steps, word), after, doubt + more)
                        waiting.setdefault(after, []).append(onward)
        return likeliest(x for x in found if has_openers or x[0][-1].joint != ",")

    return scan


def _may_be_its_end(step: Step) -> bool:
    """In "if it is a devil marked by you", the condition runs on."""
    return step.subject is None and step.predicate.shape == "passive" and not step.predicate.finite


def _is_a_ban(item: Step | Opener) -> bool:
    """In "cannot shift or charge", the second verb is forbidden too."""
    return isinstance(item, Step) and bool(item.predicate.negated)


def _openers(matcher: Matcher, place: int, joint: str) -> Iterator[tuple[Opener, int, int]]:
    for kind in ("opener", "subject opener", "else opener"):
        for frame, end, doubt in matcher.read(kind, place):
            yield Opener(joint, frame, kind), end, doubt + _STEP


def _gapped(mood: str) -> Scan:
    return lambda matcher, place: list(_steps(matcher, place, f"{mood} gap", "", None, True))


scanner("body")(_run("does", opens_bare=True, joints="joint"))
scanner("deeds")(_run("does", opens_bare=True, subjects=False))
scanner("event")(_run("happens", opens_bare=False))
scanner("fact")(_run("holds", opens_bare=False))
scanner("own event")(_run("happens", opens_bare=True, subjects=False))
scanner("own fact")(_run("holds", opens_bare=True, subjects=False))
scanner("gapped event")(_gapped("happens"))
scanner("gapped fact")(_gapped("holds"))
