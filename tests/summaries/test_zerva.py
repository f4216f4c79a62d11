"""The parts of Zerva et al.'s summariser, and the labels and views that summarisers learn from."""

import itertools

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_claims import add_citances, store
from spacy_claims.ml.summaries.bertsum import build_bertsum_encoder, noam_schedule, windows
from spacy_claims.ml.summaries.source import Source
from spacy_claims.pipeline.summary_candidates import make_zerva_sentences
from spacy_claims.pipeline.summary_mmr import make_mmr_selector
from spacy_claims.pipeline.summary_scorer import mean_rouge
from spacy_claims.training.corpus import make_example
from spacy_claims.training.summaries.baselines import oracle
from spacy_claims.training.summaries.labels import add_gold_summaries
from spacy_claims.training.summaries.views import view

ABSTRACT = "An abstract of little worth."
BEST = "Hedges bring wild bees inside."
SAME_TRIGRAM = "Flowers bring wild bees too."
SAME_WORDS = "Wild hedges bring bees inside."
OTHER = "Rain fell on every farm."


@pytest.mark.parametrize(
    ("settings", "max_words", "expected"),
    [
        ({"relevance": 1, "block_trigrams": False}, 10, [BEST, SAME_TRIGRAM]),
        ({"relevance": 1}, 10, [BEST, SAME_WORDS]),
        ({"relevance": 0.5}, 10, [BEST, OTHER]),
        ({"keep_abstract": True}, 14, [ABSTRACT, BEST]),
        ({"keep_abstract": True}, 4, []),
    ],
)
def test_mmr(read, settings, max_words, expected):
    doc = read.from_sections("", [("Abstract", [ABSTRACT]), ("", [BEST, SAME_TRIGRAM, SAME_WORDS, OTHER])])
    source = Source(doc, make_zerva_sentences())
    chances = dict(zip(source.candidates, numpy.array([0.1, 0.9, 0.8, 0.7, 0.6]), strict=True))
    assert [source.sentences[i].text for i in make_mmr_selector(**settings)(source, chances, max_words)] == expected


def test_the_second_source_is_the_abstract_and_the_cited_spans(read):
    doc = read.from_sections("", [("Abstract", [ABSTRACT]), ("", [BEST, OTHER])])
    add_citances(doc, "It rained.")
    store.put(doc, "links", [(0, doc.text.index(OTHER), len(doc.text), 0.5, False, False, [])])
    source = Source(doc, make_zerva_sentences(source="cited_spans"))
    assert [source.sentences[i].text for i in source.candidates] == [ABSTRACT, OTHER]


@given(st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=12), max_size=20))
def test_windows_keep_every_sentence_whole_in_alternating_segments(sentences):
    found = []
    for window in windows(sentences, 12):
        assert len(window.pieces) <= 12
        for start, end in itertools.pairwise([*window.starts, len(window.pieces)]):
            assert set(window.segments[start:end]) == {len(found) % 2}
            found.append(window.pieces[start:end])
    assert found == sentences


def test_a_paper_of_more_than_512_pieces_is_read_to_its_end(nlp, make_paper, tiny_encoder):
    doc = make_paper(nlp)
    source = Source(doc, make_zerva_sentences())
    assert len(doc.text) > 3 * 512  # the tiny encoder has a piece per character
    vectors = build_bertsum_encoder(name=tiny_encoder, depth=1).predict(source)
    assert len(numpy.unique(vectors, axis=0)) == len(source.candidates)


def test_the_learning_rate_peaks_when_the_warm_up_ends():
    rates = list(itertools.islice(noam_schedule(rate=0.002, warmup_steps=100), 400))
    assert (rates.index(max(rates)), max(rates), rates[-1]) == pytest.approx((99, 0.0002, 0.0001))


def test_the_oracle_takes_what_adds_to_rouge_and_no_more(read):
    doc = read.from_sections("", [("", [BEST, SAME_WORDS, ABSTRACT, OTHER])])
    add_gold_summaries(
        doc, "Hedges brought wild bees inside, though rain fell on the farms.", candidates=make_zerva_sentences()
    )
    assert oracle(doc) == f"{BEST} {OTHER}"


def test_rouge_is_stemmed_f1_averaged_over_references():
    figures = mean_rouge([("Bees like hedges.", ["A bee likes hedges.", "Rain fell."]), ("Unlabelled.", [])])
    assert (figures["summary_rouge_1"], figures["summary_rouge_2"]) == pytest.approx((6 / 7 / 2, 4 / 5 / 2))


def test_a_view_hides_the_text_that_it_predicts_and_leaves_the_original_alone(read, sections):
    conclusion = sections["Conclusion"] * 3
    doc = read.from_sections("", [("Abstract", sections["Abstract"]), ("5 Conclusion", conclusion)])
    add_gold_summaries(doc, "Hedges help.")
    example = make_example(doc)

    def seen(example):
        source = Source(example.predicted, make_zerva_sentences())
        written = store.get(example.reference, "summaries", key=store.GOLD_KEY)
        return [source.sentences[i].text for i in source.candidates], written

    assert seen(view(example, "no_abstract")) == (conclusion, ["Hedges help."])
    assert seen(view(example, "predict_conclusion")) == (sections["Abstract"], [" ".join(conclusion)])
    assert seen(example) == (sections["Abstract"] + conclusion, ["Hedges help."])
