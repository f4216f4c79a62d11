"""The publisher's small print, and what it says of the paper's own year and identifiers."""

import re
from collections.abc import Iterable

from .passages import Passage

KEYWORDS = re.compile(
    r"(?:(?:additional )?key ?-?words?(?: and phrases)?|index terms|ccs concepts|acm reference format|general terms"
    r"|pacs(?: numbers?)?|categories and subject descriptors|jel (?:classifications?|codes?)"
    r"|(?:mathematics )?subject (?:classification|terms|areas))\b(?!(?-i: [a-z]+ [a-z]+ [a-z]+ [a-z]+ ))",
    re.IGNORECASE,
)
COPYRIGHT = re.compile(r"(?:copyright )?(?:©|\(c\)|\bc ?[○⃝]|^c) ?(?=(?:19|20)\d\d|the author)|^©", re.IGNORECASE)
IMPRINT = re.compile(
    rf"{COPYRIGHT.pattern}|all rights reserved|creative ?commons|permission to make digital|open.access article"
    r"|^(?:copyright|citation|cite this|how to cite|received|accepted|published|(?:academic |external )?editor|doi"
    r"|e-?mail)\b(?:[^.]{0,20}:|.{0,20}\d)|^edited by |^proceedings of .*\d{4}"
    r"|^\W*(?:correspond(?:ence(?: to| concerning| should|:)|ing author)|to whom correspondence"
    r"|these authors contributed)",
    re.IGNORECASE,
)

_YEAR = r"(?<![\d./–-])((?:19[4-9]|20[0-4])\d)(?!\d|[–-]\d)"
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+")
_DATA_DOI = re.compile(r"10\.(?:5281|5061|6084|17605|13039)/")  # Zenodo, Dryad, figshare, OSF, funders
_ARXIV = re.compile(r"arXiv: ?((?:[a-z.-]+/)?(\d\d)\d\d\.?\d{3,5})(?:v\d+)? ?\[")
# In falling order of trust.
_YEARS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:©|\(c\)|copyright|\bc ?[○⃝]|^c(?= ?\d))\D{{0,25}}{_YEAR}",
        rf"(?:published|proceedings|conference|workshop|available online|posted)\b.{{0,160}}?{_YEAR}",
        rf"(?:vol(?:ume|\.)|\d ?\((?=\d{{4}}\))).{{0,40}}?{_YEAR}",
        rf"{_YEAR}\)?[,;]? ?\d+ ?[:(,]",
        rf"accepted\b.{{0,25}}?{_YEAR}",
        rf"{_MONTH} (?:\d\d?(?:[–-]\d\d?)?,? )?{_YEAR}",
    )
]


def is_imprint(passage: Passage) -> bool:
    """Past the first pages, a mention of a licence is more likely the paper's own text."""
    if passage.text[0].islower() or passage.words > 130:
        return False
    on_front = passage.page <= 3 and bool(KEYWORDS.match(passage.text) or IMPRINT.search(passage.text))
    return on_front or bool(IMPRINT.match(passage.text))


def find_arxiv_id(stamp: str) -> str | None:
    match = _ARXIV.search(stamp)
    return match[1] if match else None


def find_doi(small_print: Iterable[str]) -> str | None:
    dois = (match[0].rstrip(".,;)]") for text in small_print for match in _DOI.finditer(text))
    return next((doi.lower() for doi in dois if not _DATA_DOI.match(doi) and re.search(r"/.*\d", doi)), None)


def find_year(small_print: list[str], stamp: str) -> int | None:
    for pattern in _YEARS:
        for text in small_print:
            if match := pattern.search(text):
                return int(match[1])
    if match := _ARXIV.search(stamp):  # the number says when the first version came out
        return int(match[2]) + (1900 if match[2] > "90" else 2000)
    return None
