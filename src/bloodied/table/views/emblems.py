"""The icon that stands for a creature with no picture: by its class, its kind or its role."""

from bloodied.model.creature import Creature
from bloodied.model.words import folded

# Each has the words that it stands for. The first that fits is taken.
_CLASSES = {
    "gi:visored-helm": "fighter knight weaponmaster slayer battlemind guardian",
    "gi:edged-shield": "paladin cavalier blackguard",
    "gi:holy-symbol": "cleric templar warpriest priest",
    "gi:sun-priest": "invoker avenger",
    "gi:flying-flag": "warlord marshal commander",
    "gi:bowman": "ranger hunter scout seeker",
    "gi:cloak-dagger": "rogue scoundrel thief assassin executioner",
    "gi:pointy-hat": "wizard arcanist mage magician witch",
    "gi:warlock-eye": "warlock hexblade binder",
    "gi:lightning-arc": "sorcerer elementalist",
    "gi:sword-brandish": "swordmage bladesinger mageblade",
    "gi:lyre": "bard skald harlequin",
    "gi:battle-axe": "barbarian berserker reaper",
    "gi:oak-leaf": "druid warden sentinel sylvan",
    "gi:totem-head": "shaman",
    "gi:fist": "monk exemplar",
    "gi:psychic-waves": "psion ardent",
    "gi:anvil": "artificer",
    "gi:rune-stone": "runepriest",
}
_KINDS = {
    "gi:old-wagon": "vehicle",
    "gi:ants": "swarm",
    "gi:spiked-dragon-head": "dragon",
    "gi:ghost": "insubstantial",
    "gi:death-skull": "undead",
    "gi:daemon-skull": "demon",
    "gi:devil-mask": "devil",
    "gi:angel-wings": "angel",
    "gi:golem-head": "construct",
    "gi:slime": "ooze",
    "gi:hanging-spider": "spider",
    "gi:evil-tree": "plant",
    "gi:tentacles-skull": "aberrant",
    "gi:ogre": "giant",
    "gi:fish-monster": "aquatic",
    "gi:horse-head": "mount",
    "gi:flame": "fire",
    "gi:snowflake-2": "cold",
    "gi:tornado": "air",
    "gi:rock-golem": "earth",
    "gi:wolf-head": "beast",
}
_ROLES = {
    "gi:checked-shield": "defender",
    "gi:barbute": "soldier",
    "gi:spiked-mace": "brute",
    "gi:high-shot": "artillery",
    "gi:hooded-figure": "lurker",
    "gi:plain-dagger": "striker",
    "gi:crossed-swords": "skirmisher",
    "gi:magic-swirl": "controller",
    "gi:knight-banner": "leader",
}


def _by_word(*tables: dict[str, str]) -> dict[str, str]:
    return {word: icon for x in tables for icon, words in x.items() for word in words.split()}


_OF_HEROES, _OF_OTHERS = _by_word(_CLASSES, _ROLES), _by_word(_KINDS, _ROLES, _CLASSES)


def emblem(creature: Creature) -> str:
    words = {creature.kind, *folded(" ".join([creature.role, *creature.tags])).split()}
    icons = _OF_OTHERS
    if creature.kind == "hero":
        icons = _OF_HEROES
        words |= {"artillery" for item in creature.holding if item.range and not item.thrown}
    return next((icon for word, icon in icons.items() if word in words), "gi:broadsword")
