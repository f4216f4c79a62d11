"""Where our state sits on a Doc: plain values and character offsets under one versioned key.

Offsets survive merged tokens, and plain values survive DocBin, which hands lists back as tuples.
Rows that describe text begin with their start offset and are sorted by it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from spacy.tokens import Doc, Span

from .errors import check_format

KEY = "spacy_claims"
GOLD_KEY = "spacy_claims_gold"  # training labels, kept apart so that no model can read them as input
VERSION = 1

_start = itemgetter(0)


def get(doc: Doc, field: str, default: Any = (), *, key: str = KEY) -> Any:
    state = doc.user_data.get(key)
    if state is None:
        return default
    check_format("This Doc's spacy-claims data", state["version"], VERSION)
    return state.get(field, default)


def put(doc: Doc, field: str, value: Any, *, key: str = KEY) -> None:
    state = doc.user_data.setdefault(key, {"version": VERSION})
    check_format("This Doc's spacy-claims data", state["version"], VERSION)
    state[field] = value


def span_at(doc: Doc, start: int, end: int, label: str = "") -> Span:
    span = doc.char_span(start, end, label=label, alignment_mode="expand")
    if span is None:
        raise ValueError(f"Stored offsets {start}-{end} lie outside this Doc: its data belongs to another text.")
    return span


def row_of(span: Span, field: str, *, key: str = KEY) -> Sequence[Any] | None:
    """The (start, end, ...) row that covers the start of `span`."""
    rows = get(span.doc, field, key=key)
    index = bisect_right(rows, span.start_char, key=_start)
    return rows[index - 1] if index and span.start_char < rows[index - 1][1] else None


def value_at(doc: Doc, track: str, offset: int) -> Any:
    """A track is a list of (start, value): each value holds until the next start."""
    steps = get(doc, track)
    index = bisect_right(steps, offset, key=_start)
    return steps[index - 1][1] if index else None


def set_value(span: Span, track: str, value: Any) -> None:
    doc, start, end = span.doc, span.start_char, span.end_char
    steps = get(doc, track)
    steps = steps if isinstance(steps, list) else list(steps)
    replaced = slice(bisect_left(steps, start, key=_start), bisect_right(steps, end, key=_start))
    steps[replaced] = [(start, value), (end, value_at(doc, track, end))]
    put(doc, track, steps)
