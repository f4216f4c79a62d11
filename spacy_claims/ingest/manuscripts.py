"""Word and LaTeX manuscripts, through Pandoc's JATS."""

import json
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from lxml import etree

from ..paper import Block, Paper, Role
from . import pandoc
from .bibliography import Bibliography, from_csl, from_latex_source
from .fields import collapse, year_in
from .jats import prose_of
from .latex import Source
from .limits import check_archive
from .markup import Element, Prose, elements, text_at, text_of
from .structure import Part, looks_like_heading, paper_from_parts

_TYPED_LIST = re.compile(r"\\begin\{thebibliography\}(.*?)(?:\\end\{thebibliography\}|\Z)", re.DOTALL)
_TABLE = re.compile(r"\\begin\{table\*?\}.*?(?:\\end\{table\*?\}|\Z)", re.DOTALL)
# Commands of common journal classes that Pandoc would drop, and those that it knows. Definitions are left alone.
_SYNONYMS = [
    (r"\\(?:newcite|citeN|citeA|citeauthoryear)(?=\s*[\[{])(?!\s*\{?#|\[\d\])", r"\\citet"),
    (r"\\shortcite(?=\s*[\[{])(?!\s*\{?#|\[\d\])", r"\\citeyear"),
    (r"\\(?:citeNP|onlinecite|upcite)(?=\s*[\[{])(?!\s*\{?#|\[\d\])", r"\\cite"),
    (r"\\(?:icmltitle|Title)(?=\{)", r"\\title"),
    (r"\\(?:resizebox\{[^{}]*\}|scalebox)\{[^{}]*\}(?=\s*\{)", ""),
    (r"\\(begin|end)\{algorithmic\}", r"\\\1{comment}"),
    (r"\\IEEEPARstart\{(\w)\}\{(\w*)\}", r"\1\2"),
    (r"(?m)^[ \t]*\\(?:appendix|appendices)\b", r"\\section*{Appendix}"),
    (r"\\begin\{(?:acks?|acknowledge?ments?)\}", r"\\section*{Acknowledgements}"),
    (r"\\begin\{(?:IEEE)?keywords?\}", r"\\par Keywords: "),
    (r"\\end\{(?:acks?|acknowledge?ments?|(?:IEEE)?keywords?)\}", r"\\par "),
]


def read_latex(path: Path) -> Paper:
    source = Source(path)
    bibliography = from_latex_source(source, "".join(_TYPED_LIST.findall(source.text)))
    text = _TABLE.sub(_caption_only, _TYPED_LIST.sub("", source.text))
    for command, known in _SYNONYMS:
        text = re.sub(command, known, text)
    paper = _paper(pandoc.to_jats(text.encode(), "latex", bibliography.render), bibliography, "latex")
    paper.notes += source.notes
    if keys := list(bibliography.unknown):
        paper.notes.append(f"No .bib or .bbl has {len(keys):,} of the cited keys: {', '.join(keys[:10])}.")
    return paper


def _caption_only(table: re.Match[str]) -> str:
    """Pandoc often fails on the cells, and then gives them as prose."""
    before, _, rest = table[0].partition("\\begin{tabular")
    _, found, after = rest.rpartition("\\end{tabular")
    return before + "\\begin{tabular}{l}x\\end{tabular}" + after.partition("}")[2] if found else table[0]


def read_docx(path: Path) -> Paper:
    check_archive(path)
    content = path.read_bytes()
    bibliography = from_csl(json.loads(pandoc.convert(content, "docx+citations", "csljson")))
    return _paper(pandoc.to_jats(content, "docx+citations", bibliography.keep_printed), bibliography, "docx")


def _paper(jats: bytes, bibliography: Bibliography, reader: str) -> Paper:
    """Most authors mark a heading only by making it bold, so the JATS is read as typed text is."""
    root = next(elements(BytesIO(jats), "article"))
    prose = prose_of(root, map(str, bibliography.cited.values()))
    regions: list[tuple[str, Role]] = [("front//abstract", "abstract"), ("body", "body"), ("back/fn-group", "back")]
    parts = [part for at, role in regions for found in root.iterfind(at) for part in _parts(found, prose, role, 0)]
    title = next((prose.block(found).text for found in root.iterfind("front//article-title")), None)
    paper = paper_from_parts(parts, title=title or None, reader=reader)
    for name in root.iter("string-name"):
        etree.strip_elements(name, "inline-formula", "sup", with_tail=False)
    # An author's address follows the name, on lines of its own.
    names = [collapse("".join(name.itertext()).strip().partition("\n")[0]) for name in root.iter("string-name")]
    paper.authors = [
        person for name in names for person in re.split(r"[\d*†]*(?:,|\band\b|$) *", name) if " " in person.strip()
    ]
    paper.year = year_in(text_at(root, "front//pub-date/year"))
    keyed = [bibliography.known[key] for key in bibliography.cited]
    titles = [reference.title.lower() for reference in keyed if reference.title]
    paper.references = keyed + [r for r in paper.references if not any(title in r.text.lower() for title in titles)]
    return paper


def _parts(element: Element, prose: Prose, role: Role, depth: int) -> Iterator[Part]:
    for child in element:
        if child.tag == "title":
            yield Part(_as(prose.block(child), "heading"), depth or None)
        elif child.tag == "p":
            block = prose.block(child)
            is_bold = "".join(map(text_of, child.iter("bold"))).replace(" ", "") == block.text.replace(" ", "")
            is_plain = role == "body" and not block.markers and element.tag != "list-item"
            if is_plain and looks_like_heading(block.text.rstrip(":"), bold=is_bold):
                yield Part(Block(block.text.rstrip(":"), "heading"))
            else:
                yield Part(_as(block, role))
        elif child.tag == "caption":
            yield from _parts(child, prose, "caption", depth)
        elif child.tag != "table":
            yield from _parts(child, prose, role, depth + (child.tag == "sec"))


def _as(block: Block, role: Role) -> Block:
    block.role = role
    return block
