"""The facts in a card's words. They are found with no help from the grammar that they check."""

import re

from bloodied.model.amounts import TRAINING
from bloodied.model.conditions import CONDITIONS
from bloodied.model.words import DAMAGE_TYPES, DEFENSES, standard_words
from tests.compendium import facts
from tests.compendium.facts import Fact, Side

_COUNTS = dict(zip("two three four five six seven eight".split(), range(2, 9), strict=True))
_COUNTS |= {"twice": 2}
_OWNER = "oneself"
_FACES = "⚀⚁⚂⚃⚄⚅"
_ROLL = re.compile(r"(?<![\w.])(\d*)d(\d+)(?: ?(\+|minus) ?(\d+)(?!\d| ?\[w|d[\dw]))?")
_WEAPON_DICE = re.compile(r"(\d*) ?\[w\]|\b(\d*)dw\b")
_TYPE = "|".join(DAMAGE_TYPES)
_TYPES = rf"(?:{_TYPE})(?:,? (?:and |or )?(?:{_TYPE}))*"
# A type's word is one of the rules only here, and not in "a gout of fire" or "force it to move".
_TYPED = re.compile(
    rf"\b{_TYPES}(?= (?:damage|resistance))"
    rf"|\b(?:resist|vulnerab|immun)\w*:? (?:\d+ )?(?:to )?{_TYPES}\b"
)
# The conditions whose names mean nothing else.
_CONDITION = re.compile(
    r"\b(?:blinded|dazed|deafened|dominated|grabbed|helpless|immobilized|insubstantial|invisible"
    r"|marked|petrified|phasing|prone|removed from play|restrained|slowed|stunned|unconscious"
    r"|weakened)\b"
)
_DEFENSE = re.compile(
    r"\b(?:ac|fortitude|reflex)\b|(?:\b(?:vs\.?|to|and|or|against|targets?)|,) ?will\b"
)
_CLOCK = re.compile(
    r"(\b(?:until|before|by) (?:the )?)?\b(end|start|beginning) of (?:the )?((?:[\w']+ ){0,6}?)"
    r"(next )?(turn|round)s?\b"
)
_CRITICAL = r"\(crit(?:ical)?:? [^)]*\)"
_ON_A_CRITICAL_HIT = (
    r"(?:, or| \((?:or)?) ?(\d[\w +]*?)(?: on| if [\w’' -]+? scores) a critical hit\)?"
)
_BOUNDARY = re.compile(
    r"\b(?:more|fewer|less) than \w+|\b\w+ or more squares"
    r"|\bat least \w+ squares|\bminimum range \d+"
)
_PROVISO = re.compile(r"(?<!\bas )(?<!\beven )\b(?:if|when|whenever|while|unless|as long as)\b")

