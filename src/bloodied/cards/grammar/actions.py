"""Using, granting and regaining powers and actions, and what a card says of its own use."""

from dataclasses import replace
from typing import Any, cast

from bloodied.cards.grammar.drafts import (
    EACH,
    SUBJECT,
    THIS_POWER,
    Occasion,
    Party,
    Secondary,
    Setting,
    having,
)
from bloodied.cards.grammar.matcher import means, phrase, same_as
from bloodied.cards.grammar.predicates import (
    Meaning,
    act,
    act_means,
    fate,
    fate_means,
    statement,
    statement_means,
)
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.criteria import Creatures, Trigger
from bloodied.model.states import Duration, Watch
from bloodied.model.words import Role


same_as("slot", "<standard|move|minor>")
same_as("action", "{slot} action", "<free|opportunity> action", "<no action>")
means("action", "[immediate] [\\(] interrupt [\\)] [action]", "immediate interrupt")
means("action", "[immediate] [\\(] reaction [\\)] [action]", "immediate reaction")

# Attacks made with other powers

means("basic", "melee basic [attack]|basic melee attack", "melee basic attack")
means("basic", "ranged basic [attack]", "ranged basic attack")
means("basic", "basic attack [\\( melee or ranged \\)]", "basic attack")
means("basic", "(basic melee or ranged|melee or ranged basic) attack", "basic attack")
same_as("blow", "{basic}", "{power name} attack")
same_as("times", "[up to] {number} [more]")
means("times", "a [immediate|regular]|another", 1)
means("repeats", "twice", 2)
same_as("repeats", "{number} times")

Aim = tuple[Party | None, str]
phrase("aim", "(against|on) {object}")(lambda whom: (whom, "any"))
means("aim", "(against|on) (a single|one) target", (None, "same"))
means("aim", "[,] each against a different target|against different target", (None, "different"))


def _uses(power: str, times: int, aim: Aim | None) -> e.Effects:
    whom, spread = aim or (None, "any")
    use = e.UsePower(SUBJECT, power, times=times, spread=cast(Any, spread))
    return whom.each(replace(use, against=EACH)) if whom else (use,)


@act("(make|gain) {times} {blow} [{aim}]")
def _makes(times: int, power: str, aim: Aim | None) -> Meaning:
    return _uses(power, times, aim) if times else None


@act("use [its|your] {power name} [power|attack] [{repeats}] [{aim}]")
def _uses_named(power: str, times: int | None, aim: Aim | None) -> Meaning:
    return _uses(power, times or 1, aim) if times != 0 else None


@act("(make {times} {power name} [attack] and {times} {power name} attack) [{aim}]")
def _makes_two(times: int, power: str, more: int, other: str, aim: Aim | None) -> Meaning:
    return _uses(power, times, aim) + _uses(other, more, aim)


@act("use {power name} [{repeats}] and {power name} [{repeats}] [{aim}]")
def _uses_two(
    power: str, times: int | None, other: str, more: int | None, aim: Aim | None
) -> Meaning:
    return _makes_two(times or 1, power, more or 1, other, aim)


@act("make a attack against {role}", "attack {role}")
def _attacks(whom: Role) -> Meaning:
    return e.UsePower(SUBJECT, "attack", whom) if whom == "target" else None


act_means("charge|make a charge attack", e.UsePower(SUBJECT, "charge"))
act("charge {role}")(lambda whom: e.UsePower(SUBJECT, "charge", whom))
act_means("use (its|your) second wind", e.UsePower(SUBJECT, "second wind"))
act_means(
    "use (its|your) second wind for healing alone",
    e.UsePower(SUBJECT, "second wind", action="no action", heals_only=True),
)


@act("provoke a opportunity attack from {role}")
def _provokes(attacker: Role) -> Meaning:
    return e.UsePower(attacker, "melee basic attack", SUBJECT, action="opportunity")


@act("make (a|the following) secondary attack [(against|on) {object}]")
def _secondary(whom: Party | None) -> Meaning:
    return (whom or Party("target")).each(Secondary(EACH))


@act("(repeat the attack|make the attack again) [against {object}]")
def _repeats(whom: Party | None) -> Meaning:
    return (whom or Party("target")).each(Secondary(EACH, repeat=True))


# Extra actions


@fate("(take|gain) (a|one) extra {slot} action [this turn]")
def _extra_action(slot: str) -> Meaning:
    return e.ExtraAction(cast(Any, slot), SUBJECT)


