"""What a section heading says about the text under it."""

import re
from functools import lru_cache
from typing import Literal

from .paper import Role

Kind = Literal["abstract", "introduction", "related", "methods", "results", "discussion", "conclusion", "back", "other"]

_NUMBERING = re.compile(r"^\W*(?:(?:\d+|[IVX]+|[A-Z](?=[.\d]))(?:\.\d+)*[.):]?\s+|\d+[.)]?)?")

# The first match wins, so "Results and discussion" is a discussion.
_KINDS: list[tuple[Kind, str]] = [
    ("abstract", r"^(?:abstract|a b s t r a c t)\W*$"),
    (
        "back",
        r"^(?:acknowledge?ments?|references?\W*$|references (?:and notes|cited)|bibliography|(?:literature|works) cited"
        r"|appendi(?:x|ces)|funding(?:\W*$| (?:statement|information|sources?))|financial (?:support|disclosure)"
        r"|(?:competing|conflicts? of|declarations? of(?: competing)?) interests?|declarations?\W*$|disclosures?\W*$"
        r"|(?:credit )?author(?:s|ship)?\W{0,2}s? ?(?:contributions?|information|details)"
        r"|supplement(?:ary|al) (?:materials?|information|data|files?)|supporting information|abbreviations"
        r"|(?:data|code)(?: and (?:code|materials?))? availability|availability of (?:data|code)"
        r"|ethics (?:statement|approval|declarations?)|footnotes|copyright\W*$|trial registration)",
    ),
    ("related", r"\b(?:related|previous|prior) (?:works?|research|studies)|literature review|state of the art"),
    ("conclusion", r"\bconclu|^summary\b|\bfinal remarks|^interpretation\W*$|^implications?\b"),
    ("discussion", r"\bdiscussions?\b"),
    ("results", r"\bresults?\b|\bfindings\b"),
    (
        "methods",
        r"\bmethod(?:s|ology|ologies)?\b|^materials?\b|^(?:study|experimental|research) (?:design|set-?up|settings?|"
        r"procedures?|section|details)|^experimental\W*$|^(?:participants|procedures?|statistical analys[ie]s)\W*$",
    ),
    ("results", r"\bexperiments?\b|\bevaluations?\b"),
    ("introduction", r"\bintroduction\b|^background\b|^motivation\b|^(?:objectives?|aims?|purpose)\W*$"),
]
_PATTERNS = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _KINDS]


@lru_cache(maxsize=4096)
def kind_of(heading: str | None) -> Kind:
    words = _NUMBERING.sub("", (heading or "").strip(), count=1)
    return next((kind for kind, pattern in _PATTERNS if pattern.search(words)), "other")


def role_under(heading: str | None) -> Role:
    kind = kind_of(heading)
    return "abstract" if kind == "abstract" else "back" if kind == "back" else "body"
