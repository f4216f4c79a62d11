import shutil
from collections import Counter

import pytest

from spacy_claims import store
from spacy_claims.training.links.corpus import mismatched, read_scifact
from spacy_claims.training.links.ocr import is_broken, make_noise_filter, make_sentence_repair
from spacy_claims.training.links.pairs import create_citation_pairs, create_next_sentence_pairs, create_scisumm_papers
from spacy_claims.training.scisumm import read_topics, topic_doc


def gold(doc):
    return store.get(doc, "links", key=store.GOLD_KEY)


@pytest.mark.parametrize("split", ["annotated", "scisummnet", "test"])
def test_each_set_gives_papers_with_links_and_summaries(nlp, sample, split):
    topic = next(read_topics(sample, split))
    doc = topic_doc(nlp, topic)
    _, (span,), facets = gold(doc)[0]
    assert doc.text[slice(*span)].startswith("The model scores every candidate")
    assert facets == ([] if split == "scisummnet" else ["method"])
    assert len(doc._.citances) == 4 and topic.summaries["human"] and topic.summaries["abstract"]


def test_markup_that_is_not_well_formed_is_read(sample, tmp_path):
    shutil.copytree(sample / "scisumm", tmp_path / "scisumm")
    next(tmp_path.rglob("Z01-0001.xml")).write_bytes(
        b'<S sid="0">T</S><ABSTRACT><S sid ="1" ssid = "1">If n < 4 & &amp;quot;x&amp;quot; > 2 \x96</S>'
    )
    assert next(read_topics(tmp_path, "annotated")).sections[0][1][0].text.startswith('If n < 4 & "x" > 2')


def test_the_public_corpus_has_its_known_size(public_data):
    topics = list(read_topics(public_data, "annotated"))
    assert (len(topics), sum(len(topic.annotations) for topic in topics)) == (40, 753)


def test_no_abstract_of_a_test_claim_is_trained_on(sample):
    training, test = read_scifact(sample / "scifact-scitance", {str(n) for n in range(100, 108)})
    assert (set(training), set(test)) == ({"100", "101", "102", "103", "104"}, {"105", "106", "107"})


def test_mismatches_have_only_other_papers_citances(nlp, sample):
    papers = [topic_doc(nlp, topic) for topic in read_topics(sample, "annotated", limit=3)]
    for paper, twin in zip(papers, mismatched(papers), strict=True):
        assert twin.text == paper.text and not set(twin._.citances) & set(paper._.citances)
        assert [cited for _, cited, _ in gold(twin)] == [[]] * 5


@pytest.mark.parametrize(
    ("first", "second", "broken"),
    [
        ("As in Lee et al.", "(1996), we count.", True),
        ("We count words,", "and then tags.", True),
        ("We count (see Sec.", "Two) the words.", True),
        ("We count a, b, ...", "z in turn.", True),
        ("We count.", "Then we stop.", False),
        ("We count.", "(2) Then we stop.", False),
        ("We count (words.", "Then (at last) we stop.", False),
    ],
)
def test_broken_sentences_are_found(first, second, broken):
    assert is_broken(first, second) == broken


def test_a_repaired_sentence_keeps_the_ids_of_its_parts(sample):
    topic = make_sentence_repair()(next(read_topics(sample, "annotated")))
    assert [sentence.sids for sentence in dict(topic.sections)["Method"]] == [(7,), (8, 9), (10,)]


def test_the_noise_filter():
    texts = ["The parsers were trained on news.", "p ( x j y ) = a b", "Tlie hmture stnlctures arc", "12.1 | 13.4 | 9"]
    assert list(map(make_noise_filter(), texts)) == [True, False, False, False]


def test_folds_keep_papers_apart(nlp, sample):
    parts = [{eg.x._.paper.id for eg in create_scisumm_papers(sample, fold=1, part=p)(nlp)} for p in ("train", "dev")]
    assert parts[1] == {"Z01-0002"} and len(parts[0] - parts[1]) == len(parts[0]) == 5


def test_each_positive_has_four_clean_negatives(nlp, sample):
    pairs = list(
        create_citation_pairs(papers=create_scisumm_papers(sample), is_clean=lambda text: "=" not in text)(nlp)
    )
    assert Counter(bool(gold(pair.reference)[0][1]) for pair in pairs) == {True: 30, False: 120}
    assert not any("=" in pair.text for pair in pairs)


def test_next_sentence_pairs_are_valid_when_they_follow(nlp, sample):
    papers = create_scisumm_papers(sample, limit=1)
    text, read = next(papers(nlp)).text, create_next_sentence_pairs(papers=papers)
    pairs = [(f"{eg.x._.citances[0].text} {eg.text}", bool(gold(eg.y)[0][1])) for _ in range(5) for eg in read(nlp)]
    assert all((joined in text) == valid for joined, valid in pairs)
    assert 0.3 < sum(valid for _, valid in pairs) / len(pairs) < 0.75
