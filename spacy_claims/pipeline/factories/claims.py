from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model


@Language.factory(
    "claim_classifier",
    assigns=["doc.spans", "doc._.claims", "span._.is_claim", "span._.claim_score", "token.is_sent_start"],
    default_config={
        "preset": "accurate",
        "model": None,
        "threshold": None,
        "max_body_share": 1 / 7,
        "scorer": {"@scorers": "spacy_claims.claim_scorer.v1"},
    },
    default_score_weights={"claim_f": 1.0, "claim_p": 0.0, "claim_r": 0.0, "claim_weighted_f": 0.0, "claim_ap": 0.0},
)
def make_claim_classifier(
    nlp: Language,
    name: str,
    preset: str,
    model: Model | None,
    threshold: float | None,
    max_body_share: float,
    scorer: Callable[..., Any] | None,
) -> Any:
    from ..claim_classifier import ClaimClassifier

    return ClaimClassifier(
        nlp.vocab, name, model=model, preset=preset, threshold=threshold, max_body_share=max_body_share, scorer=scorer
    )
