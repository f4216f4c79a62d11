"""Progress, on standard error."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

_FORMAT = "{desc:<17}{n:>9,}/{total:,} |{bar:24}| {elapsed} gone, {remaining} left"


def progress(label: str, items: Iterable[Any] | None = None, *, total: int, done: int = 0) -> tqdm:
    """A terminal gets a bar that clears itself. A log gets an entry every half minute, and none from a short step."""
    in_terminal = sys.stderr.isatty()
    return tqdm(
        items,
        desc=label,
        total=total,
        initial=done,
        bar_format=_FORMAT if in_terminal else _FORMAT + "\n",
        mininterval=0.2 if in_terminal else 30,
        maxinterval=30,
        delay=0 if in_terminal else 30,
        smoothing=0,
        leave=not in_terminal,
    )
