"""The paper's tables and error counts, in Markdown."""

from collections import Counter

import numpy

from ..runner import markdown_table
from .experiments import Row

_SCORES = ("claim_p", "claim_r", "claim_f", "claim_weighted_f", "claim_ap")
_SCORE_NAMES = ("Claim P", "Claim R", "Claim F1", "Weighted F1", "Claim AP")
_RESAMPLES = 2000


def models(rows: dict[str, Row]) -> str:
    header = ("Model", *_SCORE_NAMES, "Dev claim F1", "CPU seconds", "Training sentences")
    return markdown_table(header, [(name, *_scores(row), *_costs(row)) for name, row in rows.items()])


def augmenters(rows: dict[tuple[str, ...], Row]) -> str:
    cells = [
        (" + ".join(views) or "none", "2N" if len(views) == 2 else "N", *_scores(row)) for views, row in rows.items()
    ]
    return markdown_table(("Augmenters", "Samples", *_SCORE_NAMES, "Dev claim F1"), cells)


def _scores(row: Row) -> list[float | None]:
    return [row.get(name) for name in (*_SCORES, "dev_claim_f")]


def _costs(row: Row) -> list[str]:
    """The first stage, if any, plus the second."""
    stages = [stage for stage in (row.get("first_stage"), row) if stage and "seconds" in stage]
    return [" + ".join(f"{stage[key]:,.0f}" for stage in stages) for key in ("seconds", "sentences")]


def gain(row: Row, baseline: Row) -> str:
    """The difference in claim F1, with its 95% interval from resampling the same test abstracts for both."""
    counts = numpy.array([row["abstracts"], baseline["abstracts"]])
    draws = numpy.random.default_rng(0).integers(counts.shape[1], size=(_RESAMPLES, counts.shape[1]))
    found, false, missed, _ = counts[:, draws].sum(axis=2).T
    ours, theirs = (2 * found / numpy.maximum(2 * found + false + missed, 1)).T
    low, high = numpy.percentile(ours - theirs, [2.5, 97.5])
    return f"{row['claim_f'] - baseline['claim_f']:+.3f} ({low:+.3f} to {high:+.3f})"


def errors(row: Row) -> str:
    wrong = [(false + missed, length) for _, false, missed, length in row["abstracts"]]
    tally, rates = Counter(count for count, _ in wrong), [count / length for count, length in wrong]
    columns = range(max(tally) + 1)
    table = markdown_table(("Wrong sentences", *map(str, columns)), [("Abstracts", *(tally[n] for n in columns))])
    share = f"{numpy.mean(rates):.2f} on average, and at most {max(rates):.2f}"
    return f"{table}\nThe share of wrong sentences in an abstract is {share}.\n"
