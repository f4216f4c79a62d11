import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_claims import Paper
from spacy_claims.output import InputRecord, unescape_cell, write_check, write_results
from spacy_claims.output.spreadsheet import MAX_CELL, escape_cell, write_table


@given(st.text("='+-@ \t1.a", max_size=6))
def test_the_escape_is_undone_exactly(text):
    assert unescape_cell(escape_cell(text)) == text


@pytest.mark.parametrize("text", ["=1+1", "+SUM(A1)", "-2+3", "- A list item.", "@cmd", "\t=1", " =1", "-1\n=2"])
def test_a_formula_stays_text(garden, tmp_path, text):
    write_table(tmp_path / "table.csv", [text], [{text: text}])
    assert garden.rows(tmp_path / "table.csv") == [{f"'{text}": f"'{text}"}]


def test_excel_and_pandas_read_awkward_cells(tmp_path):
    awkward = 'Ünï, "quoted";\nnext\rline'
    write_table(tmp_path / "table.csv", ["a", "b", "c"], [{"a": awkward + "\0", "b": "x" * 50_000, "c": "-1"}])
    assert (tmp_path / "table.csv").read_bytes().startswith(b"\xef\xbb\xbfa,b,c\r\n")
    [row] = pandas.read_csv(tmp_path / "table.csv").to_dict("records")
    assert (row["a"], len(row["b"]), row["c"]) == (awkward, MAX_CELL, -1)


def test_claims_csv_has_the_claims_or_every_sentence(garden, written, tmp_path):
    claims = pandas.read_csv(written / "claims.csv")
    assert list(claims.query("paper_id == 'mulch'")["score"]) == [0.8, 0.95, 0.65]
    garden.write(tmp_path, garden.docs, all_sentences=True)
    every = pandas.read_csv(tmp_path / "claims.csv")
    assert list(every["sentence"]) == [sentence.text for doc in garden.docs for sentence in doc.sents]
    assert list(every.query("is_claim == 1")["sentence"]) == list(claims["sentence"])
    assert every.query("paper_id == 'slugs'")[["order", "role"]].values.tolist() == [
        [0, "title"],
        [1, "abstract"],
        [2, "body"],
    ]


def test_links_csv_names_both_ends(garden, written):
    rows = garden.rows(written / "links.csv")
    best, second = (row for row in rows if row["citance"] == "Cover cools the soil [1].")
    assert [best[name] for name in ("citing_file", "citing_page", "cited_file", "cited_page", "score", "rank")] == [
        "in/review.pdf",
        "7",
        "in/mulch.pdf",
        "4",
        "0.7",
        "1",
    ]
    assert (second["cited_sentence"], second["rank"]) == ("Mulch halves weed growth.", "2")
    assert [(row["cited_id"], row["status"], row["weak"]) for row in rows if row["status"] != "matched"] == [
        ("mulch", "weak", "1"),
        ("slugs", "abstract only", "0"),
        ("bare", "", "0"),
    ]


def test_papers_csv_has_a_row_for_each_input_record(garden, written):
    rows = {row["paper_id"]: row for row in garden.rows(written / "papers.csv")}
    assert [row["status"] for row in rows.values()] == ["analysed", "analysed", "no abstract", "analysed", "duplicate"]
    twin = rows["twin"]
    assert (twin["duplicate_of"], twin["main_claim"]) == ("mulch", "Mulch halves weed growth.")
    assert (twin["input_Title"], twin["Keep"], rows["mulch"]["citing_papers"]) == ("Straw Mulch", "-1", "2")


def test_an_exports_columns_never_hide_ours_or_each_other(garden, tmp_path):
    paper = Paper(id="p", identifiers={"pmid": "7"}, record={"status": "a", "input_status": "b", "PMID": "c"})
    write_results(tmp_path, [], records=[InputRecord(paper, "q")])
    [row] = garden.rows(tmp_path / "papers.csv")
    assert (row["status"], row["pmid"], list(row.values())[-3:]) == ("duplicate", "7", ["a", "b", "c"])


def test_a_record_with_no_doc_is_not_analysed(garden, tmp_path):
    write_results(tmp_path, [], records=[InputRecord(Paper(id="failed"))])
    assert [row["status"] for row in garden.rows(tmp_path / "papers.csv")] == ["not analysed"]


def test_missing_references_come_most_cited_first(garden, written):
    rows = garden.rows(written / "missing_references.csv")
    assert [(row["citing_papers"], row["reference"]) for row in rows] == [
        ("2", "Ash D. Compost. 1999."),
        ("1", "Rare."),
    ]


def test_the_check_lists_every_citation_in_reading_order(garden, out):
    counts = write_check(out, "review")
    assert counts == {"matched": 1, "weak": 1, "abstract only": 1, "source missing": 2, "unresolved": 1}
    rows = garden.rows(out / "check.csv")
    assert [(row["marker"], row["status"], row["passage"][:11], row["cited_page"]) for row in rows] == [
        ("[1]", "matched", "Soil stayed", "4"),
        ("[1-2]", "weak", "Yields rose", "4"),
        ("[1-2]", "abstract only", "Slugs thriv", ""),
        ("[3]", "source missing", "", ""),
        ("[4]", "source missing", "", ""),
        ("[9]", "unresolved", "", ""),
    ]
    with pytest.raises(ValueError, match="not among the papers"):
        write_check(out, "another")
