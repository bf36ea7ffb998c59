"""A sentence as effects: who does each deed, and how far each "if", "can" and "or" reaches."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from bloodied.cards.meaning.blows import said_of_blows
from bloodied.cards.meaning.deeds import perform, with_each
from bloodied.cards.meaning.outline import Spot
from bloodied.cards.meaning.parties import IT, Blows, Party, role_of
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.clauses import Body, Opener, Step, Steps, Subject
from bloodied.cards.syntax.phrases import Unclear
from bloodied.cards.syntax.verbs import CREATURE
from bloodied.model import effects as e
from bloodied.model.words import Role

Rest = Callable[[], None]  # says what a frame governs
Say = Callable[[Step], None]


def carry_out(scene: Scene, body: Body) -> None:
    place = 0
    while place < len(body):
        item = body[place]
        if isinstance(item, Opener):
            end = next((n for n in range(place + 1, len(body)) if _starts_anew(body[n])), len(body))
            _governed(scene, item, body[place + 1 : end])
        else:
            ends = (n for n in range(place, len(body)) if isinstance(body[n], Opener))
            end = next(ends, len(body))
            _clauses(scene, [x for x in body[place:end] if isinstance(x, Step)])
        place = end


def done_by(scene: Scene, who: Role, steps: Steps) -> None:
    """Deeds with no subject of their own, as after "forces the target to"."""
    talk = scene.talk
    outer, talk.its = talk.its, who
    _predicates(scene, steps, who, lambda step: perform(scene, step.predicate, who))
    talk.its = outer


def _starts_anew(item: Step | Opener) -> bool:
    if isinstance(item, Opener) and item.joint == ";" and item.kind != "else opener":
        raise Unclear  # in "if A, ...; if B, ...", nobody can say whether A still holds
    return isinstance(item, Opener) and item.kind == "else opener"


def _governed(scene: Scene, opener: Opener, rest: Body) -> None:
    first = rest[0]
    if opener.kind == "subject opener" and isinstance(first, Step) and first.subject:
        subject = scene.mean(first.subject.said)
        if isinstance(subject, Party):
            own = (first._replace(subject=None), *rest[1:])

            def of_one(who: Role) -> None:
                _make_subject(scene, who, inflected=False)
                scene.mean(opener.frame)(partial(carry_out, scene, own))

            with_each(scene, subject, of_one)
            return
    with scene.for_now():
        its = scene.talk.subject if opener.kind == "subject opener" else None
        scene.talk.its = its
        scene.mean(opener.frame)(partial(carry_out, scene, rest))


def _clauses(scene: Scene, steps: Sequence[Step]) -> None:
    clauses: list[list[Step]] = []
    inflected = scene.talk.inflected and scene.talk.subject is not None
    for step in steps:
        predicate = step.predicate
        is_command = predicate.shape == "command" and inflected
        opens_with_damage = (
            clauses and clauses[-1][0].subject is None and not clauses[-1][0][2].finite
        )
        if clauses and _goes_back_to_the_target(scene, clauses[-1][-1], step):
            step = step._replace(subject=Subject(CREATURE, Party(scene.talk.target)))
        if step.subject or not clauses or is_command or (opens_with_damage and predicate.finite):
            clauses.append([])
        clauses[-1].append(step)
        if predicate.finite:
            inflected = predicate.singular
    joints = [clause[0].joint for clause in clauses[1:]]
    says = [partial(_clause, scene, tuple(clause)) for clause in clauses]
    if "or" in joints:
        if not set(joints) <= {",", ";", "or"}:
            raise Unclear  # nobody can say where the brackets go
        _choice(scene, "user", says)
        return
    for say in says:
        say()


def _goes_back_to_the_target(scene: Scene, before: Step, step: Step) -> bool:
    """In "the ogre grabs the target, and ongoing 5 damage", the damage is not the ogre's."""
    deed, harm = before.predicate, step.predicate
    is_a_deed = (
        deed.verb.voice == "act"
        and deed.finite
        and not deed.inverted
        and "whom" in dict(deed.roles)
    )
    is_bare = not (step.subject or harm.finite) and (harm.inverted or harm.verb.voice == "fate")
    return is_a_deed and is_bare and step.joint == "and" and scene.within("hit", "miss")


