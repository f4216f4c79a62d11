"""The same paper, given more than once."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from rapidfuzz import fuzz

from ..paper import Paper
from .cards import OPENING_LENGTH, Card, make_card
from .keys import is_generic, is_preprint, same_name, title_key, title_words, without_version

# Readers of whole papers, the most faithful first. Any other reader gives the records of an export.
_TEXT_READERS = ("jats", "docx", "latex", "tei", "grobid", "pdfium", "sections", "text")
_UNIQUE_IDENTIFIERS = ("pmid", "pmcid", "arxiv", "wos", "eid", "scopus")
_MAX_COMPARED = 32  # different papers kept under one key, so that a common key costs no more than a rare one


def group_duplicates(cards: Iterable[Card]) -> list[list[int]]:
    """Every position once, in groups that are one paper each, with the best text first. Groups keep input order."""
    cards = list(cards)
    group_of = [[position] for position in range(len(cards))]
    for keys_of, is_same in _EVIDENCE:
        seen: dict[Hashable, list[int]] = defaultdict(list)
        for position, card in enumerate(cards):
            for key in filter(None, keys_of(card)):
                seen[key].append(position)
        for positions in seen.values():
            if len(positions) > 1:
                _unite(positions, cards, group_of, is_same)
    groups = {id(group): group for group in group_of}.values()
    return [sorted(group, key=lambda position: (_text_rank(cards[position]), position)) for group in groups]


def _unite(
    positions: list[int], cards: list[Card], group_of: list[list[int]], is_same: Callable[[Card, Card], bool]
) -> None:
    earlier: deque[int] = deque(maxlen=_MAX_COMPARED)
    # Those that say most go first, so that one that says little meets every paper that it could be.
    for position in sorted(positions, key=lambda at: (not cards[at]["doi"], not cards[at]["year"])):
        mine = group_of[position]
        fitting = [
            group_of[other]
            for other in earlier
            if group_of[other] is mine
            or (is_same(cards[position], cards[other]) and not _contradict(mine, group_of[other], cards))
        ]
        if not fitting or any(group is not fitting[0] for group in fitting):
            earlier.append(position)
        elif fitting[0] is not mine:
            smaller, larger = sorted((mine, fitting[0]), key=len)
            larger += smaller
            for member in smaller:
                group_of[member] = larger


def _contradict(ours: list[int], theirs: list[int], cards: list[Card]) -> bool:
    """Whole groups are compared, or a record without a DOI would join two papers that each have their own."""
    a, b = (
        {name: value for at in group[:_MAX_COMPARED] for name, value in _identifiers(cards[at])}
        for group in (ours, theirs)
    )
    return any(a[name] != b[name] for name in a.keys() & b.keys())


def _identifiers(card: Card) -> list[tuple[str, str]]:
    doi = without_version(card["doi"] or "")
    known = {name: card["identifiers"].get(name, "") for name in _UNIQUE_IDENTIFIERS}
    known |= {"arxiv": known["arxiv"].partition("v")[0], "preprint" if is_preprint(doi) else "doi": doi}
    return [(name, value) for name, value in known.items() if value]


def _share_an_author(a: Card, b: Card) -> bool:
    return any(same_name(ours, theirs) for ours in a["authors"] for theirs in b["authors"])


def _titles_fit(a: Card, b: Card) -> bool:
    return not a["title"] or not b["title"] or fuzz.partial_ratio(title_key(a["title"]), title_key(b["title"])) >= 85


def _same_by_identifier(a: Card, b: Card) -> bool:
    """The abstracts of a conference share a DOI. A PDF's title may be misread, and a record's translated."""
    same_authors = bool(a["authors"]) and a["authors"] == b["authors"]
    return _titles_fit(a, b) or (a["reader"] != b["reader"] and (same_authors or a["has_body"] or b["has_body"]))


def _years_apart(a: Card, b: Card) -> int:
    return abs(a["year"] - b["year"]) if a["year"] and b["year"] else 0


def _same_by_text(a: Card, b: Card) -> bool:
    """Some texts are a publisher's standard notice."""
    authors_fit = _share_an_author(a, b) or not (a["authors"] and b["authors"])
    return authors_fit and not _years_apart(a, b) and title_key(a["title"]) == title_key(b["title"])


def _same_by_title(a: Card, b: Card) -> bool:
    shorter, longer = sorted((a["length"], b["length"]))
    if a["reader"] == b["reader"] and a["has_body"] and b["has_body"] and longer > 1.5 * shorter + 1000:
        return False  # a conference paper, and the article that grew out of it
    years_apart = _years_apart(a, b)
    likeness = fuzz.ratio(a["opening"], b["opening"]) if a["opening"] and b["opening"] else None
    if likeness is not None and likeness >= 85:
        return years_apart <= 1
    is_long = len(title_words(a["title"])) >= 4
    if a["authors"] and b["authors"]:
        # One reader that gives two abstracts has read two papers. Two readers may have read one differently.
        two_abstracts = likeness is not None and likeness < 60 and (a["reader"] == b["reader"] or not is_long)
        return not years_apart and _share_an_author(a, b) and not two_abstracts
    return not years_apart and is_long and (likeness is None or likeness >= 60)


def _same_by_abstract(a: Card, b: Card) -> bool:
    """For a PDF whose title was misread."""
    return a["reader"] != b["reader"] and _years_apart(a, b) <= 1 and _titles_fit(a, b)


_EVIDENCE: list[tuple[Callable[[Card], Sequence[Hashable]], Callable[[Card, Card], bool]]] = [
    (_identifiers, _same_by_identifier),
    (lambda card: [card["digest"]], _same_by_text),
    (lambda card: [] if is_generic(card["title"]) else [title_key(card["title"])], _same_by_title),
    (lambda card: [card["opening"]] if len(card["opening"]) == OPENING_LENGTH else [], _same_by_abstract),
]


def _reader_rank(reader: str | None) -> int:
    """Records come before every reader of whole papers."""
    return _TEXT_READERS.index(reader) if reader in _TEXT_READERS else -1


def _text_rank(card: Card) -> tuple[bool, bool, int, int]:
    return not card["has_body"], not card["length"], _reader_rank(card["reader"]), -card["length"]


def merge_papers(papers: Sequence[Paper]) -> Paper:
    """One Paper with the text, references and source of the best copy, and the metadata and ids of a record.

    Copies that have lost their blocks count as equals, so the first of them stands for the text.
    """
    text = min(papers, key=lambda paper: _text_rank(make_card(paper)) if paper.blocks else (True, True, 99, 0))
    trusted = sorted(papers, key=lambda paper: (_reader_rank(paper.reader), paper is not text))
    return replace(text, **_metadata([vars(paper) for paper in trusted]))


def merge_cards(cards: Sequence[Card]) -> Card:
    """The card of the Paper that `merge_papers` makes of these."""
    text = min(cards, key=_text_rank)
    trusted = sorted(cards, key=lambda card: (_reader_rank(card["reader"]), card is not text))
    return cast(Card, {**text, **_metadata(trusted)})


def _metadata(trusted: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Each field from the first copy that has it."""
    names = ("id", "title", "authors", "year", "doi", "record")
    fields = {name: copy[name] for copy in reversed(trusted) for name in names if copy.get(name)}
    return fields | {"identifiers": {k: v for copy in reversed(trusted) for k, v in copy["identifiers"].items()}}
