"""The steps that build and measure the summariser's presets."""

import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ... import store
from ...pipeline.summary_scorer import mean_rouge
from .. import runner
from ..corpus import make_example, read_docs, write_docs
from ..scisumm import Topic, read_topics, topic_doc
from ..workspace import COMPONENTS, Workspace
from .baselines import abstract, first_words
from .labels import add_gold_summaries
from .papers import scisummnet
from .views import view

FACTORY = "extractive_summariser"
EARLIER = COMPONENTS[:2]

# Training and development papers. `accurate` starts from `fast`, since its earlier components take a second a paper.
_PAPERS = {"fast": (450, 80), "accurate": (60, 30)}
_CITANCES_KEPT = (None, None, None, 3, 0)  # ScisummNet's papers are the most cited; a user's seldom are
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
    "training.max_steps": 120,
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
    earlier, nlp = workspace.pipeline(preset, EARLIER), workspace.pipeline(preset, [FACTORY])
    dev = list(map(make_example, read_docs(nlp, workspace.corpus(f"summaries-{preset}", "dev"))))
    figures = {f"dev_{name}": _compared(nlp, [v for e in dev if (v := view(e, name))]) for name in _DEV_VIEWS}
    for split in ("annotated", "test"):
        docs = list(earlier.pipe(_docs(nlp, read_topics(workspace.data, split))))  # type: ignore[arg-type]
        figures[split] = _compared(nlp, list(map(make_example, docs))) | {
            name: _rouge(nlp, [make_example(doc, withheld=fields) for doc in docs])
            for name, fields in (("alone", ["claims", "links"]), ("without_citances", ["citances", "links"]))
        }
    workspace.report(f"summaries-{preset}", figures)


def _compared(nlp: Language, examples: list[Example]) -> dict[str, Any]:
    written = [store.get(example.reference, "summaries", key=store.GOLD_KEY) for example in examples]
    return {"papers": len(examples), "preset": _rouge(nlp, examples)} | {
        baseline.__name__: mean_rouge(zip((baseline(e.predicted) for e in examples), written, strict=True))
        for baseline in (abstract, first_words)
    }


def _rouge(nlp: Language, examples: list[Example]) -> dict[str, Any]:
    return {name: value for name, value in nlp.evaluate(examples).items() if name.startswith("summary_")}
