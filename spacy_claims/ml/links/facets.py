"""What a citance cites a paper for: its aim, hypothesis, implication, method or result."""

import re
from collections.abc import Mapping
from math import exp
from typing import Any, NamedTuple
from zlib import crc32

import numpy
import torch
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ...headings import kind_of
from ...paper import FACETS
from ..torch_layer import Opaque, as_given, device_of, torch_layer
from .ranker import penalised
from .search import Search, Shortlist
from .terms import MARKER, WORD, stem

SENTENCES = 3  # of the best, which stand for what a citance means
_SHARES = {"aim": 0.08, "hypothesis": 0.02, "implication": 0.08, "method": 0.75, "result": 0.14}  # in CL-SciSumm
# Some facets have only a few dozen examples, so words of a kind also share a weight.
_CUES = {
    "aim": r"\b(?:aim|goal|purpose|objective|propos|present|introduc|address|task of"
    r"|this (?:paper|work|study|article))",
    "hypothesis": r"\b(?:hypothes|assum|intuit|conjectur|believ|argu|expect|idea|postulat|theor(?:y|em)|claim)",
    "implication": r"\b(?:suggest|impl(?:y|ie|ica)|indicat|therefore|thus|hence|however|because|although|problem"
    r"|difficult|may|might|cannot)",
    "method": r"\b(?:us(?:e|ing)|appl[iy]|employ|adopt|follow|implement|algorithm|method|procedure|protocol|described)",
    "result": r"\b(?:result|f[io]u?nd|show|report|observ|demonstrat|achiev|outperform|improv|accura|performance|better"
    r"|best|higher|lower|increas|decreas|reduc|signific|associat)",
    "figure": r"%|\d\.\d",
}


Bag = tuple[numpy.ndarray, numpy.ndarray]  # hashes, and their values


class Reading(NamedTuple):
    """A citance, and the sentences that it is taken to mean, with weights that sum to 1."""

    shortlist: Shortlist
    citance: int
    sentences: Mapping[int, float]


class _Facets(torch.nn.Module):
    """Inputs are centred and the intercept is fixed, so that a few papers cannot move a rare facet's base rate."""

    def __init__(self, rows: int, penalty: float) -> None:
        super().__init__()
        self.penalty = penalty
        self.weights = torch.nn.Parameter(torch.zeros(rows, len(FACETS)))
        self.register_buffer("centre", torch.zeros(rows))
        self.register_buffer("bias", torch.tensor([_SHARES[facet] for facet in FACETS]).logit())

    def forward(self, given: Opaque) -> torch.Tensor:
        rows, values, starts = self.pack(given.value)
        weights = penalised(self.weights, self.penalty * len(starts))
        sums = torch.nn.functional.embedding_bag(rows, weights, starts, mode="sum", per_sample_weights=values)
        return sums - self.centre @ weights + self.bias

    def pack(self, readings: list[Reading]) -> list[torch.Tensor]:
        hashes, values, starts, size = [], [], [], 0
        for shortlist, citance, sentences in readings:
            starts.append(size)
            parts = [(_citance_bag, citance, 1.0), *((_sentence_bag, i, 2 * share) for i, share in sentences.items())]
            for make_bag, i, weight in parts:
                if (bag := shortlist.memo.get((make_bag, i))) is None:
                    bag = shortlist.memo[make_bag, i] = make_bag(shortlist.search, i)
                hashes.append(bag[0])
                values.append(bag[1] * float(weight))
                size += len(bag[0])
        arrays = numpy.concatenate(hashes) % len(self.weights), numpy.concatenate(values), numpy.array(starts)
        return [torch.from_numpy(array).to(device_of(self)) for array in arrays]


def _initialize(model: Model, X: list[Shortlist] | None = None, Y: Any = None) -> None:
    facets = model.shims[0]._model
    if readings := [
        Reading(shortlist, citance, dict.fromkeys(picks, 1 / len(picks)))
        for shortlist in X or ()
        if not shortlist.search.abstract_only
        for citance, picks in enumerate(shortlist.picks[:, :SENTENCES].tolist())
    ]:
        rows, values, _ = facets.pack(readings)
        facets.centre.copy_((rows.bincount(values, len(facets.centre)) / len(readings)).half())


def _citance_bag(search: Search, i: int) -> Bag:
    """Corpora without whole papers have other shares of facets, which get weights of their own."""
    text = " ".join(word.text for word in search.queries[i].words if word.weight == 1)
    source = {" no paper": 4.0} if not search.texts else {" abstract only": 1.0} if search.abstract_only else {}
    return _hashed(_words(text, "citance") | source)


def _sentence_bag(search: Search, i: int) -> Bag:
    place = {" early": exp(-i / 15) / 2, f" quarter {4 * i // len(search.texts)}": 0.5}
    place[f" in {kind_of(search.sections[i])}"] = 0.5
    return _hashed(_words(MARKER.sub(" ", search.texts[i]), "sentence") | ({} if search.abstract_only else place))


def _hashed(bag: dict[str, float]) -> Bag:
    hashes = numpy.array([crc32(name.encode(errors="replace")) for name in bag], dtype="int64")
    return hashes, numpy.array(list(bag.values()), dtype="float32")


def _words(text: str, side: str) -> dict[str, float]:
    words = dict.fromkeys("0" if word[0].isdigit() else stem(word) for word in WORD.findall(text))
    cues = {f" {side} {name}": min(len(re.findall(cue, text.lower())), 3) ** 0.5 / 4 for name, cue in _CUES.items()}
    return {word: len(words) ** -0.5 for word in words} | cues


@registry.architectures("spacy_claims.BagOfWordsFacets.v1")
def build_facets(*, rows: int = 32_768, penalty: float = 0.0003) -> Model[list[Reading], Floats2d]:
    """Log-odds of each facet, from the hashed words of the citance and of the sentences that it cites."""
    layer = torch_layer(_Facets(rows, penalty), as_given)
    layer.init = _initialize
    return layer
