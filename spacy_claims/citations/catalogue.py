"""Which of the papers at hand a reference means. In doubt, none: a wrong link is worse than a missed one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from rapidfuzz import fuzz

from ..paper import Reference
from .cards import Card
from .keys import find_doi, is_generic, is_preprint, name_key, same_name, title_key, title_words, words
from .titles import MAX_REFERENCE_LENGTH, differs_by_slips, title_candidates

_DISTINCTIVE_WORDS = 4  # a shorter title needs the authors to agree as well
_MAX_NAMESAKES = 200  # past this many papers under one key, that key says too little
_PREPRINT = re.compile(r"rxiv|\bcorr\b|preprint|\bssrn\b", re.IGNORECASE)
_DATED_ONCE = re.compile(
    r"\b(?:Proceedings of (?!the (?:Nat|Royal))|In:? Proc|Conference|Workshop|[Tt]hesis|[Dd]issertation)"
)
_IDENTIFIER = re.compile(
    r"arxiv(?:\.org/(?:abs|pdf)/|[:. ]+)(?P<arxiv>\d{4}\.\d{4,5})|\babs/(?P<arxiv_>\d{4}\.\d{4,5})"
    r"|\b(?:pmid|pubmed):? ?(?P<pmid>\d{4,9})\b",
    re.IGNORECASE,
)

Match = tuple[tuple[int, ...], int]  # how strong the evidence is, and a card's position


class Catalogue:
    """An index of cards without duplicates. Papers are named by their position in it, since ids may collide."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = list(cards)
        index: dict[tuple[str, object], list[int]] = defaultdict(list)
        for position, card in enumerate(self.cards):
            keys: list[tuple[str, object]] = [("doi", card["doi"]), ("title", title_key(card["title"]))]
            keys += [(name, re.sub(r"v\d+$", "", card["identifiers"].get(name, ""))) for name in ("arxiv", "pmid")]
            keys += [("author", (name, card["year"])) for name in card["authors"][:1]]
            for key in keys:
                if key[1]:
                    index[key].append(position)
        self._index = dict(index)

    def targets(self, references: Sequence[Reference], *, citing: int | None = None) -> list[int | None]:
        """For each reference of the paper at position `citing`, the position of the paper that it means."""
        matches = [self._match(reference) for reference in references]
        rivals = defaultdict(list)
        for reference, match in zip(references, matches, strict=True):
            if match:
                rivals[match[1]].append((match[0], reference.year))
        targets: list[int | None] = []
        for reference, match in zip(references, matches, strict=True):
            # Two versions of one work, from different years: only one of them is the paper at hand.
            beaten = match and any(year != reference.year and rank >= match[0] for rank, year in rivals[match[1]])
            targets.append(match[1] if match and not beaten and match[1] != citing else None)
        return targets

    def _under(self, kind: str, value: object) -> Sequence[int]:
        positions = self._index.get((kind, value), ())
        return positions if len(positions) <= _MAX_NAMESAKES else ()

    def _match(self, reference: Reference) -> Match | None:
        for step, search in enumerate((self._by_identifier, self._by_title, self._by_authors_and_year)):
            if found := set(search(reference)):
                rank, position = max(found)
                is_alone = all(other == position for other_rank, other in found if other_rank == rank)
                return ((-step, *rank), position) if is_alone else None
        return None

    def _by_identifier(self, reference: Reference) -> Iterator[Match]:
        keys = [("doi", find_doi(reference.doi))]
        for match in _IDENTIFIER.finditer(reference.text):
            keys += [(name.rstrip("_"), value) for name, value in match.groupdict().items() if value]
        for key in keys:
            for position in self._under(*key):
                # The abstracts of a conference share a DOI, so the title decides between them.
                title = title_key(self.cards[position]["title"])
                yield (bool(title) and title in title_key(reference.title or reference.text),), position

    def _by_title(self, reference: Reference) -> Iterator[Match]:
        for stretch, is_part in title_candidates(reference):
            for position in self._under("title", "".join(stretch)):
                card = self.cards[position]
                authors, year = _authors_agree(reference, card), _years_agree(reference, card)
                if authors is False or year is False or _dois_differ(reference, card) or is_generic(card["title"]):
                    continue
                if is_part and not (authors and reference.year == card["year"] and card["reader"] == "pdfium"):
                    continue  # only the reader of a PDF may have missed a subtitle
                if authors or len(stretch) >= _DISTINCTIVE_WORDS:
                    yield (not is_part, len(stretch), bool(authors), reference.year == card["year"]), position

    def _by_authors_and_year(self, reference: Reference) -> Iterator[Match]:
        if not reference.authors:
            return
        names = [name_key(author) for author in reference.authors]
        years = [reference.year + step for step in (0, -1, 1)] if reference.year else []
        text = title_key(reference.text[:MAX_REFERENCE_LENGTH] or reference.title or "")
        for name, year in product({names[0], *_printed_names(reference)[:2]}, (*years, None)):
            namesakes = self._under("author", (name, year))
            for position in namesakes:
                card = self.cards[position]
                if _dois_differ(reference, card) or _years_agree(reference, card) is False or is_generic(card["title"]):
                    continue
                if _has_title_with_slips(reference, text, card):
                    yield (1, year == reference.year), position
                elif year and year == reference.year and _is_untitled(reference):
                    listed = card["authors"][: len(names)] if "et al" in reference.text else card["authors"]
                    if names == listed and (len(names) > 1 or len(namesakes) == 1):
                        yield (0, True), position


def _has_title_with_slips(reference: Reference, text: str, card: Card) -> bool:
    title = title_words(card["title"])
    key = "".join(title)
    return bool(fuzz.partial_ratio(key, text, score_cutoff=80)) and any(
        not is_part and fuzz.ratio(key, "".join(stretch), score_cutoff=80) and differs_by_slips(title, stretch)
        for stretch, is_part in title_candidates(reference)
    )


def _is_untitled(reference: Reference) -> bool:
    """As in physics and chemistry, where an entry gives authors, journal, volume, page and year."""
    names = {word for author in reference.authors for word in words(author)}
    others = [word for word in words(reference.text) if len(word) > 3 and word.isalpha() and word not in names]
    return not reference.title and len(others) <= 4


def _authors_agree(reference: Reference, card: Card) -> bool | None:
    """None where either side names nobody."""
    named = [*map(name_key, reference.authors), *_printed_names(reference)]
    if any(same_name(ours, theirs) for ours in card["authors"] for theirs in named):
        return True
    return False if card["authors"] and reference.authors else None


def _printed_names(reference: Reference) -> list[str]:
    """Every word before the title, since a given name may have been taken for the family name."""
    return words(reference.text[:200].partition((reference.title or "")[:20] or "\n")[0])


def _years_agree(reference: Reference, card: Card) -> bool | None:
    """An article is often online the year before it is in print, and a preprint for longer than that."""
    if not reference.year or not card["year"]:
        return None
    is_early = _PREPRINT.search(reference.text) or is_preprint(card["doi"]) or "arxiv" in card["identifiers"]
    leeway = 3 if is_early else 0 if _DATED_ONCE.search(reference.text) else 1
    return abs(reference.year - card["year"]) <= leeway


def _dois_differ(reference: Reference, card: Card) -> bool:
    cited, doi = find_doi(reference.doi), card["doi"]
    if not cited or not doi or is_preprint(cited) != is_preprint(doi):
        return False
    return not doi.startswith(cited) and not cited.startswith(doi)  # a line break may have cut one short
