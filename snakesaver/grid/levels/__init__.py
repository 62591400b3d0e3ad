"""Levels: boards whose floor is a connected set of whole 2x2 blocks, which a snake can fill."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from snakesaver.grid.board import Board
from snakesaver.grid.levels import mazes, pictures, shapes
from snakesaver.grid.levels.blocks import Block, board_with_floor
from snakesaver.grid.levels.file import read_level

__all__ = ["FAMILIES", "LEVELS", "level_board", "read_level"]


class Family(NamedTuple):
    description: str
    smallest: int  # The fewest cells along the shorter side at which it looks its best.
    # Given the columns and rows of blocks, it returns the floor, or none if they are too few.
    floor: Callable[[int, int, Random], set[Block]]


FAMILIES = {
    "pillars": Family("A hall with rows of pillars", 8, shapes.pillars),
    "silhouettes": Family("A picture, such as a heart, a fish or a key", 14, pictures.silhouette),
    "rooms": Family("Rooms joined by doorways", 10, mazes.rooms),
    "ring": Family("A racetrack, or a walled court", 8, shapes.ring),
    "lettering": Family("A word that the snake surrounds", 14, pictures.lettering),
    "islands": Family("Round islands in open water", 8, shapes.islands),
    "labyrinth": Family("A symmetrical maze of corridors", 10, mazes.labyrinth),
}
SCATTERED = ("pillars", "islands")  # Families that still look right with a few walls gone.
LEVELS = ("rotate", "open", *FAMILIES)  # Any other value of the setting is a file's path.


def level_board(level: str, board: Board, seed: int) -> Board:
    """Return the board for "open", a family or a file's path, in place of the open `board`.

    A family returns `board` itself if that is too small, has an odd side or has walls already, as
    one that spans uneven monitors does. A file has its own size.
    """
    if level == "open":
        return board
    if level not in FAMILIES:
        return read_level(Path(level))
    if board.walls or not board.has_even_sides:
        return board
    columns, rows = board.width // 2, board.height // 2
    floor = FAMILIES[level].floor(columns, rows, Random(f"level {seed}"))
    return board_with_floor(columns, rows, floor) if floor else board
