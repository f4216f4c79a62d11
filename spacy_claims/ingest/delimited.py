"""Lines of delimited text, split into cells."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator

from .faults import Faults
from .limits import MAX_CHARACTERS

Cells = tuple[int, list[str]]  # the line on which a row starts, and the row
DELIMITERS = ("\t", ",", ";", "|")  # the first wins a tie, which leaves a single column whole
_MAX_RUNAWAYS = 20


def split_rows(lines: Iterable[str], delimiter: str, faults: Faults) -> Iterator[Cells]:
    """A quote that is never closed costs its own row, where `csv` alone would let it swallow the next ones."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    source, waiting, used = iter(lines), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while (line := waiting.popleft() if waiting else next(source, None)) is not None:
            used.append(line)
            yield line

    number, runaways = 1, 0
    while runaways < _MAX_RUNAWAYS:
        try:
            cells = next(csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True))
        except StopIteration:
            return
        except csv.Error:
            runaways += len(used) > 1000
            waiting.extendleft(reversed(used[1:]))
            del used[1:]
            cells = _loose_cells(used[0].rstrip("\n"), delimiter)
            if not cells:
                faults.add(f"line {number}", "a quote is never closed, so the file may be cut short")
        if any(map(str.strip, cells)):
            yield number, cells
        number += len(used)
        used.clear()
    faults.add(f"line {number} and all after it", "too many quotes are never closed")


def _loose_cells(line: str, delimiter: str) -> list[str]:
    if delimiter == "\t":  # Web of Science and others never quote, so a title may open with a quotation mark
        return line.split("\t")
    return [] if line.count('"') % 2 else next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
