"""torch modules as thinc layers that save only their own tensors, as float16 safetensors."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import safetensors.torch
import torch
from spacy.tokens import Span
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v3

Text = Span | str  # what encoders read: a Span lets them share work through its Doc

# A forked child inherits OpenMP's pool without its threads, and would wait for them for ever.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=partial(torch.set_num_threads, 1))


def torch_layer(
    module: torch.nn.Module,
    convert_inputs: Callable[..., Any] | None = None,
    convert_outputs: Callable[..., Any] | None = None,
    *,
    width: int | None = None,
) -> Model:
    """Converters follow thinc's PyTorchWrapper, and must be module-level functions so that workers can pickle them."""
    layer = PyTorchWrapper_v3(
        module,
        convert_inputs=convert_inputs,
        convert_outputs=convert_outputs,
        serialize_model=_serialize,
        deserialize_model=_deserialize,
    )
    if width is not None:
        layer.set_dim("nO", width)
    return layer


def as_given(_model: Model, inputs: Any, _is_train: bool) -> tuple[ArgsKwargs, Callable[[Any], Any]]:
    """An input converter for modules that read Python objects, such as texts, which have no gradient."""
    return ArgsKwargs(args=(Opaque(inputs),), kwargs={}), lambda _: []


class Opaque:
    """Keeps thinc from searching `value` for tensors."""

    def __init__(self, value: Any) -> None:
        self.value = value


def device_of(module: torch.nn.Module) -> torch.device:
    return next(module.parameters()).device


def reduced_precision(device: torch.device, *, training: bool) -> torch.autocast:
    """Half precision on a GPU. On a CPU, bfloat16 is too coarse for results, but trains faster where native."""
    if device.type == "cuda":
        return torch.autocast("cuda", dtype=torch.bfloat16 if training else torch.float16)
    return torch.autocast("cpu", enabled=training and torch.cpu._is_avx512_bf16_supported())


def _serialize(module: torch.nn.Module) -> bytes:
    tensors = {name: t.half() if t.is_floating_point() else t.clone() for name, t in module.state_dict().items()}
    return safetensors.torch.save({name: tensor.cpu().contiguous() for name, tensor in tensors.items()})


def _deserialize(module: torch.nn.Module, data: bytes, device: torch.device) -> torch.nn.Module:
    module.load_state_dict(safetensors.torch.load(data))
    return module.to(device)
