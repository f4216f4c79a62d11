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
    left, right = min(word.left for word in stack) - 2, max(word.right for word in stack) + 2
    text = [word for word in words if not word.text.isdecimal()]
    if expected and sum(word.left < right and word.right > left for word in text) <= 2:
        return True
    text = [word for word in text if stack[0].baseline - 5 <= word.baseline <= stack[-1].baseline + 5]
    if len(stack) < 4 or sum(word.left < right and word.right > left for word in text) > 0.1 * len(stack):
        return False
    if steps[5] > steps[1]:
        return all(int(word.text) % 5 == 0 for word in stack)
    distances = Counter(round(b.baseline - a.baseline) for a, b in pairwise(stack))
    usual = distances.most_common(1)[0][0]
    even = sum(distances[usual + offset] for offset in (-1, 0, 1)) >= 0.6 * (len(stack) - 1)
    rows = {round(word.baseline) for word in text if 0 < word.left - right < 100 and word.size >= stack[0].size}
    return even and len(rows) < 1.4 * len(stack)


def split_furniture(pages: list[list[Line]]) -> tuple[list[list[Line]], list[Line]]:
    """Each page's own lines, and the outermost lines that recur from page to page or are a bare number."""
    outer = [_outermost(lines, _OUTER_ROWS) for lines in pages]
    seen = Counter(key for lines in outer for key in {_key(line) for line in lines})
    needed = 2 if len(pages) <= 6 else 3

    def recurs(line: Line) -> bool:
        letters, place, size = _key(line)
        return sum(seen[letters, place + offset, size] for offset in (-1, 0, 1)) >= needed and len(letters) > 2

    furniture = [line for lines in outer for line in lines if recurs(line)]
    known = set(furniture)
    pages = [[line for line in lines if line not in known] for lines in pages]
    numbers = {line for lines in pages for line in _outermost(lines, 1) if _PAGE_NUMBER.fullmatch(line.text)}
    return [[line for line in lines if line not in numbers] for lines in pages], furniture


def _outermost(lines: list[Line], count: int) -> list[Line]:
    rows = sorted({round(line.baseline / 3) for line in lines})
    outer = {*rows[:count], *rows[-count:]}
    return [line for line in lines if round(line.baseline / 3) in outer]


def _key(line: Line) -> tuple[str, int, int]:
    return re.sub(r"[\W\d]", "", line.text), round(line.baseline / 2), round(line.size)
