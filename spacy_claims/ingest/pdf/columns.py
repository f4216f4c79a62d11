"""Lines into stacks, and the order in which to read them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from .lines import Line, same_size

Stack = list[Line]  # lines of one size, each just below the one before

_OPEN_STACKS = 12
_MOST_TO_SORT = 200  # a page with more stacks is a chart, and sorting takes quadratic time


class _Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


def usual_leading(pages: Iterable[list[Line]]) -> dict[int, float]:
    """The distance between lines of running text, for each size of type that has some."""
    distances: dict[int, Counter[int]] = defaultdict(Counter)
    for lines in pages:
        for above, line in pairwise(lines):
            distance = line.baseline - above.baseline
            if len(above.text) > 30 and same_size(above.size, line.size) and 0.8 < distance / line.size < 3:
                distances[round(line.size)][round(distance)] += 1
    usual = {size: counts.most_common(1)[0] for size, counts in distances.items()}
    return {size: distance for size, (distance, count) in usual.items() if count >= 4}


def ordered_stacks(lines: list[Line], leading: dict[int, float]) -> list[Stack]:
    stacks: list[Stack] = []
    jumps = 0
    for line in lines:
        reach = max(1.75 * line.size, 1.25 * leading.get(round(line.size), 0))
        stack = next((stack for stack in stacks[: -_OPEN_STACKS - 1 : -1] if _follows(stack[-1], line, reach)), None)
        if stack is None:
            stacks.append([line])
        else:
            jumps += stack is not stacks[-1]
            stack.append(line)
    if jumps > 0.5 * len(lines):  # drawn straight across the columns, so the file's order says nothing
        stacks.sort(key=lambda stack: stack[0].left)
    return _in_reading_order(stacks) if len(stacks) <= _MOST_TO_SORT else stacks


def _follows(above: Line, line: Line, reach: float) -> bool:
    aligned = (line.left < above.right and above.left < line.right) or abs(line.left - above.left) < 3 * line.size
    return aligned and 0.6 * line.size < line.baseline - above.baseline <= reach and same_size(above.size, line.size)


def _in_reading_order(stacks: list[Stack]) -> list[Stack]:
    """Keep the file's order, which is nearly always right, but first read whatever stands above or to the left."""
    boxes = [_box(stack) for stack in stacks]
    unread = dict.fromkeys(range(len(stacks)))
    order = []

    def read(at: int) -> None:
        del unread[at]
        for other in list(unread):
            if other in unread and _precedes(boxes[other], boxes[at]):
                read(other)
        order.append(stacks[at])

    while unread:
        read(next(iter(unread)))
    return order


def _box(stack: Stack) -> _Box:
    left, right = min(line.left for line in stack), max(line.right for line in stack)
    return _Box(left, right, stack[0].baseline - 0.7 * stack[0].size, stack[-1].baseline)


def _precedes(one: _Box, other: _Box) -> bool:
    if one.right <= other.left:
        return one.top < other.bottom and other.top < one.bottom
    return one.left < other.right and one.top < other.top and one.bottom < other.bottom
