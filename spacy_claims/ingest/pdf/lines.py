"""Words into lines."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import TypeVar

from .extraction import Word

T = TypeVar("T")
Row = list[Word]

_BOLD = re.compile(
    r"bold|black|heavy|demi|semib|medi(?!um)|[-.](?:B|BI|Bd\w*|Sb\w*)$|CMB|SFB|bx\d|\dB$|TBI?$", re.IGNORECASE
)
_LABEL = re.compile(r"\[\d+\]|\d+(?:\.\d*)+|•")
_ITALIC = re.compile(r"(?i:ital|obli)|[-.](?:B?I|\w*It)$|CMTI|SFTI|TB?I$")


@dataclass(slots=True, eq=False)
class Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float  # of most of its characters, as is `font`
    font: str
    lead: int  # how many characters come before the font first changes
    lead_font: str
    superscripts: list[tuple[int, int]]
    gaps: list[int]  # offsets of the words that follow a gap much wider than a space

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def is_uniform(self) -> bool:
        return self.lead == len(self.text)


@lru_cache(maxsize=1024)
def is_bold(font: str) -> bool:
    return bool(_BOLD.search(font))


@lru_cache(maxsize=1024)
def is_italic(font: str) -> bool:
    return bool(_ITALIC.search(font))


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.045 * max(one, other)


def commonest(weighted: Iterable[tuple[T, float]]) -> T:
    totals: dict[T, float] = {}
    for value, weight in weighted:
        totals[value] = totals.get(value, 0) + weight
    return max(totals, key=totals.__getitem__)


def make_lines(words: list[Word], page: int) -> list[Line]:
    """Lines, in the order in which the file draws them."""
    return [_line(row, page) for row in _interleaved(_cut_at_gutters(_rows(_with_drop_caps_joined(words))))]


def _with_drop_caps_joined(words: list[Word]) -> list[Word]:
    words = list(words)
    for index, (cap, rest) in enumerate(pairwise(words)):
        hangs = rest.size < cap.baseline - rest.baseline < cap.size and abs(rest.left - cap.right) < rest.size
        if hangs and len(cap.text) == 1 and cap.text.isupper() and cap.size > 1.8 * rest.size:
            words[index] = cap._replace(baseline=rest.baseline, size=rest.size, font=rest.font, right=rest.left)
    return words


def _are_level(one: Word, other: Word) -> bool:
    small, large = (one.size, other.size) if one.size < other.size else (other.size, one.size)
    return abs(one.baseline - other.baseline) < 0.55 * min(large, 2 * small)


def _rows(words: list[Word]) -> list[Row]:
    rows: list[Row] = []
    anchors: list[Word] = []  # each row's largest word, whose baseline is the row's
    for word in words:
        # A tall symbol interrupts a line, so the two rows before the last may also go on.
        for back in range(1, min(len(rows), 3) + 1):
            row, anchor = rows[-back], anchors[-back]
            em, gap = max(word.size, anchor.size), word.left - row[-1].right
            level = _are_level(word, anchor)
            if (
                level
                and word.left >= row[-1].left - 2 * em
                and word.right > row[0].left
                and (back == 1 or gap < 2 * em)
            ):
                row.append(word)
                if word.size > anchor.size:
                    anchors[-back] = word
                break
        else:
            rows.append([word])
            anchors.append(word)
    return rows


def _cut_at_gutters(rows: list[Row]) -> list[Row]:
    """Some files draw straight across their columns. Many rows of running text then have a gap at one place."""
    votes: Counter[int] = Counter()
    for row in rows:
        gaps = [at for at in range(1, len(row)) if row[at].left - row[at - 1].right > 0.9 * row[at].size]
        if 0 < len(gaps) < 3:
            edges = pairwise(pairwise([0, *gaps, len(row)]))
            votes.update(
                round(row[b].left) for (a, b), (_, c) in edges if min(_length(row[a:b]), _length(row[b:c])) > 20
            )
    gutters = [x - 2 for x, count in votes.items() if count >= 5]
    if not gutters:
        return rows
    cut: list[Row] = []
    for row in rows:
        cut.append(row[:1])
        for before, word in pairwise(row):
            if word.left - before.right > 0.8 * word.size and any(before.right < x < word.left for x in gutters):
                cut.append([])
            cut[-1].append(word)
    return cut


def _interleaved(rows: list[Row]) -> list[Row]:
    """Some files draw superscripts, italics or a list's numbers apart from their line. Put them back in its gaps."""
    anchors = [max(row, key=lambda word: word.size) for row in rows]
    downwards = sorted(range(len(rows)), key=lambda at: anchors[at].baseline)
    for place, one in enumerate(downwards):
        for other in downwards[place + 1 : place + 6]:
            if rows[one] and rows[other] and _are_level(anchors[one], anchors[other]):
                guest, host = sorted((one, other), key=lambda at: _length(rows[at]))
                if _fits_into(rows[guest], rows[host], anchors[host].size):
                    merged = {(word.left, word.text): word for word in rows[host] + rows[guest]}
                    rows[host], rows[guest] = sorted(merged.values(), key=lambda word: word.left), []
    return [row for row in rows if row]


