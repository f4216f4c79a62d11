"""report.html: one offline page, or several past the size that catalogue.py states."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

from ..catalogue import Catalogue
from ..results import Result
from ..staging import report_name
from .overview import Overview
from .pages import write_page
from .paper import PaperView


def draw_report(folder: Path, results: Iterable[Result], catalogue: Catalogue, run: Mapping[str, Any]) -> None:
    shared = {"catalogue": catalogue, "run": run, "among": _among(catalogue)}
    parts = groupby(results, lambda result: catalogue.entries[result.id].part)
    for part, members in parts if catalogue.entries else [(1, iter(()))]:
        papers = [PaperView(result, catalogue) for result in members]
        write_page(
            folder / report_name(part), "report.html", part=part, papers=papers, overview=Overview(papers), **shared
        )
        del papers  # or two parts would be held at once


def _among(catalogue: Catalogue) -> str:
    """What every count of citations is a count of."""
    total = len(catalogue.entries)
    papers = "in this one paper" if total == 1 else f"among these {total:,} papers"
    return f"{papers} and the citing sentences given" if catalogue.has_given_citances else papers
