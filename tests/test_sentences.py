import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_claims.sentences import sentences, set_boundaries, split

# A bar stands between two sentences, and braces around a marker that the reader knows of.
HARD = [
    "Moss is green. |Is it old? |Yes! |It is.",
    "Aaro et al. 2011 saw it. |Bexley et al. (2012) and Cole et al. [4] did not.",
    "It was seen by Aaro et al. |The rest missed it.",
    "See Fig. 2, Figs. S1 and Eq. (3) in Sec. 4 of Ref. [5]. |They agree.",
    "Birds ate the figs. |The seeds spread (see fig. 2).",
    "E. coli, S. Typhimurium and Bacillus sp. B12 grew. |B. subtilis did not.",
    "It fell (p < .05), e.g. Moss A vs. Moss B, i. e. Both. |Nothing rose.",
    "We thank Dr. J. R. Kelly and Prof. Aaro of St. Moss. |They lent us a van.",
    "It was made in the U.S. by Bog Inc. (Lund). |It was sold in the U.K. |However, it broke.",
    "They lacked vitamin D. |Serum was kept at 4 °C. |Tubes froze at 77 K. |Ice formed.",
    "We compared groups A and B. |Scores were equal.",
    "It took 24 h. |Plots were c. 25 m wide on Jun. 30 (p. 4, no. 7). |12 were lost.",
    "We saw moss, ferns, etc. |Snails saw moss, ferns, etc. in turn.",
    "Levels rose. |mRNA fell. |p53 did not. |β-catenin did. |van Dijk agrees.",
    "We found two things. |(i) Moss grows. |b) Ferns do not. |• Snails eat both. |* Birds wait.",
    "1. Moss grows. |2.1. Ferns do not.",
    "They said “stop.” |We did (at once.) |It was “over. ” |Then it rained.",
    "It grew (slowly. Very slowly) in shade. |It died.",
    "It is not known.12,13 |We asked.[4] |Both failed. [5, 6] |Others tried.¹⁴ |None won.",
    "Both failed. [5]. |Others tried. [6]",
    "It was seen by Aaro et al. [4]. |Cole et al. (Bog, 2004). |Others tried. (Aaro, 2004)",
    "A footnote's mark ends the paragraph. 3",
    "The mean was 3.12 Gy in all. |It fell.",
    "It was found in 2004.{12} |We asked.{(3)} |Both failed. {4},{5} |None won.[{6}–{8}] |So it goes.",
    "Moss is common. |[2] and [3] describe it. |{[4]} does too.",
    "Moss is common. (Aaro et al., 2004) |Ferns are not. |(Bexley, 1999) says why.",
    "As {Anon. Moss Club (2004)} wrote, it grows.",
    "The space was lost in these cells.|We put it back, but not in Moss.Net or file.Table2.",
    "A heading\n\n|a paragraph that is\nwrapped.\n|Its second sentence.",
]


@pytest.mark.parametrize("case", HARD)
def test_hard_cases(case):
    marked = case.replace("|", "")
    markers = [(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in enumerate(re.finditer(r"\{.*?\}", marked))]
    text = re.sub("[{}]", "", marked)
    expected = [sentence.strip() for sentence in re.sub("[{}]", "", case).split("|")]
    assert [text[start:end] for start, end in split(text, markers)] == expected


texts = st.lists(st.sampled_from([*".?()[]”, \n", ". ", "The ", "moss", "et al", "12", "[3]", "E", "²"])).map("".join)


@given(texts | st.text())
def test_sentences_are_in_order_and_lose_nothing_but_space(text):
    position = 0
    for start, end in split(text):
        assert position <= start < end
        assert not text[position:start].strip()
        assert text[start:end] == text[start:end].strip()
        position = end
    assert not text[position:].strip()


@given(texts, texts, texts)
def test_no_marker_is_cut(before, inside, after):
    marker = f"A{inside.replace(chr(10), ' ')}Z"
    first, last = len(before), len(before) + len(marker)
    assert any(start <= first and last <= end for start, end in split(before + marker + after, [(first, last)]))


@pytest.mark.parametrize("unit", [". ", "1,", "[1]", "(A 2004", "¹", " ", "\n ", "a."])
def test_a_long_run_of_one_thing_ends(unit):
    assert split(f"Moss.{unit * 20_000}x")[0][0] == 0


def test_reading_sentences_writes_nothing(nlp):
    doc = nlp("Aaro et al. saw moss. It grew.")
    assert [span.text for span in sentences(doc)] == ["Aaro et al. saw moss.", "It grew."]
    assert not doc.has_annotation("SENT_START", require_complete=True)


def test_complete_boundaries_are_kept(nlp):
    doc = nlp("Moss grew. It died.")
    set_boundaries(doc, [0, 1])
    set_boundaries(doc)
    assert [span.text for span in sentences(doc)] == ["Moss", "grew. It died."]


def test_partial_boundaries_are_kept_and_completed(nlp):
    doc = nlp("Moss grew. It died. Ferns came and snails went. So did we.")
    doc[3].is_sent_start, doc[8].is_sent_start = False, True
    set_boundaries(doc)
    assert [s.text for s in doc.sents] == ["Moss grew. It died.", "Ferns came", "and snails went.", "So did we."]


@pytest.mark.parametrize("text", ["", " \n "])
def test_a_doc_without_text_has_no_sentences(nlp, text):
    doc = nlp(text)
    set_boundaries(doc)
    assert sentences(doc) == []
