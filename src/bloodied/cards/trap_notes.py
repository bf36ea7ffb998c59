"""What a trap prints besides its attacks: what it is, how it is found, and what sets it going."""

import re
from typing import Final

from bloodied.cards.syntax.tokens import sentences_of
from bloodied.model.effects import Manual
from bloodied.model.encounter import NOTE
from bloodied.model.power import TRAP_LABELS, Card, Line, Power
from bloodied.model.states import Clue
from bloodied.model.words import SKILLS

_SKILL = "|".join(SKILLS)
_SKILLS = rf"(?:{_SKILL})(?:(?:, or|,| or) (?:{_SKILL}))*"
_CHECK = rf"({_SKILLS}):? DC (\d{{1,3}})\b(?![-–]\d)"
# "Arcana or Religion DC 20, Thievery DC 25"
CHECKS: Final = rf"{_CHECK}(?:(?:, or|[,;]| or) {_CHECK})*"
_DETECT = re.compile(rf"(?P<checks>{CHECKS})[.:]? ?(?P<learnt>.*)", re.I)
_OBVIOUS = re.compile(
    r"automatic\.?|(?:Perception: )?(?:It takes )?No (?:Perception |skill )?checks?(?: is| are)?"
    r"(?: necessary| required| needed)?(?: to (?:notice|see|spot|detect) [\w' -]+)?\.?",
    re.I,
)
_UNDETECTABLE = re.compile(r"[-–—]")
# A sentence with none of these only tells what there is, for the GM to place and to describe.
_RULES = re.compile(
    r"\d\s?d\s?\d|\b(?:DC|attack\w*|damag\w+|hit points?|hp|terrain|cover|conceal(?:ment|ed)"
    r"|obscur\w+|rounds?|turns?|actions?|checks?|sav(?:e|es|ing)|bonus|penalty|initiative|speed"
    r"|push\w*|pull\w*|slides?|teleport\w*|prone|fall\w*|immun\w+|resist\w*|line of|blocks?"
    r"|light|moves?|moving|movement|cannot|can't|must|gains?|takes?|grants?|regains?|loses?"
    r"|when(?:ever)?|if|until|unless|dazed|stunned|slowed|immobilized|restrained|blinded"
    r"|creatures?|characters?|PCs?|anyone|those|intruders?|victims?|targets?|everything|obstacle"
    r"|see)"
    r"\b",
    re.I,
)
_GAINS = re.compile(
    r"\b(?:DC|bonus|penalty|gains?|grants?|granting|checks?|must|only|unless|allow\w+|damage"
    r"|actions?|surprised?|can(?! (?:see|tell|hear|sense|be )))\b",
    re.I,
)


def is_note(card: Card) -> bool:
    return bool(card.lines) and all(
        line.label in ("Description", *TRAP_LABELS) for line in card.lines
    )


def checks_in(text: str) -> list[tuple[str, int]]:
    """Each skill in words that match `CHECKS`, with its DC."""
    return [
        (skill.lower(), int(dc))
        for skills, dc in re.findall(_CHECK, text, re.I)
        for skill in re.findall(_SKILL, skills, re.I)
    ]


def compile_note(card: Card) -> Power:
    if "Counted" in card.keywords:
        return Power(card.name, card, keywords=frozenset({NOTE, "counted"}))
    clues: list[Clue] = []
    idle: list[str] = []
    unread: list[Manual] = []
    for line in card.lines:
        found, sentences = _clues_on(line)
        clues += found
        for sentence in sentences:
            if _is_idle(line.label, sentence, is_learnt=bool(found)):
                idle.append(sentence)
            else:
                unread.append(Manual(sentence, line.label))
    return Power(
        card.name,
        card,
        keywords=frozenset({NOTE}),
        effects=tuple(unread),
        states=tuple(clues),
        manual_text=tuple(passage.text for passage in unread),
        out_of_combat=tuple(idle),
    )


def _clues_on(line: Line) -> tuple[list[Clue], list[str]]:
    """And the passages that remain."""
    if line.label in ("Trap", "Hazard"):
        return [], list(sentences_of(line.text))
    first, *others = sentences_of(line.text) or [""]
    if line.label == "Detect" and _OBVIOUS.fullmatch(first):
        return [Clue("perception", 0)], others
    if line.label == "Detect" and _UNDETECTABLE.fullmatch(line.text):
        return [], []
    found = _DETECT.fullmatch(line.text) if line.label == "Detect" else None
    if not found or found["learnt"][:1].islower() or found["learnt"].startswith("("):
        return [], [line.text]
    return [Clue(*check) for check in checks_in(found["checks"])], [*sentences_of(found["learnt"])]


def _is_idle(label: str, text: str, is_learnt: bool) -> bool:
    """What a finder learns is for the GM to tell, and needs no ruling unless it gives more."""
    if is_learnt:
        return not _GAINS.search(text)
    if label in ("Trap", "Hazard"):
        return not _RULES.search(text)
    return label in ("Description", "Upgrade")
