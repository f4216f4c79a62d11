"""The third step: a paper's text and citances to an analysed Doc."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..assembly import make_doc
from ..extensions import add_citances, set_paper
from ..output import Problem
from ..paper import Citance, Paper
from .cache import digest
from .collection import Collection
from .jobs import Job, Outcome, Work, describe
from .model import Model, fingerprint, load
from .progress import progress
from .records import paper_fields, paper_from, unpack_blocks
from .vocab import Renewed

BATCH_CHARACTERS = 100_000  # two papers or sixty abstracts: the most work that an interruption loses per worker
_TRF_DATA: Any = ("._.", "trf_data", None, None)  # a user's transformer leaves 7 MB there for each 11 kB of text


class Analysis:
    """Analyses the papers whose text, citances or model the cache has not seen together."""

    def __init__(self, papers: Collection, work: Work, model: Model) -> None:
        self._papers, self._cache = papers, work.cache
        stamp = fingerprint(load(model))
        self._keys = [digest(stamp, *self._inputs(position)[1:]) for position in range(len(papers))]
        self.reused = sum(key in work.cache for key in self._keys)
        failures = work.complete(Analyse(model), self._keys, self._job, label="Analysing papers")
        self.failed = {
            at: _problem(papers[at].paper, *failures[key]) for at, key in enumerate(self._keys) if key in failures
        }

    def _inputs(self, position: int) -> tuple[int, str, dict[str, Any], list[dict[str, Any]]]:
        """Components see no id, path or export column, so that a change in those redoes nothing."""
        paper, card, _, text_key = self._papers[position]
        seen = Paper(**{name: getattr(paper, name) for name in ("title", "authors", "year", "doi", "references")})
        citances = [vars(citance) for citance in self._papers.citances.get(paper.id, ())]
        return card["length"], text_key, paper_fields(seen), citances

    def _job(self, position: int) -> Job:
        length, text_key, fields, citances = self._inputs(position)
        size = max(length, 500) / BATCH_CHARACTERS
        return Job(self._keys[position], size, (self._cache[text_key], fields, citances))

    def docs(self) -> Iterator[Doc]:
        blank = Renewed(spacy.blank)
        for position, key in enumerate(progress("Writing results", self._keys, total=len(self._keys))):
            if position not in self.failed:
                [doc] = DocBin().from_bytes(self._cache[key]).get_docs(blank("en").vocab)
                set_paper(doc, self._papers[position].paper)
                yield doc


def _problem(paper: Paper, cause: str, advice: str) -> Problem:
    which = f"The record {paper.id}" if paper.record else "The paper"
    return Problem(paper.source or "", f"{which} was read but not analysed. {cause}", advice)


@dataclass(frozen=True)
class Analyse:
    model: Model

    def __call__(self, jobs: list[Job]) -> Outcome:
        nlp = load(self.model)
        try:
            docs = nlp.pipe(_doc(nlp, *job.payload) for job in jobs)
            return Outcome({job.key: _to_bytes(doc) for job, doc in zip(jobs, docs, strict=True)}, {})
        except Exception as error:
            if len(jobs) == 1:
                return Outcome({}, {jobs[0].key: (f"A component failed ({describe(error)}).", "Please report this.")})
        outcome = Outcome({}, {})
        for job in jobs:
            alone = self([job])
            outcome.entries.update(alone.entries)
            outcome.failures.update(alone.failures)
        return outcome


def _doc(nlp: Language, text: bytes, fields: dict[str, Any], citances: list[dict[str, Any]]) -> Doc:
    doc = make_doc(nlp, paper_from(fields | {"blocks": unpack_blocks(text)}))
    add_citances(doc, [Citance(**citance) for citance in citances])
    return doc


def _to_bytes(doc: Doc) -> bytes:
    doc.user_data.pop(_TRF_DATA, None)
    return DocBin(store_user_data=True, docs=[doc]).to_bytes()
