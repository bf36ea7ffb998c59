"""The names that a card may use for its user and its user's other powers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from bloodied.cards.character_sheet.builds import is_rider
from bloodied.cards.syntax.names import Names
from bloodied.cards.syntax.tokens import words_of
from bloodied.cards.syntax.verbs import by_word
from bloodied.model.power import Card, Line
from bloodied.model.words import folded

Words = tuple[str, ...]

_SHORTEST_PART = 4  # "drake" is short for "firedrake", but "rat" is not for "pirate"
_MOST_NAME_WORDS = 8

# These mean something else on a card, even in a creature's own name.
_GAME_WORDS = frozenset(
    """a ally allies and attack attacker aura blast burst creature creatures damage enemy enemies in
    it its of one or power save square target the to turn with you zone""".split()
)


_NOT_THE_USER = _GAME_WORDS | frozenset(
    """'s ability action area attacking beast bonus captive caster cloud companion conjuration
    character defender effect encounter end first grab hit host leader mark master mount movement
    new next opponent original other owner penalty prey primary rider same second secondary spirit
    start subject summoner that triggering user victim wall wearer weapon wielder""".split()
)
_SAYS_YOU = re.compile(r"\byour?\b", re.I)
_REGAINS = re.compile("recharge|refresh|the use of")
_CONJURED = re.compile(
    r"onjures? (?:an?|your) (?:\w+ ){0,2}?([a-z]+)(?: companion| of [\w ]{1,20}?)? in\b"
)
_ACTIVATED = re.compile(r"You activate an aura (\d\d?)\b")
_SUMMONED = re.compile(r"You summon an? (?:Tiny|Small|Medium|Large) ([a-z ]+?) in\b.* has\b")
_FORM = re.compile(r"\byou (?:assume|change from your \w+ form to) (?:an? |your )?(\w+) form", re.I)
_IN_FORM = re.compile(
    r"(?:^(?=.{1,30} only$)|\b(?:in|enters|assumes) )((?:[a-z]+(?:, | |, or )){1,5}?(?:form or"
    r" [a-z]+ )?)form\b",
    re.I,
)
_OF_ITS_RACE = re.compile(r"an? ([a-z-]+) (?:gains|ignores|moves)\b")
_FEATURE = re.compile(r"\bhave the ((?:\S+ ){0,3}?\S+) (?:class )?(?:feature|feat|trait)\b")
_NO_FORM = frozenset(
    """another any chosen current her his humanoid natural new normal original own that the this
    true""".split()
)
_DEFINITE = re.compile(
    r"\bthe ([a-z]+(?:[ -][a-z]+)??)(?:(['’]s next turn| (?:makes|shifts|uses|flies|teleports|jumps"
    r"|charges|ignores|can move|deals|receives|gains|becomes|can use|can reroll|can make|must be|is"
    r" first bloodied"
    r"|hits with)\b)| (?:is|has|can|takes)\b|[.,]|$)"
)


def names_for(card: Card, owner: str, siblings: Sequence[Card]) -> Names:
    is_trait = not card.has("Action")  # it may grant its namesake
    others = (x for x in siblings if x.name != card.name or (is_trait and x.lines != card.lines))
    known = {_name_words(other.name): other.name for other in others}
    known = {w: name for w, name in known.items() if w and w[-2:] != ("basic", "attack")}
    user = _short_names(owner)
    kin = frozenset(name[0] for name in user if len(name) == 1 and name[0] in words_of(owner))
    if owner:
        block = " ".join(line.text for other in siblings for line in other.lines)
        own = " ".join(line.text for line in card.lines)
        user |= {x for text in (own, block) for x in _other_names(text, owner) if x not in known}
        user |= _its_race(card) if is_trait else set()
    sizes = [line.text for other in siblings for line in other.lines if line.label == "Aura"]
    sizes = sizes or [x for y in siblings for z in y.lines for x in _ACTIVATED.findall(z.text)]
    aura = int(sizes[0]) if len(sizes) == 1 and re.fullmatch("[0-9]{1,2}", sizes[0]) else None
    texts = [line.text for other in (card, *siblings) for line in other.lines]
    conjured = frozenset(("spirit", *(x for text in texts for x in _CONJURED.findall(text))))
    forms = {x.lower() for text in texts if " form" in text for x in _FORM.findall(text)}
    of_a_hero = not owner or any(map(_SAYS_YOU.search, texts))
    if not of_a_hero:
        forms = {x for text in texts if " form" in text for x in _forms_asked_for(text)}
    parts = {x.name: line.text for x in siblings for line in x.lines if line.label == "Part Of"}
    whole = card.name if card.has("Part") else next(iter(parts.values()), "")
    return Names(
        user,
        tuple(known.items()),
        _name_words(card.name),
        conjured,
        aura,
        _is_regained(card, siblings),
        kin,
        not owner or says_you(card),
        rule=folded(card.name) if card.is_rule else "",
        of_a_hero=of_a_hero,
        summoned=next((x.lower() for y in card.lines for x in _SUMMONED.findall(y.text)), ""),
        forms=frozenset((forms | {"beast"}) - _NO_FORM if of_a_hero else forms),
        parts=tuple(name for name, of in parts.items() if of == whole),
        whole=_name_words(whole),
        features=tuple({words_of(name): name for name in _features(card)}.items()),
    )


def _its_race(card: Card) -> set[Words]:
    """A trait that all of a race have may open with that: "A dwarf gains ..."."""
    found = _OF_ITS_RACE.match(card.lines[-1].text.lower()) if card.lines else None
    words = words_of(found[1]) if found and not card.has("Aura") else ()
    return {words} if words and _NOT_THE_USER.isdisjoint(words) else set()


def _forms_asked_for(text: str) -> set[str]:
    """Those of "in wolf or hybrid form". A shapechanger's human form is one like any other."""
    lists = (re.split(r",? or |, ", found.replace(" form", "")) for found in _IN_FORM.findall(text))
    words = {x for names in lists for name in names for x in words_of(name)[-1:]}
    return words - (_NO_FORM - {"humanoid"}) - _GAME_WORDS


