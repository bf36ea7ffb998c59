"""An entry's text, sentence by sentence. What has no one reading goes to the GM."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any

from bloodied.cards.meaning import attaching, replacing
from bloodied.cards.meaning.clauses import carry_out
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.clauses import Body, Step
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.names import Names, bearing_on
from bloodied.cards.syntax.phrases import Readings, Unclear
from bloodied.cards.syntax.tokens import sentences_of, tokens_of, words_of
from bloodied.model import effects as e
from bloodied.model.power import Card, Power

MOST_SENTENCES = 40

# A sentence that the engine has not understood may govern the next ones, or qualify the last.
_INTRODUCES = re.compile(
    r"^(choose|select|pick|only)\b|^(if|when|while|unless)\b[^,]*$|:$"
    r"|\b(following|what follows|secondary attack)\b",
    re.I,
)
_CONFINES = re.compile(
    r"\W*(but )?(only|unless|except|provided|not (if|when|while|against|on|in|under))\b"
    r"|\W*(however, )?(this|that|these|those|it|the (effect|bonus|penalty|damage|condition)s?"
    r"|you (can )?(only )?(do|gain|get) (so|this|these))\b"
    r".*(\b(only|unless|except|requires?|no effect)\b"
    r"|(not|n['’]t|never) (apply|applies|work|happen|occur))"
    r"|[^,]*\b(must (be|have)|(immune to|unaffected by) (this|that|it))\b",
    re.I,
)
_GOES_ON = re.compile(
    r"(then|otherwise|also|if (you|it|they) do|on a|in addition|this|that|you (can )?then"
    r"|the (extra |ongoing )?(damage|bonus|penalty|regeneration|resistance|distance|healing)"
    r" (equals?|is|becomes|increases))\b",
    re.I,
)
_OF_THE_SAVE = re.compile(r"(if )?(the|this|that) saving throw\b|on a (save|fail|success)", re.I)
_CALLS_FOR_A_SAVE = re.compile(r"\bmakes? a saving throw\.?$", re.I)
_OF_THE_WHOLE = re.compile(r"\bthis (power|attack)\b", re.I)
_NARROWS = re.compile(
    r"\( [^)]*\bonly\b|\( (melee|ranged) \) or\b|[(,; ]*(and |but )?"
    r"(only|if|unless|when|while|except|provided|not|require|(this|that|it) (.*only|need|require))"
    r"\b(?!.* , )"
)
# As in "a bonus to attack and damage rolls", where the first words do not end at the "and".
_COMPLETES = re.compile(
    r"(, )?and (damage|str|con|dex|int|wis|cha|ac|fortitude|reflex|will"
    r"|\w+ the \w+ (result|roll))\b"
)
_QUALIFIES = frozenset("if unless when while instead only until except provided either or".split())


@lru_cache(maxsize=4096)
def _phrases(kind: str, text: str, names: Names) -> list[tuple[Any, int]]:
    with suppress(Unclear):
        return sorted(Matcher(text, names).whole(kind), key=lambda found: found[1])
    return []


def phrase_in(scene: Scene, kind: str, text: str) -> Any:
    """The one meaning of a short entry as that kind of phrase, or None."""
    names = bearing_on(words_of(text), scene.names)
    for _, rivals in groupby(_phrases(kind, text, names), key=lambda found: found[1]):
        meanings = []
        for phrase, _ in rivals:
            with suppress(Unclear):
                meanings.append((trial := scene.copy(), trial.mean(phrase)))
        if any(meaning != meanings[0][1] for _, meaning in meanings):
            return None
        if meanings:
            scene.restore(meanings[0][0])
            return meanings[0][1]
    return None


def reading(
    kind: str, text: str, names: Names, label: str = "", attacks: bool = False, **talk: Any
) -> Any:
    """Likewise, with no card around it."""
    scene = Scene(Power("", Card("", ()), "standard"), names, attacks=attacks, label=label)
    scene.talk = replace(scene.talk, **talk)
    return phrase_in(scene, kind, text)


@lru_cache(maxsize=2048)
def _bodies(text: str, names: Names) -> Readings:
    """The longest readings first, and of those the likeliest."""
    with suppress(Unclear):
        return sorted(Matcher(text, names).read("body", 0), key=lambda x: (-x[1], x[2]))
    return []


class Reader:
    """Reads a card's passages, and remembers which readings have come to nothing."""

    def __init__(self, is_an_aside: Callable[[str, Names], bool]) -> None:
        self._is_an_aside = is_an_aside
        self._barred: dict[tuple[str, int], list[Body]] = {}
        self._used: list[tuple[tuple[str, int], list[Body]]] = []

    def start(self) -> None:
        self._used = []

    def give_up(self, sentence: int | None) -> bool:
        """Bar the reading that a sentence was given; False if it had none."""
        if sentence is None or not 0 < sentence <= len(self._used):
            return False
        key, bodies = self._used[sentence - 1]
        self._barred.setdefault(key, []).extend(bodies)
        return bool(bodies)

    def passage(self, scene: Scene, text: str, unread: Callable[[str], None]) -> None:
        """Add the effects of some sentences, and hand over those that have no reading."""
        sentences = sentences_of(text)
        if len(sentences) > MOST_SENTENCES:
            unread(text.strip())
            return
        first, adrift, governed = len(self._used) + 1, False, False
        for place, sentence in enumerate(sentences):
            key = (
                f"{scene.label}: {sentence}",
                sum(x[0][0].endswith(sentence) for x in self._used),
            )
            self._used.append((key, []))
            scene.sentence = len(self._used)
            is_barred = governed or bool(adrift and _GOES_ON.match(sentence))
            rest = sentence if is_barred else self._sentence(scene, sentence, key)
            if rest == sentence and not governed and self._is_an_aside(rest, scene.names):
                asides = dict.fromkeys((*scene.power.out_of_combat, rest))
                scene.power = replace(scene.power, out_of_combat=tuple(asides))
                continue
            adrift = bool(rest)
            if rest == sentence and place and _confines(sentence, sentences[place - 1]):
                start = first if _OF_THE_WHOLE.search(sentence) else scene.sentence - 1
                if read := [n for n in range(start, scene.sentence) if self._used[n - 1][1]]:
                    raise Unclear(read[0])
            if rest:
                unread(rest)
                scene.talk.it = scene.talk.other = None
                governed |= rest == sentence and bool(_INTRODUCES.search(sentence))

    def _sentence(self, scene: Scene, text: str, key: tuple[str, int]) -> str:
        """Run as much of it as can safely be run, and give back the rest."""
        tokens = tokens_of(text)
        bodies = _bodies(text, bearing_on(words_of(text), scene.names))
        readings = [x for x in bodies if x[0] not in self._barred.get(key, ())]
        spoilt = None
        for (end, _), rivals in groupby(readings, key=lambda x: x[1:]):
            rest = [token.word for token in tokens[end:]]
            if end == spoilt or (rest and rest[0] not in (",", ";", "and", "(", "plus", "or")):
                continue
            found = [(body, x) for body, _, _ in rivals if (x := _tried(scene, body, rest))]
            if any(_outcome(x) != _outcome(found[0][1]) for _, x in found):
                spoilt = end
            elif found:
                scene.restore(found[0][1])
                self._used[-1][1].extend(body for body, _ in found)
                return text[tokens[end].start :].lstrip(",; ") if rest else ""
        return text


