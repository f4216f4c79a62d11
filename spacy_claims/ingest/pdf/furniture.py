"""What is printed around the text: line numbers, running heads and page numbers."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from .extraction import Word
from .lines import Line

_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,5}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[\s–—|-]*", re.IGNORECASE)
_OUTER_ROWS = 4


class LineNumbers:
    """Line numbers count up in even steps, at even distances and clear of the text, which a list's numbers do not."""

    def __init__(self) -> None:
        self.margins: set[tuple[str, int]] = set()  # where they stood on earlier pages

    def removed(self, words: list[Word]) -> list[Word]:
        stacks = defaultdict(list)
        for word in words:
            if word.text.isdecimal() and len(word.text) <= 5:
                stacks["left", round(word.left / 3)].append(word)
                stacks["right", round(word.right / 3)].append(word)
        numbers = set()
        for margin, stack in stacks.items():
            if _counts_lines(sorted(stack, key=lambda word: word.baseline), words, expected=margin in self.margins):
                numbers.update(stack)
                if len(stack) >= 15:  # more than a short list or table has
                    self.margins.add(margin)
        return [word for word in words if word not in numbers] if numbers else words


def _counts_lines(stack: list[Word], words: list[Word], *, expected: bool) -> bool:
    steps = Counter(int(b.text) - int(a.text) for a, b in pairwise(stack))
    if len(stack) < (1 if expected else 4) or max(steps[1], steps[5]) < 0.8 * (len(stack) - 1):
        return False
    if len(stack) >= 4 and steps[5] > steps[1]:
        return all(int(word.text) % 5 == 0 for word in stack)
    left, right = min(word.left for word in stack) - 2, max(word.right for word in stack) + 2
    text = [word for word in words if not word.text.isdecimal()]
    if expected and sum(word.left < right and word.right > left for word in text) <= 2:
        return True
    text = [word for word in text if stack[0].baseline - 5 <= word.baseline <= stack[-1].baseline + 5]
    if len(stack) < 4 or sum(word.left < right and word.right > left for word in text) > 0.1 * len(stack):
        return False
    distances = Counter(round(b.baseline - a.baseline) for a, b in pairwise(stack))
    usual = distances.most_common(1)[0][0]
    even = sum(distances[usual + offset] for offset in (-1, 0, 1)) >= 0.6 * (len(stack) - 1)
    rows = {round(word.baseline) for word in text if 0 < word.left - right < 100 and word.size >= stack[0].size}
    return even and len(rows) < 1.4 * len(stack)


def split_furniture(pages: list[list[Line]]) -> tuple[list[list[Line]], list[Line]]:
    """Each page's own lines, without page numbers, and the outermost lines that recur from page to page."""
    outer = [line for lines in pages for line in _outermost(lines, _OUTER_ROWS)]
    seen_on = defaultdict(set)
    for line in outer:
        seen_on[_key(line)].add(line.page)

    def recurs(line: Line) -> bool:
        """A running head is also on a page nearby, unlike a heading that every chapter has."""
        letters, place, size = _key(line)
        numbers = [seen_on[letters, place + offset, size] for offset in (-1, 0, 1)]
        nearby = any(line.page + step in found for found in numbers for step in (-2, -1, 1, 2))
        return len(letters) > 2 and nearby and sum(map(len, numbers)) >= (2 if len(pages) <= 6 else 3)

    furniture = [line for line in outer if recurs(line)]
    dropped = set(furniture)
    for lines in pages:
        own = [line for line in lines if line not in dropped]
        dropped.update(line for line in _outermost(own, 1) if _PAGE_NUMBER.fullmatch(line.text))
    return [[line for line in lines if line not in dropped] for lines in pages], furniture


def _outermost(lines: list[Line], count: int) -> list[Line]:
    rows = sorted({round(line.baseline / 3) for line in lines})
    outer = {*rows[:count], *rows[-count:]}
    return [line for line in lines if round(line.baseline / 3) in outer]


def _key(line: Line) -> tuple[str, int, int]:
    return re.sub(r"[\W\d]", "", line.text), round(line.baseline / 2), round(line.size)
