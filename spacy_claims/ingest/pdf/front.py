"""The first page: cover sheets, the title and the authors."""

import re

from .lines import Line, is_bold, same_size
from .outline import Heading, Style
from .passages import Passage

ABSTRACT = re.compile(r"(?:a ?b ?s ?t ?r ?a ?c ?t|summary)(?:\W*$| ?[.:—–|-]| (?=(?-i:[A-Z])))", re.IGNORECASE)
AFFILIATION = re.compile(
    r"\b(?:univer[sz]\w+|institu\w+|department\w*|dept|school|college|faculty|laborator\w+|labs?|cent(?:er|re)|hospital|academy"
    r"|division|research|sciences?|engineering|technolog\w+|corporation|inc|ltd|gmbh|group|street|road|avenue|usa|uk)\b|@",
    re.IGNORECASE,
)
_COVER = re.compile(
    r"to cite this|this is (?:an?|the) .{0,50}(?:version|manuscript)|terms (?:and|&) conditions|see discussions, stats"
    r"|follow this and additional|open access archive|citation for (?:the )?published version|take.?down policy"
    r"|please cite this article|manuscript draft|downloaded from|for peer review|recommended citation",
    re.IGNORECASE,
)
_NOT_A_TITLE = re.compile(
    r"^(?:(?:original|research|review|regular|short|brief|full|open|accepted|author) (?:\w+ )?"
    r"(?:article|paper|research|report|communication|access|manuscript|investigation)s?\W*$"
    r"|(?:the )?(?:\w+ )?journal of|proceedings of|arxiv:|contents lists|available online|running head)|https?:|www\.|@|©",
    re.IGNORECASE,
)
_PARTICLES = {
    "van",
    "von",
    "de",
    "der",
    "den",
    "del",
    "della",
    "di",
    "da",
    "dos",
    "du",
    "la",
    "le",
    "el",
    "al",
    "bin",
    "ter",
}
_DEGREES = re.compile(r"\b(?:Ph\.?D|M\.?D|MPH|MSc|BSc|MBBS|RN|Dr|Prof|Jr|(?:Senior |Student )?Member|Fellow|IEEE)\b\.?")
_FUNCTION_WORDS = {
    "of",
    "the",
    "for",
    "in",
    "on",
    "with",
    "to",
    "from",
    "abstract",
    "author",
    "note",
    "received",
    "open",
    "review",
    "article",
    "editor",
}
_FRONT_PAGES = 3


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()


def find_title(passages: list[Passage], body: Style, stated: str) -> list[Passage]:
    """The title's passages, on the first page that is not a cover sheet. `stated` is the title in the metadata."""
    numbers = sorted({passage.page for passage in passages})[:_FRONT_PAGES]
    pages = [[passage for passage in passages if passage.page == number] for number in numbers]
    titles = [_title_on(page, body, stated) for page in pages]
    for at, (page, title) in enumerate(zip(pages, titles, strict=True)):
        later = [(other, own) for other, own in zip(pages[at + 1 :], titles[at + 1 :], strict=True) if own]
        if title and not any(_is_cover_for(page, other, own, body) for other, own in later):
            return title
    return []


def _is_cover_for(page: list[Passage], later: list[Passage], title: list[Passage], body: Style) -> bool:
    """A cover has little text. It repeats the title that a later page has, or says where the file comes from."""
    text, words = (letters(" ".join(passage.text for passage in part)) for part in (page, title))
    if len(text) > 3000 or title[0].size < 1.1 * body.size and not is_bold(title[0].font):
        return False
    has_abstract, follows = (any(ABSTRACT.match(passage.text) for passage in part) for part in (page, later))
    has_authors = any(_names(passage.lines[0]) for passage in later[later.index(title[-1]) + 1 :][:2])
    if len(words) > 20 and words in text:
        return follows or has_authors
    return not has_abstract and has_authors and any(_COVER.search(passage.text) for passage in page)


