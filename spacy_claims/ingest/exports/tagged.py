"""Exports with a tag at the start of each field: RIS, Web of Science's text and PubMed's."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from string import ascii_uppercase, digits

from Bio import Medline
from rispy import RisParser

from ...paper import Paper
from ..decoding import read_lines
from ..faults import Faults
from .records import paper_from_record

_TAGS = {first + second for first, second in product(ascii_uppercase, ascii_uppercase + digits)}
_RUNNING_TEXT = {"TI", "T1", "BTI", "AB", "N2", "OAB", "SO", "T2", "FX", "CI", "DE", "ID", "COIS"}


class _Ris(RisParser):
    """rispy wants exactly two spaces before the dash, which mail and editors do not keep."""

    LINE = re.compile(r"([A-Z][A-Z\d])(?:\s{1,3}[-–](?:\s|$)|  -)")

    def parse_line(self, line: str) -> tuple[str, str] | tuple[None, str]:
        tag = self.LINE.match(line)
        return (tag[1], line[tag.end() :].strip()) if tag else (None, line.strip())


class _WebOfScience(_Ris):
    START_TAG = "PT"
    LINE = re.compile(r"([A-Z][A-Z\d])(?:\s|$)")


def read_ris(path: Path) -> Iterator[Paper]:
    return _read_with(_Ris, path, "ris")


def read_web_of_science(path: Path) -> Iterator[Paper]:
    return _read_with(_WebOfScience, path, "wos")


def _read_with(dialect: type[_Ris], path: Path, reader: str) -> Iterator[Paper]:
    """rispy gets one record at a time: given a file it holds them all, and drops a last one that is cut short."""
    parser = dialect(mapping={tag: tag for tag in _TAGS}, list_tags=_TAGS, delimiter_tags_mapping={})  # type: ignore[arg-type]
    faults, lines, start = Faults(), list[str](), 0

    def finish() -> Iterator[Paper]:
        for record in parser.parse_lines(iter([*lines, "ER  - "])):  # type: ignore[arg-type]
            yield paper_from_record(_flat(record), reader)
        lines.clear()

    for number, line in enumerate(read_lines(path), 1):
        tag = parser.parse_line(line)[0]
        if tag in (dialect.START_TAG, "ER"):
            yield from finish()
        if not lines and tag not in (None, "ER", "FN", "VR", "EF"):
            start = number
            lines += [] if tag == dialect.START_TAG else [f"{dialect.START_TAG}  - "]
            lines.append(line)
        elif lines and (tag or len(lines) > 1):
            lines.append(line)
    if lines:
        faults.add(f"line {start}", "the last record has no ER line, so the file is cut short")
    faults.report()


def read_medline(path: Path) -> Iterator[Paper]:
    for record in Medline.parse(_medline_lines(path)):
        if "PMID" in record or "TI" in record:
            yield paper_from_record(_flat(record), "pubmed")


def _medline_lines(path: Path) -> Iterator[str]:
    """Biopython ends a record at a blank line, and only there. Joined files lack one, and mailed ones have many."""
    tag = None
    for line in read_lines(path):
        if field := re.match(r"([A-Z]{2,4})\s{0,2}[-–](?:\s|$)", line):
            if field[1] == "PMID" and tag != "PMC" or field[1] == "PMC" and tag in ("SO", None):
                yield "\n"
            tag = field[1]
            yield f"{tag:4}- {line[field.end() :].strip()}"
        elif tag and line.strip():
            yield " " * 6 + line.strip()


def _flat(record: Mapping[str, str | list[str]]) -> dict[str, str]:
    return {
        tag: value if isinstance(value, str) else (" " if tag in _RUNNING_TEXT else "; ").join(filter(None, value))
        for tag, value in record.items()
    }
