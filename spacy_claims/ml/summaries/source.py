"""What a summariser knows about a paper, read off its Doc once."""

import weakref
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc, Span

from ... import store
from ...extensions import get_citances, get_claim_score, get_is_claim, get_role, get_section
from ...headings import Kind, kind_of
from ...paper import Role
from ...sentences import sentences
from .terms import Terms, term_of, terms_of

STOP_TERMS = frozenset(term_of(word) for word in STOP_WORDS)


@dataclass(slots=True, kw_only=True)
class Sentence:
    start: int
    end: int
    text: str  # with its white space collapsed
    tokens: int
    terms: Terms
    role: Role
    section: str | None
    claim_score: float | None
    is_claim: bool
    citances: dict[int, float] = field(default_factory=dict)  # those linked to it, weakly or not, with their scores
    citers: set[str | int] = field(default_factory=set)  # the papers with a good link to it

    @property
    def words(self) -> int:
        """As a word limit counts them."""
        return self.text.count(" ") + 1

    @property
    def is_prose(self) -> bool:
        return self.role in ("abstract", "body") and len(self.terms) > 0

    @property
    def kind(self) -> Kind:
        return "abstract" if self.role == "abstract" else kind_of(self.section)

    @property
    def content(self) -> frozenset[int]:
        return content_of(self.terms)


Candidates = Callable[[Sequence[Sentence]], list[int]]


class Source:
    """A paper's sentences, and the indices of the `candidates` for its summary.

    It holds the Doc weakly, since training keeps the Source of a copy that spaCy makes for one step.
    """

    def __init__(self, doc: Doc, find_candidates: Candidates) -> None:
        self._doc = weakref.ref(doc)
        text = doc.text
        self.sentences = [_sentence(span, text) for span in sentences(doc)]
        citances = get_citances(doc)
        self.citances = [terms_of(citance.text) for citance in citances]
        self.citers = [citance.citing_id or index for index, citance in enumerate(citances)]
        self.has_links = bool(store.get(doc, "links"))
        self._add_links(store.get(doc, "links"))
        self.candidates = find_candidates(self.sentences)
        self.memo: dict[Any, Any] = {}  # for what a network works out before its first weight

    def _add_links(self, links: Sequence[Sequence[Any]]) -> None:
        at = defaultdict(list)
        for link in links:
            at[link[1]].append(link)
        for sentence in self.sentences:
            for citance, _, _, score, weak, abstract_only, _ in at.get(sentence.start, ()):
                sentence.citances[citance] = score
                if not weak and not abstract_only:
                    sentence.citers.add(self.citers[citance])

    def text(self, index: int) -> Span | str:
        """A Span while the Doc lives, so that an encoder can reuse what it has read for another component."""
        doc, sentence = self._doc(), self.sentences[index]
        return sentence.text if doc is None else store.span_at(doc, sentence.start, sentence.end)

    def terms(self, indices: Sequence[int]) -> Terms:
        return numpy.concatenate([terms_of(""), *(self.sentences[i].terms for i in indices)])


def content_of(terms: Terms) -> frozenset[int]:
    return frozenset(terms[:, 0].tolist()) - STOP_TERMS


def _sentence(span: Span, doc_text: str) -> Sentence:
    text = " ".join(doc_text[span.start_char : span.end_char].split())
    return Sentence(
        start=span.start_char,
        end=span.end_char,
        text=text,
        tokens=len(span),
        terms=terms_of(text),
        role=get_role(span),
        section=get_section(span),
        claim_score=get_claim_score(span),
        is_claim=get_is_claim(span),
    )
