"""The first stage of transfer learning, as an objective for `spacy pretrain`."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Span
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import CategoricalCrossentropy, Model, Ops, Softmax, chain

from ...sentences import sentences
from ..claims.labels import DISCOURSE, Label, gold_labels


@registry.architectures("spacy_claims.DiscourseObjective.v1")
def create_discourse_objective() -> Callable[[Vocab, Model], Model]:
    """Tell background, objective, method, result and conclusion apart, by a last layer that is then thrown away."""
    return _create


def _create(_vocab: Vocab, encoder: Model) -> Model:
    output = Softmax(nO=len(DISCOURSE), nI=encoder.get_dim("nO"))
    return Model(
        "discourse_objective",
        _forward,
        init=lambda model, X, Y: output.initialize(),
        layers=[chain(encoder, output)],
        refs={"tok2vec": encoder},
        attrs={"loss": _loss},
    )


def _labelled(docs: list[Doc]) -> list[tuple[Span, int]]:
    pairs: list[tuple[Span, Label]] = []
    for doc in docs:
        spans = sentences(doc)
        pairs += zip(spans, gold_labels(doc, spans), strict=True)
    return [(span, DISCOURSE.index(label.discourse)) for span, label in pairs if label.discourse]


def _forward(model: Model, docs: list[Doc], is_train: bool) -> Any:
    spans = [span for span, _ in _labelled(docs)]
    if not spans:
        raise ValueError("A batch for transfer learning has no sentence with a discourse label.")
    return model.layers[0](spans, is_train)


def _loss(ops: Ops, docs: list[Doc], probabilities: Any) -> tuple[float, Any]:
    labels = ops.asarray1i([label for _, label in _labelled(docs)])
    gradient, loss = CategoricalCrossentropy()(probabilities, labels)
    return float(loss), gradient
