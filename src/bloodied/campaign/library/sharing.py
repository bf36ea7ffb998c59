"""A library's rewordings as one file, for another library to take."""

from dataclasses import dataclass, field
from hashlib import sha256

from pydantic import BaseModel, ValidationError

from bloodied.campaign.library.entries import Entry, name_of
from bloodied.campaign.library.kinds import Kind
from bloodied.campaign.library.rewording import Rewording, reworded
from bloodied.campaign.library.rows import entry_from
from bloodied.campaign.library.store import Library
from bloodied.formats.export import card_text
from bloodied.model.english import counted
from bloodied.model.errors import BadInput
from bloodied.model.words import folded


class _Shared(BaseModel):
    kind: Kind
    name: str  # the entry's printed one
    power: str
    text: str
    replaces: str = ""  # a digest of the printed card, which tells namesakes apart


class _Set(BaseModel):
    rewordings: list[_Shared]


@dataclass(slots=True)
class Taken:
    count: int = 0
    skipped: list[str] = field(default_factory=list)

    @property
    def lines(self) -> list[str]:
        return [f"Took {counted(self.count, 'rewording')}.", *self.skipped]


def exported(library: Library) -> str:
    rows = library.database.execute(
        "SELECT * FROM entries WHERE rewordings NOT IN ('', '{}') AND NOT discarded ORDER BY key"
    )
    shared = [
        _Shared(
            kind=entry.kind,
            name=name_of(entry.printed),
            power=key,
            text=card_text(rewording.card).strip(),
            replaces=_digest(rewording),
        )
        for entry in map(entry_from, rows)
        for key, rewording in entry.rewordings.items()
    ]
    return _Set(rewordings=shared).model_dump_json(indent=1) + "\n"


def take(library: Library, text: str, where: str) -> Taken:
    """A card that the user has reworded otherwise stays as it is."""
    try:
        given = _Set.model_validate_json(text)
    except ValidationError:
        raise BadInput(f"{where} is not a file that `bloodied rewordings` wrote.") from None
    taken = Taken()
    for shared in given.rewordings:
        try:
            taken.count += _take(library, shared)
        except BadInput as fault:
            taken.skipped.append(f"Skipped {shared.name}: {fault}")
    return taken


def _take(library: Library, shared: _Shared) -> bool:
    """False if the library already has it."""
    key = folded(shared.power)
    rows = library.database.execute(
        "SELECT * FROM entries WHERE printed_key = ? AND kind = ? AND NOT discarded",
        (folded(shared.name), shared.kind),
    )
    holders = [entry for entry in map(entry_from, rows) if key in entry.cards]
    if not holders:
        raise BadInput(f'the library has no such {shared.kind} with the card "{shared.power}".')
    fits: list[tuple[Entry, Rewording]] = [
        (entry, rewording)
        for entry in holders
        if (rewording := reworded(entry.cards[key], shared.text))
        if len(holders) == 1 or _digest(rewording) == shared.replaces
    ]
    if len(holders) > 1 and not fits:
        raise BadInput("the library has several, and none with the text that this replaces.")
    if any(entry.rewordings.get(key, rewording) != rewording for entry, rewording in fits):
        raise BadInput(f'"{shared.power}" keeps your own rewording.')
    new = [(entry, rewording) for entry, rewording in fits if key not in entry.rewordings]
    for entry, rewording in new:
        library.reword(entry, key, rewording)
    return bool(new)


def _digest(rewording: Rewording) -> str:
    return sha256(card_text(rewording.replaces).encode()).hexdigest()[:16]