@fate("gain (a|one) extra {slot} action on (its|your) next turn")
def _extra_action_later(slot: str) -> Meaning:
    then = (e.ExtraAction(cast(Any, slot), SUBJECT),)
    watch = Watch((Trigger("starts turn", Creatures(only=SUBJECT)),), then, once=True)
    return e.Impose(SUBJECT, (watch,), Duration())


@act("take (a|one) <standard|move> action [right away]")
def _takes_action(slot: str) -> Meaning:
    return e.UsePower(SUBJECT, f"{slot} action")


# Rerolls and turning attacks

means("stands", "[,] and (take|use) the (new|second) (result|roll) [instead]", True)
act_means("reroll (the|that|your|its) (attack [roll]|d20|roll|save) [{stands}]", e.Reroll("d20"))
act_means("reroll (the|your) damage [roll] [{stands}]", e.Reroll("damage"))
act_means("must reroll (the|its) attack [roll] [{stands}]", e.Reroll("d20"))
act_means(
    "reroll any roll \\( d20 or damage \\)",
    e.Choice((("", (e.Reroll("d20"),)), ("", (e.Reroll("damage"),)))),
)
act_means(
    "force a enemy (attack to reroll|to reroll (a|its) attack [roll])", e.Reroll("enemy attack")
)
fate_means("(become|be) the target of the attack [instead]", e.Redirect(SUBJECT))
fate_means("be hit by the attack instead [of the ally]", e.Redirect(SUBJECT))
statement("the [triggering] attack (hit|target) {role} instead [of (you|it)]")(e.Redirect)

# Regaining powers

phrase("a power", "[{whose}] {power name} [power]")(lambda whose, name: name)
means("a power", "{this power}", THIS_POWER)
statement("{a power} recharge")(e.Recharge)
act("((regain|recover) the use of|recharge) {a power}")(e.Recharge)
statement_means("{this power} be not expended", e.Recharge(THIS_POWER))
act_means("do not expend {this power}", e.Recharge(THIS_POWER))
means("any power", "(a|one|one of (your|its)) [expended|spent] (encounter|short rest) power", True)
fate_means("(regain|recover|recharge) [the use of] {any power}", e.Recharge(None, SUBJECT))


@statement("{a power} recharge [,] and {one} use it")
def _recharges_and_uses(power: str, user: Party) -> Meaning:
    return e.Recharge(power), e.UsePower("user", power)


# What a card says of its own use

means(
    "usable",
    "(you|{user}) can [only] use {this power} [only]|[{this power}] can [only] be used [only]",
    True,
)


@statement("{usable} (as|in place of) a {basic}")
def _is_basic(usable: object, basic: str) -> Meaning:
    return Setting("basic", basic.removesuffix("basic attack").strip())


@statement("{this power} count as a {basic}")
def _counts_as_basic(power: object, basic: str) -> Meaning:
    return _is_basic(power, basic)


statement_means(
    "[when charging ,] {usable} in place of a melee basic attack when charging"
    "|when charging , {usable} in place of a melee basic attack"
    "|{usable} (as part|at the end) of a charge",
    Setting("basic", "charge"),
)
statement_means("{usable} (on|during) (your|its) [own] turn", Setting("turn", "own"))
statement_means("{usable} (on|during) another creature 's turn", Setting("turn", "others"))
means("how often", "once", 1)
same_as("how often", "{repeats}")


@statement("{usable} {how often} (per|a|each) <turn|round|encounter|day>")
def _limit(usable: object, uses: int, per: str) -> Meaning:
    return Setting("limit", (uses, per))


@statement("(you|{user}) can use only one <channel divinity> power (per|each) encounter")
def _shared(user: object, name: str) -> Meaning:
    return Setting("shared", name)


@statement("{this power} recharge (when|if) {occasions}")
def _recharges_when(power: object, occasion: Occasion) -> Meaning:
    return Setting("recharge_when", occasion.triggers)


statement_means("{this power} do not provoke {provoking}", Setting("safe", True))
statement("you cannot sustain [{this power}] if {test}")(
    lambda power, claim: Setting("sustain requirement", c.Not(claim.test))
)
statement_means("you can [only] sustain [{this power}] [only] once", Setting("sustain times", 1))


@statement("you cannot sustain [{this power}] if {occasions}")
def _unsustainable(power: object, occasion: Occasion) -> Meaning:
    if any(trigger.moment == "bloodies" for trigger in occasion.triggers):
        return None  # "if you are bloodied" is a test
    return having(Watch(occasion.triggers, (e.Dispel(sustaining=True),)), who="user")
