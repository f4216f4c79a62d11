import pytest

from spacy_claims.pipeline.link_scorer import Outcome, facet_scores, reciprocal_rank, repeats, span_score
from spacy_claims.training.links.evaluation import bm25_pipeline


def outcome(gold, linked, scores=(), paper=0, gold_facets=(), facets=()):
    return Outcome(paper, set(gold), linked, list(scores), set(gold_facets), set(facets), False)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (1 / 4, 1 / 3, 2 / 7)),
        ({"top_k": 1}, (0, 0, 0)),
        ({"window": 1}, (1 / 4, 2 / 3, 4 / 11)),
        ({"window": 2}, (1 / 2, 1, 2 / 3)),
    ],
)
def test_precision_recall_and_f(options, expected):
    assert span_score([outcome({3, 4}, [9, 3]), outcome({10}, [12, 20])], **options) == pytest.approx(expected)


def test_reciprocal_ranks_with_ties():
    answer = outcome({4}, [1, 2, 3, 4], [0.9, 0.9, 0.5, 0.5])
    assert reciprocal_rank(answer, grouped=True) == 1 / 2
    assert reciprocal_rank(answer, grouped=False) == pytest.approx((1 / 3 + 1 / 4) / 2)
    assert reciprocal_rank(outcome({7}, [1], [0.9]), grouped=False) == 0


def test_repeats_are_counted_within_a_paper():
    shares = repeats([outcome({0}, [1, 2]), outcome({0}, [1, 3]), outcome({0}, [1], paper=1)])
    assert (shares["1"], shares["2"]) == (3 / 4, 1 / 4)


def test_facets_are_averaged_over_all_five():
    answers = [outcome({0}, [0], gold_facets=[gold], facets=["method"]) for gold in ("method", "aim")]
    assert facet_scores([*answers, outcome({0}, [0], facets=["aim"])])["facets_macro_f"] == pytest.approx(2 / 3 / 5)


def test_a_pipeline_is_scored_against_the_gold_links(example):
    scores = bm25_pipeline(max_links=2).evaluate([example])
    assert (scores["links_p"], scores["links_r"], scores["links_mrr"]) == (0.5, 1, 1)
