"""Parse the command line and hand over. A command is imported only when it is called."""

import argparse
import importlib
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from snakesaver import __version__
from snakesaver.errors import UserError
from snakesaver.grid.board import MAX_CELLS, MIN_SIDE, Board
from snakesaver.solo.run import STRATEGIES, STRATEGY_ALIASES

MAX_JOBS = 60  # Windows cannot wait on more processes.


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(message)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if re.fullmatch(r"[0-9]{1,20}", text) and least <= int(text) <= most:
            return int(text)
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")

    return parse


def dimensions(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 20x12")


def board(text: str) -> Board:
    width, height = dimensions(text)
    if min(width, height) < MIN_SIDE or width * height > MAX_CELLS:
        raise argparse.ArgumentTypeError(
            f"{text} is not allowed: sides of at least {MIN_SIDE}, and at most {MAX_CELLS} cells"
        )
    return Board(width, height)


def strategy(text: str) -> str:
    name = STRATEGY_ALIASES.get(text.lower(), text.lower())
    if name not in STRATEGIES:
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(STRATEGIES)}")
    return name


def add_jobs(parser: Parser) -> None:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    parser.add_argument(
        "--jobs",
        type=whole_number(1, MAX_JOBS),
        default=min(cores, MAX_JOBS),
        metavar="N",
        help="processes to use (default: one for each core)",
    )


def add_seed(parser: Parser, default: int | None, help: str) -> None:
    parser.add_argument(
        "--seed", type=whole_number(0, 2**63), default=default, metavar="N", help=help
    )


def add_series(parser: Parser, default_board: str, default_games: int) -> None:
    """The options of a command that plays a series of games and reports on them."""
    add = parser.add_argument
    add("--board", type=board, default=default_board, metavar="WxH", help="default: %(default)s")
    games = whole_number(1, 10**7)
    add("--games", type=games, default=default_games, metavar="N", help="default: %(default)s")
    add_seed(parser, 0, "game i uses seed N + i (default: 0)")
    add_jobs(parser)
    add("--json", action="store_true", help="print JSON instead of a table")
    add("--record", type=Path, metavar="FILE", help="write every move, as lines of JSON")


def add_bench(parser: Parser) -> None:
    add = parser.add_argument
    add("--strategy", type=strategy, action="append", metavar="NAME", help="default: all of them")
    add_series(parser, "20x12", 20)
    add(
        "--stall-after",
        type=whole_number(1, 10**7),
        metavar="N",
        help="steps without food that count as a loop (default: 6 x cells)",
    )
    add("--plot", type=Path, metavar="FILE", help="draw steps per food as the board fills")


# Name: the module whose main(args) runs it, its options, and one line of help.
COMMANDS: dict[str, tuple[str, Callable[[Parser], None], str]] = {
    "bench": ("lab.bench", add_bench, "compare the solo strategies without a window"),
}


def build_parser() -> Parser:
    parser = Parser(prog="snakesaver", description="Snake plays itself. ESC leaves.")
    parser.add_argument("--version", action="version", version=f"snakesaver {__version__}")
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")
    for name, (module, add_options, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(module=module)
        add_options(command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = build_parser().parse_args(argv)
        status: int = importlib.import_module(f"snakesaver.{args.module}").main(args)
    except UserError as error:
        print(f"snakesaver: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
