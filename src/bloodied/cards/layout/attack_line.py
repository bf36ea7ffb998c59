"""The run-in attack line, "Reach 2; +7 vs. AC; 1d8 damage", as separate entries."""

import re

from bloodied.cards.layout.phrases import DASH, RANGE, REQUIREMENT, split_outside_brackets
from bloodied.model.power import Line

_DEFENSE = r"(?:ac|armor class|fortitude|fort|reflex|ref|will)\b"
_ABILITY = r"(?:strength|constitution|dexterity|intelligence|wisdom|charisma|(?:\S+ ){0,2}level)"
_ROLL = re.compile(
    rf"(?:^|(?<=[;:.,] )|(?<=[;:]))(?:{_ABILITY}(?:(?:,|,? or) {_ABILITY}){{0,5}}"
    rf"(?: ?[+{DASH}] ?\d+)?|[+{DASH}]? ?\d+) (?:vs\.?|versus) ?{_DEFENSE}",
    re.I,
)
_RANGE = re.compile(
    rf"(?P<origin>{RANGE})(?P<distance>(?: (?:\d+(?:/\d+)?(?:['’′]| ft\b\.?| feet| squares?)?"
    r"|weapon|touch|sight|eyesight|earshot|spirit|within|and|or|ranged|melee|centered on \w+"
    r"|\((?:safe|within [\d/]+)\)|in(?= \d)"
    r"|\([^()]*\blevel\b[^()]*\))(?!\w))*)(?P<rest>$|[,;.] ?.*| \(.*)",
    re.I,
)
# Beside a roll, a range may say more: "Close burst 2, or 3 while bloodied (enemies in the burst)".
_LONG_RANGE = re.compile(
    rf"((?:{RANGE} \d|[\d/]+(?= \(| within \d|$))[^.]*?)(?: \(([^()]+)\))?", re.I
)
# Only an area has a "within", so a burst or blast that is printed with no origin still shows it.
_SHAPE = re.compile(r"(?:burst|blast|wall(?= \d+ within)) \d+(?P<within> \(?within)?", re.I)
_AIMS = re.compile(r"(?:only )?(?:targets|affects) |(?:\S+ ){1,8}are immune$", re.I)
_NOUN = r"(?:creatures?|enem(?:y|ies)|all(?:y|ies)|targets?|attacker)\b"
_TARGET = re.compile(
    r"(?:target |up to )?(?:(?:one|two|three|four|\d|all|each|every|an?),? |self\b"
    rf"|(?!the target)(?:\w+ )?{_NOUN}|(?:\w+,? (?:or )?){{2,3}}{_NOUN}(?: only)?$"
    r"|the (?:triggering|same|primary) |the targets?(?:$| of )|you(?:$|,| and | or ))",
    re.I,
)
_PREDICATE = re.compile(
    r"\b(?:is|are|can|cannot|must|may|has|takes?|gains?|makes?|shifts?|explodes|attacks|damage)\b",
    re.I,
)
_NO_ROLL = re.compile(r"no attack(?: roll)?(?: is)?(?: \w+)?|automatic(?: hit|ally hits)", re.I)
# An Attack entry is made at once, so a roll that waits for an "if" or a later turn stays in its
# sentence. A roll on the way through a move is made by the move.
_WAITS = re.compile(r"\b(?:if|when(?:ever)?(?! it enters)|at the [^.,]* turn)\b[^.;]*\W*$", re.I)
_ON_A_HIT = re.compile(r"(?:on a hit, )?(.*?)(?:(?:;|(?<=\.)) on (?:a )?miss, (.*))?", re.I)


def has_attack_roll(text: str) -> bool:
    return _ROLL.search(text) is not None


def range_entries(text: str) -> list[Line]:
    """The Range and Target of "Ranged 10, one enemy"; nothing if it is no range."""
    text = re.sub(r"\bburst (?=burst|wall)", "", text, count=1)
    if shape := _SHAPE.match(text):
        text = f"{'Area' if shape['within'] else 'Close'} {text[0].lower()}{text[1:]}"
    found = _RANGE.fullmatch(text)
    if not found:
        return []
    origin = {"reach": "Melee", "range": "Ranged"}.get(found["origin"].lower(), found["origin"])
    distance = re.sub(r"\((within [\d/]+)\)", r"\1", found["distance"], flags=re.I)
    rest = found["rest"].lstrip(",;. ")
    return [Line("Range", origin + distance), *([_aim(rest)] if rest.strip("()") else [])]


