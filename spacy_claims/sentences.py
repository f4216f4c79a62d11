"""The one owner of sentence boundaries. General splitters break at "et al." and lose "known.12,13 We"."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, cast

import numpy
from spacy.attrs import IDX, IS_SPACE, SENT_START
from spacy.tokens import Doc, Span

_NUMBERS = r"\d{1,3}(?:[ ]?[,–—−-][ ]?\d{1,3}){0,30}"
_RAISED = "[⁰¹²³⁴-⁹]"
_OPENERS = (
    r"The|This|These|Those|That|There\w*|They|Their|Then|Thus|We|Our|It|Its|In|On|At|As|An?|For|From|To|By|With\w*|"
    r"However|Here\w*|Hence|Moreover|Further\w*|First|Second|Third|Next|Also|Although|While|Wh(?:at|en|ere|ereas)|If|"
    r"Since|Because|After|Before|Among|During|Despite|Using|Based|Given|Compared|According|Under|Unlike|Once|Let|"
    r"Both|All|Each|Most|Many|Some|Such|Several|Other|Another|No|Neither|Only|One|Two|Three|But|Yet|Note|See|Overall|"
    r"Together|Instead|Indeed|Nevertheless|Nonetheless|Results|Methods|Conclusions?|Data|Patients|Participants|"
    r"Samples|Cells|Figure|Fig\.|Table|[A-Z][a-z]+(?:al|ing|[ae]nt|ar|ate|ive|ous|ed|st|nd|ab|rse|ul)ly|[A-Z]{4,}:"
)
_MARKER = (
    rf"(?:[ ]?\[{_NUMBERS}\][,–-]?){{1,10}}|[ ]?[(\[]?{_RAISED}(?:{_RAISED}|[,;⁻–-][ ]?){{0,200}}+[)\]]?"
    r"|[ ]?\([A-Z][^()]{1,200}[ ]\d{4}[a-z]?\)"
)
_CANDIDATE = re.compile(
    rf"""(?P<stop>[.!?…])(?:
      (?:["'”’)\]]|[ ]”){{0,3}}
      (?P<marker>{_MARKER}|(?<!\d\.)\d{{1,3}}(?:[,–—−-][ ]?\d{{1,3}}){{0,30}}|[ ]\d{{1,3}}\Z)?
      (?:\s++(?!(?:{_MARKER})\.)(?=(?P<next>\S.{{0,23}}))|\s*+\Z)
      |(?<=[a-z]{{3}}\.)(?=(?P<glued>(?:{_OPENERS})[ ,:]))
    )|\n[^\S\n]*\n\s*""",
    re.VERBOSE,
)
_BRACKETED = re.compile(r"\([^()]{1,200}\)|\[[^\[\]]{1,200}\]")
_LAST_WORD = re.compile(r"(?<![\w.])(?:(?:e\. (?=g)|i\. (?=e))?[\w.]*)$")
_NEVER_LAST = re.compile(
    r"(?i:e\.? ?g|i\.? ?e|cf|vs|viz|eqs?|eqns?|sects?|suppl?|approx|pp|w\.r\.t)"
    r"|(?:Fig|FIG|Ref|Tab|Vol|Chap|No|Sec|Dr|Mr)s?|Prof|Ms|St|Mt|Ch|Exp|Thm|Def|Alg|Prop|Lem|Cor|ca|et"
)
# These end a sentence only before a word that typically opens one.
_SOMETIMES_LAST = re.compile(
    r"al|spp?|subsp|ssp|var|cv|nov|gen|Inc|Ltd|Co|Corp|Jr|Sr|Dept|Univ|Inst|Natl|Proc|figs?|refs?|resp|incl|excl|esp"
    r"|[A-Z]|(?:[A-Za-z]{1,2}\.){1,4}[A-Za-z]"
)
_BEFORE_NUMBER = re.compile(r"[cnpv]|nos?|vols?|tabs?|chap|ed|ver|etc|Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec")
# A lone capital is an initial, unless it is a unit or a label: 300 K, vitamin D.
_BEFORE_LABEL = re.compile(
    r"(?:[°/]|\d |\b(?i:vitamin|hepatitis|group|type|class|phase|stage|grade|protein|kinase|factor|complex|appendix"
    r"|table|figure|model|set|matrix|[A-Z],? (?:and|or|to)) )[A-Z]\.$"
)
_OPENER = re.compile(rf"(?:{_OPENERS})(?![\w.])")
_CAN_OPEN = re.compile(
    r"""["'“‘(\[¿]{0,2}(?:[^\W_a-z]|[a-z]{1,3}-?[A-Z\d])"""  # some terms keep their small letter: mRNA, p53
    r"|(?:\(?(?:[a-z]|[ivx]{1,4})\)|[*>†‡–—-]|v[ao]n(?: de[rn]?)?|d[aeiu]) [A-Z]|[•▪■●◦❧©]"
)
_NUMBERED_MARKER = re.compile(rf"[\[(]?{_NUMBERS}[\]),;]?")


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
    text = _raise_markers(text, markers)
    sentence_start = 0
    for match in _CANDIDATE.finditer(text):
        start = match.end()
        if start == len(text):
            return
        if match["stop"] and match[0].count("\n") < 2:
            following, marker = match["next"] or match["glued"], match["marker"] or ""
            if marker.startswith(" ") and following[0].islower() and not _CAN_OPEN.match(following):
                start, following = match.start("marker") + 1, marker[1:]  # "[4] found that" is a sentence's subject
            ending = text[max(sentence_start, match.start() - 24) : match.end("stop")]
            if unbroken[start] or not _ends_sentence(ending, following):
                continue
        if start > sentence_start:
            sentence_start = start
            yield start


def _raise_markers(text: str, markers: Sequence[tuple[int, int]]) -> str:
    """Written as superscripts, the markers that we know of cannot be taken for decimals, as in "2004.12 We"."""
    numbered = [(start, end) for start, end in markers if _NUMBERED_MARKER.fullmatch(text, start, end)]
    if not numbered:
        return text
    characters = list(text)
    for start, end in numbered:
        characters[start:end] = "¹" * (end - start)
    return "".join(characters)


def _ends_sentence(ending: str, following: str) -> bool:
    if not _CAN_OPEN.match(following):
        return False
    if not ending.endswith("."):
        return True
    word = _LAST_WORD.findall(ending[:-1])[0]
    is_item_number = word == ending[:-1].strip() and word.replace(".", "").isdigit()
    if is_item_number or _NEVER_LAST.fullmatch(word) or (following[0].isdigit() and _BEFORE_NUMBER.fullmatch(word)):
        return False
    return not _SOMETIMES_LAST.fullmatch(word) or bool(_OPENER.match(following) or _BEFORE_LABEL.search(ending))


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
    doc.from_array([SENT_START], cast(Any, starts.astype("uint64")))
