"""The one owner of sentence boundaries. General splitters break at "et al." and lose "known.12,13 We"."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy
from spacy.attrs import IDX, IS_SPACE, SENT_START
from spacy.tokens import Doc, Span

_NUMBERS = r"\d{1,3}(?: ?[,–—−-] ?\d{1,3}){0,30}"
_CANDIDATE = re.compile(
    rf"""(?P<stop>[.!?…])["'”’)\]]{{0,3}}
    (?P<marker>(?:\ ?\[{_NUMBERS.replace(" ", "[ ]")}\][,–-]?){{1,10}}
      |(?<!\d\.)\d{{1,3}}(?:[,–—−-][ ]?\d{{1,3}}){{0,30}}|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,⁻–]{{0,30}})?
    \s+(?=(?P<next>\S{{1,24}}))
    |\n[^\S\n]*\n\s*""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"[\w.]*$")
_BRACKETED = re.compile(r"\([^()]{1,200}\)|\[[^\[\]]{1,200}\]")
_NEVER_LAST = re.compile(
    r"(?i:e\.?g|i\.?e|cf|vs|viz|figs?|eqs?|eqns?|refs?|tabs?|sects?|chap|suppl?|approx|vols?|pp|resp|incl|w\.r\.t)"
    r"|Dr|Prof|Mrs?|Ms|St|Mt|Sec|Ch|Nos?|Exp|Thm|Def|Alg|ca"
)
# These end a sentence only before a word that typically opens one.
_SOMETIMES_LAST = re.compile(
    r"al|etc|spp?|subsp|ssp|var|cv|nov|no|Inc|Ltd|Co|Corp|Jr|Dept|Univ|Jan|Feb|Aug|Sept?|Oct|Nov|Dec"
    r"|[A-Z]|(?:[A-Za-z]{1,2}\.){1,4}[A-Za-z]"
)
_OPENER = re.compile(
    r"(?:The|This|These|Those|That|There\w*|They|Their|Then|Thus|We|Our|It|Its|In|On|At|As|An?|For|From|To|By|With\w*|"
    r"However|Here|Hence|Moreover|Further\w*|Finally|First|Second|Next|Although|While|Wh(?:en|ere|ereas)|If|Since|"
    r"Because|After|Among|During|Despite|Using|Both|All|Each|Most|Many|Some|Such|No|One|Two|But|Yet|Note|Results|"
    r"Patients|Figure|Table|[A-Z][a-z]+ly|[A-Z]{4,}:)(?![\w.])"
)
# Capitals and digits, and the terms that keep their small first letter: mRNA, p53, β-catenin.
_CAN_OPEN = re.compile(r"""["'“‘(\[¿]?(?:[^\W_a-z]|[a-z]{1,3}-?[A-Z\d])|[•©]""")
_NUMBERED_MARKER = re.compile(rf"[\[(]?{_NUMBERS}[\])]?")


def split(text: str, markers: Sequence[tuple[int, int]] = ()) -> list[tuple[int, int]]:
    """The offsets of the sentences in `text`, without the space around them. No marker is cut."""
    cuts = [0, *_starts(text, markers), len(text)]
    offsets = []
    for start, end in pairwise(cuts):
        piece = text[start:end]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            offsets.append((first, first + len(stripped)))
    return offsets


def _starts(text: str, markers: Sequence[tuple[int, int]]) -> Iterator[int]:
    unbroken = bytearray(len(text) + 1)
    for start, end in [*markers, *(match.span() for match in _BRACKETED.finditer(text))]:
        unbroken[start + 1 : end] = b"\1" * (end - start - 1)
    numbered = {start: end for start, end in markers if _NUMBERED_MARKER.fullmatch(text, start, end)}
    sentence_start = 0
    for match in _CANDIDATE.finditer(text):
        start = match.end()
        if match["stop"] and match[0].count("\n") < 2:
            following = match["next"]
            if (end := numbered.get(start)) and (after := text[end : end + 25]).startswith(" "):
                start, following = end + 1, after[1:]  # a marker set off by a space still belongs to what it follows
            if unbroken[start] or not _ends_sentence(
                text[max(sentence_start, match.start() - 24) : match.end("stop")], following
            ):
                continue
        if start > sentence_start:
            sentence_start = start
            yield start


def _ends_sentence(ending: str, following: str) -> bool:
    if not _CAN_OPEN.match(following):
        return False
    if not ending.endswith("."):
        return True
    word = _LAST_WORD.findall(ending[:-1])[0]
    if _NEVER_LAST.fullmatch(word) or (word.isdigit() and word == ending[:-1].strip()):
        return False
    is_unit = ending[: -len(word) - 1].endswith(("°", "/"))
    return is_unit or not _SOMETIMES_LAST.fullmatch(word) or bool(_OPENER.match(following))


def _has_boundaries(doc: Doc) -> bool:
    return doc.has_annotation("DEP") or doc.has_annotation("SENT_START", require_complete=True)


def sentences(doc: Doc) -> list[Span]:
    """The Doc's sentences that hold any text. Boundaries that are already set are kept, and nothing is written."""
    spans = doc.sents if _has_boundaries(doc) else (doc[a:b] for a, b in pairwise([*_first_tokens(doc), len(doc)]))
    return [span for span in spans if not all(token.is_space for token in span)]


def _first_tokens(doc: Doc) -> list[int]:
    offsets, given, is_space = doc.to_array([IDX, SENT_START, IS_SPACE]).astype("int64").T.tolist()
    found = {bisect_right(offsets, start) - 1 for start, _ in split(doc.text)[1:]}
    chosen = {i for i in found if given[i] == 0 and not is_space[i]}
    return sorted(chosen | {0} | {i for i, value in enumerate(given) if value == 1})


def set_boundaries(doc: Doc, first_tokens: Sequence[int] | None = None) -> None:
    """Write boundaries on every token, or a later parser would add its own."""
    if first_tokens is None:
        if _has_boundaries(doc):
            return
        first_tokens = _first_tokens(doc)
    starts = numpy.full(len(doc), -1, dtype="int64")
    starts[list(first_tokens)] = 1
    doc.from_array([SENT_START], starts.astype("uint64"))
