"""From the numbers in a marker to the entries of a reference list."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from ..paper import Block, Reference

DASH = r"(?:[-‐‑‒–—−⁻]{1,2}|(?<=\d)e(?=\d))"  # some publishers' fonts give a dash as "e"
NUMBERS = rf"\d{{1,4}}(?:(?: ?[,;] ?| ?{DASH} ?|,? and )\d{{1,4}}){{0,60}}"
_MAX_RANGE = 100
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹˒", "0123456789,")
_ITEM = re.compile(rf"(\d+)(?:[\])]? ?{DASH} ?[\[(]?(\d+))?")
_ONE_NUMBER = re.compile(r"[\[(]? ?(\d{1,4})[ \]),;.]{0,3}")


def read_numbers(text: str) -> list[int]:
    """The numbers in "2, 5-7". Empty where they would make no sense as citations: a zero, a repeat, a range down."""
    numbers: list[int] = []
    for first, last in _ITEM.findall(text.translate(_RAISED)):
        if last and len(last) < len(first):
            last = first[: -len(last)] + last  # 112-15
        if first.startswith("0") or (last and not 0 < int(last) - int(first) <= _MAX_RANGE):
            return []
        numbers += range(int(first), int(last or first) + 1)
    return numbers if len(set(numbers)) >= len(numbers) - len(numbers) // 5 else []


class Numbering:
    """Printed labels decide. Without them, the markers that the source has linked do, or else the list's order."""

    def __init__(self, blocks: Sequence[Block], references: Sequence[Reference]) -> None:
        self._count = len(references)
        self._known: dict[int, int] = {}
        for position, reference in enumerate(references):
            if match := _ONE_NUMBER.fullmatch(reference.label or ""):
                self._known.setdefault(int(match[1]), position)
        self.is_printed = 2 * len(self._known) > len(references)
        for block in blocks:
            for start, end, target in block.markers:
                match = _ONE_NUMBER.fullmatch(block.text, start, end)
                if match and target is not None and int(match[1]) <= 2 * len(references) + 20:
                    self._known.setdefault(int(match[1]), target)
        self._numbers = sorted(self._known)
        self.highest = max([len(references), *self._numbers[-1:]])

    def reference(self, number: int) -> int | None:
        if number in self._known:
            return self._known[number]
        # An entry may have been lost or split, so count from the nearest known numbers, and only if they agree.
        at = bisect_left(self._numbers, number)
        shifts = {self._known[near] - near for near in self._numbers[max(at - 1, 0) : at + 1]} or {-1}
        position = number + shifts.pop()
        return position if not shifts and 0 <= position < self._count else None
