"""Markers such as [Aar04] and [AB+99, Cor01a]."""

import re
from collections.abc import Sequence

from ..paper import Block, Reference
from .found import Found
from .keys import YEAR, fold

_BRACKETS = re.compile(r"\[([^\[\]]{1,200})\]")
_LIKE_LABEL = re.compile(r"[A-Z][A-Za-z]{1,5} ?\+? ?\d\d[a-z]?")
_NOT_LABEL = re.compile(rf"\d*|{YEAR}[a-z]")


def find_labelled(blocks: Sequence[Block], references: Sequence[Reference]) -> list[Found]:
    keys = [fold(reference.label or "") for reference in references]
    labels = {key: position for position, key in enumerate(keys) if not _NOT_LABEL.fullmatch(key)}
    if not labels:
        return []
    found = []
    for at, block in enumerate(blocks):
        for match in _BRACKETS.finditer(block.text):
            items = [match[1]] if fold(match[1]) in labels else [item.strip() for item in re.split("[,;]", match[1])]
            cited = [labels.get(fold(item)) for item in items if fold(item) in labels or _LIKE_LABEL.fullmatch(item)]
            if cited:
                found.append(Found(at, *match.span(), tuple(dict.fromkeys(cited))))
    return found
