"""The works that a manuscript cites by key, and how its citations read."""

import re
from typing import Any

from ..paper import Reference
from . import pandoc
from .exports.bibtex import bibtex_records, from_latex
from .faults import Faults
from .fields import collapse, doi_in, family_name, year_in
from .latex import Source
from .pandoc import Node

_BIBITEM = re.compile(r"\\bibitem\s*(?:\[((?:[^\[\]]|\[[^\[\]]{0,50}\]){0,1000})\])?\s*\{([^{}]+)\}")
_FIELD_NAME = re.compile(
    r"\\(?:bib(?:info|field)\s*\{\w+\}|href\s*\{[^{}]*\}|Bibitem\w+\s*\{\w*\}|penalty\d*|natexlab|em\b)"
)


class Bibliography:
    """`cited` grows as citations are rendered, so a .bib that holds a whole library adds only what is used."""

    def __init__(self, known: dict[str, Reference], names: dict[str, str] | None = None) -> None:
        self.known = known
        self.cited: dict[str, int] = {}
        self.unknown: dict[str, None] = {}
        self._names = names or {}

    def _id(self, key: str) -> str:
        if key not in self.known:
            self.unknown[key] = None
            return "unknown"
        return str(self.cited.setdefault(key, len(self.cited)))

    def keep_printed(self, keys: list[Node], printed: list[Node]) -> list[Node]:
        return pandoc.marker([self._id(key["citationId"]) for key in keys], printed)

    def render(self, keys: list[Node], command: list[Node]) -> list[Node]:
        """By author and year where they are known, and otherwise by number, or by the key that matches nothing."""
        names = [key["citationId"] for key in keys]
        if not names or names == ["*"]:
            return []
        ids = [self._id(name) for name in names]
        mode = "AuthorOnly" if "\\citeauthor" in str(command) else keys[0]["citationMode"]["t"]
        is_named = all(self._who(name) and self.known[name].year for name in names)
        nodes: list[Node] = []
        for name, id_ in zip(names, ids, strict=True):
            who, year = self._who(name), self.known[name].year if name in self.known else None
            if not is_named:
                words = f"{name}?" if id_ == "unknown" else self.known[name].label or str(int(id_) + 1)
            else:
                forms = {"AuthorInText": f"{who} ({year})", "AuthorOnly": who, "SuppressAuthor": str(year)}
                words = forms.get(mode, f"{who}, {year}")
            nodes += [pandoc.text("; " if is_named else ", "), *pandoc.marker([id_], [pandoc.text(words)])]
        opening, closing = "[]" if not is_named else ("", "") if mode.startswith("Author") else "()"
        return [pandoc.text(opening), *nodes[1:], pandoc.text(closing)]

    def _who(self, key: str) -> str:
        authors = self.known[key].authors if key in self.known else ()
        return self._names.get(key) or (f"{authors[0]} et al." if len(authors) > 2 else " and ".join(authors))


def from_latex_source(source: Source, typed: str) -> Bibliography:
    """`typed` is its thebibliography. A .bib has fields where the others have only text, so it wins."""
    known, names = {}, {}
    _, *items = _BIBITEM.split(typed or source.bbl.partition("\\end{thebibliography}")[0])
    for number, (shown, key, entry) in enumerate(zip(items[::3], items[1::3], items[2::3], strict=True), 1):
        who, bracket, rest = _plain(shown or "").partition(
            "("
        )  # natbib writes [Aaro et al.(2011)Aaro, Bexley and Cole]
        label = None if bracket else who or str(number)
        known[key.strip()] = Reference(text=_plain(entry), year=year_in(rest), label=label)
        names[key.strip()] = who.strip() if bracket else ""
    for path in source.bibs:
        faults = Faults()
        known |= {record["key"]: _from_bibtex(record) for record in bibtex_records(path, faults)}
        if faults.count:
            source.notes.append(f"{path.name} has broken entries, and {faults.count:,} had to be left out.")
    return Bibliography(known, names)


def _plain(latex: str) -> str:
    return collapse(from_latex(_FIELD_NAME.sub("", latex)).replace("~", " "))


def _from_bibtex(record: dict[str, str]) -> Reference:
    return _reference(
        [family_name(name.strip()) for name in (record.get("author") or record.get("editor", "")).split(";")],
        year_in(record.get("year") or record.get("date")),
        record.get("title", ""),
        record.get("journal") or record.get("journaltitle") or record.get("booktitle", ""),
        doi_in(record.get("doi") or record.get("url")),
    )


def from_csl(items: list[dict[str, Any]]) -> Bibliography:
    """What Zotero, Mendeley and EndNote embed in a Word file."""
    return Bibliography(
        {
            str(item["id"]): _reference(
                [person.get("family") or person.get("literal", "") for person in item.get("author", [])],
                year_in(str(item.get("issued"))),
                re.sub(r"</?(?:span[^<>]*|[ib]|su[bp])>", "", item.get("title", "")),
                item.get("container-title", ""),
                doi_in(item.get("DOI")),
            )
            for item in items
        }
    )


def _reference(names: list[str], year: int | None, title: str, venue: str, doi: str | None) -> Reference:
    authors = tuple(filter(None, names))
    text = ". ".join(filter(None, [", ".join(authors), str(year or ""), title, venue]))
    return Reference(text=text, title=title or None, authors=authors, year=year, doi=doi)
