"""Corpus readers for the linkers of Zerva et al. (2020), which learn from single pairs of sentences."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ... import store
from ...extensions import get_role
from ...ml.links.search import Search
from ...ml.links.targets import overlapping
from ...sentences import sentences, set_boundaries
from ..corpus import make_example
from ..scisumm import Split, Topic, read_topics, topic_doc
from .folds import FOLDS
from .labels import add_gold_link

Corpus = Callable[[Language], Iterator[Example]]


@registry.readers("spacy_claims.SciSummPapers.v1")
def create_scisumm_papers(
    path: Path,
    *,
    split: Split = "annotated",
    fold: int | None = None,
    part: Literal["train", "dev"] = "train",
    limit: int = 0,
    repair: Callable[[Topic], Topic] | None = None,
) -> Corpus:
    """Whole papers, from the folder that holds `scisumm`. A `fold` of ten is the "dev" part, and the rest "train"."""

    def read(nlp: Language) -> Iterator[Example]:
        for i, topic in enumerate(read_topics(Path(path), split, limit=limit)):
            if fold is None or (i % FOLDS == fold) == (part == "dev"):
                yield make_example(topic_doc(nlp, repair(topic) if repair else topic))

    return read


@registry.readers("spacy_claims.CitationPairs.v1")
def create_citation_pairs(
    *, papers: Any, negatives: int = 4, is_clean: Callable[[str], bool] | None = None, seed: int = 0
) -> Corpus:
    """Each citance with each sentence that it cites and, for each, `negatives` other sentences of the paper."""

    def read(nlp: Language) -> Iterator[Example]:
        draw = random.Random(seed)
        for example in papers(nlp):
            search = Search.of(example.predicted)
            clean = [i for i, text in enumerate(search.texts) if negatives and (not is_clean or is_clean(text))]
            for citance, spans, _ in store.get(example.reference, "links", key=store.GOLD_KEY):
                cited = overlapping(search.offsets, spans)
                others = [i for i in clean if i not in cited]
                for i in [*sorted(cited), *draw.sample(others, min(negatives * len(cited), len(others)))]:
                    yield _pair(
                        nlp, search.queries[citance].citance, search.texts[i], search.places[i], valid=i in cited
                    )

    return read


@registry.readers("spacy_claims.NextSentencePairs.v1")
def create_next_sentence_pairs(*, papers: Any, is_clean: Callable[[str], bool] | None = None, seed: int = 0) -> Corpus:
    """Each sentence of the running text with the next one or, half the time, with any other. It needs no labels.

    Every reading draws anew, so `max_epochs = -1` gives other pairs in each epoch.
    """
    draw = random.Random(seed)

    def read(nlp: Language) -> Iterator[Example]:
        texts: list[str | None] = []  # None where the text breaks off
        for example in papers(nlp):
            for span in sentences(example.predicted):
                usable = get_role(span) in ("abstract", "body") and (not is_clean or is_clean(span.text))
                texts.append(span.text if usable else None)
            texts.append(None)
        pool = [text for text in texts if text]
        pairs = [(first, second) for first, second in zip(texts, texts[1:], strict=False) if first and second]
        for first, following in draw.sample(pairs, len(pairs)):
            second = following if draw.random() < 0.5 else draw.choice(pool)
            yield _pair(nlp, first, second, (0, 0), valid=second == following)

    return read


@registry.readers("spacy_claims.JoinedCorpora.v1")
def create_joined_corpora(*, first: Any, second: Any) -> Corpus:
    def read(nlp: Language) -> Iterator[Example]:
        yield from first(nlp)
        yield from second(nlp)

    return read


def _pair(nlp: Language, citance: str, sentence: str, place: tuple[int, int], *, valid: bool) -> Example:
    """A Doc of one sentence, which is one token: the scorers have their own tokenizers."""
    doc = Doc(nlp.vocab, words=[sentence], spaces=[False])
    set_boundaries(doc, [0])
    store.put(doc, "places", [place])
    add_gold_link(doc, citance, [doc[:]] if valid else [])
    return make_example(doc)
