"""CL-SciSumm and ScisummNet, in their upstream layout. The XML came from OCR and much of it is not well formed."""

import csv
import html
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..assembly import make_doc, paper_from_sections
from ..extensions import add_citances, get_role
from ..paper import FACETS
from ..sentences import sentences
from .links.labels import add_gold_link

Split = Literal["annotated", "scisummnet", "test"]

_FOLDERS = {
    "annotated": "Training-Set-2019/Task1/From-Training-Set-2018",
    "scisummnet": "Training-Set-2019/Task1/From-ScisummNet-2019",
    "test": "Test-Set-2018",
}
_OVERLAPS = {"P06-1015"}  # a ScisummNet paper that shares 15 sentences with the annotated W06-3909
_ELEMENT = re.compile(
    r'<(?P<abstract>ABSTRACT)|<SECTION\s+title\s*=\s*"(?P<heading>[^"]*)"'
    r'|<S\s+sid\s*=\s*"(?P<sid>\d+)"[^>]*>(?P<text>.*?)</S>',
    re.DOTALL,
)
_FIELD = re.compile(r"\|\s*((?:Cit\w+|Reference|Discourse|Annotator)[A-Za-z ]*):")
_TAG = re.compile(r"</?(?:S|[A-Z]{4,})\b[^<>]*>?")


class Sentence(NamedTuple):
    sids: tuple[int, ...]  # the corpus's ids: more than one where broken sentences have been joined
    text: str


class Annotation(NamedTuple):
    """One answer to one citance. In ScisummNet a program gave it, and there are no facets."""

    citance: str
    sids: frozenset[int]
    facets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Topic:
    """A cited paper, and the sentences that cite it."""

    id: str
    title: Sentence | None
    sections: list[tuple[str, list[Sentence]]]
    annotations: list[Annotation]
    summaries: dict[str, list[str]]  # "human", "abstract" and "community": one text per author, maybe none


def read_topics(data: Path, split: Split, *, limit: int = 0) -> Iterator[Topic]:
    """The papers of one set under `data`/scisumm, by id. `limit` draws a seeded sample."""
    root = data / "scisumm" / "data"
    folders = [path for path in sorted((root / _FOLDERS[split]).glob("*/")) if path.name not in _OVERLAPS]
    if not folders:
        raise FileNotFoundError(f"There are no CL-SciSumm papers in {root / _FOLDERS[split]}.")
    if 0 < limit < len(folders):
        folders = sorted(random.Random(0).sample(folders, limit))
    for folder in folders:
        if split == "test":
            answers = root / "Test-Set-2018-Gold"
            annotations = [a for path in sorted(answers.glob(f"Task1/{folder.name}_*.csv")) for a in _from_table(path)]
            summaries = sorted(answers.glob(f"Task2/{folder.name}*"))
        else:
            annotations = [a for path in sorted(folder.glob("annotation/*.txt")) for a in _from_records(path)]
            summaries = sorted((root / _FOLDERS[split].replace("Task1", "Task2") / folder.name).glob("summary/*"))
        yield Topic(
            folder.name,
            *_read_paper(folder / "Reference_XML" / f"{folder.name}.xml"),
            annotations=[annotation for annotation in annotations if annotation.citance],
            summaries={
                kind: [_summary(path) for path in summaries if kind in path.name]
                for kind in ("human", "abstract", "community")
            },
        )


def topic_doc(nlp: Language, topic: Topic) -> Doc:
    """The paper with the corpus's own sentences, its citances, and their gold links."""
    sections = [(heading, [sentence.text for sentence in body]) for heading, body in topic.sections]
    paper = paper_from_sections(topic.title.text if topic.title else None, sections)
    paper.id = topic.id
    doc = make_doc(nlp, paper)
    given = [*filter(None, [topic.title]), *(sentence for _, body in topic.sections for sentence in body)]
    spans = [span for span in sentences(doc) if get_role(span) != "heading"]
    by_sid = {sid: span for sentence, span in zip(given, spans, strict=True) for sid in sentence.sids}
    add_citances(doc, [annotation.citance for annotation in topic.annotations])
    for citance, sids, facets in topic.annotations:
        if cited := [by_sid[sid] for sid in sids if sid in by_sid]:
            add_gold_link(doc, citance, cited, facets)
    return doc


def _read(path: Path) -> str:
    """A few files have stray bytes of other encodings, in symbols that OCR had already garbled."""
    return path.read_text("utf-8-sig", errors="replace")


def _words(markup: str) -> str:
    """Entities are often escaped twice."""
    return " ".join(html.unescape(html.unescape(_TAG.sub(" ", markup))).split())


def _summary(path: Path) -> str:
    lines = (_words(line) for line in _read(path).replace("</S>", "\n").splitlines())
    return "\n".join(line for line in lines if line.strip('"'))


def _read_paper(path: Path) -> tuple[Sentence | None, list[tuple[str, list[Sentence]]]]:
    title = None
    sections: list[tuple[str, list[Sentence]]] = [("", [])]
    for element in _ELEMENT.finditer(_read(path)):
        if element["sid"] is None:
            sections.append((_words(element["heading"] or "") or ("Abstract" if element["abstract"] else ""), []))
        elif text := _words(element["text"]):
            sentence = Sentence((int(element["sid"]),), text)
            if title is None and len(sections) == 1:
                title = sentence
            else:
                sections[-1][1].append(sentence)
    return title, [section for section in sections if section[1]]


def _annotation(citance: str | None, offsets: str | None, facets: str | None) -> Annotation:
    sids = frozenset(map(int, re.findall(r"\d+", offsets or "")))
    return Annotation(_words(citance or ""), sids, tuple(facet for facet in FACETS if facet in (facets or "").lower()))


def _from_records(path: Path) -> Iterator[Annotation]:
    for record in _read(path).split("Citance Number")[1:]:
        _, *parts = _FIELD.split(record)
        fields = dict(zip(map(str.strip, parts[::2]), parts[1::2], strict=True))
        yield _annotation(*map(fields.get, ("Citation Text", "Reference Offset", "Discourse Facet")))


def _from_table(path: Path) -> Iterator[Annotation]:
    for row in csv.DictReader(_read(path).splitlines(keepends=True)):
        answered = (row["Reference Text"] or "").strip() not in ("", "NA")
        offsets = row["Reference Offset"] if answered else None
        yield _annotation(row["Citation Text Clean"], offsets, row["Discourse Facet"])
