"""What the three components share: presets, saving, and batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar, Self

import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model, noop

from ..errors import check_format

PRESETS = ("accurate", "fast")
PRESET_FOLDER = Path(__file__).parent.parent / "presets"
FORMAT_VERSION = 1
BATCH_TOKENS = 30_000


class PresetPipe(TrainablePipe):
    """A trainable pipe that starts from bundled weights unless it is given a model.

    `cfg` holds what training found (calibration, thresholds) and the model's config, and is saved with the
    weights. Settings are attributes, and come from the pipeline's config. A subclass calls `load()` before it
    reads `model` or `cfg`: the preset waits until then, since `spacy.load` is about to replace it.
    """

    factory: ClassVar[str]

    def __init__(
        self, vocab: Vocab, name: str, *, model: Model | None, preset: str, scorer: Callable[..., Any] | None
    ) -> None:
        if preset not in PRESETS:
            raise ValueError(f"{preset!r} is not a preset of {self.factory}. Choose from: {', '.join(PRESETS)}.")
        self.vocab = vocab
        self.name = name
        self.model = noop() if model is None else model
        self.scorer = scorer
        self.cfg: dict[str, Any] = {"format": FORMAT_VERSION}
        self._waiting_preset = preset if model is None else None
        self._has_weights = False

    def load(self) -> Self:
        if self._waiting_preset:
            self.from_disk(PRESET_FOLDER / self._waiting_preset / self.factory)
        return self

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        """Weights that came from a preset or from disk are left alone, so training them is fine-tuning."""
        if self.load()._has_weights:
            return
        if nlp is not None:
            self.cfg["model"] = nlp.config.interpolate()["components"][self.name]["model"]
        self.initialize_model(get_examples)
        self._has_weights = True

    def initialize_model(self, get_examples: Callable[[], Iterable[Example]]) -> None:
        self.model.initialize()

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            yield from super().pipe(docs, batch_size=len(docs))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps({"cfg": srsly.json_dumps(self.load().cfg), "model": self.model.to_bytes()})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        saved = srsly.msgpack_loads(bytes_data)
        return self._restore(srsly.json_loads(saved["cfg"]), saved["model"])

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        srsly.write_json(Path(path) / "cfg", self.load().cfg)
        self.model.to_disk(Path(path) / "model")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._restore(srsly.read_json(Path(path) / "cfg"), (Path(path) / "model").read_bytes())

    def _restore(self, cfg: dict[str, Any], weights: bytes) -> Self:
        check_format(f"The saved {self.factory}", cfg["format"], FORMAT_VERSION)
        if cfg.get("model"):
            self.model = registry.resolve({"model": cfg["model"]})["model"]
        self.model.from_bytes(weights)
        self.cfg, self._waiting_preset, self._has_weights = cfg, None, True
        return self


def _batches(docs: Iterable[Doc], max_docs: int) -> Iterator[list[Doc]]:
    """`nlp.pipe` hands over a thousand Docs at once, which may be whole papers. spaCy's own batcher reorders."""
    batch: list[Doc] = []
    tokens = 0
    for doc in docs:
        batch.append(doc)
        tokens += len(doc)
        if tokens >= BATCH_TOKENS or len(batch) >= max_docs:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
