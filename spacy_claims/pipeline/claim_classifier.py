"""Which sentences state what the paper claims."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy
from spacy.tokens import Doc, Span
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from .. import store
from ..extensions import get_role
from ..ml.claims.labels import DISCOURSE, Label, gold_labels
from ..ml.claims.passages import passages
from ..sentences import sentences, set_boundaries
from .base import PresetPipe
from .claim_rules import unlikely_claims

_SHARE_TAUGHT_ALONE = 0.15  # of passages are taken apart in training, so that a lone sentence is judged by its words
_DISCOURSE_WEIGHT = 0.3
_DIGITS = 4  # further ones depend on the batch and the number of threads
_UNLIKELY_DISCOUNT = 0.3  # below every trained threshold, but not nil: the rules can err
_SENTENCES_OF_AN_ABSTRACT = 4  # a text this long nearly always claims something
_BODY_CLAIMS_ALWAYS_ALLOWED = 2  # a short excerpt may be all conclusions

Scored = list[tuple[Span, float]]


class ClaimClassifier(PresetPipe):
    """Scores each sentence in the light of its neighbours, after ClaimDistiller (Wei et al., 2023).

    It finds the sentences in which authors state findings and conclusions, not whether those are true.
    """

    factory = "claim_classifier"

    def __init__(
        self,
        vocab: Vocab,
        name: str = "claim_classifier",
        *,
        model: Model | None = None,
        preset: str = "accurate",
        threshold: float | None = None,
        max_body_share: float = 1 / 7,
        scorer: Callable[..., Any] | None = None,
    ) -> None:
        super().__init__(vocab, name, model=model, preset=preset, scorer=scorer)
        for setting, value in (("threshold", threshold), ("max_body_share", max_body_share)):
            if value is not None and not 0 <= value <= 1:
                raise ValueError(f"{self.factory}'s {setting} lies between 0 and 1, and {value} does not.")
        self.threshold = threshold
        self.max_body_share = max_body_share

    def predict(self, docs: Iterable[Doc]) -> list[Scored]:
        """Every sentence with its probability, which is 0 for those that cannot be claims."""
        self.load()
        spans = [(doc, sentences(doc)) for doc in docs]
        batch = [passage for doc, own in spans for passage in passages(doc, own)]
        scores = {}
        if batch:
            logits = numpy.nanmean(self.model.ops.to_numpy(self.model.predict(batch))[:, :, 0], axis=1)
            slope, intercept = self.cfg.get("calibration", (1.0, 0.0))
            read = ((id(span.doc), span.start) for passage in batch for span in passage.sentences)
            scores = dict(zip(read, _sigmoid(slope * logits + intercept).tolist(), strict=True))
        scored = []
        for doc, own in spans:
            unlikely = unlikely_claims(doc, own)
            shares = (_UNLIKELY_DISCOUNT if span.start in unlikely else 1 for span in own)
            scored.append(
                [(s, share * scores.get((id(doc), s.start), 0.0)) for s, share in zip(own, shares, strict=True)]
            )
        return scored

    def set_annotations(self, docs: Iterable[Doc], scores: list[Scored]) -> None:
        for doc, scored in zip(docs, scores, strict=True):
            claims = self._choose(scored)
            set_boundaries(doc)
            rows = [(s.start_char, s.end_char, round(score, _DIGITS), s.start in claims) for s, score in scored]
            store.put(doc, "claims", rows)
            doc.spans["claims"] = [Span(doc, s.start, s.end, "CLAIM") for s, _ in scored if s.start in claims]

    def _choose(self, scored: Scored) -> set[int]:
        threshold = self.cfg.get("threshold", 0.5) if self.threshold is None else self.threshold
        passing = {span.start for span, score in scored if score > 0 and score >= threshold}
        abstract = [row for row in scored if get_role(row[0]) == "abstract"]
        if self.threshold is None and len(abstract) >= _SENTENCES_OF_AN_ABSTRACT:
            best, score = max(abstract, key=lambda row: row[1])
            passing |= {best.start} if score >= threshold / 2 else set()
        body = sorted((row for row in scored if get_role(row[0]) == "body"), key=lambda row: -row[1])
        allowed = max(int(self.max_body_share * len(body)), _BODY_CLAIMS_ALWAYS_ALLOWED if self.max_body_share else 0)
        return passing - {span.start for span, _ in body[allowed:]}

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        self.load()
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        validate_examples(examples, "ClaimClassifier.update")
        batch, labels = [], []
        for example in examples:
            for passage in passages(example.predicted):
                batch += passage.apart() if random.random() < _SHARE_TAUGHT_ALONE else [passage]
                labels += gold_labels(example.reference, passage.sentences)
        if batch:
            set_dropout_rate(self.model, drop)
            logits, backprop = self.model.begin_update(batch)
            loss, gradient = _cross_entropy(self.model.ops.to_numpy(logits), labels)
            backprop(self.model.ops.asarray(gradient))
            if sgd not in (None, False):
                self.finish_update(sgd)
            losses[self.name] += loss
        return losses


def _sigmoid(logits: numpy.ndarray) -> numpy.ndarray:
    return 0.5 * (1 + numpy.tanh(logits.astype("float64") / 2))


def _cross_entropy(logits: numpy.ndarray, labels: Sequence[Label]) -> tuple[float, Any]:
    """Each member of an ensemble answers for itself, on the sentences that it read and the labels that are known."""
    rows = [[claim, *(discourse and discourse == name for name in DISCOURSE)] for claim, discourse in labels]
    targets = numpy.array(rows, dtype="float32")[:, None, : logits.shape[2]]  # None becomes NaN
    weights = numpy.array([1.0] + [_DISCOURSE_WEIGHT] * (logits.shape[2] - 1)) / len(labels)
    with numpy.errstate(invalid="ignore"):
        loss = numpy.nansum(weights * (numpy.logaddexp(0, logits) - targets * logits))
    return float(loss), numpy.nan_to_num(weights * (_sigmoid(logits) - targets)).astype("float32")
