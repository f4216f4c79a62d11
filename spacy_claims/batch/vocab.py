"""spaCy never forgets a word, so a long run must start a new vocabulary now and then."""

from collections.abc import Callable
from typing import Generic, TypeVar

from spacy.language import Language

MAX_NEW_STRINGS = 500_000

T = TypeVar("T")


class Renewed(Generic[T]):
    """Keeps the last pipeline that `make` made, until its vocabulary has grown large.

    `nlp.memory_zone` would switch off the tokenizer's cache, and crashes if a user's component keeps a token.
    """

    def __init__(self, make: Callable[[T], Language]) -> None:
        self._make = make
        self._kept: tuple[T, Language, int] | None = None

    def __call__(self, argument: T) -> Language:
        if self._kept:
            made_from, nlp, limit = self._kept
            if made_from == argument and len(nlp.vocab.strings) <= limit:
                return nlp
        nlp = self._make(argument)
        self._kept = argument, nlp, len(nlp.vocab.strings) + MAX_NEW_STRINGS
        return nlp
