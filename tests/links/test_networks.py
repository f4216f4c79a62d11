"""Every scorer overfits a few pairs, and is the same after saving."""

import pickle

import numpy
import pytest
import spacy
import torch
import transformers
from thinc.api import Adam, fix_random_seed

from spacy_claims import add_citances
from spacy_claims.ml.links.candidates import build_all_sentences
from spacy_claims.ml.links.encoder_features import make_embedding_features
from spacy_claims.ml.links.search import Search
from spacy_claims.training.links.folds import linker_of

WORDS = ("pavement", "lime", "saplings", "temperature", "drought", "trees", "the", "we")


def part(kind, **settings):
    return {"@misc" if kind.endswith("Features") else "@architectures": f"spacy_claims.{kind}.v1", **settings}


@pytest.fixture(scope="module")
def folders(tiny_encoder, tmp_path_factory):
    """Tiny models of the classes of XLNet, SciBERT (BERT with its pretraining heads) and a reranker; word vectors."""
    fix_random_seed(0)
    tokenizer, config = (
        auto.from_pretrained(tiny_encoder) for auto in (transformers.AutoTokenizer, transformers.AutoConfig)
    )
    config.update(
        {
            "num_hidden_layers": 2,
            "initializer_range": 0.3,
            "num_labels": 1,
            "hidden_dropout_prob": 0.0,
            "attention_probs_dropout_prob": 0.0,
        }
    )
    pieces = ["<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>", "▁", *(f"▁{word}" for word in WORDS)]
    xlnet = transformers.XLNetConfig(
        vocab_size=64,
        d_model=16,
        n_layer=1,
        n_head=2,
        d_inner=32,
        initializer_range=0.2,
        dropout=0.0,
        summary_last_dropout=0.0,
    )
    found = {"bert": tiny_encoder}
    for name, parts in {
        "scibert": (transformers.BertForPreTraining(config), tokenizer),
        "reranker": (transformers.BertForSequenceClassification(config), tokenizer),
        "xlnet": (
            transformers.XLNetModel(xlnet),
            transformers.XLNetTokenizer(vocab=[(p, -1.0) for p in pieces], do_lower_case=True),
        ),
    }.items():
        found[name] = str(tmp_path_factory.mktemp(name))
        for saved in parts:
            saved.save_pretrained(found[name])
    nlp = spacy.blank("en")
    for word in WORDS:
        nlp.vocab.set_vector(word, numpy.random.normal(size=8).astype("float32"))
    found["vectors"] = str(tmp_path_factory.mktemp("vectors"))
    nlp.to_disk(found["vectors"])
    return found


SCORERS = {
    "lexical": lambda _: part("FeatureRanker", features={"a": part("LexicalFeatures"), "b": part("PlaceFeatures")}),
    "encoders": lambda f: part(
        "FeatureRanker",
        features={
            "c": part("LexicalFeatures"),
            "a": part("EmbeddingFeatures", name=f["bert"], top=3),
            "b": part("CrossEncoderFeatures", name=f["reranker"], top=2),
        },
    ),
    "scibert": lambda f: part("PairClassifier", name=f["scibert"], max_pieces=24),
    "xlnet": lambda f: part("PairClassifier", name=f["xlnet"], max_pieces=40),
    "cnn": lambda f: part("PairCNN", name=f["scibert"], max_pieces=24, positions="sid+ssid"),
    "bimpm": lambda f: part("BiMPM", vectors=f["vectors"], width=8, perspectives=4),
}


def build(scorer, example, **parts):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    model = part("Linker", candidates=part("LexicalRetriever", size=4), scorer=scorer, **parts)
    nlp.add_pipe("cited_span_linker", config={"model": model, "closeness": 0.0, "threshold": 0.0})
    nlp.initialize(lambda: [example])
    return nlp


def scores(nlp, example):
    return [link.score for link in nlp(example.predicted.copy())._.links]


@pytest.mark.parametrize("name", SCORERS)
def test_a_scorer_overfits_and_survives_saving(name, folders, example, tmp_path):
    nlp, optimizer = build(SCORERS[name](folders), example), Adam(0.005 if name in ("xlnet", "scibert") else 0.02)
    losses = [
        nlp.update([example], sgd=optimizer)["cited_span_linker"]
        for _ in range(120 if name in ("xlnet", "scibert") else 60)
    ]
    assert losses[-1] < losses[0] * 0.8 and nlp.evaluate([example])["links_top1"] == 1
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert scores(copy, example) == pytest.approx(scores(nlp, example), abs=0.02)


@pytest.mark.parametrize("name", ["scibert", "xlnet", "cnn", "bimpm"])
def test_padding_does_not_change_a_pairs_score(name, folders, example):
    settings = SCORERS[name](folders)
    model = linker_of(build(settings | ({"max_pieces": 200} if "max_pieces" in settings else {}), example)).model
    (shortlist,) = model.get_ref("candidates").predict([Search.of(example.predicted)])
    together = model.get_ref("scorer").predict([shortlist]).reshape(3, 4)
    shortlist.search.queries, shortlist.picks = shortlist.search.queries[2:], shortlist.picks[2:, :1]
    assert model.get_ref("scorer").predict([shortlist])[0] == pytest.approx(together[2, 0], abs=1e-4)


def test_the_pair_classifier_starts_from_the_next_sentence_head(folders, example):
    nlp = build(part("PairClassifier", name=folders["scibert"], max_pieces=200), example)
    link = nlp(example.predicted)._.links[0]
    inputs = transformers.AutoTokenizer.from_pretrained(folders["scibert"])(
        link.citance.text, link.span.text, return_tensors="pt"
    )
    with torch.no_grad():
        logits = transformers.BertForPreTraining.from_pretrained(folders["scibert"])(**inputs).seq_relationship_logits
    assert link.score == pytest.approx(logits.softmax(dim=1)[0, 0].item(), abs=1e-4)


def test_facets_are_learned(folders, example):
    nlp, optimizer = build(SCORERS["lexical"](folders), example, facets=part("BagOfWordsFacets", rows=512)), Adam(0.1)
    for _ in range(30):
        nlp.update([example], sgd=optimizer)
    learned = nlp.evaluate([example])["facets_per_type"]
    assert [learned[facet]["f"] for facet in ("method", "result", "implication")] == [1, 1, 1]


def test_embeddings_tell_the_same_words_from_others(tiny_encoder, paper):
    add_citances(paper, "The weather was mostly dry")
    (shortlist,) = build_all_sentences().predict([Search.of(paper)])
    (values,) = make_embedding_features(name=tiny_encoder, top=7)(shortlist, training=False)
    assert [shortlist.search.texts[i] for i in values.argmax(axis=0)] == ["The weather was mostly dry."] * 2
    assert (values[7] < values[6]).all()  # past `top`, so not read
