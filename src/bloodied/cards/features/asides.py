"""The sentences of a hero's card that give the referee nothing to do.

A feature is printed among lore, advice on making a character, and reminders of the general rules.
These are taken out before the rest is read. A sentence with any word of a fight in it is kept,
unless it is known to be such a reminder.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bloodied.cards.features.tables import damage_by_level, is_table
from bloodied.cards.syntax.tokens import sentences_of
from bloodied.model.conditions import CONDITIONS
from bloodied.model.power import Card, Line
from bloodied.model.words import feature_name, folded

Kind = Literal["rule", "no rule", "restated"]


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{x})" for x in patterns), re.I)


_OF_A_FIGHT = _any_of(
    r"\b(damage[ds]?|bonus(es)?(?! feat| at-will|( \w+){0,2} (to|as) certain)|penalt\w+|hit points?"
    r"|squares?|actions?|turns?|rounds?|saves?|saving|(re)?roll\w*|hits?|miss\w*|shift\w*"
    r"|resist(s|ance)?|vulnerab\w+|immun\w+|speed|ac|defenses?|reflex|fortitude|terrain|surges?"
    r"|advantage|flank\w*|provok\w+|cover|conceal\w+|\w*vision|\w+sight|tremorsense|adjacent"
    r"|push\w*|pull\w*|slid\w+|teleport\w*|fly|climb\w*|swim\w*|charg\w+|bloodied|wield\w*|reach"
    r"|range|critical|initiative|second wind|regenerat\w+|aura|zone|targets?|(re)?load\w*|draw"
    r"|stealth|perception|recharges?|expend\w*|summon\w*|companion|die|dice|melee|ranged|unarmed"
    r"|considered (an?|both) (?!member))\b",
    r"\battack(s|ed|ing)?\b(?! (power|cantrip|spell))",
    r"\d (additional )?power points?",
    r"\bencounters?\b(?! ((attack|utility) )?(power|spell)| or | and |,)",
    rf"\b({'|'.join(x for x in CONDITIONS if ' ' not in x)})\b",
)
_OF_BUILDING = _any_of(
    r"\b(proficien\w+|prerequisites?|spellbook|retrain\w*|multiclass\w*|paragon path|class skill"
    r"|granted power|pact boon|rituals?|cantrips?|feats?|replaces?|implements?|train(ed|ing))\b",
    r"\b(choose(?! to\b)|select|choice|chosen|prepare|swap)\b",
    r"\bcan use [\w' ]*(power|as an? (at-will|encounter|daily) power)\.?$",
    r"\b(gains?|have|know|learn|add|receive|lose)\b.*\b(powers?|spells?|features?|benefits?"
    r"|options?|boon|abilities)\b",
    r"\b(powers|both)\b.*\b(augmentable|keyword)\b",
    r"^(use|you use) \w+ (for|as your key ability with) [\w' ]+$",
)
_OF_PEACE = _any_of(
    r"\b(communicat\w+|telepath\w+|languages?|sleep|trance|meditat\w+|breathe|starvation|tracked"
    r"|disguise|audience|inns?|mimic|imitate|chapter|pages?)\b"
)
_OF_A_REST = _any_of(
    r"^(?!.*\b(until|encounter|turn|attacks?(?! power))\b).*\b(during|after|at the end of)"
    r" (an?|each|the|each of your) ((short|extended) )?rests?\b"
)
# These hold whatever else the sentence speaks of.
_OUTSIDE_A_FIGHT = _any_of(
    r"^you can (communicate|speak) (telepathically|with)\b",
    r"^when you (create your character|gain this manifestation), choose [\w, ]* as the ability",
    r"\b(powers|spells) (prepared per day|learned)\b|^level (encounter|daily) .*\d$",
    r"^you never make endurance checks to resist the effects? of starvation",
    r"^(in addition, )?you can wield \w+ implements\.$",
    r"^(this|these two) choices? remains? throughout\b",
    r"^at 1st level, you (determine|choose) whether you use\b",
    r"^once you make that choice\b",
    r"^you do not gain this feature if\b",
    r"^(special: )?you can take this feat more than once",
    r"^you (choose a specific form whenever|move at your normal speed even when)\b",
    r"^other effects that limit speed\b",
    r"^you make an? \w+ check instead, using that result to determine the outcome of the"
    r" (diplomacy|bluff|history|religion|nature|streetwise) check\.$",
    r"^when you take this feat, choose (one|two|three) skills?\.$",
    r"^choose a terrain type: [\w ,]*\.$",
    r"^the \w+ form is your size\b.*\bchange your game statistics",
    r"\bequipment (is|becomes) part of your \w+ form, it\b",
    r"^you (continue to gain the benefits|can use the properties and the powers) of\b",
)
_RESTATED = _any_of(
    # Marks
    r"a creature can be subject to only one mark at a time",
    r"a new mark supersedes a mark that was already in place",
    r"if you mark other creatures using other powers, the target is still marked",
    r"(while (a|the) target is marked|if your marked target makes an attack that doesn't include"
    r" you as a target), it takes a -2 penalty to attack rolls( if its attack doesn't include you"
    r" as a target| for any attack that doesn't include you as a target)?",
    r"if no unoccupied space exists adjacent to the target, you can't use this [\w ]*",
    # A striker's damage goes on the first hit that can take it.
    r"(if you can make multiple attacks in a round, )?you decide (whether|which attack) to apply"
    r" the extra damage [\w ]*",
    r"if you have dealt [\w' ]* damage since the start of your turn, you cannot deal it again"
    r" until the start of your next turn",
    r"as you advance in level, your extra damage increases",
    r"an? \w+ enemy is more vulnerable to your attacks",
    r"you can (designate one enemy as your \w+ at a time|place an? [\w' ]* on multiple targets .*)",
    # Saving throws
    r"(on a save|if the saving throw succeeds), the effect (immediately )?ends, preventing it .*",
    r"if you save against [\w ]*, you (can act normally on your turn|avoid taking the damage)",
    r"if (you fail the saving throw|the saving throw fails), you still make a saving throw against"
    r" the effect at the end of your turn",
    # Movement
    r"if (it|the enemy) still has actions remaining, it can use them to resume moving",
    r"this means an effect that normally pulls, pushes, or slides .*",
    r"an enemy that is pulled, pushed, or slid moves through those squares as normal",
    # Stacking and timing
    r"if (another|an) effect (lets|forces) you (to )?(roll twice|reroll an attack roll) .*"
    r"(this power has no effect on that attack( either)?|you reroll both dice)",
    r"\(?if (multiple|a character is in the radius of more than one) .*"
    r"(from only one of them|are not cumulative).*",
    r"you gain the hit points only after the attack is resolved",
    r"all other conditions and effects affect you normally",
    r"you can (instead augment your class at-will attack powers using|use your) power points\b.*",
    r"you regain all your power points when you take a short or an extended rest",
    r"if you gain power points from another source .*",
    r"level at-will attack powers power points, .*",
    r"a character can be affected by only one [\w ]* at a time",
    r"when a power allows you to make a \w+ basic attack, you can use this power",
    r"you do not have to attack the same target that you .*",
)
# What a sheet's totals hold, though it is no bonus.
_ON_A_SHEET = _any_of(
    r"\b(use|add|substitute) [\w' ]* (instead|in place) of (your )?(str|dex|int)[\w ,]*"
    r"\b(for the (attack|damage) roll|to determine your ac)",
    r"\buse half of that ability's modifier\b",
    r"^(because of [^,]*, |in addition, )?you gain [\w -]* as a bonus feat(, even if [^,]*)?\.$",
    r"^you (ignore|reduce) the (check|speed) penalty\b",
    r"^you can substitute your \w+ modifier for your \w+ modifier when making initiative checks",
    r"^you use \w+ as your key ability with\b",
    r"^you gain a \+\d (\w+ )?bonus to your healing surge value\.$",
    r"\bdamage die increases (by )?one size\b",
    r"^your (healing surge value|number of healing surges) (is equal to|increases)\b",
    r"^(increase your number of|you (gain|have) (an additional|one fewer)) healing surges?\b",
    r"^(level \d+(,? (or )?\d+)*: resist \d+ ?)+\.?$",
)
_ADDRESSES_A_RULE = _any_of(
    r"^(when|whenever|while|if|until|once|each|any|this|these|that|it|the bonus)\b",
    r"\b(can(not|'t)?|may|gains?|no longer|increases?|ignores?(?! an? )|treats?|counts? as)\b"
    r"(?!.*\b(heal allies|resilience)\b)",
    r"^you (?!have \w+ed\b|draw on\b|call on\b|utter\b)",
    r"\d",
)
_GIVES_A_FEATURE = _any_of(r"\byou (also )?gain (the [\w' ]*(feature|feat)|.* as a bonus feat)\b")
_QUALIFIES = _any_of(r"\b(only|unless|except|must|instead|otherwise|if you do)\b")
_OFFERS_A_CHOICE = _any_of(r"\b(choose|select|one of|either|choice)\b")
_HEADING = re.compile(
    r"(?:: |[^,.]*, so (?=you are considered )|\* |([A-Z][\w'’-]+(?:"
    r" (?:of|the|[A-Z][\w'’-]+)){0,3}): )"
)
_OF_A_USE = _any_of(r"\b(action|trigger|requirement|hit|miss|level|attack:|target)")
_GLOSSARY = re.compile(r"The \w+ keyword\.", re.I)  # the rest is the general rule for it
_IN_PEACE = _any_of(
    r"You must use this power (outside a combat encounter|(during|at the end of) an? \w+ rest)\."
)
_OF_ITS_POWER = _any_of(r"this power can be used as|you have an at-will power,")
_PROSE = ("Effect", "Special")


class Sorted(NamedTuple):
    lines: tuple[Line, ...]  # what is left to read
    no_rules: tuple[str, ...]


def is_feature(card: Card) -> bool:
    is_owned = card.citation.sort in ("feature", "feat") or _is_counted(card)
    return is_owned and not card.has("Action")


def sort_out(card: Card, lines: Sequence[Line], siblings: Sequence[Card]) -> Sorted:
    if any(_IN_PEACE.fullmatch(x.text) for x in lines if x.label == "Requirement"):
        told = [x for x in lines if x.label not in ("Action", "Recharge")]
        return Sorted(tuple(x for x in lines if x not in told), tuple(x.text for x in told))
    kept: list[Line] = []
    no_rules: list[str] = []
    for line in lines:
        sentences = list(_kinds(card, line, siblings))
        no_rules += [text for text, kind in sentences if kind == "no rule"]
        rules = [text for text, kind in sentences if kind == "rule"]
        if rules == sentences_of(line.text):
            kept.append(line)
        elif rules:
            kept.append(Line(line.label, " ".join(rules)))
    return Sorted(tuple(kept), tuple(no_rules))


def _is_counted(card: Card) -> bool:
    return "Counted" in card.keywords


def _kinds(card: Card, line: Line, siblings: Sequence[Card]) -> Iterator[tuple[str, Kind]]:
    """A choice that is followed by rules may be among them, and is then for the GM."""
    sentences = list(_sections(card, line, siblings))
    kinds: list[Kind] = []
    for text, is_a_powers in sentences:
        kinds.append("restated" if is_a_powers else _kind(card, line, text, "rule" in kinds))
    for place, ((text, _), kind) in enumerate(zip(sentences, kinds, strict=True)):
        is_open = is_feature(card) and "rule" in kinds[place:] and _OFFERS_A_CHOICE.search(text)
        yield text, "rule" if is_open and kind == "no rule" else kind


def _sections(card: Card, line: Line, siblings: Sequence[Card]) -> Iterator[tuple[str, bool]]:
    """Each sentence without its heading, and whether that is the name of a power, told again."""
    powers = {folded(x.name) for x in siblings if x.has("Action")}
    has_sections = is_feature(card) and line.label == "Effect"
    is_a_powers = is_glossary = False
    for text in sentences_of(line.text):
        heading = _HEADING.match(text) if has_sections else None
        is_glossary |= has_sections and bool(_GLOSSARY.fullmatch(text))
        if is_glossary or (heading and heading[1]):
            is_a_powers = is_glossary or bool(heading and folded(heading[1]) in powers)
        is_idle = heading and not _OF_A_USE.search(heading[0])
        is_told = has_sections and feature_name(card.name) in powers and _OF_ITS_POWER.match(text)
        yield (text[heading.end() :] if heading and is_idle else text), is_a_powers or bool(is_told)


def _kind(card: Card, line: Line, printed: str, follows_a_rule: bool) -> Kind:
    text = printed.replace("’", "'").replace("–", "-")
    if (is_table(line.label, printed) or printed.isupper()) and damage_by_level(card):
        return "restated"
    if line.label == "Prerequisite":  # it was met when the power was chosen
        return "no rule"
    if line.label not in _PROSE:
        return "rule"
    if _RESTATED.fullmatch(text.rstrip(". ")) or (_is_counted(card) and _ON_A_SHEET.search(text)):
        return "restated"
    if _OUTSIDE_A_FIGHT.search(text) or (is_feature(card) and _OF_A_REST.search(text)):
        return "no rule"
    is_prelude = [x.label for x in card.lines].count("Effect") > 1 and text == line.text
    if not (is_feature(card) or is_prelude) or _OF_A_FIGHT.search(text):
        return "rule"
    if follows_a_rule and _QUALIFIES.search(text):
        return "rule"
    if _GIVES_A_FEATURE.search(text) and not _is_counted(card):
        return "rule"  # a sheet would list that one too
    has_topic = is_feature(card) and (_OF_BUILDING.search(text) or _OF_PEACE.search(text))
    is_conditional = re.match(r"(when(ever)?|after|while) you (use|are)\b", text, re.I)
    is_idle = (has_topic and not is_conditional) or not _ADDRESSES_A_RULE.search(text)
    return "no rule" if is_idle else "rule"
