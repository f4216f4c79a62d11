"""What a linker reads of a Doc, as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy
from spacy.tokens import Doc

from ... import store
from ...extensions import get_citances, get_role, get_section
from ...sentences import sentences
from .index import Index
from .queries import Query, make_queries
from .terms import content_terms, letter_grams


@dataclass
class Search:
    """One paper's linkable sentences, and one query for each of its citances."""

    queries: list[Query]
    title: str
    offsets: list[tuple[int, int]]
    texts: list[str]
    roles: list[str]
    sections: list[str]
    places: list[tuple[int, int]]  # each sentence's number in the paper and in its section, from 0
    claims: Sequence[Sequence[Any]] = field(compare=False)  # the store's rows
    # What depends on no weight is worked out once for all epochs.
    memo: dict[Any, Any] = field(default_factory=dict, compare=False)

    def __hash__(self) -> int:
        return hash((*self.texts, *(query.citance for query in self.queries)))

    @classmethod
    def of(cls, doc: Doc) -> "Search":
        """A heading says nothing, and a title nothing that the reference did not, so it is only a last resort."""
        citances = get_citances(doc)
        found = [(span, get_role(span)) for span in sentences(doc)] if citances else []
        titles = [span for span, role in found if role == "title"]
        spans = [span for span, role in found if role not in ("title", "heading")] or titles
        sections = [get_section(span) or "" for span in spans]
        return cls(
            queries=make_queries(citances, store.get(doc, "paper", {}).get("authors", ())),
            title=" ".join(span.text for span in titles),
            offsets=[(span.start_char, span.end_char) for span in spans],
            texts=[span.text for span in spans],
            roles=[get_role(span) for span in spans],
            sections=sections,
            # A sentence that was cut out of its paper for training brings its place along.
            places=[(a, b) for a, b in store.get(doc, "places")] or _places(sections),
            claims=store.get(doc, "claims"),
        )

    @cached_property
    def abstract_only(self) -> bool:
        return "body" not in self.roles

    @cached_property
    def terms(self) -> list[list[str]]:
        return [content_terms(text) for text in self.texts]

    @cached_property
    def term_index(self) -> Index:
        return Index(self.terms)

    @cached_property
    def letter_index(self) -> Index:
        """Runs of letters match words that OCR, hyphens or derivation have changed."""
        return Index([[gram for term in terms for gram in letter_grams(term)] for terms in self.terms])


@dataclass(eq=False)
class Shortlist:
    """`picks[i]` holds the sentences proposed for query i, the most promising first."""

    search: Search
    picks: numpy.ndarray
    weights: list[dict[str, float]]  # each query's terms, by how much they tell
    votes: numpy.ndarray  # like `picks`: how strongly the other citances point at the sentence
    memo: dict[Any, Any] = field(default_factory=dict)

    def pairs(self) -> list[tuple[str, str]]:
        """(citance, sentence) in the order of `picks`."""
        queries, texts = self.search.queries, self.search.texts
        return [(query.citance, texts[i]) for query, row in zip(queries, self.picks, strict=True) for i in row]


def _places(sections: list[str]) -> list[tuple[int, int]]:
    places, first = [], 0
    for i, section in enumerate(sections):
        first = first if section == sections[first] else i
        places.append((i, i - first))
    return places
