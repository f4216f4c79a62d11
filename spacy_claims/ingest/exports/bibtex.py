"""BibTeX."""

import logging
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from bibtexparser.model import Entry, ParsingFailedBlock, String
from bibtexparser.splitter import Splitter
from pylatexenc.latex2text import LatexNodes2Text

from ...paper import Paper
from ..decoding import read_lines
from ..faults import Faults
from ..fields import collapse
from .records import paper_from_record

_ENTRY = re.compile(r"\s*@\w+\s*[{(]")
_PIECE = r'"[^"]*"|\{[^{}]*\}|[\w-]+'
_JOINED = re.compile(rf"(?:{_PIECE})(?:\s*#\s*(?:{_PIECE}))+")
_VERBATIM = {"doi", "url", "file", "eprint"}
# Exports mix LaTeX with bare %, & and $, so only the commands go to the converter. That is also far quicker.
_LATEX = re.compile(
    r"""\$(?=[^$]{0,80}[\\^_<>=])(?!\d[\d,.]*\s)[^$]{1,80}\$
    |\\(?:[`'^"~=.]|[cvuHkrdb](?![a-zA-Z]))\ ?(?:\{\\?\w\}|\\?\w)
    |\\[a-zA-Z]+(?:\{\})?|\\.|[{}]|---?|``|''|(?<=[\w.])~(?=\w)""",
    re.VERBOSE,
)
_ONLY_STYLE = re.compile(
    r"[{}]|\\(?:text(?:bf|it|rm|s[cfl]|tt|su(?:b|per)script)?|math\w\w|emph|url|href|frac)(?:\{\})?"
)
_CONVERTER = LatexNodes2Text()
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).addHandler(logging.NullHandler())  # what they log, we report or get past


def read_bibtex(path: Path) -> Iterator[Paper]:
    faults = Faults()
    for record in bibtex_records(path, faults):
        yield paper_from_record(record, "bibtex")
    faults.report()


def bibtex_records(path: Path, faults: Faults) -> Iterator[dict[str, str]]:
    """Entries are parsed one by one, so that neither a broken one nor a repeated key costs another."""
    strings: dict[str, str] = {}
    for line, text in _entries(path):
        for block in Splitter(text).split().blocks:
            if isinstance(block, ParsingFailedBlock):
                block = block.ignore_error_block or block  # an entry that repeats a field is still whole
            if isinstance(block, String):
                strings[block.key.lower()] = _unwrapped(block.value, strings)
            elif isinstance(block, Entry):
                record = {"key": block.key, "type": block.entry_type}
                for field in block.fields:
                    name, value = field.key.lower(), _unwrapped(field.value, strings)
                    if name in ("author", "editor"):
                        value = "; ".join(n for n in collapse(value).split(" and ") if n != "others")
                    record[name] = collapse(value.replace("\\_", "_") if name in _VERBATIM else from_latex(value))
                yield record
            elif isinstance(block, ParsingFailedBlock):
                faults.add(f"line {line}", "the entry is broken or cut short")


def _entries(path: Path) -> Iterator[tuple[int, str]]:
    start, lines = 1, list[str]()
    for number, line in enumerate(read_lines(path), 1):
        if _ENTRY.match(line):
            yield start, "".join(lines)
            start, lines = number, []
        if not line.lstrip().startswith("%") or (lines and "=" not in line and "@" not in line):
            lines.append(line)
    yield start, "".join(lines)


def _unwrapped(value: str, strings: dict[str, str]) -> str:
    value = value.strip()
    if _JOINED.fullmatch(value):
        return "".join(_unwrapped(piece, strings) for piece in re.findall(_PIECE, value))
    return value[1:-1] if value[:1] in '{"' else strings.get(value.lower(), value)


def from_latex(text: str) -> str:
    return _LATEX.sub(lambda command: _converted(command[0]), text)


@lru_cache(maxsize=4096)
def _converted(command: str) -> str:
    if _ONLY_STYLE.fullmatch(command):
        return ""
    try:
        return _CONVERTER.latex_to_text(command)
    except Exception:  # pylatexenc fails in many ways on a command that lacks its arguments
        return command
