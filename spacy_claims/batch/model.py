"""The pipeline that a run uses, and the fingerprint under which its results are kept."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language

from ..pipeline.base import PresetPipe
from .cache import digest, digest_files
from .vocab import Renewed

COMPONENTS = ("claim_classifier", "cited_span_linker", "extractive_summariser")


@dataclass(frozen=True)
class Model:
    """A saved pipeline, or a blank one. The preset supplies whichever of our components it lacks."""

    preset: str = "accurate"
    pipeline: str | None = None
    gpu_id: int = -1


def use_gpu(gpu_id: int) -> None:
    if gpu_id < 0:
        return
    try:
        spacy.require_gpu(gpu_id)
    except (ValueError, RuntimeError) as error:
        raise ValueError(
            f"GPU {gpu_id} cannot be used ({error}). It needs an NVIDIA card and CuPy "
            "(pip install 'spacy-claims[gpu]'). Leave out --gpu-id to use the CPU."
        ) from error


@Renewed
def load(model: Model) -> Language:
    """Once per process, weights included, so that a missing encoder is not blamed on a paper."""
    use_gpu(model.gpu_id)
    nlp = spacy.load(model.pipeline) if model.pipeline else spacy.blank("en")
    for position, factory in enumerate(COMPONENTS):
        names = {nlp.get_pipe_meta(name).factory: name for name in nlp.component_names}
        if factory not in names:
            later = next((names[other] for other in COMPONENTS[position:] if other in names), None)
            nlp.add_pipe(factory, before=later, config={"preset": model.preset})
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, PresetPipe):
            pipe.load()
    return nlp


def fingerprint(nlp: Language) -> str:
    """Changes with the code, the weights and the settings of a pipeline."""
    saved = sorted(path for path in nlp.path.rglob("*") if path.is_file()) if nlp.path else []
    ours = [pipe.to_bytes() for _, pipe in nlp.pipeline if isinstance(pipe, PresetPipe)]
    return digest(code_version(), nlp.config.to_str(), digest_files(saved), ours)


@cache
def code_version() -> str:
    """From the source, since an install from git changes without a new version number."""
    package = Path(__file__).parent.parent
    sources = (p for p in package.rglob("*.py") if p.relative_to(package).parts[0] not in ("output", "training"))
    return digest(spacy.__version__, digest_files(sorted(sources)))
