"""Readers of the public corpora for claims, each giving sentences with labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from ...assembly import make_doc, paper_from_sections
from ...headings import kind_of
from ...ml.claims.labels import Label, set_gold
from ...sentences import split

# Copies of test abstracts, under other names.
_LEAKS = {"FHP_G3B2_PMID10614906.txt", "DIK_G2B3_31.txt", "PMC3714019"}
_DISCOURSE_OF_KIND = {"methods": "method", "results": "result", "conclusion": "conclusion", "discussion": "conclusion"}
_METHOD_HEADING = re.compile(
    "design|setting|participants|patients|subjects|intervention|measure|animals", re.IGNORECASE
)
_DISCOURSE_OF_CLAUSE = {
    "implication": "conclusion",
    "result": "result",
    "method": "method",
    "goal": "objective",
    "fact": "background",
    "problem": "background",
}


@dataclass(frozen=True)
class Labelled:
    """An abstract, or a paragraph under the heading `section`."""

    sentences: list[str]
    labels: list[Label]
    section: str = "Abstract"

    def to_doc(self, nlp: Language) -> Doc:
        doc = make_doc(nlp, paper_from_sections("", [(self.section, self.sentences)]))
        set_gold(doc, [Label()] * bool(self.section.strip()) + self.labels)
        return doc


def _labelled(rows: list[tuple[str, Label]], section: str = "Abstract") -> Labelled:
    kept = [(" ".join(text.split()), label) for text, label in rows if text.strip()]
    return Labelled([text for text, _ in kept], [label for _, label in kept], section)


def _annotated(record: dict[str, list[str]]) -> Labelled:
    labels = (str(label).lower() for label in record["labels"])
    gold = [Label(float(label in ("1", "claim")), "result" if label == "evidence" else None) for label in labels]
    return _labelled(list(zip(record["sentences"], gold, strict=True)))


def scice(data: Path, split: str) -> list[Labelled]:
    name = "validation" if split == "dev" else split
    return [_annotated(record) for record in srsly.read_jsonl(data / f"scice/dataset/{name}_labels.json")]


def abstrct(data: Path, split: str) -> list[Labelled]:
    """For non-commercial use only, so no preset learns from it."""
    return [_annotated(r) for r in srsly.read_json(data / f"sciark/dataset/AbstRCT/AbstRCT_{split}.json").values()]


def sciark(data: Path, split: str) -> list[Labelled]:
    """The first of its ten folds."""
    fold = {name: srsly.read_json(data / f"sciark/dataset/folds/fold1/{name}.json") for name in ("dev", "test")}
    left_out = _LEAKS.union(*fold.values())
    fold["train"] = {k: r for k, r in srsly.read_json(data / "sciark/dataset/SciARK.json").items() if k not in left_out}
    return [_annotated(r) for name, r in fold[split].items() if split == "test" or name not in _LEAKS]


def structured_abstracts(data: Path, *, non_commercial: bool = False) -> Iterator[Labelled]:
    """Trial abstracts, with the discourse labels that their authors' headings give, and no headings in the text."""
    for path in sorted((data / "pmc-rct-structured-abstracts").glob("*.jsonl")):
        for record in srsly.read_jsonl(path):
            if record["pmcid"] in _LEAKS or ("-nc" in record["licence"] and not non_commercial):
                continue
            rows = [
                (section["text"][start:end], Label(discourse=discourse))
                for section in record["sections"]
                if (discourse := _discourse_under(section["heading"]))
                for start, end in split(section["text"])
            ]
            if {"result", "conclusion"} <= {label.discourse for _, label in rows}:  # not the protocol of a future trial
                yield _labelled(rows)


def _discourse_under(heading: str) -> str | None:
    kind = kind_of(heading)
    if kind == "introduction":
        return "objective" if re.match("objective|aim|purpose", heading, re.IGNORECASE) else "background"
    return _DISCOURSE_OF_KIND.get(kind) or ("method" if _METHOD_HEADING.search(heading) else None)


def pubmed_rct(path: Path) -> Iterator[Labelled]:
    """PubMed-RCT's own format: `###id`, then a label, a tab and a sentence on each line."""
    for record in path.read_text("utf-8").split("###")[1:]:
        lines = (line.split("\t", 1) for line in record.splitlines() if "\t" in line)
        yield _labelled([(text, Label(discourse=_discourse_under(heading))) for heading, text in lines])


def csabstruct(data: Path, split: str) -> Iterator[Labelled]:
    for record in srsly.read_jsonl(data / f"csabstruct/{split}.jsonl"):
        labels = [Label(discourse=None if label == "other" else label) for label in record["labels"]]
        yield _labelled(list(zip(record["sentences"], labels, strict=True)))


def scidt(data: Path, split: str) -> Iterator[Labelled]:
    """Paragraphs of whole papers, labelled by clause. A sentence is a claim if one of its clauses is an implication."""
    for paragraph in (data / f"scidt/scidt_{split}.txt").read_text("utf-8").strip().split("\n\n"):
        rows, clauses = [], []
        for line in paragraph.splitlines():
            clauses.append(line.rsplit("\t", 1))
            if clauses[-1][0].endswith(" ."):
                types = {label for _, label in clauses}
                discourse = next((name for label, name in _DISCOURSE_OF_CLAUSE.items() if label in types), None)
                rows.append((" ".join(text for text, _ in clauses), Label(float("implication" in types), discourse)))
                clauses = []
        if rows:
            yield _labelled(rows, "Results")
