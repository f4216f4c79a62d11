"""Papers as the cache holds them: the text apart from the rest, so that merging and joining never load it."""

from dataclasses import replace
from typing import Any, NamedTuple, Self

from ..citations import Card
from ..paper import Block, Marker, Paper, Reference
from .cache import pack, unpack


class Copy(NamedTuple):
    """A file, or one record of an export. Several copies may be one paper."""

    key: str  # of its Record
    source: str


class Record(NamedTuple):
    paper: Paper  # its blocks are not kept
    card: Card
    citing_sentences: list[Any]
    text_key: str

    def pack(self) -> bytes:
        return pack((paper_fields(self.paper) | {"source": None}, *self[1:]))

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        fields, *rest = unpack(data)
        return cls(paper_from(fields), *rest)


def paper_fields(paper: Paper) -> dict[str, Any]:
    return vars(paper) | {"references": [vars(reference) for reference in paper.references], "blocks": []}


def paper_from(fields: dict[str, Any]) -> Paper:
    references = [Reference(**item | {"authors": tuple(item["authors"])}) for item in fields["references"]]
    return replace(Paper(**fields), references=references)


def pack_blocks(blocks: list[Block]) -> bytes:
    return pack([vars(block) for block in blocks])


def unpack_blocks(data: bytes) -> list[Block]:
    blocks = [Block(**fields) for fields in unpack(data)]
    for block in blocks:
        block.markers = [Marker(*marker) for marker in block.markers]
        block.pages = [(offset, page) for offset, page in block.pages]
    return blocks
