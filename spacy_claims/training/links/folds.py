"""Cross-validation by paper. Folds train in memory, so that they share the features of each Example."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.training.loop import create_train_batches
from spacy.util import load_model_from_config, registry
from thinc.api import Config, fix_random_seed

from ... import store
from ...pipeline.cited_span_linker import CitedSpanLinker

FOLDS = 10
NAME = "cited_span_linker"


def paper_id(example: Example) -> str:
    return store.get(example.reference, "paper", {}).get("id", "")


def assign_folds(*corpora: Iterable[str]) -> dict[str, int]:
    """Papers' ids, dealt out in order, one corpus at a time."""
    return {name: i % FOLDS for ids in corpora for i, name in enumerate(sorted(set(ids)))}


def linker_of(nlp: Language) -> CitedSpanLinker:
    linker = nlp.get_pipe(NAME)
    assert isinstance(linker, CitedSpanLinker)
    return linker


def new_pipeline(config: Config, examples: Sequence[Example] = ()) -> Language:
    fix_random_seed(config["system"]["seed"])
    nlp = load_model_from_config(config, auto_fill=True)
    settings = nlp.config.interpolate()["initialize"]["components"].get(NAME, {})
    linker_of(nlp).initialize(lambda: examples, nlp=nlp, **settings)
    return nlp


def resolve(nlp: Language, section: str, name: str) -> Any:
    return registry.resolve({name: nlp.config.interpolate()[section][name]})[name]


def fit(nlp: Language, examples: Sequence[Example]) -> Language:
    """The updates that `spacy train` makes with this pipeline's [training], without its checkpoints."""
    linker, settings = linker_of(nlp), nlp.config.interpolate()["training"]
    optimizer, batcher = resolve(nlp, "training", "optimizer"), resolve(nlp, "training", "batcher")
    batches: Iterator[Any] = create_train_batches(nlp, lambda _: examples, batcher, settings["max_epochs"])
    for _, batch in islice(batches, settings["max_steps"] or None):
        linker.update(batch, drop=settings["dropout"], sgd=optimizer)
        optimizer.step_schedules()
    return nlp
