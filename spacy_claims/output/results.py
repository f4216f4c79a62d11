"""A paper's results as plain values. The fields of these classes are the schema of papers.jsonl."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Literal, Self

from spacy.tokens import Doc, Span

from .. import extensions, store
from ..errors import check_format
from ..headings import kind_of
from ..paper import Role
from ..sentences import sentences

FORMAT_VERSION = 1

_AFTERTHOUGHT = re.compile(
    r"\s*(?:(?:\w+ ){1,3}(?:also|further)|Also|Additionally|In addition|Moreover|Furthermore|However|Finally"
    r"|(?:Further|Future|More|Larger) (?:\w+ )?(?:research|work|studies|trials))\b"
)

Status = Literal["matched", "weak", "abstract only"]


@dataclass
class Sentence:
    start: int
    end: int
    role: Role
    section: str | None
    page: int | None
    is_claim: bool
    claim_score: float | None
    summary_score: float | None
    summary_reasons: list[str]

    @property
    def place(self) -> str:
        """The section to name to a reader."""
        return self.role.title() if self.role in ("title", "abstract") else self.section or ""


@dataclass
class ReferenceResult:
    text: str
    title: str | None
    authors: list[str]
    year: int | None
    doi: str | None
    label: str | None
    paper_id: str | None


@dataclass
class CitationResult:
    start: int
    end: int
    sentence: int
    reference: int | None


@dataclass
class LinkResult:
    sentence: int
    score: float


@dataclass
class CitanceResult:
    text: str
    marker: tuple[int, int] | None
    previous: str | None
    citing_id: str | None
    citing_offsets: tuple[int, int] | None
    status: Status | None
    facets: list[str]
    links: list[LinkResult]  # best first


@dataclass(kw_only=True)
class Result:
    format: int = FORMAT_VERSION
    id: str
    title: str | None
    authors: list[str]
    year: int | None
    doi: str | None
    identifiers: dict[str, str]
    source: str | None
    reader: str | None
    notes: list[str]
    main_claim: int | None
    summary_text: str
    text: str
    paragraphs: list[int]
    sentences: list[Sentence]
    references: list[ReferenceResult]
    citations: list[CitationResult]
    citances: list[CitanceResult]

    def text_of(self, index: int) -> str:
        sentence = self.sentences[index]
        return self.text[sentence.start : sentence.end].strip()

    @property
    def claims(self) -> list[int]:
        """The most confident first."""
        found = [index for index, sentence in enumerate(self.sentences) if sentence.is_claim]
        return sorted(found, key=lambda index: -(self.sentences[index].claim_score or 0))

    @property
    def nearest_claim(self) -> int | None:
        """The best-scoring sentence, to show where none reaches the threshold."""
        scores = {index: sentence.claim_score for index, sentence in enumerate(self.sentences) if sentence.claim_score}
        return max(scores, key=scores.__getitem__) if scores and self.has_text else None

    @property
    def summary(self) -> list[int]:
        return [index for index, sentence in enumerate(self.sentences) if sentence.summary_reasons]

    @property
    def has_text(self) -> bool:
        return any(sentence.role not in ("title", "heading", "back") for sentence in self.sentences)

    def target_of(self, citation: CitationResult) -> str | None:
        """The id of the paper at hand that one of this paper's citations points at."""
        return None if citation.reference is None else self.references[citation.reference].paper_id

    def to_json(self) -> str:
        return json.dumps(self, default=vars, separators=(",", ":"))

    @classmethod
    def from_json(cls, line: str) -> Self:
        fields = json.loads(line)
        check_format("papers.jsonl", fields["format"], FORMAT_VERSION)
        for citance in fields["citances"]:
            citance["links"] = [LinkResult(**link) for link in citance["links"]]
        for name, kind in _LISTS.items():
            fields[name] = [kind(**item) for item in fields[name]]
        return cls(**fields)


_LISTS = {"sentences": Sentence, "references": ReferenceResult, "citations": CitationResult, "citances": CitanceResult}


def read_results(path: Path) -> Iterator[Result]:
    with path.open(encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            try:
                yield Result.from_json(line)
            except (json.JSONDecodeError, KeyError, TypeError) as error:
                raise ValueError(f"Line {number} of {path} is damaged. Run the analysis again.") from error


def describe(doc: Doc, matches: Mapping[int, str] | None = None) -> Result:
    """`matches` gives the id of the paper at hand for a reference's index."""
    paper = extensions.get_paper(doc)
    rows = [_sentence(span) for span in sentences(doc)]
    text = doc.text
    return Result(
        **{name: getattr(paper, name) for name in _METADATA},
        main_claim=_main_claim(rows, text),
        summary_text=extensions.get_summary_text(doc),
        text=text,
        paragraphs=list(store.get(doc, "paragraphs", [0])),
        sentences=rows,
        references=[
            ReferenceResult(**vars(reference), paper_id=(matches or {}).get(index))
            for index, reference in enumerate(paper.references)
        ],
        citations=[
            CitationResult(start, end, _index_at(rows, start), reference)
            for start, end, reference in store.get(doc, "citations")
        ],
        citances=_citances(doc, rows),
    )


_METADATA = ("id", "title", "authors", "year", "doi", "identifiers", "source", "reader", "notes")


def _sentence(span: Span) -> Sentence:
    return Sentence(
        span.start_char,
        span.end_char,
        extensions.get_role(span),
        extensions.get_section(span),
        extensions.get_page(span),
        extensions.get_is_claim(span),
        _rounded(extensions.get_claim_score(span)),
        _rounded(extensions.get_summary_score(span)),
        extensions.get_summary_reasons(span),
    )


def _main_claim(rows: list[Sentence], text: str) -> int | None:
    """A score says how sure it is that a sentence is a claim. Where the authors put it says how much it matters."""

    def standing(index: int) -> tuple[bool, bool, bool, float]:
        row = rows[index]
        in_abstract, stands_alone = row.role == "abstract", not _AFTERTHOUGHT.match(text, row.start)
        is_put_forward = stands_alone and (in_abstract or kind_of(row.section) == "conclusion")
        return is_put_forward, in_abstract, stands_alone, row.claim_score or 0

    return max((index for index, row in enumerate(rows) if row.is_claim), key=standing, default=None)


def _citances(doc: Doc, rows: list[Sentence]) -> list[CitanceResult]:
    citances = [CitanceResult(**vars(c), status=None, facets=[], links=[]) for c in extensions.get_citances(doc)]
    for index, start, _, score, weak, abstract_only, facets in sorted(store.get(doc, "links"), key=lambda r: -r[3]):
        citance = citances[index]
        if not citance.links:
            citance.status = "abstract only" if abstract_only else "weak" if weak else "matched"
            citance.facets = list(facets)
        citance.links.append(LinkResult(_index_at(rows, start), round(float(score), 4)))
    return citances


def _index_at(rows: list[Sentence], offset: int) -> int:
    return max(bisect_right(rows, offset, key=attrgetter("start")) - 1, 0)


def _rounded(score: float | None) -> float | None:
    return None if score is None else round(float(score), 4)
