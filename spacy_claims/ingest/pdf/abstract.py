"""The abstract, with or without its heading."""

import re

from ...headings import kind_of
from .front import ABSTRACT, AFFILIATION
from .lines import is_bold, same_size
from .outline import Heading, Style, cut
from .passages import Passage

KEYWORDS = re.compile(
    r"(?:(?:additional )?key ?-?words?(?: and phrases)?|index terms|ccs concepts|acm reference format|general terms|pacs(?: numbers?)?"
    r"|categories and subject descriptors|jel (?:classifications?|codes?)|(?:mathematics )?subject (?:classification|terms|areas))\b",
    re.IGNORECASE,
)
IMPRINT = re.compile(
    r"^©|(?:©|\(c\)|\bc ?[○⃝]|^c) ?(?:19|20)\d\d|^edited by |all rights reserved|creative ?commons|permission to make digital|open.access article"
    r"|^(?:copyright|citation|cite this|how to cite|received|accepted|published|(?:academic |external )?editor|doi|e-?mail)\b"
    r"(?:[^.]{0,20}:|.{0,20}\d)|^\W*(?:correspond(?:ence|ing author)|to whom correspondence|these authors contributed)"
    r"|^proceedings of .*\d{4}",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?:background|context|importance|introduction|objectives?|aims?|purpose|motivation|rationale|(?:study )?design|setting"
    r"|participants|patients|interventions?|(?:materials and )?method(?:s|ology)?|(?:main )?(?:outcomes?|results?)|measurements"
    r"|(?:principal )?findings|discussion|conclusions?|interpretation|significance|limitations|funding|trial registration)\b",
    re.IGNORECASE,
)
_MOST_WORDS = 700


def take_abstract(passages: list[Passage], body: Style) -> tuple[list[Passage], list[Passage], list[Passage]]:
    """Split the passages that follow the title into those before the abstract, its own, and the rest."""
    for at, passage in enumerate(passages):
        if _has_begun(passages[:at], passage):
            break
        if (label := ABSTRACT.match(passage.lines[0].text)) and passage.text[0].isupper():
            following = cut(passage, label.end())[1:] + passages[at + 1 :]
            below = (at for at, other in enumerate(following[:20]) if passage.is_above(other, within=4))
            if label.end() == len(passage.text):  # pass over a sidebar
                following = following[next(below, 0) :]
            if abstract := _extent(following, body):
                return passages[:at], abstract, _without(following, abstract)
    for at, passage in enumerate(passages):
        heading = Heading.of(passage)
        if passage.page > passages[0].page + 1 or (
            heading.is_standard and (heading.number or not _is_structured(passages[at:]))
        ):
            return passages[:at], [], passages[at:]
        if _is_running_text(passage) or heading.is_standard:
            abstract = _extent(passages[at:], body)
            rest = _without(passages[at:], abstract)
            return (
                (passages[:at], abstract, rest)
                if abstract and _is_set_apart(abstract, rest, body)
                else (passages[:at], [], passages[at:])
            )
    return [], [], passages


def _has_begun(earlier: list[Passage], passage: Passage) -> bool:
    """A thesis has pages of preliminaries before its abstract, but a paper's "Summary" can be its last section."""
    if not earlier:
        return False
    heading = Heading.of(earlier[-1])
    return (
        passage.page > earlier[0].page + 12
        or (passage.page > earlier[0].page and sum(other.words for other in earlier) > 900)
        or (heading.is_standard and passage.page > earlier[0].page + 1)
    )


def _without(passages: list[Passage], abstract: list[Passage]) -> list[Passage]:
    return passages[passages.index(abstract[-1]) + 1 :] if abstract else passages


def _is_running_text(passage: Passage) -> bool:
    words = passage.text.split()
    lower = sum(word[0].islower() for word in words)
    addresses = len(AFFILIATION.findall(passage.text))
    return (
        passage.is_prose
        and passage.words >= 20
        and lower > 0.6 * len(words)
        and addresses < 0.1 * len(words)
        and not IMPRINT.search(passage.text[:80])
        and not passage.is_caption
    )


def _is_label(passage: Passage) -> bool:
    return passage.words <= 5 and not passage.finished and bool(_LABEL.match(passage.text))


def _is_structured(passages: list[Passage]) -> bool:
    """Headed parts that reach a conclusion within the length of an abstract."""
    words, labels = 0, 0
    for passage in passages:
        words += passage.words
        labels += _is_label(passage)
        if words > _MOST_WORDS * 0.7:
            break
        if _is_label(passage) and kind_of(passage.text) == "conclusion":
            return labels >= 3 and sum(other.words for other in passages) > 2 * _MOST_WORDS
    return False


def _extent(passages: list[Passage], body: Style) -> list[Passage]:
    first = next(
        (at for at, passage in enumerate(passages[:12]) if passage.is_prose and (at == 0 or _is_running_text(passage))),
        None,
    )
    if first is None or any(
        Heading.of(passage).number and Heading.of(passage).is_standard for passage in passages[:first]
    ):
        return []
    model = passages[first]
    headed = first > 0 and _is_label(passages[first - 1])
    abstract = passages[first - headed : first + 1]
    for passage in passages[first + 1 :]:
        last, heading = abstract[-1], Heading.of(passage)
        if sum(part.words for part in abstract) > _MOST_WORDS or passage.page > last.page + 1:
            break
        if KEYWORDS.match(passage.text) and (last.finished or last.is_above(passage)):
            break
        if _is_label(passage) or (heading.is_standard and passage.words <= 5):
            if not headed or heading.number or (kind_of(passage.text) == "introduction" and len(abstract) > 4):
                break
            abstract.append(passage)
        elif same_size(passage.size, model.size) and passage.is_wordy and not passage.is_caption:
            if IMPRINT.match(passage.text):
                continue
            goes_on = not last.finished and (
                passage.attached or passage.text[0].islower() or _is_label(last) or last.page < passage.page
            )
            labelled = _LABEL.match(passage.text) and _LABEL.match(abstract[0].text) and passage.is_prose
            alike = passage.font == model.font and passage.is_prose and (passage.finished or len(passage.lines) > 1)
            below = last.is_above(
                passage,
                within=2.2
                if len(model.lines) < 2
                else 2 * (model.lines[1].baseline - model.lines[0].baseline) / model.size,
            )
            if not (goes_on or labelled or (alike and below and passage.left > model.left - model.size * 4)):
                break
            abstract.append(passage)
        elif (
            last.finished
            and (passage.size > model.size or same_size(passage.size, body.size))
            and last.is_above(passage)
            and passage.is_wordy
        ):
            break
    return abstract


def _is_set_apart(abstract: list[Passage], rest: list[Passage], body: Style) -> bool:
    """Text with no heading is an abstract if it looks unlike the body, or if the paper only starts after it."""
    model = max(abstract, key=lambda passage: passage.words)
    if (
        not same_size(model.size, body.size)
        or model.font != body.font
        or is_bold(model.font)
        or _LABEL.match(abstract[0].text)
    ):
        return True
    for passage in rest:
        if KEYWORDS.match(passage.text) or (passage.words <= 5 and kind_of(passage.text) == "introduction"):
            return True
        if passage.is_prose and len(passage.lines) > 2 and same_size(passage.size, body.size):
            return abs((passage.right - passage.left) - (model.right - model.left)) > 3 * body.size
    return False
