"""The choice of sentences in Zerva et al. (2020): maximal marginal relevance, with trigram blocking."""

from dataclasses import dataclass

from spacy.util import registry

from ..ml.summaries.source import Source
from ..ml.summaries.terms import words_of
from .summary_selection import Chances, Selector


@registry.misc("spacy_claims.MMRSelector.v1")
def make_mmr_selector(*, relevance: float = 0.9, block_trigrams: bool = True, keep_abstract: bool = False) -> Selector:
    """Fill the word limit. `relevance` weighs a sentence's score against its likeness to those already chosen.

    `keep_abstract` is the augmented abstract: the summary starts as the abstract, or as much of it as fits.
    """
    if not 0 <= relevance <= 1:
        raise ValueError(f"relevance must be between 0 and 1, not {relevance}.")
    return MMR(relevance, block_trigrams, keep_abstract)


@dataclass(frozen=True)
class MMR:
    relevance: float
    block_trigrams: bool
    keep_abstract: bool

    def __call__(self, source: Source, chances: Chances, max_words: int) -> list[int]:
        sentences = source.sentences
        score = {i: float(chance.mean()) for i, chance in chances.items()}
        content = {i: sentences[i].content for i in score}
        trigrams = {i: _trigrams(sentences[i].text) for i in score}
        likeness = dict.fromkeys(score, 0.0)  # of each open candidate to the closest chosen sentence
        abstract = [i for i, sentence in enumerate(sentences) if self.keep_abstract and sentence.role == "abstract"]
        chosen: list[int] = []
        room = max_words
        while abstract or likeness:
            if abstract:
                best = abstract.pop(0)
            else:
                best = max(likeness, key=lambda i: self.relevance * score[i] - (1 - self.relevance) * likeness[i])
            likeness.pop(best, None)
            if sentences[best].words > room:
                abstract = []
                continue
            chosen.append(best)
            room -= sentences[best].words
            words, blocked = sentences[best].content, _trigrams(sentences[best].text) if self.block_trigrams else set()
            likeness = {
                i: max(value, _cosine(words, content[i]))
                for i, value in likeness.items()
                if sentences[i].words <= room and blocked.isdisjoint(trigrams[i])
            }
        return sorted(chosen)


def _trigrams(text: str) -> set[tuple[str, ...]]:
    words = words_of(text)
    return set(zip(words, words[1:], words[2:], strict=False))


def _cosine(one: frozenset[int], other: frozenset[int]) -> float:
    return len(one & other) / max(len(one) * len(other), 1) ** 0.5