# The exceptions on this side are of three sorts. First, two ways to write one thing.
_RESPELT = (
    (r"\b(1\d)(?:, 1\d)*,? ?(?:[-–]|or|to|as well as on a) ?20\b", r"\1 or more"),
    (r"(?<![\w)\]])[-–−] ?(?=\d)|(?<=d\d)[-–−](?=\d)", "minus "),
    (rf"[{_FACES}][{_FACES} ,]*", lambda faces: f"{_FACES.index(faces[0][0]) + 1} or more "),
    (r"(?i)((?:recharge|refresh) \d)(?:[ ,–-]+(?:or )?\d)+", r"\1 or more"),
    (r"\b19 and 20\b", "19 or more"),
    (_ON_A_CRITICAL_HIT, r" (crit \1)"),
    (r"(?i)\bone, (?:\w+,? )+?or (\w+)", r"up to \1"),
    (r"\b(\d+) ?\+ ?(\d+d\d+)\b(?! ?\+)", r"\2 + \1"),
    (
        r"(DC (\d+)\b(?:(?!DC).)*?Failure) \((\d+) or l\w+\)",
        lambda found: _failing_by(*found.groups()),
    ),
)
# Second, words that only repeat what the card or the rules have said. They need no place in the
# power, though the power may use them.
_REPEATED = re.compile(
    rf"{_CRITICAL}"  # the most damage, plus anything extra
    r"|\b(?:no ongoing|amount of) (?:\w+ )?damage|\bfrom prone|\bif available"
    r"|\b(?:persists|continues) until [^.,]*? turn"  # what it is to be sustained
    r"|(?i:\bidentify:? [\w ()]+? dc \d+)"  # lore, which the GM tells
    r"|(?<=rd's |ap's )\w+(?= squares)"  # a trap's size, which its map gives
    r"|\b(?:0|at least 1) hit points?"  # down, and not down
    r"|\b(?:instead of|rather than|not|no longer) (?:being )?[a-z]+ed\b"  # what it replaces
    r"|\bwhile (?:this|the) \w+ (?:is active|lasts|persists)"  # a rule lasts no longer anyway
    r"|\ba save ends effect|\b(?:this|that|the) ongoing \w+ damage"
    r"|\b\w+ (?:times|turns|immediate actions) (?:in a|during a|each|per)"
    r" round(?=,? (?:on|but|and has))"
    r"|\bthe minus 5 penalty(?=.*squeezing)|\bwhile squeezing"  # what squeezing is anyway
    r"|\b(?:a|no) penalt\w+ to stealth(?: checks)? for moving"
    r"|\bwhen \w+ has cover or concealment(?= instead of)"
    r"|(?<=action) that must be used before the end of its turn"
)
# Third, everyday words that can give a fact without naming it.
_IMPLIED = {
    r"\b(?:both|double|half|halve|second|again|another)": [facts.number(2)],
    r"\b(?:reduc|less|fewer|decreas|minus|lose|lower)": [facts.PENALTY],
    r"\b(?:sav(?:es?|ing)|ongoing)\b": [facts.SAVE_ENDS],
    r"\b(?:of|for) (?:the|this) (?:encounter|fight)|\b(?:minutes|hours?|rest|indefinitely)\b": [
        facts.ENCOUNTER
    ],
    r"\britual\b": [facts.ENCOUNTER],
    r"\b(?:on|during|in|ends?|starts?|until(?= its)) (?!of )(?:[\w']+ ){1,5}next turn": [
        facts.clock(when) for when in ("start of next turn", "end of next turn", "end of this turn")
    ],
    r"\b(?:this|that|same|current) turn": [facts.clock("end of this turn")],
    r"\b(?:rises?|starts) [^.]*next turn[^.]* with \d": [Fact("condition", "unconscious")],
    r"running start": [facts.number(2)],
    r"\b(?:jump|leap) over": [facts.clock("end of this turn")],
    r"\bdelay the": [facts.clock("end of next turn")],
    r"\btrain": [facts.number(TRAINING)],
    r"defense": [Fact("defense", name) for name in DEFENSES],
    **{name: [Fact("damage type", name)] for name in DAMAGE_TYPES},
    **{re.sub("e?d$", "", name): [Fact("condition", name)] for name in CONDITIONS},
    **{
        words: [Fact("condition", name)]
        for name, words in {
            "concealed": "obscured",
            "deafened": r"\bhear",
            "flying": "fly|flight|flies|hover",
            "grabbed": "grab|grappl|escape",
            "heavily obscured": "total concealment|line of sight",
            "helpless against a foe": "helpless",
            "hidden": "hide|hiding",
            "in cover": "cover",
            "in superior cover": "superior cover",
            "invisible": "invisibility",
            "prone": r"\bstand(?!ard)",
            "sharing space": "space|square",
            "shifting freely": "shift",
            "sure-footed": "difficult terrain",
            "threatening reach": "opportunity attacks against",
            "totally concealed": "total concealment",
            "unconscious": "conscious",
        }.items()
    },
}
_IMPLYING = [(re.compile(words), implied) for words, implied in _IMPLIED.items()]


def facts_in_card(card, owner=""):
    side = Side()
    for line in card.lines:
        text = " ".join([*re.findall(r"\d+", line.label), line.text])
        if line.label == "Countermeasure":  # a trap's defenses are its sheet's, and no power's
            text = re.sub(r"\(AC \d+[^)]*\)", "", text)
        if line.label.startswith("Item Level"):  # it names a way, which repeats the card
            side.cover(*facts_in_words(text, owner).states)
            text = line.text
        if line.label == "Part" or (card.has("Part") and "random" in text):
            text = re.sub(r"^\d.*|\ba d\d+", "", text)  # the numbers of a list, and its die
        found = facts_in_words(text, owner)
        side.covers += found.covers
        if line.label.startswith(
            ("Level", "Item Level")
        ):  # it repeats the sentence whose amount it changes
            side.states |= found.states
        else:
            side.states += found.states
        if line.label.startswith("Sustain"):  # what is not sustained ends then
            side.cover(facts.clock("end of next turn"))
        if line.label.endswith("Attack"):  # in "+8, or +10 while bloodied", the bonus is 2
            totals = [int(total) for total in re.findall(r"\+ ?(\d+)", line.text)]
            side.cover(*(facts.number(total - totals[0]) for total in totals[1:]))
    # These are named again whenever a later sentence speaks of them.
    for fact in side.states:
        if fact.kind in ("condition", "defense"):
            side.states[fact] = 1
    return side


