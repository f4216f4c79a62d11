"""Where the workflow's steps find their inputs and leave their outputs."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language

from ..pipeline.base import PresetPipe

COMPONENTS = ("claim_classifier", "cited_span_linker", "extractive_summariser")


@dataclass(frozen=True, kw_only=True)
class Workspace:
    data: Path  # the corpora, each in its upstream layout
    root: Path  # everything that the steps write
    encoder: str  # a name on the hub, or a folder
    gpu_id: int = -1
    is_sample: bool = False  # the made-up corpus: steps only have to run, quickly and offline
    configs: Path = Path("configs")

    def corpus(self, task: str, split: str) -> Path:
        return self.root / "corpus" / task / f"{split}.spacy"

    @property
    def unlabelled(self) -> Path:
        """The user's own parsed PDFs, for domain tuning. There may be none."""
        return self.corpus("unlabelled", "papers")

    def run(self, *names: str) -> Path:
        """A folder for one training run's checkpoints."""
        return self.root.joinpath("runs", *names)

    def trained(self, preset: str, factory: str) -> Path:
        """A finished component, as `to_disk` writes it."""
        return self.root / "presets" / preset / factory

    def encoder_overrides(self) -> dict[str, Any]:
        """For configs that name the encoder in their [vars]."""
        from ..ml.hub import revision_of

        return {"vars.encoder": self.encoder, "vars.revision": revision_of(self.encoder)}

    def pipeline(self, preset: str, factories: Iterable[str] = COMPONENTS) -> Language:
        """A pipeline of the components trained in this workspace, not of the bundled ones."""
        nlp = spacy.blank("en")
        for factory in factories:
            pipe = nlp.add_pipe(factory, config={"preset": preset})
            assert isinstance(pipe, PresetPipe)
            pipe.from_disk(self.trained(preset, factory))
        return nlp

    def result(self, name: str) -> Path:
        """A file of figures, tables or pictures for the docs."""
        (self.root / "results").mkdir(parents=True, exist_ok=True)
        return self.root / "results" / name

    def report(self, name: str, figures: dict[str, Any]) -> None:
        srsly.write_json(self.result(f"{name}.json"), figures)
        print(name, srsly.json_dumps(_rounded(figures), indent=2))


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    return round(value, 3) if isinstance(value, float) else value
