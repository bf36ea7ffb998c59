"""A Masterplan library's creatures, traps and terrain, and a count of what else it holds."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from bloodied.cards.layout.phrases import split_outside_brackets
from bloodied.formats.contents import Contents, Listing, Sheet, Source
from bloodied.formats.other_programs.json_tree import Field
from bloodied.formats.other_programs.masterplan.powers import aura_card, power_card
from bloodied.formats.other_programs.masterplan.records import Records, word_for
from bloodied.formats.other_programs.masterplan.traps import terrain_card, trap_parts
from bloodied.formats.other_programs.sheets import Labelled, sheet_of
from bloodied.model.citation import Citation
from bloodied.model.errors import BadInput
from bloodied.model.words import ABILITY_NAMES, SIZES

_PASSED_OVER = {
    "fTemplates": "monster templates",
    "fThemes": "monster themes",
    "fSkillChallenges": "skill challenges",
    "fMagicItems": "magic items",
    "fArtifacts": "artifacts",
    "fTiles": "map tiles",
}
# Each of these is in the order of Masterplan's own enumeration.
_ORIGINS = ("aberrant", "elemental", "fey", "immortal", "natural", "shadow")
_TYPES = ("animate", "beast", "humanoid", "magical beast")
_RANKS = ("standard", "elite", "solo")
_TRAP_TYPES = ("trap", "hazard", "terrain")
_ROLES = tuple(
    "artillery blaster brute controller lurker obstacle skirmisher soldier warder".split()
)
_DAMAGE_TYPES = tuple(
    """untyped acid cold fire force lightning necrotic poison psychic radiant thunder electricity
    laser physical radiation sonic""".split()
)
_USUAL_SPEEDS = ("4", "4", "6", "6", "8", "10")  # by size, for a creature that gives none

_ACTION_POINTS = {"elite": 1, "solo": 2}  # Masterplan prints these and does not save them
# "fly (hover) 6" and "6 forest walk", as Masterplan writes what it takes from Adventure Tools.
_MANNER_FIRST = re.compile(r"([a-z]+) \(?([a-z][^()]*)\)? (\d+)", re.I)
_MANNER_LAST = re.compile(r"(\d+) (?!squares|f(?:ee)?t\b)([a-z][^()]*)", re.I)
_STATISTIC_AURAS = ("regeneration", "regen")  # older versions keep it among the auras

_TRAP: Labelled = {"kind": "trap", "speed": 0, "healing surges": 0}


def read_library(source: Source) -> Contents:
    readers = {
        "fCreatures": ("creature", _creature),
        "fTraps": ("trap", _trap),
        "fTerrainPowers": ("terrain power", _terrain),
    }
    library = Records(source.data).root(["__class__", "fName", *readers, *_PASSED_OVER])
    if not library["__class__"].text.endswith(".Library"):
        raise BadInput(
            "this Masterplan file is not a library. Copy its creatures into one in Masterplan,"
            " and import that .library file."
        )
    contents = Contents()
    for member, (sort, read) in readers.items():
        for number, saved in enumerate(library[member].entries, 1):
            name, where = saved["fName"].text, f"{sort} {number}"
            sheet = partial(_cited, read, saved, library["fName"].text)
            contents.creatures.append(Listing(name or where, where, sheet))
    for member, sort in _PASSED_OVER.items():
        contents.passed_over.update(sort for _ in library[member].entries)
    return contents


def _cited(read: Callable[[Field], Sheet], saved: Field, book: str) -> Sheet:
    if not saved["fName"].text:
        raise BadInput("it has no name. Give it one in Masterplan.")
    sheet = read(saved)
    return replace(sheet, creature=replace(sheet.creature, citation=Citation(book=book)))


def _creature(saved: Field) -> Sheet:
    auras, regeneration = [], _regeneration(saved["fRegeneration"])
    for aura in saved["fAuras"].entries:
        if aura["fName"].text.lower() in _STATISTIC_AURAS:
            regeneration = aura["fDetails"].text
        else:
            auras.append(aura_card(aura))
    statistics = {**_description(saved), **_numbers(saved), "regeneration": regeneration}
    powers = map(power_card, saved["fCreaturePowers"].entries)
    return sheet_of(saved["fName"].text, statistics, [*auras, *powers])


def _trap(saved: Field) -> Sheet:
    statistics, cards = trap_parts(saved)
    standing = {"level": _standing(saved), "tags": word_for(saved["fType"], _TRAP_TYPES)}
    return sheet_of(saved["fName"].text, {**_TRAP, **standing, **statistics}, cards)


def _terrain(saved: Field) -> Sheet:
    """A terrain power has no level of its own."""
    statistics = {**_TRAP, "level": 1, "tags": "terrain, terrain power"}
    return sheet_of(saved["fName"].text, statistics, [terrain_card(saved)])


def _rank(role: Field) -> str:
    is_minion = role["__class__"].text.endswith(".Minion")
    return "minion" if is_minion else word_for(role["fFlag"], _RANKS)


def _standing(saved: Field) -> str:
    """As in "6 elite soldier leader"."""
    role = saved["fRole"]
    has_role = _rank(role) != "minion" or role["fHasRole"]
    words = [saved["fLevel"].text, _rank(role), word_for(role["fType"], _ROLES) if has_role else ""]
    return " ".join(words + ["leader"] * bool(role["fLeader"]))


def _description(saved: Field) -> Labelled:
    kind = f"{word_for(saved['fOrigin'], _ORIGINS)} {word_for(saved['fType'], _TYPES)}"
    return {
        "level": _standing(saved),
        "size": word_for(saved["fSize"], SIZES),
        "type": f"{kind} ({saved['fKeywords'].text.replace(';', ',')})",
        "alignment": saved["fAlignment"].text,
        "languages": saved["fLanguages"].text,
        "equipment": saved["fEquipment"].text,
    }


def _numbers(saved: Field) -> Labelled:
    modifiers = [
        (word_for(each["fType"], _DAMAGE_TYPES) or "unknown", each["fValue"].number)
        for each in saved["fDamageModifiers"].entries
    ]
    rank = _rank(saved["fRole"])
    return {
        "hp": 1 if rank == "minion" else saved["fHP"].number,
        **{
            name.lower(): saved[f"f{name}"].number for name in ("AC", "Fortitude", "Reflex", "Will")
        },
        **{ability: saved[f"f{name}.fScore"].number for ability, name in ABILITY_NAMES.items()},
        "initiative": saved["fInitiative"].number,
        "action points": _ACTION_POINTS.get(rank),
        "speed": list(_speeds(saved["fMovement"].text)) or word_for(saved["fSize"], _USUAL_SPEEDS),
        "senses": saved["fSenses"].text,
        "skills": saved["fSkills"].text,
        "immune": [kind for kind, n in modifiers if n == 0] + [saved["fImmune"].text],
        "resist": [f"{-n} {kind}" for kind, n in modifiers if n and n < 0]
        + [saved["fResist"].text],
        "vulnerable": [f"{n} {kind}" for kind, n in modifiers if n and n > 0]
        + [saved["fVulnerable"].text],
    }


def _speeds(movement: str) -> Iterator[str]:
    for speed in filter(None, split_outside_brackets(movement.removeprefix("Speed "), ",;")):
        if (found := _MANNER_FIRST.fullmatch(speed)) and found[2].lower() != "flight":
            yield f"{found[1]} {found[3]} ({found[2]})"
        elif found := _MANNER_LAST.fullmatch(speed):
            yield f"{found[1]} ({found[2]})"
        else:
            yield speed


def _regeneration(saved: Field) -> str:
    details = saved["fDetails"].text
    details = details if not details or details.startswith("(") else f"({details})"
    return f"{saved['fValue'].number or ''} {details}".strip()
