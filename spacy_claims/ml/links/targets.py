"""Examples as a linker's inputs and targets."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any
from weakref import WeakKeyDictionary

import numpy
from spacy.tokens import Doc
from spacy.training import Example

from ... import store
from ...paper import FACETS
from .facets import Reading
from .features import make_claim_features
from .search import Search, Shortlist

Answers = Sequence[Sequence[Any]]  # the gold field "links": (citance index, offsets of sentences, facets)

_WITHOUT_PAPER = 0.3  # the corpora of citances and abstracts know only some of the facets
_INPUTS = ("citances", "roles", "sections")
# By the reference Doc, since `nlp.update` copies the predicted one at every step.
_searches: WeakKeyDictionary[Doc, tuple[list[Any], Search]] = WeakKeyDictionary()


def training_search(example: Example) -> Search:
    """The same Search in every epoch, and with it the features already worked out, unless the inputs change."""
    inputs = [list(store.get(example.predicted, field)) for field in _INPUTS]
    known = _searches.get(example.reference)
    if known is None or known[0] != inputs:
        if [c["text"] for c in inputs[0]] != [c["text"] for c in store.get(example.reference, "citances")]:
            raise ValueError(
                "An Example's two Docs have different citances. Make it with "
                "spacy_claims.training.corpus.make_example, or read the corpus with spacy_claims.Corpus.v1."
            )
        known = _searches[example.reference] = inputs, _first_equal(Search.of(example.predicted))
    search = known[1]
    # Claim scores come and go during training, which is no reason to run the encoder again.
    if (claims := store.get(example.predicted, "claims")) != search.claims:
        search.claims = claims
        for shortlist in search.memo.values():
            shortlist.memo.pop(make_claim_features(), None)
    return search


@lru_cache(maxsize=512)
def _first_equal(search: Search) -> Search:
    """`spacy train` reads its corpus once to initialize and again to train."""
    return search


def overlapping(sentences: Sequence[tuple[int, int]], spans: Iterable[Sequence[int]]) -> set[int]:
    """The numbers of the sentences that the spans touch."""
    return {
        i
        for start, end in spans
        for i in range(
            bisect_right(sentences, start, key=itemgetter(1)), bisect_left(sentences, end, key=itemgetter(0))
        )
    }


def pair_targets(shortlist: Shortlist, answers: Answers) -> numpy.ndarray:
    """For each pick, the share of annotators who chose it, or NaN if none answered its citance."""
    chosen, answered = numpy.zeros(shortlist.picks.shape), numpy.zeros(len(shortlist.picks))
    for citance, spans, _ in answers:
        answered[citance] += 1
        for sentence in overlapping(shortlist.search.offsets, spans):
            chosen[citance] += shortlist.picks[citance] == sentence
    return (chosen / numpy.where(answered, answered, numpy.nan)[:, None]).ravel()


def facet_lessons(readings: Sequence[Reading], answers: Answers) -> Iterator[tuple[Reading, list[bool], float]]:
    """(input, targets, weight) for each answer that names facets: once as the linker reads the citance and, in
    a whole paper, once with the sentences that the annotator chose."""
    for citance, spans, facets in answers:
        if facets:
            reading, targets = readings[citance], [facet in facets for facet in FACETS]
            search = reading.shortlist.search
            yield reading, targets, _WITHOUT_PAPER if search.abstract_only else 1.0
            if not search.abstract_only and (cited := sorted(overlapping(search.offsets, spans))):
                yield reading._replace(sentences=dict.fromkeys(cited, 1 / len(cited))), targets, 1.0
