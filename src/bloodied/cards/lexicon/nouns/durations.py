"""Until when: how long an effect lasts."""

from dataclasses import replace
from typing import Any

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.facts import as_a_test
from bloodied.cards.meaning.occasions import occasion_of
from bloodied.cards.meaning.outline import Until
from bloodied.cards.meaning.roles import has, negated, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THE_TRIGGER, FOR_THIS_USE
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import filler, means, phrase, same_as
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.states import RAGE, REUSE, SAVE_ENDS, STANCE, WHILE_HELD, Duration
from bloodied.model.words import Role

THIS_TURN, ENCOUNTER = Duration("end of this turn"), Duration()


@phrase("deadline", "[after] [the] <edge:end|start> of {whose:possessor} next turn")
@phrase("deadline", "{whose:possessor} next turn [<edge:end|start>]")
@phrase("short deadline", "<edge:end> of {whose:possessor} next turn")
def next_turn(whose: Role, edge: str = "start") -> Duration:
    return Duration("end of next turn" if edge == "end" else "start of next turn", whose)


filler("five minutes", r"\( or [for] (five|5) minutes \)|or [for] [the next] (five|5) minutes")
filler(
    "this ailment",
    "(this|the|that|these) ([{_:condition}|ongoing] (effect|condition)|[ongoing] [{_:types}]"
    " damage)"
    "|this (power|attack) ['s effect]",
)
filler("against this", "(against|to end) {this ailment}")
filler("the bearer", "{bearer}|the target")
phrase("deadline", "the end of {whose:possessor} [current] turn")(
    lambda whose: replace(THIS_TURN, whose=whose)
)
means("deadline", "the end of (this|that|the) [current] turn", THIS_TURN)
means("deadline", "the end of the next round", Duration("end of next round"))
means(
    "deadline",
    "the (end of (the|this) [current]|start of the next) round",
    Duration("end of this round"),
)
means(
    "deadline",
    "the end of [the|this] (encounter|fight|combat|battle) [{five minutes}]|the (encounter|fight)"
    " ends"
    "|([the (end|start) of] {its} next|{bearer} (takes|finishes) a|after a) [short or]"
    " [short|long|extended] rest|another mark (supersedes|replaces) (this one|it)",
    ENCOUNTER,
)
means(
    "deadline",
    "{bearer} [next] uses {this power} (again|(against|on) (another|a different) (target|creature))"
    "|{bearer} marks another (target|creature) with {this power}",
    REUSE,
)
means(
    "deadline",
    "{the bearer} escapes [[from] the grab]|escape|escaped|(the|this) grab ends",
    WHILE_HELD,
)
means("deadline", "{bearer} leaves this stance|(the|this) stance ends", STANCE)
means("deadline", "(the|this|your) rage ends", RAGE)
means(
    "deadline",
    "{the bearer} (saves|(makes a successful|succeeds on a) save) [{against this}]",
    SAVE_ENDS,
)


@phrase("deadline", "[after] {event}", doubt=1)
def _event(scene: Scene, event: Steps) -> Duration | None:
    occasion = occasion_of(scene, event)
    match occasion.triggers:
        case (c.Trigger("leaves area", c.Creatures(only=str() as who)),):
            return Duration(so_long_as=c.Inside(who))
    is_plain = not (occasion.until or any(x.moment == "leaves area" for x in occasion.triggers))
    return Duration(until=occasion.triggers) if is_plain else None


@phrase("deadline", "{fact}", doubt=2)
def _no_longer(scene: Scene, fact: Steps) -> Duration | None:
    test = as_a_test(scene, fact)
    is_over = fact[0].predicate.negated and not has(test, c.HasHit, c.AttackIs)
    return Duration(so_long_as=negated(test)) if is_over else None


@phrase("deadlines", "{deadline} [([,] or [until]|, until) {other:deadlines}]")
def sooner(deadline: Duration, other: Duration = ENCOUNTER) -> Duration | None:
    """Whichever comes first. Everything ends with the encounter."""
    changes: dict[str, Any] = {"until": deadline.until + other.until}
    for names in (("clock", "whose"), ("save", "save_modifier"), ("so_long_as",), ("part_of",)):
        if getattr(other, names[0]):
            if getattr(deadline, names[0]):
                return None
            changes |= {name: getattr(other, name) for name in names}
    return replace(deadline, **changes)


