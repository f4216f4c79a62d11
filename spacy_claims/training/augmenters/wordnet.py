"""Synonyms from WordNet, and their replacement by part of speech (Marivate and Sefara 2020)."""

import random
import re
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

import spacy
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.language import Language
from spacy.util import registry

from ...errors import import_extra
from .seeded import Augment, Seeded

# WordNet takes short forms for elements and states ("mg", "CI", "OR"), and a part of "p53" or "IL-6" is no word.
WORD = re.compile(r"(?<![\w-])[A-Za-z][a-z]{2,}(?![\w-])")
_WORDNET_TAGS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

Tagged = tuple[int, str, str]  # a word's offset, text and part of speech


@registry.misc("spacy_claims.WordNetSynonyms.v1")
def create_wordnet_synonyms(
    *, tagger: str = "en_core_web_md", parts_of_speech: Sequence[str] = ("NOUN", "VERB"), p: float = 0.5, seed: int = 0
) -> Augment:
    """Replace words with synonyms of their own part of speech. How many is geometric, with mean 1 / `p`."""
    if not 0 < p <= 1:
        raise ValueError(f"p is a probability above 0 and at most 1, not {p}.")
    if unknown := set(parts_of_speech) - set(_WORDNET_TAGS):
        raise ValueError(f"WordNet has no {', '.join(sorted(unknown))}. Choose from: {', '.join(_WORDNET_TAGS)}.")
    return WordNetSynonyms(tagger, frozenset(parts_of_speech), p, seed)


class WordNetSynonyms(Seeded):
    def __init__(self, tagger: str, parts_of_speech: frozenset[str], p: float, seed: int) -> None:
        super().__init__(partial(_replace, tagger, parts_of_speech, p), seed)
        self._tagger = tagger

    def prepare(self, texts: Sequence[str]) -> None:
        """Tag texts ahead of their use, in batches, which is several times faster than one by one."""
        _wordnet()
        _tagged(self._tagger, texts)


def _replace(tagger: str, parts_of_speech: frozenset[str], p: float, text: str, draw: random.Random) -> str:
    replaceable = [
        (start, start + len(word), choices)
        for start, word, part in _tagged(tagger, [text])[0]
        if part in parts_of_speech and (choices := synonyms(word.lower(), _WORDNET_TAGS[part]))
    ]
    count = 1
    while count < len(replaceable) and draw.random() >= p:
        count += 1
    chosen = draw.sample(replaceable, min(count, len(replaceable)))
    return replace_words(text, [(start, end, draw.choice(choices)) for start, end, choices in chosen])


def replace_words(text: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    for start, end, word in sorted(replacements, reverse=True):
        text = text[:start] + (word[0].upper() + word[1:] if text[start].isupper() else word) + text[end:]
    return text


@cache
def synonyms(word: str, tag: str | None) -> tuple[str, ...]:
    """In base form, and never another form of `word` itself. Stop words have none."""
    if word in STOP_WORDS:
        return ()
    wordnet = _wordnet()
    own = {word, *(wordnet.morphy(word, own_tag) for own_tag in _WORDNET_TAGS.values())}
    names = {name for synset in wordnet.synsets(word, tag) for name in synset.lemma_names()}
    return tuple(sorted(name.replace("_", " ") for name in names if name.lower() not in own))


@cache
def _wordnet() -> Any:
    wordnet = import_extra("nltk.corpus", "train").wordnet
    try:
        wordnet.ensure_loaded()
    except LookupError as error:
        raise LookupError(
            "NLTK did not load WordNet. Fetch it with: python -m nltk.downloader wordnet. "
            "NLTK also refuses a copy that other accounts can write to, as conda-forge's nltk_data is."
        ) from error
    return wordnet


def _tagged(tagger: str, texts: Sequence[str]) -> list[list[Tagged]]:
    nlp, known = _load_tagger(tagger)
    if new := [text for text in texts if text not in known]:
        for text, doc in zip(new, nlp.pipe(new, batch_size=64), strict=True):
            words = {match.span() for match in WORD.finditer(text)}
            known[text] = [(t.idx, t.text, t.pos_) for t in doc if (t.idx, t.idx + len(t)) in words]
    return [known[text] for text in texts]


@cache
def _load_tagger(name: str) -> tuple[Language, dict[str, list[Tagged]]]:
    """The pipeline, and what it has tagged so far."""
    return spacy.load(name, exclude=["parser", "senter", "ner", "lemmatizer"]), {}
