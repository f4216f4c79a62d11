"""The presets' choice of sentences: by the ROUGE that each is expected to add, while that is worth its words."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy
from spacy.util import registry

from ..ml.summaries.features import Floats
from ..ml.summaries.source import STOP_TERMS, Sentence, Source
from .summary_candidates import FEW_SENTENCES, leans
from .summary_evidence import most_cited

# For each candidate, a network's probabilities: a row per word as in `terms_of`, or one for the whole sentence.
Chances = Mapping[int, Floats]
Selector = Callable[[Source, Chances, int], list[int]]

_SHORTLIST = 60
# Once a summary has a term, another use of it matches this much less often.
_REPEATED_STOP_WORD, _REPEATED_WORD, _REPEATED_PAIR = 0.7, 0.4, 0.15
_WEIGHTS = numpy.array([0.1, 0.9])  # of words and of pairs: any sentence on the topic has the words
_RESTATED = 0.7  # the share of a sentence's content words that, if another has them, makes it a repeat
_SHORT = 6  # content words
_STEEPNESS = 2


@registry.misc("spacy_claims.ExpectedGainSelector.v1")
def make_expected_gain_selector(*, typical_words: int = 150, min_gain: float = 0.11) -> Selector:
    """At `typical_words`, a sentence must add `min_gain` expected matches a word: less before that, and more after."""
    if typical_words < 1:
        raise ValueError(f"typical_words must be at least 1, not {typical_words}.")
    return ExpectedGain(typical_words, min_gain)


@dataclass(frozen=True)
class ExpectedGain:
    typical_words: int
    min_gain: float

    def __call__(self, source: Source, chances: Chances, max_words: int) -> list[int]:
        prose = [i for i, sentence in enumerate(source.sentences) if sentence.is_prose]
        if len(prose) <= FEW_SENTENCES and sum(source.sentences[i].words for i in prose) <= max_words:
            return source.candidates
        passages = _passages(source, prose[0], max_words)
        best = sorted(passages, key=lambda i: -chances[i].mean())[: max(_SHORTLIST, max_words // 4)]
        options = [passages[i] for i in best]
        chosen = self._fill(source, chances, options, [], max_words)
        point = most_cited(source, passages)
        if point and not point.is_made_by(source, chosen):
            chosen = self._fill(source, chances, options, passages[point.sentence], max_words)
        return sorted(chosen)

    def _fill(
        self, source: Source, chances: Chances, options: list[list[int]], first: list[int], max_words: int
    ) -> list[int]:
        pool = sorted({i for passage in [first, *options] for i in passage})
        if not pool:
            return []
        gains = _Gains(source, chances, pool)
        words = {i: source.sentences[i].words for i in pool}
        content = {i: source.sentences[i].content for i in pool}
        chosen: list[int] = []
        length, added = 0, first
        while True:
            for i in added:
                gains.take(i)
                length += words[i]
                options = [o for o in options if o[-1] == i or not _restates(source, content, o[-1], i)]
            chosen += added
            options = [rest for option in options if (rest := [i for i in option if i not in added])]
            options = [option for option in options if length + sum(words[i] for i in option) <= max_words]
            gain = gains.by_sentence()
            sizes = [sum(words[i] for i in option) for option in options]
            rates = [sum(gain[i] for i in option) / size for option, size in zip(options, sizes, strict=True)]
            worthwhile = [
                (rate, option)
                for rate, size, option in zip(rates, sizes, options, strict=True)
                if rate >= self.min_gain * ((length + size / 2) / self.typical_words) ** _STEEPNESS
            ]
            if not worthwhile:
                return chosen
            added = max(worthwhile)[1]


class _Gains:
    """How many of each sentence's terms a written summary is expected to match, beyond those already taken."""

    def __init__(self, source: Source, chances: Chances, pool: list[int]) -> None:
        terms = source.terms(pool)
        lengths = [len(source.sentences[i].terms) for i in pool]
        self.pool, self.owners = pool, numpy.repeat(pool, lengths)
        self.firsts = numpy.cumsum([0, *lengths[:-1]])
        known, places = numpy.unique(terms, return_inverse=True)
        self.places, self.taken = places.reshape(terms.shape), numpy.zeros(len(known))
        self.decay = numpy.full(terms.shape, [_REPEATED_WORD, _REPEATED_PAIR])
        self.decay[[word in STOP_TERMS for word in terms[:, 0].tolist()], 0] = _REPEATED_STOP_WORD
        first_use = numpy.concatenate(
            [numpy.broadcast_to(chances[i], (n, 2)) for i, n in zip(pool, lengths, strict=True)]
        )
        earlier_uses = numpy.concatenate([_earlier_uses(source.sentences[i]) for i in pool])
        self.values = first_use * _WEIGHTS * self.decay**earlier_uses

    def take(self, sentence: int) -> None:
        numpy.add.at(self.taken, self.places[self.owners == sentence], 1)

    def by_sentence(self) -> dict[int, float]:
        by_word = (self.values * self.decay ** self.taken[self.places]).sum(axis=1)
        return dict(zip(self.pool, numpy.add.reduceat(by_word, self.firsts).tolist(), strict=True))


def _earlier_uses(sentence: Sentence) -> Floats:
    seen: Counter[int] = Counter()
    counts = []
    for term in sentence.terms.ravel().tolist():
        counts.append(seen[term])
        seen[term] += 1
    return numpy.reshape(counts, (-1, 2))


def _passages(source: Source, opening: int, max_words: int) -> dict[int, list[int]]:
    """For each candidate that can be used: the sentences that it leans on, and then itself."""
    passages: dict[int, list[int]] = {}
    for i in source.candidates:
        if i == opening or not leans(source.sentences[i].text):
            passage = [i]
        elif i - 1 in passages:
            passage = [*passages[i - 1], i]
        else:
            continue
        if sum(source.sentences[j].words for j in passage) <= max_words:
            passages[i] = passage
    return passages


def _restates(source: Source, content: Mapping[int, frozenset[int]], i: int, chosen: int) -> bool:
    """Like sentences in an abstract, or side by side, are parallel findings and not repeats."""
    one, other = source.sentences[i], source.sentences[chosen]
    if abs(i - chosen) == 1 or one.role == other.role == "abstract" or not content[chosen]:
        return one.text == other.text
    # A long sentence may well hold the few words of a short one, and still say more.
    size = min(len(content[i]), max(len(content[chosen]), _SHORT))
    return len(content[i] & content[chosen]) >= _RESTATED * size
