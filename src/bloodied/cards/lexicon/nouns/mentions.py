"""Creatures, attacks and items that a card points back to: "the struck enemy", "this weapon"."""

from bloodied.cards.meaning.parties import Blows, Party
from bloodied.cards.meaning.roles import is_variable
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, means, phrase, same_as
from bloodied.model import criteria as c


@phrase("one", "one of (those|these|the) <noun:ally|enemy>|one of <noun:it>", doubt=1)
def _one_of_those(scene: Scene, noun: str) -> Party | None:
    """After "if it is adjacent to any of your allies"."""
    found = {"ally": scene.talk.ally, "enemy": scene.talk.enemy}
    known = [x for side, x in found.items() if noun in (side, "it") and x and is_variable(x)]
    return Party(known[0]) if len(known) == 1 else None


@phrase("one", "the (struck|bloodied|damaged|targeted) <noun:creature|enemy|ally>", doubt=1)
def _the_one_that_was(scene: Scene, noun: str) -> Party | None:
    who = {"ally": scene.talk.ally, "enemy": scene.talk.enemy}.get(noun, scene.talk.other)
    return Party(who) if who and who != "opponent" else None


phrase("one", "this creature", doubt=-1)(
    lambda scene: None if scene.names.of_a_hero or scene.within("hit", "miss") else Party("user")
)
phrase("one", "the (creature|enemy|target) that (made|triggered) the [triggering] attack")(
    lambda scene: (
        Party("attacker") if scene.answers("attacks", "hits", "misses", "damages") else None
    )
)
phrase("blows", "an enemy [{sort}] attack", doubt=-1)(
    lambda sort=None: Blows(Party(some=c.Creatures("enemy", count=1)), tests=(sort,) * bool(sort))
)

means(
    "item noun",
    "weapon|blade|sword|bow|crossbow|axe|hammer|spear|dagger|mace|flail|sling|polearm",
    ("weapon",),
)
means("item noun", "implement|[holy] symbol|rod|orb|wand|totem|tome", ("implement",))
means("item noun", "staff|ki focus", ("implement", "weapon"))


@phrase("this item", "(this|the) {kinds:item noun}")
def _this_item(scene: Scene, kinds: tuple[str, ...]) -> c.Test | None:
    """Its power is the player's to use or not. A property would apply to any weapon, unasked."""
    return None if scene.trait or not scene.names.second_person else c.AttackIs(kinds)


filler(
    "by way of",
    "using|with|through|(made|cast|delivered) (with|by|through)|that uses|you make using",
)
phrase("attacks", "{test:this item}")(lambda test: (test,))
same_as("aimed", "{by way of} {this item}")
