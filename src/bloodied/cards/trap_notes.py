"""What a trap prints besides its attacks: what it is, how it is found, and what sets it going."""

import re
from collections.abc import Sequence
from typing import Final

from bloodied.cards.syntax.tokens import sentences_of
from bloodied.model.effects import Manual
from bloodied.model.encounter import NOTE
from bloodied.model.power import TRAP_LABELS, Card, Line, Power
from bloodied.model.states import DIFFICULT, Clue, Terrain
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
    r"\d\s?d\s?\d|\b(?:DC|hit points?|hp|terrain|cover|conceal(?:ment|ed)|obscur\w+|checks?"
    r"|sav(?:e|es|ing)|bonus|penalty|speed|immun\w+|resist\w*|vulnerab\w+|line of|blocks?|light"
    r"|cannot|can't|must|gains?|grants?|regains?|loses?|if|until|unless|only|obstacle|see)\b",
    re.I,
)
# These are rules too, unless the trap's attacks print them: then the sentence retells those.
_DEEDS = re.compile(
    r"\b(attack|damag|round|initiative|push|pull|slid|teleport|prone|fall|mov(?=e|ing)|dazed"
    r"|stunned|slowed|immobilized|restrained|blinded)",
    re.I,
)
_PARTIES = re.compile(
    r"\b(?:when(?:ever)?|turns?|actions?|takes?|creatures?|characters?|PCs?|anyone|those|intruders?"
    r"|victims?|targets?|everything)\b",
    re.I,
)
_DIFFICULT = re.compile(
    r"(?:an? |the |each |all |its )?(?!(?:if|when|while|until|once|after)\b)[\w' -]{1,40}?"
    r" (?:(?:is|are|counts? as)(?: considered| treated as)?|fills? (?:1|one|a|its) (?:square|area)"
    r" with) difficult terrain\.?",
    re.I,
)
# A countermeasure that only finds the trap, or tells of it.
_FINDING = re.compile(
    rf"(?P<kind>Detect|Identify)[\w ]*: ?(?P<checks>{CHECKS})(?: \(\w+ action\))?[.:]? ?"
    r"(?:Success ?: ?)?(?P<learnt>(?!Requirement).*)",
    re.I,
)
_BY_THIS_CHECK = re.compile(
    r"\b(?:with|succeeds (?:at|on)) (?:this|an? (?:successful )?\w+) check", re.I
)
_TRAINED = re.compile(r" \(trained only\)", re.I)
_BEYOND_PERCEPTION = re.compile(
    r"Perception: (?:the )?characters? can(?:no|')t (?:use Perception to detect|learn anything"
    r" about) th(?:is|e) \w+(?: by using Perception)?\.?",
    re.I,
)
_GAINS = re.compile(
    r"\b(?:DC|bonus|penalty|gains?|grants?|granting|checks?|must|only|unless|allow\w+|damage"
    r"|triggers the|actions?|surprised?|can(?! (?:see|tell|hear|sense|discern|smell|feel|make out"
    r"|identify"
    r"|determine|recognize|be )))\b",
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


def is_a_finding(line: Line) -> bool:
    return bool(_FINDING.fullmatch(_TRAINED.sub("", line.text)))


def compile_note(card: Card, siblings: Sequence[Card]) -> Power:
    if "Counted" in card.keywords:
        return Power(card.name, card, keywords=frozenset({NOTE, "counted"}))
    texts = (line.text for x in siblings if x.has("Attack", "Activation") for line in x.lines)
    retold = " ".join(texts).lower() + " attack round initiative" * any(
        x.has("Activation") for x in siblings
    )
    retold += " attack" * bool(retold)
    clues: list[Clue | Terrain] = []
    idle: list[str] = []
    unread: list[Manual] = []
    for line in card.lines:
        found, sentences = _clues_on(line)
        clues += found
        for sentence in sentences:
            if line.label in ("Trap", "Hazard") and _DIFFICULT.fullmatch(sentence):
                clues.append(DIFFICULT)
            elif _is_idle(line.label, sentence, bool(found) or is_a_finding(line), retold):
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
    if _UNDETECTABLE.fullmatch(line.text) or _BEYOND_PERCEPTION.fullmatch(line.text):
        return [], []
    if finding := _FINDING.fullmatch(_TRAINED.sub("", line.text)):
        finds = finding["kind"].lower() == "detect" and not _TRAINED.search(line.text)
        checks = checks_in(finding["checks"]) if finds else []
        return [Clue(*check) for check in checks], [*sentences_of(finding["learnt"])]
    found = _DETECT.fullmatch(line.text) if line.label == "Detect" else None
    if not found or found["learnt"][:1].islower() or found["learnt"].startswith("("):
        return [], [line.text]
    return [Clue(*check) for check in checks_in(found["checks"])], [*sentences_of(found["learnt"])]


def _is_idle(label: str, text: str, is_learnt: bool, retold: str) -> bool:
    """What a finder learns is for the GM to tell, and needs no ruling unless it gives more."""
    if is_learnt:
        return not _GAINS.search(_BY_THIS_CHECK.sub("", text))
    if label in ("Trap", "Hazard"):
        is_new = any(deed.lower() not in retold for deed in _DEEDS.findall(text))
        return not (is_new or _RULES.search(text) or (not retold and _PARTIES.search(text)))
    return label in ("Description", "Upgrade")
