"""The rules of the one-snake game."""

from collections import deque
from dataclasses import dataclass
from enum import Enum
from random import Random

from snakesaver.grid.board import Board, Direction

STALL_STEPS_PER_CELL = 6
MOVE_LETTERS = "URDL"  # By direction, as records and saved games write them.


class Outcome(Enum):
    FILLED = "filled"
    CRASHED = "crashed"
    LOOPED = "looped"


@dataclass(slots=True)
class Position:
    """All that a player may know. Players read it and never change it."""

    board: Board
    body: deque[int]  # Head first.
    free: int  # The mask of floor cells without body; the food's cell is one.
    food: int
    came_from: int | None = None  # Even a one-cell snake may not reverse into this cell.
    hunger: int = 0  # Steps since the last food.

    def safe_cells(self) -> list[int]:
        """Return where the head can go without dying on this step, in the order of `Direction`."""
        bit, tail, safe = self.board.bit, self.body[-1], []
        for cell in self.board.neighbours[self.body[0]]:
            if cell != self.came_from and (self.free & bit[cell] or cell == tail):
                safe.append(cell)
        return safe


class Game:
    """One game. It has looped after `stall_after` steps in a row without food."""

    def __init__(self, board: Board, seed: int, stall_after: int | None = None) -> None:
        self.stall_after = stall_after or STALL_STEPS_PER_CELL * board.area
        self.steps = 0
        self.outcome: Outcome | None = None
        self.food_draws = 0  # How many random numbers the food has used.
        self._food_rng = Random(seed)
        start = start_cell(board)
        self.position = Position(board, deque([start]), board.everywhere ^ board.bit[start], start)
        self._place_food()

    def step(self, direction: Direction) -> None:
        """Move the snake one cell, and set `outcome` if that ends the game."""
        position = self.position
        body, bit = position.body, position.board.bit
        head = position.board.step(body[0], direction)
        self.steps += 1
        if head == position.came_from or not (position.free & bit[head] or head == body[-1]):
            self.outcome = Outcome.CRASHED
            return
        position.came_from = body[0]
        body.appendleft(head)
        position.free ^= bit[head]
        if head != position.food:
            position.free ^= bit[body.pop()]
            position.hunger += 1
            if position.hunger == self.stall_after:
                self.outcome = Outcome.LOOPED
        elif position.free:
            position.hunger = 0
            self._place_food()
        else:
            self.outcome = Outcome.FILLED

    def resume(self, position: Position, steps: int, food_draws: int) -> None:
        """Jump ahead to a later state of this same game."""
        for _ in range(food_draws - self.food_draws):
            self._food_rng.random()
        self.position, self.steps, self.food_draws = position, steps, food_draws

    def _place_food(self) -> None:
        position, board = self.position, self.position.board
        while True:
            self.food_draws += 1
            y, x = divmod(int(self._food_rng.random() * board.width * board.height), board.width)
            cell = board.cell(x, y)
            if position.free & board.bit[cell]:
                position.food = cell
                return


def start_cell(board: Board) -> int:
    """Return the middle cell or, if that is in a wall, the nearest floor cell."""
    middle = board.cell(board.width // 2, board.height // 2)
    if board.everywhere & board.bit[middle]:
        return middle
    return min(board.cells, key=lambda cell: board.distance(cell, middle))
