"""The works that the papers at hand cite and that are not among them."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from ..paper import Reference
from .cards import Card
from .keys import find_doi, fold, is_generic, name_key, title_key, title_words
from .records import CitingRecord, references_of


class MissingWork(TypedDict):
    text: str
    title: str | None
    authors: list[str]
    year: int | None
    doi: str | None
    cited_by: list[str]  # ids of papers, each once
    citations: int  # markers that point at it, in all of those


class MissingWorks:
    """Gathers references one paper at a time, and groups those that mean the same work."""

    def __init__(self) -> None:
        self._works: list[MissingWork] = []
        self._by_key: dict[str, MissingWork] = {}

    def add(self, record: CitingRecord, targets: Sequence[int | None]) -> None:
        """`targets` is what a Catalogue made of the record's references."""
        citing_id, references = record["card"]["id"], references_of(record)
        counts = Counter(reference for *_, markers in record["sentences"] for *_, reference in markers)
        for index, (reference, target) in enumerate(zip(references, targets, strict=True)):
            if target is None and not _is_itself(reference, record["card"]) and (work := self._work(reference)):
                work["citations"] += counts[index]
                if work["cited_by"][-1:] != [citing_id]:
                    work["cited_by"].append(citing_id)

    def most_cited(self) -> list[MissingWork]:
        return sorted(self._works, key=lambda work: (-len(work["cited_by"]), -work["citations"]))

    def _work(self, reference: Reference) -> MissingWork | None:
        doi = find_doi(reference.doi)
        keys = [key for key in (doi, _title_key(reference) or fold(reference.text)) if key]
        if not keys:
            return None
        known = (self._by_key[key] for key in keys if key in self._by_key)
        work = next((work for work in known if not doi or work["doi"] in (None, doi)), None)
        if work is None:
            work = MissingWork(
                text=reference.text,
                title=reference.title,
                authors=list(reference.authors),
                year=reference.year,
                doi=doi,
                cited_by=[],
                citations=0,
            )
            self._works.append(work)
        work["doi"], work["year"] = work["doi"] or doi, work["year"] or reference.year
        for key in keys:
            self._by_key.setdefault(key, work)
        return work


def _is_itself(reference: Reference, card: Card) -> bool:
    """Some publishers end the list with how to cite the paper itself."""
    if reference.doi and card["doi"]:
        return find_doi(reference.doi) == card["doi"]
    same_year = card["year"] in (None, reference.year)
    return bool(reference.title) and same_year and title_key(reference.title or "") == title_key(card["title"])


def _title_key(reference: Reference) -> str | None:
    title = reference.title
    if not title or is_generic(title):
        return None
    if len(title_words(title)) >= 5:
        return title_key(title)
    return f"{title_key(title)} {name_key(reference.authors[0])}" if reference.authors else None
