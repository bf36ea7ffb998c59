"""What extra damage depends on, and other changes to the numbers of a blow."""

from dataclasses import replace

from bloodied.cards.lexicon.nouns.boons import Scope
from bloodied.cards.lexicon.nouns.qualities import plight
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.outline import Act, Call
from bloodied.cards.meaning.parties import Party, role_of, true_of
from bloodied.cards.meaning.roles import Quality, has, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import HARMLESS, lessened
from bloodied.cards.syntax.phrases import Unclear, filler, means, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import walk
from bloodied.model.words import Role


@phrase("possession", "{party:group} {far:nearness} (it|he|her|you)")
def _has_beside_it(scene: Scene, who: Role, party: Party, far: int) -> c.Test:
    return true_of(scene, party, lambda other: c.Within(other, far, who))


@phrase(
    "possession", "(<no:none|one or more|one> of its|<no:no>) allies {far:nearness} it", doubt=-2
)
def _has_its_own_beside_it(who: Role, far: int, no: str) -> c.Test:
    """The allies of an enemy are enemies."""
    others = (c.Within("candidate", far, who), c.Not(c.Matches("candidate", only(who))))
    some = c.Exists(c.Creatures("ally" if who == "user" else "enemy", others))
    return c.Not(some) if no.startswith("no") else some


phrase("qualifier", "[that is] granting {_:opening} to {party:one}", doubt=-1)(
    lambda scene, who, party: c.HasAdvantage(role_of(scene, party, who), who)
)
phrase("how many", "more than {number} [of {ours}]")(lambda number: (number + 1, ""))
same_as("for each", "(for each|per) extra {counted}")


@phrase(
    "opener",
    "(when|while|if) {flanker:role} (flanks|is flanking) a (enemy|creature|target) ,",
    doubt=-1,
)
def _flanking(scene: Scene, rest: Rest, flanker: Role) -> None:
    """ "That enemy" is whichever it attacks."""
    if not scene.standing:
        raise Unclear
    scene.enter(
        e.If(c.HasAdvantage(flanker, "opponent", flanking=True), ()), "then", throughout=True
    )
    scene.talk.enemy = scene.talk.other = "opponent"
    rest()


@phrase("opener", "at the start of (a|the) encounter ,", doubt=-3)
def _of_those_yet_to_act(scene: Scene, rest: Rest) -> None:
    """It only repeats that the enemy has not yet acted."""
    asked = walk(tuple(x.effect for x in scene.made_by(rest)))
    if not any(getattr(x, "condition", "") == "yet to take a turn" for x in asked):
        raise Unclear


@phrase("on whom", "(to|against) that (creature|enemy|target)", doubt=-1)
def _as_before(scene: Scene) -> Scope | None:
    """ "It gains +1 against an enemy that it flanks, and deals more to that creature"."""
    last = scene.last(e.Impose)
    states = getattr(last.effect, "states", ()) if last and last.sentence == scene.sentence else ()
    whens = [x.when for x in states if isinstance(x, s.Modifier)]
    return Scope(whens[-1]) if whens and isinstance(whens[-1], c.Matches) else None


@phrase("opener", "if (a|the|that|this|either) attack hits [and deals damage] ,", doubt=1)
def _if_it_hits(scene: Scene, rest: Rest) -> None:
    """In a Hit line that goes without saying, unless the line has made another attack."""
    last = next(iter(scene.outline.latest()), None)
    own = tuple(x.effect for x in scene.outline.at(scene.spot))
    match last and last.effect:
        case e.Impose(_, (s.Modifier(("attack",), limit="once"),)):
            _with_the_next_attack(scene, rest, sure(last))
        case _ if scene.within("hit") and not has(own, e.UsePower, e.Attack, e.Impose, Call):
            scene.talk.it = scene.talk.target
            rest()
        case _:
            raise Unclear


def _with_the_next_attack(scene: Scene, rest: Rest, last: Act) -> None:
    """Extra damage goes with a bonus to the next attack roll, and is used up with it."""
    assert isinstance(last.effect, e.Impose)
    who, (bonus,) = last.effect.who, last.effect.states
    scene.talk.it = scene.talk.striker = who
    match scene.made_by(rest):
        case [
            Act(effect=e.Impose(doer, (s.Modifier(("extra damage",), when=None) as more,))) as act
        ] if doer == who:
            scene.outline.remove(act)
            scene.outline.edit(
                last, states=(bonus, replace(more, when=getattr(bonus, "when", None), limit="once"))
            )
        case _:
            raise Unclear


@phrase("opener", "on {its} next (hit|attack) ,", doubt=1)
def _next_time(scene: Scene, rest: Rest) -> None:
    with scene.for_now():
        scene.standing = True
        acts = scene.made_by(rest)
    match acts:
        case [Act(effect=e.Impose(_, (s.Modifier() as change,))) as act]:
            scene.outline.edit(act, states=(replace(change, limit="once"),))
        case _:
            raise Unclear


@phrase("opener", "the target must be {statuses} :", "<own:bloodied> ;")
def _needing(scene: Scene, rest: Rest, statuses: Quality | None = None, own: str = "") -> None:
    """A requirement that has run into the first entry."""
    if scene.sentence > 1 or scene.trait:
        raise Unclear
    scene.require(statuses("target") if statuses else c.Has("user", own))
    rest()


plight("qualifier", "at (full|maximum) hp", "at full hit points")
phrase("qualifier", "designated as {its} {token}")(lambda who, token: c.Has(who, token, "user"))
same_as("on naturals", "on [a] [natural] attack rolls [of] [natural] {naturals}", doubt=1)
means("naturals", "19 and 20", 19)
filler("untried", "[any] (action|turn) [yet] (during|in) (the|this) encounter")
Verb("take", "[a] {untried}").holds(
    lambda doer, said: c.Not(c.Has(doer, "yet to take a turn")) if said.shape == "perfect" else None
)
means(
    "printed number",
    "the number of squares [that] {bearer} [can] (push|pull|slide) [the target|it]",
    lambda node: isinstance(node, e.Force),
)
means(
    "printed number",
    "the (distance of the (second shift|teleport|teleportation|movement)"
    "|number of squares [that] {bearer} [can] (shift|teleport|move))",
    lambda node: isinstance(node, e.Move),
)
same_as("new total", "up to {step}")
filler("the wound", "the (damage [dealt] (against|to) {oneself}|damage [that] {bearer} takes)")
Verb("be|drop", "(reduced by {amount}|[reduced] to 0)", subject="the wound").does(
    lambda scene, amount=None: (
        (lessened(amount) if amount else HARMLESS) if scene.triggered else None
    )
)
