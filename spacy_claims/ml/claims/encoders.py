"""The presets' sentence encoders."""

import re
import zlib
from functools import lru_cache

import torch
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..frozen import FrozenLayers, layer_range, run_layers, tunable_copy
from ..torch_layer import Opaque, Text, as_given, device_of, torch_layer

_WORD = re.compile(r"[^\W\d_]+|\d+|\S")
_MAX_WORDS = 120
_MAX_REMEMBERED = 60_000  # sentences, at about 30 kB each


@lru_cache(maxsize=100_000)
def _hashes(word: str) -> tuple[int, ...]:
    word = "0" if word.isdigit() else word
    return tuple(zlib.crc32(key.encode(errors="replace")) for key in (word, f"{word[:5]}<", f">{word[-3:]}"))


class _HashedCNN(torch.nn.Module):
    """Splits the text itself, so that a user's tokenizer or merged entities do not change what it sees."""

    def __init__(self, rows: int, embedding_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.embed = torch.nn.EmbeddingBag(rows, embedding_width, mode="sum")
        torch.nn.init.normal_(self.embed.weight, std=0.02)
        self.dropout = torch.nn.Dropout(dropout)
        self.window = torch.nn.Linear(3 * embedding_width, width)
        self.output = torch.nn.Sequential(torch.nn.Linear(3 * width, width), torch.nn.LayerNorm(width))

    def forward(self, texts: Opaque) -> torch.Tensor:
        # All sentences stand in one row with an empty word at each end, which needs no padding.
        words = [["", *_WORD.findall(str(text).lower())[:_MAX_WORDS], ""] for text in texts.value]
        device = device_of(self)
        hashes = torch.tensor([_hashes(word) for sentence in words for word in sentence], device=device)
        lengths = torch.tensor([len(sentence) for sentence in words], device=device)
        embedded = self.embed(hashes % self.embed.num_embeddings)
        embedded = embedded * self.dropout(torch.ones_like(embedded[:, :1]))  # whole words
        states = self.window(torch.cat([embedded.roll(1, 0), embedded, embedded.roll(-1, 0)], dim=1)).relu()
        ends = lengths.cumsum(0)
        starts = ends - lengths
        inside = torch.ones_like(states[:, :1]).index_fill(0, torch.cat([starts, ends - 1]), 0)
        states, positions = states * inside, torch.arange(len(states), device=device)
        pooled = [torch.nn.functional.embedding_bag(positions, states, starts, mode=mode) for mode in ("max", "mean")]
        opening = states[starts + 1] + states[torch.minimum(starts + 3, ends - 1)]
        return self.output(torch.cat([*pooled, opening], dim=1))


@registry.architectures("spacy_claims.HashedCNN.v1")
def build_hashed_cnn(*, rows: int, embedding_width: int, width: int, dropout: float) -> Model[list[Text], Floats2d]:
    """Hashed words, prefixes and suffixes under one convolution. It needs no vocabulary and no download."""
    return torch_layer(_HashedCNN(rows, embedding_width, width, dropout), as_given, width=width)


class _TunedTop(torch.nn.Module):
    def __init__(self, frozen: FrozenLayers, tuned_layers: int, width: int) -> None:
        super().__init__()
        self.frozen = frozen
        top = layer_range(frozen.transformer, frozen.depth, frozen.depth + tuned_layers)
        self.top = tunable_copy(top)
        self.output = torch.nn.Sequential(torch.nn.Linear(2 * frozen.width, width), torch.nn.LayerNorm(width))
        self.remembered: dict[str, torch.Tensor] = {}

    def forward(self, texts: Opaque) -> torch.Tensor:
        lower = self._remembered_states(texts.value) if self.training else self.frozen.states(texts.value)
        states = run_layers(self.top, lower, training=self.training)
        return self.output(torch.stack([torch.cat([state[0], state.mean(0)]) for state in states]))

    def _remembered_states(self, texts: list[Text]) -> list[torch.Tensor]:
        """The frozen layers give the same answer in every epoch."""
        keys = [str(text) for text in texts]
        new = [key for key in dict.fromkeys(keys) if key not in self.remembered]
        fresh = dict(zip(new, (state.half() for state in self.frozen.states(new, training=True)), strict=True))
        if len(self.remembered) < _MAX_REMEMBERED:
            self.remembered |= fresh
        return [fresh[key] if key in fresh else self.remembered[key] for key in keys]


@registry.architectures("spacy_claims.TunedTopEncoder.v1")
def build_tuned_top_encoder(
    *, name: str, revision: str | None = None, depth: int, tuned_layers: int, width: int
) -> Model[list[Text], Floats2d]:
    """Our own copy of a hub encoder's next `tuned_layers` layers, on top of its first `depth`, which stay shared."""
    return torch_layer(_TunedTop(FrozenLayers(name, revision, depth), tuned_layers, width), as_given, width=width)
