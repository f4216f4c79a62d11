"""Three edits from Easy Data Augmentation (Wei and Zou 2019)."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import islice

from spacy.util import registry

from .seeded import Augment, Seeded
from .wordnet import WORD, replace_words, synonyms


@registry.misc("spacy_claims.RandomDeletion.v1")
def create_random_deletion(*, rate: float = 0.2, seed: int = 0) -> Augment:
    """Drop each word with probability `rate`. One word always stays."""
    if not 0 <= rate <= 1:
        raise ValueError(f"rate is a probability, between 0 and 1, not {rate}.")
    return Seeded(partial(_delete, rate), seed)


@registry.misc("spacy_claims.SynonymReplacement.v1")
def create_synonym_replacement(*, words: int = 1, seed: int = 0) -> Augment:
    """Replace so many words, other than stop words, with a synonym of any part of speech."""
    return Seeded(partial(_replace, words), seed)


@registry.misc("spacy_claims.RandomInsertion.v1")
def create_random_insertion(*, words: int = 1, seed: int = 0) -> Augment:
    """Insert synonyms of so many words, other than stop words, anywhere in the sentence."""
    return Seeded(partial(_insert, words), seed)


def _delete(rate: float, text: str, draw: random.Random) -> str:
    words = text.split()
    return " ".join([word for word in words if draw.random() >= rate] or draw.sample(words, min(len(words), 1)))


def _replace(count: int, text: str, draw: random.Random) -> str:
    return replace_words(text, islice(_drawn_synonyms(text, draw), count))


def _insert(count: int, text: str, draw: random.Random) -> str:
    words = text.split()
    for _, _, synonym in islice(_drawn_synonyms(text, draw), count):
        words.insert(draw.randint(0, len(words)), synonym)
    return " ".join(words)


def _drawn_synonyms(text: str, draw: random.Random) -> Iterator[tuple[int, int, str]]:
    matches = list(WORD.finditer(text))
    for match in draw.sample(matches, len(matches)):
        if choices := synonyms(match[0].lower(), None):
            yield match.start(), match.end(), draw.choice(choices)
