"""A Paper's blocks, put together as a Doc."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from . import store
from .extensions import set_paper
from .headings import role_under
from .paper import Block, Paper, Role
from .sentences import set_boundaries, split

Sections = Iterable[tuple[str | None, str | Sequence[str]]]


def make_doc(nlp: Language, paper: Paper) -> Doc:
    """Blocks are joined by one space, so that no sentence carries a whitespace token. `paragraphs` keeps the seams."""
    blocks = [block for block in paper.blocks if block.text.strip()]
    pieces: list[str] = []
    sentence_starts, position = set(), 0
    rows: dict[str, list[Any]] = {field: [] for field in ("paragraphs", "roles", "sections", "pages", "citations")}
    for block in blocks:
        offsets = _sentence_offsets(block)
        edges = sorted({edge for start, end, _ in block.markers for edge in (start, end)})
        rows["paragraphs"].append(position)
        for track, value in (("roles", block.role), ("sections", block.section)):
            _step(rows[track], position, value)
        markers, pages = sorted(block.markers, key=lambda marker: marker[:2]), sorted(block.pages)
        for start, end in offsets:
            shift = position - start
            sentence_starts.add(len(pieces))
            cuts = [start, *edges[bisect_left(edges, start + 1) : bisect_left(edges, end)], end]
            pieces += _pieces(block.text, cuts)
            inside = markers[bisect_left(markers, (start,)) : bisect_left(markers, (end,))]
            rows["citations"] += [(a + shift, min(b, end) + shift, reference) for a, b, reference in inside]
            _step(rows["pages"], position, pages[max(bisect_left(pages, (start + 1,)) - 1, 0)][1] if pages else None)
            position += end - start + 1
    if pieces:
        pieces[-1] = pieces[-1].removesuffix(" ")
    doc = _tokenise(nlp, pieces, sentence_starts)
    set_paper(doc, paper)
    for field, values in rows.items():
        store.put(doc, field, values)
    return doc


def _sentence_offsets(block: Block) -> list[tuple[int, int]]:
    if block.sentences is not None:
        return block.sentences
    if block.role in ("title", "heading"):
        return [(len(block.text) - len(block.text.lstrip()), len(block.text.rstrip()))]
    return split(block.text, [marker[:2] for marker in block.markers])


def _step(track: list[tuple[int, Any]], position: int, value: Any) -> None:
    if not track or track[-1][1] != value:
        track.append((position, value))


def _pieces(text: str, cuts: list[int]) -> list[str]:
    """Cut a sentence at its markers' edges. A space after a cut goes with the token before it."""
    inner = sorted({cut + (text[cut] == " ") for cut in cuts[1:-1]})
    pieces = [text[start:end] for start, end in pairwise([cuts[0], *inner, cuts[-1]])]
    return [*pieces[:-1], pieces[-1] + " "]


def _tokenise(nlp: Language, pieces: list[str], sentence_starts: set[int]) -> Doc:
    words, spaces, norms, lengths = [], [], [], []
    for piece in pieces:
        tokens = nlp.tokenizer(piece)
        lengths.append(len(tokens))
        for token in tokens:
            words.append(token.text)
            spaces.append(bool(token.whitespace_))
            norms.append(token.norm_)
    doc = Doc(nlp.vocab, words=words, spaces=spaces)
    for token, norm in zip(doc, norms, strict=True):
        token.norm_ = norm
    first_tokens = [0, *accumulate(lengths)]
    if words:
        set_boundaries(doc, [first_tokens[piece] for piece in sentence_starts])
    return doc


def paper_from_sections(title: str | None, sections: Sections) -> Paper:
    """A string is split into sentences. A list holds them ready-made."""
    title = (title or "").strip()
    blocks = [Block(title, "title")]
    for heading, content in sections:
        section = (heading or "").strip() or None
        blocks.append(Block(section or "", "heading", section))
        if isinstance(content, str):
            blocks.append(Block(content, role_under(section), section))
        else:
            blocks.append(block_of_sentences(content, role_under(section), section))
    return Paper(title=title or None, reader="sections", blocks=blocks)


def block_of_sentences(texts: Iterable[str], role: Role, section: str | None) -> Block:
    given = [text.strip() for text in texts if text.strip()]
    ends = accumulate(len(text) + 1 for text in given)
    offsets = [(end - len(text) - 1, end - 1) for text, end in zip(given, ends, strict=True)]
    return Block(" ".join(given), role, section, sentences=offsets)
