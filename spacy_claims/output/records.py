"""What a run knows beyond its Docs."""

from collections.abc import Sequence
from typing import NamedTuple

from ..paper import Paper, Reference


class Problem(NamedTuple):
    """A file that could not be read."""

    file: str
    cause: str
    advice: str = ""


class InputRecord(NamedTuple):
    """A file, or a record of an export, as it was read. Its results are those of `duplicate_of`, or else its own."""

    paper: Paper
    duplicate_of: str | None = None


class MissingReference(NamedTuple):
    """A work that is not at hand, and the ids of the papers that cite it."""

    reference: Reference
    cited_by: Sequence[str]


class Totals(NamedTuple):
    papers: int
    claims: int
    citances: int
    linked_papers: int  # those with at least one citance
    weak: int
    missing: int
    problems: int
    kept: Sequence[str] = ()  # the new names of tables that the user had edited
