"""What a step is, and how its work gets done wherever it runs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .cache import Cache
from .progress import progress

Failures = dict[str, tuple[str, str]]  # a job's key to the cause and the advice


class Job(NamedTuple):
    """One file to read or one paper to analyse. The payload is plain values, since it may cross a network."""

    key: str
    size: float  # as a share of a full batch
    payload: Any


class Outcome(NamedTuple):
    """What came of a batch. A job's key is in one of the two."""

    entries: dict[str, bytes]
    failures: Failures


Step = Callable[[list[Job]], Outcome]
# Gives the outcomes in any order. A batch whose worker died has none.
Runner = Callable[[Step, Iterable[list[Job]]], Iterator[Outcome]]


def run_here(step: Step, batches: Iterable[list[Job]]) -> Iterator[Outcome]:
    return map(step, batches)


_DIED = ("The process that worked on it died each time.", "If memory ran out, run again with fewer workers.")


@dataclass
class Work:
    """Does the jobs that the cache lacks. Failures are not kept, so the next run tries them again."""

    cache: Cache
    runner: Runner

    def complete(self, step: Step, keys: Sequence[str], make_job: Callable[[int], Job], *, label: str) -> Failures:
        """`make_job` takes a position in `keys`. Jobs hold texts, so they are made as workers come free."""
        failures: Failures = {}
        waiting = {key: position for position, key in enumerate(keys) if key not in self.cache}
        with progress(label, total=len(keys), done=len(keys) - len(waiting)) as bar:
            # A worker may die by chance, so its batch gets a second try. Only then is it taken apart.
            for limit in (1, 1, 0):
                if not waiting:
                    break
                for outcome in self.runner(step, _batches(map(make_job, list(waiting.values())), limit)):
                    self.cache.update(outcome.entries)
                    failures |= outcome.failures
                    done = waiting.keys() & {*outcome.entries, *outcome.failures}
                    for key in done:
                        del waiting[key]
                    bar.update(len(done))
        return failures | dict.fromkeys(waiting, _DIED)


def _batches(jobs: Iterable[Job], limit: float) -> Iterator[list[Job]]:
    """Closed by their own content alone, so that leaving out finished batches does not change the others."""
    batch: list[Job] = []
    size = 0.0
    for job in jobs:
        batch.append(job)
        size += job.size
        if size >= limit:
            yield batch
            batch, size = [], 0.0
    if batch:
        yield batch


def describe(error: Exception) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:500]
