"""Model-made claim labels for text that has none: structured abstracts, and the bodies of whole papers."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy
from spacy.lang.en.stop_words import STOP_WORDS

from ...errors import import_extra
from ...headings import kind_of
from ...ml.claims.labels import Label
from ..scisumm import Topic
from .sources import Labelled

# What a sentence's discourse label adds to the teacher's logit.
EVIDENCE = {"conclusion": 2.0, "result": 0.0, "objective": -1.0, "method": -2.0, "background": -3.0, None: -3.0}
# Computer scientists seldom add a conclusion: their claim is the result, in words that the teacher has rarely seen.
EVIDENCE_IN_COMPUTING = EVIDENCE | {"result": 2.0, "objective": 0.0}
_RESTATES = 0.5  # the share of content words that two sentences have in common
_WINDOW = 5  # sentences: ScisummNet has lost its paragraphs


class Teacher:
    """A logistic regression over words, word pairs and a sentence's place, fitted on people's labels."""

    def __init__(self, abstracts: list[Labelled]) -> None:
        text = import_extra("sklearn.feature_extraction.text", "train")
        self.vectoriser = text.TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
        self.vectoriser.fit(sentence for abstract in abstracts for sentence in abstract.sentences)
        gold = [label.claim for abstract in abstracts for label in abstract.labels]
        regression = import_extra("sklearn.linear_model", "train").LogisticRegression
        self.models = {
            placed: regression(C=4, solver="liblinear", random_state=0).fit(self._features(abstracts, placed), gold)
            for placed in (True, False)
        }

    def _features(self, texts: list[Labelled], placed: bool) -> numpy.ndarray:
        words = self.vectoriser.transform([sentence for text in texts for sentence in text.sentences])
        lengths = [len(text.sentences) for text in texts]
        places = [[i / n, i == n - 1, i == n - 2, i == n - 3] for n in lengths for i in range(n)]
        return import_extra("scipy.sparse", "train").hstack([words, numpy.array(places) * placed]).tocsr()

    def logits(self, texts: list[Labelled], *, placed: bool) -> list[numpy.ndarray]:
        flat = self.models[placed].decision_function(self._features(texts, placed))
        return numpy.split(flat, numpy.cumsum([len(text.sentences) for text in texts])[:-1])


def _probability(logit: float) -> float:
    return float(1 / (1 + numpy.exp(-logit)))


def from_discourse(
    teacher: Teacher, abstracts: list[Labelled], evidence: dict[str | None, float]
) -> Iterator[Labelled]:
    """The teacher's opinion, corrected by the heading or role that a sentence is known to have."""
    for abstract, logits in zip(abstracts, teacher.logits(abstracts, placed=True), strict=True):
        labels = [
            Label(_probability(logit + evidence[discourse]), discourse)
            for logit, (_, discourse) in zip(logits, abstract.labels, strict=True)
        ]
        yield replace(abstract, labels=labels)


def from_restatements(teacher: Teacher, topics: Iterable[Topic]) -> Iterator[Labelled]:
    """Stretches of body text that restate one of the abstract's claims, and as many others."""
    draw = random.Random(0)
    for topic in topics:
        sections = [Labelled([s.text for s in sentences], [], heading) for heading, sentences in topic.sections]
        windows = [
            replace(section, sentences=section.sentences[start : start + _WINDOW])
            for section in sections[1:]
            if kind_of(section.section) not in ("methods", "back", "abstract")
            for start in range(0, len(section.sentences), _WINDOW)
        ]
        if not windows or kind_of(sections[0].section) != "abstract":
            continue
        logits = teacher.logits(sections[:1], placed=True)[0]
        claims = [_words(s) for s, x in zip(sections[0].sentences, logits, strict=True) if x >= min(logits.max(), -0.5)]
        restates = [[_restates(sentence, claims) for sentence in window.sentences] for window in windows]
        chosen = [i for i, flags in enumerate(restates) if any(flags)]
        chosen = sorted({*chosen, *draw.sample(range(len(windows)), min(len(chosen), len(windows)))})
        if chosen:
            for i, own in zip(chosen, teacher.logits([windows[i] for i in chosen], placed=False), strict=True):
                holds_findings = kind_of(windows[i].section) in ("results", "discussion", "conclusion")
                shifted = own + numpy.where(restates[i], 3.0, -0.5 if holds_findings else -2.5)
                yield replace(windows[i], labels=[Label(_probability(logit)) for logit in shifted])


def _words(sentence: str) -> set[str]:
    return {word[:6] for word in re.findall(r"[a-z]{3,}", sentence.lower()) if word not in STOP_WORDS}


def _restates(sentence: str, claims: list[set[str]]) -> bool:
    words = _words(sentence)
    return len(words) > 3 and any(2 * len(words & claim) >= _RESTATES * (len(words) + len(claim)) for claim in claims)
