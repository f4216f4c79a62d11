"""The names that open a reference, in any of the usual orders of family name, given name and initials."""

import re

from .keys import ACCENTS, PARTICLES, family_name

UPPER = "[" + "".join(letter for letter in map(chr, range(0x500)) if letter.isupper()) + "]"
_LETTER = rf"(?:[^\W\d_]|[{ACCENTS}])"
# One word of a name: Aaro, O'Neil, d'Arcy, al-Amin, Smith-Jones, McKay.
NAME_WORD = rf"(?:[dl]['’]|[ae]l-)?[{ACCENTS}]?{UPPER}(?:['’-]?{_LETTER}){{1,40}}+"
PARTICLE = rf"(?:(?:{PARTICLES}|y|dem|do|dal|'t|’t) |St\. )"
ET_AL = r"(?:et\.? ?a[l1I]\b\.?|(?:and|&) (?:colleagues|co-?workers|others))"

_WORD = rf"(?!(?:And|AND|Jr|In)\b){NAME_WORD}"
_FAMILY = rf"{PARTICLE}{{0,3}}{_WORD}(?: {PARTICLE}{{0,3}}{_WORD}){{0,2}}"
_DOTTED = rf"(?:{UPPER}[hu]?(?:\.? ?- ?[^\W\d])?\. ?){{1,5}}"
_BARE = rf"{UPPER}(?:[ -]?{UPPER}){{0,4}}(?![\w’'-])"
_INITIALS = rf"(?:{_DOTTED}(?:{UPPER}(?=[,;]))?|{_BARE})"
_SUFFIX = r"(?:,? ?(?:Jr|Sr|II|III|2nd|3rd)\b(?:\.(?=[,;]| and| &))?)?"
_ENDS = rf"""(?=\s*(?:[,;.:&(\["“]|and\b|AND\b|{ET_AL}|\d{{4}}|$))"""
_MIDDLE = rf"(?:(?:{_WORD}|\({_WORD}\)|{UPPER}) |{_DOTTED}|{PARTICLE})"
_STYLES = {
    "Aaro, B.": rf"(?P<family>{_FAMILY}){_SUFFIX}, ?{_INITIALS}(?: ?{PARTICLE}*(?:{PARTICLES})(?=[,;.]))?{_SUFFIX}",
    "Aaro B": rf"(?P<family>{_FAMILY}) (?:{_BARE}|{_DOTTED}){_SUFFIX}{_ENDS}",
    "B. Aaro": rf"(?:{_DOTTED}|{_BARE} )(?:{_WORD} {_DOTTED})?(?P<family>{_FAMILY}){_SUFFIX}{_ENDS}",
    "Bo Aaro": rf"(?P<full>{_WORD} {_MIDDLE}{{0,4}}{_WORD}){_SUFFIX}{_ENDS}",
    "Aaro, Bo": rf"(?P<family>{_FAMILY}), ?{_WORD}(?: {_WORD}){{0,2}}(?: {_DOTTED})?{_SUFFIX}(?:(?<=[. ])|{_ENDS})",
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
_TAIL = re.compile(rf"(?:[,;]? ?{ET_AL})?(?:,? ?\(?(?i:eds?|editors?)\b\.?\)?)?")
_MIDDLE_INITIAL = re.compile(rf"{_WORD} {_DOTTED}{_FAMILY}(?:,? and |, {UPPER}|[.,]? \(?\d{{4}}[a-z]?[.)])")
_YEAR_NEXT = re.compile(r"[^\d]{0,400}?[.,] \(?\d{4}[a-z]?\)?[.,:] \D")
_TITLE_WORD = re.compile(rf"(?<![\w'’-])(?!(?:and|et|al|eds?|editors?|{PARTICLES})\b)[a-z]{{2}}")


def read_authors(text: str) -> tuple[tuple[str, ...], int]:
    """The family names, and where the list of them ends."""
    families: list[str] = []
    # Where only names stand before the year, no title can be mistaken for one.
    before_year = _YEAR_NEXT.match(text)
    names_until = before_year.end() - 6 if before_year and not _TITLE_WORD.search(before_year[0][:-1]) else 0
    styles: tuple[str, ...] = ("Bo Aaro",) if _MIDDLE_INITIAL.match(text) and names_until else ()
    styles, end, position, is_last = (*styles, *_STYLES), 0, 0, False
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
    return tuple(families), tail.end() if tail and families else end
