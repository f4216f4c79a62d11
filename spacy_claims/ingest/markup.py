"""XML, parsed without reading anything else, and the running text of its elements."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from html.entities import html5
from typing import BinaryIO, TypeAlias

from lxml import etree

from ..errors import UnreadableError
from ..paper import Block, Marker
from .fields import collapse, visible

Element: TypeAlias = etree._Element
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_SPACE = re.compile(r"\s+")
_BEFORE_PUNCTUATION = re.compile(r"\A\s+(?=[.,;:)\]]+(?:\s|$))")  # left by indenting, and by GROBID after a marker
_ENTITIES = (
    "The XML uses entities of its own, which could pull in other files or grow without bound.",
    "Replace them with their text, or get the file again from its publisher.",
)


def elements(file: BinaryIO, *tags: str) -> Iterator[Element]:
    """Each element with one of these tags, without namespaces. It is dropped from memory once it has been used."""
    events = etree.iterparse(
        file,
        tag=[f"{{*}}{tag}" for tag in tags],
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for _, element in events:
            yield _simplified(element)
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        if "amplification" in error.msg or "entity reference loop" in error.msg:
            raise UnreadableError(*_ENTITIES) from error
        if "Excessive depth" in error.msg:
            raise UnreadableError("The XML is nested more than 256 deep.", "Check that it is a paper.") from error
        raise UnreadableError(
            f"The XML is broken or cut short: {error.msg.strip()}.", "Download or export it again."
        ) from error


def _simplified(root: Element) -> Element:
    for entity in list(root.iter(etree.Entity)):
        # The DTD that defines &alpha; and the like is never fetched, but they are the same as HTML's.
        if (character := html5.get(f"{entity.name};")) is None:
            raise UnreadableError(*_ENTITIES)
        entity.tail = character + (entity.tail or "")
    etree.strip_elements(root, etree.Entity, with_tail=False)
    for element in root.iterdescendants(etree.Element):
        if element.tag[0] == "{":
            element.tag = element.tag.rpartition("}")[2]
    return root


def text_of(element: Element | None) -> str:
    return "" if element is None else collapse("".join(element.itertext()))


def text_at(element: Element, *paths: str) -> str:
    """The text at the first of these paths that has any."""
    return next((text for path in paths for found in element.iterfind(path) if (text := text_of(found))), "")


@dataclass(frozen=True, kw_only=True)
class Prose:
    """How one vocabulary marks up running text."""

    skipped: Collection[str]  # tags whose text is no part of the sentence around them
    spaced: Collection[str]  # tags that a space sets off
    citation: tuple[str, str, str]  # a marker's tag, the attribute that is "bibr", and the one that names its targets
    references: Mapping[str, int] = field(default_factory=dict)  # the index of each target

    def block(self, element: Element) -> Block:
        return self.block_and_offsets(element)[0]

    def block_and_offsets(self, root: Element) -> tuple[Block, list[tuple[int, int, Element]]]:
        """The text of `root`, and where in it each element stands."""
        run = _Run()
        self._walk(root, run)
        block, offsets = Block("".join(run.pieces).rstrip()), []
        tag, kind, targets = self.citation
        for start, end, element in run.offsets:
            start += block.text.startswith(" ", start)
            end = min(end - block.text.startswith(" ", end - 1), len(block.text))
            if start >= end:
                continue
            offsets.append((start, end, element))
            if element.tag == "sup" or element.get("rend") == "superscript":
                block.superscripts.append((start, end))
            elif element.tag == tag:
                found = [self.references.get(key.lstrip("#")) for key in element.get(targets, "").split()]
                if element.get(kind) == "bibr" or any(index is not None for index in found):
                    block.markers += [Marker(start, end, index) for index in dict.fromkeys(found or [None])]
        return block, offsets

    def _walk(self, element: Element, run: "_Run") -> None:
        start = run.length
        run.add(element.text)
        for child in element:
            space = " " if child.tag in self.spaced else ""
            run.add(space)
            if child.tag not in self.skipped:
                self._walk(child, run)
            run.add(space + _BEFORE_PUNCTUATION.sub("", child.tail or ""))
        run.offsets.append((start, run.length, element))


class _Run:
    """Text whose whitespace is collapsed as it grows, so that offsets into it hold."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.offsets: list[tuple[int, int, Element]] = []

    def add(self, text: str | None) -> None:
        if not text:
            return
        text = _SPACE.sub(" ", visible(text))
        if not self.pieces or self.pieces[-1].endswith(" "):
            text = text.lstrip()
        if text:
            self.pieces.append(text)
            self.length += len(text)
