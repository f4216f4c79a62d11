"""Completing a Paper's references and markers."""

from ..paper import Paper


def resolve_citations(paper: Paper) -> None:
    """Fill in the fields of its references, and find and link its markers."""
