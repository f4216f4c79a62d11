"""Each stage's speed, in one run, beside what a user would otherwise write."""

import os
import platform
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from statistics import median
from typing import Any

import spacy
import torch

from ..extensions import add_citances, get_citances
from ..ml import hub
from ..pipeline.base import PRESETS
from ..reader import PaperReader
from ..sentences import sentences
from .claims.sources import scice
from .runner import markdown_table
from .scisumm import Topic, read_topics, topic_doc
from .workspace import COMPONENTS, Workspace

_START_UP = """
import time, importlib.metadata as metadata
began = time.perf_counter()
import spacy
points = sorted(metadata.entry_points(group="spacy_factories"), key=lambda p: p.module.startswith("spacy_claims"))
for point in (p for p in points if not p.module.startswith("spacy_claims")):
    point.load()
others = time.perf_counter()
for point in points:
    point.load()
ours = time.perf_counter()
nlp = spacy.blank("en")
for name in {components}:
    nlp.add_pipe(name, config={{"preset": "{preset}"}})
nlp("These results show that mulch halves weed growth.")
print(others - began, ours - others, time.perf_counter() - began)
"""

Row = tuple[Any, ...]


def benchmark(workspace: Workspace) -> None:
    """Times the bundled presets. Run it on an idle machine."""
    topics = list(read_topics(workspace.data, "annotated", limit=12))
    header = ("stage", "sentences/s", "papers/s", "times the plain rate")
    stages = [*_reading(workspace), *_claims(workspace), *_whole_papers(workspace, topics)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    report = "\n".join(
        [
            f"{platform.machine()}, {os.cpu_count()} cores, {torch.get_num_threads()} threads, peak {peak:.0f} MB\n",
            markdown_table(header, stages, digits=1),
            markdown_table(
                ("start-up", "spaCy and dependencies, s", "plugin, s", "first result, s"), _start_up(), digits=2
            ),
            markdown_table(("ten times the", *(f"{p}: times as long" for p in PRESETS)), _growth(topics), digits=1),
        ]
    )
    workspace.result("benchmark.md").write_text(report, "utf-8")
    print(report)


def _seconds(work: Callable[[], Any]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _pipeline(preset: str, names: Sequence[str] = COMPONENTS) -> spacy.Language:
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name, config={"preset": preset})
    doc = nlp.make_doc("This loads the weights. These results show that it is then ready.")
    add_citances(doc, ["They load weights."])
    nlp(doc)
    return nlp


def _plain_seconds(encoder: str, inputs: Sequence[Any]) -> float:
    """Plain transformers, in float32, 32 sentences or pairs a batch."""
    loaded = hub.load(encoder, hub.revision_of(encoder))

    def encode() -> None:
        for start in range(0, len(inputs), 32):
            batch = loaded.tokenizer(
                inputs[start : start + 32], padding=True, truncation=True, max_length=128, return_tensors="pt"
            )
            loaded.transformer(**batch.to(loaded.transformer.device))[0].cpu()

    with torch.inference_mode():
        return _seconds(encode)


def _reading(workspace: Workspace) -> Iterable[Row]:
    pdfs = sorted(workspace.data.glob("scisumm/**/Documents_PDF/*.pdf"))[:20]
    docs: list[Any] = []
    seconds = _seconds(lambda: docs.extend(PaperReader(spacy.blank("en")).pipe(pdfs, on_problem=print)))
    if docs:
        yield "reading PDFs", sum(len(sentences(doc)) for doc in docs) / seconds, len(docs) / seconds, None


def _claims(workspace: Workspace) -> Iterable[Row]:
    abstracts = [abstract.sentences for abstract in scice(workspace.data, "dev")[:180]]
    texts = [sentence for abstract in abstracts for sentence in abstract]
    times = {"plain transformers": _plain_seconds(workspace.encoder, texts)}
    for preset in PRESETS:
        nlp = _pipeline(preset, COMPONENTS[:1])
        times[preset] = _seconds(lambda nlp=nlp: list(nlp.pipe(map(" ".join, abstracts))))  # type: ignore[misc]
    for name, seconds in times.items():
        ratio = times["plain transformers"] / seconds
        yield f"claims in raw abstracts, {name}", len(texts) / seconds, len(abstracts) / seconds, ratio


def _whole_papers(workspace: Workspace, topics: list[Topic]) -> Iterable[Row]:
    blank = spacy.blank("en")
    docs = [topic_doc(blank, topic) for topic in topics]
    count = sum(len(sentences(doc)) for doc in docs)
    pairs = [(citance.text, span.text) for doc in docs for citance in get_citances(doc) for span in sentences(doc)]
    sample = pairs[:: max(len(pairs) // 600, 1)]
    every_pair = _plain_seconds(workspace.encoder, sample) * len(pairs) / len(sample)
    yield "linking, every pair (from a sample)", count / every_pair, len(docs) / every_pair, 1.0
    for preset in PRESETS:
        nlp = _pipeline(preset)
        docs = [topic_doc(nlp, topic) for topic in topics]
        for name, pipe in nlp.pipeline:
            seconds = _seconds(lambda pipe=pipe, docs=docs: list(pipe.pipe(docs)))  # type: ignore[misc]
            ratio = every_pair / seconds if name == "cited_span_linker" else None
            yield f"whole papers, {name}, {preset}", count / seconds, len(docs) / seconds, ratio


def _start_up() -> Iterable[Row]:
    for preset in PRESETS:
        command = [sys.executable, "-c", _START_UP.format(components=COMPONENTS, preset=preset)]
        runs = [map(float, subprocess.check_output(command, text=True).split()) for _ in range(3)]
        yield preset, *map(median, zip(*runs, strict=True))


def _growth(topics: list[Topic]) -> Iterable[Row]:
    """All three components, on more papers, on a longer paper, and on a paper with more citances."""
    texts = [sentence.text for topic in topics for _, section in topic.sections for sentence in section]
    citances = list(dict.fromkeys(annotation.citance for topic in topics for annotation in topic.annotations))
    pipelines = [_pipeline(preset) for preset in PRESETS]

    def seconds(nlp: spacy.Language, papers: int = 1, length: int = 1, cited: int = 1) -> float:
        docs = [PaperReader(nlp).from_sections("", [("Results", texts[: 150 * length])]) for _ in range(papers)]
        for doc in docs:
            add_citances(doc, islice(citances, 12 * cited))
        return _seconds(lambda: list(nlp.pipe(docs)))

    bases = [min(seconds(nlp) for _ in range(2)) for nlp in pipelines]
    for name, option in (("papers", "papers"), ("sentences", "length"), ("citances", "cited")):
        yield name, *(seconds(nlp, **{option: 10}) / base for nlp, base in zip(pipelines, bases, strict=True))
