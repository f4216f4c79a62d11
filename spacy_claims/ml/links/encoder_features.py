"""Evidence from frozen hub models. It is dear, so only the top of each shortlist is read."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import numpy
import torch
from spacy.util import registry
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence

from .. import hub
from ..frozen import MAX_PIECES, FrozenLayers
from ..torch_layer import reduced_precision
from .features import Features
from .queries import Query, Word
from .search import Shortlist
from .terms import is_content, stem

_MAX_WORDS = 60
_CHUNK = 128  # citances whose sentences are held in memory together


@dataclass(frozen=True)
class _Embeddings:
    frozen: FrozenLayers
    top: int
    width: ClassVar[int] = 2
    shows_match: ClassVar[bool] = True

    def __call__(self, shortlist: Shortlist, *, training: bool) -> numpy.ndarray:
        search, rows = shortlist.search, []
        for start in range(0, len(search.queries), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            picks, citances = shortlist.picks[chunk, : self.top], [_window(query) for query in search.queries[chunk]]
            needed = numpy.unique(picks).tolist()
            texts = [*(search.texts[i] for i in needed), *map(_text, citances)]
            states = self.frozen.states(texts, training=training)
            sentences = dict(zip(needed, states, strict=False))
            for words, state, terms, row in zip(
                citances, states[len(needed) :], shortlist.weights[chunk], picks, strict=True
            ):
                focus, weight = self._piece_weights(words, terms).to(state.device)
                others = [sentences[i] for i in row]
                cosine = normalize(torch.stack([other.mean(0) for other in others])) @ normalize(focus @ state, dim=0)
                pieces = normalize(pad_sequence([other[1:-1] for other in others], batch_first=True), dim=-1)
                nearest = torch.nn.functional.pad(pieces @ normalize(state).T, (0, 0, 0, 1)).amax(dim=1)
                rows.append(torch.stack([cosine, nearest @ weight / (weight.sum() + 0.1)], dim=1).cpu().numpy())
        return _fill(numpy.stack(rows), shortlist)

    def _piece_weights(self, words: list[Word], terms: dict[str, float]) -> torch.Tensor:
        """For each piece: how much its word goes with this paper, and its share of what the word tells."""
        tokenizer = hub.load(self.frozen.name, self.frozen.revision).tokenizer
        encoded = tokenizer(_text(words), truncation=True, max_length=MAX_PIECES)
        weights, start = torch.zeros(2, len(encoded["input_ids"])), 0
        for text, focus in words:
            pieces = sorted({encoded.char_to_token(i) for i in range(start, start + len(text))} - {None})
            weights[0, pieces] = focus
            weights[1, pieces] = terms[stem(text)] / max(len(pieces), 1) if is_content(text) else 0.0
            start += len(text) + 1
        return weights


@dataclass(frozen=True)
class _CrossEncoder:
    name: str
    revision: str | None
    top: int
    width: ClassVar[int] = 1
    shows_match: ClassVar[bool] = True

    def __call__(self, shortlist: Shortlist, *, training: bool) -> numpy.ndarray:
        tokenizer, model = _load_reranker(self.name, self.revision)
        rows = []
        for query, picks in zip(shortlist.search.queries, shortlist.picks[:, : self.top], strict=True):
            pairs = [_text(_window(query))] * len(picks), [shortlist.search.texts[i] for i in picks]
            batch = tokenizer(*pairs, padding=True, truncation=True, max_length=128, return_tensors="pt")
            with torch.no_grad(), reduced_precision(model.device, training=training):
                rows.append(model(**batch.to(model.device)).logits[:, -1:].float().cpu().numpy())
        return _fill(numpy.stack(rows), shortlist)


@cache
def _load_reranker(name: str, revision: str | None) -> tuple[Any, Any]:
    from thinc.util import get_torch_default_device
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    folder = hub.locate(name, revision)
    model = AutoModelForSequenceClassification.from_pretrained(folder)
    return AutoTokenizer.from_pretrained(folder), model.to(get_torch_default_device()).eval()


def _window(query: Query) -> list[Word]:
    """As many words as the encoder reads, from where this paper's part of the citance begins."""
    first = next((i for i, word in enumerate(query.words) if word.weight == 1), 0)
    start = max(min(first, len(query.words) - _MAX_WORDS), 0)
    return query.words[start : start + _MAX_WORDS]


def _text(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


def _fill(read: numpy.ndarray, shortlist: Shortlist) -> numpy.ndarray:
    """A sentence that was not read counts as one of the poorer of those that were."""
    poorer = numpy.quantile(read, 0.25, axis=1, keepdims=True)
    return numpy.concatenate([read, poorer.repeat(shortlist.picks.shape[1] - read.shape[1], axis=1)], axis=1)


@registry.misc("spacy_claims.EmbeddingFeatures.v1")
def make_embedding_features(*, name: str, revision: str | None = None, depth: int = 6, top: int = 12) -> Features:
    """The cosine of the pooled vectors, and how near each word of the citance comes to some word of the sentence."""
    return _Embeddings(FrozenLayers(name, revision, depth), top)


@registry.misc("spacy_claims.CrossEncoderFeatures.v1")
def make_cross_encoder_features(*, name: str, revision: str | None = None, top: int = 6) -> Features:
    """The score of a reranker that reads citance and sentence together."""
    return _CrossEncoder(name, revision, top)
