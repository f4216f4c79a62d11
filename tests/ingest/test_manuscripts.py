import json
import sys
from html import escape

import pytest

from spacy_claims.ingest import pandoc

pytest.importorskip("pypandoc")

MAIN = r"""\documentclass{article}
\newcommand{\plant}{moss}
\title{Moss in shade\thanks{Unfunded.}}\author{Ida Aaro\\Fern College \and Tom Bexley}\date{2021}
\begin{document}\maketitle
\begin{abstract}Shade helps \plant{} by 50\%.\end{abstract} % \input{old}
%s
\appendix\section{Trays} They were flat.
%s
\end{document}"""
BIB = """@article{rain, author={Cole, Ria and Elvin, Al and Fry, Jo}, title={Rain}, year=2009, doi={10.5555/rain}}
@book{unused, title={Unused}}
@book{tides, author={Rob D{\\"u}nmore}, title={Tides}, year=2015}"""
ITEMS = r"""\begin{thebibliography}{9}
\bibitem{tides} R.~Dunmore. \newblock {\em Tides}. 2015.
\bibitem{rain} R.~Cole. \newblock Rain. 2009.
\end{thebibliography}"""


def latex(body, ending=""):
    return MAIN.replace("%s", body, 1).replace("%s", ending)


def test_latex_with_inputs_and_a_bib(paper, write, outline, markers):
    write("refs.bib", BIB)
    write(
        "parts/one.tex", "\\section{Growth}\nIt grew % fast\nat $k$~mm \\citep{rain,tides}.\n% no\n\n\\input parts/two"
    )
    write("parts/two.tex", r"\subsection{Café} \newcite{tides} agrees, unlike \cite{lost}.", "cp1252")
    found = paper("main.tex", latex(r"\input{parts/one}", r"\bibliography{refs}"))
    assert outline(found) == [
        ("title", None, "Moss in shade"),
        ("abstract", "Abstract", "Shade helps moss by 50%."),
        ("heading", "Growth", "Growth"),
        ("body", "Growth", "It grew at k mm (Cole et al., 2009; Dünmore, 2015)."),
        ("heading", "Growth", "Café"),
        ("body", "Growth", "Dünmore (2015) agrees, unlike [lost?]."),
        ("heading", "Appendix", "Appendix"),
        ("heading", "Trays", "Trays"),
        ("back", "Trays", "They were flat."),
        ("back", "Trays", "Unfunded."),
    ]
    assert markers(found) == [("Cole et al., 2009", 0), ("Dünmore, 2015", 1), ("Dünmore (2015)", 1), ("lost?", None)]
    assert [(r.title, r.doi) for r in found.references] == [("Rain", "10.5555/rain"), ("Tides", None)]
    assert (found.authors, found.year) == (["Ida Aaro", "Tom Bexley"], 2021)
    assert found.notes == ["No .bib or .bbl has 1 of the cited keys: lost."]


@pytest.mark.parametrize("ending", [ITEMS, r"\bibliography{gone}"])
def test_latex_with_a_compiled_or_typed_list(read, write, ending):
    write("main.bbl", ITEMS)
    doc = read(write("main.tex", latex(r"It rains \cite{rain}.", ending)))
    (citation,) = doc._.citations
    assert citation.sentence.text == "It rains [2]."
    assert doc._.paper.references[citation.reference].text == "R. Cole. Rain. 2009."
    assert not doc._.paper.notes


def test_a_table_gives_only_its_caption(paper):
    table = r"\begin{table}\resizebox{1cm}{!}{\begin{tabular}{L{2cm}c}a & b\end{tabular}}\caption{Weights.}\end{table}"
    assert [(b.role, b.text) for b in paper("a.tex", latex(table)).blocks[2:4]] == [
        ("caption", "Weights."),
        ("heading", "Appendix"),
    ]


def test_natbib_labels_give_names(paper, markers):
    item = (
        r"\begin{thebibliography}{1}\bibitem[{Cole et~al.(2009)Cole, Elvin, and Fry}]{rain} Rain.\end{thebibliography}"
    )
    assert markers(paper("a.tex", latex(r"\citet{rain} saw it.", item))) == [("Cole et al. (2009)", 0)]


def test_a_manuscript_reads_nothing_outside_its_folder(paper, write, tmp_path):
    outside = write("private.tex", "Confidential words.")
    write("private.bib", "@misc{a, title={Confidential}}")
    write("ms/other.txt")
    (tmp_path / "ms/link.tex").symlink_to(outside)
    body = rf"\input{{../private}} \input{{{outside}}} \include{{link}} \lstinputlisting{{{outside}}} \cite{{a}}"
    body += rf" \newcommand{{\get}}[1]{{\input{{#1}}}} \get{{{outside}}}"
    found = paper("ms/main.tex", latex(body, r"\bibliography{../private}"))
    assert "Confidential" not in repr([found.blocks, found.references])
    assert "'link' is not in the manuscript's folder, and was left out." in found.notes


@pytest.mark.parametrize(
    ("body", "cause"), [(r"\input{main}", "in a loop"), (r"\begin{itemize} }", "Pandoc could not read")]
)
def test_broken_latex(salvage, body, cause):
    assert cause in salvage("main.tex", latex(body))[1]


def test_without_the_extra(salvage, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypandoc", None)
    assert "Pandoc" in salvage("main.tex", latex("Text."))[1]


def docx(markdown):
    return pandoc.convert(markdown.encode(), "markdown", "docx")


@pytest.mark.parametrize("heading", ["# {}", "**{}**"])
def test_word_with_styled_or_bold_headings(read, write, heading):
    parts = ["**Moss in deep shade**", "Ida Aaro", heading.format("Abstract"), "Shade helps.", heading.format("Roofs")]
    parts += ["Roofs leak.^2^ Tides turn.^1^", heading.format("References")]
    parts += ["1. Dunmore R. Tides. 2015.\n2. Cole R. Rain. 2009."]
    doc = read(write("a.docx", docx("\n\n".join(parts))))
    assert doc._.paper.title == "Moss in deep shade"
    assert [(s._.section, s.text) for s in doc.sents if s._.role in ("abstract", "body")] == [
        ("Abstract", "Shade helps."),
        ("Roofs", "Roofs leak.2"),
        ("Roofs", "Tides turn.1"),
    ]
    assert [doc._.paper.references[c.reference].year for c in doc._.citations] == [2009, 2015]


def test_word_with_a_reference_managers_fields(paper, markers):
    item = {
        "id": 7,
        "type": "book",
        "title": "Rain",
        "author": [{"family": "Cole"}],
        "issued": {"date-parts": [[2009]]},
    }
    code = "ADDIN ZOTERO_ITEM CSL_CITATION " + json.dumps({"citationItems": [{"id": 7, "itemData": item}]})
    runs = ['<w:fldChar w:fldCharType="begin"/>', f"<w:instrText>{escape(code)}</w:instrText>"]
    runs += ['<w:fldChar w:fldCharType="separate"/>', "<w:t>[1]</w:t>", '<w:fldChar w:fldCharType="end"/>']
    field = "".join(f"<w:r>{run}</w:r>" for run in runs)
    found = paper("a.docx", docx(f"Roofs leak `{field}`{{=openxml}}.\n\n# References\n\nCole. Rain. 2009."))
    assert markers(found) == [("[1]", 0)]
    assert [(r.title, r.authors, r.year) for r in found.references] == [("Rain", ("Cole",), 2009)]
