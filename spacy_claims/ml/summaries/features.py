"""Where else in the paper, and in its citances, each term of a sentence occurs; and where the sentence stands."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from .source import Sentence, Source
from .terms import Terms

Floats = NDArray[numpy.floating]

_KINDS = ("abstract", "introduction", "related", "methods", "results", "discussion", "conclusion")
_OWN_WORK = re.compile(r"\b(?:[Ww]e|[Oo]ur)\b|(?:^|, )I [a-z]")
_THIS_PAPER = re.compile(r"(?i)\b(?:this|present) (?:paper|article|study|work|report|review)\b|\bhere,? (?:we|I)\b")
_CITES = re.compile(r"\b(?:19|20)\d\d[a-z]?[)\];]|\[\d[\d,– -]*\]|\bet al\b")
_OPENING_WORDS = 300  # where a paper without a marked abstract says what it does
_CITANCE_WORDS = 500  # about what a ScisummNet paper has, in at most 20 citances

TERM_FEATURES = 13
SENTENCE_FEATURES = len(_KINDS) + 16


class Features(NamedTuple):
    """Of the candidates. Half precision, since training keeps them for every paper."""

    words: Terms
    terms: Floats  # a row per word: TERM_FEATURES of the word, then of its pair
    sentences: Floats
    lengths: NDArray[numpy.int64]


def features_of(source: Source) -> Features:
    if Features not in source.memo:
        offsets = _offsets(source.sentences)
        lengths = numpy.array([len(source.sentences[i].terms) for i in source.candidates])
        terms = source.terms(source.candidates)
        source.memo[Features] = Features(
            terms[:, 0].copy(),
            _term_features(source, terms, offsets),
            _sentence_features(source, offsets)[source.candidates],
            lengths,
        )
    return source.memo[Features]


def _offsets(sentences: Sequence[Sentence]) -> Floats:
    """How many words of prose come before each sentence."""
    words = numpy.array([sentence.words * sentence.is_prose for sentence in sentences], dtype="float32")
    return words.cumsum() - words


def _term_features(source: Source, terms: Terms, offsets: Floats) -> Floats:
    known, rows = numpy.unique(terms, return_inverse=True)
    zones = numpy.array([_zones(s, offset) for s, offset in zip(source.sentences, offsets.tolist(), strict=True)])
    weight = _citance_weight(source)
    zones[:, -1] *= weight
    in_paper = _count(known, [sentence.terms for sentence in source.sentences], zones)
    in_citances = _count(known, source.citances, numpy.full((len(source.citances), 1), weight))
    shares = [in_paper[:, :1] / zones[:, 0].sum(), in_citances / (len(source.citances) * weight + 1)]
    table = numpy.hstack([numpy.log1p(in_paper), numpy.log1p(in_citances), *map(numpy.sqrt, shares)])
    return table.astype("float16")[rows.ravel()].reshape(len(terms), 2 * TERM_FEATURES)


def _citance_weight(source: Source) -> float:
    """Scales a much-cited paper's counts down to those that the network knows, or they would drown all else."""
    return _CITANCE_WORDS / max(sum(map(len, source.citances)), _CITANCE_WORDS)


def _zones(sentence: Sentence, offset: float) -> list[float]:
    """How far the sentence counts towards each column. Back matter counts towards none."""
    prose, kind = sentence.is_prose, sentence.kind
    return [
        prose,
        sentence.role == "title",
        sentence.role in ("heading", "caption"),
        prose and kind == "abstract",
        prose and (kind == "introduction" or kind != "abstract" and offset < _OPENING_WORDS),
        prose and kind == "conclusion",
        prose and bool(_OWN_WORK.search(sentence.text)),
        prose and bool(_THIS_PAPER.search(sentence.text)),
        prose * (sentence.claim_score or 0.0),
        prose * sum(sentence.citances.values()),
    ]


def _count(known: Terms, texts: Sequence[Terms], weights: Floats) -> Floats:
    """For each known term and each column of `weights`, the summed weight of the texts that have the term."""
    if not texts:
        return numpy.zeros((len(known), weights.shape[1]))
    terms = numpy.concatenate(texts).ravel()
    owners = numpy.repeat(numpy.arange(len(texts)), [text.size for text in texts])
    places = numpy.searchsorted(known, terms) % len(known)
    owners, places = numpy.divmod(numpy.unique((owners * len(known) + places)[known[places] == terms]), len(known))
    return numpy.stack([numpy.bincount(places, column[owners], len(known)) for column in weights.T], axis=1)


def _sentence_features(source: Source, offsets: Floats) -> Floats:
    rows = numpy.zeros((len(source.sentences), SENTENCE_FEATURES), dtype="float16")
    prose = [(i, sentence) for i, sentence in enumerate(source.sentences) if sentence.is_prose]
    total, weight = sum(sentence.words for _, sentence in prose), _citance_weight(source)
    for number, (_, group) in enumerate(groupby(prose, key=lambda item: (item[1].role, item[1].section))):
        section = list(group)
        for place, (i, sentence) in enumerate(section):
            kind = sentence.kind
            rows[i] = [
                *(kind == known for known in _KINDS),
                number == 0,
                offsets[i] / total,
                100 / (100 + offsets[i]),
                200 / (200 + total - offsets[i]),
                1 / (1 + place),
                1 / (len(section) - place),
                10 / (10 + len(section)),
                min(sentence.words / 30, 3),
                bool(_OWN_WORK.search(sentence.text)),
                bool(_THIS_PAPER.search(sentence.text)),
                bool(_CITES.search(sentence.text)),
                sentence.claim_score is not None,
                sentence.claim_score or 0.0,
                source.has_links,
                max(sentence.citances.values(), default=0.0),
                numpy.log1p(len(sentence.citers) * weight),
            ]
    return rows
