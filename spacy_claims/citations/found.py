"""What the finders of markers report."""

from typing import NamedTuple


class Found(NamedTuple):
    """A stretch of a block, and the references that it cites. None stands for a work that the list lacks."""

    block: int
    start: int
    end: int
    references: tuple[int | None, ...]


def coverage(found: list[Found]) -> int:
    """How many different references these cite: the measure of whether a style is the paper's."""
    return len({reference for marker in found for reference in marker.references} - {None})
