"""The reference list: where it is, and where each entry starts."""

import re
from itertools import pairwise
from statistics import mean, median_low

from ...paper import Reference
from .joining import Joiner
from .lines import Line, commonest, is_bold, same_size
from .outline import Heading, Style
from .passages import Passage, ends_sentence

_TITLE = re.compile(
    r"(?:[\dIVX]+\.?|\W)?(?:references?(?:andnotes|cited|list|andrecommendedreading)?|bibliography|(?:literature|works)cited"
    r"|citedliterature|notesandreferences|literatur(?:verzeichnis)?|références|referencias|bibliograf[ií]a)\W?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\[(\d{1,4})\]\.? ?|\((\d{1,4})\) ?|(\d{1,4})(?:[.)] ?(?!\d)|[.)]? |\.?$|(?=[A-Z]))")
_KEY = re.compile(r"\[([^\W\d][^\]]{1,40})\] ?")
_DATED = re.compile(
    r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)|in press|n\. ?d\.|forthcoming|to appear|submitted|in prep|https?:", re.IGNORECASE
)
_AUTHOR = re.compile(r"(?:(?:van|von|de|der|den) )*[^\W\d_a-z][\w’'.-]*,? (?:[A-Z]|and |et al|&|\()")
_LONGEST_ENTRY = 40  # lines


def take_references(
    passages: list[Passage], body: Style, joiner: Joiner
) -> tuple[list[Passage], list[Reference], Passage | None]:
    """The other passages, the entries, and the first passage after the list. A thesis may have a list for each chapter."""
    starts = [at for at, passage in enumerate(passages) if is_references_heading(passage)]
    lists = [(at, at + 1) for at in starts] or [(at, at) for at in _untitled_list(passages)]
    taken: set[Passage] = set()
    references: list[Reference] = []
    after = None
    for (heading, start), (limit, _) in pairwise([*lists, (len(passages), 0)]):
        listed = _list_passages(passages[start:limit], body)
        entries = _entries([line for passage in listed for line in passage.lines])
        found = [(label, lines, joiner.text(lines)) for label, lines in entries]
        found = [(label, lines, text) for label, lines, text in found if label or _DATED.search(text)]
        if not found or sum(bool(_DATED.search(text)) for *_, text in found) < 0.4 * len(entries):
            continue
        references += [Reference(text=_without_label(text) if label else text, label=label) for label, _, text in found]
        end = next(at for at in range(start, limit) if found[-1][1][-1] in passages[at].lines) + 1
        taken.update(passages[heading:start], set(listed).intersection(passages[start:end]))
        after = after or next(iter(passages[end:]), None)
    return [passage for passage in passages if passage not in taken], references, after


def is_references_heading(passage: Passage) -> bool:
    return (
        len(passage.text) < 50
        and bool(_TITLE.fullmatch(passage.text.replace(" ", "")))
        and not passage.text[0].islower()
    )


def _untitled_list(passages: list[Passage]) -> list[int]:
    """Some journals print no heading. The list is then the last run of dated entries that are numbered from 1."""
    for at in reversed(range(len(passages))):
        if _number(passages[at].lines[0]) == 1:
            lines = [
                line
                for passage in passages[at : at + 20]
                for line in passage.lines
                if same_size(line.size, passages[at].size)
            ]
            entries = _numbered(lines)[:6]
            if (
                len(entries) >= 3
                and mean(any(_DATED.search(line.text) for line in entry[:6]) for _, entry in entries) > 0.6
            ):
                return [at]
    return []


def _list_passages(passages: list[Passage], body: Style) -> list[Passage]:
    """Those in the list's size of type, up to the next heading."""
    opening = [passage for passage in passages[:12] if _DATED.search(passage.text) and not passage.is_caption][:3]
    if not opening:
        return []
    size, font = commonest(((passage.size, passage.font), 1) for passage in opening)
    listed: list[Passage] = []
    in_float = False
    for passage in passages:
        if listed and _ends_list(passage, Style(size, font), body):
            break
        in_float = passage.is_caption or (in_float and passage.attached)
        if abs(passage.size - size) < 0.07 * size and not in_float:
            listed.append(passage)
    return listed


def _ends_list(passage: Passage, style: Style, body: Style) -> bool:
    if len(passage.lines) > 3 or not passage.is_wordy or passage.is_caption or _DATED.search(passage.text):
        return False
    heading = Heading.of(passage)
    if passage.size > 1.08 * style.size:
        return not passage.finished and (
            passage.font != body.font or passage.size > 1.05 * body.size or heading.is_back or passage.text.isupper()
        )
    marked = is_bold(passage.font) or passage.text.isupper()
    return not passage.finished and (
        (heading.is_back and passage.words < 8)
        or (marked and not passage.attached and passage.size > 0.95 * style.size)
    )


