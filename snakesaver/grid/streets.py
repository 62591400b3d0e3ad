"""The board as a grid of one-way streets, on which a snake can never be trapped.

Even rows run left, odd rows right, even columns down and odd columns up.

block     2x2 cells at even coordinates; the streets go round it
twins     two diagonal neighbours that share the same two exits
junction  a pair of twins and their exits
phase     0 to 3; every step adds one, so routes between two cells agree in length modulo 4
"""

from collections.abc import Iterable

from snakesaver.grid.board import Board, Direction
from snakesaver.grid.floods import route_through

PHASES = 4
# A cell's place in its block, counted along the streets, by its (x, y) within the block.
CORNERS = {(0, 0): 0, (0, 1): 1, (1, 1): 2, (1, 0): 3}


class Streets:
    """The directed graph of a board's streets, as lists indexed by cell."""

    def __init__(self, board: Board) -> None:
        if not board.has_even_sides:
            raise ValueError(f"one-way streets need both sides even, not {board}")
        self.board = board
        size = len(board.bit)
        self.exits: list[tuple[int, ...]] = [()] * size
        self.entries: list[tuple[int, ...]] = [()] * size
        self.twin = [0] * size  # Beside a wall, a cell's twin is in the wall or off the board.
        self.phase = [0] * size
        self._in_phase = [0] * PHASES
        for cell in board.cells:
            x, y = board.xy(cell)
            along_row = Direction.RIGHT if y % 2 else Direction.LEFT
            along_column = Direction.UP if x % 2 else Direction.DOWN
            onward = board.step(cell, along_row), board.step(cell, along_column)
            self.exits[cell] = tuple(c for c in board.neighbours[cell] if c in onward)
            self.entries[cell] = tuple(c for c in board.neighbours[cell] if c not in onward)
            self.twin[cell] = board.step(onward[0], along_column)
            self.phase[cell] = (CORNERS[x % 2, y % 2] + 2 * (x // 2 + y // 2)) % PHASES
            self._in_phase[self.phase[cell]] |= board.bit[cell]

    def shortest_route(
        self, start: int, free: int, releases: Iterable[int], goal: int
    ) -> list[int]:
        """Return the cells after `start` on a breadth-first route into mask `goal`, or [].

        Before each step the next mask of `releases` becomes free, as in `floods.flood`.
        """
        return route_through(self.board, self.flood(start, free, releases, goal), goal)

    def flood(self, start: int, free: int, releases: Iterable[int], goal: int = 0) -> list[int]:
        """Return the layers of cells first reached 1, 2, 3... steps from `start`, up to `goal`."""
        board, in_phase, phase = self.board, self._in_phase, self.phase[start]
        stride, diagonal = board.stride, board.stride + 1
        frontier = board.bit[start]
        free &= ~frontier
        layers = []
        releases = iter(releases)
        while frontier and not frontier & goal:
            phase = (phase + 1) % PHASES
            free |= next(releases, 0)
            # The neighbours, found as in `floods.flood`. Only the exits have the next phase.
            frontier |= frontier << diagonal
            frontier = (frontier >> 1 | frontier >> stride) & in_phase[phase] & free
            free ^= frontier
            layers.append(frontier)
        return layers
