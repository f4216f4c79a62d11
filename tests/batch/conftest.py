import csv
import importlib
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
import spacy
from typer.testing import CliRunner

from spacy_claims.cli import app


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GROBID_URL", raising=False)


@pytest.fixture
def claims():
    """Runs the command in this process, with the preset that needs no download."""

    def invoke(command, *arguments, status=0, **options):
        preset = [] if command == "report" or "--preset" in arguments else ["--preset", "fast"]
        result = CliRunner().invoke(app, [command, *map(str, arguments), *preset], catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def table():
    def read(path):
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return read


@pytest.fixture
def results():
    """Every file of results in a folder, as bytes."""

    def read(out):
        files = {path.relative_to(out).as_posix(): path for path in Path(out).rglob("*") if path.is_file()}
        return {name: path.read_bytes() for name, path in files.items() if not name.startswith(".spacy-claims/")}

    return read


CITED = """Moss grows faster on shaded slate roofs

Abstract

We measured moss on forty roofs for two years. We conclude that shade doubles the growth of moss on slate.

Results

Shaded roofs gained twice the cover of sunny ones. Rain made no difference to the growth of moss.
"""
CITING = """Cleaning old roofs with copper strips

Abstract

We fixed copper strips to twelve roofs. Our results show that copper halves the cover of moss in one year.

Introduction

Shade doubles the growth of moss on slate [1]. Lichen prefers the sun [2].

References

[1] Arden, P. (2019). Moss grows faster on shaded slate roofs. Made-up Letters, 4, 1-9.
[2] Bell, Q. (2017). Lichen on sunny walls of northern towns. Made-up Letters, 2, 10-19.
"""
OTHER = """Swifts return to the same eaves every spring

Abstract

We ringed ninety swifts in one village. These findings suggest that swifts remember a nest for at least five years.
"""


@pytest.fixture
def papers():
    """Three made-up papers, of which copper.txt cites moss.txt."""
    Path("papers").mkdir()
    for name, text in {"moss": CITED, "copper": CITING, "swifts": OTHER}.items():
        Path("papers", f"{name}.txt").write_text(text)
    return Path("papers")


@pytest.fixture
def export(monkeypatch):
    """Writes made-up records, titled "Trial 0" and so on. Four make a batch."""
    monkeypatch.setattr("spacy_claims.batch.analysis.BATCH_CHARACTERS", 2000)

    def write(records):
        with Path("export.csv").open("w", newline="") as file:
            rows = [
                (f"Trial {n}", f"We tested {n} ferns. We conclude that dose {n * 7} helps.") for n in range(records)
            ]
            csv.writer(file).writerows([("Title", "Abstract"), *rows])
        return Path("export.csv")

    return write


@pytest.fixture(scope="session")
def trap_package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    shutil.copy(Path(__file__).with_name("batch_trap.py"), folder)
    (info := folder / "batch_trap-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: batch-trap\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[spacy_factories]\ntrap = batch_trap:make_trap\n")
    sys.path.append(str(folder))
    importlib.import_module("batch_trap")
    sys.path.remove(str(folder))
    return folder


class Sighting(NamedTuple):
    pid: int
    threads: int
    title: str


class Trap:
    def __init__(self, folder):
        self.folder, self.options = folder, ["--pipeline", str(folder / "pipeline")]
        folder.mkdir()
        nlp = spacy.blank("en")
        nlp.add_pipe("trap", config={"folder": str(folder)})
        nlp.to_disk(folder / "pipeline")

    def cue(self, title, action, how_often="once"):
        (self.folder / f"{title}.cue").write_text(f"{action} {how_often}")

    def has_sprung(self):
        return not any(self.folder.glob("*.cue"))

    def seen(self):
        """Since the last call."""
        log = self.folder / "seen"
        rows = [line.split("\t") for line in log.read_text().splitlines()] if log.exists() else []
        log.unlink(missing_ok=True)
        return [Sighting(int(pid), int(threads), title) for pid, threads, title in rows]

    def first_words(self):
        return sorted(sighting.title.split()[0] for sighting in self.seen())


@pytest.fixture
def trap(trap_package, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(trap_package)
    monkeypatch.setenv("PYTHONPATH", str(trap_package), prepend=os.pathsep)
    return Trap(tmp_path / "trap")
