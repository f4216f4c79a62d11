"""A manuscript's citations in reading order, each beside the best passage of the paper that it cites."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from .catalogue import Catalogue, Entry, Passage, title_of
from .report.pages import write_page
from .results import CitationResult, Result, read_results
from .run_file import finish_run, read_run
from .spreadsheet import Row, write_table
from .staging import staging

STATUSES = {
    "matched": "A passage of the source is about the same thing.",
    "weak": "The whole source was read, and no passage matches well.",
    "abstract only": "Only the source's abstract was at hand, and it does not match well.",
    "source missing": "The cited work is not among the sources, or came with no text.",
    "unresolved": "The marker could not be tied to an entry of the reference list.",
}
COLUMNS = (
    "number", "status", "marker", "citance", "section", "page", "reference", "passage", "score", "cited_section",
    "cited_page", "cited_id", "cited_title", "cited_file",
)  # fmt: skip


class Checked(NamedTuple):
    marker: str
    citance: str
    sentence: int
    section: str
    page: int | None
    reference: str | None
    paper: Entry | None
    passage: Passage | None
    status: str


def write_check(out: str | Path, manuscript_id: str) -> dict[str, int]:
    """Add check.html and check.csv to results that hold a manuscript and its sources. Returns each status's count."""
    out = Path(out)
    run = read_run(out)
    catalogue, manuscript = Catalogue(out=out, run_from=run["run_from"]), None
    for result in read_results(out / "papers.jsonl"):
        catalogue.add(result)
        if result.id == manuscript_id:
            manuscript = result
    if manuscript is None:
        raise ValueError(f"The manuscript {manuscript_id!r} is not among the papers in {out}.")
    citations = [_check(manuscript, citation, catalogue) for citation in manuscript.citations]
    found = Counter(citation.status for citation in citations)
    counts = {status: found[status] for status in STATUSES}
    with staging(out) as stage:
        write_table(stage / "check.csv", COLUMNS, (_row(n, citation) for n, citation in enumerate(citations, 1)))
        write_page(
            stage / "check.html",
            "check.html",
            title=title_of(manuscript),
            manuscript=catalogue.entries[manuscript.id],
            sources=len(catalogue.entries) - 1,
            citations=citations,
            counts=counts,
            meanings=STATUSES,
            problems=run["problems"],
        )
        finish_run(stage, out, run)
    return counts


def _check(manuscript: Result, citation: CitationResult, catalogue: Catalogue) -> Checked:
    sentence = manuscript.sentences[citation.sentence]
    marker, citance = manuscript.text[citation.start : citation.end], manuscript.text_of(citation.sentence)
    reference = None if citation.reference is None else manuscript.references[citation.reference]
    paper, passage = catalogue.cited(manuscript, citation)
    status: str
    if reference is None:
        status = "unresolved"
    elif paper and paper.has_text and passage and passage.status:
        status = passage.status
    else:
        status, passage = "source missing", None
    named = (reference.text or reference.title) if reference else None
    return Checked(marker, citance, citation.sentence, sentence.place, sentence.page, named, paper, passage, status)


def _row(number: int, citation: Checked) -> Row:
    paper, passage = citation.paper, citation.passage
    return {
        "number": number,
        "status": citation.status,
        "marker": citation.marker,
        "citance": citation.citance,
        "section": citation.section,
        "page": citation.page,
        "reference": citation.reference,
        "passage": passage and passage.text,
        "score": passage and passage.score,
        "cited_section": passage and passage.section,
        "cited_page": passage and passage.page,
        "cited_id": paper and paper.id,
        "cited_title": paper and paper.title,
        "cited_file": paper and paper.source,
    }
