import io
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
import spacy
import srsly

from spacy_claims.pipeline.base import PRESET_FOLDER, PRESETS
from spacy_claims.training import assets
from spacy_claims.training.claims import sources
from spacy_claims.training.workspace import COMPONENTS, Workspace


def bundled():
    return {path: path.read_bytes() for path in PRESET_FOLDER.rglob("*") if path.is_file()}


def test_the_whole_workflow_runs_offline_on_the_sample(root, tmp_path):
    project = tmp_path / "a project"
    for name in ("configs", "scripts", "assets/sample"):
        shutil.copytree(root / name, project / name)
    shutil.copy(root / "project.yml", project)
    shutil.copy(min((root / "examples").glob("*.pdf")), project / "assets")
    before = bundled()
    command = [sys.executable, "-m", "spacy", "project", "run", "all", ".", "--vars.corpus", "sample"]
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "no hub"), "GROBID_URL": ""}
    result = subprocess.run(command, cwd=project, env=os.environ | offline, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    work = project / "work/sample"
    for preset in PRESETS:
        nlp = spacy.load(work / "pipelines" / preset)
        assert tuple(nlp.pipe_names) == COMPONENTS
        assert nlp("We spread straw on twenty plots. Straw mulch halved the growth of weeds.")._.summary
        assert 0 <= srsly.read_json(work / f"results/claims-{preset}.json")["scice"]["claim_f"] <= 1
    assert len((work / "to-label.csv").read_text("utf-8").splitlines()) > 20
    assert bundled() == before


def test_a_failed_download_stops_and_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(subprocess, "run", lambda *args, **kwargs: None)  # as weasel does, it fails without a sign
    with pytest.raises(SystemExit, match=r"(?s)lacks: scice.*--vars.data FOLDER"):
        assets.fetch(Workspace(data=Path("assets/public"), root=Path("work"), encoder=""))


def test_downloads_are_unpacked_into_the_layout_that_the_readers_expect(root, tmp_path, monkeypatch):
    article = """<article xmlns:xlink="http://www.w3.org/1999/xlink"><front><article-meta>
    <permissions><license xlink:href="http://creativecommons.org/licenses/{}/4.0/"/></permissions>
    <abstract><sec><title>Results:</title><p>Naps <i>helped</i>.</p></sec>
    <sec><title>Conclusion</title><p>Nap.</p></sec>
    </abstract></article-meta></front></article>"""
    data = Path("assets/public")

    def download(*args, **kwargs):
        ignored = shutil.ignore_patterns("scifact", "pmc-*")
        shutil.copytree(root / "assets/sample", data, ignore=ignored, dirs_exist_ok=True)
        (data / "trial-articles").mkdir()
        for licence in ("by", "by-nc"):
            (data / f"trial-articles/PMC-{licence}.nxml").write_text(article.format(licence))
        with tarfile.open(data / "scifact.tar.gz", "w:gz") as archive:
            for split in ("train", "dev"):
                archive.addfile(tarfile.TarInfo(f"data/claims_{split}.jsonl"), io.BytesIO())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(subprocess, "run", download)
    assets.fetch(Workspace(data=data, root=Path("work"), encoder=""))
    assert [abstract.sentences for abstract in sources.structured_abstracts(data)] == [["Naps helped.", "Nap."]]


def test_no_test_abstract_is_trained_on(public_data):
    def openings(abstracts):
        return {max(abstract.sentences, key=len)[:120] for abstract in abstracts}

    train = [*sources.scice(public_data, "train"), *sources.sciark(public_data, "train")]
    test = [a for read in (sources.scice, sources.sciark, sources.abstrct) for a in read(public_data, "test")]
    assert len(test) == 375 + 100 + 269
    assert not openings([*train, *sources.structured_abstracts(public_data)]) & openings(test)
