"""From a PDF's words to a Paper."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ...errors import UnreadableError
from ...paper import Block, Paper
from .abstract import IMPRINT, take_abstract
from .body import body_blocks
from .columns import ordered_stacks, usual_leading
from .extraction import Sheet, extract
from .front import find_authors, find_title, letters
from .furniture import split_furniture, without_line_numbers
from .glyphs import decoded, is_garbled
from .identity import find_arxiv_id, find_doi, find_year
from .joining import Joiner
from .lines import Line, make_lines, same_size
from .outline import Style
from .passages import Passage, split_stack
from .references import take_references

_TITLE_NOTE = re.compile(r"[ *∗†‡⋆☆✩]+$| \[v(?:ersion )?\d.*\]$")
_OCR = "Run OCR on it, for example with `ocrmypdf --force-ocr`, and read the result."


def read_pdf(path: str | Path) -> Paper:
    """Raises UnreadableError, with the cause and what to do, for a file that gives no text."""
    stated_title, sheets = extract(Path(path))
    return paper_from_sheets(sheets, stated_title, str(path))


def paper_from_sheets(sheets: Iterable[Sheet], stated_title: str, source: str) -> Paper:
    pages, garbled, stamp = [], [], ""
    for number, sheet in enumerate(sheets, 1):
        if is_garbled(sheet.words):
            garbled.append(number)
        words = [] if number in garbled[-1:] else without_line_numbers(decoded(sheet.words))
        pages.append(make_lines(words, number))
        stamp += sheet.sideways if number == 1 else ""
    pages, furniture = split_furniture(pages)
    notes = _check_text(pages, garbled, source)
    leading = usual_leading(pages)
    passages = [
        passage for lines in pages for stack in ordered_stacks(lines, leading) for passage in split_stack(stack)
    ]
    paper = _paper(passages, furniture, stated_title, stamp)
    paper.source, paper.notes = source, notes + paper.notes
    return paper


def _check_text(pages: list[list[Line]], garbled: list[int], source: str) -> list[str]:
    """Refuse a file with nothing to read, and say which pages of any other were lost."""
    if len(garbled) > len(pages) / 2:
        raise UnreadableError("The PDF's text is garbled: its fonts do not say which letters they draw.", _OCR, source)
    lengths = [sum(len(line.text) for line in lines) for lines in pages]
    if sum(lengths) <= 15 * len(pages):
        raise UnreadableError("The PDF has no text. It is probably a scan, and needs OCR.", _OCR, source)
    blank = [number for number, length in enumerate(lengths, 1) if not length and number not in garbled]
    notes = []
    if garbled:
        notes.append(f"The text of {_listed(garbled)} is garbled and was left out. It needs OCR.")
    if len(blank) >= len(pages) / 4:
        notes.append(f"There is no text on {_listed(blank)}. Scanned pages need OCR.")
    return notes


def _listed(pages: list[int]) -> str:
    return f"page{'s' * (len(pages) > 1)} {', '.join(map(str, pages[:10]))}{' and others' * (len(pages) > 10)}"


def _paper(passages: list[Passage], furniture: list[Line], stated_title: str, stamp: str) -> Paper:
    body = Style.of_body(passages)
    joiner = Joiner(line for passage in passages for line in passage.lines)
    title = find_title(passages, body, stated_title)
    before, abstract, rest = take_abstract(passages[passages.index(title[-1]) + 1 if title else 0 :], body)
    title_text = _TITLE_NOTE.sub(
        "", joiner.text(_without_note_mark(line) for passage in title for line in passage.lines)
    )
    rest = [passage for passage in rest if letters(passage.text) != letters(title_text)]
    main, appendix, references, notes = take_references(rest, body, joiner)
    blocks = [Block(title_text, "title", pages=[(0, title[0].page)])] if title else []
    blocks += _abstract_blocks(abstract, joiner) + body_blocks(main, appendix, body, joiner)
    first_page = (title or passages)[0].page
    small_print = [line.text for line in furniture if line.page <= first_page + 2]
    small_print += [
        joiner.text(passage.lines)
        for passage in passages
        if passage.page <= first_page
        and passage not in abstract
        and passage not in title
        and _is_small_print(passage, body, before)
    ]
    arxiv = find_arxiv_id(stamp)
    return Paper(
        title=title_text or None,
        authors=find_authors([passage for passage in before if passage.page == first_page]),
        year=find_year(small_print, stamp),
        doi=find_doi(small_print),
        identifiers={"arxiv": arxiv} if arxiv else {},
        references=references,
        reader="pdfium",
        notes=notes,
        blocks=blocks,
    )


def _without_note_mark(line: Line) -> Line:
    start, end = line.superscripts[-1] if line.superscripts else (0, 0)
    is_mark = end == len(line.text) and end - start == 1 and line.text[:start][-4:].islower()
    return replace(line, text=line.text[:start] if is_mark else line.text, superscripts=[])


def _is_small_print(passage: Passage, body: Style, front: list[Passage]) -> bool:
    """The text and its footnotes mention other papers' years and DOIs."""
    if IMPRINT.search(passage.text):
        return True
    is_footnote = bool(passage.lines[0].superscripts) and passage.lines[0].superscripts[0][0] == 0
    return not is_footnote and (
        passage in front or not passage.is_prose or (not same_size(passage.size, body.size) and passage.words < 40)
    )


def _abstract_blocks(abstract: list[Passage], joiner: Joiner) -> list[Block]:
    groups: list[list[Passage]] = []
    for passage in abstract:
        last = groups[-1][-1] if groups else None
        if last is None or last.finished or (not last.is_prose and last.words <= 5):
            groups.append([])
        groups[-1].append(passage)
    return [
        joiner.block(
            [line for passage in group for line in passage.lines],
            "abstract" if group[-1].finished or group[0].words > 5 else "heading",
            "Abstract",
        )
        for group in groups
    ]
