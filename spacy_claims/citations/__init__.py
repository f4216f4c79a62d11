"""From markers to references, and from references to the papers at hand."""

from .cards import Card, make_card
from .catalogue import Catalogue
from .duplicates import group_duplicates, merge_cards, merge_papers
from .joining import Joined, connect, join
from .missing import MissingWork, MissingWorks
from .records import CitingRecord, citances_made, citing_record, references_of
from .resolve import resolve_citations

__all__ = [
    "Card",
    "Catalogue",
    "CitingRecord",
    "Joined",
    "MissingWork",
    "MissingWorks",
    "citances_made",
    "citing_record",
    "connect",
    "group_duplicates",
    "join",
    "make_card",
    "merge_cards",
    "merge_papers",
    "references_of",
    "resolve_citations",
]
