"""The first step: files to papers, kept as plain values."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import spacy

from ..assembly import make_doc
from ..citations import citing_record, make_card, resolve_citations
from ..errors import UnreadableError
from ..ingest import Grobid, read_file
from ..ingest.kinds import is_pdf
from ..ingest.latex import parts_of
from ..ingest.limits import MAX_EXPORT_BYTES
from ..output import Problem
from ..paper import Paper
from .cache import digest, digest_files, pack, unpack
from .jobs import Job, Outcome, Work, describe
from .model import code_version
from .progress import progress
from .records import Copy, Record, pack_blocks
from .vocab import Renewed

GROBID_BATCH = 32  # long enough that the wait for a batch's slowest PDF is a small share

_blank = Renewed(spacy.blank)


class Source(NamedTuple):
    path: Path
    name: str  # as the results call it


class Read(NamedTuple):
    copies: list[Copy]
    problems: list[Problem]
    reused: int


def read_sources(sources: list[Source], work: Work, grobid: Grobid | None) -> Read:
    keys = [_key(source.path, grobid) for source in progress("Checking files", sources, total=len(sources))]
    unread = [source.path for source, key in zip(sources, keys, strict=True) if key not in work.cache]
    if grobid and any(_is_pdf(path) and not grobid.has_kept(path) for path in unread):
        grobid.check()

    def make_job(position: int) -> Job:
        path = sources[position].path
        return Job(keys[position], 1 / GROBID_BATCH if grobid and _is_pdf(path) else 1, os.fsencode(path.absolute()))

    failures = work.complete(ReadFiles(grobid), keys, make_job, label="Reading files")
    read = Read([], [], len(sources) - len(unread))
    for source, key in zip(sources, keys, strict=True):
        records, faults = ([], [failures[key]]) if key in failures else unpack(work.cache[key])
        read.copies.extend(Copy(record, source.name) for record in records)
        read.problems.extend(Problem(source.name, *fault) for fault in faults)
    return read


def _key(path: Path, grobid: Grobid | None) -> str:
    """Without the folder, so that moving the files costs nothing. The name counts, since ids come from it."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_EXPORT_BYTES:
            parts = parts_of(path) if path.suffix.lower() == ".tex" else []
            content = digest_files([path, *filter(Path.is_file, parts)])
            return digest(code_version(), os.fsencode(path.name), content, bool(grobid and is_pdf(path)))
    return uuid4().hex  # reading it will say what is wrong


def _is_pdf(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and is_pdf(path)
    return False


@dataclass(frozen=True)
class ReadFiles:
    """A file's entry lists its records' keys and its faults. A record's entry has the key of its text."""

    grobid: Grobid | None

    def __call__(self, jobs: list[Job]) -> Outcome:
        outcome = Outcome({}, {})
        for job, results in zip(jobs, self._read([Path(os.fsdecode(job.payload)) for job in jobs]), strict=True):
            records, faults = [], []
            for result in results:
                if isinstance(result, UnreadableError):
                    faults.append((result.cause, result.advice))
                    continue
                try:
                    records.append(_keep(result, outcome.entries))
                except Exception as error:
                    faults.append((f"Its citations could not be read ({describe(error)}).", "Please report this."))
            if records:
                outcome.entries[job.key] = pack((records, faults))
            else:
                outcome.failures[job.key] = faults[0]
        return outcome

    def _read(self, paths: list[Path]) -> list[Iterable[Paper | UnreadableError]]:
        if not self.grobid:
            return [self._results(path) for path in paths]

        def fetch(path: Path) -> Iterable[Paper | UnreadableError]:
            return list(self._results(path)) if _is_pdf(path) else self._results(path)  # an export stays a stream

        with ThreadPool(self.grobid.concurrency) as threads:  # unlike an executor's, these do not hold up Ctrl-C
            return threads.map(fetch, paths, chunksize=1)

    def _results(self, path: Path) -> Iterator[Paper | UnreadableError]:
        try:
            yield from read_file(path, grobid=self.grobid)
        except UnreadableError as error:
            yield error


def _keep(paper: Paper, entries: dict[str, bytes]) -> str:
    resolve_citations(paper)
    cites = any(block.markers for block in paper.blocks)
    sentences = citing_record(make_doc(_blank("en"), paper))["sentences"] if cites else []
    text = pack_blocks(paper.blocks)
    record = Record(paper, make_card(paper), sentences, digest(text)).pack()
    entries |= {digest(text): text, digest(record): record}
    return digest(record)
