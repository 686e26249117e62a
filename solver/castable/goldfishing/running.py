"""Shares the games of a question among worker processes."""

import asyncio
from collections.abc import Callable

from castable.goldfishing.odds import GameCounts, OddsQuestion, count_games
from castable.workers.child import WorkerSetup
from castable.workers.pool import JobError, WorkerPool
from castable_models.errors import UnsureError

_BATCH = 20
_MOST_BATCHES = 5000
Batch = tuple[OddsQuestion, range]


def run(question: OddsQuestion, games: int, jobs: int, done: Callable[[int], None]) -> GameCounts:
    """The counts, which do not depend on `jobs`. `done` hears how many more games have ended."""
    size = max(_BATCH, games // _MOST_BATCHES)
    batches = [(question, range(games)[at : at + size]) for at in range(0, games, size)]
    total = GameCounts()

    def add(counts: GameCounts) -> None:
        total.add(counts)
        done(counts.games)

    add(_count(batches[0]))  # Here, so that forked workers find the deck's cards read.
    if jobs > 1 and len(batches) > 2:
        asyncio.run(_in_workers(batches[1:], jobs, add))
    else:
        for batch in batches[1:]:
            add(_count(batch))
    return total


def _count(batch: Batch) -> GameCounts:
    return count_games(*batch)


async def _in_workers(batches: list[Batch], jobs: int, add: Callable[[GameCounts], None]) -> None:
    pool: WorkerPool[Batch, GameCounts] = WorkerPool(
        WorkerSetup(_count), jobs, None, retries=1, fork=True
    )
    futures = pool.submit(batches)
    try:
        for future in futures:
            add(await future)
    except JobError as error:
        raise UnsureError(f"two workers died on the same games, the second with {error}") from None
    finally:
        for future in futures:
            future.cancel()
        await pool.close()
