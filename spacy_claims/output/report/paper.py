"""What the templates show of one paper."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ..catalogue import Catalogue, Entry, Passage, Place, best_passage, citing_papers
from ..results import CitanceResult, CitationResult, Result
from .pages import address, anchor

MAX_AUTHORS = 6


class Incoming(NamedTuple):
    """A sentence that cites this paper."""

    citance: CitanceResult
    paper: Entry | None
    place: Place | None
    passage: Passage | None

    @property
    def words(self) -> tuple[str, str, str]:
        """The sentence before its marker, the marker, and after it."""
        text, (start, end) = self.citance.text, self.citance.marker or (0, 0)
        return text[:start], text[start:end], text[end:]


class Outgoing(NamedTuple):
    """A citation that this paper makes to another at hand."""

    citation: CitationResult
    paper: Entry
    passage: Passage | None


class Cited(NamedTuple):
    """A sentence, and the citances that match it, the best first."""

    sentence: int
    papers: int
    citances: list[Incoming]

    @property
    def citers(self) -> str:
        labels = dict.fromkeys(item.paper.label for item in self.citances if item.paper)
        named = list(labels)[:2]
        if not named:
            return "those who cite it"
        return ", ".join(named) + (f" and {self.papers - len(named)} more" if self.papers > len(named) else "")


class Section(NamedTuple):
    name: str
    start: int
    length: int
    paragraphs: list[list[int]]


class PaperView:
    def __init__(self, result: Result, catalogue: Catalogue) -> None:
        self.result = result
        self.entry = catalogue.entries[result.id]
        self.anchor = anchor(result.id)
        self.citing_papers = citing_papers(result.citances)
        self.incoming = [
            Incoming(citance, *catalogue.citing(citance), best_passage(result, citance) if citance.links else None)
            for citance in result.citances
        ]
        self.weak = [item for item in self.incoming if item.citance.status == "weak"]
        self.unplaced = [item for item in self.incoming if item.citance.status in ("abstract only", None)]
        self.outgoing: dict[int, list[Outgoing]] = {}
        for citation in result.citations:
            paper, passage = catalogue.cited(result, citation)
            if paper:
                self.outgoing.setdefault(citation.sentence, []).append(Outgoing(citation, paper, passage))

    @property
    def authors(self) -> str:
        names = [" ".join(reversed(name.split(", ", 1))) for name in self.result.authors]
        return ", ".join(names) if len(names) <= MAX_AUTHORS else f"{', '.join(names[: MAX_AUTHORS - 1])} et al."

    @cached_property
    def cited(self) -> dict[int, Cited]:
        """The most cited first. A weak match does not make a sentence cited."""
        matching = defaultdict(list)
        weight: dict[int, float] = defaultdict(float)
        links = [(link, item) for item in self.incoming for link in item.citance.links]
        for link, item in sorted(links, key=lambda pair: -pair[0].score):
            if item.citance.status == "matched":
                matching[link.sentence].append(item)
                weight[link.sentence] += link.score
        found = [Cited(i, citing_papers(item.citance for item in items), items) for i, items in matching.items()]
        found.sort(key=lambda cited: (-cited.papers, -weight[cited.sentence], cited.sentence))
        return {cited.sentence: cited for cited in found}

    @property
    def facets(self) -> list[tuple[str, int]]:
        return Counter(facet for citance in self.result.citances for facet in citance.facets).most_common()

    @cached_property
    def doubted(self) -> set[int]:
        """The sentences that are the best match of a weak citation."""
        return {item.citance.links[0].sentence for item in self.weak}

    @property
    def sections(self) -> list[Section]:
        sentences, paragraph_starts = self.result.sentences, set(self.result.paragraphs)
        sections = []
        for name, members in groupby(range(len(sentences)), lambda index: sentences[index].place):
            paragraphs: list[list[int]] = []
            for index in members:
                sentence = sentences[index]
                if not paragraphs or sentence.start in paragraph_starts or sentence.role != sentences[index - 1].role:
                    paragraphs.append([])
                paragraphs[-1].append(index)
            start, end = sentences[paragraphs[0][0]].start, sentences[paragraphs[-1][-1]].end
            sections.append(Section(name, start, max(end - start, 1), paragraphs))
        return sections

    def pieces(self, index: int) -> Iterator[tuple[str, list[Outgoing]]]:
        """A sentence cut at the markers that lead somewhere. A range such as [3-7] leads to several papers."""
        text, sentence = self.result.text, self.result.sentences[index]
        position = sentence.start
        for (start, end), targets in groupby(self.outgoing[index], lambda o: (o.citation.start, o.citation.end)):
            start = max(start, position)
            yield text[position:start], []
            yield text[start:end], list(targets)
            position = max(end, position)
        yield text[position : sentence.end], []

    def jump(self, target: Outgoing) -> str:
        return address(target.paper, target.passage.sentence if target.passage else None, part=self.entry.part)

    @property
    def citing_sentences(self) -> dict[int, list[int]]:
        """For each reference that is not at hand, the sentences that cite it."""
        found = defaultdict(list)
        for citation in self.result.citations:
            if citation.reference is not None and not self.result.target_of(citation):
                found[citation.reference].append(citation.sentence)
        return dict(found)
