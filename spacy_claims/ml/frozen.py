"""The frozen lower layers of a hub encoder, which all components share."""

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any
from weakref import WeakKeyDictionary

import torch
from spacy.tokens import Doc, Span
from spacy.util import registry
from thinc.api import Model, torch2xp
from thinc.types import Floats2d
from torch.nn.utils.rnn import pad_sequence

from . import hub
from .torch_layer import Text, reduced_precision

MAX_PIECES = 96
_BATCH_PIECES = {"cpu": 768, "cuda": 32_768}  # on a CPU, a batch that fits the cache beats a large one

_pooled: WeakKeyDictionary[Doc, dict[tuple[Any, ...], torch.Tensor]] = WeakKeyDictionary()


@dataclass(frozen=True)
class FrozenLayers:
    """The embeddings and first `depth` layers of a BERT-like encoder. Only the name is held, so it pickles."""

    name: str
    revision: str | None
    depth: int

    @property
    def transformer(self) -> Any:
        return hub.load(self.name, self.revision).transformer

    @property
    def width(self) -> int:
        return self.transformer.config.hidden_size

    def states(self, texts: Sequence[Text], *, training: bool = False) -> list[torch.Tensor]:
        """One vector per word piece of each text."""
        if not texts:
            return []
        tokenizer, device = hub.load(self.name, self.revision).tokenizer, self.transformer.device
        pieces = tokenizer([str(text) for text in texts], truncation=True, max_length=MAX_PIECES)["input_ids"]
        inputs = [torch.tensor(ids, device=device) for ids in pieces]
        with torch.no_grad():
            embed, padding = self.transformer.embeddings, tokenizer.pad_token_id
            states = run_layers(_lower_layers(self), inputs, embed=embed, padding=padding, training=training)
        for text, state in zip(texts, states, strict=True):
            if isinstance(text, Span):
                _pooled.setdefault(text.doc, {})[self._key(text)] = state.mean(0)
        return states

    def vectors(self, texts: Sequence[Text]) -> torch.Tensor:
        """One mean-pooled vector per text. A sentence that another component has read is not read again."""
        known = [_pooled.get(t.doc, {}).get(self._key(t)) if isinstance(t, Span) else None for t in texts]
        fresh = iter(self.states([text for text, vector in zip(texts, known, strict=True) if vector is None]))
        rows = [next(fresh).mean(0) if vector is None else vector for vector in known]
        return torch.stack(rows) if rows else torch.zeros(0, self.width, device=self.transformer.device)

    def _key(self, span: Span) -> tuple[Any, ...]:
        return self, span.start_char, span.end_char


def layer_range(transformer: Any, start: int, end: int) -> torch.nn.Module:
    """The transformer's own stack, cut down to some of its layers, whose weights it shares."""
    stack = getattr(transformer, "encoder", None) or getattr(transformer, "transformer", None)
    if not hasattr(stack, "layer") or len(stack.layer) < end:  # type: ignore[union-attr]
        raise ValueError(f"This needs a BERT-like encoder of at least {end} layers, unlike {transformer.name_or_path}.")
    part: Any = copy.copy(stack)
    part._modules = {**part._modules, "layer": part.layer[start:end]}
    return part


def tunable_copy(part: torch.nn.Module) -> torch.nn.Module:
    """Without the hooks that transformers leaves on a model that was asked for hidden states: they do not pickle."""
    own = copy.deepcopy(part).requires_grad_(True)
    for module in own.modules():
        module._forward_hooks.clear()
    return own


@cache
def _lower_layers(frozen: FrozenLayers) -> torch.nn.Module:
    return layer_range(frozen.transformer, 0, frozen.depth)


def run_layers(
    layers: torch.nn.Module,
    inputs: list[torch.Tensor],
    *,
    embed: Callable[..., Any] | None = None,
    padding: int = 0,
    training: bool = False,
) -> list[torch.Tensor]:
    """Run sequences of like length together, since padding is most of the work otherwise."""
    outputs = list(inputs)
    for batch in _by_length(inputs):
        padded = pad_sequence([inputs[i] for i in batch], batch_first=True, padding_value=padding)
        lengths = [len(inputs[i]) for i in batch]
        device = padded.device
        is_padding = torch.arange(padded.shape[1], device=device) >= torch.tensor(lengths, device=device)[:, None]
        with reduced_precision(device, training=training):
            hidden = embed(padded) if embed else padded.float()
            states = layers(hidden, attention_mask=is_padding[:, None, None, :] * -1e4)[0].float()
        for i, length, state in zip(batch, lengths, states.unbind(), strict=True):
            outputs[i] = state[:length]
    return outputs


def _by_length(inputs: list[torch.Tensor]) -> Iterator[list[int]]:
    order = sorted(range(len(inputs)), key=lambda i: -len(inputs[i]))
    start = 0
    while start < len(order):
        longest = inputs[order[start]]
        size = max(_BATCH_PIECES.get(longest.device.type, 4096) // len(longest), 1)
        yield order[start : start + size]
        start += size


@registry.architectures("spacy_claims.FrozenEncoder.v1")
def build_frozen_encoder(*, name: str, revision: str | None = None, depth: int = 4) -> Model[list[Text], Floats2d]:
    """Texts to the pooled vectors of a hub encoder's first `depth` layers. It has nothing to train or save."""
    frozen = FrozenLayers(name, revision, depth)
    return Model("frozen_encoder", partial(_forward, frozen), dims={"nO": frozen.width})


def _forward(frozen: FrozenLayers, model: Model, texts: list[Text], is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    return torch2xp(frozen.vectors(texts), ops=model.ops), lambda _: []
