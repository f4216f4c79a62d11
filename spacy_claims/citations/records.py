"""What a paper cites and in which sentences, without the rest of its text."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypedDict

from spacy.tokens import Doc

from .. import store
from ..extensions import get_paper, get_role
from ..paper import Block, Citance, Reference
from ..sentences import sentences
from .cards import Card, make_card


class CitingRecord(TypedDict):
    """All that the join needs of a Doc, as plain values that survive JSON and msgpack."""

    card: Card
    references: list[dict[str, Any]]
    # (start in the Doc, text, previous sentence, [(marker's start in the text, its end, reference)])
    sentences: list[tuple[int, str, str | None, list[tuple[int, int, int]]]]


def sentence_blocks(doc: Doc) -> tuple[list[int], list[Block]]:
    """Where each sentence starts, and each as a Block."""
    text, spans = doc.text, sentences(doc)
    blocks = [Block(text[span.start_char : span.end_char], get_role(span)) for span in spans]
    return [span.start_char for span in spans], blocks


def citing_record(doc: Doc) -> CitingRecord:
    starts, blocks = sentence_blocks(doc)
    paragraphs = set(store.get(doc, "paragraphs"))
    markers: dict[int, list[tuple[int, int, int]]] = {}
    for start, end, reference in store.get(doc, "citations"):
        if reference is not None:
            at = bisect_right(starts, start) - 1
            last = min(end - starts[at], len(blocks[at].text))
            markers.setdefault(at, []).append((start - starts[at], last, reference))
    paper = replace(get_paper(doc), blocks=blocks)
    return CitingRecord(
        card=make_card(paper),
        references=[dict(vars(reference)) for reference in paper.references],
        sentences=[
            (starts[at], blocks[at].text, blocks[at - 1].text if at and starts[at] not in paragraphs else None, found)
            for at, found in markers.items()
        ],
    )


def references_of(record: CitingRecord) -> list[Reference]:
    return [Reference(**{**fields, "authors": tuple(fields["authors"])}) for fields in record["references"]]


def citances_made(record: CitingRecord, targets: Sequence[int | None]) -> Iterator[tuple[int, Citance]]:
    """Each target with a sentence that cites it. A sentence that names one paper twice counts once."""
    for start, text, previous, markers in record["sentences"]:
        first_markers: dict[int, tuple[int, int]] = {}
        for marker_start, marker_end, reference in markers:
            if reference < len(targets) and (target := targets[reference]) is not None:
                first_markers.setdefault(target, (marker_start, marker_end))
        for target, marker in first_markers.items():
            yield target, Citance(text, marker, previous, record["card"]["id"] or None, (start, start + len(text)))
