"""Scores for `cited_span_linker`. Every annotator's answer to a citance counts once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import numpy
from spacy.scorer import PRFScore
from spacy.training import Example
from spacy.util import registry

from .. import store
from ..extensions import get_role
from ..ml.links.targets import overlapping
from ..paper import FACETS
from ..sentences import sentences

REPEATS = {"1": 1, "2": 2, "3-5": 5, "6-10": 10, "11-20": 20, ">20": numpy.inf}


class Outcome(NamedTuple):
    """One answer, beside the links of its citance, the best first. Sentences go by number, headings aside."""

    paper: int
    gold: set[int]
    linked: list[int]
    scores: list[float]
    gold_facets: set[str]
    facets: set[str]
    flagged: bool  # as weak or abstract_only


def outcomes(examples: Iterable[Example]) -> list[Outcome]:
    found = []
    for paper, example in enumerate(examples):
        offsets = [(s.start_char, s.end_char) for s in sentences(example.predicted) if get_role(s) != "heading"]
        number = {start: i for i, (start, _) in enumerate(offsets)}
        links = defaultdict(list)
        for citance, start, _, score, weak, abstract_only, facets in store.get(example.predicted, "links"):
            links[citance].append((number[start], score, weak or abstract_only, facets))
        for citance, spans, gold_facets in store.get(example.reference, "links", key=store.GOLD_KEY):
            rows = links[citance]
            flagged, facets = rows[0][2:] if rows else (True, ())
            linked, scores = [row[0] for row in rows], [row[1] for row in rows]
            gold = overlapping(offsets, spans)
            found.append(Outcome(paper, gold, linked, scores, set(gold_facets), set(facets), flagged))
    return found


def span_score(answers: Sequence[Outcome], *, top_k: int | None = None, window: int = 0) -> tuple[float, float, float]:
    """Micro precision, recall and F. A `window` accepts approximately correct targets (Nomoto 2018): a link that
    near a gold sentence is right, and a gold sentence that near a link is found."""
    right = found = links = gold = 0
    for answer in answers:
        near = [(i, j) for i in answer.linked[:top_k] for j in answer.gold if abs(i - j) <= window]
        right, found = right + len({i for i, _ in near}), found + len({j for _, j in near})
        links, gold = links + len(answer.linked[:top_k]), gold + len(answer.gold)
    precision, recall = right / max(links, 1), found / max(gold, 1)
    return precision, recall, 2 * precision * recall / (precision + recall) if right else 0.0


def reciprocal_rank(answer: Outcome, *, grouped: bool) -> float:
    """Of the first gold sentence. Equal scores share a rank if `grouped`; else this is the mean over their orders."""
    gold_scores = [score for i, score in zip(answer.linked, answer.scores, strict=True) if i in answer.gold]
    if not gold_scores:
        return 0.0
    above = [score for score in answer.scores if score > gold_scores[0]]
    if grouped:
        return 1 / (len(set(above)) + 1)
    tied, right = answer.scores.count(gold_scores[0]), gold_scores.count(gold_scores[0])
    expected, none_yet = 0.0, 1.0
    for i in range(tied - right + 1):
        expected += none_yet * right / (tied - i) / (len(above) + i + 1)
        none_yet *= 1 - right / (tied - i)
    return expected


def repeats(answers: Sequence[Outcome], *, top_k: int | None = None) -> dict[str, float]:
    """Of the sentences that were linked at all, the shares that were linked so many times."""
    times = Counter((answer.paper, i) for answer in answers for i in answer.linked[:top_k])
    bins = Counter(next(name for name, most in REPEATS.items() if n <= most) for n in times.values())
    return {name: bins[name] / max(len(times), 1) for name in REPEATS}


def facet_scores(answers: Sequence[Outcome]) -> dict[str, Any]:
    scores = {facet: PRFScore() for facet in FACETS}
    labelled = [answer for answer in answers if answer.gold_facets]
    for answer in labelled:
        for facet, score in scores.items():
            score.score_set(answer.facets & {facet}, answer.gold_facets & {facet})
    return {
        "facets_macro_f": fmean(score.fscore for score in scores.values()) if labelled else None,
        "facets_per_type": {facet: score.to_dict() for facet, score in scores.items()} if labelled else None,
        "facets_per_citance": fmean(len(answer.facets) for answer in answers) if answers else None,
    }


def score_outcomes(answers: Sequence[Outcome], *, top_k: int | None = None) -> dict[str, Any]:
    """Citances that nothing matches are left out: every citance gets a link, so they could only be wrong."""
    answers = [answer for answer in answers if answer.gold]
    if not answers:
        return dict.fromkeys(("links_p", "links_r", "links_f", "facets_macro_f"))
    return {
        **dict(zip(("links_p", "links_r", "links_f"), span_score(answers, top_k=top_k), strict=True)),
        "links_top1": span_score(answers, top_k=1)[0],
        "links_mrr": fmean(reciprocal_rank(answer, grouped=False) for answer in answers),
        "links_mrr_grouped": fmean(reciprocal_rank(answer, grouped=True) for answer in answers),
        "links_relaxed_f": {str(n): span_score(answers, top_k=top_k, window=n)[2] for n in range(1, 6)},
        "links_repeats": repeats(answers, top_k=top_k),
        "links_per_citance": fmean(len(answer.linked[:top_k]) for answer in answers),
        **facet_scores(answers),
    }


def score_links(examples: Iterable[Example], *, top_k: int | None = None, **_: Any) -> dict[str, Any]:
    return score_outcomes(outcomes(examples), top_k=top_k)


@registry.scorers("spacy_claims.link_scorer.v1")
def make_link_scorer(top_k: int | None = None) -> Callable[..., dict[str, Any]]:
    """`top_k` counts only so many links a citance. Reciprocal ranks count all that the linker gives."""
    return partial(score_links, top_k=top_k)
