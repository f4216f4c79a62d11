"""Where each entry of a reference list starts."""

import re
from itertools import pairwise
from statistics import median

from .lines import Line
from .passages import ends_sentence

_NUMBER = re.compile(r"\[(\d{1,4})\]\.? ?|\((\d{1,4})\) ?|(\d{1,4})(?:[.)] ?(?!\d)|[.)]? |\.?$|(?=[A-Z]))")
_KEY = re.compile(r"\[([^\W\d][^\]]{1,40})\] ?")
DATED = re.compile(
    r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)|in press|n\. ?d\.|forthcoming|to appear|submitted|in prep|https?:", re.IGNORECASE
)
_AUTHOR = re.compile(r"(?:(?:van|von|de|der|den) )*[^\W\d_a-z][\w’'.-]*,? (?:[A-Z]|and |et al|&|\()")
_HAS_NAMES = re.compile(r"[^.]*(?:\b[A-Z]\b|\d{4}|,)")
_HIGHEST_NUMBER = 1500  # anything higher is a year
_LONGEST_ENTRY = 40  # lines


def split_entries(lines: list[Line]) -> list[tuple[str | None, list[Line]]]:
    if not lines:
        return []
    numbered = _numbered(lines)
    if len(numbered) >= 3 or (numbered and numbered[0][1][0] is lines[0]):
        return list(numbered)
    keys = [_KEY.match(line.text) for line in lines]
    starts = [bool(key) for key in keys] if keys[0] else _unnumbered_starts(lines)
    edges = [at for at, start in enumerate(starts) if start or not at]
    return [(key[1] if (key := keys[a]) else None, _unbroken(lines[a:b])) for a, b in pairwise([*edges, len(lines)])]


def number_of(line: Line) -> int | None:
    match = _NUMBER.match(line.text)
    return int(match[match.lastindex or 0]) if match else None


def without_label(text: str) -> str:
    match = _NUMBER.match(text) or _KEY.match(text)
    return text[match.end() :] if match else text


def _numbered(lines: list[Line]) -> list[tuple[str, list[Line]]]:
    """The longest chain of lines whose numbers count up, which passes over a page number that starts a line."""
    chains: dict[tuple[int, str], tuple[float, list[int]]] = {}  # by their last number and its punctuation
    for at, line in enumerate(lines):
        if (number := number_of(line)) is None or number > _HIGHEST_NUMBER:
            continue
        shape = "".join(sign for sign in "[(." if sign in line.text[: len(str(number)) + 1])
        earlier = [chains[key] for step in (1, 2, 3) if (key := (number - step, shape)) in chains]
        if earlier or at < 4 or number == 1:
            score, chain = max(earlier, default=(0.0, []))
            score += 1.01 if line.left < lines[at - 1].left - 1 else 1
            if score > chains.get((number, shape), (0.0, []))[0]:
                chains[number, shape] = score, [*chain, at]
    starts = max(chains.values(), default=(0.0, []))[1]
    if not starts or starts[-1] - starts[0] > 12 * len(starts):
        return []
    return [(str(number_of(lines[a])), _unbroken(lines[a:b])) for a, b in pairwise([*starts, len(lines)])]


def _unbroken(lines: list[Line]) -> list[Line]:
    """An entry ends at a wide gap."""
    for at, (above, line) in enumerate(pairwise(lines[:_LONGEST_ENTRY]), 1):
        if line.page == above.page and line.baseline - above.baseline > 2.8 * line.size:
            return lines[:at]
    return lines[:_LONGEST_ENTRY]


def _same_column(above: Line, line: Line) -> bool:
    return (
        line.page == above.page and line.baseline > above.baseline - 1 and abs(line.left - above.left) < 8 * line.size
    )


def _unnumbered_starts(lines: list[Line]) -> list[bool]:
    """By indentation where the list has any, or else by the space between entries, or else by their wording."""
    guesses = [True, *(_seems_to_start(above, line) for above, line in pairwise(lines))]
    starts = _by_indentation(lines, guesses) or _by_spacing(lines)
    if starts:
        return [guess if start is None else start for start, guess in zip(starts, guesses, strict=True)]
    worded, dated = [], False
    for line, guess in zip(lines, guesses, strict=True):
        worded.append(guess and dated and bool(_HAS_NAMES.match(line.text)))
        dated = (dated and not worded[-1]) or bool(DATED.search(line.text))
    return worded


def _by_indentation(lines: list[Line], guesses: list[bool]) -> list[bool | None]:
    """None for the lines of a column that has only one margin."""
    edges = [0, *(at for at in range(1, len(lines)) if not _same_column(lines[at - 1], lines[at])), len(lines)]
    indents: list[bool | None] = []
    for start, end in pairwise(edges):
        margin = min(line.left for line in lines[start:end])
        depth = median([offset for line in lines[start:end] if (offset := line.left - margin) > 0.4 * line.size] or [0])
        indented = [line.left - margin > max(0.4 * line.size, 0.6 * depth) for line in lines[start:end]]
        indents += indented if any(indented) else [None] * len(indented)
    if indents.count(True) < 0.15 * len(lines):
        return []
    likely = [indent for indent, guess in zip(indents, guesses, strict=True) if guess]
    hanging = likely.count(False) >= likely.count(True)
    return [None if indent is None else indent != hanging for indent in indents]


def _by_spacing(lines: list[Line]) -> list[bool | None]:
    """None for the first line of a column."""
    distances = [b.baseline - a.baseline if _same_column(a, b) else None for a, b in pairwise(lines)]
    known = sorted(distance for distance in distances if distance)
    wide = 1.15 * known[len(known) // 4] if known else 0
    if sum(distance > wide for distance in known) < 0.1 * len(lines):
        return []
    return [None, *(None if distance is None else distance > wide for distance in distances)]


def _seems_to_start(above: Line, line: Line) -> bool:
    closed = ends_sentence(above) or above.text[-1].isdigit() or "/" in above.text.rpartition(" ")[2]
    return closed and bool(_AUTHOR.match(line.text)) and not line.text.startswith(("In ", "The "))
