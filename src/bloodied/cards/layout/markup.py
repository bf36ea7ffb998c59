"""Wiki, forum and table markup as plain Markdown, and text from a PDF with its words mended."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from unicodedata import normalize

Numbered = tuple[int, str]  # a line, after its number in the file

_LIGATURES = str.maketrans({x: normalize("NFKC", x) for x in "ﬀﬁﬂﬃﬄﬅﬆ"})
_GLYPHS = str.maketrans(
    {face: f" {pips} " for pips, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width letters
)
# A PDF leaves a space at a ligature: "fi re", "Refl ex", "eff ect", "f ly", "Ref lex".
_LIGATURE_GAP = re.compile(
    r"(?:(?<=f[il])(?<!-fi)|(?<=[Ee]ff)(?<!Jeff)|(?<=\b[Aa]ff)|(?<=\b(?:[Ss]u|[Dd]i)ff)) (?=[a-z])"
    r"|(?<=\bf) (?=[il][a-z])|(?<=\b[Rr]ef) (?=lex)"
)
_BROKEN_WORD = re.compile(r"(?<![A-Za-z])([A-Za-z]+)([-‐\xad])\s*$")
_WORD_END = re.compile(r"\s*([a-z]\S*)\s*(.*)")
_LABEL_START = re.compile(r"\b(?:Primary|Secondary|First|Second|Each|Failed|Saving|Sustain)\s*$")
_LABEL_END = re.compile(r"\s*(?:Attack|Target|Failed|Sav|Throw|Minor|Move|Standard)[\w ]{0,13}:")
# A power card's usage and action lines, pasted as one.
_USAGE_THEN_ACTION = re.compile(
    r"^((?:At.Will|Encounter|Daily) ?[^\w\s] ?[A-Z][A-Za-z, ]{2,80}?) +(?:/ +)?"
    r"(?=(?:Standard|Move|Minor|Free|No|Opportunity) Action|Immediate (?:Interrupt|Reaction))"
)
_KEEPS_HYPHEN = re.compile(
    r"at-will|(?:low|all|half|non|one|two|off|self|short|long)-(?!er|est|y\b|ies|ow|spring).*", re.I
)
_FORUM_TAG = r"[biu]|color|size|font|url|center|indent|quote|code|spoiler|sblock|list|table|t[rd]"
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"^\s*(={2,6})([^=]+)={2,6}\s*$", lambda found: f"{'#' * len(found[1])} {found[2]}"),
    (r"'''([^']+(?:'[^']+)*)'''|\[b\](.{1,200}?)\[/b\]", lambda found: _set_in("**", found)),
    (r"''([^']+(?:'[^']+)*)''|\[i\](.{1,400}?)\[/i\]", lambda found: _set_in("*", found)),
    (r"\[\[(?:file|image|category):[^\[\]]*\]\]|\[img\][^\[]*\[/img\]", ""),
    (r"\[\[(?:[^|\[\]]*\|)?([^|\[\]]*)\]\]", r"\1"),
    (rf"\[/?(?:{_FORUM_TAG})(?:=[^\[\]]*)?\]", ""),
    (r"\[(?: ?edit(?: \| edit source)? ?)?\]\s*$", ""),  # beside a wiki's heading
    (r"\[\*\]", "• "),
    (r"\[hr\]|<hr ?/?>", "---"),
]
_HAS_MARKUP = re.compile(r"^\s*==|''|\[|<hr")
_LINE_BREAK = re.compile(r"<br ?/?>", re.I)
_TABLE_FRAME = re.compile(r"\s*(?:\{\|.*|\|\}|\|-+(?: .*)?|\{\{[^{}=]*|\}\})\s*")
_TABLE_RULE = re.compile(r"[\s>]*\|? ?:?-+:? ?(?:\| ?:?-+:? ?)*\|\s*(?::?-+:?\s*)?")
_TABLE_ROW = re.compile(r"([\s>]*)(?:\||!(?!\[))(?=.*\w)")
_CELL_STYLE = re.compile(r'(?:\b(?:style|class|colspan|rowspan|align|width)=(?:"[^"]*"|\w+) ?)+\|')
_PARAMETER = re.compile(r"\s*\| ?([A-Za-z][\w ]{0,24}?)\s*=(.*?)(?:\}\})?\s*")
_COLUMN = r"(?:ac|fort|fortitude|ref|reflex|will|hp|speed|init|initiative|str|con|dex|int|wis|cha)"
_COLUMNS = re.compile(rf"[\s>|*!]*(?:{_COLUMN}\b[\s|*!]*){{3,}}", re.I)
_VALUE = re.compile(r"[+\-–−]?\d+(?: ?\([+\-–−]?\d+\))?")


def plain_lines(lines: list[Numbered], exempt: re.Pattern[str]) -> list[Numbered]:
    """The lines with no markup but Markdown's. One line may become several, or none."""
    plain: list[Numbered] = []
    for is_exempt, group in groupby(lines, lambda line: bool(exempt.fullmatch(line[1]))):
        run = list(group)
        plain += run if is_exempt else _plain(run)
    return plain


