"""Marks, auras of defense, and what punishes those who ignore them."""

from dataclasses import replace
from string import capwords

from bloodied.cards.lexicon.nouns.boons import Scope
from bloodied.cards.meaning import timing
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.occasions import Occasion, occasion_of, whenever
from bloodied.cards.meaning.outline import HELD, Act, Spot, Until
from bloodied.cards.meaning.revising import conditions, find, from_level, level_in
from bloodied.cards.meaning.roles import Quality, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import lessened
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import Readings, Unclear, phrase, same_as, scanner
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, minus
from bloodied.model.words import Action, Role, folded


def _the_mark(scene: Scene) -> Act:
    marks = find(scene, e.Impose, lambda x: s.Condition("marked") in x.states)
    return sure(next(iter(marks), None))


@phrase("deadline", "(the|this|your) mark ends", doubt=-2)
def _while_marked(scene: Scene) -> s.Duration:
    """A mark that is laid again on the same creature is another mark."""
    mark = _the_mark(scene).effect
    if not (isinstance(mark, e.Impose) and mark.who == "target"):
        raise Unclear
    return s.Duration(so_long_as=c.Has("target", "marked", "user"), part_of="reuse")


@Verb(
    "end",
    "at the end of your turn if you did not engage the target , meaning you neither attacked it"
    " (during|on) your turn nor are adjacent to it at the end of your turn",
    subject="this effect",
).does
def _unless_engaged(scene: Scene) -> tuple[()]:
    mark = _the_mark(scene)
    idle = (c.Not(c.Did("attacks", "user", "target", "turn")), c.Not(c.Within("target", 1)))
    until: s.Duration = getattr(mark.effect, "until", s.Duration())
    ends = replace(until, until=(*until.until, c.Trigger("ends turn", only("user"), None, idle)))
    timing.time_act(scene, mark, Until(ends), mark.bond)
    return ()


@phrase("opener", "if that attack hits [and the marked target is {where:positions}] ,")
def _if_it_hits_another(scene: Scene, rest: Rest, where: Quality | None = None) -> None:
    """ "That attack" is the one on which the mark's penalty falls."""
    if scene.has_attacked or scene.triggered:
        raise Unclear
    tests = (c.Not(c.Includes("user")), *([where("target")] if where else []))
    hits = Occasion((c.Trigger("hits", only("target"), None, tests),), "target")
    whenever(scene, hits._replace(until=Until(_while_marked(scene))))
    scene.talk.it = scene.talk.other = "target"
    rest()


@Verb("reduce", "the damage dealt [by that attack to any one creature] by {amount}", doubt=-1).does
def _shields(scene: Scene, amount: Amount) -> object:
    """Said again for a higher level, it is another amount in the same answer."""
    earlier = scene.last(e.Alter)
    if earlier is None:
        return lessened(amount)
    level = sure(level_in(conditions(scene, scene.spot, earlier)))
    match earlier.effect:
        case e.Alter(s.Modifier(("damage taken",), less, "add")):
            scene.outline.change(earlier, effect=lessened(from_level(minus(less), level, amount)))
            return ()
    return None


@Verb("remain|stay", "marked {until}", voice="fate", doubt=-2).does
def _stays_marked(scene: Scene, until: Until) -> tuple[()] | None:
    mark = _the_mark(scene)
    timing.time_act(scene, mark, until)
    return () if mark.waits else None


@phrase("event tail", "the first time each <per:round|turn> [when|that] {event}")
def _first_in_each(scene: Scene, rest: Rest, per: s.Limit, event: Steps) -> None:
    whenever(scene, occasion_of(scene, event)._replace(limit=per))
    rest()


@Verb("stop", "moving", ", if a move provoked the attack", voice="fate").does
def _stops(scene: Scene, doer: Role) -> e.Effect | None:
    is_provoked = all(c.AttackIs(("opportunity",)) in x.tests for x in scene.triggers)
    return e.Deed("halt") if scene.answers("hits") and is_provoked and doer != "user" else None


# Auras of defense. Those who are subject to one bear its name as a token.


@scanner("aura name")
def _aura_name(matcher: Matcher, place: int) -> Readings:
    words = matcher.words[place : place + 3]
    length = 2 if words[1:2] == ("aura",) else 3 if words[1:] == ("'s", "aura") else 0
    is_named = length and words[0].isalpha() and words[0] not in ("the", "this", "your", "its", "a")
    return [(folded(matcher.printed(place, place + length)), place + length, 0)] if is_named else []


same_as("an aura", "(a|an active|your) {aura name}")
phrase("an aura", "this aura")(lambda scene: folded(scene.power.name))
phrase("qualifier", "subject to your {name:aura name}", doubt=-4)(
    lambda who, name: c.Has(who, name, "user")
)
phrase("claim", "your {name:aura name} is active")(
    lambda name: c.HasCard("user", capwords(name), active=True)
)


@phrase("guardians", "[either] you or an ally [of yours] that has {name:an aura} [active]")
def _no_guardian(name: str) -> c.Test:
    guards = (c.Includes("candidate"), c.HasCard("candidate", capwords(name), active=True))
    return c.AllOf((c.Not(c.Includes("user")), c.Not(c.Exists(c.Creatures("ally", guards)))))


same_as("aimed", "that does not include [among its targets] {guardians} [among its targets]")
phrase("aimed", "that targets an ally [of yours] but not {guardians}")(
    lambda guardians: c.AllOf(
        (c.Exists(c.Creatures("ally", (c.Includes("candidate"),))), guardians)
    )
)
phrase("scope part", "when it makes an attack {aimed}", doubt=-2)(lambda aimed: Scope(aimed))


@Verb("be", "subject to this aura", voice="fate").bans
def _exempt(scene: Scene, doer: Role) -> tuple[()]:
    outline, aura = scene.outline, sure(scene.area)
    exempt = sure(next((x for x in outline.around(scene.spot) if x.variable == doer), None))
    held = outline.at(Spot(aura.number, HELD))
    if len(held) != 1 or not isinstance(others := held[0].effect, e.Each):
        raise Unclear
    assert isinstance(exempt.effect, e.Each)
    tests = (*others.creatures.tests, c.Not(c.Matches("candidate", exempt.effect.creatures)))
    outline.change(exempt, spare=True)
    outline.edit(held[0], creatures=replace(others.creatures, tests=tests))
    name = e.Impose(held[0].variable, (s.Token(folded(scene.power.name)),))
    outline.add(name, outline.leaves(held[0])[0].spot, scene.sentence, waits=True)
    return ()


@phrase(
    "until",
    "until you (end|dismiss) it as a {slot} action or until you fall unconscious",
    doubt=-4,
)
def _at_will(scene: Scene, slot: Action) -> Until | None:
    """An aura ends in any case when its owner falls unconscious."""
    is_an_aura = scene.area and isinstance(scene.area.effect, e.Impose)
    return Until(s.REUSE, or_action=slot) if is_an_aura else None
