import re
import shutil
import sqlite3
from pathlib import Path

import pytest
import spacy

from spacy_claims.batch import reading, vocab


@pytest.fixture
def files_read(monkeypatch):
    names, read_file = [], reading.read_file
    monkeypatch.setattr(reading, "read_file", lambda path, **kw: names.append(path.name) or read_file(path, **kw))
    return names


def test_a_second_run_does_nothing_again_even_after_a_move(claims, papers, trap, results, files_read, table):
    claims("analyse", papers, "-o", "out", *trap.options)
    first = results("out")
    assert len(trap.seen()) == len(files_read) == 3
    assert "reused 3 papers" in claims("analyse", papers, "-o", "out", *trap.options).stdout
    assert results("out") == first
    claims("analyse", papers.rename("moved"), "-o", "out", *trap.options)
    assert {Path(row["file"]).parent.name for row in table("out/papers.csv")} == {"moved"}
    assert not trap.seen() and len(files_read) == 3


def test_a_new_paper_redoes_itself_and_those_it_cites(claims, papers, trap, files_read, table):
    (papers / "copper.txt").rename("copper.txt")
    claims("analyse", papers, "-o", "out", *trap.options)
    assert trap.first_words() == ["Moss", "Swifts"]
    Path("copper.txt").rename(papers / "copper.txt")
    assert "reused 1 paper " in claims("analyse", papers, "-o", "out", *trap.options).stdout
    assert trap.first_words() == ["Cleaning", "Moss"] and files_read[2:] == ["copper.txt"]
    (papers / "copper.txt").unlink()
    claims("analyse", papers, "-o", "out", *trap.options)
    assert not trap.seen() and not table("out/links.csv")


def test_a_changed_file_is_read_again(claims, papers, trap):
    claims("analyse", papers, "-o", "out", *trap.options)
    trap.seen()
    (papers / "swifts.txt").write_text((papers / "swifts.txt").read_text().replace("five", "nine"))
    claims("analyse", papers, "-o", "out", *trap.options)
    assert trap.first_words() == ["Swifts"] and "nine years" in Path("out/papers.jsonl").read_text()


def test_a_changed_part_of_a_manuscript_is_read_again(claims):
    pytest.importorskip("pypandoc")
    Path("main.tex").write_text(r"\documentclass{article}\begin{document}\input{body}\end{document}")
    for word in ("five", "nine"):
        Path("body.tex").write_text(f"Swifts remember a nest for {word} years.")
        claims("analyse", "main.tex", "-o", "out")
        assert f"{word} years" in Path("out/papers.jsonl").read_text()


def test_a_longer_export_redoes_only_its_new_records(claims, export):
    claims("analyse", export(5), "-o", "out")
    assert "7 papers (reused 5 papers" in claims("analyse", export(7).rename("renamed.csv"), "-o", "out").stdout


def test_another_setting_or_model_redoes_the_analysis_but_not_the_reading(claims, papers, files_read, table):
    claims("analyse", papers, "-o", "out")
    summaries = [row["summary"] for row in table("out/papers.csv")]
    nlp = spacy.blank("en")
    nlp.add_pipe("extractive_summariser", config={"preset": "fast", "max_words": 20})
    nlp.to_disk("own")
    own = ["--pipeline", "own"]
    assert "reused the text of 3 files" in claims("analyse", papers, "-o", "out", *own).stdout
    assert [row["summary"] for row in table("out/papers.csv")] != summaries
    nlp.meta["version"] = "2.0.0"
    nlp.to_disk("own")
    assert "reused the text of 3 files" in claims("analyse", papers, "-o", "out", *own).stdout
    assert "reused 3 papers" in claims("analyse", papers, "-o", "out").stdout
    assert len(files_read) == 3


def test_ctrl_c_then_the_same_command(claims, export, trap, results):
    command = ["analyse", export(10), *trap.options, "-o"]
    claims(*command, "unbroken")
    trap.cue("Trial 9", "interrupt")
    assert "same command goes on" in claims(*command, "out", status=130).stderr
    assert not results("out")
    assert "reused 8 papers" in claims(*command, "out").stdout
    assert results("out") == results("unbroken")


def test_a_full_disk_then_the_same_command(claims, export, results, monkeypatch):
    command = ["analyse", export(20), "-o"]
    claims(*command, "unbroken")
    pages, connect = Path("unbroken/.spacy-claims/cache.sqlite").stat().st_size // 4096, sqlite3.connect

    def connect_to_small_disk(path):
        connection = connect(path)
        connection.execute(f"PRAGMA max_page_count = {pages - 2}")
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect_to_small_disk)
        assert "disk is full" in claims(*command, "out", status=1).stderr
    assert re.search("reused (4|8|12|16) papers", claims(*command, "out").stdout)
    assert results("out") == results("unbroken")


@pytest.mark.parametrize("out", ["papers", "papers/out"])
def test_results_among_the_papers_are_not_read_and_other_files_stay(claims, papers, results, out):
    Path(out).mkdir(exist_ok=True)
    Path(out, "notes.png").write_text("mine")
    mine = results(out)
    claims("analyse", papers, "-o", out)
    first = results(out)
    claims("analyse", papers, "-o", out)
    assert results(out) == first and mine.items() <= first.items()


def test_a_new_vocabulary_changes_no_result(claims, export, results, monkeypatch):
    claims("analyse", export(4), "-o", "out")
    before = results("out")
    shutil.rmtree("out")
    monkeypatch.setattr(vocab, "MAX_NEW_STRINGS", 3)
    claims("analyse", export(4), "-o", "out")
    assert results("out") == before
    blank = vocab.Renewed(spacy.blank)
    nlp = blank("en")
    assert blank("en") is nlp
    nlp("Four quite unheard-of words")
    assert "unheard" not in blank("en").vocab.strings
