"""An untrained BERT of a few thousand weights, which stands in for a hub encoder where nothing may be downloaded."""

import string
from pathlib import Path

import torch
from transformers import BertConfig, BertModel, BertTokenizer


def write_tiny_encoder(folder: Path) -> Path:
    if not (folder / "model.safetensors").exists():
        characters = string.ascii_lowercase + string.digits + string.punctuation
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *(f"##{c}" for c in characters)]
        BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}, model_max_length=512).save_pretrained(folder)
        config = BertConfig(
            vocab_size=len(pieces), hidden_size=16, num_hidden_layers=6, num_attention_heads=2, intermediate_size=32
        )
        with torch.random.fork_rng():
            torch.manual_seed(0)
            BertModel(config).save_pretrained(folder)
    return folder
