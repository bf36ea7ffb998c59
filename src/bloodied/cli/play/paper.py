"""An action that is on no card in the fight: its player says what it cost and what happened."""

from dataclasses import replace

from bloodied.cards.compiler import compile_card
from bloodied.cli.play import names
from bloodied.cli.play.game import Game, Intent
from bloodied.model.criteria import Creatures
from bloodied.model.encounter import Order
from bloodied.model.errors import BadInput
from bloodied.model.power import UNLIMITED, Card, Line, Range
from bloodied.model.words import CIRCUMSTANCES, DEFENSES, Action
from bloodied.narration.phrases import defense_name
from bloodied.referee.combatant import Combatant

SLOTS: dict[str, Action] = {
    "standard": "standard",
    "move": "move",
    "minor": "minor",
    "free": "free",
    "immediate": "immediate reaction",
    "opportunity": "opportunity",
}
# The player has judged the distance, so only the kind of attack is left for the referee.
_RANGES = {
    "melee": Range("melee", UNLIMITED),
    "ranged": Range("ranged", UNLIMITED),
    "close": Range("close", UNLIMITED),
    "area": Range("area", UNLIMITED),
}
_NAME = "an improvised power"


def improvised(game: Game, who: Combatant, text: str) -> Intent:
    """Read "SLOT [RANGE] [TARGET...] [vs DEFENSE] [: WHAT HAPPENED]"."""
    head, _, happened = text.partition(":")
    slot, words = names.take(names.split(head), SLOTS, "a kind of action")
    reach, defense = _RANGES["melee"], None
    order = Order(who.name, _NAME)
    while words:
        word = words[0].lower().rstrip(".")
        if word == "vs":
            defense, words = names.take(words[1:], DEFENSES, "a defense")
        elif word in (*_RANGES, "action", "on", "and", "knockout"):
            reach, words = _RANGES.get(word, reach), words[1:]
            order = replace(order, knock_out=order.knock_out or word == "knockout")
        elif not game.cast.best(words)[0] and names.best(words, CIRCUMSTANCES)[0]:
            applies, words = names.take(words, CIRCUMSTANCES, "a circumstance")
            order = replace(order, applies=(*order.applies, applies))
        else:
            name, words = game.cast.take(words)
            order = replace(order, targets=(*order.targets, name))
    if defense and not order.targets:
        raise BadInput("An attack needs a target, as in: did standard goblin vs ac")
    if defense and not who.creature.paper:
        raise BadInput(f"{who.name} is not kept on paper, so its attacks are on its cards.")
    card = _card(bool(order.targets), defense, happened.strip())
    name = "a power on paper" if who.creature.paper else _NAME
    power = replace(compile_card(replace(card, name=name), who.name), action=SLOTS[slot])
    if order.targets:
        targets = Creatures(count=len(order.targets), or_user=True)
        power = replace(power, range=reach, targets=targets)
    return Intent(replace(order, use=name, improvised=power))


def _card(aimed: bool, defense: str | None, happened: str) -> Card:
    """For a hero on paper the referee asks the totals of an ability's attack and of [W] damage."""
    lines = [Line("Action", "Standard")]
    if aimed:
        lines += [Line("Range", "Melee 1"), Line("Target", "One creature")]
    if defense:
        lines.append(Line("Attack", f"Strength vs. {defense_name(defense)}"))
        lines.append(Line("Hit", happened or "1[W] damage."))
    elif happened:
        lines.append(Line("Effect", happened))
    return Card(_NAME, tuple(lines))
