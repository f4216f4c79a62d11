"""Finding a title in a reference whose fields are not marked, and telling a slip from a different title."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from rapidfuzz.distance import OSA

from ..paper import Reference
from .keys import title_words

MAX_REFERENCE_LENGTH = 1500
_MAX_PIECES = 8
_MAX_SLIPS = 3
# Where a field may end. A colon may as well lie inside a title, and so may a comma before a small letter.
_EDGE = re.compile(r"""([.?!,;:"“”„«»()\[\]]|\s[-–—]\s|''|``|(?<=\b(?:19|20)\d\d)[a-z]?\s|\s(?=In:?\s[A-Z]))""")
_SMALL_WORDS = frozenset(("of", "in", "on", "for", "to", "s"))
_OCR = str.maketrans("l10", "iio")


def title_candidates(reference: Reference) -> Iterator[tuple[list[str], bool]]:
    """The words of each stretch that could be the title, and whether it may be only a part of a longer one."""
    if reference.title:
        yield title_words(reference.title), False
    parts = _EDGE.split((reference.text or reference.title or "")[:MAX_REFERENCE_LENGTH])
    pieces, edges = [title_words(part) for part in parts[::2]], ["", *parts[1::2], ""]
    parsed = "".join(title_words(reference.title or ""))
    for first in range(len(pieces)):
        stretch: list[str] = []
        for last in range(first, min(first + _MAX_PIECES, len(pieces)) if pieces[first] else 0):
            if pieces[last]:
                stretch = stretch + pieces[last]
                key = "".join(stretch)
                yield stretch, edges[last + 1] == ":" or (key != parsed and key in parsed)


def differs_by_slips(a: list[str], b: list[str]) -> bool:
    """Typing and OCR change a letter or a small word. "Part II", "in rats" and "unsupervised" change the paper."""
    slips = 0
    for kind, a1, a2, b1, b2 in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        left, right = ("".join(w for w in side if w not in _SMALL_WORDS) for side in (a[a1:a2], b[b1:b2]))
        if "".join(a[a1:a2]) == "".join(b[b1:b2]):
            continue
        slips += 1
        if left != right and not _is_slip(left, right, allowed=min(a2 - a1, b2 - b1)):
            return False
    return slips <= min(_MAX_SLIPS, len(a) // 3)


def _is_slip(a: str, b: str, allowed: int) -> bool:
    if min(len(a), len(b)) < 5:
        return False
    a, b = (word.translate(_OCR).replace("rn", "m") if not re.search(r"\d\d|\d$", word) else word for word in (a, b))
    same_numbers = re.findall(r"\d+", a) == re.findall(r"\d+", b)
    return same_numbers and OSA.distance(a, b) <= allowed
