import errno
import os
import sys
from pathlib import Path

import pytest
from thinc.api import has_cupy

from spacy_claims import output
from spacy_claims.batch.cache import locked


def message(result):
    [line] = result.stderr.splitlines()
    assert line.startswith("Error: ")
    return line


def test_bad_files_get_rows_and_the_rest_go_on(claims, papers, table):
    (papers / "empty.pdf").touch()
    result = claims("analyse", papers, "gone.pdf", "-o", "out")
    problems = {Path(row["file"]).name: row["cause"] for row in table("out/problems.csv")}
    assert problems.keys() == {"empty.pdf", "gone.pdf"} and "empty" in problems["empty.pdf"]
    assert len(table("out/papers.csv")) == 3 and "empty.pdf" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf8(claims, papers, table):
    (papers / "moss.txt").rename(papers / os.fsdecode(b"mo\xdf.txt"))
    claims("analyse", papers, "-o", "out")
    assert len(table("out/papers.csv")) == 3 and not table("out/problems.csv")


def test_nothing_readable_fails_and_says_why(claims, table):
    Path("empty.pdf").touch()
    assert "Nothing could be read" in claims("analyse", "empty.pdf", "-o", "out", status=1).stderr
    assert len(table("out/problems.csv")) == 1
    assert "empty.pdf: " in claims("analyse", "empty.pdf", status=1).stderr


def test_a_slip_in_a_path_leaves_earlier_results(claims, papers, results):
    claims("analyse", papers, "-o", "out")
    before = results("out")
    Path("bare").mkdir()
    assert "no such file" in message(claims("analyse", "papres", "-o", "out", status=1))
    assert "no papers in bare" in message(claims("analyse", "bare", "-o", "out", status=1))
    assert results("out") == before


def test_a_failing_component_costs_one_paper_until_it_is_mended(claims, papers, table, trap, results):
    trap.cue("Cleaning old roofs with copper strips", "raise", "always")
    claims("analyse", papers, "-o", "out", *trap.options)
    [problem] = table("out/problems.csv")
    assert problem["file"].endswith("copper.txt") and "RuntimeError: the trap sprang" in problem["cause"]
    assert [bool(row["summary"]) for row in table("out/papers.csv")] == [False, True, True]
    next(trap.folder.glob("*.cue")).unlink()
    assert "3 papers (reused 2 papers" in claims("analyse", papers, "-o", "out", *trap.options).stdout
    assert not table("out/problems.csv")


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["papers"], "add -o OUT"),
        (["papers", "-o", "out", "--json"], "leave out -o"),
        (["papers/moss.txt", "--all-sentences"], "add -o OUT"),
        (["papers", "-o", "papers/moss.txt"], "is a file"),
        (["papers", "-o", "out", "--workers", "0"], "--workers"),
        (["papers", "-o", "out", "--ray", "unused", "--gpu-id", "0"], "Ray hands out"),
        (["papers", "-o", "out", "--preset", "best"], "accurate"),
        (["papers", "-o", "out", "--citances", "gone.csv"], "gone.csv"),
    ],
)
def test_wrong_usage(claims, papers, arguments, hint):
    assert hint in claims("analyse", *arguments, status=2).stderr
    assert not Path("out").exists()


@pytest.mark.parametrize("pipeline", ["nowhere", "papers"])
def test_a_wrong_pipeline_is_found_before_any_work(claims, papers, pipeline):
    assert pipeline in message(claims("analyse", papers, "-o", "out", "--pipeline", pipeline, status=1))
    assert not Path("out").exists()


@pytest.mark.skipif(has_cupy or sys.platform == "darwin", reason="there may be a GPU")
def test_a_missing_gpu(claims, papers):
    assert "spacy-claims[gpu]" in message(claims("analyse", papers, "-o", "out", "--gpu-id", "0", status=1))


def test_a_missing_extra(claims, papers, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    assert "spacy-claims[ray]" in message(claims("analyse", papers, "-o", "out", "--ray", "unused", status=1))


def test_a_missing_encoder(claims, papers, monkeypatch):
    from huggingface_hub.errors import LocalEntryNotFoundError

    from spacy_claims.ml import hub

    def offline(*arguments, **options):
        raise LocalEntryNotFoundError("offline")

    hub.load.cache_clear()
    monkeypatch.setattr(hub, "snapshot_download", offline)
    assert "--preset fast" in message(claims("analyse", papers, "-o", "out", "--preset", "accurate", status=1))


def test_two_runs_cannot_share_a_folder(claims, papers):
    claims("analyse", papers, "-o", "out")
    with locked(Path("out")):
        assert "Another run" in message(claims("analyse", papers, "-o", "out", status=1))
        assert "Another run" in message(claims("report", "out", status=1))
    claims("report", "out")


def test_a_folder_with_someone_elses_table_is_refused(claims, papers):
    Path("out").mkdir()
    Path("out/claims.csv").write_text("mine")
    assert "claims.csv" in message(claims("analyse", papers, "-o", "out", status=1))
    assert "holds no results" in message(claims("report", "out", status=1))
    assert [path.read_text() for path in Path("out").iterdir()] == ["mine"]


def test_a_full_disk_while_writing(claims, papers, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(output, "write_results", full)
    assert "Make room" in message(claims("analyse", papers, "-o", "out", status=1))


def test_a_damaged_cache_is_named(claims, papers):
    claims("analyse", papers, "-o", "out")
    Path("out/.spacy-claims/cache.sqlite").write_bytes(b"not a database" * 100)
    assert "cache.sqlite is damaged" in message(claims("analyse", papers, "-o", "out", status=1))


def test_check_needs_one_readable_manuscript(claims, papers, export):
    Path("draft.pdf").touch()
    assert "draft.pdf" in message(claims("check", "draft.pdf", papers, "-o", "out", status=1))
    assert "several papers" in message(claims("check", export(2), papers, "-o", "out", status=1))
