"""What an encounter file says to its players."""

from typing import get_args

from bloodied.formats.document import Value, Words
from bloodied.model.encounter import Cue, Lesson

MAX_PROSE = 2000

_CUES = Words[Cue]("a cue of a lesson", get_args(Cue))


def read_prose(value: Value) -> str:
    """One paragraph, however its lines are wrapped."""
    prose = " ".join(value.text().split())
    if len(prose) > MAX_PROSE:
        raise value.must_be(f"at most {MAX_PROSE:,} characters")
    return prose


def read_lessons(value: Value) -> tuple[Lesson, ...]:
    by_cue = value.table(_CUES.read, "{turn: You have three actions.}")
    return tuple(
        Lesson(cue, read_prose(text)) for cue, texts in by_cue.items() for text in texts.entries()
    )
