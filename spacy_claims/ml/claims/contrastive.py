"""ClaimDistiller's first stage, as an objective for `spacy pretrain`."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from spacy.tokens import Doc, Span
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Linear, Model, Ops, Relu, chain, torch2xp, xp2torch

from ...sentences import sentences
from .labels import Label, gold_labels


def supervised_contrastive_loss(vectors: torch.Tensor, labels: torch.Tensor, temperature: float) -> torch.Tensor:
    """Khosla et al.'s loss, averaged over the samples that share their label with another."""
    unit = torch.nn.functional.normalize(vectors, dim=1)
    itself = torch.eye(len(unit), dtype=torch.bool, device=unit.device)
    log_shares = (unit @ unit.T / temperature).masked_fill(itself, -1e9).log_softmax(dim=1)
    positives = (labels[:, None] == labels[None, :]) & ~itself
    counts = positives.sum(dim=1)
    return -((log_shares * positives).sum(dim=1) / counts.clamp(min=1)).sum() / (counts > 0).sum().clamp(min=1)


@registry.architectures("spacy_claims.SupervisedContrastive.v1")
def create_contrastive_objective(
    *,
    temperature: float = 0.05,
    projection: int = 128,
    augment: Callable[[str], str] | None = None,
    views: int = 1,
    balance: bool = False,
) -> Callable[[Vocab, Model], Model]:
    """Draw claims together, and the other sentences too, behind a projection that is thrown away afterwards.

    A batch of N sentences becomes N augmented samples, or 2N with `views = 2`. With `balance`, a batch keeps only as
    many other sentences as it has claims: where one class is most of it, the loss is nearly flat and teaches little.
    """

    def create(_vocab: Vocab, encoder: Model) -> Model:
        projector: Model = chain(Relu(nO=projection, nI=encoder.get_dim("nO")), Linear(nO=projection, nI=projection))
        return Model(
            "supervised_contrastive",
            partial(_forward, augment or str, views, balance),
            init=lambda model, X, Y: projector.initialize(),
            layers=[chain(encoder, projector)],
            refs={"tok2vec": encoder},
            attrs={"loss": partial(_loss, temperature, views, balance)},
        )

    return create


def _labelled(docs: list[Doc], balance: bool) -> list[tuple[Span, bool]]:
    pairs: list[tuple[Span, Label]] = []
    for doc in docs:
        spans = sentences(doc)
        pairs += zip(spans, gold_labels(doc, spans), strict=True)
    labelled = [(span, label.claim >= 0.5) for span, label in pairs if label.claim is not None]
    claims, others = ([pair for pair in labelled if pair[1] == is_claim] for is_claim in (True, False))
    if not balance or not 0 < len(claims) < len(others):
        return labelled
    return claims + random.Random(0).sample(others, len(claims))  # seeded afresh: the loss repeats this choice


def _forward(
    augment: Callable[[str], str], views: int, balance: bool, model: Model, docs: list[Doc], is_train: bool
) -> Any:
    texts = [span.text for span, _ in _labelled(docs, balance)]
    if not texts:
        raise ValueError("A batch for contrastive pretraining has no labelled sentence. Use spacy_claims.Corpus.v1.")
    return model.layers[0]([augment(text) for _ in range(views) for text in texts], is_train)


def _loss(
    temperature: float, views: int, balance: bool, ops: Ops, docs: list[Doc], projected: Any
) -> tuple[float, Any]:
    vectors = xp2torch(projected, requires_grad=True)
    labels = torch.tensor([is_claim for _, is_claim in _labelled(docs, balance)] * views, device=vectors.device)
    loss = supervised_contrastive_loss(vectors, labels, temperature)
    loss.backward()
    return loss.item(), torch2xp(vectors.grad, ops=ops)
