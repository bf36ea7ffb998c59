"""Power cards as one self-contained page, which prints nine to a sheet on Letter and on A4."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from bloodied.model.creature import Creature
from bloodied.model.errors import BadInput
from bloodied.model.power import Power
from bloodied.model.ruleset import Ruleset
from bloodied.model.words import ACTIONS, folded
from bloodied.narration.printing.fitting import Face, Paragraph, fitted

STYLE = "\n" + Path(__file__).with_name("cards.css").read_text(encoding="utf-8")

_CARDS_ON_A_SHEET = 9
_LONGEST_HEADING = 60  # characters; anything longer is given whole in the card's text
_COLORS = ("green", "red", "grey", "plain")
_TOLD_BY_THE_HEADING = ("at will", "encounter", "daily")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def cards_page(creatures: Sequence[Creature] = (), rules: Ruleset | None = None) -> str:
    """Each creature's powers by usage, and then the ruleset's actions by their cost."""
    decks = [(x.name, sorted(x.powers, key=_by_usage)) for x in creatures]
    if rules is not None:
        decks.append((f"{rules.name} actions", sorted(rules.actions, key=_by_action)))
    title = ", ".join(owner for owner, _ in decks)
    cards = [card for owner, deck in decks for power in deck for card in _cards(power, owner)]
    if not cards:
        raise BadInput(f"{title or 'The party'} has no cards to print.")
    sheets = "\n".join(
        "<section>\n" + "\n".join(cards[start : start + _CARDS_ON_A_SHEET]) + "\n</section>"
        for start in range(0, len(cards), _CARDS_ON_A_SHEET)
    )
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>\n</head>\n"
        f"<body>\n{sheets}\n</body>\n</html>\n"
    )


def _by_usage(power: Power) -> int:
    return _COLORS.index(_usage(power)[0])


def _by_action(power: Power) -> int:
    return (*ACTIONS, None).index(power.action)


def _usage(power: Power) -> tuple[str, str]:
    """Its color, and the same in words."""
    usage, entries = power.usage, {line.label: line.text for line in power.card.lines}
    if "Recharge" in entries and entries["Recharge"] in power.manual_text:
        return "plain", "See Recharge"
    if usage.per == "day":
        return "grey", "Daily"
    if usage.recharge_on or usage.recharge_when:
        return "red", "Recharge"
    if usage.per == "encounter" or power.action_point:
        return "red", "Encounter"
    return ("green", "At-will") if power.action or "Action" in entries else ("plain", "Trait")


def _paragraphs(power: Power) -> Iterator[Paragraph]:
    card = power.card
    if len(power.name) > _LONGEST_HEADING:
        yield Paragraph("Name:", power.name)
    if card.flavor:
        yield Paragraph("", card.flavor, "flavor")
    if kinds := [*card.keywords, *([f"{card.basic} basic attack"] if card.basic else [])]:
        yield Paragraph("", ", ".join(kinds), "keywords")
    for line in card.lines:
        if line.label != "Recharge" or folded(line.text) not in _TOLD_BY_THE_HEADING:
            yield Paragraph("•" if line.label == "Option" else f"{line.label}:", line.text)


def _cards(power: Power, owner: str) -> Iterator[str]:
    color, usage = _usage(power)
    name = _shortened(power.name)
    faces = fitted(name, list(_paragraphs(power)))
    for number, face in enumerate(faces, 1):
        part = f"card {number} of {len(faces)}" if len(faces) > 1 else ""
        yield (
            f'<article class="{color} {face.size}">'
            f"<header><h2>{escape(name)}</h2><p><span>{usage}</span><span>{part}</span></p></header>"
            f"<div>{_text(face)}</div><footer>{escape(owner)}</footer></article>"
        )


def _text(face: Face) -> str:
    return "".join(
        f'<p class="{x.kind}">{f"<b>{escape(x.label)}</b> " if x.label else ""}{escape(x.text)}</p>'
        for x in face.paragraphs
    )


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_HEADING else name[: _LONGEST_HEADING - 1] + "…"
