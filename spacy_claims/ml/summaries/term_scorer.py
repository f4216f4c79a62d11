"""The presets' network. For each word and word pair of a sentence: would a written summary have it?"""

from collections.abc import Callable
from typing import Any

import numpy
import torch
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import nn

from ..torch_layer import Opaque, as_given, device_of, torch_layer
from .features import SENTENCE_FEATURES, TERM_FEATURES, features_of
from .source import Source

_UNUSED = numpy.iinfo("int64").max


class TermNetwork(nn.Module):
    """Only words that many training papers use get an embedding, so another field's terms are merely unknown."""

    def __init__(self, vocabulary: int, word_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.register_buffer("known", torch.full((vocabulary,), _UNUSED))
        self.embed = nn.Embedding(vocabulary + 1, word_width)
        nn.init.normal_(self.embed.weight, std=0.1)
        self.dropout = dropout
        self.word = nn.Linear(2 * TERM_FEATURES + word_width, width)
        self.sentence = nn.Sequential(
            nn.Linear(width + word_width + SENTENCE_FEATURES, width), nn.ReLU(), nn.Linear(width, width)
        )
        self.window = nn.Linear(2 * width, width)
        self.head = nn.Linear(width, 2)

    def learn_vocabulary(self, sources: list[Source]) -> None:
        used = [numpy.unique(source.terms(source.candidates)[:, 0]) for source in sources]
        words, papers = numpy.unique(numpy.concatenate(used), return_counts=True)
        common = numpy.sort(words[numpy.argsort(-papers, kind="stable")[: len(self.known)]])
        self.known[: len(common)] = torch.from_numpy(common)

    def forward(self, source: Opaque) -> torch.Tensor:
        words, terms, sentences, lengths = (torch.from_numpy(a).to(device_of(self)) for a in features_of(source.value))
        places = torch.searchsorted(self.known, words) % len(self.known)
        is_known = self.known[places] == words
        if self.training:
            is_known &= torch.rand(len(words), device=words.device) >= self.dropout
        embedded = self.embed((places + 1) * is_known)
        hidden = self.word(torch.cat([terms.float(), embedded], dim=1)).relu()

        owners, ends = torch.repeat_interleave(lengths), lengths.cumsum(0)
        pooled = hidden.new_zeros(len(lengths), hidden.shape[1]).index_add(0, owners, hidden) / lengths[:, None]
        context = self.sentence(torch.cat([pooled, embedded[ends - lengths], sentences.float()], dim=1))
        following = hidden.roll(-1, 0).index_fill(0, ends - 1, 0.0)
        return self.head((self.window(torch.cat([hidden, following], dim=1)) + context.index_select(0, owners)).relu())


@registry.architectures("spacy_claims.SummaryTermScorer.v1")
def build_term_scorer(
    *, vocabulary: int = 1000, word_width: int = 16, width: int = 48, dropout: float = 0.2
) -> Model[Source, Floats2d]:
    """A paper to two logits per word of its candidates: for the word, and for its pair with the next.

    `dropout` is the share of words that training treats as unknown.
    """
    network = torch_layer(TermNetwork(vocabulary, word_width, width, dropout), convert_inputs=as_given)
    return Model("term_scorer", _forward, init=_init, layers=[network], attrs={"scores_terms": True})


def _forward(model: Model, source: Source, is_train: bool) -> tuple[Floats2d, Callable[[Any], Any]]:
    return model.layers[0](source, is_train)


def _init(model: Model, X: list[Source] | None = None, Y: Any = None) -> None:
    if X:
        model.layers[0].shims[0]._model.learn_vocabulary(X)
