"""The CNN of Zerva et al. (2020), over a frozen encoder's last four layers."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

import numpy
import torch
from spacy.util import registry

from .. import hub
from ..torch_layer import Opaque, as_given, device_of, reduced_precision, torch_layer
from .pair_classifier import Pair, encode_pairs, in_batches
from .ranker import Scorer

_LAYERS = 4
_PLACES = {"none": 0, "sid": 1, "sid+ssid": 2}


class _PairCNN(torch.nn.Module):
    """Each chosen token is a channel, and its image is layers by hidden units."""

    def __init__(
        self,
        encoder: tuple[str, str | None],
        tokens: str,
        positions: str,
        max_pieces: int,
        filters: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.encoder, self.tokens, self.places, self.max_pieces = encoder, tokens, _PLACES[positions], max_pieces
        self.channels = {"cls": 1, "cls+sep": 3, "all": max_pieces}[tokens]
        layers, width = [], hub.load(*encoder).transformer.config.hidden_size
        for channels in (self.channels, filters, filters):
            convolution = torch.nn.Conv2d(channels, filters, 3, padding=1)
            layers += [convolution, torch.nn.ReLU(), torch.nn.MaxPool2d(3, stride=2, padding=1)]
            width = (width + 1) // 2
        self.convolutions = torch.nn.Sequential(*layers, torch.nn.Flatten(), torch.nn.Dropout(dropout))
        self.output = torch.nn.Linear(filters * width + self.places, 1)

    def forward(self, given: Opaque) -> torch.Tensor:
        places = numpy.array([shortlist.search.places[i] for shortlist in given.value for i in shortlist.picks.flat])
        scaled = torch.tensor(places[:, : self.places] / 100, dtype=torch.float32, device=device_of(self))
        return in_batches(
            partial(self._score, scaled), [pair for shortlist in given.value for pair in shortlist.pairs()]
        )

    def _score(self, places: torch.Tensor, pairs: Sequence[Pair], indices: list[int]) -> torch.Tensor:
        features = self.convolutions(self._images(pairs).to(places.device))
        return self.output(torch.cat([features, places[indices]], dim=1))[:, 0]

    def _images(self, pairs: Sequence[Pair]) -> torch.Tensor:
        loaded: Any = hub.load(*self.encoder)
        batch = encode_pairs(loaded.tokenizer, pairs, self.max_pieces).to(loaded.transformer.device)
        with torch.no_grad(), reduced_precision(loaded.transformer.device, training=self.training):
            layers = loaded.transformer(**batch, output_hidden_states=True).hidden_states[-_LAYERS:]
        states, mask = torch.stack(layers, dim=2).float(), batch["attention_mask"]
        if self.tokens == "all":
            padding = (0, 0, 0, 0, 0, self.channels - states.shape[1])
            return torch.nn.functional.pad(states * mask[:, :, None, None], padding)
        first_separator = (batch["input_ids"] == loaded.tokenizer.sep_token_id).int().argmax(dim=1)
        chosen = torch.stack([torch.zeros_like(first_separator), first_separator, mask.sum(dim=1) - 1], dim=1)
        return states[torch.arange(len(states))[:, None], chosen[:, : self.channels]]


@registry.architectures("spacy_claims.PairCNN.v1")
def build_pair_cnn(
    *,
    name: str,
    revision: str | None = None,
    tokens: Literal["cls", "cls+sep", "all"] = "cls+sep",
    positions: Literal["none", "sid", "sid+ssid"] = "none",
    max_pieces: int = 128,
    filters: int = 16,
    dropout: float = 0.1,
) -> Scorer:
    """`positions` adds the sentence's number in the paper (sid) and in its section (ssid) to the linear layer."""
    return torch_layer(_PairCNN((name, revision), tokens, positions, max_pieces, filters, dropout), as_given)
