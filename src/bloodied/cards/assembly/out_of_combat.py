"""Unread passages that can have no effect in a fight, and so need no ruling.

A passage is one only if it names such a topic and every other word of it is known to be harmless
there. One strange word leaves it to the GM, since that word may be a rule.
"""

import re
from collections.abc import Container
from dataclasses import dataclass, replace

from bloodied.cards.syntax.names import Names
from bloodied.cards.syntax.spellings import stem
from bloodied.cards.syntax.tokens import words_of
from bloodied.model import effects as e
from bloodied.model.effects import Effects
from bloodied.model.power import Power
from bloodied.model.words import SKILLS

# No rule of a fight asks for these. Bluff, Insight and Intimidate have their uses in one.
_SKILLS = "arcana diplomacy dungeoneering history nature religion streetwise"
_A_SKILL = _SKILLS.replace(" ", "|")
_RESTING = "(while resting|(during|while (you take|taking)) an? (short|extended|long) rest)"
_LANGUAGES = (
    "abyssal common deep speech draconic dwarven elven giant goblin primordial supernal undercommon"
)
_PLAIN = """a an the you your can cannot don't do not no to of and or in on for from with as that
    this those these one two three any all each it its is are be have has if when whenever also
    addition additionally furthermore gain gains choose chosen select choice additional another
    other bonus #"""
_OF_A_CHECK = """check checks make makes made making would roll reroll twice use result results
    either higher second dislike even lower instead place next must triggering skill skills"""


@dataclass(frozen=True)
class _Topic:
    named_by: re.Pattern[str]
    words: frozenset[str]


def _topic(named_by: str, *words: str) -> _Topic:
    return _Topic(re.compile(named_by), frozenset(" ".join((_PLAIN, *words)).split()))


_TOPICS = (
    _topic(
        r"\blanguages?\b|\b(speak|read|write),? (and )?(speak|read|write|understand)\b",
        _LANGUAGES,
        """language languages speak read write understand learn know add fluent fluently now
        ability become new spoken written known every""",
    ),
    _topic(
        r"\brituals?\b",
        _SKILLS,
        _OF_A_CHECK,
        """ritual rituals caster feat master mastered perform performing performed know learn new
        once per day ignore component components cost costs pay paying half normal only without
        expending spending level though had allowing magical category categories book own contains
        part key time takes reduce by binding creation deception divination exploration
        restoration scrying travel warding different first possess at""",
    ),
    _topic(
        rf"(?=.*\b({_A_SKILL})\b).*\b(training|trained|bonus|twice|reroll|in place of|instead)\b",
        _SKILLS,
        _OF_A_CHECK,
        "training trained become knowledge gather information settlement until end encounter turn",
    ),
    _topic(
        r"^(\w+ )?you (also )?(gain training|become trained)"
        r" in (a|one|two|any)( additional)? skills?\b",
        "training trained become skill skills class classes list",
    ),
    _topic(
        rf"^{_RESTING}, you (can )?make an? \w+ check\b[^,]*$"
        rf"|^((?!\bchecks?\b).)*\bchecks? (made |(that )?you make )?{_RESTING}\.?$",
        " ".join(SKILLS),
        _OF_A_CHECK,
        """during while take taking short extended long rest resting dc determined by dm gm
        inspect search area around allies""",
    ),
    _topic(
        r"\boverland\b", "overland speed travel traveling group miles mile per day hour increase by"
    ),
    _topic(r"\b(age|aging|eat)\b", "age aging longer cease stop need eat drink"),
)

_OF_A_CREATURE = "he she his her him they their them creature creatures"
_OF_A_RUSE = """check insight dc opposed bluff successful succeed succeeds make makes attempt
    discern determine notice realize recognize detect allows listener effect faked fake form either
    disguise illusion by must see through"""
