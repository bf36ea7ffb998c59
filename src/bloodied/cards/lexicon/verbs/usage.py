"""What a card says of its own use: as what, when, how often, and how it is sustained."""

from dataclasses import replace
from typing import Any

from bloodied.cards.meaning.clauses import Rest, done_by
from bloodied.cards.meaning.deeds import bestow
from bloodied.cards.meaning.occasions import Occasion
from bloodied.cards.meaning.roles import has, negated, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import Unclear, filler, means, phrase, same_as
from bloodied.cards.syntax.verbs import Verb, can_be_subject
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.power import grant
from bloodied.model.words import Role

filler("itself", "{this power}|this attack")
can_be_subject("itself")


def _unasked(scene: Scene) -> None:
    """ "You can use this power ..." asks nothing."""
    for holder in scene.outline.around(scene.spot)[:1]:
        if isinstance(holder.effect, e.May):
            scene.spot = holder.spot


def setting(scene: Scene, **fields: Any) -> tuple[()]:
    _unasked(scene)
    scene.set(**fields)
    return ()


def _usage(scene: Scene, **fields: Any) -> tuple[()]:
    return setting(scene, usage=replace(scene.power.usage, **fields))


means(
    "basic use",
    "(when|while) charging|when {bearer} charges|(as part|at the end) of a charge",
    ("charge",),
)
means("basic use", "(when making|when you make|for|on|as) an opportunity attack", ("opportunity",))
means(
    "basic use",
    "(when making|when you make|for|on) a (opportunity attack or [a] charge|charge or [an]"
    " opportunity attack)"
    "|when charging or making an opportunity attack|when making an opportunity attack or charging",
    ("charge", "opportunity"),
)
means("whose turn", "(on|during) {its} [own] turn", "own")
means(
    "whose turn",
    "(on|during) another creature 's turn|(when|while|if) it is not your turn",
    "others",
)
phrase("limit", "{uses:repeats} (per|a|each) <per:turn|round|encounter|day>")(
    lambda uses, per: (uses, per)
)
same_as("further limit", "[,] but (only|no more than) {per}")

use = Verb(
    "use",
    "{itself}",
    "[only] (as|in place of|instead of) a {basic}",
    "[only] {when:basic use}",
    "[only] {turn:whose turn}",
    "[only] {limit}",
    "{further:further limit}",
    "as a {slot} action",
    "[<only:only>] (on|against) {some:creatures}",
    "again this <again:encounter>",
    "[<only:only>] (while|when|if) {test:any claim}",
)


@use.does
def _is_used(
    scene: Scene,
    basic: str = "",
    when: tuple[str, ...] = (),
    turn: str = "",
    limit: tuple[int, Any] | None = None,
    further: str = "",
    slot: str = "",
    some: c.Creatures | None = None,
    again: str = "",
    test: c.Test | None = None,
    only: object = False,
) -> object:
    if (some or test) and not only and scene.label != "Requirement":
        return None  # "you can use this power while dazed" allows more, and requires nothing
    if again:
        return e.Recharge(scene.power.name)
    setting(scene)
    when = when or scene.using
    if basic or when:
        stands_as(scene, basic, when)
    if turn:
        scene.set(turn=turn)
    if limit:
        _limit(scene, *limit)
    if further:
        _limit(scene, 1, further)
    if slot:
        scene.set(action=sure(None if scene.power.triggers else slot))
    for need in filter(None, (_aimed_at(some), test)):
        scene.require(need)
    return () if any((basic, when, turn, limit, slot, some, test)) else None


@use.bans
def _is_not_used(
    scene: Scene, turn: str = "", some: c.Creatures | None = None, test: c.Test | None = None
) -> object:
    setting(scene, **({"turn": "others" if turn == "own" else "own"} if turn else {}))
    cases = test.tests if isinstance(test, c.AnyOf) else (test, _aimed_at(some))
    for case in filter(None, cases):
        scene.require(negated(case))
    return () if turn or some or test else None


def stands_as(scene: Scene, basic: str, when: tuple[str, ...] = ()) -> object:
    kinds = when or (basic.removesuffix("basic attack").strip() or "by range",)
    return setting(scene, basic=scene.power.basic | set(kinds))


@phrase("opener", "{when:basic use} ,")
def _in_that_use(scene: Scene, rest: Rest, when: tuple[str, ...]) -> None:
    basic, scene.using = scene.power.basic, when
    rest()
    scene.using = ()
    if scene.power.basic == basic:
        raise Unclear


def _aimed_at(some: c.Creatures | None) -> c.Test | None:
    return c.Matches("target", some) if some else None


def _limit(scene: Scene, uses: int, per: Any) -> None:
    usage = scene.power.usage
    if per in ("turn", "round") and usage.per in ("encounter", "day"):
        _usage(scene, once_per=sure(per if uses == 1 else None))
    elif usage.uses in (1, uses):
        _usage(scene, per=per, uses=uses)
    else:
        raise Unclear  # the Recharge line says otherwise


