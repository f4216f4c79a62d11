"""Files appear in OUT whole or not at all, and never in place of someone else's."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TextIO

RUN_FILE = "spacy-claims.json"  # marks a folder as ours
_TABLES = ("papers.csv", "claims.csv", "links.csv", "problems.csv", "missing_references.csv")
_STAGE = ".spacy-claims-unfinished"


def report_name(part: int) -> str:
    return "report.html" if part == 1 else f"report-part-{part}.html"


def docs_name(part: int) -> str:
    return f"docs/part-{part:05}.spacy"


def numbered(folder: Path, name: Callable[[int], str], first: int = 1) -> Iterator[Path]:
    """The files of a series, up to its first gap."""
    for part in count(first):
        if not (path := folder / name(part)).is_file():
            return
        yield path


def check_folder(out: str | Path) -> None:
    """Raise FileExistsError if results written to `out` would replace files that are not ours."""
    out = Path(out)
    if (out / RUN_FILE).exists():
        return
    names = ("papers.jsonl", *_TABLES, report_name(1), docs_name(1), "check.html", "check.csv")
    if taken := [name for name in names if (out / name).exists()]:
        raise FileExistsError(
            f"{out} already holds {', '.join(taken)}, which spacy-claims did not write and will not replace. "
            "Choose another folder for the results."
        )


@contextmanager
def staging(out: Path) -> Iterator[Path]:
    """A folder whose files move into `out` once all are written. After a failure, earlier results stay as they were."""
    stage = out / _STAGE
    shutil.rmtree(stage, ignore_errors=True)  # left by a run that was killed
    stage.mkdir(parents=True)
    try:
        yield stage
        files = sorted(path for path in stage.rglob("*") if path.is_file())
        # In case this is cut short, a new folder is marked as ours first, and old checksums are replaced last.
        files.sort(key=lambda path: path.name == RUN_FILE, reverse=not (out / RUN_FILE).exists())
        for path in files:
            with path.open("ab") as file:
                os.fsync(file.fileno())
        lengths = {series: len(list(numbered(stage, series))) for series in (report_name, docs_name)}
        for path in files:
            target = out / path.relative_to(stage)
            target.parent.mkdir(exist_ok=True)
            path.replace(target)
        for series, length in lengths.items():
            if length:
                for stale in reversed(list(numbered(out, series, length + 1))):
                    stale.unlink()
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def open_text(path: Path, encoding: str = "utf-8") -> TextIO:
    """A file's name may hold bytes that no encoding can write, hence `errors`."""
    return path.open("w", encoding=encoding, errors="replace", newline="")
