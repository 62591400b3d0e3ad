"""Level files: a drawing with one character for each 2x2 block."""

from collections import Counter
from pathlib import Path

from snakesaver.errors import UserError
from snakesaver.files import read_text
from snakesaver.grid.board import MIN_SIDE, Board
from snakesaver.grid.levels.blocks import FLOOR, MAX_BLOCKS, WALL, Block, board_with_floor, pieces

LIMIT_KB = 64
MIN_BLOCKS_A_SIDE = MIN_SIDE // 2
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".svg")


def read_level(path: Path) -> Board:
    """Return the board that a file draws. A mistake raises a UserError that names its place."""
    try:
        return _read_drawing(path)
    except UserError:
        if path.suffix.lower() not in PICTURE_ENDINGS:
            raise
    raise UserError(f"{path}: a level is a text file; to show a picture, set `sign` to it")


def _read_drawing(path: Path) -> Board:
    lines = [line.rstrip() for line in read_text(path, LIMIT_KB).splitlines()]
    drawn = [index for index, line in enumerate(lines) if line]
    if not drawn:
        raise UserError(f"{path}: has no drawing; use {FLOOR} for floor and {WALL} for wall")
    indent = min(len(lines[index]) - len(lines[index].lstrip()) for index in drawn)
    rows = [line[indent:] for line in lines[drawn[0] : drawn[-1] + 1]]
    try:
        return _board_from(rows)
    except _DrawingError as error:
        place = "" if error.row is None else f", line {drawn[0] + error.row + 1}"
        place += "" if error.column is None else f", column {indent + error.column + 1}"
        raise UserError(f"{path}{place}: {error}") from None


class _DrawingError(Exception):
    def __init__(self, message: str, row: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.row, self.column = row, column


def _board_from(rows: list[str]) -> Board:
    floor = _floor_of(rows)
    width = Counter(len(text) for text in rows if text).most_common(1)[0][0]
    for row, text in enumerate(rows):
        if len(text) != width:
            raise _DrawingError(f"this row is {len(text)} wide, but others are {width}", row)
    size = f"the drawing is {width} wide and {len(rows)} high"
    if width * len(rows) > MAX_BLOCKS:
        message = f"{size}, and passes the limit of {MAX_BLOCKS} characters here"
        raise _DrawingError(message, *divmod(MAX_BLOCKS, width))
    if min(width, len(rows)) < MIN_BLOCKS_A_SIDE:
        raise _DrawingError(f"{size}, but each side must be at least {MIN_BLOCKS_A_SIDE}")
    if not floor or len(pieces(floor)[0]) < 2:
        raise _DrawingError(f"the drawing needs at least two {FLOOR} of floor side by side")
    return board_with_floor(width, len(rows), floor)


def _floor_of(rows: list[str]) -> set[Block]:
    floor = set()
    for row, text in enumerate(rows):
        for column, character in enumerate(text):
            if character == FLOOR:
                floor.add((column, row))
            elif character != WALL:
                message = f"use {FLOOR} for floor and {WALL} for wall, not {_named(character)}"
                raise _DrawingError(message, row, column)
    return floor


def _named(character: str) -> str:
    """Return a stray character as a message shows it."""
    if "\udc80" <= character <= "\udcff":
        return "a byte that is not UTF-8 text; save the file as UTF-8"
    return "a space" if character == " " else repr(character)
