"""Lines into the text of a block, with broken words mended."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from ...paper import Block, Role
from .lines import Line

_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_ADDRESS = re.compile(r"https?:|www\.|\b10\.\d{4,9}/|\b10\.$")
# Halves that are words in their own right, and still more often the parts of one.
_PREFIXES = {
    "over",
    "under",
    "with",
    "out",
    "there",
    "where",
    "how",
    "some",
    "any",
    "inter",
    "sub",
    "pre",
    "for",
    "can",
}
_SUFFIXES = {"able", "ing", "less", "ness", "ment", "ally", "age", "ions", "ion", "ted", "ship", "wise", "not", "ring"}


class Joiner:
    """Decides about a hyphen at the end of a line by how the rest of the paper spells the word."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.spellings: Counter[str] = Counter()
        broken = False
        for line in lines:
            words = _COMPOUND.findall(line.text.lower())[broken:]
            broken = line.text.endswith("-")
            for word in words[: -1 if broken else None]:
                parts = word.split("-")
                self.spellings.update(parts)
                self.spellings.update(f"{a}-{b}" for a, b in pairwise(parts))

    def text(self, lines: Iterable[Line]) -> str:
        return self.block(lines, "body", None).text

    def block(self, lines: Iterable[Line], role: Role, section: str | None) -> Block:
        block, pieces, length = Block("", role, section), [""], 0
        for line in lines:
            if length:
                mended = self._line_end(pieces[-1], line.text)
                length += len(mended) - len(pieces[-1])
                pieces[-1] = mended
                if block.superscripts and block.superscripts[-1][1] > length:  # it ended in the hyphen
                    block.superscripts[-1] = block.superscripts[-1][0], length
            if not block.pages or block.pages[-1][1] != line.page:
                block.pages.append((length, line.page))
            for start, end in line.superscripts:
                goes_on = start == 0 and block.superscripts and block.superscripts[-1][1] >= length - 1
                block.superscripts.append((block.superscripts.pop()[0] if goes_on else length + start, length + end))
            pieces.append(line.text)
            length += len(pieces[-1])
        block.text = "".join(pieces)
        return block

    def _line_end(self, text: str, following: str) -> str:
        last = text.rpartition(" ")[2]
        if _ADDRESS.search(last):
            cut = last[-1] in "/-_=:" or following[0] in "/." or (last[-1] == "." and not following[0].isupper())
            return text if cut else text + " "
        if len(last) < 2 or last[-1] not in "-–—/":
            return text + " "
        if last[-1] != "-" or not last[-2].isalpha() or not (after := _COMPOUND.match(following)):
            return text
        if after[0] == "and" or (after[0] in ("or", "to") and "-" in following[:25].rstrip("-")):
            return text + " "  # "short- and long-term"
        return text if self._is_compound(_COMPOUND.findall(last)[-1], after[0]) else text[:-1]

    def _is_compound(self, before: str, after: str) -> bool:
        head, tail = before.rpartition("-")[2].lower(), after.partition("-")[0].lower()
        closed, hyphenated = self.spellings[head + tail], self.spellings[f"{head}-{tail}"]
        if closed or hyphenated:
            return hyphenated > closed
        if after[0].isupper() != (before.isupper() and len(before) > 1):
            return True
        both_words = all(len(half) > 2 and self.spellings[half] for half in (head, tail))
        return both_words and head not in _PREFIXES and tail not in _SUFFIXES
