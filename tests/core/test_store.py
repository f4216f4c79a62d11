import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_claims import Citance, Paper, PaperReader, Reference, add_citances, store
from spacy_claims.assembly import make_doc
from spacy_claims.errors import NewerFormatError
from spacy_claims.headings import kind_of
from spacy_claims.paper import ROLES, Block, Marker

BLANK = spacy.blank("en")
TEXT = st.text("ab C.1,[]é\n", max_size=30)


def through_docbin(doc):
    data = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    return next(DocBin(store_user_data=True).from_bytes(data).get_docs(spacy.blank("en").vocab))


def test_from_sections_gives_roles_and_sections(read):
    doc = read.from_sections(
        "Moss. A study",
        [
            ("Abstract", "Moss grows. It likes shade."),
            ("2 Methods", ["We dug. Deep."]),
            ("Acknowledgements", "Thanks."),
        ],
    )
    assert [(s.text, s._.role, s._.section) for s in doc.sents if s._.role != "heading"] == [
        ("Moss. A study", "title", None),
        ("Moss grows.", "abstract", "Abstract"),
        ("It likes shade.", "abstract", "Abstract"),
        ("We dug. Deep.", "body", "2 Methods"),
        ("Thanks.", "back", "Acknowledgements"),
    ]


@given(st.lists(TEXT, max_size=6))
def test_given_sentences_are_kept(texts):
    doc = PaperReader(BLANK).from_sections("", [("", texts)])
    assert [s.text for s in doc.sents] == [text.strip() for text in texts if text.strip()]


@given(st.lists(st.tuples(TEXT, st.sampled_from(["[1]", "12,13", "(Aa et al., 2004)"]), TEXT), min_size=1, max_size=3))
def test_markers_keep_their_text(paragraphs):
    blocks = [Block(a + marker + b, markers=[Marker(len(a), len(a + marker), 0)]) for a, marker, b in paragraphs]
    doc = through_docbin(make_doc(BLANK, Paper(blocks=blocks, references=[Reference(text="One")])))
    assert [citation.marker.text for citation in doc._.citations] == [marker for _, marker, _ in paragraphs]
    assert all(citation.marker.text in citation.sentence.text for citation in doc._.citations)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(1, 3), st.sampled_from(ROLES)), max_size=6))
def test_a_written_role_changes_its_span_alone(writes):
    doc, expected = through_docbin(PaperReader(BLANK).from_sections("", [("", "a b c d e f")])), ["body"] * 6
    for start, length, role in writes:
        doc[start : start + length]._.role = role
        expected[start : start + length] = [role] * len(expected[start : start + length])
    assert [doc[i : i + 1]._.role for i in range(6)] == expected


def test_a_plain_string_is_an_abstract_unless_it_is_long(nlp):
    assert nlp("Moss grows.")[:]._.role == "abstract"
    assert nlp("Moss grows. " * 600)[:3]._.role == "body"
    with pytest.raises(ValueError, match="Choose from"):
        nlp("Moss")[:]._.role = "preface"


def test_paper_and_citances_survive_docbin_and_repeats(nlp):
    doc, paper = (
        nlp("Moss grows."),
        Paper(id="m", authors=["Aa, B"], references=[Reference(authors=("Cc",), year=2001)]),
    )
    citances = ["It grows.", Citance("See [1].", marker=(4, 7), citing_id="x", citing_offsets=(0, 8))]
    doc._.paper = paper
    add_citances(doc, citances)
    doc = through_docbin(doc)
    add_citances(doc, [*citances, " "])
    assert doc._.paper == paper
    assert doc._.citances == [Citance("It grows."), citances[1]]


def test_a_newer_store_is_refused_by_name(nlp):
    doc = nlp("Moss")
    doc.user_data[store.KEY] = {"version": store.VERSION + 1}
    with pytest.raises(NewerFormatError, match="format version 2"):
        _ = doc._.claims


def test_another_packages_extension_is_left_alone():
    program = """
import spacy
spacy.tokens.Span.set_extension("section", default="theirs")
nlp = spacy.blank("en")
nlp.add_pipe("claim_classifier", config={"preset": "fast"})
print(nlp("These results show that mulch halves weed growth.")._.claims[0]._.section)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout.strip() == "theirs"
    assert "Another package owns Span._.section" in result.stderr


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("ABSTRACT", "abstract"),
        ("2. Materials and Methods", "methods"),
        ("IV. RESULTS AND DISCUSSION", "discussion"),
        ("3.1 Experimental setup", "methods"),
        ("5 Experiments", "results"),
        ("Related Work", "related"),
        ("Conclusions and future work", "conclusion"),
        ("Authors' contributions", "back"),
        ("Reference resolution", "other"),
        ("Abstract meaning representations", "other"),
        (None, "other"),
    ],
)
def test_kind_of_heading(heading, kind):
    assert kind_of(heading) == kind
