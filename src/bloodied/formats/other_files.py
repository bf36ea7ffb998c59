"""What a file seems to be, when it is nothing that can be imported."""

import re

from bloodied.formats.contents import Source

_SIGNATURES = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip archive",
    b"%PDF": "a PDF; copy the cards out of it as text",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"{\\rtf": "a rich text document; save it as plain text",
}
_TEXTS = {
    r"\A\s*\Z": "empty",
    r"\A\s*<(?:!doctype html|html)": "a web page; copy the cards out of it as text",
    r"\A\s*<(?:\?xml|D20Character|Monster\b)": "XML, such as a saved character or monster",
    r'\A\s*(?:\[\s*)?\{\s*"': "JSON, such as an exported actor or map",
    r"^combatants:": "an encounter file; open it with `bloodied play`",
    r"\bAC\W{1,6}\d+\W{1,8}Fort(?:itude)?\W{1,6}\d": "a stat block that is not Orcus Markdown",
}


def binary_kind(source: Source) -> str | None:
    return next(
        (kind for start, kind in _SIGNATURES.items() if source.data.startswith(start)), None
    )


def other_kind(source: Source) -> str | None:
    return binary_kind(source) or next(
        (kind for sign, kind in _TEXTS.items() if re.search(sign, source.text, re.I | re.M)), None
    )
