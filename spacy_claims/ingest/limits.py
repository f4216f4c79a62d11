"""Sizes well above real use, past which input is refused. docs/input.md lists them."""

import re
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from ..errors import UnreadableError
from ..paper import Paper

MEGABYTE = 1_000_000
MAX_EXPORT_BYTES = 2000 * MEGABYTE  # exports are streamed
MAX_PDF_BYTES = 1000 * MEGABYTE
MAX_DOCUMENT_BYTES = 100 * MEGABYTE  # anything that is parsed whole
MAX_UNPACKED_BYTES = 1000 * MEGABYTE
MAX_CHARACTERS = 5_000_000  # of one paper or record; a 600-page thesis has about 1.5 million
MAX_BLOCKS = 100_000
MAX_WORD = 10_000
MAX_SYMBOL_RUN = 500

# spaCy's tokenizer peels symbols off a word one at a time, and rescans the rest after each.
_LONG_WORD = re.compile(rf"(?<!\S)\S{{{MAX_SYMBOL_RUN + 1},}}")
_SYMBOLS = re.compile(r"(?:['’][sS]|[\W_])+")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise UnreadableError(
            f"The file holds {size // MEGABYTE:,} MB, and the limit for its format is {limit // MEGABYTE:,} MB.",
            "Split it into smaller files.",
        )


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise UnreadableError(
            f"One paper or record has more than {MAX_CHARACTERS:,} characters.", "Split it into smaller files."
        )


def check_text(paper: Paper) -> None:
    check_length(sum(len(block.text) for block in paper.blocks))
    if len(paper.blocks) > MAX_BLOCKS:
        raise UnreadableError(f"The paper has more than {MAX_BLOCKS:,} paragraphs.", "Split it into smaller files.")
    for word in (word for block in paper.blocks for word in _LONG_WORD.findall(block.text)):
        if len(word) > MAX_WORD or any(len(run) > MAX_SYMBOL_RUN for run in _SYMBOLS.findall(word)):
            raise UnreadableError(
                f"The text at {word[:20]!r} is not prose: it runs past {MAX_WORD:,} characters without a space, "
                f"or {MAX_SYMBOL_RUN} symbols in a row.",
                "Remove that part.",
            )


def check_archive(path: Path) -> None:
    """Word and Excel files are zip archives, and a small one can unpack to any size."""
    if is_zipfile(path):
        with ZipFile(path) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), MAX_UNPACKED_BYTES)
