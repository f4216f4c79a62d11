"""Files appear in OUT whole or not at all, and never in place of someone else's."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import file_digest
from itertools import count
from pathlib import Path
from typing import TextIO

RUN_FILE = "spacy-claims.json"  # marks a folder as ours
TABLES = ("papers.csv", "claims.csv", "links.csv", "problems.csv", "missing_references.csv")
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
    names = ("papers.jsonl", *TABLES, report_name(1), docs_name(1), "check.html", "check.csv")
    if taken := [name for name in names if (out / name).exists()]:
        raise FileExistsError(
            f"{out} already holds {', '.join(taken)}, which spacy-claims did not write and will not replace. "
            "Choose another folder for the results."
        )


def checksums(folder: Path) -> dict[str, str]:
    found = {}
    for name in TABLES:
        if (folder / name).is_file():
            with (folder / name).open("rb") as file:
                found[name] = file_digest(file, "sha256").hexdigest()
    return found


def keep_edited(out: Path, as_written: Mapping[str, str]) -> list[str]:
    """Move aside the tables that changed after they were written, such as claims corrected for training."""
    kept = []
    for name, checksum in checksums(out).items():
        if checksum != as_written.get(name):
            names = (f"{Path(name).stem}.edited-{number}.csv" for number in count(1))
            kept.append(next(free for free in names if not (out / free).exists()))
            (out / name).rename(out / kept[-1])
    return kept


@contextmanager
def staging(out: Path) -> Iterator[Path]:
    """A folder whose files move into `out` once all are written. After a failure, earlier results stay as they were."""
    stage = out / _STAGE
    shutil.rmtree(stage, ignore_errors=True)  # left by a run that was killed
    stage.mkdir(parents=True)
    try:
        yield stage
        files = sorted((p for p in stage.rglob("*") if p.is_file()), key=lambda p: (p.name != RUN_FILE, p))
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
