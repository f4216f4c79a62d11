import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_claims import Citance
from spacy_claims.ml.links.queries import make_queries
from spacy_claims.ml.links.terms import content_terms


def focus(query):
    return {word.text for word in query.words if word.weight == 1} & {"apples", "pears", "plums"}


@pytest.mark.parametrize(
    ("text", "marker", "expected"),
    [
        ("Some grow apples [1], pears [2] or plums [3].", "[2]", {"pears"}),
        ("Some grow apples [1], [2] or pears [3].", "[2]", {"apples"}),
        ("Some grow apples (Lee, 2001; Kim et al., 2002) or pears (Roy, 2003).", "Kim et al., 2002", {"apples"}),
        ("Lee (2001) grew apples before Kim (2002) grew pears.", "Lee (2001)", {"apples"}),
        ("Lee (2001) grew apples before Kim (2002) grew pears.", "Kim (2002)", {"pears"}),
        ("Lee et al. [1] grew apples, whereas pears failed [2].", "[2]", {"pears"}),
        ("In [1] apples are grown, in [2] pears.", "[1]", {"apples"}),
        ("Some grow apples,12 pears,13 and more.", "13", {"pears"}),
        ("Both apples [1] and pears grow here.", "[1]", {"apples", "pears"}),
    ],
)
def test_words_go_with_the_nearest_marker_that_they_can_belong_to(text, marker, expected):
    start = text.index(marker)
    assert focus(*make_queries([Citance(text, marker=(start, start + len(marker)))])) == expected


def test_a_bare_string_finds_its_marker_by_the_author_or_by_the_other_citances():
    both = Citance("Some grow apples (Lee, 2001) or pears (Kim, 2002).")
    assert focus(*make_queries([both])) == {"apples", "pears"}
    assert focus(*make_queries([both], authors=["Lee, Ann"])) == {"apples"}
    assert focus(make_queries([both, Citance("Kim (2002) is thorough.")])[0]) == {"pears"}


def test_only_a_citance_that_says_little_borrows():
    texts = ("See [4] for a review.", "Tall orchards yield more pears [4].")
    assert [focus(q) for q in make_queries([Citance(t, previous="We like apples.") for t in texts])] == [
        {"apples"},
        {"pears"},
    ]


def test_terms_lose_markers_ligatures_and_soft_hyphens():
    assert content_terms("Classiﬁers, as in van Dam and Lee (1999), disam\xad biguate [3, 4].") == content_terms(
        "classifier disambiguation"
    )


@given(st.text("ab [1](Lee, 2001);.", max_size=60), st.integers(0, 70), st.integers(0, 10))
def test_any_offsets_give_words_of_the_citance(text, start, length):
    (query,) = make_queries([Citance(text, marker=(start, start + length))])
    assert all(word.text in text and 0 < word.weight <= 1 for word in query.words)
