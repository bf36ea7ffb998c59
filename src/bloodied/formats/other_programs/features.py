"""A finished sheet's feats, features and item properties as traits that count nothing twice."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bloodied.formats.other_programs.lines import MISSING, entry
from bloodied.model.citation import Citation
from bloodied.model.power import Card, Line
from bloodied.model.words import SKILLS, folded

COUNTED = "Counted"  # the keyword of a trait whose plain bonuses are in the sheet's numbers
# Two more, which a trait has until its printed text is found.
SUMMARY = "Summary"  # the file has only a line about it
TOTALED = "Totaled"  # the file adds it to some number

_CLAUSE_END = re.compile(r"(?<=[a-z)\d][.;])(?<!\bvs\.)(?<!\bsq\.) (?![^()]{0,80}\))")
_BONUS = re.compile(
    r"(?:benefit: |in addition, )?(?:(?:you )?(?:also )?(?:gain|get|have|add|receive) )?"
    r"(?:proficiency and )?(?:an? |your )?"
    r"(?:\+ ?\d|additional \d|\w+ mod(?:ifier)? to\b|resist (?:\w+ )?\d|(?:\w+ )?bonus to\b"
    r"|\d+ additional|(?:\w+ )?resistance equal)",
    re.I,
)
_LEAD_IN = re.compile(r"^(?:benefit: )?(?:when(?:ever)?|while|if) [^,]+, ", re.I)
_EXTRA = re.compile(r"you (?:deal|regain) [^,.;]*\b(?:extra|additional)\b[^,.;]*[.;]?$", re.I)
_STATISTIC = re.compile(
    r"\b(?:ac|fort(?:itude)?|ref(?:lex)?|will|defen[sc]es?|attacks?|damage|initiative|speed|resist"
    rf"|resistance|hit points|hps?|surges|sav(?:es|ing)|skills?|checks|{'|'.join(SKILLS)})\b",
    re.I,
)
_OCCASION = re.compile(
    r"\b(?:against|vs|(?:when(?:ever)?|while)(?! (?:you(?:['’]re| are)? )?(?:wear|wield)"
    r"| (?:using|attacking with) an? )|if|unless|until|after|once|during"
    r"|adjacent|within|opportunity|oas?|charg\w+|run\w*|advantage|bloodied|prone|second wind"
    r"|heal(?:ed|ing(?! surges))|all(?:y|ies)|crit\w*|death|first|temp\w*|extra|to escape)\b",
    re.I,
)
_LIMITED = re.compile(
    r"(?:While using .+?, )?(?P<bonus>[^,]*\bonce per (?:round|turn)\b[^()]*?"
    r"(?: \(| - )(?P<source>[A-Z][^()]*?)\)?)\.?"
)
_GROWTH = re.compile(
    r"(?:at \d+\w\w level, )?(?:increase )?(?:th(?:e|is|ese)|your) (?:\w+ )?"
    r"(?:bonus(?:es)?|resistance|hit points) (?:increases?|improves|becomes|equals|is equal|to \+)",
    re.I,
)
_MORE_THAN_A_BONUS = re.compile(
    r"\b(?:can|may|reroll|ignores?|shift|push|slide|instead|become|and you)\b", re.I
)


def feature_card(
    name: str,
    text: str,
    *,
    is_counted: bool,
    conditionals: Sequence[str] = (),
    on_powers: Collection[str] = (),
    cues: Collection[str] = (),
    flavor: str = "",
) -> Card:
    """A clause that only repeats what the sheet already holds becomes flavor.

    `is_counted` says that the file adds the feature to some number. It may also give the feature's
    conditional bonuses: here as `conditionals`, or `on_powers` that they apply to. Where it
    gives only some of them, `cues` are the words by which a clause shows that it is one of those.
    """
    rules: list[str] = []
    repeated = [flavor]
    is_repeated, listed = False, " ".join([*conditionals, *on_powers])
    for clause in _CLAUSE_END.split(text):
        is_cued = any(cue in clause.lower() for cue in cues) and _is_bonus_or_extra(clause)
        is_held = _is_listed(clause, listed) if is_occasional(clause) else is_counted
        if not _GROWTH.match(clause):  # which goes with the bonus before it
            is_repeated = is_cued or (is_held and _is_bonus(_LEAD_IN.sub("", clause)))
        (repeated if is_repeated else rules).append(clause)
    lines = entry("Effect", " ".join(rules).rstrip(";"))
    lines += [Line("Conditional", bonus) for bonus in conditionals]
    if not text and not flavor:
        lines.append(MISSING)
    return Card(name, tuple(lines), (COUNTED,), " ".join(repeated).strip())


def awaiting_text(trait: Card, citation: Citation, is_counted: bool) -> Card:
    """With what it takes to find the trait's printed text, and to count that once."""
    marks = [SUMMARY] * (not trait.has("Missing")) + [TOTALED] * is_counted
    return replace(trait, keywords=(*trait.keywords, *marks), citation=citation)


