"""The rules of the one-snake game."""

from collections import deque
from dataclasses import dataclass
from enum import Enum
from random import Random

from snakesaver.grid.board import Board, Direction

STALL_STEPS_PER_CELL = 6


class Outcome(Enum):
    FILLED = "filled"
    CRASHED = "crashed"
    LOOPED = "looped"


@dataclass(slots=True)
class Position:
    """All that a player may know. Players read it and never change it."""

    board: Board
    body: deque[int]  # Tail first, so the head is body[-1].
    free: int  # The mask of cells without body; the food's cell is one.
    food: int
    came_from: int | None = None  # Even a one-cell snake may not reverse into this cell.
    hunger: int = 0  # Steps since the last food.

    def safe_cells(self) -> list[int]:
        """Where the head can go without dying on this step, in the order of `Direction`."""
        bit, tail = self.board.bit, self.body[0]
        return [
            cell
            for cell in self.board.neighbours[self.body[-1]]
            if (self.free & bit[cell] or cell == tail) and cell != self.came_from
        ]


class Game:
    def __init__(self, board: Board, seed: int, stall_after: int | None = None) -> None:
        self.stall_after = stall_after or STALL_STEPS_PER_CELL * board.area
        self.steps = 0
        self.outcome: Outcome | None = None
        self._food_rng = Random(seed)
        start = board.cell(board.width // 2, board.height // 2)
        self.position = Position(board, deque([start]), board.everywhere ^ board.bit[start], start)
        self._place_food()

    def step(self, direction: Direction) -> None:
        position = self.position
        body, bit = position.body, position.board.bit
        head = body[-1] + position.board.offsets[direction]
        self.steps += 1
        if head == position.came_from or not (position.free & bit[head] or head == body[0]):
            self.outcome = Outcome.CRASHED
            return
        position.came_from = body[-1]
        body.append(head)
        position.free ^= bit[head]
        if head != position.food:
            position.free ^= bit[body.popleft()]
            position.hunger += 1
            if position.hunger == self.stall_after:
                self.outcome = Outcome.LOOPED
        elif position.free:
            position.hunger = 0
            self._place_food()
        else:
            self.outcome = Outcome.FILLED

    def _place_food(self) -> None:
        position, board = self.position, self.position.board
        while True:
            cell = board.cells[int(self._food_rng.random() * board.width * board.height)]
            if position.free & board.bit[cell]:
                position.food = cell
                return
