"""Writing the folder of results, and reading it back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..extensions import get_paper
from . import tables
from .catalogue import Catalogue, way_to
from .records import InputRecord, MissingReference, Problem, Totals
from .report import draw_report
from .results import Result, describe, read_results
from .run_file import finish_run, read_run
from .spreadsheet import Row, open_table, write_table
from .staging import check_folder, docs_name, numbered, open_text, staging

DOCBIN_TOKENS = 100_000  # saving a DocBin takes about 1 kB of memory a token
MISSING_IN_REPORT = 100


def write_results(
    out: str | Path,
    docs: Iterable[Doc],
    *,
    records: Iterable[InputRecord] = (),
    problems: Iterable[Problem] = (),
    missing: Iterable[MissingReference] = (),
    matches: Mapping[str, Mapping[int, str]] | None = None,
    all_sentences: bool = False,
) -> Totals:
    """Write every file of `out`. `docs` have distinct ids, and are read once, before the other iterables.

    `matches[id][index]` is the id of the paper at hand that a reference names.
    """
    out = Path(out)
    check_folder(out)
    run_from = way_to(Path.cwd(), out)
    catalogue = Catalogue(out=out, run_from=run_from)
    found: dict[str, Row] = {}
    counts: Counter[str] = Counter()
    with staging(out) as stage:
        with (
            open_text(stage / "papers.jsonl") as lines,
            open_table(stage / "claims.csv", tables.CLAIM_COLUMNS) as write_claims,
        ):
            for doc in _saved(docs, stage):
                result = describe(doc, (matches or {}).get(get_paper(doc).id))
                lines.write(result.to_json() + "\n")
                write_claims(tables.claim_rows(result, all_sentences=all_sentences))
                catalogue.add(result)
                found[result.id] = tables.findings(result)
                counts.update(_counts(result))
        merges: list[Row] = []
        tables.write_papers(stage / "papers.csv", _noting(records, merges), found)
        found.clear()
        cited = read_results(stage / "papers.jsonl") if counts["citances"] else ()
        links = (row for result in cited for row in tables.link_rows(result, catalogue))
        write_table(stage / "links.csv", tables.LINK_COLUMNS, links)
        run = _write_lists(stage, problems, missing)
        run.update(merges=merges, run_from=run_from)
        draw_report(stage, read_results(stage / "papers.jsonl"), catalogue, run)
        kept = finish_run(stage, out, run)
    return Totals(
        papers=len(catalogue.entries),
        claims=counts["claims"],
        citances=counts["citances"],
        linked_papers=counts["linked_papers"],
        weak=counts["weak"],
        missing=run["missing_count"],
        problems=len(run["problems"]),
        kept=tuple(kept),
    )


def write_report(out: str | Path) -> Path:
    """Draw the report again from the files in `out`."""
    out = Path(out)
    run = read_run(out)
    catalogue = Catalogue(read_results(out / "papers.jsonl"), out=out, run_from=run["run_from"])
    with staging(out) as stage:
        draw_report(stage, read_results(out / "papers.jsonl"), catalogue, run)
    return out / "report.html"


def load_results(out: str | Path, *, vocab: Vocab | None = None) -> list[Doc]:
    """The Docs in a folder that `spacy claims analyse` wrote, with all their results. No model is loaded."""
    out = Path(out)
    read_run(out)
    parts = list(numbered(out, docs_name))
    if not parts:
        raise FileNotFoundError(f"{out / docs_name(1)} is missing. Run the analysis again.")
    vocab = spacy.blank("en").vocab if vocab is None else vocab
    return [doc for path in parts for doc in DocBin().from_disk(path).get_docs(vocab)]


def _write_lists(stage: Path, problems: Iterable[Problem], missing: Iterable[MissingReference]) -> dict[str, Any]:
    """Returns the report's own copy of these rows, since people edit the tables and save them in other encodings."""
    problem_rows = [problem._asdict() for problem in problems]
    write_table(stage / "problems.csv", Problem._fields, problem_rows)
    most_cited = sorted(missing, key=lambda item: -len(item.cited_by))
    write_table(stage / "missing_references.csv", tables.MISSING_COLUMNS, map(tables.missing_row, most_cited))
    return {
        "problems": problem_rows,
        "missing_count": len(most_cited),
        "missing": [vars(item.reference) | {"count": len(item.cited_by)} for item in most_cited[:MISSING_IN_REPORT]],
    }


def _saved(docs: Iterable[Doc], stage: Path) -> Iterator[Doc]:
    """Pass the Docs on, and keep them in DocBins of bounded size."""
    (stage / docs_name(1)).parent.mkdir()
    part, tokens, docbin = 1, 0, DocBin(store_user_data=True)
    for doc in docs:
        if tokens >= DOCBIN_TOKENS:
            docbin.to_disk(stage / docs_name(part))
            part, tokens, docbin = part + 1, 0, DocBin(store_user_data=True)
        docbin.add(doc)
        tokens += len(doc)
        yield doc
    docbin.to_disk(stage / docs_name(part))


def _noting(records: Iterable[InputRecord], merges: list[Row]) -> Iterator[InputRecord]:
    for record in records:
        if record.duplicate_of:
            merges.append({"file": record.paper.source, "title": record.paper.title, "into": record.duplicate_of})
        yield record


def _counts(result: Result) -> dict[str, int]:
    return {
        "claims": len(result.claims),
        "citances": len(result.citances),
        "linked_papers": int(bool(result.citances)),
        "weak": sum(citance.status == "weak" for citance in result.citances),
    }
