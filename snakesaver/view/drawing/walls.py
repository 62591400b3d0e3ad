"""Paint the board's frame and a level's walls, by marching squares.

Each picture is centred on a corner of the grid, and depends on which of the four cells there are
wall. Walls that touch the frame become part of it, so that one outline follows the floor.
"""

import math
from collections.abc import Callable, Collection
from functools import cache
from itertools import product
from typing import NamedTuple

from pygame import Rect, Surface

from snakesaver.colours import Colour
from snakesaver.grid.board import Board
from snakesaver.view.drawing.sketch import OVER, Point, Sketch, polar

FRAME = 0.3  # Cells. The frame must be drawn within this distance of the board.
OUTER_RADIUS = 0.42  # Of a wall's corner that points at the floor.
BEYOND = 0.6  # Safely past the picture's edge.

Place = tuple[int, int]
Quadrants = tuple[bool, bool, bool, bool]  # Clockwise from the bottom right: is it wall?


class Outline(NamedTuple):
    """One stretch of a wall's edge, and the corners that close it into an outline of the wall."""

    edge: list[Point]
    behind: list[Point]


class Corner(NamedTuple):
    """The wall round one corner of the grid."""

    quadrants: Quadrants
    is_island: bool  # The wall stands on the floor, apart from the frame.

    def fill(self, sketch: Sketch, colour: Colour, inset: float, alpha: float = 1) -> None:
        """Fill the part of the wall that is at least `inset` from the floor."""
        if all(self.quadrants):
            sketch.fill(colour, alpha)
        for edge, behind in self._outlines(inset):
            sketch.polygon(colour, edge + behind, alpha)

    def edges(self, inset: float) -> list[list[Point]]:
        """Return each line of points that runs `inset` inside the wall."""
        return [outline.edge for outline in self._outlines(inset)]

    def _outlines(self, inset: float) -> list[Outline]:
        outlines = []
        for turn in range(4):
            before, here, after, opposite = (self.quadrants[(turn + n) % 4] for n in (-1, 0, 1, 2))
            if here and not before:
                length = 1 if not after else 2 if not opposite else 3
                upright = _upright_outline(length, inset)
                outlines.append(Outline(*(_turned(points, turn) for points in upright)))
        return outlines


def _upright_outline(length: int, inset: float) -> Outline:
    """Return the outline of `length` quadrants of wall, clockwise from the bottom right."""
    far, start = BEYOND, (BEYOND, inset)
    if length == 2:
        return Outline([start, (-far, inset)], [(-far, far), (far, far)])
    steps = [step * math.pi / 16 for step in range(9)]
    if length == 1:
        radius = max(0.04, OUTER_RADIUS - inset)
        centre = inset + radius, inset + radius
        arc = [polar(-math.pi / 2 - angle, radius, centre) for angle in steps]
        return Outline([start, *arc, (inset, far)], [(far, far)])
    rounding = min(0.24, 2.4 * inset)  # Any more would cut into the floor's corner.
    arc = [polar(math.pi / 2 + angle, inset + rounding, (rounding, -rounding)) for angle in steps]
    return Outline([start, *arc, (-inset, -far)], [(-far, -far), (-far, far), (far, far)])


def _turned(points: list[Point], quarter_turns: int) -> list[Point]:
    for _ in range(quarter_turns):
        points = [(-y, x) for x, y in points]
    return points


def paint_walls(
    canvas: Surface, area: Rect, board: Board, draw: Callable[[Corner], Surface]
) -> None:
    """Paint round the board, which fills `area`. A wrapped board's frame has only its corners."""
    cell, picture = area.width // board.width, cache(draw)
    walls = board.walls - board.shut_in
    frame = _frame_places(board, walls)
    corners = list(product(range(board.width + 1), range(board.height + 1)))
    frame_corners = corners
    if board.wrapped:
        across, down = ((0, 1, side - 1, side) for side in (board.width, board.height))
        frame_corners = list(product(across, down))
    for region, where in ((frame, frame_corners), (walls - frame, corners)):
        for x, y in where:
            quadrants = _quadrants(region, x, y)
            if any(quadrants):
                at = area.x + x * cell - cell // 2, area.y + y * cell - cell // 2
                canvas.blit(picture(Corner(quadrants, region is not frame)), at, None, OVER)


def _quadrants(region: Collection[Place], x: int, y: int) -> Quadrants:
    return (x, y) in region, (x - 1, y) in region, (x - 1, y - 1) in region, (x, y - 1) in region


def _frame_places(board: Board, walls: Collection[Place]) -> set[Place]:
    """Return the ring of places round the board, and every wall that is joined to it."""
    around = product(range(-1, board.width + 1), range(-1, board.height + 1))
    frame = {(x, y) for x, y in around if x in (-1, board.width) or y in (-1, board.height)}
    frontier = list(frame) if walls else []
    for x, y in frontier:
        for place in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            if place in walls and place not in frame:
                frame.add(place)
                frontier.append(place)
    return frame
