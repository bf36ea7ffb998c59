"""Attacks within a move, and moves among attacks: flybys, trampling, "between the attacks"."""

from dataclasses import replace
from typing import NamedTuple

from bloodied.cards.lexicon.frames.asking import either_end
from bloodied.cards.lexicon.frames.placing import inside, placed
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.occasions import Occasion, whenever
from bloodied.cards.meaning.outline import Act, Call, Spot, Until
from bloodied.cards.meaning.parties import Party
from bloodied.cards.meaning.revising import revise
from bloodied.cards.meaning.roles import has, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THIS_USE
from bloodied.cards.syntax.phrases import Unclear, filler, list_of, means, one_of, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.bans import SPARING_THE_TARGET

filler(
    "movement",
    "(this|the|that|{its}) [teleportation] (movement|move|shift|jump|leap|flight|teleport"
    "|teleportation)|movement made as part of {this power}",
)
filler(
    "on the way",
    "(during|in|along|as part of) {movement}|along (the|{its}) (way|path)"
    "|as {bearer} (moves|shifts|flies)|while (moving|shifting|flying)",
)


def _own_move(scene: Scene) -> Act:
    move = sure(scene.last(e.Move))
    is_here = scene.watch_at(move.spot) == scene.watch_at(scene.spot)
    return sure(move if is_here and getattr(move.effect, "who", "") == "user" else None)


filler(
    "on arrival",
    "(at the end of|after|following) ({movement}|(the|this) (push|pull|slide))"
    "|after (moving|shifting|teleporting|{bearer} (moves|shifts|teleports|lands))"
    "|when {movement} (ends|is (over|complete))",
)


def _has_moved(scene: Scene) -> bool:
    return scene.last(e.Move, e.Force, e.Swap) is not None and not scene.standing


phrase("moving", "{on arrival}")(lambda scene, rest: rest() if _has_moved(scene) else sure(None))
phrase("qualifier", "{positions} {on arrival}")(
    lambda scene, positions: positions if _has_moved(scene) else None
)


# At some point on the way

one_of("edge", ("before", "during", "between", "after"))
means("edge", "in between", "between")
list_of("edges", "edge", "(,|[,] or)")
list_of("all edges", "edge", "(,|[,] and)")
phrase(
    "points",
    "[[,] each|once] at (any|a|some|one|a different|different|any {number}|{number} [different])"
    " [one|single] (point|time)|once",
)(lambda number=1: number)


@phrase(
    "moving",
    "[{points}] {on the way} [<spares:without provoking> {provoking} from the target]",
    "[{points}] [either] {edges} {movement}",
    doubt=-1,
)
def _midway(
    scene: Scene, rest: Rest, points: int = 0, spares: str = "", edges: tuple[str, ...] = ()
) -> None:
    """With no point named, only attacks are meant: anything else lasts as long as the move."""
    move, outline = _own_move(scene), scene.outline
    if edges and "during" not in edges:
        raise Unclear
    acts = [x for _ in range(points or 1) for x in scene.made_by(lambda: _in(scene, rest, move))]
    effects = tuple(x.effect for x in acts)
    if not has(effects, e.UsePower, e.Attack, Call) or (not points and has(effects, e.Impose)):
        raise Unclear
    for act in (outline[x.number] for x in acts if x in outline):
        if isinstance(act.effect, e.UsePower) and act.effect.who != "user":
            raise Unclear
        if isinstance(act.effect, e.UsePower) and points > 1 < act.effect.times:
            raise Unclear  # nobody can say whether that is at each point
        if isinstance(act.effect, e.Each):
            _found_on_the_way(scene, move, act, act.effect.creatures)
    if spares:
        revise(scene, e.Move, lambda x: replace(x, rules=(*x.rules, SPARING_THE_TARGET)))


def _in(scene: Scene, rest: Rest, move: Act) -> None:
    with scene.for_now():
        inside(scene, rest, move, "midway")