def _choice(scene: Scene, who: Role, branches: Sequence[Rest]) -> None:
    choice = scene.add(e.Choice((("", ()),) * len(branches), who), replaces=None)
    for number, say in enumerate(branches):
        with scene.for_now(Spot(choice.number, str(number))):
            say()


def _clause(scene: Scene, steps: Steps) -> None:
    talk, first = scene.talk, steps[0]
    talk.its = None
    subject = scene.mean(first.subject.said) if first.subject else _implied(scene, first)
    if (
        first.subject
        and not first.predicate.finite
        and (subject != Party(talk.target) or first.predicate.shape == "progressive")
    ):  # "target dazed"
        raise Unclear
    if first.joint == "afterward" or (first.joint == "then" and _succeeds(scene, first, subject)):
        scene.spot = _sequel(scene)
    watch = scene.watch_at(scene.spot) if scene.aura is not None and first.joint else None
    stands = first.joint == ";" or all(map(_is_a_standing_rule, steps))
    is_anew = isinstance(subject, Party) and subject.some and (subject.deeds or stands)
    if watch and is_anew and watch.sentence == scene.sentence:  # an aura's second rule
        scene.spot, scene.standing = watch.spot, scene.trait
    if isinstance(subject, Blows):
        talk.subject = None
        _predicates(scene, steps, "user", partial(_of_blows, scene, subject))
    elif not isinstance(subject, Party):
        talk.subject = None
        _predicates(scene, steps, "user", lambda step: perform(scene, step.predicate, subject))
    elif first.subject is None and subject == IT:
        for step in steps:  # "2d6 damage, and pushes the target"
            if step.joint == ";" and step is not first and any(x.predicate.tails for x in steps):
                sure(None if step.predicate.verb is first.predicate.verb else step)  # another case
            with scene.for_now():
                if step.joint == "or" and step is not first:  # "or 7 damage to a prone target"
                    sure(step.predicate.tails or dict(step.predicate.roles).get("whom"))
                    scene.replacing = scene.replacing or ()
                _of_party(scene, _by_voice(scene, step), (step,), is_printed=False)
    else:
        subject = Party(_it(scene, first)) if subject == IT else subject
        _of_party(scene, subject, steps, is_printed=first.subject is not None)
    talk.its = None


def _is_a_standing_rule(step: Step) -> bool:
    """A bonus or a kind of ground, with no duration."""
    return not step.predicate.tails and not {"boons", "ground"}.isdisjoint(
        dict(step.predicate.roles)
    )


def _of_blows(scene: Scene, blows: Blows, step: Step) -> None:
    whom = dict(step.predicate.roles).get("whom")
    if whom and not (blows.the or blows.by or blows.on):  # "a critical hit kills the zombie"
        blows = blows._replace(on=Party("user")) if scene.mean(whom) == Party("user") else blows
    said_of_blows(scene, blows, partial(perform, scene, step.predicate))


def _of_party(scene: Scene, party: Party, steps: Steps, is_printed: bool) -> None:
    first, talk = steps[0].predicate, scene.talk
    events = [tail for kind, tail in steps[-1].predicate.tails if kind == "event tail"]
    if party.some and not party.deeds and not party.some.count and events:
        party, steps = _as_any_that(party, steps)

    def of_one(who: Role) -> None:
        other, count = talk.other, scene.outline.count
        if is_printed or first.finite:
            _make_subject(scene, who, first.singular, is_printed)
        if (
            who == "user"
            and talk.it == who
            and any("whom" in dict(x.predicate.roles) for x in steps)
        ):
            talk.it = None
        talk.its = who if is_printed or first.finite or talk.subject else None
        _predicates(scene, steps, who, lambda step: perform(scene, step.predicate, who))
        named = {role for x in scene.outline.since(count) for role in scene.mentions(x)}
        if who != "user" and is_printed:
            talk.it = talk.other = who
        elif who == "user" and (talk.other != other or talk.other in named):
            # After "the ogre pushes the target", only its verb can tell who "it" is.
            talk.it = None if is_printed and not scene.names.second_person else talk.other

    with_each(scene, party, of_one)