def _title_on(page: list[Passage], body: Style, stated: str) -> list[Passage]:
    best: tuple[float, list[Passage]] = (0, [])
    page_text = letters(" ".join(passage.text for passage in page))
    end = 0
    for at, passage in enumerate(page):
        if at < end:
            continue
        end = at + 1
        while end < len(page) and _continues_title(page[end - 1], page[end], body):
            end += 1
        parts = page[at:end]
        text, words = " ".join(part.text for part in parts), sum(part.words for part in parts)
        heading = Heading.of(passage)
        if (
            not 0 < words <= 50
            or passage.size < 0.95 * body.size
            or heading.is_standard
            or ABSTRACT.fullmatch(text)
            or passage.is_caption
        ):
            continue
        score = passage.size * (0.5, 0.7, 0.85, 1)[min(words, 4) - 1] * (1.1 if is_bold(passage.font) else 1)
        score *= 1 - min(passage.lines[0].baseline, 800) / 2500
        score *= 0.4 if _NOT_A_TITLE.search(text) or not passage.is_wordy else 1
        score *= (
            0.7 if words <= 6 and page_text.count(letters(text)) > 1 else 1
        )  # a journal's name is also in its citation
        score *= 0.7 if parts[-1].finished and text[-1] == "." else 1
        score *= 1.25 if any(_names(other.lines[0]) for other in page[end : end + 2]) else 1
        score *= 1.5 if words > 2 and letters(text) == letters(stated) else 1
        if score > best[0]:
            best = score, parts
    return best[1]


def _continues_title(above: Passage, passage: Passage, body: Style) -> bool:
    if not same_size(above.size, passage.size) or not above.is_above(passage, within=2.4):
        return False
    if (
        above.size > 1.3 * body.size
        and above.is_above(passage, within=1.5)
        and is_bold(above.font) == is_bold(passage.font)
    ):
        return True
    return (
        above.font == passage.font
        and not above.finished
        and not (_names(passage.lines[0]) and not above.is_above(passage, within=1.5))
    )


def find_authors(passages: list[Passage]) -> list[str]:
    """The names among the passages between the title and the text. They share a font that addresses lack."""
    authors: list[str] = []
    model: Line | None = None
    for at, passage in enumerate(passages):
        if model is None and at > 3:
            break
        lines = [
            line
            for line in passage.lines
            if model is None or (line.font == model.font and same_size(line.size, model.size))
        ]
        text = ""
        for line in lines:
            if not _names(line) and not (text and len(line.text.split()) == 1 and line.text.istitle()):
                break
            model = model or line
            # A name can be broken over two lines, but then its first part is not a name.
            broken = (
                text and not _is_name(re.split(r",| and ", text)[-1]) or not _is_name(_unmarked(line).split(",")[0])
            )
            text += (" " if broken else ",") + _unmarked(line)
        authors += _split_names(text)
        if (
            model
            and authors
            and not text
            and not is_bold(model.font)
            and AFFILIATION.search(passage.text)
            and (passage.font, passage.size) == (model.font, model.size)
        ):
            break
    return list(dict.fromkeys(authors))


def _unmarked(line: Line) -> str:
    """With commas for superscripts and wide gaps, since both come between names."""
    characters = list(line.text)
    for start, end in line.superscripts:
        characters[start:end] = "," * (end - start)
    for at in line.gaps:
        characters[at - 1] = ","
    return re.sub(r"\(.*?\)|\[.*?\]|[\d*∗†‡§¶#⋆✉;·•|&]+", ",", _DEGREES.sub(",", "".join(characters)))


def _parts(text: str) -> list[str]:
    return [name for part in re.split(r",|\b(?:and|AND|[Bb]y)\b", text) if (name := " ".join(part.split()).strip("'’"))]


def _split_names(text: str) -> list[str]:
    return [name.title() if name.isupper() else name for name in _parts(text) if _is_name(name)]


def _is_name(text: str) -> bool:
    words = text.split()
    shaped = all(
        word in _PARTICLES or (re.fullmatch(r"(?:[^\W\d_]|[.’'-])+", word) and not word.islower()) for word in words
    )
    plain = not AFFILIATION.search(text) and _FUNCTION_WORDS.isdisjoint(text.lower().split())
    return (
        2 <= len(words) <= 5
        and shaped
        and plain
        and (words[-1][-1] != "." or len(words[-1]) == 2)
        and any(len(word) > 1 and word[-1] != "." for word in words)
    )


def _names(line: Line) -> bool:
    text = _unmarked(line)
    named = sum(len(name) for name in _parts(text) if _is_name(name))
    return named > 0.6 * sum(map(len, _parts(text))) and not AFFILIATION.search(text)
