"""CSV files that Excel and pandas both read as they were meant."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from .staging import open_text

Row = Mapping[str, object]

MAX_CELL = 32_767  # Excel spills a longer cell over the rows below
# Apostrophes that are already there count too, or the escape could not be undone. A negative number is harmless.
_FORMULA = re.compile(r"(?!-[0-9]+(?:\.[0-9]+)?\Z)['\s]*[=+\-@]")


def escape_cell(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unescape_cell(text: str) -> str:
    """The text that a cell of one of our CSV files stands for."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)  # Excel would translate True into the user's language on saving
    if not isinstance(value, str):
        return value
    text = escape_cell(value.replace("\0", ""))
    return text if len(text) <= MAX_CELL else text[: MAX_CELL - 1] + "…"


@contextmanager
def open_table(path: Path, columns: Sequence[str]) -> Iterator[Callable[[Iterable[Row]], None]]:
    """Gives a function that writes rows. Without the byte order mark, Excel would not take the file for UTF-8."""
    with open_text(path, "utf-8-sig") as file:
        writer = csv.writer(file)
        writer.writerow(map(_cell, columns))
        yield lambda rows: writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Row]) -> None:
    with open_table(path, columns) as write:
        write(rows)