def _as_any_that(party: Party, steps: Steps) -> tuple[Party, Steps]:
    """ "Enemies take 5 damage when they enter" is "Any enemy that enters takes 5 damage"."""
    last = steps[-1].predicate
    for kind, tail in last.tails:
        event = dict(tail.parts).get("event") if kind == "event tail" else None
        if event and event[0].subject and event[0].subject.said == IT:
            deeds = tuple(step._replace(subject=None) for step in event)
            plain = last._replace(tails=tuple(x for x in last.tails if x[1] is not tail))
            return party._replace(deeds=deeds), (*steps[:-1], steps[-1]._replace(predicate=plain))
    return party, steps


def _make_subject(scene: Scene, who: Role, inflected: bool, is_printed: bool = True) -> None:
    talk = scene.talk
    talk.subject, talk.its, talk.inflected = who, who, inflected
    if who != "user" or (is_printed and not scene.names.second_person):
        talk.it = who


def _implied(scene: Scene, step: Step) -> Party:
    """The subject that a step borrows, or the user for a command. Else, "it": ask each verb."""
    talk, predicate = scene.talk, step.predicate
    if not predicate.takes(CREATURE):
        raise Unclear
    if predicate.shape == "command" and (talk.subject is None or talk.inflected):
        return Party("user")
    return Party(talk.subject) if talk.subject else IT


def _by_voice(scene: Scene, step: Step) -> Party:
    predicate, talk = step.predicate, scene.talk
    is_own = predicate.verb.voice != "fate" and not predicate.inverted and not predicate.negated
    return Party("user" if is_own or (scene.standing and talk.it == "user") else talk.target)


def _it(scene: Scene, step: Step) -> Role:
    talk, predicate = scene.talk, step.predicate
    if talk.it is None and not scene.names.second_person:
        if predicate.inverted or predicate.negated or predicate.verb.voice == "fate":
            return sure(talk.other)
        return sure("user" if predicate.verb.voice == "act" else None)
    return role_of(scene, IT)


def _succeeds(scene: Scene, step: Step, subject: Any) -> bool:
    """In "stunned until ..., then dazed (save ends)", the one takes the place of the other."""
    last = next(iter(scene.outline.latest()), None)
    is_timed = any(kind == "duration tail" for kind, _ in step.predicate.tails)
    if last is None or last.waits or not last.bond or last.sentence != scene.sentence:
        return False
    return is_timed and subject in (IT, Party(getattr(last.effect, "who", None)))


def _sequel(scene: Scene) -> Spot:
    last = next(iter(scene.outline.latest()), None)
    return Spot(last.number, "aftereffect") if last and last.bond else scene.spot


def _predicates(scene: Scene, steps: Sequence[Step], who: Role, say: Say) -> None:
    """Some tails are said of all the predicates since the last that had any."""
    run: list[Step] = []
    is_a_choice = bool(steps and steps[0].predicate.modal) and steps[-1].joint == "or"
    for step in steps:
        if (
            run
            and step.joint in ("afterward", "then")
            and step.predicate.tails
            and (step.joint == "afterward" or (_is_timed(run[-1]) and _is_timed(step)))
        ):
            _grouped(scene, run, who, say)
            scene.spot, run = _sequel(scene), []
        wide = _wide_tails(scene, step, run)
        if wide is None:
            _grouped(scene, run, who, say)
            run, wide = [], _wide_tails(scene, step, []) or []
        if not wide or (is_a_choice and step is not steps[-1]):  # that tail is one branch's
            run.append(step)
            continue
        is_variation = step.joint == "or" and not run
        narrow = tuple(x for x in step.predicate.tails if x not in wide)
        own = step._replace(predicate=step.predicate._replace(tails=narrow))
        with scene.for_now():
            scene.replacing = () if is_variation else scene.replacing
            _under(scene, wide, partial(_grouped, scene, [*run, own], who, say))
        run = []
    _grouped(scene, run, who, say)


