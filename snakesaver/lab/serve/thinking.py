"""Share the workers among the games in progress, and answer in time whatever they do."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from snakesaver.arena.bots.base import follow
from snakesaver.arena.bots.simple import cautious
from snakesaver.arena.safety import survivable
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Direction
from snakesaver.lab.serve.request import MoveRequest, SnakeKey
from snakesaver.lab.serve.timing import MoveTimer
from snakesaver.lab.serve.worker import Worker

IDLE_AFTER = 2.0  # A game that is silent for this long after its timeout no longer holds a core.
BOTS_KEPT = 4  # By each worker. A search's tree can take 45 MB.


@dataclass
class ServedSnake:
    worker: Worker  # Which holds its bot, and so the search's tree.
    idle_at: float = 0.0
    timer: MoveTimer = field(default_factory=MoveTimer)


class Thinkers:
    """Keeps each game on one worker, unless that would leave the workers unevenly loaded."""

    def __init__(self, workers: Sequence[Worker]) -> None:
        self._workers = workers
        self._playing: dict[SnakeKey, ServedSnake] = {}

    def join(self, request: MoveRequest) -> ServedSnake:
        """Count a snake as playing, and forget those whose games have gone silent."""
        now, served = time.monotonic(), self._playing.get(request.key)
        self._playing = {key: each for key, each in self._playing.items() if each.idle_at > now}
        freest = min(self._workers, key=lambda worker: len(self._snakes_on(worker)))
        served = self._playing[request.key] = served or ServedSnake(freest)
        if len(self._snakes_on(served.worker)) > len(self._snakes_on(freest)) + 1:
            served.worker = freest
        served.idle_at = now + request.timeout + IDLE_AFTER
        return served

    def leave(self, key: SnakeKey) -> None:
        self._playing.pop(key, None)

    async def decide(self, request: MoveRequest, arrived: float) -> Direction:
        """Return the bot's best move, or that of `cautious` if it has none yet or a fatal one."""
        served, senses, snake = self.join(request), Senses(request.state), request.snake
        fallback = follow(senses, snake, cautious(senses, snake)).direction
        allowed = served.timer.thinking_time(request.timeout, request.latency)
        sharing = self._snakes_on(served.worker)  # These take turns, and think less.
        best = await served.worker.think(
            request, allowed / len(sharing), arrived + allowed, sharing[:BOTS_KEPT]
        )
        wishes = [fallback] if best is None else [best, fallback]
        direction = survivable(request.state, snake, wishes)
        served.timer.last_answer_took = time.monotonic() - arrived
        return direction

    def _snakes_on(self, worker: Worker) -> list[SnakeKey]:
        return [key for key, served in self._playing.items() if served.worker is worker]
