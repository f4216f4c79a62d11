"""Scorers that need no network to read the pair: a linear ranker over features, and plain BM25."""

from collections.abc import Callable
from typing import Any

import numpy
import torch
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats1d
from torch.nn.functional import logsigmoid

from ..torch_layer import Opaque, as_given, device_of, torch_layer
from .features import Features
from .search import Shortlist

Scorer = Model[list[Shortlist], Floats1d]  # the log-odds of every pair, in the order of the shortlists' picks


class _Ranker(torch.nn.Module):
    """The odds of a pair are its share of the shortlist, times the chance that the paper matches the citance at all.

    Whole papers and lone abstracts share their weights, and each adds its own: what comes early in a paper is
    cited most, and what comes late in an abstract.
    """

    def __init__(self, features: list[Features], penalty: float) -> None:
        super().__init__()
        self.features, self.penalty = features, penalty
        self.shows_match = [kind.shows_match for kind in features for _ in range(kind.width)]
        width = len(self.shows_match)
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))
        self.rank = torch.nn.Parameter(torch.zeros(3, width))  # for papers, for abstracts, for both
        self.match = torch.nn.Parameter(torch.zeros(3, sum(self.shows_match)))
        self.bias = torch.nn.Parameter(torch.zeros(2, 2))

    def read(self, shortlist: Shortlist, *, training: bool) -> torch.Tensor:
        for kind in self.features:
            if kind not in shortlist.memo:
                shortlist.memo[kind] = kind(shortlist, training=training).astype("float32")
        values = numpy.concatenate([shortlist.memo[kind] for kind in self.features], axis=-1)
        return torch.from_numpy(values).to(device_of(self))

    def forward(self, given: Opaque) -> torch.Tensor:
        citances = sum(len(shortlist.picks) for shortlist in given.value)
        rank = penalised(self.rank, self.penalty * citances)
        match = penalised(self.match, self.penalty * citances / 100)
        rank, match, logits = rank[:2] + rank[2], match[:2] + match[2], []
        for shortlist in given.value:
            kind = int(shortlist.search.abstract_only)
            values = (self.read(shortlist, training=self.training) - self.centre) / self.scale
            matches = values.amax(dim=1)[:, self.shows_match] @ match[kind] + self.bias[kind, 0]
            shares = (values @ rank[kind]).log_softmax(dim=1)
            logits.append((shares + logsigmoid(matches)[:, None] + self.bias[kind, 1]).flatten())
        return torch.cat(logits)


def penalised(weights: torch.Tensor, strength: float) -> torch.Tensor:
    """The weights, with an L2 penalty added to their gradient. The optimizer has only one for the whole pipeline."""
    view = weights.view_as(weights)
    if view.requires_grad and torch.is_grad_enabled():
        view.register_hook(lambda gradient: gradient + strength * weights.detach())
    return view


def _initialize(model: Model, X: list[Shortlist] | None = None, Y: Any = None) -> None:
    ranker = model.shims[0]._model
    if X:
        values = torch.cat([ranker.read(shortlist, training=True).flatten(0, 1) for shortlist in X])
        # Rounded as they will be saved.
        ranker.centre.copy_(values.mean(dim=0).half())
        ranker.scale.copy_(values.std(dim=0, correction=0).clamp(min=0.05).half())


@registry.architectures("spacy_claims.FeatureRanker.v1")
def build_feature_ranker(*, features: dict[str, Any], penalty: float = 0.15) -> Scorer:
    """A linear ranker with calibrated scores. `penalty` is the strength of L2 regularisation per citance."""
    kinds = [kind for _, kind in sorted(features.items()) if kind is not None]
    layer = torch_layer(_Ranker(kinds, penalty), as_given)
    layer.init = _initialize
    return layer


@registry.architectures("spacy_claims.BM25.v1")
def build_bm25() -> Scorer:
    """The baseline: stemmed, without stop words and markers. It learns nothing, and its scores are not calibrated."""
    return Model("bm25", _forward_bm25)


def _forward_bm25(model: Model, shortlists: list[Shortlist], is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    scores = [
        shortlist.search.term_index.bm25({term: 1.0 for term, _ in query.terms})[picks]
        for shortlist in shortlists
        for query, picks in zip(shortlist.search.queries, shortlist.picks, strict=True)
    ]
    return model.ops.asarray1f(numpy.log(numpy.concatenate(scores) / 50 + 1e-6)), lambda _: []
