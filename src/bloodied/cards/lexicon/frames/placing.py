"""Where in a power some effects belong: "before the attack", "on a miss", "on a failed save"."""

from dataclasses import replace

from bloodied.cards.lexicon.frames.asking import either_end
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.outline import AFTER, BEFORE, EITHER, Act, Spot
from bloodied.cards.meaning.provisos import provided
from bloodied.cards.meaning.revising import carry
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import EARLY, Scene
from bloodied.cards.meaning.stock import FOR_THIS_USE, HIT, MISSED
from bloodied.cards.syntax.phrases import Unclear, filler, phrase
from bloodied.model import effects as e
from bloodied.model import states as s


def placed(scene: Scene, rest: Rest, spot: Spot) -> list[Act]:
    """Say the rest, and then move it there."""
    here = scene.spot
    return [carry(scene, act, spot) for act in scene.made_by(rest) if act.spot == here]


def inside(scene: Scene, rest: Rest, holder: Act, slot: str) -> None:
    """Say the rest as a part of an earlier act."""
    outline, spot = scene.outline, Spot(holder.number, slot)
    if outline.home(scene.spot) == spot:
        rest()
    elif all(x in outline.around(spot) for x in outline.conditions(scene.spot)):
        scene.spot = spot
        rest()
    else:
        placed(scene, rest, spot)


# Around the attack

filler("this attack", "[making|{bearer} makes] (the|this|{its}) (attack [roll]|{_:basic})")
filler(
    "on use",
    "(when|as) {bearer} uses {this power}|as part of (this|the) (power|action)|on using"
    " {this power}",
)
phrase("placing", "before {this attack}|when {bearer} (enters|assumes) this stance")(
    lambda scene, rest: placed(scene, rest, BEFORE)
)
phrase("placing", "[either] before or after ({this attack}|you attack|attacking)")(
    lambda scene, rest: placed(scene, rest, EITHER)
)
phrase("placing", "{on use}")(
    lambda scene, rest: placed(scene, rest, BEFORE) if scene.label == "Special" else rest()
)


@phrase("placing", "[both] before [{this attack}] and after {this attack}")
def _both_sides(scene: Scene, rest: Rest) -> None:
    placed(scene, rest, BEFORE)
    _after(scene, rest)


@phrase(
    "placing",
    "after ({this attack}|(all [of] [the|these]|the|this|both) attack (is|has been|had been)"
    " (resolved|made|over|complete))",
    "afterward|after (using|{bearer} uses) {this power}",
)
def _after(scene: Scene, rest: Rest) -> None:
    if scene.talk.striker == "attacker" and scene.power.action in EARLY and not scene.attacks:
        for outcome in (HIT, MISSED):  # an interrupt is over before its trigger is
            with scene.for_now():
                provided(scene, outcome, rest)
    elif scene.label == "Special":
        placed(scene, rest, AFTER)
    else:
        rest()


@phrase("placing", "on a <outcome:hit|miss>")
def _on_an_outcome(scene: Scene, rest: Rest, outcome: str) -> None:
    attack = scene.last(e.Attack)
    if attack is not None and scene.watch_at(attack.spot) == scene.watch_at(scene.spot):
        inside(scene, rest, attack, outcome)
    elif outcome == "hit" and (
        scene.standing or (scene.answers("hits") and not scene.has_attacked)
    ):
        rest()
    else:
        provided(scene, HIT if outcome == "hit" else MISSED, rest)


@phrase(
    "placing",
    "(whether or not|regardless (if|of whether [or not])) ({bearer}|the attack) hits",
    "even (if (you|the attack) misses|on a miss)",
    "[[regardless of] whether (you|the attack)] hit or (miss|not)",
)
def _regardless(scene: Scene, rest: Rest) -> None:
    """Extra damage needs a hit. Where the card says that it does not, it is damage of its own."""
    if scene.within("hit", "miss"):
        raise Unclear
    scene.apart = True
    rest()
    scene.apart = False


either_end("placing", "clause tail")


@phrase("opener", "{attack:attack roll} (;|:|,|.) [on a hit [,]]")
def _inline_attack(scene: Scene, rest: Rest, attack: e.Attack) -> None:
    is_further = scene.within("hit", "miss") or scene.watch_at(scene.spot) is not None
    scene.enter(replace(attack, secondary=is_further), "hit")
    talk = scene.talk
    talk.it = talk.other = talk.target
    talk.subject, scene.standing = None, False
    rest()


@phrase("opener", "[{bearer}] make a charge attack (;|:) {attack:attack roll} (;|:|,)")
def _inline_charge(scene: Scene, rest: Rest, attack: e.Attack) -> None:
    scene.enter(e.Charge(), "attack")
    _inline_attack(scene, rest, attack)


@phrase("opener", "[you] (hit automatically|automatically hit) [the target] [,] (and|:)")
def _sure_hit(scene: Scene, rest: Rest) -> None:
    """It is an attack with no roll, so its bonus and its defense mean nothing."""
    if scene.has_attacked or scene.standing or scene.power.targets is None:
        raise Unclear
    scene.add(e.Impose("user", (s.floor("outcome", s.HIT),), FOR_THIS_USE))
    _inline_attack(scene, rest, e.Attack("ac"))


@phrase("tail", "after each attack")
def _after_each(scene: Scene, rest: Rest) -> None:
    inside(scene, rest, sure(scene.last(e.UsePower)), "after_each")


# After a choice, a check or a save


@phrase("opener", "(if {the bearer} (does|chooses to do) [so|this]|if so|in (that|which) case) [,]")
def _if_so(scene: Scene, rest: Rest) -> None:
    inside(scene, rest, sure(scene.last(e.May)), "effects")


@phrase(
    "opener",
    "if ({the bearer}|the (check|save)) <outcome:succeeds|fails> [,]",
    "on a <outcome:success|failure|save|failed save> [,]",
)
def on_a_check(scene: Scene, rest: Rest, outcome: str) -> None:
    roll = sure(scene.last(e.Check, e.Escape, e.Save))
    slot = "failure" if "fail" in outcome else "success"
    is_one_roll = not isinstance(x := roll.effect, e.Save) or not (
        x.automatic or x.against_what == "each"
    )
    if not (is_one_roll and hasattr(roll.effect, slot)):
        raise Unclear
    inside(scene, rest, roll, slot)
    for other in (x for x in scene.outline if x.origin == roll.origin and x.number != roll.number):
        for act in scene.outline.at(Spot(roll.number, slot)):  # it is the same for either skill
            scene.outline.clone(act, Spot(other.number, slot))
