"""One game between bots, played a slice at a time so that a screen can keep drawing."""

import time
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from snakesaver.arena.bots.base import DEFAULT_BUDGET, Entrant, Move
from snakesaver.arena.placing import opening, spawn_food
from snakesaver.arena.rules import FULL_HEALTH, BoardState, Death, advance
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board

STALEMATE_TURNS = 600  # And one more for each cell.


class Turn(NamedTuple):
    number: int  # From 1.
    before: BoardState
    decisions: dict[int, Move]  # By seat, for every snake in `before`.
    after: BoardState  # The survivors, and the food with any that has just appeared.
    ate: list[int]  # Seats of the survivors that ate.
    deaths: list[Death]


class Match:
    """Seat n is `entrants[n]`, and each may spend `budget` units of work on each move.

    It is `over` when at most one snake is left, or when nobody has died for `stalemate_after`
    turns. `winner` is then the last snake's seat, or None for a draw.
    """

    def __init__(
        self, board: Board, entrants: Sequence[Entrant], seed: int, budget: int = DEFAULT_BUDGET
    ) -> None:
        self.board, self.entrants, self.budget = board, entrants, budget
        self.stalemate_after = STALEMATE_TURNS + board.area
        self._rng = Random(seed)
        self.position = opening(board, len(entrants), self._rng)
        self.turns = 0
        self.thinking_seconds = [0.0] * len(entrants)
        self._last_death = 0
        self._bots = [entrant.make() for entrant in entrants]
        self._slices = self._play()

    @property
    def over(self) -> bool:
        return (
            len(self.position.snakes) <= 1 or self.turns - self._last_death >= self.stalemate_after
        )

    @property
    def winner(self) -> int | None:
        snakes = self.position.snakes
        return snakes[0].seat if len(snakes) == 1 else None

    def step(self) -> Turn | None:
        """Do one slice of work, and return the turn if that finished it."""
        return next(self._slices, None)

    def play(self) -> Iterator[Turn]:
        """All the remaining turns."""
        return filter(None, self._slices)

    def _play(self) -> Iterator[Turn | None]:
        while not self.over:
            senses, decisions = Senses(self.position), {}
            for snake in self.position.snakes:
                started = time.perf_counter()
                for decision in self._bots[snake.seat].think(senses, snake, self.budget):
                    decisions[snake.seat] = decision
                    self.thinking_seconds[snake.seat] += time.perf_counter() - started
                    yield None
                    started = time.perf_counter()
            yield self._finish_turn(decisions)

    def _finish_turn(self, decisions: dict[int, Move]) -> Turn:
        before, offsets = self.position, self.board.offsets
        heads = [
            snake.body[0] + offsets[decisions[snake.seat].direction] for snake in before.snakes
        ]
        after, deaths = advance(before, heads)
        self.position = spawn_food(after, self._rng)
        self.turns += 1
        if deaths:
            self._last_death = self.turns
        ate = [snake.seat for snake in after.snakes if snake.health == FULL_HEALTH]
        return Turn(self.turns, before, decisions, self.position, ate, deaths)
