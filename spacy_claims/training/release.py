"""The workflow's last steps: trained components become a pipeline, and the package's presets."""

import shutil

from ..pipeline.base import PRESET_FOLDER
from .workspace import COMPONENTS, Workspace


def assemble(workspace: Workspace, preset: str) -> None:
    folder = workspace.root / "pipelines" / preset
    folder.mkdir(parents=True, exist_ok=True)
    workspace.pipeline(preset).to_disk(folder)
    print(f"spacy.load({str(folder)!r}) opens the {preset} pipeline.")


def bundle(workspace: Workspace, preset: str) -> None:
    if workspace.is_sample:
        print(f"The made-up corpus teaches nothing, so the bundled {preset} weights stay as they are.")
        return
    for factory in COMPONENTS:
        shutil.copytree(workspace.trained(preset, factory), PRESET_FOLDER / preset / factory, dirs_exist_ok=True)
