"""Pretrained encoders from the Hugging Face hub or a local folder, loaded once per process."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from huggingface_hub import model_info, snapshot_download
from huggingface_hub.errors import HFValidationError, LocalEntryNotFoundError
from huggingface_hub.utils import httpx
from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
from transformers.utils import logging

# Repositories hold several copies of their weights. Some older ones, such as SciBERT's, have no safetensors.
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_FILES = ["config.json", "tokenizer*", "special_tokens_map.json", "vocab.*", "merges.txt", "*.model"]
_PATIENCE = 10  # seconds


class EncoderUnavailableError(OSError):
    """A pretrained encoder is neither cached nor within reach."""


def locate(name: str, revision: str | None = None) -> Path:
    """The folder that holds the encoder. The hub is asked only when the cache lacks it."""
    if Path(name).is_dir():
        return Path(name)
    try:
        with suppress(LocalEntryNotFoundError):
            return _snapshot(name, revision, local_files_only=True)
        model_info(name, revision=revision, timeout=_PATIENCE)  # one try: a download would retry for half a minute
        return _snapshot(name, revision, local_files_only=False)
    except (OSError, httpx.HTTPError, HFValidationError) as error:
        raise EncoderUnavailableError(
            f"The encoder {name} is not on this machine, and the Hugging Face hub did not supply it. "
            'Connect once to download it, or use preset: "fast" (--preset fast), which needs no download.'
        ) from error


def _snapshot(name: str, revision: str | None, *, local_files_only: bool) -> Path:
    for weights in _WEIGHTS:
        files = [*_FILES, weights]
        folder = Path(
            snapshot_download(name, revision=revision, allow_patterns=files, local_files_only=local_files_only)
        )
        if (folder / weights).exists():
            return folder
    raise LocalEntryNotFoundError(f"{name} has no PyTorch weights.")


def revision_of(name: str) -> str | None:
    """The commit that `name` stands for today, to be saved beside weights that were trained on top of it."""
    return None if Path(name).is_dir() else locate(name).name


@cache
def load(name: str, revision: str | None) -> Any:
    """The tokenizer and the transformer, frozen and shared. Copy a part before you tune it."""
    showed_progress = logging.is_progress_bar_enabled()
    folder = locate(name, revision)
    logging.disable_progress_bar()
    try:
        loaded = huggingface_from_pretrained(folder, {}, {})
    finally:
        if showed_progress:
            logging.enable_progress_bar()
    loaded.transformer.eval().requires_grad_(False)
    return loaded
