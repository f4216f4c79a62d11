"""What format a file is in. Its content decides, since names are often wrong."""

import re
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ..errors import UnreadableError
from .decoding import read_text
from .tables import JSON_SUFFIXES

_HEAD = 64_000
_FORMATS = "PDF, TEI, JATS, .docx, .tex, plain text, RIS, BibTeX, PubMed, Web of Science, CSV, Excel or JSON lines"
_TEXT = (".txt", ".text", ".md", ".markdown")
_TABLES = (".csv", ".tsv", ".tab", *JSON_SUFFIXES)
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
# What a file's name promises, where no text of another kind will do in its place.
_PROMISED = {
    ".pdf": "a PDF",
    ".docx": "a Word file",
    ".ris": "RIS",
    ".bib": "BibTeX",
    ".bibtex": "BibTeX",
    ".nbib": "a PubMed export",
    ".ciw": "a Web of Science export",
    **dict.fromkeys((".xml", ".nxml", ".tei", ".jats"), "XML"),
    **dict.fromkeys(_WORKBOOKS, "a spreadsheet"),
}
_UNSUPPORTED = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages"), "Save it as .docx."),
    **dict.fromkeys((".html", ".htm", ".epub", ".ps", ".djvu", ".ppt", ".pptx"), "Get it as a PDF."),
    **dict.fromkeys((".zip", ".gz", ".tgz", ".tar", ".7z", ".rar"), "Unpack it first."),
    **dict.fromkeys((".enw", ".enl", ".enlx"), "Export the records as RIS."),
}
# A folder's files of other kinds, such as images and code, are not meant as papers.
SUFFIXES = frozenset([*_TEXT, *_TABLES, ".tex", *_PROMISED, *_UNSUPPORTED])

_ROOT = re.compile(r"\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)\s*+)*+<(?:\w+:)?([\w-]+)", re.S)
_XML_KINDS = {
    **dict.fromkeys(("TEI", "teiCorpus"), "tei"),
    **dict.fromkeys(("article", "pmc-articleset", "OAI-PMH"), "jats"),
    **dict.fromkeys(("PubmedArticleSet", "PubmedArticle"), "pubmed-xml"),
}
_HAS_CELL = r'(?=(?:.*[\t,;])?"?(?:{})"?(?:[\t,;]|$))'
_SIGNATURES = [
    ("latex", r"^[ \t]*\\(?:documentclass|begin\{document\})"),
    ("ris", r"^TY[ \t]{1,3}- ?\w"),
    ("medline", r"^PMID- ?\d"),
    ("wos", r"\A\s*FN .*\s+VR |^PT [A-Z] *\n+(?:AU|AN|TI) "),
    ("bibtex", r"^[ \t]*@\w+[ \t]*[{(][^\n=,]{0,200}(?:,\s*[\w-]+\s*)?="),
    ("table", r'\A\s*(?:\[\s*)?\{\s*"'),
    ("table", "^" + _HAS_CELL.format(r"TI|(?i:(?:\w+ )?title)") + _HAS_CELL.format("AB|(?i:abstract(?: note)?)")),
]


def is_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.search(rb"(?:\A|[\r\n\xbf\0])\s*%PDF-\d", file.read(1024)))


def kind_of_file(path: Path) -> str:
    suffix = path.suffix.lower()
    if is_pdf(path):
        return "pdf"
    with path.open("rb") as file:
        magic = file.read(4)
    if magic == b"PK\3\4" and (kind := _kind_of_archive(path)):
        return kind
    if magic == b"\xd0\xcf\x11\xe0" and suffix in _WORKBOOKS:
        return "table"
    if magic == b"\xd0\xcf\x11\xe0" and suffix == ".docx":
        raise UnreadableError("The file has a password, or is an old .doc.", "Save it as .docx, without a password.")
    if suffix in _UNSUPPORTED:
        raise UnreadableError(f"{suffix} files are not read.", _UNSUPPORTED[suffix])
    try:
        head = read_text(path, _HEAD)
    except UnicodeError:
        head = None
    if head is None or len(re.findall(r"[\0-\6]", head[:1000])) > 2:
        raise UnreadableError(
            f"The file is not {_PROMISED.get(suffix, 'text')}, nor in any other format that is read.",
            f"Give it as {_FORMATS}. Save text as UTF-8.",
        )
    return _kind_of_text(head, suffix)


def _kind_of_archive(path: Path) -> str | None:
    try:
        with ZipFile(path) as archive:
            folders = {name.partition("/")[0] for name in archive.namelist()}
    except BadZipFile as error:
        raise UnreadableError("The file is damaged or cut short.", "Save or download it again.") from error
    return "docx" if "word" in folders else "table" if "xl" in folders or path.suffix.lower() == ".ods" else None


def _kind_of_text(head: str, suffix: str) -> str:
    if not head.strip():
        raise UnreadableError("The file is empty.", "Save or download it again.")
    root = found[1] if (found := _ROOT.match(head)) else None
    if root in _XML_KINDS:
        return _XML_KINDS[root]
    if root and (root.lower() in ("html", "head", "body") or (suffix == ".pdf" and "</" in head)):
        raise UnreadableError(
            "The file is a web page, probably a sign-in or error page saved in place of the paper.",
            "Download it again in a browser.",
        )
    if root and suffix not in _TEXT:
        raise UnreadableError(
            f"The XML, whose root is <{root}>, is not TEI, JATS or PubMed.", "Export records as RIS, or give the PDF."
        )
    if suffix in _TABLES and not re.match(r"\s*(?:TY  -|PMID-|@\w+\{|FN )", head):
        return "table"
    if suffix in (".md", ".markdown"):  # which may quote any other format
        return "markdown"
    if suffix == ".tex":
        return "latex"
    if kind := next((kind for kind, signature in _SIGNATURES if re.search(signature, head, re.MULTILINE)), None):
        return kind
    if suffix in _PROMISED:
        raise UnreadableError(
            f"The file is named as {_PROMISED[suffix]}, but holds other text, which starts {head.strip()[:40]!r}.",
            "Download or export it again or, if it is a paper as plain text, rename it to .txt.",
        )
    if re.match(r"\s*1[.:] ", head) and re.search(r"^PMID: \d", head, re.MULTILINE):
        raise UnreadableError(
            "This is PubMed's 'Abstract (text)' format, which does not mark its fields.",
            "Save the search in the format named 'PubMed'.",
        )
    return "text"
