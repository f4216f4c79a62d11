"""Text as stemmed terms, without the citation markers in it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import log

import Stemmer
from spacy.lang.en.stop_words import STOP_WORDS

WORD = re.compile(r"\d+\.\d+|[^\W_]+(?:\xad ?[^\W_]+)*")

_NAME = r"(?:(?:[Vv]an|[Dd]er?|[Vv]on) )?[A-ZÀ-Þ][\w'’-]{1,30}"
_ET_AL = r",? et\.? ?al\b ?\.?"
_YEAR = r"(?:19|20)\d\d[a-z]?\b"
_NUMBERS = r"\d{1,3}(?: ?[,;–—-] ?\d{1,3}){0,30}"
# Citances often come as bare strings, with no reference list to check a marker against, so this goes by shape.
MARKER = re.compile(
    rf"""\b{_NAME}(?:(?:,| and| &|, and) {_NAME}){{0,3}}(?:{_ET_AL})?(?:['’]s)?[ ,]{{0,2}}[(\[]? ?{_YEAR}"""
    rf"|\b{_NAME}{_ET_AL}|\b{_YEAR}(?= ?[)\];])"
    rf"|\[ ?{_NUMBERS} ?\]|\({_NUMBERS}\)|(?<=[a-z]{{3}}[.,;]){_NUMBERS}(?= |$)"
)
TOTAL = ""  # where word counts keep the number of sentences that were counted


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads, and making one costs little.
    return Stemmer.Stemmer("english", 0).stemWord(unicodedata.normalize("NFKC", re.sub("\xad ?", "", word)).lower())


def is_content(word: str) -> bool:
    return len(word) > 1 and word.lower() not in STOP_WORDS


def content_terms(text: str) -> list[str]:
    return [stem(word) for word in WORD.findall(MARKER.sub(" ", text)) if is_content(word)]


@lru_cache(maxsize=65_536)
def letter_grams(term: str) -> tuple[str, ...]:
    padded = f"<{term}>"
    return tuple(padded[i : i + 4] for i in range(max(len(padded) - 3, 1)))


def count_words(texts: Iterable[str]) -> dict[str, int]:
    """In how many of the sentences each term occurs. The rarest are left out, since they all count alike."""
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update({TOTAL, *content_terms(text)})
    return {term: count for term, count in sorted(counts.items()) if count > 2 or term == TOTAL}


def rarity(term: str, counts: Mapping[str, int]) -> float:
    """From near 0 for a term of every sentence to 1 for an unknown one."""
    total = counts.get(TOTAL, 0) + 4
    return log(total / (counts.get(term, 0) + 3)) / log(total / 3)
