"""Markers such as [2, 5-7], (3) and a raised 12. Equations, intervals and exponents look much the same."""

import re
from collections.abc import Callable, Iterator, Sequence

from ..paper import Block, Reference
from .found import Found, coverage
from .numbering import DASH, NUMBERS, Numbering, read_numbers

Spans = Iterator[tuple[int, int, str]]  # a marker's offsets, and the part of it that holds the numbers

_LEAD = r"(?:(?:e\.g\.|cf\.|see(?: also)?|reviewed in|[Rr]efs?\.?),? ){0,2}"
_LOCATOR = r"(?:, ?(?:pp?\.|§|[A-Z][a-z]+\.?|chap\w*\.?|pages?) ?[\w.–-]{1,12})?"
_BRACKETS = re.compile(rf"\[ ?{_LEAD}(?P<numbers>{NUMBERS}(?:\] ?{DASH} ?\[\d{{1,4}})?){_LOCATOR} ?\]")
_PARENTHESES = re.compile(rf"\( ?{_LEAD}(?P<numbers>{NUMBERS}(?:\) ?{DASH} ?\(\d{{1,4}})?) ?\)")
_NAMED = re.compile(rf"\b[Rr]efs?\.? (?P<numbers>{NUMBERS})(?![\w%]|\.\d)")
_RAISED_DIGITS = re.compile(r"[⁰¹²³⁴-⁹](?:[,˒⁻–-]?[⁰¹²³⁴-⁹]){0,100}")
# What is left of a superscript in plain text.
_GLUED = re.compile(rf"(?<=[a-z)”%][.,;:])(?<!\bp\.)(?<!Fig\.)\d{{1,3}}(?:(?:,|{DASH})\d{{1,3}}){{0,30}}(?= |$)")
_ONLY_NUMBERS = re.compile(rf"[\[(]? ?{NUMBERS} ?[\]),;]{{0,2}}")
_RAISED_NUMBERS = re.compile(rf"[\[(]?{NUMBERS}(?: {NUMBERS}){{0,30}}[\]),;]{{0,2}}")
_BETWEEN_ENDS = re.compile(rf"[\])]? ?{DASH} ?[\[(]?")
_WITHIN_LIST = re.compile(rf" ?(?:,|{DASH})? ?")

_MATHEMATICS = re.compile(r"(?:[=∈∉⊂⊆×∪∩←→≤≥±∼^_\\] ?|(?<![\w’'.-])[^\W\d])$")
_INTERVAL = re.compile(
    r"\b(?:ranges?|intervals?|scale|IQR|CI|shape|size|vectors?|arrays?|(?:scal|normali[sz]|clipp|mapp|bound)ed"
    r"|(?:lies?|values?|uniform(?:ly)?) (?:in|within|over|on))(?: (?:of|is|to|from|in))?:? ?$"
)
_VALUE = re.compile(r"(?<![\w.-])(\d{1,3}(?:\.\d+)?) ?(?:%|years|months|days|h|min)? ?$")
_NUMBERED_THING = re.compile(
    r"(?i:\b(?:(?:eq(?:uatio)?n?|formula|inequalit(?:y|ie)|fig(?:ure)?|table|section|theorem|lemma)s?"
    r"|example|sentence|step|rule|condition|constraint|item|case|phase)\.? ?)(?:\(\d+\),? (?:and |or |to )?)*$"
)
_OPENS_ITEM = re.compile(r"(?:^|[:;] ?|(?<!\bal)\. |, |\b(?:and|or|of|to|[Ww]e|that|as|are|were|by|namely|include) )$")
_BASE_OF_POWER = re.compile(
    r"(?:(?<![^\W\d])(?<!['’])(?:[^\W\d]|[cdkmnµμu]m|ft|mi|sec|sin|cos|tan|log|chi|Chi|eta|sp)|[\s(\[/=+×−⟩∇∂|-]|[Α-ω]\)?"
    r"|(?<![\w-])(?!(?:19|20)\d\d$)\d+|[+−=/][^()]{0,12}\))$"
)


