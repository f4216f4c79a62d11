"""Training and scoring one variant of Zerva et al. (2020), within a budget."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from thinc.api import Config

from ... import store
from ...pipeline.link_scorer import Outcome
from .. import runner
from ..workspace import Workspace
from .evaluation import predict
from .folds import NAME, fit, linker_of, new_pipeline
from .variants import EPOCHS, Stage, Variant

_SCORER = f"components.{NAME}.model.scorer"
_RATE = "training.optimizer.learn_rate"


@dataclass(frozen=True)
class Budget:
    """Zero stands for no limit."""

    encoders: dict[str, str]  # what each of the variants' encoders is. A variant whose encoder is missing is not run
    folds: int
    steps: int = 0  # for each stage
    scisummnet_papers: int = 0
    citances: int = 0  # scored for each held-out paper
    learn_rate: float | None = None  # for tuning an encoder, where the paper's is too low for a small one
    filter_noise: bool = True


class Experiments:
    """Keeps the corpora, and the stages that come before the folds, for all the variants that share them."""

    def __init__(self, workspace: Workspace, budget: Budget) -> None:
        self.workspace, self.budget = workspace, budget
        self._nlp = spacy.blank("en")
        self._corpora: dict[str, list[Example]] = {}
        self._tuned: dict[tuple[str, tuple[Stage, ...]], bytes] = {}

    def run(self, variant: Variant, fold: int) -> list[Outcome]:
        return self.score(self._train(variant, variant.stages, fold), fold)

    def score(self, nlp: Language, fold: int) -> list[Outcome]:
        papers = self._read(self._base(fold).interpolate()["corpora"]["dev"])
        answers = predict(nlp, [_first_citances(example.reference, self.budget.citances) for example in papers])
        return [answer._replace(paper=fold * 1000 + answer.paper) for answer in answers]

    def _train(self, variant: Variant, stages: Sequence[Stage], fold: int) -> Language:
        *earlier, stage = stages
        config = self._config(variant, stage, fold)
        examples = self._examples(config, stage)
        training = config["training"]
        steps = training["max_epochs"] * ceil(len(examples) / training["batcher"]["size"])
        training["max_steps"] = steps = min(steps, self.budget.steps or steps)
        training["optimizer"]["learn_rate"] |= {"warmup_steps": ceil(steps / 10), "total_steps": steps + 1}
        # It can be given to `spacy train`, with the component's `source` set to the stage before.
        folder = self.workspace.run("zerva-links", variant.name.replace(" ", "_"))
        folder.mkdir(parents=True, exist_ok=True)
        config.to_disk(folder / f"{stage}.cfg")
        nlp = new_pipeline(config)
        if earlier:
            key = (variant.encoder, tuple(earlier))
            if key not in self._tuned:
                self._tuned[key] = linker_of(self._train(variant, earlier, fold)).model.to_bytes()
            linker_of(nlp).model.from_bytes(self._tuned[key])
        return fit(nlp, examples)

    def _examples(self, config: Config, stage: Stage) -> list[Example]:
        reader = config.interpolate()["corpora"]["train"]
        if stage == "joined":
            return self._read(reader["first"]) + self._read(reader["second"])
        if stage != "next-sentence":
            return self._read(reader)
        # The pairs are drawn anew for each epoch, so the epochs are laid end to end.
        corpus = registry.resolve({"corpus": reader})["corpus"]
        epochs, config["training"]["max_epochs"] = config["training"]["max_epochs"], 1
        examples = [example for _ in range(1 if self.budget.steps else epochs) for example in corpus(self._nlp)]
        return random.Random(0).sample(examples, len(examples))

    def _read(self, reader: dict[str, Any]) -> list[Example]:
        if (key := repr(reader)) not in self._corpora:
            self._corpora[key] = list(registry.resolve({"corpus": reader})["corpus"](self._nlp))
        return self._corpora[key]

    def _base(self, fold: int, overrides: runner.Overrides | None = None) -> Config:
        settings = {"paths.data": self.workspace.data, "vars.fold": fold, **(overrides or {})}
        if not self.budget.filter_noise:
            settings["corpora.train.is_clean"] = None
        return runner.load_config(self.workspace.configs / "links-zerva.cfg", settings)

    def _config(self, variant: Variant, stage: Stage, fold: int) -> Config:
        encoder = self.budget.encoders[variant.encoder]
        settings: dict[str, Any] = {"vars.encoder": encoder}
        if self.budget.learn_rate:
            settings[f"{_RATE}.initial_rate"] = self.budget.learn_rate
        if stage in EPOCHS:
            settings["training.max_epochs"] = EPOCHS[stage]
        if variant.cnn:
            tokens, positions = variant.cnn
            cnn = {"@architectures": "spacy_claims.PairCNN.v1", "name": encoder}
            settings[_SCORER] = cnn | {"tokens": tokens, "positions": positions}
        elif variant.encoder == "vectors":
            settings[_SCORER] = {"@architectures": "spacy_claims.BiMPM.v1", "vectors": encoder}
        elif variant.encoder == "xlnet":
            settings[f"{_SCORER}.next_sentence_head"] = False
        config = self._base(fold, settings | variant.overrides)
        config["corpora"]["train"] = self._reader(config["corpora"]["train"], stage)
        return config

    def _reader(self, annotated: dict[str, Any], stage: Stage) -> dict[str, Any]:
        papers = annotated["papers"] | {"split": "scisummnet", "fold": None, "limit": self.budget.scisummnet_papers}
        automatic = annotated | {"papers": papers}
        if self.workspace.unlabelled.exists():
            papers = {"@readers": "spacy_claims.Corpus.v1", "path": str(self.workspace.unlabelled)}
        return {
            "next-sentence": {
                "@readers": "spacy_claims.NextSentencePairs.v1",
                "papers": papers,
                "is_clean": annotated["is_clean"],
            },
            "automatic": automatic | {"negatives": 1},
            "automatic-positives": automatic | {"negatives": 0},
            "annotated": annotated,
            "joined": {"@readers": "spacy_claims.JoinedCorpora.v1", "first": annotated, "second": automatic},
        }[stage]


def _first_citances(paper: Doc, count: int) -> Doc:
    if not count:
        return paper
    doc = paper.copy()
    store.put(doc, "citances", store.get(doc, "citances")[:count])
    store.put(
        doc, "links", [row for row in store.get(doc, "links", key=store.GOLD_KEY) if row[0] < count], key=store.GOLD_KEY
    )
    return doc
