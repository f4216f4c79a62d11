"""The twelve summarisers of Zerva et al. (2020), trained on ScisummNet and scored on the 40 annotated papers."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import spacy
from spacy.tokens import Doc

from ... import store
from ...ml.hub import revision_of
from ...ml.summaries.source import Source
from ...pipeline.extractive_summariser import ExtractiveSummariser
from ...pipeline.summary_candidates import make_zerva_sentences
from ...pipeline.summary_scorer import mean_rouge
from .. import runner
from ..corpus import write_docs
from ..scisumm import Topic, read_topics, topic_doc
from ..workspace import Workspace
from . import baselines
from .labels import add_gold_summaries
from .papers import scisummnet
from .recipe import FACTORY

_PIPE = f"components.{FACTORY}"
_REFERENCES = ("human", "abstract", "community")
_SOURCES = {"full_text": "Full text", "cited_spans": "Abstract + cited spans"}
# The paper's Table 8: ROUGE-1, -2 and -L against the human summaries, without and with the augmented abstract.
_PUBLISHED = {
    ("full_text", "Linear"): ((47.85, 22.50, 45.32), (44.12, 19.65, 41.75)),
    ("full_text", "Transformer"): ((47.49, 21.58, 44.86), (43.90, 19.39, 41.62)),
    ("full_text", "BiLSTM"): ((47.64, 21.38, 44.88), (43.64, 19.18, 41.33)),
    ("cited_spans", "Linear"): ((47.19, 24.78, 44.47), (45.57, 24.46, 43.06)),
    ("cited_spans", "Transformer"): ((46.16, 23.54, 43.36), (44.51, 23.15, 41.95)),
    ("cited_spans", "BiLSTM"): ((46.84, 24.18, 43.96), (45.03, 23.81, 42.47)),
}


@dataclass(frozen=True)
class Budget:
    """How far a run falls short of the config, which has the paper's settings."""

    papers: tuple[int | None, int | None] = (None, None)  # for training and for development
    overrides: dict[str, Any] = field(default_factory=dict)


def _small_budget(workspace: Workspace) -> Budget:
    steps = 2 if workspace.is_sample else 25
    overrides = workspace.encoder_overrides() | {
        f"{_PIPE}.model.encoder.depth": 1,
        f"{_PIPE}.model.encoder.window": 128,
        "training.max_steps": steps,
        "training.eval_frequency": steps,
        "training.score_weights": {"summary_rouge_2": 0.0},  # keep the last checkpoint: so few papers cannot choose
        "training.optimizer.learn_rate.warmup_steps": 5,
        "training.optimizer.learn_rate.rate": 0.002,
    }
    return Budget((2 * steps, 1), overrides)


def reproduce(workspace: Workspace) -> None:
    """Every system at a small budget: the first layer of the workspace's encoder, and 50 papers seen once."""
    _reproduce(workspace, _small_budget(workspace), "zerva-summaries")


def reproduce_in_full(workspace: Workspace) -> None:
    """Every system with the paper's settings, which needs a GPU for days."""
    name = runner.load_config(workspace.configs / "summaries-zerva.cfg", {})["vars"]["encoder"]
    _reproduce(workspace, Budget(overrides={"vars.revision": revision_of(name)}), "zerva-summaries-full")


def _reproduce(workspace: Workspace, budget: Budget, name: str) -> None:
    topics = list(read_topics(workspace.data, "annotated"))
    config = (workspace.configs / "summaries-zerva.cfg").read_text("utf-8")
    rows: list[tuple[str, dict[str, Any], Sequence[float | None]]] = []
    seconds = 0.0
    for (source, head), published in _PUBLISHED.items():
        measure = partial(_measure, workspace, budget, source, head, topics)
        found = runner.remembered(workspace.run(name), f"{source}-{head}", (config, budget), measure)
        seconds += found["seconds"]
        rows.append((f"{_SOURCES[source]}, {head}", found["plain"], published[0]))
        rows.append((f"{_SOURCES[source]}, {head}*", found["augmented"], published[1]))
    docs = list(_docs(topics, "full_text"))
    for label, baseline, published_rouge_2 in (
        ("The abstract alone", baselines.abstract, 25.54),
        ("The first 150 words", baselines.first_words, None),
        ("Oracle", baselines.oracle, None),
    ):
        rows.append((label, _against_all(map(baseline, docs), topics), (None, published_rouge_2, None)))
    tables = _tables(rows) + f"\nAn asterisk marks the augmented abstract. CPU time: {seconds / 60:.0f} minutes.\n"
    workspace.result(f"{name}.md").write_text(tables, "utf-8")
    print(tables)


