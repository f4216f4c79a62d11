"""The rows of a table, as people save it: delimited text, a spreadsheet or JSON."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from python_calamine import CalamineError, CalamineWorkbook

from ..errors import UnreadableError
from .decoding import read_lines, read_text
from .delimited import DELIMITERS, Cells, split_rows
from .faults import Faults
from .limits import MAX_DOCUMENT_BYTES, check_archive, check_size

Columns = Mapping[str, Sequence[str]]
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_HEADER_WITHIN = 50


class Row(NamedTuple):
    line: int  # where it starts, counted from 1 as an editor or a spreadsheet does
    cells: dict[str, str]  # every column, under its name as given
    fields: dict[str, str]  # the columns asked for, without the space around them; "" where there is none


def read_rows(path: str | Path, columns: Columns, *, needed: Collection[str]) -> Iterator[Row]:
    """`columns` gives the names that each field may have, best first, in any case and with any punctuation.

    The header is the row that names most fields, and at least one of `needed`. Empty rows are passed over. Rows that
    cannot be read raise one UnreadableError after all the others have been given.
    """
    path, faults = Path(path), Faults()
    try:
        for line, cells in _records(path, columns, needed, faults):
            yield Row(line, cells, pick(cells, columns))
        faults.report()
    except UnreadableError as error:
        raise UnreadableError(error.cause, error.advice, str(path)) from error


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).lower()


def pick(cells: Mapping[str, str], columns: Columns) -> dict[str, str]:
    filled = {_key(name): value for name, cell in reversed(list(cells.items())) if (value := cell.strip())}
    return {
        field: next((filled[key] for key in map(_key, names) if key in filled), "") for field, names in columns.items()
    }


def _records(path: Path, columns: Columns, needed: Collection[str], faults: Faults) -> Iterator[tuple[int, dict]]:
    with path.open("rb") as file:
        is_workbook = file.read(4) in (b"PK\3\4", b"\xd0\xcf\x11\xe0")
    tables: Iterable[Iterable[Cells]]
    if is_workbook:
        tables = _sheets(path)
    elif path.suffix.lower() in JSON_SUFFIXES or re.match(r'\s*(?:\[\s*)?\{\s*"', read_text(path, 1000)):
        yield from _objects(path, columns, needed, faults)
        return
    else:
        head = list(islice(read_lines(path), _HEADER_WITHIN))
        best = max(DELIMITERS, key=lambda d: _find_header(list(split_rows(head, d, Faults())), columns, needed)[:2])
        tables = [split_rows(read_lines(path), best, faults)]
    found, seen = False, []
    for rows in map(iter, tables):
        top = list(islice(rows, _HEADER_WITHIN))
        score, _, at = _find_header(top, columns, needed)
        seen += [cells for _, cells in top[:1]]
        if score:
            found = True
            yield from _under(top[at][1], chain(top[at + 1 :], rows), faults)
    if not found:
        raise _no_column(columns, needed, seen[0] if seen else [])


def _fields_named(names: Iterable[str], columns: Columns, needed: Collection[str]) -> int:
    keys = {_key(name) for name in names if len(name) < 100}
    fields = {field for field, accepted in columns.items() if not keys.isdisjoint(map(_key, accepted))}
    return 0 if fields.isdisjoint(needed) else len(fields)


def _find_header(rows: list[Cells], columns: Columns, needed: Collection[str]) -> tuple[int, int, int]:
    """How many fields the likeliest header names, how many cells it has, and its position."""
    scores = [(_fields_named(cells, columns, needed), len(cells), at) for at, (_, cells) in enumerate(rows)]
    return max(scores, key=itemgetter(0), default=(0, 0, 0))


def _no_column(columns: Columns, needed: Collection[str], names: Sequence[str]) -> UnreadableError:
    wanted = " or ".join(repr(columns[field][0]) for field in needed)
    return UnreadableError(
        f"The table has no column named {wanted}: it starts with {', '.join(filter(None, names))[:100]!r}.",
        "Name its columns in a header row.",
    )


def _under(header: list[str], rows: Iterable[Cells], faults: Faults) -> Iterator[tuple[int, dict[str, str]]]:
    names: dict[str, bool] = {}  # and whether the header gave it
    for index, given in enumerate(header):
        name = given.strip()
        names[name if name and name not in names else f"{name} (column {index + 1})".strip()] = bool(name)
    for line, cells in rows:
        if any(map(str.strip, cells[len(header) :])):
            faults.add(f"line {line}", "it has more cells than the header, so a cell may lack its quotes")
        elif cells != header:  # files that were joined repeat it
            yield line, {name: cell for name, cell in zip(names, cells, strict=False) if cell or names[name]}


def _sheets(path: Path) -> Iterator[Iterator[Cells]]:
    check_archive(path)
    try:
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            rows = enumerate(sheet.iter_rows() if sheet.height else [], 1)
            yield ((line, cells) for line, row in rows if any(cells := [_text(value) for value in row]))
    except CalamineError as error:
        raise UnreadableError(
            f"The spreadsheet is damaged, too large or has a password ({error}).", "Save its records as CSV."
        ) from error


def _objects(path: Path, columns: Columns, needed: Collection[str], faults: Faults) -> Iterator[tuple[int, dict]]:
    wanted = " or ".join(repr(columns[field][0]) for field in needed)
    for line, value in _json_values(path, faults):
        if isinstance(value, dict) and _fields_named(value, columns, needed):
            yield line, {name: _text(cell) for name, cell in value.items()}
        else:
            faults.add(f"line {line}", f"it is not an object with a key {wanted}")


def _json_values(path: Path, faults: Faults) -> Iterator[tuple[int, Any]]:
    """JSON lines, or one JSON document, whose items then count as its lines."""
    if not re.match(r"\s*(?:\[|\{\s*\n)", read_text(path, 1000)):
        for line, text in enumerate(read_lines(path), 1):
            try:
                if text.strip() and not text.startswith(("//", "#", "```")):
                    yield line, json.loads(text.rstrip().removesuffix(","))
            except (ValueError, RecursionError):
                faults.add(f"line {line}", "it is not valid JSON")
        return
    check_size(path.stat().st_size, MAX_DOCUMENT_BYTES)
    try:
        document = json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise UnreadableError(f"The JSON is broken or cut short: {error}.", "Export it again.") from error
    yield from enumerate(document if isinstance(document, list) else [document], 1)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    if isinstance(value, dict):  # most often an author
        name = ", ".join(str(value[part]) for part in ("family", "given") if value.get(part)) or value.get("name")
        return str(name or json.dumps(value, ensure_ascii=False))
    if value is None or value != value:  # pandas writes NaN for a missing value
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
