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
        self._numbered = False

    def enter(self, section: str | None, role: Role | None = None) -> None:
        """Start a top-level section, with or without a printed heading."""
        self.role = role or role_under(section)
        self.section = ABSTRACT if self.role == "abstract" else section

    def add(self, block: Block, role: Role | None = None) -> None:
        if block.text:
            block.role, block.section = role or self.role, self.section
            self.blocks.append(block)

    def add_flat_heading(self, block: Block, number: str | None) -> None:
        """For sources that do not nest their sections: its number, or else its words, give a heading's level."""
        kind, current = kind_of(block.text), kind_of(self.section)
        if number:
            is_top = "." not in number.strip(".") or self.role == "abstract"
        elif kind in ("abstract", "back") or self.role == "abstract":
            is_top = True
        elif kind == "other":
            is_top = not self._numbered and current not in ("methods", "results", "discussion", "back")
        else:
            is_top = kind != current and len(block.text.split()) <= (1 if self._numbered else 4)
        if is_top:
            self.enter(block.text)
            self._numbered = bool(number)
        self.add(block, "heading")
