"""The paper's USE-dense: a pretrained sentence encoder, through spacy-transformers, under a dense layer."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cache, partial
from typing import Any, cast

from spacy.tokens import Doc
from spacy.util import minibatch, registry
from spacy.vocab import Vocab
from spacy_transformers import FullTransformerBatch
from spacy_transformers.layers import TransformerModel
from spacy_transformers.span_getters import get_doc_spans
from thinc.api import Dropout, Model, Relu, chain, get_torch_default_device, torch2xp, xp2torch
from thinc.types import Floats2d
from transformers.utils import ModelOutput

from .. import hub
from ..torch_layer import Text, reduced_precision

_BATCH = 32
_MAX_REMEMBERED = 100_000


@registry.architectures("spacy_claims.SentenceEncoderDense.v1")
def build_sentence_encoder_dense(
    *, name: str, revision: str | None = None, width: int = 128, tune: bool = True, half_precision: bool = False
) -> Model[list[Text], Floats2d]:
    """With `tune`, the whole transformer is trained and saved. Without it, each sentence is encoded once per process.

    `half_precision` is several times faster where the hardware has it, but a vector then varies a little by batch.
    """
    if tune:
        transformer = _load(name, revision)
        forward, layers = partial(_tuned_forward, half_precision), [transformer]
    else:
        transformer, _ = _shared(name, revision, half_precision)
        forward, layers = partial(_frozen_forward, name, revision, half_precision), []
    pooled: Model = Model("pooled_transformer", forward, layers=layers, dims={"nO": transformer.get_dim("nO")})
    encoder: Model = chain(pooled, Relu(nO=width, nI=pooled.get_dim("nO")), Dropout())
    encoder.set_dim("nO", width)
    return encoder


def _load(name: str, revision: str | None) -> Model:
    return TransformerModel(str(hub.locate(name, revision)), get_doc_spans, {}, {}).initialize()


@cache
def _shared(name: str, revision: str | None, half_precision: bool) -> tuple[Model, dict[str, Any]]:
    return _load(name, revision), {}


def _tuned_forward(half_precision: bool, model: Model, texts: list[Text], is_train: bool) -> tuple[Any, Any]:
    return _pool(model.layers[0], [str(text) for text in texts], is_train, half_precision)


def _frozen_forward(
    name: str, revision: str | None, half_precision: bool, model: Model, texts: list[Text], is_train: bool
) -> tuple[Any, Any]:
    transformer, remembered = _shared(name, revision, half_precision)
    if len(remembered) > _MAX_REMEMBERED:
        remembered.clear()
    keys = [str(text) for text in texts]
    new = [key for key in dict.fromkeys(keys) if key not in remembered]
    remembered.update(zip(new, _pool(transformer, new, False, half_precision)[0], strict=True))
    return model.ops.xp.stack([remembered[key] for key in keys]), lambda _: []


def _pool(transformer: Model, texts: list[str], is_train: bool, half_precision: bool) -> tuple[Any, Callable]:
    """The mean of each text's word pieces. Texts of like length go together."""
    vectors, vocab, batches = transformer.ops.alloc2f(len(texts), transformer.get_dim("nO")), Vocab(), []
    for rows in minibatch(sorted(range(len(texts)), key=lambda row: len(texts[row])), _BATCH):
        # One token per Doc, as nothing here needs the alignment to tokens.
        docs = [Doc(vocab, words=[texts[row] or " "], spaces=[False]) for row in rows]
        with reduced_precision(get_torch_default_device(), training=True) if half_precision else nullcontext():
            output, backprop_batch = transformer(docs, is_train)
        states = output.model_output.last_hidden_state
        mask = xp2torch(output.wordpieces.attention_mask, device=states.device)[:, :, None]
        shares = mask / mask.sum(dim=1, keepdim=True)
        vectors[rows] = cast(Floats2d, torch2xp((states.detach() * shares).sum(dim=1).float(), ops=transformer.ops))
        if is_train:
            batches.append((rows, shares, output, backprop_batch))

    def backprop(d_vectors: Any) -> list[Any]:
        for rows, shares, output, backprop_batch in batches:
            d_states = ModelOutput(last_hidden_state=xp2torch(d_vectors[rows], device=shares.device)[:, None] * shares)
            backprop_batch(FullTransformerBatch(output.spans, output.wordpieces, d_states, output.align))
        return []

    return vectors, backprop