def _outcome(scene: Scene) -> object:
    return scene.outline.shape(), scene.power, scene.ranges


def _tried(scene: Scene, body: Body, rest: list[str]) -> Scene | None:
    trial = scene.copy()
    trial.talk.subject = trial.talk.its = None
    trial.already = False
    try:
        with trial.for_now():
            carry_out(trial, body)
        acts = [act for act in trial.outline if act.sentence == trial.sentence]
        if rest and not _stands_alone(trial, body, rest):
            return None
        replacing.make_replacements(trial, acts)
        attaching.attach(trial, acts, scene.spot)
    except Unclear:
        return None
    return trial


def _stands_alone(scene: Scene, body: Body, rest: list[str]) -> bool:
    """Whether the start of a sentence holds whatever the rest of it may mean."""
    acts = [act for act in scene.outline if act.sentence == scene.sentence]
    if not (acts and all(isinstance(step, Step) for step in body)):
        return False
    if any(act.waits or act.replaces is not None for act in acts):
        return False
    if _NARROWS.match(" ".join(rest)) or _COMPLETES.match(" ".join(rest)):
        return False
    is_the_hit = scene.within("hit") and len(scene.outline.at(scene.spot)) == len(acts)
    if all(isinstance(act.effect, e.Damage) for act in acts):
        return is_the_hit or ("instead" not in rest and (rest[0] == "(" or "and" in rest[:2]))
    return "and" in rest[:2] and _QUALIFIES.isdisjoint(rest)


def _confines(text: str, before: str) -> bool:
    is_of_a_save = _OF_THE_SAVE.match(text) and _CALLS_FOR_A_SAVE.search(before)
    return bool(is_of_a_save or _CONFINES.match(text))
