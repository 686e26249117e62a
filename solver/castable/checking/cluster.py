"""Runs tasks on a Dask cluster. Names are looked up here, so its workers need no card store."""

import logging
import queue
import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from castable.api.version import VERSION
from castable.checking.results import Result, unanswered
from castable.checking.running import TICK, CaseRunner
from castable.checking.tasks import Task, failure
from castable_models.errors import CastableError

BATCH = 16
BATCHES_A_THREAD = 4
PATIENCE = 30
"""Seconds to wait for the scheduler, and for its first worker."""

_local = threading.local()


class ClusterError(CastableError):
    """The cluster cannot be reached, or cannot do the work."""


def run_batch(tasks: list[Task], timeout: float | None, version: str) -> list[Result]:
    """Runs tasks on a Dask worker, in a process for each thread, since no thread can be stopped."""
    if version != VERSION:
        raise ClusterError(f"a worker has castable {VERSION}, and this is {version}")
    if not hasattr(_local, "runner"):
        _local.runner = CaseRunner(1, fork=False)
    runner: CaseRunner = _local.runner
    return list(runner.run(tasks, timeout, threading.Event()))


def run_on_cluster(
    tasks: Iterable[Task], address: str, timeout: float | None, stop: threading.Event
) -> Iterator[Result]:
    """Each result as it comes. Raises ClusterError if the cluster as a whole fails."""
    source, more = iter(tasks), True
    flying: dict[Any, list[Task]] = {}
    landed: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def submit(batch: list[Task]) -> None:
        future = client.submit(run_batch, batch, timeout, VERSION, pure=False)
        flying[future] = batch
        future.add_done_callback(landed.put)

    with _connect(address) as client:
        room = BATCHES_A_THREAD * max(2, sum(client.nthreads().values()))
        while (more or flying) and not (stop.is_set() and landed.empty()):
            if client.status != "running" and landed.empty():
                raise ClusterError(f"lost the Dask scheduler at {address}")
            if more and len(flying) < room and not stop.is_set():
                read = list(islice(source, BATCH))
                more = len(read) == BATCH
                parsed = [_parsed(task) for task in read]
                yield from (each for each in parsed if isinstance(each, Result))
                if batch := [each for each in parsed if isinstance(each, Task)]:
                    submit(batch)
                continue
            try:
                future = landed.get(timeout=TICK)
            except queue.Empty:
                continue
            batch = flying.pop(future)
            if (results := _results(future, batch, address)) is not None:
                yield from results
            else:
                for task in batch:
                    submit([task])


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError("--cluster needs Dask: pip install '.[cluster]' in a clone") from None
    # It logs a lost connection as a traceback, and the caller is told in a sentence.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    if not address.strip():  # Dask would start a cluster of its own
        raise ClusterError("--cluster needs a scheduler's address, as tcp://HOST:8786")
    try:
        client: Any = Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        client.close()
        raise ClusterError(f"the Dask scheduler at {address} has no workers") from None
    return client


def _parsed(task: Task) -> Task | Result:
    try:
        return replace(task, content=task.case())
    except Exception as error:
        return task.result(failure(error))


def _results(future: Any, batch: list[Task], address: str) -> list[Result] | None:
    """The batch's results, or None if Dask gave up and its cases must be tried one by one."""
    from concurrent.futures import CancelledError

    from distributed import KilledWorker

    try:
        results: list[Result] = future.result()
        return results
    except KilledWorker:
        died = unanswered("wrong", "the Dask workers that ran this case died")
        return None if len(batch) > 1 else [batch[0].result(died)]
    except CancelledError:
        raise ClusterError(f"lost the Dask scheduler at {address}") from None
    except Exception as error:
        advice = f"every machine of the cluster needs castable {VERSION}"
        raise ClusterError(f"the cluster could not run the cases ({error}); {advice}") from None
