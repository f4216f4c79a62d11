"""Which sentences of a paper each of its citances refers to: Task 1 of CL-SciSumm."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate, to_numpy

from .. import store
from ..ml.links.facets import SENTENCES, Reading
from ..ml.links.network import Ratings
from ..ml.links.search import Search
from ..ml.links.targets import Answers, facet_lessons, pair_targets, training_search
from ..paper import FACETS
from ..sentences import set_boundaries
from .base import PresetPipe


class Ranking(NamedTuple):
    """One citance's candidates, the best first."""

    offsets: list[tuple[int, int]]
    scores: numpy.ndarray
    facets: numpy.ndarray | None
    abstract_only: bool

    @property
    def evidence(self) -> float:
        """The odds of all candidates together. Unlike the best score, it does not grow as a paper gets shorter."""
        return float((self.scores / (1 - self.scores).clip(min=1e-6)).sum())


class CitedSpanLinker(PresetPipe):
    """Links each citance to its best sentence, and to as many as `max_links` that have `closeness` times that score.

    A citance has no good match if the evidence of all its candidates is under what training found or, given a
    `threshold`, if its best score is under that. A score estimates how likely an annotator is to choose the
    sentence: it does not say whether the sentence supports the citance or contradicts it.
    """

    factory = "cited_span_linker"

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        *,
        model: Model | None,
        preset: str,
        max_links: int,
        closeness: float,
        threshold: float | None,
        scorer: Callable[..., Any] | None,
    ) -> None:
        super().__init__(vocab, name, model=model, preset=preset, scorer=scorer)
        if max_links < 1:
            raise ValueError(f"max_links must be at least 1, not {max_links}.")
        for setting, value in (("closeness", closeness), ("threshold", threshold or 0)):
            if not 0 <= value <= 1:
                raise ValueError(f"{setting} must lie between 0 and 1, not {value}.")
        self.max_links, self.closeness, self.threshold = max_links, closeness, threshold
        self.cfg |= {"thresholds": {"paper": 0.5, "abstract": 0.5}, "facet_thresholds": dict.fromkeys(FACETS, 0.5)}

    def predict(self, docs: Iterable[Doc]) -> list[list[Ranking]]:
        return self.rank([Search.of(doc) for doc in docs])

    def rank(self, searches: list[Search]) -> list[list[Ranking]]:
        if not any(search.queries for search in searches):
            return [[] for _ in searches]
        papers = _sort(self.load().model.predict(searches))
        readings = [reading for paper in papers for reading, _, _ in paper]
        has_facets = self.model.has_ref("facets")
        facets = iter(_sigmoid(self.model.get_ref("facets").predict(readings))) if has_facets else repeat(None)
        return [
            [
                Ranking(
                    [search.offsets[i] for i in picks[: self.max_links]], scores, next(facets), search.abstract_only
                )
                for _, picks, scores in paper
            ]
            for search, paper in zip(searches, papers, strict=True)
        ]

    def set_annotations(self, docs: Iterable[Doc], rankings: Sequence[list[Ranking]]) -> None:
        for doc, own in zip(docs, rankings, strict=True):
            set_boundaries(doc)
            store.put(doc, "links", [(i, *row) for i, ranking in enumerate(own) for row in self._links(ranking)])

    def _links(self, ranking: Ranking) -> Iterator[tuple[Any, ...]]:
        if not ranking.offsets:
            return
        best, abstract_only = float(ranking.scores[0]), ranking.abstract_only
        trained = self.cfg["thresholds"]["abstract" if abstract_only else "paper"]
        poor = ranking.evidence < trained if self.threshold is None else best < self.threshold
        count = 1 if poor else int((ranking.scores >= self.closeness * best).sum())
        facets = [] if ranking.facets is None else self._facets(ranking.facets)
        for offsets, score in zip(ranking.offsets[:count], ranking.scores.tolist(), strict=False):
            yield *offsets, score, poor and not abstract_only, poor and abstract_only, facets

    def _facets(self, scores: numpy.ndarray) -> list[str]:
        """The two that are furthest over their thresholds, or the one nearest to it. The commoner of two has to be
        the likelier, or "method", which most training citances have, would go with nearly every result."""
        thresholds = numpy.array([self.cfg["facet_thresholds"][facet] for facet in FACETS])
        first, second = numpy.argsort(-scores / thresholds, kind="stable")[:2]
        outdone = thresholds[second] > thresholds[first] and scores[second] < scores[first]
        chosen = [first] if scores[second] < thresholds[second] or outdone else sorted([first, second])
        return [FACETS[i] for i in chosen]

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        word_counts: Path | None = None,
    ) -> None:
        """`word_counts` is a JSON file from `count_words`, for a corpus too small to tell which words are rare."""
        if word_counts is not None and not self.load()._has_weights:
            self.model.get_ref("candidates").attrs["word_counts"] = srsly.read_json(word_counts)
        super().initialize(get_examples, nlp=nlp)

    def initialize_model(self, get_examples: Callable[[], Iterable[Example]]) -> None:
        self.model.initialize(X=[training_search(example) for example in get_examples()])

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        labelled = [example for example in examples if _answers(example)]
        set_dropout_rate(self.load().model, drop)
        ratings, backprop = self.model.begin_update([training_search(example) for example in labelled])
        loss, gradient = self.get_loss(labelled, ratings)
        backprop(gradient)
        if self.model.has_ref("facets"):
            loss += self._update_facets(labelled, ratings)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] = losses.get(self.name, 0.0) + loss
        return losses

    def get_loss(self, examples: Iterable[Example], ratings: Ratings) -> tuple[float, Any]:
        targets = map(pair_targets, ratings.shortlists, map(_answers, examples))
        return self._cross_entropy(ratings.logits, numpy.concatenate([[], *targets]))

    def _update_facets(self, examples: Sequence[Example], ratings: Ratings) -> float:
        lessons = [
            lesson
            for example, paper in zip(examples, _sort(ratings), strict=True)
            for lesson in facet_lessons([reading for reading, _, _ in paper], _answers(example))
        ]
        if not lessons:
            return 0.0
        readings, targets, weights = zip(*lessons, strict=True)
        logits, backprop = self.model.get_ref("facets").begin_update(list(readings))
        loss, gradient = self._cross_entropy(logits, numpy.array(targets), numpy.array(weights)[:, None])
        backprop(gradient)
        return loss

    def _cross_entropy(self, logits: Any, targets: numpy.ndarray, weights: Any = 1.0) -> tuple[float, Any]:
        """Summed. What no annotator answered has no gradient."""
        loss = numpy.nansum(weights * (numpy.logaddexp(0, to_numpy(logits)) - targets * to_numpy(logits)))
        gradient = weights * numpy.nan_to_num(_sigmoid(logits) - targets)
        return float(loss), self.model.ops.asarray(gradient, dtype="float32")