def retold(trait: Card, printed: Card, on_powers: Collection[str]) -> Card:
    """A sheet's trait with its printed text, of which it still counts nothing twice."""
    bonuses = [line for line in trait.lines if line.label == "Conditional"]
    card = feature_card(
        trait.name,
        " ".join(line.text for line in printed.lines if line.label == "Effect"),
        is_counted=TOTALED in trait.keywords,
        conditionals=[line.text for line in bonuses],
        on_powers=on_powers,
        flavor=printed.flavor,
    )
    needs = (line for line in trait.lines if line.label == "Requirement")
    others = [line for line in printed.lines if line.label != "Effect"]
    if TOTALED in trait.keywords and not card.has("Effect"):  # nor then its growth with the item
        others = [line for line in others if not line.label.startswith("Item Level")]
    lines = (*needs, *(line for line in card.lines if line != MISSING), *others)
    return Card(
        trait.name, lines, (*printed.keywords, COUNTED), card.flavor, citation=printed.citation
    )


def is_occasional(text: str) -> bool:
    """It speaks of something that holds only sometimes, and so is in no number of the sheet."""
    return _OCCASION.search(text) is not None


def _is_listed(clause: str, listed: str) -> bool:
    """The sheet lists a bonus to the same number, and this one does not outlast its occasion."""
    return " until " not in clause and not _numbers_in(clause).isdisjoint(_numbers_in(listed))


def _numbers_in(text: str) -> set[str]:
    return {word.lower()[:3] for word in _STATISTIC.findall(text)}


def _is_bonus(clause: str) -> bool:
    return bool(
        _BONUS.match(clause) and _STATISTIC.search(clause) and not _MORE_THAN_A_BONUS.search(clause)
    )


def _is_bonus_or_extra(clause: str) -> bool:
    """After any condition, it gives a bonus, or more damage or hit points."""
    benefit = _LEAD_IN.sub("", clause)
    return _is_bonus(benefit) or (bool(_EXTRA.match(benefit)) and " and " not in benefit)


def limited_apart(
    powers: Sequence[Card], features: Sequence[Card]
) -> tuple[list[Card], list[Card]]:
    """The powers and the features, with each once-a-round bonus moved to the feature that gives it.

    A sheet repeats such a bonus on every power, but they all share its one use.
    """
    traits = {feature.name: feature for feature in features}
    changed: dict[str, Card] = {}
    moved: set[Line] = set()
    for line in dict.fromkeys(line for power in powers for line in power.lines):
        found = _LIMITED.fullmatch(line.text) if line.label == "Conditional" else None
        if not found:
            continue
        moved.add(line)
        trait = traits.get(found["source"], Card(found["source"], (), (COUNTED,)))
        trait = _without_damage(trait)
        bonus = Line("Conditional", found["bonus"])
        changed.setdefault(trait.name, replace(trait, lines=(*trait.lines, bonus)))
    kept = [replace(p, lines=tuple(x for x in p.lines if x not in moved)) for p in powers]
    return kept, [changed.pop(old.name, old) for old in features] + list(changed.values())


def _without_damage(trait: Card) -> Card:
    """What the trait's own text says of the damage becomes flavor, so that it is dealt once."""
    clauses = [
        x for line in trait.lines if line.label == "Effect" for x in _CLAUSE_END.split(line.text)
    ]
    repeated = [clause for clause in clauses if "damage" in clause.lower()]
    lines = entry("Effect", " ".join(clause for clause in clauses if clause not in repeated))
    lines += [line for line in trait.lines if line.label == "Conditional"]
    return replace(trait, lines=tuple(lines), flavor=" ".join([trait.flavor, *repeated]).strip())


def beside_powers(features: Iterable[Card], powers: Iterable[Card]) -> list[Card]:
    """The features, of which none keeps the name of a power: that name must find the power."""
    names = {folded(power.name) for power in powers}
    return [
        replace(feature, name=f"{feature.name} (feature)")
        if folded(feature.name) in names
        else feature
        for feature in features
        if folded(feature.name) not in names or not _only_grants_power(feature)
    ]


def _only_grants_power(feature: Card) -> bool:
    text = " ".join(line.text for line in feature.lines if line != MISSING)
    is_pointer = folded(feature.name) in folded(text) and "power" in text and ". " not in text
    return is_pointer or not text
