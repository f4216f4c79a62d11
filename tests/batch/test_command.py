import json
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import spacy
from typer.testing import CliRunner

from spacy_claims import load_results
from spacy_claims.batch.model import COMPONENTS, Model, load


def test_a_folder_becomes_claims_links_and_summaries(claims, papers, table):
    result = claims("analyse", papers, "-o", "out")
    assert "in 3 papers." in result.stdout and "Linked 1 citing sentence to 1 paper" in result.stdout
    assert str(Path("out/report.html")) in result.stdout and result.stderr == ""
    link = table("out/links.csv")[0]
    assert (Path(link["citing_file"]).name, Path(link["cited_file"]).name) == ("copper.txt", "moss.txt")
    assert "doubles" in link["cited_sentence"]
    assert all(row["main_claim"] and row["summary"] for row in table("out/papers.csv"))
    assert [row["year"] for row in table("out/missing_references.csv")] == ["2017"]


def test_the_command_agrees_with_the_python_api(claims, root):
    from spacy_claims import PaperReader, connect
    from spacy_claims.output import as_json

    claims("analyse", root / "examples", "-o", "out")
    nlp = load(Model("fast"))
    expected = nlp.pipe(connect(PaperReader(nlp).pipe([root / "examples"])))
    for ours, theirs in zip(load_results("out"), expected, strict=True):
        assert (ours.text, ours._.paper, ours._.citances) == (theirs.text, theirs._.paper, theirs._.citances)
        assert json.loads(as_json(ours))["summary_text"] == theirs._.summary_text
        assert [claim.text for claim in ours._.claims] == [claim.text for claim in theirs._.claims]


def test_all_sentences_lists_more_than_the_claims(claims, papers, table):
    claims("analyse", papers, "-o", "out")
    assert {row["is_claim"] for row in table("out/claims.csv")} == {"1"}
    assert "reused 3 papers" in claims("analyse", papers, "-o", "out", "--all-sentences").stdout
    assert {row["is_claim"] for row in table("out/claims.csv")} == {"0", "1"}


def test_copies_count_once_and_keep_their_own_rows(claims, papers, table):
    shutil.copytree(papers, papers / "backup")
    assert "Merged 3 duplicates" in claims("analyse", papers, "-o", "out").stdout
    rows = table("out/papers.csv")
    assert len({row["paper_id"] for row in rows}) == 6
    assert {row["duplicate_of"] for row in rows} - {""} == {doc._.paper.id for doc in load_results("out")}
    assert sum(len(doc._.citances) for doc in load_results("out")) == 1


def test_one_paper_is_printed_and_leaves_no_file(claims, papers):
    printed = claims("analyse", papers / "swifts.txt").stdout
    assert "Claims" in printed and "Summary" in printed and "swifts remember a nest" in " ".join(printed.split())
    assert list(Path().iterdir()) == [papers]


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_standard_input(claims, papers, arguments):
    paper = json.loads(claims("analyse", *arguments, "--json", input=(papers / "swifts.txt").read_bytes()).stdout)
    assert paper["source"] == "standard input" and paper["title"].startswith("Swifts")


def test_json_has_a_line_for_each_paper(claims, papers):
    assert len([json.loads(line) for line in claims("analyse", papers, "--json").stdout.splitlines()]) == 3


def test_citances_from_a_file(claims, papers, table):
    (papers / "more.csv").write_text("cited,citance\nswifts.txt,Swifts remember their nests.\nowls.pdf,Owls do not.\n")
    claims("analyse", papers, "-o", "out", "--citances", papers / "more.csv")
    assert "Swifts remember their nests." in {row["citance"] for row in table("out/links.csv")}
    assert [Path(row["file"]).name for row in table("out/problems.csv")] == ["more.csv"]
    assert len(table("out/papers.csv")) == 3


def test_the_preset_fills_in_what_a_pipeline_lacks():
    nlp = spacy.blank("en")
    nlp.add_pipe("extractive_summariser", name="short", config={"preset": "fast", "max_words": 20})
    nlp.to_disk("own")
    loaded = load(Model("fast", str(Path("own").absolute())))
    assert loaded.pipe_names == [*COMPONENTS[:2], "short"]
    assert loaded.get_pipe_config("short")["max_words"] == 20


def test_check_lists_the_citations_of_a_manuscript_that_lies_among_its_sources(claims, papers, table):
    result = claims("check", papers / "copper.txt", papers, "-o", "out")
    assert "2 citations against 2 sources" in result.stdout and "not proof" in result.stdout
    first, second = table("out/check.csv")
    assert "doubles" in first["passage"] and second["status"] == "source missing"


def test_a_manuscript_does_not_give_way_to_its_earlier_version(claims, papers, table):
    Path("draft.txt").write_text((papers / "copper.txt").read_text().replace(" Lichen prefers the sun [2].", ""))
    claims("check", "draft.txt", papers, "-o", "out")
    assert len(table("out/check.csv")) == 1


def test_report_draws_the_same_page_without_the_papers_or_the_cache(claims, papers, results):
    claims("analyse", papers, "-o", "out")
    before = results("out")
    shutil.rmtree(papers)
    shutil.rmtree("out/.spacy-claims")
    Path("out/report.html").unlink()
    claims("report", "out")
    assert results("out") == before


def test_train_passes_its_options_on_and_reports_a_wrong_row(claims, monkeypatch):
    calls = []

    def finetune(*arguments, **options):
        calls.append((arguments, options))
        raise ValueError("Line 3 has no label.")

    monkeypatch.setitem(sys.modules, "spacy_claims.training.finetune", SimpleNamespace(finetune=finetune))
    Path("labels.csv").touch()
    result = claims("train", "labels.csv", "-o", "tuned", "--epochs", "2", "--encoder", "bert", status=1)
    options = {"dev": None, "preset": "fast", "encoder": "bert", "component": None, "epochs": 2, "gpu_id": -1}
    assert calls == [((Path("labels.csv"), Path("tuned")), options)]
    assert result.stderr == "Error: Line 3 has no label.\n"


@pytest.mark.parametrize("command", ["analyse", "check", "report", "train"])
def test_spacy_has_the_command(command):
    result = CliRunner().invoke(spacy.cli.app, ["claims", command, "--help"])
    assert result.exit_code == 0 and f"claims {command}" in result.stdout
