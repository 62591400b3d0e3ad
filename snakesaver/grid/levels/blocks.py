"""Sets of 2x2 blocks, which are what levels are made of.

block  the (column, row) of 2x2 cells; block (1, 0) holds the cells from (2, 0) to (3, 1)
"""

from collections.abc import Iterable
from itertools import product

from snakesaver.grid.board import VECTORS, Board

Block = tuple[int, int]

FLOOR, WALL = ".", "#"


def all_blocks(columns: int, rows: int) -> set[Block]:
    return set(product(range(columns), range(rows)))


def pieces(floor: Iterable[Block]) -> list[set[Block]]:
    """Return the connected components of `floor`, largest first. Corners do not connect."""
    ordered = sorted(floor)
    unvisited, found = set(ordered), []
    for start in ordered:
        if start in unvisited:
            unvisited.remove(start)
            piece = [start]
            for column, row in piece:
                beside = {(column + across, row + down) for across, down in VECTORS} & unvisited
                unvisited -= beside
                piece += beside
            found.append(set(piece))
    return sorted(found, key=len, reverse=True)


def board_with_floor(columns: int, rows: int, floor: set[Block]) -> Board:
    """Return the board of `columns` by `rows` blocks in which all but `floor` is wall."""
    cells = product(range(2 * columns), range(2 * rows))
    return Board(2 * columns, 2 * rows, ((x, y) for x, y in cells if (x // 2, y // 2) not in floor))


def drawing_of(board: Board) -> list[str]:
    """Return a board's blocks as the lines of a level file."""
    return [
        "".join(WALL if (x, y) in board.walls else FLOOR for x in range(0, board.width, 2))
        for y in range(0, board.height, 2)
    ]
