"""Kinds of evidence for a pair of citance and sentence. A saved ranker depends on the order of their columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, Protocol

import numpy
from spacy.util import registry

from ...headings import kind_of
from .candidates import letter_weights
from .index import Index, around, relative
from .queries import marker_key, strongest
from .search import Shortlist
from .terms import MARKER

_KINDS = ("abstract", "introduction", "related", "results", "conclusion", "back")
_CUES = [
    re.compile(pattern)
    for pattern in (
        r"\b(?:we|our)\b",
        r"\b(?:this|present) (?:paper|work|study|article)|\bhere,? we",
        r"\b(?:we|paper) (?:\w+ ){0,2}(?:propos|present|introduc|describ|develop|show|demonstrat|report|f[io]u?nd)",
        r"\bwe (?:\w+ )?(?:use|appl|employ|adopt)",
        r"\b(?:table|figure|fig|section)\b",
        r"for example|e\.g|for instance",
        r"%",
    )
]


class Features(Protocol):
    """Gives an array of (citances, picks, width). It is hashable, so that its results can be kept between epochs."""

    @property
    def width(self) -> int: ...

    @property
    def shows_match(self) -> bool:
        """Whether its highest values also tell if the paper matches the citance at all."""

    def __call__(self, shortlist: Shortlist, *, training: bool) -> numpy.ndarray: ...


@dataclass(frozen=True)
class _Lexical:
    width: ClassVar[int] = 10
    shows_match: ClassVar[bool] = True

    def __call__(self, shortlist: Shortlist, *, training: bool) -> numpy.ndarray:
        search, index = shortlist.search, shortlist.search.term_index
        phrases = Index([list(pairwise(terms)) for terms in search.terms])
        works = Index([_works_cited(text) for text in search.texts])
        rows = []
        for query, weights, picks in zip(search.queries, shortlist.weights, shortlist.picks, strict=True):
            overlap, total = index.overlap(weights), sum(weights.values()) + 0.5
            letters = letter_weights(weights)
            two_words = strongest(((a, b), min(x, y)) for (a, x), (b, y) in pairwise(query.terms))
            columns = [
                relative(index.bm25(weights)),
                numpy.log1p(8 * overlap),
                overlap / total,
                relative(search.letter_index.cosine(letters)),
                search.letter_index.overlap(letters) / (sum(letters.values()) + 2),
                numpy.log1p(phrases.bm25(two_words)),
                numpy.log1p(index.overlap({term: w for term, w in weights.items() if term[:1].isdigit()})),
                works.overlap(dict.fromkeys(_works_cited(query.citance), 1.0)) > 0,
                # The same for all sentences: how much of the citance the whole paper has, and how much it lacks.
                numpy.full(index.size, sum(w for term, w in weights.items() if term in index) / total),
                numpy.full(index.size, numpy.log1p(sum(w * w for term, w in weights.items() if term not in index))),
            ]
            rows.append(_at(picks, columns))
        return numpy.stack(rows)


@dataclass(frozen=True)
class _Neighbours:
    width: ClassVar[int] = 3
    shows_match: ClassVar[bool] = False

    def __call__(self, shortlist: Shortlist, *, training: bool) -> numpy.ndarray:
        rows = []
        for weights, picks in zip(shortlist.weights, shortlist.picks, strict=True):
            scores = relative(shortlist.search.term_index.bm25(weights))
            padded = numpy.pad(scores, 1)
            rows.append(_at(picks, [padded[:-2], padded[2:], around(scores)]))
        return numpy.stack(rows)


@dataclass(frozen=True)
class _Place:
    width: ClassVar[int] = 3 + len(_KINDS)
    shows_match: ClassVar[bool] = False

    def __call__(self, shortlist: Shortlist, *, training: bool) -> numpy.ndarray:
        search = shortlist.search
        in_paper, in_section = numpy.array(search.places).T
        kinds = numpy.array(
            [
                role if role in _KINDS else kind_of(name)
                for role, name in zip(search.roles, search.sections, strict=True)
            ]
        )
        columns = [in_paper / len(kinds), numpy.log1p(in_paper), numpy.log1p(in_section)]
        return _at(shortlist.picks, [*columns, *(kinds == kind for kind in _KINDS)])


@dataclass(frozen=True)
class _Wording:
    width: ClassVar[int] = 6 + len(_CUES)
    shows_match: ClassVar[bool] = False

    def __call__(self, shortlist: Shortlist, *, training: bool) -> numpy.ndarray:
        search, index = shortlist.search, shortlist.search.term_index
        in_abstract = numpy.array([role == "abstract" for role in search.roles])
        abstract = {term: 1.0 for i in in_abstract.nonzero()[0] for term in search.terms[i]}
        own = numpy.zeros((index.size, self.width - 2))
        for i in numpy.unique(shortlist.picks):
            own[i] = _wording(search.texts[i])
        return _at(shortlist.picks, [index.cosine(abstract) * ~in_abstract, index.centrality(), *own.T])


@dataclass(frozen=True)
class _Claims:
    width: ClassVar[int] = 1
    shows_match: ClassVar[bool] = False

    def __call__(self, shortlist: Shortlist, *, training: bool) -> numpy.ndarray:
        """Only differences between sentences count, so zeros stand for missing scores."""
        starts, scores = numpy.array([(0, 0.0), *((row[0], row[2]) for row in shortlist.search.claims)]).T
        rows = numpy.searchsorted(starts, [start for start, _ in shortlist.search.offsets], side="right") - 1
        return _at(shortlist.picks, [numpy.sqrt(scores[rows])])


@dataclass(frozen=True)
class _Votes:
    width: ClassVar[int] = 1
    shows_match: ClassVar[bool] = False

    def __call__(self, shortlist: Shortlist, *, training: bool) -> numpy.ndarray:
        return shortlist.votes[:, :, None]


def _wording(text: str) -> list[float]:
    words, lower = text.split(), text.lower()
    plain = sum(len(word) > 1 and word.isalpha() for word in words) / len(words)
    cues = [bool(cue.search(lower)) for cue in _CUES]
    return [numpy.log1p(min(len(words), 60)), len(words) < 8, plain, bool(MARKER.search(text)), *cues]


def _works_cited(text: str) -> list[str]:
    markers = MARKER.findall(text) if "19" in text or "20" in text else []
    return [key for key in map(marker_key, markers) if key]


def _at(picks: numpy.ndarray, columns: Sequence[numpy.ndarray]) -> numpy.ndarray:
    return numpy.stack([column[picks] for column in columns], axis=-1)


@registry.misc("spacy_claims.LexicalFeatures.v1")
def make_lexical_features() -> Features:
    """Shared words, letters, phrases, numbers and cited works."""
    return _Lexical()


@registry.misc("spacy_claims.NeighbourFeatures.v1")
def make_neighbour_features() -> Features:
    """How well the sentences on either side match."""
    return _Neighbours()


@registry.misc("spacy_claims.PlaceFeatures.v1")
def make_place_features() -> Features:
    """Where the sentence stands in the paper and its section, and the kind of section."""
    return _Place()


@registry.misc("spacy_claims.WordingFeatures.v1")
def make_wording_features() -> Features:
    """The sentence by itself: its length, cues such as "we propose", and how typical it is of the paper."""
    return _Wording()


@registry.misc("spacy_claims.ClaimFeatures.v1")
def make_claim_features() -> Features:
    """The sentence's claim score, where there is one."""
    return _Claims()


@registry.misc("spacy_claims.VoteFeatures.v1")
def make_vote_features() -> Features:
    """How strongly the paper's other citances point at the sentence."""
    return _Votes()
