"""The text after the abstract: sections and whole paragraphs, with captions, tables and footnotes taken out."""

import re
from dataclasses import dataclass, field

from ...headings import kind_of
from ...paper import Block, Role
from .abstract import IMPRINT, KEYWORDS
from .joining import Joiner
from .lines import Line, same_size
from .outline import Heading, Style, find_headings, top_level, with_run_in_headings_split
from .passages import Passage

_FOOTNOTE = re.compile(r"(?:\d{1,2}|[*∗†‡§¶])\.? ?(?=[A-Z“\"])")
_BULLET = re.compile(r"[•◦▪■●‣∙·]")
_LEADS_TO_A_NAME = re.compile(r"\b(?:in|see|of|and|from|by|to)$|\($")


@dataclass
class _Draft:
    role: Role
    section: str | None
    passages: list[Passage] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [line for passage in self.passages for line in passage.lines]


def body_blocks(passages: list[Passage], body: Style, joiner: Joiner, after_references: Passage | None) -> list[Block]:
    headings = find_headings(passages, body)
    standard_too = sum(heading.is_standard for heading in headings.values()) < 2
    start = passages.index(after_references) if after_references in passages else len(passages)
    main, appendix = (
        with_run_in_headings_split(part, standard_too=standard_too) for part in (passages[:start], passages[start:])
    )
    passages = main + appendix
    headings = find_headings(passages, body)
    top = top_level(
        [headings[passage] for passage in main if passage in headings],
        [headings[passage] for passage in appendix if passage in headings],
        body,
    )
    flow = _Flow(body, joiner, passages)
    for at, passage in enumerate(passages):
        if at == len(main):
            flow.leave_references()
        if passage in headings and not KEYWORDS.match(passage.text):
            flow.add_heading(headings[passage], is_top=passage in top)
        else:
            flow.add(at)
    return [joiner.block(draft.lines, draft.role, draft.section) for draft in flow.drafts + flow.footnotes]


