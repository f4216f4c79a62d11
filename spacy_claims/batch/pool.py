"""The steps on several cores of one machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection
from multiprocessing.connection import wait as wait_for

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

    def submit(executor: ProcessPoolExecutor, step: Step, batch: list[Job]) -> None:
        with _interrupts_held():
            busy[executor.submit(step, batch)] = executor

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
                submit(executor, step, batch)
            except BrokenProcessPool:
                submit(start(), step, batch)
        while busy:
            yield from collect()

    try:
        yield run
    finally:
        our_end.close()
        for executor in (*idle, *busy.values()):
            executor.shutdown()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started here inherits the mask, which covers the seconds of importing before `_prepare_worker`."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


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
    wait_for([lifeline])
    os._exit(0)
