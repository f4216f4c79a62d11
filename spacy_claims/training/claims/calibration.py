"""Turning a trained classifier's logits into probabilities, and choosing its threshold, on development data."""

from collections.abc import Sequence

import numpy
from spacy.tokens import Doc

from ...pipeline.claim_classifier import ClaimClassifier
from ...pipeline.claim_scorer import class_score, outcomes
from ..corpus import make_example

_THRESHOLDS = numpy.arange(31, 61) / 100
_SMOOTHING = numpy.linspace(-0.1, 0.1, 21)  # F1 is jagged, so a threshold is judged with its neighbours


def calibrate(classifier: ClaimClassifier, corpora: Sequence[Sequence[Doc]]) -> None:
    """Platt scaling on all the sentences, then the threshold with the best mean claim F1 over the corpora."""
    classifier.load().cfg["calibration"] = (1.0, 0.0)
    judged = [_logits(classifier, docs) for docs in corpora]
    slope, intercept = _platt(*(numpy.concatenate(column) for column in zip(*judged, strict=True)))
    scored = [(gold, 1 / (1 + numpy.exp(-slope * logits - intercept))) for gold, logits in judged]

    def mean_f(threshold: float) -> float:
        nearby = threshold + _SMOOTHING
        return sum(class_score(gold, scores >= near).fscore for gold, scores in scored for near in nearby)

    classifier.cfg |= {"calibration": (slope, intercept), "threshold": float(max(_THRESHOLDS, key=mean_f))}


def _logits(classifier: ClaimClassifier, docs: Sequence[Doc]) -> tuple[numpy.ndarray, numpy.ndarray]:
    examples = [make_example(doc) for doc in docs]
    list(classifier.pipe(example.predicted for example in examples))
    gold, scores, _ = outcomes(examples)
    read = (scores > 0) & (scores < 1)  # 0 comes from a rule, not from the network
    return gold[read], numpy.log(scores[read] / (1 - scores[read]))


def _platt(gold: numpy.ndarray, logits: numpy.ndarray) -> tuple[float, float]:
    """Newton's method, with a weak pull towards leaving the logits alone, which matters when there are few."""
    inputs, unchanged = numpy.stack([logits, numpy.ones_like(logits)], axis=1), numpy.array([1.0, 0.0])
    weights = unchanged.copy()
    for _ in range(50):
        scores = 1 / (1 + numpy.exp(-inputs @ weights))
        gradient = inputs.T @ (scores - gold) + weights - unchanged
        curvature = (inputs.T * scores * (1 - scores)) @ inputs + numpy.eye(2)
        weights -= numpy.clip(numpy.linalg.solve(curvature, gradient), -0.25, 0.25)
    return float(weights[0]), float(weights[1])
