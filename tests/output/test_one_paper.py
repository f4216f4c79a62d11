import json
from collections import Counter

import pytest

from spacy_claims import render
from spacy_claims.output import as_json, as_text
from spacy_claims.output.catalogue import Entry
from spacy_claims.output.report.graph import MAX_PAPERS, draw_graph


def test_the_terminal_shows_claims_by_confidence_then_the_summary(garden):
    text = as_text(garden.docs[0], width=60)
    order = ["Straw mulch and weeds", "0.95  Soil stayed", "[Results, p. 4]", "0.80  Mulch", "Summary", "weak, 0.10"]
    positions = [" ".join(text.split()).index(" ".join(words.split())) for words in order]
    assert positions == sorted(positions)
    assert max(map(len, text.splitlines())) <= 60


@pytest.mark.parametrize(
    ("claims", "main"),
    [
        ({"Hoes": 0.6, "We also": 0.9, "Rakes": 0.99}, "Hoes"),
        ({"We also": 0.6, "Rakes": 0.99}, "We also"),
        ({"We also": 0.9, "Tools": 0.6}, "Tools"),
        ({"Rakes": 0.99, "Tools": 0.6}, "Tools"),
    ],
)
def test_the_main_claim_is_the_one_that_the_authors_put_forward(garden, read, claims, main):
    sections = [("Abstract", "Hoes work. We also dug."), ("Results", "Rakes broke."), ("Conclusion", "Tools matter.")]
    paper = json.loads(as_json(garden.annotate(read.from_sections("Title", sections), claims=claims)))
    assert paper["text"].startswith(main, paper["sentences"][paper["main_claim"]]["start"])


def test_a_paper_with_no_claim_shows_the_nearest_sentence(garden, read):
    doc = garden.annotate(read.from_sections("Title", [("Abstract", "We dug. Hoes may work.")]), claims={"Hoes": 0.3})
    assert "The nearest:\n  0.30  Hoes may work." in as_text(doc)
    assert 'class="score unsure">0.30' in render(doc)
    assert json.loads(as_json(doc))["main_claim"] is None


def test_text_cannot_drive_the_terminal(garden, read):
    doc = garden.annotate(read.from_sections("A \x1b[2Jtitle", [("Abstract", ["We \x9b31mwin."])]), claims={"We": 0.9})
    assert "win." in as_text(doc)
    assert not {"\x1b", "\x9b"} & set(as_text(doc) + as_json(doc))


def test_an_empty_or_unanalysed_doc_can_be_shown(nlp):
    for doc in (nlp(""), nlp("Nothing has run. No sentence is set.")):
        assert "No sentence reads as a claim." in as_text(doc)
        assert json.loads(as_json(doc))["text"] == doc.text
        assert "<article" in render(doc)


def test_a_notebook_shows_the_same_markings_with_no_script(garden):
    html = render(garden.docs[0])._repr_html_()
    assert 'class="s claim cited"' in html
    assert "Cover cools the soil" in html
    assert "<script" not in html


def test_a_large_graph_keeps_the_best_connected_and_leaves_no_paper_alone():
    papers = [Entry(str(n), str(n), "", 2000, None, None, True, 1) for n in range(200)]
    pairs = [(papers[n], papers[n + 1]) for n in range(100, 200, 2)] + [(paper, papers[0]) for paper in papers[1:12]]
    graph = draw_graph(Counter(pairs))
    assert (graph.nodes[0].paper.id, graph.nodes[0].cited_by) == ("0", 11)
    assert (len(graph.nodes), graph.left_out) == (MAX_PAPERS, 112 - MAX_PAPERS)
    assert {row for arc in graph.arcs for row in (arc.citing, arc.cited)} == set(range(MAX_PAPERS))
