"""Paper ids: a readable part, and a digest of the paper's own file or record, so that no other file can change it."""

import json
import re
from collections import Counter
from hashlib import file_digest, sha256
from pathlib import Path

from anyascii import anyascii

from ..paper import Paper
from .fields import family_name


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def slug(text: str) -> str:
    return "-".join(re.findall(r"[a-z\d]+", anyascii(text).lower()))[:40].strip("-") or "paper"


class Ids:
    """Names the papers of one file: "moss-in-shade-3fa9c1d2" for a whole paper, "aaro2011-77b0e5aa" for a record."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stem = slug(re.sub(r"(?:\.(?:grobid|tei|jats))+$", "", path.stem))
        self._digest = ""
        self._given = Counter[str]()

    def give(self, paper: Paper) -> None:
        if paper.record:
            # With the file's name in the digest, the same record in two exports has two ids.
            digest = sha256(json.dumps([self.path.name, paper.record]).encode()).hexdigest()
            name = f"{slug(family_name(paper.authors[0]))}{paper.year or ''}" if paper.authors else self._stem
        else:
            self._digest = self._digest or digest_of(self.path)
            digest, name = self._digest, self._stem
        base = f"{name}-{digest[:8]}"
        self._given[base] += 1
        paper.id = base if self._given[base] == 1 else f"{base}-{self._given[base]}"
