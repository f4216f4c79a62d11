"""Hard sentences, all made up."""

import pytest

from spacy_claims.ml.summaries.source import Source
from spacy_claims.pipeline.summary_candidates import is_readable, leans, make_zerva_sentences, readable_sentences
from spacy_claims.pipeline.third_person import to_third_person


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This, however, fails on long inputs.", True),
        ("These results suggest a common cause.", True),
        ("However, few trials have tested the drug.", True),
        ("The effect, however, was small.", True),
        ("It also lowers the cost.", True),
        ("Second, we show how to prune the search.", True),
        ("To this end, we built a corpus.", True),
        ("In practice, this is rare.", True),
        ("Half of these growers kept bees.", True),
        ("The evidence is mixed, however.", True),
        ("The aim of this study was to count bees.", False),
        ("This paper describes a parser.", False),
        ("In this study, we followed 40 children.", False),
        ("It is well known that bees avoid rain.", False),
        ("Second language learners make more errors.", False),
        ("Thistles attract bees.", False),
        ("Here we show that hedges raise yield.", False),
    ],
)
def test_sentences_that_lean_on_the_one_before(text, expected):
    assert leans(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Treated mice lived longer than the controls (p < 0.01; Fig. 2).", True),
        ("Smoking raises the risk of stroke in older adults.12,13", True),
        ("Smoking raises the risk of stroke in older adults [3].", True),
        ("A state-of-the-art part-of-speech tagger was run on the text.", True),
        ("Levels of IL-6 fell by 40% in the first week of treatment.", True),
        ("Table 2 shows that treated mice lived longer than the controls.", False),
        ("The rest of this paper is organised in the usual way.", False),
        ("The method was first described in the work of Ash et al.", False),
        ("The loss of the model is then defined as", False),
        ("We let x = y + z and ask that f(x) ≤ g(x) for all of the inputs.", False),
        ("Model Precision Recall F1 Baseline 0.61 0.55 0.58 Ours 0.70 0.66 0.68.", False),
        ("Proceedings of the Annual Meeting of the Orchard Society, Leeds, England.", False),
        ("Comparison of fruit set in orchards with and without hedges.", False),
        ("Comparison of the orchards revealed more fruit near hedges.", True),
        ("Our code and data are available at https://example.org/bees.", False),
        ("Please send any letters about this work to ash@example.org by post.", False),
        ("This work was partly funded by the council for rural research.", False),
    ],
)
def test_readable_body_sentences(read, text, expected):
    source = Source(read.from_sections("", [("", [text])]), readable_sentences)
    assert is_readable(source.sentences[0]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We ran our code ourselves; the fault is ours.", "They ran their code themselves; the fault is theirs."),
        ("Our data let us see what we've missed.", "Their data let them see what they've missed."),
        ("US troops took 10 us per hour of flour.", "US troops took 10 us per hour of flour."),
        ("Nurses said “we need our sleep” to us.", "Nurses said “we need our sleep” to them."),
        ("See example.us/we-test for more.", "See example.us/we-test for more."),
    ],
)
def test_third_person(text, expected):
    assert to_third_person(text) == expected


def test_the_papers_candidates_have_5_to_45_tokens_and_are_not_back_matter(read):
    body = [" ".join(["word"] * length) for length in (4, 5, 45, 46)]
    doc = read.from_sections("", [("Methods", body), ("Acknowledgments", body), ("References", body)])
    source = Source(doc, make_zerva_sentences())
    assert [source.sentences[i].tokens for i in source.candidates] == [5, 45]
