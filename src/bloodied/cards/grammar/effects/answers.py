"""Changing the trigger: rerolls, turned attacks and blows that do not land."""

from bloodied.cards.grammar.drafts import EACH, SUBJECT, Party
from bloodied.cards.grammar.matcher import means
from bloodied.cards.grammar.predicates import (
    Meaning,
    act,
    act_means,
    fate_means,
    statement,
    statement_means,
)
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.states import Duration, Modifier

means(
    "stands",
    "[,] and [must] (take|use) the (new|second) (result|roll)"
    " [instead|, even if it be (lower|worse)]",
    True,
)


@act(
    "reroll (the [triggering]|that|your|its) (attack [roll]|d20|roll|save|[skill] check)"
    " [with a {signed} [{bonus type}] bonus] [{stands}]"
)
def _rerolls(bonus: int | None, kind: str | None, stands: object) -> Meaning:
    more = Modifier(("attack", "save", "check"), Amount(bonus or 0), type=kind or "")
    helped = (e.Impose(SUBJECT, (more,), Duration("trigger")),) if bonus else ()
    return (*helped, e.Reroll("d20"))


act_means("reroll (the|your) damage [roll] [{stands}]", e.Reroll("damage"))
act_means(
    "reroll any roll \\( d20 or damage \\)",
    e.Choice((("", (e.Reroll("d20"),)), ("", (e.Reroll("damage"),)))),
)
act_means(
    "force a enemy (attack to reroll|to reroll (a|its) attack [roll])", e.Reroll("enemy attack")
)
fate_means(
    "(become|be) (the|a) target of the attack [instead [of the ally]]"
    "|replace you as the target of the attack",
    e.Redirect(SUBJECT),
)
fate_means("be hit by the attack instead [of the ally]", e.Redirect(SUBJECT))


@statement("the [triggering] attack (hit|target) {party} instead [of (you|it|{user})]")
def _redirected(whom: Party, user: object) -> Meaning:
    many = whom.creatures is not None and whom.creatures.count != 1
    return None if many else whom.each(e.Redirect(EACH))


act("reduce the [triggering] damage [(you|it) take] by {amount}")(
    lambda x: e.Negate("less damage", x)
)
statement("the [triggering] damage be reduced by {amount}")(lambda x: e.Negate("less damage", x))
fate_means("take no damage [from the [triggering] attack]", e.Negate("no damage"))
statement_means("the (hit|attack) (deal|do) no damage", e.Negate("no damage"))
fate_means("take [only] half damage from the [triggering] (attack|hit)", e.Negate("half damage"))
act_means("halve the damage [(you|it) take [from [a|the] attack]]", e.Negate("half damage"))
statement_means("the [triggering] damage be halved", e.Negate("half damage"))

statement_means(
    "the [triggering] (attack|hit) (count as|be|become) a critical hit", e.Negate("critical")
)
statement_means(
    "(the [triggering] attack|the attack that triggered this power"
    "|the triggering creature 's attack) [automatically] miss [instead]",
    e.Negate("misses"),
)
statement_means("the [triggering] attack have no effect [on {user}|on you]", e.Negate("cancelled"))
statement_means(
    "[the triggering power be expended and] (the target 's|the triggering) action be lost"
    "|the triggering attack (be (negated|cancelled|canceled|lost)|fail)",
    e.Negate("cancelled"),
)


# This only restates the rule of interrupts.
statement_means(
    "the (attacker|triggering (enemy|creature)) can [then] (make|continue|complete|finish)"
    " (its|the) attack [if able [to do so]|as normal]"
)
