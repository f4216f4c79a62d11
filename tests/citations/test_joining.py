"""Citances across papers. The authors and works are made up."""

import json

import pytest
from spacy.tokens import DocBin

from spacy_claims import add_citances, connect
from spacy_claims.assembly import make_doc
from spacy_claims.citations import citing_record, join, resolve_citations
from spacy_claims.paper import Block, Paper, Reference

MOSS = "Aaro B. Moss grows faster in shade. Bog. 2004;3:1."
FERNS = "Cole D. Counting ferns from the air. Bog. 2001;1:1."


@pytest.fixture
def make(nlp):
    def make(title, text, *references, id=""):
        paper = Paper(id=id, title=title, blocks=[Block(title, "title"), Block(text)])
        paper.references = [Reference(text=text, label=str(n)) for n, text in enumerate(references, 1)]
        resolve_citations(paper)
        return make_doc(nlp, paper)

    return make


@pytest.fixture
def moss(make):
    return make("Moss grows faster in shade", "It does, on each of the forty stones that we saw [1].", MOSS, id="moss")


def test_a_citance_knows_its_marker_and_its_place(make, moss):
    citing = make("Snails", "Ferns [1] are few. Moss likes shade [2], they say [2].", FERNS, MOSS, id="snails")
    connect([moss, citing])
    (citance,) = moss._.citances
    assert citance.text == citing.text[slice(*citance.citing_offsets)] == "Moss likes shade [2], they say [2]."
    assert (citance.marker, citance.previous, citance.citing_id) == ((17, 20), "Ferns [1] are few.", "snails")
    assert citing._.citances == []


def test_a_title_or_heading_is_no_previous_sentence(make, moss):
    connect([moss, make("Snails", "Moss likes shade [1].", MOSS)])
    assert moss._.citances[0].previous is None


def test_connecting_again_changes_nothing_and_keeps_the_users_citances(nlp, make, moss):
    add_citances(moss, ["Moss is shy."])
    docs = connect(iter([moss, make("Snails", "Moss likes shade [1].", MOSS)]))
    once = moss._.citances
    reloaded = DocBin().from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    assert [citance.text for citance in once] == ["Moss is shy.", "Moss likes shade [1]."]
    assert connect(docs)[0]._.citances == connect(reloaded)[0]._.citances == once


@pytest.mark.parametrize("id", ["", "same"])
def test_papers_whose_ids_do_not_tell_them_apart_get_ids_that_do(make, moss, id):
    citing = [make(title, "Moss likes shade [1].", MOSS, id=id) for title in ("Slugs", "Toads")]
    connect([moss, *citing])
    connect([moss, *reversed(citing)])
    ids = [citance.citing_id for citance in moss._.citances]
    assert ids == [doc._.paper.id for doc in citing]
    assert all(ids) and len(set(ids)) == 2


def test_a_paper_given_twice_cites_once_and_both_copies_are_cited(make, moss):
    text = "Moss likes shade [1], and so do the snails that eat it."
    copy = moss.copy()
    connect([moss, make("Snails", text, MOSS, id="a"), make("Snails", text, MOSS, id="b"), copy])
    assert [citance.citing_id for citance in moss._.citances] == ["a"]
    assert copy._.citances == moss._.citances


def test_a_doc_that_the_user_gave_references_cites_too(nlp, moss):
    own = nlp("Snails hide. Aaro (2004) says that moss does too.")
    own._.paper = Paper(id="own", references=[Reference(text=MOSS)])
    connect([moss, own])
    assert [citance.text for citance in moss._.citances] == ["Aaro (2004) says that moss does too."]
    assert [citation.marker.text for citation in own._.citations] == ["Aaro (2004)"]


def test_plain_and_empty_docs_are_left_alone(nlp):
    docs = connect([nlp(""), nlp("Moss grows [1].")])
    assert [doc.user_data for doc in docs] == [{}, {}]


def test_the_join_runs_on_json_and_lists_what_is_missing(make, moss):
    again = "D. Cole. 2001. Counting Ferns From the Air. doi:10.1234/ferns"
    docs = [
        moss,
        make("Slugs", "See [1], [2], [2] and [3].", MOSS, "Elvin F. Editorial. Bog. 2015.", FERNS, id="slugs"),
        make("Toads", "See [1].", again, "Elvin F. Editorial. Fen. 2016.", id="toads"),
    ]
    joined = join(json.loads(json.dumps(citing_record(doc))) for doc in docs)
    assert joined.targets == [[None], [0, None, None], [None, None]]
    assert [len(citances) for citances in joined.citances] == [1, 0, 0]
    assert [(work["year"], work["doi"], work["cited_by"], work["citations"]) for work in joined.missing] == [
        (2001, "10.1234/ferns", ["slugs", "toads"], 2),
        (2015, None, ["slugs"], 2),
        (2016, None, ["toads"], 0),
    ]