def _found_on_the_way(scene: Scene, move: Act, each: Act, some: c.Creatures) -> None:
    """ "Against three enemies" are chosen as the move's own targets are."""
    outline = scene.outline
    use, *others = outline.children(each) or sure(None)
    if others or not some.count or some.only or has(some, c.Within, c.InReach):
        raise Unclear
    if isinstance(use.effect, e.UsePower) and use.effect.times == 1:
        spread = "different" if some.count > 1 else "any"
        outline.edit(use, against=None, times=some.count, spread=spread)
    elif some.count > 1 or not isinstance(use.effect, Call):
        raise Unclear
    outline.edit(move, meets=c.Creatures("enemy", some.tests))
    outline.dissolve(each)


either_end("moving", "tail")

# On each creature that it meets


class Meeting(NamedTuple):
    whom: Party
    squares: int = 0


filler("enters", "enters|(moves|shifts|passes|flies) (into|through)")
filler("comes", "moves|shifts|flies|passes|comes|enters a square [that is]|is")
filler("afresh", "for the first time [{on the way}]|{on the way} [for the first time]")
phrase(
    "meeting",
    r"{enters} {whom:group} 's square [\( ally or enemy \)]",
    "{enters} (the|a) square (of|occupied by) {whom:group}",
    "{comes} {squares:nearness} {whom:group}",
)(lambda whom, squares=0: Meeting(whom, squares))
means("meeting", "{enters} (a|any|each) enemy square", Meeting(Party(some=c.Creatures("enemy"))))
phrase(
    "met",
    "{whom:group} (whose square {bearer} {enters}|[that] {bearer} (moves|shifts|passes) through)"
    " [{afresh}]",
    "{whom:group} (moved|passed) through",
    "{whom:group} [that] {bearer} {comes} {squares:nearness} [{afresh}]",
    "{whom:group} [that is] {squares:nearness} {oneself} at any (point|time) {on the way}",
)(lambda whom, squares=0: Meeting(whom, squares))


def _meets(scene: Scene, rest: Rest, meeting: Meeting) -> None:
    move, talk, some = _own_move(scene), scene.talk, sure(meeting.whom.some)
    is_second = scene.outline.at(Spot(move.number, "tramples"))
    if is_second or meeting.whom.deeds or some.side == "ally" or has(some, c.Within):
        raise Unclear
    is_any = meeting.whom.article == "a" or some.count == c.ANY_NUMBER
    meets = replace(some, count=0 if is_any else some.count)
    scene.outline.edit(move, meets=meets, passes=meeting.squares)
    talk.target = talk.other = talk.enemy = "target"
    inside(scene, rest, move, "tramples")


@phrase(
    "opener",
    "(when|if|the first time) [{on the way}] [that] {bearer} [first] {meeting} [{afresh}] [,]",
    doubt=-1,
)
def _when_it_meets(scene: Scene, rest: Rest, meeting: Meeting) -> None:
    scene.talk.it = scene.talk.subject = None
    _meets(scene, rest, meeting)


@phrase("opener", "{meeting:met}")
def _each_that_it_meets(scene: Scene, rest: Rest, meeting: Meeting) -> None:
    talk = scene.talk
    talk.it = talk.subject = "target"
    talk.inflected = False
    _meets(scene, rest, meeting)


@phrase("tail", "(against|on) {meeting:met}", doubt=-1)
def _against_those_met(scene: Scene, rest: Rest, meeting: Meeting) -> None:
    acts = scene.made_by(lambda: _meets(scene, rest, meeting))
    if not has(tuple(x.effect for x in acts), e.UsePower, Call):
        raise Unclear


@Verb("attack", "{meeting:met}").does
def _attacks_those_met(scene: Scene, doer: str, meeting: Meeting) -> object:
    attack = Call("own") if scene.attacks else e.UsePower("user", "attack")

    def strike() -> None:
        scene.add(attack)

    _meets(scene, strike, meeting)
    return () if doer == "user" else None


def _is_trampling(scene: Scene) -> object:
    """The words only repeat the rule of trampling."""
    return () if any(x.spot.slot == "tramples" for x in scene.outline) else None


