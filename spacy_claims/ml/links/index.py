"""An inverted index of one paper's sentences."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

import numpy

_K1, _B = 1.2, 0.75  # BM25's usual settings

Weights = Mapping[Any, float]


class Index:
    """Each method takes a query's weighted terms, and gives one figure per sentence."""

    def __init__(self, sentences: Sequence[Sequence[Hashable]]) -> None:
        self.size = len(sentences)
        ids: dict[Hashable, int] = defaultdict(count().__next__)
        bags = [Counter(terms) for terms in sentences]
        terms = numpy.array([ids[term] for bag in bags for term in bag], dtype="int64")
        order = numpy.argsort(terms, kind="stable")
        frequency = numpy.bincount(terms)
        self._ids = dict(ids)
        self._starts = [0, *frequency.cumsum().tolist()]
        self._rows = numpy.repeat(numpy.arange(self.size), [len(bag) for bag in bags])[order]
        self._idf = numpy.log1p((self.size - frequency + 0.5) / (frequency + 0.5))
        self._norms = numpy.bincount(self._rows, self._idf[terms[order]] ** 2, self.size) ** 0.5
        lengths = numpy.array([len(terms) for terms in sentences])
        damping = _K1 * (1 - _B + _B * lengths * self.size / max(lengths.sum(), 1))
        counts = numpy.array([n for bag in bags for n in bag.values()])[order]
        self._saturated = counts * (_K1 + 1) / (counts + damping[self._rows])

    def __contains__(self, term: Hashable) -> bool:
        return term in self._ids

    def bm25(self, query: Weights) -> numpy.ndarray:
        scores = numpy.zeros(self.size)
        for weight, idf, postings in self._matches(query):
            scores[self._rows[postings]] += weight * idf * self._saturated[postings]
        return scores

    def cosine(self, query: Weights) -> numpy.ndarray:
        scores, norm = numpy.zeros(self.size), 0.0
        for weight, idf, postings in self._matches(query):
            scores[self._rows[postings]] += weight * idf * idf
            norm += (weight * idf) ** 2
        return scores / numpy.maximum(self._norms * norm**0.5, 1e-9)

    def overlap(self, query: Weights) -> numpy.ndarray:
        """The summed weight of the terms that a sentence has."""
        scores = numpy.zeros(self.size)
        for weight, _, postings in self._matches(query):
            scores[self._rows[postings]] += weight
        return scores

    def centrality(self) -> numpy.ndarray:
        """How much of a sentence is made of terms that recur in the paper."""
        recurrence = numpy.log1p(numpy.diff(self._starts)) / self._idf
        return self.cosine(dict(zip(self._ids, recurrence.tolist(), strict=True)))

    def _matches(self, query: Weights) -> Iterator[tuple[float, float, slice]]:
        for term, weight in query.items():
            if (i := self._ids.get(term)) is not None:
                yield weight, self._idf[i], slice(self._starts[i], self._starts[i + 1])


def relative(scores: numpy.ndarray) -> numpy.ndarray:
    """As shares of the best."""
    return scores / max(scores.max(initial=0), 1e-9)


def around(scores: numpy.ndarray) -> numpy.ndarray:
    """The mean over the three sentences on either side."""
    return numpy.convolve(numpy.pad(scores, 3), [1, 1, 1, 0, 1, 1, 1], "valid") / 6
