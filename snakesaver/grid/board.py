"""A board and its cells.

cell   an integer: (y + 1) * stride + x, with y growing downwards
mask   a set of cells, as the bits of one integer
route  the cells that a head will enter, in order

A spare column and a spare row above keep the walls implicit: a step off the board gives a
cell that is in no mask, and shifting a mask never wraps from one row to the next.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache

MAX_CELLS = 2400
MIN_SIDE = 4
VECTORS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # The (x, y) of a step, by direction.


class Direction(IntEnum):
    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3


class Board:
    """A rectangle of cells. `walls` are the (x, y) of those that are not floor.

    On a `wrapped` board, a step off one edge enters at the opposite edge. Walls that are `shut_in`
    are drawn as floor, like the hole of an A.
    """

    def __init__(
        self,
        width: int,
        height: int,
        walls: Iterable[tuple[int, int]] = (),
        wrapped: bool = False,
        shut_in: Iterable[tuple[int, int]] = (),
    ) -> None:
        self.width, self.height = width, height
        self.walls, self.wrapped, self.shut_in = frozenset(walls), wrapped, frozenset(shut_in)
        self.stride = width + 1
        self.offsets = (-self.stride, 1, self.stride, -1)  # By direction.
        places = ((x, y) for y in range(height) for x in range(width))
        self.cells = tuple(self.cell(x, y) for x, y in places if (x, y) not in self.walls)
        self.area = len(self.cells)  # Of the floor.
        self.bit = [_bit(cell) for cell in range((height + 2) * self.stride)]
        self.everywhere = self.mask(self.cells)
        self._directions = dict(zip(self.offsets, Direction, strict=True))
        if wrapped:
            across, down = width - 1, (height - 1) * self.stride
            jumps = dict(zip((down, -across, -down, across), Direction, strict=True))
            self._directions = jumps | self._directions
        self._first_column = self.mask(self.cell(0, y) for y in range(height))
        self._first_row = self.mask(self.cell(x, 0) for x in range(width))
        self.neighbours: list[tuple[int, ...]] = [()] * len(self.bit)
        for cell in self.cells:
            beside = (self.step(cell, direction) for direction in range(len(Direction)))
            self.neighbours[cell] = tuple(c for c in beside if self.bit[c] & self.everywhere)

    def __repr__(self) -> str:
        return f"{self.width}x{self.height}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._arguments == other._arguments

    def __hash__(self) -> int:
        return hash(self._arguments)

    def __reduce__(self) -> tuple[type["Board"], tuple[object, ...]]:
        return Board, self._arguments

    @property
    def _arguments(self) -> tuple[object, ...]:
        return self.width, self.height, self.walls, self.wrapped, self.shut_in

    @property
    def has_even_sides(self) -> bool:
        """Whether the board divides into 2x2 blocks, as cycles, streets and levels need."""
        return self.width % 2 == 0 and self.height % 2 == 0

    def cell(self, x: int, y: int) -> int:
        return (y + 1) * self.stride + x

    def xy(self, cell: int) -> tuple[int, int]:
        row, x = divmod(cell, self.stride)
        return x, row - 1

    def mask(self, cells: Iterable[int]) -> int:
        """Return the mask of `cells`."""
        bit, mask = self.bit, 0
        for cell in cells:
            mask |= bit[cell]
        return mask

    def step(self, cell: int, direction: int) -> int:
        """Return where a step from `cell` ends, which may be in a wall or off the board."""
        if not self.wrapped:
            return cell + self.offsets[direction]
        (x, y), (across, down) = self.xy(cell), VECTORS[direction]
        return self.cell((x + across) % self.width, (y + down) % self.height)

    def direction(self, cell: int, neighbour: int) -> Direction:
        """Return the direction of the step from `cell` to `neighbour`."""
        return self._directions[neighbour - cell]

    def distance(self, cell: int, other: int) -> int:
        """Return the Manhattan distance, which takes no notice of walls."""
        stride = self.stride
        across, down = abs(cell % stride - other % stride), abs(cell // stride - other // stride)
        if self.wrapped:
            return min(across, self.width - across) + min(down, self.height - down)
        return across + down

    def around(self, mask: int) -> int:
        """Return the mask of the floor cells one step from any in `mask`."""
        stride = self.stride
        spread = mask << 1 | mask >> 1 | mask << stride | mask >> stride
        if self.wrapped:
            across, down = self.width - 1, (self.height - 1) * stride
            column, row = self._first_column, self._first_row
            spread |= (mask & column) << across | (mask >> across) & column
            spread |= (mask & row) << down | (mask >> down) & row
        return spread & self.everywhere


@cache
def _bit(cell: int) -> int:
    """Return a cell's mask. Boards share these integers, which would double the size of each."""
    return 1 << cell


def cells_in(mask: int) -> Iterator[int]:
    """Yield the cells of `mask`, highest first."""
    while mask:
        cell = mask.bit_length() - 1
        yield cell
        mask ^= 1 << cell


def fit_board(screen: tuple[int, int], grid_size: int) -> Board:
    """Return the board of square cells with `grid_size` of them along the shorter side."""
    short_pixels, long_pixels = sorted(max(1, pixels) for pixels in screen)
    for short in range(max(MIN_SIDE, grid_size // 2 * 2), MIN_SIDE - 1, -2):
        long = long_pixels * short // short_pixels // 2 * 2
        if short * long <= MAX_CELLS:
            break
    long = min(long, MAX_CELLS // short)
    return Board(long, short) if screen[0] >= screen[1] else Board(short, long)
