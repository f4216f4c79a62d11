"""All three components, with their bundled weights, in the pipelines that users have."""

import pickle
import subprocess
import sys

import pytest
import spacy
import srsly
from spacy.tokens import DocBin

from spacy_claims import PaperReader, add_citances, connect
from spacy_claims.errors import NewerFormatError
from spacy_claims.pipeline import base

COMPONENTS = ("claim_classifier", "cited_span_linker", "extractive_summariser")
# Made up.
TEXT = (
    "Weeds reduce the yield of beans in New South Wales. We spread wheat straw on twenty plots in March 2019. "
    "Weeds were counted every week until harvest. These results show that straw mulch halves weed growth."
)
CITANCE = "Straw mulch is known to halve the growth of weeds [3]."


def with_components(nlp, preset="fast"):
    for name in COMPONENTS:
        nlp.add_pipe(name, config={"preset": preset})
    return nlp


def analyse(nlp):
    doc = nlp.make_doc(TEXT)
    add_citances(doc, [CITANCE])
    return nlp(doc)


def results(doc):
    links = [(link.citance.text, link.span.text, round(link.score, 3), link.facets) for link in doc._.links]
    scores = [(round(s._.claim_score, 3), s._.summary_reasons) for s in doc.sents]
    return [claim.text for claim in doc._.claims], links, doc._.summary_text, scores


def assert_sensible(doc):
    last = list(doc.sents)[-1]
    assert doc._.claims == [last]
    assert doc._.links[0].span == last
    assert last in doc._.summary


@pytest.fixture(scope="module", params=base.PRESETS)
def pipeline(request):
    return with_components(spacy.blank("en"), request.param)


def test_a_saved_pipeline_never_reads_the_presets(pipeline, tmp_path, monkeypatch):
    expected = results(analyse(pipeline))
    pipeline.to_disk(tmp_path / "saved")
    monkeypatch.setattr(base, "PRESET_FOLDER", tmp_path / "gone")
    assert results(analyse(spacy.load(tmp_path / "saved"))) == expected
    assert results(analyse(with_components(spacy.blank("en")).from_bytes(pipeline.to_bytes()))) == expected


def test_results_survive_docbin_pickle_and_initialize(pipeline):
    doc = analyse(pipeline)
    assert_sensible(doc)
    stored = DocBin(store_user_data=True).from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes())
    assert results(next(stored.get_docs(spacy.blank("en").vocab))) == results(doc)
    copy = pickle.loads(pickle.dumps(pipeline))
    copy.initialize()
    assert results(analyse(copy)) == results(doc)


@pytest.mark.parametrize("text", ["", " \n ", "?"])
def test_next_to_no_text(pipeline, text):
    doc = pipeline.make_doc(text)
    add_citances(doc, [CITANCE])
    doc = pipeline(doc)
    assert (doc.text, doc._.claims) == (text, [])


def test_two_processes_after_torch_has_used_two_threads():
    program = f"""
import spacy, torch
torch.set_num_threads(2)
nlp = spacy.blank("en")
for name in {COMPONENTS}:
    nlp.add_pipe(name)
torch.ones(999, 999) @ torch.ones(999, 999)
first = nlp({TEXT!r})
for doc in nlp.pipe([first.text] * 4, n_process=2, batch_size=1):
    print(len(doc._.claims), doc._.summary_text == first._.summary_text)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True, timeout=240).split() == ["1", "True"] * 4


@pytest.mark.parametrize("merge_first", [True, False])
def test_beside_merged_entities(nlp, merge_first):
    with_components(nlp).add_pipe("entity_ruler", first=True).add_patterns(
        [{"label": "GPE", "pattern": "New South Wales"}]
    )
    nlp.add_pipe("merge_entities", **({"after": "entity_ruler"} if merge_first else {}))
    doc = analyse(nlp)
    assert "New South Wales" in [token.text for token in doc]
    assert_sensible(doc)


@pytest.mark.parametrize("parser_first", [True, False])
def test_beside_a_parser(root, parser_first):
    nlp = pytest.importorskip("en_core_web_sm").load()
    theirs = nlp(TEXT)
    for name in COMPONENTS:
        nlp.add_pipe(name, config={"preset": "fast"}, **({} if parser_first else {"before": "tok2vec"}))
    doc = analyse(nlp)
    assert [(t.text, t.dep_, t.is_sent_start) for t in doc] == [(t.text, t.dep_, t.is_sent_start) for t in theirs]
    assert_sensible(doc)
    paper = PaperReader(nlp)(min((root / "examples").glob("*.pdf")))
    before = [sentence.text for sentence in paper.sents]
    assert [sentence.text for sentence in nlp(paper).sents] == before


def test_beside_another_transformer(nlp, tiny_encoder):
    nlp.add_pipe("transformer", config={"model": {"name": tiny_encoder}})
    with_components(nlp, "accurate").initialize()
    doc = analyse(nlp)
    assert_sensible(doc)
    assert doc._.trf_data.tensors[0].shape[-1] == 16


def test_the_examples_cite_each_other(pipeline, root):
    docs = list(PaperReader(pipeline).pipe([root / "examples"]))
    connect(docs)
    docs = list(pipeline.pipe(docs))
    assert all(doc._.claims and doc._.summary for doc in docs)
    assert max(len({link.citance.citing_id for link in doc._.links}) for doc in docs) == len(docs) - 1


def test_a_newer_component_is_refused_by_name(nlp, tmp_path):
    with_components(nlp).to_disk(tmp_path)
    srsly.write_json(tmp_path / "claim_classifier/cfg", {"format": base.FORMAT_VERSION + 1})
    with pytest.raises(NewerFormatError, match="claim_classifier has format version 2"):
        spacy.load(tmp_path)


def test_an_unknown_preset_is_refused(nlp):
    with pytest.raises(ValueError, match="accurate, fast"):
        nlp.add_pipe("claim_classifier", config={"preset": "best"})
