"""A record's fields, under any of the names that exports give them, as a Paper."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from ...paper import Block, Paper
from ..abstracts import abstract_blocks
from ..fields import collapse, doi_in, year_in
from ..tables import pick, read_rows

NO_ABSTRACT = "The record has no abstract."

# Column headings first, then the tags of RIS, PubMed and Web of Science.
COLUMNS = {
    "title": ["title", "article title", "document title", "title primary", "primary title", "paper title", "item title"]
    + ["TI", "T1", "BTI", "TT"],
    "abstract": ["abstract", "abstract note", "abstract text", "notes abstract", "abstracts", "AB", "N2", "text"],
    "authors": ["authors", "author", "author(s)", "author names", "authors primary", "first authors"]
    + ["FAU", "AF", "AU", "A1"],
    "year": ["year", "publication year", "pub year", "year published", "PY", "Y1", "DP", "publication date", "date"]
    + ["issued", "DA", "EA"],
    "doi": ["doi", "item doi", "DO", "DI", "AID", "LID", "doi link", "url", "UR", "L3", "M3"],
    "pmid": ["pmid", "pubmed id", "medline pmid", "PM"],
    "pmcid": ["pmcid", "pmc"],
    "arxiv": ["arxiv", "arxiv id", "eprint"],
    "accession": ["eid", "UT (unique WOS ID)", "unique id", "UT", "AN", "url", "UR"],
}
_IDENTIFIERS = [  # name, field, what its value looks like
    ("pmid", "pmid", re.compile(r"^(\d{1,9})(?:\.0)?(?:$|;)", re.ASCII)),
    ("pmcid", "pmcid", re.compile(r"(PMC\d+)")),
    ("arxiv", "arxiv", re.compile(r"^(?:arXiv:)?(\d{4}\.\d{4,5}|[a-z.-]+/\d{7})", re.IGNORECASE)),
    ("wos", "accession", re.compile(r"(WOS:\w+)")),
    ("eid", "accession", re.compile(r"(2-s2\.0-\d+)")),
]
_PLACEHOLDER = re.compile(r"\W*(?:no abstract\b.{0,20}|abstract not available|n/?a|nan|null|none|)\W*", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:jats:)?(?:i|b|u|em|strong|italic|bold|sc|su[bp]|inf)>|<span [^<>]{0,80}>|</span>")
_BLOCK_TAG = re.compile(r"<jats:title>Abstract</jats:title>|</?(?:jats:)?(?:p|sec|br ?/?|h\d|title)>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_INITIALS = re.compile(r"([^,]+?) ((?:[A-Z][.-]{0,2}){1,4})\.?")


def read_table(path: Path) -> Iterator[Paper]:
    for row in read_rows(path, COLUMNS, needed=("title", "abstract")):
        yield paper_from_record(row.cells, "table")


def paper_from_record(record: dict[str, str], reader: str, abstract: list[Block] | None = None) -> Paper:
    """`abstract` is for formats that keep its parts apart."""
    fields = pick(record, COLUMNS)
    fields["pmid"] = re.sub(r"(?<=\d)[,.\s](?=\d{3}\b)", "", fields["pmid"])  # as a spreadsheet shows it
    title = _plain(fields["title"])
    if abstract is None:
        text = _plain(fields["abstract"])
        abstract = [] if _PLACEHOLDER.fullmatch(text[:100]) else abstract_blocks(text)
    return Paper(
        title=title or None,
        authors=_authors(collapse(fields["authors"])),
        year=year_in(fields["year"]),
        doi=doi_in(fields["doi"]),
        identifiers={name: found[1] for name, field, form in _IDENTIFIERS if (found := form.search(fields[field]))},
        reader=reader,
        record=record,
        notes=[] if any(block.role == "abstract" for block in abstract) else [NO_ABSTRACT],
        blocks=([Block(title, "title")] if title else []) + abstract,
    )


def _plain(text: str) -> str:
    """Databases leave some of their markup in."""
    if "<" in text:
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text.replace("</h4>", ": ")))
    return collapse(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def _authors(text: str) -> list[str]:
    if ";" in text:
        names = text.split(";")
    else:
        names = re.split(",? (?:and|&) |, ", text)
        if not all(" " in name for name in names[:2]) or (len(names) == 2 and text[0].islower() and "." not in text):
            # The commas lie inside the names: "Aaro, I., Bexley, T.", or a single "van Aaro, Ida Maria".
            names = re.split(r",? (?:and|&) |(?<=\.), (?!Jr)", text)
    kept = [name.strip() for name in names if name.strip(" .") and not name.startswith("[")]
    return [found.expand(r"\1, \2") if (found := _INITIALS.fullmatch(name)) else name for name in kept]
