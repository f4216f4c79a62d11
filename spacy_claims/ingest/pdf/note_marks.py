"""The raised marks that point at footnotes. Left in, they would end up in claims, or be taken for citations."""

import re
from bisect import bisect_right

from ...paper import Block
from .authors import AFFILIATION
from .outline import Style
from .passages import Passage

_MARK = re.compile(r"\d{1,3}|[*∗†‡§¶]")
_AFTER_A_WORD = re.compile(r"(?:[^\W\d_]{3}|[^\W_][.,;:?!)\]”’]+) ?$")  # unlike the exponent in "m2"

Span = tuple[int, int]


def remove_note_marks(blocks: list[Block], passages: list[Passage], body: Style) -> None:
    """Remove the first raised mark on a page that matches one at the start of a footnote there."""
    notes = {
        (line.page, line.text[:end])
        for passage in passages
        if passage.size < 0.96 * body.size and not AFFILIATION.search(passage.text[:60])
        for line in passage.lines
        for start, end in line.superscripts[:1]
        if start == 0
    }
    marks = [(block, span) for block in blocks for span in block.superscripts if _is_mark(block.text, span)]
    if len(marks) > 3 * len(notes) + 3:  # the paper cites by raised numbers, and a "1" may well be a citation
        return
    found = {(_page(block, span[0]), block.text[slice(*span)]): (block, span) for block, span in reversed(marks)}
    for key, (block, span) in sorted(found.items(), key=lambda item: item[1][1], reverse=True):
        if key in notes:
            _remove(block, span)


def _is_mark(text: str, span: Span) -> bool:
    start, end = span
    stands_alone = not text[end : end + 1].isalnum()
    return stands_alone and bool(
        _MARK.fullmatch(text, start, end) and _AFTER_A_WORD.search(text[max(start - 6, 0) : start])
    )


def _page(block: Block, offset: int) -> int:
    return block.pages[bisect_right(block.pages, offset, key=lambda step: step[0]) - 1][1]


def _remove(block: Block, span: Span) -> None:
    start, end = span[0] - (block.text[span[0] - 1] == " "), span[1]

    def moved(offset: int) -> int:
        return offset if offset <= start else max(offset - (end - start), start)

    block.text = block.text[:start] + block.text[end:]
    block.superscripts = [(moved(a), moved(b)) for a, b in block.superscripts if (a, b) != span]
    block.pages = [(moved(offset), page) for offset, page in block.pages if moved(offset) < len(block.text)]
