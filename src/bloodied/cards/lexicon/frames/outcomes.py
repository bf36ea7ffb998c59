"""Asking how an attack, a check or a saving throw was made, and how it came out."""

from bloodied.cards.lexicon.frames.placing import on_a_check
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.facts import as_a_test
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import HIT, MISSED
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import filler, means, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c

means("verdict", "successful|{the bearer} (saves|saved)|your (check|save) succeeds", "success")
means("verdict", "{the bearer} (fails|failed) the (check|save)|your (check|save) fails", "failure")


@phrase("opener", "if {verdict} [,]", doubt=1)
def _if_it_came_out(scene: Scene, rest: Rest, verdict: str) -> None:
    on_a_check(scene, rest, verdict)


@phrase(
    "claim",
    "(the|this) attack ([roll] succeeds|hits at least once)|{bearer} hits with either attack"
    "|at least one of (the|these) attacks hits",
    doubt=1,
)
def _has_hit(scene: Scene) -> c.Test | None:
    return HIT if scene.has_attacked else None


@phrase(
    "claim",
    "it still <how:hits|misses> [{oneself}]",
    "(this|the bonus|the penalty) (causes|makes) the attack [to] <how:miss>",
)
def _in_the_end(scene: Scene, how: str) -> c.Test | None:
    """The attack that an interrupt has changed."""
    is_answered = scene.answers("attacks", "hits", "misses") and not scene.has_attacked
    return (HIT if how == "hits" else MISSED) if is_answered else None


filler("this one attack", "(the|this) attack")


@phrase(
    "claim",
    "{test:claim of a state} when {bearer} (attacks|attacked|(makes|made) {this one attack})",
)
def _as_it_attacks(scene: Scene, test: c.Test) -> c.Test | None:
    """That is before the attack has changed anything."""
    scene.already = not scene.standing
    return test if scene.within("hit", "miss") or scene.standing else None


@phrase("claim of a state", "{steps:fact}")
def _is_so(scene: Scene, steps: Steps) -> c.Test | None:
    return as_a_test(scene, steps) if all(x.predicate.lemma == "be" for x in steps) else None


Verb("make", "{this one attack} (using|with) {weapons}").holds(
    lambda doer, weapons: c.Wields(doer, weapons)
)


@phrase("such an attack", "a {sort} attack", "against {defenses}", doubt=1)
def _of_a_sort(
    scene: Scene, sort: c.Test | None = None, defenses: tuple[str, ...] = ()
) -> c.Test | None:
    """Once the card makes an attack of its own, a test would be of that one."""
    blows = scene.talk.blows
    is_hidden = scene.attacks and blows is not None and blows.the == "triggering"
    return None if is_hidden else sort or c.AttackIs(defenses)


same_as("parity", "<word:even|odd>")


@phrase(
    "claim",
    "(you|the player|{_:user}) (rolled|roll) a {parity} number on (the|your) attack roll",
    "(the|your) attack roll (is|was) [a] {parity} [number]",
)
def _rolled(scene: Scene, parity: str) -> c.Test | None:
    if not (scene.within("hit", "miss") or (scene.answers("hits", "misses") and not scene.attacks)):
        return None
    return c.RolledEven() if parity == "even" else c.Not(c.RolledEven())


same_as("how often hit", "with [at least] {number} [or more] [of (the|these|{its})] attacks")
means("how often hit", "with (it|(the|these) attacks)", 1, doubt=1)
same_as("them all", "{number} different (targets|creatures|enemies)")
means("struck", "one (target|creature|enemy)", True)
means("status", "bloodied after taking (this|the) damage", lambda who: c.Has(who, "bloodied"))
