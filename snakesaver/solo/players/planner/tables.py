"""The lookup tables that the planner builds once for a board.

square  2x2 cells that the streets go round; every cell lies on two of them
fork    a cell with two exits
"""

from typing import NamedTuple

from snakesaver.grid.board import Board
from snakesaver.grid.streets import Streets
from snakesaver.solo.players.planner.distances import BitParallelSearch

SPREAD_SAMPLES = 8


class Fork(NamedTuple):
    """What lies round a step that takes one of two exits."""

    other_exit: int
    square_met: tuple[int, ...]  # The other three cells of the square entered; none at a wall.


class LookupTables:
    """Facts about a board that no move changes. The lists are indexed by cell."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.streets = streets = Streets(board)
        self.reach_search = BitParallelSearch(streets, 1)
        self.spread_search = BitParallelSearch(streets, SPREAD_SAMPLES)
        self.landmarks = [cell for cell in board.cells if streets.phase[cell] == 0]
        self.by_wall = [len(around) < 4 for around in board.neighbours]
        self.outwardness = [0.0] * len(board.bit)  # Squared distance from the centre, less 2/3.
        self.junction = [min(cell, twin) for cell, twin in enumerate(streets.twin)]
        self.forks: dict[tuple[int, int], Fork] = {}  # By a cell and the exit taken from it.
        for cell in board.cells:
            x, y = board.xy(cell)
            across, down = (2 * x + 1) / board.width - 1, (2 * y + 1) / board.height - 1
            self.outwardness[cell] = across * across + down * down - 2 / 3
            if len(streets.exits[cell]) == 2:
                first, second = streets.exits[cell]
                self.forks[cell, first] = Fork(second, self._square_met(cell, first))
                self.forks[cell, second] = Fork(first, self._square_met(cell, second))

    def _square_met(self, cell: int, taken: int) -> tuple[int, ...]:
        """Return the other cells of the square that `taken` is on and `cell` is not."""
        board, streets = self.board, self.streets
        forwards = board.direction(cell, taken)
        ahead, aside = board.step(taken, forwards), streets.twin[cell]
        if ahead not in streets.exits[taken]:
            return ()
        return ahead, aside, board.step(aside, forwards)
