"""Written summaries as gold labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from spacy.tokens import Doc

from ... import store
from ...ml.summaries.source import Candidates, Source
from ...ml.summaries.terms import Terms, terms_of
from ...pipeline.summary_candidates import readable_sentences

_Grams = tuple[Counter[int], Counter[int]]


def add_gold_summaries(
    doc: Doc, summaries: str | Iterable[str], *, candidates: Candidates = readable_sentences, max_words: int = 250
) -> None:
    """Give `doc` the summaries that people wrote of it, and oracle labels: the candidates that best rebuild them."""
    written = [summary for summary in ([summaries] if isinstance(summaries, str) else summaries) if summary.strip()]
    source = Source(doc, candidates)
    oracle = [source.sentences[i] for i in greedy_oracle(source, written, max_words)]
    store.put(doc, "summaries", written, key=store.GOLD_KEY)
    store.put(doc, "oracle", [(sentence.start, sentence.end) for sentence in oracle], key=store.GOLD_KEY)


def greedy_oracle(source: Source, summaries: Sequence[str], max_words: int) -> list[int]:
    """Add the sentence that most raises ROUGE-1 plus ROUGE-2 F1, until none does."""
    wanted = [grams for summary in summaries for grams in _grams(terms_of(summary))]
    open_ = {i: _grams(source.sentences[i].terms) * len(summaries) for i in source.candidates if summaries}
    # Only the terms that a summary has can match, so each sentence shrinks to those and its size.
    shared = {i: [own & target for own, target in zip(grams, wanted, strict=True)] for i, grams in open_.items()}
    sizes = {i: [own.total() for own in grams] for i, grams in open_.items()}
    matches, totals = [0] * len(wanted), [target.total() for target in wanted]

    def score_with(i: int) -> float:
        return fmean(
            2 * (matched + sum(min(n, left[term]) for term, n in own.items())) / max(total + size, 1)
            for own, size, left, matched, total in zip(shared[i], sizes[i], wanted, matches, totals, strict=True)
        )

    chosen, score = [], 0.0
    while scores := {i: score_with(i) for i in shared if source.sentences[i].words <= max_words}:
        best = max(scores, key=scores.__getitem__)
        if scores[best] <= score:
            break
        for k, own in enumerate(shared.pop(best)):
            matches[k] += (own & wanted[k]).total()
            totals[k] += sizes[best][k]
            wanted[k] -= own
        chosen.append(best)
        score, max_words = scores[best], max_words - source.sentences[best].words
    return sorted(chosen)


def _grams(terms: Terms) -> _Grams:
    return Counter(terms[:, 0].tolist()), Counter(terms[:-1, 1].tolist())
