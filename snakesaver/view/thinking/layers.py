"""One layer of marks over the board, and how it changes with time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from snakesaver.grid.board import Board
from snakesaver.view.thinking.marks import Mark

TICK = 0.07  # Seconds between the pictures of a fade.
FADE_IN, FADE_OUT = (0.35, 0.7, 1), (0.6, 0.25, 0)
SWEEP_BANDS = 12
WIPE_SECONDS = 0.12


class Depth(IntEnum):
    VEIL = auto()
    TAIL = auto()
    ARROWS = auto()
    WAVE = auto()
    GHOST = auto()
    LINE = auto()
    CROSS = auto()


Order = tuple[Depth, int]  # Of two layers at one depth, the later lies on top.


class Change(NamedTuple):
    time: float
    order: Order
    mark: Mark | None
    cells: Sequence[int]


class Layer:
    """It has at most one mark in a cell. Each cell's changes must be given in order of time."""

    def __init__(self, order: Order, board: Board, head: int) -> None:
        self.order, self._board, self._head = order, board, head
        self.changes: list[Change] = []
        self.marks: dict[int, Mark] = {}  # By cell, after all the changes.

    def put(self, time: float, mark: Mark | None, cells: Sequence[int]) -> None:
        self.changes.append(Change(time, self.order, mark, cells))
        for cell in cells:
            if mark:
                self.marks[cell] = mark
            else:
                self.marks.pop(cell, None)

    def fade(
        self, time: float, mark: Mark, cells: Sequence[int], shares: Iterable[float] = FADE_IN
    ) -> None:
        for picture, share in enumerate(shares):
            self.put(time + picture * TICK, mark.times(share) if share else None, cells)

    def sweep(
        self, time: float, seconds: float, marks: Mapping[int, Mark], shares: Sequence[float]
    ) -> None:
        """Fade marks in rings round the head, which spreads the work over several frames."""
        board, bands = self._board, defaultdict(list)
        for cell, mark in marks.items():
            band = SWEEP_BANDS * board.distance(cell, self._head) // (board.width + board.height)
            bands[band, mark].append(cell)
        for (band, mark), cells in bands.items():
            self.fade(time + seconds * band / SWEEP_BANDS, mark, cells, shares)

    def wipe(self, time: float) -> None:
        # A change that is still to come happens now, or it would bring its mark back.
        self.changes = [
            change._replace(time=time) if change.time > time else change for change in self.changes
        ]
        self.sweep(time, WIPE_SECONDS, self.marks, FADE_OUT)
