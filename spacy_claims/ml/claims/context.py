"""Context across the sentences of a passage."""

from collections.abc import Callable
from typing import Any

import torch
from spacy.util import registry
from thinc.api import ArgsKwargs, Model, torch2xp, xp2torch
from thinc.types import Floats2d, Ragged
from torch.nn.utils.rnn import pack_sequence, pad_packed_sequence

from ..torch_layer import torch_layer
from .passages import N_FEATURES


class _Neighbours(torch.nn.Module):
    def __init__(self, input_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = torch.nn.Dropout(dropout)
        self.place = torch.nn.Linear(N_FEATURES, input_width)
        self.gru = torch.nn.GRU(input_width, width, bidirectional=True)

    def forward(self, rows: torch.Tensor, lengths: list[int]) -> torch.Tensor:
        own = self.dropout(rows[:, :-N_FEATURES]) + self.place(rows[:, -N_FEATURES:])
        states, _ = self.gru(pack_sequence(own.split(lengths), enforce_sorted=False))
        padded, sizes = pad_packed_sequence(states, batch_first=True)
        return torch.cat([own, padded[torch.arange(padded.shape[1]) < sizes[:, None]]], dim=1)


@registry.architectures("spacy_claims.SentenceGRU.v1")
def build_sentence_gru(*, input_width: int, width: int, dropout: float = 0.2) -> Model[Ragged, Floats2d]:
    """Each sentence's own vector and place, beside the states of a GRU that reads the passage both ways."""
    return torch_layer(_Neighbours(input_width, width, dropout), from_ragged, width=input_width + 2 * width)


def from_ragged(model: Model, rows: Ragged, is_train: bool) -> tuple[ArgsKwargs, Callable[[Any], Ragged]]:
    def backprop(gradients: ArgsKwargs) -> Ragged:
        return Ragged(torch2xp(gradients.args[0], ops=model.ops), rows.lengths)

    return ArgsKwargs(args=(xp2torch(rows.dataXd, requires_grad=is_train), rows.lengths.tolist()), kwargs={}), backprop
