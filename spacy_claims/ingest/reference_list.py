"""A typed reference list, split into its entries."""

import re
from collections.abc import Iterator, Sequence

from ..paper import Reference

BULLET = re.compile(r"[-*+•] +")
_LABEL = re.compile(r"\[([^\]\s]{1,12})\] *|\(?(\d{1,3})[.)](?!\d) *|(\d{1,3}) +(?=[A-Z])")
_NAME = re.compile(r"[^\W\d][\w'’ -]{1,30},? [A-Z](?:[A-Z]{0,2}[., ]|\w+[,.] )")


def joined(lines: Sequence[str]) -> str:
    """A hyphen at the end of a line stays, since editors wrap at the hyphens that a word already has."""
    return "".join(line if re.fullmatch(r"\w-", line[-2:]) else line + " " for line in lines if line).strip()


def references_from(paragraphs: Sequence[Sequence[str]]) -> Iterator[Reference]:
    """An entry starts at its label or, in a list without labels, at a name that follows a finished entry."""
    labelled = bool(paragraphs and _LABEL.match(paragraphs[0][0]))
    entries: list[list[str]] = []
    for lines in paragraphs:
        for index, line in enumerate(lines):
            if labelled:
                label = _LABEL.match(line)
                starts = bool(label and (label[1] or index == 0 or int(label[2] or label[3]) == len(entries) + 1))
            else:
                starts = index == 0 or bool(_NAME.match(line) and _is_finished(entries[-1]))
            if starts or not entries:
                entries.append([])
            entries[-1].append(line)
    for text in map(joined, entries):
        prefix = (_LABEL if labelled else BULLET).match(text)
        name = prefix[prefix.lastindex] if prefix and prefix.lastindex else None
        yield Reference(text=text[prefix.end() if prefix else 0 :], label=name)


def _is_finished(lines: list[str]) -> bool:
    return bool(re.search(r"\d{4}.{10}|.{40}\d{4}", " ".join(lines[-8:])) and re.search(r"[.\d)]$|://\S+$", lines[-1]))
