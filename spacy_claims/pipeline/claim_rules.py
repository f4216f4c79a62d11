"""Two kinds of sentence that sound like claims, and that the labelled abstracts have too few of to teach."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from spacy.tokens import Doc, Span

from .. import store
from ..extensions import get_role, get_section
from ..headings import kind_of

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
_ANNOUNCES = re.compile(
    r"\b(?:is|are|will be) (?:\w+ )?(?:discussed|described|reviewed|summari[sz]ed|outlined)\b"
    r"|\b(?:we|section \d+|this (?:paper|article|review|chapter|survey)) (?:also |then |will |\w+ly )?"
    r"(?:discuss|review|survey|outline|summari[sz]e|investigate|examine|explore|conclude (?:with|by)|briefly)e?s?\b"
    r"|^(?:\w+, )?(?:in (?:the )?future|future (?:work|studies|research))\b"
    r"|^(?:\w+, )?(?:further|more|additional) (?:\w+ )?(?:studies|research|work|trials) (?:is|are|should)\b",
    re.IGNORECASE,
)
_STATES_FINDING = re.compile(
    r"\b(?:show|demonstrat|suggest|indicat|reveal|find that|found|conclude that|outperform)", re.IGNORECASE
)


def unlikely_claims(doc: Doc, spans: Sequence[Span]) -> set[int]:
    """The first tokens of the sentences that only announce a topic or future work, and of body sentences that
    cite, name or review other people's work without speaking of the paper's own."""
    markers = [row[0] for row in store.get(doc, "citations")]

    def is_unlikely(span: Span) -> bool:
        text = span.text
        if _ANNOUNCES.search(text) and not _STATES_FINDING.search(text):
            return True
        if get_role(span) != "body" or _NAMES_OWN.search(text):
            return False
        cites = bisect_left(markers, span.start_char) < bisect_left(markers, span.end_char)
        return cites or kind_of(get_section(span)) == "related" or bool(_NAMES_OTHERS.search(text))

    return {span.start for span in spans if is_unlikely(span)}
