"""Names, titles and DOIs, reduced to what stays the same from one source to the next."""

import re
from itertools import pairwise
from urllib.parse import unquote

from anyascii import anyascii
from rapidfuzz.distance import OSA

# TeX draws an accent as a glyph of its own, which a PDF may give before or after its letter.
ACCENTS = "¨´`ˆˇ˘˙˚˜˝¸¯˛\u0300-\u036f"
PARTICLES = "van|von|der|den|de|del|della|di|da|das|dos|du|la|le|ten|ter|te|el|al|op|zu|bin|ben|st"
YEAR = r"(?:1[6-9]|20)\d\d"

_ACCENT = re.compile(f"[{ACCENTS}]")
_WORD = re.compile(r"[a-z0-9]+")
_PARTICLE = re.compile(rf"^(?:(?:{PARTICLES})\.?[ -]+)+(?=\S)", re.IGNORECASE)
_NOT_FAMILY = re.compile(r"(?:[A-Z]\.?-?){1,3}|Jr\.?|Sr\.?|III?")
_SUFFIX = re.compile(r",? (?:[JS]r\.?|III?)$")
_ARTICLES = frozenset(("a", "an", "the", "and"))
_BEFORE_LETTER = frozenset(("vitamin", "hepatitis", "influenza", "part", "type", "group", "class", "protein"))
_GENERIC = frozenset(
    """about abstract abstracts acknowledgement acknowledgements acknowledgments announcement announcements article
    author authors board book books brief by call case chapter colleagues comment commentary comments conclusion
    conclusions contents correction corrections correspondence corrigendum discussion document editor editorial editors
    errata erratum for foreword from guest highlights in index introduction invited issue letter letters manuscript
    matter message news note notes notice obituary of on original our paper papers preface president proceedings
    replies reply report research respond response retraction review reviewers reviews s section special summary table
    this title to untitled welcome""".split()  # noqa: SIM905
)
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"“”]{1,200}")
_VERSIONED_DOI = re.compile(r"^(10\.(?:12688|7554|21203|20944|1101)/.*\d{3})(?:[./]?v\d|\.\d)$")
_PREPRINT_DOI = re.compile(r"10\.(?:48550|1101/\d|21203|20944|2139|26434|3123[45]|31219)")


def words(text: str) -> list[str]:
    return _WORD.findall((text if text.isascii() else anyascii(_ACCENT.sub("", text))).lower())


def fold(text: str) -> str:
    """Letters and digits only, since line breaks and OCR move hyphens and spaces about."""
    return "".join(words(text))


def title_words(title: str) -> list[str]:
    """Without the articles that citing authors drop and add. The A of "vitamin A" is not one."""
    pairs = pairwise(["", *words(title)])
    return [word for before, word in pairs if word not in _ARTICLES or (word == "a" and before in _BEFORE_LETTER)]


def title_key(title: str) -> str:
    return "".join(title_words(title))


def is_generic(title: str) -> bool:
    """Many different papers are called "Editorial" or "Letter to the editor"."""
    return all(word in _GENERIC or word.isdigit() for word in title_words(title))


def family_name(author: str) -> str:
    """From "Berg, Ana van den", "Ana van den Berg" or "van den Berg AM"."""
    if "," in author:
        return author.partition(",")[0].strip()
    parts = author.split()
    while len(parts) > 1 and _NOT_FAMILY.fullmatch(parts[-1]):
        parts.pop()
    start = len(parts) - 1
    while start > 0 and re.fullmatch(PARTICLES, parts[start - 1].lower() if start > 1 else parts[0]):
        start -= 1
    return " ".join(parts[start:])


def without_particles(family: str) -> str:
    return _PARTICLE.sub("", family.strip())


def name_key(family: str) -> str:
    """The last word of a family name, since sources disagree on where a name of several words begins."""
    return fold(_SUFFIX.sub("", without_particles(family)).rpartition(" ")[2]) or fold(family)


def same_name(a: str, b: str) -> bool:
    """Whether two name keys differ by no more than a slip, such as Müller for Mueller."""
    return a == b or (min(len(a), len(b)) >= 6 and OSA.distance(a, b, score_cutoff=1) <= 1)


def find_doi(text: str | None) -> str | None:
    if not (match := _DOI.search(unquote(text or ""))):
        return None
    doi = match[0].lower().rstrip(".,;:")
    for opening, closing in ("()", "[]", "<>", "{}"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1].rstrip(".,;:")
    return doi


def without_version(doi: str) -> str:
    """Some publishers give each revision a DOI of its own."""
    return _VERSIONED_DOI.sub(r"\1", doi)


def is_preprint(doi: str | None) -> bool:
    return bool(doi and _PREPRINT_DOI.match(doi))
