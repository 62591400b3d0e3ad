"""A board and its cells.

cell   an integer: (y + 1) * stride + x, with y growing downwards
mask   a set of cells, as the bits of one integer
route  the cells that a head will enter, in order

A spare column and a spare row above keep the walls implicit: a step off the board gives a
cell that is in no mask, and shifting a mask never wraps from one row to the next.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum

MAX_CELLS = 2400
MIN_SIDE = 4


class Direction(IntEnum):
    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3


class Board:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.area = width * height
        self.stride = width + 1
        self.offsets = (-self.stride, 1, self.stride, -1)  # By direction.
        self._directions = dict(zip(self.offsets, Direction, strict=True))
        self.cells = tuple(self.cell(x, y) for y in range(height) for x in range(width))
        self.bit = [1 << cell for cell in range((height + 2) * self.stride)]
        self.everywhere = self.mask(self.cells)
        self.neighbours: list[tuple[int, ...]] = [()] * len(self.bit)
        for cell in self.cells:
            around = (cell + offset for offset in self.offsets)
            self.neighbours[cell] = tuple(c for c in around if self.bit[c] & self.everywhere)

    def __repr__(self) -> str:
        return f"{self.width}x{self.height}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and (self.width, self.height) == (other.width, other.height)

    def __hash__(self) -> int:
        return hash((self.width, self.height))

    def __reduce__(self) -> tuple[type["Board"], tuple[int, int]]:
        return Board, (self.width, self.height)

    def cell(self, x: int, y: int) -> int:
        return (y + 1) * self.stride + x

    def xy(self, cell: int) -> tuple[int, int]:
        row, x = divmod(cell, self.stride)
        return x, row - 1

    def mask(self, cells: Iterable[int]) -> int:
        bit, mask = self.bit, 0
        for cell in cells:
            mask |= bit[cell]
        return mask

    def direction(self, cell: int, neighbour: int) -> Direction:
        return self._directions[neighbour - cell]

    def distance(self, cell: int, other: int) -> int:
        """Manhattan distance."""
        (row, x), (other_row, other_x) = divmod(cell, self.stride), divmod(other, self.stride)
        return abs(x - other_x) + abs(row - other_row)

    def around(self, mask: int) -> int:
        """The cells one step from any in `mask`."""
        stride = self.stride
        return (mask << 1 | mask >> 1 | mask << stride | mask >> stride) & self.everywhere


def cells_in(mask: int) -> Iterator[int]:
    while mask:
        cell = mask.bit_length() - 1
        yield cell
        mask ^= 1 << cell


def fit_board(screen: tuple[int, int], grid_size: int) -> Board:
    """The board of square cells with `grid_size` of them along the screen's shorter side."""
    short_pixels, long_pixels = sorted(max(1, pixels) for pixels in screen)
    for short in range(max(MIN_SIDE, grid_size // 2 * 2), MIN_SIDE - 1, -2):
        long = long_pixels * short // short_pixels // 2 * 2
        if short * long <= MAX_CELLS:
            break
    long = min(long, MAX_CELLS // short)
    return Board(long, short) if screen[0] >= screen[1] else Board(short, long)
