"""Which passages are headings, and which of those start a top-level section."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...headings import kind_of
from .lines import commonest, is_bold, is_italic, same_size
from .passages import NUMBERED, STANDARD_HEADING, Passage


_RUN_IN = re.compile(r"([A-Z][A-Za-z’' ]{4,45}?)(?:\.? ?[—–]|[.:] ?-?) ?(?=\S)")
_CHAPTER = re.compile(r"chapter (?:\d+|[IVX]+)\b", re.IGNORECASE)


class Style(NamedTuple):
    size: float
    font: str

    @classmethod
    def of_body(cls, passages: list[Passage]) -> "Style":
        """That of most running text. Earlier text counts for more, since a reference list can outweigh the rest."""
        prose = [passage for passage in passages if passage.is_prose] or passages
        weights = [len(passage.text) * (1.1 - at / len(prose)) for at, passage in enumerate(prose)]
        size = commonest((passage.size, weight) for passage, weight in zip(prose, weights, strict=True))
        return cls(size, commonest((passage.font, len(passage.text)) for passage in prose if passage.size == size))


@dataclass
class Heading:
    passage: Passage
    number: str  # "2.1", "IV", "A" or ""
    words: str

    @classmethod
    def of(cls, passage: Passage) -> "Heading":
        number = NUMBERED.match(passage.text)
        return cls(passage, number[0].strip(" .|") if number else "", passage.text[number.end() if number else 0 :])

    @property
    def in_capitals(self) -> bool:
        return sum(map(str.isupper, self.words)) > 4 * sum(map(str.islower, self.words))

    @property
    def look(self) -> tuple[int, str, bool]:
        return round(2 * self.passage.size), self.passage.font, self.in_capitals

    @property
    def is_standard(self) -> bool:
        return bool(STANDARD_HEADING.fullmatch(self.words))

    @property
    def is_chapter(self) -> bool:
        return bool(_CHAPTER.match(self.words))

    @property
    def is_back(self) -> bool:
        return kind_of(self.words) == "back"


def find_headings(passages: list[Passage], body: Style) -> dict[Passage, Heading]:
    """A heading is short, stands out, and has text or another heading after it, which a label in a figure has not."""
    headings: dict[Passage, Heading] = {}
    for at in reversed(range(len(passages))):
        heading = Heading.of(passages[at])
        if _stands_out(heading, body):
            known = heading.is_standard or heading.is_back
            reach = 6 if heading.number[:1].isdigit() and is_bold(heading.passage.font) else 2 if known else 1
            if any(
                _can_follow(heading, other, body, is_heading=other in headings)
                for other in passages[at + 1 : at + 1 + reach]
            ):
                headings[passages[at]] = heading
    return dict(reversed(headings.items()))


def _stands_out(heading: Heading, body: Style) -> bool:
    passage, words = heading.passage, heading.words
    if len(passage.lines) > 3 or not 0 < passage.words <= 22 or passage.is_caption or passage.is_tabular:
        return False
    if not passage.is_wordy or words[0].islower() and not heading.number or words[-1] in ",;-" or "=" in words:
        return False
    larger, smaller = passage.size > 1.05 * body.size, passage.size < 0.88 * body.size
    marked = (
        larger
        or words.isupper()
        or (passage.font != body.font and all(line.font != body.font for line in passage.lines))
    )
    if heading.is_standard or (heading.is_back and passage.words <= 6):
        return marked or not (smaller or passage.finished)
    if smaller or not (words[0].isalnum() or words[0] in '“"‘'):
        return False
    if heading.number[:1].isdigit() and not passage.finished and passage.words <= 10 and not body.font:
        return True  # bitmap fonts have no names to tell bold by
    return marked and (
        not passage.finished or larger or words[-1] == "?" or (bool(heading.number) and passage.words <= 10)
    )


def _can_follow(heading: Heading, other: Passage, body: Style, *, is_heading: bool) -> bool:
    own, known = heading.passage, heading.is_standard or heading.is_back
    if not (known or heading.number or own.is_above(other, within=6) or other.page > own.page):
        return False
    if is_heading:
        return other.size <= 1.05 * own.size or known
    if heading.is_back:
        return other.is_wordy
    if other.is_caption or not other.is_wordy or (other.text[0].islower() and not own.is_above(other, within=3)):
        return False
    fits = same_size(other.size, body.size) or (
        own.is_above(other, within=3.5) and (known or own.size > body.size * 1.15 or bool(heading.number))
    )
    return fits and (other.is_prose or other.words >= 6)


def top_level(main: list[Heading], appendix: list[Heading], body: Style) -> set[Passage]:
    """By their numbers if the paper numbers them, and otherwise by looking like "Introduction" or "Results"."""
    headings = [heading for heading in main + appendix if "." not in heading.number]
    whole = [heading for heading in main if re.fullmatch(r"\d+|[IVX]+", heading.number)]
    standard = [heading for heading in main if heading.is_standard and "." not in heading.number]
    models = [heading for heading in whole if heading.is_standard] or standard or whole or main
    top = []
    if models:
        size, font, upper = max((h.look for h in models), key=lambda look: (look[0], look[2], not is_italic(look[1])))
        top = [
            heading for heading in headings if heading.look[1:] == (font, upper) and abs(heading.look[0] - size) <= 1
        ]
        if sum(bool(heading.number) for heading in top) >= 2:
            top = [
                heading
                for heading in top
                if heading.number or heading.is_standard or heading.passage.size > 1.05 * body.size
            ]
        elif len(top) > max(0.8 * len(headings), 8) and sum(heading.is_standard for heading in top) >= 3:
            top = [heading for heading in top if heading.is_standard]  # a manuscript that sets all its headings alike
    passages = {heading.passage for heading in top}
    # "Ethics statement" among the methods is a subsection, and after the last section it is back matter.
    last = max(
        (at for at, heading in enumerate(main) if heading.passage in passages and heading.is_standard), default=-1
    )
    closing = [heading for heading in main[last + 1 :] + appendix if heading.is_back and "." not in heading.number]
    return passages | {heading.passage for heading in closing + [h for h in headings if h.is_chapter]}


def with_run_in_headings_split(passages: list[Passage], *, standard_too: bool) -> list[Passage]:
    """Make a passage of its own from "Acknowledgements." at the start of a paragraph."""
    result = []
    for passage in passages:
        first = passage.lines[0]
        end = (
            first.lead if first.lead < len(first.text) else run_in.end() if (run_in := _RUN_IN.match(first.text)) else 0
        )
        words = first.text[:end].strip(" .:—–-")
        wanted = (
            len(words.split()) <= 5
            and words[:1].isupper()
            and (kind_of(words) == "back" or (standard_too and STANDARD_HEADING.fullmatch(words)))
        )
        result += cut(passage, end) if wanted and end < len(first.text) - 3 else [passage]
    return result


def cut(passage: Passage, end: int) -> list[Passage]:
    """The first `end` characters, without their punctuation, and the rest."""
    first = passage.lines[0]
    start = len(first.text) - len(first.text[end:].lstrip(" .:—–-|"))
    label = first.text[:end].rstrip(" .:—–-")
    head = replace(
        first, text=label, font=first.lead_font, lead=len(label), superscripts=[], gaps=[], baseline=first.baseline - 1
    )
    raised = [(a - start, b - start) for a, b in first.superscripts if a >= start]
    rest = [replace(first, text=first.text[start:], superscripts=raised, gaps=[])] if first.text[start:] else []
    lines = rest + passage.lines[1:]
    return [Passage([head]), *([Passage(lines)] if lines else [])]
