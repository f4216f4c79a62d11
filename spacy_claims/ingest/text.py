"""Plain text and Markdown: a title, headings, paragraphs that may be hard-wrapped, and a reference list."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

from ..extensions import MAX_ABSTRACT_CHARACTERS
from ..headings import kind_of
from ..paper import Block, Paper, Reference
from .abstracts import abstract_blocks
from .fields import collapse
from .limits import check_length
from .outline import ABSTRACT, Outline, heads_references

_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4}(?=\.))\.? +[A-Z]")
_HASHES = re.compile(r"(#{1,6}) +(.*)")
_RULE = re.compile(r"[=*_~-]{3,}")
_ITEM = re.compile(r"[-*+•] +")
_LABEL = re.compile(r"\[([^\]\s]{1,12})\] *|\(?(\d{1,3})[.)] +|(\d{1,3}) +(?=[A-Z])")
_ENDS_SENTENCE = re.compile(r"[.!?:][\"”’)]?(?:\[?[\d,–-]{1,20}\]?)?$")
_RUN_IN_ABSTRACT = re.compile(r"abstract ?[:.—–-] ?(?=\S)", re.IGNORECASE)
_KEYWORDS = re.compile(r"(?:key ?words|index terms) ?[:—–]", re.IGNORECASE)
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) S?\d+[:.] ")
_MARKDOWN = MarkdownIt("commonmark", {"html": False})


class Part(NamedTuple):
    """A heading or a paragraph."""

    lines: list[str]
    is_heading: bool = False
    level: int | None = None  # where the markup says


def paper_from_text(text: str, *, markdown: bool = False) -> Paper:
    check_length(len(text))
    title = None
    if markdown and (front := re.match(r"---\n(.*?)\n(?:---|\.\.\.)\n", text, re.DOTALL)):
        text, named = text[front.end() :], re.search(r"^title: *(.+)", front[1], re.MULTILINE)
        title = named and collapse(named[1]).strip("\"'")
    parts = list(_parts(_lines(text, markdown=markdown)))
    if markdown:
        parts = [part._replace(lines=[_plain(line) for line in part.lines]) for part in parts]
    if not title and len(parts) > 1 and _is_title(parts[0]):
        title = _joined(parts.pop(0).lines).removeprefix("Title: ")
    paper = Paper(title=title, reader="text")
    _fill(paper, parts)
    return paper


def _lines(text: str, *, markdown: bool) -> list[str]:
    lines, in_code = [], False
    for line in map(collapse, text.splitlines()):
        is_fence = markdown and line.startswith(("```", "~~~"))
        in_code ^= is_fence
        is_prose = not (is_fence or in_code or (markdown and line.startswith(("|", "![", "<!--"))))
        lines.append((line.lstrip("> ") if markdown else line) if is_prose else "")
    return lines


def _plain(line: str) -> str:
    tokens = _MARKDOWN.parseInline(line)[0].children or []
    return collapse("".join(token.content for token in tokens))


def _parts(lines: list[str]) -> Iterator[Part]:
    lengths = sorted(len(line) for line in lines if line) or [0]
    width = lengths[int(len(lengths) * 0.9)]
    paragraph: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        last = paragraph[-1] if paragraph else ""
        closed = not last or bool(_ENDS_SENTENCE.search(last))
        heading = _heading(line, following, closed=closed)
        # In hard-wrapped text, a line that had room for the next word ends its paragraph.
        had_room = width > 160 or len(last) + len(line.partition(" ")[0]) < 0.8 * width
        is_blank = not line or bool(_RULE.fullmatch(line))
        opens = _ITEM.match(line) or _RUN_IN_ABSTRACT.match(line) or _KEYWORDS.match(line)
        if paragraph and (is_blank or heading or opens or (had_room and not line[0].islower() and _breaks(paragraph))):
            yield Part(paragraph)
            paragraph = []
        if heading:
            yield heading
        elif not is_blank:
            paragraph.append(line)
    if paragraph:
        yield Part(paragraph)


def _breaks(paragraph: list[str]) -> bool:
    last = paragraph[-1]
    is_alone = len(paragraph) == 1 and not re.search(r"[,;-]$|\. ", last)
    return not last.endswith(("et al.", "Fig.", "e.g.", "i.e.", "vs.")) and bool(
        is_alone or _ENDS_SENTENCE.search(last)
    )


def _heading(line: str, following: str, *, closed: bool) -> Part | None:
    if hashes := _HASHES.fullmatch(line):
        return Part([hashes[2].rstrip("# ")], True, len(hashes[1]))
    words = line.strip("*_:").split()
    if not words or len(words) > 14 or _RULE.fullmatch(line):
        return None
    text = " ".join(words)
    if re.fullmatch("===+|---+", following) and text[-1] != ".":
        return Part([text], True, 1 if following[0] == "=" else 2)
    if heads_references(text) or kind_of(text) == "abstract":
        return Part([text], True) if not text[0].islower() or closed else None
    if text[-1] in ".,;-" or text[0].islower() or following[:1].islower() or _ITEM.match(line) or ": " in text:
        return None
    is_usual = len(words) <= 4 and kind_of(text) != "other"
    is_marked = _NUMBERED.match(text) or text.isupper() or line.startswith("**")
    return Part([text], True) if closed and (is_usual or is_marked) else None


def _joined(lines: list[str]) -> str:
    """A hyphen at the end of a line stays, since editors wrap at the hyphens that a word already has."""
    return "".join(line if re.search(r"\w-$", line[-2:]) else line + " " for line in lines if line).strip()


def _is_title(part: Part) -> bool:
    text = _joined(part.lines)
    if kind_of(text) == "abstract" or _RUN_IN_ABSTRACT.match(text) or len(text) > 300:
        return False
    if part.is_heading and len(text.split()) <= 3 and kind_of(text) != "other":
        return False
    return part.is_heading or not _ENDS_SENTENCE.search(text.rstrip("?"))


def _fill(paper: Paper, parts: list[Part]) -> None:
    outline, in_references, entries = Outline(paper.title), False, []
    top = min((part.level for part in parts if part.level), default=None)
    texts = [_joined(part.lines) for part in parts]
    abstract_at = next(
        (i for i, t in enumerate(texts[:20]) if _RUN_IN_ABSTRACT.match(t) or kind_of(t) == "abstract"), 0
    )
    if abstract_at:
        outline.enter(None, "back")  # authors and their addresses
    elif sum(map(len, texts)) < MAX_ABSTRACT_CHARACTERS and not any(part.is_heading for part in parts):
        outline.enter(ABSTRACT)
    for index, (part, text) in enumerate(zip(parts, texts, strict=True)):
        is_entry = in_references and not part.level and kind_of(text) != "back"
        if part.is_heading and not is_entry and index >= abstract_at:
            in_references = heads_references(text)
            if not in_references:
                _add_heading(outline, Block(text), part.level and part.level - (top or 0) + 1)
        elif in_references:
            entries.append(part.lines)
        elif run_in := _RUN_IN_ABSTRACT.match(text):
            outline.enter(ABSTRACT)
            outline.blocks += abstract_blocks(text[run_in.end() :])
        elif _KEYWORDS.match(text):
            outline.add(Block(text), "back")
        elif outline.role == "abstract":
            outline.blocks += abstract_blocks(text)
        else:
            outline.add(Block(_ITEM.sub("", text[:2]) + text[2:]), "caption" if _CAPTION.match(text) else None)
    paper.blocks, paper.references = outline.blocks, list(references_from(entries))


def _add_heading(outline: Outline, block: Block, level: int | None) -> None:
    if level is None:
        number = _NUMBERED.match(block.text)
        outline.add_flat_heading(block, number and number[1])
    else:
        if level == 1:
            outline.enter(block.text)
        outline.add(block, "heading")


def references_from(paragraphs: list[list[str]]) -> Iterator[Reference]:
    """An entry starts at its label or, in a list without labels, at a name that follows a finished entry."""
    labelled = bool(paragraphs and _LABEL.match(paragraphs[0][0]))
    entries: list[list[str]] = []
    for lines in paragraphs:
        for index, line in enumerate(lines):
            if labelled:
                label = _LABEL.match(line)
                starts = bool(label and (label[1] or index == 0 or int(label[2] or label[3]) == len(entries) + 1))
            else:
                named = re.match(r"[^\W\d][\w'’ -]{1,30},? [A-Z](?:[A-Z]{0,2}[., ]|\w+[,.] )", line)
                starts = index == 0 or bool(named and re.search(r"\d{4}", " ".join(entries[-1][-8:])))
            if starts or not entries:
                entries.append([])
            entries[-1].append(line)
    for entry in entries:
        text = _joined(entry)
        prefix = _LABEL.match(text) if labelled else _ITEM.match(text)
        name = prefix[prefix.lastindex] if prefix and prefix.lastindex else None
        yield Reference(text=text[prefix.end() if prefix else 0 :], label=name)
