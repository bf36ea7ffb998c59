"""Cards written on one line, as the tables of these tests give them.

Entries are parted by " | ". A card is a standard action (an immediate interrupt if it has a
trigger), and a Hit follows an attack of +5 vs. AC, unless the line says otherwise. A line may open
with "Trait:" or "Stance:" in place of "Effect:".
"""

from pathlib import Path

from bloodied.cards.compiler import compile_card
from bloodied.cards.reading import reads_as
from bloodied.model.power import Card, Line

OWNER = "Orc Troll Dragon"
SIBLINGS = [
    Card(name, (Line("Attack", "+1 vs. AC"),))
    for name in ("Bite", "Claw", "Longsword", "Breath Weapon", "Tail Slap")
]
_TAKEN_AS_READ = (
    "Standard action, at will. ",
    "Immediate interrupt, at will. ",
    "Melee, within 1 square. Target: one creature. Attack: +5 vs. AC. ",
)


def card_of(text):
    lines = [Line(*part.split(": ", 1)) for part in text.split(" | ")]
    labels = [line.label for line in lines]
    if labels[0] in ("Trait", "Stance"):
        lines[0] = Line("Effect", lines[0].text)
    if "Hit" in labels and "Attack" not in labels:
        lines.insert(labels.index("Hit"), Line("Attack", "+5 vs. AC"))
    if labels[0] not in ("Trait", "Aura") and "Action" not in labels:
        lines.insert(
            0, Line("Action", "Immediate Interrupt" if "Trigger" in labels else "Standard")
        )
    return Card("Test", tuple(lines), ("Stance",) * (labels[0] == "Stance"))


def compiled(text):
    return compile_card(card_of(text), OWNER, SIBLINGS)


def body_of(power):
    """Its reading, without what the line took as read."""
    words = reads_as(power)
    for usual in _TAKEN_AS_READ:
        words = words.replace(usual, "", 1)
    return words


def rows():
    """The tables in readings/: a card on one line, and its reading indented on the next."""
    for path in sorted((Path(__file__).parent / "readings").glob("*.txt")):
        lines = path.read_text(encoding="utf-8").splitlines()
        yield from zip(lines[::2], map(str.strip, lines[1::2]), strict=True)
