"""The columns and rows of each CSV file."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryFile

from .catalogue import Catalogue, citing_papers
from .records import InputRecord, MissingReference
from .results import Result
from .spreadsheet import Row, write_table

CLAIM_COLUMNS = (
    "paper_id", "order", "role", "section", "sentence", "is_claim", "score", "page", "start", "end", "title", "year",
    "file",
)  # fmt: skip
LINK_COLUMNS = (
    "citing_id", "cited_id", "citance", "cited_sentence", "score", "rank", "status", "weak", "facets", "citing_order",
    "citing_page", "cited_order", "cited_section", "cited_page", "cited_is_claim", "citing_title", "cited_title",
    "citing_file", "cited_file",
)  # fmt: skip
PAPER_COLUMNS = (
    "paper_id", "status", "duplicate_of", "title", "authors", "year", "doi", "main_claim", "main_claim_score", "claims",
    "summary", "citing_papers", "citances", "notes", "file", "reader",
)  # fmt: skip
MISSING_COLUMNS = ("citing_papers", "title", "authors", "year", "doi", "reference", "citing_ids")


def claim_rows(result: Result, *, all_sentences: bool) -> Iterator[Row]:
    paper = {"paper_id": result.id, "title": result.title, "year": result.year, "file": result.source}
    for order, sentence in enumerate(result.sentences):
        if all_sentences or sentence.is_claim:
            own = {"order": order, "sentence": result.text_of(order), "score": sentence.claim_score}
            yield paper | vars(sentence) | own


def link_rows(result: Result, catalogue: Catalogue) -> Iterator[Row]:
    """One row a link. A citance with no link, as to a record with no abstract, still gets one."""
    for citance in result.citances:
        citing, place = catalogue.citing(citance)
        row: dict[str, object] = {
            "citing_id": citance.citing_id,
            "citing_title": citing and citing.title,
            "citing_file": citing and citing.source,
            "citing_order": place and place.sentence,
            "citing_page": place and place.page,
            "citance": citance.text,
            "cited_id": result.id,
            "cited_title": result.title,
            "cited_file": result.source,
            "status": citance.status,
            "weak": citance.status == "weak",
            "facets": "; ".join(citance.facets),
        }
        if not citance.links:
            yield row
        for rank, link in enumerate(citance.links, 1):
            sentence = result.sentences[link.sentence]
            yield row | {
                "rank": rank,
                "score": link.score,
                "cited_sentence": result.text_of(link.sentence),
                "cited_order": link.sentence,
                "cited_section": sentence.place,
                "cited_page": sentence.page,
                "cited_is_claim": sentence.is_claim,
            }


def missing_row(missing: MissingReference) -> Row:
    reference = missing.reference
    return vars(reference) | {
        "citing_papers": len(missing.cited_by),
        "authors": "; ".join(reference.authors),
        "reference": reference.text,
        "citing_ids": "; ".join(missing.cited_by),
    }


def findings(result: Result) -> Row:
    """The cells of papers.csv that come from the analysis."""
    main = result.main_claim
    return {
        "status": "analysed" if result.has_text else "no abstract",
        "main_claim": None if main is None else result.text_of(main),
        "main_claim_score": None if main is None else result.sentences[main].claim_score,
        "claims": len(result.claims),
        "summary": result.summary_text,
        "citing_papers": citing_papers(result.citances),
        "citances": len(result.citances),
    }


def write_papers(path: Path, records: Iterable[InputRecord], found: Mapping[str, Row]) -> None:
    """The header needs every record's columns, so the rows wait on disk until all are known."""
    id_columns: dict[str, None] = {}
    own_columns: dict[str, None] = {}
    with TemporaryFile("w+", dir=path.parent, encoding="utf-8") as waiting:
        for record in records:
            id_columns |= dict.fromkeys(record.paper.identifiers)
            own_columns |= dict.fromkeys(record.paper.record)
            waiting.write(json.dumps([_paper_row(record, found), record.paper.record]) + "\n")
        columns = list(dict.fromkeys([*PAPER_COLUMNS, *id_columns]))
        names = _free_names(own_columns, columns)
        waiting.seek(0)
        rows = (row | {names[name]: cell for name, cell in own.items()} for row, own in map(json.loads, waiting))
        write_table(path, [*columns, *names.values()], rows)


def _paper_row(record: InputRecord, found: Mapping[str, Row]) -> Row:
    paper = record.paper
    return {
        **paper.identifiers,
        **found.get(record.duplicate_of or paper.id, {"status": "not analysed"}),
        **({"status": "duplicate"} if record.duplicate_of else {}),
        "paper_id": paper.id,
        "duplicate_of": record.duplicate_of,
        "title": paper.title,
        "authors": "; ".join(paper.authors),
        "year": paper.year,
        "doi": paper.doi,
        "notes": " ".join(paper.notes),
        "file": paper.source,
        "reader": paper.reader,
    }


def _free_names(own: Iterable[str], ours: list[str]) -> dict[str, str]:
    """An export's column keeps its name unless that is taken. Excel's tables and SQL ignore case."""
    taken = {name.casefold() for name in ours}
    names = {}
    for name in own:
        free = name
        while free.casefold() in taken:
            free = f"input_{free}"
        taken.add(free.casefold())
        names[name] = free
    return names
