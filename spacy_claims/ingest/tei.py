"""TEI, as GROBID writes it."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from ..paper import Block, Paper, Reference
from .fields import doi_in, full_name, year_in
from .markup import XML_ID, Element, Prose, elements, text_at, text_of
from .outline import ABSTRACT, Outline

_BOX = re.compile(r"(?:^|;)(\d{1,6}),")  # coords="page,x,y,width,height;...", one box a line
_BACK_TITLES = {"acknowledgement": "Acknowledgements", "funding": "Funding", "annex": "Appendix"}


def read_tei(file: BinaryIO) -> Iterator[Paper]:
    return map(_paper, elements(file, "TEI"))


def _paper(root: Element) -> Paper:
    entries = root.findall("text//listBibl/biblStruct")
    prose = Prose(
        skipped={"figure", "note", "table"},
        spaced={"s", "p", "lb", "item", "label"},
        citation=("ref", "type", "target"),
        references={entry.get(XML_ID): index for index, entry in enumerate(entries)},
    )
    _tidy_markers(root)
    title = text_at(root, "teiHeader//titleStmt/title", "teiHeader//analytic/title") or None
    outline = Outline(title)
    outline.enter(ABSTRACT)
    for abstract in root.iterfind("teiHeader//abstract"):
        _add(abstract if len(abstract) else [abstract], outline, prose, headings_open=False)
    outline.enter(None)
    for body in root.iterfind("text/body"):
        _add(body, outline, prose, headings_open=True)
    for part in root.iterfind("text/back/div"):
        outline.enter(_BACK_TITLES.get(part.get("type")) or text_at(part, ".//head") or None, "back")
        _add(part, outline, prose, headings_open=False)
    if title and outline.blocks[1:] and outline.blocks[1].pages:
        outline.blocks[0].pages = outline.blocks[1].pages[:1]
    ids = {idno.get("type", "").lower(): text_of(idno) for idno in root.iterfind("teiHeader//idno")}
    ids["arxiv"] = re.sub(r"^arXiv:|v\d+.*|\[.*", "", ids.get("arxiv", ""))
    names = root.iterfind("teiHeader//sourceDesc//author/persName")
    return Paper(
        title=title,
        authors=[name for person in names if (name := _name(person))],
        year=_year(root, "teiHeader//date[@type='published']"),
        doi=doi_in(ids.get("doi")),
        identifiers={name: ids[name] for name in ("pmid", "pmcid", "arxiv") if ids.get(name)},
        references=[_reference(entry) for entry in entries],
        reader="tei",
        blocks=outline.blocks,
    )


def _tidy_markers(root: Element) -> None:
    for marker in root.iter("ref"):
        if marker.get("type") == "foot":  # its number would pass for a citation
            marker.clear(keep_tail=True)
        elif not marker.tail and (marker.text or "").endswith(";"):
            marker.tail = " "  # GROBID drops it within a group: "(Aaro, 2011;Bexley, 2012)"


def _add(children: Element | list[Element], outline: Outline, prose: Prose, *, headings_open: bool) -> None:
    for child in children:
        if child.tag in ("div", "list"):
            _add(child, outline, prose, headings_open=headings_open)
        elif child.tag == "head" and headings_open and text_of(child):
            nested = child.getparent().getparent().tag == "div"
            outline.add_flat_heading(_block(child, prose), "0.0" if nested else child.get("n"))
        elif child.tag == "head":
            outline.add(_block(child, prose), "heading")
        elif child.tag in ("p", "item", "quote", "ab", "abstract"):
            outline.add(_block(child, prose))
        elif child.tag == "figure" and (caption := child.find("figDesc")) is not None:
            block = _block(caption, prose)
            block.pages = block.pages or [(0, int(page)) for page in _BOX.findall(child.get("coords", ""))[:1]]
            outline.add(block, "caption")
        elif child.tag == "note" and child.get("place") == "foot":
            outline.add(_block(child, prose), "back")


def _block(element: Element, prose: Prose) -> Block:
    block, offsets = prose.block_and_offsets(element)
    located = [row for row in offsets if row[2].tag == "s" and row[2].get("coords")] or offsets[-1:]
    for start, end, part in located:
        # Where only a paragraph has coordinates, its lines are taken to be equally long.
        lines = _BOX.findall(part.get("coords", ""))
        for line, page in enumerate(map(int, lines)):
            if not block.pages or block.pages[-1][1] != page:
                block.pages.append((start + (end - start) * line // len(lines), page))
    return block


def _name(person: Element) -> str:
    return full_name(text_at(person, "surname"), " ".join(map(text_of, person.iterfind("forename"))))


def _year(element: Element, path: str) -> int | None:
    return next((year for date in element.iterfind(path) if (year := year_in(date.get("when") or date.text))), None)


def _reference(entry: Element) -> Reference:
    people = entry.findall("analytic/author/persName") or entry.findall("monogr/author/persName")
    authors = tuple(name for person in people if (name := text_at(person, "surname")))
    title = text_at(entry, "analytic/title", "monogr/title[@level='m']")
    venue = text_at(entry, "monogr/title")
    year = _year(entry, ".//date")
    parts = dict.fromkeys([", ".join(authors), str(year or ""), title, venue])
    lettered = re.search(r"\b\d{4}[a-z]\b", text_at(entry, ".//date"))
    return Reference(
        text=text_at(entry, "note[@type='raw_reference']") or ". ".join(filter(None, parts)) or text_of(entry),
        title=title or None,
        authors=authors,
        year=year,
        doi=doi_in(text_at(entry, ".//idno[@type='DOI']")),
        label=lettered[0] if lettered else None,
    )
