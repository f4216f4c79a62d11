"""Gold links on a Doc."""

from collections.abc import Iterable

from spacy.tokens import Doc, Span

from ... import store
from ...extensions import add_citances, get_citances
from ...paper import FACETS, Citance


def add_gold_link(doc: Doc, citance: str | Citance, cited: Iterable[Span], facets: Iterable[str] = ()) -> None:
    """Give `doc` a citance, and one annotator's answer to it. No `cited` sentence means that none matches.

    The gold field "links" has one row per answer: (citance index, [(start, end), ...], facets).
    """
    citance = Citance(citance) if isinstance(citance, str) else citance
    if not citance.text.strip():
        raise ValueError("A gold link needs the text of its citance.")
    facets = sorted(set(facets))
    if unknown := [facet for facet in facets if facet not in FACETS]:
        raise ValueError(f"{unknown[0]!r} is not a facet. Choose from: {', '.join(FACETS)}.")
    add_citances(doc, citance)
    index = get_citances(doc).index(citance)
    row = (index, sorted({(span.start_char, span.end_char) for span in cited}), facets)
    store.put(doc, "links", [*store.get(doc, "links", key=store.GOLD_KEY), row], key=store.GOLD_KEY)
