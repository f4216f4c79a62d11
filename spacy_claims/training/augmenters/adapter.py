"""Any of the augmenters, as the `augmenter` of a corpus for `claim_classifier`."""

import random
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate, groupby

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import registry

from ... import store
from ...assembly import make_doc
from ...extensions import get_role, get_section
from ...ml.claims.labels import gold_labels, set_gold
from ...paper import Block, Paper
from ...sentences import sentences
from ..corpus import Augmenter, make_example
from .seeded import Augment


@registry.augmenters("spacy_claims.SentenceAugmenter.v1")
def create_sentence_augmenter(
    *, augment: Augment, copies: int = 1, keep_original: bool = True, level: float = 1.0, seed: int = 0
) -> Augmenter:
    """Make `copies` of each Doc, with a share `level` of its sentences augmented.

    Sentences keep their claim and discourse labels, roles, sections and paragraphs. Citation markers are not kept.
    """
    draw = random.Random(seed)

    def reword(span: Span) -> str:
        is_chosen = get_role(span) in ("abstract", "body") and draw.random() < level
        return (augment(span.text).strip() if is_chosen else "") or span.text.strip()

    def augmenter(nlp: Language, example: Example) -> Iterator[Example]:
        if keep_original:
            yield example
        spans = sentences(example.reference)
        for _ in range(copies):
            doc = make_doc(nlp, Paper(blocks=list(_blocks(example.reference, [(s, reword(s)) for s in spans]))))
            set_gold(doc, gold_labels(example.reference, spans))
            yield make_example(doc)

    return augmenter


def _blocks(doc: Doc, reworded: list[tuple[Span, str]]) -> Iterator[Block]:
    starts = store.get(doc, "paragraphs")
    by_place = groupby(reworded, lambda row: (get_role(row[0]), get_section(row[0]), bisect(starts, row[0].start_char)))
    for (role, section, _), rows in by_place:
        texts = [text for _, text in rows]
        ends = accumulate(len(text) + 1 for text in texts)
        offsets = [(end - len(text) - 1, end - 1) for text, end in zip(texts, ends, strict=True)]
        yield Block(" ".join(texts), role, section, sentences=offsets)
