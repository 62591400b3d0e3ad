"""The tables that the planner builds once for a board."""

from snakesaver.grid.board import Board
from snakesaver.grid.streets import Streets, Survey

SPREAD_SAMPLES = 8


class Town:
    """A square is 2x2 cells that the streets go round; every cell lies on two of them."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.streets = streets = Streets(board)
        self.reach_survey = Survey(streets, 1)
        self.spread_survey = Survey(streets, SPREAD_SAMPLES)
        self.landmarks = [cell for cell in board.cells if streets.phase[cell] == 0]
        size = len(board.bit)
        self.by_wall = [len(around) < 4 for around in board.neighbours]
        self.outwardness = [0.0] * size  # Squared distance from the centre, less its mean.
        self.junction = [min(cell, twin) for cell, twin in enumerate(streets.twin)]
        # For a step at a fork: the exit not taken, and the square that it meets (none at a wall).
        self.forks: dict[tuple[int, int], tuple[int, ...]] = {}
        for cell in board.cells:
            x, y = board.xy(cell)
            across, down = (2 * x + 1) / board.width - 1, (2 * y + 1) / board.height - 1
            self.outwardness[cell] = across * across + down * down - 2 / 3
            exits = streets.exits[cell]
            if len(exits) == 2:
                for taken, other in (exits, exits[::-1]):
                    self.forks[cell, taken] = other, *self._square_met(cell, taken)

    def _square_met(self, cell: int, taken: int) -> tuple[int, ...]:
        """The other cells of the square that `taken` is on and `cell` is not."""
        streets = self.streets
        ahead = 2 * taken - cell
        aside = next(c for c in streets.entries[taken] if c != cell)
        if ahead not in streets.exits[taken]:
            return ()
        return ahead, aside, ahead + aside - taken
