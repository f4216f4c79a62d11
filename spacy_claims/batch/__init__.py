"""Many files at once: the steps from files to results, kept as they finish, on one process, a pool or Ray."""

from .model import Model
from .run import Options

__all__ = ["Model", "Options"]
