from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model


@Language.factory(
    "cited_span_linker",
    assigns=["doc._.links", "token.is_sent_start"],
    default_config={
        "preset": "accurate",
        "model": None,
        "max_links": 3,
        "closeness": 0.4,
        "threshold": None,
        "scorer": {"@scorers": "spacy_claims.link_scorer.v1"},
    },
    default_score_weights={"links_f": 1.0, "links_p": 0.0, "links_r": 0.0, "facets_macro_f": 0.0},
)
def make_cited_span_linker(
    nlp: Language,
    name: str,
    preset: str,
    model: Model | None,
    max_links: int,
    closeness: float,
    threshold: float | None,
    scorer: Callable[..., Any] | None,
) -> Any:
    from ..cited_span_linker import CitedSpanLinker

    return CitedSpanLinker(
        nlp.vocab,
        name,
        model=model,
        preset=preset,
        max_links=max_links,
        closeness=closeness,
        threshold=threshold,
        scorer=scorer,
    )
