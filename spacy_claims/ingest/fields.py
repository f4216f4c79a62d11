"""Metadata values, as sources spell them."""

import re
from unicodedata import normalize
from urllib.parse import unquote

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)|(?:19|20)\d\d(?=\d{4}\b)")
_DOI = re.compile(r"\b10\.(?!13039/)\d{4,9}/[^\s\"]+")  # 10.13039 names funders

_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ud800-\udfff\ufeff]")


def visible(text: str) -> str:
    return normalize("NFC", _UNSEEN.sub("", text))


def collapse(text: str) -> str:
    return " ".join(visible(text).split())


def year_in(text: str | None) -> int | None:
    match = _YEAR.search(text or "")
    return int(match[0]) if match else None


def doi_in(text: str | None) -> str | None:
    match = _DOI.search(unquote(text or ""))
    return match[0].rstrip(".,;").lower() if match else None


def full_name(family: str, given: str) -> str:
    return ", ".join(part for part in (family, given) if part)


def family_name(name: str) -> str:
    """From "Aaro, Ida", "Aaro IM" or "Ida Aaro"."""
    if "," in name:
        return name.partition(",")[0].strip()
    if match := re.fullmatch(r"(.+?) (?:[A-Z][.-]{0,2} ?){1,4}", name):
        return match[1]
    return name.rpartition(" ")[2]
