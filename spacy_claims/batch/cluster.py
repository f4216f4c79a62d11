"""The steps on Ray Data. Only jobs and outcomes cross the network: the cache and the output stay with the caller."""

import logging
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import msgpack

from ..errors import import_extra
from .analysis import Analyse
from .jobs import Job, Outcome, Runner, Step, describe
from .model import code_version
from .pool import limit_threads


@contextmanager
def ray_cluster(address: str, actors: int | None) -> Iterator[Runner]:
    ray, data = import_extra("ray", "ray"), import_extra("ray.data", "ray")
    try:
        connection = ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, RuntimeError, ray.exceptions.RayError) as error:
        raise OSError(f"Could not join the Ray cluster at {address}. {describe(error)}") from error
    with connection, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "`ray_remote_args`")  # max_task_retries has no successor yet
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        context = data.DataContext.get_current()
        context.enable_progress_bars = context.print_on_execution_start = False
        context.max_errored_blocks = -1
        try:
            yield partial(_run, actors)
        except ray.exceptions.RayError as error:
            raise OSError(f"Ray could not go on. Is spacy-claims on every node? {describe(error)}") from error


def _run(actors: int | None, step: Step, batches: Iterable[list[Job]]) -> Iterator[Outcome]:
    import pyarrow
    import ray.data

    blocks = [ray.put(pyarrow.table({"jobs": [msgpack.packb(batch)]})) for batch in batches]
    resources = ray.cluster_resources()
    gpus = int(resources.get("GPU", 0)) if isinstance(step, Analyse) else 0
    # A fixed size, since Ray grows a pool only when batches queue at its actors, where a death would lose them all.
    size = min(actors or gpus or int(resources.get("CPU", 0)) or 1, len(blocks))
    outcomes = ray.data.from_arrow_refs(blocks).map(
        _Actor,
        fn_constructor_args=(step, code_version()),
        compute=ray.data.ActorPoolStrategy(size=size, max_tasks_in_flight_per_actor=1),
        num_cpus=1,
        num_gpus=min(gpus, 1),
        max_task_retries=0,  # Ray would retry for ever a paper that kills its actor. `Work` has a bound.
    )
    for row in outcomes.iter_rows():
        outcome = msgpack.unpackb(row["outcome"], use_list=False)
        if isinstance(outcome, str):
            raise OSError(f"A Ray worker could not go on. {outcome}")
        yield Outcome(*outcome)


class _Actor:
    """Lives as long as the step, so it loads the model once."""

    def __init__(self, step: Step, version: str) -> None:
        import ray

        limit_threads(1)
        if isinstance(step, Analyse) and ray.get_gpu_ids():
            step = Analyse(replace(step.model, gpu_id=0))  # Ray shows an actor only the GPU that it was given
        self.step, self.version = step, version

    def __call__(self, row: dict[str, Any]) -> dict[str, bytes]:
        outcome: Outcome | str = "Its node has another version of spacy-claims or spaCy than this machine."
        try:
            if self.version == code_version():
                outcome = self.step([Job(*job) for job in msgpack.unpackb(row["jobs"])])
        except Exception as error:  # raised from here, it would pass for the loss of one batch
            outcome = describe(error)
        return {"outcome": msgpack.packb(outcome)}
