"""The abstract, with or without its heading."""

import re
from typing import NamedTuple

from ...headings import kind_of
from ...paper import Block
from .authors import AFFILIATION
from .imprint import COPYRIGHT, IMPRINT, KEYWORDS
from .joining import Joiner
from .lines import same_size
from .outline import Heading, Style
from .passages import Passage

ABSTRACT = re.compile(r"(?:abstract|summary)(?:\W*$| ?[.:—–|-]| (?=(?-i:[A-Z])))", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:background|context|importance|introduction|objectives?|aims?|purpose|motivation|rationale|(?:study )?design"
    r"|settings?|participants|patients|subjects|exposures?|interventions?|(?:materials? and )?method(?:s|ology)?"
    r"|(?:main )?(?:outcomes?|results?)|measurements|(?:principal )?findings|discussion|conclusions?|interpretation"
    r"|significance|limitations|funding|trial registration|data sources)\b",
    re.IGNORECASE,
)
_MOST_WORDS = 700


class Front(NamedTuple):
    before: list[Passage]
    abstract: list[Passage]
    rest: list[Passage]


def take_abstract(passages: list[Passage], body: Style) -> Front:
    """`passages` are those after the title."""
    return _under_heading(passages, body) or _without_heading(passages, body)


def abstract_blocks(abstract: list[Passage], joiner: Joiner) -> list[Block]:
    groups: list[list[Passage]] = []
    for passage in abstract:
        if not groups or groups[-1][-1].finished or _is_label(groups[-1][-1]) or _is_label(passage):
            groups.append([])
        groups[-1].append(passage)
    blocks = [
        joiner.block(
            [line for part in group for line in part.lines],
            "heading" if _is_label(group[0]) else "abstract",
            "Abstract",
        )
        for group in groups
    ]
    if blocks and (notice := COPYRIGHT.search(blocks[-1].text)) and notice.start():
        last = blocks[-1]
        last.text = last.text[: notice.start()].rstrip()
        last.superscripts = [span for span in last.superscripts if span[1] <= len(last.text)]
        last.pages = [step for step in last.pages if step[0] < len(last.text)]
    return blocks


def _under_heading(passages: list[Passage], body: Style) -> Front | None:
    words, begun = 0, False
    for at, passage in enumerate(passages):
        # A thesis has pages of preliminaries before its abstract, but a paper's "Summary" can be its last section.
        pages = passage.page - passages[0].page
        if pages > 12 or (pages and words > 900) or (pages > 1 and begun):
            break
        words, begun = words + passage.words, begun or Heading.of(passage).is_standard
        label = ABSTRACT.match(passage.lines[0].text)
        if label and (passage.text[0].isupper() or passage.text == "abstract"):
            following = passage.cut(label.end())[1:] + passages[at + 1 :]
            if label.end() == len(passage.text):  # pass over a sidebar
                below = (place for place, other in enumerate(following[:20]) if passage.is_above(other, within=4))
                following = following[next(below, 0) :]
            if abstract := _extent(following, body):
                return Front(passages[:at], abstract, following[following.index(abstract[-1]) + 1 :])
    return None


def _without_heading(passages: list[Passage], body: Style) -> Front:
    for at, passage in enumerate(passages):
        heading = Heading.of(passage)
        if passage.page > passages[0].page + 1:
            break
        if heading.is_standard or _is_running_text(passage) or (_is_label(passage) and _is_structured(passages[at:])):
            is_section = heading.is_standard and (heading.number or not _is_structured(passages[at:]))
            if not is_section and (abstract := _extent(passages[at:], body)):
                rest = passages[passages.index(abstract[-1]) + 1 :]
                if _is_set_apart(abstract, rest, body):
                    return Front(passages[:at], abstract, rest)
            return Front(passages[:at], [], passages[at:])
    start = next((at for at, passage in enumerate(passages) if passage.page > passages[0].page), 0)
    return Front(passages[:start], [], passages[start:])


def _is_running_text(passage: Passage) -> bool:
    """Not authors, addresses, a licence or a sidebar."""
    words = passage.text.split()
    if not passage.is_prose or passage.words < 20 or passage.is_caption or IMPRINT.search(passage.text[:80]):
        return False
    wide = max(len(line.text) for line in passage.lines) >= 38
    lower = sum(word[0].islower() for word in words) > 0.6 * len(words)
    return wide and lower and len(AFFILIATION.findall(passage.text)) < 0.1 * len(words)


