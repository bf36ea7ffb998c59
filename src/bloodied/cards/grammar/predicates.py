"""How the grammar's modules say that some words are a predicate."""

from collections.abc import Callable
from typing import Literal

from bloodied.cards.grammar.drafts import Predicate
from bloodied.cards.grammar.matcher import Build, phrase
from bloodied.model.effects import Effect, Effects

Meaning = Effect | Effects | None


def _of(voice: Literal["act", "fate", "bare"]) -> Callable[..., Callable[[Build], Build]]:
    def predicate(*patterns: str) -> Callable[[Build], Build]:
        def register(build: Build) -> Build:
            def voiced(*parts: object) -> Predicate | None:
                meaning = build(*parts)
                if isinstance(meaning, Effect):
                    meaning = (meaning,)
                return Predicate(meaning, voice) if isinstance(meaning, tuple) else None

            phrase("predicate", *patterns)(voiced)
            return build

        return register

    return predicate


act = _of("act")
fate = _of("fate")
bare = _of("bare")


def act_means(pattern: str, *effects: Effect) -> None:
    act(pattern)(lambda *_: effects)


def fate_means(pattern: str, *effects: Effect) -> None:
    fate(pattern)(lambda *_: effects)


def passive(*patterns: str) -> Callable[[Build], Build]:
    """Words that stand with "is" or without it: "is pushed 2 squares and knocked prone"."""

    def register(build: Build) -> Build:
        fate(*(f"(be|become) {pattern}" for pattern in patterns))(build)
        return bare(*patterns)(build)

    return register


def statement(*patterns: str) -> Callable[[Build], Build]:
    """A clause whose subject is no creature: "the zone lasts ...", "this power is not expended"."""

    def register(build: Build) -> Build:
        def whole(*parts: object) -> object:
            meaning = build(*parts)
            return (meaning,) if isinstance(meaning, Effect) else meaning

        phrase("statement", *patterns)(whole)
        return build

    return register


def statement_means(pattern: str, *effects: Effect) -> None:
    statement(pattern)(lambda *_: effects)
