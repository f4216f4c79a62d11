"""Plain text and Markdown, as headings and paragraphs."""

import re
from collections.abc import Iterator
from contextlib import suppress

import srsly
from markdown_it import MarkdownIt

from ..paper import Block, Paper
from .fields import collapse
from .limits import check_length
from .reference_list import BULLET, joined
from .structure import ENDS_SENTENCE, KEYWORDS, RUN_IN_ABSTRACT, Part, looks_like_heading, paper_from_parts

_HASHES = re.compile(r"(#{1,6}) +(.*)")
_RULE = re.compile(r"[=*_~-]{3,}")
_FRONT_MATTER = re.compile(r"---\n(.{1,100000}?)\n(?:---|\.\.\.)\n", re.DOTALL)
_NOT_PROSE = re.compile(r"\||!\[|:::|<!--|</?(?:div|table|t[rdh]|thead|tbody|col\w*|img|fig\w+)\b")
_MAX_WRAP = 160  # longer lines are whole paragraphs
_MAX_MARKDOWN_LINE = 20_000
_MARKDOWN = MarkdownIt("commonmark", {"html": False})


def paper_from_text(text: str, *, markdown: bool = False) -> Paper:
    check_length(len(text))
    front, text = _front_matter(text) if markdown else ({}, text)
    parts = [Part(Block(_plain(front.get("abstract", "")), "abstract"))]
    for lines, level in _paragraphs(_lines(text, markdown=markdown)):
        whole = joined(lines)
        if markdown:
            whole, lines = _plain(whole), [_plain(line) for line in lines]
        parts.append(Part(Block(whole, "body" if level is None else "heading"), level or None, lines))
    return paper_from_parts(parts, title=_plain(front.get("title", "")) or None, reader="text")


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    if found := _FRONT_MATTER.match(text):
        with suppress(ValueError, RecursionError):
            if isinstance(fields := srsly.yaml_loads(found[1]), dict):
                return {key: collapse(v) for key, v in fields.items() if isinstance(v, str)}, text[found.end() :]
    return {}, text


def _lines(text: str, *, markdown: bool) -> list[str]:
    lines, in_code = [], False
    for line in map(collapse, text.replace("\f", " ").splitlines()):
        is_fence = markdown and line.startswith(("```", "~~~"))
        in_code ^= is_fence
        is_prose = not (is_fence or in_code or (markdown and _NOT_PROSE.match(line)))
        lines.append((line.lstrip("> ") if markdown else line) if is_prose else "")
    return lines


def _plain(text: str) -> str:
    if len(text) > _MAX_MARKDOWN_LINE or not re.search(r"[*_`\\&<]|\]\(", text):
        return text
    return collapse("".join(token.content for token in _MARKDOWN.parseInline(text)[0].children or []))


def _paragraphs(lines: list[str]) -> Iterator[tuple[list[str], int | None]]:
    """Each paragraph's lines, with None, or a heading's, with its level: 0 where the markup gives none."""
    lengths = sorted(len(line) for line in lines if line) or [0]
    width = lengths[int(len(lengths) * 0.9)]
    paragraph: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        is_blank = not line or bool(_RULE.fullmatch(line))
        is_apart = not paragraph or _stands_apart(paragraph, line, width)
        heading = None if is_blank else _heading(line, following, is_apart=is_apart)
        opens = BULLET.match(line) or RUN_IN_ABSTRACT.match(line) or KEYWORDS.match(line)
        if paragraph and (is_blank or heading or opens or is_apart):
            yield paragraph, None
            paragraph = []
        if heading:
            yield heading
        elif not is_blank:
            paragraph.append(line)
    if paragraph:
        yield paragraph, None


def _stands_apart(paragraph: list[str], line: str, width: int) -> bool:
    """Without a blank line, a paragraph ends where its last line is complete and had room for the next word."""
    last = paragraph[-1]
    if line[:1].islower() or last.endswith(("et al.", "Fig.", "e.g.", "i.e.", "vs.")):
        return False
    had_room = width > _MAX_WRAP or len(last) + len(line.partition(" ")[0]) < 0.8 * width
    if ENDS_SENTENCE.search(last[-30:]):
        return had_room or looks_like_heading(line)
    return had_room and len(paragraph) == 1 and not re.search(r"[,;-]$|\. ", last)  # such as a title


def _heading(line: str, following: str, *, is_apart: bool) -> tuple[list[str], int] | None:
    if hashes := _HASHES.fullmatch(line):
        return [hashes[2].rstrip("# ")], len(hashes[1])
    text = line.strip("*_: ")
    if re.fullmatch("===+|---+", following) and len(line) < _MAX_WRAP and not line.endswith("."):
        return [text], 1 if following[0] == "=" else 2
    is_free = (is_apart or text.lower() in ("abstract", "references")) and not following[:1].islower()
    return (
        ([text], 0)
        if is_free and not BULLET.match(line) and looks_like_heading(text, bold=line[:2] == line[-2:] == "**")
        else None
    )
