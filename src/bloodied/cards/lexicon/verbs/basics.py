"""The deeds that rest on a rule of their own, and sentences that only restate a general rule."""

import re
from collections.abc import Callable
from typing import Any

from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import Readings, filler, list_of, means, phrase, same_as, scanner
from bloodied.cards.syntax.verbs import Verb, can_be_subject
from bloodied.model import effects as e

_SQUARE = re.compile(r"[a-z]{1,3}[0-9]{1,3}")

for _kind, _verb, _rest in (
    ("mount", "mount|climb|gain", "[on|onto] the target"),
    ("dismount", "dismount|climb|gain", "[off your mount [or vehicle]]"),
    ("hide", "hide", ""),
    ("hide", "make|attempt", "[a stealth check] [to (hide|become hidden)]"),
    ("stabilize", "stabilize", "the target"),
    ("release", "release|let", "[go of] (a creature [that] you are grabbing|the target)"),
    ("door", "open|close", "or (close|open) (an adjacent door|a door in an adjacent square)"),
    ("drink", "drink|imbibe", "(a|the) potion [in your hand] [and gain its benefits]"),
    ("drop item", "drop", "a [held] item [(to|on) the floor] [in your [current] square]"),
    ("pick up", "pick|retrieve", "[up] an item [from the floor] [within reach]"),
    ("retrieve or stow", "retrieve|draw", "or (stow|sheathe) a (item|weapon)"),
    (
        "retrieve or stow",
        "retrieve",
        "an item from a [easily] accessible location on your person"
        " [, such as a belt pouch or weapon (sheath|sheathe)]",
    ),
    ("ready", "name|choose", "an action and (a|its) trigger"),
    ("delay", "put|delay", "[off] your turn"),
    ("end actions", "have|take", "only free actions [left] for the rest of (this|the|your) turn"),
    ("speak", "say|speak", "a [relatively] (short|few) (phrase|sentence|words) [or sentence]"),
    ("flee", "leave|flee", "the fight"),
    ("surrender", "surrender", ""),
    ("surrender", "give", "up the fight"),
    ("stand", "rise", "to your feet"),
    (
        "detect",
        "make",
        "a perception check against a hidden enemy 's stealth [check|result]"
        " [to find (it|its location)]",
    ),
):
    _deed: Any = _kind
    Verb(_verb, _rest, doubt=1).does(
        lambda doer, deed=_deed: e.Deed(deed) if doer == "user" else None
    )

# Doors


@scanner("map square")
def _map_square(matcher: Matcher, place: int) -> Readings:
    """It is two words, unless it looks like a die."""
    names = [("".join(matcher.words[place:end]), end, 0) for end in (place + 1, place + 2)]
    return [name for name in names if _SQUARE.fullmatch(name[0])][:1]


list_of("map squares", "map square", "(,|[,] and)")
same_as("doors", "the (doors|gates|portcullis) (at|in) {map squares}")
can_be_subject("doors")


@Verb(
    "open|close|shut", "[{doors}]", "<either:or closes|or opens>", "{doors}", either_way=True
).does
def _swings(verb: str, doors: tuple[str, ...], either: str = "") -> e.Effects:
    how: Any = "opens or closes" if either else "opens" if verb == "open" else "closes"
    return tuple(e.Door(square, how) for square in doors)


# The rules for standing up, escaping and finding the hidden are the referee's. A card that spells
# them out says no more than one that names the deed.


def _restates(kind: str, pattern: str, of: Callable[[object], bool]) -> None:
    phrase(kind, pattern)(lambda scene: () if any(of(x.effect) for x in scene.outline) else None)


filler("veils", "(cover|concealment|invisibility) [(,|[,] or) {veils}]")
means("reminder", "if your square is unoccupied [,] you stand up [in it]", e.Deed("stand"))
_restates(
    "reminder",
    "if your square is occupied [but there are adjacent unoccupied squares] [,] you [can] shift"
    " (1 square|5 feet) [,] (then|and) stand up"
    "|if (your and each adjacent|every adjacent) square is occupied [,] you cannot stand up",
    e.Deed("stand").__eq__,
)
_restates(
    "reminder",
    "if the grab [effect] has a dc [,] you roll against that , otherwise you make athletics checks"
    " against the grabbing creature 's fortitude and acrobatics checks against the grabbing"
    " creature 's reflex",
    lambda effect: isinstance(effect, e.Escape),
)
_restates(
    "reminder",
    r"\( this does not negate any bonus from {veils} , it just lets you know what square it is in"
    r" and"
    r" prevents it from gaining any benefit that requires being hidden \)",
    e.Deed("detect").__eq__,
)
Verb("be", "{reminder}", unsaid=True, doubt=-9).does(lambda reminder: reminder)