def _is_label(passage: Passage) -> bool:
    return (
        passage.words <= 5 and not passage.finished and passage.text[0].isupper() and bool(_LABEL.match(passage.text))
    )


def _is_structured(passages: list[Passage]) -> bool:
    """Headed parts that reach a conclusion within the length of an abstract, with the paper still to come."""
    words, labels = 0, 0
    for passage in passages:
        words, labels = words + passage.words, labels + _is_label(passage)
        if words > 0.7 * _MOST_WORDS:
            break
        if _is_label(passage) and kind_of(passage.text) == "conclusion":
            return labels >= 3 and sum(other.words for other in passages) > 2 * _MOST_WORDS
    return False


def _ends_soon(passages: list[Passage]) -> bool:
    """Keywords or the introduction come within the length of an abstract, so all that is before them belongs to it."""
    words = 0
    for passage in passages:
        if KEYWORDS.match(passage.text) or (passage.words <= 3 and kind_of(passage.text) == "introduction"):
            return True
        if (words := words + passage.words) > 0.7 * _MOST_WORDS:
            break
    return False


def _extent(passages: list[Passage], body: Style) -> list[Passage]:
    """The abstract that starts at or near the first passage."""
    headed = bool(passages) and _is_label(passages[0])
    starts = (
        at for at, other in enumerate(passages[:12]) if _is_running_text(other) or (at == headed and other.is_prose)
    )
    first = next(starts, None)
    if first is None or any(heading.number and heading.is_standard for heading in map(Heading.of, passages[:first])):
        return []
    model, abstract = passages[first], [*passages[:headed], passages[first]]
    bounded = _ends_soon(passages[first:])
    for passage in passages[first + 1 :]:
        last, heading = abstract[-1], Heading.of(passage)
        if sum(part.words for part in abstract) > _MOST_WORDS or passage.page > last.page + 1:
            break
        if KEYWORDS.match(passage.text) and (last.finished or last.is_above(passage)):
            break
        if _is_label(passage) or heading.is_standard:
            if not headed or heading.number or (kind_of(passage.text) == "introduction" and len(abstract) > 4):
                break
            abstract.append(passage)
        elif IMPRINT.match(passage.text) or passage.is_caption or not passage.is_wordy:
            continue
        elif same_size(passage.size, model.size):
            if not _goes_on(abstract, passage, model, bounded=bounded):
                break
            abstract.append(passage)
        elif (
            last.finished
            and last.is_above(passage)
            and (passage.size > model.size or same_size(passage.size, body.size))
        ):
            break
    return abstract


def _goes_on(abstract: list[Passage], passage: Passage, model: Passage, *, bounded: bool) -> bool:
    last = abstract[-1]
    alike = passage.font == model.font and passage.is_prose and (passage.finished or len(passage.lines) > 1)
    if not last.finished and (passage.attached or passage.text[0].islower() or _is_label(last)):
        return True
    if passage.is_prose and _LABEL.match(passage.text) and _LABEL.match(abstract[0].text):
        return True
    if not alike or bounded:
        return alike or (bounded and passage.attached and passage.finished)
    if not last.is_above(passage):
        return not last.finished
    leading = (model.lines[1].baseline - model.top) / model.size if len(model.lines) > 1 else 1.2
    return last.is_above(passage, within=2 * leading) and passage.left > model.left - 4 * model.size


def _is_set_apart(abstract: list[Passage], rest: list[Passage], body: Style) -> bool:
    """Text with no heading is an abstract if it looks unlike the body, or if the paper only starts after it."""
    model = max(abstract, key=lambda passage: passage.words)
    if not same_size(model.size, body.size) or model.font != body.font or _LABEL.match(abstract[0].text):
        return True
    for passage in rest:
        if KEYWORDS.match(passage.text) or (passage.words <= 5 and kind_of(passage.text) == "introduction"):
            return True
        if passage.is_prose and len(passage.lines) > 2 and same_size(passage.size, body.size):
            return abs((passage.right - passage.left) - (model.right - model.left)) > 3 * body.size
    return False
