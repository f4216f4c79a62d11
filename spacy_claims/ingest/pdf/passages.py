"""Stacks into passages: a heading, a caption, some rows of a table, or as much of a paragraph as one column holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median_low

from .columns import Stack
from .lines import Line, commonest, is_bold

CAPTION = re.compile(
    r"(?i:(?:supplementary |extended data |appendix )?(?:fig(?:ure|\.)?|tab(?:le|\.)|scheme|algorithm|listing|box))"
    r" ?(?:[A-Z]?\.?\d+(?:[.-]\d+)?|[IVX]+\b)(?: ?[:|–—]|\.(?!\d)| [A-Z]|$| \((?i:cont))"
)
NUMBERED = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]{1,4}\.|[A-Z](?:\.\d{1,2})*\.?)(?: \|)? (?=[^\W_a-z]|[a-z]+-?[A-Z]|[“\"])"
)
STANDARD_HEADING = re.compile(
    r"(?:introduction|background|related work|results(?: and discussions?)?|(?:general )?discussion|conclusions?"
    r"|(?:online |star\W?|(?:materials?|patients|subjects) (?:and|&) )?methods?(?: and materials)?)\W*",
    re.IGNORECASE,
)
BULLET = re.compile(r"[•◦▪■●‣∙·]")
_AFTER_LABEL = " .:—–-|"
_LIST_LABEL = re.compile(r"\S{1,7} ")
_FINISHED = re.compile(r"[.?!][)\]”’\"']*$")
_WORD = re.compile(r"[^\W\d_]{2,}")


@dataclass(eq=False)
class Passage:
    lines: list[Line]
    indented: bool = False  # its first line starts a paragraph
    attached: bool = False  # it comes directly below the passage before it, in the same size

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def size(self) -> float:
        return commonest((line.size, len(line.text)) for line in self.lines)

    @cached_property
    def font(self) -> str:
        return commonest((line.font, len(line.text)) for line in self.lines)

    @cached_property
    def words(self) -> int:
        return len(_WORD.findall(self.text))

    @cached_property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @cached_property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def top(self) -> float:
        return self.lines[0].baseline

    @property
    def finished(self) -> bool:
        return ends_sentence(self.lines[-1])

    @cached_property
    def is_tabular(self) -> bool:
        return sum(map(has_cells, self.lines)) >= 0.5 * len(self.lines)

    @cached_property
    def is_wordy(self) -> bool:
        """Made of words, unlike a formula or the rows of a table."""
        letters = sum(map(len, _WORD.findall(self.text)))
        return letters > (0.3 if self.words > 12 else 0.45) * len(self.text) and not self.is_tabular

    @cached_property
    def is_prose(self) -> bool:
        """Running text beyond doubt."""
        longest = max(len(line.text) for line in self.lines)
        return self.is_wordy and longest >= 25 and (self.words >= 10 or (self.finished and self.words >= 4))

    @property
    def is_caption(self) -> bool:
        return bool(CAPTION.match(self.lines[0].text))

    def cut(self, end: int) -> list["Passage"]:
        """The first `end` characters, and the rest if there is any, without the punctuation between them."""
        first = self.lines[0]
        label, text = first.text[:end].rstrip(_AFTER_LABEL), first.text[end:].lstrip(_AFTER_LABEL)
        start = len(first.text) - len(text)
        raised = [(a - start, b - start) for a, b in first.superscripts if a >= start]
        rest = [replace(first, text=text, superscripts=raised, gaps=[])] * bool(text) + self.lines[1:]
        head = replace(first, text=label, font=first.lead_font, superscripts=[], gaps=[], baseline=first.baseline - 1)
        return [Passage([head]), Passage(rest)] if rest else [Passage([head])]

    def is_above(self, other: "Passage", *, within: float = float("inf")) -> bool:
        """In the same column of the same page, at most `within` ems higher."""
        distance = other.top - self.lines[-1].baseline
        aligned = self.left < other.right and other.left < self.right
        return self.page == other.page and aligned and 0 < distance <= within * max(self.size, other.size)


def ends_sentence(line: Line) -> bool:
    raised_end = line.superscripts and line.superscripts[-1][1] == len(line.text)
    return bool(_FINISHED.search(line.text[: line.superscripts[-1][0]].rstrip() if raised_end else line.text))


def has_cells(line: Line) -> bool:
    """Wide gaps also follow a list's number, and come in justified text, above all in a heading."""
    number = NUMBERED.match(line.text)
    if number and number[0][0].isdigit() and is_bold(line.font) and not re.search(r"\d", line.text[number.end() :]):
        return False
    label = _LIST_LABEL.match(line.text)
    gaps = [at for at in line.gaps if not (label and at == label.end()) and line.text[at - 2] not in ".:?|"]
    return len(gaps) > (len(line.text) > 40 and len(_WORD.findall(line.text)) > 7)


def split_stack(stack: Stack) -> Iterator[Passage]:
    """Too many cuts do little harm, since an unfinished sentence is later joined to its rest."""
    leading = median_low([b.baseline - a.baseline for a, b in pairwise(stack)] or [0])
    right = max(line.right for line in stack)
    start = 0
    for at in range(1, len(stack) + 1):
        if at == len(stack) or _breaks(stack, at, leading, right):
            yield Passage(stack[start:at], _is_indented(stack, start), attached=start > 0)
            start = at


def _is_indented(stack: Stack, at: int) -> bool:
    line, neighbours = stack[at], [*stack[max(at - 1, 0) : at], *stack[at + 1 : at + 2]]
    return bool(neighbours) and all(0.6 < (line.left - other.left) / line.size < 5 for other in neighbours)


def _breaks(stack: Stack, at: int, leading: float, right: float) -> bool:
    above, line = stack[at - 1], stack[at]
    if line.baseline - above.baseline > 1.2 * leading + 0.5 or BULLET.match(line.text):
        return True
    if has_cells(above) != has_cells(line) and max(len(above.gaps), len(line.gaps)) > 1:
        return True
    next_word = line.width * (len(line.text.partition(" ")[0]) + 1) / len(line.text)
    stops_short = right - above.right > next_word + line.size
    if line.text[0].islower():
        return stops_short and ends_sentence(above)
    if ends_sentence(above):
        restyled = line.lead_font != above.font and (is_bold(line.lead_font) or line.is_uniform)
        if stops_short or line.left - above.left > 0.6 * line.size or (restyled and line.lead > 3):
            return True
    return _seems_a_heading(above, line, stops_short=stops_short, at=at)


def _seems_a_heading(above: Line, line: Line, *, stops_short: bool, at: int) -> bool:
    """Many journals leave no extra space under a heading."""
    number = NUMBERED.match(above.text)
    if above.text[0] == above.text[0].upper() and STANDARD_HEADING.fullmatch(above.text, number.end() if number else 0):
        return True
    if NUMBERED.match(line.text) and (stops_short or (number and at == 1)):
        return True
    if above.font != line.font:
        return stops_short or (at <= 3 and is_bold(above.font) and not is_bold(line.font) and above.is_uniform)
    return stops_short and (above.text.isupper() != line.text.isupper() or (at == 1 and above.width < 0.5 * line.width))
