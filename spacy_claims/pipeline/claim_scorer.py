"""Scores for `claim_classifier`."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy
from spacy.scorer import PRFScore
from spacy.training import Example
from spacy.util import registry

from .. import store
from ..ml.claims.labels import gold_labels

_BINS = 10


def outcomes(examples: Iterable[Example]) -> tuple[numpy.ndarray, numpy.ndarray, numpy.ndarray]:
    """Gold, score and decision of every labelled sentence."""
    rows = []
    for example in examples:
        predicted = store.get(example.predicted, "claims")
        spans = [store.span_at(example.predicted, start, end) for start, end, *_ in predicted]
        for (*_, score, is_claim), label in zip(predicted, gold_labels(example.reference, spans), strict=True):
            if label.claim is not None:
                rows.append((label.claim >= 0.5, score, is_claim))
    gold, scores, chosen = numpy.array(rows, dtype="float64").reshape(-1, 3).T
    return gold > 0, scores, chosen > 0


def class_score(gold: numpy.ndarray, chosen: numpy.ndarray) -> PRFScore:
    return PRFScore(tp=int((gold & chosen).sum()), fp=int((~gold & chosen).sum()), fn=int((gold & ~chosen).sum()))


def score_claims(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """Precision, recall and F1 of the claim class; F1 weighted over both classes; average precision; and the
    expected calibration error over ten bins."""
    gold, scores, chosen = outcomes(examples)
    names = ("claim_p", "claim_r", "claim_f", "claim_weighted_f", "claim_ap", "claim_calibration_error")
    if not len(gold):
        return dict.fromkeys(names)
    claims, others = class_score(gold, chosen), class_score(~gold, ~chosen)
    weighted = gold.mean() * claims.fscore + (1 - gold.mean()) * others.fscore
    ranked = gold[numpy.argsort(-scores, kind="stable")]
    average_precision = (ranked * ranked.cumsum() / numpy.arange(1, len(gold) + 1)).sum() / max(gold.sum(), 1)
    bins = numpy.minimum(scores * _BINS, _BINS - 1).astype(int)
    error = numpy.abs(numpy.bincount(bins, weights=scores - gold)).sum() / len(gold)
    values = (claims.precision, claims.recall, claims.fscore, weighted, average_precision, error)
    return dict(zip(names, map(float, values), strict=True))


@registry.scorers("spacy_claims.claim_scorer.v1")
def make_claim_scorer() -> Callable[..., dict[str, Any]]:
    return score_claims
