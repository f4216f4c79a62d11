"""The store's fields as typed values, and their names under `doc._` and `span._`.

Our own code calls these functions, since another package may own an extension's name.

| field            | value                                                               |
|------------------|---------------------------------------------------------------------|
| paper            | a Paper as a dict                                                   |
| roles, sections, pages | tracks                                                        |
| paragraphs       | start offsets                                                       |
| citations        | (start, end, reference)                                             |
| citances         | Citances as dicts                                                   |
| claims           | (start, end, score, is claim), one per sentence                     |
| links            | (citance index, start, end, score, weak, abstract only, facets)     |
| summary          | (start, end, score, reasons), one per sentence; chosen if it has any |
| summary_text     | str                                                                 |
"""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span

from . import store
from .paper import ROLES, Citance, Paper, Reference, Role

MAX_ABSTRACT_CHARACTERS = 5000


@dataclass(frozen=True)
class Citation:
    """A marker in this paper, and the index in `paper.references` of one work that it cites."""

    marker: Span
    sentence: Span
    reference: int | None


@dataclass(frozen=True)
class Link:
    """A sentence of this paper that a citance refers to."""

    citance: Citance
    span: Span
    score: float
    weak: bool  # the whole paper was at hand, and nothing in it matches well
    abstract_only: bool  # nothing matches well, but only the abstract was at hand
    facets: tuple[str, ...]


def get_paper(doc: Doc) -> Paper:
    """A copy: assign it back to change the Doc."""
    fields = dict(store.get(doc, "paper", {}))
    fields["references"] = [Reference(**{**r, "authors": tuple(r["authors"])}) for r in fields.get("references", ())]
    fields |= {name: list(fields.get(name, ())) for name in ("authors", "notes")}
    fields |= {name: dict(fields.get(name, {})) for name in ("identifiers", "record")}
    return Paper(**fields)


def set_paper(doc: Doc, paper: Paper) -> None:
    fields = {name: value for name, value in vars(paper).items() if name != "blocks"}
    store.put(doc, "paper", fields | {"references": [dict(vars(reference)) for reference in paper.references]})


def get_role(span: Span) -> Role:
    doc = span.doc
    if role := store.value_at(doc, "roles", span.start_char):
        return role
    return "abstract" if not len(doc) or doc[-1].idx < MAX_ABSTRACT_CHARACTERS else "body"


def set_role(span: Span, role: Role) -> None:
    if role not in ROLES:
        raise ValueError(f"{role!r} is not a role. Choose from: {', '.join(ROLES)}.")
    store.set_value(span, "roles", role)


def get_section(span: Span) -> str | None:
    return store.value_at(span.doc, "sections", span.start_char)


def set_section(span: Span, section: str | None) -> None:
    store.set_value(span, "sections", section)


def get_page(span: Span) -> int | None:
    return store.value_at(span.doc, "pages", span.start_char)


def get_citations(doc: Doc) -> list[Citation]:
    markers = [(store.span_at(doc, start, end), reference) for start, end, reference in store.get(doc, "citations")]
    return [Citation(marker, marker.sent, reference) for marker, reference in markers]


def get_citances(doc: Doc) -> list[Citance]:
    return [_citance(fields) for fields in store.get(doc, "citances")]


def _citance(fields: dict[str, Any]) -> Citance:
    plain: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
    return Citance(**plain)


def add_citances(doc: Doc, citances: Iterable[str | Citance] | str | Citance) -> None:
    """Give `doc` sentences that cite it. Blank ones, and those that it already has, are passed over."""
    given = [citances] if isinstance(citances, str | Citance) else citances
    merged = dict.fromkeys(get_citances(doc))
    for item in given:
        if not isinstance(item, str | Citance):
            raise TypeError(f"A citance is a str or a Citance, not {type(item).__name__}.")
        citance = Citance(item) if isinstance(item, str) else _citance(vars(item))
        if citance.text.strip():
            merged[citance] = None
    store.put(doc, "citances", [dict(vars(citance)) for citance in merged])


def get_claims(doc: Doc) -> list[Span]:
    return [store.span_at(doc, start, end) for start, end, _, is_claim in store.get(doc, "claims") if is_claim]


def get_claim_score(span: Span) -> float | None:
    row = store.row_of(span, "claims")
    return row[2] if row else None


def get_is_claim(span: Span) -> bool:
    row = store.row_of(span, "claims")
    return bool(row and row[3])


def get_links(doc: Doc) -> list[Link]:
    citances = get_citances(doc)
    return [
        Link(citances[index], store.span_at(doc, start, end), score, weak, abstract_only, tuple(facets))
        for index, start, end, score, weak, abstract_only, facets in store.get(doc, "links")
    ]


def get_summary(doc: Doc) -> list[Span]:
    return [store.span_at(doc, start, end) for start, end, _, reasons in store.get(doc, "summary") if reasons]


def get_summary_text(doc: Doc) -> str:
    return store.get(doc, "summary_text", "")


def get_summary_score(span: Span) -> float | None:
    row = store.row_of(span, "summary")
    return row[2] if row else None


def get_summary_reasons(span: Span) -> list[str]:
    row = store.row_of(span, "summary")
    return list(row[3]) if row else []


_EXTENSIONS: list[tuple[Any, str, Callable[..., Any], Callable[..., None] | None]] = [
    (Doc, "paper", get_paper, set_paper),
    (Doc, "citations", get_citations, None),
    (Doc, "citances", get_citances, None),
    (Doc, "claims", get_claims, None),
    (Doc, "links", get_links, None),
    (Doc, "summary", get_summary, None),
    (Doc, "summary_text", get_summary_text, None),
    (Span, "role", get_role, set_role),
    (Span, "section", get_section, set_section),
    (Span, "page", get_page, None),
    (Span, "is_claim", get_is_claim, None),
    (Span, "claim_score", get_claim_score, None),
    (Span, "summary_score", get_summary_score, None),
    (Span, "summary_reasons", get_summary_reasons, None),
]


def register_extensions() -> None:
    for owner, name, getter, setter in _EXTENSIONS:
        if not owner.has_extension(name):
            owner.set_extension(name, getter=getter, setter=setter)
        elif owner.get_extension(name)[2] is not getter:
            warnings.warn(
                f"Another package owns {owner.__name__}._.{name}, so spacy-claims leaves it alone. "
                f"Ours is spacy_claims.extensions.{getter.__name__}.",
                stacklevel=2,
            )
