"""Gold labels for claims, as they sit on a reference Doc."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ... import store
from ...sentences import sentences

DISCOURSE = ("background", "objective", "method", "result", "conclusion")


class Label(NamedTuple):
    claim: float | None = None  # 0 or 1 from people, in between from weak supervision, None where unknown
    discourse: str | None = None


def set_gold(doc: Doc, labels: Sequence[Label]) -> None:
    """One label for each of `sentences(doc)`."""
    rows = [(s.start_char, s.end_char, *label) for s, label in zip(sentences(doc), labels, strict=True)]
    store.put(doc, "claims", rows, key=store.GOLD_KEY)


def gold_labels(reference: Doc, spans: Sequence[Span]) -> list[Label]:
    """The label at the middle of each span, which may come from another split of the same text.

    A Doc without our labels may mark its claims in `doc.spans["claims"]`, as for any span component.
    """
    rows = store.get(reference, "claims", key=store.GOLD_KEY)
    elsewhere = Label()
    if not rows and "claims" in reference.spans:
        rows = sorted((span.start_char, span.end_char, 1.0, None) for span in reference.spans["claims"])
        elsewhere = Label(0.0)
    labels = []
    for span in spans:
        middle = (span.start_char + span.end_char) // 2
        index = bisect_right(rows, middle, key=lambda row: row[0]) - 1
        labels.append(Label(*rows[index][2:]) if index >= 0 and middle < rows[index][1] else elsewhere)
    return labels
