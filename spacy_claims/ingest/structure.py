"""Headings and paragraphs as an author typed them, sorted into a title, an abstract, sections and references."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ..extensions import MAX_ABSTRACT_CHARACTERS
from ..headings import Kind, kind_of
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


def _kind(block: Block) -> Kind | None:
    return kind_of(block.text) if block.role == "heading" else None


def _opens_abstract(block: Block) -> bool:
    return _kind(block) == "abstract" or block.role == "abstract" or bool(RUN_IN_ABSTRACT.match(block.text))


def _is_title(block: Block) -> bool:
    if len(block.text) > 300 or _opens_abstract(block):
        return False
    if block.role == "heading":
        return not _NUMBERED.match(block.text) and (len(block.text.split()) > 3 or kind_of(block.text) == "other")
    return block.role == "body" and not ENDS_SENTENCE.search(block.text.rstrip("?"))


def _abstract_range(parts: list[Part]) -> tuple[int, int]:
    blocks = [part.block for part in parts]
    front = takewhile(lambda block: _kind(block) != "introduction" or len(block.text) > 20, blocks[:_ABSTRACT_WITHIN])
    start = next((at for at, block in enumerate(front) if _opens_abstract(block)), None)
    first_heading = next((at for at, block in enumerate(blocks[:10]) if block.role == "heading"), None)
    if start is None and first_heading is not None and blocks[first_heading].text.lower() == "summary":
        start = first_heading if len(blocks) > first_heading + 3 else None  # one that comes last is a conclusion
    if start is None:
        # As with a plain string, a short text with no headings counts as an abstract.
        return (0, len(blocks)) if _fits(blocks) and all(block.role == "body" for block in blocks) else (0, 0)
    end, role = start + 1, "abstract" if blocks[start].role == "abstract" else "body"
    near = blocks[end : end + 20]
    if near and near[0].role == "heading":  # its parts have headings of their own, up to a conclusion
        end += next((at for at, block in enumerate(near, 1) if _kind(block) == "conclusion"), 0)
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
    back_from = _end_of_body([part.block for part in parts])
    entries: list[Sequence[str]] = []
    in_references = False
    for at, (block, level, lines) in enumerate(parts):
        outline.past_the_body = at >= back_from
        is_entry = in_references and not level and _kind(block) != "back" and _NUMBERED.match(block.text)
        if block.role == "heading" and not is_entry:
            if in_references := heads_references(block.text):
                outline.enter(block.text)
            elif level:
                if level == top:
                    outline.enter(block.text)
                outline.add(block, "heading")
            else:
                outline.add_flat_heading(block, number[1] if (number := _NUMBERED.match(block.text)) else None)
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


def _end_of_body(blocks: list[Block]) -> int:
    """At the last reference list or the first appendix. A thesis names both earlier, in its table of contents."""
    headings = [(at, block.text) for at, block in enumerate(blocks) if block.role == "heading"]
    opening = max((at for at, text in headings if text.lower().endswith("introduction")), default=-1)
    lists = [at for at, text in headings if heads_references(text)]
    appendices = [at for at, text in headings if text.lower().startswith("appendi")]
    return min((at for at in lists[-1:] + appendices if at > opening), default=len(blocks))
