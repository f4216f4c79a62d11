from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model


@Language.factory(
    "extractive_summariser",
    assigns=["doc._.summary", "doc._.summary_text", "span._.summary_score", "span._.summary_reasons"],
    default_config={
        "preset": "accurate",
        "model": None,
        "max_words": 250,
        "third_person": False,
        "candidates": {"@misc": "spacy_claims.ReadableSentences.v1"},
        "selector": {"@misc": "spacy_claims.ExpectedGainSelector.v1"},
        "scorer": {"@scorers": "spacy_claims.SummaryScorer.v1"},
    },
    default_score_weights={
        "summary_rouge_1": 0.0,
        "summary_rouge_2": 1.0,
        "summary_rouge_l": 0.0,
        "summary_words": None,
    },
)
def make_extractive_summariser(
    nlp: Language,
    name: str,
    preset: str,
    model: Model | None,
    max_words: int,
    third_person: bool,
    candidates: Callable[..., Any],
    selector: Callable[..., Any],
    scorer: Callable[..., Any] | None,
) -> Any:
    from ..extractive_summariser import ExtractiveSummariser

    return ExtractiveSummariser(
        nlp.vocab,
        name,
        model=model,
        preset=preset,
        candidates=candidates,
        selector=selector,
        max_words=max_words,
        third_person=third_person,
        scorer=scorer,
    )


@registry.scorers("spacy_claims.SummaryScorer.v1")
def make_summary_scorer() -> Callable[..., Any]:
    from ..summary_scorer import score_summaries

    return score_summaries
