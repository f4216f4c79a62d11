"""The claim classifier's figures on the test sets, which decide nothing."""

from collections.abc import Iterable
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ... import store
from ...errors import import_extra
from ...extensions import get_claim_score
from ...ml.claims.labels import Label, gold_labels, set_gold
from ...pipeline.claim_scorer import score_claims
from ...sentences import sentences, set_boundaries
from ..corpus import make_example, read_docs
from ..finetune import finetune
from ..workspace import Workspace
from . import sources
from .recipe import FACTORY

_ABSTRACTS_TO_ADAPT_ON = 40  # about 500 sentences


def evaluate(workspace: Workspace, preset: str) -> None:
    nlp = workspace.pipeline(preset, [FACTORY])
    docs = {
        path.stem: list(read_docs(nlp, path)) for path in sorted(workspace.corpus("claims", "test/*").parent.iterdir())
    }
    examples = {name: [make_example(doc) for doc in own] for name, own in docs.items()}
    figures = {name: _scores(nlp, own) for name, own in examples.items()}
    figures["scice as raw text"] = _scores(nlp, (_as_raw_text(nlp, doc) for doc in docs["scice"]))
    figures["scice sentence by sentence"] = _scores(nlp, (e for doc in docs["scice"] for e in _alone(nlp, doc)))
    figures |= {f"{name}, last sentence": score_claims(map(_last_sentence, own)) for name, own in docs.items()}
    figures["scidt"]["implication_auc"] = _implication_auc(nlp, examples["scidt"])
    workspace.report(f"claims-{preset}", figures)


def _scores(nlp: Language, examples: Iterable[Example]) -> dict[str, Any]:
    return {name: value for name, value in nlp.evaluate(list(examples)).items() if name.startswith("claim_")}


def _implication_auc(nlp: Language, examples: list[Example]) -> float:
    """How often a sentence that draws an implication outscores one that gives a method, a goal or background."""
    pairs = []
    for example in examples:
        spans = sentences(nlp(example.predicted))
        for span, label in zip(spans, gold_labels(example.reference, spans), strict=True):
            if label.claim or label.discourse in ("method", "objective", "background"):
                pairs.append((label.claim, get_claim_score(span)))
    return float(import_extra("sklearn.metrics", "train").roc_auc_score(*zip(*pairs, strict=True)))


def _labelled(doc: Doc) -> list[tuple[str, Label]]:
    spans = sentences(doc)
    return [(s.text, label) for s, label in zip(spans, gold_labels(doc, spans), strict=True) if label.claim is not None]


def _as_raw_text(nlp: Language, doc: Doc) -> Example:
    texts, labels = map(list, zip(*_labelled(doc), strict=True))
    reference = sources.Labelled(texts, labels, section="").to_doc(nlp)
    return Example(nlp.make_doc(reference.text), reference)


def _alone(nlp: Language, doc: Doc) -> Iterable[Example]:
    for text, label in _labelled(doc):
        reference = nlp.make_doc(text)
        set_boundaries(reference, [0])
        set_gold(reference, [label])
        yield make_example(reference)


def _last_sentence(doc: Doc) -> Example:
    example, spans = make_example(doc), sentences(doc)
    store.put(
        example.predicted, "claims", [(s.start_char, s.end_char, float(s is spans[-1]), s is spans[-1]) for s in spans]
    )
    return example


def adapt(workspace: Workspace, preset: str) -> None:
    """What a user does with a field of their own, shown on AbstRCT, which no preset has learned from."""
    folder = workspace.run("adapt", preset)
    folder.mkdir(parents=True, exist_ok=True)
    for split, limit in (("train", _ABSTRACTS_TO_ADAPT_ON), ("test", None)):
        records = (
            {"sentences": abstract.sentences, "claims": [i for i, label in enumerate(abstract.labels) if label.claim]}
            for abstract in sources.abstrct(workspace.data, split)[:limit]
        )
        srsly.write_jsonl(folder / f"{split}.jsonl", records)
    finetune(
        folder / "train.jsonl", folder / "model", dev=folder / "test.jsonl", preset=preset, gpu_id=workspace.gpu_id
    )
