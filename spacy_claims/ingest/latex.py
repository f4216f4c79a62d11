"""A LaTeX manuscript's source, gathered from its own folder and from nowhere else."""

import os
import re
from contextlib import suppress
from pathlib import Path

from ..errors import UnreadableError
from .decoding import read_text
from .limits import MAX_CHARACTERS, check_length

MAX_NESTING = 20
MAX_INPUTS = 2000
_COMMENT = re.compile(r"(\\(?:url|href)\{[^{}\n]{0,500}\}|\\.)|%.*\n?[ \t]*(?=(\n)?)")
_INPUT = re.compile(
    r"\\(?:input|include|subfile)(?:\s*\{(?P<name>[^{}#]{1,300})\}|[ \t]+(?P<bare>[\w./-]+))"
    r"|\\(?:sub)?import\*?\{(?P<folder>[^{}#]{0,300})\}\{(?P<imported>[^{}#]{1,300})\}"
)
_OPTIONS = r"\*?\s*(?:\[[^\[\]]{0,300}\])?\s*"
_BIBLIOGRAPHY = re.compile(rf"\\(?:bibliography|addbibresource){_OPTIONS}\{{([^{{}}]{{1,1000}})\}}")
_GRAPHIC = re.compile(rf"\\includegraphics{_OPTIONS}\{{([^{{}}]{{1,300}})\}}")
_GRAPHICS_PATH = re.compile(r"\\graphicspath\s*\{((?:\s*\{[^{}]*\}){1,20})")
_DOCUMENT = re.compile(r"\\begin\{document\}|\\end\{document\}")


class Source:
    """`text` has no comments, and each \\input in place. Pandoc then needs no access to any file."""

    def __init__(self, main: Path) -> None:
        self.main = main
        self.folder = Path(os.path.realpath(main.parent))
        self.inputs: list[Path] = []
        self.notes: list[str] = []
        self._length = 0
        self.text = self._expanded(main, ())
        names = [name for found in _BIBLIOGRAPHY.findall(self.text) for name in found.split(",")]
        compiled = self._inside(main.stem, ".bbl")
        # arXiv's sources have the .bbl alone, so a missing .bib is no loss there.
        self.bibs = [bib for name in names if (bib := (self._inside if compiled else self._needed)(name, ".bib"))]
        self.bbl = _without_comments(compiled) if compiled and names else ""

    def figures(self) -> list[Path]:
        folders = ["", *re.findall(r"\{([^{}]*)\}", "".join(_GRAPHICS_PATH.findall(self.text)))]
        names = {folder + name for name in _GRAPHIC.findall(self.text) for folder in folders}
        return [path for name in names if (path := self._inside(name, ".pdf"))]

    def _inside(self, name: str, suffix: str) -> Path | None:
        name = name.strip().strip('"')
        paths = (Path(os.path.realpath(self.folder / option)) for option in (name + suffix, name))
        return next((path for path in paths if path.is_relative_to(self.folder) and path.is_file()), None)

    def _needed(self, name: str, suffix: str) -> Path | None:
        path = self._inside(name, suffix)
        if (
            not path
            and (note := f"{name.strip()!r} is not in the manuscript's folder, and was left out.") not in self.notes
        ):
            self.notes.append(note)
        return path

    def _expanded(self, path: Path, above: tuple[Path, ...]) -> str:
        if len(above) > MAX_NESTING or len(self.inputs) > MAX_INPUTS:
            raise UnreadableError(
                f"The manuscript's files include each other in a loop, more than {MAX_NESTING} deep, "
                f"or more than {MAX_INPUTS:,} times.",
                f"Check the \\input commands in {path.name}.",
            )
        text = _without_comments(path)
        self._length += len(text)
        check_length(self._length)
        if above and len(pieces := _DOCUMENT.split(text)) > 1:
            text = pieces[1]  # a subfile is a document of its own

        def included(command: re.Match[str]) -> str:
            name = command["name"] or command["bare"] or str(Path(command["folder"], command["imported"]))
            part = self._inside(str(path.parent / name), ".tex") if above else None
            if not (part := self._inside(name, ".tex") or part or self._needed(name, ".tex")):
                return ""
            self.inputs.append(part)
            return self._expanded(part, (*above, path)) + " "

        return _INPUT.sub(included, text)


def _without_comments(path: Path) -> str:
    return _COMMENT.sub(lambda found: found[1] or found[2] or "", read_text(path, MAX_CHARACTERS + 2))


def parts_of(main: Path) -> list[Path]:
    """The files that belong to a manuscript, and are no papers themselves."""
    with suppress(UnreadableError, OSError, ValueError):  # reading the manuscript will report it
        if main.is_file() and _DOCUMENT.search((source := Source(main)).text):
            return [*source.inputs, *source.bibs, *source.figures()]
    return []
