"""A linear-chain CRF over the sentences of an abstract, after Achakulvisut et al. (2019)."""

import torch
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d, Ragged
from torch.nn.utils.rnn import pad_sequence

from ..claims.context import from_ragged
from ..torch_layer import torch_layer


def claim_log_odds(emissions: torch.Tensor, lengths: list[int], transitions: torch.Tensor) -> torch.Tensor:
    """Each sentence's marginal log-odds of label 1, by the forward-backward algorithm.

    `transitions[a, b]` scores label b after label a, and label 2 stands for either end of the abstract.
    """
    chains = emissions.split(lengths)
    before = _messages(chains, transitions)
    after = [messages.flip(0) for messages in _messages([chain.flip(0) for chain in chains], transitions.T)]
    scores = torch.cat(before) + emissions + torch.cat(after)
    return scores[:, 1:] - scores[:, :1]


def _messages(chains: list[torch.Tensor], transitions: torch.Tensor) -> list[torch.Tensor]:
    """For each sentence and label, the log of the summed scores of all ways to reach it."""
    messages = [transitions[2, :2].expand(len(chains), 2)]
    for emissions in pad_sequence(chains)[:-1]:
        messages.append(((messages[-1] + emissions)[:, :, None] + transitions[:2, :2]).logsumexp(dim=1))
    return [own[: len(chain)] for own, chain in zip(torch.stack(messages, dim=1), chains, strict=True)]


class _CRF(torch.nn.Module):
    def __init__(self, input_width: int) -> None:
        super().__init__()
        self.emit = torch.nn.Linear(input_width, 2)
        self.transitions = torch.nn.Parameter(torch.zeros(3, 3))

    def forward(self, rows: torch.Tensor, lengths: list[int]) -> torch.Tensor:
        vectors = rows[:, : self.emit.in_features]  # without the features of place, which this baseline never had
        return claim_log_odds(self.emit(vectors), lengths, self.transitions)


@registry.architectures("spacy_claims.SentenceCRF.v1")
def build_sentence_crf(*, input_width: int) -> Model[Ragged, Floats2d]:
    """A `context` that gives the logits itself, so its `head` is `noop.v1`. It learns from each marginal."""
    return torch_layer(_CRF(input_width), from_ragged, width=1)
