"""Which files a user means by a list of files and folders."""
# ruff: noqa: PTH110, PTH112 (Path's own tests raise at a link loop or a locked folder)

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from os.path import exists, isdir, realpath
from pathlib import Path

from ..errors import UnreadableError
from .kinds import SUFFIXES, is_pdf
from .latex import parts_of

Inputs = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
MAX_DEPTH = 100
_HIDDEN = re.compile(r"\.|~\$|(?:__MACOSX|__pycache__|node_modules)$")  # ~$ marks the lock file of an open document
_ABOUT_THE_FOLDER = re.compile(
    r"(?:read[ _-]?me|licen[cs]e|copying|changelog|contributing|requirements)(?:\.(?:txt|md|html))?", re.IGNORECASE
)
_RESULTS_MARK = "spacy-claims.json"
_OUR_RESULTS = re.compile(
    r"spacy-claims\.json|papers\.jsonl|(?:papers|claims|links|problems|missing_references|check)\.csv|(?:report.*|check)\.html"
)


def find_files(inputs: Inputs, *, exclude: Iterable[Path] = ()) -> list[Path]:
    """Each file once, in the order given and then by name. `exclude` holds files and folders to leave out of folders.

    A path that cannot be searched, such as a missing one or a link loop, is listed too: reading it says what is wrong.
    """
    given = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    excluded, searched = {realpath(path) for path in exclude}, set[str]()
    found: dict[str, Path] = {}
    for path in (Path(name).expanduser() for name in given):
        if not isdir(path):
            found.setdefault(realpath(path), path)
        elif realpath(path) not in searched:
            files = list(_search(path, excluded, searched, MAX_DEPTH)) or [path]
            parts = {realpath(part) for file in files if file.suffix.lower() == ".tex" for part in parts_of(file)}
            for file in files:
                if (real := realpath(file)) not in parts:
                    found.setdefault(str(file) if isdir(file) else real, file)
    return list(found.values())


def _search(folder: Path, excluded: set[str], searched: set[str], depth: int) -> Iterator[Path]:
    searched.add(realpath(folder))
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        yield folder
        return
    holds_results = exists(folder / _RESULTS_MARK)
    for path in entries:
        if (
            _HIDDEN.match(path.name)
            or realpath(path) in excluded
            or (holds_results and _OUR_RESULTS.fullmatch(path.name))
        ):
            continue
        if not isdir(path):
            if _is_input(path):
                yield path
        elif _loops(path) or not depth:
            yield path
        elif realpath(path) not in searched:
            yield from _search(path, excluded, searched, depth - 1)


def _loops(folder: Path) -> bool:
    return folder.is_symlink() and any(Path(realpath(up)).is_relative_to(realpath(folder)) for up in folder.parents)


def _is_input(path: Path) -> bool:
    if _ABOUT_THE_FOLDER.fullmatch(path.name):
        return False
    if path.suffix.lower() in SUFFIXES or not exists(path):
        return True
    with suppress(OSError):  # downloads often have names such as "2301.00001v2"
        return path.is_file() and is_pdf(path)
    return False


def check_file(path: Path) -> None:
    if isdir(path):
        if _loops(path):
            raise UnreadableError("This link leads back to a folder above it, so it was not followed.", "Remove it.")
        next(path.iterdir(), None)  # which raises if it may not be opened
        if any(_search(path, set(), set(), MAX_DEPTH)):
            cause = f"This folder was given in place of a file, or lies more than {MAX_DEPTH} folders deep."
            raise UnreadableError(cause, "Give it to `read.pipe` or to the command.")
        raise UnreadableError("The folder holds no papers in a format that is read.", "Check the path.")
    if not exists(path):
        cause = "This link is broken or leads to itself." if path.is_symlink() else "There is no such file or folder."
        raise UnreadableError(cause, "Check the path.")
    if not path.is_file():
        raise UnreadableError("This is a device or a pipe, not a file.", "Save its content to a file.")
