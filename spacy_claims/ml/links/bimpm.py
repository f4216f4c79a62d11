"""Bilateral multi-perspective matching (Wang, Hamza and Florian 2017) over fixed word vectors."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy
import spacy
import torch
from spacy.util import registry
from spacy.vectors import Vectors
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from ..torch_layer import Opaque, as_given, device_of, torch_layer
from .pair_classifier import Pair, in_batches
from .ranker import Scorer
from .terms import WORD

_STRATEGIES = 4  # full, max-pooling, attentive and max-attentive matching


class _BiMPM(torch.nn.Module):
    def __init__(self, vectors: str, width: int, perspectives: int, max_words: int, dropout: float) -> None:
        super().__init__()
        self.vectors, self.max_words = vectors, max_words
        self.context = torch.nn.LSTM(_load_vectors(vectors).shape[1], width, batch_first=True, bidirectional=True)
        self.perspectives = torch.nn.Parameter(torch.randn(2, _STRATEGIES, perspectives, width) * (2 / width) ** 0.5)
        self.aggregate = torch.nn.LSTM(2 * _STRATEGIES * perspectives, width, batch_first=True, bidirectional=True)
        self.dropout = torch.nn.Dropout(dropout)
        self.output = torch.nn.Sequential(
            torch.nn.Linear(4 * width, 2 * width), torch.nn.Tanh(), self.dropout, torch.nn.Linear(2 * width, 1)
        )

    def forward(self, given: Opaque) -> torch.Tensor:
        return in_batches(self._score, [pair for shortlist in given.value for pair in shortlist.pairs()])

    def _score(self, pairs: Sequence[Pair], _: list[int]) -> torch.Tensor:
        citances, sentences = (self._read(texts) for texts in zip(*pairs, strict=True))
        summaries = []
        for (own, own_lengths), (other, lengths) in ((citances, sentences), (sentences, citances)):
            lengths = lengths.to(other.device)
            ends = (lengths - 1, torch.zeros_like(lengths))  # where each direction has read the whole text
            directions = zip(own.chunk(2, -1), other.chunk(2, -1), ends, self.perspectives, strict=True)
            matched = torch.cat([_match(*direction, lengths) for direction in directions], dim=-1)
            packed = pack_padded_sequence(self.dropout(matched), own_lengths, batch_first=True, enforce_sorted=False)
            summaries += self.aggregate(packed)[1][0].unbind()
        return self.output(self.dropout(torch.cat(summaries, dim=1)))[:, 0]

    def _read(self, texts: Sequence[str]) -> tuple[torch.Tensor, torch.Tensor]:
        """A text that is in many pairs is read once."""
        table, distinct = _load_vectors(self.vectors), list(dict.fromkeys(texts))
        words = [WORD.findall(text.lower())[: self.max_words] for text in distinct]
        lengths = torch.tensor([max(len(row), 1) for row in words])
        embedded = numpy.zeros((len(words), int(lengths.max()), table.shape[1]), dtype="float32")
        for i, row in enumerate(words):
            found = numpy.array([table.find(key=word) for word in row], dtype="int64")
            embedded[i, : len(row)] = table.data[found] * (found >= 0)[:, None]
        inputs = self.dropout(torch.from_numpy(embedded).to(device_of(self)))
        packed = pack_padded_sequence(inputs, lengths, batch_first=True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.context(packed)[0], batch_first=True)
        rows = [distinct.index(text) for text in texts]
        return self.dropout(states[rows]), lengths[rows]


def _match(
    own: torch.Tensor, other: torch.Tensor, end: torch.Tensor, weights: torch.Tensor, lengths: torch.Tensor
) -> torch.Tensor:
    """Each step of `own` against `other`, in one direction, by the four strategies."""
    batch = torch.arange(len(own), device=own.device)
    is_padding = (torch.arange(other.shape[1], device=own.device) >= lengths[:, None])[:, None]
    attention = normalize(own, dim=-1) @ normalize(other, dim=-1).mT
    nearest = other[batch[:, None], attention.masked_fill(is_padding, -2).argmax(dim=-1)]
    views = [normalize(states[:, None] * weights[1, :, None], dim=-1) for states in (own, other)]
    pooled = (views[0] @ views[1].mT).masked_fill(is_padding[:, None], -2).amax(dim=-1).mT
    # A cosine ignores length, so the attentive mean needs no division by the sum of its weights.
    targets = ((other[batch, end][:, None], weights[0]), (attention @ other, weights[2]), (nearest, weights[3]))
    return torch.cat([pooled, *(_cosines(own, target, weight) for target, weight in targets)], dim=-1)


def _cosines(a: torch.Tensor, b: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    """One for each perspective, which weighs the dimensions in its own way."""
    squares = weights.square().T
    return (a * b) @ squares / ((a.square() @ squares) * (b.square() @ squares) + 1e-12).sqrt()


@cache
def _load_vectors(pipeline: str) -> Vectors:
    meta: Any = spacy.info(pipeline, silent=True)
    vectors = spacy.load(pipeline, exclude=meta.get("components", [])).vocab.vectors
    if not vectors.size:
        raise ValueError(f"{pipeline} has no word vectors. `spacy init vectors` makes a pipeline from GloVe's file.")
    return vectors


@registry.architectures("spacy_claims.BiMPM.v1")
def build_bimpm(
    *, vectors: str, width: int = 100, perspectives: int = 20, max_words: int = 64, dropout: float = 0.1
) -> Scorer:
    """`vectors` names a spaCy pipeline, or its folder. They are not trained, and not saved."""
    return torch_layer(_BiMPM(vectors, width, perspectives, max_words, dropout), as_given)