class _Flow:
    def __init__(self, body: Style, joiner: Joiner, passages: list[Passage]) -> None:
        self.body, self.joiner, self.passages = body, joiner, passages
        self.drafts: list[_Draft] = []
        self.footnotes: list[_Draft] = []
        self.section: str | None = None
        self.role: Role = "body"
        self.past_references = False
        self.numbered = False
        self.size = body.size  # some journals set a whole section in smaller type
        self.paragraph: _Draft | None = None  # the last one, which the next column may continue
        self.previous: _Draft | None = None  # where the last passage went, if anywhere

    def leave_references(self) -> None:
        self.past_references, self.role, self.section, self.paragraph = True, "back", None, None

    def add_heading(self, heading: Heading, *, is_top: bool) -> None:
        if is_top or (self.past_references and self.section is None):
            self.section = self.joiner.text(heading.passage.lines)
            self.role = "back" if self._starts_back_matter(heading) else "body"
            self.numbered = self.numbered or heading.number.isdigit()
            self.size = self.body.size
        self.previous = _Draft("heading", self.section, [heading.passage])
        self.drafts.append(self.previous)
        self.paragraph = None

    def _starts_back_matter(self, heading: Heading) -> bool:
        if heading.is_back or (self.numbered and heading.number.isalpha()):
            return True
        resumes = (
            heading.number.isdigit()
            or heading.is_chapter
            or (heading.is_standard and not heading.number and kind_of(heading.words) == "methods")
        )
        return (
            (
                self.past_references
                or self.role == "back"
                and self.paragraph is not None
                and self.drafts[-1].passages[0].page > 2
            )
            and not resumes
            and not (heading.is_standard and not self.past_references)
        )

    def add(self, at: int) -> None:
        passage, previous = self.passages[at], self.previous
        before = self.passages[at - 1]
        self.previous = None
        if passage.is_caption and not self._refers_to_a_figure(passage):
            self._start(self.drafts, "caption", self.section, passage)
        elif previous and previous.role == "caption" and self._continues_caption(before, passage):
            self._extend(previous, passage)
        elif _is_imprint(passage) or (
            at and KEYWORDS.match(before.text) and before.words <= 5 and before.is_above(passage)
        ):
            return
        elif self._is_text(at, after_heading=previous is not None and previous.role == "heading"):
            if self.paragraph and _continues(self.paragraph.passages[-1], passage):
                self._extend(self.paragraph, passage)
            else:
                self.paragraph = self._start(self.drafts, self.role, self.section, passage)
        elif passage.size < self.body.size and passage.is_prose:
            if (
                self.footnotes
                and previous is self.footnotes[-1]
                and passage.attached
                and not _FOOTNOTE.match(passage.text)
            ):
                self._extend(self.footnotes[-1], passage)
            elif _FOOTNOTE.match(passage.text) and passage.finished and not self._has_text_below(at):
                self._start(self.footnotes, "back", "Footnotes", passage)

    def _start(self, drafts: list[_Draft], role: Role, section: str | None, passage: Passage) -> _Draft:
        self.previous = _Draft(role, section, [passage])
        drafts.append(self.previous)
        return self.previous

    def _extend(self, draft: _Draft, passage: Passage) -> None:
        draft.passages.append(passage)
        self.previous = draft

    def _refers_to_a_figure(self, passage: Passage) -> bool:
        """The top of a column can read "Table 2. We" after the foot of the last one read "as shown in"."""
        last = self.paragraph.passages[-1] if self.paragraph else None
        plain = (
            passage.size == self.body.size
            and passage.lines[0].lead_font == self.body.font
            and ":" not in passage.text[:12]
        )
        return last is not None and plain and bool(_LEADS_TO_A_NAME.search(last.text))

    def _continues_caption(self, caption: Passage, passage: Passage) -> bool:
        if not passage.is_wordy or not caption.is_above(passage, within=2.6 if caption.words < 3 else 1.8):
            return False
        if same_size(passage.size, self.body.size) and passage.font == self.body.font:
            return passage.attached and not caption.finished
        return caption.words < 3 or passage.is_prose or (passage.attached and not caption.finished)

    def _is_text(self, at: int, *, after_heading: bool) -> bool:
        passage, before = self.passages[at], self.passages[at - 1]
        last = self.paragraph.passages[-1] if self.paragraph else None
        if (
            after_heading
            and passage.is_wordy
            and before.is_above(passage, within=3.5)
            and (passage.is_prose or passage.finished)
        ):
            self.size = passage.size
        if not (same_size(passage.size, self.body.size) or same_size(passage.size, self.size)):
            # A quotation or a list in smaller type has the text close above it and more text below.
            inset = last is before and before.is_above(passage, within=3) and passage.size > 0.8 * self.body.size
            return inset and passage.is_prose and not _FOOTNOTE.match(passage.text) and self._has_text_below(at)
        if passage.is_prose:
            return True
        if passage.is_tabular or not passage.words:
            return False
        if last is before and passage.attached and not last.finished:
            return passage.is_wordy or passage.finished
        after = self.passages[at + 1] if at + 1 < len(self.passages) else None
        opens = (
            after is not None and after.is_prose and passage.words >= 3 and (after.attached or after.text[0].islower())
        )
        closes = last is not None and not last.finished and passage.finished
        return passage.is_wordy and (
            closes
            or opens
            or bool(_BULLET.match(passage.text))
            or (
                passage.font == self.body.font
                and passage.words >= 2
                and (passage.words >= 6 or passage.text[-1] == ":" or passage.text[0].islower())
                and len(passage.lines) <= 2
            )
        )

    def _has_text_below(self, at: int) -> bool:
        passage = self.passages[at]
        return any(
            passage.is_above(other) and other.is_prose and same_size(other.size, self.body.size)
            for other in self.passages[at + 1 : at + 8]
        )


def _is_imprint(passage: Passage) -> bool:
    return bool(KEYWORDS.match(passage.text) and passage.text[0].isupper() and passage.page <= 3) or (
        passage.words < 130 and bool(IMPRINT.search(passage.text)) and not passage.text[0].islower()
    )


def _continues(last: Passage, passage: Passage) -> bool:
    if _BULLET.match(passage.text) or not same_size(last.size, passage.size):
        return False
    if passage.text[0].islower():
        return not last.finished or not last.is_above(passage)
    if last.finished or (passage.indented and not passage.attached):
        return False
    # A new sentence after a display, or after a line that ends with a colon, is not the rest of the old one.
    full = last.right - last.lines[-1].right < 6 * last.size and len(last.lines[-1].text) > 25
    return last.text[-1] != ":" and (
        last.is_above(passage, within=1.6)
        or (full and not last.is_above(passage))
        or last.text[-1] in ",-"
        or (full and passage.attached)
    )
