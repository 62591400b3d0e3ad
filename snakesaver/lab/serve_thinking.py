"""Think against a clock in worker processes, and answer in time whatever they do."""

import asyncio
import math
import os
import sys
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from random import Random
from typing import TypeVar

from snakesaver.arena.bots.base import DEFAULT_BUDGET, Entrant, follow
from snakesaver.arena.bots.futures import Futures
from snakesaver.arena.bots.futures.findings import Findings, best_of
from snakesaver.arena.bots.futures.study import Study
from snakesaver.arena.bots.simple import cautious
from snakesaver.arena.placing import STANDARD_SIDE, opening
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board, Direction
from snakesaver.lab.serve_request import Question, Seat

Answer = TypeVar("Answer")

# Thinking stops this long before the timeout, plus this share of it.
MARGIN, MARGIN_SHARE = 0.045, 0.15
GRACE = 0.015  # How much longer a worker's answer is waited for.
IDLE_AFTER = 2.0  # A game that is silent for this long after its timeout no longer holds a core.


class Thinkers:
    def __init__(self, entrant: Entrant, pool: ProcessPoolExecutor, jobs: int) -> None:
        self._entrant, self._pool, self._jobs = entrant, pool, jobs
        self._divisible = isinstance(entrant.make(), Futures)
        self._cores = asyncio.Semaphore(jobs)
        self._playing_until: dict[Seat, float] = {}

    def warm_up(self, processes: int) -> None:
        """Return once every worker has loaded the bot and made a move with it."""
        ready: set[int] = set()
        while len(ready) < processes:
            ready.update(self._pool.map(_rehearse, [self._entrant] * processes))

    def join(self, question: Question) -> None:
        now = time.monotonic()
        self._playing_until = {seat: end for seat, end in self._playing_until.items() if end > now}
        self._playing_until[question.seat] = now + question.timeout + IDLE_AFTER

    def leave(self, seat: Seat) -> None:
        self._playing_until.pop(seat, None)

    async def decide(self, question: Question, arrived: float) -> Direction:
        """One game alone gets several cores. More games than cores take turns, and think less."""
        self.join(question)
        senses, snake = Senses(question.position), question.snake
        fallback = follow(senses, snake, cautious(senses, snake))
        allowed = question.timeout * (1 - MARGIN_SHARE) - MARGIN
        deadline = arrived + allowed
        games, exits = len(self._playing_until), senses.exits(snake)
        seconds = allowed / math.ceil(games / self._jobs)
        parts = min(len(exits), max(1, self._jobs // games) if self._divisible else 1)
        tasks = [
            asyncio.ensure_future(self._ask(question, exits[part::parts], seconds, deadline))
            for part in range(parts)
        ]
        with suppress(TimeoutError):
            async with asyncio.timeout(deadline + GRACE - time.monotonic()):
                await asyncio.gather(*tasks)
        answers = [task.result() for task in tasks if task.done() and not task.cancelled()]
        found = [findings for findings in answers if findings.scores]
        # The moves of a part that is late may be the only good ones.
        if found and (len(found) == parts or not best_of(found).lost):
            return follow(senses, snake, best_of(found).route).direction
        return fallback.direction

    async def _ask(
        self, question: Question, firsts: list[int], seconds: float, deadline: float
    ) -> Findings:
        async with self._cores:
            return await asyncio.wrap_future(
                self._pool.submit(_think, self._entrant, question, firsts, seconds, deadline)
            )


def _think(
    entrant: Entrant, question: Question, firsts: list[int], seconds: float, deadline: float
) -> Findings:
    stop = min(deadline, time.monotonic() + seconds)  # All processes share this clock.
    bot, senses = entrant.make(), Senses(question.position)
    if isinstance(bot, Futures):
        return _latest(Study(senses, question.snake, firsts, sys.maxsize).slices(), stop)
    direction = _latest(bot.think(senses, question.snake, sys.maxsize), stop).direction
    return Findings([question.snake.body[0] + senses.board.offsets[direction]], (0.0,))


def _latest(answers: Iterator[Answer], stop: float) -> Answer:
    latest = next(answers)
    while time.monotonic() < stop and (answer := next(answers, None)) is not None:
        latest = answer
    return latest


def _rehearse(entrant: Entrant) -> int:
    position = opening(Board(STANDARD_SIDE, STANDARD_SIDE), 2, Random(0))
    deque(entrant.make().think(Senses(position), position.snakes[0], DEFAULT_BUDGET), 0)
    time.sleep(0.02)  # Leaves the other rehearsals to the other workers.
    return os.getpid()
