"""From a PDF's words to a Paper."""

from collections.abc import Iterable
from pathlib import Path
from statistics import median

from ...errors import UnreadableError
from ...paper import Block, Paper
from .abstract import abstract_blocks, take_abstract
from .authors import find_authors
from .body import body_blocks
from .columns import ordered_stacks, usual_leading
from .extraction import Sheet, extract
from .furniture import LineNumbers, split_furniture
from .glyphs import decoded, is_garbled
from .imprint import IMPRINT, find_arxiv_id, find_doi, find_year
from .joining import Joiner
from .lines import Line, make_lines, same_size
from .note_marks import remove_note_marks
from .outline import Style
from .passages import Passage, split_stack
from .references import take_references
from .title import find_title, letters, title_text

_OCR = "Run OCR on it, for example with `ocrmypdf --force-ocr`, and read the result."


def read_pdf(path: str | Path) -> Paper:
    """Raises UnreadableError, with the cause and what to do, for a file that gives no text."""
    metadata, sheets = extract(Path(path))
    return paper_from_sheets(sheets, metadata, str(path))


def paper_from_sheets(sheets: Iterable[Sheet], metadata: dict[str, str], source: str) -> Paper:
    pages, garbled, stamp = [], [], ""
    line_numbers = LineNumbers()
    for number, sheet in enumerate(sheets, 1):
        if is_garbled(sheet.words):
            garbled.append(number)
        words = [] if number in garbled[-1:] else line_numbers.removed(decoded(sheet.words))
        pages.append(make_lines(words, number))
        stamp += sheet.sideways if number == 1 else ""
    pages, furniture = split_furniture(pages)
    notes = _check_text(pages, garbled, source)
    leading = usual_leading(pages)
    passages = [
        passage for lines in pages for stack in ordered_stacks(lines, leading) for passage in split_stack(stack)
    ]
    paper = _paper(passages, furniture, metadata, stamp)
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
    elif len(pages) >= 5 and median(lengths) < 500:
        notes.append("The pages hold little text. The file may be slides, which are read poorly.")
    return notes


def _listed(pages: list[int]) -> str:
    return f"page{'s' * (len(pages) > 1)} {', '.join(map(str, pages[:10]))}{' and others' * (len(pages) > 10)}"


def _paper(passages: list[Passage], furniture: list[Line], metadata: dict[str, str], stamp: str) -> Paper:
    body = Style.of_body(passages)
    joiner = Joiner(line for passage in passages for line in passage.lines)
    heading = find_title(passages, body, metadata.get("Title", ""))
    title, first_page = title_text(heading, joiner), (heading or passages)[0].page
    front = take_abstract(passages[passages.index(heading[-1]) + 1 if heading else 0 :], body)
    # A manuscript repeats its title above the text.
    rest = [
        passage for passage in front.rest if passage.page > first_page + 3 or letters(passage.text) != letters(title)
    ]
    main, appendix, references, notes = take_references(rest, body, joiner)
    blocks = [Block(title, "title", pages=[(0, first_page)])] if title else []
    blocks += abstract_blocks(front.abstract, joiner) + body_blocks(main, appendix, body, joiner)
    remove_note_marks(blocks, main + appendix, body)
    kept = {*passages} - {*heading, *front.abstract, *rest} | {
        *main,
        *appendix,
    }  # a reference list has other papers' DOIs
    opening = [passage for passage in passages if passage.page <= first_page and passage in kept]
    small_print = [line.text for line in furniture if line.page <= first_page + 2]
    small_print += [joiner.text(p.lines) for p in opening if _is_small_print(p, body, front.before)]
    arxiv = find_arxiv_id(stamp)
    return Paper(
        title=title or None,
        authors=find_authors([passage for passage in front.before if passage.page == first_page]),
        year=find_year(small_print, stamp),
        doi=find_doi([metadata.get("doi", ""), metadata.get("Subject", ""), *small_print]),
        identifiers={"arxiv": arxiv} if arxiv else {},
        references=references,
        reader="pdfium",
        notes=notes,
        blocks=blocks,
    )


def _is_small_print(passage: Passage, body: Style, front: list[Passage]) -> bool:
    """The text and its footnotes mention other papers' years and DOIs."""
    if IMPRINT.search(passage.text):
        return True
    if any(start == 0 for start, _ in passage.lines[0].superscripts):
        return False
    is_text = same_size(passage.size, body.size) and (passage.is_prose or passage.attached)
    return passage in front or (passage.words < 40 and not is_text)
