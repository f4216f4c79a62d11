"""Text as the terms that ROUGE counts: stemmed words, and pairs of them. Terms are hashes, so that numpy can count."""

import re
from functools import lru_cache

import numpy
from numpy.typing import NDArray
from spacy.strings import hash_string  # type: ignore[attr-defined]
from Stemmer import Stemmer

Terms = NDArray[numpy.int64]

_WORD = re.compile(r"[^\W_]+")
_MIXER = 0x2545F4914F6CDD1D


def words_of(text: str) -> list[str]:
    """These do not depend on the pipeline's tokens, which a user may have merged."""
    return _WORD.findall(text.lower())


@lru_cache(maxsize=100_000)
def term_of(word: str) -> int:
    return hash_string(Stemmer("porter", 0).stemWord(word) if len(word) > 3 else word) >> 1


def terms_of(text: str) -> Terms:
    """One row per word: the word, and the pair that it makes with the next."""
    words = [term_of(word) for word in words_of(text)]
    terms = numpy.zeros((len(words), 2), dtype="int64")
    terms[:, 0] = words
    terms[:, 1] = terms[:, 0] * _MIXER
    terms[:-1, 1] += terms[1:, 0]
    return terms
