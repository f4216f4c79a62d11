"""ROUGE, as Google's rouge-score library computes it: F1, with Porter stems, stop words kept."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import Any

from spacy.training import Example

from .. import store
from ..errors import import_extra
from ..extensions import get_summary_text
from ..sentences import split

_MEASURES = {"summary_rouge_1": "rouge1", "summary_rouge_2": "rouge2", "summary_rouge_l": "rougeLsum"}


def score_summaries(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """Docs without a written summary are passed over."""
    pairs = [(get_summary_text(e.predicted), store.get(e.reference, "summaries", key=store.GOLD_KEY)) for e in examples]
    return mean_rouge(pairs)


def mean_rouge(pairs: Iterable[tuple[str, Sequence[str]]]) -> dict[str, float | None]:
    """Over (summary, references): the mean over papers of the mean over a paper's references."""
    papers = [_rouge(summary, references) for summary, references in pairs if references]
    return {name: fmean(p[name] for p in papers) if papers else None for name in [*_MEASURES, "summary_words"]}


def _rouge(summary: str, references: Sequence[str]) -> dict[str, float]:
    scores = [_scorer().score(_by_line(reference), _by_line(summary)) for reference in references]
    figures = {name: fmean(score[measure].fmeasure for score in scores) for name, measure in _MEASURES.items()}
    return figures | {"summary_words": len(summary.split())}


def _by_line(text: str) -> str:
    """Summary-level ROUGE-L reads one sentence a line."""
    text = " ".join(text.split())
    return "\n".join(text[start:end] for start, end in split(text))


class _Tokenizer:
    """The library's own, which is ten times as fast if it stems each word only once."""

    def __init__(self) -> None:
        self._by_word = lru_cache(100_000)(
            import_extra("rouge_score.tokenizers", "train").DefaultTokenizer(True).tokenize
        )

    def tokenize(self, text: str) -> list[str]:
        return [token for word in text.split() for token in self._by_word(word)]


@cache
def _scorer() -> Any:
    library = import_extra("rouge_score.rouge_scorer", "train")
    return library.RougeScorer(list(_MEASURES.values()), tokenizer=_Tokenizer())
