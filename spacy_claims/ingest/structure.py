"""Headings and paragraphs as an author typed them, sorted into a title, an abstract, sections and references."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..extensions import MAX_ABSTRACT_CHARACTERS
from ..headings import kind_of
from ..paper import Block, Paper
from .abstracts import abstract_blocks
from .fields import doi_in
from .outline import ABSTRACT, Outline, heads_references
from .reference_list import BULLET, references_from

ENDS_SENTENCE = re.compile(r"[.!?:][\"”’)]?(?:\[?[\d,–-]{1,20}\]?)?$")
RUN_IN_ABSTRACT = re.compile(r"abstract ?[:.—–-] ?(?=\S)", re.IGNORECASE)
KEYWORDS = re.compile(r"(?:key ?words|index terms) ?[:—–]", re.IGNORECASE)
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4}(?=\.))\.? +[A-Z]")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) S?\d+[:.] ")
_ABSTRACT_WITHIN = 40  # parts


class Part(NamedTuple):
    block: Block  # of role "heading", "body" where it is not known yet, or any other, which it then keeps
    level: int | None = None  # of a heading, where the markup says
    lines: Sequence[str] = ()  # as typed, for a reference list


def looks_like_heading(text: str, *, bold: bool = False) -> bool:
    words = text.split(maxsplit=15)
    if not 0 < len(words) < 15 or text[-1] in ".,;-" or _CAPTION.match(text):
        return False
    if heads_references(text) or kind_of(text) == "abstract":
        return True
    is_usual = len(words) <= 4 and kind_of(text) != "other" and ": " not in text
    is_capitals = text.isupper() and bool(re.search("[A-Z]{4}", text))
    return not text[0].islower() and bool(bold or is_usual or is_capitals or _NUMBERED.match(text))


def paper_from_parts(parts: list[Part], *, title: str | None, reader: str) -> Paper:
    parts = [part for part in parts if part.block.text]
    if not title and len(parts) > 1 and _is_title(parts[0].block):
        title = parts.pop(0).block.text.removeprefix("Title: ")
    outline = Outline(title)
    start, end = _abstract_range(parts)
    outline.enter(None, "back")  # the authors and their addresses
    for part in parts[:start]:
        outline.add(part.block)
    for part in parts[start:end]:
        _add_to_abstract(outline, part.block)
    outline.enter(None)
    entries = _add_sections(outline, parts[end:])
    doi = doi_in(" ".join(part.block.text for part in parts[:start]))
    return Paper(title=title, doi=doi, references=list(references_from(entries)), reader=reader, blocks=outline.blocks)


def _opens_abstract(block: Block) -> bool:
    is_named = block.role == "heading" and (kind_of(block.text) == "abstract" or block.text.lower() == "summary")
    return is_named or block.role == "abstract" or bool(RUN_IN_ABSTRACT.match(block.text))


def _is_title(block: Block) -> bool:
    if len(block.text) > 300 or _opens_abstract(block):
        return False
    if block.role == "heading":
        return not _NUMBERED.match(block.text) and (len(block.text.split()) > 3 or kind_of(block.text) == "other")
    return block.role == "body" and not ENDS_SENTENCE.search(block.text.rstrip("?"))


def _abstract_range(parts: list[Part]) -> tuple[int, int]:
    blocks = [part.block for part in parts]
    start = next((at for at, block in enumerate(blocks[:_ABSTRACT_WITHIN]) if _opens_abstract(block)), None)
    if start is None or any(
        b.role == "heading" and kind_of(b.text) in ("introduction", "results")
        for b in blocks[:start]
        if len(b.text) < 20
    ):
        # As with a plain string, a short text with no headings counts as an abstract.
        return (0, len(blocks)) if _fits(blocks) and all(block.role == "body" for block in blocks) else (0, 0)
    end, role = start + 1, "abstract" if blocks[start].role == "abstract" else "body"
    near = blocks[end : end + 20]
    if near and near[0].role == "heading":  # its parts have headings of their own, up to a conclusion
        last = [at for at, b in enumerate(near, 1) if b.role == "heading" and kind_of(b.text) == "conclusion"]
        end += last[0] if last else 0
    first_paragraph_end = start + 1 + (blocks[start].role == "heading")
    while end < len(blocks) and blocks[end].role == role and not KEYWORDS.match(blocks[end].text):
        end += 1
    # Where no heading follows the abstract, it is one paragraph.
    return start, end if role == "abstract" or _fits(blocks[start:end]) else first_paragraph_end


def _fits(blocks: list[Block]) -> bool:
    return sum(len(block.text) for block in blocks) < MAX_ABSTRACT_CHARACTERS


def _add_to_abstract(outline: Outline, block: Block) -> None:
    outline.enter(ABSTRACT)
    if block.role == "heading":
        outline.add(block, "heading")
    elif block.markers or block.superscripts:  # whose offsets would not survive the cuts
        outline.add(block)
    else:
        label = RUN_IN_ABSTRACT.match(block.text)
        outline.blocks += abstract_blocks(block.text[label.end() if label else 0 :])


def _add_sections(outline: Outline, parts: list[Part]) -> list[Sequence[str]]:
    """Returns the paragraphs of the reference list."""
    top = min((part.level for part in parts if part.level), default=None)
    entries: list[Sequence[str]] = []
    in_references = past_the_end = False
    for block, level, lines in parts:
        kind = kind_of(block.text) if block.role == "heading" else None
        # A numbered entry of the reference list can look like a heading.
        if kind and not (in_references and not level and kind != "back" and _NUMBERED.match(block.text)):
            in_references = heads_references(block.text)
            if not in_references:
                _add_heading(
                    outline, block, is_top=level == top if level else None, is_back=past_the_end and kind != "methods"
                )
            past_the_end |= (in_references and kind_of(outline.section) != "introduction") or "append" in block.text[
                :10
            ].lower()
        elif block.role not in ("body", "heading"):
            outline.add(block, block.role)
        elif _CAPTION.match(block.text):
            outline.add(block, "caption")
        elif in_references:
            entries.append(lines or [block.text])
        else:
            if lines and (bullet := BULLET.match(block.text)):
                block.text = block.text[bullet.end() :]
            outline.add(block, "back" if KEYWORDS.match(block.text) else None)
    return entries


def _add_heading(outline: Outline, block: Block, *, is_top: bool | None, is_back: bool) -> None:
    if is_top or (is_back and is_top is None and outline.role != "back" and kind_of(outline.section) != "methods"):
        outline.enter(block.text, "back" if is_back else None)
    if is_top is None and outline.section != block.text:
        number = _NUMBERED.match(block.text)
        outline.add_flat_heading(block, number[1] if number else None)
    else:
        outline.add(block, "heading")
