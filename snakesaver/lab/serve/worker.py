"""One process that thinks against a clock, and whose best move so far can be read at any time.

ticket  a number that tells one move's thinking from the next
"""

import asyncio
import gc
import sys
import time
from collections import deque
from collections.abc import Collection, Iterator, MutableSequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from random import Random
from typing import cast

from snakesaver.arena.bots.base import DEFAULT_BUDGET, Bot, Entrant
from snakesaver.arena.placing import STANDARD_SIDE, opening
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board, Direction
from snakesaver.lab.serve.request import MoveRequest, SnakeKey
from snakesaver.lab.workers import start_pool
from snakesaver.processes import CONTEXT, children_ignoring_sigint

GRACE = 0.015  # Seconds past its deadline for which a worker's last word is waited for.
# A full collection of a search's tree takes longer than GRACE, so only young objects are collected.
GC_THRESHOLDS = (5000, 2, 10**9)

# One number in shared memory, so that it is written in one go: a ticket and its best direction.
BestMove = MutableSequence[int]


class Worker:
    """The server's side of one process. Its games take turns."""

    def __init__(self, pool: Executor, best: BestMove) -> None:
        self._pool, self._best = pool, best
        self._tickets, self._turn = count(1), asyncio.Lock()

    async def think(
        self, request: MoveRequest, seconds: float, deadline: float, kept: Collection[SnakeKey]
    ) -> Direction | None:
        """Return the best move that the bot has found in `seconds`, or by the deadline, if any.

        The worker remembers the bots of the snakes in `kept`, and forgets all others.
        """
        ticket, direction = next(self._tickets), None
        with suppress(TimeoutError):
            async with asyncio.timeout(deadline + GRACE - time.monotonic()), self._turn:
                thought = self._pool.submit(_think, ticket, request, seconds, deadline, kept)
                try:
                    await asyncio.wrap_future(thought)
                finally:
                    latest, number = divmod(self._best[0], len(Direction))
                    direction = Direction(number) if latest == ticket else None
        return direction


@contextmanager
def start_serve_workers(entrant: Entrant, jobs: int) -> Iterator[list[Worker]]:
    """Yield the workers, once each has loaded the bot and made a move with it."""
    with ExitStack() as pools:
        workers, rehearsals = [], []
        for _ in range(jobs):
            with children_ignoring_sigint():
                best = cast(BestMove, CONTEXT.RawArray("q", 1))
                pool = pools.enter_context(start_pool(1, prepare, entrant, best))
                rehearsals.append(pool.submit(_rehearse))
            workers.append(Worker(pool, best))
        for rehearsal in rehearsals:
            rehearsal.result()
        yield workers


# The rest runs in the worker's process.

_entrant: Entrant
_best: BestMove
_bots: dict[SnakeKey, Bot]


def prepare(entrant: Entrant, best: BestMove) -> None:
    global _entrant, _best, _bots
    _entrant, _best, _bots = entrant, best, {}


def _rehearse() -> None:
    gc.set_threshold(*GC_THRESHOLDS)
    state = opening(Board(STANDARD_SIDE, STANDARD_SIDE), 2, Random(0))
    deque(_entrant.make().think(Senses(state), state.snakes[0], DEFAULT_BUDGET), 0)


def _think(
    ticket: int, request: MoveRequest, seconds: float, deadline: float, kept: Collection[SnakeKey]
) -> None:
    stop = min(deadline, time.monotonic() + seconds)  # All processes share this clock.
    bot = _bots[request.key] = _bots.get(request.key) or _entrant.make()
    for key in _bots.keys() - kept:
        del _bots[key]
    for move in bot.think(Senses(request.state), request.snake, sys.maxsize):
        _best[0] = ticket * len(Direction) + move.direction
        if time.monotonic() >= stop:
            break
