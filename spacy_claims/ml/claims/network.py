"""Claim networks: passages in, and out one row of logits per sentence and member of the ensemble.

Column 0 is "claim". Further columns, if any, are the discourse labels. A member that did not read a sentence gives NaN.
"""

from collections.abc import Callable
from typing import Any

import numpy
from spacy.util import registry
from thinc.api import Dropout, Linear, Model, Relu, chain
from thinc.types import Floats2d, Floats3d, Ragged

from ..torch_layer import Text
from .labels import DISCOURSE
from .passages import Passage

Network = Model[list[Passage], Floats3d]


@registry.architectures("spacy_claims.ClaimNetwork.v1")
def build_claim_network(
    *,
    encoder: Model[list[Text], Floats2d],
    head: Model[Floats2d, Floats2d],
    context: Model[Ragged, Floats2d] | None = None,
    freeze_encoder: bool = False,
) -> Network:
    """Without a `context`, each sentence is judged by its words alone, as in ClaimDistiller."""
    return Model(
        "claim_network",
        _forward,
        init=_init,
        layers=[layer for layer in (encoder, context, head) if layer is not None],
        refs={"tok2vec": encoder, "context": context, "head": head},
        attrs={"freeze_encoder": freeze_encoder},
    )


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    *lower, head = model.layers
    for layer in lower:
        layer.initialize()
    head.initialize(X=model.ops.alloc2f(1, lower[-1].get_dim("nO")))


def _forward(model: Model, passages: list[Passage], is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    ops, context = model.ops, model.maybe_get_ref("context")
    tune_encoder = is_train and not model.attrs["freeze_encoder"]
    vectors, backprop_encoder = model.get_ref("tok2vec")([s for p in passages for s in p.sentences], tune_encoder)
    rows, backprop_context = vectors, None
    if context is not None:
        features = ops.xp.asarray(numpy.concatenate([passage.features for passage in passages]))
        lengths = ops.asarray1i([len(passage.sentences) for passage in passages])
        rows, backprop_context = context(Ragged(ops.xp.hstack([vectors, features]), lengths), is_train)
    logits, backprop_head = model.get_ref("head")(rows, is_train)

    def backprop(d_logits: Any) -> list[Any]:
        d_rows = backprop_head(ops.as_contig(d_logits[:, 0]))
        if backprop_context is not None:
            d_rows = ops.as_contig(backprop_context(d_rows).dataXd[:, : vectors.shape[1]])
        if tune_encoder:
            backprop_encoder(d_rows)
        return []

    return logits[:, None], backprop


@registry.architectures("spacy_claims.DenseHead.v1")
def build_dense_head(*, hidden_width: int, discourse: bool = False) -> Model[Floats2d, Floats2d]:
    """Two dense layers. With `discourse`, it also learns the labels that structured abstracts supply."""
    output = Linear(nO=1 + discourse * len(DISCOURSE))
    layers: list[Model] = [Dropout(0.0), Relu(nO=hidden_width), Dropout(0.0), output]
    head: Model[Floats2d, Floats2d] = chain(*layers)
    head.set_ref("output", output)
    return head


@registry.architectures("spacy_claims.ClaimCascade.v1")
def build_claim_cascade(*, screen: Network, reader: Network, share: float, lowest_logit: float) -> Network:
    """A cheap `screen` scores every sentence, and the costly `reader` joins it on the likeliest `share` of a passage.

    Below `lowest_logit` the reader is spared even those, except in training, where the screen knows the answers.
    """
    return Model(
        "claim_cascade",
        _cascade_forward,
        init=_cascade_init,
        layers=[screen, reader],
        refs={"screen": screen, "tok2vec": reader.get_ref("tok2vec")},
        attrs={"share": share, "lowest_logit": lowest_logit},
    )


def _cascade_init(model: Model, X: Any = None, Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize()


def _cascade_forward(model: Model, passages: list[Passage], is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    screen, reader = model.layers
    screened, backprop_screen = screen(passages, is_train)
    logits = model.ops.to_numpy(screened[:, 0, 0])
    shortlists, rows, start = [], [], 0
    for passage in passages:
        own = logits[start : start + len(passage.sentences)]
        likeliest = numpy.argsort(-own, kind="stable")[: int(numpy.ceil(model.attrs["share"] * len(own)))]
        if chosen := [i for i in sorted(likeliest) if is_train or own[i] >= model.attrs["lowest_logit"]]:
            shortlists.append(passage.select(chosen))
            rows += [start + i for i in chosen]
        start += len(own)
    read = model.ops.xp.full_like(screened, numpy.nan)
    if shortlists:
        read[rows], backprop_reader = reader(shortlists, is_train)

    def backprop(d_logits: Any) -> list[Any]:
        backprop_reader(d_logits[rows, 1:])
        return backprop_screen(d_logits[:, :1])

    return model.ops.xp.concatenate([screened, read], axis=1), backprop
