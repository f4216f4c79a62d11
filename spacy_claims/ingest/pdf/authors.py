"""The names under the title."""

import re

from .lines import Line, is_bold, same_size
from .passages import Passage

AFFILIATION = re.compile(
    r"\b(?:univer[sz]\w+|institu\w+|department\w*|dept|school|college|faculty|laborator\w+|labs?|cent(?:er|re)"
    r"|hospital|academy|division|research|sciences?|engineering|technolog\w+|corporation|inc|ltd|gmbh|group|road"
    r"|avenue|usa|uk)\b|@",
    re.IGNORECASE,
)
_PARTICLES = {"van", "von", "de", "der", "den", "del", "della", "di", "da", "dos", "du", "la", "le", "el", "al", "ter"}
_NOT_IN_NAMES = {"of", "the", "for", "in", "on", "with", "to", "from", "abstract", "author", "authors", "note"}
_NOT_IN_NAMES |= {"received", "open", "review", "article", "editor", "journal"}
_DEGREES = re.compile(r"\b(?:Ph\.?D|M\.?D|MPH|MSc|BSc|MBBS|RN|Dr|Prof|Jr|(?:Senior |Student )?Member|Fellow|IEEE)\b\.?")
_MARKS = re.compile(r"\([^()]*\)|\[[^][]*\]|[\d*∗†‡§¶#⋆✉;·•|&]+")
_NAME_WORD = re.compile(r"(?:[^\W\d_]|[.’'-])+")


def find_authors(passages: list[Passage]) -> list[str]:
    """The names among the passages between the title and the text. They share a font that addresses lack."""
    model = next((passage.lines[0] for passage in passages[:8] if names_in(passage.lines[0])), None)
    if model is None:
        return []
    authors: list[str] = []
    for passage in passages:
        text = ""
        for line in passage.lines:
            if line.font != model.font or not same_size(line.size, model.size):
                continue
            if not names_in(line) and not (text and line.text.split()[-1].istitle() and len(line.text.split()) == 1):
                if authors and not text and not is_bold(model.font) and AFFILIATION.search(line.text):
                    return list(dict.fromkeys(authors))  # addresses are in the same font, and may look like names
                break
            parts = _parts(line)
            # A name can be broken over two lines, but then one of its parts is not a name.
            broken = text and not (_is_name(text.rpartition(",")[2]) and _is_name(parts[0])) and not text.endswith(",")
            text += (" " if broken else ",") + ",".join(parts) + "," * (_unmarked(line).rstrip()[-1:] == ",")
        authors += [name.title() if name.isupper() else name for name in text.split(",") if _is_name(name)]
    return list(dict.fromkeys(name.strip() for name in authors))


def names_in(line: Line) -> int:
    """How many names a line holds, if that is most of what it holds."""
    parts = _parts(line)
    names = [part for part in parts if _is_name(part)]
    return len(names) if sum(map(len, names)) > 0.6 * sum(map(len, parts)) else 0


def _unmarked(line: Line) -> str:
    """With commas for superscripts and wide gaps, since both come between names."""
    characters = list(line.text)
    for start, end in line.superscripts:
        characters[start:end] = "," * (end - start)
    for at in line.gaps:
        characters[at - 1] = ","
    return re.sub(r"\b(?:and|AND|[Bb]y)\b", ",", _MARKS.sub(",", _DEGREES.sub(",", "".join(characters))))


def _parts(line: Line) -> list[str]:
    parts = [name for part in _unmarked(line).split(",") if (name := " ".join(part.split()).strip("'’"))]
    if parts and parts[0].isupper() and _is_name(parts[0]) and not line.text.isupper():
        return [part for part in parts if part.isupper() and _is_name(part)]  # "ANN LEE, Some College, USA"
    return [] if AFFILIATION.search(line.text) else parts


def _is_name(text: str) -> bool:
    words = text.split()
    if not 2 <= len(words) <= 5 or AFFILIATION.search(text) or not _NOT_IN_NAMES.isdisjoint(text.lower().split()):
        return False
    shaped = all(word in _PARTICLES or (_NAME_WORD.fullmatch(word) and not word.islower()) for word in words)
    ends_well = words[-1][-1] != "." or len(words[-1]) == 2
    return shaped and ends_well and any(len(word) > 1 and word[-1] != "." for word in words)
