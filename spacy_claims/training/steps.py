"""The command line that the scripts of `project.yml` share."""

import argparse
import inspect
from collections.abc import Callable
from pathlib import Path

from thinc.api import prefer_gpu, require_gpu

from ..pipeline.base import PRESETS
from .workspace import Workspace

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def run_steps(*steps: Callable[..., None]) -> None:
    """Run the steps named on the command line. Each takes a Workspace and, if it asks for one, a `preset`."""
    by_name = {step.__name__.replace("_", "-"): step for step in steps}
    parser = argparse.ArgumentParser()
    parser.add_argument("steps", nargs="+", choices=by_name)
    parser.add_argument("--corpus", choices=("public", "sample"), default="public")
    parser.add_argument("--data", help="corpora already on disk, instead of assets/CORPUS")
    parser.add_argument("--work", type=Path, help="where to write, instead of work/CORPUS")
    parser.add_argument("--encoder", default=DEFAULT_ENCODER, help="a name on the hub, or a folder")
    parser.add_argument("--gpu-id", default="auto", help="a GPU's number, -1 for none, or auto")
    parser.add_argument("--preset", choices=PRESETS, help="only this one")
    args = parser.parse_args()
    workspace = _workspace(args)
    for step in (by_name[name] for name in args.steps):
        if "preset" in inspect.signature(step).parameters:
            for preset in [args.preset] if args.preset else ("fast", "accurate"):
                step(workspace, preset)
        else:
            step(workspace)


def _workspace(args: argparse.Namespace) -> Workspace:
    root, encoder = args.work or Path("work", args.corpus), args.encoder
    if args.corpus == "sample" and encoder == DEFAULT_ENCODER:
        from .tiny_encoder import write_tiny_encoder

        encoder = str(write_tiny_encoder(root.resolve() / "tiny-encoder"))
    gpu_id = (0 if prefer_gpu() else -1) if args.gpu_id == "auto" else int(args.gpu_id)
    if gpu_id >= 0:
        require_gpu(gpu_id)
    data = Path(args.data or f"assets/{args.corpus}").expanduser()
    return Workspace(data=data, root=root, encoder=encoder, gpu_id=gpu_id, is_sample=args.corpus == "sample")
