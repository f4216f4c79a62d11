"""The fields of a reference, read from its text."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..paper import Reference
from .authors import UPPER, AuthorList, read_author_lists
from .keys import YEAR, find_doi, words
from .titles import MAX_REFERENCE_LENGTH

_LABEL = re.compile(
    r"\[(?P<a>[^\[\]]{1,40})\]\.?\s*|\((?P<b>[^()]{1,40})\)\s*|(?P<c>\d{1,3})(?:[.)]\s*|\s+)(?=[^\W\d])"
)
_SAME_AUTHORS = re.compile(r"[-–—_]{2,}|—")
_ORGANISATION = re.compile(rf"(?P<name>{UPPER}[^.:\d()]{{1,100}}?)(?: \([A-Z]+\))?(?=\.|,? \(?{YEAR}[a-z]?[.):,])")
_BODIES = re.compile(
    r"\b(?:Organi[sz]ation|Council|Institutes?|Team|Group|Association|Society|Committee|Agency|Consortium|Commission"
    r"|Nations|Bureau|Office|Cent(?:er|re)s?|Collaboration|Foundation|Department|Ministry|Network|Survey|Service)\b"
)
_MONTH = r"(?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? )"
_DATE = re.compile(
    rf"[\s.,:;]*[(\[]?(?:{_MONTH}?(?P<year>{YEAR})(?P<letter>[a-z]\b)?(?:[,/][^()]{{1,20}}(?=\)))?"
    r"|(?i:in press|to appear|forthcoming|n\. ?d\.))(?:[)\]][.,:]?|[.,:;]|$|(?= [A-Z]))"
)
_NO_YEAR = re.compile(
    r"(?i:https?://|www\.|doi:? ?|arxiv: ?|abs/)\S+|\b10\.\d{4,9}/\S+|\d+ ?[-–—]{1,2} ?\d+"
    r"|(?i:accessed|retrieved|cited|visited)\b[^.\])]{0,30}|\b(?:pp?|[Vv]ol|[Nn]o)\. ?\d+"
)
_YEAR = re.compile(rf"(?<![\w/-])(?P<year>{YEAR})(?P<letter>[a-z])?(?![\w/])")
_QUOTED = re.compile(r"""(?:“|"|``|‘‘|„|«)(?P<double>.{4,400}?)(?:”|"|''|’’|“|»)|[‘'](?P<single>.{4,400}?)[’'](?!\w)""")
_TITLE_END = re.compile(
    r"(?!\. (?:Part [\dIV]|[IV]+[.:] [A-Z][a-z]))"
    r"(?<!\b[A-Z])(?<!\bvs)(?<!\bsp)(?<!\bspp)(?<!\bnov)(?<!\bSt)(?<!\be\.g)(?<!\bal)(?<!\. II)\.(?= |$|[A-Z][a-z])"
    r"|(?<=[?!])(?= (?:In\b|arXiv|[A-Z][\w.]*(?: (?:[A-Z][\w.]*|of|and|the|for|in|&)){0,8}[.,]? \(?\d))"
    r"|(?<=\b[A-Z])(?<!\. I)(?<!\. V)\.(?= [A-Z])|, [Ii]n:? (?=[A-Z])|,? \((?=\d{4}\))"
    r"|, (?=(?:vol|pp|pages)\w*\.? ?\d|\d{4}[a-z]?(?:\.|$))|; (?=[A-Z][\w &-]{1,40}: [A-Z])| \((?=[^()]{1,80}, \d{4}\))"
    r"| (?:https?://|doi:|arXiv:|\[[JCMD]\])"
)
_JOURNAL = re.compile(r"(?:(?:[A-Z][\w-]*\.?|of|and|the|&),? ){1,10}\(?\d+\)?(?:[,:(]| \(| \d)")
_COMMA_THEN_VENUE = re.compile(
    r", (?=(?:(?:[A-Z][\w&]{0,20}\.?|of|and|the|on|for|in) ?){1,10}+,? ?\(?\d|Proc\b|Journal|Ph\.?D)"
)
_DOI_BREAK = re.compile(r"(\b10\.(?: ?\d{4,9}) ?/\S{0,100}?[./_-]|\b10\. ?\d{4,9} ?/) (?=[a-z\d(]\S*\d|[a-z]+\.\S|S\d)")


def complete_references(references: Sequence[Reference]) -> list[Reference]:
    """Fill in the fields that are missing. Those that the source gave are kept."""
    unlabelled = [_without_label(reference) for reference in references]
    author_lists = read_author_lists([text for text, _ in unlabelled])
    completed: list[Reference] = []
    for reference, (text, label), author_list in zip(references, unlabelled, author_lists, strict=True):
        if same := _SAME_AUTHORS.match(text):
            authors, end = completed[-1].authors if completed else (), same.end()
        else:
            authors, end = _authors(text, author_list)
        completed.append(_complete(reference, text, label, authors, end))
    return completed


def _without_label(reference: Reference) -> tuple[str, str | None]:
    text = " ".join(reference.text[:MAX_REFERENCE_LENGTH].split())
    if (match := _LABEL.match(text)) and reference.label in (None, printed := match["a"] or match["b"] or match["c"]):
        return text[match.end() :], printed
    return text, reference.label


def _complete(reference: Reference, text: str, label: str | None, authors: tuple[str, ...], end: int) -> Reference:
    if date := _DATE.match(text, end):
        end = date.end()
    dated = date or _late_year(text[end:]) or _YEAR.search(label if label and " " in label else "")
    year = reference.year or (int(dated["year"]) if dated and dated["year"] else None)
    if not label and dated and dated["letter"]:
        label = f"{year}{dated['letter']}"
    # A source that marks authors and year has left out the title because there is none.
    is_marked = reference.authors and reference.year and not authors
    by_commas = not date and text.startswith(",", end)
    return replace(
        reference,
        authors=reference.authors or authors,
        year=year,
        title=reference.title or (None if is_marked else _title(text[end:], by_commas=by_commas)),
        doi=reference.doi or _doi(text),
        label=label,
    )


def _authors(text: str, people: AuthorList) -> tuple[tuple[str, ...], int]:
    if (organisation := _ORGANISATION.match(text)) and "," not in (name := organisation["name"]):
        is_dated = len(name) > people.end and _DATE.match(text, organisation.end())
        if is_dated or (_BODIES.search(name) and people.style in (None, "Bo Aaro")):
            return (name,), organisation.end()
    return people.families, people.end


def _late_year(text: str) -> re.Match[str] | None:
    """The last year that is no page, address or date of access, but first of all one set as a journal's date."""
    text = _NO_YEAR.sub(" ", text)
    years = list(_YEAR.finditer(text))
    dates = [year for year in years if re.match(r"\)|(?: [A-Z][a-z]{2}(?: \d+)?)? ?;", text[year.end() :])]
    return dates[0] if dates else years[-1] if years else None


def _title(text: str, *, by_commas: bool) -> str | None:
    """`by_commas` says that this style puts commas between its fields, and not full stops."""
    text = text.lstrip(" .,:;")
    quoted = _QUOTED.match(text)
    if quoted and not re.match(r":| (?!in\b)[a-z]", text[quoted.end() :]):  # or the title only opens with a quotation
        return (quoted["double"] or quoted["single"]).strip(" .,")
    long_words = sum(len(word) > 3 and word.isalpha() for word in words(text))
    if _JOURNAL.match(text) and long_words <= (5 if by_commas and not re.search(", [A-Z][a-z]", text) else 3):
        return None
    end = _TITLE_END.search(text)
    venue = _COMMA_THEN_VENUE.search(text) if by_commas else None
    title = text[: min([len(text), *(match.start() for match in (end, venue) if match)])]
    title = title.strip(" .,;:")
    return title if len(title) > 3 and any(word.isalpha() and len(word) > 2 for word in words(title)) else None


def _doi(text: str) -> str | None:
    """A DOI that ran over the end of a line has gained a space."""
    text = re.sub(r"\b10\. (?=\d{4,9}/)", "10.", text)
    return find_doi(_DOI_BREAK.sub(r"\1", text))
