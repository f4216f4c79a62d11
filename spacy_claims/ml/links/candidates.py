"""Which sentences are worth scoring for a citance."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy
from spacy.util import registry
from thinc.api import Model

from .index import around, relative
from .queries import strongest
from .search import Search, Shortlist
from .terms import TOTAL, count_words, letter_grams, rarity

Candidates = Model[list[Search], list[Shortlist]]


@registry.architectures("spacy_claims.AllSentences.v1")
def build_all_sentences() -> Candidates:
    """Every pair, in the paper's order."""
    return Model("all_sentences", _forward_all)


def _forward_all(_model: Model, searches: list[Search], is_train: bool) -> tuple[list[Shortlist], Callable[..., Any]]:
    return [_everything(search) for search in searches], _no_gradient


def _everything(search: Search) -> Shortlist:
    picks = numpy.tile(numpy.arange(len(search.texts)), (len(search.queries), 1))
    return Shortlist(search, picks, [strongest(query.terms) for query in search.queries], numpy.zeros(picks.shape))


@registry.architectures("spacy_claims.LexicalRetriever.v1")
def build_lexical_retriever(*, size: int = 48) -> Candidates:
    """The `size` best sentences by BM25, shared letters, their neighbours' BM25, place and the other citances.

    It keeps counts of words in scientific prose, which come from the training data unless they are given.
    """
    return Model("lexical_retriever", _forward, init=_initialize, attrs={"size": size, "word_counts": {}})


def _initialize(model: Model, X: list[Search] | None = None, Y: Any = None) -> None:
    if not model.attrs["word_counts"]:
        model.attrs["word_counts"] = count_words(text for search in X or () for text in search.texts)


def _forward(model: Model, searches: list[Search], is_train: bool) -> tuple[list[Shortlist], Callable[..., Any]]:
    size, counts = model.attrs["size"], model.attrs["word_counts"]
    key = (model.name, size, len(counts), counts.get(TOTAL))
    for search in searches:
        if key not in search.memo:
            search.memo[key] = _retrieve(search, size, counts) if search.texts else _everything(search)
    return [search.memo[key] for search in searches], _no_gradient


def _retrieve(search: Search, size: int, counts: Mapping[str, int]) -> Shortlist:
    length, citances = len(search.texts), len(search.queries)
    weights = [strongest((term, w * rarity(term, counts)) for term, w in query.terms) for query in search.queries]
    merit = numpy.zeros((citances, length), dtype="float32")
    ballots = numpy.zeros_like(merit)
    for i, terms in enumerate(weights):
        words = relative(search.term_index.bm25(terms))
        letters = relative(search.letter_index.cosine(letter_weights(terms)))
        merit[i] = 1.4 * words + 0.6 * letters + 0.8 * around(words)
        ballots[i] = numpy.exp(4.5 * words + 3 * letters)
    ballots /= ballots.sum(axis=1, keepdims=True)
    # Shrunk where citances are few. An abstract has too few sentences for votes, or an early place, to mean much.
    in_full = not search.abstract_only
    votes = in_full * numpy.log1p((ballots.sum(axis=0) - ballots).clip(min=0) * length / (citances + 1))
    merit += 0.4 * votes - in_full * numpy.linspace(0, 0.6, length, dtype="float32")
    picks = numpy.argsort(-merit, axis=1, kind="stable")[:, :size].copy()
    return Shortlist(search, picks, weights, numpy.take_along_axis(votes, picks, axis=1))


def letter_weights(terms: Mapping[str, float]) -> dict[str, float]:
    return strongest((gram, weight) for term, weight in terms.items() for gram in letter_grams(term))


def _no_gradient(_: Any) -> list[Any]:
    return []
