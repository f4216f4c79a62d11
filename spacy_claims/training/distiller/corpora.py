"""The corpora of the experiments, as `.spacy` files that are written when first needed."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import cast

import numpy
import spacy
from thinc.types import Floats1d

from ..claims import sources
from ..corpus import write_docs
from ..workspace import Workspace

READERS = {"SciCE": sources.scice, "AbstRCT": sources.abstrct}
PUBMED_RCT = Path("pubmed-rct", "train.txt")


@dataclass(frozen=True)
class Corpus:
    path: Path
    abstracts: list[sources.Labelled]

    @property
    def texts(self) -> list[str]:
        return [text for abstract in self.abstracts for text in abstract.sentences]


def claims(workspace: Workspace, name: str, split: str, step: int = 1) -> Corpus:
    return _written(workspace, f"{name}-{split}", READERS[name](workspace.data, split)[::step])


def discourse(workspace: Workspace, limit: int | None, step: int = 1) -> Corpus:
    """PubMed-RCT where the user has it. Nothing trained here is bundled, so the stand-in may be non-commercial."""
    if (workspace.data / PUBMED_RCT).exists():
        abstracts = sources.pubmed_rct(workspace.data / PUBMED_RCT)
    else:
        abstracts = sources.structured_abstracts(workspace.data, non_commercial=True)
    return _written(workspace, "discourse", islice(abstracts, 0, limit, step))


def _written(workspace: Workspace, name: str, given: Iterable[sources.Labelled]) -> Corpus:
    abstracts = list(given)
    if not abstracts:
        raise FileNotFoundError(f"There is no {name} corpus under {workspace.data}.")
    path = workspace.corpus("distiller", f"{name}-{digest(abstracts)}")
    if not path.exists():
        nlp, partial = spacy.blank("en"), path.with_suffix(".partial")
        write_docs((abstract.to_doc(nlp) for abstract in abstracts), partial)
        partial.replace(path)
    return Corpus(path, abstracts)


def digest(value: object) -> str:
    return f"{zlib.crc32(repr(value).encode()):08x}"


def write_random_vectors(texts: Iterable[str], folder: Path) -> Path:
    """A stand-in for pretrained word vectors, where nothing may be downloaded."""
    nlp, draw = spacy.blank("en"), numpy.random.default_rng(0)
    for word in sorted({token.lower_ for text in texts for token in nlp.make_doc(text)}):
        nlp.vocab.set_vector(word, cast(Floats1d, draw.normal(size=16).astype("float32")))
    folder.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(folder)
    return folder
