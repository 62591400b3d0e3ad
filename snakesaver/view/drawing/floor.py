"""What lies in each cell, whatever the screen and the theme, and which cells have changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any

from pygame import Surface

from snakesaver.grid.board import Board

SOLO_SEAT = -1  # The seat of a snake that plays alone, and so has the theme's own colours.
TAIL_PHASES = 8  # The places in a cell at which the tail's tip is drawn.
NECK_PHASES = 4  # Fewer will do for the neck's end, which the head hides.
NO_TAPER = 8  # The length of the taper, in tail phases. Any longer, it touches a third cell.
TAPERED_CELLS = 2  # The most that the taper can touch.
SHINE_LEVELS = 12

Swell = tuple[int, int]  # The levels of a swallow where a cell is entered, and where it is left.
NO_SWELL = 0, 0

# Given the `Tiles`, it draws a picture to lie over all else in a cell. It is that picture's key.
Overlay = Callable[[Any], Surface]


@dataclass(slots=True, eq=False)
class Segment:
    """The piece of a snake in one cell."""

    cell: int
    entry: int  # Directions of travel.
    exit: int
    seat: int
    serial: int  # How many segments the snake had laid before this one. It sets the colour.
    from_tip: int = NO_TAPER  # Tail phases from the tail's tip to where the cell is entered.
    neck: int = NECK_PHASES  # How much of the cell the head has crossed.
    swell: Swell = NO_SWELL
    shine: int = 0  # Up to SHINE_LEVELS either way.


class Purpose(IntEnum):  # Numbers are quick keys for the caches.
    TRACK = auto()
    ROUTE = auto()
    STALL = auto()


class Stretch(IntEnum):
    """Which part of a trail lies in a cell."""

    FIRST = auto()  # From under the head.
    WHOLE = auto()
    LAST = auto()  # To the cell's middle.
    OVER_BODY = auto()


class Floor:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.segments: dict[int, Segment] = {}
        self.trails: list[Trail] = []  # In the order of drawing.
        self.hazards: set[int] = set()
        self.overlays: dict[int, Sequence[Overlay]] = {}
        self.changed: set[int] = set()

    def put(self, segment: Segment) -> None:
        self.segments[segment.cell] = segment
        self.changed.add(segment.cell)

    def remove(self, segment: Segment) -> None:
        """Take a segment away, unless another has taken its place."""
        if self.segments.get(segment.cell) is segment:
            del self.segments[segment.cell]
            self.changed.add(segment.cell)


class Trail:
    """A line drawn through cells: a snake's intended route, or the track that it keeps to."""

    def __init__(self, floor: Floor, seat: int, purpose: Purpose) -> None:
        self.floor, self.seat, self.purpose = floor, seat, purpose
        self.joints: dict[int, tuple[int, int | None]] = {}  # By cell: the entry and any exit.
        self.start: int | None = None  # The cell that it leaves, unless it is a loop.
        self._cells: Sequence[int] = ()
        floor.trails.append(self)

    def lay(self, start: int, cells: Sequence[int], purpose: Purpose, closed: bool = False) -> None:
        """Replace the line with one that leaves `start`, marking only the cells that differ."""
        old, self._cells, changed = self._cells, cells, self.floor.changed
        self._move_start(start if cells and not closed else None)
        if purpose is not self.purpose:
            self.purpose = purpose
            changed.update(self.joints)
        elif old and old[0] == start and old[1:] == cells:  # The usual case: one step was taken.
            if self.joints.pop(start, None):
                changed.add(start)
            return
        board, joints = self.floor.board, dict[int, tuple[int, int | None]]()
        onward = (*cells[1:], cells[0] if closed else None)
        for before, cell, after in zip((start, *cells), cells, onward, strict=False):
            if board.neighbours[cell] and cell not in joints:  # A fatal move may leave the floor.
                exit = None if after is None else board.direction(cell, after)
                joints[cell] = board.direction(before, cell), exit
        changed.update(cell for cell, _ in joints.items() ^ self.joints.items())
        self.joints = joints

    def lift(self) -> None:
        self.floor.changed.update(self.joints)
        self.joints, self._cells = {}, ()
        if self.start is not None:
            self._move_start(None)

    def _move_start(self, start: int | None) -> None:
        self.floor.changed.update(cell for cell in (self.start, start) if cell is not None)
        self.start = start