Verb("be", "[only] {limit}", "{further:further limit}", unsaid=True).does(
    lambda scene, limit, further="": _is_used(scene, limit=limit, further=further)
)
Verb("count|be", "[as|considered|treated as] a {basic}", subject="itself").does(
    lambda scene, basic: stands_as(scene, basic)
)
Verb("be|take", "a {slot} action", subject="itself").does(
    lambda scene, slot: _is_used(scene, slot=slot)
)
Verb("target", "[only] {some:creatures}", subject="itself").does(
    lambda scene, some, only: _is_used(scene, some=some, only=only)
)
Verb("gain|have", "the (consistent|reliable) (tag|keyword)", subject="itself").does(
    lambda scene: _usage(scene, reliable=True)
)
Verb("use", "only one <name:channel divinity> power (per|each) encounter").does(
    lambda scene, name: _usage(scene, shared=name)
)


def _recharges_when(scene: Scene, occasion: Occasion) -> object:
    return _usage(
        scene,
        per="day" if scene.power.usage.per == "day" else "encounter",
        recharge_when=occasion.triggers,
    )


Verb("recharge|regain|recover", "{itself}", "(when|if) {occasion}", either_way=True).does(
    _recharges_when
)
Verb("regain|recover", "the use of {itself} when {occasion}").does(_recharges_when)


@Verb("recover|regain", "{itself}", "(during|after|by taking) a (long|extended) rest").does
def _comes_back_with_rest(scene: Scene, only: bool) -> object:
    _limit(scene, 1, "day")
    return ()


@phrase("opener", "(when|if) you (complete|reach) a milestone ,")
def _at_a_milestone(scene: Scene, rest: Rest) -> None:
    match scene.made_by(rest):
        case [act] if act.effect == e.Recharge(scene.power.name):
            scene.outline.remove(act)
            _usage(scene, milestone=True)
        case _:
            raise Unclear


means(
    "both ranges",
    "[both] [your|the] [weapon 's] (normal and [the] long range|range) [of your weapon]",
    ("range",),
)
means("both ranges", "[your|the] [weapon 's] long range [of your weapon]", ("range", "long range"))
can_be_subject("both ranges")


@Verb(
    "double",
    "{names:both ranges}",
    "for <which:this attack|your next ranged attack>",
    either_way=True,
).does
def _doubles_the_range(scene: Scene, names: tuple[str, ...], which: str = "") -> object:
    reach = scene.power.range
    if which == "this attack":
        is_a_shot = (
            reach.origin in ("ranged", "area") and len(scene.ranges) == 1 and names == ("range",)
        )
        scene.ranges = (replace(reach, doubled=True),)
        return setting(scene, range=scene.ranges[0]) if is_a_shot else None
    if which:
        return s.Modifier(
            (*names, "attack"), op="double", when=c.AttackIs(("ranged", "area")), limit="once"
        )
    return s.Modifier(names, op="double")


# Sustaining

same_as("lapse", "{occasion}", doubt=1)  # "if you are prone" is a state before it is an event
sustain = Verb(
    "sustain",
    "[{this power}]",
    "[only] (if|while) {test:any claim}",
    "(if|until|[,] or [if]) {occasion:lapse}",
    "[only|up to|a maximum of] {times:repeats}",
)


def _sustained(scene: Scene, **fields: Any) -> tuple[()]:
    scene.power = replace(scene.power, sustain=replace(sure(scene.power.sustain), **fields))
    return ()


@sustain.does
def _can_be_sustained(
    scene: Scene,
    test: c.Test | None = None,
    occasion: Occasion | None = None,
    times: int = 0,
    only: bool = True,
) -> object:
    needs = sure(scene.power.sustain).requirements
    scene.sustain_until += occasion.triggers if occasion else ()
    if has(test, c.HasHit):  # the last use is over by now
        did = c.Did("hits", "user", None, "last turn", scene.power.name)
        test = did if isinstance(test, c.HasHit) else sure(None)
    return (
        _sustained(scene, requirements=(*needs, *filter(None, [test])), times=times)
        if test or occasion or times
        else None
    )


sustain.bans(
    lambda scene, test=None, occasion=None: _can_be_sustained(
        scene, test and negated(test), occasion
    )
)

# Other actions, at another cost

same_as("basic action", "[{its}] <word:second wind|shift|run|charge|stand up|escape|total defense>")
means("basic action", "standing up", "stand up")
Verb("be", "[a] {slot} action [for {oneself}]", subject="basic action").does(
    lambda scene, doer, slot: bestow(scene, "user", (grant(slot, (e.UsePower("user", doer),)),))
)
Verb("have|gain", "the {_:power name} power").does(
    lambda doer: () if doer == "user" else None
)  # that is a card of its own
Verb("see", "{_:power name} [,] (above|below)").means()
filler("its using", "using {itself}")


@Verb("provoke", "[a|any] opportunity attacks", subject="its using").bans
def _is_safe(scene: Scene) -> object:
    scene.ranges = tuple(replace(reach, safe=True) for reach in scene.ranges)
    return setting(scene, range=replace(scene.power.range, safe=True))


@Verb("use", "{itself} [{turn:whose turn}] to {deeds}").does
def _is_used_to(scene: Scene, doer: Role, deeds: Steps, turn: str = "") -> object:
    setting(scene, **({"turn": turn} if turn else {}))
    done_by(scene, doer, deeds)
    return () if scene.label == "Effect" and doer == "user" else None
