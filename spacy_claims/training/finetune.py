"""Start from a preset's weights, learn from a user's labels, and say what that changed."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import fix_random_seed, minibatch
from thinc.api import Adam, require_gpu

from .. import store
from ..extensions import get_paper
from ..ml.hub import revision_of
from ..pipeline.base import PresetPipe
from .corpus import make_example
from .runner import markdown_table
from .user_labels import read_labels


class _Task(NamedTuple):
    gold_field: str
    scores: tuple[str, ...]
    learn_rates: dict[str, float]


_TASKS = {
    "claim_classifier": _Task("claims", ("claim_f", "claim_p", "claim_r"), {"fast": 5e-4, "accurate": 1e-4}),
    "cited_span_linker": _Task("links", ("links_f",), {"fast": 0.02, "accurate": 0.02}),
    "extractive_summariser": _Task("summaries", ("summary_rouge_2",), {"fast": 1e-3, "accurate": 1e-3}),
}
_EPOCHS = 4
_STEPS_AN_EPOCH = 12  # at least, where there are that many texts
_LARGEST_BATCH = 8
_HELD_OUT = 5  # one paper in so many


def finetune(
    labels: Path,
    output: Path,
    *,
    dev: Path | None = None,
    preset: str = "accurate",
    encoder: str | None = None,
    component: str | None = None,
    epochs: int | None = None,
    gpu_id: int = -1,
) -> None:
    """Train each component that `labels` has labels for, and save all three as a pipeline.

    The held-out part chooses nothing, not even when to stop, so its scores are a fair test.
    """
    if component not in (None, *_TASKS):
        raise ValueError(f"{component!r} is not a component. Choose from: {', '.join(_TASKS)}.")
    if encoder and preset != "accurate":
        raise ValueError('Only the "accurate" preset has a pretrained encoder to replace.')
    if output.exists() and any(output.iterdir()) and not (output / "config.cfg").exists():
        raise ValueError(f"{output} holds other files. Name a new folder for the pipeline.")
    if gpu_id >= 0:
        require_gpu(gpu_id)
    fix_random_seed(0)
    nlp = spacy.blank("en")
    docs, given_dev = read_labels(nlp, labels), read_labels(nlp, dev) if dev else None
    names = [name for name in _TASKS if component in (None, name) and _labelled(docs, name)]
    if not names:
        raise ValueError(f"{labels} has no labels for {component or 'claims, links or summaries'}.")
    splits = {name: _split(_labelled(docs, name), given_dev and _labelled(given_dev, name), name) for name in names}
    for name in _TASKS:
        nlp.add_pipe(name, config={"preset": preset})
    before = {name: _evaluate(nlp, name, splits[name][1]) for name in names}
    rows = []
    for name in names:
        train, held_out = splits[name]
        _train(nlp, name, train, encoder=encoder, epochs=epochs or _EPOCHS, rate=_TASKS[name].learn_rates[preset])
        after = _evaluate(nlp, name, held_out)
        rows += [(name, len(train), len(held_out), s, before[name][s], after[s]) for s in _TASKS[name].scores]
    output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    print(markdown_table(("component", "trained on", "held out", "score", "before", "after"), rows))
    print(f"Saved to {output}. Open it with spacy.load, or give it to spacy claims analyse as --pipeline.")


def _labelled(docs: Sequence[Doc], name: str) -> list[Doc]:
    field = _TASKS[name].gold_field
    return [doc for doc in docs if store.get(doc, field, key=store.GOLD_KEY) or field in doc.spans]


def _split(docs: list[Doc], held_out: list[Doc] | None, name: str) -> tuple[list[Doc], list[Doc]]:
    """Whole papers are held out where there are enough of them, and otherwise sections."""
    if held_out is not None:
        if not held_out:
            raise ValueError(f"The development file has no labels for {name}.")
        return docs, held_out
    if len(docs) < 2:
        raise ValueError(f"One text is too few to train {name} and also hold some out. Label more, or give --dev.")
    groups = [get_paper(doc).id or str(i) for i, doc in enumerate(docs)]
    if len(set(groups)) < _HELD_OUT:
        groups = [str(i) for i in range(len(docs))]
    distinct = sorted(set(groups))
    chosen = set(random.Random(0).sample(distinct, max(len(distinct) // _HELD_OUT, 1)))
    pairs = list(zip(docs, groups, strict=True))
    return [doc for doc, group in pairs if group not in chosen], [doc for doc, group in pairs if group in chosen]


def _evaluate(nlp: Language, name: str, docs: list[Doc]) -> dict[str, Any]:
    with nlp.select_pipes(enable=nlp.pipe_names[: nlp.pipe_names.index(name) + 1]):
        return nlp.evaluate([make_example(doc) for doc in docs])


def _train(nlp: Language, name: str, docs: list[Doc], *, encoder: str | None, epochs: int, rate: float) -> None:
    examples = [make_example(doc) for doc in docs]
    with nlp.select_pipes(enable=nlp.pipe_names[: nlp.pipe_names.index(name)]):
        list(nlp.pipe(example.predicted for example in examples))  # later components read the earlier ones' results
    pipe = nlp.get_pipe(name)
    assert isinstance(pipe, PresetPipe)
    if encoder:
        pipe = _on_another_encoder(nlp, pipe, encoder, examples)
    optimizer = Adam(rate, use_averages=False)
    for _ in range(epochs):
        random.shuffle(examples)
        for batch in minibatch(examples, min(max(len(examples) // _STEPS_AN_EPOCH, 1), _LARGEST_BATCH)):
            pipe.update(batch, sgd=optimizer)


def _on_another_encoder(nlp: Language, old: PresetPipe, encoder: str, examples: list[Any]) -> PresetPipe:
    """The preset's weights do not fit another encoder, so the network starts afresh, apart from its screen."""

    def renamed(block: Any) -> Any:
        if not isinstance(block, dict):
            return block
        own = {"name": encoder, "revision": revision_of(encoder)} if "revision" in block else {}
        return {key: renamed(value) for key, value in block.items()} | own

    new = nlp.replace_pipe(old.name, old.factory, config={"model": renamed(old.load().cfg["model"])})
    assert isinstance(new, PresetPipe)
    new.initialize(lambda: examples, nlp=nlp)
    if old.model.has_ref("screen"):
        new.model.get_ref("screen").from_bytes(old.model.get_ref("screen").to_bytes())
    return new
