"""Giving each paper the sentences in which the others cite it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

from spacy.tokens import Doc

from ..extensions import add_citances, get_paper, set_paper
from ..paper import Citance
from .catalogue import Catalogue
from .duplicates import group_duplicates, merge_cards
from .missing import MissingWork, MissingWorks
from .records import CitingRecord, citances_made, citing_record, references_of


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
    records = [citing_record(doc) for doc in docs]
    _name_citing_papers(docs, records)
    for doc, citances in zip(docs, join(records).citances, strict=True):
        if citances:
            add_citances(doc, citances)
    return docs


def _name_citing_papers(docs: list[Doc], records: list[CitingRecord]) -> None:
    taken = {record["card"]["id"] for record in records}
    owners: dict[str, str] = {}
    for number, (doc, record) in enumerate(zip(docs, records, strict=True), 1):
        card = record["card"]
        is_own = card["id"] and owners.setdefault(card["id"], card["digest"]) == card["digest"]
        if record["sentences"] and not is_own:
            names = (f"{card['id'] or 'paper'}-{suffix}" for suffix in count(number))
            card["id"] = next(name for name in names if name not in taken)
            taken.add(card["id"])
            set_paper(doc, replace(get_paper(doc), id=card["id"]))
