"""What a magic item's card says of the item itself."""

import re

from bloodied.cards.character_sheet import ITEM_IN_USE
from bloodied.cards.lexicon.nouns.attacks import BY_WEAPON
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.roles import any_of, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, one_of, phrase
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import Amount, stat
from bloodied.model.power import Card
from bloodied.model.words import folded

_PLUS = re.compile(r" \+([1-6])\b")
_LEVELS_A_PLUS = 5
_IMPLEMENTS = "implement|staff|rod|wand|orb|tome|totem|symbol|holy symbol|ki focus"
_WEAPONS = "weapon|blade|sword|axe|bow|crossbow|hammer|mace|spear|dagger|flail|pick|sling"

one_of("arm", f"{_IMPLEMENTS}|{_WEAPONS}".split("|"))
filler("gear", "item|armor|amulet|cloak|necklace|brooch|periapt|robe|shroud|medallion|mantle")


def _item_of(card: Card) -> str:
    """The item that a sheet says must be in use, if it says."""
    found = (ITEM_IN_USE.fullmatch(x.text) for x in card.lines if x.label == "Requirement")
    return next((x[1] for x in found if x), "")


@phrase(
    "statistic",
    "(the|this|your) ({gear}|{arm}) 's enhancement bonus",
    "the enhancement bonus of (the|this|your) ({gear}|{arm})",
)
def _enhancement(scene: Scene, arm: str = "") -> Amount | None:
    """If the card does not tell it, that of a weapon or an implement is found in the hand."""
    card = scene.power.card
    if plus := _PLUS.search(f"{card.name} {_item_of(card)} {card.citation.of}"):
        return Amount(int(plus[1]))
    level = card.citation.level
    if level and card.citation.of:
        return Amount((level - 1) // _LEVELS_A_PLUS + 1)
    return stat("enhancement bonus") if arm else None


@phrase("aimed", "([made|[that] you make] with|using|through) this {arm}", doubt=-1)
def _with_it(scene: Scene, arm: str) -> c.Test:
    """A weapon may be in one hand of two. An implement that is in use is the one that is used."""
    item = folded(_item_of(scene.power.card))
    by_it = c.AttackIs((f"{item} weapon",)) if item else BY_WEAPON
    if arm not in _IMPLEMENTS.split("|"):
        return by_it
    return any_of(c.AttackIs(("implement",)), *[by_it] * (arm == "staff"))


@phrase("tail", "with this {_:arm}", doubt=1)
def _made_with_it(scene: Scene, rest: Rest) -> None:
    """An item's power needs the item in hand, and the attack is made with what is in hand."""
    made = [act.effect for act in scene.made_by(rest) if not isinstance(act.effect, e.May)]
    sure(all(isinstance(x, e.UsePower) and x.who == "user" for x in made) or None)
