"""The pool runs `operator.call`, so each item is the call to make in the worker."""

import asyncio
import operator
import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from castable.workers.child import WorkerSetup
from castable.workers.pool import (
    PoolBusyError,
    PoolClosedError,
    TimeLimitError,
    WorkerDiedError,
    WorkerPool,
)

HANG = partial(time.sleep, 600)
DIE = partial(os._exit, 3)
NUMBERS = [partial(int, number) for number in range(20)]


@pytest.fixture(params=[False, True], ids=["spawned", "forked"])
def with_pool(request):
    """Runs a coroutine function on a pool of one worker, and closes the pool."""

    def with_pool(use, seconds=None, prepare=None, **options):
        async def main():
            setup = WorkerSetup(operator.call, prepare)
            pool = WorkerPool(setup, 1, seconds, fork=request.param, **options)
            try:
                return await use(pool)
            finally:
                await pool.close()

        return asyncio.run(main())

    return with_pool


async def settled(futures):
    results = await asyncio.gather(*futures, return_exceptions=True)
    return [type(each) if isinstance(each, Exception) else each for each in results]


@pytest.mark.parametrize(("bad", "error"), [(HANG, TimeLimitError), (DIE, WorkerDiedError)])
def test_one_item_of_a_batch_fails_alone(with_pool, bad, error):
    items = [NUMBERS[0], bad, *NUMBERS[1:]]
    results = with_pool(lambda pool: settled(pool.submit(items)), seconds=2, batch=8, retries=1)
    assert results == [0, error, *range(1, 20)]


def test_a_worker_that_cannot_start_fails_its_item(with_pool):
    with pytest.raises(WorkerDiedError, match="exit status 3"):
        with_pool(lambda pool: pool.run(int, 60), prepare=DIE)


def test_messages_may_be_larger_than_a_pipe(with_pool):
    data = os.urandom(3_000_000)
    assert with_pool(lambda pool: pool.run(partial(bytes, data), 60)) == data


def test_cancelling_ends_the_worker_and_frees_its_place(with_pool):
    async def use(pool):
        first = await pool.run(os.getpid, 60)
        hanging = asyncio.create_task(pool.run(HANG, 60))
        await asyncio.sleep(0)
        hanging.cancel()
        return first, await pool.run(os.getpid, 60)

    first, second = with_pool(use)
    assert first != second
    assert not psutil.pid_exists(first)


def test_an_item_cancelled_before_it_runs_costs_no_worker_and_is_not_run(with_pool):
    async def use(pool):
        calls = [asyncio.create_task(pool.run(HANG, 60)) for _ in range(2)]
        await asyncio.sleep(0)
        for call in calls:
            call.cancel()
        return await pool.run(NUMBERS[7], 60)

    assert with_pool(use) == 7


def test_waiting_ends_with_patience_or_with_the_pool(with_pool):
    async def use(pool):
        futures = pool.submit([HANG, int])
        impatient = await settled([pool.run(int, 0)])
        await pool.close()
        return impatient + await settled([*futures, *pool.submit([int])])

    assert with_pool(use) == [PoolBusyError, *[PoolClosedError] * 3]


def test_a_pause_of_the_parent_is_not_held_against_an_item(with_pool):
    async def use(pool):
        await pool.run(int, 60)
        futures = pool.submit([partial(len, bytes(3_000_000))])  # sent only once the loop runs
        time.sleep(2.1)
        return await settled(futures)

    assert with_pool(use, seconds=2) == [3_000_000]


PARENT = """
import asyncio, operator, os, sys
from functools import partial
from castable.workers import child
from castable.workers.pool import WorkerPool

async def main(how):
    child._KERNEL_WATCHES_PARENT &= how != "watched by a thread"
    pool = WorkerPool(child.WorkerSetup(operator.call), 1, None, fork=how != "spawned")
    work = "import os; os.write(2, b'%d\\\\n' % os.getpid())\\nwhile True: pass"
    await pool.run(partial(exec, work, {}), 60)

asyncio.run(main(sys.argv[1]))
"""


@pytest.mark.parametrize("how", ["spawned", "forked", "watched by a thread"])
def test_a_busy_worker_does_not_outlive_its_killed_parent(how):
    with subprocess.Popen([sys.executable, "-c", PARENT, how], stderr=subprocess.PIPE) as parent:
        worker = int(parent.stderr.readline())
        parent.kill()
        try:
            parent.communicate(timeout=60)  # The pipe stays open for as long as the worker lives.
        except subprocess.TimeoutExpired:
            os.kill(worker, signal.SIGKILL)
            raise