def facts_in_words(text, owner=""):
    for written, plainly in _RESPELT:
        text = re.sub(written, plainly, text)
    text, side = standard_words(text), Side()
    if name := standard_words(owner):  # "Three-Tooth" is no number, and "Fire Bat" no damage type
        text = re.sub(rf"\b{re.escape(name)}\b", _OWNER, text)
    side.cover(*(fact for words, implied in _IMPLYING if words.search(text) for fact in implied))
    side.cover(*_numbers(" ".join(_REPEATED.findall(text))), *_critical_extras(text))
    # "More than 2" is "at least 3", and "5 or more squares away" is "not within 4".
    for edge in _numbers(" ".join(_BOUNDARY.findall(text))):
        if edge.kind == "number":
            side.cover(*(facts.number(int(edge.what) + step) for step in (-1, 0, 1)))
    text = _BOUNDARY.sub("", _REPEATED.sub("", text))
    side.state(*_numbers(text), *_names(text), *[facts.PROVISO] * len(_PROVISO.findall(text)))
    _read_durations(text, owner, side)
    return side


def _failing_by(words, dc, result):
    """Against DC 21, "16 or less" is "by 5 or more", and "20 or less" is any failure."""
    margin = int(dc) - int(result)
    return f"{words} by {margin}" if margin > 1 else words


def _critical_extras(text):
    """In "1d6 + 3 damage (crit 1d6 + 11)", a critical hit adds 1d6 + 2 to the most, which is 9."""
    for usual, critical in re.findall(rf"^(.*?)({_CRITICAL})", text):
        rolls, constants = re.findall(r"(\d+)d(\d+)", usual), re.findall(r"\b\d+\b", usual)
        most = sum(int(count) * int(sides) for count, sides in rolls) + sum(map(int, constants))
        for total in re.findall(r"\b\d+\b", critical):
            yield facts.number(int(total) - most)
            for count, sides in re.findall(r"(\d+)d(\d+)", critical):
                yield from (facts.dice(count, sides, flat) for flat in (0, int(total) - most))


def _numbers(text):
    if re.search(r"\bpenalty\b", text):
        yield facts.PENALTY
    for count, sides, sign, flat in _ROLL.findall(text):
        yield facts.dice(count or 1, sides, int(flat or 0) * (-1 if sign == "minus" else 1))
    yield from (facts.weapon_dice("".join(count) or 1) for count in _WEAPON_DICE.findall(text))
    text = _WEAPON_DICE.sub("", _ROLL.sub("", text))
    yield from map(facts.number, re.findall(r"\d+", text))
    yield from (facts.number(_COUNTS[x]) for x in re.findall(r"\w+", text) if x in _COUNTS)


def _names(text):
    for found in _TYPED.findall(text):
        yield from (Fact("damage type", name) for name in re.findall(_TYPE, found))
    yield from (Fact("condition", name) for name in _CONDITION.findall(text))
    for found in _DEFENSE.findall(text):
        yield Fact("defense", "will" if found.endswith("will") else found)


def _read_durations(text, owner, side):
    side.state(*[facts.SAVE_ENDS] * text.count("save ends"))
    side.state(*[facts.ENCOUNTER] * text.count("until the end of the encounter"))
    for until, edge, words, is_next, span in _CLOCK.findall(text):
        add = side.state if until else side.cover  # "at the start of its turn" may be a trigger
        whose = _whose(words.strip(), owner) if span == "turn" else ""
        if edge != "end" or is_next:
            when = f"{'end' if edge == 'end' else 'start'} of next {span}"
            add(facts.clock(when, whose))
            side.cover(facts.clock(when))
        elif span == "round" or "this" in words or "current" in words:
            add(facts.clock(f"end of this {span}"))
        else:  # "the end of its turn" is this one if it is its turn now, and otherwise the next
            add(facts.END_OF_A_TURN)
            side.cover(facts.clock("end of this turn"), facts.clock("end of next turn"))


def _whose(words, owner):
    """Empty for words such as "its" and "his or her", which could be anyone's."""
    noun = re.sub(r"'s?$", "", words).rpartition(" ")[2]
    if noun in ("target", "enemy", "ally", "attacker"):
        return "another's"
    is_user = noun in ("your", _OWNER) or noun in re.findall(r"[\w']+", standard_words(owner))
    return "the user's" if is_user else ""
