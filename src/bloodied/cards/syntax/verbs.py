"""A verb is declared once, with its roles. Every form of it follows.

    push = Verb("push|pull|slide", "{whom:party}", "[by] {far:distance}", "{to:destination}")

reads "push the target 2 squares", "is pushed by an enemy", "cannot be pushed", "pushing it" and "a
creature that you pushed". Functions then say what it means in each mood:

    does       as an effect: "you push the target"
    happens    as an event to wait for: "whenever you push a creature", "until it is pushed"
    holds      as a test: "if the target is marked by you"
    bans       after "cannot", where that is not simply to forbid the event
    undoes     after "no longer"

A function is given by name the roles that were said, with `doer`, `verb` and `scene` if it asks. A
role that it does not ask for rules the reading out, and so does one that it needs and was not said.
"""

import re
from functools import cache
from typing import Literal

from bloodied.cards.syntax.phrases import F, Sense
from bloodied.cards.syntax.spellings import stem

Mood = Literal["does", "happens", "holds", "bans", "undoes"]
Form = Literal["plain", "past", "participle", "gerund"]
# Who does it where no subject is printed: the user, the target, or the last one spoken of.
Voice = Literal["act", "fate", "either"]

CREATURE, ATTACKS = "party", "blows"  # an attack can do what its maker can: "the attack pushes"
SUBJECTS = [CREATURE, ATTACKS]  # the kinds of phrase that can open a clause
VERBS: list["Verb"] = []
_IRREGULAR = {
    line.split()[0]: line.split()[1:]
    for line in """become became become, break broke broken, choose chose chosen, come came come,
    deal dealt, do did done, drive drove driven, fall fell fallen, fly flew flown, give gave given,
    have had, hear heard, hide hid hidden, hit hit, hold held, keep kept, leave left, let let,
    lose lost, make made, put put, rise rose risen, run ran run, see saw seen, send sent, set set,
    slay slew slain, slide slid, spend spent, stand stood, strike struck, take took taken,
    throw threw thrown, wear wore worn""".split(",")
}
_DOUBLES = re.compile(r"[^aeiou]+[aeiou]([bgmnpt])")
_ONE_SLOT = re.compile(r"\[?\{(?:(\w+):)?([^}]+)\}\]?")


class Verb:
    def __init__(
        self,
        lemmas: str,
        first: str = "",
        *roles: str,
        subject: str = CREATURE,
        voice: Voice = "act",
        either_way: bool = False,
        unsaid: bool = False,
        doubt: int = 0,
    ) -> None:
        """`first` follows the verb at once, and the other roles come in any order.

        If it is one slot, it is the object, and can be the subject of the passive; with
        `either_way`, of the active too: "the effect ends". With `unsaid`, the verb itself can be
        left out: "2d6 damage".
        """
        self.lemmas, self.first, self.roles = lemmas.split("|"), first, roles
        self.subject, self.voice = subject, voice
        self.either_way, self.unsaid, self.doubt = either_way, unsaid, doubt
        slot = _ONE_SLOT.fullmatch(first)
        self.object = (slot[1] or slot[2].replace(" ", "_"), slot[2]) if slot else None
        self.senses: dict[Mood, Sense] = {}
        VERBS.append(self)
        if subject not in SUBJECTS:
            SUBJECTS.append(subject)

    def _in(self, mood: Mood, function: F) -> F:
        self.senses[mood] = Sense(function)
        return function

    def does(self, function: F) -> F:
        return self._in("does", function)

    def happens(self, function: F) -> F:
        return self._in("happens", function)

    def holds(self, function: F) -> F:
        return self._in("holds", function)

    def bans(self, function: F) -> F:
        return self._in("bans", function)

    def undoes(self, function: F) -> F:
        return self._in("undoes", function)

    def means(self, *effects: object) -> None:
        self.does(lambda: effects)


def can_be_subject(*kinds: str) -> None:
    """Things that are only ever objects of their verbs, but for the passive."""
    SUBJECTS.extend(kind for kind in kinds if kind not in SUBJECTS)


def forms_of(lemma: str) -> dict[Form, str]:
    root = lemma + found[1] if (found := _DOUBLES.fullmatch(lemma)) else lemma.removesuffix("e")
    regular = [re.sub(r"(?<=[^aeiou])y$", "i", root) + "ed"]
    past, *participle = _IRREGULAR.get(lemma, regular)
    gerund = {"die": "dying", "see": "seeing", "be": "being"}.get(lemma, root + "ing")
    done = participle[0] if participle else past
    return {"plain": stem(lemma), "past": past, "gerund": gerund, "participle": done}


@cache
def by_word() -> dict[str, list[tuple[Verb, str, Form]]]:
    """Each verb under each of its forms. A verb that can be unsaid is under "" too."""
    table: dict[str, list[tuple[Verb, str, Form]]] = {}
    for verb in VERBS:
        for lemma in verb.lemmas:
            for form, word in forms_of(lemma).items():
                table.setdefault(word, []).append((verb, lemma, form))
        if verb.unsaid:
            table.setdefault("", []).append((verb, verb.lemmas[0], "plain"))
    return table
