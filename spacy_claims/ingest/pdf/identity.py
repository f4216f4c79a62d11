"""A paper's own year and identifiers, from the small print around its text."""

import re
from collections.abc import Iterable

_YEAR = r"(?<![\d./-])((?:19[4-9]|20[0-4])\d)(?!\d|[–-]\d)"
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
        rf"(?:vol(?:ume|\.)|\d+ ?\((?=\d{{4}}\))).{{0,40}}?{_YEAR}",
        rf"{_YEAR}\)?[,;]? ?\d+ ?[:(,]",
        rf"accepted\b.{{0,25}}?{_YEAR}",
        rf"{_MONTH} (?:\d\d?(?:[–-]\d\d?)?,? )?{_YEAR}",
    )
]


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
