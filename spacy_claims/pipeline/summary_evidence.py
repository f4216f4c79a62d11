"""What a paper is cited for most, and why a sentence is in its summary."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ..ml.summaries.source import Source, content_of
from .summary_candidates import leans

_MIN_SHARED_WORDS = 3
_CITANCES_COMPARED = 200
_ONE_CITER_IN = 3  # where citations scatter more than this, the top sentence is the linker's noise
_PLACES = {"abstract": "from the abstract", "conclusion": "from the conclusion"}


@dataclass(frozen=True)
class CitedPoint:
    sentence: int
    equals: frozenset[int]  # it, and any other sentence that as many papers cite
    words: frozenset[int]  # those that the sentence shares with at least half of its citances

    def is_made_by(self, source: Source, chosen: Sequence[int]) -> bool:
        """An abstract often makes the same point in other sentences."""
        restated = len(self.words) >= _MIN_SHARED_WORDS and self.words <= content_of(source.terms(chosen))
        return restated or not self.equals.isdisjoint(chosen)


def most_cited(source: Source, usable: Collection[int]) -> CitedPoint | None:
    """The sentence that most papers cite, if one stands out: by links or, without a linker, by shared words."""
    if source.has_links:
        votes = {i: source.sentences[i].citances for i in usable if source.sentences[i].citers}
        papers = {i: len(source.sentences[i].citers) for i in votes}
    else:
        votes = _closest_sentences(source, usable)
        papers = {i: len({source.citers[citance] for citance in votes[i]}) for i in votes}
    citers = set(source.citers if source.has_links else source.citers[:_CITANCES_COMPARED])
    if not votes or max(papers.values()) < len(citers) / _ONE_CITER_IN:
        return None
    best = max(votes, key=lambda i: (papers[i], sum(votes[i].values())))
    content = source.sentences[best].content
    shared = Counter(word for citance in votes[best] for word in content_of(source.citances[citance]) & content)
    words = frozenset(word for word, count in shared.items() if 2 * count >= len(votes[best]))
    return CitedPoint(best, frozenset(i for i in votes if papers[i] == papers[best]), words)


def _closest_sentences(source: Source, usable: Collection[int]) -> dict[int, dict[int, float]]:
    if not source.citances:
        return {}
    holders = defaultdict(list)
    for i in usable:
        for word in source.sentences[i].content:
            holders[word].append(i)
    votes: dict[int, dict[int, float]] = defaultdict(dict)
    for citance, terms in enumerate(source.citances[:_CITANCES_COMPARED]):
        words = content_of(terms)
        likeness: dict[int, float] = defaultdict(float)
        shared: Counter[int] = Counter()
        for word in sorted(words & holders.keys()):
            shared.update(holders[word])
            for i in holders[word]:
                likeness[i] += (len(holders[word]) * source.sentences[i].words) ** -0.5
        if matches := [i for i in likeness if shared[i] >= _MIN_SHARED_WORDS]:
            closest = max(matches, key=likeness.__getitem__)
            votes[closest][citance] = likeness[closest]
    return votes


def reasons(source: Source, index: int, chosen: Collection[int]) -> list[str]:
    """Short phrases for a reader. There is always at least one."""
    sentence = source.sentences[index]
    found = [_PLACES[sentence.kind]] if sentence.kind in _PLACES else []
    if sentence.is_claim:
        found.append("a claim")
    if papers := len(sentence.citers):
        found.append(f"cited by {papers} paper{'s' * (papers > 1)}")
    if not found and index + 1 in chosen and leans(source.sentences[index + 1].text):
        found.append("leads into the next sentence")
    return found or ["covers the paper's main terms"]
