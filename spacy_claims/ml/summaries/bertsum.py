"""BERTSum (Liu 2019), as Zerva et al. (2020) use it: one transformer reads many sentences, each behind a [CLS]."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from spacy.util import registry
from thinc.api import Model, chain
from thinc.types import Floats2d
from torch import nn

from .. import hub
from ..frozen import layer_range, tunable_copy
from ..torch_layer import Opaque, as_given, device_of, reduced_precision, torch_layer
from .source import Source


class Window(NamedTuple):
    pieces: list[int]
    segments: list[int]
    starts: list[int]  # where each sentence's [CLS] stands


def windows(sentences: Sequence[list[int]], size: int) -> Iterator[Window]:
    """Whole sentences, each with its [CLS] and [SEP], in runs of at most `size` pieces. None is left out."""
    window = Window([], [], [])
    for number, pieces in enumerate(sentences):
        if window.pieces and len(window.pieces) + len(pieces) > size:
            yield window
            window = Window([], [], [])
        window.starts.append(len(window.pieces))
        window.pieces.extend(pieces)
        window.segments.extend([number % 2] * len(pieces))
    if window.pieces:
        yield window


class BertSumEncoder(nn.Module):
    def __init__(self, name: str, revision: str | None, depth: int | None, window: int) -> None:
        super().__init__()
        self.hub_name = name, revision
        transformer = hub.load(name, revision).transformer
        config = transformer.config
        if getattr(config, "type_vocab_size", 0) < 2:
            raise ValueError(f"BERTSum alternates between two segment embeddings, which {name} does not have.")
        self.embeddings = tunable_copy(transformer.embeddings)
        self.layers = tunable_copy(layer_range(transformer, 0, depth or config.num_hidden_layers))
        self.width, self.window = config.hidden_size, min(window, config.max_position_embeddings)
        self.requires_grad_(True).train()

    def forward(self, source: Opaque) -> torch.Tensor:
        texts = [source.value.sentences[i].text for i in source.value.candidates]
        pieces = hub.load(*self.hub_name).tokenizer(texts, truncation=True, max_length=self.window)["input_ids"]
        runs = list(windows(pieces, self.window))
        # One look-up for the whole paper, since each costs a gradient the size of the vocabulary.
        ids = torch.tensor([piece for run in runs for piece in run.pieces], device=device_of(self))
        embedded = self.embeddings.word_embeddings(ids).split([len(run.pieces) for run in runs])
        return torch.cat([self._read(run, vectors) for run, vectors in zip(runs, embedded, strict=True)])

    def _read(self, window: Window, vectors: torch.Tensor) -> torch.Tensor:
        segments = torch.tensor([window.segments], device=vectors.device)
        with reduced_precision(vectors.device, training=self.training):
            states = self.layers(self.embeddings(inputs_embeds=vectors[None], token_type_ids=segments))[0]
        return states[0, window.starts].float()


@registry.architectures("spacy_claims.BertSumEncoder.v1")
def build_bertsum_encoder(
    *, name: str, revision: str | None = None, depth: int | None = None, window: int = 512
) -> Model[Source, Floats2d]:
    """A vector per candidate. A long paper is read in several windows. `depth` keeps only the first layers."""
    module = BertSumEncoder(name, revision, depth, window)
    return torch_layer(module, convert_inputs=as_given, width=module.width)


class TransformerHead(nn.Module):
    def __init__(self, width: int, depth: int, heads: int, hidden_width: int, dropout: float) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(
                nn.TransformerEncoderLayer(width, heads, hidden_width, dropout, "gelu", norm_first=True)
                for _ in range(depth)
            ),
            nn.LayerNorm(width),
            nn.Linear(width, 1),
        )

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        count, width = vectors.shape
        angles = torch.arange(count)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
        return self.layers(vectors + torch.stack([angles.sin(), angles.cos()], dim=2).flatten(1).to(vectors))


class LSTMHead(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, width // 2, bidirectional=True)
        self.output = nn.Sequential(nn.LayerNorm(width), nn.Dropout(dropout), nn.Linear(width, 1))

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        return self.output(self.lstm(vectors)[0])


@registry.architectures("spacy_claims.BertSumLinear.v1")
def build_linear(*, encoder: Model[Source, Floats2d]) -> Model[Source, Floats2d]:
    return _with_head(encoder, nn.Linear(encoder.get_dim("nO"), 1))


@registry.architectures("spacy_claims.BertSumTransformer.v1")
def build_transformer(
    *, encoder: Model[Source, Floats2d], depth: int = 2, heads: int = 8, hidden_width: int = 2048, dropout: float = 0.1
) -> Model[Source, Floats2d]:
    """Transformer layers over all the paper's sentence vectors, across the encoder's windows."""
    return _with_head(encoder, TransformerHead(encoder.get_dim("nO"), depth, heads, hidden_width, dropout))


@registry.architectures("spacy_claims.BertSumBiLSTM.v1")
def build_bilstm(*, encoder: Model[Source, Floats2d], dropout: float = 0.1) -> Model[Source, Floats2d]:
    """A BiLSTM over all the paper's sentence vectors, across the encoder's windows."""
    return _with_head(encoder, LSTMHead(encoder.get_dim("nO"), dropout))


def _with_head(encoder: Model[Source, Floats2d], head: nn.Module) -> Model[Source, Floats2d]:
    model: Model = chain(encoder, torch_layer(head, width=1))
    model.init = _already_built
    return model


def _already_built(model: Model, X: Any = None, Y: Any = None) -> None:
    """`chain` would run the encoder on sample papers to find widths that torch already knows."""


@registry.misc("spacy_claims.NoamSchedule.v1")
def noam_schedule(*, rate: float, warmup_steps: int) -> Iterator[float]:
    """BERTSum's learning rate, which peaks at rate / sqrt(warmup_steps)."""
    for step in itertools.count(1):
        yield rate * min(step**-0.5, step * warmup_steps**-1.5)
