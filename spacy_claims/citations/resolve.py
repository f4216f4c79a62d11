"""Completing a Paper's references and markers."""

from collections import defaultdict

from ..paper import Block, Marker, Paper
from .author_year import find_author_year
from .found import Found, coverage
from .labelled import find_labelled
from .numbered import find_numbered
from .references import complete_references


def resolve_citations(paper: Paper) -> None:
    """Fill in the fields of its references, and find and link its markers. What the source has linked is kept."""
    paper.references = complete_references(paper.references)
    named = find_labelled(paper.blocks, paper.references) + find_author_year(paper.blocks, paper.references)
    numbered = find_numbered(paper.blocks, paper.references, rival=coverage(named))
    if coverage(numbered) > coverage(named):  # then a name and year with no entry is a species' authority, or the like
        named = [found for found in named if coverage([found])]
    by_block = defaultdict(list)
    for found in numbered + named:
        by_block[found.block].append(found)
    for at, found_here in by_block.items():
        _add_markers(paper.blocks[at], found_here)


def _add_markers(block: Block, found: list[Found]) -> None:
    markers: dict[Marker, None] = {}
    covering: dict[int, list[Marker]] = defaultdict(list)  # by offset, so that a long block costs no more per marker

    def add(marker: Marker) -> None:
        markers[marker] = None
        for offset in range(marker.start, marker.end):
            covering[offset].append(marker)

    for marker in block.markers:
        add(Marker(*marker))
    for _, start, end, references in found:
        known = {marker for offset in range(start, end) for marker in covering.get(offset, ()) if marker in markers}
        linked = {marker.reference for marker in known} - {None}
        new = [reference for reference in references if reference not in linked]
        if known and (not linked <= set(references) or all(reference is None for reference in new)):
            continue  # the source disagrees, or there is nothing to add
        for marker in known:
            if marker.reference is None:
                del markers[marker]
        for reference in new:
            add(Marker(start, end, reference))
    block.markers = sorted(markers, key=lambda marker: (marker.start, marker.end))
