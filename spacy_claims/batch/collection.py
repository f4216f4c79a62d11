"""The second step: which copies are one paper, and which papers cite which."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from ..citations import (
    Catalogue,
    CitingRecord,
    MissingWorks,
    citances_made,
    group_duplicates,
    merge_cards,
    merge_papers,
)
from ..ingest import read_citances
from ..output import InputRecord, MissingReference, Problem
from ..paper import Citance, Paper, Reference
from .cache import Cache
from .progress import progress
from .records import Copy, Record


class Collection:
    """The papers of a run, by position. Their metadata and texts stay in the cache until they are asked for.

    The first `apart` copies are merged with no other: a manuscript must not give way to its published version.
    """

    def __init__(self, copies: list[Copy], cache: Cache, *, apart: int = 0) -> None:
        self._copies, self._cache = copies, cache
        cards = [Record.unpack(cache[copy.key]).card for copy in copies]
        self._copy_ids = _distinct([card["id"] for card in cards])
        for card, copy_id in zip(cards, self._copy_ids, strict=True):
            card["id"] = copy_id
        self._groups = [[position] for position in range(apart)]
        self._groups += [[apart + position for position in group] for group in group_duplicates(cards[apart:])]
        merged = [merge_cards([cards[position] for position in group]) for group in self._groups]
        self.ids = [card["id"] for card in merged]
        self.duplicates = {
            self._copy_ids[position]: paper_id
            for paper_id, group in zip(self.ids, self._groups, strict=True)
            for position in group
            if self._copy_ids[position] != paper_id
        }
        self.citances: dict[str, list[Citance]] = defaultdict(list)
        self.matches: dict[str, dict[int, str]] = {}
        self._missing = MissingWorks()
        self._join(Catalogue(merged))

    def __len__(self) -> int:
        return len(self._groups)

    def __getitem__(self, position: int) -> Record:
        """The best copy, with the metadata of them all."""
        best, *others = map(self._record, self._groups[position])
        paper = merge_papers([record.paper for record in (best, *others)])
        return best._replace(paper=replace(paper, id=self.ids[position]))

    def _record(self, position: int) -> Record:
        record = Record.unpack(self._cache[self._copies[position].key])
        record.paper.id, record.paper.source = self._copy_ids[position], self._copies[position].source
        return record

    def _join(self, catalogue: Catalogue) -> None:
        for position, group in enumerate(progress("Joining citations", self._groups, total=len(self))):
            paper, _, sentences, _ = self._record(group[0])
            references = [vars(reference) for reference in paper.references]
            citing = CitingRecord(card=catalogue.cards[position], references=references, sentences=sentences)
            targets = catalogue.targets(paper.references, citing=position)
            self._missing.add(citing, targets)
            for target, citance in citances_made(citing, targets):
                self.citances[self.ids[target]].append(citance)
            if matches := {index: self.ids[target] for index, target in enumerate(targets) if target is not None}:
                self.matches[self.ids[position]] = matches

    def add_citances(self, path: Path) -> list[Problem]:
        """Those of a user's file, which may name a paper by any of its copies."""
        problems: list[Problem] = []
        given = read_citances(
            path,
            self._as_read(),
            on_problem=lambda error: problems.append(Problem(str(path), error.cause, error.advice)),
            duplicates=self.duplicates,
        )
        for paper_id, citances in given.items():
            self.citances[paper_id] += citances
        return problems

    def _as_read(self) -> Iterator[Paper]:
        return (self._record(position).paper for position in range(len(self._copies)))

    def records(self) -> Iterator[InputRecord]:
        return (InputRecord(paper, self.duplicates.get(paper.id)) for paper in self._as_read())

    def missing(self) -> Iterator[MissingReference]:
        for work in self._missing.most_cited():
            reference = Reference(
                text=work["text"],
                title=work["title"],
                authors=tuple(work["authors"]),
                year=work["year"],
                doi=work["doi"],
            )
            yield MissingReference(reference, work["cited_by"])


def _distinct(ids: list[str]) -> list[str]:
    """One file in two folders has one id, and each copy needs its own."""
    suffixes: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    return [name if (number := next(suffixes[name])) == 1 else f"{name}-copy{number}" for name in ids]
