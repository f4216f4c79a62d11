"""The rule-based baseline, after the paper's account of Sateli and Witte (2015). The phrase lists are ours."""

import re
from collections.abc import Callable
from typing import Any

from spacy.util import registry
from thinc.api import Model

from ..claims.network import Network
from ..claims.passages import Passage

_CERTAIN = 10.0  # as a logit


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.IGNORECASE)


_DEICTIC = _any_of(
    "we|our|here|herein",
    r"(?:this|these|the present|the current) (?:\w+ )?(?:stud(?:y|ies)|work|paper|article|trial|analys[ie]s|approach"
    r"|method|results?|findings?|data|observations?|experiments?)",
    "the (?:results|findings|data)",
)
_FACTUAL = _any_of(
    r"show(?:s|ed|n)?|found|find|(?:demonstrat|indicat|conclud|prov|provid)(?:e|es|ed)|impl(?:y|ies)",
    r"(?:suggest|reveal|confirm|support|highlight|establish)(?:s|es|ed)?",
)
_COMPARATIVE = _any_of(r"better|worse|superior|inferior|outperform\w*|than|improve[sd]?")
_PROPERTY = _any_of("novel|new|first|unprecedented|effective|efficient|accurate|robust")


def has_claim_cues(text: str) -> bool:
    """The authors point at their own work, and state a fact, a comparison or a property of it."""
    return bool(_DEICTIC.search(text)) and any(cue.search(text) for cue in (_FACTUAL, _COMPARATIVE, _PROPERTY))


@registry.architectures("spacy_claims.CuePhrases.v1")
def build_cue_phrases() -> Network:
    """A whole `model` for `claim_classifier`, with nothing to learn."""
    return Model("cue_phrases", _forward)


def _forward(model: Model, passages: list[Passage], is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    logits = [_CERTAIN if has_claim_cues(span.text) else -_CERTAIN for p in passages for span in p.sentences]
    return model.ops.reshape3f(model.ops.asarray1f(logits), -1, 1, 1), lambda _: []
