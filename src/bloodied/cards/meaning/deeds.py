"""One predicate as an effect: its roles are filled, and its verb says what happens."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.bans import averts, forbidding
from bloodied.cards.meaning.occasions import occasion_for, occasion_of, whenever
from bloodied.cards.meaning.outline import Call, Until
from bloodied.cards.meaning.parties import Blows, Party, chosen, for_each, mention
from bloodied.cards.meaning.roles import is_variable, sure, variable
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import Unclear
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import CREATURE
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.words import Role


def with_each(
    scene: Scene, party: Party, then: Callable[[Role], None], besides: Role | None = None
) -> None:
    """As `for_each`; but of "any enemy that shifts" it is said whenever one does."""
    if not party.deeds:
        for_each(scene, party, then, besides)
        return
    with scene.for_now():
        its, scene.talk.its = scene.talk.its, None
        occasion = occasion_of(scene, party.deeds, party._replace(deeds=()))
        whenever(scene, occasion)
        scene.talk.its = its
        then(sure(occasion.who))
        spot = scene.spot
    scene.spot = spot  # the rest of the sentence happens then too


def perform(scene: Scene, predicate: Predicate, subject: Any) -> None:
    """The subject is a role, or else the thing that the clause is about."""
    verb, sense = predicate.verb, sure(predicate.sense("does"))
    if predicate.modal == "would" or predicate.past:
        raise Unclear
    if predicate.negated and sense is verb.senses.get("happens"):
        _deny(scene, predicate, subject)
        return
    parts = {name: scene.mean(said) for name, said in predicate.roles if name != "instead"}
    agent = parts.pop("doer", None)
    if "already" in parts or (agent and "doer" not in sense.names):
        raise Unclear
    with scene.for_now():
        if predicate.inverted and verb.object:
            agent = agent.by if isinstance(agent, Blows) and agent.the else agent
            if isinstance(agent, Blows):
                raise Unclear
            parts |= {verb.object[0]: subject, "doer": agent and chosen(scene, agent, subject)}
            parts["doer"] = parts["doer"] or "user"
        elif verb.subject == CREATURE and "doer" in sense.names and not isinstance(subject, str):
            raise Unclear  # a thing cannot do what only a creature can
        else:
            parts["doer"] = subject
        parts |= {"scene": scene, "verb": predicate.lemma, "said": predicate}

        def with_roles(parts: dict[str, Any]) -> None:
            name = next((name for name, x in parts.items() if isinstance(x, Party)), None)
            if name is None:
                _record(scene, sure(sense.of(parts)), subject)
            else:
                with_each(scene, parts[name], partial(filled, parts, name), subject)

        def filled(parts: dict[str, Any], name: str, who: Role) -> None:
            with_roles(parts | {name: who})
            if name == "whom" and subject == "user" and is_variable(who):
                scene.talk.it = who  # "you push an enemy and knock it prone"

        with_roles(parts)


def _record(scene: Scene, meaning: Any, subject: Any) -> None:
    """A verb gives effects, or states for its subject, or `()` if it has seen to all itself."""
    parts = meaning if type(meaning) is tuple else (meaning,)
    if any(isinstance(part, s.State) for part in parts):
        bestow(scene, cast(Role, subject) if isinstance(subject, str) else "user", parts)
    for part in parts:
        if isinstance(part, e.Effect | Call):
            scene.add(part)
            if isinstance(part, e.UsePower):
                scene.talk.striker = part.who
                mention(scene, part.against or scene.talk.other or "user")


def bestow(scene: Scene, who: Role, parts: tuple[object, ...]) -> tuple[()]:
    """Give someone the states among these, for as long as an `Until` among them says."""
    act = scene.give(who, *(part for part in parts if isinstance(part, s.State)))
    for until in (part for part in parts if isinstance(part, Until)):
        timing.time_all(scene, until, [act])
    return ()


def _deny(scene: Scene, predicate: Predicate, subject: Any) -> None:
    """ "Cannot be pushed" is a ban. "Is not pushed" is a Miss line's reminder, or an answer."""
    if not isinstance(subject, str):
        raise Unclear
    who: Any = subject
    marker = variable()
    triggers = occasion_for(scene, marker, predicate._replace(tails=()), known=who).triggers
    if predicate.modal or scene.standing:
        scene.give(who, *forbidding(triggers, marker))
    elif averts(triggers, scene.triggers, who):
        scene.add(e.CANCEL)
    elif not scene.within("miss"):
        scene.give(who, *forbidding(triggers, marker))