def _features(card: Card) -> Iterator[str]:
    for line in card.lines:
        yield from [line.label] if is_rider(line) else ()
        yield from _FEATURE.findall(line.text)


def renamed(card: Card, old: str, new: str) -> Card:
    """The card of a creature that has a new name: "the heron flies" is "the stork flies"."""
    lost = sorted(map(" ".join, _short_names(old) - _short_names(new)), key=len, reverse=True)
    if not lost:
        return card
    mention = re.compile(rf"\b(the) (?:{'|'.join(map(re.escape, lost))})\b", re.I)
    lines = (
        Line(line.label, mention.sub(lambda found: f"{found[1]} {new.lower()}", line.text))
        for line in card.lines
    )
    return replace(card, lines=tuple(lines))


def names_for_thing(card: Card, name: str, siblings: Sequence[Card], is_used: bool) -> Names:
    """A card that a creature uses calls that "you". Any other has the thing for its user."""
    names = names_for(card, "", siblings)
    if is_used:
        return replace(names, conjured=names.conjured | nouns_in(name))
    user = _short_names(name) | {("trap",), ("hazard",), ("object",)}
    return replace(names, user=user, second_person=False, fixed=True)


def says_you(card: Card) -> bool:
    return any(_SAYS_YOU.search(line.text) for line in card.lines)


def nouns_in(name: str) -> frozenset[str]:
    return frozenset(word for word in words_of(name) if word.isalpha()) - _GAME_WORDS


def _is_regained(card: Card, siblings: Sequence[Card]) -> bool:
    own = (line.text.lower() for line in card.lines if line.label != "Recharge")
    others = (line.text.lower() for other in siblings for line in other.lines)
    return any(map(_REGAINS.search, (*own, *(x for x in others if card.name.lower() in x))))


@lru_cache(maxsize=64)
def _other_names(printed: str, owner: str) -> set[Words]:
    """A renamed or copied stat block says "the imp shifts" of an imp that it never introduced."""
    text, own = printed.lower(), set(words_of(owner))
    if _SAYS_YOU.search(text):
        return set()
    names = set()
    for found in _DEFINITE.finditer(text):
        words = words_of(found[1])
        is_thing = not _NOT_THE_USER.isdisjoint(words)
        introduced = text.count(found[1]) > text.count(f"the {found[1]}")
        if not (is_thing or introduced) and (
            found[2] or any(get_close_matches(x, own, cutoff=0.85) for x in words)
        ):
            names.add(words)
    return names


@lru_cache(maxsize=4096)
def _name_words(name: str) -> Words:
    return words_of(re.sub(r"\(.*?\)", "", name))


@lru_cache(maxsize=256)
def _short_names(owner: str) -> frozenset[Words]:
    words = tuple(word for word in words_of(owner) if word not in "(),")[:_MOST_NAME_WORDS]
    runs = {words[start:end] for end in range(len(words) + 1) for start in range(end)}
    runs |= {(part,) for word in words for part in _parts(word) if part not in by_word()}
    # "Gray Wolf, Dire" is "the dire wolf", and "Young Red Dragon" is "the young dragon".
    runs |= {(one, other) for one in words for other in words if one != other}
    return frozenset(
        run for run in runs if run == words or _GAME_WORDS.isdisjoint((run[0], run[-1]))
    ) - {(word,) for word in _GAME_WORDS}


def _parts(word: str) -> Iterator[str]:
    for length in range(_SHORTEST_PART, len(word)):
        yield word[:length]
        yield word[-length:]
