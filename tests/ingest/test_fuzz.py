"""Files put together from each format's own pieces give sound Papers, or an error that we foresaw."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_claims import UnreadableError
from spacy_claims.ingest import read_file, read_rows

WORDS = [
    "\n",
    "\n\n",
    " ",
    "\t",
    "Rye grew.",
    "é",
    "\xa0",
    "\u200b",
    "1",
    "2011",
    "AIM: ",
    "© 2020",
    "-",
    ",",
    ";",
    '"',
]
TEXT = [*WORDS, "# ", "## ", "Abstract", "References", "Methods", "[1] ", "1. ", "---", "**", "- ", "```", "Keywords:"]
FORMATS = {
    "a.txt": ("", TEXT),
    "a.md": ("", TEXT),
    "a.ris": ("TY  - JOUR\n", [*WORDS, "\nTY  - ", "\nTI  - ", "\nAB  - ", "\nAU  - ", "\nER  - \n", "\nUK  - "]),
    "a.ciw": ("FN x\nVR 1\n", [*WORDS, "\nPT J", "\nTI ", "\nAB ", "\nAU ", "\n   ", "\nER\n", "\nEF"]),
    "a.nbib": ("PMID- 1\n", [*WORDS, "\nPMID- ", "\nTI  - ", "\nAB  -", "\n      ", "\nAD  - ", "\nFAU - "]),
    "a.bib": (
        "@misc{a, title=",
        [*WORDS, "{", "}", "\n@misc{", "\n@string{", "author=", "\\", "$", "\\'", "\\frac", "%"],
    ),
    "a.csv": ("title,abstract,authors\n", WORDS),
    "a.jsonl": ('{"title": ', [*WORDS, '{"title": ', "}", "[", "]", "null", '"\\ud800"', '"a"', '"authors":']),
}
TAGS = ["p", "sec", "div", "title", "head", "s", "sup", "fig", "figure", "figDesc", "caption", "abstract", "list"]
TAGS += ['xref ref-type="bibr" rid="a"', 'ref type="bibr"', 's coords="2,1;3,1"', 'p coords="x"']
XML = st.recursive(
    st.sampled_from(WORDS),
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag}>{''.join(parts)}</{tag.split()[0]}>", st.sampled_from(TAGS), st.lists(inner)
    ),
    max_leaves=20,
)
reusing_the_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def check(path):
    try:
        for paper in read_file(path):
            assert paper.id and str(vars(paper)).encode()
            for block in paper.blocks:
                assert block.text and block.text == " ".join(block.text.split())
                for start, end, *_ in [*block.markers, *block.superscripts]:
                    assert (
                        0 <= start < end <= len(block.text) and block.text[start:end] == block.text[start:end].strip()
                    )
    except UnreadableError as error:
        assert "unexpectedly" not in error.cause


@pytest.mark.parametrize("name", FORMATS)
@reusing_the_folder
@given(data=st.data())
def test_text_formats(write, name, data):
    start, pieces = FORMATS[name]
    check(write(name, start + "".join(data.draw(st.lists(st.sampled_from(pieces), min_size=5, max_size=40)))))


@pytest.mark.parametrize("frame", ["<article><body>{}</body></article>", "<TEI><text><body>{}</body></text></TEI>"])
@reusing_the_folder
@given(body=XML)
def test_xml(write, frame, body):
    check(write("a.xml", frame.format(f"<p>{body}</p>{body}")))


@reusing_the_folder
@given(content=st.binary(), name=st.sampled_from(["a.txt", "a.csv", "a.xml", "a.xlsx", "a.ris"]))
def test_any_bytes(write, content, name):
    check(write(name, content))


@reusing_the_folder
@given(
    rows=st.lists(st.tuples(*[st.text('ab ,;"\n\t').map("x{}".format)] * 2), min_size=1),
    delimiter=st.sampled_from(",;\t"),
)
def test_what_a_spreadsheet_writes_comes_back(write, rows, delimiter):
    lines = [delimiter.join('"' + cell.replace('"', '""') + '"' for cell in row) for row in [("text", "note"), *rows]]
    found = read_rows(write("a.csv", "\r\n".join(lines)), {"text": ["text"]}, needed=["text"])
    assert [tuple(row.cells.values()) for row in found] == rows
