"""Words from a PDF, by way of a child process, so that a file that crashes or hangs pdfium costs that file only."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...errors import UnreadableError

MAX_BYTES = 1_000_000_000
MAX_PAGES = 3_000
MAX_CHARACTERS = 8_000_000
MAX_MEMORY = 1_500_000_000
MAX_SECONDS = 120

_PROGRAM = Path(__file__).with_name("pdfium_process.py")
_DOWNLOAD = "Download it again."
_SPLIT = "Split it into its papers or chapters."
_RESAVE = "Print it to a new PDF from a viewer, or read it through GROBID."
_REFUSALS = {
    "encrypted": ("The PDF is encrypted.", "Open it with its password, and save a copy without one."),
    "damaged": ("The PDF is damaged or truncated.", _DOWNLOAD),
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
    height: float
    words: list[Word]
    sideways: str  # text that runs across the rest, such as arXiv's stamp


def extract(path: Path) -> tuple[dict[str, str], Iterator[Sheet]]:
    """The file's metadata and its pages."""
    _check_file(path)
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
    return json.loads(records[0]), map(_sheet, records[1:])


def _sheet(record: bytes) -> Sheet:
    page = json.loads(record)
    return Sheet(page["height"], [Word(*word) for word in page["words"]], page["sideways"])


def _check_file(path: Path) -> None:
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            start = file.read(1029).lower()  # the header may follow a kilobyte of other bytes
    except OSError as error:
        raise UnreadableError(
            f"The file cannot be opened ({error.strerror}).", "Check its path and permissions.", str(path)
        ) from error
    if not size:
        raise UnreadableError("The file is empty.", _DOWNLOAD, str(path))
    if size > MAX_BYTES:
        raise UnreadableError(f"The PDF is larger than {MAX_BYTES // 10**6:,} MB.", _SPLIT, str(path))
    if b"%pdf-" not in start:
        if b"<html" in start or b"<!doctype html" in start:
            raise UnreadableError("The file is a web page (HTML), not a PDF.", "Download the PDF itself.", str(path))
        raise UnreadableError("The file is not a PDF.", "Give it the extension of its real format.", str(path))
