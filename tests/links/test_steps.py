import pytest
import spacy

from spacy_claims.training import runner
from spacy_claims.training.corpus import write_docs
from spacy_claims.training.links.reproduction import reproduce
from spacy_claims.training.workspace import Workspace


@pytest.fixture
def workspace(root, sample, tmp_path, tiny_encoder):
    return Workspace(data=sample, root=tmp_path, encoder=tiny_encoder, is_sample=True, configs=root / "configs")


def test_reproduce_runs_every_variant_and_its_configs_train(workspace, paper, tmp_path):
    write_docs([paper], workspace.unlabelled)
    reproduce(workspace)
    not_run = [line for line in workspace.result("zerva-links.md").read_text().splitlines() if "not run" in line]
    assert not_run and all("SciBERT" in line for line in not_run)
    config = workspace.run("zerva-links", "ACL", "next-sentence.cfg")
    assert spacy.util.load_config(config)["corpora"]["train"]["papers"]["path"] == str(workspace.unlabelled)
    assert runner.train(config, tmp_path / "tuned", {}).meta["performance"]["cited_span_linker_loss"] > 0
