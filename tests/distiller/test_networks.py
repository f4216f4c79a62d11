import itertools
import pickle

import numpy
import pytest
import torch
from thinc.api import Adam, fix_random_seed, set_dropout_rate

from spacy_claims.ml.distiller.crf import claim_log_odds
from spacy_claims.ml.distiller.cue_phrases import has_claim_cues
from spacy_claims.ml.distiller.sentence_encoder import build_sentence_encoder_dense
from spacy_claims.ml.distiller.words import build_cnn_1d, build_wc_bilstm
from spacy_claims.ml.frozen import build_frozen_encoder

TEXTS = ["These results show that oat bran reduces blood cholesterol.", "", "Weed growth", "β-catenin fell by 5 %."]


@pytest.fixture(params=["cnn", "bilstm", "frozen transformer", "tuned transformer"])
def build(request, vectors, tiny_encoder):
    fix_random_seed(0)
    if "transformer" in request.param:
        return lambda: build_sentence_encoder_dense(name=tiny_encoder, tune="tuned" in request.param).initialize()
    return lambda: {"cnn": build_cnn_1d, "bilstm": build_wc_bilstm}[request.param](vectors=vectors).initialize()


def test_a_vector_does_not_depend_on_its_batch(build):
    saved = build().to_bytes()
    encoder, twin = build().from_bytes(saved), build().from_bytes(saved)
    together = encoder.predict(TEXTS)
    assert together.shape == (len(TEXTS), encoder.get_dim("nO"))
    numpy.testing.assert_allclose(numpy.vstack([twin.predict([text]) for text in TEXTS]), together, atol=1e-5)


def test_an_encoder_learns_and_survives_saving(build):
    encoder, optimizer = build(), Adam(0.01)
    set_dropout_rate(encoder, 0.0)
    before = encoder.predict(TEXTS)
    for _ in range(5):
        output, backprop = encoder.begin_update(TEXTS)
        backprop(output)
        encoder.finish_update(optimizer)
    after = encoder.predict(TEXTS)
    assert (after**2).sum() < 0.8 * (before**2).sum()
    other = build()
    other.predict(TEXTS)  # what it remembers must not outlive its weights
    numpy.testing.assert_allclose(other.from_bytes(encoder.to_bytes()).predict(TEXTS), after, atol=0.01)
    numpy.testing.assert_allclose(pickle.loads(pickle.dumps(encoder)).predict(TEXTS), after, atol=1e-5)


@pytest.mark.parametrize("tune", [True, False])
def test_the_transformer_moves_only_when_tuned(tiny_encoder, tune):
    encoder = build_sentence_encoder_dense(name=tiny_encoder, tune=tune).initialize()
    before = encoder.layers[0].predict(TEXTS)
    output, backprop = encoder.begin_update(TEXTS)
    backprop(output)
    encoder.finish_update(Adam(0.01))
    assert numpy.allclose(encoder.layers[0].predict(TEXTS), before, atol=1e-4) != tune


def test_the_transformer_gives_the_mean_of_its_word_pieces(tiny_encoder):
    pooled = build_sentence_encoder_dense(name=tiny_encoder, tune=False).initialize().layers[0]
    expected = build_frozen_encoder(name=tiny_encoder, depth=6).predict(TEXTS)
    numpy.testing.assert_allclose(pooled.predict(TEXTS), expected, atol=1e-4)


def test_the_cnn_reads_120_words(vectors):
    opening = "weed growth " * 59 + "weed "
    a, b, c = (
        build_cnn_1d(vectors=vectors).initialize().predict([f"{opening}{end}" for end in ("oat", "oat bran", "bran")])
    )
    assert numpy.allclose(a, b, atol=1e-6)
    assert not numpy.allclose(a, c, atol=1e-6)


def test_characters_tell_unseen_words_apart(vectors):
    one, other = build_wc_bilstm(vectors=vectors).initialize().predict(["glucuronidation", "phosphorylated"])
    assert not numpy.allclose(one, other, atol=1e-3)


def test_a_pipeline_without_vectors_is_refused():
    with pytest.raises(ValueError, match="no word vectors"):
        build_cnn_1d(vectors="blank:en")


def test_crf_marginals_match_a_sum_over_all_labellings():
    torch.manual_seed(0)
    lengths, emissions, transitions = [3, 1, 4], torch.randn(8, 2), torch.randn(3, 3)
    expected = []
    for chain in emissions.split(lengths):
        totals = torch.zeros(len(chain), 2)
        for labels in itertools.product((0, 1), repeat=len(chain)):
            steps = sum(transitions[a, b] for a, b in itertools.pairwise((2, *labels, 2)))
            totals[range(len(chain)), labels] += (steps + chain[range(len(chain)), labels].sum()).exp()
        expected += (totals[:, 1] / totals[:, 0]).log().tolist()
    assert claim_log_odds(emissions, lengths, transitions).flatten().tolist() == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("These results show that mulch halves weed growth.", True),
        ("Our parser is faster than its rivals.", True),
        ("This paper presents a novel index.", True),
        ("We stored the samples at 4 °C.", False),
        ("Earlier trials showed no effect.", False),
        ("The flour was newly milled.", False),
    ],
)
def test_cue_phrases(text, expected):
    assert has_claim_cues(text) == expected
