"""Citing sentences that a user supplies, and the papers at hand that they cite."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path, PureWindowsPath

from anyascii import anyascii

from ..errors import UnreadableError
from ..paper import Citance, Paper
from .decoding import read_lines
from .fields import collapse, doi_in
from .files import check_file
from .kinds import kind_of_file
from .reading import explained
from .tables import Row, read_rows

MAX_CITANCE_CHARACTERS = 10_000
_COLUMNS = {
    "text": ["citance", "citances", "citing sentence", "citation sentence", "citation text", "citation context"]
    + ["sentence", "context", "text"],
    "previous": ["previous", "previous sentence"],
    "id": ["cited id", "cited paper id", "cited paper", "cited", "paper id", "paper", "cites", "target"],
    "doi": ["cited doi", "doi"],
    "pmid": ["cited pmid", "pmid"],
    "file": ["cited file", "file", "file name"],
    "title": ["cited title", "cited paper title", "paper title", "title"],
    "bare id": ["id"],
}
_NAMES = ("id", "doi", "pmid", "file", "title")
_ADVICE = "Name the cited paper in a column 'cited', by its DOI, file name, title or id in papers.csv."


def read_citances(
    path: str | Path,
    papers: Iterable[Paper],
    *,
    on_problem: Callable[[UnreadableError], object],
    duplicates: Mapping[str, str] | None = None,
) -> dict[str, list[Citance]]:
    """By the cited paper's id. `duplicates` maps the id of a merged copy to that of the paper that stands for it.

    A row that cannot be used goes to `on_problem`. A file that gives no row at all raises UnreadableError.
    """
    rows: list[Row] = []
    try:
        with explained(str(path)):
            rows.extend(_rows(Path(path)))
            if not rows:
                raise UnreadableError("The file holds no citing sentences.", "Put one in each row.")
    except UnreadableError as error:
        if not rows:
            raise
        on_problem(error)
    known: dict[str, set[str]] = {key: set() for row in rows for name in _names(row) for key in _spellings(name)}
    ids = set()
    for paper in papers:
        ids.add(id_ := (duplicates or {}).get(paper.id, paper.id))
        for key in known.keys() & _keys(paper):
            known[key].add(id_)
    if len(ids) > 1 and not any(map(_names, rows)):
        raise UnreadableError(f"The file does not say which of the {len(ids):,} papers are cited.", _ADVICE, str(path))
    found = defaultdict(list)
    for row in rows:
        try:
            citance = _citance(row)
            found[_cited(row, known, ids)].append(citance)
        except UnreadableError as error:
            on_problem(UnreadableError(f"Line {row.line} {error.cause}", error.advice, str(path)))
    return dict(found)


def _rows(path: Path) -> Iterator[Row]:
    check_file(path)
    kind = kind_of_file(path)
    if kind not in ("table", "text", "markdown"):
        raise UnreadableError("The file is not a table of citing sentences.", "Give CSV, Excel, JSON lines or text.")
    if kind == "table" or _is_header(next(filter(str.strip, read_lines(path)))):
        yield from read_rows(path, _COLUMNS, needed=["text"])
    else:
        lines = enumerate(read_lines(path), 1)
        yield from (Row(at, {}, dict.fromkeys(_COLUMNS, "") | {"text": line}) for at, line in lines if line.strip())


def _is_header(line: str) -> bool:
    return not set(map(_key, _COLUMNS["text"])).isdisjoint(map(_key, re.split("[\t,;]", line)))


def _citance(row: Row) -> Citance:
    text = collapse(row.fields["text"])
    if not text:
        raise UnreadableError("has no citing sentence.", "Fill it in, or remove the row.")
    if len(text) > MAX_CITANCE_CHARACTERS:
        raise UnreadableError(f"has more than {MAX_CITANCE_CHARACTERS:,} characters.", "Give one sentence in a row.")
    return Citance(text, previous=collapse(row.fields["previous"]) or None)


def _names(row: Row) -> list[str]:
    return [row.fields[field] for field in (*_NAMES, "bare id") if row.fields[field]]


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", anyascii(name).lower())


def _spellings(name: str) -> list[str]:
    """The most exact first: a path tells apart two files of one name."""
    parts = PureWindowsPath(name).parts  # which splits at either slash
    is_file = bool(re.search(r"\.[a-zA-Z]{2,4}$", name)) and not doi_in(name)
    return [_key(doi_in(name) or name), *(_key("".join(parts[-count:])) for count in (2, 1) if is_file)]


def _keys(paper: Paper) -> set[str]:
    names = [paper.id, paper.doi, paper.title, *paper.identifiers.values()]
    if paper.source and not paper.record:
        path = Path(paper.source)
        names += [paper.source, path.parent.name + path.name, path.name, path.stem]
    return {_key(name) for name in names if name} - {""}


def _cited(row: Row, known: dict[str, set[str]], ids: set[str]) -> str:
    names = _names(row)
    matches = [known[key] for name in names for key in _spellings(name) if known[key]]
    if only := next((match for match in matches if len(match) == 1), None):
        return min(only)
    if len(ids) == 1 and not any(row.fields[field] for field in _NAMES):  # a bare "id" may only number the rows
        return min(ids)
    if not names:
        raise UnreadableError(f"does not say which of the {len(ids):,} papers it cites.", _ADVICE)
    fits = "fits several papers" if matches else "is not among the papers"
    raise UnreadableError(f"cites {names[0][:100]!r}, which {fits} at hand.", _ADVICE)
