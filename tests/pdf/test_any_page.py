"""Whatever stands wherever on a page, the result is a well-formed Paper or a refusal."""

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_claims import UnreadableError
from spacy_claims.ingest.pdf.document import paper_from_sheets
from spacy_claims.ingest.pdf.extraction import Sheet, Word
from spacy_claims.ingest.pdf.glyphs import decoded

PHRASES = [
    *["Abstract", "Abstract.", "Summary:", "References", "1 Introduction", "Methods", "Funding: We thank", "Keywords"],
    *["1", "2", "3", "1.", "2.", "[1]", "[2] Ash B. 2001.", "[Ab]", "Ada Finch,", "Table 1:", "•", "■", "-", "*", "|"],
    *["© 2020", "hy-", "\xad", "²-", "x\xad", "and", "\x0c", "\ud835", "\u2003", "https://a.", "A", "ﬁ", "A."],
    *["Otters were counted near the river on each of the quiet mornings of that year."] * 6,
    *["and then the herons were counted by the same people in the same way as the ot-"] * 3,
]
STEPS = [(0, 12)] * 4 + [(0, 30), (12, 12), (250, -100), (None, 0), (None, 0), (None, -4)]
FONTS = ["Times", "Times", "Times-Bold", ""]
pieces = st.tuples(*map(st.sampled_from, (PHRASES, STEPS, [10, 10, 10, 0, 6.5, 8, 12, 20], FONTS, [True, False])))


def laid_out(page):
    words, right, y = [], 60, 60
    for phrase, (indent, down), size, font, spaced in page:
        right, y = (right if indent is None else 60 + indent), y + down
        for at, text in enumerate(phrase.split(" ")):
            left = right + 0.3 * size * (spaced or at > 0)
            right = left + 0.45 * size * len(text)
            words.append(Word(text, left, right, y, size, font, spaced or at > 0))
        y -= min(down, 0) * (indent is None)
    return Sheet(words, "")


@settings(max_examples=300)
@given(st.lists(st.lists(pieces, min_size=3, max_size=30), min_size=1, max_size=3))
def test_blocks_are_well_formed(pages):
    try:
        paper = paper_from_sheets(map(laid_out, pages), {}, "any.pdf")
    except UnreadableError as error:
        assert "OCR" in error.advice
        return
    for block in paper.blocks:
        assert block.text and block.text == " ".join(block.text.split())
        assert block.text.encode()
        assert block.pages[0][0] == 0
        assert all(offset < len(block.text) and 1 <= page <= len(pages) for offset, page in block.pages)
        assert all(0 <= start < end <= len(block.text) for start, end in block.superscripts)


def test_ligatures_are_spelt_out():
    given_as = [("eﬃcient", "Times"), ("\x0crst", ""), ("e\x0bect", ""), ("\ud835\udc65", "Math")]
    words = decoded([Word(text, 0, 9, 0, 10, font, True) for text, font in given_as])
    assert [word.text for word in words] == ["efficient", "first", "effect", "𝑥"]
