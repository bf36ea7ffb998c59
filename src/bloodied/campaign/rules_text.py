"""A campaign's ruleset, kept as text that needs no other file."""

import re
from functools import lru_cache
from pathlib import Path
from textwrap import indent

from bloodied import rulesets
from bloodied.formats.document import parse
from bloodied.formats.house_rules import load_rules, read_rules
from bloodied.formats.resolving import any_file, no_file
from bloodied.formats.text import read_text
from bloodied.model.errors import BadInput
from bloodied.model.ruleset import Ruleset
from bloodied.model.words import folded


@lru_cache(maxsize=8)
def ruleset_of(text: str) -> Ruleset:
    """From a built-in ruleset's name, or the text of house rules that extend one."""
    if folded(text) in rulesets.NAMES:
        return rulesets.load(text)
    return read_rules(parse(text, "rules"), Path(), no_file)


def text_of(name_or_path: str, folder: Path) -> str:
    """A built-in name, or a house-rules file's text with any file that it extends written in."""
    whole = load_rules(name_or_path, folder)
    if folded(name_or_path) in rulesets.NAMES:
        return whole.name
    path = any_file(name_or_path, folder)
    text = _written_out(path)
    try:
        kept = ruleset_of(text)
    except BadInput:
        kept = None
    if kept is None or (kept.switches, kept.actions) != (whole.switches, whole.actions):
        raise BadInput(f"{path}: a campaign keeps its rules as one text. Merge these files first.")
    return text


def _written_out(path: Path) -> str:
    text = read_text(path)
    lines = text.split("\n")
    for key, value in parse(text, str(path)).pairs("extends: 4e"):
        is_base = re.fullmatch("extends?", folded(key.word())) and isinstance(value.content, str)
        if is_base and folded(value.text()) not in rulesets.NAMES:
            base = _written_out(any_file(value.text(), path.parent))
            lines[key.line - 1 : value.line] = ["extends:", indent(base, "  ")]
    return "\n".join(lines)
