"""Sentences that report what other people found. The labelled corpora are abstracts, which hardly have any."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from spacy.tokens import Doc, Span

from .. import store

_NAMES_OTHERS = re.compile(
    r"\bet al\b|\b(?:previous|prior|earlier|recent|other|several|many|some|existing|past) (?:\w+ )?"
    r"(?:stud(?:y|ies)|works?|research(?:ers)?|reports?|authors|investigat\w+|literature)\b"
    r"|\b(?:has|have|had) (?:\w+ ){0,2}been (?:\w+ly )?(?:shown|reported|suggested|demonstrated|proposed|found)\b"
    r"|^(?:they|the authors|their (?:results|findings|study|work))\b[^,]{0,20}"
    r"\b(?:show|found|find|report|suggest|conclude|demonstrate|observe|propose|argue)"
    r"|\bwe (?:have )?previously\b",
    re.IGNORECASE,
)
_NAMES_OWN = re.compile(
    r"\b(?:we(?! (?:have )?previously)|our(?! (?:previous|earlier|prior))"
    r"|(?:this|the present|the current) (?:study|work|paper)"
    r"|(?:these|the present) (?:\w+ )?(?:results|findings|data|observations|experiments)|this (?:suggest|indicate)s)\b",
    re.IGNORECASE,
)


def reports_other_work(doc: Doc, spans: Sequence[Span]) -> set[int]:
    """The first tokens of those `spans` that cite or name other work without speaking of the paper's own."""
    markers = [row[0] for row in store.get(doc, "citations")]
    found = set()
    for span in spans:
        text = span.text
        cites = bisect_left(markers, span.start_char) < bisect_left(markers, span.end_char)
        if (cites or _NAMES_OTHERS.search(text)) and not _NAMES_OWN.search(text):
            found.add(span.start)
    return found
