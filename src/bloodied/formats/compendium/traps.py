"""A trap's prose as notes, and its attack as a card."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bloodied.formats.compendium.monsters import spread_power
from bloodied.formats.compendium.printing import Printing
from bloodied.formats.html_text import Paragraph
from bloodied.model.power import Card, Line

_KIND = re.compile(r"Trap|Hazard|Object|Terrain|Area")
_BARE_LABEL = re.compile(
    r"^((?:Primary |Secondary )?(?:Target|Attack)s?|Trigger|Effect|Special|Aftereffect|Hit|Miss)"
    r" (?=[A-Z+\d])"
)
_REACH = re.compile(r"(?:Melee|Ranged|Close|Area)\b")
_ACTION = r"(?:\w+ Action|Immediate \w+)"
_EITHER = re.compile(rf"({_ACTION})(?: or |/){_ACTION}")


def attack_card(name: str, printing: Printing) -> Card:
    """Some labels are printed with no colon, and the range can stand anywhere above the roll."""
    texts = [_BARE_LABEL.sub(r"\1: ", paragraph.text) for paragraph in printing.rules]
    reach = next((text for text in texts if _REACH.match(text)), "")
    either = next(filter(None, map(_EITHER.fullmatch, texts)), None)
    is_apart = "(" not in reach  # or else it names the targets too
    texts = [
        either[1] if either and x == either[0] else x for x in texts if x != reach or not is_apart
    ]
    card = spread_power(name, replace(printing, rules=list(map(Paragraph, texts))))
    lines = [Line(x.label, either[0]) if either and x.label == "Action" else x for x in card.lines]
    if is_apart:
        lines = [x for x in lines if x != Line("Range", "Melee 1")]  # which a monster's would have
        place = sum(x.label in ("Action", "Recharge", "Trigger") for x in lines[:3])
        lines[place:place] = [Line("Range", "Melee 1" if reach == "Melee" else reach)] * bool(reach)
    return replace(card, lines=tuple(lines))


def notes_in(section: str, paragraphs: Iterable[Paragraph]) -> Iterator[Line]:
    """A note for each paragraph, under the last heading: "Perception: DC 22: ..."."""
    for paragraph in paragraphs:
        label, _, rest = paragraph.text.partition(":")
        if _KIND.fullmatch(paragraph.text):
            yield Line("Description", paragraph.text)
        elif paragraph.lead == paragraph.text and paragraph.tag != "li":
            section = paragraph.text.rstrip(": ")
        elif paragraph.lead and rest and paragraph.tag != "li":
            yield Line(label.strip(), rest.strip())
        else:
            yield Line(section, paragraph.text)
