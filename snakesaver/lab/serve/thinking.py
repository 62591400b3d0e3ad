"""Think against a clock in worker processes, and answer in time whatever they do."""

import asyncio
import gc
import math
import os
import sys
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from snakesaver.arena.bots.base import DEFAULT_BUDGET, Bot, Entrant, follow
from snakesaver.arena.bots.simple import cautious
from snakesaver.arena.placing import STANDARD_SIDE, opening
from snakesaver.arena.safety import survivable
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board, Direction
from snakesaver.lab.serve.request import MoveRequest, SnakeKey
from snakesaver.lab.serve.timing import MoveTimer

GRACE = 0.015  # Seconds past its deadline for which a worker's answer is waited for.
IDLE_AFTER = 2.0  # A game that is silent for this long after its timeout no longer holds a core.
BOTS_KEPT = 2  # By each worker. A search's tree can take 45 MB.
# A full collection of such a tree takes longer than GRACE, so workers collect only young objects.
WORKER_GC_THRESHOLDS = (5000, 2, 10**9)

_bots: dict[SnakeKey, Bot] = {}  # In a worker. The one used last comes last.


@dataclass
class ServedSnake:
    idle_at: float = 0.0
    timer: MoveTimer = field(default_factory=MoveTimer)


class Thinkers:
    """Shares `jobs` cores among the games in progress."""

    def __init__(self, entrant: Entrant, pool: ProcessPoolExecutor, jobs: int) -> None:
        self._entrant, self._pool, self._jobs = entrant, pool, jobs
        self._cores = asyncio.Semaphore(jobs)
        self._playing: dict[SnakeKey, ServedSnake] = {}

    def warm_up(self, processes: int) -> None:
        """Return once every worker has loaded the bot and made a move with it."""
        ready: set[int] = set()
        while len(ready) < processes:
            ready.update(self._pool.map(_rehearse, [self._entrant] * processes))

    def join(self, request: MoveRequest) -> ServedSnake:
        """Count a snake as playing, and forget those whose games have gone silent."""
        now = time.monotonic()
        served = self._playing.get(request.key) or ServedSnake()
        served.idle_at = now + request.timeout + IDLE_AFTER
        self._playing = {key: each for key, each in self._playing.items() if each.idle_at > now}
        self._playing[request.key] = served
        return served

    def leave(self, key: SnakeKey) -> None:
        self._playing.pop(key, None)

    async def decide(self, request: MoveRequest, arrived: float) -> Direction:
        """Return the bot's move, or that of `cautious` if the bot is late or its move is fatal."""
        timer, senses, snake = self.join(request).timer, Senses(request.state), request.snake
        wishes = [follow(senses, snake, cautious(senses, snake)).direction]
        allowed = timer.thinking_time(request.timeout, request.latency)
        deadline = arrived + allowed
        # More games than cores take turns, and think less.
        seconds = allowed / math.ceil(len(self._playing) / self._jobs)
        with suppress(TimeoutError):
            async with asyncio.timeout(deadline + GRACE - time.monotonic()), self._cores:
                thought = self._pool.submit(_think, self._entrant, request, seconds, deadline)
                wishes.insert(0, await asyncio.wrap_future(thought))
        direction = survivable(request.state, snake, wishes)
        timer.last_answer_took = time.monotonic() - arrived
        return direction


def _think(entrant: Entrant, request: MoveRequest, seconds: float, deadline: float) -> Direction:
    """Return the best move that the bot finds in `seconds`, or by the deadline."""
    stop = min(deadline, time.monotonic() + seconds)  # All processes share this clock.
    bot = _bots.pop(request.key) if request.key in _bots else entrant.make()
    _bots[request.key] = bot
    if len(_bots) > BOTS_KEPT:
        del _bots[next(iter(_bots))]
    moves = bot.think(Senses(request.state), request.snake, sys.maxsize)
    best = next(moves)
    while time.monotonic() < stop and (better := next(moves, None)):
        best = better
    return best.direction


def _rehearse(entrant: Entrant) -> int:
    """Prepare this worker and make a move, and return the worker's process id."""
    gc.set_threshold(*WORKER_GC_THRESHOLDS)
    state = opening(Board(STANDARD_SIDE, STANDARD_SIDE), 2, Random(0))
    deque(entrant.make().think(Senses(state), state.snakes[0], DEFAULT_BUDGET), 0)
    time.sleep(0.02)  # Leaves the other rehearsals to the other workers.
    return os.getpid()
