"""JATS, as publishers, PubMed Central and Pandoc write it."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from lxml import etree

from ..headings import role_under
from ..paper import Paper, Reference
from .fields import collapse, doi_in, full_name, year_in
from .markup import Element, Prose, elements, text_at, text_of
from .outline import ABSTRACT, Outline

_FLOATS = {"fig", "fig-group", "table-wrap", "table-wrap-group", "supplementary-material", "boxed-text", "media"}
_NOT_PROSE = {*_FLOATS, "fn", "label", "object-id", "disp-formula", "array", "annotation", "code", "preformat"}
_SPACED = {*_FLOATS, "p", "title", "break", "list-item", "term", "disp-formula", "disp-quote"}
_CITATIONS = ("element-citation", "mixed-citation", "nlm-citation", "citation")


def read_jats(file: BinaryIO) -> Iterator[Paper]:
    return map(_paper, elements(file, "article"))


def prose_of(root: Element, reference_ids: Iterable[str]) -> Prose:
    """It also clears what would pass for text: a formula's second spelling, and the marks of footnotes."""
    for extra in root.xpath(".//tex-math[../math or contains(., 'documentclass')] | .//xref[@ref-type='fn']"):
        extra.clear(keep_tail=True)
    return Prose(
        skipped=_NOT_PROSE,
        spaced=_SPACED,
        citation=("xref", "ref-type", "rid"),
        references={key: index for index, key in enumerate(reference_ids)},
    )


def _paper(root: Element) -> Paper:
    etree.strip_elements(root, "sub-article", "response", with_tail=False)  # peer reviews and translations
    entries = root.findall(".//ref-list/ref")
    prose = prose_of(root, [entry.get("id") for entry in entries])
    title = root.find("front/article-meta/title-group/article-title")
    if title is not None:
        etree.strip_elements(title, "xref", "fn", with_tail=False)
    heading = [prose.block(title).text if title is not None else "", text_at(root, "front//title-group/subtitle")]
    outline = Outline(": ".join(filter(None, heading)))
    _add_parts(root, outline, prose)
    ids = {found.get("pub-id-type"): text_of(found) for found in root.iterfind("front/article-meta/article-id")}
    pmcid = (ids.get("pmcid") or ids.get("pmc") or "").removeprefix("PMC")
    years = [year for found in root.iterfind("front//pub-date/year") if (year := year_in(found.text))]
    authors = root.xpath("front/article-meta/contrib-group/contrib[not(@contrib-type) or @contrib-type='author']")
    return Paper(
        title=": ".join(filter(None, heading)) or None,
        authors=[name for author in authors if (name := _name(author))],
        year=min(years, default=None),
        doi=doi_in(ids.get("doi")),
        identifiers={
            key: value for key, value in [("pmid", ids.get("pmid")), ("pmcid", pmcid and f"PMC{pmcid}")] if value
        },
        references=[_reference(entry) for entry in entries],
        reader="jats",
        blocks=outline.blocks,
    )


def _add_parts(root: Element, outline: Outline, prose: Prose) -> None:
    # Digests, highlights and graphical abstracts have a type, and are not the authors' abstract.
    abstracts = sorted(root.iterfind("front//abstract"), key=lambda found: "abstract-type" in found.attrib)
    for abstract in abstracts[:1]:
        outline.enter(ABSTRACT)
        _add(abstract, outline, prose)
    outline.enter(None)
    for part in root.iterfind("body/*"):
        if part.tag == "sec" and (heading := text_at(part, "title")):
            outline.enter(heading)
        _add(part, outline, prose)
    for part in root.xpath("floats-group | floats-wrap"):
        outline.enter(None)
        _add(part, outline, prose)
    for part in [*root.xpath("back/*[not(self::app-group)] | back/app-group/app"), *abstracts[1:]]:
        heading = text_at(part, "title")
        # Some journals print their methods after the discussion, and file them as back matter.
        is_methods = part.tag == "sec" and "method" in heading.lower()
        outline.enter(heading or None, role_under(heading) if is_methods else "back")
        _add(part, outline, prose)


def _add(element: Element, outline: Outline, prose: Prose) -> None:
    if element.tag == "title":
        outline.add(prose.block(element), "heading")
    elif element.tag == "caption":
        for part in element:
            outline.add(prose.block(part), "caption")
    elif element.tag == "p" or (element.tag == "abstract" and not element.findall(".//p")):
        block = prose.block(element)
        if not block.text.startswith("DOI: "):  # eLife gives every part a DOI
            outline.add(block)
        for child in element:
            if child.tag in _FLOATS:
                _add(child, outline, prose)
    elif element.tag not in ("ref-list", "table", "table-wrap-foot", "permissions", "glossary"):
        for child in element:
            _add(child, outline, prose)


def _name(contributor: Element) -> str:
    if family := text_at(contributor, "name/surname", "name-alternatives/name/surname", "string-name/surname"):
        return full_name(family, text_at(contributor, ".//given-names"))
    return text_at(contributor, "string-name") or collapse(contributor.findtext("collab") or "")


def _reference(entry: Element) -> Reference:
    citation = next(entry.iter(*_CITATIONS), entry)
    pieces = list(citation.itertext())
    has_punctuation = citation.tag == "mixed-citation" and any((child.tail or "").strip() for child in citation)
    # A mixed citation brings its own punctuation, though often no space between the parts of a name.
    for name in citation.iter("surname", "given-names", "name", "etal"):
        name.tail = name.tail or " "
    text = text_of(citation) if has_punctuation else collapse(" ".join(pieces))
    text = re.sub(r"(?<=\() | (?=[,.:;)])", "", text)
    people = citation.xpath(".//surname[not(ancestor::person-group[@person-group-type='editor'])] | .//collab")
    year = text_at(citation, ".//year")
    is_book = "book" in (citation.get("publication-type"), citation.get("citation-type"))
    return Reference(
        text=text,
        title=text_at(citation, "article-title", "chapter-title", *(["source"] if is_book else [])) or None,
        authors=tuple(filter(None, map(text_of, people))),
        year=year_in(year),
        doi=doi_in(text_at(citation, ".//*[@pub-id-type='doi']", ".//ext-link[@ext-link-type='doi']")),
        label=text_at(entry, "label").strip("[]().") or (year if year[-1:].isalpha() else None),
    )
