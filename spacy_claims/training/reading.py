"""How far the embedded PDF reader agrees with the XML of the same papers.

The folder `papers` of the corpora holds NAME.pdf beside NAME.jats.xml (the publisher's) or NAME.tei.xml (GROBID's).
"""

import os
import re
import unicodedata
from collections import Counter
from pathlib import Path
from statistics import mean

from ..ingest import read_file
from ..ingest.pdf.extraction import extract
from ..paper import Paper, Role
from .runner import markdown_table
from .workspace import Workspace

_PHRASE = 3  # words: enough for text that is out of order, or has a broken word, to lose points
_FIGURES = ("title", "authors", "abstract", "body", "references", "seconds_per_ten_pages")


def evaluate(workspace: Workspace) -> None:
    folder = workspace.data / "papers"
    rows = {pdf.stem: _measure(pdf, twin) for pdf in sorted(folder.glob("*.pdf")) if (twin := _twin_of(pdf))}
    if not rows:
        raise SystemExit(
            f"{folder} has no PDF with a NAME.jats.xml or NAME.tei.xml beside it. Name its parent with --data."
        )
    table = [[name, *(row.get(figure) for figure in _FIGURES)] for name, row in rows.items()]
    workspace.result("reading.md").write_text(markdown_table(["paper", *_FIGURES], table, digits=2), encoding="utf-8")
    found = {figure: [row[figure] for row in rows.values() if figure in row] for figure in _FIGURES}
    workspace.report(
        "reading", {"papers": len(rows)} | {figure: mean(values) for figure, values in found.items() if values}
    )


def agreement(ours: Paper, twin: Paper) -> dict[str, float]:
    """Each figure runs from 0 to 1, and is left out where the twin has nothing to compare with."""
    figures = {}
    if twin.title:
        figures["title"] = float("".join(_words(ours.title or "")) == "".join(_words(twin.title)))
    if twin.authors:
        figures["authors"] = _f1(_family_names(ours), _family_names(twin))
    roles: tuple[Role, ...] = ("abstract", "body")
    for role in roles:
        if expected := _phrases(twin, role):
            figures[role] = _f1(_phrases(ours, role), expected)
    if twin.references:
        fewer, more = sorted((len(ours.references), len(twin.references)))
        figures["references"] = fewer / more
    return figures


def _twin_of(pdf: Path) -> Path | None:
    return next((twin for kind in ("jats", "tei") if (twin := pdf.with_suffix(f".{kind}.xml")).exists()), None)


def _measure(pdf: Path, twin: Path) -> dict[str, float]:
    began = sum(os.times()[:4])  # CPU time, with that of the child process
    [ours] = read_file(pdf)
    seconds = sum(os.times()[:4]) - began
    pages = sum(1 for _ in extract(pdf)[1])
    return agreement(ours, next(read_file(twin))) | {"seconds_per_ten_pages": 10 * seconds / pages}


def _words(text: str) -> list[str]:
    """Without accents, and without digits, since formats differ in how they attach citations' numbers."""
    return re.findall("[a-z]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).lower())


def _family_names(paper: Paper) -> Counter[tuple[str, ...]]:
    return Counter(tuple(_words(author.partition(",")[0])[-1:]) for author in paper.authors)


def _phrases(paper: Paper, role: Role) -> Counter[tuple[str, ...]]:
    words = _words(" ".join(block.text for block in paper.blocks if block.role == role))
    return Counter(tuple(words[at : at + _PHRASE]) for at in range(len(words) - _PHRASE + 1))


def _f1(found: Counter[tuple[str, ...]], expected: Counter[tuple[str, ...]]) -> float:
    return 2 * (found & expected).total() / (found.total() + expected.total())
