"""What a character's sheet adds to a card: its own numbers, and its conditional bonuses."""

import re

LABELS = ("With", "Conditional")
# The Requirement of a magic item that is not equipped.
ITEM_IN_USE = re.compile(r"You must be using (.+(?: \+\d.*| \((?:\w+ tier|level \d+)\)))\.", re.I)
# A striker's dice, as a sheet lists them. The feature's own text says when they are dealt.
EXTRA_DICE = re.compile(
    r"(?P<amount>\+\d+d\d+(?: ?\+ ?\d+)?) to damage once per (?P<limit>turn|round)\b.*"
)
