"""The little that one paper's rows and page need to know of the others, so that no two texts are held at once."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePath
from textwrap import shorten
from typing import NamedTuple

from .results import CitanceResult, CitationResult, Result, Status

# One file of the report holds at most this much: 10,000 abstracts, or over 500 whole papers.
PART_PAPERS = 10_000
PART_CHARACTERS = 30_000_000


class Entry(NamedTuple):
    id: str
    label: str
    title: str
    year: int | None
    source: str | None
    pdf: str | None  # the path to it from the report
    has_text: bool
    part: int  # which file of the report holds it, from 1


class Place(NamedTuple):
    sentence: int
    page: int | None


class Passage(NamedTuple):
    """The sentence of a cited paper that matches a citation best."""

    sentence: int
    page: int | None
    section: str
    text: str
    score: float
    status: Status | None


class Catalogue:
    def __init__(self, results: Iterable[Result] = (), *, out: Path | None = None, run_from: str = ".") -> None:
        """`run_from` leads from the folder of results, `out`, to the one where the papers' relative paths start."""
        self._out, self._run_from = out and out.resolve(), run_from
        self.entries: dict[str, Entry] = {}
        self.parts = 1
        self.has_given_citances = False
        self._papers_in_part = self._characters_in_part = 0
        self._places: dict[tuple[str, int], Place] = {}
        self._passages: dict[tuple[str, int, str], Passage] = {}
        for result in results:
            self.add(result)

    def add(self, result: Result) -> None:
        self._make_room(len(result.text))
        self.entries[result.id] = Entry(
            result.id,
            label_of(result),
            title_of(result),
            result.year,
            result.source,
            self._pdf(result.source),
            result.has_text,
            self.parts,
        )
        for citation in result.citations:
            if result.target_of(citation):
                sentence = result.sentences[citation.sentence]
                self._places[result.id, sentence.start] = Place(citation.sentence, sentence.page)
        for citance in result.citances:
            self.has_given_citances |= citance.citing_offsets is None
            if citance.links and citance.citing_id and citance.citing_offsets:
                key = citance.citing_id, citance.citing_offsets[0], result.id
                self._passages.setdefault(key, best_passage(result, citance))

    def _pdf(self, source: str | None) -> str | None:
        if self._out and source and source.lower().endswith(".pdf"):
            return way_to(self._out / self._run_from / source, self._out)
        return None

    def _make_room(self, characters: int) -> None:
        is_full = self._papers_in_part >= PART_PAPERS or self._characters_in_part + characters > PART_CHARACTERS
        if is_full and self._papers_in_part:
            self.parts += 1
            self._papers_in_part = self._characters_in_part = 0
        self._papers_in_part += 1
        self._characters_in_part += characters

    def citing(self, citance: CitanceResult) -> tuple[Entry | None, Place | None]:
        """The paper that a citance comes from and its place there, where that paper is at hand."""
        entry = self.entries.get(citance.citing_id) if citance.citing_id else None
        if entry is None or citance.citing_offsets is None:
            return entry, None
        return entry, self._places.get((entry.id, citance.citing_offsets[0]))

    def cited(self, result: Result, citation: CitationResult) -> tuple[Entry | None, Passage | None]:
        """The paper that one of `result`'s citations points at, and the passage that it refers to."""
        entry = self.entries.get(target) if (target := result.target_of(citation)) else None
        if entry is None:
            return None, None
        return entry, self._passages.get((result.id, result.sentences[citation.sentence].start, entry.id))


def way_to(path: Path, start: Path) -> str:
    """Relative, so that it holds when both move together, and gives away no more of the user's disk than it must."""
    with suppress(ValueError):  # Windows has no such path from one drive to another
        path = Path(os.path.relpath(path.resolve(), start.resolve()))
    return path.as_posix()


def best_passage(result: Result, citance: CitanceResult) -> Passage:
    link = citance.links[0]
    sentence = result.sentences[link.sentence]
    return Passage(
        link.sentence, sentence.page, sentence.place, result.text_of(link.sentence), link.score, citance.status
    )


def title_of(result: Result) -> str:
    return result.title or PurePath(result.source or "").name or "Untitled"


def label_of(result: Result) -> str:
    """What an author-year citation would call the paper."""
    names = [name.split(",")[0] if "," in name else name.split()[-1] for name in result.authors if name.strip()]
    if not names:
        names = [shorten(title_of(result), 32, placeholder="…")]
    who = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    return f"{who} {result.year}" if result.year else who


def citing_papers(citances: Iterable[CitanceResult]) -> int:
    """A citing sentence that was given with no paper counts as one of its own."""
    return len({citance.citing_id or citance.text for citance in citances})
