"""A snake in the form that a search can move and take back cheaply."""

from snakesaver.arena.rules import FULL_HEALTH, Snake
from snakesaver.arena.senses import releases_of
from snakesaver.grid.board import Board

MAX_DEPTH = 40
SIGHT = 12  # Layers of each flood at the horizon. More cost depth and gain nothing.
PADDING = [0] * (MAX_DEPTH + SIGHT)  # Lets a flood read on past the last release.


class Runner:
    """`trail[tail:end]` are the masks that the snake will leave on each coming turn: one cell,
    or none while it grows.
    """

    __slots__ = ("_earlier", "end", "head", "health", "tail", "trail")

    def __init__(self, board: Board, snake: Snake) -> None:
        self.trail = releases_of(board, [snake]) + PADDING
        self.tail, self.end = 0, len(snake.body)
        self.head, self.health = snake.body[0], snake.health
        self._earlier: list[tuple[int, int, int, int]] = []

    def move(self, cell: int, mask: int, eats: int) -> None:
        trail, tail = self.trail, self.tail
        self._earlier.append((self.head, self.health, tail, trail[tail]))
        self.head, trail[self.end] = cell, mask
        self.end += 1
        if eats:
            self.health, trail[tail] = FULL_HEALTH, 0
        else:
            self.health -= 1
            self.tail = tail + 1

    def take_back(self) -> None:
        self.head, self.health, self.tail, self.trail[self.tail] = self._earlier.pop()
        self.end -= 1
        self.trail[self.end] = 0