def without_ligatures(text: str) -> str:
    return _LIGATURE_GAP.sub("", text.translate(_LIGATURES))


def _plain(lines: Iterable[Numbered]) -> Iterator[Numbered]:
    mended = [(number, _mended(line)) for number, line in lines]
    unframed = [
        (number, part)
        for number, line in _with_columns_labelled(mended)
        for part in _LINE_BREAK.split(_without_table(line))
    ]
    return _with_whole_words(unframed)


def _mended(line: str) -> str:
    line = without_ligatures(line.translate(_GLYPHS))
    line = _USAGE_THEN_ACTION.sub(r"\1<br>", line)
    if _HAS_MARKUP.search(line):
        for pattern, replacement in _REWRITES:
            line = re.sub(pattern, replacement, line, flags=re.I)
    return line


def _set_in(stars: str, found: re.Match[str]) -> str:
    text = found[1] or found[2]
    return text.replace(text.strip(), f"{stars}{text.strip()}{stars}") if text.strip() else text


def _with_columns_labelled(lines: list[Numbered]) -> Iterator[Numbered]:
    """A row of labels over a row of numbers, as one row: "AC: 18; Fort: 16; Ref: 14"."""
    rows = [row for row in lines if not _TABLE_RULE.fullmatch(row[1])]
    is_taken = False
    for (number, line), (_, below) in zip(rows, [*rows[1:], (0, "")], strict=False):
        labels = re.findall(r"\w+", line) if _COLUMNS.fullmatch(line) else []
        values = _VALUE.findall(below) if labels else []
        if labels and len(labels) == len(values):
            quote = "> " if line.lstrip().startswith(">") else ""
            yield number, quote + "; ".join(map(": ".join, zip(labels, values, strict=True)))
        elif not is_taken:
            yield number, line
        is_taken = bool(labels) and len(labels) == len(values)


def _without_table(line: str) -> str:
    """A table's row as its cells in a line, and a wiki template's parameter as an entry."""
    if _TABLE_FRAME.fullmatch(line):
        return ""
    if parameter := _PARAMETER.fullmatch(line):
        label = parameter[1].replace("_", " ").capitalize()
        if not _CELL_STYLE.search(line):
            return f"{label}: {parameter[2]}" if parameter[2].strip() else ""
    if row := _TABLE_ROW.match(line):
        cells = re.split(r"\||!!", _CELL_STYLE.sub("", line[row.end() :]))
        return row[1] + " ".join(cell.strip() for cell in cells)
    return line


def _with_whole_words(lines: list[Numbered]) -> Iterator[Numbered]:
    """A word or a label that is broken at the end of a line is joined to its rest."""
    carried = ""
    for (number, line), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=False):
        line, carried = carried + line.lstrip() if carried else line, ""
        start = _BROKEN_WORD.search(line[-40:])
        if start and (end := _WORD_END.match(below)):
            is_compound = _KEEPS_HYPHEN.fullmatch(f"{start[1]}-{end[1].rstrip(').,;')}")
            carried = line.rstrip()[:-1] + ("-" if is_compound and start[2] != "\xad" else "")
        elif _LABEL_START.search(line[-12:]) and _LABEL_END.match(below):
            carried = f"{line.rstrip()} "
        else:
            yield number, line