def _answers(example: Example) -> Answers:
    return store.get(example.reference, "links", key=store.GOLD_KEY)


def _sort(ratings: Ratings) -> list[list[tuple[Reading, list[int], numpy.ndarray]]]:
    """For each citance of each paper: what it seems to mean, and its candidates and their scores, the best first."""
    papers, start, everything = [], 0, _sigmoid(ratings.logits)
    for shortlist in ratings.shortlists:
        scores = everything[start : start + shortlist.picks.size].reshape(shortlist.picks.shape)
        start += shortlist.picks.size
        order = numpy.argsort(-scores, axis=1, kind="stable")
        picks, scores = (
            numpy.take_along_axis(shortlist.picks, order, 1).tolist(),
            numpy.take_along_axis(scores, order, 1),
        )
        shares = scores[:, :SENTENCES] / scores[:, :SENTENCES].sum(axis=1, keepdims=True).clip(min=1e-30)
        best = [dict(zip(*row, strict=False)) for row in zip(picks, shares.tolist(), strict=True)]
        papers.append([(Reading(shortlist, i, best[i]), picks[i], scores[i]) for i in range(len(picks))])
    return papers


def _sigmoid(logits: Any) -> numpy.ndarray:
    return numpy.exp(-numpy.logaddexp(0, -to_numpy(logits)))
