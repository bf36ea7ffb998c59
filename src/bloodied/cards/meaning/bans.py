"""What "cannot" makes of a verb: its event is forbidden."""

from dataclasses import replace
from typing import Any

from bloodied.cards.meaning.occasions import BY_AN_ATTACK, Triggers
from bloodied.cards.meaning.roles import all_of, only
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model import states as s
from bloodied.model.moments import MOMENTS, SUFFERED
from bloodied.model.words import Role

# What a creature is immune to, if it cannot suffer the moment in any way.
_IMMUNITIES = {"afflicts": "", "forces": "forced movement", "damages": "all damage"}


def forbidding(triggers: Triggers, bearer: Role) -> tuple[s.Forbid, ...]:
    return tuple(_forbidden(trigger, only(bearer)) for trigger in triggers)


def _forbidden(trigger: c.Trigger, bearer: c.Creatures) -> s.Forbid:
    moment = "attacks" if trigger.moment == "shoots" else trigger.moment
    own, other = trigger.actor, trigger.subject
    if moment in SUFFERED:
        own, other = other, own
    if own != bearer:
        raise Unclear
    if moment in _IMMUNITIES:
        by = c.Matches("opponent", other) if other else None
        tests = (x for x in trigger.tests if x != BY_AN_ATTACK or not other)
        return s.immune_to(*trigger.details or [_IMMUNITIES[moment]], when=all_of(*tests, by))
    if not MOMENTS[moment].words or trigger.details:
        raise Unclear
    ban = s.cannot(moment, when=all_of(*trigger.tests))
    side: dict[str, Any] = {"actor" if moment in SUFFERED else "subject": other}
    return replace(ban, on=(replace(ban.on[0], **side),))


def averts(triggers: Triggers, awaited: Triggers, who: Role) -> bool:
    """Whether "is not pushed" spares a creature all that can have set the power off."""
    ways = {(x.moment, detail) for x in triggers for detail in x.details or ("",)}
    every = {"forces": ("push", "pull", "slide")}
    return bool(awaited) and all(
        x.moment in ("forces", "afflicts")
        and (x.subject == only("user")) == (who == "user")
        and (
            (x.moment, "") in ways
            or all((x.moment, d) in ways for d in x.details or every.get(x.moment, ("",)))
        )
        for x in awaited
    )