def attack_entries(text: str, awaits_trigger: bool = False) -> list[Line]:
    """A power's whole run-in text. With no roll, what follows the range is its Effect.

    Sentences that lead into the roll are an Effect above the Attack.
    """
    roll = _ROLL.search(text)
    if not roll:
        return _without_roll(text)
    opening = split_outside_brackets(text[: roll.start()].rstrip(" ;:,"), ";")
    lines = [line for clause in opening if clause for line in _before_roll(clause)]
    leads = [line.text for line in lines if line.label == "Effect"]
    if any(map(_WAITS.search, leads)) or (leads and _ROLL.search(text, roll.end())):
        return _without_roll(text)
    rest = re.sub(r"^([^;]+)\. (?=On a hit, )", r"\1; ", text[roll.start() :])
    attack, *results = filter(None, split_outside_brackets(rest, ";"))
    note = re.fullmatch(r"([^()]+) \(([^()]+)\)", attack)
    if note and (label := _label_of_note(note[2], awaits_trigger)):
        attack = note[1]
        lines.append(Line(label, note[2]))
    if not results and (result := re.fullmatch(r"([^(),:]+)(?:[,:](?= \d)|, and) (.*)", attack)):
        attack, results = result[1], [result[2]]
    while results[1:] and (_AIMS.match(results[0]) or re.fullmatch(r"\w+ only", results[0])):
        lines.append(Line("Target", results.pop(0)))
    if results[1:] and re.match(r"with an? [+-]|whichever ", results[0]):
        attack += f", {results.pop(0)}"
    outcomes = _ON_A_HIT.fullmatch("; ".join(results))
    hit_and_miss = zip(("Hit", "Miss"), outcomes.groups() if outcomes else (), strict=False)
    return [*lines, Line("Attack", attack), *(Line(*x) for x in hit_and_miss if x[1])]


def aimed_effect(text: str) -> list[Line]:
    """An effect that may open with its range: "Close burst 5 (one ally). The target shifts 2"."""
    first = split_outside_brackets(text, ".;")[0]
    rest = text[len(first) :].lstrip(" .;")
    has_size = any(character.isdigit() for character in first.partition("(")[0])
    aim = range_entries(first) if has_size and (first.endswith(")") or "," not in first) else []
    return [*aim, Line("Effect", rest)] if aim and rest else [Line("Effect", text)]


def names_targets(text: str) -> bool:
    noun = re.split(r" (?:that|which|who|you|it) ", text)[0]
    is_noun = _TARGET.match(noun) and not _PREDICATE.search(noun)
    return bool(_AIMS.match(text) or is_noun) and ". " not in text


def _aim(text: str) -> Line:
    """What follows a range. A bracket that says nothing of creatures is a requirement."""
    if not (note := re.fullmatch(r"\(([^()]+)\)", text)):
        return Line("Target", text)
    is_aim = _TARGET.match(note[1]) or re.search(r"\bin (?:the )?(?:burst|blast|area)", note[1])
    is_target = names_targets(note[1]) or (is_aim and not REQUIREMENT.search(note[1]))
    return Line("Target" if is_target else "Requirement", note[1])


def _before_roll(text: str) -> list[Line]:
    """Sentences may lead into the range: "The drake lashes out: reach 2"."""
    led = re.fullmatch(r"(.+)(?::|(?<=\.)) ([^.:]+)\.?", text)
    if led and ((last := _clause(led[2]))[0].label == "Range" or _AIMS.match(led[2])):
        return [*_clause(led[1]), *last]
    return _clause(text)


def _clause(text: str) -> list[Line]:
    aim = range_entries(text)
    is_cut = aim[1:] and re.match(rf"or |centered |{RANGE}|\(.*\) or ", aim[1].text, re.I)
    if (is_cut or not aim) and (long := _LONG_RANGE.fullmatch(text)):
        return [Line("Range", long[1]), *([_aim(f"({long[2]})")] if long[2] else [])]
    if _NO_ROLL.fullmatch(text):  # which the lack of an Attack entry says too
        return [Line("Flavor", text)]
    is_needed = ". " not in text and REQUIREMENT.search(text) and not _AIMS.match(text)
    is_target = names_targets(text) and not is_needed
    label = "Requirement" if is_needed or text.endswith(" only") else "Effect"
    return aim or [Line("Target" if is_target else label, text)]


def _without_roll(text: str) -> list[Line]:
    lines: list[Line] = []
    clauses = split_outside_brackets(text, ";")
    while clauses[1:] and (heading := _before_roll(clauses[0]))[-1].label != "Effect":
        if heading[0].label == "Effect" and has_attack_roll(text):
            break
        lines += heading
        del clauses[0]
    if not lines and not clauses[1:] and not _PREDICATE.search(text):
        return range_entries(text) or [Line("Effect", text)]
    return [*lines, Line("Effect", "; ".join(clauses) if lines else text)]


def _label_of_note(text: str, awaits_trigger: bool) -> str | None:
    """What a bracket after the attack roll holds; None if it is about the roll itself."""
    if REQUIREMENT.search(text):
        return "Requirement"
    if re.match(r"automatically |.*\.$", text):
        return "Special"
    if awaits_trigger and not re.search(r"^targets |^[+-]\d| only$", text, re.I):
        return "Trigger"
    return "Target" if names_targets(text) else None
