"""Files to Papers, one module a format."""

from .citances import read_citances
from .files import find_files
from .grobid import Grobid, GrobidError
from .reading import read_file, read_files, read_stream
from .tables import Row, read_rows

__all__ = [
    "Grobid",
    "GrobidError",
    "Row",
    "find_files",
    "read_citances",
    "read_file",
    "read_files",
    "read_rows",
    "read_stream",
]
