"""A paper's "we" as a summary's "they". The verbs agree with both, so only the pronouns change."""

import re

_THIRD = {"we": "they", "our": "their", "ours": "theirs", "ourselves": "themselves", "us": "them"}
# "US" is a country, "WE" an abbreviation, "10 us" a time, and quoted words are somebody else's.
_FIRST = re.compile(r"""“[^“”]*”|"[^"]*"|(?<![\w/.@-])(?P<pronoun>[Ww]e|[Oo]ur(?:s|selves)?|(?<!\d )us)(?![\w/-])""")


def to_third_person(text: str) -> str:
    return _FIRST.sub(_replace, text)


def _replace(match: re.Match[str]) -> str:
    if not (pronoun := match["pronoun"]):
        return match[0]
    third = _THIRD[pronoun.lower()]
    return third.capitalize() if pronoun.istitle() else third
