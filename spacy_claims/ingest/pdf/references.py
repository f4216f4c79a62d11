"""Where the reference list is."""

import re
from dataclasses import replace
from itertools import pairwise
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
        return Bibliography(passages, [], [], ["No reference list was found, so its citations were not linked."])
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
    entries: list[Entry] = []
    undated = 0
    for label, lines in split_entries([line for passage in _list_passages(passages, body) for line in passage.lines]):
        text = joiner.text(lines)
        undated = 0 if label or DATED.search(text) else undated + 1
        if undated > 3:  # the list has ended, and tables or biographies follow
            break
        if not undated:
            entries.append((Reference(text=without_label(text) if label else text, label=label), lines))
    is_table = sum(len(lines[0].gaps) > 2 for _, lines in entries) > 0.5 * len(entries)  # with a column "References"
    return [] if is_table or _share_dated(entries) < 0.4 else entries


def _share_dated(entries: list[Entry]) -> float:
    return sum(bool(DATED.search(reference.text)) for reference, _ in entries) / (len(entries) or 1)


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
    lists = [entries for entries in lists if len(entries) >= 3 and entries[0][0].label == str(first)]
    return max((entries for entries in lists if _share_dated(entries) > 0.7), key=len, default=[])


def _list_passages(passages: list[Passage], body: Style) -> list[Passage]:
    """Those in the list's size of type, up to the next heading."""
    opening = [passage for passage in passages[:12] if DATED.search(passage.text) and not passage.is_caption][:3]
    if not opening:
        return []
    size = commonest((passage.size, 1) for passage in opening)
    listed: list[Passage] = []
    fonts: set[str] = set()
    in_float = False
    for passage in passages:
        # A list can run in two columns below the end of the text, whose second column is then read in its midst.
        overhead = listed and passage.page == listed[0].page and passage.top < listed[0].top - 4 * size
        apart = listed and not listed[-1].is_above(passage, within=1.4)
        if apart and _is_next_heading(passage, size, body) and not (overhead and _resumes(listed[0], passages)):
            break
        in_float = passage.is_caption or (in_float and passage.attached)
        is_body = same_size(passage.size, body.size) and passage.font == body.font and len(passage.lines) > 2
        # Lists that were put together by hand mix sizes.
        close = abs(passage.size / size - 1) < 0.1 and not is_body and (not apart or passage.font in fonts)
        if (same_size(passage.size, size) or close) and not in_float:
            listed.append(passage)
            fonts.add(passage.font)
    return listed


def _resumes(first: Passage, passages: list[Passage]) -> bool:
    """The next column has an entry level with the first."""
    beside = (other for other in passages[:100] if other.page == first.page and other.left > first.right)
    return any(
        same_size(other.size, first.size) and abs(other.top - first.top) < 3 * first.size and DATED.search(other.text)
        for other in beside
    )


def _is_next_heading(passage: Passage, size: float, body: Style) -> bool:
    if len(passage.lines) > 3 or not passage.is_wordy or passage.finished or passage.is_caption:
        return False
    if DATED.search(passage.text) or passage.text.count(",") > 1:
        return False
    if passage.words < 8 and Heading.of(passage).is_back:
        return True
    if passage.size > 1.08 * size:
        return passage.font != body.font or passage.size > 1.05 * body.size or passage.text.isupper()
    return (is_bold(passage.font) or passage.text.isupper()) and not passage.attached and passage.size > 0.95 * size
