"""Sets of 2x2 blocks, which are what levels are made of.

block  the (column, row) of 2x2 cells; block (1, 0) holds the cells from (2, 0) to (3, 1)
"""

from collections.abc import Iterable, Sequence
from itertools import product

from snakesaver.grid.board import MAX_CELLS, VECTORS, Board

Block = tuple[int, int]

FLOOR, WALL = ".", "#"
MAX_BLOCKS = MAX_CELLS // 4


def all_blocks(columns: int, rows: int) -> set[Block]:
    return set(product(range(columns), range(rows)))


def blocks_in(left: int, top: int, columns: int, rows: int) -> set[Block]:
    return set(product(range(left, left + columns), range(top, top + rows)))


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


def blocks_of(places: Iterable[tuple[int, int]]) -> set[Block]:
    """Return the blocks that hold the cells at these (x, y)."""
    return {(x // 2, y // 2) for x, y in places}


def floor_of(board: Board) -> set[Block]:
    """Return the blocks that are drawn as floor, including any that are shut in."""
    return all_blocks(board.width // 2, board.height // 2) - blocks_of(board.walls - board.shut_in)


def board_with_floor(columns: int, rows: int, floor: set[Block]) -> Board:
    """Return a board of `columns` by `rows` blocks. Only the largest piece of `floor` is played."""
    played = pieces(floor)[0]
    cells = product(range(2 * columns), range(2 * rows))
    walls = [(x, y) for x, y in cells if (x // 2, y // 2) not in played]
    shut_in = ((x, y) for x, y in walls if (x // 2, y // 2) in floor)
    return Board(2 * columns, 2 * rows, walls, shut_in=shut_in)


def drawing_of(board: Board) -> list[str]:
    """Return a board's blocks as the lines of a level file."""
    floor, columns, rows = floor_of(board), range(board.width // 2), range(board.height // 2)
    return ["".join(FLOOR if (x, y) in floor else WALL for x in columns) for y in rows]


def board_from_drawing(rows: Sequence[str]) -> Board:
    """Return the board that `drawing_of` drew. Raise ValueError if it cannot be one."""
    floor = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == FLOOR}
    if len(set(map(len, rows))) != 1 or len(rows) * len(rows[0]) > MAX_BLOCKS or not floor:
        raise ValueError("not a drawing of a board")
    return board_with_floor(len(rows[0]), len(rows), floor)
