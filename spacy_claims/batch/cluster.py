"""The steps on Ray Data. Only jobs and outcomes cross the network: the cache and the output stay with the caller."""

import logging
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgpack

from ..errors import import_extra
from .analysis import Analyse
from .jobs import Job, Outcome, Runner, Step, describe
from .pool import limit_threads


@contextmanager
def ray_cluster(address: str, max_actors: int | None) -> Iterator[Runner]:
    ray, data = import_extra("ray", "ray"), import_extra("ray.data", "ray")
    import pyarrow

    def run(step: Step, batches: Iterable[list[Job]]) -> Iterator[Outcome]:
        has_gpus = isinstance(step, Analyse) and ray.cluster_resources().get("GPU", 0) > 0
        blocks = [ray.put(pyarrow.table({"jobs": [msgpack.packb(batch)]})) for batch in batches]
        outcomes = data.from_arrow_refs(blocks).map(
            _Actor,
            fn_constructor_args=(step, has_gpus),
            compute=data.ActorPoolStrategy(max_size=max_actors, max_tasks_in_flight_per_actor=1),
            num_cpus=1,
            num_gpus=int(has_gpus),
            max_task_retries=0,  # Ray would retry for ever a paper that kills its actor. `Work` has a bound.
        )
        for row in outcomes.iter_rows():
            outcome = msgpack.unpackb(row["outcome"], use_list=False)
            if isinstance(outcome, str):
                raise OSError(f"A Ray worker could not go on. {outcome}")
            yield Outcome(*outcome)

    with ray.init(address, logging_level=logging.ERROR, log_to_driver=False), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "`ray_remote_args`")  # max_task_retries has no successor yet
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        context = data.DataContext.get_current()
        context.enable_progress_bars = context.print_on_execution_start = False
        context.max_errored_blocks = -1
        yield run


class _Actor:
    """Lives as long as the step, so it loads the model once."""

    def __init__(self, step: Step, has_gpu: bool) -> None:
        limit_threads(1)
        # Ray shows an actor only the GPU that it was given.
        self.step = Analyse(replace(step.model, gpu_id=0)) if has_gpu and isinstance(step, Analyse) else step

    def __call__(self, row: dict[str, Any]) -> dict[str, bytes]:
        try:
            outcome: Outcome | str = self.step([Job(*job) for job in msgpack.unpackb(row["jobs"])])
        except Exception as error:  # raised here, it would pass for the loss of one batch
            outcome = describe(error)
        return {"outcome": msgpack.packb(outcome)}
