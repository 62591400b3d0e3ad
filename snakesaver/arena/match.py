"""One game between bots, played a slice at a time so that a screen can keep drawing."""

import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from snakesaver.arena.bots.base import DEFAULT_BUDGET, Entrant, Move
from snakesaver.arena.placing import opening, shrink_zone, spawn_food
from snakesaver.arena.rules import BoardState, Death, advance
from snakesaver.arena.rulesets import STANDARD, Ruleset
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board

STALEMATE_TURNS = 600  # And one more for each cell.


class Turn(NamedTuple):
    number: int  # From 1.
    before: BoardState
    decisions: dict[int, Move]  # By seat, for every snake in `before`.
    after: BoardState  # The survivors, with any food and hazards that have just appeared.
    deaths: list[Death]

    @property
    def ate(self) -> list[int]:
        """The seats of the survivors that ate."""
        bit, food = self.before.board.bit, self.before.food
        return [snake.seat for snake in self.after.snakes if bit[snake.body[0]] & food]


class Match:
    """A game in which seat n is `entrants[n]`, and each may spend `budget` units on a move.

    It is `over` when at most one snake is left, or when nobody has died for `stalemate_after`
    turns. `winner` is then the last snake's seat, or None for a draw.
    """

    def __init__(
        self,
        board: Board,
        entrants: Sequence[Entrant],
        seed: int,
        budget: int = DEFAULT_BUDGET,
        rules: Ruleset = STANDARD,
    ) -> None:
        self.board = _wrapped(board) if rules.wrapped else board
        self.entrants, self.seed, self.budget, self.rules = entrants, seed, budget, rules
        self.stalemate_after = STALEMATE_TURNS + board.area
        self._rng = Random(seed)
        self.position = opening(self.board, len(entrants), self._rng, first_seat=seed)
        if rules.constrictor:
            self.position = self.position._replace(food=0, constrictor=True)
        self.turns = 0
        self.waiting = False  # True while all that is left of a turn is a remote snake's answer.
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
        """Do one slice of work, and return the turn if that finished it. It never blocks."""
        return next(self._slices, None)

    def play(self) -> Iterator[Turn]:
        """Yield all the remaining turns."""
        return filter(None, self._slices)

    def close(self) -> None:
        """Abandon the game, if it is not over."""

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
        before, step = self.position, self.board.step
        heads = [step(snake.body[0], decisions[snake.seat].direction) for snake in before.snakes]
        after, deaths = advance(before, heads)
        self.turns += 1
        if not self.rules.constrictor:
            after = spawn_food(after, self._rng)
        if self.rules.shrink_every and self.turns % self.rules.shrink_every == 0:
            after = shrink_zone(after, self._rng)
        if deaths:
            self._last_death = self.turns
        self.position = after
        return Turn(self.turns, before, decisions, after, deaths)


@lru_cache(maxsize=4)
def _wrapped(board: Board) -> Board:
    return Board(board.width, board.height, board.walls, wrapped=True)
