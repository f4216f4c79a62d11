"""The only code that touches pdfium. Run by path in a process of its own, it imports nothing from the package.

Usage: pdfium_process.py FILE MAX_PAGES MAX_CHARACTERS MAX_BYTES_OF_MEMORY
It prints a line of JSON for the document and one for each page. A line with "error" is the last.
"""

import ctypes
import json
import math
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import groupby, islice
from statistics import median
from typing import Any

import pypdfium2
from pypdfium2 import raw

_PLAIN = {
    "\x00": "\ufffd",
    "\x02": "-",
    "\ufffe": "-",
    "\xa0": " ",
    "\n": " ",
    "\t": " ",
}  # \x02, \ufffe: a line's hyphen
_SPACING_ACCENTS = "`´ˆ˜¯˘˙¨˚˝ˇ¸˛\x12\x13\x7f"  # the last three are TeX's own codes
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0300\u0301\u0308"
_ACCENTS = dict(zip(_SPACING_ACCENTS, _COMBINING, strict=True))
_ACCENT_REACH = 100  # characters: pdfium can move a separately drawn accent to the end of its line
_TALL_LETTERS, _TALL_HEIGHT = set("bdhklABCDEFGHILMNOPRSTW0123456789"), 0.69  # in ems


class _TextPage:
    def __init__(self, handle: Any) -> None:
        self.handle = handle
        self.characters = [self.character(index) for index in range(raw.FPDFText_CountChars(handle))]
        self.bitmap_sizes: dict[bytes, float] = {}

    def character(self, index: int) -> str:
        character = chr(min(raw.FPDFText_GetUnicode(self.handle, index), sys.maxunicode))
        if character == "\r" and raw.FPDFText_IsGenerated(self.handle, index):  # if not, it is TeX's "fl"
            return " "
        return _PLAIN.get(character, character)

    def box(self, index: int) -> Any:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self.handle, index, box)
        return box

    def origin(self, index: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self.handle, index, x, y)
        return x.value, y.value

    def font(self, index: int) -> bytes:
        return bytes(raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(self.handle, index)))

    def bitmap_size(self, index: int) -> float:
        """A Type 3 font states no usable size, so measure its tall letters."""
        font = self.font(index)
        if font not in self.bitmap_sizes:
            own = (at for at in range(index, len(self.characters)) if self.characters[at] in _TALL_LETTERS)
            tall = list(islice((at for at in own if self.font(at) == font), 15)) or [index]
            height = median(self.box(at).top - self.origin(at)[1] for at in tall)
            self.bitmap_sizes[font] = max(round(height / _TALL_HEIGHT), 5)
        return self.bitmap_sizes[font]

    def style(self, index: int) -> tuple[float, str, int]:
        """Size, font name, and the quarter turns by which the text is rotated (-1 if it runs at a slant)."""
        matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
        raw.FPDFText_GetMatrix(self.handle, index, matrix)
        raw.FPDFText_GetFontInfo(self.handle, index, name, len(name), None)
        stated = raw.FPDFText_GetFontSize(self.handle, index)
        size = abs(stated * (matrix.a * matrix.d - matrix.b * matrix.c)) / (math.hypot(matrix.a, matrix.b) or 1)
        turns = math.atan2(matrix.b * stated, matrix.a * stated) / (math.pi / 2)
        return (
            size if size > 2 else self.bitmap_size(index),
            re.sub(r"^[A-Z]{6}\+|[+~][0-9a-f]+$", "", name.value.decode("latin-1")),  # marks of a subset
            round(turns) % 4 if abs(turns - round(turns)) < 0.1 else -1,
        )

    def attach_accents(self) -> None:
        """TeX draws an accent as a glyph of its own, over the letter."""
        for index in [index for index, character in enumerate(self.characters) if character in _ACCENTS]:
            box = self.box(index)
            x, y = (box.left + box.right) / 2, self.origin(index)[1]
            for other in reversed(range(max(index - _ACCENT_REACH, 0), min(index + 4, len(self.characters)))):
                letter = self.characters[other]
                if letter.isalpha() and letter not in _ACCENTS:
                    under = self.box(other)
                    if under.left < x < under.right and abs(self.origin(other)[1] - y) < under.right - under.left + 1:
                        accented = letter.replace("ı", "i") + _ACCENTS[self.characters[index]]
                        self.characters[other], self.characters[index] = unicodedata.normalize("NFC", accented), ""
                        break

    def runs(self) -> Iterator[tuple[bytes, list[int]]]:
        """Characters that one operator drew with no space between them. A run of spaces has no operator."""

        def operator(index: int) -> bytes:
            return b"" if self.characters[index] == " " else bytes(raw.FPDFText_GetTextObject(self.handle, index))

        for owner, run in groupby((index for index, character in enumerate(self.characters) if character), operator):
            yield owner, list(run)

    def words(self) -> Iterator[tuple[int, list[Any]]]:
        self.attach_accents()
        styles, spaced = {}, False
        for owner, run in self.runs():
            if owner:
                if owner not in styles:
                    styles[owner] = self.style(run[0])
                size, font, turns = styles[owner]
                (x, y), last = self.origin(run[0]), self.box(run[-1])
                place = [(x, last.right, -y), (y, last.top, x), (-x, -last.left, y), (-y, -last.bottom, -x)][turns]
                if math.isfinite(sum(place) + size):
                    text = "".join(self.characters[index] for index in run)
                    yield turns, [text, *(round(value, 1) for value in (*place, size)), font, spaced]
            spaced = not owner


def _read_page(page: pypdfium2.PdfPage) -> dict[str, Any]:
    """Words as [text, left, right, baseline, size, font, spaced], turned upright and measured from the top."""
    with closing(page.get_textpage()) as text_page:
        words = list(_TextPage(text_page.raw).words())
    directions = Counter(turns for turns, _ in words if turns >= 0)
    upright = max(directions, key=directions.__getitem__, default=0)
    left, bottom, right, top = page.get_bbox()
    start = [-top, left, bottom, -right][upright]
    return {
        "words": [[*word[:3], round(word[3] - start, 1), *word[4:]] for turns, word in words if turns == upright],
        "sideways": "".join(" " * word[-1] + word[0] for turns, word in words if turns != upright),
    }


def _read(path: str, max_pages: int, max_characters: int) -> Iterator[dict[str, Any]]:
    try:
        document = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        yield {"error": "encrypted" if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY) else "damaged"}
        return
    if len(document) > max_pages:
        yield {"error": "pages"}
        return
    metadata = {}
    for key in ("Title", "Subject", "doi"):
        with suppress(UnicodeDecodeError):
            metadata[key] = document.get_metadata_value(key)
    yield metadata
    characters = 0
    for number in range(len(document)):
        try:
            with closing(document[number]) as page:
                content = _read_page(page)
        except pypdfium2.PdfiumError:
            content = {"words": [], "sideways": ""}
        characters += len(content["sideways"]) + sum(len(word[0]) for word in content["words"])
        if characters > max_characters:
            yield {"error": "characters"}
            return
        yield content


def main(path: str, max_pages: str, max_characters: str, max_memory: str) -> None:
    if sys.platform == "linux":  # Windows has no such limit, and macOS does not enforce it
        import resource

        with suppress(ValueError):  # a stricter limit is already in force
            resource.setrlimit(resource.RLIMIT_AS, (int(max_memory), int(max_memory)))
    for record in _read(path, int(max_pages), int(max_characters)):
        print(json.dumps(record))


if __name__ == "__main__":
    main(*sys.argv[1:])
