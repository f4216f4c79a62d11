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
# Where a field may end.
_EDGE = re.compile(r"""([.?!,;:"“”„«»()\[\]]|\s[-–—]\s|''|``|(?<=\b(?:19|20)\d\d)[a-z]?\s|\s(?=In:?\s[A-Z]))""")
_VENUE = re.compile(r"(?:,| \(|\(|\s)\s*(?!Part\b|[IVX]+\b)[A-Z]")
_SMALL_WORDS = frozenset(("of", "in", "on", "for", "to", "s"))
_OCR = str.maketrans("l10", "iio")


def title_candidates(reference: Reference) -> Iterator[tuple[list[str], bool]]:
    """The words of each stretch that could be the title, and whether it is a title cut off before its subtitle."""
    title = title_words(reference.title or "")
    parsed = "".join(title)
    if title:
        yield title, False
    parts = _EDGE.split((reference.text or reference.title or "")[:MAX_REFERENCE_LENGTH])
    pieces = [title_words(part) for part in parts[::2]]
    for first in range(len(pieces)):
        stretch: list[str] = []
        for last in range(first, min(first + _MAX_PIECES, len(pieces)) if pieces[first] else 0):
            stretch = stretch + pieces[last]
            key, after = "".join(stretch), "".join(parts[2 * last + 1 : 2 * last + 3])
            if not pieces[last] or key == parsed:
                continue
            if key not in parsed:
                yield stretch, after.startswith(":")
            elif parsed.startswith(key):  # "Reply to: ..." and the like only quote the title
                yield stretch, not _VENUE.match(after)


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
    if max(len(a), len(b)) < 5:
        return False
    a, b = (word.translate(_OCR).replace("rn", "m") if not re.search(r"\d\d|\d$", word) else word for word in (a, b))
    same_numbers = re.findall(r"\d+", a) == re.findall(r"\d+", b)
    # "Macro" and "atypical" are one letter from their opposites.
    return same_numbers and a[:2] == b[:2] and OSA.distance(a, b) <= allowed
