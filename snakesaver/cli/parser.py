"""The argument parser, and the kinds of argument that several commands share."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from snakesaver.errors import UserError
from snakesaver.grid.board import MAX_CELLS, MIN_SIDE, Board
from snakesaver.settings.kinds import Kind, WrongValueError

MAX_JOBS = 60  # Windows cannot wait on more processes.


class Parser(argparse.ArgumentParser):
    """An argument parser whose complaints are one line."""

    def error(self, message: str) -> NoReturn:
        raise UserError(message)

    def add_number(self, flag: str, least: int, most: int, default: int | None, help: str) -> None:
        """Add an option that takes a whole number within limits."""

        def parse(text: str) -> int:
            if re.fullmatch(r"[0-9]{1,20}", text) and least <= int(text) <= most:
                return int(text)
            raise argparse.ArgumentTypeError(
                f"must be a whole number from {least} to {most}, not {text!r}"
            )

        help += "" if default is None else f" (default: {default})"
        self.add_argument(flag, type=parse, default=default, metavar="N", help=help)

    def add_file(self, flag: str, help: str) -> None:
        self.add_argument(flag, type=Path, metavar="FILE", help=help)

    def add_switch(self, flag: str, help: str) -> None:
        self.add_argument(flag, action="store_true", help=help)

    def add_seed(self, default: int | None, help: str) -> None:
        self.add_number("--seed", 0, 2**63, default, help)

    def add_jobs(self) -> None:
        """Add --jobs, which defaults to the cores that this process may use."""
        cores = os.cpu_count() or 1
        if sys.platform == "linux":
            cores = len(os.sched_getaffinity(0))
        self.add_number("--jobs", 1, MAX_JOBS, min(cores, MAX_JOBS), "processes to use")


def of_kind(kind: Kind) -> Callable[[str], object]:
    """Return an argument type that reads a value as the settings file does."""

    def parse(text: str) -> object:
        try:
            return kind.parse(text, Path())
        except WrongValueError as error:
            raise argparse.ArgumentTypeError(f"{error}, not {error.item or text!r}") from error

    return parse


def dimensions(text: str) -> tuple[int, int]:
    """Read a width and a height, such as 20x12."""
    if match := re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"must be a width and a height, as in 20x12, not {text!r}")


def board(text: str) -> Board:
    """Read a board's size, and return the open board."""
    width, height = dimensions(text)
    if min(width, height) < MIN_SIDE or width * height > MAX_CELLS:
        raise argparse.ArgumentTypeError(
            f"must have sides of at least {MIN_SIDE} and at most {MAX_CELLS} cells, not {text}"
        )
    return Board(width, height)


def add_series(parser: Parser, default_board: str, default_games: int) -> None:
    """Add the options of a command that plays a series of games and reports on them."""
    parser.add_argument(
        "--board", type=board, default=default_board, metavar="WxH", help="default: %(default)s"
    )
    parser.add_number("--games", 1, 10**7, default_games, "games to play")
    parser.add_seed(0, "game i uses seed N + i")
    parser.add_jobs()
    parser.add_switch("--json", "print JSON instead of a table")
    parser.add_file("--record", "write every move, as lines of JSON")
