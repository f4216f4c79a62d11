"""What a citance cites a paper for: its aim, hypothesis, implication, method or result."""

import re
from collections import Counter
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

_SENTENCES = 3
# Some facets have only a few dozen examples, so words of a kind also share a weight.
_CUES = {
    "aim": r"\b(?:aim|goal|purpose|objective|propos|present|introduc|this (?:paper|work|study|article)|address|task of)",
    "hypothesis": r"\b(?:hypothes|assum|intuit|conjectur|believ|argu|expect|idea|postulat|theor(?:y|em)|claim)",
    "implication": r"\b(?:suggest|impl(?:y|ie|ica)|indicat|therefore|thus|hence|however|because|although|problem"
    r"|difficult|may|might|cannot)",
    "method": r"\b(?:us(?:e|ing)|appl[iy]|employ|adopt|follow|implement|algorithm|method|procedure|protocol|described)",
    "result": r"\b(?:result|f[io]u?nd|show|report|observ|demonstrat|achiev|outperform|improv|accura|performance|better"
    r"|best|higher|lower|increas|decreas|reduc|signific|associat)",
    "figure": r"%|\d\.\d",
}


class _Facets(torch.nn.Module):
    def __init__(self, rows: int, penalty: float) -> None:
        super().__init__()
        self.penalty = penalty
        self.weights = torch.nn.Parameter(torch.zeros(rows, len(FACETS)))
        self.bias = torch.nn.Parameter(torch.zeros(len(FACETS)))

    def forward(self, given: Opaque) -> torch.Tensor:
        bags = [bag for shortlist in given.value for bag in _bags(shortlist)]
        hashes, values = (torch.from_numpy(numpy.concatenate(c)).to(device_of(self)) for c in zip(*bags, strict=True))
        starts = torch.tensor([0, *(len(bag[0]) for bag in bags[:-1])], device=hashes.device).cumsum(0)
        weights = penalised(self.weights, self.penalty * len(bags))
        sums = torch.nn.functional.embedding_bag(
            hashes % len(weights), weights, starts, mode="sum", per_sample_weights=values
        )
        return sums + self.bias


def _bags(shortlist: Shortlist) -> list[tuple[numpy.ndarray, numpy.ndarray]]:
    if "facets" not in shortlist.memo:
        search, best = shortlist.search, shortlist.picks[:, :_SENTENCES]
        sentences = {i: _sentence_bag(search, i) for i in numpy.unique(best)}
        bags = []
        for query, picks in zip(search.queries, best, strict=True):
            bag = _bag(" ".join(word.text for word in query.words if word.weight == 1), "citance")
            # Corpora of citances alone have other shares of facets, which this keeps out of the other weights.
            for other in [sentences[i] for i in picks] or [{" no paper": 4.0}]:
                bag.update(other)
            hashes = numpy.array([crc32(name.encode(errors="replace")) for name in bag], dtype="int64")
            bags.append((hashes, numpy.array(list(bag.values()), dtype="float32")))
        shortlist.memo["facets"] = bags
    return shortlist.memo["facets"]


def _sentence_bag(search: Search, i: int) -> Counter[str]:
    bag = _bag(MARKER.sub(" ", search.texts[i]), "sentence")
    bag.update({f" in {kind_of(search.sections[i])}": 0.5, f" quarter {4 * i // len(search.texts)}": 0.5})
    return bag


def _bag(text: str, side: str) -> Counter[str]:
    words = dict.fromkeys("0" if word[0].isdigit() else stem(word) for word in WORD.findall(text))
    cues = {f" {side} {name}": min(len(re.findall(cue, text.lower())), 3) ** 0.5 / 4 for name, cue in _CUES.items()}
    return Counter({word: len(words) ** -0.5 for word in words} | cues)  # type: ignore[arg-type]


@registry.architectures("spacy_claims.BagOfWordsFacets.v1")
def build_facets(*, rows: int = 32_768, penalty: float = 0.0003) -> Model[list[Shortlist], Floats2d]:
    """Log-odds of each facet, from the hashed words of the citance and of the top of its shortlist."""
    return torch_layer(_Facets(rows, penalty), as_given)
