"""What identifies a paper, in a few hundred bytes, so that matching never needs the papers' texts."""

from hashlib import blake2b
from typing import TypedDict

from ..paper import Paper
from .keys import family_name, find_doi, fold, name_key

OPENING_LENGTH = 120
_MAX_AUTHORS = 12
_MIN_TEXT = 40  # anything shorter may be a placeholder, such as "[No abstract available]"


class Card(TypedDict):
    """Plain values, which survive JSON and msgpack."""

    id: str
    title: str
    authors: list[str]  # name keys
    year: int | None
    doi: str | None
    identifiers: dict[str, str]
    reader: str | None
    has_body: bool
    length: int
    opening: str  # how the abstract begins
    digest: str  # of the prose; empty where there is next to none


def make_card(paper: Paper) -> Card:
    """Call this while the Paper still has its blocks."""
    prose = [block for block in paper.blocks if block.role in ("abstract", "body")]
    length = sum(len(block.text) for block in prose)
    abstract = " ".join(block.text for block in prose if block.role == "abstract")
    authors = [key for author in paper.authors[:_MAX_AUTHORS] if (key := name_key(family_name(author)))]
    content = " ".join(block.text for block in prose)
    return Card(
        id=paper.id,
        title=paper.title or "",
        authors=authors,
        year=paper.year,
        doi=find_doi(paper.doi),
        identifiers={name: str(value).strip().lower() for name, value in paper.identifiers.items() if value},
        reader=paper.reader,
        has_body=any(block.role == "body" for block in prose),
        length=length,
        opening=fold(abstract[: 2 * OPENING_LENGTH])[:OPENING_LENGTH],
        digest=blake2b(content.encode(errors="replace"), digest_size=12).hexdigest() if length >= _MIN_TEXT else "",
    )
