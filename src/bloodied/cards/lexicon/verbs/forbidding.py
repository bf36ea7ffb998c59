"""What a creature cannot do or benefit from, where no event of the verb's says it."""

from bloodied.cards.lexicon.verbs.being import cannot_flank
from bloodied.cards.syntax.phrases import filler, means, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import states as s
from bloodied.model.bans import NAMED
from bloodied.model.power import UNLIMITED

Verb("spend|use", "[any] surges", voice="fate").bans(lambda: NAMED["unable to spend surges"])
Verb("gain|have", "{_:opening} (by|from|when|through) flanking {whom:party}").bans(cannot_flank)
means("ignorable", "invisibility|being invisible", s.floor("truesight", UNLIMITED))

Verb(
    "use|make",
    "[any] (encounter [attack power] (or|and) daily|daily [attack power] (or|and) encounter) attack"
    " power",
    voice="fate",
).bans(lambda: s.cannot("attacks", when=c.AttackIs(("encounter", "day"))))

filler("anything", "anything|anyone|[any] (creature|square|enemy)")
same_as(
    "beyond",
    "[{anything} [that is]] ((more|farther|further) than|beyond) {length} [away] [from {oneself}]",
)
means("beyond", "[{anything} [that is]] not adjacent to {oneself}|nonadjacent (creature|square)", 1)


def _short_sighted(beyond: int) -> s.Forbid:
    far = c.Creatures(tests=(c.Not(c.Within("candidate", beyond, "bearer")),), or_user=True)
    return s.Forbid((c.Trigger("sees", None, far),))


Verb("see|have|gain", "[sight to] {beyond}", voice="fate", doubt=-1).bans(_short_sighted)
Verb("have", "no sight to {beyond}", voice="fate").does(_short_sighted)
