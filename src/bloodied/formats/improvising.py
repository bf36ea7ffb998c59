"""What is said at the table, as powers: the GM's effects, and actions that are on no card."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import chain, count, product

from bloodied.cards.compiler import compile_card, compile_effect
from bloodied.model.creature import Creature
from bloodied.model.criteria import Creatures
from bloodied.model.effects import Attack, Damage
from bloodied.model.english import with_article
from bloodied.model.errors import BadInput
from bloodied.model.power import UNLIMITED, Card, Line, Power, Range
from bloodied.model.words import DAMAGE_TYPES, Action, did_you_mean
from bloodied.rulesets.equipment import read_dice

# The player has judged the distance, so only the kind of attack is left for the referee.
RANGES = {
    "melee": Range("melee", UNLIMITED),
    "ranged": Range("ranged", UNLIMITED),
    "close": Range("close", UNLIMITED),
    "area": Range("area", UNLIMITED),
}

_TERM = r"(?:[0-9]*d[0-9]+|[0-9]+)"
_AMOUNT = re.compile(rf"({_TERM}(?: ?[-+−–] ?{_TERM})*) ?(.*)")  # a sum, and the words after it
_SIGNED = re.compile(rf"([-+−–]?) ?({_TERM}[^,;]*)[,;]?(.*)")
_FILLERS = ("and", "damage", "dmg", "hp", "hit", "points")
_TEMPORARY = ("temp", "temporary", "thp")
_BARE_BONUS = re.compile(r"^([+-][0-9]+) (?!.*\bto\b)")  # as in "+2 AC"
_BARE_ONGOING = re.compile(r"\b(ongoing [0-9]+(?: [a-z]+)?)(?<! damage)(?= \(|$)", re.I)
_WHOLE_SENTENCE = re.compile(r"^(?:you|each)\b|\bthe target\b", re.I)
_TYPED_DAMAGE = re.compile(rf"(?:(?:{'|'.join(DAMAGE_TYPES)}|and) )*damage\b", re.I)
_MORE_DAMAGE = re.compile(r"\+|[^,.]*\bextra\b", re.I)
_OPENINGS = ("The target is ", "The target takes ", "The target gains ", "The target ")


def ruled_effect(title: str, text: str) -> Power:
    """A phrase such as "dazed (save ends)" is taken as the end of a sentence about the target.

    The `title` is what it can be ended by, which plain damage has no need of.
    """
    for sentence in _sentences(text):
        power = compile_effect(title, sentence)
        if not power.manual_text:
            is_over_at_once = all(isinstance(effect, Damage) for effect in power.effects)
            return compile_effect("the GM's ruling", sentence) if is_over_at_once else power
    raise BadInput(
        f'The referee cannot run "{text}", so nothing has changed. Word it as a card would, such'
        ' as "slowed until the end of its next turn" or "ongoing 5 fire damage (save ends)".'
    )


def _sentences(text: str) -> list[str]:
    """What a phrase may be short for."""
    words = _BARE_BONUS.sub(r"\1 to ", text.strip().rstrip(".").removeprefix("it "))
    words = _BARE_ONGOING.sub(r"\1 damage", words)
    openings = ("",) if _WHOLE_SENTENCE.search(words) else _OPENINGS
    endings = ("", " until the end of the encounter")
    return [f"{opening}{words}{ending}." for ending, opening in product(endings, openings)]


def damage_words(amount: str, types: list[str]) -> str:
    """The amount may have its types after it, as in "2d6 + 3 fire"."""
    total, words = _read_amount(amount)
    types = list(dict.fromkeys([*map(_damage_type, words), *types]))
    return " ".join(filter(None, ["The target takes", total, " and ".join(types), "damage."]))


def healing_words(amount: str) -> str:
    total, words = _read_amount(amount)
    if any(word not in _TEMPORARY for word in words):
        raise BadInput(f'Healing is a number or dice, such as 7, 2d6+3 or 5 temp, not "{amount}".')
    return f"The target {f'gains {total} temporary' if words else f'regains {total}'} hit points."


def tracked_words(typed: str) -> list[str]:
    """What is jotted beside a creature: "5 fire", "+7", "dazed", "-2 AC" or "2d6, prone"."""
    found = _SIGNED.fullmatch(" ".join(typed.lower().split()))
    if not found:
        return [typed]
    sign, amount, effect = found.groups()
    words = _read_amount(amount)[1]
    if sign and not all(word in (_TEMPORARY if sign == "+" else DAMAGE_TYPES) for word in words):
        return [typed]
    is_healing = sign == "+" or any(word in _TEMPORARY for word in words)
    first = healing_words(amount) if is_healing else damage_words(amount, [])
    return [first, *filter(None, [effect.strip()])]


def _read_amount(typed: str) -> tuple[str, list[str]]:
    """Its sum as a card prints one, and the words after that which mean anything."""
    found = _AMOUNT.fullmatch(" ".join(typed.lower().split()))
    if not found or re.search(r"[^a-z ,/&]", found[2].rstrip(".")):
        raise BadInput(f'The amount is a number or dice, such as 7 or 2d6+3, not "{typed}".')
    words = [word for word in re.findall("[a-z]+", found[2]) if word not in _FILLERS]
    if re.fullmatch("[0-9]{1,5}", found[1]):
        return str(int(found[1])), words
    amount = read_dice(found[1])
    if amount.flat < 0 and not amount.dice:
        raise BadInput(f'"{typed}" comes to less than nothing.')
    dice = " + ".join(f"{count}d{sides}" for count, sides in amount.dice)
    flat = f" {'-' if amount.flat < 0 else '+'} {abs(amount.flat)}" if amount.flat else ""
    return dice + flat if dice else str(amount.flat), words


def _damage_type(word: str) -> str:
    """Its first letters are enough, if no other type has them."""
    fitting = [kind for kind in DAMAGE_TYPES if kind.startswith(word)]
    if len(fitting) != 1:
        raise BadInput(f'"{word}" is not a type of damage.{did_you_mean(word, DAMAGE_TYPES)}')
    return fitting[0]


def improvised_power(
    user: Creature,
    action: Action,
    happened: str = "",
    targets: int = 0,
    reach: str = "melee",
    defense: str | None = None,
    bonus: int | None = None,
    in_force: Collection[str] = (),
) -> Power:
    """A hero on paper is asked the attack's total and, unless `happened` gives it, the damage.

    Its name is none of those `in_force`, since effects of one name do not stack, and end together.
    """
    lines = [Line("Action", "Standard")]
    if targets:
        lines += [Line("Range", "Melee 1"), Line("Target", "One creature")]
    if defense and not targets:
        raise BadInput("An attack needs a target.")
    if defense and bonus is None and not user.paper:
        raise BadInput(f"{user.name} is not kept on paper, so its attack needs a bonus.")
    if defense:
        attack = "Strength" if bonus is None else f"{bonus:+}"
        lines.append(Line("Attack", f"{attack} vs. {defense}"))
    usual = with_article(f"{reach} attack") if defense else "a power"
    names = chain([usual], (f"{usual} ({number})" for number in count(2)))
    name = next(name for name in names if name not in in_force)

    def saying(words: str) -> Power:
        said = [Line("Hit" if defense else "Effect", words)] if words else []
        return compile_card(Card(name, (*lines, *said)), user.name)

    words = happened = happened.strip()
    if happened and targets:
        wordings = (happened, *_sentences(happened))
        words = next((x for x in wordings if not saying(x).manual_text), happened)
    is_whole = _deals_damage(saying(words)) and not _MORE_DAMAGE.match(happened)
    if defense and (user.paper or not words) and not is_whole:
        typed = f"1[W] {happened}"  # as in "fire damage, and the target is dazed (save ends)"
        words = typed if _TYPED_DAMAGE.match(happened) else f"1[W] damage. {words}".strip()
    power = replace(saying(words), action=action)
    if targets:
        power = replace(power, range=RANGES[reach], targets=Creatures(count=targets, or_user=True))
    return power


def _deals_damage(power: Power) -> bool:
    """Whether every hit damages the target, at once."""
    hits = (x for attack in power.effects if isinstance(attack, Attack) for x in attack.hit)
    return any(isinstance(effect, Damage) and effect.who == "target" for effect in hits)