# What a stat block says of its creature's life outside a fight.
_ASIDES = (
    _topic(
        r"\b(breathes?|speaks?)\b.*\b(underwater|water)\b|\bneed to (breathe|eat|sleep)",
        _OF_A_CREATURE,
        "breathe breathes speak underwater water air both normally does doesn't need eat drink"
        " sleep",
    ),
    _topic(
        r"\bcan (speak|communicate)( telepathically)? with\b",
        _OF_A_CREATURE,
        """speak communicate telepathically animals beasts birds plants snakes spiders dominated
        regardless distance""",
    ),
    _topic(r"\bmimic", _OF_A_CREATURE, "mimic mimics sound sounds voice voices heard"),
    _topic(r"\binsight check\b.*\b(faked?|disguise|illusion)\b", _OF_A_CREATURE, _OF_A_RUSE),
    _topic(
        r"\bhave seen\b",
        _OF_A_CREATURE,
        "assume specific individual individual's form must seen",
    ),
    _topic(
        r"\bretains? \w+ statistics\b|\bpossessions (do not|don't) change",
        _OF_A_CREATURE,
        "retain retains statistics new form clothing armor possessions change equipment gear",
    ),
    _topic(
        r"#d# days\b|\b(crumbles?|turns?) (in)?to dust\b.*\bnot destroyed\b",
        _OF_A_CREATURE,
        """reappears along possessions d days within square squares phylactery unless destroyed
        found reduced drops hit points fewer body crumble crumbles into dust but disappears""",
    ),
    _topic(
        r"\braising the slain\b|\braise dead\b|\braised from the dead\b",
        _OF_A_CREATURE,
        """raise raising raised dead slain using ritual does destroy spawned long remains
        petrified killed""",
    ),
    _topic(
        r"\b(distance and direction|direction and distance)\b",
        _OF_A_CREATURE,
        """sense senses knows always distance direction remains whose tomb driven guard guarded
        master object""",
    ),
)
# A Prerequisite was met when the power was chosen.
_TRAINING = _topic(r"\btrain(ed|ing) in\b", " ".join(SKILLS), "must trained training")
_TOPICS_OF_ENTRIES = {"": _TOPICS, "Special": _TOPICS, "Prerequisite": (_TRAINING,)}
_A_CHECK = _topic(rf"\b({_A_SKILL}) check\b", _SKILLS, _OF_A_CHECK, "succeed fail")
_OF_THAT_CHECK = _topic(r"\b(check|roll|reroll|result)\b", _OF_A_CHECK)

# Names that are no words of a rule: of a kind of bonus, of a class, and of rituals.
_NAMES = re.compile(
    r"\b(?:feat|racial|power|item)(?= bonus\b)|\b\w+['’]s(?= (?:class|list)\b)"
    r"|(?<=\bthe )(?:[A-Z][\w'’]*,? (?:and |of |with )?)+(?=rituals?\b)"
)
_SEE_ALSO = re.compile(r"\(?(?:see (?:also )?|vulnerable: )(.{1,60}?)\)?\.?", re.I)
_WORD = re.compile(r"[^\W\d]+(?:'[^\W\d]+)?|#")
_REFERS_BACK = re.compile(
    r"\b(this|that|these|those|such|the) (bonus|check|skill|benefit|result|language|ritual)"
    r"|\b(chosen|do so|you do|instead|otherwise|succeed|fail)",
    re.I,
)


def is_an_aside(text: str, names: Names) -> bool:
    """Whether a stat block's sentence can be passed over with no loss to those around it."""
    own = {word for name in names.user for word in name}
    if found := _SEE_ALSO.fullmatch(text):
        return any(words_of(found[1]) == words for words, _ in names.powers)
    return _is_peaceful(text, _ASIDES, own)


def set_aside(power: Power) -> Power:
    """The power with such passages taken from its effects, and listed."""
    unread = [x for x in power.effects if isinstance(x, e.Manual)]
    trigger = next((x.text for x in power.card.lines if x.label == "Trigger"), "")
    if unread and _is_about_a_peaceful_check(power, trigger, unread):
        texts = (trigger, *(x.text for x in unread))
        return replace(power, effects=(), triggers=(), manual_trigger=trigger, out_of_combat=texts)
    idle: Effects = ()
    is_needed = False  # by a later passage, which the GM could not follow without it
    for passage in reversed(unread):
        topics = _TOPICS_OF_ENTRIES.get(passage.label, ())
        if not is_needed and _is_peaceful(passage.text, topics):
            idle = (passage, *idle)
        else:
            is_needed = bool(_REFERS_BACK.search(passage.text))
    if not idle:
        return power
    effects = tuple(x for x in power.effects if x not in idle)
    listed = tuple(dict.fromkeys(x.text for x in unread if x in idle))
    return replace(power, effects=effects, out_of_combat=power.out_of_combat + listed)


def _is_about_a_peaceful_check(power: Power, trigger: str, unread: list[e.Manual]) -> bool:
    """Such a check sets the power off, and all that the power does is change it."""
    if not _is_peaceful(trigger, (_A_CHECK,)):
        return False
    is_all = len(unread) == len(power.effects) and not (power.states or power.sustain)
    return is_all and all(_is_peaceful(x.text, (*_TOPICS, _OF_THAT_CHECK)) for x in unread)


def _is_peaceful(text: str, topics: tuple[_Topic, ...], names: Container[str] = ()) -> bool:
    plain = re.sub(r"\d+(st|nd|rd|th)?", "#", _NAMES.sub("", text)).replace("’", "'").lower()
    words = {x for x in _WORD.findall(plain) if stem(x.removesuffix("'s")) not in names}
    return any(words <= topic.words and topic.named_by.search(plain) for topic in topics)
