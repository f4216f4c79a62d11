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
    parts = groupby(results, lambda result: catalogue.entries[result.id].part)
    for part, members in parts if catalogue.entries else [(1, iter(()))]:
        papers = [PaperView(result, catalogue) for result in members]
        overview = Overview(papers)
        context = {"papers": papers, "overview": overview, "catalogue": catalogue, "run": run, "part": part}
        write_page(folder / report_name(part), "report.html", **context)
        del papers, overview, context  # or two parts would be held at once
