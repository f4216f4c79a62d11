import json
import tracemalloc
from io import BytesIO

import openpyxl
import pytest

from spacy_claims.ingest import find_files, read_file, read_rows
from spacy_claims.ingest.abstracts import abstract_blocks

TITLE, ABSTRACT = "Rye survives frost", "Rye, unlike oats, survived in 50% of Müller’s plots."
HEADER = ["Title", "Authors", "Year", "DOI", "Abstract"]
ROW = [TITLE, "Aaro, Ida; Bexley, Tom", 2011, "https://doi.org/10.5555/Rye_1", ABSTRACT]
CSV = f'{",".join(HEADER)}\n{TITLE},"{ROW[1]}",2011,{ROW[3]},"{ABSTRACT}"\n'
EXPORTS = {
    "a.ris": f"1.\nTY  - JOUR\nT1  - {TITLE}\nA1  - Aaro, Ida\nA1  - Bexley, Tom\nY1  - 2011//\nDO  - 10.5555/rye_1\n"
    "N2  - Rye, unlike oats,\nsurvived in 50% of Müller’s plots.\nER  - \nSee it online\n",
    "wos.txt": f"FN Clarivate\nVR 1.0\nPT J\nAU Aaro, I\n   Bexley, T\nAF Aaro, Ida\n   Bexley, Tom\nTI Rye survives\n"
    f"   frost\nAB {ABSTRACT}\nPY 2011\nDI 10.5555/rye_1\nER\n\nEF\n",
    "pubmed.txt": f"PMID- 1\nDP  - 2011 Mar\nTI  - Rye survives\n      frost\nAB  - {ABSTRACT}\nFAU - Aaro, Ida\n"
    "FAU - Bexley, Tom\nAID - S1 [pii]\nAID - 10.5555/rye_1 [doi]\n",
    "a.bib": '% Saved today\n@string{y = "20"}\n'
    '@article{rye,\n Title = {{Rye} survives \\emph{frost}}, year = y # "11",\n'
    ' author = "Aaro, Ida and Bexley, Tom",'
    " doi = {10.5555/rye\\_1}, note = {a}, note = {$\\frac$ \\begin},\n"
    ' abstract = {Rye, unlike oats, survived in 50% of M{\\"u}ller’s plots.}}\n',
    "a.csv": CSV,
    "titled.csv": f"sep=;\nMy search;;\n\n{';'.join(HEADER).upper()}\n;;;;\n"
    f'{TITLE};"{ROW[1]}";2011;{ROW[3]};{ABSTRACT}\n',
    "savedrecs.txt": "PT\tTI\tAF\tPY\tDI\tAB\nJ\t" + "\t".join(map(str, ROW)) + "\t\n",
    "a.jsonl": json.dumps(dict(zip(HEADER, ROW, strict=True)) | {"Authors": ["Aaro, Ida", "Bexley, Tom"]}) + "\n\n",
    "a.json": json.dumps([dict(zip(HEADER, ROW, strict=True))], indent=2),
}


def check(paper):
    assert (paper.title, paper.authors) == (TITLE, ["Aaro, Ida", "Bexley, Tom"])
    assert (paper.year, paper.doi) == (2011, "10.5555/rye_1")
    assert [(block.role, block.text) for block in paper.blocks] == [("title", TITLE), ("abstract", ABSTRACT)]
    assert paper.id.startswith("aaro2011-") and TITLE in paper.record.values() and not paper.notes


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("cp1252", "\r\n"), ("utf-16", "\r")])
def test_one_record_in_every_format(paper, name, encoding, newline):
    check(paper(name, EXPORTS[name].replace("\n", newline), encoding))


@pytest.mark.parametrize("name", ["a.ris", "wos.txt", "pubmed.txt", "a.bib", "a.csv", "a.jsonl"])
def test_joined_files(papers, name):
    first, second = papers(name, EXPORTS[name].encode("utf-8-sig") * 2)
    check(second)
    assert first.id != second.id


def test_excel(paper, write):
    workbook, file = openpyxl.Workbook(), BytesIO()
    workbook.active.append(["Notes on the search"])
    sheet = workbook.create_sheet()
    for column, (name, value) in enumerate(zip(HEADER, ROW, strict=True), 2):
        sheet.cell(3, column, name)
        sheet.cell(5, column, value)
    workbook.create_sheet()
    workbook.save(file)
    check(paper("a.xlsx", file.getvalue()))
    (row,) = read_rows(write("b.xlsx", file.getvalue()), {"year": ["year"]}, needed=["year"])
    assert (row.line, row.fields) == (5, {"year": "2011"})


def test_pubmed_xml(paper, outline):
    found = paper(
        "a.xml",
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article><ArticleTitle>Gas</ArticleTitle>"
        '<Abstract><AbstractText Label="AIM">CO<sub>2</sub> rose.</AbstractText><CopyrightInformation>Ours.'
        "</CopyrightInformation></Abstract></Article></MedlineCitation><PubmedData><ReferenceList><Reference>"
        '<ArticleIdList><ArticleId IdType="doi">10.5555/other</ArticleId></ArticleIdList></Reference></ReferenceList>'
        "</PubmedData></PubmedArticle></PubmedArticleSet>",
    )
    assert [(role, text) for role, _, text in outline(found)[1:]] == [
        ("heading", "AIM"),
        ("abstract", "CO2 rose."),
        ("back", "Ours."),
    ]
    assert (found.identifiers, found.doi) == ({"pmid": "7"}, None)


