"""A page of cards, typed or pasted."""

from bloodied.cards.layout import read_page
from bloodied.formats.contents import Contents, Skipped, Source, excerpt
from bloodied.formats.other_files import other_kind


def read_card_text(source: Source) -> Contents | None:
    if other_kind(source):
        return None
    page = read_page(source.text)
    if not page.cards and not page.faults:
        return None
    prose = [(number, f"prose, not a card: {excerpt(text)}") for number, text in page.prose]
    skipped = [Skipped(f"line {number}", cause) for number, cause in sorted(prose + page.faults)]
    return Contents(cards=page.cards, skipped=skipped)
