"""Entries that end in a list: the branches of a choice, or the rows of a random table."""

import re
from collections.abc import Callable
from copy import copy

from bloodied.cards.meaning.outline import Act, Spot
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.tokens import sentences_of
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.words import folded

Read = Callable[[str], None]
_NAMED_OPTION = re.compile(r"([^\W\d][\w' -]{0,30}):\s+(\S.*)", re.S)
_LEAD = re.compile(
    r"(?:^|(?<=\. ))(?:Then |You )?roll (?:a |1)d([1-9][0-9]{0,2})"
    r"(?: to determine [\w'’ ]{1,60})?[.:]",
    re.I,
)
_FACES = re.compile(r"(?:^|(?<=[.)] ))([0-9]{1,3})(?: ?(?:[-–—]|or) ?([0-9]{1,3}))?[:.] ")


def read_with_lists(scene: Scene, text: str, options: list[str], read: Read) -> None:
    """`options` are the entry's Option lines."""
    lead = None if scene.trait else _LEAD.search(text)
    if lead and (rows := _table(int(lead[1]), text[lead.end() :].strip(), options)):
        read(text[: lead.start()])
        table = e.Table(Amount(dice=((1, int(lead[1])),)), tuple((most, ()) for most, _ in rows))
        _fill(scene, scene.add(table), [row for _, row in rows], read)
        return
    read(text)
    choice = next((x for x in scene.outline.latest() if x.effect == e.Choice(())), None)
    if choice is None or not options:
        for option in options:
            scene.add(e.Manual(option))
        return
    options = [re.sub(r"[;,] or$", "", option) for option in options]
    named = [_NAMED_OPTION.fullmatch(option) for option in options]
    scene.outline.edit(choice, branches=tuple((folded(x[1]) if x else "", ()) for x in named))
    _fill(
        scene,
        choice,
        [x[2] if x else option for x, option in zip(named, options, strict=True)],
        read,
    )


def _fill(scene: Scene, holder: Act, texts: list[str], read: Read) -> None:
    talk, spot = scene.talk, scene.spot
    for number, text in enumerate(texts):
        scene.talk, scene.spot = copy(talk), Spot(holder.number, str(number))
        read(text)
    scene.spot = spot


def _table(sides: int, rest: str, options: list[str]) -> list[tuple[int, str]]:
    """Each row's highest face and its text, if there is one row for each face."""
    rows = _rows(rest) if not options else [] if rest else list(enumerate(options, 1))
    if len(rows) < 2 or rows[-1][0] != sides:
        return []
    lengths = [len(sentences_of(row)) for _, row in rows]
    is_plain = options or lengths[-1] <= max(lengths[:-1])  # or its end may be about them all
    return rows if is_plain else []


def _rows(text: str) -> list[tuple[int, str]]:
    before, *parts = _FACES.split(text)
    rows: list[tuple[int, str]] = []
    for least, most, row in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if before or not (rows[-1][0] if rows else 0) + 1 == int(least) <= int(most or least):
            return []
        rows.append((int(most or least), row.strip()))
    return rows