def _fits_into(guest: Row, host: Row, em: float) -> bool:
    is_label = len(guest) <= 3 and bool(_LABEL.fullmatch("".join(word.text for word in guest)))
    reach = 0.7 * em
    if guest[0].left > host[-1].right + reach or guest[-1].right < host[0].left - (2.5 * em if is_label else reach):
        return False
    if len(guest) * len(host) > 5000:
        return False
    return all(min(a.right, b.right) - max(a.left, b.left) < 0.3 * em or a[:3] == b[:3] for a in guest for b in host)


def _length(row: Row) -> int:
    return sum(len(word.text) for word in row)


def _size(row: Row) -> float:
    """That of most lower-case text, which leaves aside small capitals and the long superscripts of authors."""
    if lower := [word for word in row if word.text[0].isalpha() and not word.text.isupper()]:
        size = commonest((word.size, len(word.text) * word.size**2) for word in lower)
        if sum(len(word.text) for word in lower if word.size == size) > 2:
            return size
    if lettered := [word for word in row if word.text[0].isalpha()]:
        return max(word.size for word in lettered)
    return commonest((word.size, len(word.text) * word.size**2) for word in row)


def _is_letter_spaced(row: Row) -> bool:
    """As in "A B S T R A C T"."""
    spaces = sum(word.spaced for word in row[1:])
    one_style = len({word.font for word in row if word.text.isalpha()}) == 1
    return (
        spaces >= 4
        and 0.7 * _length(row) < sum(len(word.text) for word in row if word.text.isalpha()) < 1.6 * spaces
        and one_style
    )


def _line(row: Row, page: int) -> Line:
    size = _size(row)
    baseline = median(word.baseline for word in row if word.size == size)
    spaces = [word.left - before.right for before, word in pairwise(row) if word.spaced]
    wide = max(0.95 * size, min(2 * median(spaces), 1.8 * size)) if len(spaces) > 3 else 0.95 * size
    tracking = 1.6 * median(spaces) if _is_letter_spaced(row) and median(spaces) < 0.7 * size else 0
    text, lead, right = "", None, row[0].left
    superscripts: list[tuple[int, int]] = []
    gaps = []
    for word in row:
        gap = word.left - right + 0.15 * size * (word.spaced and text.endswith("f"))  # an f overhangs its space
        if text and gap > max((0.06 if word.spaced else 0.22) * size, tracking):
            text += " "
            if gap > wide:
                gaps.append(len(text))
        if lead is None and word.font != row[0].font:
            lead = len(text.rstrip())
        if word.size < 0.9 * size and baseline - word.baseline > 0.15 * size:
            goes_on = superscripts and len(text) - superscripts[-1][1] <= text.endswith(" ")
            superscripts.append((superscripts.pop()[0] if goes_on else len(text), len(text) + len(word.text)))
        text += word.text
        right = max(right, word.right)
    font = commonest((word.font, len(word.text)) for word in row)
    return Line(
        text, page, row[0].left, right, baseline, size, font, lead or len(text), row[0].font, superscripts, gaps
    )
