"""The same paper, given more than once. The authors and works are made up."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_claims.citations import group_duplicates, make_card, merge_cards, merge_papers
from spacy_claims.paper import Block, Paper, Reference

ABSTRACT = Block(
    "We grew moss on forty stones for three winters, half of them under a net, and weighed it every month. "
    "Shaded moss gained twice as much weight as moss in the sun.",
    "abstract",
)
OTHER = Block("Snails were offered paths of copper, tin and wood, and kept off the first of these.", "abstract")
RECORD = Paper(
    id="record",
    title="Moss grows faster in shade",
    authors=["Aaro, Bo"],
    year=2004,
    doi="10.1234/moss",
    identifiers={"pmid": "17"},
    record={"Keywords": "moss"},
    reader="ris",
    source="export.ris",
    blocks=[ABSTRACT],
)
PDF = Paper(
    id="pdf",
    title="MOSS GROWS FASTER IN SHADE",
    authors=["Bo Aaro"],
    identifiers={"arxiv": "0401.00001"},
    references=[Reference(text="Bexley 1999.")],
    reader="pdfium",
    source="moss.pdf",
    blocks=[ABSTRACT, Block("The body, as the PDF has it, with its running heads.")],
)
XML = replace(PDF, id="xml", reader="jats", source="moss.xml", blocks=[ABSTRACT, Block("The body.")])
BARE = replace(RECORD, doi=None, identifiers={}, blocks=[])
EDITORIAL = replace(BARE, title="Editorial")


def groups(*papers):
    return group_duplicates(map(make_card, papers))


SAME = {
    "a record and its PDF": (RECORD, PDF),
    "a DOI as an address": (RECORD, replace(BARE, title=None, doi="https://doi.org/10.1234/MOSS")),
    "a PubMed id": (RECORD, replace(BARE, title=None, identifiers={"pmid": "17"})),
    "a DOI and a misread title": (RECORD, replace(PDF, title="Research article", doi="10.1234/moss")),
    "an abstract and no title": (RECORD, replace(PDF, title=None)),
    "online first": (RECORD, replace(BARE, year=2005, blocks=[ABSTRACT])),
    "a preprint": (RECORD, replace(PDF, doi="10.48550/arXiv.0401.00001")),
    "two revisions": (replace(RECORD, doi="10.12688/moss.4767.1"), replace(PDF, doi="10.12688/moss.4767.2")),
    "a record with no abstract": (RECORD, BARE),
    "one text twice": (Paper(blocks=[OTHER]), Paper(blocks=[OTHER])),
}
DIFFERENT = {
    "two DOIs": (RECORD, replace(RECORD, doi="10.1234/fern", identifiers={})),
    "a talk and an article": (RECORD, replace(PDF, year=2001)),
    "the same, undated": (PDF, replace(PDF, identifiers={}, blocks=[ABSTRACT, Block("More. " * 999)])),
    "a yearly report": (BARE, replace(BARE, year=2005)),
    "other authors": (BARE, replace(BARE, authors=["Cole, Di"])),
    "another abstract": (RECORD, replace(BARE, blocks=[OTHER])),
    "editorials": (EDITORIAL, EDITORIAL),
    "letters": (replace(BARE, title="Letter to the Editor"), replace(BARE, title="Letter to the editor")),
    "a short title alone": (Paper(title="Moss"), Paper(title="Moss")),
    "a second part": (RECORD, replace(PDF, title=f"{RECORD.title} II", blocks=[OTHER])),
    "one meeting's DOI": (RECORD, replace(BARE, title="Why snails avoid copper", doi=RECORD.doi)),
    "nothing known": (Paper(), Paper()),
}


@pytest.mark.parametrize("pair", SAME.values(), ids=SAME)
def test_copies_are_grouped(pair):
    assert len(groups(*pair)) == 1


@pytest.mark.parametrize("pair", DIFFERENT.values(), ids=DIFFERENT)
def test_different_papers_are_not(pair):
    assert groups(*pair) == [[0], [1]]


def test_the_best_text_comes_first():
    assert groups(BARE, EDITORIAL, RECORD, PDF, XML) == [[4, 3, 2, 0], [1]]


def test_a_record_that_fits_two_papers_joins_neither():
    assert groups(BARE, RECORD, replace(BARE, doi="10.1234/fern")) == [[0], [1], [2]]


def test_a_merged_paper_has_the_best_text_and_the_records_metadata():
    merged = merge_papers([PDF, RECORD, XML])
    text = {name: getattr(XML, name) for name in ("blocks", "references", "source", "reader")}
    assert merged == replace(RECORD, identifiers={"pmid": "17", "arxiv": "0401.00001"}, **text)
    assert merge_cards([make_card(paper) for paper in (PDF, RECORD, XML)]) == make_card(merged)
    assert XML.id == "xml"


def test_merging_needs_no_text():
    merged = merge_papers([replace(paper, blocks=[]) for paper in (PDF, RECORD)])
    assert (merged.id, merged.source) == ("record", "moss.pdf")


@given(st.lists(st.sampled_from([paper for pair in (*SAME.values(), *DIFFERENT.values()) for paper in pair])))
def test_every_paper_is_in_one_group_and_no_group_has_two_journal_dois(papers):
    found = groups(*papers)
    assert sorted(position for group in found for position in group) == list(range(len(papers)))
    for group in found:
        assert not {"10.1234/moss", "10.1234/fern"} <= {papers[position].doi for position in group}
