"""A user's own labels, from DocBin, JSON lines or a table, as reference Docs. docs/training.md has the formats."""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, StringConstraints, ValidationError, model_validator
from spacy.language import Language
from spacy.tokens import Doc

from ..assembly import block_of_sentences, make_doc, paper_from_sections
from ..extensions import add_citances, get_role
from ..headings import role_under
from ..ingest import read_rows
from ..ingest.decoding import read_lines
from ..ml.claims.labels import Label, set_gold
from ..output import unescape_cell
from ..paper import ROLES, Paper
from ..sentences import sentences
from .corpus import read_docs
from .links.labels import add_gold_link
from .summaries.labels import add_gold_summaries

_Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
_Index = Annotated[int, Field(ge=0, strict=True)]
_COLUMNS = {
    "sentence": ["sentence", "text"],
    "label": ["is_claim", "claim", "label"],
    "paper": ["paper_id", "paper", "id"],
    "order": ["order"],
    "role": ["role"],
    "section": ["section"],
}
_ANSWERS = dict.fromkeys(("1", "1.0", "true", "yes", "y", "claim"), 1.0)
_ANSWERS |= dict.fromkeys(("0", "0.0", "false", "no", "n"), 0.0)


class _Section(BaseModel, extra="forbid"):
    heading: str = ""
    sentences: list[_Sentence]


class _Link(BaseModel, extra="forbid"):
    citance: _Sentence
    sentences: list[_Index]
    facets: list[str] = []


class _Record(BaseModel, extra="forbid"):
    id: str | int = ""
    title: str = ""
    sentences: list[_Sentence] = []
    sections: list[_Section] = []
    claims: list[_Index] | None = None
    links: list[_Link] = []
    citances: list[str] = []
    summary: str | list[str] = []

    @model_validator(mode="after")
    def _check_indices(self) -> Self:
        count = len(self.sentences) + sum(len(section.sentences) for section in self.sections)
        if not count:
            raise ValueError('there are no "sentences" and no "sections"')
        named = [*(self.claims or []), *(index for link in self.links for index in link.sentences)]
        if max(named, default=0) >= count:
            raise ValueError(f"there is no sentence {max(named)}: they are counted from 0 to {count - 1}")
        return self


def read_labels(nlp: Language, path: Path) -> list[Doc]:
    """Raises ValueError, with the line, for the wrong rows."""
    if not path.exists():
        raise ValueError(f"There is no file {path}.")
    if path.is_dir() or path.suffix.lower() == ".spacy":
        return list(read_docs(nlp, path))
    wrong: list[str] = []
    docs = list((_from_records if path.suffix.lower() in (".jsonl", ".json") else _from_table)(nlp, path, wrong))
    if wrong:
        more = [f"{len(wrong) - 10} more lines are wrong."] if len(wrong) > 10 else []
        raise ValueError("\n".join([*(f"{path}, {problem}" for problem in wrong[:10]), *more]))
    return docs


def _from_records(nlp: Language, path: Path, wrong: list[str]) -> Iterator[Doc]:
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                yield _record_doc(nlp, _Record.model_validate(json.loads(line)))
        except ValidationError as error:
            first = error.errors()[0]
            wrong.append(f"line {number}: {'.'.join(map(str, first['loc'])) or 'record'}: {first['msg']}")
        except json.JSONDecodeError as error:
            wrong.append(f"line {number}: this is not one JSON object on one line ({error.msg})")
        except ValueError as error:
            wrong.append(f"line {number}: {error}")


def _record_doc(nlp: Language, record: _Record) -> Doc:
    abstract = [("Abstract", record.sentences)] if record.sentences else []
    paper = paper_from_sections(record.title, [*abstract, *((s.heading, s.sentences) for s in record.sections)])
    paper.id = str(record.id)
    doc = make_doc(nlp, paper)
    spans = sentences(doc)
    counted = [span for span in spans if get_role(span) not in ("title", "heading")]
    if record.claims is not None:
        labels = {span.start: Label(float(i in record.claims)) for i, span in enumerate(counted)}
        set_gold(doc, [labels.get(span.start, Label()) for span in spans])
    add_citances(doc, record.citances)
    for link in record.links:
        add_gold_link(doc, link.citance, [counted[i] for i in link.sentences], link.facets)
    if record.summary:
        add_gold_summaries(doc, record.summary)
    return doc


def _from_table(nlp: Language, path: Path, wrong: list[str]) -> Iterator[Doc]:
    """One Doc for each section of each paper, so that a single paper still leaves something to hold out."""
    papers: dict[str, list[dict[str, Any]]] = {}
    for row in read_rows(path, _COLUMNS, needed=["sentence", "label"]):
        fields = {name: unescape_cell(value).strip() for name, value in row.fields.items()}
        label, role, order = fields["label"].lower(), fields["role"].lower(), fields["order"].removesuffix(".0")
        if not fields["sentence"]:
            wrong.append(f"line {row.line}: the sentence is empty")
        elif label and label not in _ANSWERS:
            wrong.append(f"line {row.line}: {fields['label']!r} is no label. Write 1 or 0, or nothing if unsure")
        elif role and role not in ROLES:
            wrong.append(f"line {row.line}: {fields['role']!r} is no role. Choose from: {', '.join(ROLES)}")
        elif order and not order.isdecimal():
            wrong.append(f"line {row.line}: the order {order!r} is not a whole number")
        else:
            role = role or role_under(fields["section"] or "Abstract")
            parsed = {"label": Label(_ANSWERS.get(label)), "role": role, "order": int(order or row.line)}
            papers.setdefault(fields["paper"] or f"line {row.line}", []).append(fields | parsed)
    for paper_id, rows in papers.items():
        for section, group in groupby(sorted(rows, key=lambda r: r["order"]), key=lambda r: r["section"]):
            yield _section_doc(nlp, paper_id, section, list(group))


def _section_doc(nlp: Language, paper_id: str, section: str, rows: list[dict[str, Any]]) -> Doc:
    runs = groupby(rows, key=lambda row: row["role"])
    blocks = [block_of_sentences([row["sentence"] for row in run], role, section or None) for role, run in runs]
    doc = make_doc(nlp, Paper(id=paper_id, blocks=blocks))
    set_gold(doc, [row["label"] for row in rows])
    return doc
