"""How the presets are trained. Cross-validation comes first, since the thresholds need scores of unseen papers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_model_from_config
from thinc.api import Config

from ... import store
from ...ml.hub import revision_of
from ...ml.links.targets import training_search
from ...paper import FACETS
from ...pipeline.cited_span_linker import Ranking
from .. import runner
from ..corpus import make_example, read_docs, write_docs
from ..workspace import Workspace
from .corpus import mismatched, word_counts
from .folds import NAME, assign_folds, fit, linker_of, new_pipeline, paper_id, resolve

FEATURES = f"components.{NAME}.model.scorer.features"
FALSE_ALARMS = {"paper": 0.1, "abstract": 0.05}  # the share of true citances that may be flagged
FACET_SURPLUS = 1.18  # each facet is given this much more often than annotators gave it


def overrides(workspace: Workspace, preset: str) -> dict[str, Any]:
    corpus = workspace.run(preset, "links", "corpus")
    settings: dict[str, Any] = {"paths.train": corpus, "paths.word_counts": word_counts(workspace)}
    # Every labelled paper is trained on, so the log only shows the fit to a few of them.
    settings |= {"paths.dev": corpus / "abstracts.spacy", "corpora.dev.limit": 5}
    if preset == "accurate":
        encoder = {"name": workspace.encoder, "revision": revision_of(workspace.encoder), "depth": 6, "top": 12}
        settings[f"{FEATURES}.embeddings"] = {"@misc": "spacy_claims.EmbeddingFeatures.v1", **encoder}
    if workspace.is_sample:
        settings["training.max_steps"] = 10
    return settings


def held_out_path(workspace: Workspace, preset: str) -> Path:
    """Every training paper, with the links that it got from the fold that had not seen it."""
    return workspace.run(preset, "links", "held-out.spacy")


def train(workspace: Workspace, preset: str) -> None:
    path, settings = workspace.configs / "links.cfg", overrides(workspace, preset)
    _write_corpus(workspace, preset, settings["paths.train"])
    config = runner.load_config(path, settings)
    docs, thresholds = cross_validate(config, read_examples(config))
    write_docs(docs, held_out_path(workspace, preset))
    output = workspace.run(preset, "links", "training")
    runner.train(path, output, settings, gpu_id=workspace.gpu_id)
    linker = linker_of(spacy.load(output / "model-last"))
    linker.cfg |= thresholds
    linker.to_disk(workspace.trained(preset, NAME))


def _write_corpus(workspace: Workspace, preset: str, folder: Path) -> None:
    nlp = workspace.pipeline(preset, ["claim_classifier"])
    corpora = {
        name: list(read_docs(nlp, workspace.corpus("links", name))) for name in ("papers", "abstracts", "intents")
    }
    corpora = {name: list(nlp.pipe(docs)) for name, docs in corpora.items()}
    for name, docs in (corpora | {"mismatches": list(mismatched(corpora["papers"]))}).items():
        write_docs(docs, folder / f"{name}.spacy")


def read_examples(config: Config) -> list[Example]:
    nlp = load_model_from_config(config, auto_fill=True)
    return list(resolve(nlp, "corpora", "train")(nlp))


def cross_validate(config: Config, examples: Sequence[Example]) -> tuple[list[Doc], dict[str, Any]]:
    """Each paper with its held-out links and its gold ones, and the thresholds that chose the flags and facets."""
    named = [example for example in examples if paper_id(example)]
    folds = assign_folds(
        *([paper_id(eg) for eg in named if training_search(eg).abstract_only == kind] for kind in (False, True))
    )
    docs: list[Doc] = []
    rankings: list[list[Ranking]] = []
    for fold in sorted(set(folds.values())):
        rest = [example for example in examples if folds.get(paper_id(example)) != fold]
        nlp: Language = fit(new_pipeline(config, rest), rest)
        # Made afresh, so that they have the claim scores that training withholds from some.
        held_out = [make_example(example.reference) for example in named if folds[paper_id(example)] == fold]
        rankings += linker_of(nlp).rank([training_search(example) for example in held_out])
        for example in held_out:
            example.predicted.user_data[store.GOLD_KEY] = example.reference.user_data[store.GOLD_KEY]
            docs.append(example.predicted)
    thresholds = _thresholds(docs, rankings)
    linker_of(nlp).cfg |= thresholds
    linker_of(nlp).set_annotations(docs, rankings)
    return docs, thresholds


def _thresholds(docs: Sequence[Doc], rankings: Sequence[list[Ranking]]) -> dict[str, Any]:
    """Set by how often each flag and facet should be given, not by searching for the best score."""
    answers = [
        (own[citance], facets)
        for doc, own in zip(docs, rankings, strict=True)
        for citance, cited, facets in store.get(doc, "links", key=store.GOLD_KEY)
        if cited
    ]
    flags = {
        kind: float(numpy.quantile([r.evidence for r, _ in answers if r.abstract_only == (kind == "abstract")], share))
        for kind, share in FALSE_ALARMS.items()
    }
    if answers[0][0].facets is None:
        return {"thresholds": flags}
    labelled = [(ranking.facets, facets) for ranking, facets in answers if facets and not ranking.abstract_only]
    scores = numpy.array([scores for scores, _ in labelled])
    shares = numpy.mean([[facet in facets for facet in FACETS] for _, facets in labelled], axis=0)
    cuts = [numpy.quantile(column, max(1 - FACET_SURPLUS * n, 0)) for column, n in zip(scores.T, shares, strict=True)]
    return {"thresholds": flags, "facet_thresholds": dict(zip(FACETS, map(float, cuts), strict=True))}
