"""The wording of the actions that rest on a rule of their own: charging, escaping, items, doors."""

from typing import Any, cast

from bloodied.cards.grammar.drafts import ANY_SKILL, Revise, ruled
from bloodied.cards.grammar.matcher import means
from bloodied.cards.grammar.predicates import Meaning, act, act_means, statement, statement_means
from bloodied.model import effects as e
from bloodied.model.amounts import SPEED, Amount
from bloodied.model.criteria import Place
from bloodied.model.states import CRITICAL, ceiling, floor


def _deed(kind: str, pattern: str) -> None:
    act_means(pattern, e.Deed(cast(Any, kind)))


_deed("mount", "(gain|climb) (on|onto) the target|mount the target")
_deed("dismount", "dismount|(gain|climb) off your mount [or vehicle]")
_deed("hide", "(make a stealth check|try) to (hide|become hidden)|hide|make a stealth check")
_deed("stabilize", "stabilize the target")
statement_means("the target (stabilizes|be stabilized)", e.Deed("stabilize"))
_deed("release", "(release|let go of) (a creature [that] you be grabbing|the target)")
_deed("door", "(open or close|close or open) (a adjacent door|a door in a adjacent (space|square))")
_deed("drink", "(drink|imbibe) (a|the) potion [in your hand] [and gain its benefit]")
_deed("drop item", "drop a [held] item [(to|on) the floor] [in your [current] (space|square)]")
_deed("pick up", "(pick up|retrieve) a item [from the floor] [within reach]")
_deed("retrieve or stow", "(retrieve or stow|draw or (stow|sheathe)) a (item|weapon)")
_deed("ready", "(name|choose) a action and (a|its) trigger")
_deed("delay", "put off your turn|delay [your turn]")
_deed("end actions", "(have|take) only free action [left] for the rest of (this|the|your) turn")
_deed("speak", "(say|speak) a [relatively] (short|few) (phrase|sentence|words) [or sentence]")
_deed("flee", "(leave|flee) the fight")
_deed("surrender", "surrender|give up the fight")
means("pocket", "a belt pouch or weapon (sheath|sheathe)", True)
_deed(
    "retrieve or stow",
    "retrieve a item from a [easily] accessible location on your person [, such as {pocket}]",
)

# Standing up. The rule for a shared square is the referee's, and these only restate it.

_deed("stand", "(rise|gain) to your feet")
statement_means("if your space be unoccupied [,] you stand up [in it]", e.Deed("stand"))
statement_means(
    "if your space be occupied [but there be adjacent unoccupied space] [,]"
    " you [can] shift (1 square|5 feet) [,] (then|and) stand up",
    Revise(e.Deed, (("kind", "stand"),)),
)
statement_means(
    "if (your and each adjacent|every adjacent) space be occupied [,] you cannot stand up",
    Revise(e.Deed, (("kind", "stand"),)),
)

# Finding the hidden

_deed(
    "detect",
    "make a perception check against a hidden enemy 's stealth [check|result]"
    " [to find (it|its location)]",
)
means("veil", "cover|concealment|invisibility", True)
means("not negated", "this do not negate any bonus from {veil} , {veil} [,] or {veil}", True)
statement_means(
    "\\( {not negated} , it just lets you know what space it be in and prevents it from gaining"
    " any benefit that require being hidden \\)",
    Revise(e.Deed, (("kind", "detect"),)),
)

# Charging


@act("charge {distance} toward the target [, covering at least {length}]")
def _charges(distance: Amount, least: int | None) -> Meaning:
    return e.Charge(least or 0) if distance == SPEED else None


@statement("the (charge 's|charge) attack (gain|have) a {signed} bonus")
def _charge_bonus(bonus: int) -> Meaning:
    return Revise(e.Charge, (("bonus", bonus),))


statement_means(
    "each (step|square) of [the] movement must bring you closer to the target",
    Revise(e.Move, (("to", Place("nearer")),)),
)

# Critical blows

act_means("automatically score a critical (hit|strike)", ruled(floor("outcome", CRITICAL)))
statement_means("(a|any) hit be [a] critical [hit]", ruled(ceiling("critical on", 1)))
statement_means(
    "damage of at least (its|the target 's) bloodied value kill (it|the target)",
    Revise(e.UsePower, (("after_each", (e.KILLING_BLOW,)),)),
)

# Checks. With two skills, the card becomes one way for each.


@act("make a <athletics|acrobatics> [or <athletics|acrobatics>] check to escape [the grab]")
def _escapes(skill: str, other: str | None) -> Meaning:
    ways = tuple((name, (e.Escape(cast(Any, name)),)) for name in (skill, other) if name)
    return e.Choice(ways) if other else ways[0][1]


statement_means(
    "if the grab [effect] have a dc [,] you roll against that , otherwise you make athletics check"
    " against the grabbing creature 's fortitude and acrobatics check against the grabbing"
    " creature 's reflex",
    Revise(e.Escape),
)
act_means("escape [the grab]", Revise(e.Escape))
statement_means("you can end (this|the) grab as a free action", Revise(e.Impose))


act_means("(choose|name) a skill")
means("roll", "check with that skill", (ANY_SKILL,))
act("make a check with that skill against dc {amount}")(lambda dc: e.Check(ANY_SKILL, dc))


@act("make a {skill} check [\\(] [against] dc {amount} [\\)]")
def _checks(skill: str, dc: Amount) -> Meaning:
    return e.Check(skill, dc)
