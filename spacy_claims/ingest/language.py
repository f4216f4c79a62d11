"""Whether a paper is in English, which is all that the models read."""

import re

from ..paper import Paper

NOT_ENGLISH = "The paper does not seem to be in English, so its results are not reliable."
_SAMPLE_CHARACTERS = 20_000
_MIN_LETTERS = 100
# Words that other languages do not share. They make up about a fifth of scientific English.
_COMMON = frozenset(
    {"the", "of", "and", "to", "with", "that", "were", "for", "are", "by", "from", "this", "we", "which", "these"}
    | {"have", "has", "been", "between", "not", "be", "or", "at", "than", "their", "it", "its", "our", "can", "using"}
)
_MIN_COMMON_SHARE = 0.04
_WORD = re.compile(r"[^\W\d_]+")


def seems_foreign(paper: Paper) -> bool:
    """Judged by the body where there is one, since papers in any language have an English abstract."""
    for role in ("body", "abstract"):
        text = " ".join(block.text for block in paper.blocks if block.role == role)
        start = max(len(text) - _SAMPLE_CHARACTERS, 0) // 2
        words = _WORD.findall(text[start : start + _SAMPLE_CHARACTERS].lower())
        if sum(map(len, words)) >= _MIN_LETTERS:
            return sum(word in _COMMON for word in words) < _MIN_COMMON_SHARE * len(words)
    return False
