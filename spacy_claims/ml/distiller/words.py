"""The paper's two encoders over pretrained word vectors: CNN-1D and WC-BiLSTM."""

import re
from functools import cache, lru_cache
from typing import Any

import numpy
import spacy
import torch
from spacy.util import minibatch, registry
from spacy.vocab import Vocab
from thinc.api import Dropout, Model, chain, to_numpy
from thinc.types import Floats2d
from torch.nn.functional import embedding
from torch.nn.utils.rnn import pad_sequence

from ..torch_layer import Opaque, Text, as_given, device_of, torch_layer

_WORD = re.compile(r"\w+|\S")
_WORD_BYTES = 20
_LSTM_BATCH = 32
_MAX_REMEMBERED = 50_000


@cache
def _vocab(vectors: str) -> Vocab:
    vocab = spacy.load(vectors).vocab
    if not vocab.vectors_length:
        raise ValueError(f"The pipeline {vectors} has no word vectors. Name one that has, such as en_core_web_md.")
    return vocab


@lru_cache(maxsize=100_000)
def _vector(vectors: str, word: str) -> numpy.ndarray:
    vocab = _vocab(vectors)
    return to_numpy(vocab.get_vector(word if vocab.has_vector(word) else word.lower()))


class _WordEncoder(torch.nn.Module):
    """Splits text itself, since augmented sentences are strings. The word vectors are neither tuned nor saved."""

    def __init__(self, vectors: str, max_words: int) -> None:
        super().__init__()
        self.vectors, self.max_words = vectors, max_words
        self.remembered: dict[str, torch.Tensor] = {}  # a frozen encoder is asked the same in every epoch

    def load_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        self.remembered.clear()
        return super().load_state_dict(*args, **kwargs)

    def forward(self, given: Opaque) -> torch.Tensor:
        texts = [str(text) for text in given.value]
        if self.training or len(self.remembered) > _MAX_REMEMBERED:
            self.remembered.clear()
        if self.training:
            return self._encode(texts)
        if new := [text for text in dict.fromkeys(texts) if text not in self.remembered]:
            self.remembered.update(zip(new, self._encode(new), strict=True))
        return torch.stack([self.remembered[text] for text in texts])

    def _encode(self, texts: list[str]) -> torch.Tensor:
        rows: dict[str, int] = {}
        sentences = [_WORD.findall(text)[: self.max_words] or [""] for text in texts]
        indices = [rows.setdefault(word, len(rows)) for words in sentences for word in words]
        lengths, device = [len(words) for words in sentences], device_of(self)
        return self.read(self.embed(list(rows)), torch.tensor(indices, device=device), lengths)

    def embed(self, words: list[str]) -> torch.Tensor:
        return torch.from_numpy(numpy.stack([_vector(self.vectors, word) for word in words])).to(device_of(self))

    def read(self, table: torch.Tensor, indices: torch.Tensor, lengths: list[int]) -> torch.Tensor:
        """One vector per sentence. `indices` has the row in `table` of each word, one sentence after another."""
        raise NotImplementedError


class _CNN(_WordEncoder):
    def __init__(self, vectors: str, max_words: int, width: int, depth: int, window: int) -> None:
        super().__init__(vectors, max_words)
        self.window = window
        inputs = [_vocab(vectors).vectors_length] + [width] * (depth - 1)
        self.layers = torch.nn.ModuleList(torch.nn.Conv1d(n, width, window, padding="same") for n in inputs)

    def read(self, table: torch.Tensor, indices: torch.Tensor, lengths: list[int]) -> torch.Tensor:
        # Sentences stand in one row with zeros between them: the same as padding each, at a third of the work.
        sizes = torch.tensor(lengths, device=table.device)
        sentence = torch.repeat_interleave(sizes)
        places = torch.arange(len(indices), device=table.device) + sentence * (self.window // 2)
        states = table[indices]
        for layer in self.layers:
            row = states.new_zeros(int(places[-1]) + 1, states.shape[1]).index_copy(0, places, states)
            states = layer(row.T).T.index_select(0, places).relu()
        return states.new_zeros(len(lengths), states.shape[1]).index_add(0, sentence, states) / sizes[:, None]


class _BiLSTM(_WordEncoder):
    def __init__(self, vectors: str, max_words: int, width: int, character_width: int) -> None:
        super().__init__(vectors, max_words)
        self.characters = torch.nn.Embedding(256, 16, padding_idx=0)
        self.spelling = torch.nn.Conv1d(16, character_width, 3)
        inputs = _vocab(vectors).vectors_length + character_width
        self.forwards, self.backwards = torch.nn.LSTM(inputs, width // 2), torch.nn.LSTM(inputs, width // 2)

    def embed(self, words: list[str]) -> torch.Tensor:
        spelt = b"".join(f" {w} ".encode(errors="replace")[:_WORD_BYTES].ljust(_WORD_BYTES, b"\0") for w in words)
        codes = torch.frombuffer(bytearray(spelt), dtype=torch.uint8).view(len(words), -1).long().to(device_of(self))
        spelling = self.spelling(self.characters(codes).transpose(1, 2)).max(dim=2).values.tanh()
        return torch.cat([super().embed(words), spelling], dim=1)

    def read(self, table: torch.Tensor, indices: torch.Tensor, lengths: list[int]) -> torch.Tensor:
        # On a CPU, a packed sequence trains four times slower than padded batches of like length, one for each way.
        sentences, pooled = indices.split(lengths), []
        order = sorted(range(len(lengths)), key=lengths.__getitem__)
        for rows in minibatch(order, _LSTM_BATCH):
            forwards = pad_sequence([sentences[row] for row in rows], padding_value=-1)
            backwards = pad_sequence([sentences[row].flip(0) for row in rows], padding_value=-1)
            ways = ((self.forwards, forwards), (self.backwards, backwards))
            states = torch.cat([lstm(embedding(words.clamp(min=0), table))[0] for lstm, words in ways], dim=2)
            pooled.append(states.masked_fill(forwards[:, :, None] < 0, -1.0).max(dim=0).values)
        return torch.cat(pooled)[torch.tensor(order).argsort()]


def _with_dropout(module: _WordEncoder, width: int) -> Model[list[Text], Floats2d]:
    encoder: Model = chain(torch_layer(module, as_given, width=width), Dropout())
    encoder.set_dim("nO", width)
    return encoder


@registry.architectures("spacy_claims.CNN1D.v1")
def build_cnn_1d(
    *, vectors: str, width: int = 128, depth: int = 2, window: int = 5, max_words: int = 120
) -> Model[list[Text], Floats2d]:
    """Convolutions over word vectors, then their average. `vectors` is the name or folder of a spaCy pipeline."""
    return _with_dropout(_CNN(vectors, max_words, width, depth, window), width)


@registry.architectures("spacy_claims.WCBiLSTM.v1")
def build_wc_bilstm(
    *, vectors: str, width: int = 128, character_width: int = 32, max_words: int = 120
) -> Model[list[Text], Floats2d]:
    """A BiLSTM over each word's vector and an embedding of its characters, then the maximum of its states."""
    if width % 2:
        raise ValueError(f"The two directions share the width equally, so it cannot be {width}.")
    return _with_dropout(_BiLSTM(vectors, max_words, width, character_width), width)
