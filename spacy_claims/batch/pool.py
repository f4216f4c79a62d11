"""The steps on several cores of one machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection

import torch
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from .jobs import Job, Outcome, Runner, Step


@contextmanager
def process_pool(workers: int) -> Iterator[Runner]:
    """One executor per worker, since a death breaks a whole executor and every batch in it."""
    context = multiprocessing.get_context("spawn")  # a fork hangs once torch has run on two threads
    cores = cpu_count()  # unlike os.cpu_count, this knows a container's or a scheduler's limit
    workers = min(workers, cores)
    lifeline, our_end = context.Pipe(duplex=False)
    threads = min(cores // workers, torch.get_num_threads())

    def start() -> ProcessPoolExecutor:
        return ProcessPoolExecutor(1, context, initializer=_prepare_worker, initargs=(threads, lifeline))

    idle = [start() for _ in range(workers)]
    busy: dict[Future[Outcome], ProcessPoolExecutor] = {}

    def collect() -> Iterator[Outcome]:
        for future in wait(busy, return_when=FIRST_COMPLETED).done:
            idle.append(busy.pop(future))
            if not isinstance(future.exception(), BrokenProcessPool):
                yield future.result()

    def run(step: Step, batches: Iterable[list[Job]]) -> Iterator[Outcome]:
        for batch in batches:
            if not idle:
                yield from collect()
            executor = idle.pop()
            try:
                future = executor.submit(step, batch)
            except BrokenProcessPool:
                executor = start()
                future = executor.submit(step, batch)
            busy[future] = executor
        while busy:
            yield from collect()

    try:
        yield run
    finally:
        our_end.close()
        for executor in (*idle, *busy.values()):
            executor.shutdown()


def limit_threads(threads: int) -> None:
    os.environ["RAYON_NUM_THREADS"] = str(threads)  # the word-piece tokenizer's
    threadpool_limits(threads)
    torch.set_num_threads(threads)


def _prepare_worker(threads: int, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the parent answers it
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()
    limit_threads(threads)


def _end_with_parent(lifeline: Connection) -> None:
    """The pipe closes when the run ends or is killed. An executor's workers would otherwise wait for ever."""
    lifeline.poll(None)
    os._exit(0)
