"""Round-trip translation, by local sequence-to-sequence models."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import srsly
import torch
from spacy.util import minibatch, registry
from thinc.api import get_torch_default_device

from ...ml import hub

_BATCH = 48
_MAX_PIECES = 256


class _Translator:
    def __init__(self, name: str, prompt: str) -> None:
        self._name, self._prompt = name, prompt

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

        folder = hub.locate(self._name)
        dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
        model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=dtype).to(get_torch_default_device())
        return AutoTokenizer.from_pretrained(folder), model

    def __call__(self, texts: Sequence[str]) -> list[str]:
        tokenizer, model = self._loaded
        prompts = [self._prompt + text for text in texts]
        inputs = tokenizer(prompts, padding=True, truncation=True, max_length=_MAX_PIECES, return_tensors="pt")
        ids, mask = inputs["input_ids"].to(model.device), inputs["attention_mask"].to(model.device)
        # A model that starts to repeat itself would hold up its whole batch.
        pieces = model.generate(ids, attention_mask=mask, max_new_tokens=int(1.6 * ids.shape[1]), do_sample=False)
        return tokenizer.batch_decode(pieces, skip_special_tokens=True)


class RoundTrip:
    """Decoding is greedy, so a text has one variant and needs no seed."""

    def __init__(self, there: _Translator, back: _Translator, cache: Path | None) -> None:
        self._there, self._back, self._cache = there, back, cache
        self._known: dict[str, str] = dict(srsly.read_jsonl(cache)) if cache and cache.exists() else {}

    def __call__(self, text: str) -> str:
        self.prepare([text])
        return self._known[text]

    def prepare(self, texts: Iterable[str]) -> None:
        """Translate texts ahead of their use, in batches, which is many times faster than one by one."""
        for batch in minibatch(sorted({t for t in texts if t not in self._known}, key=lambda t: (len(t), t)), _BATCH):
            returned = self._back(self._there(batch))
            pairs = [(text, variant.strip() or text) for text, variant in zip(batch, returned, strict=True)]
            self._known.update(pairs)
            if self._cache:
                self._cache.parent.mkdir(parents=True, exist_ok=True)
                srsly.write_jsonl(self._cache, pairs, append=True, append_new_line=False)


@registry.misc("spacy_claims.RoundTripTranslation.v1")
def create_round_trip(
    *,
    there: str = "google-t5/t5-small",
    there_prompt: str = "translate English to French: ",
    back: str = "google/flan-t5-base",
    back_prompt: str = "Translate French to English: ",
    cache: str | None = None,
) -> RoundTrip:
    """Models are names on the hub, or folders. `cache` is a file that keeps these models' results between runs."""
    return RoundTrip(_Translator(there, there_prompt), _Translator(back, back_prompt), Path(cache) if cache else None)
