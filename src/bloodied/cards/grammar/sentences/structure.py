"""A sentence is steps one after another, and frames that govern all that follows them."""

from typing import Literal

from bloodied.cards.grammar.drafts import Party, Predicate, Until
from bloodied.model.node import Node, immutable

FrameKind = Literal[
    "if",  # of a Claim
    "while",
    "when",  # of an Occasion
    "once",
    "until",  # of an Until
    "action",  # of an Action
    "per",  # of "turn" or "round"
    "attack",  # of an Attack, whose Hit the rest is
    "charge",
    "before",
    "after",
    "on use",
    "against",  # of the Test that confines a bonus
    "either order",
    "around move",
    "regardless",  # of whether the attack hits
    "after saves",  # of the field of `Impose` that the rest is
    "by level",  # of the greater amounts, each with its level
    "hit",
    "miss",
    "success",
    "failure",
    "moved",  # of a Claim about where a movement has ended
    "after move",
    "one of",  # of the Bodies to choose among, and who chooses
    "otherwise",
    "instead",
    "midway",
    "trampling",
    "after each",
    "choose",  # of a Party, whom a later "it" stands for
    "either",
    "both",
    "not damage",
    "so",
    "with",  # of the effects that amend the step
    "later",  # of the Duration after which the rest happens
    "during",  # likewise, and what it brings lasts for that turn
    "for each",  # of the Creatures that are counted
    "anew",  # a semicolon before another condition
    "against such",  # of the Creatures that the target must be among
    "sure hit",
    "plain",
]


@immutable
class Frame(Node):
    kind: FrameKind
    of: object = None
    unlikely: bool = False  # this reading gives way to any other


@immutable
class Step(Node):
    """A clause, or a predicate that borrows its subject."""

    subject: Party | None
    predicate: Predicate
    inflected: bool = False
    until: Until | None = None
    frames: tuple[Frame, ...] = ()  # printed after it, and governing it alone; outermost last
    impersonal: bool = False
    own_allies: bool = False  # it says "its allies", who may not be the user's
    unlikely: bool = False  # this reading gives way to any other
    modal: bool = False  # after "can", a bare verb goes on with it and is no command


Body = tuple[Frame | Step, ...]
