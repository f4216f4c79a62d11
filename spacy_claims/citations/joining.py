"""Giving each paper the sentences in which the others cite it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import blake2b

from spacy.tokens import Doc

from .. import store
from ..extensions import add_citances, get_paper, set_paper
from ..paper import Citance
from ..sentences import set_boundaries
from .catalogue import Catalogue
from .duplicates import group_duplicates, merge_cards
from .missing import MissingWork, MissingWorks
from .records import CitingRecord, citances_made, citing_record, references_of, sentence_blocks
from .resolve import resolve_citations


@dataclass(frozen=True)
class Joined:
    """`citances` and `targets` have one item for each record, and a target is a record's position."""

    citances: list[list[Citance]]
    targets: list[list[int | None]]
    missing: list[MissingWork]


def join(records: Iterable[CitingRecord]) -> Joined:
    """Copies of one paper are all cited, but only the best of them cites, and none cites another."""
    records = list(records)
    groups = group_duplicates(record["card"] for record in records)
    catalogue = Catalogue(merge_cards([records[position]["card"] for position in group]) for group in groups)
    citances: list[list[Citance]] = [[] for _ in records]
    targets: list[list[int | None]] = [[] for _ in records]
    missing = MissingWorks()
    for number, group in enumerate(groups):
        for position in group:
            record = records[position]
            found = catalogue.targets(references_of(record), citing=number)
            targets[position] = [None if target is None else groups[target][0] for target in found]
            if position == group[0]:
                missing.add(record, found)
                for target, citance in citances_made(record, found):
                    for copy in groups[target]:
                        citances[copy].append(citance)
    return Joined(citances, targets, missing.most_cited())


def connect(docs: Iterable[Doc]) -> list[Doc]:
    """Give each Doc the citances that the others make to it, and return the Docs.

    A citance names the citing paper by its id. So a Doc that cites another and has no id, or the id of an earlier
    and different paper, is given one.
    """
    docs = list(docs)
    for doc in docs:
        if not store.get(doc, "citations"):
            _find_markers(doc)
    records = [citing_record(doc) for doc in docs]
    _name_citing_papers(docs, records)
    for doc, citances in zip(docs, join(records).citances, strict=True):
        if citances:
            add_citances(doc, citances)
    return docs


def _find_markers(doc: Doc) -> None:
    """For a Doc that the user made and gave references, which no reader has seen."""
    paper = get_paper(doc)
    if not paper.references:
        return
    starts, paper.blocks = sentence_blocks(doc)
    resolve_citations(paper)
    set_paper(doc, paper)
    set_boundaries(doc)
    found = zip(starts, paper.blocks, strict=True)
    store.put(doc, "citations", [(at + a, at + b, cited) for at, block in found for a, b, cited in block.markers])


def _name_citing_papers(docs: list[Doc], records: list[CitingRecord]) -> None:
    """New ids come from the text, so that they hold whatever Docs a later call brings, in whatever order."""
    owners: dict[str, str] = {}
    for doc, record in zip(docs, records, strict=True):
        card = record["card"]
        content = repr((card["title"], card["digest"], record["sentences"]))
        suffix = blake2b(content.encode(), digest_size=4).hexdigest()
        is_own = card["id"] and owners.setdefault(card["id"], suffix) == suffix
        if record["sentences"] and not is_own:
            card["id"] = f"{card['id'] or 'paper'}-{suffix}"
            set_paper(doc, replace(get_paper(doc), id=card["id"]))
