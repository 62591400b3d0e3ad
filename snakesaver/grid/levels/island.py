"""The island that a sign stands on.

shape  blocks, counted from the top left of the rectangle that holds them
moat   the blocks that touch an island, even at a corner

An island is one piece with no holes, and its moat is floor. A snake can therefore go round by the
moat wherever it could have crossed, and the floor stays connected.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from snakesaver.grid.board import Board
from snakesaver.grid.levels.blocks import (
    Block,
    all_blocks,
    blocks_in,
    board_with_floor,
    floor_of,
    pieces,
)

Shape = frozenset[Block]


class Island(NamedTuple):
    left: int
    top: int
    shape: Shape

    @property
    def blocks(self) -> set[Block]:
        return {(self.left + x, self.top + y) for x, y in self.shape}


def size_of(shape: Shape) -> tuple[int, int]:
    return max(x for x, _ in shape) + 1, max(y for _, y in shape) + 1


def shape_round(inked: set[Block], columns: int, rows: int) -> Shape:
    """Return a shape of this size that covers `inked` closely, or else the whole rectangle."""
    if len(pieces(inked)) > 1:  # Bridge the gaps along each row and column.
        inked = inked | {(x, y) for x, y in all_blocks(columns, rows) if _lies_between(x, y, inked)}
    outside = blocks_in(-1, -1, columns + 2, rows + 2) - inked
    sea = next(piece for piece in pieces(outside) if (-1, -1) in piece)
    shape = frozenset(all_blocks(columns, rows) - sea)
    is_whole = len(pieces(shape)) == 1 and size_of(_island(shape).shape) == (columns, rows)
    return shape if is_whole else frozenset(all_blocks(columns, rows))


def places_for(
    board: Board,
    shape: Shape,
    aim: tuple[float, float],
    regions: Sequence[set[Block]],
    clearing: bool,
) -> Iterator[tuple[Island, Board]]:
    """Yield each island of this shape with the board that it makes, nearest first to `aim`.

    `aim` runs from 0 to 1 across and down the board. The moat lies within one of the `regions`.
    With `clearing`, it may replace up to half of the islands that are there already.
    """
    columns, rows, floor = board.width // 2, board.height // 2, floor_of(board)
    with_moat = frozenset(
        (x + i, y + j) for x, y in shape for i, j in product((-1, 0, 1), repeat=2)
    )
    others = [island.blocks for island in islands_of(board)] if clearing else []
    played = pieces(floor)[0].union(*others)
    width, height = size_of(shape)
    corners = product(range(1, columns - width), range(1, rows - height))
    wanted = 0.5 + aim[0] * (columns - 1 - width), 0.5 + aim[1] * (rows - 1 - height)
    for left, top in sorted(corners, key=lambda corner: math.dist(corner, wanted)):
        island, needed = Island(left, top, shape), Island(left, top, with_moat).blocks
        if needed <= played and any(needed <= region for region in regions):
            cleared = [other for other in others if other & needed]
            if 2 * len(cleared) <= len(others):
                yield island, board_with_floor(columns, rows, floor.union(*cleared) - island.blocks)


def islands_of(board: Board) -> list[Island]:
    """Return the walls that stand clear of the board's edges, largest first."""
    columns, rows = board.width // 2, board.height // 2
    inland = blocks_in(1, 1, columns - 2, rows - 2)
    walls = all_blocks(columns, rows) - floor_of(board)
    return [_island(piece) for piece in pieces(walls) if piece <= inland]


def _island(blocks: Iterable[Block]) -> Island:
    left, top = (min(values) for values in zip(*blocks, strict=True))
    return Island(left, top, frozenset((x - left, y - top) for x, y in blocks))


def _lies_between(x: int, y: int, blocks: set[Block]) -> bool:
    across, down = [u for u, v in blocks if v == y], [v for u, v in blocks if u == x]
    return any(line and min(line) < at < max(line) for line, at in ((across, x), (down, y)))
