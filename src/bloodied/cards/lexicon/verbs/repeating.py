"""Several attacks in one power: how many, and at whom."""

from typing import Any

from bloodied.cards.lexicon.verbs.acting import Aim, Use
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, means, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import effects as e

phrase("a use", "{power:short name} {times:repeats}")(lambda times, power: Use(power, times))
phrase("a use", r"{times} {power:power name} \( (melee|ranged) \) attack")(
    lambda times, power: Use(power, times)
)
filler("mixed", "[,] in any combination [,]")


@phrase(
    "a use",
    "{one:power name} or {other:power name} {mixed} (to make {times} attacks|{times:repeats})",
    "{times} {one:power name} or {other:power name} attacks {mixed}",
)
def _either_power(one: str, other: str, times: int) -> Use:
    return Use(one + e.EITHER + other, times)


# At whom

filler("foe", "target|creature|enemy|one")
filler("another", "[a] (different|separate|new) {foe}")
means(
    "aim",
    "[,] [but] at most twice (against|on) (a single|the same|[any] one) {foe}",
    Aim(None, "pairs"),
)
means("aim", "[,] [using] each (against|at) {another}", Aim(None, "different"), doubt=1)


def _spread(scene: Scene, spread: Any) -> tuple[()] | None:
    uses = [x for x in scene.outline if isinstance(x.effect, e.UsePower) and not x.effect.against]
    for use in uses:
        scene.outline.edit(use, spread=spread)
    return () if uses else None


filler("each use", "each ({part}|ray|attack|power)")
Verb("target|be", "[made against] {another}", subject="each use", doubt=-1).does(
    lambda scene: _spread(scene, "different")
)
Verb("use|make", "more than two attacks (on|against) (the same|a single|one) {foe}").bans(
    lambda scene: _spread(scene, "pairs")
)
