"""What the templates show of the papers together."""

from collections import Counter
from typing import Any, get_args

from ...headings import Kind, kind_of
from ..results import Sentence
from .graph import draw_graph
from .paper import PaperView

MUCH_CITED = 2  # citing papers
NEXT_WEAKEST = 5  # the line between weak and matched is not sharp, so a few from above it are shown too
_KIND_NAMES = {"related": "Related work", "back": "Back matter"}


class Overview:
    def __init__(self, papers: list[PaperView]) -> None:
        self.papers = papers
        self.cited_papers = sorted((p for p in papers if p.incoming), key=lambda paper: -paper.citing_papers)
        self.claims = sum(len(paper.result.claims) for paper in papers)
        self.citances = sum(len(paper.incoming) for paper in papers)
        self.unplaced = sum(len(paper.unplaced) for paper in papers)
        self.without_text = sum(not paper.entry.has_text for paper in papers)
        self.years = sorted({paper.result.year for paper in papers if paper.result.year})
        linked = [(paper, item) for paper in papers for item in paper.incoming if item.citance.links]
        linked.sort(key=lambda pair: pair[1].citance.links[0].score)
        self.weak = [(paper, item) for paper, item in linked if item.citance.status == "weak"]
        self.next_weakest = [(paper, item) for paper, item in linked if item.citance.status == "matched"][:NEXT_WEAKEST]
        self.beyond_abstract = sorted(
            (
                (paper, cited)
                for paper in self.cited_papers
                for cited in paper.cited.values()
                if cited.papers >= MUCH_CITED
                and paper.result.sentences[cited.sentence].role not in ("title", "abstract")
            ),
            key=lambda pair: -pair[1].papers,
        )
        uncited = ((p, [index for index in p.result.claims if index not in p.cited]) for p in self.cited_papers)
        self.uncited = [(paper, claims) for paper, claims in uncited if claims]
        edges = Counter((item.paper, paper.entry) for paper in papers for item in paper.incoming if item.paper)
        self.graph = draw_graph(edges)

    @property
    def sections(self) -> list[tuple[str, str]]:
        """The kinds of section that hold a claim, with their names."""
        present = {_kind(s) for paper in self.papers for s in paper.result.sentences if s.is_claim}
        return [(kind, _KIND_NAMES.get(kind, kind.title())) for kind in get_args(Kind) if kind in present]

    @property
    def index(self) -> list[dict[str, Any]]:
        """What the script lists and searches."""
        return [_listing(paper) for paper in self.papers]


def _listing(paper: PaperView) -> dict[str, Any]:
    result = paper.result

    def quote(index: int) -> dict[str, Any]:
        sentence = result.sentences[index]
        return {
            "n": index,
            "text": result.text_of(index),
            "score": round(sentence.claim_score or 0, 2),
            "place": sentence.place,
            "kind": _kind(sentence),
            "cited": paper.cited[index].papers if index in paper.cited else 0,
        }

    listing: dict[str, Any] = {
        "id": paper.anchor,
        "title": paper.entry.title,
        "by": paper.authors,
        "year": result.year,
        "cited": paper.citing_papers,
        "claims": [quote(index) for index in sorted(result.claims, key=lambda index: index != result.main_claim)],
    }
    if paper.cited:
        listing["citedFor"] = quote(next(iter(paper.cited)))
    if not result.has_text:
        listing["empty"] = True
    elif not result.claims and result.nearest_claim is not None:
        listing["nearest"] = quote(result.nearest_claim)
    return listing


def _kind(sentence: Sentence) -> Kind:
    return "abstract" if sentence.role == "abstract" else kind_of(sentence.section)
