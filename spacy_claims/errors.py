"""Errors that a user can act on."""

from importlib import import_module
from types import ModuleType


class UnreadableError(ValueError):
    """A file could not be read. `cause` says why, and `advice` what to do about it."""

    def __init__(self, cause: str, advice: str = "", source: str = "") -> None:
        super().__init__(cause, advice, source)
        self.cause, self.advice, self.source = cause, advice, source

    def __str__(self) -> str:
        return f"{self.source + ': ' if self.source else ''}{self.cause} {self.advice}".strip()


class NewerFormatError(ValueError):
    """Stored data comes from a later release than this one."""


def check_format(what: str, found: int, supported: int) -> None:
    if found > supported:
        raise NewerFormatError(
            f"{what} has format version {found}, and this release of spacy-claims reads up to version {supported}. "
            "Upgrade spacy-claims to open it."
        )


class MissingExtraError(ImportError):
    """An optional dependency is not installed."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs {module}, which comes with the '{extra}' extra: pip install 'spacy-claims[{extra}]'"
        ) from error
