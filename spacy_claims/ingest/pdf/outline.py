"""Which passages are headings, and which of those start a top-level section."""

import re
from dataclasses import dataclass
from statistics import mean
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
        return cls(
            passage,
            number[0].strip(" .|") if number else "",
            passage.text[number.end() if number else 0 :].lstrip("■▪ ") or passage.text,
        )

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
            following = passages[at + 1 : at + 1 + _reach(heading)]
            if any(_can_follow(heading, other, body, is_heading=other in headings) for other in following):
                headings[passages[at]] = heading
    return dict(reversed(headings.items()))


def _reach(heading: Heading) -> int:
    """How far its text may be. A figure can come between, but only a sure heading is given the benefit of that."""
    font = heading.passage.font
    if heading.number[:1].isdigit() and heading.number[0] != "0" and (is_bold(font) or is_italic(font)):
        return 40
    return 2 if heading.is_standard or heading.is_back else 1


def _stands_out(heading: Heading, body: Style) -> bool:
    passage, words = heading.passage, heading.words
    if len(passage.lines) > 3 or passage.words > 22 or not passage.is_wordy or passage.is_caption:
        return False
    if (words[0].islower() and not heading.number) or words[-1] in ",;-" or "=" in words:
        return False
    larger, smaller = passage.size > 1.05 * body.size, passage.size < 0.88 * body.size
    marked = larger or heading.in_capitals or all(line.font != body.font for line in passage.lines)
    if heading.is_standard or (heading.is_back and passage.words <= 6):
        return marked or not (smaller or passage.finished)
    if smaller or not (words[0].isalnum() or words[0] in '“"‘'):
        return False
    numbered = bool(heading.number) and passage.words <= 10
    if passage.finished:
        return marked and ((larger and passage.words <= 8) or numbered or words[-1] == "?")
    return marked or (numbered and heading.number[0].isdigit() and not body.font)  # bitmap fonts have no names


def _can_follow(heading: Heading, other: Passage, body: Style, *, is_heading: bool) -> bool:
    own = heading.passage
    known = heading.is_standard or heading.is_back
    if not (known or heading.number or own.is_above(other, within=6) or other.page > own.page):
        return False
    if is_heading:
        return known or other.size <= 1.05 * own.size
    if heading.is_back or not other.is_wordy:
        return other.is_wordy
    if other.is_caption or not (other.is_prose or other.words >= 6):
        return False
    if own.is_above(other, within=3.5):
        return same_size(other.size, body.size) or known or bool(heading.number) or own.size > 1.15 * body.size
    return same_size(other.size, body.size) and not other.text[0].islower()


def top_level(main: list[Heading], appendix: list[Heading], body: Style) -> set[Passage]:
    """`appendix` has the headings after the references."""
    top = {heading.passage for heading in _like_the_sections(main, appendix, body)}
    top.update(heading.passage for heading in main + appendix if heading.is_chapter)
    # "Ethics statement" among the methods is a subsection. Among its like, after the last section, it is back matter.
    sections = [
        at
        for at, heading in enumerate(main)
        if heading.passage in top and (heading.is_standard or heading.number.isdigit())
    ]
    closing = main[max(sections, default=-1) + 1 :]
    back = [heading.is_back and "." not in heading.number for heading in closing]
    top.update(heading.passage for at, heading in enumerate(closing) if back[at] and mean(back[at : at + 5]) >= 0.4)
    return top | {heading.passage for heading in appendix if heading.is_back and "." not in heading.number}


def _like_the_sections(main: list[Heading], appendix: list[Heading], body: Style) -> list[Heading]:
    """The headings that look like "Introduction" and "Results" or, failing those, like the numbered ones."""
    plain = [heading for heading in main if "." not in heading.number]
    whole = [heading for heading in plain if re.fullmatch(r"\d+|[IVX]+", heading.number)]
    models = [h for h in whole if h.is_standard] or [h for h in plain if h.is_standard] or whole or plain
    if not models:
        return []
    size, font, capitals = max((h.look for h in models), key=lambda look: (look[0], look[2], not is_italic(look[1])))
    alike = [h for h in main + appendix if h.look[1] == font and abs(h.look[0] - size) <= 1 and "." not in h.number]
    by_number = models[0].number.isdigit()
    alike = [h for h in alike if h.in_capitals == capitals or (by_number and h.number.isdigit())]
    if sum(bool(heading.number) for heading in alike) >= 2:
        return [h for h in alike if h.number or h.is_standard or h.passage.size > 1.05 * body.size]
    if len(alike) > max(0.8 * len(main + appendix), 8) and sum(heading.is_standard for heading in alike) >= 3:
        return [heading for heading in alike if heading.is_standard]  # a manuscript that sets all its headings alike
    return alike


def with_run_in_headings_split(passages: list[Passage], *, standard_too: bool) -> list[Passage]:
    """Make a passage of its own from "Acknowledgements." at the start of a paragraph."""
    result = []
    for passage in passages:
        first = passage.lines[0]
        run_in = _RUN_IN.match(first.text)
        end = run_in.end() if run_in and first.is_uniform else first.lead
        words = first.text[:end].strip(" .:—–-")
        wanted = kind_of(words) == "back" or (standard_too and STANDARD_HEADING.fullmatch(words))
        is_label = len(words.split()) <= 5 and words[:1].isupper() and not words[-1].isdigit()
        goes_on = first.text[end:].strip(" .:—–-")[:1]
        result += passage.cut(end) if wanted and is_label and goes_on.isupper() else [passage]
    return result