def _docs(topics: Iterable[Topic], source: Any) -> Iterable[Doc]:
    """The cited spans are the corpus's own: marked by people in the annotated papers, by a program in ScisummNet."""
    nlp = spacy.blank("en")
    for topic in topics:
        doc = topic_doc(nlp, topic)
        gold = store.get(doc, "links", key=store.GOLD_KEY)
        store.put(
            doc, "links", [(citance, *span, 1.0, False, False, ()) for citance, spans, _ in gold for span in spans]
        )
        add_gold_summaries(doc, topic.summaries["human"], candidates=make_zerva_sentences(source=source))
        yield doc


@cache
def _corpus(workspace: Workspace, papers: tuple[int | None, int | None], source: str) -> dict[str, Any]:
    paths = {split: workspace.corpus(f"summaries-zerva-{source}", split) for split in ("train", "dev")}
    for path, topics, size in zip(paths.values(), scisummnet(workspace), papers, strict=True):
        write_docs(_docs(topics[:size], source), path)
    return {f"paths.{split}": path for split, path in paths.items()}


@cache
def _test_sources(workspace: Workspace, source: Any) -> list[Source]:
    candidates = make_zerva_sentences(source=source)
    return [Source(doc, candidates) for doc in _docs(read_topics(workspace.data, "annotated"), source)]


def _measure(workspace: Workspace, budget: Budget, source: str, head: str, topics: list[Topic]) -> dict[str, Any]:
    """The augmented abstract changes only the choice, so one network serves two systems."""
    overrides = {
        **budget.overrides,
        **_corpus(workspace, budget.papers, source),
        f"{_PIPE}.candidates.source": source,
        f"{_PIPE}.model.@architectures": f"spacy_claims.BertSum{head}.v1",
    }
    folder = workspace.run("summaries-zerva-checkpoints")
    nlp = runner.train(workspace.configs / "summaries-zerva.cfg", folder, overrides, gpu_id=workspace.gpu_id)
    shutil.rmtree(folder)
    pipe = nlp.get_pipe(FACTORY)
    assert isinstance(pipe, ExtractiveSummariser)
    sources = _test_sources(workspace, source)
    chances = [pipe.chances(paper) for paper in sources]
    figures = {}
    for system, keep_abstract in (("plain", False), ("augmented", True)):
        selector = nlp.get_pipe_config(FACTORY)["selector"] | {"keep_abstract": keep_abstract}
        pipe.selector = spacy.registry.resolve({"selector": selector})["selector"]
        texts = [pipe.summarise(paper, chance).text for paper, chance in zip(sources, chances, strict=True)]
        figures[system] = _against_all(texts, topics)
    return figures


def _against_all(texts: Iterable[str], topics: list[Topic]) -> dict[str, Any]:
    pairs = list(zip(texts, topics, strict=True))
    return {kind: mean_rouge((text, topic.summaries[kind]) for text, topic in pairs) for kind in _REFERENCES}


def _tables(rows: list[tuple[str, dict[str, Any], Sequence[float | None]]]) -> str:
    def percent(figures: dict[str, Any]) -> list[float | None]:
        return [None if (value := figures[f"summary_rouge_{n}"]) is None else 100 * value for n in "12l"]

    def columns(*groups: str) -> list[str]:
        return [f"{group} R-{n}".strip() for group in groups for n in "12L"]

    human = [
        [name, round(found["human"]["summary_words"]), *percent(found["human"]), *published]
        for name, found, published in rows
    ]
    others = [[name, *percent(found["abstract"]), *percent(found["community"])] for name, found, _ in rows]
    return "\n".join(
        [
            "Against the human summaries:\n",
            runner.markdown_table(["system", "words", *columns("", "paper's")], human, digits=2),
            "Against the abstracts and the community summaries:\n",
            runner.markdown_table(["system", *columns("abstract", "community")], others, digits=2),
        ]
    )