Verb(
    "attack|target",
    "(a|any|the same|a single) [one] (target|creature|enemy) more than once"
    " [in this (fashion|way|manner)|this way|{on the way}]",
).bans(_is_trampling)
Verb("remain|stay", "in {its} square", voice="fate").does(_is_trampling)
Verb("leave", "(the|that) square after [{bearer}] (attacks|attacking)").does(_is_trampling)
phrase(
    "target",
    "[a|the|each|one] <side:creature|enemy> (in [the|its|a] [entered|same] square"
    "|whose square {bearer} (enters|entered))",
)(lambda side: c.Creatures("enemy" if side == "enemy" else "any", count=1))

# In either order


@phrase(
    "moving",
    "[either] before or after ({movement}|moving|shifting|{bearer} (moves|shifts|teleports))",
)
def _around_the_move(scene: Scene, rest: Rest) -> None:
    move = sure(scene.last(e.Move))
    _in_either_order(scene, move, _put(scene, rest, move.spot), ("move first", "move last"))


@phrase(
    "clause tail",
    r"\( in (either|any) order \)|[,] in ((either|any) order|whatever order {bearer} likes)",
)
def _either_order(scene: Scene, rest: Rest) -> None:
    outline, spot = scene.outline, scene.spot
    rest()
    acts = [x for x in outline.at(spot) if x.sentence == scene.sentence]
    if len(acts) == 1 and isinstance(acts[0].effect, e.May):
        acts = outline.children(acts[0])
    if len(acts) != 2 or any(x.waits for x in acts):
        raise Unclear
    _in_either_order(scene, acts[0], acts[1:], ("", ""))


def _in_either_order(scene: Scene, one: Act, others: list[Act], names: tuple[str, str]) -> None:
    _one_of(scene, one, dict(enumerate(([one, *others], [*others, one]))), names)


def _one_of(scene: Scene, at: Act, orders: dict[int, list[Act]], names: tuple[str, ...]) -> None:
    """Put, in the place of some acts, a choice among their orders."""
    outline = scene.outline
    choice = e.Choice(tuple((name, ()) for name in names), getattr(at.effect, "who", "user"))
    holder = outline.put_before(outline.add(choice, at.spot, scene.sentence), at)
    for number, acts in reversed(orders.items()):
        for act in acts:
            (outline.clone if number else outline.move)(act, Spot(holder.number, str(number)))


def _put(scene: Scene, rest: Rest, spot: Spot) -> list[Act]:
    """Say the rest at a spot; and give what then stands there, with its conditions."""
    outline = scene.outline
    before = [x for x in outline.at(spot) if x not in outline.conditions(scene.spot)]
    if scene.spot == spot:
        rest()
    else:
        placed(scene, rest, spot)
    return [x for x in outline.at(spot) if x.number not in {y.number for y in before}]


# Among the attacks

filler(
    "the attacks",
    "[making] [any of|either of] [the|these|this|those|{its}|either] [two|three|four] attacks"
    "|attacking|the first and [the] second attacks",
)
filler("each attack", "each [[one] of (the|these|those|{its})] attack|every attack")


def _attacks(scene: Scene) -> list[Act]:
    """Those of the last sentence that made any, one act for each."""
    outline, last = scene.outline, sure(scene.last(e.UsePower))
    if any(
        isinstance(x.effect, e.Each) and x.effect.creatures.count != 1
        for x in outline.conditions(last.spot)
    ):
        raise Unclear
    for act in outline.at(last.spot):
        if act.sentence == last.sentence and isinstance(use := act.effect, e.UsePower):
            outline.edit(act, times=1)
            for _ in range(use.times - 1):
                outline.put_before(outline.clone(outline[act.number], act.spot), act)
    own = (x for x in outline.at(last.spot) if x.sentence == last.sentence)
    return [x for x in own if isinstance(x.effect, e.UsePower)]


def _gaps(edges: tuple[str, ...], count: int) -> list[int]:
    """Each is the number of attacks that come first."""
    places = {"before": [0], "after": [count], "between": [*range(1, count)]}
    return sorted({n for edge in edges for n in sure(places.get(edge))}) or sure(None)


