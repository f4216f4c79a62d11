"""The clean-up of OCR text in Appendix 1 of Zerva et al. (2020)."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.util import registry

from ..augmenters.wordnet import _wordnet
from ..scisumm import Sentence, Topic

_TOKEN = re.compile(r"\w+|[^\w\s]")


def is_broken(first: str, second: str) -> bool:
    """Whether one sentence was split in two here."""
    if first.count("(") > first.count(")") and ")" in second.split("(")[0]:
        return True
    if first.endswith((",", "...", "…")):
        return not second[0].isupper()
    # A quotation, a bullet or a numbered item may open a sentence.
    return first.endswith(".") and not second[0].isalpha() and not re.match(r"""["'“‘•]|\(?\d{1,2}[.)] [A-Z]""", second)


@registry.misc("spacy_claims.SentenceRepair.v1")
def make_sentence_repair() -> Callable[[Topic], Topic]:
    """Join what was split after a full stop, a comma or an ellipsis, or inside parentheses."""
    return _repair


def _repair(topic: Topic) -> Topic:
    sections = []
    for heading, body in topic.sections:
        joined = body[:1]
        for sentence in body[1:]:
            if is_broken(joined[-1].text, sentence.text):
                joined[-1] = Sentence(joined[-1].sids + sentence.sids, f"{joined[-1].text} {sentence.text}")
            else:
                joined.append(sentence)
        sections.append((heading, joined))
    return replace(topic, sections=sections)


@registry.misc("spacy_claims.NoiseFilter.v1")
def make_noise_filter(
    *, max_unknown: float = 0.3, max_letters: float = 0.2, min_known: float = 0.1
) -> Callable[[str], bool]:
    """Tells whether a sentence is clean, by the shares of its tokens that are unknown words, lone letters and known
    words. WordNet has no function words, so stop words count as known."""
    return partial(_is_clean, max_unknown, max_letters, min_known)


def _is_clean(max_unknown: float, max_letters: float, min_known: float, text: str) -> bool:
    tokens = _TOKEN.findall(text.lower())
    words = [token for token in tokens if token.isalpha() and len(token) > 1]
    known, letters = sum(map(_is_known, words)), sum(len(token) == 1 and token.isalpha() for token in tokens)
    size = max(len(tokens), 1)
    return (len(words) - known) / size <= max_unknown and letters / size <= max_letters and known / size >= min_known


@cache
def _is_known(word: str) -> bool:
    return word in STOP_WORDS or _wordnet().morphy(word) is not None
