"""Words from a PDF, by way of a child process, so that a file that crashes or hangs pdfium costs that file only."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...errors import UnreadableError
from ..limits import MAX_CHARACTERS

MAX_PAGES = 3_000
MAX_MEMORY = 1_500_000_000
MAX_SECONDS = 120

_PROGRAM = Path(__file__).with_name("pdfium_process.py")
_SPLIT = "Split it into its papers or chapters."
_RESAVE = "Print it to a new PDF from a viewer, or read it through GROBID."
_REFUSALS = {
    "encrypted": ("The PDF is encrypted.", "Open it with its password, and save a copy without one."),
    "damaged": ("The PDF is damaged or truncated.", "Download it again."),
    "pages": (f"The PDF has more than {MAX_PAGES:,} pages.", _SPLIT),
    "characters": (f"The PDF has more than {MAX_CHARACTERS:,} characters of text.", _SPLIT),
}


class Word(NamedTuple):
    """A word or part of one. Lengths are in points, and `baseline` counts from the top of the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    spaced: bool  # pdfium saw a space before it


class Sheet(NamedTuple):
    words: list[Word]
    sideways: str  # text that runs across the rest, such as arXiv's stamp


def extract(path: Path) -> tuple[dict[str, str], Iterator[Sheet]]:
    """The file's metadata and its pages."""
    # -P keeps this folder's modules from hiding the standard library's.
    command = [sys.executable, "-P", _PROGRAM, path.absolute(), MAX_PAGES, MAX_CHARACTERS, MAX_MEMORY]
    try:
        child = subprocess.run(
            list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, timeout=MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise UnreadableError(f"Reading the PDF timed out after {MAX_SECONDS} seconds.", _RESAVE, str(path)) from None
    if child.returncode:
        detail = child.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"exit status {child.returncode}"
        raise UnreadableError(f"The PDF parser crashed or ran out of memory ({detail[:200]}).", _RESAVE, str(path))
    records = child.stdout.splitlines()
    if error := json.loads(records[-1]).get("error"):
        raise UnreadableError(*_REFUSALS[error], str(path))
    # pdfium opens what it can of a truncated file, and gives the missing pages as blank ones.
    if any(b'"words": []' in record for record in records) and not _is_complete(path):
        raise UnreadableError(*_REFUSALS["damaged"], str(path))
    return json.loads(records[0]), map(_sheet, records[1:])


def _sheet(record: bytes) -> Sheet:
    page = json.loads(record)
    return Sheet([Word(*word) for word in page["words"]], page["sideways"])


def _is_complete(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 4096, 0))
        return b"%%EOF" in file.read()
