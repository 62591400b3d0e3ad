"""Count work, in the units of `bots.base`."""

from snakesaver.arena.bots.base import SLICE
from snakesaver.grid.board import Board

DOUBLING_AREA = 2200  # Masks of this many cells take twice as long to shift as tiny ones.


class Meter:
    __slots__ = ("budget", "layer", "pause_at", "spent")

    def __init__(self, board: Board, budget: int) -> None:
        self.budget = budget
        self.layer = 1 + board.area / DOUBLING_AREA  # The cost of one layer of a flood.
        self.spent = 0.0
        self.start_slice()

    def start_slice(self) -> None:
        self.pause_at = min(self.spent + SLICE, self.budget)
