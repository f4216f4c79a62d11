import pickle

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import Adam

from spacy_claims import Citance, add_citances
from spacy_claims.training.corpus import make_example
from spacy_claims.training.links.labels import add_gold_link

LIME = "Lime trees lower afternoon air temperature by 2.4 degrees (Marlowe, 2019)."
UNRELATED = "Kinase inhibitors prolong survival in metastatic melanoma [12]."


def links(nlp, doc, *citances):
    add_citances(doc, citances)
    return nlp(doc)._.links


def rows(doc):
    return [(k.citance.text, k.span.text, round(k.score, 5), k.weak, k.abstract_only, k.facets) for k in doc._.links]


@pytest.mark.parametrize("preset", ["fast", "accurate"])
def test_a_preset_finds_the_sentence_and_marks_a_mismatch_as_weak(nlp, paper, preset):
    nlp.add_pipe("cited_span_linker", config={"preset": preset})
    found = links(nlp, paper, LIME, UNRELATED)
    assert found[0].span.text.startswith("Lime trees") and not found[0].weak and found[0].facets == ("result",)
    (mismatch,) = [link for link in found if link.citance.text == UNRELATED]
    assert mismatch.weak and not mismatch.abstract_only and mismatch.score < found[0].score / 4


def test_an_abstract_with_no_good_match_is_not_called_weak(linker):
    (link,) = links(linker, linker.make_doc("Lime trees cool streets. Saplings need water."), UNRELATED)
    assert link.abstract_only and not link.weak


@pytest.mark.parametrize("citance", ["Infrared thermometers", "Street trees and urban heat", "Results"])
def test_headings_and_titles_are_not_linked(linker, paper, citance):
    assert {link.span._.role for link in links(linker, paper, citance)} <= {"abstract", "body"}


def test_a_title_is_linked_where_there_is_nothing_else(linker, read):
    (link,) = links(linker, read.from_sections("Street trees", []), UNRELATED)
    assert link.span.text == "Street trees" and link.abstract_only


@pytest.mark.parametrize(("marker", "opening"), [("[1]", "Lime trees"), ("[2]", "Young saplings")])
def test_the_words_at_this_papers_marker_decide(linker, paper, marker, opening):
    text = "Lime trees lower air temperature [1], but young saplings die in a drought [2]."
    citance = Citance(text, marker=(text.index(marker), text.index(marker) + 3))
    assert links(linker, paper, citance)[0].span.text.startswith(opening)


def test_a_bare_pointer_borrows_the_sentence_before(linker, paper):
    best = links(linker, paper, Citance("See [4] for details.", previous="Saplings die in a drought unless watered."))[
        0
    ]
    assert best.span.text.startswith("Young saplings") and not best.weak


@pytest.mark.parametrize("citance", ["[4]", "the of and", "引用された文", "A" * 5000, "(" * 2000])
def test_a_citance_that_says_nothing_gets_one_weak_link(linker, paper, citance):
    (link,) = links(linker, paper, citance)
    assert link.weak and 0 <= link.score < 0.1


@pytest.mark.parametrize(("settings", "count"), [({"closeness": 0, "max_links": 5}, 5), ({"closeness": 1}, 1)])
def test_settings_choose_how_many_links(nlp, paper, settings, count):
    nlp.add_pipe("cited_span_linker", config={"preset": "fast", **settings})
    scores = [link.score for link in links(nlp, paper, LIME)]
    assert len(scores) == count and scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("settings", [{"max_links": 0}, {"closeness": 2.0}, {"threshold": -1.0}])
def test_settings_out_of_range_are_refused(nlp, settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        nlp.add_pipe("cited_span_linker", config=settings)


def test_docs_with_nothing_to_link(linker, paper):
    assert linker(paper)._.links == linker("")._.links == links(linker, linker.make_doc(""), LIME) == []


def test_a_result_does_not_depend_on_its_batch(linker, example):
    alone = rows(linker(example.predicted.copy()))
    empty, other = linker.make_doc(""), linker.make_doc("Trees are tall. Limes are green.")
    for doc in (empty, other):
        add_citances(doc, [UNRELATED, LIME])
    assert rows(list(linker.pipe([empty, other, linker.make_doc("No citances."), example.predicted]))[-1]) == alone


def test_the_linker_and_its_docs_survive_saving(linker, example, tmp_path):
    doc = linker(example.predicted.copy())
    linker.to_disk(tmp_path)
    from_bytes = spacy.blank("en")
    from_bytes.add_pipe("cited_span_linker").from_bytes(linker.get_pipe("cited_span_linker").to_bytes())
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(linker))):
        assert rows(copy(example.predicted.copy())) == rows(doc) != []
    packed = DocBin(docs=[doc], store_user_data=True).to_bytes()
    assert rows(next(DocBin().from_bytes(packed).get_docs(linker.vocab))) == rows(doc)


def test_fine_tuning_moves_a_preset_towards_new_labels(linker, paper):
    add_gold_link(paper, LIME, [s for s in paper.sents if s.text.startswith("Summers")], ["aim"])
    examples, optimizer = [make_example(paper)], Adam(0.05)
    linker.initialize(lambda: examples)
    assert linker.evaluate(examples)["links_top1"] == 0
    for _ in range(40):
        linker.update(examples, sgd=optimizer)
    best = linker(examples[0].predicted)._.links[0]
    assert best.span.text.startswith("Summers") and "aim" in best.facets


def test_examples_without_labels_teach_nothing(linker, paper):
    add_citances(paper, LIME)
    assert linker.update([make_example(paper)], sgd=Adam(0.1)) == {"cited_span_linker": 0}


def test_an_example_that_lost_its_citances_is_refused(linker, example):
    with pytest.raises(ValueError, match="different citances"):
        linker.update([Example(linker.make_doc(example.text), example.reference)])


@pytest.mark.parametrize(("citance", "facets", "message"), [(" ", [], "text"), (LIME, ["Results"], "not a facet")])
def test_bad_gold_links_are_refused(paper, citance, facets, message):
    with pytest.raises(ValueError, match=message):
        add_gold_link(paper, citance, [], facets)
