"""Pretraining and training of the claim classifier's presets."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import registry

from ...ml.hub import revision_of
from ...pipeline.claim_classifier import ClaimClassifier
from .. import runner
from ..corpus import read_docs
from ..workspace import Workspace
from .calibration import calibrate

FACTORY = "claim_classifier"
_MODEL = f"components.{FACTORY}.model"
_SAMPLE = {"training.max_steps": 6, "training.eval_frequency": 5, "training.optimizer.learn_rate.warmup_steps": 1}


def accurate_overrides(fast: dict[str, Any], encoder: str) -> dict[str, Any]:
    """What turns the base config into `accurate`: the `fast` network screens sentences for a tuned hub encoder."""
    tuned = {
        "@architectures": "spacy_claims.TunedTopEncoder.v1",
        "name": encoder,
        "revision": revision_of(encoder),
        "depth": 4,
        "tuned_layers": 2,
        "width": fast["encoder"]["width"],
    }
    return {
        _MODEL: {
            "@architectures": "spacy_claims.ClaimCascade.v1",
            "screen": fast,
            "reader": fast | {"encoder": tuned},
            "share": 0.5,
            "lowest_logit": -4.5,
        },
        "pretraining.objective.augment": None,
        "pretraining.objective.views": 1,
        "pretraining.batcher.size": 32,
        "pretraining.optimizer.learn_rate": 3e-4,
        "training.batcher.size": 24,
        "training.max_steps": 471,
        "training.eval_frequency": 470,
        "training.optimizer.learn_rate.initial_rate": 3e-4,
    }


def settings(workspace: Workspace, preset: str) -> tuple[Path, dict[str, Any]]:
    config, corpus = workspace.configs / "claims.cfg", workspace.root / "corpus" / "claims"
    overrides: dict[str, Any] = {
        "paths.train": corpus / "train" if preset == "fast" else corpus / "train" / "core",
        "paths.pretrain": workspace.corpus("claims", "train/core/people"),
        "paths.dev": corpus / "dev",
    }
    if preset == "accurate":
        fast = runner.load_config(config, {})["components"][FACTORY]["model"]
        overrides |= accurate_overrides(fast, workspace.encoder)
    return config, overrides | (_SAMPLE if workspace.is_sample else {})


def pretrain(workspace: Workspace, preset: str) -> None:
    config, overrides = settings(workspace, preset)
    runner.pretrain(config, workspace.run("claims", preset, "pretrain"), overrides, gpu_id=workspace.gpu_id)


def train(workspace: Workspace, preset: str) -> None:
    config, overrides = settings(workspace, preset)
    overrides["paths.init_tok2vec"] = workspace.run("claims", preset, "pretrain") / "model-last.bin"
    if preset == "accurate":
        screen = str(workspace.trained("fast", FACTORY))
        overrides["initialize.after_init"] = {"@callbacks": "spacy_claims.load_screen.v1", "path": screen}
    nlp = runner.train(config, workspace.run("claims", preset, "train"), overrides, gpu_id=workspace.gpu_id)
    classifier = _classifier(nlp)
    calibrate(classifier, [list(read_docs(nlp, path)) for path in sorted(overrides["paths.dev"].iterdir())])
    classifier.to_disk(workspace.trained(preset, FACTORY))


def ablate(workspace: Workspace) -> None:
    """What the contrastive stage adds to `fast`, on the development data. It follows `pretrain`."""
    config, overrides = settings(workspace, "fast")
    pretrained = workspace.run("claims", "fast", "pretrain") / "model-last.bin"
    figures = {}
    for name, weights in (("contrastive", pretrained), ("from scratch", None)):
        own = overrides | {"paths.init_tok2vec": weights}
        nlp = runner.train(config, workspace.run("claims", "ablate"), own, gpu_id=workspace.gpu_id)
        figures[name] = {"claim_ap": nlp.meta["performance"]["claim_ap"]}
    workspace.report("claims-ablation", figures)


def _classifier(nlp: Language) -> ClaimClassifier:
    classifier = nlp.get_pipe(FACTORY)
    assert isinstance(classifier, ClaimClassifier)
    return classifier


@registry.callbacks("spacy_claims.load_screen.v1")
def create_screen_loader(path: str) -> Callable[[Language], Language]:
    """Start a cascade's screen from the saved claim classifier at `path`."""

    def load_screen(nlp: Language) -> Language:
        trained = ClaimClassifier(nlp.vocab).from_disk(path).model
        _classifier(nlp).model.get_ref("screen").from_bytes(trained.to_bytes())
        return nlp

    return load_screen
