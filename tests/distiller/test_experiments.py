from dataclasses import replace

import numpy
import pytest
import spacy

from spacy_claims.training import runner
from spacy_claims.training.corpus import make_example
from spacy_claims.training.distiller import corpora, steps, tables, variants
from spacy_claims.training.distiller.batcher import create_sentence_batcher
from spacy_claims.training.distiller.experiments import Experiments
from spacy_claims.training.workspace import Workspace


@pytest.fixture(scope="module")
def workspace(root, tiny_encoder, tmp_path_factory):
    folders = {"data": root / "assets/sample", "root": tmp_path_factory.mktemp("work"), "configs": root / "configs"}
    return Workspace(encoder=tiny_encoder, is_sample=True, **folders)


@pytest.fixture(scope="module")
def experiments(workspace):
    settings = {"vars.max_epochs": 8, "vars.batch_size": 32, "vars.learn_rate": 0.02, "vars.dropout": 0.0}
    overrides = {
        "all": settings | {"training.eval_frequency": 10},
        "contrastive": {"pretraining.optimizer.learn_rate": 0.002},
    }
    return Experiments(workspace, replace(variants.SAMPLE, overrides=overrides))


def test_the_config_has_the_papers_settings(root):
    config = runner.load_config(root / "configs/claimdistiller.cfg", {}).interpolate()
    for stage in (config["pretraining"], config["training"]):
        settings = stage["batcher"]["size"], stage["dropout"], stage["optimizer"]["learn_rate"], stage["max_epochs"]
        assert settings == (256, 0.5, 0.001, 50)
    objective = config["pretraining"]["objective"]
    assert (objective["temperature"], objective["projection"]) == (0.05, 128)
    assert not variants.PAPER.overrides


def test_batches_are_counted_in_sentences(nlp, abstracts):
    examples = [make_example(abstract.to_doc(nlp)) for abstract in abstracts]
    lengths = {id(example): len(a.sentences) for example, a in zip(examples, abstracts, strict=True)}
    sizes = [sum(lengths[id(example)] for example in batch) for batch in create_sentence_batcher(size=20)(examples)]
    assert sum(sizes) == sum(lengths.values())
    assert all(13 < size <= 20 for size in sizes[:-1])


@pytest.mark.parametrize("regime", ["transfer", "contrastive"])
def test_the_second_stage_learns_on_the_first_stages_frozen_encoder(experiments, regime):
    row = experiments.model("SciCE", "CNN-1D", regime)
    assert row["claim_f"] > 0.7
    encoder = spacy.load(row["pipeline"]).get_pipe("claim_classifier").model.get_ref("tok2vec")
    after = encoder.predict(["Oat bran works."])
    numpy.testing.assert_array_equal(
        encoder.from_disk(row["first_stage"]["weights"]).predict(["Oat bran works."]), after
    )


def test_the_crf_learns(experiments):
    assert experiments.crf("SciCE")["claim_f"] > 0.7


def test_the_last_sentence_baseline(experiments):
    abstracts = experiments.corpora["SciCE", "test"].abstracts
    right = sum(abstract.labels[-1].claim for abstract in abstracts)
    assert experiments.last_sentence("SciCE")["claim_p"] == pytest.approx(right / len(abstracts))


def test_pubmed_rct_replaces_its_stand_in(workspace, tmp_path):
    (tmp_path / "pubmed-rct").mkdir()
    (tmp_path / corpora.PUBMED_RCT).write_text("###1\nMETHODS\tWe laid mulch .\nRESULTS\tWeeds died .\n\n")
    assert corpora.discourse(replace(workspace, data=tmp_path), None).texts == ["We laid mulch .", "Weeds died ."]


def test_errors_and_gains_come_from_the_counts():
    worse = {"abstracts": [(1, 0, 0, 5), (1, 1, 1, 4)], "claim_f": 2 / 3}
    better = {"abstracts": [(1, 0, 0, 5), (2, 0, 0, 4)], "claim_f": 1.0}
    assert "| Abstracts | 1 | 0 | 1 |" in tables.errors(worse)
    assert "0.25 on average, and at most 0.50" in tables.errors(worse)
    assert tables.gain(better, worse) == "+0.333 (+0.000 to +0.500)"


def test_reproduce_writes_every_table_and_resumes(workspace, monkeypatch):
    pytest.importorskip("sklearn")
    pytest.importorskip("matplotlib")
    monkeypatch.setattr(steps, "READERS", ["SciCE"])  # the other corpus takes the same way
    steps.reproduce(workspace)
    page = workspace.result("claimdistiller-sample.md").read_text()
    assert [page.count(f", {regime} |") for regime in variants.REGIMES] == [3, 4, 3]
    assert all(part in page for part in ("| Cue phrases |", "| deletion | N |", "| Wrong sentences |"))
    assert workspace.result("claimdistiller-sample-tsne.png").read_bytes().startswith(b"\x89PNG")
    monkeypatch.delattr(runner, "train")
    steps.reproduce(workspace)
    assert workspace.result("claimdistiller-sample.md").read_text() == page
