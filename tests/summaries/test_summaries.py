"""What a reader gets from the bundled `fast` preset."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_claims import Citance, PaperReader, add_citances, store
from spacy_claims.ml.summaries.source import Source
from spacy_claims.pipeline.summary_candidates import readable_sentences
from spacy_claims.pipeline.summary_evidence import most_cited

BEETLES = "Fungicide sprayed at dusk killed half of the ground beetle larvae under the rows."
BEETLE_CITANCES = [
    "Fungicide sprayed at dusk kills ground beetle larvae (Ash, 2020).",
    "Ash (2020) found that fungicide killed half of the beetle larvae.",
    "Ground beetle larvae are killed by fungicide in orchard rows [4].",
]


def texts(doc):
    return [sentence.text for sentence in doc._.summary]


@pytest.mark.parametrize("without", [(), ("Abstract",), ("Abstract", "Conclusion")])
def test_a_summary_says_what_the_paper_did_and_holds_only_readable_prose(summariser, make_paper, sections, without):
    doc = summariser(make_paper(summariser, without))
    chosen = texts(doc)
    assert (sections["Introduction"][3] if without else sections["Abstract"][1]) in chosen
    assert not {*sections["Methods"][4:], *sections["Results"][3:], *sections["Acknowledgements"]} & set(chosen)
    assert {sentence._.role for sentence in doc._.summary} <= {"abstract", "body"}
    assert doc._.summary_text == " ".join(chosen)
    assert sorted(doc._.summary, key=lambda sentence: sentence.start) == doc._.summary


def test_every_sentence_has_a_score_and_only_the_chosen_have_reasons(summariser, make_paper):
    doc = summariser(make_paper(summariser))
    for sentence in doc.sents:
        assert 0 <= sentence._.summary_score <= 1
        assert bool(sentence._.summary_reasons) == (sentence.text in texts(doc))


def test_reasons_name_the_abstract_claims_and_citing_papers(summariser, make_paper):
    doc = make_paper(summariser)
    finding = next(sentence for sentence in doc.sents if sentence.text.startswith("Orchards with"))
    offsets = finding.start_char, finding.end_char
    add_citances(doc, [Citance(f"Hedges help {i}.", citing_id=paper) for i, paper in enumerate("aabc")])
    store.put(doc, "claims", [(*offsets, 0.9, True)])
    store.put(doc, "links", [(i, *offsets, 0.5, i == 3, False, []) for i in range(4)])
    summariser(doc)
    assert finding._.summary_reasons == ["from the abstract", "a claim", "cited by 2 papers"]


@pytest.mark.parametrize("earlier", [(), ("claim_classifier", "cited_span_linker")])
@pytest.mark.parametrize("max_words", [30, 250])
def test_what_the_paper_is_cited_for_most_appears_though_the_abstract_omits_it(
    make_summariser, make_paper, earlier, max_words
):
    selector = {"@misc": "spacy_claims.ExpectedGainSelector.v1", "typical_words": 60}  # the paper is a short one
    nlp = make_summariser(*earlier, max_words=max_words, selector=selector)
    assert BEETLES not in texts(nlp(make_paper(nlp)))
    doc = make_paper(nlp)
    add_citances(doc, ["Soil cores were dried and sieved as in Ash (2020).", *BEETLE_CITANCES])
    assert BEETLES in texts(nlp(doc))


def test_ten_times_the_citances_do_not_raise_the_scores_further(summariser, make_paper):
    def scores(copies):
        doc = make_paper(summariser)
        add_citances(doc, [Citance(text, citing_id=str(i)) for text in BEETLE_CITANCES for i in range(copies)])
        return [sentence._.summary_score for sentence in summariser(doc).sents]

    assert scores(200) == pytest.approx(scores(20), abs=0.002)


@pytest.mark.parametrize(
    "text",
    [
        "Bees help apples. Hedges help bees.",
        "It works. This, however, is odd.",
        "The drug lowered blood pressure in mice. The drug lowered blood pressure in rats.",
        "Yes",
        "",
    ],
)
def test_up_to_two_sentences_are_their_own_summary(summariser, text):
    assert summariser(text)._.summary_text == text


@pytest.mark.parametrize("text", [" \n ", "...", "1 2 3. 4 5 6. = = 7. 8 9 10."])
def test_text_without_prose_has_an_empty_summary(summariser, text):
    doc = summariser(text)
    assert (doc._.summary, doc._.summary_text) == ([], "")


def test_a_title_is_not_a_summary(summariser):
    assert summariser(PaperReader(summariser).from_sections("Only a title", []))._.summary == []


def test_lower_cased_text_is_not_taken_for_fragments(summariser, sections):
    given = [text.lower() for text in sections["Abstract"]]
    assert texts(summariser(PaperReader(summariser).from_sections("", [("Abstract", given)]))) == given


def test_the_limit_is_a_ceiling_and_not_a_target(make_summariser, make_paper):
    nlp = make_summariser(max_words=1000)
    assert 60 < len(nlp(make_paper(nlp))._.summary_text.split()) < 220


def test_a_conclusion_that_repeats_the_abstract_is_left_out(summariser, sections):
    repeat = "Overall, orchards with hedgerows had twice as many wild bees and more fruit."
    doc = PaperReader(summariser).from_sections("", [("Abstract", sections["Abstract"]), ("Conclusion", [repeat])])
    assert texts(summariser(doc)) == sections["Abstract"]


def test_the_third_person_changes_the_text_and_not_the_sentences(make_summariser):
    doc = make_summariser(third_person=True)("We test our model. It suits us.")
    assert doc._.summary_text == "They test their model. It suits them."
    assert texts(doc) == ["We test our model.", "It suits us."]


@given(data=st.data(), max_words=st.integers(1, 120))
def test_any_paper_keeps_to_the_limit_and_no_sentence_leans_on_one_left_out(summariser, sections, data, max_words):
    pool = [text for section in sections.values() for text in section]
    body = data.draw(st.lists(st.sampled_from(pool), max_size=14))
    pipe = summariser.get_pipe("extractive_summariser")
    pipe.max_words = max_words
    try:
        doc = summariser(PaperReader(summariser).from_sections("", [("", ["Bees matter.", "So do hedges.", *body])]))
    finally:
        pipe.max_words = 250
    assert len(doc._.summary_text.split()) <= max_words
    ends = {sentence.end for sentence in doc._.summary}
    assert all(s.start in ends for s in doc._.summary if s.text.startswith("This, however"))


@pytest.mark.parametrize("settings", [{"max_words": 0}, {"preset": "best"}])
def test_a_bad_setting_is_named(make_summariser, settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        make_summariser(**settings)


@pytest.mark.parametrize(("citers", "stands_out"), [(6, True), (7, False)])
def test_the_most_cited_sentence_needs_a_third_of_the_citing_papers(nlp, make_paper, citers, stands_out):
    doc = make_paper(nlp)
    add_citances(doc, [Citance("As in Ash (2020).", citing_id=str(i)) for i in range(citers)])
    start = doc.text.index(BEETLES)
    store.put(doc, "links", [(i, start, start + len(BEETLES), 0.5, False, False, []) for i in range(2)])
    source = Source(doc, readable_sentences)
    assert (most_cited(source, source.candidates) is not None) == stands_out
