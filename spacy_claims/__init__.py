"""Claims, cited sentences and summaries of scientific papers. The names in `__all__` are the public API."""

from importlib import import_module
from typing import Any

from .errors import UnreadableError
from .extensions import Citation, Link, add_citances, register_extensions
from .paper import Citance, Paper, Reference

__all__ = [
    "Citance",
    "Citation",
    "Link",
    "Paper",
    "PaperReader",
    "Reference",
    "UnreadableError",
    "add_citances",
    "connect",
    "load_results",
    "render",
]

# spaCy imports this package in every program of the environment, so these wait until they are used.
_LAZY = {"PaperReader": ".reader", "connect": ".citations", "load_results": ".output", "render": ".output"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


register_extensions()
