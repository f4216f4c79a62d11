"""`spacy pretrain` and `spacy train` as functions, and tables of experiments that survive an interruption."""

import hashlib
import shutil
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.training import initialize, loop
from spacy.training import pretrain as pretraining
from thinc.api import Config

Overrides = Mapping[str, Any]


def load_config(path: Path, overrides: Overrides) -> Config:
    """An override may be a whole block, such as another architecture, which `--a.b value` cannot give."""
    config = spacy.util.load_config(path, interpolate=False)
    for name, value in overrides.items():
        *parents, key = name.split(".")
        section = spacy.util.dot_to_object(config, ".".join(parents))
        section[key] = str(value) if isinstance(value, Path) else value
    return config


def pretrain(config: Path, output: Path, overrides: Overrides, *, gpu_id: int = -1) -> Path:
    """Run the config's [pretraining], and give the weights for `initialize.init_tok2vec`."""
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    filled = spacy.util.load_model_from_config(load_config(config, overrides), auto_fill=True).config
    pretraining.pretrain(filled.interpolate(), output, use_gpu=gpu_id, silent=False)
    return output / "model-last.bin"


def train(config: Path, output: Path, overrides: Overrides, *, gpu_id: int = -1) -> Language:
    """Train, and load the checkpoint that did best on the development data."""
    output.mkdir(parents=True, exist_ok=True)
    loop.train(initialize.init_nlp(load_config(config, overrides), use_gpu=gpu_id), output, use_gpu=gpu_id)
    return spacy.load(output / loop.DIR_MODEL_BEST)


def remembered(folder: Path, name: str, settings: Any, measure: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """One row of a table: `measure()` with its `seconds`, or what an earlier run with these settings found."""
    digest = hashlib.sha256(repr(settings).encode()).hexdigest()[:8]
    path = folder / f"{name}-{digest}.json"
    if not path.exists():
        began = time.process_time()
        figures = measure()
        folder.mkdir(parents=True, exist_ok=True)
        srsly.write_json(path, {"seconds": time.process_time() - began, **figures})
    return srsly.read_json(path)


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[Any]], *, digits: int = 3) -> str:
    def line(cells: Sequence[Any]) -> str:
        shown = (f"{cell:.{digits}f}" if isinstance(cell, float) else "" if cell is None else cell for cell in cells)
        return "| " + " | ".join(map(str, shown)) + " |"

    return "\n".join([line(header), line(["---"] * len(header)), *map(line, rows)]) + "\n"
