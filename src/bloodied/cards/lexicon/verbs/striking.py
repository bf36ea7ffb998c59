"""Attacking, hitting and missing: as events, and as tests of what has happened."""

from typing import Any

from bloodied.cards.lexicon.nouns.attacks import CHARGE, Tests
from bloodied.cards.meaning.roles import all_of, any_of, is_variable
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL, HIT, MISSED
from bloodied.cards.syntax.phrases import means, phrase, same_as
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import states as s
from bloodied.model.bans import NAMED
from bloodied.model.words import Role, standard_words

_MOMENTS = {
    "attack": "attacks",
    "target": "attacks",
    "hit": "hits",
    "strike": "hits",
    "miss": "misses",
    "damage": "damages",
}
_SHOTS = ((c.AttackIs(("ranged",)),), (c.AttackIs(("ranged", "area")),))

same_as("span", "[earlier|yet|already] this <word:turn|round|encounter>")
same_as("span", "[earlier|previously] (in|during) (this|the) <word:turn|round|encounter>")
means(
    "span",
    "since [the (end|start) of] {its} (last|previous) turn|[on|during] [{its}|the] (last|previous)"
    " (turn|round)",
    "last turn",
)
same_as(
    "with what",
    "(with|as part of) ([a|{its}] {power name} [attack]|a <word:melee|ranged|close|area>"
    " (attack|power))",
)
means("how often hit", "twice|with both [attacks|{_:power name}]|by both attacks", 2)
means("how often hit", "again|with (this|the) (attack|power)|[in] this way", 1)
means("them all", "(all|every) [[of] the] targets [in {extent}]|with (both|all|every) attacks", 0)
means("them all", "no (targets|creatures|enemies)", -1)
means("them all", "(any|a) target", 1)
same_as("them all", "(at least {number}|{number} or more) (targets|creatures|enemies)")
phrase("struck", "the same (target|creature|enemy)|a single (target|creature)")(lambda: True)

strike = Verb(
    "|".join(_MOMENTS),
    "[{whom:party}]",
    "{span}",
    "{power:with what}",
    "{times:how often hit}",
    "{count:them all}",
    "{_:struck}",
    "and <harms:deals damage|damages it>",
    "{whose:possessor} {defenses}",
    "(with|on) {attacks} (against|on) {whom:party}",
)


@strike.happens
def _strikes(
    doer: c.Creatures | None,
    verb: str,
    whom: c.Creatures | None = None,
    attacks: Tests = (),
    whose: Role | None = None,
    defenses: tuple[str, ...] = (),
) -> c.Trigger:
    subject = c.Creatures(only=whose) if whose else whom
    return c.Trigger(
        _MOMENTS[verb], doer, subject, attacks + (c.AttackIs(defenses),) * bool(defenses)
    )


@strike.holds
def _has_struck(
    scene: Scene,
    doer: Role | None,
    verb: str,
    said: Predicate,
    whom: Role | None = None,
    span: Any = "",
    power: str = "",
    times: int = 1,
    count: int | None = None,
    harms: str = "",
) -> c.Test | None:
    deed: Any = _MOMENTS[verb]
    talk, blows = scene.talk, scene.talk.blows
    if span:
        own = scene.power.name if scene.label.startswith("Sustain") else ""
        return (
            None
            if count is not None and verb != "miss"
            else c.Did(deed, doer, whom, span, power or own)
        )
    is_the_attack = doer in (None, "user", talk.striker) and not (
        scene.standing or power or said.modal
    )
    if (
        not is_the_attack
        or deed not in ("hits", "misses")
        or not (scene.has_attacked or scene.triggered or scene.outline.count)
    ):
        return None
    if whom is not None and whom != talk.target and not is_variable(whom):
        return None
    hits = max(times, blows.how_many if blows else 1)
    if count is not None:
        some = c.HasHit(max(count, 1), anyone=True)
        return (
            some
            if deed == "hits" and count > 0
            else c.Not(some)
            if (deed == "misses") == (count == 0)
            else None
        )
    if blows and blows.how_many == 0:
        return MISSED if deed == "hits" else None
    if deed == "misses":
        return c.Not(c.HasHit(anyone=True)) if hits > 1 else MISSED
    return c.HasHit(hits) if hits > 1 else HIT


Verb("miss", "{attacks}").happens(lambda doer, attacks: c.Trigger("misses", doer, None, attacks))
Verb("be", "critically hit", voice="fate", unsaid=True).happens(
    lambda doer: c.Trigger("hits", None, doer, (CRITICAL,))
)
Verb("be", "made against {whom:party}").happens(lambda doer, whom: c.Trigger("attacks", doer, whom))
Verb(
    "be",
    "((the|a|one of the) targets of|(included|caught) in|(subject|subjected) to) {attacks}",
    voice="fate",
).happens(lambda doer, attacks: c.Trigger("attacks", None, doer, attacks))

bloody = Verb("bloody", "{whom:party}")
bloody.happens(
    lambda doer, whom, first=False: c.Trigger("bloodies", doer, whom, details=("first",) * first)
)
bloody.holds(lambda scene, doer, whom: c.Bloodies(whom) if doer and not scene.standing else None)
Verb("bloody", "{whom:party} or ((reduces|drops) it to {zero}|kills it)").holds(
    lambda whom: any_of(c.Bloodies(whom), c.Has(whom, "at 0 hit points"))
)

make = Verb("make|use", "{attacks}", "(against|on) {whom:party}", doubt=2)


@make.happens
def _makes_an_attack(
    doer: c.Creatures, verb: str, attacks: Tests, whom: c.Creatures | None = None
) -> c.Trigger:
    if whom is None and attacks in _SHOTS:
        return c.Trigger("shoots", doer)  # as provoking does, it comes before the power
    return c.Trigger("attacks", doer, whom, attacks)


@make.bans
def _cannot_attack(attacks: Tests, whom: Role | None = None) -> object:
    if attacks == (c.AttackIs(("opportunity",)),) and whom is None:
        return s.cannot("acts", "opportunity")
    kinds = attacks[0].qualities if len(attacks) == 1 and isinstance(attacks[0], c.AttackIs) else ()
    if set(kinds) & {"encounter", "day"}:
        return None
    cases: list[c.Test | None] = [c.AttackIs((kind,)) for kind in kinds]
    cases = cases or [all_of(*attacks)]
    return tuple(s.cannot("attacks", whom=whom, when=case) for case in cases)


Verb("make|use", "only basic attacks", voice="fate").means(NAMED["held to basic attacks"])
Verb("make|use", "basic attacks", voice="fate").does(lambda only: NAMED["held to basic attacks"])
Verb("make", "(a|any) attack that only (includes|targets) {oneself}").bans(
    lambda: NAMED["unable to single out a foe"]
)
Verb("use", "{name:power name}", "power").happens(
    lambda doer, name: c.Trigger("uses", doer, details=(standard_words(name),))
)
Verb(
    "use",
    "a ({word:keyword}|{word:type}) power|a power with the ({word:keyword}|{word:type})"
    " (tag|keyword)",
).happens(lambda doer, word: c.Trigger("uses", doer, None, (c.AttackIs((word,)),)))
Verb("attack", "with {attacks}").bans(_cannot_attack)
charges = Verb("charge", "[{whom:party}]")
charges.happens(lambda doer, whom=None: c.Trigger("attacks", doer, whom, (CHARGE,)))
charges.holds(
    lambda said, whom=None: None if said.modal or (whom and is_variable(whom)) else CHARGE
)
charges.bans(lambda: s.cannot("moves", "charge"))
