"""A citance as weighted words: those that speak of the cited paper count most."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from ...paper import Citance
from .terms import MARKER, WORD, is_content, stem

ELSEWHERE = 0.3  # the weight of a word that goes with another paper's marker
_MIN_TERMS = 3  # a citance that says less than this borrows the sentence before it
_POINTING = frozenset(
    map(
        stem,
        re.findall(
            r"\w+",
            "cf eg example instance detail detailed review overview survey discussion reference ref refer reader "
            "therein information description described discussed reported shown previously recent work found given",
        ),
    )
)
_CLAUSE_BREAK = re.compile(r";|\b(?:whereas|while|but|although|unlike)\b|, and\b|\. ")

Offsets = tuple[int, int]


class Word(NamedTuple):
    text: str
    weight: float


@dataclass(frozen=True)
class Query:
    citance: str  # as given
    words: list[Word]  # without markers, and with what was borrowed

    @property
    def terms(self) -> list[tuple[str, float]]:
        return [(stem(text), weight) for text, weight in self.words if is_content(text)]


def strongest(weighted: Iterable[tuple[Any, float]]) -> dict[Any, float]:
    """Each term once, with its greatest weight."""
    return dict(sorted(weighted, key=lambda item: item[1]))


def make_queries(citances: Sequence[Citance], authors: Sequence[str] = ()) -> list[Query]:
    """A citance's own marker is the one given, else one that names the first author, else the one that recurs most
    among the paper's citances."""
    found = [list(MARKER.finditer(citance.text)) for citance in citances]
    recurrence = Counter(key for markers in found for key in {marker_key(marker[0]) for marker in markers} if key)
    family = authors[0].split(",")[0].split()[-1:] if authors else []
    queries = []
    for citance, markers in zip(citances, found, strict=True):
        named = [marker for marker in markers if family and family[0] in WORD.findall(marker[0])]
        votes = [recurrence[marker_key(marker[0])] for marker in markers]
        recurring = [marker for marker, n in zip(markers, votes, strict=True) if n == max(votes) > 1]
        own = [citance.marker] if citance.marker else [marker.span() for marker in named or recurring]
        words = _weigh(citance.text, [marker.span() for marker in markers], own)
        telling = {stem(word.text) for word in words if is_content(word.text)} - _POINTING
        if citance.previous and len(telling) < _MIN_TERMS:
            borrowed = [Word(text, 1.0) for text in WORD.findall(MARKER.sub(" ", citance.previous))]
            words = borrowed + [word for word in words if stem(word.text) in telling]
        queries.append(Query(citance.text, words))
    return queries


def marker_key(marker: str) -> str:
    """ "Lee 2004". A number means something else in every citing paper, so it has no key."""
    name, year = re.search(r"[A-ZÀ-Þ][^\W\d]+", marker), re.search(r"\d{4}", marker)
    return f"{name[0]} {year[0]}" if name and year else ""


def _weigh(text: str, markers: list[Offsets], own: list[Offsets]) -> list[Word]:
    groups = _groups(text, sorted([*markers, *own]))
    is_own = [any(start <= a < end for a, _ in own) for start, end in groups]
    words = []
    for i, (start, end) in enumerate(
        zip([0, *(b for _, b in groups)], [*(a for a, _ in groups), len(text)], strict=True)
    ):
        found = list(WORD.finditer(text, start, end))
        turn = bisect_left([word.start() for word in found], _turn(text, groups, i))
        for j, word in enumerate(found):
            owner = i - 1 if j < turn else i
            words.append(Word(word[0], ELSEWHERE if any(is_own) and not is_own[owner] else 1.0))
    if any(word.weight == 1 and is_content(word.text) for word in words):
        return words
    return [Word(word.text, 1.0) for word in words]


def _groups(text: str, markers: list[Offsets]) -> list[Offsets]:
    """Markers with only punctuation or "and" between them are cited for the same thing."""
    groups = markers[:1]
    for _, (start, end) in pairwise(markers):
        first, last = groups[-1]
        if set(WORD.findall(text, last, start)) <= {"and", "or"}:
            groups[-1] = (first, max(last, end))
        else:
            groups.append((start, end))
    return groups


def _turn(text: str, groups: list[Offsets], i: int) -> int:
    """Where, before group i, the words stop going with the group before it."""
    if i == 0:
        return 0
    if i == len(groups):
        return len(text)
    start, end = groups[i - 1][1], groups[i][0]
    if clause := _CLAUSE_BREAK.search(text, start, end):
        return clause.start()
    return end if _is_subject(text, groups[i - 1][0]) else start


def _is_subject(text: str, start: int) -> bool:
    """ "Lee (2004) showed" and "In [4], a parser" stand before what they are cited for. "(Lee, 2004)" follows it."""
    before = text[max(start - 12, 0) : start]
    if re.search(r"(?:^|[,;.] |\b(?:[Ii]n|[Ww]hereas|[Ww]hile) )[(\[]?$", before):
        return True
    return text[start].isalpha() and not re.search(r"[(\[][^)\]]*$", before)