def find_numbered(blocks: Sequence[Block], references: Sequence[Reference], *, rival: int) -> list[Found]:
    """`rival` is how many references the paper cites in other ways. A paper has one style: that settles most doubts."""
    numbering = Numbering(blocks, references)

    def find(spans: Callable[[Block], Spans], *, may_be_unlisted: bool = False) -> list[Found]:
        found = []
        for at, block in enumerate(blocks):
            for start, end, text in spans(block):
                numbers = read_numbers(text)
                targets = tuple(dict.fromkeys(map(numbering.reference, numbers)))
                if numbers and _are_plausible(numbers, numbering.highest, may_be_unlisted):
                    found.append(Found(at, start, end, targets))
        return found

    found = find(_marked, may_be_unlisted=True)
    brackets = find(_in_brackets, may_be_unlisted=True)
    style = max(brackets, find(_raised), find(_in_parentheses), key=coverage)
    if style is brackets:
        is_numbered = numbering.is_printed or coverage(style) >= rival
    else:
        needed = len(references) / (10 if numbering.is_printed else 3)
        is_numbered = coverage(style) > rival and coverage(style) >= needed
    if is_numbered:
        return found + style + (find(_named) if style else [])
    return found + (brackets if numbering.is_printed else [])


def _are_plausible(numbers: list[int], highest: int, may_be_unlisted: bool) -> bool:
    """The end of a reference list may have been lost, but [3, 512] is data and [2004] a year."""
    if max(numbers) <= highest:
        return True
    beyond = 1.5 * highest + 10 if highest and len(numbers) > 1 else 300
    return may_be_unlisted and max(numbers) <= beyond


def _before(text: str, offset: int) -> str:
    return text[max(offset - 40, 0) : offset]


def _marked(block: Block) -> Spans:
    """What the source marked, where it may have left out the link or the middle of a range."""
    spans = sorted({(a, b) for a, b, _ in block.markers if _ONLY_NUMBERS.fullmatch(block.text[a:b].strip("-– "))})
    for start, end in _joined(block.text, spans, _BETWEEN_ENDS):
        yield start, end, block.text[start:end]


def _joined(text: str, spans: list[tuple[int, int]], joint: re.Pattern[str]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, end in spans:
        if joined and joint.fullmatch(text, joined[-1][0] + len(text[slice(*joined[-1])].rstrip("-– ")), start):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _in_brackets(block: Block) -> Spans:
    for match in _BRACKETS.finditer(block.text):
        before = _before(block.text, match.start())
        if not _MATHEMATICS.search(before) and not _is_interval(before, match["numbers"]):
            yield *match.span(), match["numbers"]


def _is_interval(before: str, numbers: str) -> bool:
    bounds = [int(bound) for bound in re.findall(r"\d+", numbers)]
    value = _VALUE.search(before)
    return len(bounds) == 2 and bool(_INTERVAL.search(before) or (value and bounds[0] <= float(value[1]) <= bounds[1]))


def _in_parentheses(block: Block) -> Spans:
    text, next_item = block.text, 1
    for match in _PARENTHESES.finditer(text):
        before, after = _before(text, match.start()), text[match.end() : match.end() + 2]
        # "We (1) count and (2) weigh" numbers a list.
        is_item = match["numbers"] in ("1", str(next_item)) and re.match(r" \w", after)
        if is_item and (_OPENS_ITEM.search(before) or match["numbers"] == str(next_item) != "1"):
            next_item = int(match["numbers"]) + 1
            continue
        is_data = _is_interval(before, match["numbers"]) or re.search(r"(?<![\w.’-])\d{1,3} $", before)
        is_formula = _MATHEMATICS.search(before) or re.search(r"(?:^|\w|= ?\S{1,12}(?: \S{1,3}){0,6} )$", before)
        if not (is_data or is_formula or _NUMBERED_THING.search(before)):
            yield *match.span(), match["numbers"]


def _named(block: Block) -> Spans:
    for match in _NAMED.finditer(block.text):
        yield *match.span("numbers"), match["numbers"]


def _raised(block: Block) -> Spans:
    text = block.text
    if block.role == "title":
        return
    spans = block.superscripts or [match.span() for match in _GLUED.finditer(text)]
    spans = sorted([*spans, *(match.span() for match in _RAISED_DIGITS.finditer(text))])
    for start, end in _joined(text, spans, _WITHIN_LIST):
        if not (_RAISED_NUMBERS.fullmatch(text, start, end) or _RAISED_DIGITS.fullmatch(text, start, end)):
            continue
        before = _before(text, start)
        is_set_off = bool(re.search(r"\w[a-z.,;] $", before))  # by the reader of a PDF, or because it opens "13C"
        is_chemistry = re.match(r"[+−⁺⁻]|[A-Z]" if is_set_off else "[+−⁺⁻]", text[end : end + 1])
        if before and not is_chemistry and not _BASE_OF_POWER.search(before[:-1] if is_set_off else before):
            yield start, end, text[start:end]
