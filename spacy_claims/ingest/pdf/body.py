"""The text after the abstract: sections and whole paragraphs, with captions, tables and footnotes taken out."""

import re
from dataclasses import dataclass, field

from ...headings import kind_of
from ...paper import Block, Role
from .authors import AFFILIATION
from .imprint import KEYWORDS, is_imprint
from .joining import Joiner
from .lines import Line, same_size
from .outline import Heading, Style, find_headings, top_level, with_run_in_headings_split
from .passages import BULLET, Passage

_FOOTNOTE = re.compile(r"(?:\d{1,2}|[*∗†‡§¶])\.? ?(?=[A-Z“\"])")

_LEADS_TO_A_NAME = re.compile(r"\b(?:in|see|of|and|from|by|to)$|\($")


@dataclass
class _Draft:
    role: Role
    section: str | None
    passages: list[Passage] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [line for passage in self.passages for line in passage.lines]


def body_blocks(main: list[Passage], appendix: list[Passage], body: Style, joiner: Joiner) -> list[Block]:
    """`appendix` is what follows the references."""
    standard_too = sum(heading.is_standard for heading in find_headings(main, body).values()) < 2
    main, appendix = (with_run_in_headings_split(part, standard_too=standard_too) for part in (main, appendix))
    early, late = find_headings(main, body), find_headings(appendix, body)
    top, headings = top_level(list(early.values()), list(late.values()), body), early | late
    flow = _Flow(body, joiner, main + appendix)
    for at, passage in enumerate(flow.passages):
        if at == len(main):
            flow.leave_references()
        in_sidebar = passage not in top and passage.size < 0.88 * body.size and flow.role == "body"
        if passage in headings and not is_imprint(passage) and not in_sidebar:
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
        self.numbered = self.concluded = False
        self.size: float | None = body.size  # some journals set a whole section in smaller type
        self.paragraph: _Draft | None = None  # the last one, which the next column may continue
        self.previous: _Draft | None = None  # where the last passage went, if anywhere

    def leave_references(self) -> None:
        self.past_references, self.role, self.section, self.paragraph = True, "back", None, None

    def add_heading(self, heading: Heading, *, is_top: bool) -> None:
        if is_top or (self.past_references and self.section is None):
            self.section = self.joiner.text(heading.passage.lines)
            self.role = "back" if self._starts_back_matter(heading) else "body"
            self.numbered = self.numbered or heading.number.isdigit()
            self.concluded = self.concluded or kind_of(heading.words) in ("discussion", "conclusion")
            self.size = None
        self.previous = _Draft("heading", self.section, [heading.passage])
        self.drafts.append(self.previous)
        self.paragraph = None

    def _starts_back_matter(self, heading: Heading) -> bool:
        if heading.is_back or (self.numbered and heading.number.isalpha()):
            return True
        if heading.is_chapter or heading.number.isdigit():
            return False
        if self.past_references:  # some journals print the methods last
            return not (heading.is_standard and not heading.number and kind_of(heading.words) == "methods")
        return self.role == "back" and self.concluded and not heading.is_standard

    def add(self, at: int) -> None:
        passage, before, previous = self.passages[at], self.passages[at - 1], self.previous
        self.previous = None
        if passage.is_caption and not self._refers_to_a_figure(passage):
            self._start(self.drafts, "caption", self.section, passage)
        elif previous and previous.role == "caption" and self._continues_caption(before, passage):
            self._extend(previous, passage)
        elif is_imprint(passage) or (
            before.words <= 5 and KEYWORDS.match(before.text) and before.is_above(passage, within=2)
        ):
            return
        elif not self._is_text(at):
            self._add_footnote(at, follows_one=bool(self.footnotes) and previous is self.footnotes[-1])
        elif self.paragraph and _continues(self.paragraph.passages[-1], passage):
            self._extend(self.paragraph, passage)
        else:
            self.paragraph = self._start(self.drafts, self.role, self.section, passage)

    def _add_footnote(self, at: int, *, follows_one: bool) -> None:
        """Only notes in whole sentences are kept: not addresses, bare links, or the notes under a table."""
        passage, mark = self.passages[at], _FOOTNOTE.match(self.passages[at].text)
        if not passage.is_prose or passage.size >= self.body.size or AFFILIATION.search(passage.text[:40]):
            return
        if mark and passage.finished and not (self._has_text_below(at) or self.passages[at - 1].is_tabular):
            self._start(self.footnotes, "back", "Footnotes", passage.cut(mark.end())[-1])
        elif follows_one and passage.attached and not mark:
            self._extend(self.footnotes[-1], passage)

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

    def _is_text(self, at: int) -> bool:
        passage, before = self.passages[at], self.passages[at - 1]
        if self.size is None and passage.is_wordy and (passage.is_prose or passage.finished):
            opens_section = self.drafts[-1].passages[-1].is_above(passage, within=3.5)
            self.size = passage.size if opens_section and self.drafts[-1].role == "heading" else self.body.size
        if not any(same_size(passage.size, size) for size in (self.body.size, self.size or 0)):
            return self._is_inset(at)
        if passage.is_prose or passage.is_tabular or not passage.words:
            return passage.is_prose
        # What is left is short: a line of a paragraph, or else a label in a figure or a piece of a formula.
        unfinished = self.paragraph is not None and not self.paragraph.passages[-1].finished
        if unfinished and passage.attached and self._is_last_text(before):
            return passage.is_wordy or passage.finished
        after = self.passages[min(at + 1, len(self.passages) - 1)]
        opens = after.is_prose and passage.words >= 3 and (after.attached or after.text[0].islower())
        phrase = passage.words >= 6 or (passage.words >= 2 and (passage.text[-1] in ":." or passage.text[0].islower()))
        plain = phrase and passage.font == self.body.font and len(passage.lines) <= 2
        return passage.is_wordy and (
            opens or plain or (unfinished and passage.finished) or bool(BULLET.match(passage.text))
        )

    def _is_last_text(self, passage: Passage) -> bool:
        return self.paragraph is not None and self.paragraph.passages[-1] is passage

    def _is_inset(self, at: int) -> bool:
        """Text in another size: a quotation, a list, or a paragraph that was squeezed to fit."""
        passage, before = self.passages[at], self.passages[at - 1]
        ratio = passage.size / self.body.size
        if not passage.is_prose or _FOOTNOTE.match(passage.text) or not 0.8 < ratio < 1.15:
            return False
        if ratio > 0.91 and passage.font == self.body.font and len(passage.lines) > 3 and not before.is_tabular:
            return True
        return self._is_last_text(before) and before.is_above(passage, within=3) and self._has_text_below(at)

    def _has_text_below(self, at: int) -> bool:
        passage = self.passages[at]
        return any(
            passage.is_above(other) and other.is_prose and same_size(other.size, self.body.size)
            for other in self.passages[at + 1 : at + 8]
        )


def _continues(last: Passage, passage: Passage) -> bool:
    """Whether a paragraph goes on, after a formula or a figure, or in the next column."""
    if BULLET.match(passage.text) or abs(last.size / passage.size - 1) > 0.1:
        return False
    if passage.text[0].islower():
        return not last.finished or not last.is_above(passage)
    if last.finished or last.text[-1] == ":" or (passage.indented and not passage.attached):
        return False
    if last.text[-1] in ",-" or last.is_above(passage, within=1.6):
        return True
    fills_its_line = last.right - last.lines[-1].right < 6 * last.size and len(last.lines[-1].text) > 25
    return fills_its_line and (passage.attached or not last.is_above(passage))
