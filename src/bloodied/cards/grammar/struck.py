"""Those whom this use of the power has hit or missed: "each enemy you hit"."""

from typing import Any, Literal, cast

from bloodied.cards.grammar.drafts import THIS_POWER, Amendment
from bloodied.cards.grammar.matcher import means, phrase
from bloodied.model import criteria as c
from bloodied.model.criteria import Creatures
from bloodied.model.effects import Effects
from bloodied.model.node import immutable


@immutable
class ThoseStruck(Amendment):
    """Effects on each target that the attacks just printed, or the card's own, hit or missed."""

    such: Creatures
    effects: Effects


means("struck noun", "target|creature|creatures", "any")
means("struck noun", "enemy|enemies", "enemy")
means("by this", "(by|with) (this|the|these) (attack|power)|[in] this way", True)


@phrase(
    "some targets",
    "[each|any|every|all|a] {struck noun} [[that] you|that be] <hit|miss|missed> [{by this}]",
)
def _struck(side: Literal["any", "enemy"], verb: str, by_this: object) -> Creatures:
    return Creatures(side, (c.HasHit() if verb == "hit" else c.Not(c.HasHit()),))


phrase("some targets", "[a|each|any|all] <hit|missed> {struck noun}")(
    lambda verb, side: _struck(side, verb, None)
)


@phrase("each one", "{struck noun} [[that] you] <hit|miss|missed|damaged> [{by this}]")
def _counted(side: Literal["any", "enemy"], verb: str, by_this: object) -> Creatures:
    deed = {"hit": "hits", "damaged": "damages"}.get(verb, "misses")
    return Creatures(side, (c.Did(cast(Any, deed), "user", "candidate", "turn", THIS_POWER),))
