"""Corpora, recipes and experiments. Nothing on the way from a file to a result imports this package."""

from .links.labels import add_gold_link
from .summaries.labels import add_gold_summaries

__all__ = ["add_gold_link", "add_gold_summaries"]
