"""Plain records: what a file holds before it becomes a Doc, and what one paper says of another."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

Role = Literal["title", "abstract", "heading", "body", "caption", "back"]
ROLES: tuple[Role, ...] = get_args(Role)
FACETS = ("aim", "hypothesis", "implication", "method", "result")


@dataclass(frozen=True, kw_only=True)
class Reference:
    """One entry of a reference list."""

    text: str = ""
    title: str | None = None
    authors: tuple[str, ...] = ()  # family names, in order
    year: int | None = None
    doi: str | None = None
    label: str | None = None  # what markers call it where authors and year do not suffice: "12", "Smi04", "2004a"


class Marker(NamedTuple):
    """A citation marker, by its offsets in a block, and one reference that it points at."""

    start: int
    end: int
    reference: int | None


@dataclass
class Block:
    """A title, heading, paragraph or caption. All offsets count characters of `text`."""

    text: str
    role: Role = "body"
    section: str | None = None
    markers: list[Marker] = field(default_factory=list)
    pages: list[tuple[int, int]] = field(default_factory=list)  # (offset, the page from there on), counted from 1
    superscripts: list[tuple[int, int]] = field(default_factory=list)
    sentences: list[tuple[int, int]] | None = None  # set where the source has already split them


@dataclass(kw_only=True)
class Paper:
    """A paper's metadata. Its text is in `blocks` until it becomes a Doc, which then holds the only copy."""

    id: str = ""
    title: str | None = None
    authors: list[str] = field(default_factory=list)  # "Family, Given" where the source tells them apart
    year: int | None = None
    doi: str | None = None
    identifiers: dict[str, str] = field(default_factory=dict)  # such as "pmid" or "arxiv"
    references: list[Reference] = field(default_factory=list)
    source: str | None = None
    reader: str | None = None
    record: dict[str, str] = field(default_factory=dict)  # the columns of an export, as given
    notes: list[str] = field(default_factory=list)  # warnings for the user, as whole sentences
    blocks: list[Block] = field(default_factory=list, repr=False)


@dataclass(frozen=True)
class Citance:
    """A sentence that cites a paper."""

    text: str
    marker: tuple[int, int] | None = None  # offsets in `text` of the marker that points at the cited paper
    previous: str | None = None
    citing_id: str | None = None
    citing_offsets: tuple[int, int] | None = None  # where `text` stands in the citing paper's Doc
