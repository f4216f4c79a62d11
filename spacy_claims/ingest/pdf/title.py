"""The title, on the first page that is not a cover sheet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import prod

from .abstract import ABSTRACT
from .authors import names_in
from .joining import Joiner
from .lines import Line, is_bold, same_size
from .outline import Heading, Style
from .passages import Passage

_COVER = re.compile(
    r"to cite this|this is (?:an?|the) .{0,50}(?:version|manuscript)|terms (?:and|&) conditions|see discussions, stats"
    r"|follow this and additional|open access archive|citation for (?:the )?published version|take.?down policy"
    r"|please cite this article|manuscript draft|downloaded from|for peer review|recommended citation",
    re.IGNORECASE,
)
_NOT_A_TITLE = re.compile(
    r"(?:original|research|review|regular|short|brief|full|open|accepted|author) (?:\w+ )?"
    r"(?:article|paper|research|report|communication|access|manuscript|investigation)s?\W*$"
    r"|(?:the )?(?:\w+ )?journal of|proceedings of|arxiv:|contents lists|available online|running head"
    r"|.{0,40}(?:https?:|www\.|©)|\S*\d{4}\S*$",
    re.IGNORECASE,
)
_NOTE = re.compile(r"[ ,*∗†‡⋆☆✩]{1,8}$| \[v(?:ersion )?\d.*\]$")
_FRONT_PAGES = 3
_MOST_PASSAGES = 150  # to consider on a page


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()


def find_title(passages: list[Passage], body: Style, stated: str) -> list[Passage]:
    """`stated` is the title in the file's metadata, which is too often wrong to be more than a hint."""
    numbers = sorted({passage.page for passage in passages})[:_FRONT_PAGES]
    pages = [[passage for passage in passages if passage.page == number][:_MOST_PASSAGES] for number in numbers]
    titled = [(page, title) for page in pages if (title := _title_on(page, body, stated))]
    for at, (page, title) in enumerate(titled):
        if not any(_is_cover_for(page, later, own, body) for later, own in titled[at + 1 :]):
            return title
    return []


def title_text(title: list[Passage], joiner: Joiner) -> str:
    return _NOTE.sub("", joiner.text(_without_note_mark(line) for passage in title for line in passage.lines))


def _without_note_mark(line: Line) -> Line:
    start, end = line.superscripts[-1] if line.superscripts else (0, 0)
    is_mark = end == len(line.text) and line.text[:start].rstrip()[-4:].islower() and line.text[-1] not in "+−"
    return replace(line, text=line.text[:start].rstrip() if is_mark else line.text, superscripts=[])


def _text(passages: list[Passage]) -> str:
    return " ".join(passage.text for passage in passages)


def _after(page: list[Passage], title: list[Passage]) -> list[Passage]:
    return [passage for passage in page[page.index(title[-1]) + 1 :] if title[-1].is_above(passage)][:2]


def _is_cover_for(page: list[Passage], later: list[Passage], title: list[Passage], body: Style) -> bool:
    """A cover has little text. It repeats the title that a later page has, or says where the file comes from."""
    text, words = letters(_text(page)), letters(_text(title))
    if len(text) > 3000 or (title[0].size < 1.1 * body.size and not is_bold(title[0].font)):
        return False
    has_abstract, abstract_follows = (any(ABSTRACT.match(passage.text) for passage in part) for part in (page, later))
    has_authors = any(names_in(passage.lines[0]) for passage in _after(later, title))
    if len(words) > 20 and words in text:
        return abstract_follows or has_authors
    return not has_abstract and has_authors and bool(_COVER.search(_text(page)))


def _title_on(page: list[Passage], body: Style, stated: str) -> list[Passage]:
    page_text = letters(_text(page))

    def score(title: list[Passage]) -> float:
        first, text, after = title[0], _text(title), _after(page, title)
        words = sum(passage.words for passage in title)
        signs = [
            (1.5, words > 2 and letters(text) == letters(stated)),
            (1.25, any(names_in(passage.lines[0]) for passage in after)),
            (1.1, is_bold(first.font)),
            (0.4, _NOT_A_TITLE.match(text) or not first.is_wordy or "journal homepage" in _text(after[:1])),
            (0.7, words <= 6 and page_text.count(letters(text)) > 1),  # a journal's name is also in its citation
            (0.7, text[-1] == "."),
            (0.7, names_in(first.lines[0]) > 2),
            (0.35 + 0.16 * words, words < 4),
        ]
        return first.size * (1 - min(max(first.top, 0), 800) / 2500) * prod(factor for factor, seen in signs if seen)

    return max(_candidates(page, body), key=score, default=[])


def _candidates(page: list[Passage], body: Style) -> Iterator[list[Passage]]:
    edges = [at for at in range(len(page)) if not at or not _continues(page[at - 1], page[at], body)]
    for start, end in pairwise([*edges, len(page)]):
        first, words = page[start], sum(passage.words for passage in page[start:end])
        is_heading = Heading.of(first).is_standard or ABSTRACT.fullmatch(first.text) or first.is_caption
        if 0 < words <= 50 and first.size >= 0.95 * body.size and not is_heading:
            yield page[start:end]


def _continues(above: Passage, passage: Passage, body: Style) -> bool:
    if not same_size(above.size, passage.size) or _NOT_A_TITLE.match(above.text):
        return False
    if above.is_above(passage, within=1.5) and above.size > 1.3 * body.size:
        return is_bold(above.font) == is_bold(passage.font)
    reach = 1.5 if names_in(passage.lines[0]) else 2.4
    return above.font == passage.font and not above.finished and above.is_above(passage, within=reach)
