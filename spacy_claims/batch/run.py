"""The steps in order: read, merge and join, analyse, write."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from .. import output
from ..errors import UnreadableError
from ..ingest import Grobid, find_files
from .analysis import Analysis
from .cache import FOLDER, open_cache
from .cluster import ray_cluster
from .collection import Collection
from .jobs import Runner, Work, run_here
from .model import Model, load
from .pool import process_pool
from .reading import Read, Source, read_sources

STANDARD_INPUT = Path("-")


@dataclass(frozen=True)
class Options:
    model: Model
    grobid_url: str | None = None
    citances: Path | None = None
    workers: int | None = None
    ray_address: str | None = None


@dataclass(frozen=True)
class Run:
    """A finished analysis, whose Docs can be had for as long as it is open."""

    papers: Collection
    analysis: Analysis
    problems: list[output.Problem]
    reused_files: int

    def write(self, out: Path, *, all_sentences: bool = False) -> output.Totals:
        return output.write_results(
            out,
            self.analysis.docs(),
            records=self.papers.records(),
            problems=self.problems,
            missing=self.papers.missing(),
            matches=self.papers.matches,
            all_sentences=all_sentences,
        )


@contextmanager
def open_run(inputs: Sequence[Path], out: Path, options: Options, *, manuscript: Path | None = None) -> Iterator[Run]:
    """Holds the lock on `out`. What is wrong from the start is found before any long work. A manuscript is paper 0."""
    files = _find(inputs, manuscript, options.citances)
    output.check_folder(out)
    load(options.model)
    grobid = Grobid(options.grobid_url, out.absolute() / FOLDER / "tei") if options.grobid_url else None
    with open_cache(out) as cache:
        sources = [_source(path, out) for path in files]
        with _runner(options) as runner:
            work = Work(cache, runner)
            first = _read_manuscript(sources.pop(0), work, grobid) if manuscript else Read([], [], 0)
            rest = read_sources(sources, work, grobid)
            copies, problems = first.copies + rest.copies, first.problems + rest.problems
            papers = Collection(copies, cache, apart=len(first.copies))
            if options.citances and copies:
                problems += papers.add_citances(options.citances)
            analysis = Analysis(papers, work, options.model)
        yield Run(papers, analysis, problems + list(analysis.failed.values()), first.reused + rest.reused)


def _find(inputs: Sequence[Path], manuscript: Path | None, citances: Path | None) -> list[Path]:
    """A slip in a path must not replace earlier results with empty ones."""
    files = find_files([*filter(None, [manuscript]), *inputs], exclude=filter(None, [citances]))
    if all(path != STANDARD_INPUT and (path.is_dir() or not os.path.lexists(path)) for path in files):
        if absent := [str(path) for path in inputs if not os.path.lexists(path)]:
            raise FileNotFoundError(f"There is no such file or folder: {', '.join(absent)}")
        raise FileNotFoundError(f"Found no papers in {', '.join(map(str, inputs))}.")
    return files


def _source(path: Path, out: Path) -> Source:
    if path != STANDARD_INPUT:
        return Source(path, os.fsencode(path).decode(errors="replace"))
    saved = out / FOLDER / "stdin"
    with saved.open("wb") as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
    return Source(saved, "standard input")


def _read_manuscript(source: Source, work: Work, grobid: Grobid | None) -> Read:
    read = read_sources([source], work, grobid)
    if not read.copies:
        raise UnreadableError(read.problems[0].cause, read.problems[0].advice, source.name)
    if len(read.copies) > 1:
        raise UnreadableError("The file holds several papers.", "Name the manuscript first.", source.name)
    return read


def _runner(options: Options) -> AbstractContextManager[Runner]:
    if options.ray_address:
        return ray_cluster(options.ray_address, options.workers)
    return process_pool(options.workers) if options.workers and options.workers > 1 else nullcontext(run_here)
