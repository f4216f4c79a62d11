"""spacy-claims.json: what the report shows beyond the papers, and what the tables held when they were written."""

import json
from hashlib import file_digest
from itertools import count
from pathlib import Path
from typing import Any

from ..errors import check_format
from .results import FORMAT_VERSION
from .staging import RUN_FILE


def read_run(out: Path) -> dict[str, Any]:
    if not (out / RUN_FILE).is_file():
        raise FileNotFoundError(
            f"{out} holds no results ({RUN_FILE} is missing). Name the folder that `spacy claims analyse -o` wrote."
        )
    run = json.loads((out / RUN_FILE).read_bytes())
    check_format(str(out / RUN_FILE), run["format"], FORMAT_VERSION)
    return run


def finish_run(stage: Path, out: Path, run: dict[str, Any]) -> list[str]:
    """Stage the run's file, and move aside any table in `out` that the user has edited. Returns their new names."""
    earlier = read_run(out)["checksums"] if (out / RUN_FILE).exists() else {}
    staged = {path.name: _checksum(path) for path in sorted(stage.glob("*.csv"))}
    fields = run | {"format": FORMAT_VERSION, "checksums": earlier | staged}
    (stage / RUN_FILE).write_text(json.dumps(fields, indent=1, sort_keys=True) + "\n", encoding="utf-8")
    kept = []
    for name, checksum in staged.items():
        if (table := out / name).is_file() and _checksum(table) not in (earlier.get(name), checksum):
            names = (table.with_suffix(f".edited-{number}.csv") for number in count(1))
            kept.append(table.rename(next(free for free in names if not free.exists())).name)
    return kept


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
