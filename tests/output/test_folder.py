import dataclasses
import json
import re
from pathlib import Path

import pytest
from spacy import displacy

from spacy_claims import load_results
from spacy_claims.errors import NewerFormatError
from spacy_claims.output import Problem, Totals, catalogue, folder, results, write_check, write_report, write_results


def contents(out):
    return {str(path.relative_to(out)): path.read_bytes() for path in out.rglob("*") if path.is_file()}


def test_the_same_input_gives_the_same_bytes(garden, written, tmp_path):
    totals = garden.write(tmp_path, garden.docs)
    assert contents(tmp_path) == contents(written)
    assert totals == Totals(papers=4, claims=5, citances=5, linked_papers=3, weak=1, missing=2, problems=1)


def test_offsets_in_papers_jsonl_cut_out_the_text(written):
    papers = {p["id"]: p for p in map(json.loads, (written / "papers.jsonl").read_text("utf-8").splitlines())}
    mulch, review = papers["mulch"], papers["review"]

    def cut(paper, row):
        return paper["text"][row["start"] : row["end"]]

    assert cut(mulch, mulch["sentences"][mulch["main_claim"]]) == "Mulch halves weed growth."
    citance = next(c for c in mulch["citances"] if c["text"].startswith("Cover"))
    assert review["text"][slice(*citance["citing_offsets"])] == citance["text"]
    assert cut(mulch, mulch["sentences"][citance["links"][0]["sentence"]]) == "Soil stayed 3 °C cooler under straw."
    first = review["citations"][0]
    assert (cut(review, first), review["references"][first["reference"]]["paper_id"]) == ("[1]", "mulch")


def test_the_docs_name_every_field_of_papers_jsonl(root):
    documented = set(re.findall(r"`(\w+)`", (root / "docs" / "output.md").read_text("utf-8")))
    classes = [value for value in vars(results).values() if dataclasses.is_dataclass(value)]
    assert {field.name for kind in classes for field in dataclasses.fields(kind)} - documented == set()


def test_results_load_back_as_docs(garden, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "DOCBIN_TOKENS", 10)
    garden.write(tmp_path, garden.docs)
    assert len(list((tmp_path / "docs").iterdir())) > 1
    loaded = load_results(str(tmp_path))
    assert [results.describe(doc).to_json() for doc in loaded] == [results.describe(d).to_json() for d in garden.docs]
    assert loaded[0][0].lower_ == "straw"
    assert displacy.render(loaded[0], style="span", options={"spans_key": "claims"}).count("CLAIM") == 3


def test_the_report_is_drawn_again_without_the_docs_or_tables(out, monkeypatch):
    monkeypatch.chdir(out)  # links to the PDFs must not depend on where the command is run
    before = (out / "report.html").read_bytes()
    for path in [out / "report.html", *out.glob("*.csv"), *out.glob("docs/*")]:
        path.unlink()
    assert write_report(out).read_bytes() == before
    with pytest.raises(FileNotFoundError, match="part-00001.spacy is missing"):
        load_results(out)


@pytest.mark.parametrize("name", ["papers.jsonl", "spacy-claims.json"])
def test_a_newer_format_is_refused_by_name(out, name):
    (out / name).write_text(re.sub(r'"format": ?1', '"format": 2', (out / name).read_text()))
    with pytest.raises(NewerFormatError, match=f"{name} has format version 2"):
        write_report(out)


def test_a_damaged_or_wrong_folder_says_so(out):
    with pytest.raises(FileNotFoundError, match="holds no results"):
        load_results(out / "docs")
    (out / "papers.jsonl").write_bytes((out / "papers.jsonl").read_bytes()[:-40])
    with pytest.raises(ValueError, match="Line 4 .* is damaged"):
        write_report(out)


def test_a_failed_run_leaves_earlier_results_as_they_were(garden, out):
    def failing():
        yield garden.docs[1]
        raise OSError("No space left on device")

    before = contents(out)
    with pytest.raises(OSError, match="No space"):
        write_results(out, failing())
    assert contents(out) == before


def test_a_rerun_clears_its_own_stale_files_and_no_others(garden, written, tmp_path, monkeypatch):
    theirs = {"notes.txt": b"a", "report-2024.html": b"b", "docs/mine.spacy": b"c"}
    (tmp_path / "docs").mkdir()
    for name, data in theirs.items():
        (tmp_path / name).write_bytes(data)
    with monkeypatch.context() as small:
        small.setattr(folder, "DOCBIN_TOKENS", 10)
        small.setattr(catalogue, "PART_CHARACTERS", 10)
        garden.write(tmp_path, garden.docs)
    assert (tmp_path / "report-part-4.html").exists()
    garden.write(tmp_path, garden.docs)
    assert contents(tmp_path) == contents(written) | theirs


def test_a_rerun_keeps_a_table_that_was_edited(garden, written, out):
    kept = {"claims.edited-1.csv": b"corrected", "claims.edited-2.csv": b"corrected again"}
    for name, data in kept.items():
        (out / "claims.csv").write_bytes(data)
        assert garden.write(out, garden.docs).kept == (name,)
    assert contents(out) == contents(written) | kept


def test_checking_again_keeps_the_notes_made_in_check_csv(garden, out):
    write_check(out, "slugs")
    garden.write(out, garden.docs)
    write_check(out, "review")
    assert not list(out.glob("*.edited-*"))
    (out / "check.csv").write_text("my notes")
    write_check(out, "review")
    assert (out / "check.edited-1.csv").read_text() == "my notes"


@pytest.mark.parametrize("is_rerun", [False, True])
def test_a_run_cut_short_while_moving_its_files_is_mended_by_the_next(garden, written, tmp_path, monkeypatch, is_rerun):
    replace = Path.replace

    def cut_short(path, target):
        if path.name == "links.csv":
            raise KeyboardInterrupt
        return replace(path, target)

    if is_rerun:
        garden.write(tmp_path, garden.docs[:1])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", cut_short)
        garden.write(tmp_path, garden.docs)
    garden.write(tmp_path, garden.docs)
    assert contents(tmp_path) == contents(written)


def test_someone_elses_table_is_never_replaced(garden, tmp_path):
    (tmp_path / "papers.csv").write_text("my own export")
    with pytest.raises(FileExistsError, match="papers.csv"):
        garden.write(tmp_path, garden.docs)
    assert contents(tmp_path) == {"papers.csv": b"my own export"}


def test_problems_are_written_when_nothing_could_be_read(garden, tmp_path):
    assert write_results(tmp_path, [], problems=[Problem("caf\udce9.pdf", "It is empty.")]).papers == 0
    assert garden.rows(tmp_path / "problems.csv") == [{"file": "caf?.pdf", "cause": "It is empty.", "advice": ""}]
    assert "No paper could be read" in (tmp_path / "report.html").read_text("utf-8")
    assert load_results(tmp_path) == []
