"""Blocks in reading order, each with the top-level heading above it."""

import re

from ..headings import kind_of, role_under
from ..paper import Block, Role

ABSTRACT = "Abstract"
_REFERENCES = re.compile(
    r"(?:[\dIVX]+\.? )?(?:references?(?: list| cited| and notes)?|bibliography|(?:literature|works) cited)\W*",
    re.IGNORECASE,
)


def heads_references(text: str) -> bool:
    return bool(_REFERENCES.fullmatch(text))


class Outline:
    def __init__(self, title: str | None) -> None:
        self.blocks = [Block(title, "title")] if title else []
        self.section: str | None = None
        self.role: Role = "body"
        self.past_the_body = False
        self._number = ""  # of the section

    def enter(self, section: str | None, role: Role | None = None) -> None:
        """Start a top-level section, with or without a printed heading."""
        # Some journals put the methods after the references.
        is_back = self.past_the_body and kind_of(section) != "methods"
        self.role = role or ("back" if is_back else role_under(section))
        self.section = ABSTRACT if self.role == "abstract" else section

    def add(self, block: Block, role: Role | None = None) -> None:
        if block.text:
            block.role, block.section = role or self.role, self.section
            self.blocks.append(block)

    def add_flat_heading(self, block: Block, number: str | None) -> None:
        """For sources that do not nest their sections: its number, or else its words, give a heading's level."""
        kind, current = kind_of(block.text), kind_of(self.section)
        if number := (number or "").strip(".")[:12]:
            is_top = self.role == "abstract" or ("." not in number and (kind != "other" or self._follows(number)))
        elif kind in ("abstract", "back") or self.role == "abstract":
            is_top = True
        elif kind == "other":
            is_top = not self._number and current not in ("methods", "results", "discussion", "back")
        else:
            is_top = kind != current and len(block.text.split()) <= (1 if self._number else 4)
        if is_top:
            self.enter(block.text)
            self._number = number or ""
        self.add(block, "heading")

    def _follows(self, number: str) -> bool:
        """The items of a list and the rows of a table have numbers too."""
        return not (number.isdecimal() and self._number.isdecimal()) or 0 < int(number) - int(self._number) <= 3
