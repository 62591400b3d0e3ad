"""Count a search's work in the units of `bots.base`, and interrupt it after each slice."""

from math import inf

from snakesaver.grid.board import Board

DOUBLING_AREA = 2200  # Masks of this many cells take twice as long to shift as tiny ones.
WRAPPED_COST = 2.0  # How much more a flood costs when it has to cross the edges.
NODE_COST = 6


class SliceSpentError(Exception):
    """Unwinds a search. Its tree keeps what it found, so starting again repeats little."""


class Meter:
    __slots__ = ("layer_cost", "nodes", "pause_at", "spent")

    def __init__(self, board: Board) -> None:
        self.layer_cost = 1 + board.area / DOUBLING_AREA  # Of one layer of a flood.
        if board.wrapped:
            self.layer_cost *= WRAPPED_COST
        self.spent, self.pause_at, self.nodes = 0.0, inf, 0

    def count_node(self) -> None:
        """Charge for a new node of the tree, or raise SliceSpentError if it is time to pause."""
        if self.spent >= self.pause_at:
            raise SliceSpentError
        self.spent += NODE_COST
        self.nodes += 1
