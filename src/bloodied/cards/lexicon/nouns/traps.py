"""The words of a thing on the map: its squares, and those who blunder into them."""

from bloodied.cards.lexicon.nouns.parties import Head
from bloodied.cards.meaning.parties import Party
from bloodied.cards.meaning.roles import narrowed
from bloodied.cards.syntax.phrases import filler, means, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c

# How many squares it has, and their shape, are for whoever lays it on the map.
filler("so many", "{_:number} [by {_:number} square]")
filler("a patch", "square|area|zone|[pressure] plate [square]|stone|tile")
filler("one of", "a|any|the|each|(one|any|all) of the|all")
filler("holding", "of|containing|that contains|with|(occupied|obscured|covered|filled) (by|with)")
filler(
    "own squares",
    "{_:fixed} ([(one|any) of] {its} [{so many}] (square|area)"
    "|[{one of}] [{so many}] ((trapped|trigger|affected) {a patch}|pressure plate [square])"
    "|[{one of}] [{so many}] {_:own name} (square|area)"
    "|[{one of}] [{so many}] (square|area) ({holding} {_:user}|[that] {bearer} occupies))",
)
filler("within it", "in|on|within|on top of|standing (in|on)")
means("position", "{within it} {own squares}", lambda who: c.Within(who, 0), doubt=-1)
means("position", "{_:fixed} on {_:user}", lambda who: c.Within(who, 0))
phrase("position", "{far:nearness} {own squares}", doubt=-1)(lambda who, far: c.Within(who, far))
phrase(
    "position",
    "{_:fixed} ({within it} or {far:nearness}|{far:nearness} or {within it})"
    " ({own squares}|{_:user})",
)(lambda who, far: c.Within(who, far))
means("spot", "{own squares}", lambda who: c.Within(who, 0), doubt=-1)
means(
    "spot",
    "{own squares} or an adjacent square"
    "|{_:fixed} a square (containing or adjacent to|adjacent to or containing) {_:user}",
    lambda who: c.Within(who, 1),
)
means("ground", "{own squares}", False)

means("noun", "{_:fixed} (pc|player character|intruder)", Head("enemy"))
means(
    "one",
    "{_:fixed} [the] (creature|character) that (triggers|triggered|set off|activated) {_:user}"
    "|{_:fixed} [the] triggering character",
    Party("trigger"),
    doubt=-1,
)
filler("its trigger", "{_:fixed} (the|its) (trigger|trip wire|tripwire|pressure plate)")
Verb("touch|come", "[into contact with] {its trigger}").happens(
    lambda doer: c.Trigger("enters", narrowed(doer, lambda who: c.Within(who, 0)))
)
