"""Run pieces of work (shards) in this process, in several processes, or on a Dask cluster."""

import gc
import os
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from threading import Thread
from typing import TypeVar

import psutil
from joblib import Parallel, cpu_count, delayed

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.support.extras import require_extra
from segcl_core.translation import N_

SCHEDULER = "SEGCL_SCHEDULER"
_MIN_SHARDS_PER_PROCESS = 6  # a new process takes seconds to load its parser
_MEMORY_PER_PROCESS = 1.5e9  # bytes
_MAX_PROCESSES = 16
_OBJECTS_PER_COLLECTION = 100_000  # with Python's usual 700, the garbage collector takes a quarter of the time
_MAX_SHARDS_ON_CLUSTER = 2000  # at one time
_WAIT_FOR_WORKERS = 20  # seconds

Work = TypeVar("Work")
Result = TypeVar("Result")


def as_finished(
    function: Callable[[Work], Result], shards: Iterable[Work], count: int, config: Config
) -> Iterator[Result]:
    """The results of `count` shards, in any order. A shard is made only shortly before it is needed."""
    if count and (address := os.environ.get(SCHEDULER)):
        return _on_cluster(function, iter(shards), address)
    return _on_this_machine(function, shards, count, config, "generator_unordered")


def in_order(
    function: Callable[[Work], Result], shards: Iterable[Work], count: int, config: Config
) -> Iterator[Result]:
    """The same in the order of the shards, and always on this machine."""
    return _on_this_machine(function, shards, count, config, "generator")


def _on_this_machine(
    function: Callable[[Work], Result], shards: Iterable[Work], count: int, config: Config, return_as: str
) -> Iterator[Result]:
    # joblib replaces a process that has grown, as one does when it loads a second language. No work is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
    room = int(psutil.virtual_memory().available / _MEMORY_PER_PROCESS)
    processes = config.workers or min(cpu_count(), room, _MAX_PROCESSES, count // _MIN_SHARDS_PER_PROCESS)
    settings = {name: value for name, value in os.environ.items() if name.startswith("SEGCL_")}
    options = {"idle_worker_timeout": 5, "max_nbytes": None, "initializer": serve, "initargs": (os.getpid(), settings)}
    parallel = Parallel(max(1, min(processes, count)), return_as=return_as, **options)
    return parallel(delayed(function)(shard) for shard in shards)


def serve(parent: int, settings: Mapping[str, str]) -> None:
    """Begin a worker, which ends when `parent` does, even if that is killed. It is not reused with other settings."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    os.environ.update(settings)
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    Thread(target=watch, daemon=True).start()


def _on_cluster(function: Callable[[Work], Result], shards: Iterator[Work], address: str) -> Iterator[Result]:
    """If a worker stops, Dask gives its shards to another worker."""
    require_extra("cluster", "distributed", N_("Parsing on a Dask cluster"))
    from distributed import Client, wait

    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise SEGCLError(
            N_("No Dask scheduler answers at {address}: {reason}").format(address=address, reason=error)
        ) from error
    with client:
        futures = (client.submit(function, shard, pure=False) for shard in shards)
        running = set(islice(futures, _MAX_SHARDS_ON_CLUSTER))
        while running:
            try:
                done, running = wait(running, _WAIT_FOR_WORKERS, "FIRST_COMPLETED")
            except TimeoutError:
                if client.nthreads():
                    continue
                message = N_("The Dask scheduler at {address} has no workers. Start some with: dask worker {address}")
                raise SEGCLError(message.format(address=address)) from None
            running.update(islice(futures, len(done)))
            yield from (future.result() for future in done)
