"""The paper counts its batches in sentences, and our Docs are abstracts."""

from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.util import registry

from ...extensions import get_role
from ...sentences import sentences


@registry.batchers("spacy_claims.batch_by_sentences.v1")
def create_sentence_batcher(*, size: int) -> Callable[..., Any]:
    """Whole Docs, up to `size` sentences together. A longer Doc is a batch of its own."""
    return partial(minibatch_by_words, size=size, tolerance=0.0, get_length=_count_sentences)


def _count_sentences(example: Example) -> int:
    return sum(get_role(span) != "heading" for span in sentences(example.reference))
