"""The summariser as a spaCy pipe: every architecture trains, saves and travels."""

import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.util import fix_random_seed
from thinc.api import Adam

from spacy_claims.training.corpus import make_example
from spacy_claims.training.summaries.labels import add_gold_summaries

NAME = "extractive_summariser"
TERMS = {"@architectures": "spacy_claims.SummaryTermScorer.v1"}


def model_config(architecture, folder):
    if architecture == "SummaryTermScorer":
        return TERMS
    config = {"@architectures": f"spacy_claims.{architecture}.v1"}
    if architecture == "SummaryRereader":
        return config | {
            "scorer": TERMS,
            "encoder": {"@architectures": "spacy_claims.FrozenEncoder.v1", "name": folder},
        }
    encoder = {"@architectures": "spacy_claims.BertSumEncoder.v1", "name": folder, "depth": 1, "window": 256}
    return config | {"encoder": encoder}


@pytest.fixture(scope="module")
def wanted(sections):
    """Sentences that no untrained summariser would choose."""
    return [sections["Methods"][3], sections["Results"][2]]


@pytest.fixture(scope="module")
def make_labelled(make_paper, wanted):
    def make(nlp):
        doc = make_paper(nlp)
        add_gold_summaries(doc, " ".join(wanted))
        return make_example(doc)

    return make


@pytest.fixture(
    scope="module",
    params=["SummaryTermScorer", "SummaryRereader", "BertSumLinear", "BertSumTransformer", "BertSumBiLSTM"],
)
def trained(request, make_summariser, make_labelled, tiny_encoder):
    fix_random_seed(0)
    nlp = make_summariser(model=model_config(request.param, tiny_encoder), max_words=25)
    examples = [make_labelled(nlp)]
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.01)
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    return nlp


def test_overfits(trained, make_labelled):
    assert trained.evaluate([make_labelled(trained)])["summary_rouge_2"] == 1.0


@pytest.mark.parametrize("route", ["disk", "bytes", "pickle"])
def test_survives_saving(trained, make_paper, make_summariser, wanted, route, tmp_path):
    if route == "disk":
        trained.to_disk(tmp_path)
        loaded = spacy.load(tmp_path)
    elif route == "bytes":
        loaded = make_summariser(max_words=25)
        loaded.get_pipe(NAME).from_bytes(trained.get_pipe(NAME).to_bytes())
    else:
        loaded = pickle.loads(pickle.dumps(trained))
    before, after = trained(make_paper(trained)), loaded(make_paper(loaded))
    assert [sentence.text for sentence in after._.summary] == wanted
    scores = [sentence._.summary_score for sentence in before.sents]
    assert [sentence._.summary_score for sentence in after.sents] == pytest.approx(scores, abs=0.01)


def test_an_empty_doc(trained):
    assert trained(Doc(trained.vocab))._.summary == []


def test_results_survive_docbin(summariser, make_paper):
    doc = summariser(make_paper(summariser))
    packed = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (loaded,) = DocBin(store_user_data=True).from_bytes(packed).get_docs(summariser.vocab)
    assert loaded._.summary_text == doc._.summary_text != ""
    assert [s._.summary_reasons for s in loaded.sents] == [s._.summary_reasons for s in doc.sents]


def test_a_preset_can_be_fine_tuned(make_summariser, make_labelled, wanted):
    fix_random_seed(0)
    nlp = make_summariser(max_words=25)
    examples = [make_labelled(nlp), make_example(nlp.make_doc("A paper without a label."))]
    assert nlp.evaluate(examples)["summary_rouge_2"] < 0.2
    optimizer = Adam(0.01)
    for _ in range(80):
        nlp.update(examples, sgd=optimizer)
    assert nlp.evaluate(examples)["summary_rouge_2"] == 1.0


def test_without_written_summaries_there_is_no_score(summariser, make_paper):
    assert summariser.evaluate([make_example(make_paper(summariser))])["summary_rouge_2"] is None
