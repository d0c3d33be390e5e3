"""Run one function over many tasks: here, on this machine's cores, or on a Dask cluster."""

import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from kbuild.errors import InputError, KbuildError

Task = TypeVar("Task")
Result = TypeVar("Result")

# There is a worker for each core, so thread pools inside them would only compete.
SINGLE_THREADED = dict.fromkeys(
    (
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "BLIS_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "POLARS_MAX_THREADS",
    ),
    "1",
)
# Otherwise glibc hands each large array back to the system, and the next one is paged in afresh.
_ENVIRONMENT = SINGLE_THREADED | dict.fromkeys(("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"), str(1 << 30))
IN_FLIGHT_PER_WORKER = 3
SCHEDULER_TIMEOUT_SECONDS = 10
FIRST_WORKER_TIMEOUT_SECONDS = 120


class WorkerError(KbuildError):
    """A worker died, or the cluster cannot be used."""


def usable_cores() -> int:
    """How many cores this process may use, given its affinity and any container limit."""
    import loky

    return int(loky.cpu_count())


def run_tasks(
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """Yield `function(task)` for each task, in order, reading only a few tasks ahead.

    `workers` defaults to every usable core. With `scheduler`, the address of a Dask scheduler, the cluster does the
    work instead. An exception in `function` is raised here. Closing the iterator stops the workers.
    """
    if workers is not None and workers < 1:
        raise InputError(f"The number of workers must be 1 or more, not {workers}.")
    if scheduler:
        yield from _on_cluster(function, tasks, scheduler)
        return
    remaining = iter(tasks)
    first = deque(islice(remaining, workers or usable_cores()))
    size = len(first)
    # Popping lets go of each task once it is handed out; they can be large.
    every = chain((first.popleft() for _ in range(size)), remaining)
    yield from map(function, every) if size <= 1 else _on_this_machine(function, every, size)


def _in_order(submit: Callable[[Task], Any], tasks: Iterable[Task], window: Callable[[], int]) -> Iterator[Any]:
    futures: deque[Any] = deque()
    for task in tasks:
        futures.append(submit(task))
        while len(futures) >= window():
            yield futures.popleft().result()
    while futures:
        yield futures.popleft().result()


def _on_this_machine(function: Callable[[Task], Result], tasks: Iterable[Task], workers: int) -> Iterator[Result]:
    # loky starts fresh interpreters and, unlike multiprocessing, does not run the user's script again in them.
    import loky

    pool = loky.ProcessPoolExecutor(workers, initializer=_follow_parent, initargs=(os.getpid(),), env=_ENVIRONMENT)
    try:
        yield from _in_order(partial(pool.submit, function), tasks, lambda: workers * IN_FLIGHT_PER_WORKER)
    except loky.BrokenProcessPool as error:
        raise WorkerError(
            "A worker process died, most often because the machine ran out of memory. "
            "Run the command again, with fewer workers if it happens again."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _follow_parent(pid: int) -> None:
    """Leave Ctrl-C to the parent, and exit when the parent is gone, however it went."""
    from kbuild.runtime.processes import ProcessId

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = ProcessId.of(pid)

    def watch() -> None:
        while parent and parent.is_alive():
            time.sleep(0.25)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _on_cluster(function: Callable[[Task], Result], tasks: Iterable[Task], address: str) -> Iterator[Result]:
    try:
        import distributed
    except ImportError as error:
        raise WorkerError("A scheduler needs Dask. Install kbuild with its `cluster` extra.") from error
    try:
        client: Any = distributed.Client(address, timeout=SCHEDULER_TIMEOUT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise WorkerError(
            f"No Dask scheduler answers at {address}. Check the address, or start one with `dask scheduler`."
        ) from error

    def submit(task: Task) -> Any:
        with warnings.catch_warnings():
            # Scattering, which Dask advises for large tasks, would lose them with the worker that holds them.
            warnings.filterwarnings("ignore", "Sending large graph")
            # Inside a partial, Dask does not mistake a task's strings and tuples for its own keys and calls.
            return client.submit(partial(function, task), pure=False)

    with client:
        try:
            client.wait_for_workers(1, timeout=FIRST_WORKER_TIMEOUT_SECONDS)
        except TimeoutError as error:
            raise WorkerError(f"The cluster has no worker. Start some with `dask worker {address}`.") from error
        try:
            yield from _in_order(submit, tasks, lambda: max(1, sum(client.nthreads().values())) * IN_FLIGHT_PER_WORKER)
        except distributed.KilledWorker as error:
            raise WorkerError(
                "One task killed several of the cluster's workers. Give them more memory, and check their logs."
            ) from error
        except Exception as error:
            if client.status == "running" and not isinstance(error, distributed.CancelledError):
                raise
            raise WorkerError(f"Lost the Dask scheduler at {address}. Restart it and run the command again.") from error
