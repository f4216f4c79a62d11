"""Bytes to text."""

import logging
from collections.abc import Iterator
from pathlib import Path

from bs4 import UnicodeDammit

from .limits import MAX_CHARACTERS, check_length

_SAMPLE_BYTES = 4_000_000
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # what it logs, we report


def _encoding(path: Path) -> str | None:
    with path.open("rb") as file:
        sample = bytearray(file.read(_SAMPLE_BYTES))
        while not sample[-2:].isascii() and len(sample) < 2 * _SAMPLE_BYTES and (more := file.read(2)):
            sample += more  # to end on a whole character
    # Statistical detectors misread short files: "≤2" in UTF-8 looks to them like Windows-1252.
    return UnicodeDammit(bytes(sample), user_encodings=["utf-8", "windows-1252"]).original_encoding


def read_lines(path: Path) -> Iterator[str]:
    """Each line ends in a plain newline. Files that were joined have a byte-order mark at each seam."""
    with path.open(encoding=_encoding(path)) as file:
        while line := file.readline(MAX_CHARACTERS + 1):
            check_length(len(line))
            yield line.lstrip("\ufeff")


def read_text(path: Path, characters: int = -1) -> str:
    with path.open(encoding=_encoding(path)) as file:
        return file.read(characters).lstrip("\ufeff")
