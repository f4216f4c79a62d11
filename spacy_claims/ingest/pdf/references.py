"""Where the reference list is."""

import re
from dataclasses import replace
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from ...paper import Reference
from .entries import DATED, number_of, split_entries, without_label
from .joining import Joiner
from .lines import Line, commonest, is_bold, same_size
from .outline import Heading, Style
from .passages import Passage

_TITLE = re.compile(
    r"(?:[\dIVX]+\.?|\W)?(?:references?(?:andnotes|cited|list|andrecommendedreading)?|bibliography|(?:literature|works)cited"
    r"|citedliterature|notesandreferences|literatur(?:verzeichnis)?|références|referencias|bibliograf[ií]a)\W?",
    re.IGNORECASE,
)
_MOST_TRIES = 20

Entry = tuple[Reference, list[Line]]


class Bibliography(NamedTuple):
    before: list[Passage]
    after: list[Passage]
    references: list[Reference]
    notes: list[str]


def take_references(passages: list[Passage], body: Style, joiner: Joiner) -> Bibliography:
    """A thesis may have a list for each chapter, and a paper a second one for its methods or its supplement."""
    headed = [at + 1 for at, passage in enumerate(passages) if _is_heading(passage)]
    lists = [_read_list(passages[start:limit], body, joiner) for start, limit in pairwise([*headed, len(passages) + 1])]
    lists = [entries for entries in lists if entries] or [_untitled_list(passages, 1, body, joiner)]
    if not lists[0]:
        return Bibliography(passages, [], [], [])
    if (label := lists[-1][-1][0].label) and label.isdecimal():
        lists.append(_untitled_list(passages, int(label) + 1, body, joiner))
    taken = {line for entries in lists for _, lines in entries for line in lines}
    start = next(at for at, passage in enumerate(passages) if not taken.isdisjoint(passage.lines))
    end = next(at for at, passage in enumerate(passages) if lists[0][-1][1][-1] in passage.lines)
    # What else stands on the list's first page, in another column, is still the paper.
    cut = next((at for at in range(start, end) if passages[at].page > passages[start].page), end)
    before, after = (
        [p for p in part if taken.isdisjoint(p.lines) and not _is_heading(p)]
        for part in (passages[:cut], passages[cut:])
    )
    return Bibliography(before, after, *_merged(lists))


def _merged(lists: list[list[Entry]]) -> tuple[list[Reference], list[str]]:
    """Where numbering starts again, a marker's number would point at the wrong entry."""
    references = [[reference for reference, _ in entries] for entries in lists if entries]
    restarts = [entries for entries in references[1:] if entries[0].label == "1"]
    if len(restarts) >= 2 and min(map(len, restarts)) >= 5:
        note = "Several reference lists are each numbered from 1, so numbered citations were not linked."
        return [replace(reference, label=None) for entries in references for reference in entries], [note]
    return [reference for entries in references if entries not in restarts for reference in entries], []


def _read_list(passages: list[Passage], body: Style, joiner: Joiner) -> list[Entry]:
    found = split_entries([line for passage in _list_passages(passages, body) for line in passage.lines])
    entries = [
        (Reference(text=without_label(joiner.text(lines)) if label else joiner.text(lines), label=label), lines)
        for label, lines in found
    ]
    dated = sum(bool(DATED.search(reference.text)) for reference, _ in entries)
    if dated < 0.4 * len(entries) or sum(len(lines[0].gaps) > 2 for _, lines in entries) > 0.5 * len(entries):
        return []  # such as a table with a column called "References"
    return [(reference, lines) for reference, lines in entries if reference.label or DATED.search(reference.text)]


def _is_heading(passage: Passage) -> bool:
    return (
        len(passage.text) < 50
        and bool(_TITLE.fullmatch(passage.text.replace(" ", "")))
        and not passage.text[0].islower()
    )


def _untitled_list(passages: list[Passage], first: int, body: Style, joiner: Joiner) -> list[Entry]:
    """Some journals print no heading. The list is then the longest run of dated entries that count up from `first`."""
    starts = [at for at, passage in enumerate(passages) if number_of(passage.lines[0]) == first]
    starts = [at for at in starts if any(DATED.search(passage.text) for passage in passages[at : at + 3])]
    lists = [_read_list(passages[at:], body, joiner) for at in starts[-_MOST_TRIES:]]
    return max(
        (
            entries
            for entries in lists
            if len(entries) >= 3
            and entries[0][0].label == str(first)
            and mean(bool(DATED.search(entry.text)) for entry, _ in entries) > 0.7
        ),
        key=len,
        default=[],
    )


def _list_passages(passages: list[Passage], body: Style) -> list[Passage]:
    """Those in the list's size of type, up to the next heading."""
    opening = [passage for passage in passages[:12] if DATED.search(passage.text) and not passage.is_caption][:3]
    if not opening:
        return []
    style = Style(*commonest(((passage.size, passage.font), 1) for passage in opening))

    def belongs(passage: Passage) -> bool:
        is_body = same_size(passage.size, body.size) and passage.font == body.font and len(passage.lines) > 2
        return same_size(passage.size, style.size) or (abs(passage.size / style.size - 1) < 0.1 and not is_body)

    listed: list[Passage] = []
    in_float = False
    for at, passage in enumerate(passages):
        if listed and _is_next_heading(passage, style, body):
            # A list can run in two columns under the end of a text that does too.
            rest = [other for other in passages[at : at + 20] if other.page == passage.page == listed[0].page]
            if not any(
                same_size(other.size, style.size)
                and other.size < 0.9 * body.size
                and DATED.search(other.text)
                and other.lines[0].baseline > listed[0].lines[0].baseline - 30
                and passage.lines[0].baseline < listed[0].lines[0].baseline - 30
                for other in rest
            ):
                break
        in_float = passage.is_caption or (in_float and passage.attached)
        if belongs(passage) and not in_float:
            listed.append(passage)
    return listed


def _is_next_heading(passage: Passage, style: Style, body: Style) -> bool:
    if len(passage.lines) > 3 or not passage.is_wordy or passage.is_caption or DATED.search(passage.text):
        return False
    heading = Heading.of(passage)
    if passage.size > 1.08 * style.size:
        return not passage.finished and (
            passage.font != body.font or passage.size > 1.05 * body.size or heading.is_back or passage.text.isupper()
        )
    marked = is_bold(passage.font) or passage.text.isupper()
    return not passage.finished and (
        (heading.is_back and passage.words < 8)
        or (marked and not passage.attached and passage.size > 0.95 * style.size)
    )
