"""What a claim network reads: the abstract, or one paragraph, with where each of its sentences stands."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy
from spacy.tokens import Doc, Span

from ... import store
from ...extensions import get_role, get_section
from ...headings import Kind, kind_of
from ...sentences import sentences

# Released networks depend on this order and on `_place`.
_KINDS: tuple[Kind, ...] = ("introduction", "related", "methods", "results", "discussion", "conclusion")
N_FEATURES = 10 + len(_KINDS)

_LONGEST = {"abstract": 60, "body": 12}  # a longer run of sentences is cut into even parts
_INLINE_HEADING = re.compile(r"([A-Z][A-Za-z]{2,}(?:[ /,&-]+[A-Za-z]+){0,4}) ?:")
_NOTICE = re.compile(
    r"©|^\W*(?:\(c\) ?\d{4}|copyright\W+(?:\d{4}|the author))|all rights reserved|creative commons|^published by\b"
    r"|this article is protected by|^(?:key ?words|index terms)\b"
    r"|\b(?:available|released?|found|downloaded)\b.{0,40}(?:https?:|www\.|github\.)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Passage:
    sentences: list[Span]
    kinds: list[Kind]  # of the heading that each sentence stands under
    is_body: bool
    features: numpy.ndarray

    @classmethod
    def of(cls, spans: list[Span], kinds: list[Kind], is_body: bool) -> "Passage":
        rows = [[*_place(i, len(spans)), is_body, *(kind == k for k in _KINDS)] for i, kind in enumerate(kinds)]
        return cls(spans, kinds, is_body, numpy.array(rows, dtype="float32"))

    def select(self, indices: Sequence[int]) -> "Passage":
        """Some of the sentences, which keep their places."""
        spans, kinds = [self.sentences[i] for i in indices], [self.kinds[i] for i in indices]
        return Passage(spans, kinds, self.is_body, self.features[list(indices)])

    def apart(self) -> list["Passage"]:
        """Each sentence as if it had been given alone."""
        return [Passage.of([span], ["other"], self.is_body) for span in self.sentences]


def _place(index: int, length: int) -> list[float]:
    """A lone sentence has no place, or it would count as the last one."""
    if length == 1:
        return [1.0] + [0.0] * 8
    after = length - 1 - index
    return [0.0, index / (length - 1), index == 0, index == 1, *(after == n for n in range(4)), min(length, 20) / 20]


def passages(doc: Doc, spans: Sequence[Span] | None = None) -> list[Passage]:
    """The sentences that could be claims: not titles, headings, captions, notices, back matter or Methods."""
    found = []
    candidates = _candidates(doc, sentences(doc) if spans is None else spans)
    for (role, _), group in groupby(candidates, key=lambda candidate: candidate[0]):
        rows = list(group)
        parts = -(-len(rows) // _LONGEST[role])
        for part in range(parts):
            _, members, kinds = zip(*rows[part * len(rows) // parts : (part + 1) * len(rows) // parts], strict=True)
            found.append(Passage.of(list(members), list(kinds), role == "body"))
    return found


def _candidates(doc: Doc, spans: Sequence[Span]) -> Iterator[tuple[tuple[str, int], Span, Kind]]:
    paragraphs = store.get(doc, "paragraphs")
    nearest: Kind = "other"
    previous_section = None
    for span in spans:
        role, section, text = get_role(span), get_section(span), span.text
        if section != previous_section:
            nearest, previous_section = "other", section
        if role == "heading":
            nearest = kind_of(text)
        elif role == "abstract":
            if inline := _INLINE_HEADING.match(text):
                nearest = kind_of(inline[1])
            if nearest != "back" and not _NOTICE.search(text):
                yield (role, 0), span, nearest
        elif role == "body":
            above = kind_of(section)
            kind = above if nearest in ("other", "abstract") or above == "methods" else nearest
            if kind not in ("methods", "back") and not _NOTICE.search(text):
                yield (role, bisect_right(paragraphs, span.start_char)), span, kind
