"""The game's vocabulary, its synonyms, and how a typed name is matched."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, Literal, NewType, get_args

Action = Literal[
    "standard",
    "move",
    "minor",
    "free",
    "no action",
    "opportunity",
    "immediate interrupt",
    "immediate reaction",
]
Ability = Literal["str", "con", "dex", "int", "wis", "cha"]
Defense = Literal["ac", "fortitude", "reflex", "will"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Kind = Literal["hero", "monster", "mount", "vehicle", "trap"]
Rank = Literal["minion", "standard", "elite", "solo"]

# What a card calls a creature that its use has bound to that name, or else its user's companion,
# conjuration or zone, or a thing on the map.
Name = NewType("Name", str)
FIRST_TARGET: Final = Name("first target")  # inside `Each`, the target outside it
SECOND_TARGET: Final = Name("second target")  # the other of "Target: One ally and one enemy"
COMPANION: Final = Name("companion")  # any of the user's
MILESTONE: Final = "milestone"  # a counter of those reached since a long rest
RIDER: Final = Name("rider")  # the user's
TERRAIN_WALKS: Final = ("earth walk", "forest walk", "ice walk", "swamp walk")  # tags
THIS_ZONE: Final = Name("this zone")  # the one that a test is part of

# Whom a piece of a power speaks of.
Role = (
    Name
    | Literal[
        "user",  # "you"; in a lasting effect, whoever made it
        "target",  # the target being resolved; in a lasting effect, the one it was made for
        "bearer",  # whom a rule is on
        "trigger",  # "the triggering creature": the party to the trigger that is not the user
        "triggering enemy",
        "triggering ally",
        "attacker",  # whoever makes the attack that is the trigger, or that is being rolled
        "candidate",  # the creature that a `Creatures` filter is trying
        "outer candidate",  # in a filter inside another's test, the one that the other is trying
        "opponent",  # in a modifier's test, the other party to the roll
    ]
)

ACTIONS: tuple[Action, ...] = get_args(Action)
ABILITIES: Final[tuple[Ability, ...]] = get_args(Ability)
ABILITY_NAMES = {
    name[:3].lower(): name
    for name in ("Strength", "Constitution", "Dexterity", "Intelligence", "Wisdom", "Charisma")
}
DEFENSES: Final[tuple[Defense, ...]] = get_args(Defense)
SIZES: Final[tuple[Size, ...]] = get_args(Size)
SLOTS: Final = ("standard", "move", "minor")  # the actions of a turn
SPEEDS = ("fly", "swim", "climb", "burrow", "teleport")  # the ways of moving besides walking
FEET_PER_SQUARE = 5
WIDTHS: Final[dict[Size, int]] = dict(zip(SIZES, (1, 1, 1, 2, 3, 4), strict=True))  # in squares

# What can be said to apply to an attack when there is no map.
CIRCUMSTANCES = (
    "flanking",
    "cover",
    "superior cover",
    "concealment",
    "total concealment",
    "long range",
)

DAMAGE_TYPES: Final = (
    "acid",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "poison",
    "psychic",
    "radiant",
    "thunder",
)

TRIGGERING_TYPE: Final = (
    "triggering"  # in a resistance: the type of the damage that set the power off
)
CHOSEN_TYPE: Final = "chosen"  # printed as a blank, such as "[energy]"

WEAPON_PROPERTIES = (
    *("accurate", "brutal 1", "brutal 2", "brutal 3", "defensive", "heavy thrown", "high crit"),
    *("light thrown", "load free", "load minor", "load move", "load standard", "mounted"),
    *("off-hand", "reach", "small", "stout", "thrown", "versatile"),
)

# Each group, and the words by which an item's name shows that it belongs.
WEAPON_GROUPS: Final = {
    "axe": ("axe", "halberd", "hatchet"),
    "bow": ("longbow", "shortbow", "greatbow", " bow"),
    "club": ("club", "cudgel"),
    "crossbow": ("crossbow",),
    "dagger": ("dagger",),
    "flail": ("flail", "chain"),
    "hammer": ("hammer", "maul"),
    "heavy blade": ("longsword", "greatsword", "broadsword", "scimitar", "falchion", "glaive"),
    "light blade": ("dagger", "short sword", "shortsword", "rapier", "sickle", "shuriken"),
    "mace": ("mace", "club", "morningstar"),
    "pick": ("pick",),
    "polearm": ("halberd", "glaive", "longspear", "pike", "poleaxe"),
    "shield": ("shield",),
    "sling": ("sling",),
    "spear": ("spear", "javelin", "trident", "pike"),
    "staff": ("staff",),
    "sword": ("sword", "rapier", "scimitar", "falchion"),
}


SKILLS: Final[dict[str, Ability]] = {
    "acrobatics": "dex",
    "arcana": "int",
    "athletics": "str",
    "bluff": "cha",
    "diplomacy": "cha",
    "dungeoneering": "wis",
    "endurance": "con",
    "heal": "wis",
    "history": "int",
    "insight": "wis",
    "intimidate": "cha",
    "nature": "wis",
    "perception": "wis",
    "religion": "int",
    "stealth": "dex",
    "streetwise": "cha",
    "thievery": "dex",
}

# Orcus's words and British spellings, which hold in every ruleset. These are safe wherever they
# stand; the grammar adds those that are also ordinary words, such as "near" and "counter".
SYNONYMS = {
    "swift": "minor",
    "staggered": "bloodied",
    "recovery": "healing surge",
    "recoveries": "healing surges",
    "rally": "second wind",
    "persistent": "ongoing",
    "maintain": "sustain",
    "refresh": "recharge",
    "mook": "minion",
    "boss": "solo",
    "shunt": "slide",
    "grapple": "grab",
    "grappled": "grabbed",
    "dash": "run",
    "five foot step": "shift",
    "immobile": "immobilized",
    "immobilised": "immobilized",
    "controlled": "dominated",
    "incorporeal": "insubstantial",
    "basic melee attack": "melee basic attack",
    "basic ranged attack": "ranged basic attack",
    "help attack": "aid attack",
    "help defense": "aid defense",
    "help defence": "aid defense",
    "treat ally": "first aid",
    "unwilling": "forced",
    "streak": "milestone",
    "defence": "defense",
    "defences": "defenses",
    "fort": "fortitude",
    "ref": "reflex",
    "endure": "endurance",
    "streetsmarts": "streetwise",
    "sleight of hand": "thievery",
}
_SYNONYM = re.compile(r"\b(" + "|".join(sorted(SYNONYMS, key=len, reverse=True)) + r")\b")


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name without its letter case, curly apostrophes, hyphens and spare spaces."""
    return " ".join(re.sub(r"[-_‐‑–—]", " ", name.casefold().replace("’", "'")).split())


@lru_cache(maxsize=4096)
def standard_words(name: str) -> str:
    """A folded name in the standard words: "Five-Foot Step" is "shift"."""
    return _SYNONYM.sub(lambda found: SYNONYMS[found[0]], folded(name))


def feature_name(name: str) -> str:
    """A hybrid's "Sly Gambler (Hybrid)" is the same feature."""
    return folded(name).removesuffix(" (feature)").removesuffix(" (hybrid)")


def did_you_mean(word: str, valid: Iterable[str]) -> str:
    """A sentence to append to an error: the nearest valid word, or else a short list of them."""
    from rapidfuzz import fuzz, process  # slow to import, and needed only after a mistake

    words = list(dict.fromkeys(valid))
    nearest = process.extractOne(word, words, scorer=fuzz.WRatio, processor=folded, score_cutoff=65)
    if nearest:
        return f" Did you mean {nearest[0]}?"
    return f" Choose from: {', '.join(words)}." if 0 < len(words) <= 25 else ""
