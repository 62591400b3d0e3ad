"""What lies in each cell, whatever the screen's size, and which cells have changed."""

from collections.abc import Sequence

from snakesaver.grid.board import Board
from snakesaver.view.drawing.tiles import LineStyle
from snakesaver.view.theme import Colour

# The arguments of Tiles.body: entry, exit, from_tip and neck.
Shape = tuple[int, int, int, int]
Stroke = tuple[LineStyle, int, int]  # With the cells before and after; 0 after a line's end.


class Floor:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.bodies: dict[int, tuple[Colour, Shape]] = {}
        self.strokes: dict[int, list[Stroke]] = {cell: [] for cell in board.cells}
        self.changed: set[int] = set()

    def put_body(self, cell: int, colour: Colour, shape: Shape) -> None:
        if self.bodies.get(cell) != (colour, shape):
            self.bodies[cell] = colour, shape
            self.changed.add(cell)

    def shows_lines(self, cell: int) -> bool:
        """A snake hides them, but for the tip of its tail, which fills little of its cell."""
        if cell not in self.bodies:
            return True
        _, (_, _, from_tip, _) = self.bodies[cell]
        return from_tip <= 0

    def clear_body(self, cell: int) -> None:
        self.bodies.pop(cell, None)
        self.changed.add(cell)


class Line:
    """A route on the floor."""

    def __init__(self, floor: Floor, style: LineStyle) -> None:
        self.floor, self.style = floor, style
        self._joints: set[tuple[int, int, int]] = set()

    def lay(self, start: int, route: Sequence[int], end: int = 0) -> None:
        """Replace the line, touching only the cells that differ. It may run on towards `end`."""
        joints = set(zip((start, *route), route, (*route[1:], end), strict=False))
        floor, strokes = self.floor, self.floor.strokes
        for joint in joints ^ self._joints:
            before, cell, after = joint
            if cell not in strokes:  # A fatal move can lead off the board.
                continue
            if joint in joints:
                strokes[cell].append((self.style, before, after))
            else:
                strokes[cell].remove((self.style, before, after))
            if floor.shows_lines(cell):
                floor.changed.add(cell)
        self._joints = joints

    def lift(self) -> None:
        if self._joints:
            self.lay(0, ())
