"""The pair classifier of Zerva et al. (2020): a whole hub encoder, tuned to tell valid pairs from invalid ones."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from spacy.util import registry
from transformers import (
    MODEL_FOR_NEXT_SENTENCE_PREDICTION_MAPPING,
    AutoConfig,
    AutoModelForNextSentencePrediction,
    AutoModelForSequenceClassification,
    AutoTokenizer,
)

from .. import hub
from ..torch_layer import Opaque, as_given, device_of, reduced_precision, torch_layer
from .ranker import Scorer

Pair = tuple[str, str]

_BATCH = 64


class _PairClassifier(torch.nn.Module):
    def __init__(self, name: str, revision: str | None, max_pieces: int, next_sentence_head: bool) -> None:
        super().__init__()
        folder = hub.locate(name, revision)
        config = AutoConfig.from_pretrained(folder, num_labels=2)
        has_head = next_sentence_head and type(config) in MODEL_FOR_NEXT_SENTENCE_PREDICTION_MAPPING
        loader = AutoModelForNextSentencePrediction if has_head else AutoModelForSequenceClassification
        self.classifier = loader.from_pretrained(folder, config=config, ignore_mismatched_sizes=True)
        self.tokenizer, self.max_pieces = AutoTokenizer.from_pretrained(folder), max_pieces

    def forward(self, given: Opaque) -> torch.Tensor:
        return in_batches(self._score, [pair for shortlist in given.value for pair in shortlist.pairs()])

    def _score(self, pairs: Sequence[Pair], _: list[int]) -> torch.Tensor:
        device = device_of(self)
        with reduced_precision(device, training=self.training):
            logits = self.classifier(**encode_pairs(self.tokenizer, pairs, self.max_pieces).to(device)).logits.float()
        return logits[:, 0] - logits[:, 1]  # the next-sentence head's first class is "follows"


def encode_pairs(tokenizer: Any, pairs: Sequence[Pair], max_pieces: int) -> Any:
    citances, sentences = map(list, zip(*pairs, strict=True))
    return tokenizer(citances, sentences, padding=True, truncation=True, max_length=max_pieces, return_tensors="pt")


def in_batches(score: Callable[[Sequence[Pair], list[int]], torch.Tensor], pairs: Sequence[Pair]) -> torch.Tensor:
    """Score pairs of like length together. `score` also gets their indices."""
    order = sorted(range(len(pairs)), key=lambda i: sum(map(len, pairs[i])))
    batches = [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
    scores = torch.cat([score([pairs[i] for i in batch], batch) for batch in batches])
    return scores[torch.tensor(order).argsort()]


@registry.architectures("spacy_claims.PairClassifier.v1")
def build_pair_classifier(
    *, name: str, revision: str | None = None, max_pieces: int = 128, next_sentence_head: bool = True
) -> Scorer:
    """It starts from the encoder's next-sentence head, where it has one, and saves every weight."""
    return torch_layer(_PairClassifier(name, revision, max_pieces, next_sentence_head), as_given)
