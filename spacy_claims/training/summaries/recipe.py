"""The steps that build and measure the summariser's presets."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ... import store
from ...extensions import get_summary_text
from ...pipeline.summary_scorer import mean_rouge
from .. import runner
from ..corpus import read_docs, write_docs
from ..scisumm import Split, Topic, read_topics, topic_doc
from ..workspace import COMPONENTS, Workspace
from .baselines import abstract, first_words
from .labels import add_gold_summaries
from .papers import scisummnet
from .views import view

FACTORY = "extractive_summariser"
EARLIER = COMPONENTS[:2]

# Training and development papers. `accurate` starts from `fast`, since its earlier components take a second a paper.
_PAPERS = {"fast": (360, 100), "accurate": (40, 20)}
_CITANCES_KEPT = (None, None, None, 3, 0)  # ScisummNet's papers are the most cited; a user's seldom are
_TEST_SETS: tuple[Split, ...] = ("annotated", "test")
_DEV_VIEWS = ("as_given", "no_abstract", "predict_conclusion")
_ACCURATE = {
    f"components.{FACTORY}.model": {
        "@architectures": "spacy_claims.SummaryRereader.v1",
        "shortlist": 20,
        "scorer": {"@architectures": "spacy_claims.SummaryTermScorer.v1"},
        "encoder": {
            "@architectures": "spacy_claims.FrozenEncoder.v1",
            "name": "${vars.encoder}",
            "revision": "${vars.revision}",
            "depth": 4,
        },
    },
    "initialize.after_init": {"@callbacks": "spacy_claims.SummaryWarmStart.v1", "path": "${paths.fast}"},
    "corpora.dev.limit": 2,
    "training.max_steps": 60,
    "training.score_weights": {"summary_rouge_2": 0.0},  # keep the last checkpoint: so few papers cannot choose
    "training.optimizer.learn_rate.initial_rate": 0.001,
}


def prepare(workspace: Workspace, preset: str) -> None:
    """ScisummNet with its written summaries, and the claims and links that this preset predicts in it."""
    nlp, splits = workspace.pipeline(preset, EARLIER), scisummnet(workspace)
    train_size, dev_size = _PAPERS[preset]
    training = _with_fewer_citances(_docs(nlp, splits.train[-train_size:]))
    write_docs(nlp.pipe(training), workspace.corpus(f"summaries-{preset}", "train"))
    write_docs(nlp.pipe(_docs(nlp, splits.dev[:dev_size])), workspace.corpus(f"summaries-{preset}", "dev"))


def _docs(nlp: Language, topics: Iterable[Topic]) -> Iterator[Doc]:
    for topic in topics:
        doc = topic_doc(nlp, topic)
        add_gold_summaries(doc, topic.summaries["human"])
        yield doc


def _with_fewer_citances(docs: Iterable[Doc]) -> Iterator[Doc]:
    draw = random.Random(0)
    for doc in docs:
        store.put(doc, "citances", store.get(doc, "citances")[: draw.choice(_CITANCES_KEPT)])
        yield doc


def train(workspace: Workspace, preset: str) -> None:
    """`accurate` needs `fast` to have been trained."""
    overrides: dict[str, Any] = {f"paths.{s}": workspace.corpus(f"summaries-{preset}", s) for s in ("train", "dev")}
    if preset == "accurate":
        overrides |= workspace.encoder_overrides() | _ACCURATE | {"paths.fast": workspace.trained("fast", FACTORY)}
    if workspace.is_sample:
        overrides["training.max_steps"] = 30
    config = workspace.configs / "summaries.cfg"
    nlp = runner.train(config, workspace.run("summaries", preset), overrides, gpu_id=workspace.gpu_id)
    nlp.get_pipe(FACTORY).to_disk(workspace.trained(preset, FACTORY))  # type: ignore[attr-defined]


@registry.callbacks("spacy_claims.SummaryWarmStart.v1")
def make_warm_start(*, path: Path) -> Callable[[Language], Language]:
    """Start a rereader's scorer from the summariser saved at `path`."""

    def warm_start(nlp: Language) -> Language:
        nlp.get_pipe(FACTORY).model.get_ref("scorer").from_disk(Path(path) / "model")  # type: ignore[attr-defined]
        return nlp

    return warm_start


def evaluate(workspace: Workspace, preset: str) -> None:
    """ROUGE on held-out ScisummNet papers, which choices are made on, and on the test sets, which only report."""
    nlp = workspace.pipeline(preset, EARLIER)
    pipe = workspace.pipeline(preset, [FACTORY]).get_pipe(FACTORY)
    dev = [Example(doc, doc) for doc in read_docs(nlp, workspace.corpus(f"summaries-{preset}", "dev"))]
    figures = {f"dev_{name}": _compared(pipe, [v for e in dev if (v := view(e, name))]) for name in _DEV_VIEWS}
    for split in _TEST_SETS:
        examples = [Example(doc, doc) for doc in nlp.pipe(_docs(nlp, read_topics(workspace.data, split)))]
        figures[split] = _compared(pipe, examples)
        for name, fields in (("without_claims_and_links", ("claims", "links")), ("nor_citances", ("citances",))):
            for example, field in product(examples, fields):
                store.put(example.predicted, field, [])
            figures[split][name] = _rouge(partial(_summary, pipe), examples)
    workspace.report(f"summaries-{preset}", figures)


def _compared(pipe: Callable[[Doc], Doc], examples: list[Example]) -> dict[str, Any]:
    systems: dict[str, Any] = {"preset": partial(_summary, pipe), "abstract": abstract, "first_150_words": first_words}
    return {"papers": len(examples)} | {name: _rouge(system, examples) for name, system in systems.items()}


def _summary(pipe: Callable[[Doc], Doc], doc: Doc) -> str:
    return get_summary_text(pipe(doc))


def _rouge(summarise: Callable[[Doc], str], examples: list[Example]) -> dict[str, Any]:
    """What `nlp.evaluate` gives, without its slow check of the tokens."""
    return mean_rouge(
        (summarise(e.predicted), store.get(e.reference, "summaries", key=store.GOLD_KEY)) for e in examples
    )
