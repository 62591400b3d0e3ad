"""Levels: boards whose floor is a connected set of whole 2x2 blocks, which a snake can fill."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from snakesaver.grid.board import Board
from snakesaver.grid.levels import mazes, pictures, shapes
from snakesaver.grid.levels.blocks import Block, board_with_floor, pieces
from snakesaver.grid.levels.file import read_level

__all__ = ["FAMILIES", "LEVELS", "level_board", "read_level"]


class Family(NamedTuple):
    description: str
    # Given the columns and rows of blocks, it returns the floor, or none if they are too few.
    floor: Callable[[int, int, Random], set[Block]]


FAMILIES = {
    "pillars": Family("A hall with rows of pillars", shapes.pillars),
    "silhouettes": Family("A picture that the snake colours in", pictures.silhouette),
    "rooms": Family("Rooms joined by doorways", mazes.rooms),
    "ring": Family("A racetrack, or a walled court", shapes.ring),
    "lettering": Family("A word that stands out as the snake surrounds it", pictures.lettering),
    "islands": Family("Round islands in open water", shapes.islands),
    "labyrinth": Family("A symmetrical maze of corridors", mazes.labyrinth),
}
LEVELS = ("rotate", "open", *FAMILIES)  # Any other value of the setting is a file's path.


def level_board(level: str, board: Board, seed: int) -> Board:
    """Return the board for "open", a family or a file's path, in place of the open `board`.

    A family leaves `board` open if it is too small or has an odd side. A file has its own size.
    """
    if level == "open":
        return board
    if level not in FAMILIES:
        return read_level(Path(level))
    if not board.has_even_sides:
        return board
    columns, rows = board.width // 2, board.height // 2
    floor = FAMILIES[level].floor(columns, rows, Random(f"level {seed}"))
    if not floor:
        return board
    # Enlarging a picture could cut off a speck of it, which no snake could reach.
    return board_with_floor(columns, rows, pieces(floor)[0])