filler("soonest", r"[,|\(] whichever (comes|is|occurs|happens) (first|sooner|earlier) [\)]")
phrase(
    "until",
    r"[only] until {deadline:deadlines} [{soonest}]|\( until {deadline:deadlines} \)",
    r", provided that attack occurs before {deadline}|\( {deadline:short deadline} \)",
)(lambda deadline: Until(deadline, "same" if deadline == SAVE_ENDS else "one"))
filler("what lasts", "it|(the|this) {_:word}")
same_as(
    "dismissal",
    "(you|{_:user}) (dismiss|end|deactivate|release) {what lasts} (as|with) a {action}"
    " [on {its} turn]",
    "(you|{_:user}) (take|use|spend) a {action} to (dismiss|end) {what lasts}",
)
phrase(
    "until",
    "until [{before:deadlines} [,] [or] until] {dismissal} [[,] or [until] {after:deadlines}]",
    doubt=-10,
)(
    lambda dismissal, before=ENCOUNTER, after=ENCOUNTER: (
        (duration := sooner(before, after)) and Until(duration, dismissal=dismissal)
    )
)


@phrase("until", "until the zone ends|while the zone (lasts|persists)")
def _with_the_zone(scene: Scene) -> Until | None:
    zone = scene.area
    return (
        Until(zone.effect.until)
        if zone and e.creates(zone.effect, "area") and not zone.waits
        else None
    )


same_as(
    "save penalty",
    "[,|;] [with|at|{the bearer} takes] [a] {signed} [penalty] [(to|on) [the|its] save]",
)


@phrase(
    "until",
    r"\( [one|a [single]] save [{modifier:save penalty}] ends [<saves:both|all|each>"
    r" [effect|condition]]"
    r" [{modifier:save penalty}] [[,] or until {also:deadlines}] \) [{modifier:save penalty}]"
    " [[,] or until {also:deadlines} [{soonest}]]",
)
def _save_ends(saves: str = "one", modifier: int = 0, also: Duration = ENCOUNTER) -> Until | None:
    duration = sooner(Duration(save=True, save_modifier=modifier), also)
    kind: Any = "all" if saves == "both" else saves
    return Until(duration, kind) if duration else None


means("until", r"\( escape ends [both|all] \)", Until(WHILE_HELD))
means(
    "until",
    r"\( no save \)|permanently|until ([it is|the (curse|effect) is] (cured|lifted|removed))"
    " (by|with) [a|the] remove affliction [ritual] [or similar magic]",
    Until(),
)
means(
    "until",
    "for (the (rest|duration) of (the|this)|this) (encounter|fight|battle|combat)|this encounter"
    r"|[\(] indefinitely [\)]|for ((five|5|ten|10) minutes|(one|1|a) day|(a|{_:number}) hours)",
    Until(),
)
means(
    "until",
    "(during|for) (this|that|the same) (time|period|duration)|for the duration [of (the|this)"
    " (effect|power)]|while (the|this) (effect|power) (lasts|persists|is (active|in effect))"
    "|until ({this ailment}|(the|this) (mark|penalty|bonus|domination)) ends|while"
    " [{the bearer} is] (so affected"
    "|(affected by|subject to|under|suffering [from]|taking) (this|the)"
    " (effect|power|ongoing [{_:types}] damage))",
    Until(saves="as before"),
)
means("until", "for (one|1|a) round", Until(Duration("end of next turn")))
means("until", "for the rest of (this|the|{its}) turn|this turn", Until(THIS_TURN))
phrase("until", "during (that|{its} current) turn")(
    lambda scene: Until(THIS_TURN) if scene.answers("starts turn", "ends turn") else None
)
means("until", "while [{bearer} (is|remains)] in this (stance|form)", Until(STANCE))
means("until", "(during|for|(provoked|triggered|caused) by) {movement}", Until(FOR_THIS_USE))
phrase(
    "until",
    "until {bearer} (spends|takes|uses) a {slot} action (to {_:word}|escaping)"
    " [[from] (the {_:word}|itself)]",
    doubt=-9,
)(lambda slot: Until(or_action=slot))


@phrase(
    "until",
    "[,] (against|for|on|to|with) <word:the triggering|that|the|this> (attack [roll]|charge)",
    doubt=1,
)
def _for_the_attack(scene: Scene, word: str) -> Until:
    is_own = scene.has_attacked or not scene.triggers
    return Until(FOR_THIS_USE if is_own and word != "the triggering" else FOR_THE_TRIGGER)


@phrase("stretch", "during (this|that) time")
def _meanwhile(scene: Scene) -> Until | None:
    until = getattr(sure(timing.last_lasting(scene)).effect, "until", ENCOUNTER)
    return Until(until) if until == Duration(until.clock, until.whose) else None