def _moves_of(scene: Scene, rest: Rest, attacks: list[Act]) -> list[Act]:
    moves = _put(scene, rest, attacks[0].spot)
    leaves = [leaf for act in moves for leaf in scene.outline.leaves(act)]
    if not leaves or not all(isinstance(x.effect, e.Move) for x in leaves):
        raise Unclear
    return moves


def _in_gaps(scene: Scene, attacks: list[Act], moves: list[Act], gaps: list[int]) -> None:
    outline, spot = scene.outline, attacks[0].spot
    for move in moves:
        for gap in gaps:
            copy = outline.clone(move, spot)
            if gap < len(attacks):
                outline.put_before(copy, outline[attacks[gap].number])
        outline.remove(move)


def _in_one_gap(scene: Scene, attacks: list[Act], moves: list[Act], gaps: list[int]) -> None:
    if len(gaps) == 1:
        _in_gaps(scene, attacks, moves, gaps)
        return
    ends = {0: "move first", len(attacks): "move last"}
    names = tuple(ends.get(gap, f"move after attack {gap}") for gap in gaps)
    orders = ([*attacks[:gap], *moves, *attacks[gap:]] for gap in gaps)
    _one_of(scene, attacks[0], dict(enumerate(orders)), names)


@phrase("among", "[either] {edges} {the attacks}")
def _at_one_point(scene: Scene, rest: Rest, edges: tuple[str, ...]) -> None:
    attacks = _attacks(scene)
    _in_one_gap(scene, attacks, _moves_of(scene, rest, attacks), _gaps(edges, len(attacks)))


@phrase("among", "after [either] the first [attack] or [the] second attack")
def _after_either(scene: Scene, rest: Rest) -> None:
    attacks = _attacks(scene)
    if len(attacks) < 2:
        raise Unclear
    _in_one_gap(scene, attacks, _moves_of(scene, rest, attacks), [1, 2])


@phrase("among", "{edges:all edges} {each attack}", "{edges:all edges} <all:the> attacks", doubt=1)
def _at_every_point(scene: Scene, rest: Rest, edges: tuple[str, ...], all: str = "") -> None:
    attacks = _attacks(scene)
    is_each = not all and "between" not in edges
    gaps = _gaps((*edges, *["between"] * is_each), len(attacks))
    _in_gaps(scene, attacks, _moves_of(scene, rest, attacks), gaps)


@phrase("opener", "when {bearer} hits [with (a|one of (the|these|{its})) attack] ,", doubt=-1)
def _on_each_hit(scene: Scene, rest: Rest) -> None:
    """After a sentence of attacks, it speaks of those."""
    outline, last = scene.outline, sure(scene.last(e.UsePower))
    if scene.standing or scene.attacks or scene.spot != last.spot or scene.names.of_a_hero:
        raise Unclear
    first = next(x for x in outline.at(last.spot) if x.sentence == last.sentence)
    hits = Occasion((c.Trigger("hits", only("user")),), "user", until=Until(FOR_THIS_USE))
    outline.put_before(whenever(scene, hits), first)
    scene.talk.target = "trigger"
    rest()


@phrase("circumstance", "{on the way}|(provoked|triggered) by {movement}", doubt=1)
def _meanwhile(scene: Scene, happening: Occasion) -> Occasion | None:
    home = scene.outline.home
    is_next = home(_own_move(scene).spot) == home(scene.spot) and not scene.standing
    return happening._replace(until=Until(FOR_THIS_USE)) if is_next else None


@phrase("among", "[either] before or after {each attack}")
def _around_each(scene: Scene, rest: Rest) -> None:
    outline, attacks = scene.outline, _attacks(scene)
    moves = _moves_of(scene, rest, attacks)
    for attack in attacks:
        own = [outline.clone(move, attack.spot) for move in moves]
        _in_one_gap(scene, [outline[attack.number]], own, [0, 1])
    for move in moves:
        outline.remove(move)


phrase("opener", "{among} [,]", doubt=1)(lambda among: among)
phrase("tail", "{among}", doubt=1)(lambda among: among)
