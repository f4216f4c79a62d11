"""Markers such as "Aaro et al. (2004)" and "(Aaro and Bexley, 2004a,b; van Dijk 2006)"."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..paper import Block, Reference
from .authors import ET_AL, NAME_WORD, PARTICLE
from .found import Found
from .keys import YEAR
from .reference_index import Date, ReferenceIndex

_LOOK_BACK = 160
# OCR reads 1 as l or I.
_YEAR = rf"(?:{YEAR}|[lI]9\d\d)(?: ?[a-z](?=[,;)\]]))?[a-z]?(?![\w%]|[.,]\d{{1,3}}\b)"
_DATE = rf"(?:{_YEAR}|in press|to appear|forthcoming|n\.d\.)"
_DATES = re.compile(
    rf"(?<![\d/–-]){_DATE}(?:(?: ?[,;/] ?|,? (?:and|&) )(?:{_DATE}|(?<!\d[,;] )[a-h](?=[,;)\]]))){{0,12}}"
)
_ONE_DATE = re.compile(
    r"(?P<year>\w\d{3}) ?(?P<letter>[a-z]\b)?|\b(?P<alone>[a-h])\b(?!\.)|in press|to appear|forthc|n\.d"
)
_NAME = rf"{PARTICLE}{{0,3}}{NAME_WORD}(?: III?\b|,? Jr\b\.?)?"
_AND = r"(?:,? (?:and|AND) |,? ?& ?)"
_NAMES = re.compile(
    rf"(?<![^\W\d])(?<!\w['’-])(?P<names>{_NAME}(?:(?:, ?| |{_AND}){_NAME}){{0,9}})"
    rf"(?P<others>,? ?{ET_AL})?(?:['’]s?)?\.? ?,? ?(?P<bracket>[(\[] ?(?:e\.g\.,? |see )?)?$"
)
_EACH_NAME = re.compile(rf"(?P<separator>, ?| |{_AND}|)(?P<name>{_NAME})")
_CLOSE = re.compile(r"(?:[,:] ?(?:pp?\.|pages?|[Cc]h(?:ap)?\.)? ?[\d–-]{1,9})? ?[)\]]")
_INSIDE_BRACKETS = re.compile(r"(?:[(\[;]|\b(?:e\.g\.|cf\.|see|also),?) ?$")
_NOT_AUTHOR = re.compile(
    r"(?:Jan|Febr?)(?:uary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|(?:Sept?|Nov|Dec)(?:ember)?|Oct(?:ober)?"
    r"|Spring|Summer|Autumn|Fall|Winter|In|Since|From|By|Until|After|Before|Between|During|Version|Copyright|Year|Act"
    r"|.*[A-Z]"
)


@dataclass
class _Mention:
    block: int
    starts: list[int]  # of each name that could be the first author's, in order
    names: list[str]
    joints: list[str]  # what stands before each name
    has_others: bool
    dates: list[Date]
    end: int
    in_brackets: bool  # the names are, and not only the year
    is_narrative: bool


def find_author_year(blocks: Sequence[Block], references: Sequence[Reference]) -> list[Found]:
    index = ReferenceIndex(references)
    mentions = [mention for number, block in enumerate(blocks) for mention in _mentions(number, block.text)]
    linked = [_link(mention, index.find) for mention in mentions]
    index.uncited -= {reference for found in linked if found for reference in found.references}
    retried = (
        found or _link(m, index.find_despite_slips) or _unlisted(m) for m, found in zip(mentions, linked, strict=True)
    )
    return [found for found in retried if found]


def _mentions(block: int, text: str) -> Iterator[_Mention]:
    previous = 0
    for dates in _DATES.finditer(text):
        match = _NAMES.search(text, max(previous, dates.start() - _LOOK_BACK), dates.start())
        previous = dates.end()
        if not match:
            continue
        names = list(_EACH_NAME.finditer(text, *match.span("names")))
        close = _CLOSE.match(text, dates.end()) if match["bracket"] else None
        yield _Mention(
            block=block,
            starts=[name.start("name") for name in names],
            names=[re.sub(r"['’]s$| III?$|,? Jr\.?$", "", name["name"]) for name in names],
            joints=[name["separator"] for name in names],
            has_others=bool(match["others"]),
            dates=_read_dates(dates[0]),
            end=close.end() if close else dates.end(),
            in_brackets=not match["bracket"] and bool(_INSIDE_BRACKETS.search(text[: match.start()][-8:])),
            is_narrative=bool(close),
        )


def _read_dates(text: str) -> list[Date]:
    dates: list[Date] = []
    for match in _ONE_DATE.finditer(text):
        if match["alone"]:
            dates.append((dates[-1][0], match["alone"]))
        else:
            dates.append((int(re.sub("[lI]", "1", match["year"])) if match["year"] else None, match["letter"]))
    return dates


def _link(mention: _Mention, find: Callable[[list[str], bool, Date], int | None]) -> Found | None:
    """Words before the first author look like names too ("However, Aaro"), so each start is tried in turn."""
    for first in range(len(mention.names)):
        if first and mention.joints[first].strip(" ,") and mention.in_brackets and not mention.has_others:
            break
        authors = _group_names(mention.names[first:], mention.joints[first:])
        references = tuple(find(authors, mention.has_others, date) for date in mention.dates)
        if any(reference is not None for reference in references):
            return Found(mention.block, mention.starts[first], mention.end, references)
    return None


def _group_names(names: list[str], joints: list[str]) -> list[str]:
    """Two words with only a space between them are one name, as in "Della Rocca"."""
    authors = names[:1]
    for name, joint in zip(names[1:], joints[1:], strict=True):
        authors.append(f"{authors.pop()} {name}" if joint == " " else name)
    return authors


def _unlisted(mention: _Mention) -> Found | None:
    """Only what can be nothing but a citation: not "(March 2004)" or "the SemEval 2010 task"."""
    is_set_off = mention.is_narrative or mention.in_brackets
    if not mention.has_others and (not is_set_off or _NOT_AUTHOR.fullmatch(mention.names[-1])):
        return None
    is_pair = not mention.has_others and mention.joints[-1].strip(" ,")
    first = 0 if mention.in_brackets else len(mention.names) - (2 if is_pair else 1)
    return Found(mention.block, mention.starts[first], mention.end, (None,))
