"""The lookup tables that the planner builds once for a board.

square    2x2 cells that the streets go round: a block or a crossing
crossing  the square where four blocks meet; the cells round a piece of wall count as one too
fork      a cell with two exits
"""

from dataclasses import dataclass
from itertools import permutations

from snakesaver.grid.board import Board
from snakesaver.grid.streets import Streets
from snakesaver.solo.players.planner.distances import BitParallelSearch

SPREAD_SAMPLES = 14
WALLS = 0  # The number of the square that runs along the outer wall.


@dataclass(slots=True)
class Fork:
    """What lies round a step that takes one of two exits."""

    other_exit: int
    square: int  # The one that the step enters, or WALLS.


class LookupTables:
    """Facts about a board that no move changes. The lists are indexed by cell."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.streets = streets = Streets(board)
        self.reach_search = BitParallelSearch(streets, 1)
        self.spread_search = BitParallelSearch(streets, SPREAD_SAMPLES)
        self.landmarks = [cell for cell in board.cells if streets.phase[cell] == 0]
        self.by_wall = [len(around) < 4 for around in board.neighbours]
        self.junction = [min(cell, twin) for cell, twin in enumerate(streets.twin)]
        size = len(board.bit)
        self.places = [board.xy(cell) for cell in range(size)]
        self.outwardness = [0.0] * size  # Squared distance from the centre, less 2/3.
        # A square is numbered by its top left cell. Every cell is on a block and on a crossing.
        self.block = [WALLS] * size
        self.square_mask = [0] * size
        for cell in board.cells:
            x, y = board.xy(cell)
            across, down = (2 * x + 1) / board.width - 1, (2 * y + 1) / board.height - 1
            self.outwardness[cell] = across * across + down * down - 2 / 3
            self.block[cell] = board.cell(x - x % 2, y - y % 2)
        self.crossing = self._crossings()
        for cell in board.cells:
            self.square_mask[self.block[cell]] |= board.bit[cell]
            self.square_mask[self.crossing[cell]] |= board.bit[cell]
        self.forks: list[dict[int, Fork]] = [{} for _ in range(size)]  # Then by the exit taken.
        for cell in board.cells:
            if len(streets.exits[cell]) == 2:
                for taken, other in permutations(streets.exits[cell]):
                    in_block = self.block[taken] == self.block[cell]
                    square = self.crossing[taken] if in_block else self.block[taken]
                    self.forks[cell][taken] = Fork(other, square)

    def _crossings(self) -> list[int]:
        """Return each cell's crossing: the loop from it that leaves each block where it can."""
        cells, exits, block = self.board.cells, self.streets.exits, self.block
        crossing, seen = [WALLS] * len(block), set()
        for first in cells:
            cell = first
            while cell not in seen:
                seen.add(cell)
                crossing[cell] = WALLS if first == cells[0] else first
                leaving = [onward for onward in exits[cell] if block[onward] != block[cell]]
                cell = (leaving or exits[cell])[0]
        return crossing
