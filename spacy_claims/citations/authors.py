"""The names that open a reference, in any of the usual orders of family name, given name and initials."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .keys import ACCENTS, PARTICLES, family_name

UPPER = "[" + "".join(letter for letter in map(chr, range(0x500)) if letter.isupper()) + "]"
_LETTER = rf"(?:[^\W\d_]|[{ACCENTS}])"
# One word of a name: Aaro, O'Neil, d'Arcy, al-Amin, Smith-Jones, McKay.
NAME_WORD = rf"(?:[dl]['’]|[ae]l-|d[aeiu])?[{ACCENTS}]?{UPPER}(?:['’-]?{_LETTER}){{1,40}}+"
PARTICLE = rf"(?:(?:{PARTICLES}|y|dem|do|dal|'t|’t) |St\. )"
ET_AL = r"(?:et\.? ?a[l1I]\b\.?|(?:and|&) (?:colleagues|co-?workers|others))"

_WORD = rf"(?!(?:And|AND|Jr|II|III|In)\b){NAME_WORD}"
_FAMILY = rf"{PARTICLE}{{0,3}}{_WORD}(?: (?![A-Z]{{1,3}}\b){PARTICLE}{{0,3}}{_WORD}){{0,2}}"
_DOTTED = rf"(?:{UPPER}[hul]?(?:\.? ?- ?[^\W\d])?\. ?){{1,5}}"
_BARE = rf"(?!III\b){UPPER}(?:[ -]?{UPPER}){{0,4}}(?![\w’'-])"
_INITIALS = rf"(?:{_DOTTED}(?:{UPPER}(?=[,;]))?|{_BARE})"
_SUFFIX = r"(?:,? ?(?:Jr|Sr|II|III|2nd|3rd)\b(?:\.(?=[,;]| and| &))?)?"
_ENDS = rf"""(?=\s*(?:[,;.:&(\["“]|and\b|AND\b|{ET_AL}|\d{{4}}|$))"""
_MIDDLE = rf"(?:(?:{_WORD}|\({_WORD}\)|{UPPER}) |{_DOTTED}|{PARTICLE})"
_GIVEN = rf"{_WORD}(?: {_WORD}){{0,2}}(?: {_DOTTED})?"
_STYLES = {
    "Aaro, B.": rf"(?P<family>{_FAMILY}){_SUFFIX}, ?{_INITIALS}(?: ?{PARTICLE}*(?:{PARTICLES})(?=[,;.]))?{_SUFFIX}",
    "Aaro B": rf"(?P<family>{_FAMILY}) (?:{_BARE}|{_DOTTED}){_SUFFIX}{_ENDS}",
    "B. Aaro": rf"(?:{_DOTTED}|{_BARE} )(?:{_WORD} {_DOTTED})?(?P<family>{_FAMILY}){_SUFFIX}{_ENDS}",
    "Bo Aaro": rf"(?P<full>{_WORD} {_MIDDLE}{{0,4}}{_WORD}){_SUFFIX}{_ENDS}",
    "Aaro, Bo": rf"(?P<family>{_FAMILY}), ?{_GIVEN}{_SUFFIX}(?:(?<=\.)|(?<=\. )|{_ENDS})",
    "Aaro": rf"(?P<family>{PARTICLE}{{0,3}}{_WORD}){_ENDS}",
}
_PATTERNS = {style: re.compile(pattern) for style, pattern in _STYLES.items()}
# What may follow each style. Narrow, or the capitalised words of a title would pass for one more author.
_NEXT = {
    "Aaro, B.": ("Aaro, B.", "B. Aaro", "Aaro B"),
    "Aaro B": ("Aaro B", "Aaro, B."),
    "B. Aaro": ("B. Aaro",),
    "Bo Aaro": ("B. Aaro", "Bo Aaro"),
    "Aaro, Bo": ("B. Aaro", "Bo Aaro", "Aaro, B.", "Aaro, Bo"),
    "Aaro": (),
}
_SEPARATOR = re.compile(r"\s*(?:[,;]\s*)?(?:(?P<last>and|AND|&|…|\. ?\. ?\.)\s*)?")
_TAIL = re.compile(rf"(?:[,;]? ?{ET_AL})?(?:[.,]? ?\(?(?i:eds?|editors?)\b\.?\)?)?")
_BEFORE_YEAR = re.compile(r"\D{0,1000}?(?=[., ] ?\(?\d{4}[a-z]?[.):,]+ \D)")
_TITLE_WORD = re.compile(
    rf"(?<![\w'’-])(?!(?:and|et|al|etc|eds?|editors?|{PARTICLES})\b)[a-z]{{2}}|[a-z]{{3}}[.:] (?![A-Z]\.)\w"
)
_NEXT_NAME = re.compile(r"(?:,? (?:and|&)|[,;.]) ")


class AuthorList(NamedTuple):
    families: tuple[str, ...]
    end: int
    style: str | None
    meets_year: bool


def read_author_lists(texts: Sequence[str]) -> list[AuthorList]:
    """Is "Bo A. Moss. Ferns." by Bo or by Moss? The style of the list's other entries decides."""
    readings = [_readings(text) for text in texts]
    likeliest = [max(options, key=lambda option: len(option.families)).style for options in readings]
    usual = [style for style, _ in Counter(filter(None, likeliest)).most_common(1)]
    return [
        max(options, key=lambda option: (option.meets_year, option.style in usual, len(option.families)))
        for options in readings
    ]


def _readings(text: str) -> list[AuthorList]:
    # Where only names stand before the year, no title can be mistaken for one, and slips can be passed over.
    before_year = _BEFORE_YEAR.match(text)
    names_until = before_year.end() if before_year and not _TITLE_WORD.search(before_year[0]) else 0
    readings = [_read(text, style, names_until) for style, pattern in _PATTERNS.items() if pattern.match(text)]
    if len(readings) > 1 and readings[-1].style == "Aaro":
        readings.pop()
    return readings or [AuthorList((), 0, None, False)]


def _read(text: str, first_style: str, names_until: int) -> AuthorList:
    families: list[str] = []
    styles: tuple[str, ...] = (first_style,)
    end, position, is_last = 0, 0, False
    while found := next(((style, m) for style in styles if (m := _PATTERNS[style].match(text, position))), None):
        style, match = found
        families.append(match.groupdict().get("family") or family_name(match["full"]))
        end = match.end()
        separator = _SEPARATOR.match(text, end)
        if is_last or not separator or not separator[0].strip():
            break
        position, is_last = separator.end(), bool(separator["last"])
        styles = _NEXT[style] + (tuple(_STYLES) if is_last or position < names_until else ())
    tail = _TAIL.match(text, end)
    end = tail.end() if tail else end
    rest = text[end:names_until]
    meets_year = bool(names_until) and not rest.strip(" .,")
    if re.search(r"\b[A-Z][.,]|\b[A-Z]$| and ", rest):  # a slip in the punctuation has cut the list short
        end = names_until
        families += [family_name(name) for name in _NEXT_NAME.split(rest) if re.search("[A-Z][a-z]", name)]
    return AuthorList(tuple(families), end, first_style, meets_year)
