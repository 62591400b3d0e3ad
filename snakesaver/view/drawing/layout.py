"""Where the board, the HUD's line and the side panel go on a screen.

Against burn-in, each `arrangement` moves the board a little, and every other one has the HUD and
the panel on the opposite sides.
"""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from snakesaver.grid.board import Board
from snakesaver.view.drawing.walls import FRAME

BEZEL_GAP = 0.008  # Of the screen's shorter side.
# The board moves no further from the middle than either of these, so that it still looks centred.
DRIFT_IN_CELLS, DRIFT_IN_MARGINS = 0.5, 0.15
CLOCK_SHARE = 0.19  # Of the screen's longer side.
LINE_EMS = 2.0
SMALLEST_WITH_HUD = 280, 500  # Pixels: the shorter side and the longer.
# Multiples of these spread more evenly over a square than random points do.
SPREAD = 0.7548776662, 0.5698402910


class Layout(NamedTuple):
    cell: int
    board: Rect
    line: Rect | None
    panel: Rect | None
    seen: Rect | None = None  # Of a board that spans monitors: this one's part, with its frame.


def em_size(screen: tuple[int, int]) -> float:
    """Return the size of ordinary text, in pixels."""
    short = min(screen)
    return max(short / 54, min(13, short / 22), 7)


def line_height(screen: tuple[int, int]) -> int:
    return round(LINE_EMS * em_size(screen))


def spread(number: int, axis: int) -> float:
    """Return a place from 0 to 1 that is far from those of the last few numbers."""
    return number % 10**9 * SPREAD[axis] % 1


def drift(arrangement: int, axis: int, cell: float, margin: float, room: float) -> float:
    """Return how far a board moves from the middle, where it has `margin` on both sides."""
    most = max(0, min(DRIFT_IN_CELLS * cell, DRIFT_IN_MARGINS * margin, room))
    return most * (2 * spread(arrangement, axis) - 1)


def has_room_for_hud(screen: tuple[int, int]) -> bool:
    short, long = SMALLEST_WITH_HUD
    return min(screen) >= short and max(screen) >= long


def lay_out(
    screen: tuple[int, int],
    board: Board,
    cell_size: Callable[[int], int],
    with_line: bool = False,
    panel_share: float = 0,
    arrangement: int | None = None,
) -> Layout:
    """Return the largest board that fits. With no `arrangement`, it is centred.

    The panel takes `panel_share` of the screen's longer side.
    """
    gap = round(BEZEL_GAP * min(screen))
    room = Rect((0, 0), screen).inflate(-2 * gap, -2 * gap)
    line_room = line_height(screen) if with_line else 0
    panel_size = round(panel_share * max(screen))
    beside, below = (panel_size, 0) if screen[0] >= screen[1] else (0, panel_size)
    across = (room.width - beside) / (board.width + 2 * FRAME)
    down = (room.height - line_room - below) / (board.height + 2 * FRAME)
    cell = max(1, cell_size(int(min(across, down))))
    frame = round(FRAME * cell)
    area = Rect(0, 0, board.width * cell, board.height * cell)
    framed = area.inflate(2 * frame, 2 * frame)

    flipped = arrangement is not None and arrangement % 2 == 1
    line = Rect(area.left, framed.bottom, area.width, line_room)
    panel = Rect(framed.right, area.top, beside, area.height)
    if below:
        panel = Rect(area.left, framed.top - below, area.width, below)
    if flipped:
        line.bottom = framed.top
        panel = panel.move_to(top=framed.bottom) if below else panel.move_to(right=framed.left)

    whole = framed.union(line).union(panel)
    shift = [room.centerx - whole.centerx, room.centery - whole.centery]
    if arrangement is not None:
        for axis in (0, 1):
            clear = (screen[axis] - whole.size[axis]) / 2
            shift[axis] += int(drift(arrangement, axis, cell, clear + frame, clear - 1))
    return Layout(
        cell,
        area.move(shift),
        line.move(shift) if with_line else None,
        panel.move(shift) if panel_size else None,
    )
