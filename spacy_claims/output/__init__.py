"""Results as files, pages and text. Everything but the DocBins is drawn from `Result`, one line of papers.jsonl."""

from .check import write_check
from .folder import load_results, write_report, write_results
from .notebook import render
from .records import InputRecord, MissingReference, Problem, Totals
from .spreadsheet import unescape_cell
from .staging import check_folder
from .terminal import as_json, as_text

__all__ = [
    "InputRecord",
    "MissingReference",
    "Problem",
    "Totals",
    "as_json",
    "as_text",
    "check_folder",
    "load_results",
    "render",
    "unescape_cell",
    "write_check",
    "write_report",
    "write_results",
]