def _is_timed(step: Step) -> bool:
    return any(kind == "duration tail" for kind, _ in step.predicate.tails)


def _wide_tails(scene: Scene, step: Step, before: list[Step]) -> list[tuple[str, Any]] | None:
    """Those that govern the steps before it too; None if those are no business of theirs."""
    kinds = [kind for kind, _ in step.predicate.tails]
    wide = [x for x in step.predicate.tails if x[0] in ("clause tail", "event tail", "proviso")]
    if not wide or not before:
        return wide
    is_a_case = any(
        kind != "event tail" and "action" not in dict(getattr(x, "parts", ())) for kind, x in wide
    )
    is_variation = step.joint == "or" and is_a_case  # and not "moves or attacks as a free action"
    is_variation = is_variation and not any(x.predicate.modal for x in before)
    lasts_apart = "event tail" in kinds and kinds[-1] == "duration tail"
    stands_apart = before[-1].predicate.tails or step.joint in ("then", ";")
    if is_variation or lasts_apart or (stands_apart and not _goes_on(before, step)):
        return None
    if "proviso" in kinds and not (scene.standing or _goes_on(before, step)):
        if step.predicate.finite:
            raise Unclear  # nobody can say how far back the "if" reaches
        return None
    return wide


def _goes_on(before: Sequence[Step], step: Step) -> bool:
    """After "can", a bare verb goes on with it."""
    lead = next((x.predicate for x in reversed(before) if x.predicate.shape != "command"), None)
    is_bare = step.predicate.shape == "command" and not step.predicate.modal
    return is_bare and lead is not None and lead.modal == "can" and not lead.negated


def _under(scene: Scene, tails: Sequence[tuple[str, Any]], rest: Rest) -> None:
    """The last tail is the outermost, but a duration is read as soon as the deed is."""
    for _, tail in sorted(tails, key=lambda x: x[0] != "duration tail"):
        rest = partial(_framed, scene, tail, rest)
    rest()


def _framed(scene: Scene, frame: Any, rest: Rest) -> None:
    with scene.for_now():
        its = scene.talk.its
        governs = scene.mean(frame)

        def then() -> None:
            scene.talk.its = its
            rest()

        governs(then)


def _grouped(scene: Scene, steps: Sequence[Step], who: Role, say: Say) -> None:
    replacing = scene.replacing
    for group in _groups(steps):
        lead = group[0].predicate
        if lead.negated:
            same: dict[str, Any] = {"negated": lead.negated, "modal": lead.modal}
            group[1:] = [x._replace(predicate=x.predicate._replace(**same)) for x in group[1:]]
        if any(name == "instead" for step in group for name, _ in step.predicate.roles):
            scene.replacing = scene.replacing or ()
        says = [partial(_under, scene, x.predicate.tails, partial(say, x)) for x in group]
        if lead.negated and group[-1].joint == "," and len(group) > 1:
            raise Unclear  # "cannot shift, gain ..." may forbid only the first
        if group[-1].joint == "or" and len(group) > 1 and not lead.negated:
            is_own = lead.verb.voice == "act" and not lead.inverted and lead.lemma != "be"
            _choice(scene, who if lead.modal or is_own else "user", says)
            continue
        with scene.for_now():
            if lead.modal == "can" and not lead.negated:
                scene.enter(e.May(who, ()), "effects")
            for one in says:
                one()
    scene.replacing = replacing


def _groups(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """The runs of steps that share a "can" or a "cannot", or that are joined by "or"."""
    group: list[Step] = []
    for place, step in enumerate(steps):
        listed = next((x.joint for x in steps[place:] if x.joint != ","), "")
        is_banned = step.joint == "," and step.predicate.negated and not step.predicate.singular
        if group[1:] and group[-1].joint == "or" and step.joint == "," and step.predicate.finite:
            raise Unclear  # in "A, or B, C and D", the last may go with the second only
        if group and not (listed == "or" or is_banned or _goes_on(group, step)):
            yield group
            group = []
        if listed == "or" and any(x.joint in ("and", "then") for x in group[1:]):
            raise Unclear  # nobody can say where the brackets go
        group.append(step)
    if group:
        yield group