@pytest.mark.parametrize("cell", ["", "[No abstract available]", "N/A"])
def test_a_record_with_no_abstract_is_kept_and_noted(paper, cell):
    found = paper("a.csv", f"Title,Abstract\nReeds,{cell}\n")
    assert ([block.text for block in found.blocks], found.notes) == (["Reeds"], ["The record has no abstract."])


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Aaro IM, van Bexley T.", ["Aaro, IM", "van Bexley, T."]),
        ("Aaro, I.M., Bexley, T.", ["Aaro, I.M.", "Bexley, T."]),
        ("Ida Aaro, Tom Bexley", ["Ida Aaro", "Tom Bexley"]),
        ("Ida Aaro, Tom Bexley and Ria Cole", ["Ida Aaro", "Tom Bexley", "Ria Cole"]),
        ("van der Aaro, Ida Maria", ["van der Aaro, Ida Maria"]),
        ("[No author name available]", []),
    ],
)
def test_authors(paper, cell, names):
    assert paper("a.tsv", f"Title\tAuthors\nReeds\t{cell}\n").authors == names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AIM: To sow. MAIN RESULTS: It grew.", "heading=AIM|abstract=To sow.|heading=MAIN RESULTS|abstract=It grew."),
        ("We sowed TRIAL REGISTRATION: None.", "abstract=We sowed|heading=TRIAL REGISTRATION|back=None."),
        ("Methods and Results- It grew.", "heading=Methods and Results|abstract=It grew."),
        (
            "It grew. © 2020 Fern Press. All rights reserved.",
            "abstract=It grew.|back=© 2020 Fern Press. All rights reserved.",
        ),
        ("It grew. Copyright © The Authors.", "abstract=It grew.|back=Copyright © The Authors."),
        ("It grew. (C) 2019 Fern Press.", "abstract=It grew.|back=(C) 2019 Fern Press."),
        ("We used the Moss Scale© twice.", "abstract=We used the Moss Scale© twice."),
        ("We had one aim: to sow. Results were good.", "abstract=We had one aim: to sow. Results were good."),
        ("We sowed. Data-driven tests agree.", "abstract=We sowed. Data-driven tests agree."),
    ],
)
def test_labels_and_notices(text, expected):
    assert "|".join(f"{block.role}={block.text}" for block in abstract_blocks(text)) == expected


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("a.csv", 'Title,Abstract\nA,x\nB,"never closed\nC,"y"\n', "line 3"),
        ("a.csv", "Title,Abstract\nA,x\n\nB,one, two\nC,y\n", "line 4"),
        ("a.jsonl", '{"title": "A"}\n{"title": \n{"title": "C"}\n', "line 2"),
        ("a.bib", "@misc{a, title={A}}\n@misc{b, title={B\n@misc{a, title={C}}\n", "line 2"),
        ("a.ris", "TY  - JOUR\nTI  - A\nTY  - JOUR\nTI  - C\nER  -\nTY  - JOUR\nTI  - Cut sh", "line 6"),
        ("a.csv", f"Title\nA\n{'(' * 600}\nC\n", "record 2"),
    ],
)
def test_a_bad_record_costs_only_itself(salvage, name, content, place):
    found, cause = salvage(name, content)
    assert [paper.title for paper in found] == ["A", "C"]
    assert cause.startswith(f"1 record was left out ({place}:")


@pytest.mark.parametrize(("cell", "pmid"), [("12,345,678", "12345678"), ("77.0", "77"), ("1.23E+07", None)])
def test_a_pmid_that_a_spreadsheet_has_formatted(paper, cell, pmid):
    assert paper("a.tsv", f"Title\tPMID\nReeds\t{cell}\n").identifiers.get("pmid") == pmid


def test_tabs_need_no_quotes(papers):
    found = papers("a.tsv", 'TI\tAB\n"Wet" plots\tx\n"Dry\ty\nBare\tz\n')
    assert [paper.title for paper in found] == ['"Wet" plots', '"Dry', "Bare"]


def test_rows_know_their_lines_and_keep_every_column(write):
    path = write("a.csv", 'Labels\n\nSentence,Is claim,,Note,Note\n"Two\nlines", 1,,a,b\n\nOne,0,extra\n')
    rows = list(read_rows(path, {"text": ["sentence"], "label": ["is_claim"], "id": ["id"]}, needed=["text"]))
    assert [(row.line, *row.fields.values()) for row in rows] == [(4, "Two\nlines", "1", ""), (7, "One", "0", "")]
    assert list(rows[0].cells) == ["Sentence", "Is claim", "Note", "Note (column 5)"]
    assert rows[1].cells["(column 3)"] == "extra"


@pytest.mark.parametrize("name", ["a.ris", "pubmed.txt", "a.bib", "a.csv", "a.jsonl"])
def test_exports_are_streamed(write, name):
    path = write(name, EXPORTS[name].replace("plots.", "plots. " + "It grew. " * 2000) * 1500)
    tracemalloc.start()
    first = next(read_file(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert first.title == TITLE and peak < path.stat().st_size


def test_real_exports(public_data):
    counts = {}
    for path in find_files(public_data / "exports"):
        found = list(read_file(path))
        assert all(paper.title and paper.year and not any("English" in note for note in paper.notes) for paper in found)
        counts[path.name] = len(found)
    assert (counts["_baseline_refworks.tsv"], counts["pubmed-balloongui-set.nbib"], len(counts)) == (100, 75, 23)
