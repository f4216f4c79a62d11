"""The presets' figures: in cross-validation, on the test splits, and without each kind of feature."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

import numpy
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ...extensions import get_role
from ...ml.hub import revision_of
from ...paper import FACETS
from ...pipeline.link_scorer import Outcome, facet_scores, outcomes, score_outcomes, span_score
from ...sentences import sentences
from .. import runner
from ..corpus import make_example, read_docs
from ..workspace import Workspace
from .folds import NAME, linker_of
from .recipe import FEATURES, cross_validate, held_out_path, overrides, read_examples

RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
_BINS = (0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0)


def evaluate(workspace: Workspace, preset: str) -> None:
    nlp = workspace.pipeline(preset, ["claim_classifier", NAME])
    held_out = list(read_docs(nlp, held_out_path(workspace, preset)))
    papers = list(read_docs(nlp, workspace.corpus("links", "test-papers")))
    abstracts = list(read_docs(nlp, workspace.corpus("links", "test-abstracts")))
    figures: dict[str, Any] = {}
    for name, docs in (("cross_validation", held_out), ("test", list(nlp.pipe([*papers, *abstracts])))):
        for kind, group in _by_kind(docs).items():
            answers = _answers(group)
            figures[f"{name}_{kind}"] = _figures(answers) | {"bm25": _bm25(group)}
            if kind == "papers":
                figures[f"{name}_facets"] = _facet_figures([answer for answer in answers if answer.gold])
    workspace.report(f"links-{preset}", figures)


def ablate(workspace: Workspace, preset: str) -> None:
    """Cross-validate `fast` without each kind of feature, and `accurate` without its own and with a cross-encoder."""
    path, settings = workspace.configs / "links.cfg", overrides(workspace, preset)
    settings[f"components.{NAME}.model.facets"] = None
    config = runner.load_config(path, settings)
    kinds = list(spacy.util.dot_to_object(config, FEATURES)) if preset == "fast" else ["embeddings"]
    variants: dict[str, dict[str, Any]] = {"all": {}}
    variants |= {f"without {kind}": {f"{FEATURES}.{kind}": None} for kind in kinds}
    if preset == "fast":
        variants["lexical alone"] = {f"{FEATURES}.{kind}": None for kind in kinds if kind != "lexical"}
    elif not workspace.is_sample:
        reranker = {"name": RERANKER, "revision": revision_of(RERANKER)}
        variants["with a cross-encoder"] = {
            f"{FEATURES}.reranker": {"@misc": "spacy_claims.CrossEncoderFeatures.v1", **reranker}
        }
    examples, rows = read_examples(config), []
    for name, changes in variants.items():
        docs, _ = cross_validate(runner.load_config(path, settings | changes), examples)
        papers, abstracts = (_figures(_answers(group)) for group in _by_kind(docs).values())
        rows.append([name, papers["f"], *(own[key] for own in (papers, abstracts) for key in ("top1", "mismatch_auc"))])
    header = ["features", "F", "top 1", "mismatch AUC", "SciFact top 1", "SciFact mismatch AUC"]
    table = runner.markdown_table(header, rows)
    workspace.result(f"links-{preset}-features.md").write_text(table, "utf-8")
    print(table)


def bm25_pipeline(*, max_links: int) -> Language:
    nlp = spacy.blank("en")
    model = {
        "@architectures": "spacy_claims.Linker.v1",
        "candidates": {"@architectures": "spacy_claims.AllSentences.v1"},
        "scorer": {"@architectures": "spacy_claims.BM25.v1"},
    }
    nlp.add_pipe(NAME, config={"model": model, "max_links": max_links, "closeness": 0.0, "threshold": 0.0})
    return nlp


def predict(nlp: Language, docs: Iterable[Doc]) -> list[Outcome]:
    examples = [make_example(doc) for doc in docs]
    list(linker_of(nlp).pipe([example.predicted for example in examples], batch_size=1))
    return outcomes(examples)


def _by_kind(docs: Sequence[Doc]) -> dict[str, list[Doc]]:
    groups: dict[str, list[Doc]] = {"papers": [], "abstracts": []}
    for doc in docs:
        groups["papers" if any(get_role(span) == "body" for span in sentences(doc)) else "abstracts"].append(doc)
    return groups


def _answers(docs: Iterable[Doc]) -> list[Outcome]:
    """Of Docs that hold both their links and their gold ones."""
    return outcomes(Example(doc, doc) for doc in docs)


def _bm25(docs: Sequence[Doc]) -> dict[str, float]:
    answers = [answer for answer in predict(bm25_pipeline(max_links=2), docs) if answer.gold]
    return {"f_top2": span_score(answers)[2], "top1": span_score(answers, top_k=1)[0]}


def _figures(answers: Sequence[Outcome]) -> dict[str, Any]:
    true, false = [answer for answer in answers if answer.gold], [answer for answer in answers if not answer.gold]
    scores = score_outcomes(true)
    figures = {name: scores[f"links_{name}"] for name in ("p", "r", "f", "top1", "per_citance")}
    figures |= {"answers": len(true), "f_standard_error": _standard_error(true), "calibration": _calibration(true)}
    figures["flagged"] = fmean(answer.flagged for answer in true)
    if false:
        best = numpy.array([answer.scores[0] for answer in true])[:, None] - [answer.scores[0] for answer in false]
        figures["mismatch_auc"] = float((numpy.sign(best).mean() + 1) / 2)
        figures["mismatches_flagged"] = fmean(answer.flagged for answer in false)
    return figures


def _facet_figures(answers: Sequence[Outcome]) -> dict[str, float]:
    scores = facet_scores(answers)
    constants = (set(facets) for size in range(1, 6) for facets in combinations(FACETS, size))
    best = max(facet_scores([answer._replace(facets=c) for answer in answers])["facets_macro_f"] for c in constants)
    overall = {"macro_f": scores["facets_macro_f"], "best_constant": best, "per_citance": scores["facets_per_citance"]}
    return overall | {facet: score["f"] for facet, score in scores["facets_per_type"].items()}


def _standard_error(answers: Sequence[Outcome]) -> float:
    """Of F, by resampling papers."""
    counts = numpy.zeros((answers[-1].paper + 1, 2))
    for answer in answers:
        counts[answer.paper] += 2 * len(answer.gold & set(answer.linked)), len(answer.gold) + len(answer.linked)
    counts = counts[counts[:, 1] > 0]
    right, total = numpy.random.default_rng(0).choice(counts, (500, len(counts))).sum(axis=1).T
    return float((right / total).std())


def _calibration(answers: Sequence[Outcome]) -> dict[str, Any]:
    """For each band of scores: how many links, their mean score, and the share that annotators chose."""
    links = [(score, i in a.gold) for a in answers for i, score in zip(a.linked, a.scores, strict=True)]
    scores, right = numpy.array(links).T
    bands = numpy.digitize(scores, _BINS[1:-1])
    rows = {
        f"{_BINS[i]}-{_BINS[i + 1]}": {
            "links": int(band.sum()),
            "score": fmean(scores[band]),
            "right": fmean(right[band]),
        }
        for i in numpy.unique(bands)
        for band in [bands == i]
    }
    return {"error": float(numpy.abs(numpy.bincount(bands, scores - right)).sum() / len(links)), **rows}
