"""A second look, with a pretrained encoder, at the few sentences that a cheap network likes best."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy.util import registry
from thinc.api import Linear, Model, zero_init
from thinc.types import Floats2d

from ..torch_layer import Text
from .features import Floats, features_of
from .source import Source

_LIKENESSES = 3
_VECTOR_SCALE = 0.3  # a few papers can teach three likenesses, but only a little about hundreds of dimensions


@registry.architectures("spacy_claims.SummaryRereader.v1")
def build_rereader(
    *, scorer: Model[Source, Floats2d], encoder: Model[list[Text], Floats2d], shortlist: int = 20
) -> Model[Source, Floats2d]:
    """Shift the logits that a term `scorer` gives its best `shortlist` sentences by what they mean.

    The shift starts at zero, and `encoder` is not trained. Its work does not grow with the paper.
    """
    head = Linear(2, encoder.get_dim("nO") + _LIKENESSES, init_W=zero_init)
    return Model(
        "rereader",
        _forward,
        init=_init,
        layers=[scorer, encoder, head],
        refs={"scorer": scorer},
        attrs={"scores_terms": True, "shortlist": shortlist},
    )


def _init(model: Model, X: list[Source] | None = None, Y: Any = None) -> None:
    scorer, encoder, head = model.layers
    scorer.initialize(X=X)
    encoder.initialize()
    head.initialize()


def _forward(model: Model, source: Source, is_train: bool) -> tuple[Floats2d, Callable[[Floats2d], Any]]:
    scorer, encoder, head = model.layers
    ops: Any = model.ops  # its array types refuse numpy's
    lengths = features_of(source).lengths
    logits, backprop_scorer = scorer(source, is_train)
    firsts = lengths.cumsum() - lengths
    scores = numpy.add.reduceat(ops.to_numpy(ops.sigmoid(logits)).mean(axis=1), firsts) / lengths
    best = numpy.argsort(-scores, kind="stable")[: model.attrs["shortlist"]]
    meanings = _meanings(encoder, source, [source.candidates[i] for i in best], scores[best])
    shifts, backprop_head = head(ops.asarray2f(meanings), is_train)
    shift_of = ops.alloc2f(len(lengths), 2)
    shift_of[best] = shifts

    def backprop(d_logits: Floats2d) -> Any:
        backprop_head(ops.reduce_sum(d_logits, ops.asarray1i(lengths))[best])
        return backprop_scorer(d_logits)

    return logits + shift_of[numpy.repeat(numpy.arange(len(lengths)), lengths)], backprop


def _meanings(encoder: Model, source: Source, best: list[int], scores: Floats) -> Floats:
    """Each sentence's vector, less the paper's topic, and its likeness to the title and to the other sentences."""
    title = [i for i, sentence in enumerate(source.sentences[:1]) if sentence.role == "title"]
    known = source.memo.setdefault(encoder.id, {})
    if unread := [i for i in title + best if i not in known]:
        fresh = encoder.ops.to_numpy(encoder.predict([source.text(i) for i in unread]))
        known.update(zip(unread, fresh / numpy.linalg.norm(fresh, axis=1, keepdims=True), strict=True))
    vectors = numpy.stack([known[i] for i in best])
    to_others = vectors @ vectors.T * (1 - numpy.eye(len(best)))
    to_title = vectors @ known[title[0]] if title else numpy.zeros(len(best))
    likenesses = numpy.stack([to_title, to_others @ scores / scores.sum(), to_others.max(axis=1)], axis=1)
    return numpy.hstack([5 * (likenesses - likenesses.mean(axis=0)), _VECTOR_SCALE * (vectors - vectors.mean(axis=0))])
