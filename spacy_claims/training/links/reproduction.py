"""The tables of Zerva et al. (2020) on cited spans, beside the paper's own figures and BM25's."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy
import spacy
from thinc.api import NumpyOps

from ...pipeline.link_scorer import REPEATS, Outcome, score_outcomes, span_score
from ..runner import markdown_table, remembered
from ..scisumm import read_topics
from ..workspace import Workspace
from .evaluation import bm25_pipeline
from .experiments import Budget, Experiments
from .variants import PAPER_CNN, PAPER_REPEATS, PAPER_SCORES, PAPER_TOP_K, VARIANTS

Rows = dict[str, dict[str, Any]]

_TINY_BERT = "google/bert_uncased_L-2_H-128_A-2"
# Without its next-sentence head, the same encoder stands in for XLNet. Nothing small stands in for SciBERT.
SMALL = Budget(
    encoders={"bert": _TINY_BERT, "xlnet": _TINY_BERT, "vectors": "en_core_web_md"},
    folds=1,
    steps=60,
    scisummnet_papers=12,
    citances=8,
    learn_rate=0.0003,
)
PAPER = Budget(
    encoders={
        "bert": "google-bert/bert-base-uncased",
        "scibert": "allenai/scibert_scivocab_uncased",
        "xlnet": "xlnet/xlnet-base-cased",
        "vectors": "en_core_web_md",
    },
    folds=10,
)


def reproduce(workspace: Workspace) -> None:
    _reproduce(workspace, SMALL)


def reproduce_in_full(workspace: Workspace) -> None:
    _reproduce(workspace, PAPER)


def _reproduce(workspace: Workspace, budget: Budget) -> None:
    if workspace.is_sample:
        encoders = dict.fromkeys(("bert", "xlnet"), workspace.encoder) | {"vectors": str(_random_vectors(workspace))}
        budget = Budget(encoders=encoders, folds=1, steps=1, scisummnet_papers=1, filter_noise=False)
    experiments = Experiments(workspace, budget)
    runs = {"BM25": (None, partial(experiments.score, bm25_pipeline(max_links=100_000)))}
    runs |= {v.name: (v, partial(experiments.run, v)) for v in VARIANTS if v.encoder in budget.encoders}  # type: ignore[misc]
    unlabelled = workspace.unlabelled.stat().st_size if workspace.unlabelled.exists() else None
    config = (workspace.configs / "links-zerva.cfg").read_text("utf-8")
    rows = {}
    for name, (variant, run) in runs.items():
        settings = (variant, budget, config, unlabelled if variant and "next-sentence" in variant.stages else None)
        measure = partial(_measure, run, budget.folds)
        rows[name] = remembered(workspace.run("zerva-links", "rows"), name.replace(" ", "_"), settings, measure)
        print(f"{name}: F {rows[name]['links_f']:.3f} ({rows[name]['seconds']:.0f} s)")
    note = f"{budget}\n\n{rows['BM25']['answers']} citances. Figures in brackets are the paper's.\n"
    path = workspace.result("zerva-links.md")
    path.write_text(
        "\n".join([note, *(f"## {title}\n\n{table}" for title, table in _tables(workspace, rows))]), "utf-8"
    )
    print(f"The tables are in {path}.")


def _measure(run: Callable[[int], list[Outcome]], folds: int) -> dict[str, Any]:
    answers = [answer for fold in range(folds) for answer in run(fold)]
    top_k = [span_score(answers, top_k=k) for k in range(1, 6)]
    return score_outcomes(answers, top_k=3) | {"top_k": top_k, "answers": len(answers)}


def _tables(workspace: Workspace, rows: Rows) -> list[tuple[str, str]]:
    main = {name: rows.get(name) for name in ("BM25", *PAPER_SCORES)}
    ran = {name: row for name, row in main.items() if row}
    measures = ("links_p", "links_r", "links_f", "links_mrr", "links_mrr_grouped")
    top_k = zip(rows["BERT-base"]["top_k"], PAPER_TOP_K, rows["BM25"]["top_k"], strict=True)
    positions = ("none", "sid", "sid+ssid")
    tables: dict[str, tuple[list[str], list[list[Any]]]] = {
        "Table 3: the top k sentences of BERT-base": (
            ["k", "P", "R", "F", "BM25's F"],
            [[k, p, r, _beside(f, paper), bm25[2]] for k, ((p, r, f), paper, bm25) in enumerate(top_k, 1)],
        ),
        "Tables 4 and 5: the variants, top three": (
            ["model", "P", "R", "F", "MRR-ng", "MRR-g"],
            [
                [name, *map(_beside, [row[m] if row else None for m in measures], PAPER_SCORES.get(name, [None] * 5))]
                for name, row in main.items()
            ],
        ),
        "Figure 3: F within a window": (
            ["model", "1", "2", "3", "4", "5"],
            [[name, *row["links_relaxed_f"].values()] for name, row in ran.items()],
        ),
        "Table 6: sentences that are cited again": (
            ["corpus", "twice", "more often"],
            [_cited_again(workspace, "annotated", (162, 170)), _cited_again(workspace, "scisummnet", (2996, 2001))],
        ),
        "Table 7: how many times a sentence is predicted": (
            ["model", *REPEATS],
            [
                [
                    name,
                    *map(
                        partial(_beside, digits=2), row["links_repeats"].values(), PAPER_REPEATS.get(name, [None] * 6)
                    ),
                ]
                for name, row in ran.items()
            ],
        ),
        "Tables 11 and 12: F of the CNN by tokens and positions": (
            ["model", *positions],
            [
                [name, *map(_beside, [rows.get(f"{name} {p}", {}).get("links_f") for p in positions], paper)]
                for name, paper in PAPER_CNN.items()
            ],
        ),
    }
    return [(title, markdown_table(*table)) for title, table in tables.items()]


def _beside(ours: float | None, papers: float | None, *, digits: int = 3) -> str:
    return ("not run" if ours is None else f"{ours:.{digits}f}") + ("" if papers is None else f" ({papers:.{digits}f})")


def _cited_again(workspace: Workspace, split: Any, papers: tuple[int, int]) -> list[str]:
    topics = read_topics(workspace.data, split)
    times = Counter((topic.id, sid) for topic in topics for answer in topic.annotations for sid in answer.sids)
    ours = sum(n == 2 for n in times.values()), sum(n > 2 for n in times.values())
    return [split, *map(partial(_beside, digits=0), ours, papers)]


def _random_vectors(workspace: Workspace) -> Path:
    nlp, draw = spacy.blank("en"), numpy.random.default_rng(0)
    for word in sorted(nlp.Defaults.stop_words):
        nlp.vocab.set_vector(word, NumpyOps().asarray1f(draw.normal(size=8).tolist()))
    folder = workspace.run("zerva-links", "vectors")
    folder.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(folder)
    return folder
