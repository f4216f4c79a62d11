"""bfloat16, where the CPU has instructions for it. Elsewhere it is emulated, and slower than float32."""

import torch
from thinc.api import get_torch_default_device


def has_fast_bfloat16() -> bool:
    return get_torch_default_device().type == "cpu" and torch.cpu._is_avx512_bf16_supported()