def _entries(lines: list[Line]) -> list[tuple[str | None, list[Line]]]:
    if not lines:
        return []
    numbered = _numbered(lines)
    if len(numbered) >= 3 or (numbered and numbered[0][1][0] is lines[0]):
        return list(numbered)
    keys = [_KEY.match(line.text) for line in lines]
    starts = [bool(key) for key in keys] if keys[0] else _unnumbered_starts(lines)
    edges = [at for at, start in enumerate(starts) if start or not at]
    return [(key[1] if (key := keys[a]) else None, _unbroken(lines[a:b])) for a, b in pairwise([*edges, len(lines)])]


def _number(line: Line) -> int | None:
    match = _NUMBER.match(line.text)
    return int(match[match.lastindex or 0]) if match else None


def _without_label(text: str) -> str:
    match = _NUMBER.match(text) or _KEY.match(text)
    return text[match.end() :] if match else text


def _numbered(lines: list[Line]) -> list[tuple[str, list[Line]]]:
    """The longest chain of lines whose numbers count up, so that a page number at the start of a line is passed over."""
    chains: dict[tuple[int, str], tuple[float, list[int]]] = {}  # by last number and its punctuation
    for at, line in enumerate(lines):
        if (number := _number(line)) is not None:
            shape = (
                line.text[0]
                if line.text[0] in "[("
                else line.text[len(str(number)) :][:1] * (line.text[len(str(number)) :][:1] in ".)")
            )
            earlier = [chains[key] for step in (1, 2, 3) if (key := (number - step, shape)) in chains]
            outdented = at > 0 and line.left < lines[at - 1].left - 1
            if earlier or at < 4 or number == 1:
                score, chain = max(earlier, default=(0.0, []))
                score += 1 + 0.01 * outdented
                if score > chains.get((number, shape), (0.0, []))[0]:
                    chains[number, shape] = score, [*chain, at]
    starts = max(chains.values(), default=(0.0, []))[1]
    if len(starts) * 12 < (starts[-1] - starts[0] if starts else 0) or (
        starts and (_number(lines[starts[0]]) or 0) > 1500
    ):
        return []
    return [(str(_number(lines[a])), _unbroken(lines[a:b])) for a, b in pairwise([*starts, len(lines)])]


def _unbroken(lines: list[Line]) -> list[Line]:
    """An entry ends at a wide gap, or at the foot of a column if it is complete and text of another kind follows."""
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
    columns = [[lines[0]]]
    for above, line in pairwise(lines):
        if not _same_column(above, line):
            columns.append([])
        columns[-1].append(line)
    worded = [True, *(_seems_to_start(above, line) for above, line in pairwise(lines))]
    indents: list[bool | None] = []
    for column in columns:
        margin = min(line.left for line in column)
        indented = [line.left - margin > 0.4 * line.size for line in column]
        indents += indented if any(indented) else [None] * len(column)
    if sum(indent is True for indent in indents) >= 0.15 * len(lines):
        pairs = list(zip(indents, worded, strict=True))
        hanging = pairs.count((False, True)) >= pairs.count((True, True))
        return [guess if indent is None else indent != hanging for indent, guess in pairs]
    distances = [b.baseline - a.baseline if _same_column(a, b) else None for a, b in pairwise(lines)]
    known = sorted(distance for distance in distances if distance)
    wide = 1.15 * median_low(known[: len(known) // 2 + 1] or [0])
    if sum(distance > wide for distance in known) >= 0.1 * len(lines):
        return [
            True,
            *(
                guess if distance is None else distance > wide
                for distance, guess in zip(distances, worded[1:], strict=True)
            ),
        ]
    starts, dated = [], False
    for line, guess in zip(lines, worded, strict=True):
        starts.append(guess and dated and bool(re.match(r"[^.]*(?:\b[A-Z]\b|\d{4}|,)", line.text)))
        dated = (dated and not starts[-1]) or bool(_DATED.search(line.text))
    return starts


def _seems_to_start(above: Line, line: Line) -> bool:
    closed = ends_sentence(above) or above.text[-1].isdigit() or "/" in above.text.rpartition(" ")[2]
    return closed and bool(_AUTHOR.match(line.text)) and not line.text.startswith(("In ", "The "))
