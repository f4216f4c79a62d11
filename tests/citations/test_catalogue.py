"""Matching references to the papers at hand. The authors and works are made up."""

import pickle

import pytest

from spacy_claims import Paper, Reference
from spacy_claims.citations import Catalogue, catalogue, make_card
from spacy_claims.citations.references import complete_references

MOSS = "Moss grows faster in deep shade"
PAPERS = {
    "moss": Paper(title=MOSS, authors=["Aaro, Bo", "Bexley, Cy"], year=2004, doi="10.1234/moss"),
    "part 1": Paper(title="Snails of the northern bogs. Part I", authors=["Di Cole"], year=2010),
    "talk": Paper(title="Counting ferns from the air", authors=["van Dijk E"], year=2001),
    "article": Paper(title="Counting Ferns from the Air", authors=["van Dijk E"], year=2002),
    "editorial": Paper(title="Editorial", authors=["Elvin, Fay"], year=2015),
    "short": Paper(title="Peat", authors=["Fenn, Gil"], year=1999),
    "bare": Paper(title="Supervised sorting of lichens with vitamin A"),
    "preprint": Paper(title="Reeds bend", authors=["Gale, Hu"], year=2023, identifiers={"arxiv": "2301.01234v2"}),
    "subtitle missed": Paper(title="Kelp in warm water", authors=["Ida Holm"], year=2012, reader="pdfium"),
}


def targets(*texts, papers=PAPERS, citing=None):
    references = complete_references([Reference(text=text) for text in texts])
    index = pickle.loads(pickle.dumps(Catalogue(map(make_card, papers.values()))))
    return [None if at is None else list(papers)[at] for at in index.targets(references, citing=citing)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Anon. Untitled. https://doi.org/10.1234/MOSS.", "moss"),
        ("Anon. Untitled. arXiv:2301.01234.", "preprint"),
        (f"Aaro B, Bexley C. {MOSS}. Bog. 2004;3:1.", "moss"),
        (f"Aaro B, Bexley C. {MOSS}. Bog. 2005;3:1.", "moss"),
        (f"B. Aaro and C. Bexley, {MOSS}, Bog Lett. 3 (2004) 1.", "moss"),
        ("Bo Aaro. 2004. Moss Grows Fas- ter in the Deep Shade. Bog.", "moss"),
        ("Bo Aaro. 2004. Moss grows fastr in deep shade. Bog.", "moss"),
        ("Aaro Bo and Cy Bexley. 2004. Moss grows fastr in deep shade. Bog.", "moss"),
        ("B. Aaro and C. Bexley, Bog Lett. 3, 1205 (2004).", "moss"),
        ("Ed van Dijk. 2001. Counting ferns from the air. In Proc. of Ferns.", "talk"),
        ("Ed van Dijk. 2002. Counting ferns from the air. Fern Letters.", "article"),
        ("Fenn, G. (1999). Peat. Bog Press.", "short"),
        ("Jo Ivar. 2020. Supervised sorting of lichens with vitamin A. Bog.", "bare"),
        ("Hu Gale. 2021. Reeds bend. Bog.", "preprint"),
        ("Ida Holm. 2012. Kelp in warm water: a survey. Bog.", "subtitle missed"),
    ],
)
def test_a_reference_finds_its_paper(text, expected):
    assert targets(text) == [expected]


WRONG = {
    "another DOI": f"Aaro B. {MOSS}. Bog. 2004. doi:10.1234/fern",
    "another year": f"Aaro B. {MOSS}. Bog. 2008;3:1.",
    "the talk before the article": f"Bo Aaro. 2003. {MOSS}. In Proceedings of the Moss Workshop.",
    "other authors": f"Ivar J. {MOSS}. Bog. 2004;3:1.",
    "a longer title": f"Aaro B. {MOSS} and wet soil. Bog. 2004;3:1.",
    "a longer title, by a comma": f"Aaro B. {MOSS}, but not in Lund. Bog. 2004;3:1.",
    "a subtitle": f"Aaro B. {MOSS}: a replication. Bog. 2004;3:1.",
    "a second part": f"Aaro B. {MOSS}. Part II. Bog. 2004;3:1.",
    "a correction": f"Aaro B. Correction to: {MOSS}. Bog. 2004;3:1.",
    "a shorter title": "Aaro B, Bexley C. Moss grows faster. Bog. 2004;3:1.",
    "one other word": "Aaro B, Bexley C. Moss grows slower in deep shade. Bog. 2004;3:1.",
    "another number": "Cole D. Snails of the northern bogs. Part II. Bog. 2010;3:1.",
    "a prefix": "Jo Ivar. 2020. Unsupervised sorting of lichens with vitamin A. Bog.",
    "no letter": "Jo Ivar. 2020. Supervised sorting of lichens with vitamin. Bog.",
    "the same authors and year": "Aaro B, Bexley C. Why snails avoid copper. Bog. 2004;3:1.",
    "no title and fewer authors": "B. Aaro, Bog Lett. 3, 1205 (2004).",
    "either version": "Ed van Dijk. Counting ferns from the air.",
    "a generic title": "Elvin F. Editorial. Bog. 2015;3:1.",
    "a journal with a paper's name": "Ivar J. On digging. Peat. 1999;3:1.",
    "nothing": "",
}


@pytest.mark.parametrize("text", WRONG.values(), ids=WRONG)
def test_a_near_miss_is_no_match(text):
    assert targets(text) == [None]


def test_a_paper_does_not_cite_itself():
    assert targets(f"Aaro B. {MOSS}. Bog. 2004.", citing=0) == [None]


def test_of_two_versions_in_one_list_only_the_one_at_hand_matches():
    assert targets(f"Aaro B. {MOSS}. Bog. 2003;1:1.", f"Aaro B. {MOSS}. Fen. 2004;3:1.") == [None, "moss"]


def test_abstracts_that_share_a_doi_are_told_apart_by_title():
    papers = {title: Paper(title=title, doi="10.1234/meeting") for title in ("Moss at night", "Ferns by day")}
    assert targets("Aaro B. Ferns by day. doi:10.1234/meeting", "doi:10.1234/meeting", papers=papers) == [
        "Ferns by day",
        None,
    ]


def test_a_reference_is_compared_with_few_of_many_papers(monkeypatch):
    papers = {n: Paper(title=f"Moss on plot {n}", authors=[f"Aaro{n % 500}, B"], year=2004) for n in range(2000)}
    compared = []
    monkeypatch.setattr(catalogue, "_dois_differ", lambda reference, card: compared.append(card))
    references = [Reference(title=f"Moss on plot {n}", authors=("Aaro7",), year=2004) for n in (507, 5007)]
    assert Catalogue(map(make_card, papers.values())).targets(references) == [507, None]
    assert len(compared) < 10
